// Shared: single Rayleigh and Mie scattering in a planet's air, which thins with height.
//!use frame.wgsl

// Scale heights from the ground to the top of the air.
const THINNING = 4.5;

// The air mass between a point and the sun, where straight up from the ground is 1. It approximates the Chapman function.
fn air_toward_sun(air: Air, from_center: vec3f) -> f32 {
    let scale = (air.top - air.ground) / THINNING;
    let radius = max(length(from_center), air.ground) / scale;
    let sun_height = dot(normalize(from_center), air.toward_sun);
    let upward = sqrt(radius) / (sqrt(radius) * abs(sun_height) + 1.0) * exp(air.ground / scale - radius);
    let grazing = radius * sqrt(max(1.0 - sun_height * sun_height, 0.0));
    let depth = select(2.0 * sqrt(grazing) * exp(min(air.ground / scale - grazing, 8.0)) - upward, upward, sun_height >= 0.0);
    // A small planet has too little air to redden a low sun, so the air mass near the horizon is exaggerated.
    let low = 1.0 - saturate(sun_height * 1.6);
    return depth * (0.1 + air.sunset * 4.5 * low * low * low);
}

// The sunlight that reaches a point, and in alpha 0 at night to 1 by day.
fn daylight(air: Air, position: vec3f) -> vec4f {
    let from_center = position - air.center;
    let day = mix(1.0, smoothstep(-0.3, 0.1, dot(normalize(from_center), air.toward_sun)), air.is_planet);
    return vec4f(frame.sun_light * day * exp(-air.scattering * min(air_toward_sun(air, from_center) * 0.55, 6.0)), day);
}

// Ray-marches from the eye, up to `limit`. Returns the in-scattered light, and in alpha 1 minus the transmittance.
fn scattered(air: Air, ray: vec3f, limit: f32, steps: f32) -> vec4f {
    let ahead = dot(air.center, ray);
    let chord = sqrt(max(air.top * air.top - dot(air.center, air.center) + ahead * ahead, 0.0));
    let near = max(ahead - chord, 0.0);
    let scale = (air.top - air.ground) / THINNING;
    let stride = max(min(ahead + chord, limit) - near, 0.0) / steps;
    var light = vec3f(0.0);
    var transmittance = vec3f(1.0);
    for (var step = 0.5; step < steps; step += 1.0) {
        let from_center = ray * (near + stride * step) - air.center;
        let density = max(exp(min(air.ground - length(from_center), 0.0) / scale) - exp(-THINNING), 0.0);
        let step_transmittance = exp(-air.scattering * density * stride / scale * 0.6);
        let day = smoothstep(-0.5, -0.05, dot(normalize(from_center), air.toward_sun));
        light += transmittance * (1.0 - step_transmittance) * (exp(-air.scattering * min(air_toward_sun(air, from_center), 9.0)) * day + vec3f(0.012, 0.013, 0.022));
        transmittance *= step_transmittance;
    }
    let toward = dot(ray, air.toward_sun);
    let mie = air.haze * 0.1 / pow(1.49 - 1.4 * toward, 1.5);
    let warm = vec3f(light.r * 4.0, light.r * 0.9 + light.g * 0.35, light.r * 0.3 + light.b * 0.15);
    return vec4f((light * (1.25 + 0.35 * toward * toward) + warm * mie * 1.6) * brightness(frame.sun_light), 1.0 - transmittance.g);
}
