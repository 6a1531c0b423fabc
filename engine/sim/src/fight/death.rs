//! What follows when a fighter's health runs out: it bursts into the other team's paint, and its killer is rewarded.

use crate::event::{Event, EventKind};
use crate::world::{TickContext, World};
use apsis_level::{RespawnRule, Splat};
use apsis_movement::ticks;
use glam::Quat;

/// Seconds for which a fighter stays down, unless teams respawn, when the scenario gives the time.
pub(super) const DOWN_SECONDS: f32 = 1.5;
/// A death's splat grows with the radius of the fighter's hit box, between these radii in metres.
const MIN_SPLAT_SCALE: f32 = 0.6;
const MAX_SPLAT_SCALE: f32 = 2.0;
/// Metres above the victim's feet from which a chain reaction is fired.
const CHAIN_HEIGHT: f32 = 0.8;
/// Radians between the volleys of stacked chain power-ups, so that their shots do not coincide.
const CHAIN_ANGLE_STEP: f32 = 0.5;

impl World {
    pub(super) fn kill_if_out_of_health(
        &mut self,
        tick: &mut TickContext<'_>,
        victim: usize,
        killer_id: Option<u32>,
    ) {
        let is_a_step = self.are_enemies_steps(tick.level.layout(), &tick.rules.feel);
        let Some(fighter) = &mut self.actors[victim].fighter else {
            return;
        };
        let dies = fighter.health <= 0.0 && fighter.down_until.is_none();
        if !dies {
            return;
        }
        let game = &tick.level.layout().game;
        let down_seconds = if game.rules().respawning == RespawnRule::Teams {
            game.respawn
        } else {
            DOWN_SECONDS
        };
        fighter.health = 0.0;
        fighter.down_until = Some(self.tick + ticks(down_seconds));
        fighter.loadout.firing = None;

        let was_marked = fighter.marked;
        // A minion is worth nothing, nor is an enemy that has come back, or they could be farmed.
        let is_rewarded = fighter.parent.is_none() && !fighter.comes_back;
        let cast = &tick.rules.cast;
        let mut points = cast.characters[fighter.kind].score as f32;
        let mut healing = 0.0;
        if fighter.elite {
            points = (points * cast.elite.score).round();
            healing = cast.elite.heal;
        }
        fighter.comes_back = is_a_step && fighter.spawn_point.is_some();

        self.actors[victim].pawn.body.moves.stance = None;
        self.burst_into_paint(tick, victim, killer_id);
        if was_marked {
            self.announce_open_gates(tick);
        }
        let Some(killer) = killer_id.and_then(|id| self.index_of(id)) else {
            return;
        };
        if killer_id == Some(self.player) {
            self.progress.kills += 1;
            if is_rewarded {
                self.progress.score += points;
            }
        }
        if is_rewarded {
            self.give_health(tick, victim, killer, healing);
        }
        self.trigger_on_kill_power_ups(tick, killer, victim);
    }

    fn burst_into_paint(
        &mut self,
        tick: &mut TickContext<'_>,
        victim: usize,
        killer_id: Option<u32>,
    ) {
        let actor = &self.actors[victim];
        let hit_box = actor.hit_box(tick.rules);
        let team = actor.team.other();
        let size = hit_box.half_extents.length();
        tick.events.push(Event {
            position: hit_box.center,
            team,
            ..actor.event(
                self.tick,
                EventKind::Killed {
                    by: killer_id,
                    size,
                },
            )
        });
        let ink = &tick.rules.cast.ink;
        let splat = Splat {
            center: actor.pawn.body.feet,
            radius: ink.burst * size.clamp(MIN_SPLAT_SCALE, MAX_SPLAT_SCALE),
            core: ink.core,
            team,
        };
        self.paint.splat(tick.level, splat, self.tick.into());
    }

    /// Heals a killer who is still alive, and fires their chain reactions from the victim.
    fn trigger_on_kill_power_ups(&mut self, tick: &TickContext<'_>, killer: usize, victim: usize) {
        let cast = &tick.rules.cast;
        let Some(fighter) = &mut self.actors[killer].fighter else {
            return;
        };
        if fighter.down_until.is_some() {
            return;
        }
        let healing: f32 = fighter
            .power_ups(cast)
            .map(|power_up| power_up.heal_per_kill)
            .sum();
        fighter.heal(cast, healing);

        let chain_weapons = fighter
            .power_ups(cast)
            .filter_map(|power_up| cast.weapon(&power_up.chain));
        let body = self.actors[victim].pawn.body;
        let origin = body.feet + body.up * CHAIN_HEIGHT;
        for (weapon, step) in chain_weapons.zip(0..=u8::MAX) {
            let rotation = Quat::from_axis_angle(body.up, CHAIN_ANGLE_STEP * f32::from(step));
            self.fire_volley(tick, killer, weapon, origin, rotation * body.heading);
        }
    }
}
