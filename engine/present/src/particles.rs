//! Particles. Each is worked out from the age and seed of the event that threw it, so they rewind with the game.

use crate::Picture;
use apsis_scene::{Emitter, Particle, Particles};
use apsis_sim::{Event, Happening};
use glam::{FloatExt, Quat, Vec3};

/// One throw of an emitter's particles.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub position: Vec3,
    pub up: Vec3,
    /// What the emitter's angle is measured from.
    pub direction: Vec3,
    /// Seconds.
    pub age: f32,
    pub seed: u64,
    /// The colour that the emitter may take.
    pub color: Vec3,
    /// Scales the count and the speed.
    pub strength: f32,
}

impl Picture<'_> {
    pub(crate) fn add_particles(&mut self) {
        let look = self.scene.look.particles.clone();
        for event in self.moment.state.world.recent.iter().filter(|_| look.on) {
            let seed =
                u64::from(event.tick) << 32 ^ u64::from(event.position.element_sum().to_bits());
            let age = self.moment.since(event.tick);
            let burst = Burst {
                position: event.position,
                up: event.up,
                direction: event.up,
                age,
                seed,
                color: self.team_color(event.team),
                strength: 1.0,
            };
            if let Some((emitter, burst)) = self.thrown_by(event, &look, burst) {
                self.burst(emitter, &burst);
            }
        }
    }

    fn thrown_by<'e>(
        &self,
        event: &Event,
        look: &'e Particles,
        burst: Burst,
    ) -> Option<(&'e Emitter, Burst)> {
        let lifted =
            |share: f32| event.position + event.up * self.moment.feel().body.full_height() * share;
        let depth = self.moment.level().depth(event.position);
        let on_the_water = Burst {
            position: event.position + event.up * depth,
            ..burst
        };
        Some(match event.what {
            Happening::Jumped | Happening::Landed { .. } if depth > 0.1 => {
                (&look.splash, on_the_water)
            }
            Happening::Strode if depth > 0.1 => (
                &look.splash,
                Burst {
                    strength: 0.25,
                    ..on_the_water
                },
            ),
            Happening::Splashed => (
                &look.splash,
                Burst {
                    strength: 0.6,
                    ..on_the_water
                },
            ),
            Happening::Jumped | Happening::AirJumped => (&look.jump, burst),
            Happening::Landed { speed } => (
                &look.landing,
                Burst {
                    strength: (speed / 14.0).min(1.4),
                    ..burst
                },
            ),
            Happening::Dashed | Happening::Dashing => (
                &look.dash,
                Burst {
                    position: lifted(0.5),
                    direction: -event.way,
                    ..burst
                },
            ),
            Happening::Strode => (
                &look.trail,
                Burst {
                    position: lifted(0.1) - event.way * 0.25,
                    ..burst
                },
            ),
            Happening::Checkpoint => (&look.checkpoint, burst),
            Happening::Won => (&look.goal, burst),
            Happening::Died => (
                &look.burst,
                Burst {
                    position: lifted(0.5),
                    ..burst
                },
            ),
            Happening::Swam => (&look.wake, burst),
            Happening::Dived => (
                &look.wake,
                Burst {
                    strength: 2.0,
                    ..burst
                },
            ),
            Happening::Fired { weapon } => {
                let color = self.shot_color(
                    self.moment.state.rules.cast.weapons.get(weapon)?,
                    event.team,
                );
                (
                    &look.muzzle,
                    Burst {
                        position: event.position + event.way * 0.8,
                        direction: event.way,
                        color,
                        ..burst
                    },
                )
            }
            Happening::Impact { .. } => (
                &look.impact,
                Burst {
                    direction: event.way,
                    ..burst
                },
            ),
            Happening::Hurt { .. } => (
                &look.impact,
                Burst {
                    direction: -event.way.normalize_or(event.up),
                    strength: 1.4,
                    ..burst
                },
            ),
            Happening::Burst { size, .. } => (
                &look.burst,
                Burst {
                    strength: size.clamp(0.4, 4.0),
                    ..burst
                },
            ),
            Happening::PickedUp { .. } | Happening::Teleported => (&look.checkpoint, burst),
            Happening::HitCeiling
            | Happening::WoundUp { .. }
            | Happening::Swapped
            | Happening::Opened
            | Happening::Counted(_)
            | Happening::Learned
            | Happening::Drew
            | Happening::Lost => return None,
        })
    }

    pub fn burst(&mut self, emitter: &Emitter, burst: &Burst) {
        let far = burst.position.distance(self.scene.camera.eye)
            > 900.0 * emitter.size.max(emitter.end_size);
        if !(0.0..emitter.life).contains(&burst.age) || far {
            return;
        }
        let mut random = fastrand::Rng::with_seed(burst.seed);
        let count = (emitter.count as f32 * burst.strength).ceil();
        let first_turn = random.f32();
        let [born, spent] = [emitter.color, emitter.end_color]
            .map(|color| color.linear() * Vec3::ONE.lerp(burst.color, emitter.borrow));
        let side = burst.direction.any_orthonormal_vector();
        for index in 0..count as u32 {
            let [turn, angle, speed, size, life] = [(); 5].map(|()| emitter.scatter * random.f32());
            let share = burst.age / (emitter.life * (1.0 - 0.6 * life));
            let round = (first_turn + (index as f32 + 3.0 * turn) / count) * std::f32::consts::TAU;
            let way = Quat::from_axis_angle(burst.direction, round)
                * Quat::from_axis_angle(side, emitter.angle.to_radians() * (1.0 - angle))
                * burst.direction;
            let velocity = way * emitter.speed * burst.strength.sqrt() * (1.0 - 0.8 * speed);
            let fall = burst.up * -emitter.gravity / emitter.drag;
            let at = |age: f32| {
                fall * age + (velocity - fall) * -(-emitter.drag * age).exp_m1() / emitter.drag
            };
            let color = born.lerp(spent, (share * 1.4).min(1.0)) * emitter.glow.max(1.0);
            self.scene.particles.extend((share < 1.0).then(|| Particle {
                position: burst.position + at(burst.age),
                radius: emitter.size.lerp(emitter.end_size, share) * (1.0 - 0.6 * size),
                tail: at((burst.age - emitter.streak).max(0.0)) - at(burst.age),
                color: color.extend(if emitter.opacity < 1.0 {
                    emitter.opacity * (1.0 - share * share)
                } else {
                    1.0
                }),
                is_spark: emitter.glow > 0.0,
            }));
        }
    }
}
