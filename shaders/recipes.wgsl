// Shared: what each material of a solid is made of. It is looked up once a vertex, so a pixel pays for one material only.

// Every material is cells parted by joints, inside a trim.
struct Recipe {
    color: vec3f,
    gloss: f32,
    // In metres: about the size of a cell, half the width of a joint, and the widths of the trim and the bevel.
    cell: vec2f,
    joint: f32,
    trim: f32,
    bevel: f32,
    trim_color: vec3f,
    // The rest run from 0 to 1. The share of a cell by which each row is shifted.
    stagger: f32,
    // How much cells differ in brightness.
    variation: f32,
    // How much of the trim's colour every other cell has, and how much the joints have.
    checker: f32,
    grout: f32,
    // 1 if the cells are layers of earth, under a trim that hangs in scallops.
    layered: f32,
    // 1 if the trim goes right round a side, and 0 if it only runs along the top.
    framed: f32,
    // How far its lines stray from straight.
    rough: f32,
    // Those of the look, from 0 to MAX_STRENGTH.
    relief: f32,
    wear: f32,
}

const MAX_STRENGTH = 3.0;
const PALE_TRIM = vec3f(0.82, 0.84, 0.9);
const DARK_STEEL = vec3f(0.06, 0.07, 0.11);
const EARTH = vec3f(0.46, 0.21, 0.085);
const FROZEN_ROCK = vec3f(0.2, 0.26, 0.42);
// Larger than any face, for cells that run its whole length.
const UNBROKEN = 1e6;

fn cells_of(color: vec3f, gloss: f32, cell: vec2f, joint: f32, trim: f32, trim_color: vec3f) -> Recipe {
    return Recipe(color, gloss, cell, joint, trim, 1.0, trim_color, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
}

// `bevel` is against the look's.
fn built_recipe(pattern: u32, tint: vec3f, is_top: bool) -> Recipe {
    var recipe = cells_of(tint, 0.45, vec2f(UNBROKEN), 0.0, 0.14, PALE_TRIM);
    switch pattern {
        case BOX_PATTERN_PANEL: {
            let hull = tint * 0.5 + vec3f(0.02, 0.025, 0.06);
            recipe = cells_of(select(hull, tint, is_top), 0.5, select(vec2f(1.5, 1.8), vec2f(1.8), is_top), 0.016, select(0.15, 0.2, is_top), PALE_TRIM);
            recipe.checker = 0.035;
        }
        case BOX_PATTERN_TILES: {
            let size = select(vec2f(1.0, 0.5), vec2f(1.0), is_top);
            recipe = cells_of(tint, 0.58, size, 0.016, 0.18, mix(tint, vec3f(0.92, 0.9, 0.84), 0.75));
            recipe.checker = select(0.0, 0.22, is_top);
            recipe.variation = 0.08;
            recipe.grout = 0.8;
        }
        case BOX_PATTERN_STRIPES: {
            recipe.cell.x = 0.7;
            recipe.checker = 1.0;
            recipe.framed = 1.0;
        }
        case BOX_PATTERN_LAMP: {
            recipe = cells_of(tint, 0.5, vec2f(1.2, UNBROKEN), 0.012, 0.05, DARK_STEEL);
            recipe.framed = 1.0;
        }
        case BOX_PATTERN_LATTICE: {
            recipe = cells_of(tint * vec3f(0.8, 0.76, 0.64), 0.58, vec2f(2.5), 0.075, 0.3, tint * 0.9);
            recipe.grout = 1.0;
            recipe.framed = 1.0;
        }
        case BOX_PATTERN_WOOD: {
            recipe = cells_of(tint, 0.25, vec2f(3.6, 0.4), 0.014, 0.24, tint * vec3f(0.55, 0.46, 0.42));
            recipe.stagger = 0.4;
            recipe.variation = 0.24;
            recipe.framed = 1.0;
            recipe.rough = 0.12;
        }
        case BOX_PATTERN_METAL: {
            recipe = cells_of(tint, 0.6, vec2f(2.0, 1.4), 0.014, 0.16, DARK_STEEL + tint * 0.12);
            recipe.variation = 0.13;
            recipe.framed = 1.0;
        }
        default: {}
    }
    return recipe;
}

fn masonry_recipe(pattern: u32, tint: vec3f, is_top: bool) -> Recipe {
    var recipe = cells_of(tint, 0.2, select(vec2f(1.3, 0.65), vec2f(1.3, 1.0), is_top), 0.024, 0.0, tint);
    recipe.stagger = 0.5;
    recipe.variation = 0.2;
    recipe.rough = 0.6;
    recipe.bevel = 1.3;
    if pattern == BOX_PATTERN_BRICK {
        recipe.cell = vec2f(0.62, 0.27);
        recipe.joint = 0.016;
        recipe.trim = 0.22;
        recipe.trim_color = mix(tint, vec3f(0.8, 0.72, 0.6), 0.85);
        recipe.variation = 0.28;
        recipe.grout = 0.7;
        recipe.rough = 0.2;
    } else if pattern == BOX_PATTERN_CONCRETE {
        recipe = cells_of(tint, 0.25, select(vec2f(2.6, 1.3), vec2f(2.6), is_top), 0.014, 0.24, mix(tint, vec3f(0.9), 0.4));
        recipe.variation = 0.08;
        recipe.rough = 0.1;
    }
    return recipe;
}

// A cover of `tint` over layers of something else.
fn ground_recipe(pattern: u32, tint: vec3f, is_top: bool) -> Recipe {
    var under = tint * vec3f(0.8, 0.6, 0.45);
    under = select(under, EARTH, pattern == BOX_PATTERN_TURF);
    under = select(under, FROZEN_ROCK, pattern == BOX_PATTERN_SNOW);
    var recipe = cells_of(under, 0.1, vec2f(0.6, 0.36), 0.0, 0.2, tint * 0.9);
    recipe.layered = 1.0;
    recipe.variation = 0.34;
    if is_top {
        // Turf is mown in broad stripes.
        recipe = cells_of(tint * 0.9, 0.1, vec2f(UNBROKEN, 1.6), 0.0, 0.0, tint * vec3f(1.3, 1.15, 0.9));
        recipe.checker = select(0.0, 0.6, pattern == BOX_PATTERN_TURF);
    }
    if pattern == BOX_PATTERN_ROCK {
        recipe.color = tint;
        recipe.trim = 0.0;
        recipe.cell.y = 0.7;
        recipe.variation *= 0.7;
    }
    recipe.rough = 1.0;
    recipe.bevel = 2.4;
    return recipe;
}

// `level` is 1 on top, -1 underneath and 0 on a side. `style` is the look's bevel, trim, relief and wear.
fn recipe_of(pattern: u32, tint: vec3f, level: f32, half_size: vec3f, style: vec4f) -> Recipe {
    var recipe: Recipe;
    switch pattern {
        case BOX_PATTERN_STONE, BOX_PATTERN_BRICK, BOX_PATTERN_CONCRETE: {
            recipe = masonry_recipe(pattern, tint, level != 0.0);
        }
        case BOX_PATTERN_TURF, BOX_PATTERN_ROCK, BOX_PATTERN_SAND, BOX_PATTERN_SNOW: {
            recipe = ground_recipe(pattern, tint, level > 0.0);
            recipe.trim *= step(0.0, level);
        }
        default: {
            recipe = built_recipe(pattern, tint, level > 0.0);
        }
    }
    recipe.framed = max(recipe.framed, abs(level));
    // A thin solid would be all bevel and trim.
    let thinnest = min(half_size.x, min(half_size.y, half_size.z));
    recipe.bevel = min(recipe.bevel * style.x, 0.45 * thinnest);
    recipe.trim = min(recipe.trim * style.y, 0.5 * select(thinnest, min(half_size.x, half_size.z), level != 0.0));
    recipe.relief = style.z;
    recipe.wear = style.w;
    return recipe;
}

// A recipe but for its colour and gloss, in the two varyings that are left for it.
struct PackedRecipe {
    lengths: vec4f,
    shares: vec4u,
}

fn pack_recipe(recipe: Recipe) -> PackedRecipe {
    let shares = vec4u(
        pack4x8unorm(vec4f(recipe.trim_color, recipe.layered)),
        pack4x8unorm(vec4f(recipe.stagger, recipe.variation, recipe.checker, recipe.grout)),
        pack4x8unorm(vec4f(recipe.framed, recipe.rough, recipe.relief / MAX_STRENGTH, recipe.wear / MAX_STRENGTH)),
        bitcast<u32>(recipe.bevel),
    );
    return PackedRecipe(vec4f(recipe.cell, recipe.joint, recipe.trim), shares);
}

fn unpack_recipe(color: vec3f, gloss: f32, lengths: vec4f, shares: vec4u) -> Recipe {
    let trim = unpack4x8unorm(shares.x);
    let cells = unpack4x8unorm(shares.y);
    let rest = unpack4x8unorm(shares.z);
    return Recipe(
        color, gloss, lengths.xy, lengths.z, lengths.w, bitcast<f32>(shares.w), trim.rgb,
        cells.x, cells.y, cells.z, cells.w, trim.a, rest.x, rest.y, rest.z * MAX_STRENGTH, rest.w * MAX_STRENGTH,
    );
}
