//! Bringing back those who are down, and taking away those who never come back.

use super::data::{TickContext, World};
use crate::actor::Actor;
use crate::brain::Brain;
use crate::cast::Character;
use apsis_level::RespawnRule;
use apsis_movement::Body;
use glam::Vec3;

/// Those who come back to one base stand in a row of this many, these metres apart.
const PLACES_AT_A_BASE: u32 = 3;
const PLACE_SPACING: f32 = 1.2;

impl World {
    pub(super) fn respawn_actors(&mut self, tick: &TickContext<'_>) {
        let rule = tick.level.layout().game.rules().respawning;
        let cast = &tick.rules.cast;
        // The player's first actor stays too, as the one to fall back on.
        self.actors.retain(|actor| {
            let returns_to_its_team = || {
                rule == RespawnRule::Teams
                    && actor.character(cast).is_some_and(Character::is_person)
            };
            !actor.is_down()
                || actor.id == 0
                || actor.id == self.player
                || comes_back(actor)
                || returns_to_its_team()
        });
        let next_tick = self.tick + 1;
        for actor in &mut self.actors {
            let is_due = actor
                .fighter
                .as_ref()
                .and_then(|fighter| fighter.down_until)
                .is_some_and(|until| until <= self.tick);
            if !is_due || (rule == RespawnRule::Never && !comes_back(actor)) {
                continue;
            }
            let body = respawned_body(tick, actor, next_tick);
            actor.put(body, next_tick);
            if let Some(fighter) = &mut actor.fighter {
                fighter.revive(cast);
                fighter.brain = Brain::new(&body, fighter.brain.difficulty);
            }
        }
    }
}

fn comes_back(actor: &Actor) -> bool {
    let fighter = actor.fighter.as_ref();
    fighter.is_some_and(|fighter| fighter.comes_back)
}

/// At a base of its team, or else at its spawn point, its checkpoint or the start.
fn respawned_body(tick: &TickContext<'_>, actor: &Actor, now: u32) -> Body {
    let level = tick.level;
    let feel = &*tick.rules.feel_of(actor.character(&tick.rules.cast));
    let bases: Vec<_> = level
        .layout()
        .bases
        .iter()
        .filter(|base| base.team == actor.team)
        .collect();
    if !bases.is_empty() && !comes_back(actor) {
        let base = bases[actor.id as usize % bases.len()];
        let right = level.orientation_at(base.position, base.facing) * Vec3::X;
        let place = (actor.id % PLACES_AT_A_BASE) as f32 - (PLACES_AT_A_BASE / 2) as f32;
        return level.place_facing(
            feel,
            base.position + right * place * PLACE_SPACING,
            base.facing,
            now,
        );
    }
    if let Some(index) = actor
        .fighter
        .as_ref()
        .and_then(|fighter| fighter.spawn_point)
    {
        let point = &level.layout().spawn_points[index];
        return level.place_facing(feel, point.position, point.facing, now);
    }
    level.spawn(feel, actor.pawn.checkpoint, now)
}
