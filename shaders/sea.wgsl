// A planet's sea: the ground's own triangles, lifted to sea level, so that each point knows its depth.
//!use planet_liquid.wgsl

struct SeaVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) depth: f32,
    @location(2) sun: vec4f,
    @location(3) haze: vec4f,
}

@vertex
fn vertex(@location(0) local: vec3f) -> SeaVaryings {
    let position = normalize(local) * ground.sea + ground.air.center;
    return SeaVaryings(frame.clip_from_world * vec4f(position, 1.0), position, ground.sea - length(local), sun_on_ground(position), haze_before(position));
}

@fragment
fn fragment(input: SeaVaryings) -> @location(0) vec4f {
    let from_center = input.position - ground.air.center;
    let up = normalize(from_center);
    let distance = length(input.position);
    let near = 1.0 / (1.0 + distance * 0.02);
    let ripple = noises(from_center * 0.06 + frame.drift * 1.5) - 0.5;
    let normal = normalize(up + ripple.xyz * ground.waves * (0.15 + 0.85 * near));

    let size = vec2f(textureDimensions(colors));
    let deep = saturate(input.depth / ground.sea_depth + ripple.w * 0.12);
    let water = textureSampleLevel(colors, clamped, vec2f(deep * (size.x - 1.0) + 0.5, size.y - 0.5) / size, 0.0);
    // Foam: a band along the shore, and lines that roll in toward it.
    let shore = input.depth / max(ground.foam * 0.7, 0.0001) + ripple.w * 0.9;
    let rolling = smoothstep(0.72, 0.9, sin(shore * 7.0 + frame.hour * 900.0)) * (1.0 - smoothstep(0.4, 1.3, shore));
    let foam = max(1.0 - smoothstep(0.2, 0.3, shore), rolling * 0.7) * step(0.001, ground.foam);

    let lit = shade_liquid(Liquid(input.position, normal, input.sun, water, foam, mix(0.5, 0.97, saturate(deep * 2.5)), ripple));
    return vec4f(fogged(lit.rgb * (1.0 - input.haze.a) + input.haze.rgb, input.position), 1.0) * lit.a;
}
