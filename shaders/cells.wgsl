// Shared: divides a face of a solid into a material's planks, plates, bricks or layers.
//!use patterns.wgsl
//!use outline.wgsl
//!use recipes.wgsl

struct Cell {
    // In metres: from its middle, its size, and to the nearest joint along each axis.
    offset: vec2f,
    size: vec2f,
    to_joint: vec2f,
    // Metres that one pixel covers along each axis.
    blur: vec2f,
    // How much of this pixel is joint.
    joint: f32,
    // Its random number, from 0 to 1.
    chance: f32,
    // 1 or -1, as on a checkerboard.
    parity: f32,
    // 1 well inside it. It is 0 on its border and where it is too small to see, so that what differs by cell never shimmers.
    inside: f32,
}

// 1 where a detail of this size is plain to see, and 0 where it would shimmer.
fn legible(size: f32, blur: f32) -> f32 {
    return saturate(0.6 * size / blur - 0.6);
}

// A whole number of cells fit on the face. `slant` is 1 for diagonal stripes, and otherwise 0.
fn cell_at(face: Face, recipe: Recipe, blur: vec2f, slant: f32) -> Cell {
    var counts = max(round(2.0 * face.half / recipe.cell), vec2f(1.0));
    if outline.wraps {
        // An even number, so that a checkerboard meets itself.
        counts.x = 2.0 * ceil(0.5 * counts.x);
    }
    if outline.steps > 0.0 && outline.steps < 8.0 * counts.y && slant == 0.0 {
        counts.y = outline.steps * max(round(counts.y / outline.steps), 1.0);
    }
    let density = counts / (2.0 * face.half);
    var cells = (face.place + face.half + vec2f(slant * face.place.y, 0.0)) * density;
    cells.x += recipe.stagger * floor(cells.y);
    var index = floor(cells);

    var cell: Cell;
    cell.size = 1.0 / density;
    cell.offset = (cells - index - 0.5) * cell.size;
    cell.to_joint = 0.5 * cell.size - abs(cell.offset);
    cell.blur = vec2f(blur.x + slant * blur.y, blur.y);
    let sharpness = 1.0 / cell.blur;
    // Cells that are too small to see blend to an even tone.
    let blended = saturate(2.5 * cell.blur * density - 0.5);
    let lines = saturate((recipe.joint - cell.to_joint) * sharpness + 0.5) * saturate(2.0 * recipe.joint * sharpness);
    let joints = mix(lines, 2.0 * recipe.joint * density, vec2f(max(blended.x, blended.y * recipe.stagger * 2.0), blended.y));
    cell.joint = saturate(max(joints.x, joints.y));

    let inside = saturate(2.0 * cell.to_joint * sharpness) * (1.0 - blended);
    cell.inside = max(inside.x, recipe.layered) * inside.y;
    index.x *= 1.0 - recipe.layered;
    cell.parity = 4.0 * fract(0.5 * (index.x + index.y)) - 1.0;
    if outline.wraps {
        index.x %= counts.x;
    }
    cell.chance = random_at(vec3i(vec2i(index), i32(counts.x + 7.0 * counts.y)));
    return cell;
}
