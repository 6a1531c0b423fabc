//! Fire, smoke, dust, blasts and lamps on the scale of ships and bosses. Each is a function of its age.

use crate::builder::SceneBuilder;
use crate::easing::{fade_out, smoothstep};
use crate::particles::ParticleBurst;
use apsis_params::Color;
use apsis_scene::{Emitter, Particle, ParticleShape, ParticleStyle, PointLight};
use apsis_sim::Body;
use fastrand::Rng;
use glam::{Vec3, vec3};
use std::sync::LazyLock;

pub(crate) const FIRE: Vec3 = vec3(1.3, 0.32, 0.03);
pub(crate) const FIRE_CORE: Vec3 = vec3(1.4, 1.0, 0.3);
pub(crate) const FIRE_LIGHT: Vec3 = vec3(2.0, 0.9, 0.25);
const FRESH_SMOKE: Vec3 = vec3(0.035, 0.03, 0.045);
const OLD_SMOKE: Vec3 = vec3(0.34, 0.32, 0.38);

/// In seconds.
const BLAST_FLASH_TIME: f32 = 0.3;
const BLAST_LIGHT_TIME: f32 = 0.9;
// In the blast's sizes.
const BLAST_FLASH_RADIUS: f32 = 1.9;
const BLAST_LIGHT_RANGE: f32 = 7.0;

// Against the subject's distance from the eye.
const FILL_LIGHT_RISE: f32 = 0.3;
const FILL_LIGHT_RANGE: f32 = 1.8;
const FILL_LIGHT_COLOR: Vec3 = vec3(1.0, 0.9, 0.8);

// For a size of one metre.
static BLAST_SMOKE: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    count: 26,
    life: 2.4,
    speed: 5.5,
    angle: 105.0,
    scatter: 0.7,
    drag: 3.2,
    gravity: -2.8,
    size: 0.95,
    color: Color::hex(0x3c3040),
    end_color: Color::hex(0x9c94a4),
    ..Emitter::default()
});
static BLAST_FIRE: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    life: 1.05,
    speed: 7.5,
    drag: 5.5,
    size: 0.95,
    color: Color::hex(0xffb028),
    end_color: Color::hex(0xd83c10),
    ..BLAST_SMOKE.clone()
});
static BLAST_SPARKS: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    count: 50,
    life: 1.7,
    speed: 9.0,
    drag: 1.3,
    gravity: 3.5,
    size: 0.045,
    glow: 3.0,
    streak: 0.06,
    ..BLAST_FIRE.clone()
});
static DUST: LazyLock<Emitter> = LazyLock::new(|| Emitter {
    count: 28,
    life: 0.9,
    speed: 9.0,
    angle: 90.0,
    scatter: 0.22,
    drag: 3.5,
    gravity: -0.6,
    size: 0.16,
    end_size: 0.3,
    color: Color::hex(0xe0d0c0),
    end_color: Color::hex(0xb8acb0),
    opacity: 0.5,
    ..Emitter::default()
});

/// Something that goes off at one instant.
#[derive(Clone, Copy)]
pub(crate) struct Blast {
    pub position: Vec3,
    pub up: Vec3,
    /// About the radius of its fireball, in metres.
    pub size: f32,
    /// In seconds. It is negative until it goes off.
    pub age: f32,
}

impl Blast {
    pub fn underfoot(body: &Body, size: f32, age: f32) -> Self {
        Self {
            position: body.feet,
            up: body.up,
            size,
            age,
        }
    }

    /// A fireball with its smoke, sparks, flash and light.
    pub fn explode(self, builder: &mut SceneBuilder<'_>) {
        if self.age < 0.0 {
            return;
        }
        let puff = ParticleStyle::plain(ParticleShape::Puff);
        let core = Some(FIRE_CORE);
        self.emit(builder, &BLAST_SMOKE, puff);
        self.emit(builder, &BLAST_FIRE, ParticleStyle { core, ..puff });
        self.emit(
            builder,
            &BLAST_SPARKS,
            ParticleStyle::plain(ParticleShape::Spark),
        );
        let left = fade_out(self.age, BLAST_FLASH_TIME);
        builder.add_glint(
            self.position,
            self.size * BLAST_FLASH_RADIUS * left * left,
            FIRE_CORE,
            self.age,
        );
        let glow = fade_out(self.age, BLAST_LIGHT_TIME);
        builder.add_light(
            self.position,
            self.size * BLAST_LIGHT_RANGE,
            FIRE_LIGHT * glow * glow,
        );
    }

    /// A ring of dust along the ground.
    pub fn raise_dust(self, builder: &mut SceneBuilder<'_>) {
        self.emit(builder, &DUST, ParticleStyle::plain(ParticleShape::Puff));
    }

    fn emit(self, builder: &mut SceneBuilder<'_>, emitter: &Emitter, style: ParticleStyle) {
        let scaled = Emitter {
            speed: emitter.speed * self.size,
            gravity: emitter.gravity * self.size,
            size: emitter.size * self.size,
            end_size: emitter.end_size * self.size,
            ..emitter.clone()
        };
        let burst = ParticleBurst {
            position: self.position,
            up: self.up,
            direction: self.up,
            age: self.age,
            seed: (self.size + emitter.life).to_bits().into(),
            color: Vec3::ONE,
            strength: 1.0,
        };
        builder.emit_as(&scaled, &burst, style);
    }
}

/// One particle of a steady stream.
pub(crate) struct Emitted {
    /// In seconds.
    pub age: f32,
    /// From 0 to 1 over its life.
    pub progress: f32,
    /// Its own, in the cube from -1 to 1.
    pub scatter: Vec3,
}

/// Particles that are emitted steadily.
#[derive(Clone, Copy)]
pub(crate) struct Stream {
    rate: f32,
    life: f32,
}

impl Stream {
    /// Of `rate` particles a second, which each last `life` seconds.
    pub const fn new(rate: f32, life: f32) -> Self {
        Self { rate, life }
    }

    /// Those that are alive at a second, oldest first.
    pub fn at(self, seconds: impl Into<f64>) -> impl Iterator<Item = Emitted> {
        let emitted = seconds.into() * f64::from(self.rate);
        let newest = emitted.floor();
        (0..(self.rate * self.life) as i64)
            .rev()
            .map(move |earlier| {
                let age = ((emitted - newest) as f32 + earlier as f32) / self.rate;
                Emitted {
                    age,
                    progress: age / self.life,
                    scatter: scatter(newest as i64 - earlier),
                }
            })
    }
}

/// A point of the cube from -1 to 1, which is the same for the same seed.
pub(crate) fn scatter(seed: i64) -> Vec3 {
    let mut rng = Rng::with_seed(seed as u64);
    vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

impl SceneBuilder<'_> {
    /// A puff that swells to `radius`, pales, and shrinks away.
    pub(crate) fn add_smoke(&mut self, position: Vec3, radius: f32, puff: &Emitted) {
        let swell = (0.25 + puff.progress.sqrt()) * smoothstep(1.0, 0.65, puff.progress);
        let paleness = (puff.progress + 0.12 * puff.scatter.y).clamp(0.0, 1.0);
        let radius = radius * swell * (0.85 + 0.25 * puff.scatter.x);
        let color = FRESH_SMOKE.lerp(OLD_SMOKE, paleness);
        let style = ParticleStyle {
            phase: 3.0 * puff.scatter.z + puff.progress,
            ..ParticleStyle::plain(ParticleShape::Puff)
        };
        self.add_sprite(position, radius, Vec3::ZERO, color, style);
    }

    /// A tongue of flame that licks along `tail`, and burns out.
    pub(crate) fn add_flame(&mut self, position: Vec3, radius: f32, tail: Vec3, flame: &Emitted) {
        let size = smoothstep(0.0, 0.15, flame.progress) * (1.0 - flame.progress);
        let style = ParticleStyle {
            core: Some(FIRE_CORE),
            phase: 3.0 * flame.scatter.z + 6.0 * flame.progress,
            ..ParticleStyle::plain(ParticleShape::Flame)
        };
        self.add_sprite(position, radius * size, tail * size, FIRE, style);
    }

    /// A spiky star with a white middle, turned by `angle` radians.
    pub(crate) fn add_glint(&mut self, position: Vec3, radius: f32, color: Vec3, angle: f32) {
        let style = ParticleStyle {
            core: Some(Vec3::splat(1.5)),
            phase: angle,
            ..ParticleStyle::plain(ParticleShape::Star)
        };
        self.add_sprite(position, radius, Vec3::ZERO, color, style);
    }

    /// A soft line of light along `tail`, of half the width `radius`.
    pub(crate) fn add_streak(&mut self, position: Vec3, radius: f32, tail: Vec3, color: Vec3) {
        let style = ParticleStyle::plain(ParticleShape::Streak);
        self.add_sprite(position, radius, tail, color, style);
    }

    fn add_sprite(
        &mut self,
        position: Vec3,
        radius: f32,
        tail: Vec3,
        color: Vec3,
        style: ParticleStyle,
    ) {
        // One that reaches the eye would blot out the picture.
        let distance = position.distance(self.scene.camera.eye);
        let radius = radius * smoothstep(radius, 3.0 * radius, distance);
        if radius > 0.0 {
            self.scene.particles.push(Particle {
                position,
                radius,
                tail,
                color: color.extend(1.0),
                style,
            });
        }
    }

    /// A white lamp by the camera, which shows a subject that stands in the night.
    pub(crate) fn add_fill_light(&mut self, subject: Vec3, strength: f32) {
        let camera = self.scene.camera;
        let distance = subject.distance(camera.eye);
        let position = subject.midpoint(camera.eye) + camera.up() * FILL_LIGHT_RISE * distance;
        self.add_light(
            position,
            FILL_LIGHT_RANGE * distance,
            FILL_LIGHT_COLOR * strength,
        );
    }

    pub(crate) fn add_light(&mut self, position: Vec3, range: f32, color: Vec3) {
        if color.max_element() > 0.0 {
            self.scene.lights.push(PointLight {
                position,
                range,
                color,
            });
        }
    }
}
