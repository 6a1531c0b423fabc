//! Stateless particles. Each is computed from the age and seed of its burst, so they rewind with
//! the game.

mod rimmed_mesh;

pub(crate) use rimmed_mesh::rimmed_mesh;

use crate::builder::SceneBuilder;
use crate::easing::smoothstep;
use apsis_params::Color;
use apsis_scene::{Emitter, Particle, ParticleShape, ParticleStyle, PointLight};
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

/// No particle of a burst is drawn with a radius of more than this share of its distance.
const MAX_APPARENT_RADIUS: f32 = 0.028;
/// The same for a solid ball, of which a cluster would hide the body that threw it out.
const MAX_APPARENT_BALL_RADIUS: f32 = 0.014;
// Metres from the eye within which it is gone, and within which it starts to shrink.
const VANISHING_DISTANCE: f32 = 0.7;
const SHRINKING_DISTANCE: f32 = 2.2;
/// The longest tail of a sprite, in its radii.
const MAX_SPRITE_TAIL: f32 = 2.5;
/// In radians of phase a second.
const SPRITE_FLICKER_RATE: f32 = 9.0;

/// Metres from the eye beyond which a fight lights nothing. A light fades over the last third.
const MAX_LIGHT_DISTANCE: f32 = 36.0;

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
    /// As balls or, if the emitter glows, as sparks.
    pub fn emit(&mut self, emitter: &Emitter, burst: &ParticleBurst) {
        self.emit_as(
            emitter,
            burst,
            ParticleStyle::plain(self.usual_shape(emitter)),
        );
    }

    /// With shaped shots, whatever falls in streaks is paint or water, and whatever is
    /// see-through is dust.
    fn usual_shape(&self, emitter: &Emitter) -> ParticleShape {
        let is_liquid = emitter.streak > 0.0 && emitter.gravity > 0.0;
        if emitter.glow > 0.0 {
            ParticleShape::Spark
        } else if is_liquid && self.scene.look.shots.on {
            ParticleShape::Blob
        } else if emitter.opacity < 1.0 && self.scene.look.shots.on {
            ParticleShape::Puff
        } else {
            ParticleShape::Ball
        }
    }

    /// A light of a shot, a flash or an explosion, if it is near enough to matter.
    pub(crate) fn add_fight_light(&mut self, position: Vec3, range: f32, color: Vec3) {
        let distance = position.distance(self.scene.camera.eye);
        let fade = 1.0 - smoothstep(MAX_LIGHT_DISTANCE / 1.5, MAX_LIGHT_DISTANCE, distance);
        let shots = &self.scene.look.shots;
        if shots.on && shots.light * fade > 0.0 {
            self.scene.lights.push(PointLight {
                position,
                range,
                color: color * shots.light * fade,
            });
        }
    }

    /// Shrinks a burst's particle near the eye, where it would blot out the view.
    fn kept_small(&self, mut particle: Particle) -> Particle {
        let distance = particle.position.distance(self.scene.camera.eye);
        let shape = particle.style.shape;
        if shape == ParticleShape::Ball && particle.color.w == 1.0 {
            particle.radius = particle.radius.min(MAX_APPARENT_BALL_RADIUS * distance);
        } else if shape != ParticleShape::Puff {
            particle.radius = particle.radius.min(MAX_APPARENT_RADIUS * distance);
        }
        particle.radius *= smoothstep(VANISHING_DISTANCE, SHRINKING_DISTANCE, distance);
        if !matches!(shape, ParticleShape::Ball | ParticleShape::Spark) {
            particle.tail = particle
                .tail
                .clamp_length_max(MAX_SPRITE_TAIL * particle.radius);
        }
        particle
    }

    pub(crate) fn emit_as(
        &mut self,
        emitter: &Emitter,
        burst: &ParticleBurst,
        style: ParticleStyle,
    ) {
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
            let mut particle = Particle {
                position: burst.position + head,
                radius: radius * (1.0 - SIZE_SCATTER * variation.size),
                tail: tail - head,
                color: color.extend(opacity),
                style: ParticleStyle {
                    phase: turns * TAU + burst.age * SPRITE_FLICKER_RATE,
                    ..style
                },
            };
            if style.shape == ParticleShape::Flame {
                particle.tail = burst.up * radius;
            }
            if self.scene.look.shots.on {
                particle = self.kept_small(particle);
            }
            self.scene.particles.push(particle);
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
