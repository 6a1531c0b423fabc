// The last pass: smooths edges, adds bloom, tone-maps, encodes for the display, and adds the screen effects.
//!use light.wgsl
//!use effects.wgsl

@group(1) @binding(0) var world: texture_2d<f32>;
@group(1) @binding(1) var bloom: texture_2d<f32>;
@group(1) @binding(2) var frost_pattern: texture_2d<f32>;

// Tone mapping is linear up to this brightness, and compresses what is brighter.
const KNEE = 0.7;

// The perceptual luminance of a pixel, for finding edges.
fn luma_at(pixel: vec2i) -> f32 {
    let light = brightness(textureLoad(world, clamp(pixel, vec2i(0), vec2i(textureDimensions(world)) - 1), 0).rgb);
    return sqrt(light / (1.0 + light));
}

// Anti-aliasing in the manner of FXAA, for when there is no multisampling: it blurs along an edge, not across it.
fn anti_aliased(pixel: Screen, color: vec3f) -> vec3f {
    let center = vec2i(pixel.position.xy);
    let corners = vec4f(luma_at(center + vec2i(-1, -1)), luma_at(center + vec2i(1, -1)), luma_at(center + vec2i(-1, 1)), luma_at(center + vec2i(1, 1)));
    let gradient = vec2f(dot(corners, vec4f(-1.0, 1.0, -1.0, 1.0)), dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)));
    let contrast = length(gradient);
    if contrast < 0.07 {
        return color;
    }
    let along = vec2f(-gradient.y, gradient.x) / contrast * 1.25 / vec2f(frame.width, frame.height);
    let sides = textureSampleLevel(world, clamped, pixel.uv + along, 0.0).rgb + textureSampleLevel(world, clamped, pixel.uv - along, 0.0).rgb;
    return (color + sides) / 3.0;
}

// Keeps the hue, and lets only very bright light wash out to white.
fn tone_mapped(color: vec3f) -> vec3f {
    let peak = max(max(color.r, color.g), max(color.b, 0.0001));
    let excess = max(peak - KNEE, 0.0);
    let mapped = min(peak, KNEE) + excess / (1.0 + excess / (1.0 - KNEE));
    return mix(color / peak, vec3f(1.0), excess * excess / (excess * excess + 14.0)) * mapped;
}

// The drunk effect's view: the world swayed, and blurred with five taps. It is zoomed a little, so that the sway seldom shows its edge.
fn drunk_view(uv: vec2f) -> vec3f {
    let aspect_corrected = vec2f(frame.height / frame.width, 1.0);
    let center = (uv - 0.5) * (1.0 - 0.05 * frame.finish.drunk) + 0.5 + frame.finish.sway * aspect_corrected;
    let extent = frame.finish.blur * aspect_corrected;
    var sum = textureSampleLevel(world, clamped, center, 0.0).rgb;
    for (var tap = 0; tap < 4; tap++) {
        sum += textureSampleLevel(world, clamped, center + extent * vec2f(vec2i(tap & 1, tap >> 1) * 2 - 1) * 0.707, 0.0).rgb;
    }
    return sum / 5.0;
}

// Adds the drunk tint and the frost. `radius` is the distance from the centre, in half heights of the screen.
fn with_effects(base: vec3f, pixel: Screen, radius: f32) -> vec3f {
    let finish = frame.finish;
    var color = base;
    if finish.drunk > 0.0 {
        color = mix(color, finish.beer, mix(finish.beer_share.x, finish.beer_share.y, 0.5 + 0.5 * sin(radius * 5.0 - finish.wave_phase)));
    }
    if finish.frost > 0.0 {
        let ice = textureLoad(frost_pattern, vec2i(pixel.position.xy), 0).r;
        let extent = mix(1.0, smoothstep(0.25, 1.75, radius), finish.frost_edge);
        color = mix(color, mix(finish.frost_tint, vec3f(1.0), ice * ice * 0.45), finish.frost * extent * (0.3 + 0.62 * ice));
    }
    return color;
}

// Linear to sRGB.
fn encoded_for_display(color: vec3f) -> vec3f {
    // A fit to the curve, which square roots make cheaper than the power. It is within half an 8-bit step.
    let root = sqrt(color);
    var curve = 0.81646 * root + 0.3129 * sqrt(root) - 0.04963 * color - 0.08011;
    if DETAILED {
        curve = 1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055;
    }
    return select(curve, color * 12.92, color <= vec3f(0.0031308));
}

// Colour grading: white balance, contrast about the middle grey, and split toning.
fn graded(color: vec3f) -> vec3f {
    let grade = effects.grade;
    let toning = mix(grade.shadows, grade.highlights, saturate(brightness(color)));
    return saturate((color * grade.gain - 0.5) * grade.contrast + 0.5 + toning);
}

fn shadow_map_inset(base: vec3f, uv: vec2f) -> vec3f {
    let depth = textureLoad(shadow_map, vec2i(saturate(uv) * vec2f(textureDimensions(shadow_map) - 1u)), 0);
    return select(base * 0.4, vec3f(saturate((depth - 0.5) * 6.0 + 0.5)), all(uv == saturate(uv)));
}

@fragment
fn fragment(pixel: Screen) -> @location(0) vec4f {
    let finish = frame.finish;
    var color = textureLoad(world, vec2i(pixel.position.xy), 0).rgb;
    if finish.smooth_edges != 0u {
        color = anti_aliased(pixel, color);
    }
    if has(EFFECTS) && finish.drunk > 0.0 {
        color = drunk_view(pixel.uv);
    }
    let from_middle = pixel.uv - 0.5;
    let aspect_corrected = from_middle * vec2f(frame.width / frame.height, 1.0);
    if frame.view == DEBUG_VIEW_LIT || frame.view == DEBUG_VIEW_SHADOW_MAP {
        if finish.bloom > 0.0 {
            // It levels off, so that no amount of fire veils what is behind it.
            let glare = textureSampleLevel(bloom, clamped, pixel.uv, 0.0).rgb * 0.5;
            color += glare / (1.0 + effects.bloom_roll_off * max(glare.r, max(glare.g, glare.b))) * finish.bloom;
        }
        color = mix(color, finish.wash.rgb, finish.wash.a);
        color = mix(color, finish.flash.rgb, finish.flash.a * saturate(dot(from_middle, from_middle) * 3.5 - 0.15));
        color *= finish.exposure * (1.0 - finish.vignette * dot(from_middle, from_middle) * 2.0);
        color = tone_mapped(max(mix(vec3f(brightness(color)), color, finish.saturation), vec3f(0.0)));
    }
    color = encoded_for_display(color);
    if frame.view == DEBUG_VIEW_LIT {
        color = graded(color);
    }
    if has(EFFECTS) {
        color = with_effects(color, pixel, length(aspect_corrected) * 2.0);
    }
    if has(DEBUG) && frame.view == DEBUG_VIEW_SHADOW_MAP {
        color = shadow_map_inset(color, aspect_corrected * 1.1 + 0.5);
    }
    // Dithering by just under one 8-bit step hides banding.
    let dither = fract(dot(pixel.position.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(color + dither * 0.98 / 255.0, 1.0);
}
