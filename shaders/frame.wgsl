// Shared: what every pass knows about the frame. Positions are relative to the eye, and colours are linear.
//
// The program fills these structs, so their fields must stay as they are. A `spare_` field is padding.
// Constants in capitals that no shader declares come from the program: see docs/look.md.

struct Frame {
    clip_from_world: mat4x4f,
    shadow_from_world: mat4x4f,
    // The ray through a pixel is forward + right * x + up * y, with x and y from -1 to 1.
    view_right: vec3f,
    width: f32,
    view_up: vec3f,
    height: f32,
    view_forward: vec3f,
    pixels_per_point: f32,
    sun_light: vec3f,
    highlight: f32,
    sky_light: vec3f,
    shininess: f32,
    bounce_light: vec3f,
    rim: f32,
    blob_center: vec3f,
    blob_radius: f32,
    // An offset for animating noise. It moves round a closed loop, so it never jumps.
    drift: vec3f,
    // Runs from 0 to 2 pi each hour. The sine of any whole multiple of it is continuous.
    hour: f32,
    night_light: f32,
    shadow_strength: f32,
    // The radius of the shadow filter, in the shadow map's texture coordinates.
    shadow_spread: f32,
    // The size of a shadow texel in metres, widened by the filter. It scales the normal bias.
    shadow_texel: f32,
    shadow_taps: u32,
    blob_darkness: f32,
    // One of the DEBUG_VIEW_ constants.
    view: u32,
    spare_a: f32,
    // The atmosphere of the planet that the eye is on.
    air: Air,
    sun: Sun,
    sky: Sky,
    clouds: Clouds,
    wet: Wet,
    finish: Finish,
}

// A planet's atmosphere, from the radius `ground` to the radius `top`. With no scattering there is none.
struct Air {
    center: vec3f,
    ground: f32,
    // The optical depth of each colour, straight up from the ground.
    scattering: vec3f,
    top: f32,
    toward_sun: vec3f,
    haze: f32,
    sunset: f32,
    // 1 on a planet, and 0 where down is -Y.
    is_planet: f32,
    spare_a: f32,
    spare_b: f32,
}

struct Sun {
    center: vec3f,
    radius: f32,
    core: vec3f,
    spots: f32,
    edge: vec3f,
    arcs: f32,
    // Particle lifetimes since the game began: the whole number, and the fraction.
    cycle: u32,
    phase: f32,
    particles: u32,
    particle_light: f32,
    corona: f32,
    boiling: f32,
    spare_a: f32,
    spare_b: f32,
}

struct Sky {
    zenith: vec3f,
    stars: f32,
    horizon: vec3f,
    fog_density: f32,
    nadir: vec3f,
    clouds: f32,
    nebula_veil: vec3f,
    water_height: f32,
    nebula_core: vec3f,
    ripples: f32,
    cloud_color: vec3f,
    spare_a: f32,
}

// What the clouds of all planets share.
struct Clouds {
    softness: f32,
    edge: f32,
    shadow: f32,
    // Radians that they have rotated round their planet.
    turned: f32,
    // The noise offset that makes them form and dissolve.
    boil: vec3f,
    spare_a: f32,
}

// Wet paint.
struct Wet {
    first_team: vec3f,
    solid_from: f32,
    second_team: vec3f,
    rim_from: f32,
    roughness: f32,
    grain: f32,
    gloss: f32,
    relief: f32,
    mottle: f32,
    // 1 if there is any paint to draw, and otherwise 0.
    any: f32,
    spare_a: f32,
    spare_b: f32,
}

// Post-processing.
struct Finish {
    frost_tint: vec3f,
    frost: f32,
    beer: vec3f,
    drunk: f32,
    // A tint over the whole screen, and one from its edges. Alpha is the blend factor.
    wash: vec4f,
    flash: vec4f,
    julia: vec2f,
    julia_span: f32,
    julia_escape: f32,
    sway: vec2f,
    blur: f32,
    wave_phase: f32,
    beer_share: vec2f,
    frost_edge: f32,
    julia_iterations: u32,
    bloom: f32,
    bloom_threshold: f32,
    exposure: f32,
    saturation: f32,
    vignette: f32,
    smooth_edges: u32,
    spare_a: f32,
    spare_b: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var repeating: sampler;
@group(0) @binding(3) var comparing: sampler_comparison;
@group(0) @binding(4) var noise_volume: texture_3d<f32>;

// The features of this permutation of the pass: PATTERNS, PAINT and the others of the program's `features.rs`.
// A branch on `has` is compiled away. A software driver runs both sides of any other branch.
override FEATURES: u32 = ALL_SHADER_FEATURES;

fn has(feature: u32) -> bool {
    return (FEATURES & feature) != 0u;
}

struct Screen {
    @builtin(position) position: vec4f,
    // From (0, 0) at the top left to (1, 1).
    @location(0) uv: vec2f,
}

// A full-screen triangle on the far plane.
@vertex
fn screen(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

// Relative luminance.
fn brightness(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// Four independent channels of noise from 0 to 1. They have four features to a unit, and tile every unit.
fn noises(point: vec3f) -> vec4f {
    return textureSampleLevel(noise_volume, repeating, point, 0.0);
}

// The position of a vertex in a grid of quads that is drawn as a triangle list.
fn grid_corner(index: u32, columns: u32) -> vec2f {
    let corner = index % 6u;
    let square = index / 6u;
    return vec2f(vec2u(square % columns + ((0x16u >> corner) & 1u), square / columns + ((0x34u >> corner) & 1u)));
}

// The same, for a grid that is drawn as one triangle strip for each row.
fn strip_corner(index: u32, row: u32) -> vec2f {
    return vec2f(vec2u(index >> 1u, row + (index & 1u)));
}
