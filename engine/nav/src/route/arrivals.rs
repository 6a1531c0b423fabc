//! Takes in a run: what it touched, where it ended, and the hops that open from there.

use super::state::{Arrival, OpenHop, RouteSearch};
use crate::box_tree::{box_around, distance_between};
use crate::hop::Effort;
use crate::input_sequence::{InputSequence, Interruption};
use crate::navigator::Place;
use apsis_level::ObjectKind;
use apsis_movement::{Button, Intent, Solid};
use std::cmp::Reverse;

/// A place that the body cannot stay at is got to up to this many times, since each arrival goes on differently.
const MAX_ARRIVALS: u32 = 4;
/// How many regions a body that starts in the air makes for.
const AIRBORNE_TARGETS: usize = 6;
/// How many places that are not its neighbours a region tries, the nearest first.
const MAX_WIDER_TARGETS: usize = 16;

impl RouteSearch<'_> {
    /// Whether a run gets anywhere that is still wanted.
    pub(super) fn is_news(&self, inputs: &InputSequence) -> bool {
        let is_unreached = |place: Place| {
            self.graph
                .index_of(place)
                .is_some_and(|index| !self.is_reached(index))
        };
        inputs
            .touched
            .iter()
            .any(|(trigger, _)| is_unreached(Place::Trigger(*trigger)))
            || self.pilot.region_under(inputs).is_some_and(|region| {
                !self.places[region].is_closed
                    && (!self.is_reached(region)
                        || self
                            .pilot
                            .settle(inputs, region)
                            .is_some_and(|stand| self.is_firm(&stand)))
            })
            || self.pilot.zone_around(inputs).is_some_and(is_unreached)
    }

    /// Adds a run, and all that follows from it with no choice to make. Returns its index.
    pub(super) fn add_run(&mut self, parent: Option<usize>, inputs: InputSequence) -> usize {
        let first = self.tree.add(parent, inputs);
        let mut pending = vec![first];
        while let Some(run) = pending.pop() {
            self.archive.add_end(run, self.tree.inputs(run));
            for sequel in self.take_in(run) {
                pending.push(self.tree.add(Some(run), sequel));
            }
        }
        first
    }

    /// Returns whether it was not reached before.
    fn mark_reached(&mut self, place: usize, run: usize) -> bool {
        let is_new = !self.is_reached(place);
        if is_new {
            self.places[place].run = Some(run);
            self.reached_count += 1;
        }
        is_new
    }

    /// Marks the goal, the coins and the checkpoints that a run touched.
    fn collect(&mut self, run: usize, inputs: &InputSequence) {
        for (trigger, _) in &inputs.touched {
            let place = Place::Trigger(*trigger);
            let Some(index) = self.graph.index_of(place).filter(|_| !place.is_portal()) else {
                continue;
            };
            self.places[index].is_closed = true;
            if self.mark_reached(index, run)
                && trigger.kind == ObjectKind::Checkpoint
                && self.can_respawn
            {
                let mut respawn = inputs.continuation();
                self.pilot.runner.step(
                    &mut respawn,
                    Intent::default().holding(Button::Respawn, true),
                );
                // Where that is on the floor that it stands on, it gains nothing.
                let region = self.pilot.region_under(&respawn);
                if region.is_none() || region != self.pilot.region_under(inputs) {
                    self.respawns.push((run, respawn));
                }
            }
        }
    }

    /// Returns the runs that follow from it.
    fn take_in(&mut self, run: usize) -> Vec<InputSequence> {
        let inputs = self.tree.inputs(run).clone();
        let mut sequels = Vec::new();
        self.collect(run, &inputs);
        let portal = match inputs.interruption {
            Some(Interruption::Carried(trigger)) => Some(Place::Trigger(trigger)),
            _ => self
                .pilot
                .zone_around(&inputs)
                .filter(|_| !inputs.body().is_grounded()),
        };
        let portal = portal.and_then(|place| self.graph.index_of(place));
        let region = self.pilot.region_under(&inputs);
        self.tree.runs[run].place = portal;
        let is_put_down =
            self.tree.runs[run].parent.is_none() || inputs.moves.contains(crate::MoveSet::RESPAWN);
        if let Some(portal) = portal
            && !self.places[portal].is_closed
        {
            self.mark_reached(portal, run);
            let state = &mut self.places[portal];
            state.arrival_count += 1;
            // The way into a gravity zone decides the way through it.
            state.is_closed = state.arrival_count >= MAX_ARRIVALS
                || !matches!(self.graph.places[portal], Place::GravityZone(_));
            sequels.push(self.pilot.coast(&inputs));
            if !inputs.body().is_grounded() {
                let exits: Vec<_> = self.graph.neighbors[portal]
                    .iter()
                    .map(|exit| (exit.index, exit.distance))
                    .collect();
                self.open_hops(
                    Arrival {
                        run,
                        settled: None,
                        region: None,
                    },
                    portal,
                    exits,
                );
            }
        } else if let (None, Some(region)) = (portal, region) {
            self.arrive_on(region, run, &inputs);
        } else if portal.is_none()
            && is_put_down
            && !inputs.body().is_grounded()
            && inputs.interruption.is_none()
        {
            sequels.push(self.pilot.coast(&inputs));
            let around = box_around(inputs.body().feet, 0.0);
            let mut targets =
                self.graph
                    .nearest_regions(self.pilot.navigator, &around, AIRBORNE_TARGETS);
            targets.extend(self.graph.index_of(Place::GOAL));
            self.open_hops(
                Arrival {
                    run,
                    settled: None,
                    region: None,
                },
                usize::MAX,
                targets.into_iter().map(|target| (target, 0.0)).collect(),
            );
        }
        sequels
    }

    /// Whether a body could stand there for good.
    fn is_firm(&self, stand: &InputSequence) -> bool {
        match stand.body().ground.map(|ground| ground.solid) {
            Some(Solid::Block(index)) => self.pilot.level().layout().blocks[index].crumble == 0.0,
            ground => ground.is_some(),
        }
    }

    fn arrive_on(&mut self, region: usize, run: usize, inputs: &InputSequence) {
        self.tree.runs[run].place = Some(region);
        if self.places[region].is_closed {
            return;
        }
        let stand = self.pilot.settle(inputs, region);
        let is_firm = stand.as_ref().is_some_and(|stand| self.is_firm(stand));
        if !is_firm && self.places[region].arrival_count >= MAX_ARRIVALS {
            return;
        }
        self.mark_reached(region, run);
        self.places[region].arrival_count += 1;
        self.places[region].is_closed = is_firm;
        let settled = stand
            .filter(|_| is_firm)
            .map(|stand| self.tree.add(Some(run), stand));

        let neighbors = self.graph.neighbors[region]
            .iter()
            .map(|neighbor| (neighbor.index, neighbor.distance))
            .collect();
        self.open_hops(
            Arrival {
                run,
                settled,
                region: Some(region),
            },
            region,
            neighbors,
        );
    }

    /// `targets` are places, each with its distance.
    fn open_hops(&mut self, arrival: Arrival, from: usize, targets: Vec<(usize, f32)>) {
        self.arrivals.push(arrival);
        for (to, distance) in targets {
            let is_nearer = self.costs[to] < self.costs.get(from).copied().unwrap_or(u64::MAX);
            self.open_hop(
                self.arrivals.len() - 1,
                to,
                distance,
                is_nearer && self.links.contains(&(from, to)),
            );
        }
    }

    fn open_hop(&mut self, arrival: usize, to: usize, distance: f32, follows_link: bool) {
        if self.places[to].is_closed {
            return;
        }
        let region = self.graph.places[to].region();
        let hop = OpenHop {
            rank: 0,
            cost_to_goal: self.costs[to],
            distance: (distance * 100.0) as u32,
            to,
            arrival,
            effort: Effort::Quick,
            is_detour: !follows_link,
            lands_on_scenery: region.is_some_and(|region| self.pilot.navigator.is_scenery(region)),
        };
        self.open.push(Reverse(hop.with_effort(Effort::Quick)));
    }

    /// Opens hops to what is in range of each region reached and is not its neighbour, and comes back to each
    /// checkpoint that is somewhere new. Returns whether there was anything left to do.
    pub(super) fn widen(&mut self) -> bool {
        let navigator = self.pilot.navigator;
        let has_work = self.widened_count < self.arrivals.len() || !self.respawns.is_empty();
        while let Some(arrival) = self.arrivals.get(self.widened_count) {
            self.widened_count += 1;
            let Some(region) = arrival.region else {
                continue;
            };
            let from = Place::Region(region);
            let mut neighbors: Vec<_> = self.graph.neighbors[region]
                .iter()
                .map(|neighbor| neighbor.index)
                .collect();
            neighbors.sort_unstable();
            let around = self
                .graph
                .places_around(from, 2.0 * navigator.generous_range());
            let mut targets: Vec<_> = around
                .into_iter()
                .filter_map(|place| self.graph.index_of(place))
                .collect();
            targets.retain(|to| {
                !self.is_reached(*to)
                    && neighbors.binary_search(to).is_err()
                    && navigator.might_hop(from, self.graph.places[*to])
            });
            for to in targets.into_iter().take(MAX_WIDER_TARGETS) {
                let distance = distance_between(&self.graph.bounds[region], &self.graph.bounds[to]);
                self.open_hop(self.widened_count - 1, to, distance, false);
            }
        }
        for (run, respawn) in std::mem::take(&mut self.respawns) {
            self.add_run(Some(run), respawn);
        }
        has_work
    }
}
