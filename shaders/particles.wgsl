// Every particle and shot: lit balls, glowing sparks and sprites, each stretched toward its tail.
//!use light.wgsl
//!use sprites.wgsl

struct ParticleVaryings {
    @builtin(position) clip: vec4f,
    // In radii, along its length from the head, and across.
    @location(0) local: vec2f,
    // Its length in radii, and whether it is a spark.
    @location(1) @interpolate(flat) shape: vec2f,
    @location(2) @interpolate(flat) color: vec4f,
    // The direction of the sun, in the billboard's axes.
    @location(3) @interpolate(flat) sun: vec3f,
    // The colour of a sprite's middle, then 1 if that is its own.
    @location(4) @interpolate(flat) core: vec4f,
    // One of the SPRITE_ constants, the width of the rim in radii, and the phase.
    @location(5) @interpolate(flat) style: vec3f,
    // The top of the screen, in the billboard's axes.
    @location(6) @interpolate(flat) up: vec2f,
}

// `head.w` is the radius, and `tail.w` is 1 if it gives off its own light.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) head: vec4f, @location(1) tail: vec4f, @location(2) color: vec4f, @location(3) core: vec4f, @location(4) style: vec4f) -> ParticleVaryings {
    let is_sprite = u32(style.x) > SPRITE_SPARK;
    let toward_eye = normalize(-head.xyz);
    let seen_tail = tail.xyz - toward_eye * dot(tail.xyz, toward_eye);
    let along = normalize(seen_tail + frame.view_right * 0.0001);
    let side = cross(toward_eye, along);
    // A spark has a halo round it.
    let radius = head.w * select(1.0 + tail.w * 1.2, 1.0, is_sprite);
    let corner = grid_corner(index, 1u) * 2.0 - 1.0;
    let length = dot(tail.xyz, along) / max(radius, 0.0001);
    var local = corner + vec2f(length * saturate(corner.x), 0.0);
    var position = head.xyz + tail.xyz * saturate(corner.x) + (along * corner.x + side * corner.y + toward_eye) * radius;
    // A ball or a spark fades out near the eye, where it would fill the screen.
    var fade = smoothstep(2.0, 7.0, distance(head.xyz, vec3f(0.0)) / max(radius, 0.12));
    if is_sprite {
        // It lies flat to the eye, so that perspective does not bend its outline.
        let reach = sprite_reach(u32(style.x));
        local = vec2f(select(-reach.x, length + reach.y, corner.x > 0.0), corner.y * reach.z);
        position = head.xyz + (along * local.x + side * local.y + toward_eye) * radius;
        fade = 1.0;
    }
    let axes = mat3x3f(along, side, toward_eye);
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    return ParticleVaryings(clip * step(0.001, fade), local, vec2f(length, tail.w), vec4f(color.rgb, color.a * fade), frame.air.toward_sun * axes, core, style.xyz, (frame.view_up * axes).xy);
}

@fragment
fn fragment(input: ParticleVaryings) -> @location(0) vec4f {
    let back = clamp(input.local.x, 0.0, input.shape.x);
    let taper = 1.0 - 0.75 * back / (input.shape.x + 1.0);
    let from_axis = (input.local - vec2f(back, 0.0)) / taper;
    let distance = length(from_axis);
    let edge = fwidth(distance);
    let pixel = length(fwidth(input.local)) * 0.7;
    if has(BLOB_SPRITES | SHOT_SPRITES | FLASH_SPRITES) {
        let sprite = Sprite(input.local, input.shape.x, pixel, input.color.rgb, input.core, input.style.y, input.style.z, input.up);
        return sprite_color(u32(input.style.x), sprite) * input.color.a;
    }

    let normal = vec3f(from_axis, sqrt(max(1.0 - distance * distance, 0.0)));
    let light = frame.sun_light * (0.3 + 0.55 * saturate(dot(normal, input.sun) * 0.7 + 0.3)) + frame.sky_light * 0.8;
    let ball = vec4f(input.color.rgb * light, 1.0) * saturate((1.0 - distance) / edge);
    let core = saturate((0.42 - distance) / edge + 0.5) * taper;
    let halo = pow(saturate(1.0 - distance), 2.0) * taper;
    return mix(ball, vec4f(input.color.rgb * (core + halo * 0.45), core * 0.85), input.shape.y) * input.color.a;
}
