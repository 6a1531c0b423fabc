//! Cues to sound, through kira.
//!
//! Nothing is sampled. A [`Voice`] is a small recipe that the synthesiser renders; a sound is a few
//! voices, and a [`Piece`] of music is tracks of notes for them. The [`Mixer`] plays [`Cue`]s and
//! music through a limiter, and outlives its device. A [`Speaker`] runs one on a thread of its own.

mod limiter;
mod mixer;
mod music;
mod speaker;
mod synth;

pub use mixer::{Cue, Device, Listener, Mixer, Volumes};
pub use music::Piece;
pub use speaker::Speaker;
pub use synth::{RATE, Voice};

use std::collections::BTreeMap;

/// Sounds or instruments, by name.
pub type Voices = BTreeMap<String, Vec<Voice>>;

#[derive(Clone, Debug, Default)]
pub struct Recipes {
    pub sounds: Voices,
    pub instruments: Voices,
    pub music: BTreeMap<String, Piece>,
}

impl Recipes {
    /// From the TOML of the sounds, of the instruments, and of each piece with its name.
    pub fn parse<'a>(
        sounds: &str,
        instruments: &str,
        music: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, toml::de::Error> {
        let music = music
            .map(|(name, text)| Ok((name.to_owned(), toml::from_str(text)?)))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            sounds: toml::from_str(sounds)?,
            instruments: toml::from_str(instruments)?,
            music,
        })
    }
}
