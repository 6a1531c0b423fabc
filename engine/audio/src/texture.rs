//! Renders one layer of ambience, by scattering gusts, chirps or bubbles round a seamless loop.

use crate::loop_buffer::{mix_into, normalize};
use crate::synth::{SAMPLE_RATE, Voice};
use fastrand::Rng;
use glam::FloatExt;
use kira::Frame;
use serde::Deserialize;

/// Seconds until an echo, which comes from the other side.
const ECHO_DELAY: f32 = 0.19;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Texture {
    /// The length of the loop.
    seconds: f32,
    /// Its RMS level at the default volumes, in decibels of full scale.
    level: f32,
    grain: Vec<Grain>,
}

/// A sound that comes several times in the loop. A pair is a range, from which each time draws a value.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Grain {
    voices: Vec<Voice>,
    count: u32,
    /// How far each strays from an even spacing, as a share of that spacing.
    jitter: f32,
    /// Seconds from its start to its release.
    hold: f32,
    /// A factor on the voices' pitches and cutoffs.
    transpose: [f32; 2],
    gain: [f32; 2],
    /// The furthest that it is panned.
    width: f32,
    /// How often it sounds in a row, as the notes of a bird's call do.
    repeats: [u32; 2],
    /// Seconds between those.
    interval: f32,
    /// The gain of one echo.
    echo: f32,
}

impl Default for Grain {
    fn default() -> Self {
        Self {
            voices: Vec::new(),
            count: 1,
            jitter: 1.0,
            hold: 0.0,
            transpose: [1.0; 2],
            gain: [1.0; 2],
            width: 0.8,
            repeats: [1; 2],
            interval: 0.0,
            echo: 0.0,
        }
    }
}

impl Texture {
    pub fn render(&self) -> Vec<Frame> {
        let mut frames = vec![Frame::ZERO; frame_at(self.seconds)];
        for (index, grain) in self.grain.iter().enumerate() {
            let mut rng = Rng::with_seed((frames.len() + index) as u64);
            let spacing = self.seconds / grain.count as f32;
            for slot in 0..grain.count {
                let start = (slot as f32 + grain.jitter * rng.f32()) * spacing;
                // Sides take turns, which keeps the loop centred.
                let side = if slot % 2 == 0 { 1.0 } else { -1.0 };
                grain.add_to(&mut frames, start, side, &mut rng);
            }
        }
        normalize(&mut frames, self.level);
        frames
    }
}

impl Grain {
    fn add_to(&self, frames: &mut [Frame], start: f32, side: f32, rng: &mut Rng) {
        let mut draw = |[least, most]: [f32; 2]| least.lerp(most, rng.f32());
        let factor = draw(self.transpose);
        let gain = draw(self.gain);
        let pan = side * self.width * draw([0.3, 1.0]);
        let mut voices = self.voices.clone();
        for voice in &mut voices {
            voice.transpose(factor);
        }
        let samples = Voice::render(&voices, 1.0, self.hold, rng.u32(..));

        let [fewest, most] = self.repeats;
        for repeat in 0..rng.u32(fewest..=most.max(fewest)) {
            let time = start + repeat as f32 * self.interval;
            mix_into(frames, &samples, frame_at(time), gain, pan);
            if self.echo > 0.0 {
                let echo_start = frame_at(time + ECHO_DELAY);
                mix_into(frames, &samples, echo_start, gain * self.echo, -pan);
            }
        }
    }
}

fn frame_at(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}
