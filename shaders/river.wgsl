// A planet's rivers and lakes: the ground's own triangles, lifted by the depth of the water.
//!use planet_liquid.wgsl

struct RiverVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) depth: f32,
    @location(2) sun: vec4f,
    @location(3) haze: vec4f,
    // The current. Its length runs from 0 in a lake to 1 in a fall.
    @location(4) flow: vec3f,
}

// How far the ripples drift in one cycle at full speed, in metres, and the cycles in an hour.
const RIVER_DRIFT: f32 = 4.5;
const RIVER_CYCLES: f32 = 2400.0;

@vertex
fn vertex(@location(0) local: vec3f, @location(5) flow: vec4f, @location(6) depth: f32) -> RiverVaryings {
    let position = local + normalize(local) * depth + ground.air.center;
    return RiverVaryings(frame.clip_from_world * vec4f(position, 1.0), position, depth, sun_on_ground(position), haze_before(position), flow.xyz);
}

// A flow map: two copies of the noise drift downstream, and each fades out before it starts again.
fn ripples(from_center: vec3f, flow: vec3f) -> vec4f {
    let phase = fract(frame.hour * RIVER_CYCLES + vec2f(0.0, 0.5));
    let drift = flow * RIVER_DRIFT;
    let first = noises((from_center - drift * (phase.x - 0.5)) * 0.22 + frame.drift * 1.5);
    let second = noises((from_center - drift * (phase.y - 0.5)) * 0.22 + frame.drift * 1.5 + 0.37);
    return (mix(first, second, abs(2.0 * phase.x - 1.0)) - 0.5) * 1.3;
}

@fragment
fn fragment(input: RiverVaryings) -> @location(0) vec4f {
    let from_center = input.position - ground.air.center;
    let up = normalize(from_center);
    let distance = length(input.position);
    let near = 1.0 / (1.0 + distance * 0.02);
    let ripple = ripples(from_center, input.flow);
    let normal = normalize(up + ripple.xyz * 0.5 * (0.15 + 0.85 * near));

    // Inland water is shallow, so it reaches its deep colour sooner than the sea.
    let size = vec2f(textureDimensions(colors));
    let deep = saturate(0.22 + 0.3 * sqrt(max(input.depth, 0.0)) + ripple.w * 0.16);
    let water = textureSampleLevel(colors, clamped, vec2f(deep * (size.x - 1.0) + 0.5, size.y - 0.5) / size, 0.0);
    // Foam: a line along the banks, flecks that ride the current, and white water where it is steep.
    let speed = length(input.flow);
    let bank = 1.0 - smoothstep(0.015, 0.05, input.depth + ripple.w * 0.12);
    let rapids = smoothstep(0.0, 0.06, ripple.x - mix(0.26, 0.0, speed)) * smoothstep(0.05, 0.25, speed);
    let foam = max(bank * 0.7, rapids * (0.4 + 0.6 * speed)) * near * (0.3 + 0.7 * near);

    let lit = shade_liquid(Liquid(input.position, normal, input.sun, water, foam, mix(0.6, 0.94, saturate(input.depth * 1.4 + 1.0 - near)), ripple));
    // At a mouth it gives way to the sea.
    let opacity = lit.a * step(0.0, input.depth) * smoothstep(0.0, 0.1, length(from_center) - ground.sea);
    return vec4f(fogged(lit.rgb * (1.0 - input.haze.a) + input.haze.rgb, input.position), 1.0) * opacity;
}
