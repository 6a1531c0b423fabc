// Shared: how a planet's seas, lakes and rivers are lit, whether they are water or lava.
//!use ground.wgsl
//!use liquid.wgsl

const CRUST_COLOR = vec3f(0.045, 0.03, 0.035);

// One point on a liquid's surface.
struct Liquid {
    position: vec3f,
    normal: vec3f,
    sun: vec4f,
    // From the colour table. Alpha is glow.
    color: vec4f,
    // Each from 0 to 1.
    foam: f32,
    opacity: f32,
    // Noise from -0.5 to 0.5, which moves with it.
    swirl: vec4f,
}

// The sky of the planet, with its clouds, as seen from a point on the water.
fn mirrored_sky(position: vec3f, ray: vec3f, sun: vec4f) -> vec3f {
    var air = ground.air;
    air.center -= position;
    let glow = scattered(air, ray, 1e9, 3.0);
    let sky = heavens(ray) * (1.0 - glow.a) * 1.5 + glow.rgb + effects.key_light * 0.1 * (1.0 - sun.a);
    let ahead = dot(air.center, ray);
    let to_clouds = ahead + sqrt(max(ground.cloud_radius * ground.cloud_radius - dot(air.center, air.center) + ahead * ahead, 0.0));
    let cloud = smoothstep(0.0, 1.0, cloud_thickness(cloud_noise(normalize(ray * to_clouds - air.center)))) * step(0.001, ground.cloud_cover);
    return mix(sky, ground.cloud_color * (sun.rgb * 0.6 + frame.sky_light * 0.6), cloud * 0.8);
}

// The colour before any haze, and the opacity.
fn shade_liquid(liquid: Liquid) -> vec4f {
    let position = liquid.position;
    let anchor = position - ground.air.center;
    let up = normalize(anchor);
    let distance = length(position);
    let glow = liquid.color.a * COLOR_TABLE_MAX_GLOW;
    let molten = smoothstep(0.4, 0.7, glow) * step(0.001, effects.liquid.crust);

    let waves = wavelets(anchor, distance) * (1.0 - molten);
    var wake = vec4f(0.0);
    if DETAILED {
        wake = wake_at(position) * effects.liquid.wakes;
    }
    let froth = wake.w * (0.6 + 2.5 * (waves.x + waves.z + liquid.swirl.w * 0.3));
    let foam = max(liquid.foam * (1.0 - 0.6 * molten), smoothstep(0.1, 0.3, froth) * 0.65);
    var crust = Crust(0.0, 0.0, 0.0, vec3f(0.0));
    if molten > 0.0 {
        crust = lava_crust(anchor, liquid.swirl, distance);
        crust.cover *= molten * (1.0 - foam);
    }
    let normal = normalize(liquid.normal + waves.xyz + wake.xyz * 0.45 + crust.tilt * crust.cover);
    let caustics = waves.w * (1.1 - liquid.opacity);
    let body = mix(liquid.color.rgb + caustics * 0.9, mix(vec3f(0.95), liquid.color.rgb * 2.0 + 0.3, saturate(glow)), foam);
    // What glows takes little of the sun, which would turn it pale.
    let albedo = mix(body * (1.0 - 0.85 * molten), CRUST_COLOR + liquid.color.rgb * 0.02, crust.cover);
    let shine = ground.glint * (1.0 - foam) * (1.0 - molten);
    var color = shade(Surface(position, normal, up, liquid.sun, ground.air.toward_sun, albedo, 0.0, shine));
    let heat = crust.heat * crust.heat;
    let hottest = mix(body, sqrt(body) * vec3f(1.1, 0.8, 0.1), molten * crust.vein);
    color += glow * (1.0 + liquid.swirl.x * 2.0) * mix(hottest * (1.0 + molten * (0.9 * crust.vein - 0.3)), body * body * 0.45 * heat, crust.cover);

    let grazing = 1.0 - abs(dot(normal, position)) / distance;
    var fresnel = grazing * grazing * grazing * grazing * ground.glint * (1.0 - molten);
    if effects.liquid.water == 0.0 || !DETAILED {
        color += (frame.sky_light * 0.4 + ground.air.scattering * 0.6) * fresnel * liquid.sun.a;
    } else {
        // Stronger than Schlick's term, since on a small planet water is seldom seen at a glancing angle.
        fresnel = saturate((0.08 + 0.92 * grazing * grazing * grazing) * saturate(shine * 2.0) * effects.liquid.reflection) * (1.0 - molten);
        var ray = reflect(position / distance, normalize(mix(up, normal, 0.4)));
        ray = normalize(ray + up * max(0.02 - dot(ray, up), 0.0));
        let land = mirrored_land(position, ray);
        color = mix(color, mix(mirrored_sky(position, ray, liquid.sun), land.rgb, land.a), fresnel * (1.0 - 0.7 * smoothstep(80.0, 200.0, distance)));
    }
    return vec4f(color, saturate(max(liquid.opacity, foam) + fresnel + glow + caustics * 0.5));
}
