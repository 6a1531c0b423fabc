// A planet's ground: coloured by height and latitude, with cliffs and paint.
//!use ground.wgsl
//!use paint.wgsl

struct TerrainVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Coordinates in the colour table.
    @location(1) uv: vec2f,
    @location(2) normal: vec3f,
    @location(3) sun: vec4f,
    @location(4) haze: vec4f,
    @location(5) @interpolate(flat) paint_face: vec4f,
    // The position in its cube face's axes. Dividing x and y by z projects it onto the face.
    @location(6) on_face: vec3f,
}

@vertex
fn shadow(@location(0) local: vec3f) -> @builtin(position) vec4f {
    return frame.shadow_from_world * vec4f(local + ground.air.center, 1.0);
}

@vertex
fn vertex(@location(0) local: vec3f, @location(1) normal_and_wobble: vec4f, @builtin(instance_index) face: u32) -> TerrainVaryings {
    let position = local + ground.air.center;
    let height = (length(local) - ground.lowest) / max(ground.highest - ground.lowest, 0.001 * ground.lowest);
    let latitude = saturate(asin(clamp(normalize(local).y, -1.0, 1.0)) / 3.14159 + 0.5 + normal_and_wobble.w * ground.border);
    let size = vec2f(textureDimensions(colors));
    let uv = (vec2f(height, latitude) * (size - vec2f(1.0, 2.0)) + 0.5) / size;
    let on_face = select(select(local.xyz, local.zxy, face < 4u), local.yzx, face < 2u);
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    return TerrainVaryings(clip, position, uv, normal_and_wobble.xyz, sun_on_ground(position), haze_before(position), ground.paint_faces[face], on_face);
}

@fragment
fn fragment(input: TerrainVaryings) -> @location(0) vec4f {
    let flat = normalize(cross(dpdy(input.position), dpdx(input.position)));
    let normal = normalize(mix(flat, input.normal, ground.smooth_shading));
    let from_center = input.position - ground.air.center;
    let up = normalize(from_center);
    let steep = 1.0 - smoothstep(ground.cliff_cos - CLIFF_BLEND_OFFSET, ground.cliff_cos + (CLIFF_BLEND_WIDTH - CLIFF_BLEND_OFFSET), dot(normal, up));
    let by_height = textureSampleLevel(colors, clamped, input.uv, 0.0);
    // The colour varies a little even on a plain, so that the player can judge speed from it.
    var grain = 0.055 * sin(dot(flat, vec3f(61.0, 47.0, 73.0)));
    if has(SMOOTH) && ground.smooth_shading > 0.0 {
        grain = (smoothstep(0.4, 0.6, noises(from_center * 0.13).r) - 0.5) * 0.2 / (1.0 + length(input.position) * 0.03);
    }
    let albedo = mix(by_height.rgb, ground.cliff, steep) * (1.0 + grain);

    var surface = Surface(input.position, normal, up, input.sun, ground.air.toward_sun, albedo, 0.04, 0.0);
    var glow = by_height.a * COLOR_TABLE_MAX_GLOW * (1.0 - steep);
    if has(PAINT) && frame.wet.any > 0.0 {
        glow *= 1.0 - add_paint(&surface, input.paint_face, input.on_face.xy / abs(input.on_face.z), from_center);
    }
    let color = (shade(surface) + albedo * glow) * (1.0 - input.haze.a) + input.haze.rgb;
    return vec4f(viewed(fogged(color, input.position), input.position, surface.normal), 1.0);
}

@fragment
fn wire() -> @location(0) vec4f {
    return WIRE;
}
