//! What a search has to show: the route, what it got to, and where it stopped.

use super::state::RouteSearch;
use crate::hop::Hop;
use crate::input_sequence::{GOAL, InputSequence};
use crate::navigator::Place;

#[derive(Clone, Debug)]
pub struct Route {
    /// To the goal, or else to the last region on the way there that was got to.
    pub inputs: InputSequence,
    /// In order, each with its inputs from the landing before it.
    pub hops: Vec<(Hop, InputSequence)>,
    /// The one that it first stands on.
    pub first_region: Option<usize>,
    pub reaches_goal: bool,
    /// If it does not, the hop that it stops short of.
    pub nearest_miss: Option<Hop>,
}

impl RouteSearch<'_> {
    pub fn has_reached(&self, place: Place) -> bool {
        self.graph
            .index_of(place)
            .is_some_and(|index| self.is_reached(index))
    }

    pub fn spent_ticks(&self) -> u64 {
        self.pilot.runner.spent_ticks()
    }

    pub fn route(&self) -> Route {
        let goal = self.graph.index_of(Place::GOAL);
        let winning_run = goal.and_then(|goal| self.places[goal].run);
        let (last_run, nearest_miss) = match (winning_run, goal) {
            (None, Some(goal)) => self.dead_end_before(goal),
            _ => (winning_run.unwrap_or(0), None),
        };
        let mut inputs = self.tree.inputs_to(last_run);
        if let Some((_, tick)) = inputs.touched.iter().find(|(trigger, _)| *trigger == GOAL) {
            let length = (tick - inputs.start.tick) as usize;
            inputs.intents.truncate(length);
            inputs.path.truncate(length);
        }
        let chain: Vec<_> = self.tree.ancestry(last_run).collect();
        let mut places = Vec::new();
        let mut hops = Vec::new();
        let mut leg = InputSequence::new(inputs.start.clone());
        for run in chain.into_iter().rev() {
            leg.append(self.tree.inputs(run));
            let Some(place) = goal
                .filter(|_| Some(run) == winning_run)
                .or(self.tree.runs[run].place)
            else {
                continue;
            };
            places.push(place);
            if self.graph.places[place].is_portal() {
                continue;
            }
            let next_leg = leg.continuation();
            let hop = self
                .graph
                .hop_of(places.iter().rev().copied())
                .map(|hop| self.as_listed(hop));
            hops.extend(
                hop.filter(|hop| hop.to != Place::Region(hop.from))
                    .map(|hop| (hop, leg)),
            );
            leg = next_leg;
        }
        let first_region = self.arrivals.iter().find_map(|arrival| arrival.region);
        Route {
            inputs,
            hops,
            first_region,
            reaches_goal: winning_run.is_some(),
            nearest_miss,
        }
    }

    /// A flight may or may not count as going by a gravity zone that it passes through. The graph's word holds.
    fn as_listed(&self, hop: Hop) -> Hop {
        let graph = self.graph;
        let listed = graph
            .index_of(hop.to)
            .and_then(|to| graph.hop_of(graph.ancestry(to)));
        let has_no_trigger = |hop: &Hop| !matches!(hop.via, Some(Place::Trigger(_)));
        listed
            .filter(|listed| {
                listed.from == hop.from && has_no_trigger(listed) && has_no_trigger(&hop)
            })
            .unwrap_or(hop)
    }

    /// The run to the last region that was got to on the level's own way to the goal, and the hop after it.
    fn dead_end_before(&self, goal: usize) -> (usize, Option<Hop>) {
        let way: Vec<_> = self.graph.ancestry(goal).collect();
        let is_reached_region =
            |place: &usize| self.is_reached(*place) && self.graph.places[*place].region().is_some();
        let Some(last) = way.iter().position(is_reached_region) else {
            return (0, None);
        };
        let next = way[..last]
            .iter()
            .rposition(|place| !self.graph.places[*place].is_portal())
            .unwrap_or(0);
        let mut chain = way[next..=last].to_vec();
        if let [to, from] = &mut chain[..] {
            *from = self.nearest_reached(*to, *from);
        }
        let arrival = self
            .arrivals
            .iter()
            .find(|arrival| arrival.region == chain.last().copied());
        let run = arrival.map_or(0, |arrival| arrival.settled.unwrap_or(arrival.run));
        (run, self.graph.hop_of(chain.into_iter()))
    }

    /// A link avoids walls, and so may set out from a region that is far off when one that was got to is much nearer.
    fn nearest_reached(&self, to: usize, linked: usize) -> usize {
        let neighbors = &self.graph.neighbors[to];
        let link = neighbors.iter().find(|neighbor| neighbor.index == linked);
        let limit = link.map_or(0.0, |link| link.distance / 2.0);
        let nearer = neighbors.iter().filter(|neighbor| {
            neighbor.distance < limit
                && self.is_reached(neighbor.index)
                && self.graph.places[neighbor.index].region().is_some()
        });
        let nearest = nearer.min_by(|a, b| a.distance.total_cmp(&b.distance));
        nearest.map_or(linked, |neighbor| neighbor.index)
    }
}
