//! Carries out the effects that a tick has queued.

use super::effect::{Effect, PendingEffect};
use crate::cast::Cast;
use crate::event::EventKind;
use crate::fighter::{Fighter, Slowdown};
use crate::world::{TickContext, World};
use apsis_level::Splat;

impl World {
    pub(crate) fn apply_effects(
        &mut self,
        tick: &mut TickContext<'_>,
        effects: Vec<PendingEffect>,
    ) {
        for PendingEffect {
            target,
            source,
            effect,
        } in effects
        {
            let Some(index) = self.index_of(target) else {
                continue;
            };
            if !self.actors[index].is_down() {
                self.apply_effect(tick, index, source, effect);
                self.kill_if_out_of_health(tick, index, source);
            }
        }
        // Falling and being crushed also take all of an actor's health.
        for index in 0..self.actors.len() {
            self.kill_if_out_of_health(tick, index, None);
        }
    }

    fn apply_effect(
        &mut self,
        tick: &mut TickContext<'_>,
        index: usize,
        source: Option<u32>,
        effect: Effect,
    ) {
        let cast = &tick.rules.cast;
        let now = self.tick;
        let actor = &mut self.actors[index];
        let is_invulnerable = tick.is_over || (actor.id == self.player && self.cheats.invulnerable);
        match effect {
            Effect::Damage { amount, direction } => {
                if !is_invulnerable {
                    self.deal_damage(tick, index, source, amount, direction);
                }
            }
            Effect::Slow {
                speed_factor,
                ticks,
            } => {
                if !is_invulnerable && let Some(fighter) = &mut actor.fighter {
                    fighter.slowdown = Slowdown {
                        speed_factor,
                        until: now + ticks,
                    };
                }
            }
            Effect::Stagger { ticks } => {
                if !is_invulnerable {
                    actor.stagger(tick, now, ticks);
                }
            }
            Effect::Knockback(velocity) => {
                if !is_invulnerable {
                    actor.knock_back(cast, velocity);
                }
            }
            Effect::Paint { radius, team } => {
                let splat = Splat {
                    center: actor.pawn.body.feet,
                    radius,
                    core: cast.ink.core,
                    team,
                };
                self.paint.splat(tick.level, splat, now.into());
            }
            Effect::SpawnMinion { kind, limit } => self.spawn_minion(tick, index, kind, limit),
            Effect::Equip(weapon) => {
                if let Some(fighter) = &mut actor.fighter {
                    fighter.loadout.equip(weapon);
                }
            }
            Effect::PowerUp(power_up) => {
                if !tick.is_over
                    && let Some(fighter) = &mut actor.fighter
                {
                    grant_power_up(fighter, cast, power_up);
                }
            }
            Effect::Heal => {
                if !tick.is_over
                    && let Some(fighter) = &mut actor.fighter
                {
                    fighter.health = fighter.max_health(cast);
                }
            }
            Effect::Teleport(destination) => {
                actor
                    .pawn
                    .teleport(tick.level, &tick.rules.feel, destination, now + 1);
                actor.reset_gait();
                tick.events.push(actor.event(now, EventKind::Teleported));
            }
        }
    }
}

/// Health rises by as much as the maximum does, and never exceeds it.
fn grant_power_up(fighter: &mut Fighter, cast: &Cast, power_up: usize) {
    let old_max_health = fighter.max_health(cast);
    fighter.power_up_counts[power_up] = fighter.power_up_counts[power_up].saturating_add(1);
    let max_health = fighter.max_health(cast);
    fighter.health = (fighter.health + (max_health - old_max_health).max(0.0)).min(max_health);
}
