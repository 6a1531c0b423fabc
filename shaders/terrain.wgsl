// A planet's ground, with its detail and its paint.
//!use terrain_color.wgsl
//!use ground_detail.wgsl
//!use sheet_ice.wgsl
//!use paint.wgsl

struct TerrainVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    // The normal, and without DETAILED the noise of the grain.
    @location(2) normal: vec4f,
    @location(3) sun: vec4f,
    @location(4) haze: vec4f,
    @location(5) @interpolate(flat) paint_face: vec4f,
    @location(6) on_face: vec3f,
    @location(7) first_biomes: vec4f,
    @location(8) last_biomes: vec4f,
    @location(9) marks: vec4f,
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
    let cover = cover_of_vertex(local, normal_and_wobble.w, first_biomes, last_biomes, marks, water_depth);
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    return TerrainVaryings(clip, position, cover.uv, vec4f(normal_and_wobble.xyz, fract(sin(dot(local, vec3f(3.1, 4.7, 2.3))) * 437.0) * 0.4 + 0.3), sun_on_ground(position), haze_before(position), ground.paint_faces[face], in_face_axes(local, face), first_biomes, last_biomes, cover.marks);
}

@fragment
fn fragment(input: TerrainVaryings) -> @location(0) vec4f {
    let flat = normalize(cross(dpdy(input.position), dpdx(input.position)));
    let normal = normalize(mix(flat, input.normal.xyz, ground.smooth_shading));
    let from_center = input.position - ground.air.center;
    let up = normalize(from_center);
    let steep = steepness(normal, up);
    let color_and_glow = ground_color(GroundCover(input.uv, input.first_biomes, input.last_biomes, input.marks), steep, from_center);
    // The colour varies a little even on a plain, so that the player can judge speed from it.
    var grain = 0.055 * sin(dot(flat, vec3f(61.0, 47.0, 73.0)));
    if has(SMOOTH) && ground.smooth_shading > 0.0 {
        var mottle = input.normal.w;
        if DETAILED {
            mottle = noises(from_center * 0.13).r;
        }
        grain = (smoothstep(0.4, 0.6, mottle) - 0.5) * 0.2 / (1.0 + length(input.position) * 0.03);
    }
    let albedo = color_and_glow.rgb * (1.0 + grain);

    var surface = Surface(input.position, normal, up, input.sun, ground.air.toward_sun, albedo, 0.04, 0.0);
    let sparkle = add_ground_detail(&surface, from_center, steep, color_and_glow);
    var emission = surface.color * color_and_glow.a * COLOR_TABLE_MAX_GLOW + sparkle;
    let blur = length(fwidth(input.position));
    if has(COVER) && input.marks.y > 0.0 {
        emission += add_sheet_ice(&surface, from_center, input.marks.y, blur);
    }
    if has(PAINT) && frame.wet.any > 0.0 {
        let rough_normal = surface.normal;
        // Paint fills the ground's small bumps.
        surface.normal = normal;
        let cover = add_paint(&surface, input.paint_face, input.on_face.xy / abs(input.on_face.z), from_center);
        surface.normal = select(rough_normal, surface.normal, cover > 0.5);
        emission *= 1.0 - cover;
    }
    let color = (shade(surface) + emission) * (1.0 - input.haze.a) + input.haze.rgb;
    return vec4f(viewed(fogged(color, input.position), input.position, surface.normal), 1.0);
}

@fragment
fn wire() -> @location(0) vec4f {
    return WIRE;
}
