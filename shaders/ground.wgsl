// Shared: what the passes that draw a planet know about it.
//!use light.wgsl
//!use scattering.wgsl

// One planet. The program fills this struct, so its fields must stay as they are.
struct Ground {
    air: Air,
    cliff: vec3f,
    cliff_cos: f32,
    // The radii that the colour table spans, and how far noise moves a biome's border.
    lowest: f32,
    highest: f32,
    border: f32,
    smooth_shading: f32,
    // The sea's radius, or 0, and the depth that its colours span.
    sea: f32,
    sea_depth: f32,
    foam: f32,
    waves: f32,
    cloud_color: vec3f,
    cloud_cover: f32,
    cloud_radius: f32,
    cloud_scale: f32,
    glint: f32,
    seed: f32,
    ring_color: vec3f,
    ring_opacity: f32,
    ring_axis: vec3f,
    ring_inner: f32,
    ring_outer: f32,
    spare_a: f32,
    spare_b: f32,
    spare_c: f32,
    // The rectangle of each cube face in the paint atlas.
    paint_faces: array<vec4f, 6>,
}

@group(1) @binding(0) var<uniform> ground: Ground;
// The colour table: height across and latitude down, with the sea by depth in the last row. Alpha is glow.
@group(1) @binding(1) var colors: texture_2d<f32>;

// The cloud noise in a direction from the centre. `cloud_thickness` applies the cover to it.
fn cloud_noise(up: vec3f) -> f32 {
    let turned = vec3f(mat2x2f(cos(frame.clouds.turned), sin(frame.clouds.turned), -sin(frame.clouds.turned), cos(frame.clouds.turned)) * up.xz, up.y * 1.5);
    let point = turned * ground.cloud_scale * 0.25 + ground.seed * 7.0;
    let broad = noises(point + frame.clouds.boil);
    if !DETAILED {
        return broad.r * 0.72 + 0.14;
    }
    return broad.r * 0.66 + noises(point * 2.9 + (broad.gba - 0.5) * 0.45 - frame.clouds.boil).g * 0.34;
}

fn cloud_thickness(noise: f32) -> f32 {
    return (noise - mix(0.64, 0.33, ground.cloud_cover)) / (frame.clouds.softness * 0.36);
}

// The sunlight on the ground or the sea, under the clouds.
fn sun_on_ground(position: vec3f) -> vec4f {
    var sun = daylight(ground.air, position);
    if ground.cloud_cover > 0.0 {
        let from_center = position - ground.air.center;
        let overhead = normalize(from_center + ground.air.toward_sun * max(ground.cloud_radius - length(from_center), 0.0));
        sun = vec4f(sun.rgb * (1.0 - frame.clouds.shadow * smoothstep(0.0, 1.0, cloud_thickness(cloud_noise(overhead)))), sun.a);
    }
    return sun;
}

// Aerial perspective between the eye and the ground. It is weaker than in the sky, so that the land keeps its colours.
fn haze_before(position: vec3f) -> vec4f {
    if ground.air.scattering.g + ground.air.scattering.b + ground.air.scattering.r == 0.0 {
        return vec4f(0.0);
    }
    let air = scattered(ground.air, normalize(position), length(position), select(1.0, 2.0, DETAILED));
    return air * (0.08 + 0.8 * air.a * air.a);
}
