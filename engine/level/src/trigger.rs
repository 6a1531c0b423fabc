//! A trigger: a volume, a filter on who sets it off, and effects.

use apsis_movement::{Body, Button, Capsule};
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
}

impl TriggerVolume {
    pub fn center(self) -> Vec3 {
        match self {
            Self::Touch { center, .. } | Self::Feet { center, .. } => center,
        }
    }

    pub fn contains(self, body: &Body, capsule: &Capsule) -> bool {
        match self {
            Self::Touch { center, radius } => {
                capsule.touches_sphere(body.feet, body.axis, center, radius)
            }
            Self::Feet { center, radius } => center.distance(body.feet) < radius,
        }
    }

    /// Whether the feet are in an upright cylinder round it, twice as tall as it is, from which a
    /// body would drop into it.
    pub(crate) fn is_underfoot(self, body: &Body) -> bool {
        let (Self::Touch { center, radius } | Self::Feet { center, radius }) = self;
        let offset = body.feet - center;
        offset.reject_from_normalized(body.up).length() < radius
            && offset.dot(body.up).abs() < 2.0 * radius
    }
}
