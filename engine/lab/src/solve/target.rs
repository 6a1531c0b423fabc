//! The measurements of a move that can be solved for.

use crate::jump_curve::JumpMetrics;
use apsis_sim::TICK;

/// A time is met within one tick, and a little more for rounding. In seconds.
const TIME_TOLERANCE: f32 = TICK * 1.001;
/// A length is met within this fraction of itself, or these metres if that is more.
const RELATIVE_LENGTH_TOLERANCE: f32 = 0.01;
const MIN_LENGTH_TOLERANCE: f32 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Height,
    RiseTime,
    FallTime,
    Distance,
    /// The whole time of the move.
    Time,
    TopSpeed,
}

impl Target {
    pub const ALL: [Self; 6] = [
        Self::Height,
        Self::RiseTime,
        Self::FallTime,
        Self::Distance,
        Self::Time,
        Self::TopSpeed,
    ];

    /// Its name on the command line.
    pub fn key(self) -> &'static str {
        match self {
            Self::Height => "height",
            Self::RiseTime => "rise_time",
            Self::FallTime => "fall_time",
            Self::Distance => "distance",
            Self::Time => "time",
            Self::TopSpeed => "top_speed",
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Height | Self::Distance => "m",
            Self::RiseTime | Self::FallTime | Self::Time => "s",
            Self::TopSpeed => "m/s",
        }
    }

    /// Its value in a measured jump.
    pub fn of(self, figures: &JumpMetrics) -> f32 {
        match self {
            Self::Height => figures.height,
            Self::RiseTime => figures.rise_time,
            Self::FallTime => figures.fall_time,
            Self::Distance => figures.distance,
            Self::Time => figures.air_time,
            Self::TopSpeed => figures.top_speed,
        }
    }

    /// How near to `wanted` counts as meeting it.
    pub(super) fn tolerance(self, wanted: f32) -> f32 {
        match self {
            Self::Height | Self::Distance | Self::TopSpeed => {
                (RELATIVE_LENGTH_TOLERANCE * wanted).max(MIN_LENGTH_TOLERANCE)
            }
            Self::RiseTime | Self::FallTime | Self::Time => TIME_TOLERANCE,
        }
    }

    /// How far a measured jump is from `wanted`.
    pub(super) fn error(self, figures: &JumpMetrics, wanted: f32) -> f32 {
        (self.of(figures) - wanted).abs()
    }
}
