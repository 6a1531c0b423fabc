// The sky behind everything: its gradient, the nebula, clouds, the sun and the planets' glow.
//!use light.wgsl

fn with_clouds(sky: vec3f, ray: vec3f, density: f32) -> vec3f {
    let cover = frame.clouds + select(0.0, 0.35, ray.y < 0.0) * saturate(frame.clouds * 4.0);
    let thickness = density - (0.75 - 0.5 * cover);
    // Where the cloud thins toward the sun, it is lit.
    let beyond = textureSampleLevel(sky_noise, clamped, ray + frame.toward_sun * 0.02, 0.0).b;
    let lit = saturate(0.62 + (density - beyond) * 7.0 + thickness * select(-0.8, 0.9, ray.y < 0.0));
    let cloud = mix(mix(frame.zenith, frame.horizon, 0.55) * 0.95, frame.cloud_color, lit);
    return mix(sky, cloud, smoothstep(0.0, 0.09, thickness) * smoothstep(0.01, 0.2, abs(ray.y)) * 0.92);
}

@fragment
fn fragment(pixel: Screen) -> @location(0) vec4f {
    let ray = normalize(frame.view_forward + frame.view_right * (pixel.uv.x * 2.0 - 1.0) + frame.view_up * (1.0 - pixel.uv.y * 2.0));
    let noise = textureSampleLevel(sky_noise, clamped, ray, 0.0);
    let dense = noise.r * noise.r;
    var color = sky_gradient(ray);
    color += frame.nebula_veil * dense * 0.5 + frame.nebula_core * dense * noise.r * smoothstep(0.35, 0.7, noise.g) * 0.7;

    let off_sun = distance(ray, frame.toward_sun);
    color += frame.sun_light * (14.0 * (1.0 - smoothstep(0.032, 0.036, off_sun)) + 0.0016 / (off_sun * off_sun + 0.002));
    if frame.clouds > 0.0 {
        color = with_clouds(color, ray, noise.b);
    }
    return vec4f(color + planet_glow(ray), 1.0);
}
