//! What each built-in feel can do, from its metrics sheet.

use crate::presets::{PRESETS, part};
use apsis_lab::{MetricsSheet, MoveRow};
use apsis_sim::{Feel, MoveKind, plain_jump};
use std::sync::LazyLock;

pub static BUILTIN_FEELS: LazyLock<Vec<Abilities>> = LazyLock::new(|| {
    let measure = |name: &'static String| Some(Abilities::measure(name, part(name)?));
    PRESETS.keys().filter_map(measure).collect()
});

pub struct Abilities {
    pub name: &'static str,
    pub feel: Feel,
    pub gap: Limits,
    pub ledge: Limits,
    /// How high the feet get in the open.
    pub height: Limits,
    /// The widest that wall jumps climb, in metres.
    pub shaft: Option<f32>,
}

/// One figure of the sheet, in metres.
pub struct Limits {
    /// That of the plain jump.
    pub plain: f32,
    /// That of each move which does at least as well.
    pub by_move: Vec<f32>,
    pub best: f32,
}

impl Limits {
    fn of(sheet: &MetricsSheet, figure: fn(&MoveRow) -> Option<f32>) -> Self {
        let is_plain = |row: &&MoveRow| row.routine.name == plain_jump().name;
        let plain = sheet.rows.iter().find(is_plain).and_then(figure);
        let plain = plain.expect("every built-in feel can jump");
        let figures = sheet.rows.iter().filter_map(figure);
        let by_move: Vec<f32> = figures.filter(|metres| *metres >= plain).collect();
        Self {
            plain,
            best: by_move.iter().copied().fold(plain, f32::max),
            by_move,
        }
    }
}

impl Abilities {
    fn measure(name: &'static str, feel: Feel) -> Self {
        let sheet = MetricsSheet::measure(&feel);
        Self {
            name,
            gap: Limits::of(&sheet, |row| row.clearance.gap),
            ledge: Limits::of(&sheet, |row| row.clearance.ledge),
            height: Limits::of(&sheet, |row| {
                let is_open =
                    row.clearance.gap.is_some() && row.routine.kind != Some(MoveKind::LedgeGrab);
                Some(row.figures.ok().filter(|_| is_open)?.height)
            }),
            shaft: sheet.rows.iter().find_map(|row| row.clearance.shaft),
            feel,
        }
    }

    /// The height of the body at its lowest.
    pub fn lowest_stance(&self) -> f32 {
        let Feel { crouch, body, .. } = &self.feel;
        if crouch.enabled {
            crouch.capsule(*body).full_height()
        } else {
            body.full_height()
        }
    }
}
