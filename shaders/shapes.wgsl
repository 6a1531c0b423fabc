// Shared: lays a pattern's faces on a wedge, stairs, a cylinder or a sphere, in metres along the surface.
//!use outline.wgsl
//!use patterns.wgsl

const QUARTER_TURN = 1.5707963;
// Metres of a pattern's trim. A small step or panel shows only the inner part of it.
const TRIM_WIDTH = 0.16;
// Metres, more than any bevel is wide.
const NO_CREASE = 10.0;

// A point on a block, in the frame of its box.
struct BlockPoint {
    // In metres.
    local: vec3f,
    half: vec3f,
    // Of the shape in the cube from -1 to 1, before it is scaled.
    unit_normal: vec3f,
    // Metres that one pixel covers.
    blur: f32,
}

fn local_normal(point: BlockPoint) -> vec3f {
    return normalize(point.unit_normal / point.half);
}

// The one of a box's six faces that a normal is nearest to, in the paint atlas's order. The weights
// break ties as the simulation does.
fn paint_face_of(normal: vec3f) -> u32 {
    let size = abs(normal) * vec3f(1.0, 1.002, 1.001);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(normal[axis] < 0.0);
}

// The two coordinates that run along a face of a box. On a side, the second is up.
fn along_face(vector: vec3f, axis: u32) -> vec2f {
    return select(select(vector.xy, vector.zy, axis == 0u), vector.xz, axis == 1u);
}

// The length of the curve (across * sin t, out * cos t) from t = 0 to `angle`, by Gauss-Legendre quadrature.
fn ellipse_arc(across: f32, out: f32, angle: f32) -> f32 {
    let cosines = cos(angle * vec3f(0.1127, 0.5, 0.8873));
    let speeds = sqrt(mix(vec3f(out * out), vec3f(across * across), cosines * cosines));
    return angle * dot(speeds, vec3f(5.0, 8.0, 5.0) / 18.0);
}

fn rectangle_outline(face: Face) -> Outline {
    let to_edges = face.half - abs(face.place);
    return Outline(true, min(to_edges.x, to_edges.y), face.half.y - face.place.y, false, 0.0, 0.0);
}

fn box_face(point: BlockPoint, side: u32) -> Face {
    let level = select(0.0, select(1.0, -1.0, side == 3u), side / 2u == 1u);
    let face = Face(along_face(point.local, side / 2u), along_face(point.half, side / 2u), point.blur, level);
    outline = rectangle_outline(face);
    return face;
}

fn lower_top(below_top: f32) {
    outline.below_top = below_top;
    outline.to_edge = min(outline.to_edge, below_top);
}

fn wedge_face(point: BlockPoint, flat: Face) -> Face {
    let half = point.half;
    let half_slope = length(half.yz);
    if point.unit_normal.y > 0.5 {
        let place = vec2f(point.local.x, dot(point.local.yz, vec2f(half.y, -half.z)) / half_slope);
        // One that is steeper than 60° is a wall.
        let slope = Face(place, vec2f(half.x, half_slope), point.blur, step(0.5 * half_slope, half.z));
        outline = rectangle_outline(slope);
        return slope;
    }
    if abs(point.unit_normal.x) > 0.5 {
        lower_top(-dot(point.local.yz, half.zy) / half_slope);
    }
    return flat;
}

// The risers and treads are one face, laid like a carpet. Each nose is an edge.
fn stairs_face(point: BlockPoint, flat: Face, side: u32, steps: f32) -> Face {
    let size = 2.0 * point.half.yz / steps;
    // Up from the bottom, and back from the front.
    let from_foot = point.half.yz + point.local.yz * vec2f(1.0, -1.0);
    if side < 2u {
        // The distance to the nearer of the two inner corners that the point lies between.
        let corner = floor((from_foot.x + from_foot.y) / (size.x + size.y)) + vec2f(0.0, 1.0);
        let depths = max(corner * size.x - from_foot.x, from_foot.y - corner * size.y);
        lower_top(min(min(depths.x, depths.y), outline.below_top));
    }
    if side != 2u && side != 4u {
        return flat;
    }
    outline.steps = steps;
    let to_side = point.half.x - abs(point.local.x);
    outline.to_edge = to_side;
    // Noses that are too close to tell apart would cover the steps.
    let fade = smoothstep(0.15, 0.5, point.blur / max(size.x, size.y)) * 3.0 * TRIM_WIDTH;
    if side == 2u {
        // The height tells which step it is, where the depth is on the line between two.
        let behind_nose = from_foot.y - (round(from_foot.x / size.x) - 1.0) * size.y;
        let hidden_trim = max(TRIM_WIDTH - 0.14 * size.y, 0.0);
        outline.to_edge = min(outline.to_edge, behind_nose + hidden_trim + fade);
        outline.crease_offset = min(to_side, behind_nose + fade) - outline.to_edge;
    } else {
        let below_nose = (round(from_foot.y / size.y) + 1.0) * size.x - from_foot.x;
        lower_top(below_nose + max(0.8 * TRIM_WIDTH - 0.15 * size.x, 0.0) + fade);
        outline.crease_offset = min(to_side, below_nose + fade) - outline.to_edge;
    }
    let place = vec2f(point.local.x, point.local.y - point.local.z);
    return Face(place, vec2f(point.half.x, point.half.y + point.half.z), point.blur, flat.level);
}

fn cylinder_face(point: BlockPoint, flat: Face) -> Face {
    let radii = point.half.xz;
    let unit = point.local.xz / radii;
    if abs(point.unit_normal.y) > 0.5 {
        let radius = max(length(unit), 1e-6);
        outline.to_edge = (1.0 - radius) * radius / max(length(unit / radii), 1e-6 / min(radii.x, radii.y));
        return flat;
    }
    let quarter = ellipse_arc(radii.x, radii.y, QUARTER_TURN);
    let in_quarter = ellipse_arc(radii.x, radii.y, atan2(abs(unit.x), max(abs(unit.y), 1e-9)));
    let around = select(in_quarter, 2.0 * quarter - in_quarter, unit.y < 0.0) * select(1.0, -1.0, unit.x < 0.0);
    outline = Outline(true, point.half.y - abs(point.local.y), point.half.y - point.local.y, true, 0.0, 0.0);
    return Face(vec2f(around, point.local.y), vec2f(2.0 * quarter, point.half.y), point.blur, 0.0);
}

// Six panels, as on a ball. Each is a top, since gravity may pull toward its middle.
fn sphere_face(point: BlockPoint) -> Face {
    let unit = point.local / point.half;
    let axis = paint_face_of(unit) / 2u;
    let angles = atan(along_face(unit, axis) / abs(unit[axis]));
    let across = along_face(point.half, axis);
    let out = point.half[axis];
    let place = vec2f(ellipse_arc(across.x, out, angles.x), ellipse_arc(across.y, out, angles.y));
    let half = vec2f(ellipse_arc(across.x, out, QUARTER_TURN / 2.0), ellipse_arc(across.y, out, QUARTER_TURN / 2.0));
    let face = Face(place, half, point.blur, 1.0);
    outline = rectangle_outline(face);
    // Two panels share the trim along a seam.
    outline.to_edge += TRIM_WIDTH - min(0.5 * TRIM_WIDTH, 0.07 * min(half.x, half.y));
    outline.crease_offset = NO_CREASE;
    return face;
}

// Also sets `outline`. `shape` is one of the BLOCK_SHAPE_ constants.
fn shape_face(shape: u32, steps: f32, point: BlockPoint) -> Face {
    let side = paint_face_of(point.unit_normal);
    let flat = box_face(point, side);
    switch shape {
        case BLOCK_SHAPE_WEDGE: { return wedge_face(point, flat); }
        case BLOCK_SHAPE_STAIRS: { return stairs_face(point, flat, side, steps); }
        case BLOCK_SHAPE_CYLINDER: { return cylinder_face(point, flat); }
        case BLOCK_SHAPE_SPHERE: { return sphere_face(point); }
        default: {}
    }
    return flat;
}
