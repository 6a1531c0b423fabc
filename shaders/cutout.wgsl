// The shadows of leaves, fences and whatever else has holes in its texture.
//!use frame.wgsl

@group(1) @binding(0) var picture: texture_2d<f32>;

struct Vertex {
    @location(0) position: vec3f,
    @location(2) uv: vec2f,
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(vertex: Vertex) -> Point {
    let placed = vec4f(vertex.position, 1.0) * mat3x4f(vertex.row_x, vertex.row_y, vertex.row_z);
    return Point(frame.shadow_from_world * vec4f(placed, 1.0), vertex.uv);
}

@fragment
fn fragment(point: Point) {
    if textureSample(picture, repeating, point.uv).a < 0.5 {
        discard;
    }
}
