//! The parameters that the solver may change, and the scale on which it steps each.

use apsis_params::{Slot, Value, find, get};
use apsis_sim::Feel;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub(super) const RUN_SPEED_KEY: &str = "run.speed";
pub(super) const MOMENTUM_KEY: &str = "jump.momentum";
const PULSE_COUNT_KEY: &str = "jump.pulse_count";

/// A fraction is stepped by scaling what it lacks of this. Being above 1, it lets a fraction reach 1 and leave it.
const FRACTION_CEILING: f32 = 1.02;
/// Any other value is scaled from at least this, so that it can leave 0.
const MIN_SCALED_VALUE: f32 = 1e-3;
/// A restart draws a value from no less than this share of the top of its slider.
const MIN_RESTART_SHARE: f32 = 0.02;

/// A continuous parameter of the feel. The pulse count is a whole number, and is tried apart.
pub(super) struct Variable {
    pub key: String,
    limits: RangeInclusive<f32>,
    slider: RangeInclusive<f32>,
}

impl Variable {
    fn new(key: &str, feel: &Feel) -> Option<Self> {
        let field = get(feel, key)?;
        let narrow = |range: &RangeInclusive<f64>| *range.start() as f32..=*range.end() as f32;
        let variable = Self {
            key: key.to_owned(),
            limits: narrow(&field.spec.limits),
            slider: narrow(&field.spec.slider_range()),
        };
        matches!(field.value(), Some(Value::Number(_))).then_some(variable)
    }

    pub fn get(&self, feel: &Feel) -> f32 {
        match get(feel, &self.key).and_then(|field| field.value()) {
            Some(Value::Number(number)) => number,
            _ => 0.0,
        }
    }

    /// Keeps it within its limits.
    pub fn set(&self, feel: &mut Feel, value: f32) {
        if let Some(Slot::Number(number)) = find(feel, &self.key).map(|field| field.slot) {
            *number = value.clamp(*self.limits.start(), *self.limits.end());
        }
    }

    /// Moves it on a logarithmic scale, so that equal steps are equal ratios.
    pub fn step(&self, feel: &mut Feel, step: f64) {
        if step == 0.0 {
            return;
        }
        let factor = step.exp() as f32;
        let value = self.get(feel);
        let is_fraction = *self.limits.end() <= 1.0;
        let moved = if is_fraction {
            FRACTION_CEILING - (FRACTION_CEILING - value) / factor
        } else {
            value.max(MIN_SCALED_VALUE) * factor
        };
        self.set(feel, moved);
    }

    /// Its weight in a step. Those that change a jump's character the most are the last to move.
    pub fn step_weight(&self) -> f64 {
        match self.key.as_str() {
            "jump.max_fall_speed" => 0.5,
            "jump.decay" | MOMENTUM_KEY => 0.3,
            _ => 1.0,
        }
    }

    /// The range that a random restart draws it from. The run speed is never drawn.
    pub fn restart_range(&self) -> Option<RangeInclusive<f32>> {
        let top = *self.slider.end();
        Some(match self.key.as_str() {
            "gravity" => 3.0..=150.0,
            "jump.pulse" => 1.0..=20.0,
            "jump.decay" => 0.6..=1.0,
            "jump.fall_multiplier" => 0.6..=3.0,
            "jump.max_fall_speed" => 10.0..=100.0,
            MOMENTUM_KEY => 0.7..=1.3,
            RUN_SPEED_KEY => return None,
            _ => self.slider.start().max(top * MIN_RESTART_SHARE)..=top,
        })
    }
}

/// What one solve may change.
pub(super) struct SearchSpace {
    pub variables: Vec<Variable>,
    /// `None` if the pulse count may not change.
    pub max_pulse_count: Option<f32>,
}

impl SearchSpace {
    pub fn new(feel: &Feel, keys: &[String], locked_keys: &BTreeSet<String>) -> Self {
        let mut space = Self {
            variables: Vec::new(),
            max_pulse_count: None,
        };
        for key in keys.iter().filter(|key| !locked_keys.contains(*key)) {
            space.variables.extend(Variable::new(key, feel));
            if key == PULSE_COUNT_KEY {
                space.max_pulse_count = get(feel, key).map(|field| *field.spec.limits.end() as f32);
            }
        }
        space
    }

    pub fn variable(&self, key: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.key == key)
    }
}
