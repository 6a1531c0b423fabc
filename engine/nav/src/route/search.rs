//! The search's loop: planned hops best first, then wider ones, then exploring, until it finds what it is after.

use super::guide::leads_to_any;
use super::state::{OpenHop, RouteSearch};
use crate::cancel::CancelCheck;
use crate::graph::PlaceGraph;
use crate::hop::{Effort, MAX_WAIT_TICKS};
use crate::input_sequence::InputSequence;
use crate::navigator::{Navigator, Pilot, Place};
use apsis_level::Level;
use apsis_movement::Feel;
use std::cmp::Reverse;

/// A hop onto a floor that the body could not stay on is tried again after waiting these ticks for each arrival so far.
const RETRY_WAIT_TICKS: u32 = 43;
/// Ruling out the places that lead nowhere costs as much as these ticks for each, so it waits until as many are spent.
const PRUNING_TICKS_PER_PLACE: u64 = 20;
/// That of a quick try at a detour.
const MAX_HASTY_RANK: u8 = 2;
/// How many detours onto one place are tried with each effort.
const MAX_DETOURS: [u32; 3] = [u32::MAX, 4, 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchEnd {
    /// It got to every place that it was after.
    Found,
    /// It has nothing left to try.
    Exhausted,
    /// It ran out of effort, or was cancelled.
    GaveUp,
}

/// Whether the likeliest hops get a feel from the level's start to its goal, in a search of at most so many ticks.
pub fn can_reach_goal(
    level: &Level,
    feel: &Feel,
    max_ticks: u64,
    is_cancelled: CancelCheck,
) -> bool {
    let navigator = Navigator::new(level, feel, None, is_cancelled);
    let graph = PlaceGraph::new(&navigator, is_cancelled);
    let mut search = RouteSearch::new(
        navigator.pilot(is_cancelled),
        &graph,
        InputSequence::new(navigator.start()),
    );
    search.is_hasty = true;
    search.max_ticks = search.max_ticks.min(max_ticks);
    search.look_for(&[Place::GOAL], &|_| {}) == SearchEnd::Found
}

impl<'a> RouteSearch<'a> {
    /// It goes on from the end of `start`.
    pub fn new(pilot: Pilot<'a>, graph: &'a PlaceGraph, start: InputSequence) -> Self {
        let mut search = Self::empty(pilot, graph);
        search.add_run(None, start);
        search
    }

    /// Searches until it has got to each of `wanted`. It can be asked again for others, and keeps what it has found.
    /// `on_progress` is told the share of all places that it has got to.
    pub fn look_for(&mut self, wanted: &[Place], on_progress: &dyn Fn(f32)) -> SearchEnd {
        let mut missing = Vec::new();
        for place in wanted {
            match self.graph.index_of(*place) {
                Some(index) => missing.push(index),
                None => return SearchEnd::Exhausted,
            }
        }
        self.open.extend(self.deferred.drain(..).map(Reverse));
        // Worked out only once the links have failed, since most searches never need it.
        let mut is_of_use: Option<Vec<bool>> = None;
        loop {
            while missing.last().is_some_and(|place| self.is_reached(*place)) {
                missing.pop();
            }
            if missing.is_empty() {
                return SearchEnd::Found;
            }
            if self.pilot.runner.spent_ticks() > self.max_ticks || self.pilot.is_cancelled() {
                return SearchEnd::GaveUp;
            }
            let next = self.open.pop().map(|Reverse(hop)| hop);
            if let Some(hop) = next.filter(|hop| !hop.is_detour && hop.effort < Effort::Thorough) {
                self.try_hop(hop);
                on_progress(self.reached_count as f32 / self.places.len() as f32);
                continue;
            }
            if let Some(hop) = next.filter(|hop| self.is_hasty && hop.rank > MAX_HASTY_RANK) {
                self.open.push(Reverse(hop));
                return SearchEnd::Exhausted;
            }
            if next.is_none() && self.is_hasty {
                return SearchEnd::Exhausted;
            }
            if next.is_none() && self.widen() {
                continue;
            }
            let is_worth_pruning = self.pilot.runner.spent_ticks()
                > PRUNING_TICKS_PER_PLACE * self.places.len() as u64;
            if next.is_none() || (is_of_use.is_none() && is_worth_pruning) {
                missing.retain(|place| !self.is_reached(*place));
                is_of_use = Some(leads_to_any(
                    self.pilot.navigator,
                    self.graph,
                    missing.clone(),
                    |place| self.places[place].is_closed,
                ));
            }
            let is_of_use = is_of_use.as_deref();
            match next {
                Some(hop)
                    if is_of_use.is_none_or(|is_of_use| is_of_use[hop.to])
                        && self.is_in_range(hop) =>
                {
                    self.try_detour(hop);
                }
                Some(hop) => self.deferred.push(hop),
                None if self.explore(is_of_use.unwrap_or_default(), wanted == [Place::GOAL]) => {}
                None if self.has_outwaited || self.pilot.is_cancelled() => {
                    return SearchEnd::GaveUp;
                }
                None => return SearchEnd::Exhausted,
            }
            on_progress(self.reached_count as f32 / self.places.len() as f32);
        }
    }

    pub(super) fn is_in_range(&self, hop: OpenHop) -> bool {
        let from = self.arrivals[hop.arrival].region;
        from.is_none_or(|from| {
            self.pilot
                .navigator
                .might_hop(Place::Region(from), self.graph.places[hop.to])
        })
    }

    /// Only the nearest few ways onto a place get more than a quick try.
    fn try_detour(&mut self, hop: OpenHop) {
        let tries = &mut self.places[hop.to].detour_counts[hop.effort as usize];
        *tries += u32::from(hop.is_detour);
        if !hop.is_detour || *tries <= hop.effort.pick(MAX_DETOURS) {
            self.try_hop(hop);
        } else {
            self.failed.push(hop);
        }
    }

    fn try_hop(&mut self, hop: OpenHop) {
        if self.places[hop.to].is_closed {
            return;
        }
        if let Some((run, inputs)) = self.make_hop(hop) {
            self.add_run(Some(run), inputs);
        }
        match hop.effort.next() {
            _ if self.places[hop.to].is_closed => {}
            Some(effort) => self.open.push(Reverse(hop.with_effort(effort))),
            None => self.failed.push(hop),
        }
    }

    /// The run that a hop goes on from, and the inputs that make it.
    pub(super) fn make_hop(&mut self, hop: OpenHop) -> Option<(usize, InputSequence)> {
        let pilot = &self.pilot;
        let arrival = self.arrivals[hop.arrival];
        let to = self.graph.places[hop.to];
        // At first it keeps its speed, and after that it takes its time.
        let run = arrival
            .settled
            .filter(|_| hop.effort > Effort::Quick)
            .unwrap_or(arrival.run);
        let mut before = self.tree.inputs(run).continuation();
        let inputs = if let Some(from) = arrival.region {
            self.has_outwaited |=
                pilot.navigator.cycle_ticks(Place::Region(from), to) > MAX_WAIT_TICKS;
            let retries = if arrival.settled == Some(run) {
                self.places[hop.to].arrival_count
            } else {
                0
            };
            let stand = pilot.navigator.anchor_of(Place::Region(from)).point(
                pilot.level(),
                before.body().feet,
                before.end.tick,
            );
            let tick = before.end.tick + RETRY_WAIT_TICKS * retries;
            // Having once slid off the far side, it looks for a landing that it can stop after.
            let must_stop = retries > 0 && hop.effort == Effort::Normal;
            let accepts = |inputs: &InputSequence| {
                !must_stop
                    || to
                        .region()
                        .is_none_or(|region| pilot.settle(inputs, region).is_some())
            };
            pilot
                .wait_until(&mut before, stand, tick)
                .and_then(|()| pilot.hop(&before, from, to, hop.effort, &accepts))
        } else {
            pilot.steer_in_air(&before, to, hop.effort)
        };
        Some((run, before.followed_by(&inputs?)))
    }
}
