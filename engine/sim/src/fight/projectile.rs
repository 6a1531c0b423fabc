//! Shots in flight: balls that are swept along each tick's step, so that no speed takes one through a target.

use super::Crowd;
use super::effects::{Delivery, Effect};
use crate::body::carry;
use crate::world::Tick;
use crate::*;
use glam::Vec3;

/// The longest step over a planet between looks at the ground.
const STRIDE: f32 = 1.2;
/// A drip's radius against its shot's splat, and the furthest that one falls.
const DRIP_SIZE: f32 = 0.62;
const DRIP_FALL: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Its place among the cast's weapons.
    pub weapon: usize,
    pub owner: u32,
    /// It passes through its own team.
    pub team: Team,
    /// The planet whose curve it follows.
    pub planet: Option<usize>,
    pub damage: f32,
    /// Metres so far, and those at which it drips next.
    pub flown: f32,
    pub drip_at: f32,
}

impl Projectile {
    /// Moves it as if nothing were in the way.
    fn advance(&mut self, level: &Level, weapon: &Weapon, seconds: f32) {
        let up = level.up_at(self.position, self.planet);
        let (rise, across) = (self.velocity.dot(up), self.velocity.reject_from_normalized(up));
        let pull = if weapon.rolls { 0.0 } else { weapon.gravity * seconds };
        self.position = level.level_step(self.position, across * seconds, self.planet);
        let new_up = level.up_at(self.position, self.planet);
        self.position += new_up * (rise - pull / 2.0) * seconds;
        self.velocity = carry(across, up, new_up) + new_up * (rise - pull);
        self.flown += weapon.speed * seconds;
        if weapon.rolls
            && let Some(floor) = floor_under(level, self.position + new_up, self.planet, 0.0)
        {
            self.position = floor + new_up * (weapon.radius + 0.05);
        }
    }

    /// The share of the step from `from` at which it met the level, and the normal there.
    fn meets_level(&self, level: &Level, from: Vec3, time: f64) -> Option<(f32, Vec3)> {
        let (direction, length) = (self.position - from).normalize_and_length();
        let object = level
            .cast_ray_at_objects(from, direction, length, time)
            .map(|hit| (hit.distance / length.max(1e-6), hit.normal));
        let ground = level.planets().iter().find_map(|globe| {
            let height = |point: Vec3| {
                let (floor, normal) = globe.terrain.ground(point - globe.center);
                (point.distance(globe.center) - floor.max(globe.sea), normal)
            };
            let reach = globe.terrain.ceiling().max(globe.sea);
            let (under, normal) = (self.position.distance_squared(globe.center) < reach * reach)
                .then(|| height(self.position))
                .filter(|(height, _)| *height <= 0.0)?;
            let over = height(from).0.max(0.0);
            Some((over / (over - under).max(1e-6), normal))
        });
        object.into_iter().chain(ground).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl Weapon {
    /// The way that a shot would take, up to whatever of the level stops it.
    pub fn path(&self, level: &Level, planet: Option<usize>, from: Vec3, direction: Vec3, time: f64) -> Vec<Vec3> {
        let (velocity, team) = (direction * self.speed, Team::First);
        let mut shot = Projectile {
            position: from,
            velocity,
            weapon: 0,
            owner: 0,
            team,
            planet,
            damage: 0.0,
            flown: 0.0,
            drip_at: 0.0,
        };
        let mut path = vec![from];
        while shot.flown < self.range {
            let from = shot.position;
            shot.advance(level, self, STRIDE / self.speed);
            let wall = shot.meets_level(level, from, time);
            path.push(from.lerp(shot.position, wall.map_or(1.0, |(share, _)| share)));
            if wall.is_some() {
                break;
            }
        }
        path
    }
}

fn floor_under(level: &Level, point: Vec3, planet: Option<usize>, time: f64) -> Option<Vec3> {
    let (up, globe) = (level.up_at(point, planet), planet.map(|planet| &level.planets()[planet]));
    let ground = globe.map(|globe| globe.footing(point, 0.0)).filter(|ground| (point - *ground).dot(up) < DRIP_FALL);
    let object = level.cast_ray_at_objects(
        point,
        -up,
        ground.map_or(DRIP_FALL, |ground| (point - ground).dot(up).max(0.0)),
        time,
    );
    object.map(|hit| hit.point).or(ground)
}

impl World {
    pub(crate) fn fly_projectiles(&mut self, tick: &mut Tick<'_>, crowd: &Crowd, effects: &mut Vec<Delivery>) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            let weapon = &tick.rules.cast.weapons[shot.weapon];
            let parts = if shot.planet.is_some() { (weapon.speed * TICK / STRIDE).ceil() } else { 1.0 };
            self.shelter.frozen && shot.owner != self.player
                || (0..parts as u32).all(|_| self.fly(tick, crowd, effects, shot, TICK / parts))
        });
        self.shots = shots;
    }

    /// Returns whether it flies on.
    fn fly(
        &mut self,
        tick: &mut Tick<'_>,
        crowd: &Crowd,
        effects: &mut Vec<Delivery>,
        shot: &mut Projectile,
        seconds: f32,
    ) -> bool {
        let (level, cast, from, time) = (tick.level, &tick.rules.cast, shot.position, f64::from(self.tick + 1));
        let weapon = &cast.weapons[shot.weapon];
        shot.advance(level, weapon, seconds);
        let (step, wall) = (
            shot.position - from,
            shot.meets_level(level, from, time).filter(|_| !weapon.rolls || shot.planet.is_none()),
        );
        let mut struck = None::<(f32, usize)>;
        crowd.near(shot.team.other(), from + step / 2.0, step.length() / 2.0 + weapon.radius, |index, hit_box| {
            let share = hit_box
                .sweep_ball(from, step, weapon.radius)
                .filter(|share| wall.is_none_or(|(wall, _)| *share <= wall));
            struck = share
                .filter(|share| struck.is_none_or(|(first, _)| *share < first))
                .map(|share| (share, index))
                .or(struck);
        });

        let team = shot.team;
        let mut paint = |center: Vec3, radius: f32| {
            self.paint.splat(level, Splat { center, radius, core: cast.ink.core, team }, time)
        };
        if let Some((_, index)) = struck {
            let (to, by) = (self.actors[index].id, Some(shot.owner));
            effects.push(Delivery {
                to,
                by,
                effect: Effect::Damage { amount: shot.damage, way: shot.velocity.normalize_or_zero() },
            });
            effects.extend((weapon.slow < 1.0).then_some(Delivery {
                to,
                by,
                effect: Effect::Slow { factor: weapon.slow, ticks: ticks(weapon.slow_time) },
            }));
            effects.push(Delivery { to, by, effect: Effect::Paint { radius: weapon.splat * DRIP_SIZE, team } });
            return false;
        }
        if let Some((share, normal)) = wall {
            let (position, up) = (from + step * share, level.up_at(from, shot.planet));
            paint(position, weapon.splat);
            tick.events.push(Event {
                tick: self.tick,
                actor: shot.owner,
                team,
                position,
                up,
                way: normal,
                what: Happening::Impact { weapon: shot.weapon },
            });
            return false;
        }
        // One that has flown its range falls where it is.
        let spent = shot.flown >= weapon.range;
        if weapon.splat > 0.0 && (spent || weapon.drip > 0.0 && shot.flown >= shot.drip_at) {
            shot.drip_at += weapon.drip;
            floor_under(level, shot.position, shot.planet, time)
                .into_iter()
                .for_each(|floor| paint(floor, weapon.splat * if spent { 1.0 } else { DRIP_SIZE }));
        }
        !spent
    }
}
