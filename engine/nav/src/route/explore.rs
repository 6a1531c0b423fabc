//! Looks for a way that no planned hop is, by random maneuvers from remembered states, as Go-Explore does.
//!
//! Each rollout sets out from a run that ends near a hop that failed. One that ends in a new cell of space
//! is remembered, so that later ones go on from it.

use super::archive::Entry;
use super::rollout::Rollout;
use super::state::{OpenHop, RouteSearch};
use crate::move_set::MoveSet;
use crate::navigator::Place;
use apsis_movement::seconds;
use glam::Vec3;
use std::collections::BTreeMap;

/// The ticks that it explores for without finding anything: for a hop that is far out of range, and for one that only just fails.
const MIN_PATIENCE_TICKS: f32 = 3000.0;
const MAX_PATIENCE_TICKS: f32 = 90_000.0;
/// Wall kicks combine with the other moves in far more ways than are planned, so a feel that has them gets this many times as long.
const WALL_KICK_PATIENCE: f32 = 4.5;
/// On the way to the goal, a feel gets that time once for every three of its techniques, up to this many times.
const MAX_TECHNIQUE_PATIENCE: usize = 4;
/// It goes on for this share of its patience after each time that it gets [`MIN_PROGRESS`] metres nearer to a target.
const PROGRESS_PATIENCE: f32 = 0.5;
const MIN_PROGRESS: f32 = 0.5;
/// The interest of a hop that has a wall across it, where distance says nothing. The goal gets no less for that.
const BLOCKED_INTEREST: f32 = 0.4;
/// If the wall has an end that might be jumped round, it explores for at least these ticks.
const WAY_ROUND_PATIENCE_TICKS: f32 = 450_000.0;
/// A hop that is short by this share of the longest jump, or by these metres if that is more, gets half the attention.
const HALF_INTEREST_SHARE: f32 = 0.25;
const HALF_INTEREST_METRES: f32 = 2.5;
/// What choosing a rollout counts as.
const ROLLOUT_TICKS: u64 = 15;
/// How many remembered moments are compared, half of them from among the latest.
const TOURNAMENT_SIZE: usize = 12;
const RECENT_ENTRIES: usize = 150;
/// They are compared by where they would be after these ticks, and a metre to climb counts as this many more.
const LOOKAHEAD_TICKS: f32 = 10.0;
const CLIMB_COST: f32 = 2.0;

/// A hop that failed, and how much it deserves another try, from 0 to 1.
struct Lead {
    hop: OpenHop,
    interest: f32,
    /// Just past the end of a wall that lies across it.
    corner: Option<Vec3>,
}

impl RouteSearch<'_> {
    /// Returns whether it got anywhere new. `is_of_use` says which places are worth getting to.
    pub(super) fn explore(&mut self, is_of_use: &[bool], is_for_the_goal: bool) -> bool {
        let leads = self.leads(is_of_use, is_for_the_goal);
        let total: f32 = leads.iter().map(|lead| lead.interest).sum();
        let greatest = leads.iter().map(|lead| lead.interest).fold(0.0, f32::max);
        let mut patience = MIN_PATIENCE_TICKS + self.max_patience(is_for_the_goal) * greatest;
        if leads.iter().any(|lead| lead.corner.is_some()) {
            patience = patience.max(WAY_ROUND_PATIENCE_TICKS);
        }
        let mut nearest = BTreeMap::new();
        let mut last_tick = self.pilot.runner.spent_ticks() + patience as u64;
        let arrival_count = self.arrivals.len();
        let reached_count = self.reached_count;
        while self.pilot.runner.spent_ticks() < last_tick && !self.pilot.is_cancelled() {
            let mut draw = self.random.f32() * total;
            let lead = leads.iter().find(|lead| {
                draw -= lead.interest;
                draw <= 0.0
            });
            let known = self.archive.entries.len();
            self.roll_out(lead);
            if let Some(lead) = lead {
                let to = self.graph.places[lead.hop.to];
                let least = nearest.entry(to).or_insert(f32::MAX);
                for entry in &self.archive.entries[known..] {
                    let distance = self.effort_to(to, entry.feet);
                    if distance < *least - MIN_PROGRESS {
                        *least = distance;
                        last_tick = last_tick.max(
                            self.pilot.runner.spent_ticks() + (PROGRESS_PATIENCE * patience) as u64,
                        );
                    }
                }
            }
            if self.reached_count > reached_count || self.arrivals.len() > arrival_count {
                return true;
            }
        }
        false
    }

    /// In ticks. The more moves there are to combine, the longer it is.
    fn max_patience(&self, is_for_the_goal: bool) -> f32 {
        let repertoire = self.pilot.repertoire();
        let mut ticks = MAX_PATIENCE_TICKS;
        if repertoire.parts.wall_kick.is_some() {
            ticks *= WALL_KICK_PATIENCE;
        }
        if is_for_the_goal {
            ticks *= (repertoire.techniques.len() / 3).clamp(1, MAX_TECHNIQUE_PATIENCE) as f32;
        }
        ticks
    }

    /// Metres from a point to a place, where a climb counts for more.
    fn effort_to(&self, place: Place, point: Vec3) -> f32 {
        let navigator = self.pilot.navigator;
        let offset = navigator.nearest_point(place, point, 0) - point;
        offset.length() + CLIMB_COST * offset.dot(navigator.level.up(point)).max(0.0)
    }

    fn leads(&self, is_of_use: &[bool], is_for_the_goal: bool) -> Vec<Lead> {
        let navigator = self.pilot.navigator;
        let mut leads = Vec::new();
        for &hop in self
            .failed
            .iter()
            .filter(|hop| is_of_use[hop.to] && !self.is_reached(hop.to))
        {
            let to = self.graph.places[hop.to];
            let Some(from) = self.arrivals[hop.arrival].region else {
                leads.push(Lead {
                    hop,
                    interest: 0.1,
                    corner: None,
                });
                continue;
            };
            let (gap, _) = navigator.closest_gap(Place::Region(from), to, 8);
            let tolerance = navigator.tolerance_of(to);
            let uses_walls = navigator.repertoire.parts.wall_moves != MoveSet::NONE;
            let rise = if uses_walls {
                gap.rise.min(gap.rise / 4.0)
            } else {
                gap.rise
            } - tolerance.below;
            let longest = navigator.repertoire.longest(rise, MoveSet::ALL);
            let floor_speed = navigator.floor_speed(Place::Region(from));
            let throw = floor_speed * seconds(longest.arc.falling_past(rise).ticks);
            let shortfall =
                (-longest.spare(gap.across.length() - tolerance.across - throw, rise)).max(0.0);
            let scale = HALF_INTEREST_METRES.max(HALF_INTEREST_SHARE * longest.spare(0.0, 0.0))
                + floor_speed;
            let mut interest = 1.0 / (1.0 + (shortfall / scale) * (shortfall / scale));
            let corner = navigator.corner_between(from, to);
            if !is_for_the_goal && corner.is_none() && navigator.is_blocked(from, to) {
                interest *= BLOCKED_INTEREST;
            }
            leads.push(Lead {
                hop,
                interest,
                corner,
            });
        }
        leads
    }

    fn roll_out(&mut self, lead: Option<&Lead>) {
        let corner = lead.and_then(|lead| lead.corner);
        let lead = lead.map(|lead| lead.hop);
        let run = self.choose_run(lead);
        let target = lead.map(|lead| self.graph.places[lead.to]);
        let mut random = self.random.fork();
        self.pilot.runner.charge(ROLLOUT_TICKS);
        let mut inputs = self.tree.inputs(run).continuation();
        for _ in 0..random.u32(1..=2) {
            inputs = Rollout {
                pilot: &self.pilot,
                random: &mut random,
                target,
                corner,
                inputs,
            }
            .play();
            if inputs.interruption.is_some() || self.is_news(&inputs) {
                break;
            }
        }
        if self.is_news(&inputs) && (self.can_respawn || !inputs.ends_lost()) {
            self.add_run(Some(run), inputs);
            return;
        }
        // There is no way back up from far under both ends of the hop.
        let navigator = self.pilot.navigator;
        let start = lead.map_or(run, |lead| self.arrivals[lead.arrival].run);
        let body = self.tree.inputs(start).body();
        let rise = target.map_or(0.0, |target| {
            body.gravity
                .height_above(navigator.nearest_point(target, body.feet, 0), body.feet)
        });
        let lowest = rise.min(0.0)
            - navigator.repertoire.highest_arc(MoveSet::ALL).height()
            - navigator.feel.body.full_height();
        let is_of_use = |feet| {
            navigator.level.gravity_at(feet) != body.gravity
                || body.gravity.height_above(feet, body.feet) > lowest
        };
        if self.archive.add_novel(
            self.tree.runs.len(),
            &inputs,
            navigator.feel.run.speed,
            is_of_use,
        ) {
            self.tree.add(Some(run), inputs);
        }
    }

    /// A run that ends at the failed hop's own start, or at a remembered moment: one that has seldom been chosen,
    /// and mostly one that is near the target.
    fn choose_run(&mut self, lead: Option<OpenHop>) -> usize {
        let draw = self.random.u8(..10);
        if let (Some(lead), 0 | 1) = (lead, draw) {
            let arrival = self.arrivals[lead.arrival];
            return arrival.settled.filter(|_| draw == 0).unwrap_or(arrival.run);
        }
        let entries = &self.archive.entries;
        let target = lead
            .filter(|_| draw > 2)
            .map(|lead| self.graph.places[lead.to]);
        let mut best = (f32::MAX, 0);
        for round in 0..TOURNAMENT_SIZE {
            let first = if round % 2 == 0 {
                0
            } else {
                entries.len().saturating_sub(RECENT_ENTRIES)
            };
            let index = self.random.usize(first..entries.len());
            let Entry {
                feet,
                velocity,
                times_chosen,
                ..
            } = entries[index];
            let mut score = (1.0 + times_chosen as f32) * (1.0 + self.random.f32());
            if let Some(target) = target {
                score *= 2.0 + self.effort_to(target, feet + velocity * LOOKAHEAD_TICKS);
            }
            if score < best.0 {
                best = (score, index);
            }
        }
        let entry = &mut self.archive.entries[best.1];
        entry.times_chosen += 1;
        let whole = self.tree.inputs(entry.run);
        if entry.ticks < whole.intents.len() {
            let part =
                self.pilot
                    .runner
                    .replay(&whole.start, &whole.intents[..entry.ticks], |_| {});
            entry.run = self.tree.add(self.tree.runs[entry.run].parent, part);
        }
        entry.run
    }
}
