//! A winning run, played ahead of time so that it can be looked up by the player's clock.

use super::rides::Rides;
use apsis_files::BestRun;
use apsis_present::Pose;
use apsis_sim::{Change, Rules, Timeline, World, seconds};
use std::sync::Arc;

/// It fades out between these distances from the player, in metres, so as not to hide them.
const FADE_FAR: f32 = 1.5;
const FADE_NEAR: f32 = 0.4;
/// How long it takes to vanish at the goal.
const VANISH_SECONDS: f32 = 0.6;
/// A step longer than this many metres is a respawn or a teleport, and is not blended.
const MAX_STEP: f32 = 5.0;
/// How much of a replay is shown before its clock starts.
const LEAD_IN_TICKS: u32 = 45;

pub struct Ghost {
    run: BestRun,
    /// One for each reading of the clock, from 0.
    poses: Vec<Pose>,
    /// The index of each checkpoint that it reached, with the clock there.
    checkpoints: Vec<(usize, u32)>,
    /// The tick at which its clock starts.
    sets_off_at: u32,
    pub(super) rides: Rides,
}

impl Ghost {
    /// `None` unless the run wins under these rules.
    pub(super) fn new(run: BestRun, rules: &Arc<Rules>) -> Option<Self> {
        let mut poses = Vec::new();
        let mut checkpoints: Vec<(usize, u32)> = Vec::new();
        let mut sets_off_at = 0;
        let mut rides = Rides::default();
        run.play(rules, |state| {
            let player = state.world.player();
            let clock = state.world.progress.clock;
            let pose = Pose::of(player);
            poses.resize(clock as usize, pose);
            poses.push(pose);
            rides.record(state);
            if clock <= 1 {
                sets_off_at = state.world.tick;
            }
            if let Some(index) = player.pawn.checkpoint
                && checkpoints.last().is_none_or(|(last, _)| *last != index)
            {
                checkpoints.push((index, clock));
            }
        })?;
        Some(Self {
            run,
            poses,
            checkpoints,
            sets_off_at,
            rides,
        })
    }

    /// In ticks.
    pub fn time(&self) -> u32 {
        self.poses.len() as u32 - 1
    }

    /// Its clock at a checkpoint, unless it skipped that. Of several visits, the nearest to `clock` counts.
    pub fn split(&self, checkpoint: usize, clock: u32) -> Option<u32> {
        let visits = self.checkpoints.iter();
        let times = visits.filter_map(|&(index, time)| (index == checkpoint).then_some(time));
        times.min_by_key(|time| time.abs_diff(clock))
    }

    /// Its pose at the player's clock, and how much of it shows, from 0 to 1. `blend` runs from 0 at
    /// the previous tick to 1 at the current one.
    pub(super) fn pose(&self, world: &World, blend: f32) -> (Pose, f32) {
        let clock = world.progress.clock;
        let at = |clock: u32| self.poses[clock.min(self.time()) as usize];
        let mut pose = at(clock);
        let distance = pose.feet.distance(world.player().pawn.body.feet);
        let apart = (distance - FADE_NEAR) / (FADE_FAR - FADE_NEAR);
        let lingering = 1.0 - seconds(clock.saturating_sub(self.time())) / VANISH_SECONDS;
        let previous = at(clock.saturating_sub(1)).feet;
        if previous.distance(pose.feet) < MAX_STEP {
            pose.feet = previous.lerp(pose.feet, blend);
        }
        (pose, apart.min(lingering).clamp(0.0, 1.0))
    }

    /// The run as a timeline to watch, and the tick to watch it from.
    pub fn replay(&self, rules: &Arc<Rules>) -> (Timeline, u32) {
        let mut timeline = Timeline::replay(&self.run.tape(rules), |_| {});
        // Playing on from its end must set no record.
        timeline.change(Change::Rewound);
        (timeline, self.sets_off_at.saturating_sub(LEAD_IN_TICKS))
    }
}
