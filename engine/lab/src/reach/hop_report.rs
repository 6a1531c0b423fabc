//! What is known about one hop, in the terms that a designer reads.

use apsis_sim::Solid;
use apsis_sim::nav::{Aabb, BoundingVolume, Hop, HopMeasure, MAX_MARGIN, MAX_WINDOW};
use glam::Vec3;

/// A hop with less to spare than this, in metres, takes a near-perfect jump.
pub const TIGHT_MARGIN: f32 = 0.8;
/// So does one with a window of no more ticks than this, which alone gives it this difficulty.
const TIGHT_WINDOW: u32 = 8;
const HARD_DIFFICULTY: f32 = 4.0;
pub const MAX_DIFFICULTY: f32 = 10.0;
/// A window of this many ticks adds no difficulty, and one of a single tick adds [`WINDOW_DIFFICULTY`].
const EASY_WINDOW: f32 = 64.0;
const WINDOW_DIFFICULTY: f32 = 8.0;
/// For each thing that a hop needs.
const NEED_DIFFICULTY: f32 = 1.0;
const UNMEASURED: &str = "unmeasured";

/// A point of a region, by which it is known again after an edit or under another feel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Foothold {
    pub solid: Solid,
    /// As at tick 0.
    pub point: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HopReport {
    pub hop: Hop,
    /// The names of its two ends.
    pub from: String,
    pub to: String,
    pub measure: HopMeasure,
    /// What it takes beyond a run and a jump, in words for the user.
    pub needs: Vec<String>,
    /// The feet from the take-off on, as it is made or as it comes nearest. It is never empty.
    pub path: Vec<Vec3>,
    /// On its first region, and on its target if that is a region.
    pub(super) footholds: (Foothold, Option<Foothold>),
    /// An edit outside it changes nothing about the hop.
    pub(super) bounds: Aabb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HopGrade {
    Easy,
    Tight,
    Short,
    Unmeasured,
}

impl HopReport {
    pub fn is_possible(&self) -> bool {
        self.measure.is_possible
    }

    /// Whether an edit that stays within some boxes may change it.
    pub fn is_touched_by(&self, changed: &[Aabb]) -> bool {
        changed.iter().any(|aabb| aabb.intersects(&self.bounds))
    }

    /// False for a hop that is made only with the speed or the timing of the one before it.
    pub fn is_measured(&self) -> bool {
        !self.is_possible() || self.measure.window.is_some()
    }

    /// By its margin with all moves.
    pub fn grade(&self) -> HopGrade {
        self.graded(self.measure.margin < TIGHT_MARGIN)
    }

    pub fn difficulty_grade(&self) -> HopGrade {
        self.graded(self.difficulty() >= Some(HARD_DIFFICULTY))
    }

    pub fn window_grade(&self) -> HopGrade {
        self.graded(self.measure.window <= Some(TIGHT_WINDOW))
    }

    fn graded(&self, is_tight: bool) -> HopGrade {
        if !self.is_possible() {
            HopGrade::Short
        } else if !self.is_measured() {
            HopGrade::Unmeasured
        } else if is_tight {
            HopGrade::Tight
        } else {
            HopGrade::Easy
        }
    }

    /// From 0 to [`MAX_DIFFICULTY`], which is that of a hop that cannot be made. Halving the window adds the same each time.
    /// `None` if it is not measured.
    pub fn difficulty(&self) -> Option<f32> {
        if !self.is_possible() {
            return Some(MAX_DIFFICULTY);
        }
        let narrowness = 1.0 - (self.measure.window? as f32).ln() / EASY_WINDOW.ln();
        let needs = if self.hop.via.is_some() {
            0
        } else {
            self.needs.len()
        };
        let difficulty = WINDOW_DIFFICULTY * narrowness.max(0.0) + NEED_DIFFICULTY * needs as f32;
        Some(difficulty.min(MAX_DIFFICULTY))
    }

    pub fn margin_label(&self) -> String {
        self.label_of(self.measure.margin)
    }

    pub fn plain_margin_label(&self) -> String {
        self.label_of(self.measure.plain_margin)
    }

    pub fn window_label(&self) -> String {
        match self.measure.window {
            None if self.is_possible() => UNMEASURED.to_owned(),
            None => "none".to_owned(),
            Some(1) => "1 tick".to_owned(),
            Some(MAX_WINDOW..) => "any time".to_owned(),
            Some(ticks) => format!("{ticks} ticks"),
        }
    }

    fn label_of(&self, margin: f32) -> String {
        if !self.is_measured() {
            UNMEASURED.to_owned()
        } else if margin >= MAX_MARGIN {
            format!("over {MAX_MARGIN} m")
        } else if margin.abs() < 1.0 {
            format!("{margin:+.2} m")
        } else {
            format!("{margin:+.1} m")
        }
    }
}
