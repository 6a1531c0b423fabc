// Shared: what tells a conveyor, ice and a crumbling platform from firm ground. Each goes over a pattern.
//!use light.wgsl
//!use shapes.wgsl

const BELT_RUBBER = vec3f(0.035, 0.038, 0.05);
const BELT_CHEVRON = vec3f(1.0, 0.68, 0.06);
const ICE_DEEP = vec3f(0.015, 0.22, 0.5);
const ICE_PALE = vec3f(0.5, 0.92, 1.0);
const FROST = vec3f(1.05, 1.2, 1.3);
const CRACK_HEAT = vec3f(1.0, 0.32, 0.04);

// The cell of a Voronoi diagram that a point is in.
struct Shard {
    // In cells.
    to_border: f32,
    // Random numbers from 0 to 1: the cell's, and that of its nearest border.
    shade: f32,
    border: f32,
}

fn shard_at(point: vec2f) -> Shard {
    var nearest = vec3f(9.0);
    var second = vec3f(9.0);
    for (var index = 0; index < 9; index++) {
        let cell = floor(point) + vec2f(vec2i(index % 3 - 1, index / 3 - 1));
        let seed = random_at(vec3i(vec2i(cell), 11));
        let site = vec3f(cell + 0.1 + 0.8 * fract(seed * vec2f(61.0, 3721.0)) - point, seed);
        if length(site.xy) < length(nearest.xy) {
            second = nearest;
            nearest = site;
        } else if length(site.xy) < length(second.xy) {
            second = site;
        }
    }
    let to_border = dot(nearest.xy + second.xy, normalize(second.xy - nearest.xy)) / 2.0;
    return Shard(to_border, nearest.z, fract(7.0 * (nearest.z + second.z)));
}

// 1 on bars that cover `share` of each unit of `phase`. They blend to an even tone when too small to see.
fn bars(phase: f32, share: f32, blur: f32) -> f32 {
    return mix(saturate((share / 2.0 - abs(fract(phase) - 0.5)) / blur + 0.5), share, smoothstep(0.2, 0.6, blur));
}

// How a belt lies at one point of a block.
struct BeltPoint {
    // Metres toward -Z. They are measured level, as the belt's speed is.
    along: f32,
    half_width: f32,
    // Elsewhere only a band of it shows.
    is_on_belt: bool,
}

fn belt_point(shape: u32, point: BlockPoint, face: Face) -> BeltPoint {
    let half = point.half;
    if shape == BLOCK_SHAPE_SPHERE {
        let unit = point.local / half;
        return BeltPoint(half.z * atan2(-unit.z, max(abs(unit.y), 1e-6)), 0.6 * half.x, abs(unit.x) < 0.6);
    }
    if outline.steps > 0.0 {
        return BeltPoint(face.place.y * half.z / face.half.y, half.x, true);
    }
    return BeltPoint(-point.local.z, half.x, abs(point.unit_normal.y) > 0.5);
}

// A belt that runs toward the block's -Z at `speed` metres a second.
fn belt_coat(under: Coat, shape: u32, point: BlockPoint, face: Face, speed: f32) -> Coat {
    let belt = belt_point(shape, point, face);
    let blur = point.blur;
    // Chevrons on a fast belt are far apart, or they would seem to run backward.
    let spacing = max(1.0, abs(speed) / 10.0);
    // A whole number pass in an hour, so that they do not jump when the clock wraps.
    let passed = fract(frame.hour / (4.0 * QUARTER_TURN) * round(abs(speed) * 3600.0 / spacing));
    let ahead = sign(speed) * belt.along / spacing - passed;
    if belt.is_on_belt {
        let half_lane = belt.half_width / max(round(belt.half_width / 1.25), 1.0);
        let across = abs(fract((point.local.x + belt.half_width) / (2.0 * half_lane)) - 0.5) * 2.0 * half_lane;
        let chevron = bars(ahead + 0.7 * across / spacing, 0.3, 1.2 * blur / spacing) * within(across, 0.62 * half_lane, blur);
        let rubber = BELT_RUBBER * (0.7 + 0.9 * bars(ahead * 6.0, 0.6, blur * 6.0 / spacing));
        let rail = within(belt.half_width - abs(point.local.x), min(0.14, 0.12 * belt.half_width), blur);
        return Coat(mix(mix(rubber, BELT_CHEVRON, chevron), under.color, rail), 0.35 * chevron * (1.0 - rail), 1.0);
    }
    if shape == BLOCK_SHAPE_SPHERE {
        return under;
    }
    // A band of the belt shows under the top edge, with smaller chevrons on the sides that it runs along.
    let half_band = min(0.17, 0.7 * point.half.y);
    let across = abs(outline.below_top - 1.35 * half_band);
    let band = within(across, half_band, blur);
    let along_side = smoothstep(0.4, 0.6, abs(local_normal(point).x));
    let chevron = bars(2.0 * (ahead + across / spacing), 0.3, 2.8 * blur / spacing) * within(across, 0.7 * half_band, blur) * along_side;
    return Coat(mix(under.color, mix(BELT_RUBBER, BELT_CHEVRON, chevron), band), mix(under.glow, 0.35 * chevron, band), max(under.opacity, band));
}

fn ice_coat(under: Coat, point: BlockPoint, face: Face, is_over_belt: bool) -> Coat {
    let blur = face.blur;
    let shard = shard_at(face.place / 1.5);
    let cloud = noise(point.local * 0.9);
    // The sides are deep blue, so that it stands out against a pale sky.
    var color = mix(ICE_DEEP, ICE_PALE, saturate(0.3 * shard.shade + 0.35 * cloud + 0.6 * saturate(local_normal(point).y) - 0.18));
    color = mix(color, under.color, select(0.06, 0.55, is_over_belt));
    // Only some borders are cracks. Each is a bright line with a haze on one side, as of a plane going down.
    let is_crack = step(shard.border, 0.62);
    let haze = 0.3 * step(shard.shade, shard.border + 0.2) * (1.0 - smoothstep(0.0, 0.16, shard.to_border));
    let crack = is_crack * max(within(shard.to_border * 1.5, 0.012, blur), haze);
    let rim = 1.0 - smoothstep(0.0, 0.1 + 0.16 * noise(point.local * 4.0), outline.to_edge);
    return Coat(mix(color, FROST, max(0.9 * crack, rim)), 0.08, max(under.opacity, 0.7));
}

// The sky in polished ice, and streaks of light that slide over it as the eye moves.
fn ice_reflection(surface: Surface, shape: u32) -> vec3f {
    let ray = reflect(normalize(surface.position), surface.normal);
    let grazing = 1.0 - saturate(dot(ray, surface.normal));
    // A curve reflects the whole sky in a small space.
    let is_round = shape == BLOCK_SHAPE_CYLINDER || shape == BLOCK_SHAPE_SPHERE;
    let wave = sin(dot(ray, vec3f(13.0, 4.0, 9.0)) * select(1.0, 0.16, is_round));
    let streak = smoothstep(0.8, 0.86, wave) + 0.6 * smoothstep(0.96, 0.98, -wave);
    return (sky_gradient(ray) * 0.3 * grazing * grazing * grazing + 0.13 * streak) * surface.sun.a;
}

// `strain` runs from 0 while it is left alone to 1 as it gives way.
fn cracked_coat(under: Coat, point: BlockPoint, face: Face, strain: f32) -> Coat {
    let size = clamp(0.55 * max(face.half.x, face.half.y), 0.3, 1.1);
    let jag = vec2f(noise(point.local * 5.0 / size), noise(point.local * 5.0 / size + 17.0)) - 0.5;
    let shard = shard_at(face.place / size + 0.16 * jag + 5.5);
    let distance = shard.to_border * size;
    let width = size * (0.012 + 0.022 * shard.border + 0.035 * strain);
    let crack = within(distance, width, face.blur);
    let dusty = mix(under.color, vec3f(brightness(under.color)) * vec3f(1.1, 0.95, 0.8), 0.25);
    let worn = dusty * (0.72 + 0.4 * shard.shade) * mix(0.7, 1.0, smoothstep(width, 3.0 * width, distance));
    let inside = mix(vec3f(0.015, 0.01, 0.01), CRACK_HEAT, smoothstep(0.3, 0.6, strain));
    return Coat(mix(worn, inside, crack), mix(under.glow, 3.0 * strain * strain, crack), max(under.opacity, crack));
}
