//! How much of a move's pose shows, from the gait's even blends and flips.

use crate::easing::smoothstep;
use crate::interpolation::Pose;
use apsis_sim::{FlipKind, MoveKind};
use std::f32::consts::TAU;

/// The share of a flip after which the body starts to open out for the landing.
const OPENING_OUT: f32 = 0.65;
/// The speed that a fall gains while a jump's pose is given up, in metres a second.
const GIVING_UP_SPEED: f32 = 7.0;

/// The speed by which a figure no longer stands still at all, in metres a second.
const STIRRING_SPEED: f32 = 2.5;

/// Eases one of the gait's blends at both ends.
pub(crate) fn eased(blend: f32) -> f32 {
    smoothstep(0.0, 1.0, blend)
}

impl Pose {
    /// From 0 to 1 as a move starts, and back as it ends.
    pub(crate) fn weight(&self, kind: MoveKind) -> f32 {
        eased(self.gait.performing[kind as usize])
    }

    /// The same, for a jump's pose that is given up on the way down. `fall_speed` is that by which
    /// it is gone, in metres a second.
    pub(super) fn weight_until_falling(&self, kind: MoveKind, fall_speed: f32) -> f32 {
        let falling = smoothstep(
            fall_speed - GIVING_UP_SPEED,
            fall_speed,
            self.gait.fall_speed,
        );
        self.weight(kind) * (1.0 - falling)
    }

    /// 1 while it stands on the ground without moving or aiming, and 0 as it does any of those.
    pub(super) fn stillness(&self) -> f32 {
        let moving = smoothstep(0.0, STIRRING_SPEED, self.gait.pace);
        (1.0 - moving) * (1.0 - self.gait.airborne) * (1.0 - eased(self.gait.aiming))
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
