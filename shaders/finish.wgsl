// The last pass: smooths edges, adds bloom, tone-maps, and encodes for the display.
//!use frame.wgsl

@group(1) @binding(0) var world: texture_2d<f32>;
@group(2) @binding(0) var bloom: texture_2d<f32>;

// Light up to here is shown exactly; brighter light is eased toward white.
const KNEE = 0.7;

fn seen(pixel: vec2i) -> f32 {
    let light = brightness(textureLoad(world, clamp(pixel, vec2i(0), vec2i(textureDimensions(world)) - 1), 0).rgb);
    return sqrt(light / (1.0 + light));
}

// Blurs along an edge and never across it. It stands in for multisampling.
fn smoothed(pixel: Screen, color: vec3f) -> vec3f {
    let at = vec2i(pixel.position.xy);
    let around = vec4f(seen(at + vec2i(-1, -1)), seen(at + vec2i(1, -1)), seen(at + vec2i(-1, 1)), seen(at + vec2i(1, 1)));
    let slope = vec2f(dot(around, vec4f(-1.0, 1.0, -1.0, 1.0)), dot(around, vec4f(-1.0, -1.0, 1.0, 1.0)));
    let contrast = length(slope);
    if contrast < 0.07 {
        return color;
    }
    let along = vec2f(-slope.y, slope.x) / contrast * 1.25 / vec2f(frame.width, frame.height);
    let sides = textureSampleLevel(world, clamped, pixel.uv + along, 0.0).rgb + textureSampleLevel(world, clamped, pixel.uv - along, 0.0).rgb;
    return (color + sides) / 3.0;
}

// Keeps the hue, and lets only very bright light wash out to white.
fn tone_mapped(color: vec3f) -> vec3f {
    let peak = max(max(color.r, color.g), max(color.b, 0.0001));
    let over = max(peak - KNEE, 0.0);
    let shown = min(peak, KNEE) + over / (1.0 + over / (1.0 - KNEE));
    return mix(color / peak, vec3f(1.0), over * over / (over * over + 14.0)) * shown;
}

@fragment
fn fragment(pixel: Screen) -> @location(0) vec4f {
    var color = textureLoad(world, vec2i(pixel.position.xy), 0).rgb;
    if frame.smooth_edges != 0u {
        color = smoothed(pixel, color);
    }
    color += textureSampleLevel(bloom, clamped, pixel.uv, 0.0).rgb * frame.bloom * 0.5;
    let from_middle = pixel.uv - 0.5;
    color *= frame.exposure * (1.0 - frame.vignette * dot(from_middle, from_middle) * 2.0);
    color = tone_mapped(max(mix(vec3f(brightness(color)), color, frame.saturation), vec3f(0.0)));

    let encoded = select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
    // Under one step of noise hides banding.
    let dither = fract(dot(pixel.position.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(encoded + dither * 0.98 / 255.0, 1.0);
}
