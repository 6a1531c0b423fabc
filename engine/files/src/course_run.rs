//! An author's run as a small file that can be embedded: the inputs, and what a card shows.
//!
//! After the header, each tick has a byte whose bits say which of its input's eight words differ
//! from the tick before, and then those words. All numbers are little-endian.

use crate::best_run::BestRun;
use crate::disk::read_bytes;
use crate::file_kind::{FileKind, RUN_SIGNATURE};
use crate::output::save;
use crate::problem::Problem;
use crate::scenario::Scenario;
use apsis_sim::{Buttons, Intent, Rules};
use glam::{Vec2, Vec3};
use std::path::Path;
use std::sync::Arc;

const MAX_FILE_MB: u64 = 16;
/// Eight hours, which is all that a recording holds.
const MAX_START_TICK: u32 = 1_728_000;
/// The letters of a course's id.
const ID_LENGTH: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct CourseRun {
    /// The id of the course that it wins.
    pub course: String,
    /// In ticks.
    pub time: u32,
    /// How many coins the course has.
    pub coin_count: u32,
    pub run: BestRun,
}

impl CourseRun {
    pub const EXTENSION: &str = "run";

    /// `None` unless the run wins under these rules.
    pub fn new(run: BestRun, rules: &Arc<Rules>) -> Option<Self> {
        Some(Self {
            course: Self::course_of(rules),
            time: run.play(rules, |_| {})?,
            coin_count: rules.layout.coins.len() as u32,
            run,
        })
    }

    /// The id of the course that these rules make.
    pub fn course_of(rules: &Rules) -> String {
        Scenario::from_rules(rules, Default::default()).course_id(&rules.meshes)
    }

    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        save(path, FileKind::Run, self.to_bytes())
    }

    /// `None` if the file is missing or damaged.
    pub fn load(path: &Path) -> Option<Self> {
        Self::from_bytes(&read_bytes(path, MAX_FILE_MB).ok()?)
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [RUN_SIGNATURE, self.course.as_bytes()].concat();
        for word in [self.time, self.coin_count, self.run.start] {
            bytes.extend(word.to_le_bytes());
        }
        let mut previous = to_words(Intent::default());
        for intent in &self.run.intents {
            let words = to_words(*intent);
            let mask_at = bytes.len();
            bytes.push(0);
            for (bit, word) in words.into_iter().enumerate() {
                if word != previous[bit] {
                    bytes[mask_at] |= 1 << bit;
                    bytes.extend(word.to_le_bytes());
                }
            }
            previous = words;
        }
        bytes
    }

    /// `None` if they are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (course, mut rest) = bytes
            .strip_prefix(RUN_SIGNATURE)?
            .split_at_checked(ID_LENGTH)?;
        let time = take_word(&mut rest)?;
        let coin_count = take_word(&mut rest)?;
        let start = take_word(&mut rest).filter(|start| *start <= MAX_START_TICK)?;
        let mut words = to_words(Intent::default());
        let mut intents = Vec::new();
        while let Some(mask) = rest.split_off_first() {
            for (bit, word) in words.iter_mut().enumerate() {
                if mask & (1 << bit) != 0 {
                    *word = take_word(&mut rest)?;
                }
            }
            intents.push(from_words(words)?);
        }
        Some(Self {
            course: String::from_utf8(course.to_vec()).ok()?,
            time,
            coin_count,
            run: BestRun { start, intents },
        })
    }
}

fn take_word(bytes: &mut &[u8]) -> Option<u32> {
    let (word, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(u32::from_le_bytes(*word))
}

fn to_words(intent: Intent) -> [u32; 8] {
    let Intent {
        movement,
        held,
        pressed,
        turn,
        pitch,
        aim,
    } = intent;
    let mut words = [0; 8];
    words[0] = u32::from(held.0) | (u32::from(pressed.0) << 16);
    let numbers = [movement.x, movement.y, turn, pitch, aim.x, aim.y, aim.z];
    words[1..].copy_from_slice(&numbers.map(f32::to_bits));
    words
}

fn from_words([buttons, numbers @ ..]: [u32; 8]) -> Option<Intent> {
    let numbers = numbers.map(f32::from_bits);
    let [right, forward, turn, pitch, aim @ ..] = numbers;
    let intent = Intent {
        movement: Vec2::new(right, forward),
        held: Buttons(buttons as u16),
        pressed: Buttons((buttons >> 16) as u16),
        turn,
        pitch,
        aim: Vec3::from(aim),
    };
    let is_finite = numbers.into_iter().all(f32::is_finite);
    is_finite.then_some(intent)
}
