//! The user's volume sliders, and the gains that they stand for.

use kira::Decibels;
use serde::{Deserialize, Serialize};

/// The gain of sound effects at the default volumes. That of music and ambience is 1, as their
/// recipes state their levels.
const EFFECTS_GAIN: f32 = 0.9;

// The decibels that each slider adds from its default to its top. The default mix is at a game's
// usual loudness, and more than these would keep the limiter working.
const MASTER_BOOST: f32 = 1.5;
const MUSIC_BOOST: f32 = 3.0;
const EFFECTS_BOOST: f32 = 1.0;

/// Each runs from 0 to 1.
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

impl Volumes {
    pub(crate) fn music_gain(self) -> f32 {
        self.master_gain() * slider_gain(self.music, Self::default().music, MUSIC_BOOST)
    }

    pub(crate) fn ambience_gain(self) -> f32 {
        self.master_gain() * slider_gain(self.effects, Self::default().effects, EFFECTS_BOOST)
    }

    pub(crate) fn effects_gain(self) -> f32 {
        EFFECTS_GAIN * self.ambience_gain()
    }

    fn master_gain(self) -> f32 {
        slider_gain(self.master, Self::default().master, MASTER_BOOST)
    }
}

/// It is 1 at the default. Under that it is a square, so that loudness seems to change evenly.
fn slider_gain(position: f32, default: f32, boost: f32) -> f32 {
    if position.is_nan() {
        1.0
    } else if position <= default {
        (position.max(0.0) / default).powi(2)
    } else {
        Decibels(boost * (position.min(1.0) - default) / (1.0 - default)).as_amplitude()
    }
}
