//! A trigger: a volume, a filter on who sets it off, and effects.

use crate::collision::Displacement;
use apsis_movement::{Body, Button, Capsule, Cuboid};
use glam::Vec3;

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub volume: TriggerVolume,
    pub filter: TriggerFilter,
    /// Carried out in order.
    pub effects: Vec<TriggerEffect>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TriggerVolume {
    /// Any part of the body touches a sphere.
    Touch { center: Vec3, radius: f32 },
    /// The feet are inside a sphere.
    Feet { center: Vec3, radius: f32 },
    /// Any part of the body touches a box.
    Box(Cuboid),
}

/// It is the same for every trigger of a kind. The default lets anyone set it off, on every tick
/// that they are in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TriggerFilter {
    pub player_only: bool,
    /// It needs a press of this button, and only the nearest of its kind answers.
    pub button: Option<Button>,
    /// It works once in a run.
    pub one_shot: bool,
    /// It stays shut while a marked character stands, and outside play.
    pub gated: bool,
    /// Someone who is put down on it, or just over it, has to step off before it works.
    pub ignores_arrivals: bool,
    /// It is tested all along a tick's move, so that a fast body cannot tunnel through it.
    pub swept: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TriggerEffect {
    /// Its object becomes the checkpoint to come back to.
    SetCheckpoint,
    /// Puts the feet at a point.
    Teleport(Vec3),
    /// Back to full health.
    Heal,
    /// The weapon or the power-up of this name.
    Give(String),
    /// Wins a course.
    Finish,
    /// Counts as a fall.
    Fall,
    /// Throws the body onto a target, by an arc that rises `height` metres over its higher end.
    Launch { target: Vec3, height: f32 },
    /// It is a coin.
    Collect,
}

/// A body within these metres of a box touches it, so that one which is flush with a floor counts.
const TOUCHING_GAP: f32 = 0.005;
/// The most places at which one tick's move is tested.
const MAX_SWEEP_SAMPLES: f32 = 256.0;

impl TriggerVolume {
    pub fn center(self) -> Vec3 {
        match self {
            Self::Touch { center, .. } | Self::Feet { center, .. } => center,
            Self::Box(cuboid) => cuboid.center,
        }
    }

    /// Of a sphere round its centre that holds it.
    pub fn bounding_radius(self) -> f32 {
        match self {
            Self::Touch { radius, .. } | Self::Feet { radius, .. } => radius,
            Self::Box(cuboid) => cuboid.half_extents.length(),
        }
    }

    /// The point itself, if that is inside it.
    pub fn nearest_point(self, point: Vec3) -> Vec3 {
        match self {
            Self::Touch { center, radius } | Self::Feet { center, radius } => {
                center + (point - center).clamp_length_max(radius)
            }
            Self::Box(cuboid) => cuboid.nearest_point(point),
        }
    }

    pub(crate) fn displaced(mut self, displacement: &Displacement) -> Self {
        match &mut self {
            Self::Touch { center, .. } | Self::Feet { center, .. } => {
                *center = displacement.point(*center);
            }
            Self::Box(cuboid) => *cuboid = displacement.cuboid(cuboid),
        }
        self
    }

    pub fn contains(self, body: &Body, capsule: &Capsule) -> bool {
        self.contains_at(body.feet, body.axis, capsule)
    }

    /// The same, for a body that is not there.
    pub fn contains_at(self, feet: Vec3, axis: Vec3, capsule: &Capsule) -> bool {
        match self {
            Self::Touch { center, radius } => capsule.touches_sphere(feet, axis, center, radius),
            Self::Feet { center, radius } => center.distance(feet) < radius,
            Self::Box(cuboid) => cuboid.gap_to_capsule(capsule, feet, axis) < TOUCHING_GAP,
        }
    }

    /// Whether a body was in it anywhere on a straight move from `start` to where it is.
    pub(crate) fn is_crossed(self, start: Vec3, body: &Body, capsule: &Capsule) -> bool {
        let length = start.distance(body.feet);
        let reach = self.bounding_radius() + capsule.full_height() + length;
        if self.center().distance_squared(body.feet) > reach * reach {
            return false;
        }
        let samples = (length / capsule.radius)
            .ceil()
            .clamp(1.0, MAX_SWEEP_SAMPLES);
        (0..samples as u32).any(|sample| {
            let feet = body.feet.lerp(start, sample as f32 / samples);
            self.contains_at(feet, body.axis, capsule)
        })
    }

    /// Whether the feet are in an upright cylinder round it, twice as tall as it is, from which a
    /// body would drop into it.
    pub(crate) fn is_underfoot(self, body: &Body) -> bool {
        let radius = self.bounding_radius();
        let offset = body.feet - self.center();
        offset.reject_from_normalized(body.up).length() < radius
            && offset.dot(body.up).abs() < 2.0 * radius
    }
}
