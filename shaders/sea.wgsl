// A planet's sea: the ground's own triangles, lifted to sea level, so that each point knows its depth.
//!use ground.wgsl

struct Swell {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) depth: f32,
    @location(2) sun: vec4f,
    @location(3) haze: vec4f,
}

@vertex
fn vertex(@location(0) local: vec3f) -> Swell {
    let position = normalize(local) * ground.sea + ground.air.center;
    return Swell(frame.clip_from_world * vec4f(position, 1.0), position, ground.sea - length(local), sun_on_ground(position), haze_before(position));
}

@fragment
fn fragment(swell: Swell) -> @location(0) vec4f {
    let out = swell.position - ground.air.center;
    let up = normalize(out);
    let distance = length(swell.position);
    let near = 1.0 / (1.0 + distance * 0.02);
    let ripple = noises(out * 0.06 + frame.drift * 1.5) - 0.5;
    let normal = normalize(up + ripple.xyz * ground.waves * (0.15 + 0.85 * near));

    let size = vec2f(textureDimensions(colors));
    let deep = saturate(swell.depth / ground.sea_depth + ripple.w * 0.12);
    let water = textureSampleLevel(colors, clamped, vec2f(deep * (size.x - 1.0) + 0.5, size.y - 0.5) / size, 0.0);
    // A rim along the shore, and lines that roll in toward it.
    let shore = swell.depth / max(ground.foam * 0.7, 0.0001) + ripple.w * 0.9;
    let rolling = smoothstep(0.72, 0.9, sin(shore * 7.0 + frame.hour * 900.0)) * (1.0 - smoothstep(0.4, 1.3, shore));
    let foam = max(1.0 - smoothstep(0.2, 0.3, shore), rolling * 0.7) * step(0.001, ground.foam);

    let paint = mix(water.rgb, mix(vec3f(0.95), water.rgb * 2.0 + 0.3, saturate(water.a * 4.0)), foam);
    var color = shade(Surface(swell.position, normal, up, swell.sun, ground.air.toward_sun, paint, 0.0, ground.glint * (1.0 - foam)));
    let slant = 1.0 - abs(dot(normal, swell.position)) / distance;
    let mirror = slant * slant * slant * slant * ground.glint;
    color += paint * water.a * 4.0 * (1.0 + ripple.x * 2.0) + (frame.sky_light * 0.4 + ground.air.scattering * 0.6) * mirror * swell.sun.a;
    let opacity = saturate(max(mix(0.5, 0.97, saturate(deep * 2.5)), foam) + mirror + water.a * 4.0);
    return vec4f(fogged(color * (1.0 - swell.haze.a) + swell.haze.rgb, swell.position), 1.0) * opacity;
}
