//! The solar system behind the main menu, and the camera that glides from page to page.

use super::menus::Page;
use super::running::StandaloneGame;
use super::solar_system::{LIT_PITCH, LIT_YAW, bare_system, toward_sun, view_of};
use crate::base::builtin;
use crate::session::{Session, SessionResources};
use apsis_files::{Problems, Scenario};
use apsis_present::CameraMode;
use apsis_sim::expedition;
use glam::Vec3;

/// The camera sways round its planet by this many radians, at this many radians of phase a second.
const SWAY_ANGLE: f32 = 0.22;
const SWAY_RATE: f64 = 0.07;
/// From the planet's centre in the camera's own axes, in radii. It leaves the left for the menu.
const CAMERA_OFFSET: Vec3 = Vec3::new(-1.3, 0.2, 3.2);
/// The Play page's cards need a quiet sky, so its planet only just shows at the bottom.
const SKY_OFFSET: Vec3 = Vec3::new(0.0, 2.6, 3.2);
/// In radians.
const SKY_PITCH: f32 = 0.8;

/// The expedition's planets, with nothing on them.
pub fn new_game(resources: &SessionResources) -> Result<StandaloneGame, Problems> {
    let mut scenario: Scenario = builtin::part("expedition")?;
    scenario.layout = bare_system(&scenario.layout);
    let mut game = StandaloneGame::new(resources, String::new(), scenario);
    if let Some(mode) = camera_mode(Page::Main, &game.session) {
        game.session.camera.rig.set_mode(mode);
    }
    game.session.camera.rig.cut();
    Ok(game)
}

/// Each page has a planet of its own.
pub fn camera_mode(page: Page, session: &Session) -> Option<CameraMode> {
    let planets = &session.level().layout().planets;
    let sway = SWAY_ANGLE * (session.playback.interpolated().seconds() * SWAY_RATE).sin() as f32;
    if page == Page::Setup {
        // It looks to the sun from behind the outermost planet, where no other is in its way.
        let sun = expedition::SUN_CENTER;
        let placed = planets
            .iter()
            .max_by(|a, b| a.center.distance(sun).total_cmp(&b.center.distance(sun)))?;
        let pitch = toward_sun(placed).y.asin() - 0.26;
        return Some(view_of(placed, 3.3 + 0.3 * sway, pitch, CAMERA_OFFSET));
    }
    let placed = planets.get(page as usize)?;
    Some(match page {
        Page::Play => view_of(placed, LIT_YAW + sway, SKY_PITCH, SKY_OFFSET),
        _ => view_of(placed, LIT_YAW + sway, LIT_PITCH, CAMERA_OFFSET),
    })
}
