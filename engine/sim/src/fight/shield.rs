//! Shields: what they block, and knocking them down.

use crate::actor::Actor;
use crate::cast::{Cast, Shield};
use crate::event::EventKind;
use crate::fighter::ShieldState;
use crate::world::TickContext;
use apsis_movement::ticks;
use glam::Vec3;

/// A shot comes over the shield if the sine of its descent is more than this.
const MAX_BLOCKED_DESCENT: f32 = 0.8;

impl Actor {
    /// Its shield, unless that is knocked down.
    pub fn raised_shield<'a>(&self, cast: &'a Cast, now: u32) -> Option<&'a Shield> {
        let fighter = self.fighter.as_ref()?;
        let shield = cast.characters[fighter.kind].shield()?;
        (now >= fighter.shield.down_until).then_some(shield)
    }

    /// Whether its shield would stop what travels in a direction, such as its feet less the shooter's.
    pub fn blocks(&self, cast: &Cast, now: u32, travel: Vec3) -> bool {
        let Some(shield) = self.raised_shield(cast, now) else {
            return false;
        };
        let body = &self.pawn.body;
        let to_source = -travel.normalize_or_zero();
        to_source.dot(body.axis) < MAX_BLOCKED_DESCENT
            && body.turn_toward(to_source).abs() <= shield.arc.to_radians() / 2.0
    }

    /// A shield that has blocked its strength in damage is knocked down.
    pub(super) fn wear_shield(&mut self, tick: &mut TickContext<'_>, now: u32, damage: f32) {
        if let Some(shield) = self.raised_shield(&tick.rules.cast, now)
            && let Some(fighter) = &mut self.fighter
        {
            fighter.shield.wear += damage;
            if fighter.shield.wear >= shield.strength {
                self.knock_shield_down(tick, now);
            }
        }
    }

    pub(super) fn knock_shield_down(&mut self, tick: &mut TickContext<'_>, now: u32) {
        if let Some(shield) = self.raised_shield(&tick.rules.cast, now)
            && let Some(fighter) = &mut self.fighter
        {
            fighter.shield = ShieldState {
                wear: 0.0,
                down_until: now + ticks(shield.down_time),
            };
            tick.events.push(self.event(now, EventKind::ShieldBroken));
        }
    }
}
