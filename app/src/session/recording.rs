//! Reads a recording and simulates it again, ready for a session to play back.

use super::models::{ImportedModel, import_model};
use crate::base::builtin::PRESETS;
use apsis_files::{LoadHooks, Pack, Problems, Recording, Replay, Scenario};
use apsis_lab::Trajectory;
use apsis_present::{GizmoColor, SceneBuilder};
use apsis_sim::Timeline;
use glam::Vec3;
use std::path::Path;

/// A step longer than this many metres is a respawn or a teleport, and is not drawn.
const MAX_STEP: f32 = 20.0;
/// How much of a best run is shown before its clock starts.
const LEAD_IN_TICKS: u32 = 45;

pub struct OpenedRecording {
    /// As it was at the recording's end.
    pub scenario: Scenario,
    /// The first tick at which the simulation differs from the recorded path.
    pub departs_at: Option<u32>,
    /// The tick that playback starts at.
    pub(super) watch_from: u32,
    pub(super) timeline: Timeline,
    pub(super) path: RecordedPath,
    /// By path.
    pub(super) models: Vec<(String, ImportedModel)>,
}

/// The position of the player's feet after each tick, as a recording holds it.
pub struct RecordedPath(Vec<Vec3>);

impl OpenedRecording {
    /// This imports its models and runs every tick, so it is slow.
    pub fn load(file: &Path) -> Result<Self, Problems> {
        let mut models = Vec::new();
        let mut load_collider = |path: &str| {
            let model = import_model(path, &|_| true).ok()?;
            let collider = model.collider.clone();
            models.push((path.to_owned(), model));
            Some(collider)
        };
        let staging = LoadHooks {
            tweak: &|_| Ok(()),
            load_collision_mesh: &mut load_collider,
        };
        let recording = Recording::load(file, &PRESETS, staging)?;
        let is_best_run = Pack::best_run_in(file).is_some_and(|run| run == file);
        let mut watch_from = 0;
        let Replay {
            timeline,
            divergence: departs_at,
        } = recording.replay(|state| {
            // A best run may have to wait a long while for the tick that it began at.
            if is_best_run && state.world.progress.clock == 1 {
                watch_from = state.world.tick.saturating_sub(LEAD_IN_TICKS);
            }
        });
        Ok(Self {
            scenario: Scenario::from_rules(&timeline.now().rules, recording.look),
            departs_at,
            watch_from,
            timeline,
            path: RecordedPath(recording.path),
            models,
        })
    }
}

impl RecordedPath {
    /// Draws the part of the path round the present tick.
    pub fn draw(&self, builder: &mut SceneBuilder<'_>, ink: GizmoColor) {
        let points = &self.0;
        let span = Trajectory::MAX_TICKS as usize;
        let tick = builder.interpolated.state.world.tick as usize;
        let now = tick.min(points.len()).saturating_sub(1);
        let nearby = &points[now.saturating_sub(span)..points.len().min(now + span)];
        for stretch in nearby.chunk_by(|a, b| a.distance(*b) < MAX_STEP) {
            builder.trail(stretch, ink, 2.5);
        }
        if let Some(feet) = points.get(now) {
            builder.dot(*feet, ink, 10.0);
            builder.label(*feet, "recorded".to_owned(), ink);
        }
    }
}
