//! Moves every projectile through a tick, and turns what they hit into effects, paint and events.
//!
//! Each is a sphere swept along its step, so that no speed tunnels through a target. Moving only
//! reads the world, so it runs in parallel; the impacts are then applied in order.

use super::broadphase::Broadphase;
use super::effect::{Effect, PendingEffect};
use super::projectile::{LevelHit, MAX_STEP_LENGTH, Projectile, floor_under};
use crate::cast::Weapon;
use crate::event::{Event, EventKind};
use crate::parallel::flat_map_batches;
use crate::world::{TickContext, World};
use apsis_level::{Level, Splat, Team};
use apsis_movement::{TICK, ticks};
use glam::Vec3;

/// Projectiles in one batch of parallel work.
const BATCH_SIZE: usize = 100;
/// The radius of a drip, and of the splat under an actor that is hit, as a fraction of the weapon's splat.
const DRIP_RADIUS_FRACTION: f32 = 0.62;

/// What a projectile does to the world.
enum Impact {
    Actor {
        index: usize,
    },
    Level {
        position: Vec3,
        normal: Vec3,
    },
    /// Paint falls from it to the floor.
    Drip {
        position: Vec3,
        radius: f32,
    },
}

/// A step that has just been made, which ends at the projectile's position.
#[derive(Clone, Copy)]
struct Step {
    start: Vec3,
    level_hit: Option<LevelHit>,
}

/// What moving projectiles reads.
struct ProjectileMover<'a> {
    level: &'a Level,
    weapons: &'a [Weapon],
    broadphase: &'a Broadphase,
    /// The end of the tick, in ticks.
    time: f64,
}

impl World {
    pub(crate) fn update_projectiles(
        &mut self,
        tick: &mut TickContext<'_>,
        broadphase: &Broadphase,
        effects: &mut Vec<PendingEffect>,
    ) {
        let weapons = &tick.rules.cast.weapons;
        let time = f64::from(self.tick + 1);
        let mover = ProjectileMover {
            level: tick.level,
            weapons,
            broadphase,
            time,
        };
        let frozen: Vec<_> = self
            .projectiles
            .extract_if(.., |projectile| {
                self.cheats.frozen && projectile.owner != self.player
            })
            .collect();
        let count = self.projectiles.len();
        let impacts = flat_map_batches(&mut self.projectiles, BATCH_SIZE, count, |_, batch| {
            mover.move_batch(batch)
        });
        for (projectile, impact) in impacts {
            let weapon = &weapons[projectile.weapon];
            match impact {
                Impact::Actor { index } => {
                    self.hit_actor(tick, &projectile, index, effects);
                }
                Impact::Level { position, normal } => {
                    self.splat_paint(tick, projectile.team, position, weapon.splat, time);
                    tick.events.push(Event {
                        tick: self.tick,
                        actor: projectile.owner,
                        team: projectile.team,
                        position,
                        up: projectile.gravity.up_at(position),
                        direction: normal,
                        kind: EventKind::Impact {
                            weapon: projectile.weapon,
                        },
                    });
                }
                Impact::Drip { position, radius } => {
                    self.splat_paint(tick, projectile.team, position, radius, time);
                }
            }
        }
        self.projectiles
            .retain(|projectile| projectile.distance_flown < weapons[projectile.weapon].range);
        self.projectiles.extend(frozen);
    }

    fn hit_actor(
        &mut self,
        tick: &mut TickContext<'_>,
        projectile: &Projectile,
        index: usize,
        effects: &mut Vec<PendingEffect>,
    ) {
        let cast = &tick.rules.cast;
        let actor = &mut self.actors[index];
        if !actor.blocks(cast, self.tick, projectile.velocity) {
            queue_hit_effects(
                projectile,
                &cast.weapons[projectile.weapon],
                actor.id,
                effects,
            );
            return;
        }
        tick.events.push(Event {
            position: projectile.position,
            direction: projectile.velocity.normalize_or_zero(),
            ..actor.event(self.tick, EventKind::Blocked)
        });
        actor.wear_shield(tick, self.tick, projectile.damage);
    }

    fn splat_paint(
        &mut self,
        tick: &TickContext<'_>,
        team: Team,
        center: Vec3,
        radius: f32,
        time: f64,
    ) {
        let core = tick.rules.cast.ink.core;
        self.paint.splat(
            tick.level,
            Splat {
                center,
                radius,
                core,
                team,
            },
            time,
        );
    }
}

fn queue_hit_effects(
    projectile: &Projectile,
    weapon: &Weapon,
    target: u32,
    effects: &mut Vec<PendingEffect>,
) {
    let source = Some(projectile.owner);
    let mut queue = |effect| {
        effects.push(PendingEffect {
            target,
            source,
            effect,
        });
    };
    queue(Effect::Damage {
        amount: projectile.damage,
        direction: projectile.velocity.normalize_or_zero(),
    });
    if weapon.slow < 1.0 {
        queue(Effect::Slow {
            speed_factor: weapon.slow,
            ticks: ticks(weapon.slow_time),
        });
    }
    queue(Effect::Paint {
        radius: weapon.splat * DRIP_RADIUS_FRACTION,
        team: projectile.team,
    });
}

impl ProjectileMover<'_> {
    /// Returns each impact, with its projectile as it was at that moment.
    fn move_batch(&self, projectiles: &mut [Projectile]) -> Vec<(Projectile, Impact)> {
        // Each stage of the first substep runs over the whole batch, which lets the CPU overlap the work on several.
        let starts: Vec<_> = projectiles
            .iter()
            .map(|projectile| projectile.position)
            .collect();
        for projectile in projectiles.iter_mut() {
            self.integrate_substep(projectile);
        }
        let first_steps: Vec<_> = projectiles
            .iter()
            .zip(starts)
            .map(|(projectile, start)| self.sweep_level(projectile, start))
            .collect();

        let mut impacts = Vec::new();
        for (projectile, first_step) in projectiles.iter_mut().zip(first_steps) {
            if let Some(impact) = self.resolve(projectile, first_step) {
                impacts.push((*projectile, impact));
            }
            for _ in 1..self.substeps(projectile) {
                if projectile.distance_flown >= self.weapons[projectile.weapon].range {
                    break;
                }
                let start = projectile.position;
                self.integrate_substep(projectile);
                let step = self.sweep_level(projectile, start);
                if let Some(impact) = self.resolve(projectile, step) {
                    impacts.push((*projectile, impact));
                }
            }
        }
        impacts
    }

    fn substeps(&self, projectile: &Projectile) -> u32 {
        if projectile.gravity.is_curved() {
            (self.weapons[projectile.weapon].speed * TICK / MAX_STEP_LENGTH) as u32 + 1
        } else {
            1
        }
    }

    fn integrate_substep(&self, projectile: &mut Projectile) {
        let seconds = TICK / self.substeps(projectile) as f32;
        projectile.integrate(self.level, &self.weapons[projectile.weapon], seconds);
    }

    fn sweep_level(&self, projectile: &Projectile, start: Vec3) -> Step {
        Step {
            start,
            level_hit: projectile.sweep_level(self.level, start, self.time),
        }
    }

    /// Finds what a step hit first, which ends the projectile, or else lets it drip.
    fn resolve(&self, projectile: &mut Projectile, mut step: Step) -> Option<Impact> {
        let weapon = &self.weapons[projectile.weapon];
        // On a planet the level never stops a rolling projectile.
        if weapon.rolls && projectile.gravity.is_curved() {
            step.level_hit = None;
        }
        let impact = if let Some(index) = self.sweep_actors(projectile, weapon, step) {
            Impact::Actor { index }
        } else if let Some(hit) = step.level_hit {
            let position = step.start + (projectile.position - step.start) * hit.fraction;
            Impact::Level {
                position,
                normal: hit.normal,
            }
        } else {
            return self.drip(projectile, weapon);
        };
        projectile.distance_flown = f32::INFINITY;
        Some(impact)
    }

    /// The index of the first enemy that a step hits before it hits the level.
    fn sweep_actors(&self, projectile: &Projectile, weapon: &Weapon, step: Step) -> Option<usize> {
        let displacement = projectile.position - step.start;
        let center = step.start + displacement / 2.0;
        let radius = displacement.length() / 2.0 + weapon.radius;
        let mut first_actor = None;
        let mut first_fraction = f32::INFINITY;
        self.broadphase
            .query_sphere(projectile.team.other(), center, radius, |proxy| {
                if let Some(fraction) =
                    proxy
                        .hit_box
                        .cast_sphere(step.start, displacement, weapon.radius)
                    && fraction < first_fraction
                    && step.level_hit.is_none_or(|hit| fraction <= hit.fraction)
                {
                    first_actor = Some(proxy.actor_index);
                    first_fraction = fraction;
                }
            });
        first_actor
    }

    /// A projectile drips at intervals, and at the end of its range all of it falls.
    fn drip(&self, projectile: &mut Projectile, weapon: &Weapon) -> Option<Impact> {
        let is_spent = projectile.distance_flown >= weapon.range;
        let is_drip_due =
            weapon.drip > 0.0 && projectile.distance_flown >= projectile.next_drip_distance;
        if weapon.splat <= 0.0 || !(is_spent || is_drip_due) {
            return None;
        }
        projectile.next_drip_distance += weapon.drip;
        let position = floor_under(
            self.level,
            projectile.position,
            projectile.gravity,
            self.time,
        )?;
        let radius = if is_spent {
            weapon.splat
        } else {
            weapon.splat * DRIP_RADIUS_FRACTION
        };
        Some(Impact::Drip { position, radius })
    }
}
