//! The author's best run from a pack, as a ghost that keeps time with the player's clock.

use crate::base::job::Job;
use apsis_files::BestRun;
use apsis_present::{GizmoColor, Pose, SceneBuilder};
use apsis_sim::Rules;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const OPACITY: f32 = 0.6;
/// It fades out between these distances from the player, in metres, so as not to hide them.
const FADE_FAR: f32 = 1.5;
const FADE_NEAR: f32 = 0.4;

pub struct Rival {
    file: PathBuf,
    /// Those that the run was last played under, or is being played under.
    rules: Option<Arc<Rules>>,
    job: Option<Job<Vec<Pose>>>,
    /// One for each reading of the clock. It is empty unless the run wins.
    poses: Vec<Pose>,
}

impl Rival {
    pub fn new(file: PathBuf) -> Self {
        Self {
            file,
            rules: None,
            job: None,
            poses: Vec::new(),
        }
    }

    /// Its recording.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// In ticks. There is none once an edit has left its inputs unable to win.
    pub fn time(&self) -> Option<u32> {
        Some(self.poses.len().checked_sub(1)? as u32)
    }

    /// Plays the run again in the background whenever the rules have changed.
    pub(super) fn sync(&mut self, ctx: &egui::Context, rules: &Arc<Rules>) {
        if let Some(job) = &mut self.job {
            if let Some(poses) = job.latest() {
                self.poses = poses;
            }
            if !job.is_finished() {
                return;
            }
            self.job = None;
        }
        if self
            .rules
            .as_ref()
            .is_some_and(|old| Arc::ptr_eq(old, rules))
        {
            return;
        }
        self.rules = Some(rules.clone());
        let file = self.file.clone();
        let rules = rules.clone();
        self.job = Some(Job::start(ctx, move |reporter| {
            reporter.send(winning_poses(&file, &rules).unwrap_or_default());
        }));
    }

    /// `blend` runs from 0 at the previous tick to 1 at the current one.
    pub(super) fn draw(&self, builder: &mut SceneBuilder<'_>, blend: f32, color: GizmoColor) {
        let Some(time) = self.time() else { return };
        let world = &builder.interpolated.state.world;
        let at = |clock: u32| self.poses[clock.min(time) as usize];
        let mut pose = at(world.progress.clock);
        let distance = pose.feet.distance(world.player().pawn.body.feet);
        let fade = (distance - FADE_NEAR) / (FADE_FAR - FADE_NEAR);
        if fade > 0.0 {
            let previous = at(world.progress.clock.saturating_sub(1));
            pose.feet = previous.feet.lerp(pose.feet, blend);
            builder.ghost(&pose, color.faded(OPACITY * fade.min(1.0)));
        }
    }
}

fn winning_poses(file: &Path, rules: &Arc<Rules>) -> Option<Vec<Pose>> {
    let mut poses = Vec::new();
    BestRun::load(file).ok()?.play(rules, |state| {
        let pose = Pose::of(state.world.player());
        poses.resize(state.world.progress.clock as usize, pose);
        poses.push(pose);
    })?;
    Some(poses)
}
