//! Gets a body to the start of a run-up, on foot or by putting it there, and runs it.

use super::crossing::Crossing;
use super::effort::Effort;
use super::run_up::RunUp;
use super::search::{Departure, HopSearch, WALK_SPARE_TICKS, Walk};
use super::timing::MAX_WAIT_TICKS;
use crate::anchored_point::AnchoredPoint;
use crate::flight::Via;
use crate::input_sequence::{InputSequence, RunState};
use crate::move_set::MoveSet;
use crate::navigator::Place;
use crate::repertoire::Technique;
use apsis_movement::TICK;

/// Where something else moves, a thorough search waits these ticks longer for each crossing in turn.
const WAIT_STEP_TICKS: u32 = 37;
const STRIDE_PHASES: usize = 3;
/// Two run-ups that start within these metres share their walk.
const SAME_START_DISTANCE: f32 = 0.05;

impl HopSearch<'_> {
    /// Gets to the start of a technique's run-up in time for a crossing's moment, and runs it.
    pub fn approach(
        &self,
        crossing: &Crossing,
        technique: &Technique,
        rank: usize,
    ) -> Option<RunUp> {
        let pilot = self.pilot;
        let navigator = pilot.navigator;
        let level = pilot.level();
        let mut length = navigator.run_up_length(technique);
        // A floor right underneath is dropped onto slowly.
        let is_a_drop =
            matches!(crossing.via, Some(Via::Under(_))) && technique.moves == MoveSet::NONE;
        let is_a_tight_turn =
            matches!(crossing.via, Some(Via::Over(_) | Via::Round(_))) && rank % 2 == 1;
        if technique.is_backward {
            length = 2.0 * pilot.feel().body.radius;
        } else if is_a_drop || is_a_tight_turn {
            length = pilot.feel().body.radius;
        } else if matches!(self.departure, Departure::Anywhere) {
            // Room for the earliest take-off that works, so that the whole window is in it.
            length += (technique.arc.falling_past(crossing.gap.rise).distance
                - crossing.gap.across.length())
            .clamp(0.0, 30.0);
        } else if crossing.gap.rise > 0.0 {
            length += (technique.arc.rising_past(crossing.gap.rise).distance
                - crossing.gap.across.length())
            .max(0.0);
        }
        let mut start = navigator.run_up_start(self.from, crossing, length);
        // The last tick before the edge may be anywhere within a stride of it, so each try starts a little further on.
        let edge = start
            .anchor
            .carry(level, crossing.gap.near, crossing.moment.takeoff, 0);
        let stride = pilot.feel().run.speed * TICK;
        start.at_start = start.at_start.move_towards(
            edge,
            stride * (rank % STRIDE_PHASES) as f32 / STRIDE_PHASES as f32,
        );
        let distance = start
            .position_at(level, crossing.moment.takeoff)
            .distance(crossing.gap.near);
        let start_tick = crossing
            .moment
            .takeoff
            .saturating_sub(navigator.ticks_to_run(distance));
        let before = match self.departure {
            Departure::Anywhere => self.place_at(start, crossing, start_tick)?,
            Departure::After(before) => self.walk_to(before, start, start_tick, rank)?,
        };
        Some(if technique.is_backward {
            pilot.run_away(before, crossing)
        } else {
            pilot.run_up(before, self.from, self.to, crossing)
        })
    }

    /// An empty sequence, with the body standing at a point.
    fn place_at(
        &self,
        start: AnchoredPoint,
        crossing: &Crossing,
        tick: u32,
    ) -> Option<InputSequence> {
        let pilot = self.pilot;
        let feet = start.position_at(pilot.level(), tick);
        // Clear of the floor, so that the gravity there holds.
        let lifted = feet.move_towards(pilot.navigator.body_center_at(feet), 0.02);
        let body = pilot
            .level()
            .place(pilot.feel(), lifted, crossing.direction, tick);
        let mut settling = InputSequence::new(RunState::new(body, tick));
        pilot.land(&mut settling)?;
        let state = RunState::new(*settling.body(), settling.end.tick);
        (pilot.region_under(&settling) == Some(self.from)).then(|| InputSequence::new(state))
    }

    fn walk_to(
        &self,
        before: &InputSequence,
        start: AnchoredPoint,
        mut tick: u32,
        rank: usize,
    ) -> Option<InputSequence> {
        let pilot = self.pilot;
        let mut walks = self.walks.borrow_mut();
        let known = walks
            .iter()
            .position(|walk| walk.to.at_start.distance(start.at_start) < SAME_START_DISTANCE);
        let index = known.unwrap_or_else(|| {
            walks.push(Walk {
                to: start,
                inputs: pilot.walk(before, start),
            });
            walks.len() - 1
        });
        let mut inputs = walks[index].inputs.clone()?;
        let cycle = pilot
            .navigator
            .cycle_ticks(Place::Region(self.from), self.to);
        if cycle == 0 {
            let waits = self.effort == Effort::Thorough && pilot.has_moving_obstacles();
            tick = inputs.end.tick
                + if waits {
                    WAIT_STEP_TICKS * rank as u32
                } else {
                    0
                };
        } else if inputs.end.tick > tick + WALK_SPARE_TICKS && cycle <= MAX_WAIT_TICKS {
            // It has missed this one, and takes the next.
            tick += (inputs.end.tick - tick).div_ceil(cycle) * cycle;
        }
        pilot.wait_until(&mut inputs, start, tick)?;
        Some(inputs)
    }
}
