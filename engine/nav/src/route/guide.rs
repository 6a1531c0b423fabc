//! What steers a search toward the goal: each place's cost to it, and whether a place can matter at all.

use crate::graph::PlaceGraph;
use crate::navigator::{Navigator, Place};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Crossing a link against its direction costs this many times as much.
const BACKWARD_COST_FACTOR: u64 = 4;

/// Each place's cost to the goal along links, by Dijkstra's algorithm. `u64::MAX` if no links lead there.
pub(super) fn costs_to_goal(graph: &PlaceGraph) -> Vec<u64> {
    let mut incoming = vec![Vec::new(); graph.places.len()];
    for link in &graph.links {
        // Squaring the length favours several short hops over a long one.
        let cost = 1 + (link.distance * link.distance) as u64;
        incoming[link.to].push((link.from, cost));
        incoming[link.from].push((link.to, BACKWARD_COST_FACTOR * cost));
    }
    let mut costs = vec![u64::MAX; incoming.len()];
    let mut open =
        BinaryHeap::from_iter(graph.index_of(Place::GOAL).map(|goal| Reverse((0, goal))));
    while let Some(Reverse((cost, place))) = open.pop() {
        if cost >= costs[place] {
            continue;
        }
        costs[place] = cost;
        for (source, link_cost) in &incoming[place] {
            open.push(Reverse((cost + link_cost, *source)));
        }
    }
    costs
}

/// For each place, whether one of `wanted` might be got to from it by hops that are not hopeless,
/// without going through a place that `is_reached`.
pub(super) fn leads_to_any(
    navigator: &Navigator,
    graph: &PlaceGraph,
    wanted: Vec<usize>,
    is_reached: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let mut sources = vec![Vec::new(); graph.places.len()];
    for (from, neighbors) in graph.neighbors.iter().enumerate() {
        for neighbor in neighbors {
            sources[neighbor.index].push(from);
        }
    }
    let mut leads_on = vec![false; graph.places.len()];
    for index in &wanted {
        leads_on[*index] = true;
    }
    let mut stack = wanted;
    while let Some(index) = stack.pop() {
        let to = graph.places[index];
        let around = graph.places_around(to, 2.0 * navigator.generous_range());
        let around = around.into_iter().filter_map(|place| graph.index_of(place));
        for source in sources[index].iter().copied().chain(around) {
            let from = graph.places[source];
            let can_lead = match from {
                Place::Region(_) => !leads_on[source] && navigator.might_hop(from, to),
                // A fall leads back to a checkpoint, wherever that is.
                Place::Trigger(trigger) if trigger.kind == apsis_level::ObjectKind::Checkpoint => {
                    to.region().is_some() && navigator.might_hop(to, from)
                }
                _ => from.is_portal() && sources[index].contains(&source),
            };
            if can_lead && !leads_on[source] {
                leads_on[source] = true;
                if !is_reached(source) {
                    stack.push(source);
                }
            }
        }
    }
    leads_on
}
