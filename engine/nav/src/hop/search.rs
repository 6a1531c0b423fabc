//! Tries a hop's techniques, moments and crossings, the plainest first, within a budget.

use super::attempt::{Attempt, Success, WallUse};
use super::crossing::Crossing;
use super::effort::Effort;
use super::gap::{Moment, OVERLAP_DISTANCE};
use super::run_up::RunUp;
use super::timing::Preference;
use crate::anchored_point::AnchoredPoint;
use crate::input_sequence::InputSequence;
use crate::move_set::MoveSet;
use crate::navigator::{Pilot, Place};
use crate::repertoire::Technique;
use crate::steering::push_stick;
use apsis_movement::ticks;
use std::cell::RefCell;

/// By effort: the ticks that a search may simulate, and how many moments and crossings it tries.
const BUDGET_TICKS: [u64; 3] = [2000, 8000, 24_000];
const MOMENTS: [usize; 3] = [1, 3, 8];
const CROSSINGS: [usize; 3] = [1, 3, 8];
/// How many of the techniques with the same moves are tried, and how many walls.
const VARIANTS: [usize; 3] = [1, 2, 3];
const WALLS: [usize; 3] = [1, 2, 4];
/// A body that is put down for a hop has these ticks for its run-up, so that it may take off at any moment of a motion.
const PLACED_LEAD_TICKS: u32 = 1200;
/// It runs at an edge from where it is if the cosine between that and the crossing's direction is over this.
const MIN_DIRECT_COS: f32 = 0.5;
/// A walk is allowed this many times its straight time, and these ticks more.
const WALK_TIME_FACTOR: f32 = 1.3;
pub(super) const WALK_SPARE_TICKS: u32 = 20;

/// Where a search sets out from.
#[derive(Clone, Copy)]
pub(crate) enum Departure<'a> {
    /// The end of these inputs, on the region.
    After(&'a InputSequence),
    /// A stand anywhere on it, at any moment.
    Anywhere,
}

/// A hop that was made, with all that it takes to make it again.
pub(super) struct Found<'a> {
    pub success: Option<Success>,
    pub run_up: RunUp,
    pub crossing: Crossing,
    pub technique: &'a Technique,
    pub walls: WallUse,
}

impl Found<'_> {
    /// With no `success`, the run-up got there by itself.
    pub fn inputs(&self) -> &InputSequence {
        self.success
            .as_ref()
            .map_or(&self.run_up.inputs, |success| &success.inputs)
    }
}

/// To the start of a run-up.
pub(super) struct Walk {
    pub to: AnchoredPoint,
    /// `None` if it failed.
    pub inputs: Option<InputSequence>,
}

pub(super) struct HopSearch<'a> {
    pub pilot: &'a Pilot<'a>,
    pub from: usize,
    pub to: Place,
    pub departure: Departure<'a>,
    pub effort: Effort,
    pub allowed: MoveSet,
    /// Whether inputs that get there will do.
    pub accepts: &'a dyn Fn(&InputSequence) -> bool,
    /// Those made so far, since techniques share their starts.
    pub walks: RefCell<Vec<Walk>>,
}

/// A technique, and whether it may use walls.
struct Candidate<'a> {
    technique: &'a Technique,
    walls: WallUse,
    moves: MoveSet,
}

impl<'a> HopSearch<'a> {
    pub fn run(&self) -> Option<Found<'a>> {
        let pilot = self.pilot;
        let budget = pilot.runner.spent_ticks() + self.effort.pick(BUDGET_TICKS);
        if let Some(found) = self.run_from_here() {
            return Some(found);
        }
        let crossings = self.crossings();
        // Each technique is tried everywhere before the next, so that the first to work is the plainest.
        let mut tries = Vec::new();
        for (index, crossing) in crossings.iter().enumerate() {
            let candidates = self.candidates(crossing);
            tries.extend(candidates.into_iter().map(|candidate| (candidate, index)));
        }
        tries.sort_by_key(|(candidate, index)| (candidate.rank(), *index));
        // The strongest come last, and two of them are tried whatever has been spent.
        let mut left = tries.len() as u64;
        for (candidate, index) in tries {
            let remaining = budget.saturating_sub(pilot.runner.spent_ticks());
            left -= 1;
            if pilot.is_cancelled() {
                break;
            }
            if remaining == 0 && left >= 2 {
                continue;
            }
            let crossing = &crossings[index];
            if let Some(run_up) = self.approach(crossing, candidate.technique, index)
                && let Some(found) = self.attempt(run_up, crossing, &candidate)
            {
                return Some(found);
            }
        }
        None
    }

    /// Without slowing down, for a body that is already on its way.
    fn run_from_here(&self) -> Option<Found<'a>> {
        let Departure::After(before) = self.departure else {
            return None;
        };
        let pilot = self.pilot;
        let navigator = pilot.navigator;
        let feet = before.body().feet;
        let now = before.end.tick;
        let distance = navigator
            .gap_between(Place::Region(self.from), self.to, navigator.moment_at(now))
            .near
            .distance(feet);
        let moment = navigator.moment_at(now + ticks(distance / pilot.feel().run.speed.max(0.1)));
        let mut crossing = *navigator
            .crossings(self.from, self.to, moment, 1, self.effort)
            .first()?;
        let to_edge = before.offset_to(crossing.gap.near);
        if crossing.gap.across.length() < OVERLAP_DISTANCE && self.to.region().is_none() {
            crossing.direction = to_edge.normalize_or(crossing.direction);
        }
        let is_in_line =
            to_edge.length() < 1.0 || to_edge.normalize().dot(crossing.direction) > MIN_DIRECT_COS;
        // On a floor that crumbles there is no time to line up.
        if !crossing.is_open || (!is_in_line && before.end.crumbling.blocks().next().is_none()) {
            return None;
        }
        let candidates = self.candidates(&crossing);
        let plainest = candidates.first()?.moves;
        let is_hurried = before.end.crumbling.blocks().next().is_some();
        for candidate in candidates.iter().filter(|candidate| {
            !candidate.technique.is_backward && (is_hurried || candidate.moves == plainest)
        }) {
            let run_up = pilot.run_up(before.continuation(), self.from, self.to, &crossing);
            if let Some(found) = self.attempt(run_up, &crossing, candidate) {
                return Some(found);
            }
        }
        None
    }

    /// Every moment's first crossing, then every moment's second, and so on.
    pub fn crossings(&self) -> Vec<Crossing> {
        let navigator = self.pilot.navigator;
        let from = Place::Region(self.from);
        let (earliest_tick, preference) = match self.departure {
            Departure::Anywhere => (PLACED_LEAD_TICKS, Preference::Easiest),
            Departure::After(before) => {
                let now = before.end.tick;
                let walk = navigator
                    .gap_between(from, self.to, navigator.moment_at(now))
                    .near
                    .distance(before.body().feet);
                let run_up = navigator.run_up_length(navigator.repertoire.running_jump());
                let walk_ticks = navigator.ticks_to_run(walk + run_up) as f32 * WALK_TIME_FACTOR;
                (
                    now + walk_ticks as u32 + WALK_SPARE_TICKS + navigator.ticks_to_run(run_up),
                    Preference::SoonestGood,
                )
            }
        };
        let moments = navigator.moments(
            from,
            self.to,
            earliest_tick,
            preference,
            self.effort.pick(MOMENTS),
        );
        let count = self
            .effort
            .pick(CROSSINGS)
            .div_ceil(moments.len().div_ceil(2).max(1));
        let mut ranked = Vec::new();
        for moment in moments {
            self.pilot.runner.charge(20);
            ranked.extend(
                navigator
                    .crossings(self.from, self.to, moment, count, self.effort)
                    .into_iter()
                    .enumerate(),
            );
        }
        ranked.sort_by_key(|(rank, crossing)| (!crossing.is_open, *rank));
        // One that is blocked may still have a way over or through.
        let max_blocked_rank = self.effort.pick([0, 0, 2]);
        ranked
            .into_iter()
            .filter(|(rank, crossing)| crossing.is_open || *rank < max_blocked_rank)
            .map(|(_, crossing)| crossing)
            .collect()
    }

    fn attempt_of(&self, crossing: &'a Crossing, candidate: &Candidate<'a>) -> Attempt<'a> {
        Attempt {
            pilot: self.pilot,
            from: self.from,
            to: self.to,
            crossing,
            technique: candidate.technique,
            walls: candidate.walls,
            allowed: match self.departure {
                Departure::After(_) => MoveSet::ALL,
                Departure::Anywhere => candidate.moves,
            },
        }
    }

    /// Those whose arcs might get across, the plainest first.
    fn candidates(&self, crossing: &Crossing) -> Vec<Candidate<'a>> {
        let repertoire = self.pilot.repertoire();
        let wall_moves = repertoire
            .parts
            .wall_moves
            .without(MoveSet::ALL.without(self.allowed));
        let mut wall_uses = vec![WallUse::None];
        if wall_moves != MoveSet::NONE {
            let walls = self.pilot.navigator.walls_along(crossing);
            if !walls.is_empty()
                || self
                    .to
                    .region()
                    .is_some_and(|_| crossing.gap.rise < self.highest_hold())
            {
                wall_uses.push(WallUse::Hold);
            }
            if repertoire.parts.wall_kick.is_some() {
                wall_uses.extend(
                    walls
                        .into_iter()
                        .take(self.effort.pick(WALLS))
                        .map(WallUse::Kick),
                );
            }
        }
        let mut candidates = Vec::new();
        for moves in repertoire
            .move_sets()
            .into_iter()
            .filter(|moves| self.allowed.contains(*moves))
        {
            let mut techniques = repertoire.by_range(crossing.gap.rise, moves);
            techniques.retain(|technique| technique.moves == moves);
            for technique in techniques.into_iter().take(self.effort.pick(VARIANTS)) {
                for &walls in &wall_uses {
                    let moves = if walls == WallUse::None {
                        moves
                    } else {
                        moves.with(wall_moves)
                    };
                    let candidate = Candidate {
                        technique,
                        walls,
                        moves,
                    };
                    if self.attempt_of(crossing, &candidate).is_in_range() {
                        candidates.push(candidate);
                    }
                }
            }
        }
        candidates.sort_by_key(Candidate::rank);
        candidates
    }

    /// Metres up to the highest ledge that a jump can get its hands on.
    fn highest_hold(&self) -> f32 {
        let highest = self.pilot.repertoire().highest_arc(self.allowed);
        highest.height() + 1.5 * self.pilot.feel().body.full_height()
    }

    fn attempt(
        &self,
        run_up: RunUp,
        crossing: &Crossing,
        candidate: &Candidate<'a>,
    ) -> Option<Found<'a>> {
        let has_arrived =
            self.pilot.has_arrived(&run_up.inputs, self.to) && (self.accepts)(&run_up.inputs);
        let success = if has_arrived {
            None
        } else {
            Some(
                self.attempt_of(crossing, candidate)
                    .run(&run_up, self.effort, self.accepts)?,
            )
        };
        Some(Found {
            success,
            run_up,
            crossing: *crossing,
            technique: candidate.technique,
            walls: candidate.walls,
        })
    }
}

impl Candidate<'_> {
    /// The least is the plainest. Holding on takes no button, and so comes before any move that does.
    fn rank(&self) -> u32 {
        let walls = match self.walls {
            WallUse::None => 0,
            WallUse::Hold => 1,
            WallUse::Kick(_) => 3,
        };
        2 * self.technique.moves.count() + walls
    }
}

impl Pilot<'_> {
    /// Inputs from the end of `before`, on the region `from`, to another place.
    pub(crate) fn hop(
        &self,
        before: &InputSequence,
        from: usize,
        to: Place,
        effort: Effort,
        accepts: &dyn Fn(&InputSequence) -> bool,
    ) -> Option<InputSequence> {
        if let Some(inputs) = self
            .walk_into(before, from, to)
            .filter(|inputs| accepts(inputs))
        {
            return Some(inputs);
        }
        let search = HopSearch {
            pilot: self,
            from,
            to,
            departure: Departure::After(before),
            effort,
            allowed: MoveSet::ALL,
            accepts,
            walks: RefCell::default(),
        };
        Some(search.run()?.inputs().clone())
    }

    /// For a trigger or a zone that is within reach of a body on the floor.
    pub(super) fn walk_into(
        &self,
        before: &InputSequence,
        from: usize,
        to: Place,
    ) -> Option<InputSequence> {
        const LAST_STRETCH_TICKS: u32 = 90;
        let navigator = self.navigator;
        let now = before.end.tick;
        let gap = navigator.gap_between(
            Place::Region(from),
            to,
            Moment {
                takeoff: now,
                landing: now,
            },
        );
        let tolerance = navigator.tolerance_of(to);
        if to.region().is_some()
            || gap.across.length() > tolerance.across + 1.0
            || gap.rise.abs() > tolerance.below
        {
            return None;
        }
        let anchor = self.mesh().regions[from].anchor;
        let near = anchor.carry(self.level(), gap.near, now, 0);
        let mut inputs = before.continuation();
        let target = AnchoredPoint {
            anchor,
            at_start: self.mesh().standing_point_in(self.level(), from, near),
        };
        if self
            .walk_on(&mut inputs, target, &|inputs| self.has_arrived(inputs, to))
            .is_none()
        {
            return self.has_arrived(&inputs, to).then_some(inputs);
        }
        for _ in 0..LAST_STRETCH_TICKS {
            if self.has_arrived(&inputs, to) {
                return Some(inputs);
            }
            let offset =
                inputs.offset_to(navigator.nearest_point(to, inputs.body().feet, inputs.end.tick));
            let intent = push_stick(inputs.body(), offset.normalize_or_zero(), offset);
            if self.runner.step(&mut inputs, intent).is_none() {
                break;
            }
        }
        self.has_arrived(&inputs, to).then_some(inputs)
    }
}
