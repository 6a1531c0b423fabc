// Shared: the colour of a planet's ground, by height and by latitude or biome, with cliffs, ash, ice and lava.
//!use ground.wgsl

// Height across, and a row for each of nine biomes, then for ash, ice, lava and slippery ice. Alpha is glow.
@group(1) @binding(2) var cover_colors: texture_2d<f32>;

// What decides the colour at one point.
struct GroundCover {
    // Coordinates in the colour table.
    uv: vec2f,
    // With COVER: the shares of the biomes after the base one; then of ash, ice and lava, and the depth of inland water.
    first_biomes: vec4f,
    last_biomes: vec4f,
    marks: vec4f,
}

// `wobble` is the noise that bends the borders of biomes, and `marks.w` the share of a flat site.
fn cover_of_vertex(local: vec3f, wobble: f32, first_biomes: vec4f, last_biomes: vec4f, marks: vec4f, water_depth: f32) -> GroundCover {
    let height = (length(local) - ground.lowest) / max(ground.highest - ground.lowest, 0.001 * ground.lowest);
    let latitude = saturate(asin(clamp(normalize(local).y, -1.0, 1.0)) / 3.14159 + 0.5 + wobble * ground.border);
    let size = vec2f(textureDimensions(colors));
    let uv = (vec2f(height, latitude) * (size - vec2f(1.0, 2.0)) + 0.5) / size;
    // A flat site is bare, like a river's bank.
    let shore_depth = max(water_depth, (marks.w - 1.01) * 2.0 * RIVER_BANK_HEIGHT);
    return GroundCover(uv, first_biomes, last_biomes, vec4f(marks.xyz, shore_depth));
}

// A position in its cube face's axes. Dividing x and y by z projects it onto the face.
fn in_face_axes(local: vec3f, face: u32) -> vec3f {
    return select(select(local.xyz, local.zxy, face < 4u), local.yzx, face < 2u);
}

fn cover_color(across: f32, row: f32) -> vec4f {
    return textureSampleLevel(cover_colors, clamped, vec2f(across, (row + 0.5) / f32(textureDimensions(cover_colors).y)), 0.0);
}

// The biomes' gradients, blended by their shares. A river's bank takes the colour of the shore.
fn biome_color(cover: GroundCover) -> vec4f {
    let across = cover.uv.x * smoothstep(0.0, RIVER_BANK_HEIGHT, -cover.marks.w);
    var color = cover_color(across, 0.0) * saturate(1.0 - dot(cover.first_biomes + cover.last_biomes, vec4f(1.0)));
    for (var biome = 0; biome < 4; biome++) {
        if cover.first_biomes[biome] > 0.0 {
            color += cover_color(across, f32(biome + 1)) * cover.first_biomes[biome];
        }
        if cover.last_biomes[biome] > 0.0 {
            color += cover_color(across, f32(biome + 5)) * cover.last_biomes[biome];
        }
    }
    return color;
}

// Lays ash, ice and lava over a colour whose alpha is its glow.
fn with_marks(color: vec4f, marks: vec3f, from_center: vec3f) -> vec4f {
    if marks.x + marks.y + marks.z == 0.0 {
        return color;
    }
    let noise = noises(from_center * 0.11 + frame.drift * step(0.001, marks.z));
    let crack = 1.0 - smoothstep(0.0, 0.035, abs(noise.g - 0.5));
    let ash = mix(color, cover_color(0.5, 9.0), smoothstep(0.0, 1.0, marks.x));
    let ice = mix(ash, cover_color(0.5, 10.0) * vec4f(1.0 - crack * vec3f(0.3, 0.16, 0.08), 1.0), marks.y);
    let crust = smoothstep(0.44, 0.56, noise.r) * (1.0 - crack);
    return mix(ice, cover_color(0.5, 11.0) * (1.0 - 0.75 * crust), marks.z * marks.z * marks.z);
}

// From 0 on open ground to 1 on a cliff.
fn steepness(normal: vec3f, up: vec3f) -> f32 {
    return 1.0 - smoothstep(ground.cliff_cos - CLIFF_BLEND_OFFSET, ground.cliff_cos + (CLIFF_BLEND_WIDTH - CLIFF_BLEND_OFFSET), dot(normal, up));
}

// Alpha is glow.
fn ground_color(cover: GroundCover, steep: f32, from_center: vec3f) -> vec4f {
    // A planet with no cover has a water depth of exactly 0 everywhere.
    if has(COVER) && cover.marks.w != 0.0 {
        return with_marks(mix(biome_color(cover), vec4f(ground.cliff, 0.0), steep), cover.marks.xyz, from_center);
    }
    return mix(textureSampleLevel(colors, clamped, cover.uv, 0.0), vec4f(ground.cliff, 0.0), steep);
}
