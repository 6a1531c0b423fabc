// A planet's clouds: a shell of noise that drifts, forms and dissolves, with a Fresnel edge.
//!use cumulus.wgsl
//!use local_light.wgsl

struct CloudVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) sun: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> CloudVaryings {
    let angles = strip_corner(index, row) / vec2f(f32(CLOUD_GRID_COLUMNS), f32(CLOUD_GRID_ROWS)) * vec2f(6.2831853, 3.1415927);
    let up = vec3f(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
    let position = ground.air.center + up * (ground.cloud_radius + select(0.0, cumulus_depth(), DETAILED));
    // Clouds are lit by the sunlight near the ground, so that they take the colours of a sunset.
    return CloudVaryings(frame.clip_from_world * vec4f(position, 1.0), position, daylight(ground.air, ground.air.center + up * ground.air.ground * 1.02));
}

// The night's key light, on clouds over a place.
fn key_on_clouds(up: vec3f) -> vec3f {
    return effects.key_light * key_light_share(distance(ground.air.center, frame.air.center) * 2.0, up, ground.air.toward_sun);
}

// A thin edge glows, the more the nearer it is to being in front of the light.
fn silver_lining(ray: vec3f, toward_light: vec3f, thickness: f32) -> f32 {
    let toward = 0.5 + 0.5 * dot(ray, toward_light);
    return (1.0 - smoothstep(0.0, 1.0, thickness)) * (0.25 + 1.1 * toward * toward * toward) * effects.liquid.silver_lining;
}

fn cumulus_color(ray: vec3f, is_near_side: bool) -> vec4f {
    let cloud = march_cumulus(ray, is_near_side);
    let up = normalize(cloud.position - ground.air.center);
    let sun = daylight(ground.air, ground.air.center + up * ground.air.ground * 1.04);
    // Light scatters through a cloud, so it wraps far past the terminator.
    let sunward = smoothstep(-0.9, 0.5, dot(cloud.normal, ground.air.toward_sun));
    let keyward = smoothstep(-0.9, 0.6, dot(cloud.normal, effects.toward_key));
    // Light from the ground and from the bright side of the sky gives the underside its form.
    let sideways = 0.5 + 0.5 * dot(cloud.normal, normalize(ground.air.toward_sun - up * (0.3 + dot(up, ground.air.toward_sun))));
    var light = sun.rgb * (vec3f(0.3, 0.27, 0.3) * sideways + 0.62 * sunward + silver_lining(ray, ground.air.toward_sun, cloud.peak * 2.0) * 0.6);
    light += key_on_clouds(up) * (0.22 * sideways * sideways + 0.5 * keyward + silver_lining(ray, effects.toward_key, cloud.peak * 2.0) * 0.6);
    light += frame.sky_light * vec3f(1.0, 0.9, 1.25) * (0.25 + 0.75 * sun.a) * (0.8 + 0.3 * cloud.height);
    light += vec3f(0.1, 0.1, 0.3) * frame.night_light * (1.0 - sun.a) * 0.2 + effects.lava_light * 0.12 * saturate(-dot(cloud.normal, up));
    let opacity = smoothstep(0.0, 0.2, cloud.peak) * smoothstep(2.0, 12.0, length(cloud.position));
    return vec4f(fogged(ground.cloud_color * light, cloud.position), 1.0) * opacity * 0.96;
}

@fragment
fn fragment(input: CloudVaryings) -> @location(0) vec4f {
    let up = normalize(input.position - ground.air.center);
    let distance = length(input.position);
    let facing = -dot(up, input.position) / distance;
    if DETAILED && cumulus_depth() > 0.0 {
        let ray = input.position / distance;
        let is_within = length(ground.air.center) < ground.cloud_radius + cumulus_depth();
        let own = cumulus_color(ray, facing > 0.0);
        // From inside the shell there is no near side to draw, so the far side draws both.
        if is_within && length(ground.air.center) > ground.cloud_radius {
            let first = cumulus_color(ray, true);
            return first + own * (1.0 - first.a);
        }
        return own;
    }
    let fresnel = pow(1.0 - min(abs(facing), 0.999), 3.0) * frame.clouds.edge;
    let thickness = cloud_thickness(cloud_noise(up));
    // Seen from below, thick cloud is darker. Clouds fade out near the eye, and at the shell's silhouette.
    let shadow = select(0.4 * smoothstep(0.6, 2.2, thickness), 0.22 * (1.0 - smoothstep(0.4, 1.8, thickness)), facing > 0.0);
    let opacity = smoothstep(0.0, 1.0, thickness * (1.0 + fresnel * 2.0)) * smoothstep(1.0, 8.0, distance) * smoothstep(0.05, 0.45, abs(facing));
    let lining = silver_lining(input.position / distance, ground.air.toward_sun, thickness * 0.6) * step(facing, 0.0) * 0.5;
    let sun = input.sun.rgb * (0.45 + 0.4 * saturate(dot(up, ground.air.toward_sun) + 0.3));
    let light = (sun + key_on_clouds(up) * 0.25) * (1.0 - shadow + fresnel * 0.4 + lining);
    let ambient = frame.sky_light * (0.3 + 0.5 * input.sun.a) + vec3f(0.1, 0.14, 0.3) * frame.night_light * (1.0 - input.sun.a);
    return vec4f(fogged(ground.cloud_color * (light + ambient), input.position), 1.0) * opacity * 0.92;
}
