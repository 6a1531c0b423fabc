// Shared: a frozen sea that slides. It is clear, cracked and polished, so that it is taken neither for snow nor for water.
//!use terrain_color.wgsl
//!use effects.wgsl

const SLIPPERY_ICE_ROW = 12.0;
const ICE_FROST = vec3f(0.8, 0.92, 1.0);

// The plate of ice at a point: the distance to its border, and a random number. The borders are five families of
// planes, of which only some stretches are cracks, so they are straight and cost no search.
fn ice_plate(point: vec3f) -> vec2f {
    var normals = array(vec3f(0.8, 0.36, 0.48), vec3f(-0.6, 0.48, 0.64), vec3f(0.0, 0.8, -0.6), vec3f(0.64, -0.6, 0.48), vec3f(0.28, 0.0, -0.96));
    var to_border = 1.0;
    var chance = 0.37;
    for (var family = 0; family < 5; family++) {
        // Each family is shifted by the plate that the ones before it made, so a crack ends where it meets an older one.
        let across = dot(point, normals[family]) * (0.55 + 0.1 * f32(family)) + chance;
        to_border = min(to_border, 0.5 - abs(fract(across) - 0.5));
        chance = fract(chance * 7.31 + floor(across) * 0.618);
    }
    return vec2f(to_border, chance);
}

// `share` is how much of the ground is sea ice, and `blur` is the metres in a pixel.
// It changes the surface, and returns the light that the ice mirrors.
fn add_sheet_ice(surface: ptr<function, Surface>, from_center: vec3f, share: f32, blur: f32) -> vec3f {
    let color = cover_color(0.5, SLIPPERY_ICE_ROW).rgb;
    let cover = smoothstep(0.45, 0.6, share) * step(0.0001, brightness(color));
    let position = (*surface).position;
    let up = (*surface).up;
    let ray = normalize(position);
    let noise = noises(from_center * 0.06);
    let plate = ice_plate(from_center * 0.14);
    let crack = (1.0 - smoothstep(0.0015, 0.003 + blur * 0.09, plate.x)) / (1.0 + blur * 6.0);
    let haze = (1.0 - smoothstep(0.0, 0.07, plate.x)) * plate.y;
    let frost = 0.05 + 0.2 * plate.y + 0.3 * haze + 0.35 * smoothstep(0.55, 0.75, noise.r);
    var albedo = mix(color * (0.55 + 0.6 * noise.g), ICE_FROST, max(frost * 0.7, 0.9 * crack));
    albedo = mix(albedo, ICE_FROST, 1.0 - smoothstep(0.6, 0.98, share));
    // Each plate leans a little, and so mirrors a part of the sky of its own.
    let normal = normalize(up + (fract(plate.y * vec3f(7.0, 53.0, 331.0)) - 0.5) * 0.07);
    (*surface).color = mix((*surface).color, albedo, cover);
    (*surface).normal = normalize(mix((*surface).normal, normal, cover));
    (*surface).wet = 0.7 * cover;

    let mirrored = reflect(ray, normal);
    let grazing = 1.0 - saturate(dot(mirrored, up));
    let sky = (frame.sky_light * 0.45 + ground.air.scattering * 0.5 + 0.12) * (0.3 + 0.7 * (*surface).sun.a);
    let wave = sin(dot(mirrored, frame.view_right) * 11.0 + dot(mirrored, up) * 16.0);
    let streaks = smoothstep(0.78, 0.84, wave) + 0.7 * smoothstep(0.95, 0.98, -wave);
    return (sky * (grazing * grazing * grazing * grazing * 0.7 + 0.3 * streaks) + color * 0.08) * cover;
}
