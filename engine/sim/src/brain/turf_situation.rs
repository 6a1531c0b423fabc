//! What a turf player's decisions on one tick are made from.

use super::path_following::StuckTicks;
use super::perception::Perception;
use super::turf_skill::TurfSkill;
use crate::cast::{Character, Weapon};
use crate::fighter::Fighter;
use apsis_movement::{Button, Intent};
use glam::Vec3;

/// With less than this fraction of a tank to spare after a shot it goes to refill, and it stays under
/// until it has [`REFILLED_INK`].
const LOW_INK: f32 = 0.07;
const REFILLED_INK: f32 = 0.9;

pub(super) struct Situation<'a> {
    pub perception: &'a Perception<'a>,
    pub character: &'a Character,
    pub fighter: &'a Fighter,
    pub skill: TurfSkill,
    pub stuck: StuckTicks,
    /// The movement that follows the path. It is zero while it holds a perch.
    pub path_movement: Vec3,
}

impl Perception<'_> {
    pub(super) fn has_charger(&self) -> bool {
        self.equipped_weapon().is_some_and(Weapon::is_charger)
    }

    /// The metres by which a point is over its feet.
    pub(super) fn rise_to(&self, point: Vec3) -> f32 {
        self.actor
            .pawn
            .body
            .gravity
            .height_above(point, self.feet())
    }

    pub(super) fn is_on_planet(&self) -> bool {
        self.actor.pawn.body.gravity.is_curved()
    }
}

impl Situation<'_> {
    /// How far its weapon shoots, in metres.
    pub fn reach(&self) -> f32 {
        self.perception.equipped_weapon().map_or(0.0, Weapon::reach)
    }

    pub fn needs_ink(&self) -> bool {
        let cost = self
            .perception
            .equipped_weapon()
            .map_or(0.0, |weapon| weapon.ink);
        let mut wanted = (LOW_INK + cost).min(1.0);
        if self.perception.actor.is_diving() {
            wanted = wanted.max(REFILLED_INK);
        }
        self.fighter.ink < wanted
    }

    pub fn can_dive(&self) -> bool {
        self.perception.is_grounded() && self.perception.has_friendly_paint(self.perception.feet())
    }

    pub fn steer(&self, movement: Vec3, facing: Vec3) -> Intent {
        self.perception
            .steer(movement, facing, self.skill.turn_rate)
    }

    /// It surfaces while it pushes into a wall, which it might otherwise swim up.
    pub fn swim(&self, movement: Vec3, facing: Vec3) -> Intent {
        let body = &self.perception.actor.pawn.body;
        let intent = self.steer(movement, facing);
        let wall = body
            .moves
            .touched_wall()
            .map(|wall| wall.contact)
            .or(body.wall);
        if wall.is_some_and(|wall| wall.normal.dot(movement) < 0.0) {
            intent
        } else {
            intent.holding(Button::Dive, false)
        }
    }

    /// Shoots to paint something near, for which a charger is let go at once.
    pub fn splash(&self, intent: Intent, point: Vec3) -> Intent {
        let mut intent = self.perception.shoot_at(intent, point);
        if self.perception.charge().is_some() {
            intent.held = intent.held.without(Button::Fire);
        }
        intent
    }
}
