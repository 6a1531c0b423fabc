// A planet's ground: faceted, coloured by height, with cliffs.
//!use light.wgsl

struct Ground {
    center: vec3f, lowest: f32,
    cliff: vec3f, highest: f32,
    cliff_cos: f32, spare_a: f32, spare_b: f32, spare_c: f32,
    gradient: array<vec4f, 128>,
}

@group(1) @binding(0) var<uniform> ground: Ground;

struct Facet {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // The place in the gradient, from 0 to 1.
    @location(1) height: f32,
}

@vertex
fn shadow(@location(0) local: vec3f) -> @builtin(position) vec4f {
    return frame.shadow_from_world * vec4f(local + ground.center, 1.0);
}

@vertex
fn vertex(@location(0) local: vec3f) -> Facet {
    let position = local + ground.center;
    let height = saturate((length(local) - ground.lowest) / max(ground.highest - ground.lowest, 0.001 * ground.lowest));
    return Facet(frame.clip_from_world * vec4f(position, 1.0), position, height);
}

@fragment
fn fragment(facet: Facet) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(facet.position), dpdx(facet.position)));
    let up = normalize(facet.position - ground.center);
    let steep = 1.0 - smoothstep(ground.cliff_cos - 0.04, ground.cliff_cos + 0.02, dot(normal, up));
    let place = saturate(facet.height) * 126.999;
    let by_height = mix(ground.gradient[u32(place)].rgb, ground.gradient[u32(place) + 1u].rgb, fract(place));
    // Neighbouring facets differ a little even on a plain, so that the ground shows how fast it passes.
    let paint = mix(by_height, ground.cliff, steep) * (1.0 + 0.055 * sin(dot(normal, vec3f(61.0, 47.0, 73.0))));
    let color = shade(Surface(facet.position, normal, up, 1.0, paint, 0.04));

    // The glow thickens with distance and toward the planet's edge.
    let distance = length(facet.position);
    let slant = 1.0 - abs(dot(up, facet.position)) / distance;
    let haze = (1.0 - exp(-distance / ground.lowest)) * (0.03 + 0.55 * slant * slant * slant);
    let hazed = color * (1.0 - haze * saturate(brightness(frame.glow_color) * 3.0)) + glow_tint(up) * haze;
    return vec4f(fogged(hazed, facet.position), 1.0);
}
