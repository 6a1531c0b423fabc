// A planet's clouds: a shell of noise that drifts, forms and dissolves, with a Fresnel edge.
//!use ground.wgsl

const COLUMNS = 40u;
const ROWS = 20.0;

struct Shell {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) sun: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> Shell {
    let angles = strip_corner(index, row) / vec2f(f32(COLUMNS), ROWS) * vec2f(6.2831853, 3.1415927);
    let up = vec3f(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
    let position = ground.air.center + up * ground.cloud_radius;
    // They catch the colour of the light that has come through the low air.
    return Shell(frame.clip_from_world * vec4f(position, 1.0), position, daylight(ground.air, ground.air.center + up * ground.air.ground * 1.02));
}

@fragment
fn fragment(shell: Shell) -> @location(0) vec4f {
    let up = normalize(shell.position - ground.air.center);
    let distance = length(shell.position);
    let facing = -dot(up, shell.position) / distance;
    let fresnel = pow(1.0 - min(abs(facing), 0.999), 3.0) * frame.clouds.edge;
    let thickness = cloud_thickness(cloud_noise(up));
    // From below, their thick middles are darker. They part round the eye, and thin out at the shell's very edge.
    let shadow = select(0.4 * smoothstep(0.6, 2.2, thickness), 0.22 * (1.0 - smoothstep(0.4, 1.8, thickness)), facing > 0.0);
    let opacity = smoothstep(0.0, 1.0, thickness * (1.0 + fresnel * 2.0)) * smoothstep(1.0, 8.0, distance) * smoothstep(0.05, 0.45, abs(facing));
    let light = shell.sun.rgb * (0.45 + 0.4 * saturate(dot(up, ground.air.toward_sun) + 0.3)) * (1.0 - shadow + fresnel * 0.4);
    let ambient = frame.sky_light * (0.3 + 0.5 * shell.sun.a) + vec3f(0.1, 0.14, 0.3) * frame.night_light * (1.0 - shell.sun.a);
    return vec4f(fogged(ground.cloud_color * (light + ambient), shell.position), 1.0) * opacity * 0.92;
}
