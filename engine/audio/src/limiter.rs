//! A look-ahead limiter, which turns the mix down smoothly just before a peak would clip.
//!
//! It goes by true peaks: those of the wave between the samples, found by oversampling.

use kira::Frame;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use std::array;
use std::f32::consts::PI;

/// The greatest amplitude that it lets through. It is -1.5 dB, which leaves a margin under -1 dBTP.
const CEILING: f32 = 0.84;
/// The time constant with which the gain recovers, in seconds. It is short, so that one thump does
/// not duck the music after it.
const RELEASE_TIME: f32 = 0.06;
/// Frames over which the gain comes down before a peak.
const ATTACK_FRAMES: usize = 64;
const OVERSAMPLING: usize = 4;
/// Frames that each oversampled value is interpolated from.
const TAPS: usize = 16;
/// The whole look-ahead, in frames.
const DELAY: usize = ATTACK_FRAMES + TAPS / 2;

pub(crate) struct Limiter {
    /// A windowed sinc for each point from one sample to the next.
    kernels: [[f32; OVERSAMPLING]; TAPS],
    /// The last frames, oldest first.
    recent: [Frame; TAPS],
    /// The peak envelope: the loudest recent peak, decaying.
    peak: f32,
    /// Ring buffers, which `frame_count` indexes. The gain is the average of `gains`.
    delayed: [Frame; DELAY],
    gains: [f32; ATTACK_FRAMES],
    gain_sum: f64,
    frame_count: u64,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            kernels: array::from_fn(|tap| array::from_fn(|phase| kernel_weight(tap, phase))),
            recent: [Frame::ZERO; TAPS],
            peak: CEILING,
            delayed: [Frame::ZERO; DELAY],
            gains: [1.0; ATTACK_FRAMES],
            gain_sum: ATTACK_FRAMES as f64,
            frame_count: 0,
        }
    }
}

/// The Lanczos kernel.
fn kernel_weight(tap: usize, phase: usize) -> f32 {
    let sinc = |x: f32| {
        if x == 0.0 {
            1.0
        } else {
            (PI * x).sin() / (PI * x)
        }
    };
    let half_width = (TAPS / 2) as f32;
    let offset = tap as f32 - (half_width - 1.0) - phase as f32 / OVERSAMPLING as f32;
    sinc(offset) * sinc(offset / half_width)
}

impl Limiter {
    /// The true peak in the middle of the recent frames.
    fn true_peak(&self) -> f32 {
        let mut points = [Frame::ZERO; OVERSAMPLING];
        for (frame, weights) in self.recent.iter().zip(&self.kernels) {
            for (point, weight) in points.iter_mut().zip(weights) {
                *point += *frame * *weight;
            }
        }
        let peaks = points.map(|point| point.left.abs().max(point.right.abs()));
        peaks.into_iter().fold(0.0, f32::max)
    }

    fn next_frame(&mut self, input: Frame, decay: f32) -> Frame {
        self.recent.copy_within(1.., 0);
        self.recent[TAPS - 1] = input;
        self.peak = (self.peak * decay).max(self.true_peak()).max(CEILING);

        let gain = CEILING / self.peak;
        let oldest_gain = &mut self.gains[(self.frame_count % ATTACK_FRAMES as u64) as usize];
        self.gain_sum += f64::from(gain) - f64::from(*oldest_gain);
        *oldest_gain = gain;

        let slot = &mut self.delayed[(self.frame_count % DELAY as u64) as usize];
        self.frame_count += 1;
        std::mem::replace(slot, input) * (self.gain_sum / ATTACK_FRAMES as f64) as f32
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let decay = (-dt as f32 / RELEASE_TIME).exp();
        for frame in frames {
            *frame = self.next_frame(*frame, decay);
        }
    }
}

impl EffectBuilder for Limiter {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}
