//! Stomping in the game: whom a character can come down on, and what that does to them.

use super::death::DOWN_SECONDS;
use super::effect::{Effect, PendingEffect};
use crate::actor::Actor;
use crate::rules::Rules;
use crate::world::World;
use apsis_level::{Layout, Objective, Team};
use apsis_movement::{Body, Cuboid, Feel, MoveKind, ticks};

/// The factor on a stomp's damage out of a ground pound.
const GROUND_POUND_FACTOR: f32 = 2.0;

/// The living fighters that one team can stomp on. There are none unless the feel stomps.
#[derive(Default)]
pub struct StompTargets {
    pub(crate) hit_boxes: Vec<Cuboid>,
    /// Of their actors, in the same order.
    ids: Vec<u32>,
}

impl StompTargets {
    pub fn of(world: &World, rules: &Rules, stomper: Team) -> Self {
        Self::among(enemies(world, rules, stomper), rules)
    }

    fn among<'a>(actors: impl Iterator<Item = &'a Actor>, rules: &Rules) -> Self {
        let mut targets = Self::default();
        for actor in actors.filter(|actor| actor.is_up()) {
            targets.hit_boxes.push(actor.hit_box(rules));
            targets.ids.push(actor.id);
        }
        targets
    }

    /// What `stomper` does to the target at an index, having just come down on it.
    pub(crate) fn effects(&self, index: usize, stomper: &Actor, feel: &Feel) -> [PendingEffect; 2] {
        let hit = Effect::Damage {
            amount: damage(feel, &stomper.pawn.body),
            direction: -stomper.pawn.body.up,
        };
        [hit, Effect::Stagger { ticks: 0 }].map(|effect| PendingEffect {
            target: self.ids[index],
            source: Some(stomper.id),
            effect,
        })
    }
}

fn enemies<'a>(world: &'a World, rules: &Rules, team: Team) -> impl Iterator<Item = &'a Actor> {
    let stomps = rules.feel.has(MoveKind::Stomp);
    let actors = if stomps { &world.actors[..] } else { &[] };
    actors.iter().filter(move |actor| actor.team != team)
}

fn damage(feel: &Feel, stomper: &Body) -> f32 {
    if stomper.is_performing(MoveKind::GroundPound) {
        feel.stomp.damage * GROUND_POUND_FACTOR
    } else {
        feel.stomp.damage
    }
}

impl World {
    /// Whether enemies are there to be bounced off. Any may then be needed as a step, so all come back.
    pub(super) fn are_enemies_steps(&self, layout: &Layout, feel: &Feel) -> bool {
        layout.game.objective == Objective::Course
            && feel.has(MoveKind::Stomp)
            && self.player().fighter.is_none()
    }
}

/// The player's enemies, for a player who is moved on the side. They stay where they are, and fall
/// and come back as they would in play.
pub struct StompForecast<'a> {
    rules: &'a Rules,
    enemies: Vec<Actor>,
    are_steps: bool,
}

impl<'a> StompForecast<'a> {
    pub fn new(world: &World, rules: &'a Rules) -> Self {
        Self {
            rules,
            enemies: enemies(world, rules, world.player().team)
                .cloned()
                .collect(),
            are_steps: world.are_enemies_steps(&rules.layout, &rules.feel),
        }
    }

    pub fn targets(&self) -> StompTargets {
        StompTargets::among(self.enemies.iter(), self.rules)
    }

    /// Call after the step of each tick. `stomped` indexes the targets that the step was given.
    pub fn advance(&mut self, tick: u32, stomped: Option<usize>, stomper: &Body) {
        let mut standing = self.enemies.iter_mut().filter(|enemy| enemy.is_up());
        if let Some(enemy) = stomped.and_then(|index| standing.nth(index))
            && let Some(fighter) = &mut enemy.fighter
        {
            fighter.health -= damage(&self.rules.feel, stomper);
            if fighter.health <= 0.0 {
                fighter.down_until = Some(tick + ticks(DOWN_SECONDS));
                fighter.comes_back = self.are_steps;
            }
        }
        for enemy in &mut self.enemies {
            if let Some(fighter) = &mut enemy.fighter
                && fighter.comes_back
                && fighter.down_until.is_some_and(|until| until <= tick)
            {
                fighter.revive(&self.rules.cast);
            }
        }
    }
}
