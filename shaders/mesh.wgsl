// Instanced meshes: characters, platforms and imported models.
//!use light.wgsl
//!use patterns.wgsl

@group(1) @binding(0) var picture: texture_2d<f32>;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // sRGB and glow.
    @location(3) color: vec4f,
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
    // Colour and opacity.
    @location(7) tint: vec4f,
    // Glow, gloss and pattern.
    @location(8) material: vec4f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // On a pattern, the place on the face in metres.
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat) material: vec4f,
    // On a pattern, half the face's size, and whether it is the top.
    @location(5) @interpolate(flat) face: vec3f,
}

fn placed(vertex: Vertex) -> vec3f {
    return vec4f(vertex.position, 1.0) * mat3x4f(vertex.row_x, vertex.row_y, vertex.row_z);
}

@vertex
fn shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return frame.shadow_from_world * vec4f(placed(vertex), 1.0);
}

@vertex
fn vertex(vertex: Vertex) -> Point {
    let axes = transpose(mat3x3f(vertex.row_x.xyz, vertex.row_y.xyz, vertex.row_z.xyz));
    let scale = vec3f(length(axes[0]), length(axes[1]), length(axes[2]));
    let srgb = vertex.color.rgb;
    let linear = select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
    var point: Point;
    point.position = placed(vertex);
    point.clip = frame.clip_from_world * vec4f(point.position, 1.0);
    point.normal = normalize(axes * (vertex.normal / (scale * scale)));
    point.uv = vertex.uv;
    point.color = vec4f(linear, 1.0) * vertex.tint;
    point.material = vertex.material + vec4f(vertex.color.a * 3.0, 0.0, 0.0, 0.0);
    if vertex.material.z > 0.0 {
        let local = vertex.position * scale;
        let on = abs(vertex.normal) > vec3f(0.5);
        point.uv = select(select(local.xy, local.zy, on.x), local.xz, on.y);
        point.face = vec3f(select(select(scale.xy, scale.zy, on.x), scale.xz, on.y), round(vertex.normal.y));
    }
    return point;
}

@fragment
fn fragment(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texel = textureSample(picture, repeating, point.uv);
    let blur = max(length(fwidth(point.uv)) * 0.8, 0.0001);
    var paint = Paint(point.color.rgb * texel.rgb, 0.0);
    if point.material.z > 0.0 {
        paint = pattern_paint(u32(point.material.z), point.color.rgb, Face(point.uv, point.face.xy, blur, point.face.z));
    }
    let up = select(vec3f(0.0, 1.0, 0.0), normalize(point.position - frame.down_toward), frame.on_planet > 0.0);
    let normal = normalize(point.normal) * select(-1.0, 1.0, front);
    let lit = shade(Surface(point.position, normal, up, frame.on_planet, paint.color, point.material.y));
    let color = fogged(lit + paint.color * (paint.glow + point.material.x), point.position);
    return vec4f(color, 1.0) * point.color.a;
}
