//! Takes health from a fighter, allowing for power-ups, the difficulty, a stun and a boss's phases.

use crate::cast::{Cast, Character, Phase};
use crate::event::{Event, EventKind};
use crate::fighter::{CombatMode, Fighter, LastHit};
use crate::loadout::Loadout;
use crate::world::{TickContext, World};
use apsis_level::{DamageRule, Difficulty, Layout};
use apsis_movement::ticks;
use glam::Vec3;

impl World {
    pub(super) fn deal_damage(
        &mut self,
        tick: &mut TickContext<'_>,
        index: usize,
        source: Option<u32>,
        amount: f32,
        direction: Vec3,
    ) {
        let cast = &tick.rules.cast;
        let now = self.tick;
        let actor = &mut self.actors[index];
        let Some(fighter) = &mut actor.fighter else {
            return;
        };
        let mut damage = amount * update_drunkenness(fighter, cast, now);
        if fighter.combat.mode == CombatMode::Stunned
            && let Some(charge) = cast.characters[fighter.kind].charge()
        {
            damage *= charge.weakness;
        }
        if actor.id == self.player {
            let layout = tick.level.layout();
            damage *= difficulty_factor(layout) * layout.game.damage_scale;
            self.progress.damage_taken += damage.min(fighter.health);
        }
        let new_phase = update_phase(fighter, cast, damage, now);
        fighter.health -= damage;
        fighter.last_hit = Some(LastHit {
            tick: now,
            direction,
        });

        let by = source.unwrap_or(actor.id);
        tick.events.push(Event {
            position: actor.muzzle(tick.rules),
            direction,
            team: actor.team.other(),
            ..actor.event(now, EventKind::Hurt { by, damage })
        });
        if let Some(phase) = new_phase {
            tick.events.push(actor.event(now, EventKind::PhaseChanged));
            if let Some(attacker) = source.and_then(|id| self.index_of(id)) {
                self.give_health(tick, index, attacker, phase.heal);
            }
        }
    }

    /// Health goes from an elite or a boss to whoever got the better of it, if they are still up.
    pub(super) fn give_health(
        &mut self,
        tick: &mut TickContext<'_>,
        giver: usize,
        taker: usize,
        amount: f32,
    ) {
        let position = self.actors[giver].hit_box(tick.rules).center;
        let actor = &mut self.actors[taker];
        if amount > 0.0
            && actor.is_up()
            && let Some(fighter) = &mut actor.fighter
        {
            fighter.heal(&tick.rules.cast, amount);
            tick.events.push(Event {
                position,
                ..actor.event(self.tick, EventKind::Healed)
            });
        }
    }
}

/// The factor on damage to the player.
fn difficulty_factor(layout: &Layout) -> f32 {
    if layout.game.rules().damage == DamageRule::Even {
        return 1.0;
    }
    match layout.difficulty {
        Difficulty::Easy => 0.5,
        Difficulty::Normal => 1.4,
        Difficulty::Hard => 2.2,
    }
}

/// With some power-ups a hit makes a fighter drunk, which changes the damage of later hits. This
/// starts or prolongs that state, and returns the factor on the damage of the present hit.
fn update_drunkenness(fighter: &mut Fighter, cast: &Cast, now: u32) -> f32 {
    let mut seconds = 0.0;
    let mut damage_factor = 1.0;
    for power_up in fighter.power_ups(cast) {
        if power_up.drunk_time > 0.0 {
            seconds += power_up.drunk_time;
            damage_factor = power_up.drunk_factor;
        }
    }
    let was_drunk = now < fighter.drunkenness.until;
    if seconds > 0.0 {
        if !was_drunk {
            fighter.drunkenness.since = now;
        }
        fighter.drunkenness.until = now + ticks(seconds);
    }
    if was_drunk { damage_factor } else { 1.0 }
}

/// Starts the phase that `damage` is about to take a fighter into, and returns it if the fighter survives.
fn update_phase<'a>(
    fighter: &mut Fighter,
    cast: &'a Cast,
    damage: f32,
    now: u32,
) -> Option<&'a Phase> {
    let character = &cast.characters[fighter.kind];
    let max_health = fighter.max_health(cast);
    let next = phase_at(character, fighter.health - damage, max_health)?;
    if Some(next) == phase_at(character, fighter.health, max_health) {
        return None;
    }
    fighter.loadout.slots = Loadout::new(cast.weapons_named(&next.weapons)).slots;
    fighter.stun(now, ticks(next.stun));
    (damage < fighter.health).then_some(next)
}

/// The phase with the lowest threshold that the health has fallen to.
fn phase_at(character: &Character, health: f32, max_health: f32) -> Option<&Phase> {
    character
        .phases
        .iter()
        .filter(|phase| health <= phase.below * max_health)
        .min_by(|a, b| a.below.total_cmp(&b.below))
}
