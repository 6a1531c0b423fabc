//! Charges and swoops. The Dash button starts one, and it then runs its course: a warning, a rush in
//! a straight line, and after a miss a stun.

use super::broadphase::Broadphase;
use super::effect::{Effect, PendingEffect};
use crate::actor::Actor;
use crate::cast::{Cast, Character};
use crate::event::EventKind;
use crate::fighter::CombatMode;
use crate::world::{TickContext, World};
use apsis_movement::{Body, Button, Intent, ticks};
use glam::Vec2;

/// A wall ends a charge if the cosine between its normal and the way back is over this.
const CRASH_COSINE: f32 = 0.7;
/// How far a victim is thrown out of the charger's way, for each metre that it is thrown ahead.
const SIDEWAYS_THROW: f32 = 0.8;

impl World {
    /// Advances each charge and stun, and takes from the intents what those rule out.
    pub(crate) fn update_combat_modes(
        &mut self,
        tick: &mut TickContext<'_>,
        intents: &mut [Option<Intent>],
    ) {
        let now = self.tick;
        for (actor, intent) in self.actors.iter_mut().zip(intents) {
            let Some(intent) = intent else { continue };
            if let Some(kind) = advance(actor, &tick.rules.cast, *intent, now) {
                tick.events.push(actor.event(now, kind));
            }
            *intent = restrict(actor, &tick.rules.cast, *intent, now);
        }
    }

    /// A charge ends on the first enemy that it touches, who is hurt and thrown aside.
    pub(crate) fn queue_charge_hits(
        &mut self,
        tick: &mut TickContext<'_>,
        broadphase: &Broadphase,
        intents: &[Option<Intent>],
        effects: &mut Vec<PendingEffect>,
    ) {
        for (index, intent) in intents.iter().enumerate() {
            let actor = &self.actors[index];
            if actor.combat_mode() != CombatMode::Charging || intent.is_none() {
                continue;
            }
            let Some(charge) = actor
                .character(&tick.rules.cast)
                .and_then(Character::charge)
            else {
                continue;
            };
            let Some(victim) = self.charge_victim(tick, broadphase, actor) else {
                continue;
            };
            let body = &actor.pawn.body;
            let side = (victim.pawn.body.feet - body.feet)
                .dot(body.right())
                .signum();
            let throw = (body.heading + body.right() * side * SIDEWAYS_THROW).normalize();
            let hit = [
                Effect::Damage {
                    amount: charge.damage,
                    direction: body.heading,
                },
                Effect::Knockback(throw * charge.knockback),
            ];
            effects.extend(hit.map(|effect| PendingEffect {
                target: victim.id,
                source: Some(actor.id),
                effect,
            }));
            tick.events.push(victim.event(self.tick, EventKind::Rammed));
            if let Some(fighter) = &mut self.actors[index].fighter {
                let cooldown = ticks(charge.cooldown);
                fighter.combat.enter(CombatMode::Free, self.tick, cooldown);
            }
        }
    }

    /// Whoever has their feet over the charger's middle has jumped it, or is about to stomp on it.
    fn charge_victim(
        &self,
        tick: &TickContext<'_>,
        broadphase: &Broadphase,
        charger: &Actor,
    ) -> Option<&Actor> {
        let hit_box = charger.hit_box(tick.rules);
        let radius = hit_box.half_extents.length();
        let mut victim = None;
        broadphase.query_sphere(charger.team.other(), hit_box.center, radius, |proxy| {
            let other = &self.actors[proxy.actor_index];
            let is_over_it = hit_box.to_local(other.pawn.body.feet).y > 0.0;
            if victim.is_none() && !is_over_it && hit_box.gap_to(&proxy.hit_box) <= 0.0 {
                victim = Some(other);
            }
        });
        victim
    }
}

/// Moves a fighter on to its next mode if that is due, and returns the event for it.
fn advance(actor: &mut Actor, cast: &Cast, intent: Intent, now: u32) -> Option<EventKind> {
    let fighter = actor.fighter.as_mut()?;
    let body = &actor.pawn.body;
    let combat = &mut fighter.combat;
    let is_due = now >= combat.until;
    let Some(charge) = cast.characters[fighter.kind].charge() else {
        // An edit may have taken its charge away in the middle of one.
        if combat.is_attacking() || (combat.mode == CombatMode::Stunned && is_due) {
            combat.enter(CombatMode::Free, now, 0);
        }
        return None;
    };
    let starts = combat.may_charge(now) && intent.pressed.has(Button::Dash);
    if starts || combat.is_tracking(now) {
        combat.target_level = body.feet + body.axis * intent.aim.y;
    }
    let (mode, seconds, event) = match combat.mode {
        CombatMode::Free if starts => (
            CombatMode::Windup,
            charge.windup,
            Some(EventKind::ChargeWarned),
        ),
        CombatMode::Windup if is_due => (
            CombatMode::Charging,
            charge.distance / charge.speed,
            Some(EventKind::ChargeStarted),
        ),
        CombatMode::Charging if is_due || has_crashed(body) => (
            CombatMode::Stunned,
            charge.stun,
            Some(EventKind::ChargeMissed { crashed: !is_due }),
        ),
        CombatMode::Stunned if is_due => (CombatMode::Free, charge.cooldown, None),
        _ => return None,
    };
    combat.enter(mode, now, ticks(seconds));
    event
}

fn has_crashed(body: &Body) -> bool {
    body.wall
        .is_some_and(|wall| wall.normal.dot(-body.heading) > CRASH_COSINE)
}

/// What is left of an intent in the actor's mode. A stunned astronaut can still look round.
fn restrict(actor: &Actor, cast: &Cast, intent: Intent, now: u32) -> Intent {
    let Some(fighter) = &actor.fighter else {
        return intent;
    };
    let looking = Intent {
        turn: intent.turn,
        pitch: intent.pitch,
        ..Intent::default()
    };
    match fighter.combat.mode {
        CombatMode::Free => intent,
        CombatMode::Windup if fighter.combat.is_tracking(now) => looking,
        CombatMode::Stunned if cast.characters[fighter.kind].is_person() => looking,
        CombatMode::Charging => Intent::moving(Vec2::Y),
        CombatMode::Windup | CombatMode::Stunned => Intent::default(),
    }
}
