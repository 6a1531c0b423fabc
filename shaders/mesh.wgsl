// Instanced meshes: characters, platforms and imported models.
//!use paint.wgsl
//!use scattering.wgsl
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
    // Glow, gloss, pattern, and its place in the paint, or -1.
    @location(8) material: vec4f,
    @location(9) accent: vec4f,
    @location(10) stain: vec4f,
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
    @location(6) sun: vec4f,
    @location(7) @interpolate(flat) stain: vec4f,
    @location(8) @interpolate(flat) paint_face: vec4f,
    // The place on that face from -1 to 1, and in the box in metres.
    @location(9) on_face: vec2f,
    @location(10) local: vec3f,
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
    // The faintest glow marks a vertex as an accent.
    point.color = vec4f(linear * select(vec3f(1.0), vertex.accent.rgb, abs(vertex.color.a * 255.0 - 1.0) < 0.5), 1.0) * vertex.tint;
    point.sun = daylight(frame.air, point.position);
    point.stain = vertex.stain;
    point.material = vertex.material + vec4f(vertex.color.a * 3.0, 0.0, 0.0, 0.0);
    if has(PATTERNS) && vertex.material.z > 0.0 {
        let local = vertex.position * scale;
        let on = abs(vertex.normal) > vec3f(0.5);
        point.uv = select(select(local.xy, local.zy, on.x), local.xz, on.y);
        point.face = vec3f(select(select(scale.xy, scale.zy, on.x), scale.xz, on.y), round(vertex.normal.y));
        if has(PAINT) && vertex.material.w >= 0.0 {
            let face = select(select(4u, 2u, on.y), 0u, on.x) + u32(dot(vertex.normal, vec3f(1.0)) < 0.0);
            point.paint_face = paint_faces[u32(vertex.material.w) * 6u + face];
            point.on_face = select(select(vertex.position.xy, vertex.position.zx, on.y), vertex.position.yz, on.x);
            point.local = local;
        }
    }
    return point;
}

@fragment
fn fragment(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let blur = max(length(fwidth(point.uv)) * 0.8, 0.0001);
    var coat = Coat(point.color.rgb, 0.0, 1.0);
    if has(PATTERNS) && point.material.z > 0.0 {
        coat = pattern_coat(u32(point.material.z), point.color.rgb, Face(point.uv, point.face.xy, blur, point.face.z));
    }
    if has(PICTURES) {
        let texel = textureSample(picture, repeating, point.uv);
        if texel.a < 0.5 {
            discard;
        }
        coat.color *= texel.rgb;
    }
    let up = select(vec3f(0.0, 1.0, 0.0), normalize(point.position - frame.air.center), frame.air.is_planet > 0.0);
    let normal = normalize(point.normal) * select(-1.0, 1.0, front);
    var surface = Surface(point.position, normal, up, point.sun, frame.air.toward_sun, coat.color, point.material.y, 0.0);
    if has(PAINT) && frame.wet.any > 0.0 {
        let cover = add_paint(&surface, point.paint_face, point.on_face, point.local);
        coat = Coat(coat.color, coat.glow * (1.0 - cover), max(coat.opacity, cover));
    }
    let lit = mix(shade(surface) + coat.color * (coat.glow + point.material.x), point.stain.rgb, point.stain.a);
    return vec4f(viewed(fogged(lit, point.position), point.position, surface.normal), 1.0) * point.color.a * coat.opacity;
}

@fragment
fn wire() -> @location(0) vec4f {
    return WIRE;
}
