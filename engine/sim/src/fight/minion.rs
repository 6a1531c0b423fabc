//! Spawns the minions of a fighter whose weapon makes them.

use crate::actor::Actor;
use crate::brain::Brain;
use crate::fighter::Fighter;
use crate::random::RandomStream;
use crate::world::{TickContext, World};
use glam::Quat;

/// The width in radians of the arc in front of its parent in which a minion appears.
const SPAWN_ARC: f32 = 3.0;
/// Metres above its parent's feet at which it appears.
const SPAWN_HEIGHT: f32 = 0.5;

impl World {
    /// `kind` indexes the cast's characters.
    pub(super) fn spawn_minion(
        &mut self,
        tick: &TickContext<'_>,
        parent_index: usize,
        kind: usize,
        limit: u32,
    ) {
        let parent = &self.actors[parent_index];
        // A minion spawns none of its own, or their number could grow without end.
        if parent.fighter.is_none() || parent_id(parent).is_some() {
            return;
        }
        let minions = self
            .actors
            .iter()
            .filter(|actor| parent_id(actor) == Some(parent.id));
        if minions.count() >= limit as usize {
            return;
        }
        let cast = &tick.rules.cast;
        let character = &cast.characters[kind];
        let mut random = self.random(tick.level, parent.id, RandomStream::MinionDirection);
        let angle = (random.f32() - 0.5) * SPAWN_ARC;
        let direction =
            Quat::from_axis_angle(parent.pawn.body.up, angle) * parent.pawn.body.heading;
        let distance = parent.hit_box(tick.rules).half_extents.x + character.width;
        let feet =
            parent.pawn.body.feet + direction * distance + parent.pawn.body.up * SPAWN_HEIGHT;
        let feel = tick.rules.feel_of(Some(character));
        let body = tick.level.place(&feel, feet, direction, self.tick);
        let brain = Brain::new(&body, tick.level.layout().difficulty);
        let fighter = Fighter {
            parent: Some(parent.id),
            ..Fighter::new(cast, kind, false, brain)
        };
        self.add_actor(parent.team, body, fighter);
    }
}

fn parent_id(actor: &Actor) -> Option<u32> {
    actor.fighter.as_ref()?.parent
}
