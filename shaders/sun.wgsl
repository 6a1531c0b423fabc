// The sun: a boiling ball with dark spots, and the short-lived particles that leap off it and make its arcs.
//!use heavens.wgsl
//!use noise.wgsl

const ARCS = 9u;

struct SunVaryings {
    @builtin(position) clip: vec4f,
    // In radii from the centre.
    @location(0) local: vec3f,
}

// The right and up axes of a billboard at the sun.
fn sun_billboard_axes() -> mat2x3f {
    let right = normalize(cross(frame.sun.center, frame.view_up));
    return mat2x3f(right, normalize(cross(right, frame.sun.center)));
}

// The share of the sun's light that passes through the sky's clouds along a ray.
fn cloud_transmittance(ray: vec3f) -> f32 {
    return 1.0 - cloud_cover(ray, textureSampleLevel(sky_noise, clamped, ray, 0.0).b) * 0.95;
}

// 1 in a sunspot, and 0 elsewhere.
fn sunspot(normal: vec3f) -> f32 {
    let noise = noises(normal * 0.42 + frame.drift * 0.1).b;
    return smoothstep(0.0, 0.1, noise - mix(0.82, 0.5, frame.sun.spots)) * step(0.001, frame.sun.spots);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> SunVaryings {
    let local = sun_billboard_axes() * (grid_corner(index, 1u) * 2.0 - 1.0) * SUN_CORONA_RADII;
    return SunVaryings(frame.clip_from_world * vec4f(frame.sun.center + local * frame.sun.radius, 1.0), local);
}

@fragment
fn fragment(input: SunVaryings) -> @location(0) vec4f {
    let distance = length(input.local);
    let inside = saturate((1.0 - distance) / fwidth(distance) + 0.5);
    let depth = sqrt(max(1.0 - distance * distance, 0.0));
    let normal = normalize(input.local - normalize(frame.sun.center) * depth);
    let swirl = noises(normal * 0.6 + frame.drift * 0.5);
    let grains = noises(normal * 2.3 + swirl.xyz * 0.25 - frame.drift * 1.3).r;
    let boiling = frame.sun.boiling;
    let heat = saturate(depth * 0.95 + ((grains - 0.55) * 1.5 + (swirl.w - 0.5) * 1.1) * boiling);
    let face = mix(frame.sun.edge * 0.45, frame.sun.core, heat * heat) * mix(vec3f(1.0), vec3f(0.09, 0.02, 0.01), sunspot(normal));

    let beyond = max(distance - 1.0, 0.0) * (1.0 + (0.5 - swirl.w) * 1.6 * boiling);
    let corona = (exp(-beyond * 7.0) * 0.7 + exp(-beyond * 1.7) * 0.22) * (1.0 - smoothstep(SUN_CORONA_RADII * 0.5, SUN_CORONA_RADII, distance)) * frame.sun.corona;
    let transmittance = cloud_transmittance(normalize(frame.sun.center + input.local * frame.sun.radius));
    return vec4f(mix(frame.sun.edge * corona, face, inside), inside) * transmittance;
}

struct SunParticleVaryings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) light: vec3f,
}

// The number of lifetimes that a particle or an arc has completed, and its progress through this one.
// `offset` staggers them, and a lifetime lasts `slowness` of the sun's cycles.
fn lifetime(offset: f32, slowness: u32) -> vec2f {
    let lifetimes = (f32(frame.sun.cycle % slowness) + frame.sun.phase) / f32(slowness) + offset;
    return vec2f(f32((frame.sun.cycle / slowness + u32(lifetimes)) & 0xffffffu), fract(lifetimes));
}

// A particle's position on an arc, and its brightness. Each lifetime of an arc has a new seed, so none repeats.
fn on_arc(index: u32) -> vec4f {
    let arc = index % ARCS;
    let age = lifetime(random(arc + 17u), 4u);
    let seed = scramble(arc * 7919u + u32(age.x) * 104729u);
    // Arcs are biased toward the sun's limb, where they can be seen.
    let anywhere = random_direction(seed);
    let toward_eye = normalize(-frame.sun.center);
    let foot = normalize(anywhere - toward_eye * dot(anywhere, toward_eye) * 0.8);
    let tangent = normalize(cross(foot, random_direction(seed + 1u) + toward_eye * 1.5));
    let along = fract(random(index) + age.y * 1.5);
    let strand = 0.72 + 0.07 * f32(scramble(index) % 5u);
    let size = (0.4 + 0.6 * random(seed + 2u)) * frame.sun.arcs * sqrt(age.y) * strand;
    let local = foot * (0.97 + sin(along * 3.14159) * size) + tangent * cos(along * 3.14159) * (0.08 + size * 0.55);
    let sway = noises(local * 0.45 + random(seed + 3u) + age.y * 0.2).xyz - 0.5;
    return vec4f(local + sway * size * 0.7 * sin(along * 3.14159) + random_direction(index) * 0.008, sin(age.y * 3.14159) * 0.55);
}

@vertex
fn particle(@builtin(vertex_index) index: u32) -> SunParticleVaryings {
    var local: vec4f;
    var color = frame.sun.edge;
    if index % 4u == 0u && frame.sun.arcs > 0.0 {
        local = on_arc(index / 4u);
    } else {
        let age = lifetime(random(index), 1u);
        let normal = random_direction(scramble(index) + u32(age.x));
        let wind = noises(normal * 0.8 + frame.drift * 0.6) - 0.5;
        let leap = random(index + 5u) * (0.05 + max(wind.w + 0.1, 0.0) * 0.75);
        local = vec4f(normalize(normal + wind.xyz * 0.35 * age.y) * (1.0 + leap * age.y), sin(age.y * 3.14159) * (1.0 - sunspot(normal)) * 0.6);
        color = mix(frame.sun.core * 0.6, frame.sun.edge, saturate(age.y * 1.6));
    }
    let position = frame.sun.center + local.xyz * frame.sun.radius;
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    // Particles behind the sun's disc are moved off the screen.
    let ray = normalize(frame.sun.center);
    let hidden = dot(local.xyz, ray) > 0.0 && length(cross(local.xyz, ray)) < 1.0;
    return SunParticleVaryings(select(clip, vec4f(2.0, 2.0, 0.0, 1.0), hidden), color * local.w * frame.sun.particle_light * cloud_transmittance(normalize(position)));
}

@fragment
fn ember(input: SunParticleVaryings) -> @location(0) vec4f {
    return vec4f(input.light, 0.0);
}
