// Stars: one small triangle each, so that they are sharp at any size of picture.
//!use light.wgsl
//!use noise.wgsl

struct StarVaryings {
    @builtin(position) clip: vec4f,
    // The star fills the unit circle.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) color: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> StarVaryings {
    let seed = index / 3u * 4u;
    let direction = random_direction(seed);
    // Many faint ones, and a few bright.
    let prominence = pow(random(seed + 1u), 14.0);
    let radius = (1.25 + 2.2 * prominence) * max(frame.pixels_per_point, 1.0);
    let tint = mix(vec3f(0.6, 0.75, 1.0), vec3f(1.0, 0.8, 0.6), random(seed + 2u));
    let twinkle = 1.0 + 0.2 * sin(frame.hour * f32(600u + seed % 1100u) + f32(seed));
    let visibility = saturate(1.0 - 5.0 * brightness(sky_gradient(direction)));

    var corners = array(vec2f(0.0, 2.0), vec2f(-1.733, -1.0), vec2f(1.733, -1.0));
    let local = corners[index % 3u];
    let center = frame.clip_from_world * vec4f(direction, 0.0);
    let offset = local * radius * 2.0 / vec2f(frame.width, frame.height) * center.w;
    let light = 0.1 + 0.35 * random(seed + 3u) * random(seed + 3u) + 2.6 * prominence;
    return StarVaryings(vec4f(center.xy + offset, 0.0, center.w), local, tint * light * twinkle * visibility * frame.sky.stars);
}

@fragment
fn fragment(input: StarVaryings) -> @location(0) vec4f {
    let falloff = saturate(1.0 - dot(input.local, input.local));
    return vec4f(input.color * falloff * falloff * falloff, 0.0);
}
