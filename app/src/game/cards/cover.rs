//! Stages the picture on a game's card.

use crate::base::builtin;
use crate::session::{ThumbnailSubject, load_level_with, scene};
use crate::storage::PresetEntry;
use apsis_files::Scenario;
use apsis_lab::Autopilot;
use apsis_present::CameraMode;
use apsis_scene::{Camera, Quality, Scene};
use apsis_sim::{Actor, Objective, Outcome, State, Timeline, World};
use glam::{Quat, UVec2, Vec3};
use std::time::SystemTime;

/// The longest that a fight is played for before its picture is taken.
const MAX_TICKS: u32 = 900;
/// An expedition stops when this many enemies are within this many metres.
const CROWD: usize = 3;
const CROWD_DISTANCE: f32 = 11.0;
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
        let scenario: Scenario = self.entry.load_part().ok()?;
        let level = load_level_with(&scenario, |_| {}).ok()?;
        let timeline = play_to_the_action(Timeline::new(level.rules));
        let mut meshes = builtin::meshes().ok()?;
        meshes.models = level.meshes;
        let state = timeline.now();
        // A match all round a planet is best seen whole.
        let is_match = scenario.layout.game.objective == Objective::Turf;
        let orbit = scene::orbit(&state.level, 0, &scenario.look).filter(|_| is_match);
        let mode = orbit.unwrap_or_else(|| CameraMode::Fixed(viewpoint(state)));
        let aspect = Self::SIZE.x as f32 / Self::SIZE.y as f32;
        let mut scene = scene::still(&scenario, &timeline, meshes, mode, aspect);
        scene.edge_flash = Default::default();
        scene.frost = 0.0;
        scene.drunk = 0.0;
        Some(scene)
    }
}

/// A course is shown at its start, a match once there is paint to see, and an expedition among enemies.
fn play_to_the_action(mut timeline: Timeline) -> Timeline {
    let mut autopilot = Autopilot::default();
    while timeline.tick() < MAX_TICKS && timeline.world().progress.outcome == Outcome::Running {
        let state = timeline.now();
        let is_ready = match state.level.layout().game.objective {
            Objective::Course => true,
            Objective::Turf => false,
            Objective::Expedition => enemies_nearby(&state.world) >= CROWD,
        };
        if is_ready {
            break;
        }
        timeline.step(autopilot.intent(state));
    }
    timeline
}

fn enemies_nearby(world: &World) -> usize {
    let player = world.player();
    let is_near = |actor: &&Actor| {
        let distance = actor.pawn.body.feet.distance(player.pawn.body.feet);
        actor.team != player.team && actor.is_up() && distance < CROWD_DISTANCE
    };
    world.actors.iter().filter(is_near).count()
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
