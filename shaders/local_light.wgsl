// Shared: the light that is not the sun's: lamps, lava, the night's key light, and what corners take away.
//!use effects.wgsl

// Half the size of the picture. Red is 1 in the open and less in a corner, and green is the depth in metres.
@group(2) @binding(5) var occlusion_map: texture_2d<f32>;

// Metres over a glowing sea at which its light has fallen to a third.
const LAVA_LIGHT_HEIGHT = 2.2;

// Upsamples the occlusion from the texels at this surface's depth. What is not in the map, such as glass, gets none.
fn openness_at(position: vec3f) -> f32 {
    if !DETAILED || effects.occlusion + effects.contact_shadow == 0.0 {
        return 1.0;
    }
    let screen = screen_position(position);
    let size = vec2i(textureDimensions(occlusion_map));
    let texel = screen.xy * vec2f(size) - 0.5;
    var sum = vec2f(0.001);
    for (var index = 0; index < 4; index++) {
        let corner = vec2i(index & 1, index >> 1);
        let sample = textureLoad(occlusion_map, clamp(vec2i(floor(texel)) + corner, vec2i(0), size - 1), 0).rg;
        let nearness = abs(1.0 - vec2f(corner) - fract(texel)) + 0.05;
        let weight = nearness.x * nearness.y * saturate(1.0 - abs(sample.g - screen.z) / (0.25 + 0.06 * screen.z));
        sum += vec2f(sample.r, 1.0) * weight;
    }
    return sum.x / sum.y;
}

fn lamp_light(position: vec3f, normal: vec3f) -> vec3f {
    var light = vec3f(0.0);
    for (var index = 0u; DETAILED && index < effects.lamp_count; index++) {
        let lamp = effects.lamps[index];
        let offset = lamp.position - position;
        let falloff = saturate(1.0 - length(offset) / lamp.range);
        // The light wraps a little past the terminator, since a lamp is no point.
        light += lamp.color * falloff * falloff * saturate(0.3 + 0.8 * dot(normal, offset) / max(length(offset), 0.05));
    }
    return light;
}

// `radius` is the surface's distance from the centre of the eye's planet.
fn lava_light(radius: f32, normal: vec3f, up: vec3f) -> vec3f {
    let closeness = 1.0 / (1.0 + abs(radius - effects.lava_radius) / LAVA_LIGHT_HEIGHT);
    return effects.lava_light * closeness * closeness * (1.0 - 0.6 * dot(normal, up));
}

// How much of the night's key light a place gets. It comes up before sunset, when a low sun leaves level ground dark.
fn key_light_share(radius: f32, up: vec3f, toward_sun: vec3f) -> f32 {
    return step(radius, effects.key_range) * (1.0 - smoothstep(-0.25, 0.6, dot(up, toward_sun)));
}
