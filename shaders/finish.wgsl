// The last pass: smooths edges, adds bloom, tone-maps, encodes for the display, and adds the screen effects.
//!use light.wgsl

@group(1) @binding(0) var world: texture_2d<f32>;
@group(1) @binding(1) var bloom: texture_2d<f32>;
@group(1) @binding(2) var frost_pattern: texture_2d<f32>;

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

// The world, swaying and blurred with five taps. It is zoomed a little, so that the sway seldom shows its edge.
fn swimming(uv: vec2f) -> vec3f {
    let round = vec2f(frame.height / frame.width, 1.0);
    let at = (uv - 0.5) * (1.0 - 0.05 * frame.finish.drunk) + 0.5 + frame.finish.sway * round;
    let reach = frame.finish.blur * round;
    var sum = textureSampleLevel(world, clamped, at, 0.0).rgb;
    for (var tap = 0; tap < 4; tap++) {
        sum += textureSampleLevel(world, clamped, at + reach * vec2f(vec2i(tap & 1, tap >> 1) * 2 - 1) * 0.707, 0.0).rgb;
    }
    return sum / 5.0;
}

// `out` is the distance from the centre, in half heights of the picture, so that both effects are round.
fn with_effects(picture: vec3f, pixel: Screen, out: f32) -> vec3f {
    let finish = frame.finish;
    var color = picture;
    if finish.drunk > 0.0 {
        color = mix(color, finish.beer, mix(finish.beer_share.x, finish.beer_share.y, 0.5 + 0.5 * sin(out * 5.0 - finish.wave_phase)));
    }
    if finish.frost > 0.0 {
        let ice = textureLoad(frost_pattern, vec2i(pixel.position.xy), 0).r;
        let reach = mix(1.0, smoothstep(0.25, 1.75, out), finish.frost_edge);
        color = mix(color, mix(finish.frost_tint, vec3f(1.0), ice * ice * 0.45), finish.frost * reach * (0.3 + 0.62 * ice));
    }
    return color;
}

fn shadow_map_inset(picture: vec3f, place: vec2f) -> vec3f {
    let depth = textureLoad(shadow_map, vec2i(saturate(place) * vec2f(textureDimensions(shadow_map) - 1u)), 0);
    return select(picture * 0.4, vec3f(saturate((depth - 0.5) * 6.0 + 0.5)), all(place == saturate(place)));
}

@fragment
fn fragment(pixel: Screen) -> @location(0) vec4f {
    let finish = frame.finish;
    var color = textureLoad(world, vec2i(pixel.position.xy), 0).rgb;
    if finish.smooth_edges != 0u {
        color = smoothed(pixel, color);
    }
    if has(EFFECTS) && finish.drunk > 0.0 {
        color = swimming(pixel.uv);
    }
    let from_middle = pixel.uv - 0.5;
    let round = from_middle * vec2f(frame.width / frame.height, 1.0);
    if frame.view % 3u == 0u {
        if finish.bloom > 0.0 {
            color += textureSampleLevel(bloom, clamped, pixel.uv, 0.0).rgb * finish.bloom * 0.5;
        }
        color = mix(color, finish.wash.rgb, finish.wash.a);
        color = mix(color, finish.flash.rgb, finish.flash.a * saturate(dot(from_middle, from_middle) * 3.5 - 0.15));
        color *= finish.exposure * (1.0 - finish.vignette * dot(from_middle, from_middle) * 2.0);
        color = tone_mapped(max(mix(vec3f(brightness(color)), color, finish.saturation), vec3f(0.0)));
    }
    color = select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
    if has(EFFECTS) {
        color = with_effects(color, pixel, length(round) * 2.0);
    }
    if has(DEBUG) && frame.view == 3u {
        color = shadow_map_inset(color, round * 1.1 + 0.5);
    }
    // Under one step of noise hides banding.
    let dither = fract(dot(pixel.position.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(color + dither * 0.98 / 255.0, 1.0);
}
