//! What a fighter is committed to besides its weapons: a charge, a stun, and the state of its shield.

use apsis_movement::seconds;
use glam::Vec3;
use serde::Serialize;

/// A charger follows its target for this share of its warning.
pub(crate) const TRACKING_SHARE: f32 = 2.0 / 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum CombatMode {
    /// It does as it likes.
    #[default]
    Free,
    /// It stands, and warns of a charge.
    Windup,
    Charging,
    Stunned,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct CombatState {
    pub mode: CombatMode,
    /// The tick at which the mode began.
    pub since: u32,
    /// The tick at which it ends. For a free fighter, the first at which it may charge.
    pub until: u32,
    /// A point as high as the feet of its target were when the line was fixed. A swoop comes down to it.
    pub target_level: Vec3,
}

impl CombatState {
    pub(crate) fn enter(&mut self, mode: CombatMode, now: u32, ticks: u32) {
        self.mode = mode;
        self.since = now;
        self.until = now + ticks;
    }

    fn duration(&self) -> f32 {
        seconds(self.until - self.since)
    }

    pub fn is_attacking(&self) -> bool {
        matches!(self.mode, CombatMode::Windup | CombatMode::Charging)
    }

    /// Early in a warning, the line of the charge still follows its target.
    pub fn is_tracking(&self, now: u32) -> bool {
        self.mode == CombatMode::Windup
            && seconds(now.saturating_sub(self.since)) < TRACKING_SHARE * self.duration()
    }

    pub(crate) fn may_charge(&self, now: u32) -> bool {
        self.mode == CombatMode::Free && now >= self.until
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct ShieldState {
    /// The damage that it has blocked since it was last raised.
    pub wear: f32,
    /// The tick at which it is up again.
    pub down_until: u32,
}
