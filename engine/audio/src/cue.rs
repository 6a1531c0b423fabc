//! What the game asks the mixer for: a sound to play, where it is heard from, and the ambience there.

use glam::Vec3;

/// A request to play one sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: &'static str,
    pub volume: f32,
    /// A factor on its pitch, for a note that has to be in tune. With none, it varies a little.
    pub pitch: Option<f32>,
    /// With none, the sound is not positional.
    pub position: Option<Vec3>,
    /// Added to the pan that its position gives it, from -1 at the left to 1 at the right.
    pub pan: f32,
}

impl Cue {
    /// A sound that is not positional.
    pub fn new(sound: &'static str, volume: f32) -> Self {
        Self {
            sound,
            volume,
            pitch: None,
            position: None,
            pan: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Listener {
    pub position: Vec3,
    pub right: Vec3,
}

/// What a place sounds like. The default is silence.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ambience {
    /// The names of textures, each with its gain.
    pub layers: Vec<(&'static str, f32)>,
    /// Semitones by which all of them are transposed.
    pub transpose: f32,
}
