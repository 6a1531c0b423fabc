//! The goal and the checkpoints.

use crate::{Ink, Picture};
use apsis_sim::Outcome;
use glam::{Quat, Vec3, vec3};

const GOLD: Vec3 = vec3(1.0, 0.62, 0.08);
const WAITING: Vec3 = vec3(1.0, 0.25, 0.2);
const REACHED: Vec3 = vec3(0.15, 1.0, 0.45);

impl Picture<'_> {
    pub(crate) fn add_landmarks(&mut self) {
        let (level, world, props) = (self.moment.level(), &self.moment.state.world, self.props);
        let spin = |rate: f64| (self.scene.time * rate).rem_euclid(std::f64::consts::TAU) as f32;
        let (slow, quick, flutter) = (spin(0.7), spin(1.6), spin(3.1));

        if let Some(goal) = &level.layout().goal {
            let (stance, size) = (level.stance(goal.center, 0.0), Vec3::splat(goal.radius));
            let up = stance * Vec3::Y;
            let bobbing = goal.center + up * 0.08 * goal.radius * quick.sin();
            let star = self.add(&props.star, size * 0.72, stance * Quat::from_rotation_y(quick), bobbing, GOLD);
            (star.glow, star.gloss) = (if world.progress.outcome == Outcome::Won { 2.5 } else { 0.9 }, 1.0);
            for (turn, tilt) in [(slow, 0.5), (-quick, 1.1)] {
                let tipped = stance * Quat::from_rotation_y(turn) * Quat::from_rotation_x(tilt);
                self.add(&props.ring, size * 1.05, tipped, goal.center, GOLD).glow = 1.6;
            }
            // A beam that shows the way from afar.
            for step in 0..12 {
                let along = |step: u8| goal.center + up * (goal.radius * 1.4 + 2.5 * f32::from(step));
                self.line(along(step), along(step + 1), Ink((GOLD * 2.0).extend(0.5 - 0.04 * f32::from(step))), 3.0);
            }
        }

        for (index, checkpoint) in level.layout().checkpoints.iter().enumerate() {
            let color = if world.player().checkpoint == Some(index) { REACHED } else { WAITING };
            let stance = level.stance(checkpoint.position, checkpoint.facing);
            let at = |offset: Vec3| checkpoint.position + stance * offset;
            let foot = vec3(-1.1, 0.0, -0.4);
            self.add(&props.ring, Vec3::splat(0.9), stance, at(Vec3::Y * 0.02), color).glow = 1.5;
            self.add(&props.rod, vec3(0.04, 1.4, 0.04), stance, at(foot.with_y(1.4)), Vec3::splat(0.8));
            self.add(&props.ball, Vec3::splat(0.11), stance, at(foot.with_y(2.86)), color).glow = 2.5;
            let waving = stance * Quat::from_rotation_y(2.9 + 0.25 * (flutter + index as f32).sin());
            self.add(&props.pennant, vec3(1.1, 0.34, 1.0), waving, at(foot.with_y(2.38)), color).glow = 0.35;
        }
    }
}
