//! Tries a hop's moves, moments and approaches, the most natural first, within a budget.

use super::approach::Approach;
use super::attempt::Attempt;
use super::gap::Gap;
use super::problem::Hop;
use crate::input_sequence::InputSequence;
use crate::jump_policy::{ExtraMoves, JumpPolicy};
use crate::walk::Walker;

/// The ticks that may be simulated for one set of moves, over all approaches.
const SEARCH_BUDGET_TICKS: usize = 100_000;
/// What a failed walk to the start of an approach is charged.
const FAILED_WALK_TICKS: usize = SEARCH_BUDGET_TICKS / 3;
/// How many of the easiest moments are tried, where any moment will do.
const MAX_MOMENTS: usize = 10;

/// Inputs that make a hop.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub inputs: InputSequence,
    /// The simplest that were found to work.
    pub moves: ExtraMoves,
    /// A platform moves, so the moment matters.
    pub needs_timing: bool,
    pub uses_spring: bool,
}

impl Hop<'_> {
    /// Searches from a stand anywhere on the first platform, at any moment.
    pub fn prove(&self) -> Option<Proof> {
        ExtraMoves::allowed_by(self.feel)
            .into_iter()
            .find_map(|moves| self.search(moves, None))
    }

    /// Searches from the end of `before`, to a stand on the second platform.
    pub(crate) fn prove_after(&self, before: &InputSequence) -> Option<Proof> {
        ExtraMoves::allowed_by(self.feel)
            .into_iter()
            .find_map(|moves| self.search(moves, Some(before)))
    }

    pub(super) fn search(
        &self,
        moves: ExtraMoves,
        before: Option<&InputSequence>,
    ) -> Option<Proof> {
        let gaps = self.promising_gaps(moves, before);
        let mut spent_ticks = 0;
        for approach in self.ranked_approaches(&gaps) {
            if spent_ticks > SEARCH_BUDGET_TICKS || (self.is_cancelled)() {
                break;
            }
            let lead_in = match before {
                Some(before) => self.walk_to_start(&approach, before, &mut spent_ticks),
                None => self.place_at_start(&approach),
            };
            let Some(mut inputs) = lead_in else {
                continue;
            };
            let mut attempt = Attempt {
                hop: *self,
                approach,
                moves,
                must_stop: before.is_some(),
                spent_ticks: 0,
            };
            if let Some(jump) = attempt.run(&inputs) {
                inputs.append(&jump);
                return Some(Proof {
                    inputs,
                    moves,
                    needs_timing: self.has_moving_platform(),
                    uses_spring: false,
                });
            }
            spent_ticks += attempt.spent_ticks;
        }
        // A spring is the next plainest way after a plain jump.
        if moves != ExtraMoves::default() {
            return None;
        }
        Some(Proof {
            inputs: self.by_spring(before)?,
            moves,
            needs_timing: self.has_moving_platform(),
            uses_spring: true,
        })
    }

    /// The moments that are worth trying, in the order to try them.
    fn promising_gaps(&self, moves: ExtraMoves, before: Option<&InputSequence>) -> Vec<Gap> {
        let level_jump = JumpPolicy::fully_held(moves, 0.0).open_air_landing(self.feel);
        let air_ticks = level_jump.map_or(0, |landing| landing.air_ticks);
        let mut gaps = self.sample_gaps(before.map_or(0, InputSequence::end_tick), air_ticks);
        gaps.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        if before.is_some() {
            // The easier half goes soonest first, so that a route neither waits long nor only just makes it.
            let half = gaps.len().div_ceil(2);
            gaps[..half].sort_by_key(|gap| gap.takeoff_tick);
        } else {
            gaps.truncate(MAX_MOMENTS);
        }
        gaps.retain(|gap| self.might_cross(gap, moves));
        gaps
    }

    /// Every gap's first approach, then every gap's second, and so on.
    fn ranked_approaches(&self, gaps: &[Gap]) -> Vec<Approach> {
        let mut ranked = Vec::new();
        for gap in gaps {
            ranked.extend(self.approaches(gap).into_iter().enumerate());
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, approach)| approach).collect()
    }

    /// An empty sequence, with the body standing at the start of an approach.
    fn place_at_start(&self, approach: &Approach) -> Option<InputSequence> {
        let Self { level, feel, .. } = *self;
        let tick = approach.start_tick;
        let feet = approach.start.position_at(level, tick);
        let heading = approach.landing.position_at(level, tick) - feet;
        let mut settling = InputSequence::new(level.place(feel, feet, heading, tick), tick);
        Walker { level, feel }.land(&mut settling)?;
        if !self.is_on_first_platform(&settling.body) {
            return None;
        }
        Some(settling.continuation())
    }

    /// Walks from the end of `before` to the start of an approach, and waits until its run-up is due.
    fn walk_to_start(
        &self,
        approach: &Approach,
        before: &InputSequence,
        spent_ticks: &mut usize,
    ) -> Option<InputSequence> {
        let Self { level, feel, .. } = *self;
        let walker = Walker { level, feel };
        let Some(mut inputs) = walker.walk(before, approach.start) else {
            *spent_ticks += FAILED_WALK_TICKS;
            return None;
        };
        walker.wait_until(
            &mut inputs,
            approach.start,
            approach.landing,
            approach.start_tick,
        )?;
        Some(inputs)
    }
}
