// Grass, flowers and pebbles near the eye, on a planet and on blocks of turf.
//!use tuft.wgsl
//!use terrain_color.wgsl
//!use ground_detail.wgsl
//!use paint.wgsl

struct GrassVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Its colour, and whether it is faceted.
    @location(1) color: vec4f,
    @location(2) @interpolate(flat) normal: vec3f,
    @location(3) @interpolate(flat) sun: vec4f,
    @location(4) @interpolate(flat) haze: vec4f,
}

// `reach` is the distance from the eye at which it has shrunk to nothing.
fn size_at_distance(root: vec3f, reach: f32) -> f32 {
    return 1.0 - smoothstep(0.7 * reach, reach, length(root));
}

// 1 on bare ground, and 0 where paint has flattened whatever grew there.
fn unpainted(face: vec4f, on_face: vec2f) -> f32 {
    let cell = face.xy + (on_face * 0.5 + 0.5) * face.zw;
    let teams = textureSampleLevel(paint_cells, clamped, cell / vec2f(textureDimensions(paint_cells)), 0.0).rg;
    return 1.0 - smoothstep(0.1, 0.45, (teams.r + teams.g) * step(0.5, face.z) * frame.wet.any);
}

@vertex
fn on_planet(
    @builtin(vertex_index) index: u32,
    @location(0) local_and_reach: vec4f,
    @location(1) normal_and_wobble: vec4f,
    @location(2) first_biomes: vec4f,
    @location(3) last_biomes: vec4f,
    @location(4) marks: vec4f,
    @location(5) water_depth: f32,
    @location(6) seed_and_face: vec2u,
) -> GrassVaryings {
    let local = local_and_reach.xyz;
    let root = local + ground.air.center;
    let up = normalize(local);
    let normal = normalize(normal_and_wobble.xyz);
    let steep = steepness(normal, up);
    let color = ground_color(cover_of_vertex(local, normal_and_wobble.w, first_biomes, last_biomes, marks, water_depth), steep, local);
    let material = material_of(color, steep);
    let on_face = in_face_axes(local, seed_and_face.y);
    let size = size_at_distance(root, local_and_reach.w) * unpainted(ground.paint_faces[seed_and_face.y], on_face.xy / abs(on_face.z));
    var tuft = Tuft(root, local, up, seed_and_face.x, size);

    let is_dry = length(local) > ground.sea + 0.05 && water_depth <= 0.0;
    let gravel = 0.25 + 2.5 * smoothstep(0.52, 0.7, noises(local * 0.09).a);
    let chance = random(tuft.seed);
    var point: TuftPoint;
    if size == 0.0 {
        return GrassVaryings();
    } else if 1.0 - chance < effects.ground.pebbles * gravel * dot(material, vec4f(0.012, 0.025, 0.008, 0.08)) * (1.0 - steep) && color.a == 0.0 {
        tuft.up = normal;
        point = pebble_point(tuft, blade_corner(index), mix(ground.cliff, color.rgb * 0.6, 0.3) + 0.06);
    } else if is_dry && chance < material.x * 1.2 - 0.2 {
        point = plant_point(tuft, blade_corner(index), with_patches(color.rgb, patch_noise(local), 1.0));
    } else if is_dry && chance < material.y * gravel * 0.006 * step(0.0001, brightness(ground.air.scattering)) {
        point = grass_point(tuft, blade_corner(index), color.rgb * vec3f(0.42, 0.45, 0.25));
    } else {
        return GrassVaryings();
    }
    let clip = frame.clip_from_world * vec4f(point.position, 1.0);
    return GrassVaryings(clip, point.position, vec4f(point.color, point.faceted), normal, sun_on_ground(root), haze_before(root));
}

// `on_top.xy` is its place on the block's top from -1 to 1, and `on_top.z` the block's index in the paint atlas, or -1.
@vertex
fn on_block(
    @builtin(vertex_index) index: u32,
    @location(0) root_and_reach: vec4f,
    @location(1) up: vec3f,
    @location(2) color: vec3f,
    @location(3) anchor: vec3f,
    @location(4) on_top: vec3f,
    @location(5) seed: u32,
) -> GrassVaryings {
    let root = root_and_reach.xyz;
    // A lawn is kept shorter than a meadow.
    var size = 0.7 * size_at_distance(root, root_and_reach.w);
    if on_top.z >= 0.0 {
        size *= unpainted(paint_faces[u32(on_top.z) * 6u + 2u], on_top.xy);
    }
    let point = plant_point(Tuft(root, anchor, up, seed, size), blade_corner(index), color * 0.85);
    let clip = frame.clip_from_world * vec4f(point.position, 1.0);
    return GrassVaryings(clip, point.position, vec4f(point.color, 0.0), up, daylight(frame.air, root), vec4f(0.0));
}

@fragment
fn fragment(input: GrassVaryings) -> @location(0) vec4f {
    let flat = normalize(cross(dpdy(input.position), dpdx(input.position)));
    let normal = select(input.normal, flat, input.color.a > 0.5);
    let up = select(vec3f(0.0, 1.0, 0.0), normalize(input.position - frame.air.center), frame.air.is_planet > 0.0);
    let lit = shade(Surface(input.position, normal, up, input.sun, frame.air.toward_sun, input.color.rgb, 0.04, 0.0));
    return vec4f(fogged(lit * (1.0 - input.haze.a) + input.haze.rgb, input.position), 1.0);
}
