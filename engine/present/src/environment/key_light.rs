//! Planetshine: the key light of a night side, from the planets in its sky, and at dusk from the afterglow.

use crate::easing::smoothstep;
use apsis_scene::{KeyLight, Scene};
use glam::Vec3;

/// The weight of the stars, against that of a planet, which is the square of its angular radius.
const STARLIGHT_WEIGHT: f32 = 0.002;
/// How far the light is lifted toward the zenith, so that a low planet still lights level ground.
const LIFT: f32 = 0.45;
/// In radii of the planet: how far the light reaches from its centre, and the heights between which it
/// fades out, so that a night side is still dark from orbit.
const RANGE: f32 = 2.0;
const FADE_HEIGHTS: [f32; 2] = [0.6, 1.2];

/// The sines of the sun's elevation between which the afterglow gives way to the night.
const AFTERGLOW_ELEVATIONS: [f32; 2] = [-0.6, -0.15];

/// `None` off a planet, or if the look has no planetshine.
pub(super) fn of(scene: &Scene) -> Option<KeyLight> {
    let planetshine = &scene.look.planetshine;
    let planet = scene.planet_underfoot().filter(|_| planetshine.on)?;
    let eye = scene.camera.eye;
    let up = scene.up_at(eye);
    let height = eye.distance(planet.center) / planet.surface_radius() - 1.0;
    let nearness = 1.0 - smoothstep(FADE_HEIGHTS[0], FADE_HEIGHTS[1], height);
    if nearness == 0.0 {
        return None;
    }

    // The stars' light is taken to come from over the pole, so that it has a side.
    let toward_sun = scene.toward_sun(planet.center);
    let starlight =
        (toward_sun.any_orthonormal_vector() * 0.8 - toward_sun * 0.4 + up * 0.5).normalize();
    let mut direction = starlight * STARLIGHT_WEIGHT;
    let mut hue = Vec3::splat(STARLIGHT_WEIGHT);
    for neighbour in &scene.planets[1..] {
        let (toward, distance) = (neighbour.center - planet.center).normalize_and_length();
        let angular_radius = neighbour.surface_radius() / distance.max(neighbour.surface_radius());
        let weight = angular_radius.powi(2) * smoothstep(-0.3, 0.2, toward.dot(up));
        direction += toward * weight;
        hue += neighbour.atmosphere.color * weight;
    }
    let dusk = smoothstep(
        AFTERGLOW_ELEVATIONS[0],
        AFTERGLOW_ELEVATIONS[1],
        up.dot(toward_sun),
    );
    let direction = direction.normalize_or(up).lerp(toward_sun, dusk);
    let above_horizon = direction - up * direction.dot(up).min(0.0);
    let own_color = planetshine.color.linear();
    let borrowed = hue / hue.max_element() * own_color.max_element();
    let night_color = own_color.lerp(borrowed, planetshine.borrow);
    Some(KeyLight {
        toward_light: (above_horizon + up * LIFT).normalize_or(up),
        color: night_color.lerp(planetshine.afterglow.linear(), dusk)
            * planetshine.strength
            * nearness,
        range: planet.mesh.max_radius.max(planet.surface_radius() * RANGE),
    })
}
