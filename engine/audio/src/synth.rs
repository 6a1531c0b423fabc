//! The synthesiser: an oscillator, a filter and an envelope.

use serde::Deserialize;
use std::f32::consts::{PI, TAU};

/// Samples a second.
pub const RATE: u32 = 44_100;
const SAMPLE: f32 = 1.0 / RATE as f32;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wave {
    #[default]
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
}

/// Times are in seconds. A pair is a value at the start and one at the end, which it glides to.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Voice {
    wave: Wave,
    /// Hertz; in an instrument, a factor on the note.
    pitch: [f32; 2],
    /// The time of the glides. At 0 they take the whole sound.
    glide: f32,
    /// Hertz of the low-pass filter.
    cutoff: [f32; 2],
    /// From 0 to under 1.
    resonance: f32,
    /// It keeps only what lies near the cutoff.
    band: bool,
    /// The depth of the wobble in pitch, as a share, and its hertz.
    vibrato: [f32; 2],
    delay: f32,
    attack: f32,
    /// The level that a held note sinks to.
    sustain: f32,
    /// The time that it takes to die away.
    release: f32,
    volume: f32,
}

impl Default for Voice {
    fn default() -> Self {
        Self {
            wave: Wave::Sine,
            pitch: [1.0; 2],
            glide: 0.0,
            cutoff: [14_000.0; 2],
            resonance: 0.0,
            band: false,
            vibrato: [0.0, 5.5],
            delay: 0.0,
            attack: 0.003,
            sustain: 0.6,
            release: 0.2,
            volume: 0.3,
        }
    }
}

/// Rounds the step of a saw or a square over one sample, which keeps it from aliasing.
fn softened_step(phase: f32, step: f32) -> f32 {
    match phase {
        _ if phase < step => -(1.0 - phase / step).powi(2),
        _ if phase > 1.0 - step => (1.0 - (1.0 - phase) / step).powi(2),
        _ => 0.0,
    }
}

impl Voice {
    /// Several voices together, with their pitches times `note`, held for some seconds.
    pub fn render(voices: &[Self], note: f32, held: f32) -> Vec<f32> {
        let mut samples = Vec::new();
        for (voice, seed) in voices.iter().zip(0..) {
            voice.add_to(&mut samples, note, held, seed);
        }
        samples
    }

    fn add_to(&self, samples: &mut Vec<f32>, note: f32, held: f32, seed: u64) {
        let held = held.max(self.attack);
        let mut random = fastrand::Rng::with_seed(seed);
        let [first, count] =
            [self.delay, held + self.release].map(|seconds| (seconds * RATE as f32) as usize);
        samples.resize(samples.len().max(first + count), 0.0);
        let glide = if self.glide > 0.0 {
            self.glide
        } else {
            held + self.release
        };
        let mut phase = 0.0_f32;
        let mut states = [0.0_f32; 2];
        let damping = 2.0 - 2.0 * self.resonance;
        // What changes slowly is worked out once for each block.
        for (block, samples) in samples[first..first + count].chunks_mut(16).enumerate() {
            let time = (block * 16) as f32 * SAMPLE;
            let glided = |[from, to]: [f32; 2]| from * (to / from).powf((time / glide).min(1.0));
            let step = (glided(self.pitch)
                * note
                * (1.0 + self.vibrato[0] * (time * self.vibrato[1] * TAU).sin())
                * SAMPLE)
                .min(0.45);
            let tuning = (PI * glided(self.cutoff).min(18_000.0) * SAMPLE).tan();
            let sunk = self.sustain + (1.0 - self.sustain) * (-6.0 * time.min(held)).exp();
            for (sample, time) in samples
                .iter_mut()
                .zip((0_u8..).map(|index| time + f32::from(index) * SAMPLE))
            {
                phase = (phase + step).fract();
                let saw = |phase: f32| 2.0 * phase - 1.0 - softened_step(phase, step);
                let raw = match self.wave {
                    Wave::Sine => (phase * TAU).sin(),
                    Wave::Triangle => 4.0 * ((phase + 0.75).fract() - 0.5).abs() - 1.0,
                    Wave::Square => saw(phase) - saw((phase + 0.5).fract()),
                    Wave::Saw => saw(phase),
                    Wave::Noise => random.f32() * 2.0 - 1.0,
                };
                // A state-variable filter, in the form that stays stable while its cutoff moves.
                let band =
                    (states[0] + tuning * (raw - states[1])) / (1.0 + tuning * (tuning + damping));
                let low = states[1] + tuning * band;
                states = [2.0 * band - states[0], 2.0 * low - states[1]];
                let envelope = (time / self.attack).min(1.0)
                    * sunk
                    * (1.0 - (time - held).max(0.0) / self.release).powi(3);
                *sample += if self.band { band } else { low } * envelope * self.volume;
            }
        }
    }
}
