// A planet's ground: coloured by height and latitude, with cliffs and paint.
//!use ground.wgsl
//!use paint.wgsl

struct Facet {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // The place in the table of colours.
    @location(1) uv: vec2f,
    @location(2) normal: vec3f,
    @location(3) sun: vec4f,
    @location(4) haze: vec4f,
    @location(5) @interpolate(flat) paint_face: vec4f,
    // The place on its cube face, times the depth below that face, and the depth.
    @location(6) on_face: vec3f,
}

@vertex
fn shadow(@location(0) local: vec3f) -> @builtin(position) vec4f {
    return frame.shadow_from_world * vec4f(local + ground.air.center, 1.0);
}

@vertex
fn vertex(@location(0) local: vec3f, @location(1) normal_and_wobble: vec4f, @builtin(instance_index) face: u32) -> Facet {
    let position = local + ground.air.center;
    let height = (length(local) - ground.lowest) / max(ground.highest - ground.lowest, 0.001 * ground.lowest);
    let latitude = saturate(asin(clamp(normalize(local).y, -1.0, 1.0)) / 3.14159 + 0.5 + normal_and_wobble.w * ground.border);
    let size = vec2f(textureDimensions(colors));
    let uv = (vec2f(height, latitude) * (size - vec2f(1.0, 2.0)) + 0.5) / size;
    let on_face = select(select(local.xyz, local.zxy, face < 4u), local.yzx, face < 2u);
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    return Facet(clip, position, uv, normal_and_wobble.xyz, sun_on_ground(position), haze_before(position), ground.paint_faces[face], on_face);
}

@fragment
fn fragment(facet: Facet) -> @location(0) vec4f {
    let flat = normalize(cross(dpdy(facet.position), dpdx(facet.position)));
    let normal = normalize(mix(flat, facet.normal, ground.smooth_shading));
    let out = facet.position - ground.air.center;
    let up = normalize(out);
    let steep = 1.0 - smoothstep(ground.cliff_cos - 0.04, ground.cliff_cos + 0.02, dot(normal, up));
    let by_height = textureSampleLevel(colors, clamped, facet.uv, 0.0);
    // The colour varies a little even on a plain, so that the ground shows how fast it passes.
    var grain = 0.055 * sin(dot(flat, vec3f(61.0, 47.0, 73.0)));
    if has(SMOOTH) && ground.smooth_shading > 0.0 {
        grain = (smoothstep(0.4, 0.6, noises(out * 0.13).r) - 0.5) * 0.2 / (1.0 + length(facet.position) * 0.03);
    }
    let earth = mix(by_height.rgb, ground.cliff, steep) * (1.0 + grain);

    var surface = Surface(facet.position, normal, up, facet.sun, ground.air.toward_sun, earth, 0.04, 0.0);
    var glow = by_height.a * 4.0 * (1.0 - steep);
    if has(PAINT) && frame.wet.any > 0.0 {
        glow *= 1.0 - add_paint(&surface, facet.paint_face, facet.on_face.xy / abs(facet.on_face.z), out);
    }
    let color = (shade(surface) + earth * glow) * (1.0 - facet.haze.a) + facet.haze.rgb;
    return vec4f(viewed(fogged(color, facet.position), facet.position, surface.normal), 1.0);
}

@fragment
fn wire() -> @location(0) vec4f {
    return WIRE;
}
