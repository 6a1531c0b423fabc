//! A planet's sandstorms, which come and go by the clock.

use crate::globe::smoothstep;
use crate::sampling::GOLDEN_ANGLE;
use apsis_params::{Color, Params};
use glam::Vec3;

/// The most seconds that a storm takes to reach its full strength, and to die down.
const EASING_SECONDS: f32 = 3.0;
/// The wind turns through this many storms, and then begins again.
const STORMS_IN_A_ROUND: f64 = 1000.0;
/// The wind circles an axis. It drops toward the two ends of that, where the sine of the angle to it is under this.
const CALM_SINE: f32 = 0.2;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = on)]
pub struct Storm {
    /// Sandstorms sweep the whole planet in turn: a calm, a warning, and the storm.
    #[param(label = "Sandstorms")]
    pub on: bool,
    /// The wait before each warning.
    #[param(default = 25.0, unit = "s", limits = 0.0..=3600.0, slider = 0.0..=120.0)]
    pub calm: f32,
    /// How long a storm is seen and heard before it arrives.
    #[param(default = 6.0, unit = "s", limits = 0.0..=600.0, slider = 0.0..=15.0)]
    pub warning: f32,
    /// How long a storm blows.
    #[param(default = 20.0, unit = "s", limits = 1.0..=3600.0, slider = 5.0..=60.0)]
    pub lasts: f32,
    /// How far anyone can see in a storm.
    #[param(default = 20.0, unit = "m", limits = 2.0..=1000.0, slider = 8.0..=60.0, log)]
    pub sight: f32,
    /// How fast it carries whoever is moving or in the air. Someone who stands still is not moved.
    #[param(default = 2.0, unit = "m/s", limits = 0.0..=50.0, slider = 0.0..=6.0)]
    pub wind: f32,
    /// The colour of its dust.
    #[param(default = Color::hex(0xc08a58), label = "Dust colour")]
    pub color: Color,
}

/// How far the storms have got at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StormPhase {
    /// Through the warning it runs from 0 to 1. It is 0 before that, and 1 while the storm blows.
    pub approach: f32,
    /// From 0 to 1.
    pub strength: f32,
    /// Seconds since the storm arrived. It is negative before that.
    pub age: f32,
    /// The wind blows anticlockwise round this.
    pub axis: Vec3,
}

impl Storm {
    /// `None` in a calm.
    pub fn phase(&self, seconds: f64) -> Option<StormPhase> {
        if !self.on {
            return None;
        }
        let period = f64::from(self.calm + self.warning + self.lasts);
        let number = (seconds / period).floor();
        let age = (seconds - number * period) as f32 - self.calm - self.warning;
        if age < -self.warning {
            return None;
        }
        let easing = EASING_SECONDS.min(self.lasts / 2.0);
        let (sin, cos) = libm::sincosf(GOLDEN_ANGLE * (number % STORMS_IN_A_ROUND) as f32);
        Some(StormPhase {
            approach: if age < 0.0 {
                1.0 + age / self.warning
            } else {
                1.0
            },
            strength: smoothstep(0.0, easing, age.min(self.lasts - age)),
            age,
            axis: Vec3::new(sin, 1.0, cos).normalize(),
        })
    }
}

impl StormPhase {
    pub fn is_warning(&self) -> bool {
        self.age < 0.0
    }

    /// The way that the wind blows where `up` is up. It is level, and at most 1 long.
    pub fn downwind(&self, up: Vec3) -> Vec3 {
        (self.axis.cross(up) / CALM_SINE).clamp_length_max(1.0)
    }
}
