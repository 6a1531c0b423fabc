// A planet's rings, in bands, with the planet's shadow across them.
//!use ground.wgsl

struct RingVaryings {
    @builtin(position) clip: vec4f,
    @location(0) from_center: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> RingVaryings {
    let corner = strip_corner(index, row);
    let angle = corner.x / f32(RING_GRID_COLUMNS) * 6.2831853;
    let east = normalize(cross(ground.ring_axis, vec3f(0.8, 0.0, 0.6)));
    let from_center = (east * cos(angle) + cross(ground.ring_axis, east) * sin(angle)) * mix(ground.ring_inner * 0.99, ground.ring_outer * 1.01, corner.y);
    return RingVaryings(frame.clip_from_world * vec4f(ground.air.center + from_center, 1.0), from_center);
}

@fragment
fn fragment(input: RingVaryings) -> @location(0) vec4f {
    let across = (length(input.from_center) - ground.ring_inner) / max(ground.ring_outer - ground.ring_inner, 0.001);
    let bands = noises(vec3f(across * 1.3, ground.seed * 9.0, 0.3));
    let opacity = smoothstep(0.3, 0.55, bands.r) * smoothstep(0.0, 0.04, min(across, 1.0 - across)) * ground.ring_opacity;
    let behind = min(dot(input.from_center, ground.air.toward_sun), 0.0);
    let lit = smoothstep(0.95, 1.1, length(input.from_center - ground.air.toward_sun * behind) / ground.air.ground);
    return vec4f(ground.ring_color * (0.45 + bands.g) * (frame.sun_light * lit * 0.7 + frame.sky_light * 0.4), 1.0) * opacity;
}
