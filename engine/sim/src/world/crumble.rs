//! Platforms that crumble under whoever stands on them, and return.

use super::data::{TickContext, World};
use crate::event::{Event, EventKind};
use apsis_level::{CrumbleChange, Crumbling, Role};
use apsis_movement::Solid;

impl World {
    /// Call once the actors have moved.
    pub(super) fn update_crumbling(&mut self, tick: &mut TickContext<'_>) {
        let next_tick = self.tick + 1;
        // Each try at a course finds its platforms whole, the one under the checkpoint above all.
        if self.player().pawn.placed_at == next_tick
            && Self::player_role(tick.level.layout()) == Role::Runner
        {
            self.crumbling = Crumbling::default();
        }
        let mut changes = Vec::new();
        let standing = self.actors.iter().filter(|actor| !actor.is_down());
        for actor in standing.clone() {
            let cracked = self
                .crumbling
                .tread(tick.level.layout(), &actor.pawn.body, next_tick);
            changes.extend(cracked.map(|block| (block, CrumbleChange::Cracked)));
        }
        let bodies = standing.map(|actor| {
            let feel = tick.rules.feel_of(actor.character(&tick.rules.cast));
            (&actor.pawn.body, feel.body)
        });
        self.crumbling
            .advance(tick.level, next_tick, bodies, |block, change| {
                changes.push((block, change));
            });
        for (block, change) in changes {
            if let Some(pose) = tick.level.cuboid(Solid::Block(block), f64::from(next_tick)) {
                tick.events.push(Event {
                    position: pose.center,
                    up: tick.level.up(pose.center),
                    ..self
                        .player()
                        .event(self.tick, EventKind::Crumble { block, change })
                });
            }
        }
    }
}
