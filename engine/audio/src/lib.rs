//! Plays sound cues and music through kira.
//!
//! Nothing is sampled. A [`Voice`] is a small recipe that the synthesiser renders; a sound is a few
//! voices, and a [`Piece`] of music is tracks of notes for them. The [`Mixer`] plays [`Cue`]s and
//! music through a limiter, and survives the loss of its device. A [`AudioThread`] runs a mixer on its
//! own thread.

mod cue;
mod device;
mod limiter;
mod mixer;
mod notation;
mod recipes;
mod sequencer;
mod speaker;
mod synth;

pub use cue::{Cue, Listener, Volumes};
pub use device::Device;
pub use mixer::Mixer;
pub use recipes::Recipes;
pub use sequencer::Piece;
pub use speaker::AudioThread;
pub use synth::{SAMPLE_RATE, Voice, Voices};
