//! A step sequencer, which renders a piece of music to a seamless loop.

use crate::loop_buffer::{mix_into, normalize, wrapping_from};
use crate::notation::{self, Chord, Note};
use crate::synth::{SAMPLE_RATE, Voice, Voices};
use kira::Frame;
use serde::Deserialize;
use std::collections::HashMap;

const BEATS_PER_BAR: f64 = 4.0;

const ECHO_REPEATS: i32 = 3;
/// The delay between repeats, in sixteenths of a bar.
const ECHO_SIXTEENTHS: f64 = 3.0;
/// How far each repeat is panned, to alternate sides.
const ECHO_PAN: f32 = 0.7;

/// The gain of a drum hit written as `o`.
const SOFT_HIT_GAIN: f32 = 0.45;
/// A note is released this many steps early, so that repeated notes are distinct.
const NOTE_GAP: f64 = 0.25;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// Beats a minute.
    tempo: f64,
    /// Its RMS level at the default volumes, in decibels of full scale.
    level: f32,
    /// One for each bar, such as `C`, `F#m`, `Bbmaj7` or `Dm7`.
    chords: String,
    track: Vec<Track>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Track {
    instrument: String,
    /// One token for each step, repeated: a note such as `F#4`; `1`, `3`, `5`, `8` or `10` of the bar's
    /// chord; `c` for the whole chord; `x` or a softer `o` for a drum; `.` to hold; `-` to rest. `|` is ignored.
    notes: String,
    /// Steps in a bar.
    steps: u32,
    /// The octave of the chord's root.
    #[serde(default)]
    octave: i32,
    /// The first and last bar that it plays in, counted from 1.
    bars: Option<[usize; 2]>,
    /// From -1 at the left to 1 at the right.
    #[serde(default)]
    pan: f32,
    /// The feedback of a ping-pong delay.
    #[serde(default)]
    echo: f32,
}

impl Piece {
    /// What rings on past the end wraps round to the start, so the loop has no seam.
    pub fn render(&self, instruments: &Voices) -> Result<Vec<Frame>, String> {
        let mut chords = Vec::new();
        for name in self.chords.split_whitespace() {
            chords.push(Chord::parse(name).ok_or_else(|| format!("{name} is not a chord"))?);
        }
        let samples_per_bar = BEATS_PER_BAR * 60.0 / self.tempo * f64::from(SAMPLE_RATE);
        let mut frames = vec![Frame::ZERO; (samples_per_bar * chords.len() as f64) as usize];
        for track in &self.track {
            let dry = track.render(instruments, &chords, samples_per_bar, frames.len())?;
            mix_into(&mut frames, &dry, 0, 1.0, track.pan);
            if track.echo > 0.0 {
                for repeat in 1..=ECHO_REPEATS {
                    let delay =
                        (f64::from(repeat) * samples_per_bar * ECHO_SIXTEENTHS / 16.0) as usize;
                    let pan = if repeat % 2 == 0 { ECHO_PAN } else { -ECHO_PAN };
                    mix_into(&mut frames, &dry, delay, track.echo.powi(repeat), pan);
                }
            }
        }
        normalize(&mut frames, self.level);
        Ok(frames)
    }
}

impl Track {
    /// The track in mono, with no echo, as a loop of `length` samples.
    fn render(
        &self,
        instruments: &Voices,
        chords: &[Chord],
        samples_per_bar: f64,
        length: usize,
    ) -> Result<Vec<f32>, String> {
        let Some(voices) = instruments.get(&self.instrument) else {
            return Err(format!("{} is not an instrument", self.instrument));
        };
        let tokens: Vec<&str> = self
            .notes
            .split_whitespace()
            .filter(|token| *token != "|")
            .collect();
        let steps_per_bar = self.steps as usize;
        if tokens.is_empty() || !tokens.len().is_multiple_of(steps_per_bar) {
            return Err(format!(
                "the notes of {} do not fill whole bars",
                self.instrument
            ));
        }
        let [first_bar, last_bar] = self.bars.unwrap_or([1, chords.len()]);
        let first_step = (first_bar - 1) * steps_per_bar;
        let samples_per_step = samples_per_bar / steps_per_bar as f64;

        let mut samples = vec![0.0; length];
        let mut note_cache = HashMap::new();
        for step in first_step..last_bar * steps_per_bar {
            let index = (step - first_step) % tokens.len();
            let token = tokens[index];
            let Some(notes) =
                notation::parse_step(token, &chords[step / steps_per_bar], self.octave)
            else {
                return Err(format!("{token} is not a note"));
            };
            let held_steps = 1 + tokens[index + 1..]
                .iter()
                .take_while(|token| **token == ".")
                .count();
            let start = (step as f64 * samples_per_step) as usize;
            let gain = if token == "o" { SOFT_HIT_GAIN } else { 1.0 };
            for note in notes {
                let rendered = note_cache
                    .entry((note, held_steps))
                    .or_insert_with(|| render_note(voices, note, held_steps, samples_per_step));
                for (sum, sample) in wrapping_from(&mut samples, start).zip(&*rendered) {
                    *sum += sample * gain;
                }
            }
        }
        Ok(samples)
    }
}

fn render_note(voices: &[Voice], note: Note, held_steps: usize, samples_per_step: f64) -> Vec<f32> {
    match note {
        Note::Pitched(semitones) => {
            let held_samples = (held_steps as f64 - NOTE_GAP) * samples_per_step;
            Voice::render(
                voices,
                notation::hertz(semitones),
                held_samples as f32 / SAMPLE_RATE as f32,
                0,
            )
        }
        Note::Drum => Voice::render_one_shot(voices, 0),
    }
}
