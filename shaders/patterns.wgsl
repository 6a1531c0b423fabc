// Shared: the textures of platforms, drawn in metres so that they never stretch.
//!use noise.wgsl
//!use outline.wgsl

// The material at one point of a pattern.
struct Coat {
    color: vec3f,
    glow: f32,
    opacity: f32,
}

// A point on one face of a block.
struct Face {
    // From the middle of the face. On a side, y is the box's up.
    place: vec2f,
    half: vec2f,
    // Metres that one pixel covers.
    blur: f32,
    // 1 on top, -1 underneath, 0 on a side.
    level: f32,
}

// 1 where `distance` is under `width`, with a soft edge one pixel wide.
fn within(distance: f32, width: f32, blur: f32) -> f32 {
    return saturate((width - distance) / blur + 0.5) * saturate(2.0 * width / blur);
}

// Coordinates in tiles of about `size` metres, stretched a little so that a whole number fit on the face.
fn tiled(face: Face, size: vec2f) -> vec2f {
    var counts = max(round(2.0 * face.half / size), vec2f(1.0));
    if outline.wraps {
        // An even number, so that a checkerboard meets itself.
        counts.x = 2.0 * max(round(face.half.x / size.x), 2.0);
    }
    if outline.steps > 0.0 && outline.steps < 8.0 * counts.y {
        // Whole rows to a step, unless the steps are tiny.
        counts.y = outline.steps * max(round(counts.y / outline.steps), 1.0);
    }
    return (face.place / face.half * 0.5 + 0.5) * counts;
}

// Metres along a face, stretched a little on one that wraps so that a whole number of periods fit round it.
fn periodic(face: Face, period: f32) -> f32 {
    let stretch = max(round(2.0 * face.half.x / period), 1.0) * period / (2.0 * face.half.x);
    return face.place.x * select(1.0, stretch, outline.wraps);
}

// 1 on the lines between tiles, and 0 elsewhere.
fn joints(tiles: vec2f, size: vec2f, width: f32, blur: f32) -> f32 {
    let to_joint = (0.5 - abs(fract(tiles) - 0.5)) * size;
    return within(min(to_joint.x, to_joint.y), width, blur);
}

// A filtered checkerboard from -1 to 1, fading to 0 where the squares are too small to see.
fn checker(tiles: vec2f, blur: f32) -> f32 {
    let wave = clamp((0.5 - abs(fract(tiles * 0.5 + 0.25) * 2.0 - 1.0)) * 2.0 / blur, vec2f(-1.0), vec2f(1.0));
    return wave.x * wave.y;
}

fn pattern_coat(pattern: u32, tint: vec3f, face: Face) -> Coat {
    let to_edges = face.half - abs(face.place);
    let to_edge = select(min(to_edges.x, to_edges.y), outline.to_edge, outline.is_set);
    let below_top = select(face.half.y - face.place.y, outline.below_top, outline.is_set);
    let blur = face.blur;
    var coat = Coat(tint, 0.0, 1.0);
    switch pattern {
        // Panel: a coloured deck in a pale frame, on a dark hull with a strip of light.
        case BOX_PATTERN_PANEL: {
            let pale = vec3f(0.8, 0.82, 0.88);
            if face.level > 0.0 {
                let tiles = tiled(face, vec2f(1.0));
                let deck = tint * (0.92 + 0.08 * checker(tiles, blur)) * (1.0 - 0.3 * joints(tiles, vec2f(1.0), 0.015, blur));
                coat.color = mix(deck * (1.0 - 0.45 * within(to_edge, 0.22, blur)), pale, within(to_edge, 0.16, blur));
            } else {
                let hull = (vec3f(0.16, 0.18, 0.3) + tint * 0.3) * (1.0 - 0.4 * joints(tiled(face, vec2f(1.5)), vec2f(1.5), 0.02, blur));
                let strip = within(select(abs(to_edge - 0.45), abs(below_top - 0.27), face.level == 0.0), 0.04, blur) * select(step(0.2, to_edges.x), 1.0, outline.wraps);
                coat = Coat(mix(mix(hull, pale, within(select(to_edge, below_top, face.level == 0.0), 0.13, blur)), tint, strip), strip * 2.2, 1.0);
            }
        }
        case BOX_PATTERN_TILES: {
            let tiles = tiled(face, vec2f(1.0));
            coat.color = mix(tint, mix(tint, vec3f(0.9), 0.4), 0.5 + 0.5 * checker(tiles, blur));
            coat.color *= 1.0 - 0.35 * joints(tiles, vec2f(1.0), 0.018, blur);
        }
        // Stone, laid in courses.
        case BOX_PATTERN_STONE: {
            let size = select(vec2f(1.2), vec2f(1.4, 0.6), face.level == 0.0 && outline.steps == 0.0);
            var tiles = tiled(face, size);
            tiles.x += 0.5 * floor(tiles.y);
            var stone = floor(tiles);
            if outline.wraps {
                stone.x %= round(tiled(Face(face.half, face.half, blur, 0.0), size).x);
            }
            let shade = mix(0.78 + 0.32 * random_at(vec3i(vec2i(stone), 3)), 0.94, saturate(blur * 2.0));
            coat.color = tint * shade * (1.0 - 0.45 * joints(tiles, size, 0.028, blur));
        }
        // Turf, mown in squares, hanging over layered earth.
        case BOX_PATTERN_TURF: {
            if face.level > 0.0 {
                coat.color = tint * (0.9 + 0.1 * checker(tiled(face, vec2f(1.25)), blur)) * (1.0 + 0.2 * within(to_edge, 0.2, blur));
            } else {
                let scallop = abs(sin(periodic(face, 0.748) * 4.2));
                let layer = floor((below_top + 0.12 * sin(periodic(face, 3.696) * 1.7)) * 1.8);
                let earth = vec3f(0.5, 0.24, 0.12) * (0.7 + 0.45 * random_at(vec3i(i32(layer), 0, 0)));
                let fringe = select(9.0, below_top - 0.12 * scallop, face.level == 0.0);
                coat.color = mix(earth * (1.0 - 0.4 * within(fringe, 0.3, blur)), tint * 0.85, within(fringe, 0.2, blur));
            }
        }
        case BOX_PATTERN_STRIPES: {
            let stripe = checker(vec2f((periodic(face, 2.0 / 1.3) + face.place.y) * 1.3, 0.5), min(blur * 1.8, 1.0));
            coat.color = mix(mix(tint, vec3f(0.88), 0.5 + 0.5 * stripe), tint * 0.7, within(to_edge, 0.14, blur));
        }
        case BOX_PATTERN_LAMP: {
            coat = Coat(mix(tint, vec3f(1.0), 0.35 * within(to_edge, 0.08, blur)), 1.3, 1.0);
        }
        // Lattice: glass between bars.
        case BOX_PATTERN_LATTICE: {
            let bars = max(joints(tiled(face, vec2f(2.0)), vec2f(2.0), 0.07, blur), 0.6 * joints(tiled(face, vec2f(0.5)), vec2f(0.5), 0.018, blur));
            coat.opacity = mix(0.16, 1.0, max(bars, within(to_edge, 0.3, blur)));
        }
        default: {}
    }
    coat.color *= 1.0 + 0.25 * within(to_edge, 0.035, blur);
    return coat;
}
