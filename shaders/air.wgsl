// A planet's sky, from the ground or from orbit. Scattering is worked out on rings round the planet's
// outline, which lie closest together at the horizon.
//!use ground.wgsl

struct AtmosphereVaryings {
    @builtin(position) clip: vec4f,
    @location(0) light: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> AtmosphereVaryings {
    let air = ground.air;
    let corner = strip_corner(index, row) / vec2f(f32(ATMOSPHERE_GRID_COLUMNS), f32(ATMOSPHERE_GRID_ROWS));
    let distance = length(air.center);
    let down = air.center / distance;
    let east = normalize(cross(down, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(down.x) > 0.7)));
    let horizon = asin(min(air.ground * 0.86 / distance, 1.0));
    let edge = select(asin(min(air.top * 1.01 / distance, 1.0)), 3.14159, distance < air.top * 1.01);
    let angle = mix(horizon, edge, mix(corner.y, corner.y * corner.y, 0.7 * step(1.6, edge)));
    let ray = down * cos(angle) + (east * cos(corner.x * 6.2831853) + cross(down, east) * sin(corner.x * 6.2831853)) * sin(angle);

    let light = scattered(air, ray, 1e9, 8.0);
    // The vertex lies just past the far side of the atmosphere, so terrain hides it and it covers what is beyond.
    let position = ray * (distance * max(cos(angle), 0.0) + air.top);
    return AtmosphereVaryings(frame.clip_from_world * vec4f(position, 1.0), vec4f(light.rgb, min(max(light.a * 0.5, brightness(light.rgb) * 3.0), 0.8)));
}

@fragment
fn fragment(input: AtmosphereVaryings) -> @location(0) vec4f {
    return input.light;
}
