//! What a route search has found so far, and what it has yet to try.

use super::archive::Archive;
use super::guide::costs_to_goal;
use super::run_tree::RunTree;
use crate::graph::PlaceGraph;
use crate::hop::Effort;
use crate::input_sequence::InputSequence;
use crate::navigator::Pilot;
use apsis_level::FallRule;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// A run that got to a place.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// It ends as the body gets there, still at speed.
    pub run: usize,
    /// It goes on from that to a stand, if the body could stop.
    pub settled: Option<usize>,
    /// The region that it is on. `None` in the air.
    pub region: Option<usize>,
}

#[derive(Clone, Default)]
pub(super) struct PlaceState {
    /// The first run that got there.
    pub run: Option<usize>,
    pub arrival_count: u32,
    /// How many detours onto it have been tried, with each effort.
    pub detour_counts: [u32; 3],
    /// Another arrival would add nothing: the body can stay there as long as it likes.
    pub is_closed: bool,
}

/// A hop that has yet to be tried. The fields are in order of priority, and the least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OpenHop {
    pub rank: u8,
    pub cost_to_goal: u64,
    /// Centimetres.
    pub distance: u32,
    pub to: usize,
    pub arrival: usize,
    pub effort: Effort,
    /// It follows no link, or leads no nearer to the goal.
    pub is_detour: bool,
    pub lands_on_scenery: bool,
}

impl OpenHop {
    /// A link gets a second look before any detour does, and its last before a detour over scenery.
    pub fn with_effort(self, effort: Effort) -> Self {
        let rank = effort.pick(match (self.is_detour, self.lands_on_scenery) {
            (false, _) => [0, 1, 3],
            (true, false) => [2, 4, 5],
            (true, true) => [4, 5, 5],
        });
        Self {
            rank,
            effort,
            ..self
        }
    }
}

pub struct RouteSearch<'a> {
    pub(super) pilot: Pilot<'a>,
    pub(super) graph: &'a PlaceGraph,
    pub(super) costs: Vec<u64>,
    /// Each link, as the indices of its two places.
    pub(super) links: BTreeSet<(usize, usize)>,
    pub(super) tree: RunTree,
    pub(super) places: Vec<PlaceState>,
    pub(super) reached_count: usize,
    pub(super) arrivals: Vec<Arrival>,
    pub(super) open: BinaryHeap<Reverse<OpenHop>>,
    /// Those that cannot lead to what is being looked for now.
    pub(super) deferred: Vec<OpenHop>,
    /// Those that were tried with every effort.
    pub(super) failed: Vec<OpenHop>,
    /// How many of `arrivals` have had hops opened to all that is in range, and not only to their neighbours.
    pub(super) widened_count: usize,
    /// A fall leads back to a checkpoint.
    pub(super) can_respawn: bool,
    /// Each goes on from a run that touched a checkpoint. They are a last resort.
    pub(super) respawns: Vec<(usize, InputSequence)>,
    /// A platform takes longer to come round than the search waits.
    pub(super) has_outwaited: bool,
    pub(super) archive: Archive,
    pub(super) random: fastrand::Rng,
    /// It gives up after simulating this many ticks.
    pub max_ticks: u64,
    /// It stops once its links and its likeliest detours have failed, and goes on from there when asked again.
    pub is_hasty: bool,
}

impl<'a> RouteSearch<'a> {
    pub(super) fn empty(pilot: Pilot<'a>, graph: &'a PlaceGraph) -> Self {
        /// The ticks that a search may simulate: for any level, and for each of its places.
        const BASE_TICKS: u64 = 12_000_000;
        const TICKS_PER_PLACE: u64 = 4000;
        Self {
            can_respawn: pilot.level().layout().game.rules().falls == FallRule::Checkpoint,
            pilot,
            graph,
            costs: costs_to_goal(graph),
            links: graph
                .links
                .iter()
                .map(|link| (link.from, link.to))
                .collect(),
            tree: RunTree { runs: Vec::new() },
            places: vec![PlaceState::default(); graph.places.len()],
            reached_count: 0,
            arrivals: Vec::new(),
            open: BinaryHeap::new(),
            deferred: Vec::new(),
            failed: Vec::new(),
            widened_count: 0,
            respawns: Vec::new(),
            has_outwaited: false,
            archive: Archive::default(),
            random: fastrand::Rng::with_seed(0),
            max_ticks: BASE_TICKS + TICKS_PER_PLACE * graph.places.len() as u64,
            is_hasty: false,
        }
    }

    pub(super) fn is_reached(&self, place: usize) -> bool {
        self.places[place].run.is_some()
    }
}
