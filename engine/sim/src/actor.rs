//! Someone in the world: the player, a bot or an enemy.

use crate::cast::{Cast, Character};
use crate::event::{Event, EventKind};
use crate::fighter::{CombatMode, Fighter};
use crate::gait::Gait;
use crate::rules::Rules;
use apsis_level::{Pawn, Team};
use apsis_movement::{Body, Cuboid, Feel, MoveKind};
use glam::{Mat3, Quat, Vec3};
use serde::Serialize;
use std::borrow::Cow;

/// The height of a diver's hit box, as a share of its own.
const DIVING_HEIGHT: f32 = 0.3;
/// The height of the muzzle as a share of the character's, and its least in metres.
const MUZZLE_HEIGHT: f32 = 0.62;
const MIN_MUZZLE_HEIGHT: f32 = 0.5;
/// The seconds in which a charge gets up to speed, and in which a stunned robot skids to a stop.
const CHARGE_START_TIME: f32 = 0.12;
const STUNNED_STOP_TIME: f32 = 0.22;
/// The share of that friction that acts on it in the air, unless it flies. Little, so that a knockback carries.
const STUNNED_AIR_FRICTION: f32 = 0.1;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Actor {
    /// Never used again, and rising through the world's list.
    pub id: u32,
    pub team: Team,
    pub pawn: Pawn,
    pub gait: Gait,
    /// An unarmed player has none.
    pub fighter: Option<Fighter>,
}

impl Actor {
    pub fn new(body: Body, tick: u32) -> Self {
        Self {
            id: 0,
            team: Team::First,
            pawn: Pawn::new(body, tick),
            gait: Gait::new(&body),
            fighter: None,
        }
    }

    /// Puts it somewhere else, standing at rest.
    pub(crate) fn put(&mut self, body: Body, tick: u32) {
        self.pawn.put(body, tick);
        self.reset_gait();
    }

    pub(crate) fn reset_gait(&mut self) {
        self.gait = Gait::new(&self.pawn.body);
    }

    pub fn character<'a>(&self, cast: &'a Cast) -> Option<&'a Character> {
        cast.characters.get(self.fighter.as_ref()?.kind)
    }

    /// Its character, unless that is an astronaut, who has the feel's size.
    fn robot<'a>(&self, cast: &'a Cast) -> Option<&'a Character> {
        self.character(cast)
            .filter(|character| !character.is_person())
    }

    /// It is a fighter, and not down.
    pub fn is_up(&self) -> bool {
        self.fighter
            .as_ref()
            .is_some_and(|fighter| fighter.down_until.is_none())
    }

    pub fn is_down(&self) -> bool {
        self.fighter.is_some() && !self.is_up()
    }

    pub fn is_diving(&self) -> bool {
        let moves = &self.pawn.body.moves;
        moves.is_performing(MoveKind::Dive) || moves.is_performing(MoveKind::WallSwim)
    }

    pub fn is_elite(&self) -> bool {
        self.fighter.as_ref().is_some_and(|fighter| fighter.elite)
    }

    pub fn flies(&self, cast: &Cast) -> bool {
        self.character(cast).and_then(Character::flight).is_some()
    }

    /// Whether it is warning of a charge, charging or stunned.
    pub fn combat_mode(&self) -> CombatMode {
        let fighter = self.fighter.as_ref();
        fighter.map_or(CombatMode::Free, |fighter| fighter.combat.mode)
    }

    /// The factor on a robot's height and width. It fits through whatever the rest of its kind do.
    pub fn scale(&self, cast: &Cast) -> f32 {
        if self.is_elite() {
            cast.elite.size
        } else {
            1.0
        }
    }

    /// How it moves on this tick.
    pub(crate) fn feel<'a>(&self, rules: &'a Rules) -> Cow<'a, Feel> {
        let mut feel = rules.feel_of(self.character(&rules.cast));
        let Some(robot) = self.robot(&rules.cast) else {
            return feel;
        };
        match self.combat_mode() {
            CombatMode::Charging => {
                let run = &mut feel.to_mut().run;
                run.speed = robot.charge.speed;
                run.start_time = CHARGE_START_TIME;
            }
            CombatMode::Stunned => {
                let run = &mut feel.to_mut().run;
                run.stop_time = STUNNED_STOP_TIME;
                if robot.flight().is_none() {
                    run.air_friction = STUNNED_AIR_FRICTION;
                }
            }
            CombatMode::Free | CombatMode::Windup => {}
        }
        feel
    }

    fn height(&self, rules: &Rules) -> f32 {
        self.robot(&rules.cast)
            .map_or(rules.feel.capsule(&self.pawn.body).full_height(), |robot| {
                robot.height * self.scale(&rules.cast)
            })
    }

    /// The box that it is hit in, and bumps others with.
    pub fn hit_box(&self, rules: &Rules) -> Cuboid {
        let body = &self.pawn.body;
        let width = self
            .robot(&rules.cast)
            .map_or(2.0 * rules.feel.body.radius, |robot| {
                robot.width * self.scale(&rules.cast)
            });
        let mut height = self.height(rules);
        if self.is_diving() {
            height *= DIVING_HEIGHT;
        }
        Cuboid {
            center: body.feet + body.axis * height / 2.0,
            rotation: Quat::from_mat3(&Mat3::from_cols(body.right(), body.axis, -body.heading)),
            half_extents: Vec3::new(width, height, width) / 2.0,
        }
    }

    /// Where its projectiles leave from, and what it sees from.
    pub fn muzzle(&self, rules: &Rules) -> Vec3 {
        let body = &self.pawn.body;
        body.feet + body.axis * (MUZZLE_HEIGHT * self.height(rules)).max(MIN_MUZZLE_HEIGHT)
    }

    /// An event at its feet.
    pub fn event(&self, tick: u32, kind: EventKind) -> Event {
        let body = &self.pawn.body;
        let travel = body.ground_velocity.normalize_or(body.heading);
        Event {
            tick,
            actor: self.id,
            team: self.team,
            position: body.feet,
            up: body.up,
            direction: body.moves.held_wall().map_or(travel, |wall| -wall.normal),
            kind,
        }
    }
}
