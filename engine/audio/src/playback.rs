//! Frames and amplitudes in the forms that kira plays.

use crate::synth::SAMPLE_RATE;
use kira::sound::static_sound::StaticSoundData;
use kira::{Decibels, Frame};
use std::sync::Arc;

const MIN_AMPLITUDE: f32 = 1e-4;
const MAX_DECIBELS: f32 = 6.0;

pub(crate) fn sound_data(frames: Arc<[Frame]>) -> StaticSoundData {
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames,
        settings: Default::default(),
        slice: None,
    }
}

pub(crate) fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.max(MIN_AMPLITUDE).log10()).min(MAX_DECIBELS))
}
