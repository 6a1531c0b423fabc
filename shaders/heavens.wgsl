// Shared: the colour of the sky cube in a direction: its gradient, the nebula and the clouds.
//!use light.wgsl

// The opacity of the sky's clouds along a ray. `density` is the blue channel of the sky cube there.
fn cloud_cover(ray: vec3f, density: f32) -> f32 {
    let cover = frame.sky.clouds + select(0.0, 0.22, ray.y < 0.0) * saturate(frame.sky.clouds * 4.0);
    return smoothstep(0.0, 0.09, density - (0.75 - 0.5 * cover)) * smoothstep(0.01, 0.2, abs(ray.y)) * 0.92 * step(0.001, cover);
}

// The colour of the sky along a ray.
fn heavens(ray: vec3f) -> vec3f {
    let noise = textureSampleLevel(sky_noise, clamped, ray, 0.0);
    let dense = noise.r * noise.r;
    var color = sky_gradient(ray);
    color += frame.sky.nebula_veil * dense * 0.5 + frame.sky.nebula_core * dense * noise.r * smoothstep(0.35, 0.7, noise.g) * 0.7;
    let cover = cloud_cover(ray, noise.b);
    if has(CLOUDS) && cover > 0.0 {
        // A cloud is lit where its density falls toward the sun. Clouds below the horizon are dimmer, so that platforms stand out.
        let beyond = textureSampleLevel(sky_noise, clamped, ray + frame.air.toward_sun * 0.02, 0.0).b;
        let lit = saturate(0.66 + (noise.b - beyond) * 7.0 - (noise.b - 0.55) * 0.8) * select(1.0, 0.62, ray.y < 0.0);
        color = mix(color, mix(mix(frame.sky.zenith, frame.sky.horizon, 0.55) * 0.95, frame.sky.cloud_color, lit), cover);
    }
    return color;
}
