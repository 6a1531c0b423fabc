// The shadows of leaves, fences and whatever else has holes in its texture.
//!use frame.wgsl

@group(1) @binding(0) var base_color_texture: texture_2d<f32>;
@group(1) @binding(2) var material_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(2) uv: vec2f,
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
}

struct CutoutVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(vertex: Vertex) -> CutoutVaryings {
    let position = vec4f(vertex.position, 1.0) * mat3x4f(vertex.row_x, vertex.row_y, vertex.row_z);
    return CutoutVaryings(frame.shadow_from_world * vec4f(position, 1.0), vertex.uv);
}

@fragment
fn fragment(input: CutoutVaryings) {
    if textureSample(base_color_texture, material_sampler, input.uv).a < TEXTURE_ALPHA_CUTOFF {
        discard;
    }
}
