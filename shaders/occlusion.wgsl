// Screen-space ambient occlusion, from a depth prepass at half size: an estimate for each pixel, and then a blur.
//!use effects.wgsl

@group(1) @binding(0) var prepass_depth: texture_depth_2d;
@group(1) @binding(1) var noisy_occlusion: texture_2d<f32>;

const OCCLUSION_TAPS = 14.0;
// What lies under this sine above the surface does not occlude it, so that a hill's facets stay clean.
const OCCLUSION_BIAS = 0.12;
// The depth that stands for the sky, in metres. It must fit a 16-bit float.
const SKY_DEPTH = 60000.0;

fn position_at(texel: vec2i) -> vec3f {
    let size = vec2i(textureDimensions(prepass_depth));
    let depth = textureLoad(prepass_depth, clamp(texel, vec2i(0), size - 1), 0);
    let screen = (vec2f(texel) + 0.5) / vec2f(size) * 2.0 - 1.0;
    let ray = frame.view_forward + frame.view_right * screen.x - frame.view_up * screen.y;
    return ray * min(CAMERA_NEAR_PLANE / max(depth, 1e-9), SKY_DEPTH);
}

// The step to whichever neighbour along an axis is on the same surface.
fn tangent_at(texel: vec2i, position: vec3f, axis: vec2i) -> vec3f {
    let after = position_at(texel + axis) - position;
    let before = position - position_at(texel - axis);
    return select(after, before, dot(before, before) < dot(after, after));
}

@fragment
fn estimate(pixel: Screen) -> @location(0) vec4f {
    let texel = vec2i(pixel.position.xy);
    let position = position_at(texel);
    let depth = dot(position, frame.view_forward);
    let normal = normalize(cross(tangent_at(texel, position, vec2i(0, 1)), tangent_at(texel, position, vec2i(1, 0))));
    let height = f32(textureDimensions(prepass_depth).y);
    // It reaches further at a distance, where a small corner would be under a pixel.
    let wanted = effects.occlusion_radius * (1.0 + depth * 0.025);
    let metres_per_texel = 2.0 * length(frame.view_up) * depth / height;
    let radius = min(wanted, 0.15 * height * metres_per_texel);

    // Each pixel of a 4 by 4 tile turns the spiral differently, and the blur averages the tile.
    let turn = f32((texel.x & 3) * 4 + (texel.y & 3)) / 16.0;
    var occluded = 0.0;
    for (var tap = 0.0; tap < OCCLUSION_TAPS; tap += 1.0) {
        let angle = tap * 2.39996 + turn * 6.28319;
        let reach = (tap + fract(turn * 7.0) + 0.2) / OCCLUSION_TAPS;
        let offset = vec2f(cos(angle), sin(angle)) * max(reach * reach * radius / metres_per_texel, 1.5);
        let to_sample = position_at(texel + vec2i(round(offset))) - position;
        let distance = max(length(to_sample), 1e-5);
        occluded += saturate(dot(to_sample, normal) / distance - OCCLUSION_BIAS) * saturate(2.0 - 1.4 * distance / radius);
    }
    let openness = saturate(1.0 - 2.6 * occluded / OCCLUSION_TAPS);
    return vec4f(select(openness, 1.0, depth > 0.5 * SKY_DEPTH), depth, 0.0, 0.0);
}

// A bilateral blur, which does not cross from one surface to another.
@fragment
fn blur(pixel: Screen) -> @location(0) vec4f {
    let texel = vec2i(pixel.position.xy);
    let last = vec2i(textureDimensions(noisy_occlusion)) - 1;
    let depth = textureLoad(noisy_occlusion, texel, 0).g;
    var sum = vec2f(0.0);
    for (var index = 0; index < 16; index++) {
        let sample = textureLoad(noisy_occlusion, clamp(texel + vec2i(index & 3, index >> 2) - 2, vec2i(0), last), 0).rg;
        sum += vec2f(sample.r, 1.0) * saturate(1.0 - abs(sample.g - depth) / (0.05 + 0.07 * depth));
    }
    return vec4f(sum.x / sum.y, depth, 0.0, 0.0);
}
