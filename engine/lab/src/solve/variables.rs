//! The parameters that the solver may change, and the scale on which it steps each.

use apsis_params::find;
use apsis_sim::Feel;
use std::collections::BTreeSet;

/// The keys of all that the solver may change: those of the continuous variables, in order, and then the pulse count.
pub const SOLVER_KEYS: [&str; 8] = [
    "gravity",
    "jump.pulse",
    "jump.decay",
    "jump.fall_multiplier",
    "jump.max_fall_speed",
    "run.speed",
    "jump.momentum",
    PULSE_COUNT_KEY,
];
const PULSE_COUNT_KEY: &str = "jump.pulse_count";

/// A fraction is stepped by scaling what it lacks of this. Being above 1, it lets a fraction reach 1 and leave it.
const FRACTION_CEILING: f32 = 1.02;
/// Any other value is scaled from at least this, so that it can leave 0.
const MIN_SCALED_VALUE: f32 = 1e-3;

/// A continuous parameter of the feel. The pulse count is a whole number, and is tried apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variable {
    Gravity,
    Pulse,
    Decay,
    FallMultiplier,
    MaxFallSpeed,
    RunSpeed,
    Momentum,
}

/// One value for each variable, indexed by `variable as usize`.
pub(super) type PerVariable<T> = [T; 7];

impl Variable {
    pub const ALL: PerVariable<Self> = [
        Self::Gravity,
        Self::Pulse,
        Self::Decay,
        Self::FallMultiplier,
        Self::MaxFallSpeed,
        Self::RunSpeed,
        Self::Momentum,
    ];

    fn key(self) -> &'static str {
        SOLVER_KEYS[self as usize]
    }

    pub fn value_mut(self, feel: &mut Feel) -> &mut f32 {
        match self {
            Self::Gravity => &mut feel.gravity,
            Self::Pulse => &mut feel.jump.pulse,
            Self::Decay => &mut feel.jump.decay,
            Self::FallMultiplier => &mut feel.jump.fall_multiplier,
            Self::MaxFallSpeed => &mut feel.jump.max_fall_speed,
            Self::RunSpeed => &mut feel.run.speed,
            Self::Momentum => &mut feel.jump.momentum,
        }
    }

    /// Its weight in a step. Those that change a jump's character the most are the last to move.
    pub fn step_weight(self) -> f64 {
        match self {
            Self::Gravity | Self::Pulse | Self::FallMultiplier | Self::RunSpeed => 1.0,
            Self::MaxFallSpeed => 0.5,
            Self::Decay | Self::Momentum => 0.3,
        }
    }

    /// The range that a random restart draws it from. The run speed follows from the distance, and has none.
    pub fn restart_range(self) -> Option<Bounds> {
        let (min, max) = match self {
            Self::Gravity => (3.0, 150.0),
            Self::Pulse => (1.0, 20.0),
            Self::Decay => (0.6, 1.0),
            Self::FallMultiplier => (0.6, 3.0),
            Self::MaxFallSpeed => (10.0, 100.0),
            Self::Momentum => (0.7, 1.3),
            Self::RunSpeed => return None,
        };
        Some(Bounds { min, max })
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub min: f32,
    pub max: f32,
}

impl Bounds {
    /// The limits that the feel declares for a parameter.
    fn of_parameter(key: &str) -> Self {
        let mut feel = Feel::default();
        let Some(field) = find(&mut feel, key) else {
            return Self::default();
        };
        let limits = &field.spec.limits;
        Self {
            min: *limits.start() as f32,
            max: *limits.end() as f32,
        }
    }

    pub fn clamp(self, value: f32) -> f32 {
        value.clamp(self.min, self.max)
    }
}

/// What one solve may change, and within what bounds.
pub(super) struct SearchSpace<'a> {
    locked_keys: &'a BTreeSet<String>,
    bounds: PerVariable<Bounds>,
    pub max_pulse_count: f32,
}

impl<'a> SearchSpace<'a> {
    pub fn new(locked_keys: &'a BTreeSet<String>) -> Self {
        Self {
            locked_keys,
            bounds: Variable::ALL.map(|variable| Bounds::of_parameter(variable.key())),
            max_pulse_count: Bounds::of_parameter(PULSE_COUNT_KEY).max,
        }
    }

    pub fn is_free(&self, variable: Variable) -> bool {
        !self.locked_keys.contains(variable.key())
    }

    pub fn is_pulse_count_free(&self) -> bool {
        !self.locked_keys.contains(PULSE_COUNT_KEY)
    }

    pub fn bounds(&self, variable: Variable) -> Bounds {
        self.bounds[variable as usize]
    }

    /// A feel with each variable moved on a logarithmic scale, so that equal steps are equal ratios.
    pub fn stepped(&self, feel: &Feel, steps: PerVariable<f64>) -> Feel {
        let mut feel = feel.clone();
        for (variable, step) in Variable::ALL.into_iter().zip(steps) {
            if step == 0.0 {
                continue;
            }
            let bounds = self.bounds(variable);
            let factor = step.exp() as f32;
            let value = variable.value_mut(&mut feel);
            let is_fraction = bounds.max == 1.0;
            let moved = if is_fraction {
                FRACTION_CEILING - (FRACTION_CEILING - *value) / factor
            } else {
                value.max(MIN_SCALED_VALUE) * factor
            };
            *value = bounds.clamp(moved);
        }
        feel
    }
}
