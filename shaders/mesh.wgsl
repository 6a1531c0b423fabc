// Instanced meshes: characters, platforms and imported models.
//!use paint.wgsl
//!use scattering.wgsl
//!use patterns.wgsl
//!use finishes.wgsl
//!use holds.wgsl
//!use materials.wgsl

@group(1) @binding(0) var base_color_texture: texture_2d<f32>;
@group(1) @binding(1) var emissive_texture: texture_2d<f32>;
@group(1) @binding(2) var material_sampler: sampler;
// The emissive colour, then 1 if the material is unlit.
@group(1) @binding(3) var<uniform> material_glow: vec4f;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // sRGB and glow.
    @location(3) color: vec4f,
    // The instance's model matrix, relative to the eye.
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
    // Colour and opacity.
    @location(7) tint: vec4f,
    // Glow, gloss, pattern, and its index in the paint atlas, or -1.
    @location(8) material: vec4f,
    // The accent colour, then one of the BLOCK_SHAPE_ constants, or 0 for a box.
    @location(9) accent: vec4f,
    // A colour blended over the lit result, with its blend factor.
    @location(10) overlay: vec4f,
    // A block's number of steps, its belt's speed, 1 for ice or -1 for holds or 2 for both, and the strain
    // on its cracks, or -1.
    @location(11) detail: vec4f,
    // The bevel, trim, relief and wear of a material. All are negative for a flat pattern.
    @location(12) style: vec4f,
}

struct MeshVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // The texture's coordinates, or with a pattern the position on the face in metres. Then the position on the
    // painted face from -1 to 1.
    @location(2) uv: vec4f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat) material: vec4f,
    // With a pattern, half the face's size, then 1 on top, -1 underneath or 0 on a side.
    // On a block that is more than a plain box, only the axis of its painted face, in z.
    @location(5) @interpolate(flat) face: vec3f,
    @location(6) sun: vec4f,
    @location(7) @interpolate(flat) overlay: vec4f,
    @location(8) @interpolate(flat) paint_face: vec4f,
    // In the box, in metres.
    @location(9) local: vec3f,
    // With SHAPES: the mesh's own normal, half the block's size and then its shape, and its detail.
    @location(10) unit_normal: vec3f,
    @location(11) @interpolate(flat) block: vec4f,
    @location(12) @interpolate(flat) detail: vec4f,
    // With MATERIALS, a PackedRecipe. Its lengths are 0 for a flat pattern.
    @location(13) @interpolate(flat) recipe_lengths: vec4f,
    @location(14) @interpolate(flat) recipe_shares: vec4u,
}

fn world_position(vertex: Vertex) -> vec3f {
    return vec4f(vertex.position, 1.0) * mat3x4f(vertex.row_x, vertex.row_y, vertex.row_z);
}

// Whether it is a block that is more than a plain box.
fn is_detailed(shape: f32, detail: vec4f) -> bool {
    // Only a permutation that draws every kind of mesh has to look.
    return has(SHAPES) && (!has(PICTURES) || shape > 0.0 || any(detail.yzw != vec3f(0.0, 0.0, -1.0)));
}

// Whether its pattern is drawn as a material, given what its instance says.
fn is_material(has_style: bool) -> bool {
    return has(MATERIALS) && (!has(PICTURES) || has_style);
}

fn set_recipe(output: ptr<function, MeshVaryings>, vertex: Vertex, scale: vec3f) {
    var level = round(vertex.normal.y);
    if has(SHAPES) {
        level = shape_face(u32(vertex.accent.w), vertex.detail.x, BlockPoint(vertex.position * scale, scale, vertex.normal, 1.0)).level;
    }
    var recipe = recipe_of(u32(vertex.material.z), (*output).color.rgb, level, scale, vertex.style);
    // A belt and ice lie smooth over it.
    recipe.relief *= f32(vertex.detail.y == 0.0 && vertex.detail.z <= 0.0);
    let packed = pack_recipe(recipe);
    (*output).color = vec4f(recipe.color, (*output).color.a);
    (*output).material.y = recipe.gloss;
    (*output).recipe_lengths = packed.lengths;
    (*output).recipe_shares = packed.shares;
}

@vertex
fn shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return frame.shadow_from_world * vec4f(world_position(vertex), 1.0);
}

@vertex
fn vertex(vertex: Vertex) -> MeshVaryings {
    let axes = transpose(mat3x3f(vertex.row_x.xyz, vertex.row_y.xyz, vertex.row_z.xyz));
    let scale = vec3f(length(axes[0]), length(axes[1]), length(axes[2]));
    let srgb = vertex.color.rgb;
    let linear = select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
    var output: MeshVaryings;
    output.position = world_position(vertex);
    output.clip = frame.clip_from_world * vec4f(output.position, 1.0);
    output.normal = normalize(axes * (vertex.normal / (scale * scale)));
    output.uv = vec4f(vertex.uv, 0.0, 0.0);
    // One value of glow marks a vertex as taking the instance's accent colour.
    output.color = vec4f(linear * select(vec3f(1.0), vertex.accent.rgb, abs(vertex.color.a * 255.0 - f32(VERTEX_ACCENT_MARK)) < 0.5), 1.0) * vertex.tint;
    output.sun = daylight(frame.air, output.position);
    output.overlay = vertex.overlay;
    output.material = vertex.material + vec4f(vertex.color.a * 3.0, 0.0, 0.0, 0.0);
    output.detail = vertex.detail;
    if is_detailed(vertex.accent.w, vertex.detail) {
        output.local = vertex.position * scale;
        output.unit_normal = vertex.normal;
        output.block = vec4f(scale, vertex.accent.w);
        if has(PAINT) && vertex.material.w >= 0.0 {
            // A whole triangle takes its paint from one face, so that no derivative spans two.
            let face = paint_face_of(vertex.normal / scale);
            output.paint_face = paint_faces[u32(vertex.material.w) * 6u + face];
            output.face.z = f32(face / 2u);
        }
    } else if has(PATTERNS) && vertex.material.z > 0.0 {
        let local = vertex.position * scale;
        let axis = abs(vertex.normal) > vec3f(0.5);
        let on_face = select(select(vertex.position.xy, vertex.position.zx, axis.y), vertex.position.yz, axis.x);
        output.uv = vec4f(select(select(local.xy, local.zy, axis.x), local.xz, axis.y), on_face);
        output.local = local;
        output.face = vec3f(select(select(scale.xy, scale.zy, axis.x), scale.xz, axis.y), round(vertex.normal.y));
        if has(PAINT) && vertex.material.w >= 0.0 {
            let face = select(select(4u, 2u, axis.y), 0u, axis.x) + u32(dot(vertex.normal, vec3f(1.0)) < 0.0);
            output.paint_face = paint_faces[u32(vertex.material.w) * 6u + face];
        }
    }
    if is_material(vertex.style.x >= 0.0) {
        set_recipe(&output, vertex, scale);
    }
    return output;
}

// A pattern on one face, as a material or flat.
fn face_coat(surface: ptr<function, Surface>, input: MeshVaryings, face: Face) -> Coat {
    let pattern = u32(input.material.z);
    if is_material(input.recipe_lengths.x > 0.0) {
        let recipe = unpack_recipe(input.color.rgb, input.material.y, input.recipe_lengths, input.recipe_shares);
        return material_coat(surface, pattern, recipe, face, input.local);
    }
    return pattern_coat(pattern, input.color.rgb, face);
}

// A block's pattern under its finishes.
fn finished_coat(under: Coat, input: MeshVaryings, point: BlockPoint, face: Face) -> Coat {
    let shape = u32(input.block.w);
    var coat = under;
    let belt_speed = input.detail.y;
    if has(FINISHES) && belt_speed != 0.0 {
        coat = belt_coat(coat, shape, point, face, belt_speed);
    }
    if has(FINISHES) && input.detail.z > 0.0 {
        coat = ice_coat(coat, point, face, belt_speed != 0.0);
    }
    if has(FINISHES) && input.detail.w >= 0.0 {
        coat = cracked_coat(coat, point, face, input.detail.w);
    }
    // Darker risers keep the steps apart in a light that falls on both alike.
    coat.color *= select(1.0, 0.72, outline.steps > 0.0 && face.level == 0.0);
    return coat;
}

@fragment
fn fragment(input: MeshVaryings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let up = select(vec3f(0.0, 1.0, 0.0), normalize(input.position - frame.air.center), frame.air.is_planet > 0.0);
    let normal = normalize(input.normal) * select(-1.0, 1.0, front);
    var surface = Surface(input.position, normal, up, input.sun, frame.air.toward_sun, input.color.rgb, input.material.y, 0.0);
    var face = Face(input.uv.xy, input.face.xy, max(length(fwidth(input.uv.xy)) * 0.8, 0.0001), input.face.z);
    var on_face = input.uv.zw;
    let point = BlockPoint(input.local, input.block.xyz, input.unit_normal, max(length(fwidth(input.local)) * 0.8, 0.0001));
    let has_holds = has(FINISHES) && abs(input.detail.z - 0.5) > 1.0;
    let is_climbable_model = has_holds && input.material.z == 0.0;
    let is_block = is_detailed(input.block.w, input.detail) && !is_climbable_model;
    if is_block {
        face = shape_face(u32(input.block.w), input.detail.x, point);
        let unit = point.local / point.half;
        on_face = select(select(unit.xy, unit.zx, input.face.z == 1.0), unit.yz, input.face.z == 0.0);
    }
    var coat = Coat(input.color.rgb, 0.0, 1.0);
    if is_block || (has(PATTERNS) && input.material.z > 0.0) {
        coat = face_coat(&surface, input, face);
    }
    if is_block {
        coat = finished_coat(coat, input, point, face);
    }
    var emission = vec3f(0.0);
    var unlit = 0.0;
    if has(PICTURES) {
        let texel = textureSample(base_color_texture, material_sampler, input.uv.xy);
        emission = material_glow.rgb * textureSample(emissive_texture, material_sampler, input.uv.xy).rgb;
        unlit = material_glow.a;
        if texel.a < TEXTURE_ALPHA_CUTOFF {
            discard;
        }
        coat.color *= texel.rgb;
    }
    surface.color = coat.color;
    var ice = select(0.0, saturate(input.detail.z), has(FINISHES));
    if has(PAINT) && frame.wet.any > 0.0 {
        let cover = add_paint(&surface, input.paint_face, on_face, input.local);
        ice *= 1.0 - cover;
        coat = Coat(coat.color, coat.glow * (1.0 - cover), max(coat.opacity, cover));
    }
    // Holds stand out of any paint.
    if has_holds {
        let cover = add_holds(&surface, point);
        ice *= 1.0 - cover;
        coat = Coat(mix(coat.color, surface.color, cover), mix(coat.glow, HOLD_GLOW, cover), max(coat.opacity, cover));
    }
    if has(FINISHES) && ice > 0.0 {
        surface.wet = max(surface.wet, ice);
        emission += ice * ice_reflection(surface, u32(input.block.w));
    }
    let shaded = select(shade(surface), coat.color, unlit > 0.0);
    let lit = mix(shaded + emission + coat.color * (coat.glow + input.material.x), input.overlay.rgb, input.overlay.a);
    return vec4f(viewed(fogged(lit, input.position), input.position, surface.normal), 1.0) * input.color.a * coat.opacity;
}

@fragment
fn wire() -> @location(0) vec4f {
    return WIRE;
}
