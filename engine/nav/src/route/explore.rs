//! Looks for a way that no planned hop is, by random maneuvers from remembered states, as Go-Explore does.
//!
//! Each rollout sets out from a run that ends near a hop that failed. One that ends in a new cell of space
//! is remembered, so that later ones go on from it.

use super::rollout::Rollout;
use super::state::{OpenHop, RouteSearch};
use crate::input_sequence::{InputSequence, Interruption};
use crate::move_set::MoveSet;
use crate::navigator::{Pilot, Place};

/// The ticks that it explores for without finding anything: for a hop that is far out of range, and for one that only just fails.
const MIN_PATIENCE_TICKS: f32 = 3000.0;
const MAX_PATIENCE_TICKS: f32 = 130_000.0;
/// A hop that is short by this share of the longest jump, or by these metres if that is more, gets half the attention.
const HALF_INTEREST_SHARE: f32 = 0.25;
const HALF_INTEREST_METRES: f32 = 2.5;
/// Metres.
const CELL_SIZE: f32 = 0.8;
/// How many remembered runs are compared for being near the target.
const TOURNAMENT_SIZE: usize = 10;

/// A hop that failed, and how much it deserves another try, from 0 to 1.
struct Lead {
    hop: OpenHop,
    interest: f32,
}

impl RouteSearch<'_> {
    /// Returns whether it got anywhere new. `is_of_use` says which places are worth getting to.
    pub(super) fn explore(&mut self, is_of_use: &[bool]) -> bool {
        let leads = self.leads(is_of_use);
        let total: f32 = leads.iter().map(|lead| lead.interest).sum();
        let greatest = leads.iter().map(|lead| lead.interest).fold(0.0, f32::max);
        let patience = MIN_PATIENCE_TICKS + MAX_PATIENCE_TICKS * greatest;
        let last_tick = self.pilot.runner.spent_ticks() + patience as u64;
        let arrival_count = self.arrivals.len();
        let reached_count = self.reached_count;
        while self.pilot.runner.spent_ticks() < last_tick && !self.pilot.is_cancelled() {
            let mut draw = self.random.f32() * total;
            let lead = leads.iter().find(|lead| {
                draw -= lead.interest;
                draw <= 0.0
            });
            self.roll_out(lead.map(|lead| lead.hop));
            if self.reached_count > reached_count || self.arrivals.len() > arrival_count {
                return true;
            }
        }
        false
    }

    fn leads(&self, is_of_use: &[bool]) -> Vec<Lead> {
        let navigator = self.pilot.navigator;
        let mut leads = Vec::new();
        for &hop in self
            .failed
            .iter()
            .filter(|hop| is_of_use[hop.to] && !self.is_reached(hop.to))
        {
            let to = self.graph.places[hop.to];
            let Some(from) = self.arrivals[hop.arrival].region else {
                leads.push(Lead { hop, interest: 0.1 });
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
            let shortfall = (-longest.spare(gap.across.length() - tolerance.across, rise)).max(0.0);
            let scale = HALF_INTEREST_METRES.max(HALF_INTEREST_SHARE * longest.spare(0.0, 0.0))
                + navigator.floor_speed(Place::Region(from));
            leads.push(Lead {
                hop,
                interest: 1.0 / (1.0 + (shortfall / scale) * (shortfall / scale)),
            });
        }
        leads
    }

    fn roll_out(&mut self, lead: Option<OpenHop>) {
        let mut run = self.choose_run(lead);
        let target = lead.map(|lead| self.graph.places[lead.to]);
        let mut random = self.random.fork();
        self.pilot.runner.charge(10);
        for _ in 0..random.u32(1..=3) {
            let inputs = Rollout {
                pilot: &self.pilot,
                random: &mut random,
                target,
                inputs: self.tree.inputs(run).continuation(),
            }
            .play();
            if self.is_news(&inputs)
                && (self.can_respawn || inputs.interruption != Some(Interruption::Lost))
            {
                self.add_run(Some(run), inputs);
                return;
            }
            if inputs.interruption == Some(Interruption::Lost) || inputs.intents.is_empty() {
                return;
            }
            let is_novel = self.visited_cells.insert(cell_of(&self.pilot, &inputs));
            run = self.tree.add(Some(run), inputs);
            if is_novel {
                self.archive.push(run);
            }
        }
    }

    /// The failed hop's own start, any remembered run, or one of those that end nearest to its target.
    fn choose_run(&mut self, lead: Option<OpenHop>) -> usize {
        let any = self.archive[self.random.usize(..self.archive.len())];
        let Some(lead) = lead else {
            return any;
        };
        let arrival = self.arrivals[lead.arrival];
        let mut best = arrival
            .settled
            .filter(|_| self.random.bool())
            .unwrap_or(arrival.run);
        match self.random.u8(..10) {
            0 => return any,
            1 | 2 => return best,
            _ => {}
        }
        let navigator = self.pilot.navigator;
        let mut least = f32::MAX;
        for round in 0..TOURNAMENT_SIZE {
            // The later runs are the ones that exploring has added.
            let from = if round % 2 == 0 {
                0
            } else {
                self.archive.len().saturating_sub(200)
            };
            let run = if round == 0 {
                best
            } else {
                self.archive[self.random.usize(from..self.archive.len())]
            };
            let inputs = self.tree.inputs(run);
            let body = inputs.body();
            let target =
                navigator.nearest_point(self.graph.places[lead.to], body.feet, inputs.end.tick);
            let climb = body.gravity.height_above(target, body.feet).max(0.0);
            let falling = (-body.vertical_speed).max(0.0);
            let score = (inputs.offset_to(target).length() + 3.0 * climb + falling + 2.0)
                * (1.0 + self.random.f32());
            if score < least {
                least = score;
                best = run;
            }
        }
        best
    }
}

/// Its place, and whether it stands, rises or falls, and is faster than a run.
fn cell_of(pilot: &Pilot<'_>, inputs: &InputSequence) -> [i32; 4] {
    let body = inputs.body();
    let cell = (body.feet / CELL_SIZE).floor().as_ivec3();
    let motion = if body.is_grounded() {
        0
    } else {
        1 + i32::from(body.vertical_speed < 0.0)
    };
    let pace = (1.5 * body.velocity().reject_from_normalized(body.up).length()
        / pilot.feel().run.speed.max(0.1)) as i32;
    [cell.x, cell.y, cell.z, motion + 3 * pace]
}
