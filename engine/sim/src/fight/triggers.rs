//! Pickups and teleporters, which give an effect to whoever touches them.

use super::effect::{Effect, PendingEffect};
use crate::world::Tick;
use crate::{Actor, Button, Event, Happening, Intent, Level, Teleporter, World};

/// Metres from the feet within which a pickup can be taken.
pub const PICKUP_REACH: f32 = 2.6;
/// Metres from the feet within which a teleporter works.
pub const TELEPORTER_RADIUS: f32 = 1.8;

impl World {
    /// The nearest pickup that is still there and that an actor could take.
    pub fn pickup_in_reach(&self, level: &Level, actor: &Actor) -> Option<usize> {
        let distances = level
            .layout()
            .pickups
            .iter()
            .map(|pickup| pickup.position.distance(actor.body.feet))
            .enumerate();
        let near = distances.filter(|(index, distance)| {
            !self.taken[*index] && *distance < PICKUP_REACH && actor.is_up()
        });
        near.min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    pub(crate) fn touch_things(
        &mut self,
        tick: &mut Tick<'_>,
        intents: &[Option<Intent>],
        effects: &mut Vec<PendingEffect>,
    ) {
        let layout = tick.level.layout();
        let cast = &tick.rules.cast;
        for index in (0..intents.len()).filter(|index| {
            intents[*index].is_some_and(|intent| intent.pressed.has(Button::PickUp))
        }) {
            let (actor, Some(pickup)) = (
                &self.actors[index],
                self.pickup_in_reach(tick.level, &self.actors[index]),
            ) else {
                continue;
            };
            let gives = &layout.pickups[pickup].gives;
            let effect = cast
                .weapon(gives)
                .map(Effect::Equip)
                .or(cast.power_up(gives).map(Effect::PowerUp));
            effects.extend(effect.map(|effect| PendingEffect {
                target: actor.id,
                source: None,
                effect,
            }));
            tick.events.push(Event {
                position: layout.pickups[pickup].position,
                ..actor.event(self.tick, Happening::PickedUp { pickup })
            });
            self.taken[pickup] = true;
        }
        let player = self.player();
        let is_entered = |(index, teleporter): &(u32, &Teleporter)| {
            player.arrived_on & teleporter_bit(*index) == 0
                && teleporter.position.distance(player.body.feet) < TELEPORTER_RADIUS
        };
        if let Some((_, teleporter)) = (0..).zip(&layout.teleporters).find(is_entered)
            && !player.is_down()
            && self.marked().next().is_none()
            && self.progress.is_playing(layout)
        {
            effects.push(PendingEffect {
                target: player.id,
                source: None,
                effect: Effect::Teleport(teleporter.to),
            });
        }
    }

    /// A teleporter that the player arrived on, or just over, works again once they have stepped off it.
    pub(crate) fn rearm_teleporters(&mut self, level: &Level) {
        let player = self.player_mut();
        let mut underfoot = 0;
        for (index, teleporter) in (0..).zip(&level.layout().teleporters) {
            let offset = player.body.feet - teleporter.position;
            let beside = offset.reject_from_normalized(player.body.up).length();
            if beside < TELEPORTER_RADIUS
                && offset.dot(player.body.up).abs() < 2.0 * TELEPORTER_RADIUS
            {
                underfoot |= teleporter_bit(index);
            }
        }
        player.arrived_on &= underfoot;
    }
}

/// A level has at most 100 teleporters.
fn teleporter_bit(index: u32) -> u128 {
    1_u128.unbounded_shl(index)
}
