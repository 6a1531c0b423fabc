// The endless water under a flat level, which mirrors the sky and the sun.
//!use liquid.wgsl

struct WaterVaryings {
    @builtin(position) clip: vec4f,
    // Homogeneous coordinates: w is 0 at the horizon.
    @location(0) homogeneous: vec4f,
}

// A fan of triangles, from under the eye to the horizon.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> WaterVaryings {
    let angle = f32(index / 3u + index % 3u) * (6.2831852 / f32(WATER_FAN_TRIANGLES));
    let homogeneous = select(vec4f(cos(angle), 0.0, sin(angle), 0.0), vec4f(0.0, frame.sky.water_height, 0.0, 1.0), index % 3u == 2u);
    return WaterVaryings(frame.clip_from_world * homogeneous, homogeneous);
}

@fragment
fn fragment(input: WaterVaryings) -> @location(0) vec4f {
    let position = input.homogeneous.xyz / max(input.homogeneous.w, 0.00001);
    let ray = normalize(position);
    // On a flat level `air.center` is the world's origin, so this keeps the ripples still as the eye moves.
    let world_position = position - frame.air.center;
    var slope = noises(world_position * 0.035 + frame.drift * 1.2).rg - 0.5;
    if DETAILED {
        slope += (noises(world_position * 0.11 - frame.drift * 2.0).ba - 0.5) * 0.6;
    }
    let waves = wavelets(world_position * 0.6, length(position) * 0.4);
    var tilt = slope * frame.sky.ripples / (1.0 + length(position) * 0.012) + waves.xz * frame.sky.ripples * 1.5;
    if DETAILED {
        tilt += wake_at(position).xz * effects.liquid.wakes * 0.7;
    }
    var mirrored = reflect(ray, normalize(vec3f(tilt.x, 1.0, tilt.y)));
    mirrored.y = abs(mirrored.y);
    let grazing = 1.0 - abs(ray.y);
    let lit = mix(1.0, sunlit(position, vec3f(0.0, 1.0, 0.0)), frame.shadow_strength);
    let body = frame.sky.nadir * (0.3 + 0.2 * lit + slope.x * 0.3 + waves.w * 0.5) * vec3f(0.35, 0.95, 0.8);
    let glint = frame.sun_light * lit * pow(max(dot(mirrored, frame.air.toward_sun), 0.0001), 400.0) * 8.0;
    var reflection = sky_gradient(mirrored);
    if DETAILED {
        let land = mirrored_land(position, normalize(mirrored + reflect(ray, vec3f(0.0, 1.0, 0.0)) * 2.0));
        reflection = mix(heavens(mirrored), land.rgb, land.a * effects.liquid.reflection);
    }
    return vec4f(fogged(mix(body, reflection, 0.22 + 0.7 * grazing * grazing * grazing * grazing) + glint, position), 1.0);
}
