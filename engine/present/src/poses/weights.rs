//! How much of a move's pose shows, from the gait's even blends and flips.

use crate::easing::smoothstep;
use crate::interpolation::Pose;
use apsis_sim::{FlipKind, MoveKind};
use std::f32::consts::TAU;

/// The share of a flip after which the body starts to open out for the landing.
const OPENING_OUT: f32 = 0.65;

/// Eases one of the gait's blends at both ends.
pub(crate) fn eased(blend: f32) -> f32 {
    smoothstep(0.0, 1.0, blend)
}

impl Pose {
    /// From 0 to 1 as a move starts, and back as it ends.
    pub(crate) fn weight(&self, kind: MoveKind) -> f32 {
        eased(self.gait.performing[kind as usize])
    }

    /// The same, for a pose that is struck at the start of a jump and given up between two times, in seconds.
    pub(super) fn brief_weight(&self, kind: MoveKind, from: f32, until: f32) -> f32 {
        self.weight(kind) * (1.0 - smoothstep(from, until, self.gait.since(kind)))
    }

    /// In radians.
    pub(super) fn flip_angle(&self, kind: FlipKind) -> f32 {
        TAU * eased(self.gait.flips[kind as usize].progress)
    }

    /// 1 from the start of a flip, and 0 by its end.
    pub(super) fn in_flip(&self, kind: FlipKind) -> f32 {
        let progress = self.gait.flips[kind as usize].progress;
        if progress > 0.0 {
            1.0 - smoothstep(OPENING_OUT, 1.0, progress)
        } else {
            0.0
        }
    }
}
