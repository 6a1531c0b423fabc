//! The solar system behind the main menu, and the camera that glides from page to page.

use super::menus::Page;
use super::running::StandaloneGame;
use crate::base::builtin;
use crate::session::{Session, SessionResources};
use apsis_files::{Problems, Scenario};
use apsis_present::CameraMode;
use apsis_scene::Camera;
use apsis_sim::{Layout, expedition};
use glam::{Quat, Vec3};

/// The camera sways round its planet by this many radians, at this many radians of phase a second.
const SWAY_ANGLE: f32 = 0.22;
const SWAY_RATE: f64 = 0.07;
/// From the planet's centre in the camera's own axes, in radii. It leaves the left for the menu.
const CAMERA_OFFSET: Vec3 = Vec3::new(-1.3, 0.2, 3.2);
/// In radians.
const FIELD_OF_VIEW: f32 = 0.95;

/// The expedition's planets, with nothing on them.
pub fn new_game(resources: &SessionResources) -> Result<StandaloneGame, Problems> {
    let mut scenario: Scenario = builtin::part("expedition")?;
    scenario.layout = Layout {
        planets: expedition::generate_planets(&scenario.layout),
        ..Layout::default()
    };
    // Nobody plays, so the astronaut is put out of sight.
    scenario.layout.player.start = match scenario.layout.planets.last() {
        Some(last) => last.center - expedition::SUN_CENTER.normalize() * last.planet.shape.radius,
        None => Vec3::ZERO,
    };
    let mut game = StandaloneGame::new(resources, String::new(), scenario);
    if let Some(mode) = camera_mode(Page::Main, &game.session) {
        game.session.camera.rig.set_mode(mode);
    }
    game.session.camera.rig.cut();
    Ok(game)
}

/// Each page has a planet at its right.
pub fn camera_mode(page: Page, session: &Session) -> Option<CameraMode> {
    let planets = &session.level().layout().planets;
    let sun = expedition::SUN_CENTER;
    let faces_sun = matches!(page, Page::Play | Page::Setup);
    let placed = if faces_sun {
        // From behind the outermost planet, no other is in the camera's way.
        planets
            .iter()
            .max_by(|a, b| a.center.distance(sun).total_cmp(&b.center.distance(sun)))?
    } else {
        planets.get(page as usize)?
    };
    let toward_sun = (sun - placed.center).normalize();
    let sway = SWAY_ANGLE * (session.playback.interpolated().seconds() * SWAY_RATE).sin() as f32;
    // The pages that start a game look past their planet to the sun. The others see the lit side.
    let (yaw, pitch) = if faces_sun {
        (3.3 + 0.3 * sway, toward_sun.y.asin() - 0.26)
    } else {
        (1.1 + sway, -0.22)
    };
    let rotation = Camera::orientation(Quat::from_rotation_y(yaw) * -toward_sun, Vec3::Y, pitch);
    Some(CameraMode::Fixed(Camera {
        eye: placed.center + rotation * CAMERA_OFFSET * placed.planet.shape.radius,
        rotation,
        fov: FIELD_OF_VIEW,
        orthographic: None,
    }))
}
