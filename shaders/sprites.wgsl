// Shared: the shapes of shots, flashes and smoke. Each is a distance field, filled in flat bands inside a dark rim.
//!use frame.wgsl

const SPRITE_BALL = 0u;
const SPRITE_SPARK = 1u;
const SPRITE_BLOB = 2u;
const SPRITE_FLAME = 3u;
const SPRITE_SHARD = 4u;
const SPRITE_BOLT = 5u;
const SPRITE_STAR = 6u;
const SPRITE_RING = 7u;
const SPRITE_PUFF = 8u;
const SPRITE_STREAK = 9u;

const SPRITE_RIM_COLOR = vec3f(0.012, 0.002, 0.012);
// The widest rim, in pixels of a picture 720 high. A wider one makes a near shot look like a sticker.
const SPRITE_MAX_RIM = 2.6;
const SPRITE_HOTTEST = vec3f(1.9, 1.45, 0.5);

// One pixel of a sprite. Lengths are in radii.
struct Sprite {
    // From the head toward the tail, and across.
    point: vec2f,
    tail: f32,
    // The size of the pixel.
    pixel: f32,
    color: vec3f,
    // The colour of its middle, then 1 if that is its own.
    core: vec4f,
    rim: f32,
    phase: f32,
    // Toward the top of the screen.
    up: vec2f,
}

// What a shape makes of a pixel, before the rim goes round it.
struct SpriteFill {
    // How far inside the outline it is.
    depth: f32,
    color: vec3f,
}

// How far a shape and its rim reach: ahead of the head, behind the tail, and to each side.
fn sprite_reach(shape: u32) -> vec3f {
    switch shape {
        case SPRITE_BLOB: { return vec3f(1.5, 2.0, 1.5); }
        case SPRITE_FLAME: { return vec3f(1.6, 2.4, 1.9); }
        case SPRITE_SHARD, SPRITE_BOLT: { return vec3f(2.7, 2.4, 1.9); }
        case SPRITE_STREAK: { return vec3f(1.0); }
        default: { return vec3f(1.6); }
    }
}

// 1 where `depth` is past `edge`, anti-aliased.
fn sprite_band(sprite: Sprite, depth: f32, edge: f32) -> f32 {
    return saturate((depth - edge) / sprite.pixel + 0.5);
}

// The depth inside a round head at the origin that tapers to a point at `end`.
fn teardrop_depth(point: vec2f, end: vec2f, radius: f32) -> f32 {
    let share = saturate(dot(point, end) / dot(end, end));
    return radius * (1.0 - share * share * (2.0 - share)) - distance(point, end * share);
}

// The depth inside a kite that is widest at the origin, with its tips `ahead` and `behind`.
fn kite_depth(point: vec2f, ahead: f32, behind: f32, half_width: f32) -> f32 {
    let tip = select(behind, ahead, point.x < 0.0);
    return (tip * half_width - abs(point.x) * half_width - abs(point.y) * tip) / length(vec2f(tip, half_width));
}

// Sprites are lit from over the viewer's left shoulder, so that they read the same by night.
fn sprite_light(sprite: Sprite) -> vec3f {
    return normalize(vec3f(sprite.up * 0.7 + vec2f(-sprite.up.y, sprite.up.x) * 0.4, 0.6));
}

// A wobbling drop and two droplets behind it, joined as metaballs.
fn blob_fill(sprite: Sprite) -> SpriteFill {
    let wobble = sin(vec3f(1.0, 2.0, 1.0) * sprite.phase + vec3f(0.0, 2.0, 4.0));
    let point = sprite.point + 0.11 * sin(sprite.point.yx * 3.1 + sprite.phase);
    let to_head = point * vec2f(0.92 + 0.08 * wobble.x, 1.0);
    // A shot sheds its droplets even when it is seen from straight behind.
    let tail = sprite.tail + 1.3 * sprite.core.a;
    let to_middle = point - vec2f(0.52 * tail, 0.12 * wobble.y * min(tail, 3.0));
    let to_last = point - vec2f(tail, 0.2 * wobble.z * min(tail, 3.0));
    let radii = vec3f(0.92, 0.48, 0.3);
    let weights = exp2(7.0 * (radii - vec3f(length(to_head), length(to_middle), length(to_last))));
    let total = max(weights.x + weights.y + weights.z, 1e-20);
    let depth = log2(total) / 7.0;
    let slope = mat3x2f(to_head, to_middle, to_last) * (weights / radii) / total;
    let normal = normalize(vec3f(slope, sqrt(max(1.0 - dot(slope, slope), 0.02))));
    let facing = dot(normal, sprite_light(sprite));
    let paint = mix(sprite.color, sprite.core.rgb, sprite_band(sprite, depth, 0.2));
    // Light that has passed through the drop brightens its far edge.
    let shade = 0.42 + 0.62 * saturate(facing) + 0.45 * smoothstep(-0.1, 0.5, -facing);
    let glint = sprite_band(sprite, 0.3, distance(normal, normalize(sprite_light(sprite) + vec3f(0.0, 0.0, 0.5))));
    // A pale drop is water, which shade would turn to stone.
    let paleness = saturate(1.5 * min(paint.r, min(paint.g, paint.b)));
    return SpriteFill(depth, mix(paint * mix(shade, 1.05, paleness), vec3f(1.0), 0.85 * glint));
}

fn flame_fill(sprite: Sprite) -> SpriteFill {
    let lick = sin(sprite.point.x * 2.1 - sprite.phase) * 0.2 * saturate(sprite.point.x * 0.7);
    let ripple = sin(sprite.point.yx * vec2f(7.0, 5.0) - sprite.phase * vec2f(1.0, 2.0)) * vec2f(0.22, 0.06);
    let point = sprite.point + vec2f(0.0, lick) + ripple * saturate(sprite.point.x * 0.6 + 0.35);
    let tip = sprite.tail + 1.9;
    let tongues = 0.52 + 0.12 * sin(sprite.phase + vec2f(0.0, 2.6));
    let middle = teardrop_depth(point, vec2f(tip, 0.0), 1.0);
    let left = teardrop_depth(point - vec2f(0.15, 0.45), vec2f(tip * tongues.x, 0.62), 0.55);
    let right = teardrop_depth(point - vec2f(0.15, -0.45), vec2f(tip * tongues.y, -0.62), 0.55);
    // An ember breaks off each side in turn, and burns out.
    let age = fract(sprite.phase * 0.15915 + 0.5 * step(0.0, point.y));
    let ember = 0.24 * (1.0 - age) - distance(vec2f(point.x, abs(point.y)), vec2f(tip * (0.45 + 0.6 * age), 1.0));
    let depth = max(max(middle, ember), max(left, right));
    let color = mix(sprite.color, sprite.core.rgb * 1.2, smoothstep(0.14, 0.42, depth));
    let heart = teardrop_depth(point + vec2f(0.15, 0.0), vec2f(tip * 0.6, 0.0), 0.62);
    return SpriteFill(depth, mix(color, mix(sprite.core.rgb, SPRITE_HOTTEST, 0.85), smoothstep(-0.05, 0.5, heart)));
}

// A long crystal between two short ones, each cut into four facets.
fn shard_fill(sprite: Sprite) -> SpriteFill {
    let main = kite_depth(sprite.point, 1.9, sprite.tail + 1.5, 0.85);
    let side = sign(sprite.point.y);
    let turned = mat2x2f(0.8, -0.6, 0.6, 0.8) * vec2f(sprite.point.x - 0.75, abs(sprite.point.y) - 0.62);
    let spur = kite_depth(turned, 0.9, 0.95 + 0.2 * side * sin(sprite.phase), 0.36);
    let depth = max(main, spur);
    let point = select(turned * vec2f(1.0, side), sprite.point, main > spur);
    let facet = 0.5 + 0.32 * sign(point.y) * sign(cos(sprite.phase)) - 0.18 * sign(point.x);
    let ice = mix(sprite.core.rgb * 0.7, vec3f(1.4), facet * facet);
    return SpriteFill(depth, mix(sprite.color * (0.6 + 0.5 * facet), ice, sprite_band(sprite, depth, 0.2 * sprite.core.a)));
}

fn bolt_fill(sprite: Sprite) -> SpriteFill {
    let point = sprite.point;
    let arrow = min(kite_depth(point - vec2f(0.9, 0.0), 2.7, 9.0, 1.35), (0.25 + 0.65 * abs(point.y) - point.x) * 0.84);
    let share = saturate(point.x / (sprite.tail + 2.0));
    let zigzag = (abs(fract(point.x * 0.5 - sprite.phase * 0.31831) - 0.5) * 4.0 - 1.0) * 0.36 * saturate(point.x * 0.8);
    let trail = min((0.62 * (1.0 - share) - abs(point.y - zigzag)) * 0.8, min(point.x + 0.6, sprite.tail + 2.0 - point.x));
    let depth = max(arrow, trail);
    return SpriteFill(depth, mix(sprite.color, sprite.core.rgb * 1.5, smoothstep(0.16, 0.46, depth)));
}

fn star_fill(sprite: Sprite) -> SpriteFill {
    let angle = atan2(sprite.point.y, sprite.point.x) + sprite.phase;
    let spike = abs(fract(angle * 1.11408) - 0.5) * 2.0;
    let reach = 0.42 + spike * spike * (0.62 + 0.26 * sin(angle * 3.0 + sprite.phase * 2.0));
    let from_middle = length(sprite.point);
    let color = mix(sprite.color, sprite.core.rgb, sprite_band(sprite, reach * 0.6, from_middle));
    return SpriteFill((reach - from_middle) * 0.6, color);
}

// It thins to nothing as its phase goes from 0 to 1.
fn ring_fill(sprite: Sprite) -> SpriteFill {
    let half_width = 0.1 * (1.0 - sprite.phase);
    return SpriteFill(half_width - abs(length(sprite.point) + half_width - 1.0), sprite.color);
}

fn puff_fill(sprite: Sprite) -> SpriteFill {
    let angle = atan2(sprite.point.y, sprite.point.x) + sprite.phase;
    let reach = 0.84 + 0.09 * abs(sin(angle * 3.5 + sin(angle * 2.0))) + 0.07 * sin(angle * 2.0 + 1.0);
    let lit = sprite_band(sprite, reach * 0.92, distance(sprite.point, sprite_light(sprite).xy * 0.3));
    let fire = (1.0 - smoothstep(0.25, 0.8, distance(sprite.point, sprite_light(sprite).xy * 0.15) / reach)) * sprite.core.a;
    return SpriteFill(reach - length(sprite.point), mix(sprite.color * (0.6 + 0.4 * lit), sprite.core.rgb * 1.3, fire));
}

// With premultiplied alpha.
fn sprite_color(shape: u32, sprite: Sprite) -> vec4f {
    var fill: SpriteFill;
    if has(BLOB_SPRITES) {
        fill = blob_fill(sprite);
    }
    if has(SHOT_SPRITES) {
        switch shape {
            case SPRITE_FLAME: { fill = flame_fill(sprite); }
            case SPRITE_SHARD: { fill = shard_fill(sprite); }
            case SPRITE_BOLT: { fill = bolt_fill(sprite); }
            default: {}
        }
    }
    if has(FLASH_SPRITES) {
        switch shape {
            case SPRITE_STAR: { fill = star_fill(sprite); }
            case SPRITE_RING: { fill = ring_fill(sprite); }
            case SPRITE_PUFF: { fill = puff_fill(sprite); }
            case SPRITE_STREAK: {
                let share = saturate(sprite.point.x / max(sprite.tail, 1.0));
                let width = 4.0 * share * (1.0 - share);
                return vec4f(sprite.color, 1.0) * width * smoothstep(0.0, 0.6, width - abs(sprite.point.y));
            }
            default: {}
        }
    }
    let inside = sprite_band(sprite, fill.depth, 0.0);
    let rim = min(sprite.rim, SPRITE_MAX_RIM * sprite.pixel * max(frame.height / 720.0, 0.6));
    let covered = sprite_band(sprite, fill.depth, -rim);
    return vec4f(fill.color * inside + (SPRITE_RIM_COLOR + sprite.color * 0.03) * (covered - inside), covered);
}
