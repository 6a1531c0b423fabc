// A planet's ground: coloured by height and by latitude or biome, with cliffs and paint.
//!use ground.wgsl
//!use paint.wgsl

// Height across, and a row for each of nine biomes, then for ash, ice and lava. Alpha is glow.
@group(1) @binding(2) var cover_colors: texture_2d<f32>;

struct TerrainVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Coordinates in the colour table.
    @location(1) uv: vec2f,
    @location(2) normal: vec3f,
    @location(3) sun: vec4f,
    @location(4) haze: vec4f,
    @location(5) @interpolate(flat) paint_face: vec4f,
    // The position in its cube face's axes. Dividing x and y by z projects it onto the face.
    @location(6) on_face: vec3f,
    // With COVER: the shares of the biomes after the base one; then of ash, ice and lava, and the depth of inland water.
    @location(7) first_biomes: vec4f,
    @location(8) last_biomes: vec4f,
    @location(9) marks: vec4f,
}

fn cover_color(across: f32, row: f32) -> vec4f {
    return textureSampleLevel(cover_colors, clamped, vec2f(across, (row + 0.5) / f32(textureDimensions(cover_colors).y)), 0.0);
}

// The biomes' gradients, blended by their shares. A river's bank takes the colour of the shore.
fn biome_color(input: TerrainVaryings) -> vec4f {
    let across = input.uv.x * smoothstep(0.0, RIVER_BANK_HEIGHT, -input.marks.w);
    var color = cover_color(across, 0.0) * saturate(1.0 - dot(input.first_biomes + input.last_biomes, vec4f(1.0)));
    for (var biome = 0; biome < 4; biome++) {
        if input.first_biomes[biome] > 0.0 {
            color += cover_color(across, f32(biome + 1)) * input.first_biomes[biome];
        }
        if input.last_biomes[biome] > 0.0 {
            color += cover_color(across, f32(biome + 5)) * input.last_biomes[biome];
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

@vertex
fn shadow(@location(0) local: vec3f) -> @builtin(position) vec4f {
    return frame.shadow_from_world * vec4f(local + ground.air.center, 1.0);
}

@vertex
fn vertex(
    @location(0) local: vec3f,
    @location(1) normal_and_wobble: vec4f,
    @location(2) first_biomes: vec4f,
    @location(3) last_biomes: vec4f,
    @location(4) marks: vec4f,
    @location(6) water_depth: f32,
    @builtin(instance_index) face: u32,
) -> TerrainVaryings {
    let position = local + ground.air.center;
    let height = (length(local) - ground.lowest) / max(ground.highest - ground.lowest, 0.001 * ground.lowest);
    let latitude = saturate(asin(clamp(normalize(local).y, -1.0, 1.0)) / 3.14159 + 0.5 + normal_and_wobble.w * ground.border);
    let size = vec2f(textureDimensions(colors));
    let uv = (vec2f(height, latitude) * (size - vec2f(1.0, 2.0)) + 0.5) / size;
    let on_face = select(select(local.xyz, local.zxy, face < 4u), local.yzx, face < 2u);
    // A flat site is bare, like a river's bank.
    let shore_depth = max(water_depth, (marks.w - 1.01) * 2.0 * RIVER_BANK_HEIGHT);
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    return TerrainVaryings(clip, position, uv, normal_and_wobble.xyz, sun_on_ground(position), haze_before(position), ground.paint_faces[face], on_face, first_biomes, last_biomes, vec4f(marks.xyz, shore_depth));
}

@fragment
fn fragment(input: TerrainVaryings) -> @location(0) vec4f {
    let flat = normalize(cross(dpdy(input.position), dpdx(input.position)));
    let normal = normalize(mix(flat, input.normal, ground.smooth_shading));
    let from_center = input.position - ground.air.center;
    let up = normalize(from_center);
    let steep = 1.0 - smoothstep(ground.cliff_cos - CLIFF_BLEND_OFFSET, ground.cliff_cos + (CLIFF_BLEND_WIDTH - CLIFF_BLEND_OFFSET), dot(normal, up));
    var color_and_glow: vec4f;
    // A planet with no cover has a water depth of exactly 0 everywhere.
    if has(COVER) && input.marks.w != 0.0 {
        color_and_glow = with_marks(mix(biome_color(input), vec4f(ground.cliff, 0.0), steep), input.marks.xyz, from_center);
    } else {
        color_and_glow = mix(textureSampleLevel(colors, clamped, input.uv, 0.0), vec4f(ground.cliff, 0.0), steep);
    }
    // The colour varies a little even on a plain, so that the player can judge speed from it.
    var grain = 0.055 * sin(dot(flat, vec3f(61.0, 47.0, 73.0)));
    if has(SMOOTH) && ground.smooth_shading > 0.0 {
        grain = (smoothstep(0.4, 0.6, noises(from_center * 0.13).r) - 0.5) * 0.2 / (1.0 + length(input.position) * 0.03);
    }
    let albedo = color_and_glow.rgb * (1.0 + grain);

    var surface = Surface(input.position, normal, up, input.sun, ground.air.toward_sun, albedo, 0.04, 0.0);
    var glow = color_and_glow.a * COLOR_TABLE_MAX_GLOW;
    if has(PAINT) && frame.wet.any > 0.0 {
        glow *= 1.0 - add_paint(&surface, input.paint_face, input.on_face.xy / abs(input.on_face.z), from_center);
    }
    let color = (shade(surface) + albedo * glow) * (1.0 - input.haze.a) + input.haze.rgb;
    return vec4f(viewed(fogged(color, input.position), input.position, surface.normal), 1.0);
}

@fragment
fn wire() -> @location(0) vec4f {
    return WIRE;
}
