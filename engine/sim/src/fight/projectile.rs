//! Shots in flight: balls that are swept along each tick's step, so that no speed takes one through a target.

use super::Crowd;
use super::effects::{Delivery, Effect};
use crate::body::carry;
use crate::sharing::in_batches;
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
    /// Moves it as if nothing were in the way, and returns where it was.
    fn advance(&mut self, level: &Level, weapon: &Weapon, seconds: f32) -> Vec3 {
        let from = self.position;
        let up = level.up_at(self.position, self.planet);
        let rise = self.velocity.dot(up);
        let across = self.velocity.reject_from_normalized(up);
        let pull = if weapon.rolls {
            0.0
        } else {
            weapon.gravity * seconds
        };
        let ahead = from + across * seconds;
        let climb = (rise - pull / 2.0) * seconds;
        let new_up = level.up_at(ahead, self.planet);
        self.position = ahead + new_up * (climb - level.height_above(ahead, from, self.planet));
        self.velocity = carry(across, up, new_up) + new_up * (rise - pull);
        self.flown += weapon.speed * seconds;
        if weapon.rolls
            && let Some(floor) = floor_under(level, self.position + new_up, self.planet, 0.0)
        {
            self.position = floor + new_up * (weapon.radius + 0.05);
        }
        from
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
        object
            .into_iter()
            .chain(ground)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl Weapon {
    /// The way that a shot would take, up to whatever of the level stops it.
    pub fn path(
        &self,
        level: &Level,
        planet: Option<usize>,
        from: Vec3,
        direction: Vec3,
        time: f64,
    ) -> Vec<Vec3> {
        let velocity = direction * self.speed;
        let team = Team::First;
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
            let from = shot.advance(level, self, STRIDE / self.speed);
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
    let up = level.up_at(point, planet);
    let globe = planet.map(|planet| &level.planets()[planet]);
    let ground = globe
        .map(|globe| globe.footing(point, 0.0))
        .filter(|ground| (point - *ground).dot(up) < DRIP_FALL);
    let object = level.cast_ray_at_objects(
        point,
        -up,
        ground.map_or(DRIP_FALL, |ground| (point - ground).dot(up).max(0.0)),
        time,
    );
    object.map(|hit| hit.point).or(ground)
}

/// What a shot does to the world.
enum Mark {
    /// The actor at this place in the world's list.
    Struck(usize),
    /// The level, with its normal there.
    Wall(Vec3, Vec3),
    /// Paint of this radius falls on the floor.
    Drip(Vec3, f32),
}

impl Projectile {
    /// Settles a step from `from`, on which it may have met a wall. One that ends has flown for ever.
    fn settle(
        &mut self,
        tick: &Tick<'_>,
        crowd: &Crowd,
        time: f64,
        (from, wall): Step,
    ) -> Option<Mark> {
        let weapon = &tick.rules.cast.weapons[self.weapon];
        let step = self.position - from;
        let wall = wall.filter(|_| !weapon.rolls || self.planet.is_none());
        let mut struck = None::<(f32, usize)>;
        crowd.near(
            self.team.other(),
            from + step / 2.0,
            step.length() / 2.0 + weapon.radius,
            |index, hit_box| {
                let share = hit_box
                    .sweep_ball(from, step, weapon.radius)
                    .filter(|share| wall.is_none_or(|(wall, _)| *share <= wall));
                struck = share
                    .filter(|share| struck.is_none_or(|(first, _)| *share < first))
                    .map(|share| (share, index))
                    .or(struck);
            },
        );
        let wall = wall.map(|(share, normal)| Mark::Wall(from + step * share, normal));
        if let Some(mark) = struck.map(|(_, index)| Mark::Struck(index)).or(wall) {
            self.flown = f32::INFINITY;
            return Some(mark);
        }
        // One that has flown its range falls where it is.
        let spent = self.flown >= weapon.range;
        if weapon.splat > 0.0 && (spent || weapon.drip > 0.0 && self.flown >= self.drip_at) {
            self.drip_at += weapon.drip;
            let floor = floor_under(tick.level, self.position, self.planet, time)?;
            return Some(Mark::Drip(
                floor,
                weapon.splat * if spent { 1.0 } else { DRIP_SIZE },
            ));
        }
        None
    }
}

/// Where a step began, and the share of it at which it met the level, with the normal there.
type Step = (Vec3, Option<(f32, Vec3)>);

/// Moves shots through one tick, and returns what each did.
fn fly(
    shots: &mut [Projectile],
    tick: &Tick<'_>,
    crowd: &Crowd,
    time: f64,
) -> Vec<(Projectile, Mark)> {
    let level = tick.level;
    let weapons = &tick.rules.cast.weapons;
    let mut marks = Vec::new();
    let parts = |shot: &Projectile| {
        if shot.planet.is_some() {
            (weapons[shot.weapon].speed * TICK / STRIDE) as u32 + 1
        } else {
            1
        }
    };
    let advance = |shot: &mut Projectile| {
        shot.advance(level, &weapons[shot.weapon], TICK / parts(shot) as f32)
    };
    let look = |(shot, from): (&Projectile, Vec3)| (from, shot.meets_level(level, from, time));
    // Each stage of the first part runs over all the shots, which lets the CPU work on several at once.
    let starts: Vec<_> = shots.iter_mut().map(advance).collect();
    let firsts: Vec<Step> = shots.iter().zip(starts).map(look).collect();
    for (shot, first) in shots.iter_mut().zip(firsts) {
        marks.extend(
            shot.settle(tick, crowd, time, first)
                .map(|mark| (*shot, mark)),
        );
        for _ in 1..parts(shot) {
            if shot.flown < weapons[shot.weapon].range {
                let from = advance(shot);
                marks.extend(
                    shot.settle(tick, crowd, time, look((shot, from)))
                        .map(|mark| (*shot, mark)),
                );
            }
        }
    }
    marks
}

impl World {
    pub(crate) fn fly_projectiles(
        &mut self,
        tick: &mut Tick<'_>,
        crowd: &Crowd,
        effects: &mut Vec<Delivery>,
    ) {
        let level = tick.level;
        let cast = &tick.rules.cast;
        let time = f64::from(self.tick + 1);
        let held: Vec<_> = self
            .shots
            .extract_if(.., |shot| self.shelter.frozen && shot.owner != self.player)
            .collect();
        let load = self.shots.len();
        for (shot, mark) in in_batches(&mut self.shots, (100, load), |_, shots| {
            fly(shots, tick, crowd, time)
        }) {
            let weapon = &cast.weapons[shot.weapon];
            let team = shot.team;
            let mut paint = |center: Vec3, radius: f32| {
                self.paint.splat(
                    level,
                    Splat {
                        center,
                        radius,
                        core: cast.ink.core,
                        team,
                    },
                    time,
                );
            };
            match mark {
                Mark::Struck(index) => {
                    let all = [
                        Some(Effect::Damage {
                            amount: shot.damage,
                            way: shot.velocity.normalize_or_zero(),
                        }),
                        (weapon.slow < 1.0).then_some(Effect::Slow {
                            factor: weapon.slow,
                            ticks: ticks(weapon.slow_time),
                        }),
                        Some(Effect::Paint {
                            radius: weapon.splat * DRIP_SIZE,
                            team,
                        }),
                    ];
                    let to = self.actors[index].id;
                    let by = Some(shot.owner);
                    effects.extend(all.into_iter().flatten().map(|effect| Delivery {
                        to,
                        by,
                        effect,
                    }));
                }
                Mark::Wall(position, way) => {
                    paint(position, weapon.splat);
                    let up = level.up_at(position, shot.planet);
                    let what = Happening::Impact {
                        weapon: shot.weapon,
                    };
                    tick.events.push(Event {
                        tick: self.tick,
                        actor: shot.owner,
                        team,
                        position,
                        up,
                        way,
                        what,
                    });
                }
                Mark::Drip(floor, radius) => paint(floor, radius),
            }
        }
        self.shots
            .retain(|shot| shot.flown < cast.weapons[shot.weapon].range);
        self.shots.extend(held);
    }
}
