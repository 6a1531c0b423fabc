// The sky behind everything.
//!use heavens.wgsl

@fragment
fn fragment(pixel: Screen) -> @location(0) vec4f {
    let ray = normalize(frame.view_forward + frame.view_right * (pixel.uv.x * 2.0 - 1.0) + frame.view_up * (1.0 - pixel.uv.y * 2.0));
    return vec4f(heavens(ray), 1.0);
}
