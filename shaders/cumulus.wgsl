// Shared: clouds with depth. A ray is marched through a shell of air, to the surface of the cloud in it.
//!use ground.wgsl
//!use effects.wgsl
//!use noise.wgsl

const CUMULUS_STEPS = 20.0;

struct Cumulus {
    position: vec3f,
    normal: vec3f,
    // The most that `cumulus_field` reaches along the ray. It is 0 at a cloud's outline.
    peak: f32,
    // From 0 at the base of the clouds to 1 at their top.
    height: f32,
}

// In metres.
fn cumulus_depth() -> f32 {
    return max(ground.cloud_radius - ground.air.ground, 0.0) * effects.liquid.cloud_depth;
}

// `cloud_noise` without its fine detail, which the steps of a ray would turn into streaks.
fn smooth_cloud_noise(up: vec3f) -> f32 {
    let turned = vec3f(mat2x2f(cos(frame.clouds.turned), sin(frame.clouds.turned), -sin(frame.clouds.turned), cos(frame.clouds.turned)) * up.xz, up.y * 1.5);
    return noises(turned * ground.cloud_scale * 0.25 + ground.seed * 7.0 + frame.clouds.boil).r * 0.7 + 0.15;
}

// Positive inside a cloud. Each has a flattish base, and piles up where the cloud noise is thick.
fn cumulus_field(position: vec3f) -> f32 {
    let from_center = position - ground.air.center;
    let depth = cumulus_depth();
    let height = (length(from_center) - ground.cloud_radius) / depth;
    let off_waist = (height - 0.25) / select(0.25, 0.75, height > 0.25);
    let cover = min(cloud_thickness(smooth_cloud_noise(normalize(from_center))) * frame.clouds.softness * 4.0, 1.1);
    // From orbit they are smaller, or they would hide the land.
    let from_orbit = smoothstep(1.2, 2.0, length(ground.air.center) / ground.cloud_radius);
    let bare = cover - 1.8 * off_waist * off_waist - 0.4 - 0.3 * from_orbit;
    // Most of the sky is so far from a cloud that no billow could reach it.
    if bare < -1.1 {
        return bare + 0.4;
    }
    // Folded noise has round lobes with creases between them.
    let point = from_center / depth + frame.clouds.boil * 20.0;
    let billows = abs(noise(point * 1.5) - 0.5) * 1.3 + abs(noise(point.zxy * 3.3) - 0.5) * 0.55;
    return bare + billows;
}

// The distances along a ray at which it enters and leaves a sphere round the planet. They are equal if it misses.
fn crossings(ray: vec3f, radius: f32) -> vec2f {
    let ahead = dot(ground.air.center, ray);
    let chord = sqrt(max(radius * radius - dot(ground.air.center, ground.air.center) + ahead * ahead, 0.0));
    return vec2f(ahead - chord, ahead + chord);
}

// `is_near_side` asks for the part of the shell that the ray meets on its way down, and not on its way out.
fn march_cumulus(ray: vec3f, is_near_side: bool) -> Cumulus {
    let depth = cumulus_depth();
    let inner = crossings(ray, ground.cloud_radius);
    let outer = crossings(ray, ground.cloud_radius + depth);
    let span = max(select(vec2f(inner.y, outer.y), vec2f(outer.x, inner.x), is_near_side), vec2f(0.0));
    let stride = (span.y - span.x) / CUMULUS_STEPS;
    var peak = -9.0;
    var found = span.x;
    var last = -1.0;
    for (var step = 0.5; step < CUMULUS_STEPS && peak < 0.6; step += 1.0) {
        let along = span.x + stride * step;
        let field = cumulus_field(ray * along);
        if peak < 0.0 && field > peak {
            found = along - stride * saturate(max(field, 0.0) / max(field - last, 1e-4));
        }
        peak = max(peak, field);
        last = field;
    }
    // A ray that starts in the shell must not end at the eye, which has no direction.
    let position = ray * max(found, 0.01);
    var gradient = normalize(position - ground.air.center) * -0.001;
    if peak > -0.1 {
        let reach = depth * 0.1;
        let ahead = vec3f(cumulus_field(position + vec3f(reach, 0.0, 0.0)), cumulus_field(position + vec3f(0.0, reach, 0.0)), cumulus_field(position + vec3f(0.0, 0.0, reach)));
        let behind = vec3f(cumulus_field(position - vec3f(reach, 0.0, 0.0)), cumulus_field(position - vec3f(0.0, reach, 0.0)), cumulus_field(position - vec3f(0.0, 0.0, reach)));
        gradient += ahead - behind;
    }
    let height = (distance(position, ground.air.center) - ground.cloud_radius) / depth;
    return Cumulus(position, -normalize(gradient), select(-1.0, peak, stride > 0.0), height);
}
