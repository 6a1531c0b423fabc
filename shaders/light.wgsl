// Shared: how a surface is lit.
//!use frame.wgsl

@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var sky_noise: texture_cube<f32>;

struct Surface {
    position: vec3f,
    normal: vec3f,
    // Away from the planet that it is on, or +Y.
    up: vec3f,
    // From `daylight`: the sunlight after the atmosphere, and in alpha 0 at night to 1 by day.
    sun: vec4f,
    toward_sun: vec3f,
    color: vec3f,
    gloss: f32,
    // The strength of the sharp highlight of paint and water.
    wet: f32,
}

// Samples the shadow map with percentage-closer filtering: 1 in the sun, 0 in full shadow.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    let shadow_position = (frame.shadow_from_world * vec4f(position + normal * frame.shadow_texel * 1.3, 1.0)).xyz;
    let inside = 1.0 - smoothstep(0.8, 1.0, max(abs(shadow_position.x), abs(shadow_position.y)));
    let uv = shadow_position.xy * vec2f(0.5, -0.5) + 0.5;
    var lit = 0.0;
    // A Vogel spiral, which turns by the golden angle, covers a disc evenly with any number of taps.
    var direction = vec2f(1.0, 0.0);
    let taps = f32(frame.shadow_taps);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        lit += textureSampleCompareLevel(shadow_map, comparing, uv + direction * sqrt((tap - 0.5) / taps) * frame.shadow_spread * 1.3, shadow_position.z + 0.0001);
        direction = mat2x2f(-0.7374, 0.6755, -0.6755, -0.7374) * direction;
    }
    return mix(1.0, lit / taps, inside * step(0.0, shadow_position.z));
}

// Sun, hemisphere ambient, night fill, blob shadow, highlight and rim light.
fn shade(surface: Surface) -> vec3f {
    let normal = surface.normal;
    let toward_eye = normalize(-surface.position);
    let day = surface.sun.a;
    let sun = surface.sun.rgb * mix(1.0, sunlit(surface.position, normal), frame.shadow_strength);
    let facing = dot(normal, surface.toward_sun);

    var light = sun * max(facing, 0.0);
    light += mix(frame.bounce_light, frame.sky_light, dot(normal, surface.up) * 0.5 + 0.5) * (0.55 + 0.45 * day);
    let toward_night = normalize(surface.up * 0.6 - surface.toward_sun + frame.view_right * 0.3);
    light += vec3f(0.4, 0.55, 1.0) * frame.night_light * (1.0 - day) * (0.15 + max(dot(normal, toward_night), 0.0));
    let from_blob = distance(surface.position, frame.blob_center) / frame.blob_radius;
    let blob = (1.0 - smoothstep(0.75, 1.0, from_blob)) * frame.blob_darkness * step(surface.gloss, 0.6);
    // Paint has a minimum of light, so that its team is clear even in the dark.
    light = max(light, vec3f(0.55 * saturate(surface.wet)));
    var color = surface.color * light * (1.0 - blob);

    // Blinn-Phong.
    let halfway = max(dot(normal, normalize(surface.toward_sun + toward_eye)), 0.0001);
    let highlight = pow(halfway, mix(frame.shininess, 140.0, saturate(surface.wet))) * (frame.highlight * surface.gloss + surface.wet * 1.4);
    color += sun * highlight * saturate(facing * 4.0);
    let edge = 1.0 - saturate(dot(normal, toward_eye));
    return color + vec3f(0.55, 0.7, 1.0) * edge * edge * edge * (frame.rim * surface.gloss * surface.gloss + 0.12 * surface.wet * edge);
}

fn sky_gradient(ray: vec3f) -> vec3f {
    let flat = 1.0 - abs(ray.y);
    return mix(select(frame.sky.nadir, frame.sky.zenith, ray.y > 0.0), frame.sky.horizon, flat * flat * flat);
}

fn fogged(color: vec3f, position: vec3f) -> vec3f {
    let distance = length(position);
    return mix(sky_gradient(position / distance), color, exp(-distance * frame.sky.fog_density));
}

// Returns `color`, or what the current debug view shows instead.
fn viewed(color: vec3f, position: vec3f, normal: vec3f) -> vec3f {
    switch select(DEBUG_VIEW_LIT, frame.view, has(DEBUG)) {
        case DEBUG_VIEW_NORMALS: { return pow(normal * 0.5 + 0.5, vec3f(2.2)); }
        case DEBUG_VIEW_DEPTH: { return vec3f(pow(12.0 / (12.0 + length(position)), 2.2)); }
        case DEBUG_VIEW_WIREFRAME: { return color * 0.08; }
        default: { return color; }
    }
}

// The colour of wireframes.
const WIRE = vec4f(0.35, 0.9, 0.6, 1.0);
