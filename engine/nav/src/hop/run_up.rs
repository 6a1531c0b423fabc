//! A run at the edge with no jump, any tick of which a take-off can be tried from.

use super::crossing::Crossing;
use crate::anchored_point::AnchoredPoint;
use crate::flight::{Via, wind_up};
use crate::input_sequence::{InputSequence, RunState, Runner};
use crate::move_set::MoveSet;
use crate::navigator::{Navigator, Pilot, Place};
use crate::repertoire::Technique;
use crate::steering::push_stick;
use apsis_level::{Level, TriggerRef};
use apsis_movement::{TICK, ticks};
use glam::Vec3;

/// A run-up reaches top speed, and then leaves these seconds and these metres for a choice of take-offs.
const SPARE_SECONDS: f32 = 0.2;
const SPARE_LENGTH: f32 = 0.5;
/// Metres.
const MAX_LENGTH: f32 = 200.0;
/// Within these metres of the edge, a run-up keeps to the crossing's direction.
const EDGE_RADIUS: f32 = 1.0;
/// Over floor that goes on, it ends these metres past the edge.
const OVERRUN: f32 = 1.0;
/// It is blocked after these ticks in which it has hardly moved.
const BLOCKED_TICKS: u32 = 4;
/// From close by, it steps off onto a floor underneath at this share of its speed, which may take these ticks.
const CREEPING_SHARE: f32 = 0.25;
const CREEPING_TICKS: u32 = 60;
/// It ends these ticks before something that it would set off.
const HAZARD_TICKS: usize = 1;
/// A run away from the edge, for a jump that goes backward, lasts up to these ticks.
const BACKWARD_TICKS: usize = 40;

/// The body at one tick of a run-up.
struct Stride {
    state: RunState,
    /// Metres still to run to the edge.
    to_edge: f32,
}

pub(super) struct RunUp {
    /// With whatever led up to it.
    pub inputs: InputSequence,
    /// The index in `inputs` of its own first tick.
    first_intent: usize,
    /// Those made before it.
    lead_in_moves: MoveSet,
    /// Never empty.
    strides: Vec<Stride>,
    /// Where the keys point at its end.
    pub direction: Vec3,
    /// The level that it was run in, if that is not the pilot's own.
    pub level: Option<Level>,
}

impl Navigator {
    /// Metres of run-up that a technique needs.
    pub(crate) fn run_up_length(&self, technique: &Technique) -> f32 {
        let spare = self.feel.run.speed * SPARE_SECONDS + SPARE_LENGTH;
        (self.repertoire.run_up_length + technique.windup_length.max(0.0) + spare).min(MAX_LENGTH)
    }

    /// About how many ticks it takes to run some metres from a stand.
    pub(super) fn ticks_to_run(&self, distance: f32) -> u32 {
        let repertoire = &self.repertoire;
        if distance < repertoire.run_up_length {
            return (repertoire.run_up_ticks as f32 * (distance / repertoire.run_up_length).sqrt())
                as u32;
        }
        repertoire.run_up_ticks
            + ticks((distance - repertoire.run_up_length) / self.feel.run.speed.max(0.1))
    }

    /// Where a run-up of up to `length` metres starts. It is as long as the region has a straight way for.
    pub(super) fn run_up_start(
        &self,
        from: usize,
        crossing: &Crossing,
        length: f32,
    ) -> AnchoredPoint {
        const SHORTENINGS: [f32; 5] = [1.0, 0.7, 0.45, 0.25, 0.1];
        let level = &self.level;
        let anchor = self.mesh.regions[from].anchor;
        let at_start = |point: Vec3| anchor.carry(level, point, crossing.moment.takeoff, 0);
        let near = crossing.gap.near;
        let gravity = level.gravity_at(self.body_center_at(near));
        let back = |metres: f32| {
            self.mesh.standing_point_in(
                level,
                from,
                at_start(gravity.step_horizontally(near, -crossing.direction * metres)),
            )
        };
        let edge = back(self.feel.body.radius);
        let mut starts = SHORTENINGS.into_iter().map(|share| back(length * share));
        let at_start = starts
            .find(|start| self.mesh.is_straight_walk(level, from, *start, edge))
            .unwrap_or(edge);
        AnchoredPoint { anchor, at_start }
    }
}

impl Pilot<'_> {
    /// Runs from the end of `before` until the body arrives, is interrupted or blocked, or can no longer jump.
    pub(super) fn run_up(
        &self,
        before: InputSequence,
        from: usize,
        to: Place,
        crossing: &Crossing,
    ) -> RunUp {
        let level = self.level();
        let feel = self.feel();
        let anchor = self.mesh().regions[from].anchor;
        let edge = anchor.point(level, crossing.gap.near, crossing.moment.takeoff);

        let distance = before
            .offset_to(edge.position_at(level, before.end.tick))
            .length();
        let max_ticks = CREEPING_TICKS
            + 2 * self.navigator.ticks_to_run(distance + OVERRUN)
            + ticks(feel.assist.coyote_time + self.navigator.longest_slide);
        let mut run_up = RunUp::after(before, crossing.direction);
        let mut blocked_ticks = 0;
        for _ in 0..=max_ticks {
            let inputs = &mut run_up.inputs;
            let edge = edge.position_at(level, inputs.end.tick);
            let direction = crossing.direction;
            let to_edge = inputs.offset_to(edge);
            let is_edge_ahead = to_edge.dot(direction) > 0.0 && to_edge.length() > EDGE_RADIUS;
            let remaining = if is_edge_ahead {
                to_edge.length()
            } else {
                to_edge.dot(direction)
            };
            run_up.strides.push(Stride {
                state: inputs.end.clone(),
                to_edge: remaining,
            });
            let body = *inputs.body();
            let wanted = if is_edge_ahead { to_edge } else { direction }
                .reject_from_normalized(body.up)
                .normalize_or_zero();
            let drift = (body.ground_velocity + self.runner.footing(inputs).belt_velocity)
                .reject_from_normalized(wanted);
            let mut stick = (wanted - drift / (2.0 * feel.run.speed.max(1e-3))).normalize_or_zero();
            if matches!(crossing.via, Some(Via::Under(_))) && distance < EDGE_RADIUS {
                stick *= CREEPING_SHARE;
            }
            let goes_on = self
                .runner
                .step(inputs, push_stick(&body, stick, wanted))
                .is_some();
            let is_blocked = inputs.body().wall.is_some()
                && inputs.body().feet.distance(body.feet) < 0.2 * TICK * feel.run.speed;
            blocked_ticks = if is_blocked { blocked_ticks + 1 } else { 0 };
            let has_overrun = remaining < -OVERRUN && inputs.body().is_grounded();
            if !goes_on
                || !inputs.body().can_jump_from_ground()
                || has_overrun
                || blocked_ticks > BLOCKED_TICKS
                || self.has_arrived(inputs, to)
            {
                break;
            }
        }
        // A jump from the last ticks before a hazard does not rise in time.
        if run_up.inputs.interruption.is_some() && !self.has_arrived(&run_up.inputs, to) {
            run_up
                .strides
                .truncate(run_up.len().saturating_sub(HAZARD_TICKS).max(1));
        }
        run_up
    }

    /// Runs from the end of `before`, which is at the edge, the other way.
    pub(super) fn run_away(&self, before: InputSequence, crossing: &Crossing) -> RunUp {
        let mut run_up = RunUp::after(before, -crossing.direction);
        while run_up.strides.len() < BACKWARD_TICKS {
            let inputs = &mut run_up.inputs;
            let to_edge = inputs.offset_to(crossing.gap.near).dot(crossing.direction);
            run_up.strides.push(Stride {
                state: inputs.end.clone(),
                to_edge,
            });
            let intent = push_stick(inputs.body(), run_up.direction, run_up.direction);
            if self.runner.step(inputs, intent).is_none() || !inputs.body().is_grounded() {
                break;
            }
        }
        run_up
    }

    /// The inputs from a tick of a run-up to a technique's press of Jump, if the body can jump by then.
    pub(super) fn wind_up_from(
        &self,
        run_up: &RunUp,
        stride: usize,
        technique: &Technique,
    ) -> Option<InputSequence> {
        let before = InputSequence::new(run_up.strides[stride].state.clone());
        let elsewhere = run_up
            .level
            .as_ref()
            .map(|level| Runner::new(level, self.feel(), self.runner.is_cancelled));
        let takeoff = &technique.maneuver.takeoff;
        let wound_up = wind_up(
            elsewhere.as_ref().unwrap_or(&self.runner),
            &before,
            takeoff,
            run_up.direction,
        )?;
        // The first jumps of a chain have to land on the floor that they left.
        let has_jumped =
            wound_up.path.iter().any(|point| !point.is_grounded) && wound_up.body().is_grounded();
        (!has_jumped || self.region_under(&wound_up) == self.region_under(&before))
            .then_some(wound_up)
    }

    /// The last tick of a run-up from which a technique still gets off the ground.
    pub(super) fn last_stride(&self, run_up: &RunUp, technique: &Technique) -> usize {
        let last = run_up.len() - 1;
        if technique.maneuver.takeoff.windup.is_empty()
            || self.wind_up_from(run_up, last, technique).is_some()
        {
            return last;
        }
        let mut works = 0;
        let mut fails = last;
        while fails - works > 1 {
            let middle = works.midpoint(fails);
            if self.wind_up_from(run_up, middle, technique).is_some() {
                works = middle;
            } else {
                fails = middle;
            }
        }
        works
    }
}

impl RunUp {
    fn after(before: InputSequence, direction: Vec3) -> Self {
        Self {
            first_intent: before.intents.len(),
            lead_in_moves: before.moves,
            inputs: before,
            strides: Vec::new(),
            direction,
            level: None,
        }
    }

    pub fn in_level(self, level: Level) -> Self {
        Self {
            level: Some(level),
            ..self
        }
    }

    pub fn len(&self) -> usize {
        self.strides.len()
    }

    /// Metres still to run at one of its ticks.
    pub fn to_edge(&self, stride: usize) -> f32 {
        self.strides[stride].to_edge
    }

    /// The last tick on the ground.
    pub fn edge_stride(&self) -> usize {
        self.strides
            .iter()
            .rposition(|stride| stride.state.pawn.body.is_grounded())
            .unwrap_or(0)
    }

    /// The last tick that is at least some metres from the edge.
    pub fn stride_before(&self, metres: f32) -> usize {
        self.strides
            .iter()
            .rposition(|stride| stride.to_edge >= metres)
            .unwrap_or(0)
    }

    /// The inputs as far as one of its ticks.
    pub fn up_to(&self, stride: usize) -> InputSequence {
        let end = self.strides[stride].state.clone();
        let touched: Vec<(TriggerRef, u32)> = self
            .inputs
            .touched
            .iter()
            .copied()
            .filter(|(_, tick)| *tick <= end.tick)
            .collect();
        InputSequence {
            start: self.inputs.start.clone(),
            intents: self.inputs.intents[..self.first_intent + stride].to_vec(),
            path: self.inputs.path[..self.first_intent + stride].to_vec(),
            end,
            moves: self.lead_in_moves,
            touched,
            interruption: None,
        }
    }
}
