// The frost's pattern, drawn when its parameters change: a Julia set, softened by its escape count.
//!use frame.wgsl

@fragment
fn fragment(pixel: Screen) -> @location(0) vec4f {
    let frost = frame.finish;
    var z = (pixel.uv * 2.0 - 1.0) * vec2f(frame.width / frame.height, -1.0) * frost.julia_span;
    var count = 0u;
    for (; count < frost.julia_iterations && dot(z, z) < frost.julia_escape * frost.julia_escape; count++) {
        z = vec2f(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + frost.julia;
    }
    return vec4f(f32(count) / f32(frost.julia_iterations), 0.0, 0.0, 1.0);
}
