// Shared: single Rayleigh and Mie scattering in a planet's air, which thins with height.
//!use frame.wgsl

// Scale heights from the ground to the top of the air.
const THINNING = 4.5;

// How much air lies between a point and the sun, in looks straight up from the ground. It is a fit to Chapman's function.
fn air_toward_sun(air: Air, out: vec3f) -> f32 {
    let scale = (air.top - air.ground) / THINNING;
    let radius = max(length(out), air.ground) / scale;
    let rise = dot(normalize(out), air.toward_sun);
    let upward = sqrt(radius) / (sqrt(radius) * abs(rise) + 1.0) * exp(air.ground / scale - radius);
    let grazing = radius * sqrt(max(1.0 - rise * rise, 0.0));
    let depth = select(2.0 * sqrt(grazing) * exp(min(air.ground / scale - grazing, 8.0)) - upward, upward, rise >= 0.0);
    // The air of so small a planet is too short to redden the sun, so low light is given further to go.
    let low = 1.0 - saturate(rise * 1.6);
    return depth * (0.1 + air.sunset * 4.5 * low * low * low);
}

// The sunlight at a place, and in alpha how much it is day there.
fn daylight(air: Air, position: vec3f) -> vec4f {
    let out = position - air.center;
    let day = mix(1.0, smoothstep(-0.3, 0.1, dot(normalize(out), air.toward_sun)), air.is_planet);
    return vec4f(frame.sun_light * day * exp(-air.scattering * min(air_toward_sun(air, out) * 0.55, 6.0)), day);
}

// The light that the air adds along a ray from the eye, up to `limit`, and in alpha the share that it hides.
fn scattered(air: Air, ray: vec3f, limit: f32, steps: f32) -> vec4f {
    let ahead = dot(air.center, ray);
    let chord = sqrt(max(air.top * air.top - dot(air.center, air.center) + ahead * ahead, 0.0));
    let near = max(ahead - chord, 0.0);
    let scale = (air.top - air.ground) / THINNING;
    let stride = max(min(ahead + chord, limit) - near, 0.0) / steps;
    var light = vec3f(0.0);
    var through = vec3f(1.0);
    for (var step = 0.5; step < steps; step += 1.0) {
        let out = ray * (near + stride * step) - air.center;
        let density = max(exp(min(air.ground - length(out), 0.0) / scale) - exp(-THINNING), 0.0);
        let passed = exp(-air.scattering * density * stride / scale * 0.6);
        let day = smoothstep(-0.5, -0.05, dot(normalize(out), air.toward_sun));
        light += through * (1.0 - passed) * (exp(-air.scattering * min(air_toward_sun(air, out), 9.0)) * day + vec3f(0.012, 0.013, 0.022));
        through *= passed;
    }
    let toward = dot(ray, air.toward_sun);
    let mie = air.haze * 0.1 / pow(1.49 - 1.4 * toward, 1.5);
    let warm = vec3f(light.r * 4.0, light.r * 0.9 + light.g * 0.35, light.r * 0.3 + light.b * 0.15);
    return vec4f((light * (1.25 + 0.35 * toward * toward) + warm * mie * 1.6) * brightness(frame.sun_light), 1.0 - through.g);
}
