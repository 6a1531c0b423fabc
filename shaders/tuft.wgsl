// Shared: the shapes of a tuft of grass, a flower and a pebble. Each is TUFT_BLADES strips of five vertices.
//!use effects.wgsl
//!use noise.wgsl

// Where one stands.
struct Tuft {
    root: vec3f,
    // The same, in axes that do not move with the eye.
    anchor: vec3f,
    up: vec3f,
    seed: u32,
    // From 0 to 1. It shrinks away at a distance.
    size: f32,
}

// One vertex.
struct TuftPoint {
    position: vec3f,
    color: vec3f,
    // 1 if it is lit by its own faces, and 0 if as the ground is.
    faceted: f32,
}

// Which strip a vertex is of, how far along it from 0 to 1, and on which side from -1 to 1.
struct BladeCorner {
    blade: u32,
    along: f32,
    side: f32,
}

fn blade_corner(index: u32) -> BladeCorner {
    let corner = index % 5u;
    return BladeCorner(index / 5u, f32(corner / 2u) / 2.0, select(f32(corner & 1u) * 2.0 - 1.0, 0.0, corner == 4u));
}

// A level unit vector, `turns` of the way round.
fn around(tuft: Tuft, turns: f32) -> vec3f {
    let east = normalize(cross(tuft.up, vec3f(0.48, 0.6, 0.64)) + vec3f(1e-4, 0.0, 0.0));
    let angle = (turns + random(tuft.seed + 1u)) * 6.2831853;
    return east * cos(angle) + cross(tuft.up, east) * sin(angle);
}

// How far the top of a plant is pushed over, in its heights: by gusts that roll across the field, and by feet.
fn plant_bend(tuft: Tuft) -> vec3f {
    let downwind = effects.ground.downwind;
    let gust = sin(dot(tuft.anchor, downwind) * 0.7 + 2.0 * sin(dot(tuft.anchor, downwind.yzx) * 0.3) - frame.hour * 1100.0);
    let flutter = sin(frame.hour * 2900.0 + random(tuft.seed + 2u) * 6.0);
    var bend = downwind * (0.22 + 0.26 * gust + 0.06 * flutter) * effects.ground.wind;
    for (var index = 0u; index < effects.walker_count; index++) {
        let walker = effects.walkers[index];
        let away = tuft.root - walker.xyz;
        let distance = max(length(away), 0.01);
        bend += away / distance * 1.8 * effects.ground.parting * (1.0 - smoothstep(walker.w * 0.7, walker.w * 2.6, distance));
    }
    return bend - tuft.up * dot(bend, tuft.up);
}

// A point on a stalk, which keeps its length as it leans.
fn on_stalk(tuft: Tuft, lean: vec3f, height: f32, along: f32) -> vec3f {
    return tuft.root + normalize(tuft.up + lean * (0.35 + 0.65 * along)) * height * along;
}

fn grass_point(tuft: Tuft, corner: BladeCorner, ground_color: vec3f) -> TuftPoint {
    let chance = random(tuft.seed + 10u + corner.blade);
    let outward = around(tuft, (f32(corner.blade) + chance) / f32(TUFT_BLADES));
    let height = effects.ground.grass_height * tuft.size * (0.55 + 0.45 * fract(chance * 17.0));
    // Far blades are wider, since there are fewer of them.
    let spread = 1.0 + length(tuft.root) * 0.05;
    let half_width = 0.024 * spread * min(tuft.size * 1.5, 1.0) * (1.0 - 0.25 * corner.along);
    let across = around(tuft, chance * 31.0);
    let foot = outward * (0.03 + 0.12 * fract(chance * 5.0)) * spread - tuft.up * 0.02;
    let position = on_stalk(tuft, plant_bend(tuft) + outward * 0.45, height, corner.along) + foot + across * corner.side * half_width;
    let tip = ground_color * vec3f(1.55, 1.4, 1.05) * (0.85 + 0.3 * chance) + normalize(ground_color + 0.01) * 0.09;
    return TuftPoint(position, mix(ground_color * 0.8, tip, corner.along), 0.0);
}

// The first strip is the stem, and the rest are petals. `variety` picks the colour.
fn flower_point(tuft: Tuft, corner: BladeCorner, ground_color: vec3f, variety: f32) -> TuftPoint {
    let lean = plant_bend(tuft) * 0.7;
    let height = (effects.ground.grass_height * (0.8 + 0.4 * random(tuft.seed + 4u)) + 0.04) * tuft.size;
    if corner.blade == 0u {
        let across = normalize(cross(tuft.up, tuft.root)) * 0.008 * tuft.size;
        return TuftPoint(on_stalk(tuft, lean, height, corner.along) + across * corner.side, ground_color * 0.8, 0.0);
    }
    var petals = array(vec3f(1.0, 0.96, 0.88), vec3f(1.0, 0.72, 0.06), vec3f(0.42, 0.4, 1.0), vec3f(1.0, 0.55, 0.72));
    let outward = around(tuft, f32(corner.blade) / f32(TUFT_BLADES - 1u));
    let radius = 0.085 * tuft.size * (1.0 + length(tuft.root) * 0.02);
    let reach = sqrt(corner.along);
    let petal = outward * reach + tuft.up * 0.35 * reach + cross(tuft.up, outward) * corner.side * (0.06 + 0.6 * corner.along);
    // It nods toward the eye, or it would be seen edge on.
    let nod = tuft.up * dot(petal, normalize(tuft.root)) * 0.6;
    let color = mix(vec3f(1.0, 0.45, 0.02), petals[u32(variety * 4.0) % 4u] * 1.15, step(0.25, corner.along));
    return TuftPoint(on_stalk(tuft, lean, height, 1.0) + (petal + nod) * radius, color, 0.0);
}

// The strips are the sides of a low dome.
fn pebble_point(tuft: Tuft, corner: BladeCorner, color: vec3f) -> TuftPoint {
    let side = (corner.blade + u32(corner.side > 0.0)) % TUFT_BLADES;
    let chance = random(tuft.seed + 20u + side);
    let bulk = random(tuft.seed + 5u);
    let radius = (0.05 + 0.16 * bulk * bulk * bulk) * tuft.size;
    let outward = around(tuft, f32(side) / f32(TUFT_BLADES)) * (0.7 + 0.6 * chance);
    var offset = outward - tuft.up * 0.25;
    if corner.along == 0.5 {
        offset = outward * 0.7 + tuft.up * (0.45 + 0.25 * fract(chance * 9.0));
    } else if corner.along == 1.0 {
        offset = tuft.up * 0.72;
    }
    return TuftPoint(tuft.root + offset * radius, color * (0.7 + 0.6 * random(tuft.seed + 6u)) * (0.6 + 0.6 * corner.along), 1.0);
}

// Grass, or in some places a flower.
fn plant_point(planted: Tuft, corner: BladeCorner, ground_color: vec3f) -> TuftPoint {
    var tuft = planted;
    let field = noises(tuft.anchor * 0.07);
    if random(tuft.seed + 3u) < effects.ground.flowers * (0.008 + 0.3 * smoothstep(0.58, 0.72, field.r)) {
        return flower_point(tuft, corner, ground_color, fract(field.g * 2.0));
    }
    tuft.size *= 0.45 + 0.75 * smoothstep(0.35, 0.65, field.b);
    return grass_point(tuft, corner, ground_color);
}
