// A planet's clouds: a shell of noise that drifts, forms and dissolves, with a Fresnel edge.
//!use ground.wgsl

struct CloudVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) sun: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> CloudVaryings {
    let angles = strip_corner(index, row) / vec2f(f32(CLOUD_GRID_COLUMNS), f32(CLOUD_GRID_ROWS)) * vec2f(6.2831853, 3.1415927);
    let up = vec3f(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
    let position = ground.air.center + up * ground.cloud_radius;
    // Clouds are lit by the sunlight near the ground, so that they take the colours of a sunset.
    return CloudVaryings(frame.clip_from_world * vec4f(position, 1.0), position, daylight(ground.air, ground.air.center + up * ground.air.ground * 1.02));
}

@fragment
fn fragment(input: CloudVaryings) -> @location(0) vec4f {
    let up = normalize(input.position - ground.air.center);
    let distance = length(input.position);
    let facing = -dot(up, input.position) / distance;
    let fresnel = pow(1.0 - min(abs(facing), 0.999), 3.0) * frame.clouds.edge;
    let thickness = cloud_thickness(cloud_noise(up));
    // Seen from below, thick cloud is darker. Clouds fade out near the eye, and at the shell's silhouette.
    let shadow = select(0.4 * smoothstep(0.6, 2.2, thickness), 0.22 * (1.0 - smoothstep(0.4, 1.8, thickness)), facing > 0.0);
    let opacity = smoothstep(0.0, 1.0, thickness * (1.0 + fresnel * 2.0)) * smoothstep(1.0, 8.0, distance) * smoothstep(0.05, 0.45, abs(facing));
    let light = input.sun.rgb * (0.45 + 0.4 * saturate(dot(up, ground.air.toward_sun) + 0.3)) * (1.0 - shadow + fresnel * 0.4);
    let ambient = frame.sky_light * (0.3 + 0.5 * input.sun.a) + vec3f(0.1, 0.14, 0.3) * frame.night_light * (1.0 - input.sun.a);
    return vec4f(fogged(ground.cloud_color * (light + ambient), input.position), 1.0) * opacity * 0.92;
}
