// Stretches the finished picture over the viewport.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
// Whether the window encodes what it is given, as the picture already is.
override ENCODES: bool;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let color = textureSampleLevel(picture, smoothly, corner.uv, 0.0);
    let decoded = select(pow((color + 0.055) / 1.055, vec4f(2.4)), color / 12.92, color <= vec4f(0.04045));
    return select(color, decoded, ENCODES);
}
