//! Mixing into a loop, where whatever runs past the end wraps round to the start.

use kira::Frame;

/// Adds mono samples to a stereo loop, from the frame `start`. Those beyond one turn are left out.
pub(crate) fn mix_into(frames: &mut [Frame], mono: &[f32], start: usize, gain: f32, pan: f32) {
    let channel_gains = Frame::from_mono(gain).panned(pan.into());
    for (frame, &sample) in wrapping_from(frames, start).zip(mono) {
        *frame += channel_gains * sample;
    }
}

/// Every item of a loop once, from `start` to the end and then from the beginning.
pub(crate) fn wrapping_from<T>(items: &mut [T], start: usize) -> impl Iterator<Item = &mut T> {
    let (before, after) = items.split_at_mut(start % items.len().max(1));
    after.iter_mut().chain(before)
}

/// Scales a loop to an RMS level, in decibels of full scale.
pub(crate) fn normalize(frames: &mut [Frame], level: f32) {
    // Starting above zero keeps the gain of a silent loop finite.
    let mut energy = 1e-12;
    for frame in &*frames {
        energy += f64::from(frame.left.powi(2) + frame.right.powi(2)) / 2.0;
    }
    let rms = (energy / frames.len() as f64).sqrt() as f32;
    let gain = kira::Decibels(level).as_amplitude() / rms;
    for frame in frames {
        *frame *= gain;
    }
}
