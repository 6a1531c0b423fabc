// Every particle and shot in one draw: lit balls and glowing sparks, each stretched toward its tail.
//!use light.wgsl

struct ParticleVaryings {
    @builtin(position) clip: vec4f,
    // In radii, along its length from the head, and across.
    @location(0) local: vec2f,
    // Its length in radii, and whether it is a spark.
    @location(1) @interpolate(flat) shape: vec2f,
    @location(2) @interpolate(flat) color: vec4f,
    // The direction of the sun, in the billboard's axes.
    @location(3) @interpolate(flat) sun: vec3f,
}

// `head.w` is the radius, and `tail.w` is 1 for a spark or 0 for a ball.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) head: vec4f, @location(1) tail: vec4f, @location(2) color: vec4f) -> ParticleVaryings {
    let toward_eye = normalize(-head.xyz);
    let along = normalize(tail.xyz - toward_eye * dot(tail.xyz, toward_eye) + frame.view_right * 0.0001);
    let side = cross(toward_eye, along);
    // A spark has a halo round it.
    let radius = head.w * (1.0 + tail.w * 1.2);
    let corner = grid_corner(index, 1u) * 2.0 - 1.0;
    let position = head.xyz + tail.xyz * saturate(corner.x) + (along * corner.x + side * corner.y + toward_eye) * radius;
    let length = dot(tail.xyz, along) / max(radius, 0.0001);
    // A particle fades out near the eye, where it would fill the screen.
    let fade = smoothstep(2.0, 7.0, distance(head.xyz, vec3f(0.0)) / max(radius, 0.12));
    let sun = frame.air.toward_sun * mat3x3f(along, side, toward_eye);
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    return ParticleVaryings(clip * step(0.001, fade), corner + vec2f(length * saturate(corner.x), 0.0), vec2f(length, tail.w), vec4f(color.rgb, color.a * fade), sun);
}

@fragment
fn fragment(input: ParticleVaryings) -> @location(0) vec4f {
    let back = clamp(input.local.x, 0.0, input.shape.x);
    let taper = 1.0 - 0.75 * back / (input.shape.x + 1.0);
    let from_axis = (input.local - vec2f(back, 0.0)) / taper;
    let distance = length(from_axis);
    let edge = fwidth(distance);

    let normal = vec3f(from_axis, sqrt(max(1.0 - distance * distance, 0.0)));
    let light = frame.sun_light * (0.3 + 0.55 * saturate(dot(normal, input.sun) * 0.7 + 0.3)) + frame.sky_light * 0.8;
    let ball = vec4f(input.color.rgb * light, 1.0) * saturate((1.0 - distance) / edge);
    let core = saturate((0.42 - distance) / edge + 0.5) * taper;
    let halo = pow(saturate(1.0 - distance), 2.0) * taper;
    return mix(ball, vec4f(input.color.rgb * (core + halo * 0.45), core * 0.85), input.shape.y) * input.color.a;
}
