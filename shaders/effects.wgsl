// Shared: what the passes know about the lights, the liquids and the detail on the ground.
//
// The program fills these structs, so their fields must stay as they are. An effect that is switched off has strength 0.
//!use frame.wgsl

struct Effects {
    far_shadow_from_world: mat4x4f,
    // The key light of the night side. It reaches `key_range` metres from the centre of the eye's planet.
    key_light: vec3f,
    key_range: f32,
    toward_key: vec3f,
    // The size of a texel of the far shadow map in metres, or 0 if there is none.
    far_shadow_texel: f32,
    // The light from the glowing sea of the eye's planet, and that sea's radius.
    lava_light: vec3f,
    lava_radius: f32,
    // The shadow maps are drawn from one light at a time. These say how far each may use them.
    sun_shadows: f32,
    key_shadows: f32,
    occlusion: f32,
    contact_shadow: f32,
    occlusion_radius: f32,
    bloom_roll_off: f32,
    lamp_count: u32,
    ripple_count: u32,
    walker_count: u32,
    ground: GroundEffects,
    liquid: LiquidEffects,
    motes: MoteEffects,
    grade: ColorGrade,
    lamps: array<Lamp, MAX_LAMPS>,
    ripples: array<WakeRing, MAX_RIPPLES>,
    // The feet of whoever stands near, and their radius.
    walkers: array<vec4f, MAX_WALKERS>,
    divers: array<Diver, MAX_DIVERS>,
}

struct GroundEffects {
    // A unit vector. What the wind moves takes the part of it that is level there.
    downwind: vec3f,
    grass_height: f32,
    wind: f32,
    parting: f32,
    flowers: f32,
    pebbles: f32,
    strata: f32,
    layer: f32,
    sand_ripples: f32,
    sparkle: f32,
    patches: f32,
}

struct LiquidEffects {
    // 1 if the group is on.
    wet_paint: f32,
    paint_edges: f32,
    paint_reflection: f32,
    paint_wake: f32,
    bulge: f32,
    water: f32,
    wavelets: f32,
    reflection: f32,
    wakes: f32,
    caustics: f32,
    crust: f32,
    plate: f32,
    // The noise offset that shifts the plates of lava.
    lava_drift: vec3f,
    // 1 if the land has been drawn into `mirrored_world`.
    has_mirror: f32,
    cloud_depth: f32,
    silver_lining: f32,
}

struct MoteEffects {
    // The amounts of pollen, dust, snow and embers, from 0 to 1.
    amounts: vec4f,
    // Where the eye is in the box that they repeat in, from 0 to 1.
    eye: vec3f,
    size: f32,
    up: vec3f,
    wind: f32,
}

// It works on gamma-encoded colour.
struct ColorGrade {
    gain: vec3f,
    contrast: f32,
    shadows: vec3f,
    highlights: vec3f,
}

// A point light.
struct Lamp {
    position: vec3f,
    range: f32,
    color: vec3f,
}

// A ring that spreads over water or paint.
struct WakeRing {
    center: vec3f,
    radius: f32,
    // The normal of the surface that it is on.
    normal: vec3f,
    height: f32,
}

struct Diver {
    position: vec3f,
    // From 0 to 1 as it goes under.
    depth: f32,
    normal: vec3f,
    // From 0 at rest to 1 at full speed.
    pace: f32,
    heading: vec3f,
    color: vec3f,
}

@group(0) @binding(5) var<uniform> effects: Effects;

// How much of the pixel paint covers, and how its normal differs from that of what is under it. `add_paint` sets them for `shade`.
var<private> paint_coverage: f32;
var<private> paint_tilt: vec3f;

// Where a point is on the screen, from (0, 0) at the top left to (1, 1), and then its depth in metres.
fn screen_position(position: vec3f) -> vec3f {
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    return vec3f(clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5, clip.w);
}

// The slope that the rings of wakes give a surface, and then how near the point is to a crest, from 0 to 1.
fn wake_at(position: vec3f) -> vec4f {
    var wake = vec4f(0.0);
    for (var index = 0u; index < effects.ripple_count; index++) {
        let ripple = effects.ripples[index];
        let offset = position - ripple.center;
        let distance = length(offset);
        let across = (distance - ripple.radius) / (0.1 + 0.1 * ripple.radius);
        let off_surface = saturate(1.5 - 2.0 * abs(dot(offset, ripple.normal)));
        let envelope = ripple.height * exp(-0.6 * across * across) * off_surface;
        wake += vec4f(offset / max(distance, 0.01) * sin(across * 2.2), max(cos(across * 2.2), 0.0)) * envelope;
    }
    return wake;
}
