//! The local search: Levenberg-Marquardt, with a Jacobian from central differences.
//!
//! There are more variables than targets, so it solves for the step of least weighted norm:
//! `W Jᵀ (J W Jᵀ + λI)⁻¹ (-r)`, with Jacobian `J`, weights `W`, damping `λ` and residuals `r`.

use super::objective::Objective;
use super::variables::{MOMENTUM_KEY, RUN_SPEED_KEY, Variable};
use apsis_sim::{Feel, Travel};
use glam::{DMat4, DVec4};

const MAX_ITERATIONS: usize = 30;
/// It has converged when the norm of the residuals is under this many tolerances.
const CONVERGED_NORM: f64 = 0.02;
/// A step is taken only if it leaves less than this fraction of the norm.
const REQUIRED_DECREASE: f64 = 0.999;
/// The step to each side for a derivative, on the variables' logarithmic scale.
const DIFFERENCE_STEP: f64 = 0.02;
/// The same for a move that is no arc, whose figures go in whole ticks.
const COARSE_DIFFERENCE_STEP: f64 = 0.15;
/// A step is scaled down until no variable moves further than this on that scale.
const MAX_STEP: f64 = 1.0;

struct Damping {
    lambda: f64,
    /// The fraction of the solved step that is taken.
    step_fraction: f64,
}

/// Each is tried when the one before fails to improve: from nearly Gauss-Newton to a short gradient step.
const DAMPING_SCHEDULE: [Damping; 4] = [
    Damping {
        lambda: 1e-3,
        step_fraction: 1.0,
    },
    Damping {
        lambda: 1.0,
        step_fraction: 0.5,
    },
    Damping {
        lambda: 30.0,
        step_fraction: 0.3,
    },
    Damping {
        lambda: 1e3,
        step_fraction: 0.1,
    },
];

/// Whether a search may change the jump's momentum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Momentum {
    Fixed,
    Free,
}

struct Iterate {
    feel: Feel,
    residuals: DVec4,
}

/// For each variable, the derivative of the residuals. Zero for one that may not move.
type Jacobian = Vec<DVec4>;

/// Descends from `start` until it converges or no step helps. The objective keeps the best feel that it meets.
pub(super) fn minimize(objective: &mut Objective<'_>, start: Feel, momentum: Momentum) {
    let Some(residuals) = objective.residuals(&start) else {
        return;
    };
    let mut current = Iterate {
        feel: start,
        residuals,
    };
    for _ in 0..MAX_ITERATIONS {
        if current.residuals.length() < CONVERGED_NORM || objective.is_out_of_budget() {
            return;
        }
        let jacobian = jacobian(objective, &current, momentum);
        let Some(next) = improve(objective, &current, &jacobian) else {
            return;
        };
        current = next;
    }
}

fn jacobian(objective: &mut Objective<'_>, at: &Iterate, momentum: Momentum) -> Jacobian {
    let space = objective.space;
    let step = if objective.routine.travel == Travel::Arc {
        DIFFERENCE_STEP
    } else {
        COARSE_DIFFERENCE_STEP
    };
    let mut jacobian = Jacobian::new();
    for variable in &space.variables {
        let is_searched = match variable.key.as_str() {
            RUN_SPEED_KEY => !objective.sets_run_speed(&at.feel),
            MOMENTUM_KEY => momentum == Momentum::Free,
            _ => true,
        };
        if !is_searched {
            jacobian.push(DVec4::ZERO);
            continue;
        }
        let below = residuals_nudged(objective, at, variable, -step);
        let above = residuals_nudged(objective, at, variable, step);
        jacobian.push((above - below) / (2.0 * step));
    }
    jacobian
}

/// The residuals with one variable moved. A jump that never lands counts as no change.
fn residuals_nudged(
    objective: &mut Objective<'_>,
    at: &Iterate,
    variable: &Variable,
    step: f64,
) -> DVec4 {
    let mut nudged = at.feel.clone();
    variable.step(&mut nudged, step);
    objective.residuals(&nudged).unwrap_or(at.residuals)
}

/// The first step of the damping schedule that lowers the residuals.
fn improve(
    objective: &mut Objective<'_>,
    current: &Iterate,
    jacobian: &Jacobian,
) -> Option<Iterate> {
    let variables = &objective.space.variables;
    let normal = normal_matrix(variables, jacobian);
    for damping in &DAMPING_SCHEDULE {
        let multipliers =
            (normal + DMat4::IDENTITY * damping.lambda).inverse() * -current.residuals;
        let steps: Vec<_> = variables
            .iter()
            .zip(jacobian)
            .map(|(variable, column)| variable.step_weight() * column.dot(multipliers))
            .collect();
        let longest = steps.iter().map(|step| step.abs()).fold(MAX_STEP, f64::max);
        let mut feel = current.feel.clone();
        for (variable, step) in variables.iter().zip(steps) {
            variable.step(&mut feel, step * damping.step_fraction * MAX_STEP / longest);
        }
        if let Some(residuals) = objective.residuals(&feel)
            && residuals.length() < current.residuals.length() * REQUIRED_DECREASE
        {
            return Some(Iterate { feel, residuals });
        }
    }
    None
}

/// `J W Jᵀ`, as a weighted sum of outer products.
fn normal_matrix(variables: &[Variable], jacobian: &Jacobian) -> DMat4 {
    let mut normal = DMat4::ZERO;
    for (variable, &column) in variables.iter().zip(jacobian) {
        let weight = variable.step_weight();
        normal += DMat4::from_cols(
            column * column.x * weight,
            column * column.y * weight,
            column * column.z * weight,
            column * column.w * weight,
        );
    }
    normal
}
