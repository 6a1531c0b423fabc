//! Plays sound cues, ambience and music through kira.
//!
//! Nothing is sampled. A [`Voice`] is a small recipe that the synthesiser renders. A sound is a few
//! voices, a [`Piece`] of music is tracks of notes for them, and a [`Texture`] scatters them round a
//! loop. The [`Mixer`] plays [`Cue`]s, an [`Ambience`] of textures and music through a limiter, and
//! survives the loss of its device. An [`AudioThread`] runs a mixer on its own thread.

mod cue;
mod device;
mod limiter;
mod loop_buffer;
mod loop_player;
mod mixer;
mod notation;
mod playback;
mod recipes;
mod sequencer;
mod speaker;
mod synth;
mod texture;
mod volumes;

pub use cue::{Ambience, Cue, Listener};
pub use device::Device;
pub use mixer::Mixer;
pub use recipes::Recipes;
pub use sequencer::Piece;
pub use speaker::AudioThread;
pub use synth::{SAMPLE_RATE, Voice, Voices};
pub use texture::Texture;
pub use volumes::Volumes;
