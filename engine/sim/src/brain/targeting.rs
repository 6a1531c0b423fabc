//! Target selection: which enemy a bot fights, and whether it can see them.

use super::perception::Perception;
use super::state::{Brain, Target};
use crate::actor::Actor;

/// Ticks between searches for a target.
const SCAN_INTERVAL_TICKS: u32 = 10;
/// Ticks for which a target that is out of sight is remembered.
const TARGET_MEMORY_TICKS: u32 = 120;
/// Ticks for which a bot that has been hit stays alert.
const ALERT_TICKS: u32 = 120;
/// An alert bot sees this many times as far.
const ALERT_SIGHT_FACTOR: f32 = 1.7;
/// A diving enemy is hard to see, and counts as this many times as far away.
const DIVER_DISTANCE_FACTOR: f32 = 1.8;
/// The current target ranks as this fraction of its distance. The hysteresis stops a bot dithering between two.
const CURRENT_TARGET_DISTANCE_FACTOR: f32 = 0.6;
/// A boss ranks as this fraction of its distance, or its minions would draw all the fire.
const BOSS_DISTANCE_FACTOR: f32 = 0.3;
/// The most line-of-sight rays in one search.
const MAX_SIGHT_CHECKS: usize = 4;

/// A bot's target on this tick.
pub(super) struct TrackedTarget<'a> {
    pub actor: &'a Actor,
    /// The latest search had a line of sight to it.
    pub is_visible: bool,
}

struct Candidate<'a> {
    actor: &'a Actor,
    weighted_distance: f32,
}

impl Brain {
    /// Searches for a target within `sight_range` metres if a search is due, and returns the target.
    pub(super) fn update_target<'a>(
        &mut self,
        perception: &Perception<'a>,
        sight_range: f32,
    ) -> Option<TrackedTarget<'a>> {
        let now = perception.now();
        let is_lost = self
            .target
            .is_some_and(|target| !is_remembered(perception, target));
        // The id spreads the bots' searches over the interval.
        let is_scan_due = (now + perception.actor.id).is_multiple_of(SCAN_INTERVAL_TICKS);
        if is_scan_due || is_lost {
            self.target = self.select_target(perception, sight_range);
        }
        let target = self.target?;
        Some(TrackedTarget {
            actor: perception.world.actor(target.id)?,
            is_visible: now <= target.last_seen_tick + SCAN_INTERVAL_TICKS,
        })
    }

    /// As [`Self::update_target`], for a bot that ignores what it cannot see.
    pub(super) fn update_visible_target<'a>(
        &mut self,
        perception: &Perception<'a>,
        sight_range: f32,
    ) -> Option<&'a Actor> {
        let target = self.update_target(perception, sight_range)?;
        target.is_visible.then_some(target.actor)
    }

    /// The nearest visible enemy; or else the remembered target; or else, when under fire, the nearest enemy.
    fn select_target(&self, perception: &Perception<'_>, sight_range: f32) -> Option<Target> {
        let now = perception.now();
        let is_alert = was_hit_recently(perception);
        let sight_range = if is_alert {
            sight_range * ALERT_SIGHT_FACTOR
        } else {
            sight_range
        };
        let candidates = self.rank_candidates(perception, sight_range);
        for candidate in candidates.iter().take(MAX_SIGHT_CHECKS) {
            if perception.has_line_of_sight(candidate.actor) {
                return Some(Target {
                    id: candidate.actor.id,
                    last_seen_tick: now,
                });
            }
        }
        if let Some(target) = self.target
            && is_remembered(perception, target)
        {
            return Some(target);
        }
        if !is_alert {
            return None;
        }
        Some(Target {
            id: candidates.first()?.actor.id,
            // Dated just far enough back that it does not count as visible.
            last_seen_tick: now.saturating_sub(SCAN_INTERVAL_TICKS + 1),
        })
    }

    /// The enemies in range, the best target first.
    fn rank_candidates<'a>(
        &self,
        perception: &Perception<'a>,
        sight_range: f32,
    ) -> Vec<Candidate<'a>> {
        let mut candidates = Vec::new();
        for actor in perception.enemies_within(sight_range) {
            let mut weighted_distance = actor.pawn.body.feet.distance(perception.feet());
            if actor.is_diving() {
                weighted_distance *= DIVER_DISTANCE_FACTOR;
            }
            if weighted_distance >= sight_range {
                continue;
            }
            if actor
                .character(&perception.rules.cast)
                .is_some_and(|kind| kind.boss)
            {
                weighted_distance *= BOSS_DISTANCE_FACTOR;
            }
            if self.target_id() == Some(actor.id) {
                weighted_distance *= CURRENT_TARGET_DISTANCE_FACTOR;
            }
            candidates.push(Candidate {
                actor,
                weighted_distance,
            });
        }
        candidates.sort_by(|a, b| a.weighted_distance.total_cmp(&b.weighted_distance));
        candidates
    }
}

/// Whether a target is alive and was seen recently enough to keep.
fn is_remembered(perception: &Perception<'_>, target: Target) -> bool {
    perception.now() < target.last_seen_tick + TARGET_MEMORY_TICKS
        && perception.world.actor(target.id).is_some_and(Actor::is_up)
}

fn was_hit_recently(perception: &Perception<'_>) -> bool {
    let Some(fighter) = &perception.actor.fighter else {
        return false;
    };
    fighter
        .last_hit
        .is_some_and(|hit| perception.now() < hit.tick + ALERT_TICKS)
}
