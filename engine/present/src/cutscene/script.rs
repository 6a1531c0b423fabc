//! What each staged moment has to say for itself. All seconds here are at its natural pace.

use super::captions::Captions;
use crate::builder::SceneBuilder;
use crate::easing::{fade_out, smoothstep};
use crate::interpolation::StagedTime;
use apsis_scene::Camera;
use apsis_sim::State;
use std::ops::Range;

/// A sound's second and its name.
pub(super) type SoundCue = (f32, &'static str);

pub(super) trait Script: Send + Sync {
    /// `first_camera` is the game's own, as the cutscene began.
    fn shot(&self, seconds: f32, first_camera: Camera) -> Shot;

    /// Adds what the posed state does not hold.
    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32);

    fn sounds(&self) -> Vec<SoundCue>;

    /// With none, the music stops.
    fn music(&self, seconds: f32) -> Option<&'static str>;
}

/// One instant of a script.
pub(super) struct Shot {
    /// With its actors posed.
    pub state: State,
    pub camera: Camera,
    pub time: StagedTime,
    pub captions: Captions,
    /// From 0 to 1 as the camera goes over to the game's own.
    pub hand_back: f32,
    /// 1 is that of a blast nearby.
    pub shake: f32,
    // Each of these runs from 0 to 1.
    pub flash: f32,
    pub blackout: f32,
}

impl Shot {
    pub fn new(state: State, camera: Camera) -> Self {
        Self {
            state,
            camera,
            time: StagedTime {
                action: 0.0,
                ambient: 0.0,
                wreck_age: f32::INFINITY,
            },
            captions: Captions {
                letterbox: 1.0,
                ..Captions::default()
            },
            hand_back: 0.0,
            shake: 0.0,
            flash: 0.0,
            blackout: 0.0,
        }
    }
}

/// From 0 at the start of a span to 1 at its end, evenly.
pub(super) fn share_of(span: Range<f32>, seconds: f32) -> f32 {
    ((seconds - span.start) / (span.end - span.start)).clamp(0.0, 1.0)
}

/// The same, eased at both ends.
pub(super) fn eased_over(span: Range<f32>, seconds: f32) -> f32 {
    smoothstep(span.start, span.end, seconds)
}

/// The same, from a fast start to a slow end.
pub(super) fn slowing_over(span: Range<f32>, seconds: f32) -> f32 {
    1.0 - (1.0 - share_of(span, seconds)).powi(2)
}

/// A sudden shake or flash that dies away.
#[derive(Clone, Copy)]
pub(super) struct Jolt {
    strength: f32,
    duration: f32,
}

impl Jolt {
    pub const fn new(strength: f32, duration: f32) -> Self {
        Self { strength, duration }
    }

    /// What is left of it so many seconds after it struck. It is 0 before that.
    pub fn after(self, seconds: f32) -> f32 {
        if seconds < 0.0 {
            return 0.0;
        }
        self.strength * fade_out(seconds, self.duration).powi(2)
    }
}

/// A steady swing to either side.
#[derive(Clone, Copy)]
pub(super) struct Sway {
    size: f32,
    rate: f32,
}

impl Sway {
    /// `rate` is in radians of phase a second.
    pub const fn new(size: f32, rate: f32) -> Self {
        Self { size, rate }
    }

    pub fn at(self, seconds: f32) -> f32 {
        self.size * (self.rate * seconds).sin()
    }
}
