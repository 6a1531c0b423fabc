//! Music, from its notation to a loop.

use crate::{RATE, Voice, Voices};
use kira::Frame;
use serde::Deserialize;
use std::collections::HashMap;

const BEATS_PER_BAR: f64 = 4.0;
/// The loudest sample of every piece.
const PEAK: f32 = 0.7;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// Beats a minute.
    tempo: f64,
    /// One for each bar, such as `C`, `F#m`, `Bbmaj7` or `Dm7`.
    chords: String,
    track: Vec<Track>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Track {
    instrument: String,
    /// One word for each step, over and over: a note such as `F#4`; `1`, `3`, `5`, `8` or `10` of the bar's
    /// chord; `c` for the whole chord; `x` or a softer `o` for a drum; `.` to hold; `-` to rest. `|` is for the eye.
    notes: String,
    /// Steps in a bar.
    steps: u32,
    /// The octave of the chord's root.
    #[serde(default)]
    octave: i32,
    /// The first and last bar that it plays in, counted from 1.
    bars: Option<[usize; 2]>,
    /// From -1 at the left to 1.
    #[serde(default)]
    pan: f32,
    /// The share of it that comes back, from side to side.
    #[serde(default)]
    echo: f32,
}

/// The semitones above C of the note that a word starts with, and the rest of the word.
fn pitch_class(word: &str) -> Option<(i32, &str)> {
    let natural = "C D EF G A B".find(word.get(..1)?)? as i32;
    let sharp = word[1..].strip_prefix('#');
    let flat = word[1..].strip_prefix('b');
    Some(
        sharp
            .map(|rest| (natural + 1, rest))
            .or(flat.map(|rest| (natural - 1, rest)))
            .unwrap_or((natural, &word[1..])),
    )
}

/// Semitones above C.
fn chord(name: &str) -> Option<Vec<i32>> {
    let (root, quality) = pitch_class(name)?;
    let steps: &[i32] = match quality {
        "" => &[0, 4, 7],
        "m" => &[0, 3, 7],
        "7" => &[0, 4, 7, 10],
        "m7" => &[0, 3, 7, 10],
        "maj7" => &[0, 4, 7, 11],
        _ => return None,
    };
    // Roots stay within half an octave of C, so that no line leaps.
    Some(
        steps
            .iter()
            .map(|step| step + (root + 5) % 12 - 5)
            .collect(),
    )
}

impl Track {
    /// The semitones above C0 that a word sounds. A drum has `None`.
    fn pitches(&self, word: &str, chord: &[i32]) -> Option<Vec<Option<i32>>> {
        let of_chord = |tones: &[i32]| {
            tones
                .iter()
                .map(|tone| Some(tone + 12 * self.octave))
                .collect()
        };
        Some(match word {
            "." | "-" => Vec::new(),
            "x" | "o" => vec![None],
            "c" => of_chord(chord),
            "1" => of_chord(&chord[..1]),
            "3" => of_chord(&chord[1..2]),
            "5" => of_chord(&chord[2..3]),
            "8" => of_chord(&[chord[0] + 12]),
            "10" => of_chord(&[chord[1] + 12]),
            _ => vec![Some(pitch_class(word).and_then(|(class, octave)| {
                Some(class + 12 * octave.parse::<i32>().ok()?)
            })?)],
        })
    }
}

impl Piece {
    /// What rings on past the end is heard at the start, so the loop has no seam.
    pub fn render(&self, instruments: &Voices) -> Result<Vec<Frame>, String> {
        let chords: Vec<_> = self
            .chords
            .split_whitespace()
            .map(|name| chord(name).ok_or(format!("{name} is not a chord")))
            .collect::<Result<_, _>>()?;
        let bar = BEATS_PER_BAR * 60.0 / self.tempo * f64::from(RATE);
        let mut frames = vec![Frame::ZERO; (bar * chords.len() as f64) as usize];
        for track in &self.track {
            let dry = track.render(instruments, &chords, bar, frames.len())?;
            let echoes = (1..=3).filter(|_| track.echo > 0.0).map(|bounce| {
                (
                    bounce,
                    track.echo.powi(bounce),
                    if bounce % 2 == 0 { 0.7 } else { -0.7 },
                )
            });
            for (bounce, level, pan) in [(0, 1.0, track.pan)].into_iter().chain(echoes) {
                let late = (f64::from(bounce) * bar * 3.0 / 16.0) as usize;
                let placed = Frame::from_mono(level).panned(pan.into());
                let (tail, head) = frames.split_at_mut(late);
                for (frame, sample) in head.iter_mut().chain(tail).zip(&dry) {
                    *frame += placed * *sample;
                }
            }
        }
        let loudest = frames
            .iter()
            .map(|frame| frame.left.abs().max(frame.right.abs()))
            .fold(1e-6, f32::max);
        Ok(frames
            .into_iter()
            .map(|frame| frame * (PEAK / loudest))
            .collect())
    }
}

impl Track {
    fn render(
        &self,
        instruments: &Voices,
        chords: &[Vec<i32>],
        bar: f64,
        length: usize,
    ) -> Result<Vec<f32>, String> {
        let voices = instruments
            .get(&self.instrument)
            .ok_or(format!("{} is not an instrument", self.instrument))?;
        let (words, steps): (Vec<_>, _) = (
            self.notes
                .split_whitespace()
                .filter(|word| *word != "|")
                .collect(),
            self.steps as usize,
        );
        if words.is_empty() || words.len() % steps != 0 {
            return Err(format!(
                "the notes of {} do not fill whole bars",
                self.instrument
            ));
        }
        let [first, last] = self.bars.unwrap_or([1, chords.len()]);
        let step = bar / steps as f64;
        let mut samples = vec![0.0; length];
        let mut rendered = HashMap::new();
        for (place, index) in ((first - 1) * steps..last * steps).zip((0..words.len()).cycle()) {
            let (word, held) = (
                words[index],
                1 + words[index + 1..]
                    .iter()
                    .take_while(|word| **word == ".")
                    .count(),
            );
            for pitch in self
                .pitches(word, &chords[place / steps])
                .ok_or(format!("{word} is not a note"))?
            {
                let note = rendered
                    .entry((pitch, held))
                    .or_insert_with(|| match pitch {
                        Some(semitones) => Voice::render(
                            voices,
                            440.0 * ((semitones - 57) as f32 / 12.0).exp2(),
                            ((held as f64 - 0.25) * step) as f32 / RATE as f32,
                        ),
                        None => Voice::render(voices, 1.0, 0.0),
                    });
                let (tail, head) = samples.split_at_mut((place as f64 * step) as usize);
                for (sum, sample) in head.iter_mut().chain(tail).zip(&*note) {
                    *sum += sample * if word == "o" { 0.45 } else { 1.0 }
                }
            }
        }
        Ok(samples)
    }
}
