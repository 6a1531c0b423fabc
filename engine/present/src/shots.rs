//! Shots in flight, and the warnings that come before them.

use crate::{Ink, Picture};
use apsis_params::Color;
use apsis_scene::Particle;
use apsis_sim::{Team, Weapon};
use glam::{Quat, Vec3};

/// Within this many metres a shot has a body that casts a shadow; beyond, it is only a light.
const SOLID_WITHIN: f32 = 40.0;
/// A weapon whose shots are faster than this shows a beam as it winds up.
const BEAM_SPEED: f32 = 45.0;

impl Picture<'_> {
    pub(crate) fn shot_color(&self, weapon: &Weapon, team: Team) -> Vec3 {
        if weapon.color == Color::WHITE {
            self.team_color(team)
        } else {
            weapon.color.linear()
        }
    }

    pub(crate) fn add_shots(&mut self) {
        let world = &self.moment.state.world;
        let cast = &self.moment.state.rules.cast;
        let eye = self.scene.camera.eye;
        let behind = if world.shelter.frozen {
            0.0
        } else {
            -self.moment.since(world.tick)
        };
        for shot in &world.shots {
            let weapon = &cast.weapons[shot.weapon];
            let (way, speed) = shot.velocity.normalize_and_length();
            let position = shot.position - shot.velocity * behind;
            let flown = shot.flown - speed * behind;
            if flown < 0.7 {
                continue;
            }
            let color = self.shot_color(weapon, shot.team);
            let hostile = shot.team != world.player().team;
            // A hostile shot has a white-hot core, which makes it the brightest thing in the picture.
            let light = color / color.max_element().max(0.05) * if hostile { 1.7 } else { 1.2 };
            let tail = -way * (speed * 0.045).min(flown - 0.7);
            self.scene.particles.push(Particle {
                position,
                radius: weapon.radius * if hostile { 1.1 } else { 0.8 },
                tail,
                color: light.extend(1.0),
                is_spark: true,
            });
            if hostile {
                let core = Particle {
                    position: position + (eye - position).normalize_or_zero() * weapon.radius * 2.0,
                    radius: weapon.radius * 0.55,
                    tail: tail * 0.4,
                    color: (color * 3.0 + 2.0).extend(1.0),
                    is_spark: true,
                };
                self.scene.particles.push(core);
            }
            if (2.0..SOLID_WITHIN).contains(&position.distance(eye)) {
                let pellet = self.add(
                    &self.props.pellet,
                    Vec3::splat(weapon.radius * 0.9),
                    Quat::IDENTITY,
                    position,
                    color,
                );
                pellet.glow = 0.6;
                pellet.gloss = 1.0;
            }
        }
        self.add_warnings();
    }

    fn add_warnings(&mut self) {
        let state = self.moment.state;
        let level = self.moment.level();
        for (actor, pull) in state
            .world
            .actors
            .iter()
            .filter_map(|actor| Some((actor, actor.fighter.as_ref()?.guns.pull?)))
        {
            let weapon = &state.rules.cast.weapons[pull.weapon];
            let left = -self.moment.since(pull.next_at);
            let Some(direction) = pull.locked.filter(|_| left > 0.0) else {
                continue;
            };
            let share = (1.0 - left / weapon.windup).max(0.0);
            let color = self.shot_color(weapon, actor.team);
            let muzzle = actor.muzzle(&state.rules);
            let half = actor.hit_box(&state.rules).half.x;
            let position = muzzle + direction * half * 1.3;
            self.scene.particles.push(Particle {
                position,
                radius: (0.1 + weapon.radius) * 1.6 * share,
                tail: Vec3::ZERO,
                color: (color * 4.0 + share).extend(1.0),
                is_spark: true,
            });
            let ink = Ink((color * 3.0).extend(0.3 + 0.7 * share));
            if weapon.rolls {
                for ring in [0.0, 0.33, 0.67] {
                    self.circle(
                        actor.body.feet + actor.body.up * 0.4,
                        actor.body.up,
                        half + 6.0 * (1.0 - (share * 2.0 + ring).fract()),
                        ink,
                        5.0,
                    );
                }
            } else if weapon.speed > BEAM_SPEED {
                let path = weapon.path(
                    level,
                    actor.body.planet,
                    muzzle,
                    direction,
                    self.moment.time(),
                );
                for pair in path.windows(2) {
                    self.line(pair[0], pair[1], ink, 1.0 + 3.0 * share);
                }
            }
        }
    }
}
