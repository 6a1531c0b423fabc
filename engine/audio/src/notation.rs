//! Parses the names of notes and chords.

const SEMITONES_PER_OCTAVE: i32 = 12;
/// Concert pitch: A4, in semitones above C0 and in hertz.
const A4_SEMITONES: i32 = 57;
const A4_HERTZ: f32 = 440.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Note {
    /// Semitones above C0.
    Pitched(i32),
    Drum,
}

pub(crate) fn hertz(semitones: i32) -> f32 {
    A4_HERTZ * ((semitones - A4_SEMITONES) as f32 / SEMITONES_PER_OCTAVE as f32).exp2()
}

pub(crate) struct Chord {
    /// Semitones above C: the root, the third, the fifth, and any seventh.
    tones: Vec<i32>,
}

impl Chord {
    /// From a name such as `C`, `F#m` or `Bbmaj7`.
    pub fn parse(name: &str) -> Option<Self> {
        let (pitch_class, quality) = split_pitch_class(name)?;
        let intervals: &[i32] = match quality {
            "" => &[0, 4, 7],
            "m" => &[0, 3, 7],
            "7" => &[0, 4, 7, 10],
            "m7" => &[0, 3, 7, 10],
            "maj7" => &[0, 4, 7, 11],
            _ => return None,
        };
        // The root stays within half an octave of C, so that a line which follows the chords does not leap.
        let root = (pitch_class + 5) % SEMITONES_PER_OCTAVE - 5;
        Some(Self {
            tones: intervals.iter().map(|interval| root + interval).collect(),
        })
    }
}

/// The notes that one step of a track starts, over a chord whose root is in `octave`.
pub(crate) fn parse_step(token: &str, chord: &Chord, octave: i32) -> Option<Vec<Note>> {
    let in_octave = |tone: i32| Note::Pitched(tone + SEMITONES_PER_OCTAVE * octave);
    let tones = &chord.tones;
    let notes = match token {
        "." | "-" => Vec::new(),
        "x" | "o" => vec![Note::Drum],
        "c" => tones.iter().copied().map(in_octave).collect(),
        "1" => vec![in_octave(tones[0])],
        "3" => vec![in_octave(tones[1])],
        "5" => vec![in_octave(tones[2])],
        "8" => vec![in_octave(tones[0] + SEMITONES_PER_OCTAVE)],
        "10" => vec![in_octave(tones[1] + SEMITONES_PER_OCTAVE)],
        _ => vec![parse_note(token)?],
    };
    Some(notes)
}

/// From a name such as `F#4`.
fn parse_note(name: &str) -> Option<Note> {
    let (pitch_class, octave) = split_pitch_class(name)?;
    let octave: i32 = octave.parse().ok()?;
    Some(Note::Pitched(pitch_class + SEMITONES_PER_OCTAVE * octave))
}

/// The semitones above C of the note that a name starts with, and the rest of the name.
fn split_pitch_class(name: &str) -> Option<(i32, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = match letter {
        "C" => 0,
        "D" => 2,
        "E" => 4,
        "F" => 5,
        "G" => 7,
        "A" => 9,
        "B" => 11,
        _ => return None,
    };
    if let Some(rest) = rest.strip_prefix('#') {
        Some((natural + 1, rest))
    } else if let Some(rest) = rest.strip_prefix('b') {
        Some((natural - 1, rest))
    } else {
        Some((natural, rest))
    }
}
