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

/// 0 until `start`, and then from 1 back down to 0 over `duration`.
pub(super) fn jolt(start: f32, duration: f32, seconds: f32) -> f32 {
    if seconds < start {
        return 0.0;
    }
    fade_out(seconds - start, duration).powi(2)
}
