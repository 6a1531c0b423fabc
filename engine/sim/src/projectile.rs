//! Something fired: a ball that is swept along each tick's step, so that no speed takes it through a target.

use crate::{Cuboid, TICK};
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    pub position: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
    /// Whoever fired it, whom it never hits.
    pub owner: usize,
}

impl Projectile {
    /// Flies for a tick, or as far as the first target in its way, which it returns.
    pub fn fly(&mut self, targets: impl Iterator<Item = (usize, Cuboid)>) -> Option<usize> {
        let step = self.velocity * TICK;
        let others = targets.filter(|(id, _)| *id != self.owner);
        let hits = others.filter_map(|(id, target)| Some((id, target.sweep_ball(self.position, step, self.radius)?)));
        let first = hits.min_by(|a, b| a.1.total_cmp(&b.1));
        self.position += step * first.map_or(1.0, |(_, share)| share);
        first.map(|(id, _)| id)
    }
}
