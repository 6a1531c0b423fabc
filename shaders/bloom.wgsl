// Bloom: the bright parts are halved in size again and again, then added back up, blurring all the way.
//!use frame.wgsl

@group(1) @binding(0) var source: texture_2d<f32>;

// The mean of four taps, `spread` texels out along the diagonals.
fn blurred(uv: vec2f, spread: f32) -> vec3f {
    let offset = spread / vec2f(textureDimensions(source));
    let mirrored_offset = vec2f(offset.x, -offset.y);
    let sum = textureSampleLevel(source, clamped, uv + offset, 0.0) + textureSampleLevel(source, clamped, uv - offset, 0.0)
        + textureSampleLevel(source, clamped, uv + mirrored_offset, 0.0) + textureSampleLevel(source, clamped, uv - mirrored_offset, 0.0);
    return sum.rgb * 0.25;
}

// The prefilter: keeps the light over the threshold, with a soft knee. The clamp stops single pixels from flickering.
@fragment
fn first(pixel: Screen) -> @location(0) vec4f {
    let color = min(blurred(pixel.uv, 1.0), vec3f(12.0));
    let peak = max(max(color.r, color.g), max(color.b, 0.0001));
    let excess = max(peak - frame.finish.bloom_threshold * 0.8, 0.0);
    return vec4f(color * excess * excess / (excess + 0.4) / peak, 1.0);
}

// Downsamples to the next level of the mip chain.
@fragment
fn down(pixel: Screen) -> @location(0) vec4f {
    return vec4f(blurred(pixel.uv, 0.9), 1.0);
}

// Upsamples, and is added to the larger level.
@fragment
fn up(pixel: Screen) -> @location(0) vec4f {
    return vec4f(blurred(pixel.uv, 0.7) * 0.85, 0.0);
}
