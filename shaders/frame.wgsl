// Shared: what every pass knows about the frame. Positions are relative to the eye, and colours are linear.

struct Frame {
    clip_from_world: mat4x4f,
    shadow_from_world: mat4x4f,
    // The ray through a pixel is forward + right * x + up * y, with x and y from -1 to 1.
    view_right: vec3f, width: f32,
    view_up: vec3f, height: f32,
    view_forward: vec3f, pixels_per_point: f32,
    toward_sun: vec3f, time: f32,
    sun_light: vec3f, highlight: f32,
    sky_light: vec3f, shininess: f32,
    bounce_light: vec3f, rim: f32,
    down_toward: vec3f, on_planet: f32,
    blob_center: vec3f, blob_radius: f32,
    zenith: vec3f, stars: f32,
    horizon: vec3f, fog_density: f32,
    nadir: vec3f, night_light: f32,
    nebula_veil: vec3f, shadow_strength: f32,
    nebula_core: vec3f, shadow_spread: f32,
    cloud_color: vec3f, clouds: f32,
    glow_color: vec3f, glow_count: u32,
    shadow_texel: f32, shadow_taps: u32, blob_darkness: f32, smooth_edges: u32,
    bloom: f32, bloom_threshold: f32, exposure: f32, saturation: f32,
    vignette: f32, spare_a: f32, spare_b: f32, spare_c: f32,
    // Each planet's centre and radius.
    glows: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var repeating: sampler;
@group(0) @binding(3) var comparing: sampler_comparison;

struct Screen {
    @builtin(position) position: vec4f,
    // From (0, 0) at the top left to (1, 1).
    @location(0) uv: vec2f,
}

// One triangle that covers the picture, infinitely far away.
@vertex
fn screen(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn brightness(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}
