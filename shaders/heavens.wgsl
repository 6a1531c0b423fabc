// Shared: the colour of the sky cube in a direction: its gradient, the nebula and the clouds.
//!use light.wgsl
//!use effects.wgsl

// The opacity of the sky's clouds along a ray. `density` is the blue channel of the sky cube there.
fn cloud_cover(ray: vec3f, density: f32) -> f32 {
    let cover = frame.sky.clouds + select(0.0, 0.22, ray.y < 0.0) * saturate(frame.sky.clouds * 4.0);
    return smoothstep(0.0, 0.09, density - (0.75 - 0.5 * cover)) * smoothstep(0.01, 0.2, abs(ray.y)) * 0.92 * step(0.001, cover);
}

// Rounded lobes, finer than the sky cube holds, to add to the density of its clouds.
fn cloud_lobes(ray: vec3f) -> f32 {
    let layer = ray.xz / (abs(ray.y) + 0.22);
    let lobes = abs(noises(vec3f(layer * 0.9, sign(ray.y) * 0.3)).rg - 0.5);
    return (lobes.x + lobes.y - 0.2) * 0.5 * effects.liquid.cloud_depth * smoothstep(0.03, 0.25, abs(ray.y));
}

// The colour of the sky along a ray.
fn heavens(ray: vec3f) -> vec3f {
    let noise = textureSampleLevel(sky_noise, clamped, ray, 0.0);
    let dense = noise.r * noise.r;
    var color = sky_gradient(ray);
    color += frame.sky.nebula_veil * dense * 0.5 + frame.sky.nebula_core * dense * noise.r * smoothstep(0.35, 0.7, noise.g) * 0.7;
    var density = noise.b;
    if DETAILED && has(CLOUDS) {
        density += cloud_lobes(ray);
    }
    let cover = cloud_cover(ray, density);
    if has(CLOUDS) && cover > 0.0 {
        // A cloud is lit where its density falls toward the sun. Clouds below the horizon are dimmer, so that platforms stand out.
        let toward = ray + frame.air.toward_sun * 0.02;
        var beyond = textureSampleLevel(sky_noise, clamped, toward, 0.0).b;
        if DETAILED {
            beyond += cloud_lobes(toward);
        }
        let lining = (1.0 - cover) * 0.5 * effects.liquid.silver_lining;
        let lit = saturate(0.66 + (density - beyond) * 7.0 - (density - 0.55) * 0.8 + lining) * select(1.0, 0.62 + 0.3 * effects.liquid.cloud_depth, ray.y < 0.0);
        color = mix(color, mix(mix(frame.sky.zenith, frame.sky.horizon, 0.55) * 0.95, frame.sky.cloud_color, lit), cover);
    }
    return color;
}
