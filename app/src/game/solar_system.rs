//! A generated system with nobody in it, and views of its planets, for the menu and for a card.

use apsis_present::CameraMode;
use apsis_scene::Camera;
use apsis_sim::{Layout, PlacedPlanet, expedition};
use glam::{Quat, Vec3};

/// From the planet's centre in the camera's own axes, in radii, for a card's picture.
const PORTRAIT_OFFSET: Vec3 = Vec3::new(-0.75, 0.3, 2.8);
// These are in radians.
const FIELD_OF_VIEW: f32 = 0.95;
/// From the side of a planet that faces the sun.
pub(super) const LIT_YAW: f32 = 1.1;
pub(super) const LIT_PITCH: f32 = -0.22;

/// The planets that a generated level would have, and nothing else.
pub(super) fn bare_system(recipe: &Layout) -> Layout {
    let mut layout = Layout {
        planets: expedition::generate_planets(recipe),
        ..Layout::default()
    };
    // Nobody plays, so the astronaut is put out of sight.
    layout.player.start = match layout.planets.last() {
        Some(last) => last.center - expedition::SUN_CENTER.normalize() * last.planet.shape.radius,
        None => Vec3::ZERO,
    };
    layout
}

/// The first planet of a system, with the others behind it.
pub(super) fn portrait(system: &Layout) -> Option<CameraMode> {
    Some(view_of(
        system.planets.first()?,
        LIT_YAW,
        LIT_PITCH,
        PORTRAIT_OFFSET,
    ))
}

pub(super) fn toward_sun(placed: &PlacedPlanet) -> Vec3 {
    (expedition::SUN_CENTER - placed.center).normalize()
}

pub(super) fn view_of(placed: &PlacedPlanet, yaw: f32, pitch: f32, offset: Vec3) -> CameraMode {
    let heading = Quat::from_rotation_y(yaw) * -toward_sun(placed);
    let rotation = Camera::orientation(heading, Vec3::Y, pitch);
    CameraMode::Fixed(Camera {
        eye: placed.center + rotation * offset * placed.planet.shape.radius,
        rotation,
        fov: FIELD_OF_VIEW,
        orthographic: None,
    })
}
