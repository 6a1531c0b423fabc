//! Tries one approach with one set of moves: runs it up, and jumps from tick after tick of that run until one lands.

use super::approach::Approach;
use super::problem::Hop;
use crate::input_sequence::InputSequence;
use crate::jump_policy::{
    AirSteering, BallisticArc, ExtraMoves, JumpPolicy, LandingTarget, MAX_FLIGHT_TICKS,
};
use crate::steering::arrival_velocity;
use apsis_movement::{Button, seconds, ticks};
use glam::Vec3;

/// The ticks that may be simulated for one approach, shared equally among the ways of steering.
const APPROACH_BUDGET_TICKS: usize = 20_000;
const STEERINGS: [AirSteering; 3] = [
    AirSteering::Even,
    AirSteering::Rush,
    AirSteering::ClimbFirst,
];

/// Seconds, beyond coyote time, by which a run-up may outlast its estimate.
const RUN_UP_OVERTIME: f32 = 0.5;
/// Within these metres of the edge, a run-up heads for the landing.
const EDGE_RADIUS: f32 = 1.0;
/// A person jumps about these ticks before the edge. Take-offs are tried in order of their distance from there.
const NATURAL_TAKEOFF_LEAD_TICKS: usize = 4;
/// Each of a run-up's last ticks is tried as a take-off, and about [`SPARSE_TAKEOFFS`] spread over the rest.
const DENSE_TAKEOFFS: usize = 16;
const SPARSE_TAKEOFFS: usize = 12;
const MIN_SPARSE_STRIDE: usize = 2;

/// Metres below the landing to which arcs are simulated, since the target may sink.
const ARC_DEPTH: f32 = 4.0;
/// An arc's distance is stretched by this before a take-off is ruled out.
const ARC_DISTANCE_FACTOR: f32 = 1.02;
/// Metres below the landing's tolerance at which a flight is given up.
const GIVE_UP_DEPTH: f32 = 1.0;

/// After a landing the body stops these metres in from the edges.
const STOP_INSET: f32 = 0.6;
/// It has stopped within these metres of that point, and under this fraction of top speed.
const STOP_RADIUS: f32 = 0.4;
const STOP_SPEED_FRACTION: f32 = 0.5;
/// Seconds that it has to stop in, plus twice its time to reach top speed.
const STOP_SECONDS: f32 = 2.0;

pub(super) struct Attempt<'a> {
    pub hop: Hop<'a>,
    pub approach: Approach,
    pub moves: ExtraMoves,
    /// Landing is not enough: the body has to come to rest on the target.
    pub must_stop: bool,
    /// How many ticks have been simulated.
    pub spent_ticks: usize,
}

/// An approach, run with no jump.
struct RunUp {
    inputs: InputSequence,
    /// An empty sequence from each tick at which it might jump. Never empty.
    moments: Vec<InputSequence>,
}

impl RunUp {
    fn last_index(&self) -> usize {
        self.moments.len() - 1
    }

    /// Indices into `moments`, in the order to try them.
    fn takeoffs(&self) -> Vec<usize> {
        let last = self.last_index();
        let edge = self
            .moments
            .iter()
            .rposition(|moment| moment.body.is_grounded())
            .unwrap_or(0);
        let natural = edge.saturating_sub(NATURAL_TAKEOFF_LEAD_TICKS);
        let stride = (last / SPARSE_TAKEOFFS).max(MIN_SPARSE_STRIDE);
        let mut takeoffs: Vec<_> = (0..=last)
            .filter(|index| last - index < DENSE_TAKEOFFS || index % stride == 0)
            .collect();
        takeoffs.sort_by_key(|index| index.abs_diff(natural));
        takeoffs
    }

    /// The run-up as far as a take-off.
    fn up_to(&self, takeoff: usize) -> InputSequence {
        InputSequence {
            intents: self.inputs.intents[..takeoff].to_vec(),
            body: self.moments[takeoff].body,
            crumbling: self.moments[takeoff].crumbling.clone(),
            ..self.inputs
        }
    }
}

/// A policy, with its arc in open air.
struct CandidateJump {
    policy: JumpPolicy,
    arc: BallisticArc,
}

impl Attempt<'_> {
    /// The inputs from the end of `before`, at the start of the approach, to the target.
    pub fn run(&mut self, before: &InputSequence) -> Option<InputSequence> {
        let run_up = self.run_up(before);
        if self.hop.has_arrived(&run_up.inputs) {
            return self.stop_on_target(run_up.inputs);
        }
        let takeoffs = run_up.takeoffs();
        let jumps = self.candidate_jumps(&run_up);
        STEERINGS
            .into_iter()
            .find_map(|steering| self.try_jumps(&run_up, &takeoffs, &jumps, steering))
    }

    /// Runs the approach until the body arrives, is lost, or can no longer jump.
    fn run_up(&mut self, before: &InputSequence) -> RunUp {
        let Hop { level, feel, .. } = self.hop;
        let approach = self.approach;
        let mut inputs = before.continuation();
        let mut moments = vec![before.continuation()];
        let overtime = ticks(RUN_UP_OVERTIME + feel.assist.coyote_time);
        for _ in 0..approach.takeoff_tick - approach.start_tick + overtime {
            let to_edge = inputs.offset_to_anchored(level, approach.edge);
            let to_landing = inputs.offset_to_anchored(level, approach.landing);
            let is_edge_ahead = to_edge.length() > EDGE_RADIUS && to_edge.dot(to_landing) > 0.0;
            let direction = if is_edge_ahead { to_edge } else { to_landing }.normalize_or_zero();
            let mut intent = inputs.steer(feel, direction * feel.run.speed, to_landing);
            if self.moves.dash && !inputs.body.is_grounded() {
                intent = intent.holding(Button::Dash, true);
            }
            if inputs.step(level, feel, intent).is_none() || self.hop.has_arrived(&inputs) {
                break;
            }
            moments.push(inputs.continuation());
            if !self.hop.is_on_first_platform(&inputs.body) && inputs.body.coyote_ticks == 0 {
                break;
            }
        }
        self.spent_ticks += moments.len();
        RunUp { inputs, moments }
    }

    /// A plain drop if the target is below an open edge, and then each hold of the jump button.
    fn candidate_jumps(&self, run_up: &RunUp) -> Vec<CandidateJump> {
        let Hop { level, feel, .. } = self.hop;
        let Approach {
            edge,
            landing,
            takeoff_tick,
            ..
        } = self.approach;
        let rise = run_up.inputs.start_body.gravity.height_above(
            landing.position_at(level, takeoff_tick),
            edge.position_at(level, takeoff_tick),
        );
        let candidate = |hold_ticks| {
            let policy = JumpPolicy {
                moves: self.moves,
                hold_ticks,
                rise,
            };
            CandidateJump {
                policy,
                arc: policy.simulate_arc(feel, ARC_DEPTH),
            }
        };
        let mut jumps = Vec::new();
        let ran_off_edge = !run_up.moments[run_up.last_index()].body.is_grounded();
        if self.moves == ExtraMoves::default() && rise < 0.0 && ran_off_edge {
            jumps.push(candidate(0));
        }
        for hold_ticks in JumpPolicy::distinct_holds(feel) {
            jumps.push(candidate(*hold_ticks));
        }
        jumps
    }

    /// Tries each jump from each take-off with one way of steering, until its share of the budget is spent.
    fn try_jumps(
        &mut self,
        run_up: &RunUp,
        takeoffs: &[usize],
        jumps: &[CandidateJump],
        steering: AirSteering,
    ) -> Option<InputSequence> {
        let max_spent_ticks = self.spent_ticks + APPROACH_BUDGET_TICKS / STEERINGS.len();
        for jump in jumps {
            for &takeoff in takeoffs {
                if jump.policy.only_drops() && takeoff != run_up.last_index() {
                    continue;
                }

                if let Some(flight) = self.fly(&run_up.moments[takeoff], jump, steering) {
                    let mut inputs = run_up.up_to(takeoff);
                    inputs.append(&flight);
                    return Some(inputs);
                }
                if self.spent_ticks > max_spent_ticks {
                    return None;
                }
            }
        }
        None
    }

    /// The inputs from a take-off to the target, if this jump gets there.
    fn fly(
        &mut self,
        before: &InputSequence,
        jump: &CandidateJump,
        steering: AirSteering,
    ) -> Option<InputSequence> {
        let hop = self.hop;
        let Hop { level, feel, .. } = hop;
        let takeoff = before.body;
        let takeoff_tick = before.end_tick();
        let CandidateJump { policy, arc } = jump;
        let landing = self.approach.landing;
        let landing_at = |elapsed: u32| landing.position_at(level, takeoff_tick + elapsed);
        let height_of = |point: Vec3| takeoff.gravity.height_above(point, takeoff.feet);
        // The goal is met with the middle of the body, and a platform with the feet.
        let feet_below_landing = if hop.to.is_goal() {
            feel.body.full_height() / 2.0
        } else {
            0.0
        };
        let rise_at = |elapsed: u32| height_of(landing_at(elapsed)) - feet_below_landing;
        let air_ticks = match arc.landing(rise_at) {
            Some(landing) => landing.air_ticks,
            None => arc.ticks_to_apex(),
        };
        let tolerance = hop.landing_tolerance(air_ticks);
        let follows_arc = !hop.changes_gravity(takeoff.feet, landing_at(0));

        // Ruling out a take-off by its arc is much cheaper than flying it.
        if follows_arc {
            let rim = hop
                .to
                .nearest_position(level, takeoff.feet, takeoff_tick + air_ticks);
            let lowest = height_of(rim).min(rise_at(air_ticks)) - tolerance.vertical;
            let max_distance =
                arc.landing(|_| lowest)?.distance * ARC_DISTANCE_FACTOR + tolerance.horizontal;
            if max_distance
                < takeoff
                    .gravity
                    .horizontal_offset(takeoff.feet, rim)
                    .length()
            {
                return None;
            }
        }

        let mut inputs = before.continuation();
        for elapsed in 0..MAX_FLIGHT_TICKS {
            let height = height_of(inputs.body.feet);
            let rise = rise_at(elapsed);
            let target = LandingTarget {
                offset: inputs.offset_to(landing_at(air_ticks.max(elapsed))),
                seconds_left: seconds(air_ticks.saturating_sub(elapsed)),
                is_below_body: height > rise,
            };
            let intent = policy.steer(&inputs, feel, steering, &target);
            self.spent_ticks += 1;
            inputs.step(
                level,
                feel,
                policy.with_jump(intent, &inputs.body, elapsed, height),
            )?;
            if hop.has_arrived(&inputs) {
                return self.stop_on_target(inputs);
            }
            // The height is credited with how far the target has sunk, and with the tolerance.
            let credited_height = height + policy.rise - rise + tolerance.vertical + GIVE_UP_DEPTH;
            if inputs.body.is_grounded()
                || (follows_arc && policy.has_fallen_short(&inputs.body, credited_height))
            {
                break;
            }
        }
        None
    }

    /// Brakes after a landing, if the attempt has to. `None` if the body does not stay on the target.
    fn stop_on_target(&self, mut inputs: InputSequence) -> Option<InputSequence> {
        let Hop {
            level, feel, to, ..
        } = self.hop;
        if !self.must_stop || to.is_goal() {
            return Some(inputs);
        }
        let stopping_point =
            to.nearest_point(level, inputs.body.feet, inputs.end_tick(), STOP_INSET);
        for _ in 0..ticks(STOP_SECONDS + 2.0 * feel.run.start_time) {
            let offset = inputs.offset_to_anchored(level, stopping_point);
            let has_stopped = offset.length() < STOP_RADIUS
                && inputs.body.ground_velocity.length() < STOP_SPEED_FRACTION * feel.run.speed
                && inputs.body.moves.action.is_none();
            if has_stopped && self.hop.has_arrived(&inputs) {
                break;
            }
            let intent = inputs.steer(feel, arrival_velocity(feel, offset), Vec3::ZERO);
            inputs.step(level, feel, intent)?;
        }
        self.hop.has_arrived(&inputs).then_some(inputs)
    }
}
