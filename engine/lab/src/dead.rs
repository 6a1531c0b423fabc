//! The ranges over which a parameter changes nothing.

use crate::{Curve, Press};
use apsis_params::{Slot, find};
use apsis_sim::Feel;
use std::ops::RangeInclusive;

/// These are judged by the way up alone: a late pulse that only slows the fall does not raise the jump.
const RISE_KEYS: [&str; 4] = ["gravity", "jump.pulse", "jump.pulse_count", "jump.decay"];
const OTHER_KEYS: [&str; 7] = [
    "jump.momentum",
    "jump.fall_multiplier",
    "jump.max_fall_speed",
    "assist.release_cut",
    "assist.shortest_hold",
    "assist.hang_gravity",
    "assist.hang_speed",
];
const SAMPLES: u32 = 24;
/// Thirty seconds.
const PATIENCE: u32 = 1800;

#[derive(Clone, Debug, PartialEq)]
pub struct Dead {
    pub key: &'static str,
    pub ranges: Vec<RangeInclusive<f64>>,
    /// What stays the same.
    pub unchanged: &'static str,
}

/// Within each slider's range, with the other parameters as they are.
pub fn dead_ranges(feel: &Feel) -> impl Iterator<Item = Dead> {
    RISE_KEYS.into_iter().chain(OTHER_KEYS).filter_map(|key| {
        let by_rise = RISE_KEYS.contains(&key);
        let unchanged = if by_rise {
            "the jump's height or rise"
        } else {
            "a held or a tapped jump on level ground"
        };
        Some(Dead {
            key,
            ranges: ranges(feel, key, by_rise)?,
            unchanged,
        })
        .filter(|dead| !dead.ranges.is_empty())
    })
}

fn ranges(feel: &Feel, key: &str, by_rise: bool) -> Option<Vec<RangeInclusive<f64>>> {
    let mut feel = feel.clone();
    let field = find(&mut feel, key)?;
    let spec = field.spec;
    let whole = matches!(field.slot, Slot::Count(_));
    let value_at = |place: f64| {
        if whole {
            spec.value_at(place).round()
        } else {
            spec.value_at(place)
        }
    };
    let mut jump_at = |place: f64| {
        match find(&mut feel, key).map(|field| field.slot) {
            Some(Slot::Number(number)) => *number = value_at(place) as f32,
            Some(Slot::Count(count)) => *count = value_at(place) as u32,
            _ => {}
        }
        let held = Curve::measure_for(&feel, Press::Held, PATIENCE);
        if by_rise {
            held.heights[..=held.top()].to_vec()
        } else {
            [
                held.heights,
                Curve::measure_for(&feel, Press::Tapped, PATIENCE).heights,
            ]
            .concat()
        }
    };
    let step = 1.0 / f64::from(SAMPLES);
    let samples: Vec<_> = (0..=SAMPLES)
        .map(|index| f64::from(index) * step)
        .map(|place| (place, jump_at(place)))
        .collect();
    let mut ranges = Vec::new();
    for run in samples.chunk_by(|a, b| a.1 == b.1) {
        let (first, jump) = run.first()?;
        let (last, _) = run.last()?;
        // Times count in whole ticks, so two neighbours that agree are not yet a range.
        if run.len() < 3 || whole && value_at(*last) - value_at(*first) < 2.0 {
            continue;
        }
        let [low, high] = [(*first, -step), (*last, step)].map(|(mut inside, mut reach)| {
            for _ in 0..5 {
                reach /= 2.0;
                let next = (inside + reach).clamp(0.0, 1.0);
                inside = if jump_at(next) == *jump { next } else { inside };
            }
            value_at(inside)
        });
        ranges.push(low..=high);
    }
    Some(ranges)
}
