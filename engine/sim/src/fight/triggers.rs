//! Turns the triggers that actors have set off into effects.

use super::effect::{Effect, PendingEffect};
use crate::cast::Cast;
use crate::event::{Event, EventKind};
use crate::world::{TickContext, World};
use apsis_level::{TriggerEffect, TriggerRef, TriggerVolume};

/// The most ticks between two coins of a streak.
const MAX_STREAK_GAP: u32 = 50;

#[derive(Clone, Copy)]
pub(crate) struct FiredTrigger {
    /// The id of the actor that set it off.
    pub actor: u32,
    pub trigger: TriggerRef,
}

impl World {
    /// The streak of a coin that is collected after `events`, which are this tick's so far.
    fn coin_streak(&self, events: &[Event]) -> u32 {
        for event in self.recent_events.iter().chain(events).rev() {
            if event.tick + MAX_STREAK_GAP < self.tick {
                break;
            }
            if let EventKind::CoinCollected { streak, .. } = event.kind {
                return streak + 1;
            }
        }
        0
    }

    pub(crate) fn queue_trigger_effects(
        &mut self,
        tick: &mut TickContext<'_>,
        fired: &[FiredTrigger],
        effects: &mut Vec<PendingEffect>,
    ) {
        for &FiredTrigger {
            actor,
            trigger: reference,
        } in fired
        {
            let Some(trigger) = tick.level.triggers().get(reference) else {
                continue;
            };
            let Some(index) = self.index_of(actor) else {
                continue;
            };
            let is_gift = trigger
                .effects
                .iter()
                .any(|effect| matches!(effect, TriggerEffect::Give(_)));
            // Only a fighter can carry what it is given.
            if is_gift && !self.actors[index].is_up() {
                continue;
            }
            if trigger.filter.one_shot && !self.spent_triggers.spend(reference) {
                continue;
            }
            if is_gift {
                let event = self.actors[index].event(
                    self.tick,
                    EventKind::PickedUp {
                        pickup: reference.index,
                    },
                );
                tick.events.push(Event {
                    position: trigger.volume.center(),
                    ..event
                });
            }
            if trigger.effects.contains(&TriggerEffect::Collect) {
                let count = self.coins();
                let streak = self.coin_streak(&tick.events);
                let event =
                    self.actors[index].event(self.tick, EventKind::CoinCollected { count, streak });
                let volume = tick
                    .level
                    .triggers()
                    .volume_at(reference, f64::from(self.tick));
                tick.events.push(Event {
                    position: volume.map_or(event.position, TriggerVolume::center),
                    ..event
                });
            }
            for effect in &trigger.effects {
                if let Some(effect) = actor_effect(effect, &tick.rules.cast) {
                    effects.push(PendingEffect {
                        target: actor,
                        source: None,
                        effect,
                    });
                }
            }
        }
    }
}

/// The step itself carries out what acts on the body, and the objective looks for the finish.
fn actor_effect(effect: &TriggerEffect, cast: &Cast) -> Option<Effect> {
    match effect {
        TriggerEffect::Teleport(destination) => Some(Effect::Teleport(*destination)),
        TriggerEffect::Heal => Some(Effect::Heal),
        TriggerEffect::Give(name) => match cast.weapon(name) {
            Some(weapon) => Some(Effect::Equip(weapon)),
            None => cast.power_up(name).map(Effect::PowerUp),
        },
        TriggerEffect::SetCheckpoint
        | TriggerEffect::Finish
        | TriggerEffect::Fall
        | TriggerEffect::Launch { .. }
        | TriggerEffect::Collect => None,
    }
}
