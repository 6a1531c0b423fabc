// Shared: random numbers and smooth noise.

// An integer hash.
fn scramble(value: u32) -> u32 {
    var bits = (value ^ (value >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// From 0 to 1.
fn random(seed: u32) -> f32 {
    return f32(scramble(seed) >> 8u) / 16777216.0;
}

fn random_at(cell: vec3i) -> f32 {
    let parts = vec3u(cell) * vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    return random(parts.x + parts.y + parts.z);
}

// Uniform over the unit sphere.
fn random_direction(seed: u32) -> vec3f {
    let y = random(seed) * 2.0 - 1.0;
    let azimuth = random(seed ^ 0x68e31da4u) * 6.2831853;
    let ring_radius = sqrt(1.0 - y * y);
    return vec3f(cos(azimuth) * ring_radius, y, sin(azimuth) * ring_radius);
}

// Value noise from 0 to 1, with one feature to each unit.
fn noise(point: vec3f) -> f32 {
    let cell = vec3i(floor(point));
    let fraction = fract(point);
    let t = fraction * fraction * (3.0 - 2.0 * fraction);
    let near = vec4f(random_at(cell), random_at(cell + vec3i(1, 0, 0)), random_at(cell + vec3i(0, 1, 0)), random_at(cell + vec3i(1, 1, 0)));
    let far = vec4f(random_at(cell + vec3i(0, 0, 1)), random_at(cell + vec3i(1, 0, 1)), random_at(cell + vec3i(0, 1, 1)), random_at(cell + 1));
    let square = mix(near, far, t.z);
    let edge = mix(square.xy, square.zw, t.y);
    return mix(edge.x, edge.y, t.x);
}

// Fractal Brownian motion of that noise, from 0 to 1.
fn rough_noise(start: vec3f, octaves: i32) -> f32 {
    // Rotating each octave hides the lattice.
    let rotation = mat3x3f(0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28);
    var point = start;
    var sum = 0.0;
    var weight = 1.0;
    var total = 0.0;
    for (var octave = 0; octave < octaves; octave++) {
        point = rotation * point + 7.3;
        sum += noise(point * 0.5) * weight;
        total += weight;
        weight *= 0.55;
    }
    return sum / total;
}
