//! Chains hops into one unbroken sequence of inputs from a body to the goal, by greedy best-first search.

use super::cancel::CancelCheck;
use super::graph::PlatformGraph;
use super::hop::Hop;
use super::input_sequence::InputSequence;
use super::walk::Walker;
use apsis_level::Level;
use apsis_movement::{Body, Feel};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How many hops may be tried, for each platform of the level.
const MAX_TRIES_PER_PLATFORM: usize = 12;
/// Crossing a link against its direction costs this many times as much.
const BACKWARD_COST_FACTOR: u64 = 4;

pub struct Route {
    /// To the goal, or else to the reached platform that is nearest to it.
    pub inputs: InputSequence,
    /// The indices of the platforms on the way, from the first to the last.
    pub platforms: Vec<usize>,
    /// It ends at the goal.
    pub reaches_goal: bool,
}

/// How the search got onto a platform.
#[derive(Clone)]
struct Arrival {
    inputs: InputSequence,
    /// `None` for the first platform.
    previous: Option<usize>,
}

/// A hop that has yet to be tried. The fields are in order of priority, and the least is tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenHop {
    /// It follows no link, or leads no nearer to the goal.
    is_detour: bool,
    cost_to_goal: u64,
    to: usize,
    from: usize,
}

/// Whether a feel can get from the level's start to its goal.
pub fn can_reach_goal(level: &Level, feel: &Feel, is_cancelled: CancelCheck) -> bool {
    let body = level.spawn(feel, None, 0);
    find_route(
        level,
        feel,
        &PlatformGraph::new(level),
        body,
        0,
        is_cancelled,
    )
    .reaches_goal
}

/// Follows the graph's links toward the goal, and tries other neighbouring platforms when a link fails.
pub fn find_route(
    level: &Level,
    feel: &Feel,
    graph: &PlatformGraph,
    body: Body,
    tick: u32,
    is_cancelled: CancelCheck,
) -> Route {
    let mut route = Route {
        inputs: InputSequence::new(body, tick),
        platforms: Vec::new(),
        reaches_goal: false,
    };
    let mut landing = InputSequence::new(body, tick);
    if (Walker { level, feel }).land(&mut landing).is_none() {
        return route;
    }
    let (Some(start), Some(goal)) = (
        graph.platform_of(level, &landing.body, landing.end_tick()),
        graph.goal(),
    ) else {
        return route;
    };
    let costs = costs_to_goal(graph, goal);
    let mut arrivals = vec![None; graph.platforms.len()];
    arrivals[start] = Some(Arrival {
        inputs: landing,
        previous: None,
    });
    let mut open = BinaryHeap::new();
    open_hops_from(start, graph, &costs, &mut open);
    let mut closest = start;
    for _ in 0..MAX_TRIES_PER_PLATFORM * graph.platforms.len() {
        let Some(Reverse(OpenHop { from, to, .. })) = open.pop() else {
            break;
        };
        if closest == goal || is_cancelled() {
            break;
        }
        let (Some(arrival), None) = (&arrivals[from], &arrivals[to]) else {
            continue;
        };
        let hop = Hop {
            level,
            feel,
            from: &graph.platforms[from],
            to: &graph.platforms[to],
            is_cancelled,
        };
        let Some(proof) = hop.prove_after(&arrival.inputs) else {
            continue;
        };
        arrivals[to] = Some(Arrival {
            inputs: proof.inputs,
            previous: Some(from),
        });
        open_hops_from(to, graph, &costs, &mut open);
        if costs[to] < costs[closest] {
            closest = to;
        }
    }
    route.reaches_goal = closest == goal;
    route.extend_to(closest, &arrivals);
    route
}

impl Route {
    /// Appends the chain of arrivals that ends on the platform `last`.
    fn extend_to(&mut self, last: usize, arrivals: &[Option<Arrival>]) {
        let mut chain = Vec::new();
        let mut next = Some(last);
        while let Some(platform) = next
            && let Some(arrival) = &arrivals[platform]
        {
            chain.push((platform, arrival));
            next = arrival.previous;
        }
        for (platform, arrival) in chain.into_iter().rev() {
            self.platforms.push(platform);
            self.inputs.append(&arrival.inputs);
        }
    }
}

fn open_hops_from(
    from: usize,
    graph: &PlatformGraph,
    costs: &[u64],
    open: &mut BinaryHeap<Reverse<OpenHop>>,
) {
    for neighbor in &graph.neighbors[from] {
        let to = neighbor.platform;
        let is_detour = !graph.is_linked(from, to) || costs[to] >= costs[from];
        open.push(Reverse(OpenHop {
            is_detour,
            cost_to_goal: costs[to],
            to,
            from,
        }));
    }
}

/// Each platform's cost to the goal along links, by Dijkstra's algorithm. `u64::MAX` if no links lead there.
fn costs_to_goal(graph: &PlatformGraph, goal: usize) -> Vec<u64> {
    let mut incoming = vec![Vec::new(); graph.platforms.len()];
    for link in &graph.links {
        // Squaring the length favours several short hops over a long one.
        let length = graph.link_length(link);
        let cost = 1 + (length * length) as u64;
        incoming[link.to].push((link.from, cost));
        incoming[link.from].push((link.to, BACKWARD_COST_FACTOR * cost));
    }
    let mut costs = vec![u64::MAX; incoming.len()];
    let mut open = BinaryHeap::from([Reverse((0, goal))]);
    while let Some(Reverse((cost, platform))) = open.pop() {
        if cost >= costs[platform] {
            continue;
        }
        costs[platform] = cost;
        for (source, link_cost) in &incoming[platform] {
            open.push(Reverse((cost + link_cost, *source)));
        }
    }
    costs
}
