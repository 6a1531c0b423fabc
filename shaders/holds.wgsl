// Shared: the holds that mark the walls of a climbable box or model.
//!use light.wgsl
//!use noise.wgsl
//!use shapes.wgsl

// Metres between holds, across and up.
const HOLD_SPACING = vec2f(0.8, 0.55);
const HOLD_RADIUS = 0.15;
const HOLD_YELLOW = vec3f(1.0, 0.62, 0.02);
const HOLD_RED = vec3f(0.95, 0.13, 0.04);
// It keeps them bright in shade.
const HOLD_GLOW = 0.2;
// A face is a wall if it looks up or down by no more than this sine.
const HOLD_MAX_LEAN = 0.52;

// Lays staggered rows of holds on a surface, and returns how much of this pixel they cover.
fn add_holds(surface: ptr<function, Surface>, point: BlockPoint) -> f32 {
    let is_wall = step(abs(dot((*surface).normal, (*surface).up)), HOLD_MAX_LEAN);
    var cells = along_face(point.local, paint_face_of(local_normal(point)) / 2u) / HOLD_SPACING;
    cells.x += 0.5 * floor(cells.y);
    let chance = fract(random_at(vec3i(vec2i(floor(cells)), 5)) * vec4f(1.0, 61.0, 977.0, 3721.0));
    let offset = (fract(cells) - 0.5 - (chance.xy - 0.5) * vec2f(0.35, 0.16)) * HOLD_SPACING;

    // A lump that is wider than it is tall, with a flat top to grip.
    let tilted = offset + (chance.z - 0.5) * 0.6 * vec2f(-offset.y, offset.x);
    let radius = HOLD_RADIUS * (0.8 + 0.35 * chance.w);
    let distance = length(tilted * vec2f(1.0, select(1.15, 1.9, tilted.y > 0.0)));
    // From far off they blend to a tint.
    let blended = smoothstep(0.12, 0.4, point.blur);
    let cover = is_wall * mix(within(distance, radius, point.blur), 0.3, blended);
    let shadow = is_wall * (1.0 - blended) * (1.0 - smoothstep(0.9, 1.35, length((tilted + vec2f(0.0, 0.04)) * vec2f(1.0, 1.25)) / radius));

    let lit = mix(0.8 + 0.5 * tilted.y / radius, 0.8, blended) * (1.0 - 0.75 * within(length(tilted), 0.018, point.blur));
    let color = mix(HOLD_YELLOW, HOLD_RED, mix(step(0.6, fract(chance.x * 7.0)), 0.4, blended)) * lit;
    (*surface).color = mix((*surface).color * (1.0 - 0.65 * shadow), color, cover);
    return cover;
}
