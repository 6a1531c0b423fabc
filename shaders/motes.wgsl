// Pollen, dust, snow and embers that drift round the eye. Each lives a few seconds, in a box that repeats through space.
//!use effects.wgsl
//!use noise.wgsl

// A whole number of lives fit in an hour, so that none jumps when the clock wraps.
const MOTE_LIVES_PER_HOUR = 600u;
const MOTE_LIFE = 3600.0 / f32(MOTE_LIVES_PER_HOUR);

struct MoteKind {
    color: vec3f,
    // In metres, and in metres a second.
    radius: f32,
    rise: f32,
    // How much the wind carries it, and how far it wanders, in metres.
    windage: f32,
    wander: f32,
    // At 0 it adds light, and at 1 it covers what is behind it.
    opacity: f32,
}

struct MoteVaryings {
    @builtin(position) clip: vec4f,
    // The mote fills the unit circle.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> MoteVaryings {
    var kinds = array(
        MoteKind(vec3f(1.5, 1.45, 0.55), 0.022, 0.08, 0.3, 0.35, 0.2),
        MoteKind(vec3f(0.85, 0.66, 0.42), 0.016, 0.0, 2.2, 0.15, 0.6),
        MoteKind(vec3f(0.9, 0.95, 1.05), 0.032, -1.0, 0.7, 0.2, 0.9),
        MoteKind(vec3f(4.5, 1.2, 0.15), 0.026, 0.8, 0.5, 0.3, 0.3),
    );
    let mote = index / 3u;
    let kind = kinds[mote % 4u];
    let lives = frame.hour / 6.2831853 * f32(MOTE_LIVES_PER_HOUR) + random(mote);
    let seed = scramble(mote * 977u + u32(lives) % MOTE_LIVES_PER_HOUR);
    let age = fract(lives) * MOTE_LIFE;
    let presence = saturate((effects.motes.amounts[mote % 4u] - random(seed + 4u)) * 10.0);
    if presence == 0.0 {
        return MoteVaryings();
    }

    let up = effects.motes.up;
    let downwind = effects.ground.downwind;
    let velocity = up * kind.rise + (downwind - up * dot(downwind, up)) * kind.windage * effects.motes.wind;
    let birth = vec3f(random(seed), random(seed + 1u), random(seed + 2u));
    let travel = velocity * age + sin(age * (0.8 + birth * 1.4) + birth.yzx * 40.0) * kind.wander;
    let position = (fract(birth + travel / MOTE_BOX_SIZE - effects.motes.eye) - 0.5) * MOTE_BOX_SIZE;
    let distance = length(position);
    let fade = presence * saturate(4.0 * sin(fract(lives) * 3.14159)) * smoothstep(0.8, 2.5, distance) * (1.0 - smoothstep(0.35, 0.5, distance / MOTE_BOX_SIZE));

    // One that would be under a pixel wide is drawn wider and fainter.
    let radius = kind.radius * effects.motes.size * (0.6 + 0.8 * random(seed + 3u));
    let drawn = max(radius, 2.0 * distance * length(frame.view_up) / frame.height);
    var corners = array(vec2f(0.0, 2.0), vec2f(-1.733, -1.0), vec2f(1.733, -1.0));
    let local = corners[index % 3u];
    let corner = position + (normalize(frame.view_right) * local.x + normalize(frame.view_up) * local.y) * drawn;
    return MoteVaryings(frame.clip_from_world * vec4f(corner, 1.0), local, vec4f(kind.color, kind.opacity) * fade * radius / drawn);
}

@fragment
fn fragment(input: MoteVaryings) -> @location(0) vec4f {
    return input.color * (1.0 - smoothstep(0.2, 1.0, dot(input.local, input.local)));
}
