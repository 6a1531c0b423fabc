//! One unbroken run of inputs from where a body is to the goal.

use super::walk::Walker;
use super::{Graph, Hop, Stop, Trip};
use crate::{Body, Feel, Level};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How many hops may be tried, for each patch of the level.
const TRIES_PER_PATCH: usize = 12;

pub struct Route {
    /// To the goal, or else to the patch that is the fewest links from it.
    pub trip: Trip,
    /// The patches on the way, from the first to the last.
    pub patches: Vec<usize>,
    pub finishes: bool,
}

/// Follows the graph's links toward the goal, and tries other near patches when a link fails.
pub fn route(
    level: &Level,
    feel: &Feel,
    graph: &Graph,
    body: Body,
    tick: u32,
    stop: Stop,
) -> Route {
    let mut first = Trip::new(body, tick);
    let start = Walker { level, feel }
        .land(&mut first)
        .and_then(|()| graph.patch_of(level, &first.body, first.tick()));
    let (Some(start), Some(goal)) = (start, graph.goal()) else {
        return Route {
            trip: Trip::new(body, tick),
            patches: Vec::new(),
            finishes: false,
        };
    };
    let to_go = links_to(graph, goal);
    let is_linked = |from: usize, to: usize| {
        graph
            .links
            .iter()
            .any(|link| [link.from, link.to] == [from, to])
    };

    // For each patch that has been reached, the hop onto it and the patch before.
    let mut arrivals: Vec<Option<(Trip, Option<usize>)>> = vec![None; graph.patches.len()];
    arrivals[start] = Some((first, None));
    let mut open = BinaryHeap::new();
    let mut newest = Some(start);
    let mut best = start;
    for _ in 0..TRIES_PER_PATCH * graph.patches.len() {
        if let Some(from) = newest.take() {
            let onward = graph.near[from].iter().map(|near| near.patch);
            open.extend(onward.map(|to| {
                Reverse((
                    !is_linked(from, to) || to_go[to] >= to_go[from],
                    to_go[to],
                    to,
                    from,
                ))
            }));
        }
        let Some(Reverse((_, _, to, from))) = open.pop().filter(|_| best != goal && !stop()) else {
            break;
        };
        let (Some((before, _)), None) = (&arrivals[from], &arrivals[to]) else {
            continue;
        };
        let hop = Hop {
            level,
            feel,
            from: &graph.patches[from],
            to: &graph.patches[to],
            stop,
        };
        if let Some(proof) = hop.prove_after(before) {
            arrivals[to] = Some((proof.trip, Some(from)));
            newest = Some(to);
            best = if to_go[to] < to_go[best] { to } else { best };
        }
    }

    let mut patches: Vec<_> =
        std::iter::successors(Some(best), |patch| arrivals[*patch].as_ref()?.1).collect();
    patches.reverse();
    let hops = patches
        .iter()
        .filter_map(|patch| arrivals[*patch].as_ref())
        .map(|(trip, _)| trip);
    Route {
        trip: hops.fold(Trip::new(body, tick), Trip::then),
        patches,
        finishes: best == goal,
    }
}

/// For each patch, how far it is from the goal along links. Squared lengths favour several short hops over a long one.
fn links_to(graph: &Graph, goal: usize) -> Vec<u64> {
    let mut ways: Vec<Vec<(usize, u64)>> = vec![Vec::new(); graph.patches.len()];
    for link in &graph.links {
        let length = graph.near[link.from]
            .iter()
            .find(|near| near.patch == link.to)
            .map_or(0.0, |near| near.distance);
        let cost = 1 + (length * length) as u64;
        ways[link.to].push((link.from, cost));
        ways[link.from].push((link.to, 4 * cost));
    }
    let mut to_go = vec![u64::MAX; ways.len()];
    let mut open = BinaryHeap::from([Reverse((0, goal))]);
    while let Some(Reverse((distance, patch))) = open.pop() {
        if distance < to_go[patch] {
            to_go[patch] = distance;
            open.extend(
                ways[patch]
                    .iter()
                    .map(|(next, cost)| Reverse((distance + cost, *next))),
            );
        }
    }
    to_go
}
