// Shared: the waves and reflections of water, and the crust of lava.
//!use heavens.wgsl
//!use local_light.wgsl
//!use noise.wgsl

// The land and the sky as they were drawn before any water, at half size.
@group(2) @binding(6) var mirrored_world: texture_2d<f32>;

const MIRROR_STEPS = 18;

// The slope of the small waves at a point, and in w the brightness of the caustics under them.
fn wavelets(anchor: vec3f, distance: f32) -> vec4f {
    if !DETAILED {
        return vec4f(0.0);
    }
    let first = noises(anchor * 0.17 + frame.drift * 2.2) - 0.5;
    let second = noises(anchor * 0.41 + first.yzw * 0.15 - frame.drift * 3.4) - 0.5;
    let near = 1.0 / (1.0 + distance * 0.06);
    let net = 1.0 - smoothstep(0.0, 0.045, abs(first.w + second.w * 0.3));
    return vec4f((first.xyz * 0.34 + second.xyz * 0.26) * effects.liquid.wavelets * near, net * net * near * effects.liquid.caustics);
}

// Screen-space reflection: marches a ray through the depth of what was drawn. Alpha is how sure the hit is.
fn mirrored_land(position: vec3f, ray: vec3f) -> vec4f {
    if !DETAILED || effects.liquid.has_mirror == 0.0 {
        return vec4f(0.0);
    }
    let size = vec2f(textureDimensions(occlusion_map));
    var clear = 0.0;
    var stride = 0.12 + 0.012 * length(position);
    var growth = 1.45;
    var hit = vec3f(0.0);
    for (var step = 0; step < MIRROR_STEPS; step++) {
        let screen = screen_position(position + ray * (clear + stride));
        let is_on_screen = screen.z > 0.0 && all(screen.xy == saturate(screen.xy));
        let behind = screen.z - textureLoad(occlusion_map, vec2i(saturate(screen.xy) * (size - 0.01)), 0).g;
        if is_on_screen && behind > 0.0 && behind < 0.4 + 1.5 * stride {
            // From the first hit on, it homes in by bisection.
            hit = vec3f(screen.xy, 1.0);
            growth = 0.5;
        } else {
            clear += stride;
        }
        stride *= growth;
    }
    let to_border = min(hit.xy, 1.0 - hit.xy);
    return vec4f(textureSampleLevel(mirrored_world, clamped, hit.xy, 0.0).rgb, hit.z * smoothstep(0.0, 0.05, min(to_border.x, to_border.y)));
}

// The distances to the nearest and the second nearest site of a Voronoi diagram, and a random number for the nearest.
fn nearest_plates(point: vec3f) -> vec3f {
    var found = vec3f(9.0, 9.0, 0.0);
    for (var index = 0; index < 27; index++) {
        let cell = floor(point) + vec3f(vec3i(index % 3, index / 3 % 3, index / 9) - 1);
        let chance = random_at(vec3i(cell));
        let to_site = distance(cell + fract(chance * vec3f(13.0, 211.0, 3407.0)), point);
        found = select(vec3f(found.x, min(found.y, to_site), found.z), vec3f(to_site, found.x, chance), to_site < found.x);
    }
    return found;
}

struct Crust {
    // 1 on a plate, and 0 in a crack.
    cover: f32,
    // From 1 at the edge of a plate to 0 in its middle.
    heat: f32,
    // 1 along the middle of a crack, where fresh lava wells up.
    vein: f32,
    tilt: vec3f,
}

// `swirl` is noise from -0.5 to 0.5. Without DETAILED the cracks are its contours, which costs nothing more.
fn lava_crust(anchor: vec3f, swirl: vec4f, distance: f32) -> Crust {
    var to_crack = min(abs(swirl.x), abs(swirl.y)) * 4.0;
    var tilt = vec3f(0.0);
    if DETAILED {
        let wobble = noises(anchor * 0.25 / effects.liquid.plate + effects.liquid.lava_drift * 0.3) - 0.5;
        let plates = nearest_plates(anchor / effects.liquid.plate + wobble.xyz * 0.45 + effects.liquid.lava_drift);
        to_crack = plates.y - plates.x;
        tilt = (fract(plates.z * vec3f(7.0, 53.0, 331.0)) - 0.5) * 0.4 + (noises(anchor * 0.5).xyz - 0.5) * 0.9;
    }
    let width = (1.0 - effects.liquid.crust) * (0.2 + 0.7 * smoothstep(0.05, 0.35, swirl.z));
    let cover = smoothstep(0.0, 0.025 + distance * 0.002, to_crack - width);
    // From orbit a sea of lava should still glow.
    return Crust(cover * mix(1.0, 0.55, smoothstep(40.0, 160.0, distance)), 1.0 - smoothstep(0.0, 0.22, to_crack - width), 1.0 - smoothstep(0.0, 0.8 * width + 0.01, to_crack), tilt);
}
