//! Spawns the projectiles of one volley, in a weapon's fan and scatter.

use super::projectile::Projectile;
use crate::cast::Weapon;
use crate::random::RandomStream;
use crate::world::{TickContext, World};
use fastrand::Rng;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

/// With this many projectiles in flight, weapons fire blanks.
const MAX_PROJECTILES: usize = 40_000;
/// A fan wider than these degrees is fired level, whatever the aim's pitch.
const MAX_PITCHED_FAN_DEGREES: f32 = 180.0;
/// A projectile first drips at a random fraction of its weapon's drip spacing: at least the first of
/// these, and up to the second more.
const MIN_FIRST_DRIP: f32 = 0.15;
const FIRST_DRIP_VARIATION: f32 = 0.85;

impl World {
    /// `shooter` indexes the actors, and `weapon_index` the cast's weapons.
    pub(super) fn fire_volley(
        &mut self,
        tick: &TickContext<'_>,
        shooter: usize,
        weapon_index: usize,
        origin: Vec3,
        aim: Vec3,
    ) {
        let actor = &self.actors[shooter];
        let cast = &tick.rules.cast;
        let weapon = &cast.weapons[weapon_index];
        let gravity = tick
            .level
            .gravity_following(origin, actor.pawn.body.gravity);
        let pattern = FiringPattern::new(weapon, aim, gravity.up_at(origin));
        let damage = actor.fighter.as_ref().map_or(weapon.damage, |fighter| {
            fighter.boosted_damage(cast, weapon.damage)
        });
        let mut random = self.random(tick.level, actor.id, RandomStream::Volley);
        for index in 0..weapon.count {
            if self.projectiles.len() >= MAX_PROJECTILES {
                break;
            }
            let direction = pattern.direction(index, &mut random);
            let drip_at = weapon.drip * (MIN_FIRST_DRIP + FIRST_DRIP_VARIATION * random.f32());
            self.projectiles.push(Projectile {
                position: origin,
                velocity: direction * weapon.speed,
                weapon: weapon_index,
                owner: actor.id,
                team: actor.team,
                gravity,
                damage,
                distance_flown: 0.0,
                next_drip_distance: drip_at,
            });
        }
    }
}

/// The directions of one volley's projectiles.
struct FiringPattern<'a> {
    weapon: &'a Weapon,
    aim: Vec3,
    /// With `aim`, these make an orthonormal basis.
    tangent: Vec3,
    bitangent: Vec3,
    up: Vec3,
    /// Radians between neighbours in the fan.
    fan_step: f32,
}

impl<'a> FiringPattern<'a> {
    fn new(weapon: &'a Weapon, aim: Vec3, up: Vec3) -> Self {
        let (tangent, bitangent) = aim.any_orthonormal_pair();
        // A full ring has one gap more, or its last projectile would lie on its first.
        let gaps = if weapon.fan < 360.0 {
            weapon.count as f32 - 1.0
        } else {
            weapon.count as f32
        };
        Self {
            weapon,
            aim,
            tangent,
            bitangent,
            up,
            fan_step: weapon.fan.to_radians() / gaps.max(1.0),
        }
    }

    fn direction(&self, index: u32, random: &mut Rng) -> Vec3 {
        let mut direction = self.scattered_aim(random);
        if self.weapon.rolls || self.weapon.fan > MAX_PITCHED_FAN_DEGREES {
            direction = direction
                .reject_from_normalized(self.up)
                .normalize_or(self.tangent);
        }
        let steps_from_middle = index as f32 - (self.weapon.count - 1) as f32 / 2.0;
        Quat::from_axis_angle(self.up, self.fan_step * steps_from_middle) * direction
    }

    /// A random direction in the weapon's cone. The square root spreads them evenly over its disc.
    fn scattered_aim(&self, random: &mut Rng) -> Vec3 {
        let deviation = self.weapon.scatter.to_radians() * random.f32().sqrt();
        let azimuth = random.f32() * TAU;
        let axis = self.tangent * libm::cosf(azimuth) + self.bitangent * libm::sinf(azimuth);
        Quat::from_axis_angle(axis, deviation) * self.aim
    }
}
