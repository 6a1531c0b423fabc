//! Stateless particles. Each is computed from the age and seed of its burst, so they rewind with
//! the game.

use crate::builder::SceneBuilder;
use apsis_params::Color;
use apsis_scene::{Emitter, Particle};
use glam::{FloatExt, Quat, Vec3};
use std::f32::consts::TAU;

/// A burst is culled when it is this many times further away than its particles' radius.
const CULL_DISTANCE_IN_RADII: f32 = 900.0;
/// Particles reach their end colour this many times faster than the end of their life.
const COLOR_CHANGE_RATE: f32 = 1.4;

// At full scatter, the greatest share of its life, speed and size that a particle loses.
const LIFE_SCATTER: f32 = 0.6;
const SPEED_SCATTER: f32 = 0.8;
const SIZE_SCATTER: f32 = 0.6;
/// At full scatter, how far a particle strays round the ring, in gaps between neighbours.
const AZIMUTH_SCATTER: f32 = 3.0;

/// The particles that an emitter throws out at one instant.
#[derive(Clone, Copy, Debug)]
pub struct ParticleBurst {
    pub position: Vec3,
    pub up: Vec3,
    /// The axis of the emitter's cone.
    pub direction: Vec3,
    /// In seconds.
    pub age: f32,
    pub seed: u64,
    /// The colour that the emitter may take on.
    pub color: Vec3,
    /// Scales the count and the speed.
    pub strength: f32,
}

/// How one particle differs from its emitter's settings. Each runs from 0 to the emitter's scatter.
struct Variation {
    azimuth: f32,
    angle: f32,
    speed: f32,
    size: f32,
    life: f32,
}

impl Variation {
    fn random(rng: &mut fastrand::Rng, scatter: f32) -> Self {
        Self {
            azimuth: scatter * rng.f32(),
            angle: scatter * rng.f32(),
            speed: scatter * rng.f32(),
            size: scatter * rng.f32(),
            life: scatter * rng.f32(),
        }
    }
}

impl SceneBuilder<'_> {
    pub fn emit(&mut self, emitter: &Emitter, burst: &ParticleBurst) {
        let cull_distance = CULL_DISTANCE_IN_RADII * emitter.size.max(emitter.end_size);
        let is_alive = (0.0..emitter.life).contains(&burst.age);
        if !is_alive || burst.position.distance(self.scene.camera.eye) > cull_distance {
            return;
        }
        let mut rng = fastrand::Rng::with_seed(burst.seed);
        let count = (emitter.count as f32 * burst.strength).ceil();
        let first_turn = rng.f32();
        let tint = Vec3::ONE.lerp(burst.color, emitter.borrow);
        let start_color = emitter.color.linear() * tint;
        let end_color = emitter.end_color.linear() * tint;
        let perpendicular = burst.direction.any_orthonormal_vector();
        let terminal_velocity = burst.up * -emitter.gravity / emitter.drag;

        for index in 0..count as u32 {
            let variation = Variation::random(&mut rng, emitter.scatter);
            let progress = burst.age / (emitter.life * (1.0 - LIFE_SCATTER * variation.life));
            if progress >= 1.0 {
                continue;
            }
            let turns = first_turn + (index as f32 + AZIMUTH_SCATTER * variation.azimuth) / count;
            let cone_angle = emitter.angle.to_radians() * (1.0 - variation.angle);
            let direction = Quat::from_axis_angle(burst.direction, turns * TAU)
                * Quat::from_axis_angle(perpendicular, cone_angle)
                * burst.direction;
            let velocity = direction
                * emitter.speed
                * burst.strength.sqrt()
                * (1.0 - SPEED_SCATTER * variation.speed);
            let tail_age = (burst.age - emitter.streak).max(0.0);
            let head = displacement(velocity, terminal_velocity, emitter.drag, burst.age);
            let tail = displacement(velocity, terminal_velocity, emitter.drag, tail_age);

            let color = start_color.lerp(end_color, (progress * COLOR_CHANGE_RATE).min(1.0))
                * emitter.glow.max(1.0);
            let opacity = if emitter.opacity < 1.0 {
                emitter.opacity * (1.0 - progress * progress)
            } else {
                1.0
            };
            let radius = emitter.size.lerp(emitter.end_size, progress);
            self.scene.particles.push(Particle {
                position: burst.position + head,
                radius: radius * (1.0 - SIZE_SCATTER * variation.size),
                tail: tail - head,
                color: color.extend(opacity),
                is_spark: emitter.glow > 0.0,
            });
        }
    }
}

/// The same emitter, with no colour but its burst's.
pub(crate) fn in_burst_color(emitter: Emitter) -> Emitter {
    Emitter {
        color: Color::WHITE,
        end_color: Color::WHITE,
        borrow: 1.0,
        ..emitter
    }
}

/// The closed form of motion under gravity and linear drag, after `age` seconds.
fn displacement(initial_velocity: Vec3, terminal_velocity: Vec3, drag: f32, age: f32) -> Vec3 {
    terminal_velocity * age
        + (initial_velocity - terminal_velocity) * -(-drag * age).exp_m1() / drag
}
