//! Stages the picture on a game's card.

use crate::base::builtin;
use crate::game::solar_system;
use crate::session::{ThumbnailSubject, load_level_with, scene};
use crate::storage::PresetEntry;
use apsis_files::Scenario;
use apsis_lab::Autopilot;
use apsis_present::{CameraMode, EXPEDITION_SUN};
use apsis_scene::{Camera, Quality, Scene};
use apsis_sim::{Objective, Outcome, State, Timeline};
use glam::{Quat, UVec2, Vec3};
use std::time::SystemTime;

/// A match is played for this long first, so that there is paint to see.
const MATCH_TICKS: u32 = 900;
// These are in radians.
const FIELD_OF_VIEW: f32 = 0.85;
/// The camera swings round the player by the first of these from which nothing hides them.
const SWINGS: [f32; 5] = [0.5, -0.5, 0.0, 1.3, -1.3];
/// How far the camera stands behind and above the player, and how far ahead and above them it looks, in metres.
const EYE: [f32; 2] = [7.0, 3.8];
const TARGET: [f32; 2] = [3.5, 1.7];
const CHEST_HEIGHT: f32 = 1.0;

#[derive(Clone, PartialEq)]
pub struct Cover {
    pub entry: PresetEntry,
    /// A file that has changed is drawn again.
    pub modified: Option<SystemTime>,
}

impl ThumbnailSubject for Cover {
    const SIZE: UVec2 = UVec2::new(640, 360);
    const QUALITY: Quality = Quality::MEDIUM;

    fn scene(&self) -> Option<Scene> {
        let mut scenario: Scenario = self.entry.load_part().ok()?;
        let is_generated = scenario.layout.is_generated();
        if is_generated {
            scenario.layout = solar_system::bare_system(&scenario.layout);
        }
        let is_match = scenario.layout.game.objective == Objective::Turf;
        let level = load_level_with(&scenario, |_| {}).ok()?;
        let mut timeline = Timeline::new(level.rules);
        if is_match {
            play(&mut timeline, MATCH_TICKS);
        }
        let state = timeline.now();
        // A system, and a match all round a planet, are best seen from space.
        let from_space = if is_generated {
            solar_system::portrait(&scenario.layout)
        } else {
            scene::orbit(&state.level, 0, &scenario.look).filter(|_| is_match)
        };
        let mode = from_space.unwrap_or_else(|| CameraMode::Fixed(viewpoint(state)));
        let mut meshes = builtin::meshes().ok()?;
        meshes.models = level.meshes;
        let aspect = Self::SIZE.x as f32 / Self::SIZE.y as f32;
        let mut scene = scene::still(&scenario, &timeline, meshes, mode, aspect);
        if is_generated {
            scene.sun = Some(EXPEDITION_SUN);
        }
        scene.edge_flash = Default::default();
        Some(scene)
    }
}

/// For so many ticks, and then up to as many again until the player is on their feet.
fn play(timeline: &mut Timeline, ticks: u32) {
    let mut autopilot = Autopilot::default();
    while timeline.tick() < 2 * ticks && timeline.world().progress.outcome == Outcome::Running {
        let player = timeline.world().player();
        if timeline.tick() >= ticks && !player.is_down() && !player.is_diving() {
            break;
        }
        timeline.step(autopilot.intent(timeline.now()));
    }
}

/// From above and to one side of the player, looking past them into the level.
fn viewpoint(state: &State) -> Camera {
    let body = &state.world.player().pawn.body;
    let chest = body.feet + body.up * CHEST_HEIGHT;
    let eye_at = |swing: f32| {
        let behind = Quat::from_axis_angle(body.up, swing) * -body.heading;
        body.feet + behind * EYE[0] + body.up * EYE[1]
    };
    let is_clear = |eye: &Vec3| {
        let (direction, distance) = (*eye - chest).normalize_and_length();
        let time = state.world.tick.into();
        state
            .level
            .cast_ray_with_scenery(chest, direction, distance, time)
            .is_none()
    };
    let eyes = SWINGS.map(eye_at);
    let eye = eyes.into_iter().find(is_clear).unwrap_or(eyes[0]);
    let target = body.feet + body.heading * TARGET[0] + body.up * TARGET[1];
    let sight = (target - eye).normalize();
    let heading = sight.reject_from(body.up).normalize();
    Camera {
        eye,
        rotation: Camera::orientation(heading, body.up, sight.dot(body.up).asin()),
        fov: FIELD_OF_VIEW,
        orthographic: None,
    }
}
