// Shared: the fine detail of each material of a solid, such as rivets, wood grain and ripples, at medium and high quality.
//!use cells.wgsl
//!use finishes.wgsl

// A material at one point, before its joints and trim.
struct Skin {
    color: vec3f,
    gloss: f32,
    // How far its normal leans along each axis of the face. 1 is 45°.
    tilt: vec2f,
}

// Four channels of noise each, from about -0.5 to 0.5. They fade to 0 where they would shimmer.
struct Grain {
    // With features of about 2 m, and of about 0.3 m.
    broad: vec4f,
    fine: vec4f,
}

const IRON = vec3f(0.07, 0.075, 0.1);
const PEBBLE = vec3f(0.7, 0.58, 0.48);
// Metres that the cap on a corner of a frame runs along each edge.
const CORNER_CAP = 0.5;
// How much brighter the middle of a lamp is.
const LAMP_CORE = 0.9;

fn grain_at(local: vec3f, blur: f32) -> Grain {
    return Grain((noises(local * 0.11) - 0.5) * legible(1.5, blur), (noises(local * 0.7) - 0.5) * legible(0.2, blur));
}

// A round head that stands out of the skin. `offset` is from its middle, in metres.
fn add_stud(skin: ptr<function, Skin>, offset: vec2f, radius: f32, color: vec3f, blur: f32) {
    let visible = legible(3.0 * radius, blur);
    let cover = within(length(offset), radius, blur) * visible;
    let shadow = saturate(1.6 - length(offset) / radius) * visible;
    (*skin).color = mix((*skin).color * (1.0 - 0.7 * shadow), color, cover);
    (*skin).tilt = mix((*skin).tilt, 0.8 * offset / radius, cover);
}

// One of the spots that are scattered over a face, `spacing` metres apart: the offset from it, and its random number.
fn nearest_spot(place: vec2f, spacing: f32) -> vec3f {
    let cells = place / spacing;
    let chance = random_at(vec3i(vec2i(floor(cells)), 9));
    return vec3f((fract(cells) - 0.3 - 0.4 * fract(chance * vec2f(61.0, 977.0))) * spacing, chance);
}

fn panel_grain(skin: ptr<function, Skin>, face: Face, cell: Cell) {
    // A raised plate with cut corners, between four bolts.
    let inset = min(min(cell.to_joint.x, cell.to_joint.y), 0.707 * (cell.to_joint.x + cell.to_joint.y) - 0.22) - 0.3;
    let has_plate = legible(0.3, face.blur) * step(1.1, min(cell.size.x, cell.size.y));
    (*skin).color *= 1.0 + has_plate * (0.24 * saturate(inset / face.blur + 0.5) - 0.1 - 0.45 * within(abs(inset), 0.014, face.blur));
    if min(cell.size.x, cell.size.y) < 0.75 {
        return;
    }
    add_stud(skin, sign(cell.offset) * (0.16 - cell.to_joint), 0.035, (*skin).color * 1.3 + 0.08, face.blur);
    if face.level == 0.0 && cell.chance > 0.5 {
        let vent = cell.offset + vec2f(0.0, 0.1);
        let area = within(abs(vent.x), 0.32, cell.blur.x) * within(abs(vent.y), clamp(0.5 * cell.size.y - 0.3, 0.0, 0.2), cell.blur.y);
        (*skin).color *= 1.0 - 0.65 * area * bars(vent.x * 6.25, 0.45, cell.blur.x * 6.25);
    }
}

fn wood_grain(skin: ptr<function, Skin>, face: Face, cell: Cell) {
    let fibres = noises(vec3f(cell.offset * vec2f(0.06, 0.55), cell.chance * 9.0)).r;
    let rings = bars(fibres * 11.0, 0.3, 0.12 + cell.blur.y * 16.0);
    (*skin).color *= mix(vec3f(1.06), vec3f(0.8, 0.72, 0.64), rings);
    (*skin).tilt.y += 0.12 * (cell.chance - 0.5) * cell.inside;
    let nail = vec2f(0.12 - cell.to_joint.x, abs(cell.offset.y) - 0.22 * cell.size.y);
    add_stud(skin, nail * sign(cell.offset), 0.022, IRON, face.blur);
}

fn metal_grain(skin: ptr<function, Skin>, face: Face, cell: Cell, grain: Grain) {
    const MARGIN = 0.27;
    let is_inner = saturate((min(cell.to_joint.x, cell.to_joint.y) - MARGIN - 0.1) / face.blur);
    if face.level > 0.0 {
        // Tread plate: lozenges that lie each way in turn.
        let cells = cell.offset / 0.2;
        let turn = 4.0 * fract(0.5 * (floor(cells.x) + floor(cells.y))) - 1.0;
        let offset = fract(cells) - 0.5;
        let diagonal = vec2f(offset.x + turn * offset.y, offset.x - turn * offset.y);
        let lozenge = within(length(diagonal * vec2f(1.0, 3.4)), 0.55, face.blur * 14.0) * legible(0.11, face.blur) * is_inner;
        (*skin).color *= 1.0 + 0.22 * lozenge;
        (*skin).tilt += vec2f(1.0, -turn) * diagonal.y * 3.0 * lozenge;
    }
    // Each plate is a little dished, so that a highlight breaks up from one to the next.
    (*skin).tilt += (0.14 * cell.offset / cell.size + 0.1 * grain.broad.xy) * cell.inside;
    let ring = max(0.5 * cell.size - MARGIN, vec2f(0.01));
    let pitch = ring / max(round(ring / 0.36), vec2f(1.0));
    let along = clamp(round(cell.offset / pitch) * pitch, -ring, ring);
    let on_ring = select(vec2f(along.x, sign(cell.offset.y) * ring.y), vec2f(sign(cell.offset.x) * ring.x, along.y), cell.to_joint.x < cell.to_joint.y);
    add_stud(skin, cell.offset - on_ring, 0.04, (*skin).color * 1.25 + 0.04, face.blur);
}

fn masonry_grain(skin: ptr<function, Skin>, pattern: u32, face: Face, cell: Cell, grain: Grain) {
    let chance = (fract(cell.chance * vec3f(61.0, 977.0, 3721.0)) - 0.5) * cell.inside;
    if pattern == BOX_PATTERN_CONCRETE {
        // The holes that its formwork's ties left.
        let hole = abs(cell.offset) - vec2f(0.33, 0.25) * cell.size;
        (*skin).color *= 1.0 - 0.55 * within(length(hole), 0.04, face.blur) * legible(0.12, face.blur) * f32(face.level == 0.0);
        (*skin).tilt += 0.08 * grain.fine.xy;
    } else {
        (*skin).color *= 1.0 + chance.z * vec3f(0.16, 0.02, -0.16);
        (*skin).tilt += 0.16 * chance.xy + 0.22 * grain.fine.xy;
    }
}

// Broken into flat facets, which are wider than they are tall on a side.
fn rock_grain(skin: ptr<function, Skin>, face: Face, grain: Grain) {
    let shard = shard_at(face.place / select(vec2f(1.2, 0.7), vec2f(1.3), face.level != 0.0));
    let inside = saturate(shard.to_border / face.blur) * legible(0.7, face.blur);
    let chance = fract(shard.shade * vec2f(61.0, 977.0)) - 0.5;
    let crack = step(shard.border, 0.6) * within(shard.to_border, 0.018, face.blur);
    let worn_edge = within(shard.to_border, 0.06, face.blur) * inside;
    (*skin).color *= (1.08 + (shard.shade - 0.5) * inside * vec3f(0.6, 0.52, 0.4) + 0.16 * worn_edge) * (1.0 - 0.65 * crack);
    (*skin).tilt += select(0.8, 0.4, face.level > 0.0) * chance * inside + 0.15 * grain.fine.xy;
}

// What lies on top of turf, sand or snow, and the stones in the layers under it.
fn ground_grain(skin: ptr<function, Skin>, pattern: u32, face: Face, grain: Grain) {
    let spot = nearest_spot(face.place + 9.0 * face.half, select(0.62, 0.22, pattern == BOX_PATTERN_SNOW && face.level > 0.0));
    if face.level <= 0.0 {
        (*skin).tilt += 0.3 * grain.fine.xy;
        if spot.z < 0.4 {
            add_stud(skin, spot.xy * vec2f(0.75, 1.1), 0.05 + 0.14 * spot.z, mix(PEBBLE, (*skin).color, 0.3), face.blur);
        }
    } else if pattern == BOX_PATTERN_TURF {
        let lush = saturate(0.4 + 4.0 * grain.broad.x);
        (*skin).color *= mix(vec3f(1.25, 1.06, 0.9), vec3f(0.8, 0.92, 1.0), lush) * (1.0 + 0.15 * grain.fine.y);
        // Clover, in a lighter green and a darker.
        let clover = nearest_spot(face.place, 0.24);
        let leaves = abs(clover.xy) - 0.026;
        let leaf = within(length(leaves), 0.028, face.blur) * legible(0.12, face.blur) * step(clover.z, 0.25 + 0.4 * lush);
        (*skin).color *= 1.0 + leaf * select(vec3f(0.45, 0.22, 0.1), vec3f(-0.3, -0.2, -0.1), clover.z > 0.2);
        (*skin).tilt += 0.15 * grain.fine.zw;
        // Daisies grow in the lush patches.
        let daisy = step(spot.z, 0.3 * lush) * legible(0.12, face.blur);
        let petals = mix(vec3f(0.95), vec3f(1.0, 0.7, 0.05), within(length(spot.xy), 0.02, face.blur));
        (*skin).color = mix((*skin).color, petals, daisy * within(length(spot.xy), 0.05, face.blur));
    } else if pattern == BOX_PATTERN_SAND {
        let phase = dot(face.place, vec2f(5.0, 11.0)) + 14.0 * grain.broad.z;
        let ripple = sin(phase + 0.6 * sin(phase)) * legible(0.25, face.blur) * saturate(0.7 + 2.5 * grain.broad.w);
        (*skin).color *= 1.05 + 0.06 * ripple;
        (*skin).tilt += vec2f(0.12, 0.26) * ripple + 0.3 * grain.broad.xy;
    } else {
        let glint = step(spot.z, 0.25) * within(length(spot.xy), 0.012, face.blur) * legible(0.05, face.blur);
        (*skin).color *= mix(vec3f(1.08), vec3f(0.78, 0.9, 1.08), saturate(0.25 + 2.2 * grain.broad.x)) + glint;
        (*skin).tilt += 0.7 * grain.broad.xy + 0.16 * grain.fine.xy;
    }
}

fn add_grain(skin: ptr<function, Skin>, pattern: u32, recipe: Recipe, face: Face, cell: Cell, grain: Grain) {
    // Every cell is rounded off toward its joints.
    let rounding = 3.0 * recipe.joint + 0.0001;
    let near_joint = saturate((rounding - cell.to_joint) / cell.blur + 0.5) * saturate(rounding / cell.blur - 0.5);
    (*skin).tilt = 0.4 * sign(cell.offset) * near_joint * select(1.0, -1.0, pattern == BOX_PATTERN_LATTICE);
    (*skin).color *= 1.0 + recipe.wear * (0.1 + 0.14 * recipe.rough) * (grain.broad.w + 0.6 * grain.fine.w);
    switch pattern {
        case BOX_PATTERN_PANEL: { panel_grain(skin, face, cell); }
        case BOX_PATTERN_WOOD: { wood_grain(skin, face, cell); }
        case BOX_PATTERN_METAL: { metal_grain(skin, face, cell, grain); }
        case BOX_PATTERN_STONE, BOX_PATTERN_BRICK, BOX_PATTERN_CONCRETE: { masonry_grain(skin, pattern, face, cell, grain); }
        case BOX_PATTERN_ROCK: { rock_grain(skin, face, grain); }
        case BOX_PATTERN_TURF, BOX_PATTERN_SAND, BOX_PATTERN_SNOW: { ground_grain(skin, pattern, face, grain); }
        case BOX_PATTERN_TILES, BOX_PATTERN_LATTICE: {
            // No two are laid quite level.
            (*skin).tilt += 0.07 * (fract(cell.chance * vec2f(61.0, 977.0)) - 0.5) * cell.inside;
        }
        case BOX_PATTERN_LAMP: {
            let from_middle = 2.0 * cell.offset / cell.size;
            (*skin).color *= 0.7 + LAMP_CORE * (1.0 - from_middle.y * from_middle.y) * (1.0 - 0.6 * from_middle.x * from_middle.x * cell.inside);
        }
        default: {}
    }
}

// The colour of the trim, with the caps on its corners.
fn trim_grain(pattern: u32, recipe: Recipe, face: Face, grain: Grain) -> vec3f {
    let color = recipe.trim_color * (1.0 + recipe.wear * (0.08 + 0.4 * recipe.rough) * (grain.broad.w + grain.fine.w));
    let to_edges = face.half - abs(face.place);
    let has_caps = pattern == BOX_PATTERN_WOOD || (pattern == BOX_PATTERN_PANEL && face.level > 0.0) || pattern == BOX_PATTERN_STRIPES;
    if !has_caps || outline.wraps || outline.steps > 0.0 || outline.crease_offset == NO_CREASE {
        return color;
    }
    let cap = within(max(to_edges.x, to_edges.y), min(CORNER_CAP, 0.4 * max(face.half.x, face.half.y)), face.blur);
    return mix(color, IRON + 0.08 * recipe.color, cap);
}
