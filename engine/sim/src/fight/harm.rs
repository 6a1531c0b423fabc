//! Harmful seas and lava, which take a fighter's health in pulses, and may throw them out.

use super::effect::{Effect, PendingEffect};
use crate::cast::Character;
use crate::world::{TickContext, World};
use apsis_movement::seconds;

/// Ticks between pulses. Each is a hit, with its flash and its sound.
const PULSE_TICKS: u32 = 30;

impl World {
    /// The first touch hurts at once, so that hopping in and out dodges nothing.
    pub(crate) fn queue_harm(&mut self, tick: &TickContext<'_>, effects: &mut Vec<PendingEffect>) {
        if !tick.level.has_harm() || !self.progress.is_playing(tick.level.layout()) {
            return;
        }
        for actor in &mut self.actors {
            let character = actor.character(&tick.rules.cast);
            let is_down = actor.is_down();
            let Some(fighter) = &mut actor.fighter else {
                continue;
            };
            let body = &mut actor.pawn.body;
            let harm = tick.level.harm_at(body.feet);
            if harm == 0.0 || self.tick < fighter.next_harm_at {
                continue;
            }
            fighter.next_harm_at = self.tick + PULSE_TICKS;
            effects.push(PendingEffect {
                target: actor.id,
                source: None,
                effect: Effect::Damage {
                    amount: harm * seconds(PULSE_TICKS),
                    direction: body.up,
                },
            });
            if !is_down && !character.is_some_and(Character::is_turret) {
                let feel = tick.rules.feel_of(character);
                tick.level.throw_out_of_harm(&feel, body, self.tick + 1);
            }
        }
    }
}
