//! A point that moves with a part of the level.

use apsis_level::Level;
use apsis_movement::Solid;
use glam::Vec3;

/// A point on a solid, or the centre of the goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnchoredPoint(Anchor);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Anchor {
    Goal,
    /// `local` is in a box's own frame, or from a planet's centre.
    Solid {
        solid: Solid,
        local: Vec3,
    },
}

impl AnchoredPoint {
    pub(crate) const GOAL: Self = Self(Anchor::Goal);

    pub(crate) fn on(solid: Solid, local: Vec3) -> Self {
        Self(Anchor::Solid { solid, local })
    }

    /// Its position in the world at a tick.
    pub fn position_at(&self, level: &Level, tick: u32) -> Vec3 {
        match self.0 {
            Anchor::Goal => level.goal_center(f64::from(tick)).unwrap_or_default(),
            Anchor::Solid {
                solid: Solid::Planet(index),
                local,
            } => level.planets()[index].center + local,
            Anchor::Solid { solid, local } => match level.cuboid(solid, f64::from(tick)) {
                Some(cuboid) => cuboid.to_world(local),
                None => local,
            },
        }
    }
}
