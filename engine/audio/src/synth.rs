//! A subtractive synthesiser: an oscillator, a filter and an envelope.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

/// Samples a second.
pub const SAMPLE_RATE: u32 = 44_100;
/// In seconds.
const SAMPLE_PERIOD: f32 = 1.0 / SAMPLE_RATE as f32;
/// Pitch, cutoff and decay change slowly, so they are computed once for this many samples.
const BLOCK_SIZE: usize = 16;
// These two stay under the Nyquist frequency: in cycles a sample, and in hertz.
const MAX_PHASE_STEP: f32 = 0.45;
const MAX_CUTOFF: f32 = 18_000.0;
/// The exponential rate at which a held note decays to its sustain level, per second.
const DECAY_RATE: f32 = 6.0;

/// Sounds or instruments, by name. Each is a few voices that sound together.
pub type Voices = BTreeMap<String, Vec<Voice>>;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wave {
    #[default]
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
    /// Clicks at random, as many a second as the pitch says. It makes a crunch, a patter or a fizz.
    Crackle,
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
    /// The cutoff of the low-pass filter, in hertz.
    cutoff: [f32; 2],
    /// From 0 to under 1.
    resonance: f32,
    /// Makes the filter band-pass.
    band: bool,
    /// The depth of the vibrato, as a share of the pitch, and its rate in hertz.
    vibrato: [f32; 2],
    delay: f32,
    attack: f32,
    /// The level that a held note decays to.
    sustain: f32,
    /// The time that it takes to fade out.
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

impl Voice {
    /// Renders voices together, with their pitches multiplied by `pitch_factor`, held for `held` seconds.
    /// Each `take` has noise of its own.
    pub(crate) fn render(voices: &[Self], pitch_factor: f32, held: f32, take: u32) -> Vec<f32> {
        let mut samples = Vec::new();
        for (index, voice) in voices.iter().enumerate() {
            let seed = u64::from(take) << u32::BITS | index as u64;
            voice.mix_into(&mut samples, pitch_factor, held, seed);
        }
        samples
    }

    /// Renders a sound effect or a drum, which has its own pitch and is not held.
    pub(crate) fn render_one_shot(voices: &[Self], take: u32) -> Vec<f32> {
        Self::render(voices, 1.0, 0.0, take)
    }

    /// Multiplies its pitch and its cutoff.
    pub(crate) fn transpose(&mut self, factor: f32) {
        self.pitch = self.pitch.map(|hertz| hertz * factor);
        self.cutoff = self.cutoff.map(|hertz| hertz * factor);
    }

    fn mix_into(&self, samples: &mut Vec<f32>, pitch_factor: f32, held: f32, seed: u64) {
        let held = held.max(self.attack);
        let duration = held + self.release;
        let start = (self.delay * SAMPLE_RATE as f32) as usize;
        let end = start + (duration * SAMPLE_RATE as f32) as usize;
        if samples.len() < end {
            samples.resize(end, 0.0);
        }
        let glide_time = if self.glide > 0.0 {
            self.glide
        } else {
            duration
        };
        let [vibrato_depth, vibrato_rate] = self.vibrato;
        let mut oscillator = Oscillator::new(self.wave, seed);
        let mut filter = StateVariableFilter::new(self.resonance);

        for (block_index, block) in samples[start..end].chunks_mut(BLOCK_SIZE).enumerate() {
            let block_time = (block_index * BLOCK_SIZE) as f32 * SAMPLE_PERIOD;
            let glide_progress = (block_time / glide_time).min(1.0);
            let vibrato = 1.0 + vibrato_depth * (block_time * vibrato_rate * TAU).sin();
            let hertz = glide(self.pitch, glide_progress) * pitch_factor * vibrato;
            let phase_step = (hertz * SAMPLE_PERIOD).min(MAX_PHASE_STEP);
            filter.set_cutoff(glide(self.cutoff, glide_progress));
            let decay =
                self.sustain + (1.0 - self.sustain) * (-DECAY_RATE * block_time.min(held)).exp();

            for (index, sample) in block.iter_mut().enumerate() {
                let time = block_time + index as f32 * SAMPLE_PERIOD;
                let output = filter.process(oscillator.next_sample(phase_step));
                let filtered = if self.band {
                    output.band_pass
                } else {
                    output.low_pass
                };
                let attack = (time / self.attack).min(1.0);
                let release = (1.0 - (time - held).max(0.0) / self.release).powi(3);
                let envelope = attack * decay * release;
                *sample += filtered * envelope * self.volume;
            }
        }
    }
}

/// Exponential interpolation, which sounds even for a frequency.
fn glide([from, to]: [f32; 2], progress: f32) -> f32 {
    from * (to / from).powf(progress)
}

struct Oscillator {
    wave: Wave,
    /// From 0 to 1.
    phase: f32,
    rng: fastrand::Rng,
}

impl Oscillator {
    fn new(wave: Wave, seed: u64) -> Self {
        Self {
            wave,
            phase: 0.0,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    fn next_sample(&mut self, phase_step: f32) -> f32 {
        self.phase = (self.phase + phase_step).fract();
        let phase = self.phase;
        match self.wave {
            Wave::Sine => (phase * TAU).sin(),
            Wave::Triangle => 4.0 * ((phase + 0.75).fract() - 0.5).abs() - 1.0,
            Wave::Square => saw(phase, phase_step) - saw((phase + 0.5).fract(), phase_step),
            Wave::Saw => saw(phase, phase_step),
            Wave::Crackle if self.rng.f32() >= phase_step => 0.0,
            Wave::Noise | Wave::Crackle => self.rng.f32() * 2.0 - 1.0,
        }
    }
}

/// A sawtooth whose jump is rounded by PolyBLEP, which keeps it from aliasing.
fn saw(phase: f32, phase_step: f32) -> f32 {
    let correction = if phase < phase_step {
        -(1.0 - phase / phase_step).powi(2)
    } else if phase > 1.0 - phase_step {
        (1.0 - (1.0 - phase) / phase_step).powi(2)
    } else {
        0.0
    };
    2.0 * phase - 1.0 - correction
}

/// The trapezoidal (topology-preserving) form, which stays stable while its cutoff moves.
struct StateVariableFilter {
    damping: f32,
    /// The integrators' gain, which sets the cutoff.
    gain: f32,
    band_state: f32,
    low_state: f32,
}

struct FilterOutput {
    band_pass: f32,
    low_pass: f32,
}

impl StateVariableFilter {
    fn new(resonance: f32) -> Self {
        Self {
            damping: 2.0 - 2.0 * resonance,
            gain: 0.0,
            band_state: 0.0,
            low_state: 0.0,
        }
    }

    fn set_cutoff(&mut self, hertz: f32) {
        self.gain = (PI * hertz.min(MAX_CUTOFF) * SAMPLE_PERIOD).tan();
    }

    fn process(&mut self, input: f32) -> FilterOutput {
        let gain = self.gain;
        let band_pass = (self.band_state + gain * (input - self.low_state))
            / (1.0 + gain * (gain + self.damping));
        let low_pass = self.low_state + gain * band_pass;
        self.band_state = 2.0 * band_pass - self.band_state;
        self.low_state = 2.0 * low_pass - self.low_state;
        FilterOutput {
            band_pass,
            low_pass,
        }
    }
}
