// Shared: how a surface is lit, and what the air does to it.
//!use frame.wgsl

@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var sky_noise: texture_cube<f32>;

struct Surface {
    position: vec3f,
    normal: vec3f,
    // Away from the planet that it is on, or +Y.
    up: vec3f,
    // 1 where a planet's own bulk can hide the sun.
    on_planet: f32,
    color: vec3f,
    gloss: f32,
}

// 1 in the sun, 0 in full shadow.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    let place = (frame.shadow_from_world * vec4f(position + normal * frame.shadow_texel * 1.3, 1.0)).xyz;
    let inside = 1.0 - smoothstep(0.8, 1.0, max(abs(place.x), abs(place.y)));
    let uv = place.xy * vec2f(0.5, -0.5) + 0.5;
    var lit = 0.0;
    // A sunflower spiral covers a disc evenly with any number of taps.
    var way = vec2f(1.0, 0.0);
    let taps = f32(frame.shadow_taps);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        lit += textureSampleCompareLevel(shadow_map, comparing, uv + way * sqrt(tap / taps) * frame.shadow_spread * 1.3, place.z + 0.0001);
        way = mat2x2f(-0.7374, 0.6755, -0.6755, -0.7374) * way;
    }
    return mix(1.0, lit / taps, inside * step(0.0, place.z));
}

fn shade(surface: Surface) -> vec3f {
    let normal = surface.normal;
    let toward_eye = normalize(-surface.position);
    let day = mix(1.0, smoothstep(-0.3, 0.1, dot(surface.up, frame.toward_sun)), surface.on_planet);
    let sun = frame.sun_light * day * mix(1.0, sunlit(surface.position, normal), frame.shadow_strength);
    let facing = dot(normal, frame.toward_sun);

    var light = sun * max(facing, 0.0);
    light += mix(frame.bounce_light, frame.sky_light, dot(normal, surface.up) * 0.5 + 0.5);
    let toward_night = normalize(surface.up * 0.6 - frame.toward_sun + frame.view_right * 0.3);
    light += vec3f(0.4, 0.55, 1.0) * frame.night_light * (1.0 - day) * (0.15 + max(dot(normal, toward_night), 0.0));

    let from_blob = distance(surface.position, frame.blob_center) / frame.blob_radius;
    let blob = (1.0 - smoothstep(0.75, 1.0, from_blob)) * frame.blob_darkness * step(surface.gloss, 0.6);
    var color = surface.color * light * (1.0 - blob);

    let halfway = max(dot(normal, normalize(frame.toward_sun + toward_eye)), 0.0001);
    color += sun * pow(halfway, frame.shininess) * frame.highlight * surface.gloss * saturate(facing * 4.0);
    let edge = 1.0 - saturate(dot(normal, toward_eye));
    return color + vec3f(0.55, 0.7, 1.0) * edge * edge * edge * frame.rim * surface.gloss * surface.gloss;
}

// The colour of a planet's glow where its up is `up`: blue by day, warm at dusk, faint at night.
fn glow_tint(up: vec3f) -> vec3f {
    let sun_height = dot(up, frame.toward_sun);
    let dusk = vec3f(1.5, 0.55, 0.45) * brightness(frame.glow_color);
    let lit = mix(dusk, frame.glow_color, smoothstep(-0.15, 0.4, sun_height));
    return mix(frame.glow_color * 0.1, lit, smoothstep(-0.55, 0.05, sun_height));
}

// The glow of all the planets along a ray that meets nothing.
fn planet_glow(ray: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    for (var index = 0u; index < frame.glow_count; index++) {
        let planet = frame.glows[index];
        let ahead = dot(planet.xyz, ray);
        let nearest = ray * max(ahead, 0.0) - planet.xyz;
        let distance = length(nearest);
        let density = exp(-max(distance / planet.w - 1.0, 0.0) * 15.0);
        // A ray that climbs leaves the air sooner.
        let rise = max(-ahead / distance, 0.0);
        let climb = 1.0 + 9.0 * rise * rise;
        sum += glow_tint(normalize(nearest / distance + ray * 0.3)) * density / (climb * climb);
    }
    return sum;
}

fn sky_gradient(ray: vec3f) -> vec3f {
    let flat = 1.0 - abs(ray.y);
    return mix(select(frame.nadir, frame.zenith, ray.y > 0.0), frame.horizon, flat * flat * flat);
}

fn fogged(color: vec3f, position: vec3f) -> vec3f {
    let distance = length(position);
    return mix(sky_gradient(position / distance), color, exp(-distance * frame.fog_density));
}
