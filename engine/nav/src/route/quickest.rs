//! Looks for the fastest way to the goal, by Dijkstra's algorithm over the ticks at which hops land.

use super::state::{OpenHop, RouteSearch};
use crate::hop::Effort;
use crate::input_sequence::InputSequence;
use crate::navigator::Place;
use apsis_level::ObjectKind;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Hops that were made and have yet to be taken in, by the tick at which each ends, with the run that it goes on from.
type Landings = BTreeMap<(u32, OpenHop), (usize, InputSequence)>;

impl RouteSearch<'_> {
    /// For a search that has not looked for anything yet. Each floor keeps only the first run that can stay on it,
    /// and nothing is explored at random, so it may miss a way that [`Self::look_for`] finds.
    pub fn look_for_quickest(&mut self) {
        let mut landings = Landings::new();
        while !self.has_reached(Place::GOAL) {
            // Going back to a checkpoint is no way to run a course.
            self.respawns.clear();
            self.widen();
            while let Some(Reverse(hop)) = self.open.pop() {
                if self.spent_ticks() > self.max_ticks || self.pilot.is_cancelled() {
                    return;
                }
                if !self.may_save_time(hop) {
                    continue;
                }
                match self.make_hop(hop) {
                    Some((run, inputs)) => {
                        landings.insert((inputs.end.tick, hop), (run, inputs));
                    }
                    None => self.try_harder(hop),
                }
            }
            let Some(((_, hop), (run, inputs))) = landings.pop_first() else {
                return;
            };
            if !self.places[hop.to].is_closed {
                self.add_run(Some(run), inputs);
                self.try_harder(hop);
            }
        }
    }

    fn may_save_time(&self, hop: OpenHop) -> bool {
        let leads_on = match self.graph.places[hop.to] {
            Place::Region(region) => !hop.lands_on_scenery && !self.pilot.mesh().is_a_scrap(region),
            Place::Trigger(trigger) => {
                !matches!(trigger.kind, ObjectKind::Coin | ObjectKind::Checkpoint)
            }
            Place::GravityZone(_) => true,
        };
        leads_on && !self.places[hop.to].is_closed && (!hop.is_detour || self.is_in_range(hop))
    }

    /// Only a link is worth a thorough try.
    fn try_harder(&mut self, hop: OpenHop) {
        if let Some(effort) = hop.effort.next()
            && (effort < Effort::Thorough || !hop.is_detour)
        {
            self.open.push(Reverse(hop.with_effort(effort)));
        }
    }
}
