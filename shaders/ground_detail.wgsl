// Shared: the detail of ground from close by: strata in cliffs, patches in grass, ripples in sand and glints in snow.
//!use ground.wgsl
//!use effects.wgsl
//!use noise.wgsl

// For each sRGB colour, the shares of grass, sand and snow in ground of that colour. The rest is rock.
@group(0) @binding(6) var ground_materials: texture_3d<f32>;

// Radians of phase in each metre of rippled sand.
const SAND_RIPPLE_RATE = 14.0;
// From close by, darker ground is lifted toward this brightness, so that its shape can be read at night.
const DARKEST_GROUND = 0.07;
const GLINTS_PER_METRE = 14.0;

// The shares of grass, sand, snow and rock. The colour's alpha is its glow.
fn material_of(color: vec4f, steep: f32) -> vec4f {
    let size = f32(textureDimensions(ground_materials).x);
    let srgb = 1.055 * pow(saturate(color.rgb), vec3f(1.0 / 2.4)) - 0.055;
    var shares = textureSampleLevel(ground_materials, clamped, (srgb * (size - 1.0) + 0.5) / size, 0.0).rgb;
    shares *= (1.0 - steep) * saturate(1.0 - color.a * 30.0);
    // No grass grows without air.
    shares.x *= step(0.0001, brightness(ground.air.scattering));
    return vec4f(shares, saturate(1.0 - shares.x - shares.y - shares.z));
}

// Broad patches of drier and of lusher ground. `noise` is from `patch_noise`.
fn with_patches(color: vec3f, noise: vec4f, grass: f32) -> vec3f {
    let dry = smoothstep(0.52, 0.6, noise.r);
    let lush = smoothstep(0.52, 0.6, noise.g) * (1.0 - dry);
    let tint = mix(vec3f(1.0), vec3f(1.35, 1.12, 0.85), dry) * mix(vec3f(1.0), vec3f(0.55, 0.76, 0.9), lush);
    return color * mix(vec3f(1.0), tint, effects.ground.patches * (0.3 + 0.7 * grass));
}

fn patch_noise(from_center: vec3f) -> vec4f {
    return noises(from_center * 0.033);
}

// Layers of rock, each of its own shade and each with a ledge. `layers` counts them from the planet's centre.
fn add_strata(surface: ptr<function, Surface>, layers: f32, amount: f32) {
    let blur = fwidth(layers);
    let shade = fract(floor(layers) * 0.618) - 0.5;
    let ledge = smoothstep(0.72, 0.9, fract(layers)) - 1.2 * (1.0 - smoothstep(0.0, 0.14 + blur, fract(layers)));
    let visible = amount * effects.ground.strata * (1.0 - smoothstep(0.25, 0.7, blur));
    (*surface).color *= 1.0 + (shade * vec3f(0.85, 0.7, 0.55) + ledge * 0.3) * visible;
}

// From -1 to 1, with sharp crests. The two axes are blended, since each fails at its own poles.
fn sand_ripple(from_center: vec3f, up: vec3f, warp: f32) -> vec4f {
    let first = effects.ground.downwind;
    let second = vec3f(-0.6, 0.48, 0.64);
    let share = smoothstep(0.7, 0.8, abs(dot(up, first)));
    let phases = vec2f(dot(from_center, first), dot(from_center, second)) * SAND_RIPPLE_RATE + warp;
    let slopes = cos(phases + 0.6 * sin(phases)) * vec2f(1.0 - share, share);
    return vec4f(first * slopes.x + second * slopes.y, slopes.x + slopes.y);
}

// Ice crystals, each of which flashes toward some directions.
fn snow_glint(position: vec3f, from_center: vec3f, blur: f32) -> f32 {
    let cells = from_center * GLINTS_PER_METRE;
    let chance = random_at(vec3i(floor(cells)));
    let flash = sin(dot(normalize(position), vec3f(23.0, 31.0, 19.0)) + chance * 900.0 + frame.hour * 700.0);
    let spot = 1.0 - smoothstep(0.1, 0.3, length(fract(cells) - 0.5));
    return step(0.8, chance) * smoothstep(0.5, 1.0, flash) * spot * (1.0 - smoothstep(0.04, 0.12, blur));
}

// Changes the colour and the normal, and returns the light that glints give off.
fn add_ground_detail(surface: ptr<function, Surface>, from_center: vec3f, steep: f32, color: vec4f) -> vec3f {
    let layers = length(from_center) / effects.ground.layer;
    let from_orbit = smoothstep(60.0, 160.0, length((*surface).position));
    let lift = DARKEST_GROUND / clamp(brightness(color.rgb), 0.25 * DARKEST_GROUND, DARKEST_GROUND);
    (*surface).color *= mix(1.0, lift, saturate(effects.ground.patches * 2.0) * (1.0 - from_orbit));
    if !DETAILED {
        add_strata(surface, layers, steep);
        return vec3f(0.0);
    }
    let position = (*surface).position;
    let up = (*surface).up;
    let blur = length(fwidth(position));
    let near = 1.0 - smoothstep(0.1, 0.45, blur);
    let material = material_of(color, steep);
    let broad = patch_noise(from_center);
    let middle = noises(from_center * 0.14) - 0.5;
    let fine = noises(from_center * 0.6) - 0.5;
    let patches = effects.ground.patches * near;

    let sloping = 1.0 - smoothstep(0.8, 0.93, dot((*surface).normal, up));
    add_strata(surface, layers + 0.45 * sin(layers * 1.7) + broad.b * 4.0 + middle.w * 0.8, max(steep, material.w * sloping));
    var albedo = mix(with_patches((*surface).color, broad + middle * 0.12, material.x), (*surface).color, from_orbit);
    albedo *= 1.0 + patches * fine.w * dot(material, vec4f(0.7, 0.2, 0.05, 0.6));

    // Rock is broken into slabs, along the contours of two channels of noise.
    let to_crack = min(abs(middle.x + fine.x * 0.08), abs(middle.y + fine.y * 0.08));
    let crack = (1.0 - smoothstep(0.0, 0.008 + blur * 0.2, to_crack)) * smoothstep(0.4, 0.55, broad.a);
    let slab = sign(middle.x + fine.x * 0.08) * 0.1 + sign(middle.y + fine.y * 0.08) * 0.06;
    albedo *= 1.0 + material.w * patches * (slab - 0.6 * crack) * (1.0 - 0.6 * steep);

    let ripple = sand_ripple(from_center, up, middle.z * 10.0 + broad.b * 22.0);
    let rippled = (material.y + 0.45 * material.z) * effects.ground.sand_ripples * (0.45 + 0.55 * smoothstep(0.35, 0.55, broad.a)) * (1.0 - smoothstep(0.1, 0.35, blur));
    albedo *= 1.0 + 0.19 * ripple.w * rippled;
    // Snow lies in drifts, each blue on its lee side. It is kept off pure white, which would hide them.
    let drift = fract(middle.w * 2.2 + broad.b * 5.0);
    let lee = smoothstep(0.35, 0.92, drift) * (1.0 - smoothstep(0.92, 0.97 + blur, drift)) * smoothstep(-0.15, 0.15, middle.x);
    albedo *= mix(vec3f(1.0), mix(vec3f(0.72, 0.76, 0.82), vec3f(0.3, 0.44, 0.72), lee), saturate(material.z * patches * 2.2));
    let slope = ripple.xyz * rippled * 0.2 + (fine.xyz * material.w * 0.9 + middle.xyz * material.z * 1.3) * patches;
    (*surface).normal = normalize((*surface).normal + slope - up * dot(slope, up));
    (*surface).color = albedo;
    let glinting = (material.z + 0.1 * material.y) * effects.ground.sparkle;
    return vec3f(2.6, 2.9, 3.4) * snow_glint(position, from_center, blur) * glinting;
}
