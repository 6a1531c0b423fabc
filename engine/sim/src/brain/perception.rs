//! What a bot can find out about the world: who is near, line of sight, directions and paint.

use super::team_index::TeamIndex;
use crate::actor::Actor;
use crate::cast::Weapon;
use crate::nav_cache::NavCache;
use crate::rules::Rules;
use crate::world::World;
use apsis_level::{Level, Team};
use apsis_movement::Solid;
use apsis_nav::NavMesh;
use glam::Vec3;

/// Metres above the viewer's muzzle at which a line of sight starts.
const EYE_HEIGHT: f32 = 0.4;
/// Metres above the other actor's muzzle at which a line of sight ends.
const SIGHTED_HEIGHT: f32 = 0.3;
/// A point straight below or above and more than these metres away is taken to be on the far side of a planet.
const MIN_ANTIPODE_DISTANCE: f32 = 3.0;
/// The length in metres of the ray that finds the floor, from a metre above a point.
const FLOOR_RAY_LENGTH: f32 = 2.5;

/// A read-only view of the world, from one actor.
pub struct Perception<'a> {
    pub(super) world: &'a World,
    pub(super) level: &'a Level,
    pub(super) rules: &'a Rules,
    pub(super) actor: &'a Actor,
    nav: &'a NavCache,
    teams: &'a TeamIndex,
}

impl<'a> Perception<'a> {
    pub fn new(
        world: &'a World,
        level: &'a Level,
        rules: &'a Rules,
        nav: &'a NavCache,
        teams: &'a TeamIndex,
        actor_index: usize,
    ) -> Self {
        Self {
            world,
            level,
            rules,
            actor: &world.actors[actor_index],
            nav,
            teams,
        }
    }

    pub(super) fn nav_mesh(&self) -> &'a NavMesh {
        self.nav.grid(self.level)
    }

    pub(super) fn now(&self) -> u32 {
        self.world.tick
    }

    pub(super) fn feet(&self) -> Vec3 {
        self.actor.pawn.body.feet
    }

    pub(super) fn up(&self) -> Vec3 {
        self.actor.pawn.body.up
    }

    pub(super) fn is_grounded(&self) -> bool {
        self.actor.pawn.body.is_grounded()
    }

    /// The living fighters of the actor's team, itself included.
    pub(super) fn teammates(&self) -> impl Iterator<Item = &'a Actor> + use<'a> {
        let world = self.world;
        self.teams
            .members(self.actor.team)
            .map(|index| &world.actors[index])
    }

    /// It includes the actor itself.
    pub(super) fn teammates_within(
        &self,
        radius: f32,
    ) -> impl Iterator<Item = &'a Actor> + use<'a> {
        self.members_within(self.actor.team, radius)
    }

    pub(super) fn enemies_within(&self, radius: f32) -> impl Iterator<Item = &'a Actor> + use<'a> {
        self.members_within(self.actor.team.other(), radius)
    }

    fn members_within(&self, team: Team, radius: f32) -> impl Iterator<Item = &'a Actor> + use<'a> {
        let world = self.world;
        self.teams
            .members_within(team, self.feet(), radius)
            .map(|index| &world.actors[index])
    }

    pub(super) fn equipped_weapon(&self) -> Option<&'a Weapon> {
        let index = self.actor.fighter.as_ref()?.loadout.equipped()?;
        self.rules.cast.weapons.get(index)
    }

    /// The level and a storm block a line of sight; other characters and projectiles do not.
    pub(super) fn has_line_of_sight(&self, other: &Actor) -> bool {
        let eye = self.actor.muzzle(self.rules) + self.up() * EYE_HEIGHT;
        let sighted = other.muzzle(self.rules) + other.pawn.body.up * SIGHTED_HEIGHT;
        let (direction, distance) = (sighted - eye).normalize_and_length();
        distance <= self.level.visibility(eye, self.now())
            && self
                .level
                .cast_ray_with_scenery(eye, direction, distance, self.now().into())
                .is_none()
    }

    /// The offset to a point along the ground. To the far side of a planet every direction is as
    /// good as another, so the actor keeps its heading.
    pub(super) fn offset_to(&self, point: Vec3) -> Vec3 {
        let offset = self
            .actor
            .pawn
            .body
            .gravity
            .horizontal_offset(self.feet(), point);
        if offset == Vec3::ZERO && point.distance(self.feet()) > MIN_ANTIPODE_DISTANCE {
            self.actor.pawn.body.heading * point.distance(self.feet())
        } else {
            offset
        }
    }

    /// The team whose paint is on the floor near a point.
    pub(super) fn paint_at(&self, point: Vec3) -> Option<Team> {
        let time = f64::from(self.now());
        let paint = &self.world.paint;
        if let Some(planet) = self.level.planet_index(self.actor.pawn.body.gravity) {
            return paint.owner_at(self.level, Solid::Planet(planet), point, time);
        }
        let floor = self
            .level
            .cast_ray(point + Vec3::Y, Vec3::NEG_Y, FLOOR_RAY_LENGTH, time)?;
        paint.owner_at(self.level, floor.solid, floor.point, time)
    }

    pub(super) fn has_friendly_paint(&self, point: Vec3) -> bool {
        self.paint_at(point) == Some(self.actor.team)
    }

    /// At the very point that the step will ask about.
    pub(super) fn stands_on_friendly_paint(&self) -> bool {
        let owner = self.actor.pawn.body.ground.and_then(|ground| {
            let paint = &self.world.paint;
            paint.owner_of_contact(self.level, ground, self.now().into())
        });
        owner == Some(self.actor.team)
    }

    /// Whether the navigation grid has a node within `radius` of a point.
    pub(super) fn has_floor_near(&self, point: Vec3, radius: f32) -> bool {
        self.nav_mesh().nodes_within(point, radius).next().is_some()
    }
}
