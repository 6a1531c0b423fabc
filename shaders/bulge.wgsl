// The bulge in wet paint over a diver, with the waves that spread behind it.
//!use light.wgsl
//!use effects.wgsl
//!use scattering.wgsl

// The corners of the patch of paint that it lifts, in metres across and ahead.
const BULGE_FROM = vec2f(-1.1, -2.0);
const BULGE_TO = vec2f(1.1, 0.9);

struct BulgeVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) place: vec2f,
    @location(2) sun: vec4f,
    @location(3) @interpolate(flat) diver: u32,
}

// In heights of the bulge.
fn bulge_height(place: vec2f, diver: Diver) -> f32 {
    let length_scale = select(0.4, 0.4 + 0.45 * diver.pace, place.y < 0.0);
    let dome = place / vec2f(0.36, length_scale);
    let throb = 0.8 + 0.2 * diver.pace + 0.06 * sin(frame.hour * 4000.0);
    let behind = max(0.25 - place.y, 0.0);
    let off_wave = (abs(place.x) - 0.22 - 0.3 * behind) / 0.11;
    let along_wave = smoothstep(0.0, 0.5, behind) * smoothstep(0.0, 1.6, place.y - BULGE_FROM.y);
    let wave = exp(-off_wave * off_wave) * along_wave * (0.3 + 0.07 * sin(behind * 9.0 - frame.hour * 11000.0));
    return (exp(-dot(dome, dome) * 1.3) * throb + wave * diver.pace * effects.liquid.paint_wake) * diver.depth;
}

fn bulge_axes(diver: Diver) -> mat3x3f {
    return mat3x3f(cross(diver.heading, diver.normal), diver.heading, diver.normal);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> BulgeVaryings {
    let diver = effects.divers[instance];
    let place = mix(BULGE_FROM, BULGE_TO, grid_corner(index, BULGE_GRID_SIZE) / f32(BULGE_GRID_SIZE));
    let position = diver.position + bulge_axes(diver) * vec3f(place, bulge_height(place, diver) * effects.liquid.bulge + 0.02);
    return BulgeVaryings(frame.clip_from_world * vec4f(position, 1.0), position, place, daylight(frame.air, position), instance);
}

@fragment
fn fragment(input: BulgeVaryings) -> @location(0) vec4f {
    let diver = effects.divers[input.diver];
    let height = bulge_height(input.place, diver);
    let beside = vec2f(bulge_height(input.place + vec2f(0.01, 0.0), diver), bulge_height(input.place + vec2f(0.0, 0.01), diver));
    let normal = normalize(bulge_axes(diver) * vec3f((height - beside) * 130.0 * effects.liquid.bulge, 1.0));
    // A dark foot and a pale crest pick it out from the paint around it.
    let color = mix(diver.color * 0.55, diver.color * 1.1 + 0.06, smoothstep(0.05, 0.6, height));
    paint_coverage = 1.0;
    paint_tilt = normal - diver.normal;
    let lit = shade(Surface(input.position, normal, diver.normal, input.sun, frame.air.toward_sun, color, 0.7, max(frame.wet.gloss, 0.5)));
    return vec4f(fogged(lit, input.position), 1.0) * smoothstep(0.02, 0.14, height);
}
