// Shared: draws a solid's material, with its trim and its bevelled edges. Low quality stops short of `grain.wgsl`.
//!use cells.wgsl
//!use grain.wgsl

const JOINT_SHADE = 0.4;
const SIDE_GRADIENT = 0.14;
const GLASS_OPACITY = 0.58;
const LAMP_GLOW = 1.7;
const STRIP_GLOW = 3.0;
// Metres from a panel's trim down to the middle of its strip of light, and half the strip's width.
const STRIP_DROP = 0.14;
const STRIP_WIDTH = 0.035;
// Metres by which it stops short of a corner.
const STRIP_MARGIN = 0.2;
// Metres by which the roughest material's lines stray, at a wear of 1.
const MAX_STRAY = 0.14;

// Metres from a point to the edges of its face.
struct Edges {
    to_trimmed: f32,
    to_crease: f32,
}

fn edges_of(face: Face, recipe: Recipe) -> Edges {
    let to_edges = face.half - abs(face.place);
    let to_edge = select(min(to_edges.x, to_edges.y), outline.to_edge, outline.is_set);
    let below_top = select(face.half.y - face.place.y, outline.below_top, outline.is_set);
    return Edges(select(below_top, to_edge, recipe.framed > 0.5), to_edge + outline.crease_offset);
}

// Tilts a normal toward where some length in metres grows, given how it changes from pixel to pixel.
fn tilted_normal(normal: vec3f, position: vec3f, change: vec2f) -> vec3f {
    let across = cross(dpdy(position), normal);
    let down = cross(normal, dpdx(position));
    let area = dot(dpdx(position), across);
    return normalize(normal + (across * change.x + down * change.y) * (area / max(area * area, 1e-30)));
}

fn pixel_change(value: f32) -> vec2f {
    return vec2f(dpdx(value), dpdy(value));
}

// Sets the colour, gloss and normal of a surface, and returns its coat. `local` is in metres, and moves with the solid.
fn material_coat(surface: ptr<function, Surface>, pattern: u32, recipe: Recipe, flat_face: Face, local: vec3f) -> Coat {
    var face = flat_face;
    var edges = edges_of(face, recipe);
    // The limits keep out the jumps where a face wraps round.
    let limit = vec2f(1.25 * face.blur);
    let along_x = clamp(pixel_change(face.place.x), -limit, limit);
    let along_y = clamp(pixel_change(face.place.y), -limit, limit);
    let inward = clamp(pixel_change(edges.to_crease), -limit, limit);
    let blur = max(vec2f(abs(along_x.x) + abs(along_x.y), abs(along_y.x) + abs(along_y.y)), vec2f(0.0001));
    let edge_blur = max(abs(inward.x) + abs(inward.y), 0.0001);
    let trim_blur = select(blur.y, edge_blur, recipe.framed > 0.5) + 0.3 * recipe.layered * blur.x;

    var grain: Grain;
    if DETAILED {
        grain = grain_at(local + face.half.xyx, face.blur);
        let stray = recipe.rough * recipe.wear * MAX_STRAY;
        face.place += stray * (grain.fine.xy * 0.35 + grain.broad.xy * mix(0.6, 2.6, recipe.layered));
        edges.to_crease -= stray * min(recipe.bevel * 10.0, 1.0) * max(grain.fine.z + grain.broad.z, -0.1);
    }
    let cell = cell_at(face, recipe, blur, f32(pattern == BOX_PATTERN_STRIPES));
    var skin = Skin(recipe.color, recipe.gloss, vec2f(0.0));
    skin.color *= 1.0 + recipe.variation * cell.inside * mix(2.0 * cell.chance - 1.0, cell.parity, 0.6 * recipe.layered);
    // A side darkens toward its foot.
    skin.color *= 1.0 + SIDE_GRADIENT * (1.0 - abs(face.level)) * flat_face.place.y / face.half.y;
    skin.color = mix(skin.color, recipe.trim_color, recipe.checker * (0.5 + 0.5 * cell.parity * cell.inside));
    if DETAILED {
        add_grain(&skin, pattern, recipe, face, cell, grain);
    }
    skin.color = mix(skin.color, mix(recipe.color * JOINT_SHADE, recipe.trim_color, recipe.grout), cell.joint);

    let across_cell = cell.offset.x / cell.size.x;
    let scallop = recipe.layered * mix(0.66, 1.0 - 4.0 * across_cell * across_cell, legible(0.5 * cell.size.x, blur.x));
    let past_trim = edges.to_trimmed - recipe.trim * (1.0 + scallop * (0.7 + 1.6 * grain.broad.w));
    let has_trim = saturate(2.0 * recipe.trim / trim_blur);
    let trim = saturate(0.5 - past_trim / trim_blur) * has_trim;
    // The trim stands proud, so it shades what lies beside it.
    skin.color *= 1.0 - 0.5 * has_trim * saturate(1.0 - past_trim / (0.5 * recipe.trim + trim_blur));
    var trim_color = recipe.trim_color;
    if DETAILED {
        trim_color = trim_grain(pattern, recipe, face, grain);
    }

    var coat = Coat(mix(skin.color, trim_color, trim), 0.0, 1.0);
    let has_strip = pattern == BOX_PATTERN_PANEL && face.level == 0.0 && outline.steps == 0.0;
    let is_clear_of_ends = outline.wraps || face.half.x - abs(face.place.x) > STRIP_MARGIN;
    let strip = select(0.0, within(abs(past_trim - STRIP_DROP), STRIP_WIDTH, trim_blur), has_strip && is_clear_of_ends);
    coat.glow = select(strip * STRIP_GLOW, LAMP_GLOW * (1.0 - trim), pattern == BOX_PATTERN_LAMP);
    coat.opacity = select(1.0, mix(GLASS_OPACITY, 1.0, max(cell.joint, trim)), pattern == BOX_PATTERN_LATTICE);

    // A bevel is rounded from the crease, where it leans halfway to the next face, and is worn a little paler.
    let bevel = within(edges.to_crease, recipe.bevel, edge_blur);
    let lean = bevel * mix(1.0, 0.5 - 0.5 * recipe.rough, saturate(edges.to_crease / max(recipe.bevel, 0.0001)));
    coat.color *= 1.0 + 0.22 * lean;
    var change = -lean * inward;
    if DETAILED {
        let tilt = skin.tilt * recipe.relief * (1.0 - trim);
        change += tilt.x * along_x + tilt.y * along_y;
    }
    (*surface).normal = tilted_normal((*surface).normal, (*surface).position, change);
    (*surface).gloss = skin.gloss;
    return coat;
}
