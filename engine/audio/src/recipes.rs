//! The definitions of every sound, instrument, piece of music and texture of ambience.

use crate::sequencer::Piece;
use crate::synth::Voices;
use crate::texture::Texture;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Recipes {
    pub sounds: Voices,
    pub instruments: Voices,
    pub music: BTreeMap<String, Piece>,
    pub ambience: BTreeMap<String, Texture>,
}

impl Recipes {
    /// From the TOML of the sounds and of the instruments, and the name and TOML of each piece.
    pub fn parse<'a>(
        sounds: &str,
        instruments: &str,
        pieces: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, toml::de::Error> {
        let mut music = BTreeMap::new();
        for (name, text) in pieces {
            music.insert(name.to_owned(), toml::from_str(text)?);
        }
        Ok(Self {
            sounds: toml::from_str(sounds)?,
            instruments: toml::from_str(instruments)?,
            music,
            ambience: BTreeMap::new(),
        })
    }

    /// With the textures of this TOML.
    pub fn with_ambience(self, textures: &str) -> Result<Self, toml::de::Error> {
        Ok(Self {
            ambience: toml::from_str(textures)?,
            ..self
        })
    }
}
