// The sun: a boiling ball with dark spots, and the short-lived particles that leap off it and make its arcs.
//!use heavens.wgsl
//!use noise.wgsl

// The corona reaches this many radii.
const REACH = 3.5;
const ARCS = 9u;

struct Disc {
    @builtin(position) clip: vec4f,
    // In radii from the centre.
    @location(0) place: vec3f,
}

// Right and up, across the line from the eye.
fn across() -> mat2x3f {
    let right = normalize(cross(frame.sun.center, frame.view_up));
    return mat2x3f(right, normalize(cross(right, frame.sun.center)));
}

// What clouds leave of it along a ray.
fn unclouded(ray: vec3f) -> f32 {
    return 1.0 - cloud_cover(ray, textureSampleLevel(sky_noise, clamped, ray, 0.0).b) * 0.95;
}

// 1 in a spot, and 0 on the bright face.
fn spot(out: vec3f) -> f32 {
    let noise = noises(out * 0.42 + frame.drift * 0.1).b;
    return smoothstep(0.0, 0.1, noise - mix(0.82, 0.5, frame.sun.spots)) * step(0.001, frame.sun.spots);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Disc {
    let place = across() * (grid_corner(index, 1u) * 2.0 - 1.0) * REACH;
    return Disc(frame.clip_from_world * vec4f(frame.sun.center + place * frame.sun.radius, 1.0), place);
}

@fragment
fn fragment(disc: Disc) -> @location(0) vec4f {
    let distance = length(disc.place);
    let inside = saturate((1.0 - distance) / fwidth(distance) + 0.5);
    let depth = sqrt(max(1.0 - distance * distance, 0.0));
    let out = normalize(disc.place - normalize(frame.sun.center) * depth);
    let swirl = noises(out * 0.6 + frame.drift * 0.5);
    let grains = noises(out * 2.3 + swirl.xyz * 0.25 - frame.drift * 1.3).r;
    let boiling = frame.sun.boiling;
    let heat = saturate(depth * 0.95 + ((grains - 0.55) * 1.5 + (swirl.w - 0.5) * 1.1) * boiling);
    let face = mix(frame.sun.edge * 0.45, frame.sun.core, heat * heat) * mix(vec3f(1.0), vec3f(0.09, 0.02, 0.01), spot(out));

    let beyond = max(distance - 1.0, 0.0) * (1.0 + (0.5 - swirl.w) * 1.6 * boiling);
    let corona = (exp(-beyond * 7.0) * 0.7 + exp(-beyond * 1.7) * 0.22) * (1.0 - smoothstep(REACH * 0.5, REACH, distance)) * frame.sun.corona;
    let seen = unclouded(normalize(frame.sun.center + disc.place * frame.sun.radius));
    return vec4f(mix(frame.sun.edge * corona, face, inside), inside) * seen;
}

struct Ember {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) light: vec3f,
}

// How many lives something has had, and how far it is through this one. Each starts at its own moment.
fn life(offset: f32, slowness: u32) -> vec2f {
    let lives = (f32(frame.sun.cycle % slowness) + frame.sun.phase) / f32(slowness) + offset;
    return vec2f(f32((frame.sun.cycle / slowness + u32(lives)) & 0xffffffu), fract(lives));
}

// A place on an arc, and its brightness. Every life of an arc has other feet and other noise, so none repeats.
fn on_arc(index: u32) -> vec4f {
    let arc = index % ARCS;
    let age = life(random(arc + 17u), 4u);
    let seed = scramble(arc * 7919u + u32(age.x) * 104729u);
    // Most stand near the rim, where they can be seen.
    let anywhere = random_direction(seed);
    let toward_eye = normalize(-frame.sun.center);
    let foot = normalize(anywhere - toward_eye * dot(anywhere, toward_eye) * 0.8);
    let way = normalize(cross(foot, random_direction(seed + 1u) + toward_eye * 1.5));
    let along = fract(random(index) + age.y * 1.5);
    let strand = 0.72 + 0.07 * f32(scramble(index) % 5u);
    let size = (0.4 + 0.6 * random(seed + 2u)) * frame.sun.arcs * sqrt(age.y) * strand;
    let place = foot * (0.97 + sin(along * 3.14159) * size) + way * cos(along * 3.14159) * (0.08 + size * 0.55);
    let sway = noises(place * 0.45 + random(seed + 3u) + age.y * 0.2).xyz - 0.5;
    return vec4f(place + sway * size * 0.7 * sin(along * 3.14159) + random_direction(index) * 0.008, sin(age.y * 3.14159) * 0.55);
}

@vertex
fn particle(@builtin(vertex_index) index: u32) -> Ember {
    var place: vec4f;
    var color = frame.sun.edge;
    if index % 4u == 0u && frame.sun.arcs > 0.0 {
        place = on_arc(index / 4u);
    } else {
        let age = life(random(index), 1u);
        let out = random_direction(scramble(index) + u32(age.x));
        let wind = noises(out * 0.8 + frame.drift * 0.6) - 0.5;
        let leap = random(index + 5u) * (0.05 + max(wind.w + 0.1, 0.0) * 0.75);
        place = vec4f(normalize(out + wind.xyz * 0.35 * age.y) * (1.0 + leap * age.y), sin(age.y * 3.14159) * (1.0 - spot(out)) * 0.6);
        color = mix(frame.sun.core * 0.6, frame.sun.edge, saturate(age.y * 1.6));
    }
    let position = frame.sun.center + place.xyz * frame.sun.radius;
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    // The ball hides those behind it.
    let ray = normalize(frame.sun.center);
    let hidden = dot(place.xyz, ray) > 0.0 && length(cross(place.xyz, ray)) < 1.0;
    return Ember(select(clip, vec4f(2.0, 2.0, 0.0, 1.0), hidden), color * place.w * frame.sun.particle_light * unclouded(normalize(position)));
}

@fragment
fn ember(point: Ember) -> @location(0) vec4f {
    return vec4f(point.light, 0.0);
}
