//! Turns the fire and swap buttons into volleys: cooldowns, wind-ups, charges, bursts and the cost in ink.

use super::effect::{Effect, PendingEffect};
use crate::actor::Actor;
use crate::cast::{Cast, Character};
use crate::event::{Event, EventKind};
use crate::fighter::Fighter;
use crate::loadout::FiringSequence;
use crate::world::{TickContext, World};
use apsis_movement::{Button, Intent, ticks};
use glam::{FloatExt, Vec3};

/// The power of a charger's shot that is let go at once.
const MIN_POWER: f32 = 0.3;
/// A full charge that is held stays this many ticks from its volley, so that its warning goes on.
const HELD_CHARGE_TICKS: u32 = 2;

/// A volley that is due on this tick.
struct Discharge {
    /// An index into the cast's weapons.
    weapon: usize,
    direction: Vec3,
    /// Under 1 for a charge that was let go early. Range and ink go with it, and damage with its square.
    power: f32,
}

impl World {
    /// Advances the weapons of every actor that has an intent. Returns the effects of those that fire.
    pub(crate) fn fire_weapons(
        &mut self,
        tick: &mut TickContext<'_>,
        intents: &[Option<Intent>],
    ) -> Vec<PendingEffect> {
        let now = self.tick;
        let mut effects = Vec::new();
        for (index, intent) in intents.iter().enumerate() {
            let actor = &mut self.actors[index];
            let is_diving = actor.is_diving();
            let (Some(intent), Some(fighter)) = (*intent, &mut actor.fighter) else {
                continue;
            };
            fighter.refill_ink(&tick.rules.cast, now, is_diving);
            if !tick.is_over {
                fighter.regenerate_health(&tick.rules.cast, now);
            }
            if intent.pressed.has(Button::Swap) {
                let swapped = fighter.loadout.swap();
                if swapped && actor.id == self.player {
                    tick.events.push(actor.event(now, EventKind::WeaponSwapped));
                }
            }
            if let Some(discharge) = update_trigger(tick, actor, intent, now) {
                self.discharge(tick, index, discharge, &mut effects);
            }
        }
        effects
    }

    fn discharge(
        &mut self,
        tick: &mut TickContext<'_>,
        shooter: usize,
        Discharge {
            weapon,
            direction,
            power,
        }: Discharge,
        effects: &mut Vec<PendingEffect>,
    ) {
        let cast = &tick.rules.cast;
        let actor = &self.actors[shooter];
        let muzzle = actor.muzzle(tick.rules);
        tick.events.push(Event {
            position: muzzle,
            direction,
            ..actor.event(self.tick, EventKind::Fired { weapon })
        });
        if let Some(kind) = cast.character(&cast.weapons[weapon].spawn) {
            let limit = cast.weapons[weapon].spawn_limit;
            effects.push(PendingEffect {
                target: actor.id,
                source: Some(actor.id),
                effect: Effect::SpawnMinion { kind, limit },
            });
        }
        let first_shot = self.projectiles.len();
        self.fire_volley(tick, shooter, weapon, muzzle, direction);
        let lost_range = tick.rules.cast.weapons[weapon].range * (1.0 - power);
        for shot in &mut self.projectiles[first_shot..] {
            shot.damage *= power * power;
            shot.distance_flown += lost_range;
            shot.next_drip_distance += lost_range;
        }
    }
}

/// Starts or continues a pull of the trigger, and pays for its next volley if that is due.
fn update_trigger(
    tick: &mut TickContext<'_>,
    actor: &mut Actor,
    intent: Intent,
    now: u32,
) -> Option<Discharge> {
    let mut pull = match actor.fighter.as_ref()?.loadout.firing {
        Some(pull) => pull,
        None => try_start_pull(tick, actor, intent, now)?,
    };
    let weapon = &tick.rules.cast.weapons[pull.weapon];
    let mut power = 1.0;
    if let Some(charge) = pull.charge(&tick.rules.cast, now) {
        pull = update_charge(tick, actor, intent, pull, now)?;
        if charge < 1.0 {
            power = MIN_POWER.lerp(1.0, charge);
            pull.volleys_left = 1;
        }
    }
    if now < pull.next_at {
        return None;
    }
    let direction = match pull.locked_aim {
        Some(direction) => direction,
        None => actor.aim_direction(tick.rules, weapon, intent),
    };
    let fighter = actor.fighter.as_mut()?;
    let volleys_left = pull.volleys_left - 1;
    fighter.loadout.firing = if volleys_left > 0 {
        Some(FiringSequence {
            volleys_left,
            next_at: now + ticks(weapon.burst_gap).max(1),
            ..pull
        })
    } else {
        None
    };
    fighter.loadout.fired_at = Some(now);
    fighter.ink = (fighter.ink - weapon.ink * power).max(0.0);
    Some(Discharge {
        weapon: pull.weapon,
        direction,
        power,
    })
}

/// Returns the pull once Fire is let go, with its volley due. A dive loses the charge.
fn update_charge(
    tick: &TickContext<'_>,
    actor: &mut Actor,
    intent: Intent,
    mut pull: FiringSequence,
    now: u32,
) -> Option<FiringSequence> {
    let weapon = &tick.rules.cast.weapons[pull.weapon];
    pull.locked_aim = Some(actor.aim_direction(tick.rules, weapon, intent));
    let is_diving = actor.is_diving();
    let fighter = actor.fighter.as_mut()?;
    let cycle_ticks = weapon.cycle_ticks_at(fire_rate(fighter, &tick.rules.cast));
    let loadout = &mut fighter.loadout;
    loadout.ready_at = now + cycle_ticks - ticks(weapon.windup);
    if is_diving {
        loadout.firing = None;
        return None;
    }
    if intent.held.has(Button::Fire) {
        pull.next_at = pull.next_at.max(now + HELD_CHARGE_TICKS);
        loadout.firing = Some(pull);
        return None;
    }
    pull.next_at = now;
    pull.charging_since = None;
    Some(pull)
}

/// Starts a pull if the intent asks for one and the weapon is ready. A wind-up locks the aim at its start.
fn try_start_pull(
    tick: &mut TickContext<'_>,
    actor: &mut Actor,
    intent: Intent,
    now: u32,
) -> Option<FiringSequence> {
    if !intent.held.has(Button::Fire) && !intent.pressed.has(Button::Fire) {
        return None;
    }
    let fighter = actor.fighter.as_ref()?;
    let weapon_index = fighter.loadout.equipped()?;
    let weapon = &tick.rules.cast.weapons[weapon_index];
    if actor.is_diving() || now < fighter.loadout.ready_at || fighter.ink < weapon.ink {
        return None;
    }
    let windup_ticks = ticks(weapon.windup);
    let is_person = actor
        .character(&tick.rules.cast)
        .is_some_and(Character::is_person);
    let mut pull = FiringSequence {
        weapon: weapon_index,
        volleys_left: weapon.burst,
        next_at: now + windup_ticks,
        locked_aim: None,
        charging_since: (is_person && weapon.is_charger()).then_some(now),
    };
    if windup_ticks > 0 {
        pull.locked_aim = Some(actor.aim_direction(tick.rules, weapon, intent));
        tick.events.push(actor.event(
            now,
            EventKind::WindupStarted {
                weapon: weapon_index,
            },
        ));
    }
    let fighter = actor.fighter.as_mut()?;
    fighter.loadout.firing = Some(pull);
    fighter.loadout.ready_at = now + weapon.cycle_ticks_at(fire_rate(fighter, &tick.rules.cast));
    Some(pull)
}

fn fire_rate(fighter: &Fighter, cast: &Cast) -> f32 {
    fighter
        .power_ups(cast)
        .map(|power_up| power_up.fire_rate)
        .product()
}
