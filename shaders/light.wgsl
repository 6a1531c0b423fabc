// Shared: how a surface is lit.
//!use frame.wgsl
//!use local_light.wgsl

@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var sky_noise: texture_cube<f32>;
@group(2) @binding(4) var far_shadow_map: texture_depth_2d;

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

// Percentage-closer filtering of one shadow map. It returns the share that is lit, and how far inside the map the point is.
fn filtered_shadow(map: texture_depth_2d, shadow_position: vec3f, taps: f32) -> vec2f {
    let inside = 1.0 - smoothstep(0.8, 1.0, max(abs(shadow_position.x), abs(shadow_position.y)));
    let uv = shadow_position.xy * vec2f(0.5, -0.5) + 0.5;
    if !DETAILED {
        return vec2f(textureSampleCompareLevel(map, comparing, uv, shadow_position.z + 0.0001), inside * step(0.0, shadow_position.z));
    }
    var lit = 0.0;
    // A Vogel spiral, which turns by the golden angle, covers a disc evenly with any number of taps.
    var direction = vec2f(1.0, 0.0);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        lit += textureSampleCompareLevel(map, comparing, uv + direction * sqrt((tap - 0.5) / taps) * frame.shadow_spread * 1.3, shadow_position.z + 0.0001);
        direction = mat2x2f(-0.7374, 0.6755, -0.6755, -0.7374) * direction;
    }
    return vec2f(lit / taps, inside * step(0.0, shadow_position.z));
}

// Samples the cascaded shadow maps: 1 in the light, 0 in full shadow.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    let near_position = frame.shadow_from_world * vec4f(position + normal * frame.shadow_texel * 1.3, 1.0);
    let near = filtered_shadow(shadow_map, near_position.xyz, f32(frame.shadow_taps));
    var beyond = 1.0;
    if DETAILED && near.y < 1.0 && effects.far_shadow_texel > 0.0 {
        let far_position = effects.far_shadow_from_world * vec4f(position + normal * effects.far_shadow_texel * 1.3, 1.0);
        let far = filtered_shadow(far_shadow_map, far_position.xyz, 4.0);
        beyond = mix(1.0, far.x, far.y);
    }
    return mix(beyond, near.x, near.y);
}

// What wet paint mirrors: the sky at a glancing angle, and a soft light beside the viewer that its lumps catch wherever the sun is.
fn paint_sheen(surface: Surface, toward_eye: vec3f) -> vec3f {
    let grazing = 1.0 - saturate(dot(surface.normal, toward_eye));
    let sky = frame.sky_light * 0.5 + frame.sky.horizon * 0.2;
    let lean = vec2f(dot(paint_tilt, normalize(cross(frame.view_right, surface.normal))), dot(paint_tilt, normalize(frame.view_right)));
    let off_glint = length((lean - vec2f(0.15, -0.07 - 0.1 * dot(toward_eye, frame.view_right))) * vec2f(1.0, 0.7));
    let glint = (1.0 - smoothstep(0.022, 0.04, off_glint)) * (0.75 + surface.color * 0.5) + (1.0 - smoothstep(0.0, 0.17, off_glint)) * (0.02 + surface.color * 0.3);
    return sky * 0.2 * pow(grazing, 7.0) + glint * 0.75 / (1.0 + length(surface.position) * 0.05);
}

// Sun, hemisphere ambient, night lights, lamps, occlusion, blob shadow, highlight and rim light.
fn shade(surface: Surface) -> vec3f {
    let normal = surface.normal;
    let toward_eye = normalize(-surface.position);
    let day = surface.sun.a;
    let openness = openness_at(surface.position);
    let shadow = (1.0 - sunlit(surface.position, normalize(normal - paint_tilt))) * frame.shadow_strength;
    let contact = mix(1.0, openness, effects.contact_shadow);
    let sun = surface.sun.rgb * (1.0 - shadow * effects.sun_shadows) * contact;
    let facing = dot(normal, surface.toward_sun);
    let radius = distance(surface.position, frame.air.center);
    let key_share = key_light_share(radius, surface.up, surface.toward_sun);

    var ambient = mix(frame.bounce_light, frame.sky_light, dot(normal, surface.up) * 0.5 + 0.5) * (0.55 + 0.45 * day);
    let toward_night = normalize(surface.up * 0.6 - surface.toward_sun + frame.view_right * 0.3);
    let night_fill = frame.night_light * (1.0 - day) * (1.0 - 0.8 * key_share * saturate(effects.key_light.b * 3.0));
    ambient += vec3f(0.4, 0.55, 1.0) * night_fill * (0.15 + max(dot(normal, toward_night), 0.0));
    ambient += lava_light(radius, normal, surface.up);
    let key = effects.key_light * key_share * (1.0 - shadow * effects.key_shadows) * contact;
    var light = sun * max(facing, 0.0) + ambient * mix(1.0, openness, effects.occlusion);
    light += lamp_light(surface.position, normal);

    let from_blob = distance(surface.position, frame.blob_center) / frame.blob_radius;
    let blob = (1.0 - smoothstep(0.75, 1.0, from_blob)) * frame.blob_darkness * step(surface.gloss, 0.6);
    // Paint has some light of its own, so that its team is clear even in the dark.
    let wet = saturate(surface.wet);
    light = mix(max(light, vec3f(0.55 * wet)), light * (1.0 - 0.15 * wet) + 0.2 * wet * openness, effects.liquid.wet_paint);
    // Dull things lose colour by night, as they do to the eye, and characters and paint keep theirs.
    let night_color = mix(surface.color, vec3f(brightness(surface.color)), 0.18 * saturate(-1.6 * dot(surface.up, surface.toward_sun)) * step(surface.gloss + wet, 0.3));
    var color = (surface.color * light + night_color * key * max(dot(normal, effects.toward_key), 0.0)) * (1.0 - blob);

    // Blinn-Phong, for whichever of the two lights is the stronger.
    let is_night = day < 0.3;
    let toward_light = select(surface.toward_sun, effects.toward_key, is_night);
    let halfway = max(dot(normal, normalize(toward_light + toward_eye)), 0.0001);
    let highlight = pow(halfway, mix(frame.shininess, 140.0, wet)) * (frame.highlight * surface.gloss + surface.wet * 1.4);
    let fade = saturate(abs(day - 0.3) * 4.0);
    color += select(sun, key * 0.6, is_night) * fade * highlight * saturate(dot(normal, toward_light) * 4.0);
    if has(PAINT) && paint_coverage > 0.0 {
        // In shade it deepens, as ink does, and does not turn brown.
        let hue = surface.color / max(max(surface.color.r, surface.color.g), max(surface.color.b, 0.001));
        color *= mix(vec3f(1.0), hue * 1.25, saturate(1.1 - brightness(light)) * 0.35 * paint_coverage * effects.liquid.wet_paint);
        color += paint_sheen(surface, toward_eye) * paint_coverage * surface.wet * effects.liquid.paint_reflection * openness * (1.0 - 0.5 * shadow);
    }
    let edge = 1.0 - saturate(dot(normal, toward_eye));
    return color + vec3f(0.55, 0.7, 1.0) * edge * edge * edge * (frame.rim * surface.gloss * surface.gloss + 0.12 * surface.wet * edge);
}

fn sky_gradient(ray: vec3f) -> vec3f {
    let flat = 1.0 - abs(ray.y);
    return mix(select(frame.sky.nadir, frame.sky.zenith, ray.y > 0.0), frame.sky.horizon, flat * flat * flat);
}

// The densities, for each metre, between which fog becomes a storm's.
const STORM_FOG = vec2f(0.047, 0.06);

fn fogged(color: vec3f, position: vec3f) -> vec3f {
    let distance = length(position);
    let depth = distance * frame.sky.fog_density;
    // Fog as thick as a storm's goes by the square of the distance, which leaves what is near clear.
    let is_storm = smoothstep(STORM_FOG.x, STORM_FOG.y, frame.sky.fog_density);
    return mix(sky_gradient(position / distance), color, exp(-depth * mix(1.0, depth, is_storm)));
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
