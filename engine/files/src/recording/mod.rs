//! A recording of a game: its scenario, inputs and edits, and the path that the player took.
//!
//! The inputs imply the path. It is stored too, so that a release whose rules differ can still show
//! it, and can tell where the replay diverges.

mod decode;
mod encode;
mod rearrangement;
mod schema;
mod ticks;

pub use decode::LoadHooks;

use crate::disk::read_text;
use crate::file_kind::FileKind;
use crate::output::save;
use crate::pack::contents::Pack;
use crate::paths::{lowercase_extension, relative};
use crate::preset::Builtins;
use crate::problem::{Problem, Problems};
use apsis_scene::Look;
use apsis_sim::{Intent, State, Tape, Timeline};
use glam::Vec3;
use schema::{RecordingFile, StoredChange};
use std::error::Error;
use std::path::Path;

const MAX_FILE_MB: u64 = 256;
/// A replay has diverged once the player is further than this from the stored path, in metres.
const DIVERGENCE_DISTANCE: f32 = 0.001;

pub struct Recording {
    pub look: Look,
    pub tape: Tape,
    /// The position of the player's feet after each tick.
    pub path: Vec<Vec3>,
}

/// A recording, simulated again.
pub struct Replay {
    pub timeline: Timeline,
    /// The first tick at which the player leaves the stored path.
    pub divergence: Option<u32>,
}

impl Recording {
    /// The file extension.
    pub const EXTENSION: &str = "apsis";

    /// Replays the tape to find the player's path.
    pub fn from_tape(tape: Tape, look: Look) -> Self {
        let mut path = Vec::new();
        Timeline::replay(&tape, |state| {
            path.push(state.world.player().pawn.body.feet);
        });
        Self { look, tape, path }
    }

    /// Whether a file is a recording, by its extension or by the `kind` that it declares, or a
    /// packed one.
    pub fn is_recording_file(path: &Path) -> bool {
        if lowercase_extension(path) == Self::EXTENSION {
            return true;
        }
        if Pack::is_pack_file(path) {
            return Pack::open(path).is_ok_and(|pack| pack.recording.is_some());
        }
        path.is_file() && matches!(FileKind::detect(path), Ok(Some(FileKind::Recording)))
    }

    /// Simulates the game again, calling `on_tick` after each tick.
    pub fn replay(&self, mut on_tick: impl FnMut(&State)) -> Replay {
        let mut stored_path = self.path.iter();
        let mut divergence = None;
        let timeline = Timeline::replay(&self.tape, |state| {
            if divergence.is_none()
                && let Some(stored) = stored_path.next()
                && stored.distance(state.world.player().pawn.body.feet) > DIVERGENCE_DISTANCE
            {
                divergence = Some(state.world.tick - 1);
            }
            on_tick(state);
        });
        Replay {
            timeline,
            divergence,
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        match self.to_toml(&|named| relative(named, path)) {
            Ok(text) => save(path, FileKind::Recording, text),
            Err(error) => Err(Problem::new(
                path.display(),
                format!("could not be saved: {error}"),
            )),
        }
    }

    pub(crate) fn to_toml(&self, map_path: &encode::MapPath<'_>) -> Result<String, Box<dyn Error>> {
        let ticks = ticks::write(&self.tape.intents, &self.path)?;
        let text = toml::to_string(&encode::encode(&self.tape, &self.look, ticks, map_path))?;
        if self.path.len() > ticks::MAX_TICKS || text.len() as u64 > MAX_FILE_MB << 20 {
            return Err(format!("a recording holds up to eight hours and {MAX_FILE_MB} MB").into());
        }
        Ok(text)
    }

    /// `path` may be that of a pack.
    pub fn load(path: &Path, builtins: &Builtins, hooks: LoadHooks<'_>) -> Result<Self, Problems> {
        let path = &Pack::recording_file(path)?;
        let (file, ticks) = read(path)?;
        let (tape, look) = decode::decode(file, ticks.intents, path, builtins, hooks)?;
        Ok(Self {
            look,
            tape,
            path: ticks.positions,
        })
    }

    /// The tick of a file's last restart, or else 0, and the inputs from there on.
    pub(crate) fn inputs_since_restart(path: &Path) -> Result<(u32, Vec<Intent>), Problem> {
        let (file, mut ticks) = read(path)?;
        let mut changes = file.changes.iter();
        let restart = changes.rfind(|timed| matches!(timed.change, StoredChange::Restart));
        let start = restart.map_or(0, |timed| timed.tick);
        let start = start.min(ticks.intents.len() as u32);
        Ok((start, ticks.intents.split_off(start as usize)))
    }
}

fn read(path: &Path) -> Result<(RecordingFile, ticks::Ticks), Problem> {
    let name = path.display().to_string();
    let file = RecordingFile::parse(&read_text(path, MAX_FILE_MB)?, &name)?;
    let ticks = ticks::read(&file.ticks)
        .map_err(|message| Problem::new(&name, message).with_key("ticks"))?;
    Ok((file, ticks))
}
