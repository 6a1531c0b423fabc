//! A column of smoke or steam. Each puff's place follows from the time, so it rewinds.

use crate::builder::SceneBuilder;
use crate::easing::smoothstep;
use apsis_planet::GOLDEN_ANGLE;
use apsis_scene::{Particle, ParticleShape, ParticleStyle};
use glam::Vec3;

/// How far a puff strays from the column, in its own radii.
const STRAY: f32 = 0.7;
const OPACITY: f32 = 0.8;
/// The shares of its life over which a puff appears, takes its second colour, and after which it thins out.
const APPEARED: f32 = 0.06;
const COOLED: f32 = 0.3;
const THINNING: f32 = 0.45;

/// Lengths are in lengths of the axis that it is drawn along.
pub(super) struct Plume {
    pub puffs: u8,
    /// In seconds.
    pub life: f32,
    pub length: f32,
    /// At its foot and at its top.
    pub radii: [f32; 2],
    pub colors: [Vec3; 2],
}

impl Plume {
    pub fn draw(&self, builder: &mut SceneBuilder<'_>, foot: Vec3, axis: Vec3, opacity: f32) {
        if !builder.scene.look.particles.on {
            return;
        }
        let (direction, scale) = axis.normalize_and_length();
        let (east, north) = direction.any_orthonormal_pair();
        let cycle = (builder.scene.time / f64::from(self.life)).fract() as f32;
        for puff in 0..self.puffs {
            let age = (cycle + f32::from(puff) / f32::from(self.puffs)).fract();
            let radius = scale * (self.radii[0] + (self.radii[1] - self.radii[0]) * age);
            let angle = GOLDEN_ANGLE * f32::from(puff);
            let stray = (east * angle.cos() + north * angle.sin()) * STRAY * radius * age;
            let color = self.colors[0].lerp(self.colors[1], smoothstep(0.0, COOLED, age));
            let fade = smoothstep(0.0, APPEARED, age) * smoothstep(1.0, THINNING, age);
            builder.scene.particles.push(Particle {
                position: foot + axis * self.length * age + stray,
                radius,
                tail: Vec3::ZERO,
                color: color.extend(OPACITY * opacity * fade),
                style: ParticleStyle {
                    phase: angle + age,
                    ..ParticleStyle::plain(ParticleShape::Puff)
                },
            });
        }
    }
}
