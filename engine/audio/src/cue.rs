//! What the game asks the mixer for: a sound to play, where it is heard from, and how loud.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A request to play one sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: &'static str,
    pub volume: f32,
    /// A factor on its pitch, for a note that has to be in tune. With none, it varies a little.
    pub pitch: Option<f32>,
    /// With none, the sound is not positional.
    pub position: Option<Vec3>,
}

impl Cue {
    /// A sound that is not positional.
    pub fn new(sound: &'static str, volume: f32) -> Self {
        Self {
            sound,
            volume,
            pitch: None,
            position: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Listener {
    pub position: Vec3,
    pub right: Vec3,
}

/// The user's volume sliders, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            master: 0.8,
            music: 0.6,
            effects: 0.9,
        }
    }
}

// The gain is the square of the sliders, so that loudness seems to change evenly along them.
impl Volumes {
    pub(crate) fn music_gain(self) -> f32 {
        (self.master * self.music).powi(2)
    }

    pub(crate) fn effects_gain(self) -> f32 {
        (self.master * self.effects).powi(2)
    }
}
