//! Finds the ranges over which one of the jump's parameters changes nothing.

use crate::jump_curve::{JumpCurve, Press};
use apsis_params::{Slot, Spec, find};
use apsis_sim::Feel;
use std::ops::RangeInclusive;

/// The parameters that are checked, and what is compared for each.
const PARAMETERS: [(&str, Comparison); 11] = [
    ("gravity", Comparison::Rise),
    ("jump.pulse", Comparison::Rise),
    ("jump.pulse_count", Comparison::Rise),
    ("jump.decay", Comparison::Rise),
    ("jump.momentum", Comparison::WholeJump),
    ("jump.fall_multiplier", Comparison::WholeJump),
    ("jump.max_fall_speed", Comparison::WholeJump),
    ("assist.release_cut", Comparison::WholeJump),
    ("assist.shortest_hold", Comparison::WholeJump),
    ("assist.hang_gravity", Comparison::WholeJump),
    ("assist.hang_speed", Comparison::WholeJump),
];
/// A slider is sampled at the ends of this many equal steps.
const SLIDER_STEPS: u32 = 24;
/// Times count in whole ticks, so two neighbouring values that agree are not yet a range.
const MIN_EQUAL_VALUES: usize = 3;
/// Halvings of a step, to find where a range ends.
const BISECTIONS: u32 = 5;
/// Thirty seconds.
const MAX_JUMP_TICKS: u32 = 1800;

/// The parts of one parameter's slider on which it has no effect.
#[derive(Clone, Debug, PartialEq)]
pub struct InertRange {
    pub key: &'static str,
    pub ranges: Vec<RangeInclusive<f64>>,
    /// What stays the same, in words for the user.
    pub unchanged: &'static str,
}

#[derive(Clone, Copy)]
enum Comparison {
    /// The way up alone: a late pulse that only slows the fall does not raise the jump.
    Rise,
    /// A held and a tapped jump, to their landings.
    WholeJump,
}

impl Comparison {
    fn description(self) -> &'static str {
        match self {
            Self::Rise => "the jump's height or rise",
            Self::WholeJump => "a held or a tapped jump on level ground",
        }
    }

    /// The heights that are compared.
    fn heights(self, feel: &Feel) -> Vec<f32> {
        let held = JumpCurve::measure_up_to(feel, Press::Held, MAX_JUMP_TICKS);
        let apex = held.apex_tick();
        let mut heights = held.heights;
        match self {
            Self::Rise => heights.truncate(apex + 1),
            Self::WholeJump => {
                let tapped = JumpCurve::measure_up_to(feel, Press::Tapped, MAX_JUMP_TICKS);
                heights.extend(tapped.heights);
            }
        }
        heights
    }
}

/// The inert ranges of each parameter that has any, with the other parameters as they are.
pub fn inert_ranges(feel: &Feel) -> impl Iterator<Item = InertRange> {
    PARAMETERS.into_iter().filter_map(|(key, comparison)| {
        let ranges = SliderSweep::new(feel, key, comparison)?.inert_ranges();
        if ranges.is_empty() {
            return None;
        }
        Some(InertRange {
            key,
            ranges,
            unchanged: comparison.description(),
        })
    })
}

/// Measures jumps along one parameter's slider. A position on it runs from 0 to 1.
struct SliderSweep {
    feel: Feel,
    key: &'static str,
    spec: &'static Spec,
    is_integer: bool,
    comparison: Comparison,
}

struct SliderSample {
    position: f64,
    heights: Vec<f32>,
}

impl SliderSweep {
    fn new(feel: &Feel, key: &'static str, comparison: Comparison) -> Option<Self> {
        let mut feel = feel.clone();
        let field = find(&mut feel, key)?;
        let spec = field.spec;
        let is_integer = matches!(field.slot, Slot::Count(_));
        Some(Self {
            feel,
            key,
            spec,
            is_integer,
            comparison,
        })
    }

    fn inert_ranges(&mut self) -> Vec<RangeInclusive<f64>> {
        let step = 1.0 / f64::from(SLIDER_STEPS);
        let mut samples = Vec::new();
        for index in 0..=SLIDER_STEPS {
            let position = f64::from(index) * step;
            samples.push(SliderSample {
                position,
                heights: self.heights_at(position),
            });
        }
        let mut ranges = Vec::new();
        for run in samples.chunk_by(|a, b| a.heights == b.heights) {
            let first = &run[0];
            let last = &run[run.len() - 1];
            let integers_spanned =
                self.value_at(last.position) - self.value_at(first.position) + 1.0;
            if run.len() < MIN_EQUAL_VALUES
                || (self.is_integer && integers_spanned < MIN_EQUAL_VALUES as f64)
            {
                continue;
            }
            let low = self.bisect_edge(first, -step);
            let high = self.bisect_edge(last, step);
            ranges.push(low..=high);
        }
        ranges
    }

    /// The furthest value, within `step` of a sample, that still gives its jump.
    fn bisect_edge(&mut self, sample: &SliderSample, mut step: f64) -> f64 {
        let mut inside = sample.position;
        for _ in 0..BISECTIONS {
            step /= 2.0;
            let next = (inside + step).clamp(0.0, 1.0);
            if self.heights_at(next) == sample.heights {
                inside = next;
            }
        }
        self.value_at(inside)
    }

    fn value_at(&self, position: f64) -> f64 {
        let value = self.spec.value_at(position);
        if self.is_integer {
            value.round()
        } else {
            value
        }
    }

    fn heights_at(&mut self, position: f64) -> Vec<f32> {
        let value = self.value_at(position);
        match find(&mut self.feel, self.key).map(|field| field.slot) {
            Some(Slot::Number(number)) => *number = value as f32,
            Some(Slot::Count(count)) => *count = value as u32,
            _ => {}
        }
        self.comparison.heights(&self.feel)
    }
}
