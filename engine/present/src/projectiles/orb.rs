//! A shot as a glowing ball, for a look without shaped shots.

use super::flight::Flight;
use super::style::{is_hostile, projectile_color};
use crate::builder::SceneBuilder;
use apsis_scene::Particle;
use glam::{Quat, Vec3};
use std::ops::Range;

/// Metres that it flies before it is drawn, so that it starts clear of the gun.
const HIDDEN_FLIGHT: f32 = 0.7;
/// Its streak is as long as the distance that it flies in this many seconds.
const STREAK_TIME: f32 = 0.045;
/// Metres from the eye at which it has a mesh, which casts a shadow, inside its glow.
const MESH_DISTANCES: Range<f32> = 2.0..40.0;

pub(super) fn draw(builder: &mut SceneBuilder<'_>, flight: &Flight<'_>) {
    let Flight {
        projectile,
        weapon,
        position,
        flown,
        ..
    } = *flight;
    if flown < HIDDEN_FLIGHT {
        return;
    }
    let eye = builder.scene.camera.eye;
    let (direction, speed) = projectile.velocity.normalize_and_length();
    let color = projectile_color(builder, weapon, projectile.team);
    let is_hostile = is_hostile(builder, projectile.team);
    let brightness = if is_hostile { 1.7 } else { 1.2 };
    let scale = if is_hostile { 1.1 } else { 0.8 };
    let tail = -direction * (speed * STREAK_TIME).min(flown - HIDDEN_FLIGHT);
    let glow = (color / color.max_element().max(0.05) * brightness).extend(1.0);
    let particles = &mut builder.scene.particles;
    particles.push(Particle::spark(position, weapon.radius * scale, tail, glow));
    if is_hostile {
        // A white-hot core in front of the glow makes it the brightest thing on the screen.
        particles.push(Particle::spark(
            position + (eye - position).normalize_or_zero() * weapon.radius * 2.0,
            weapon.radius * 0.55,
            tail * 0.4,
            (color * 3.0 + 2.0).extend(1.0),
        ));
    }
    if MESH_DISTANCES.contains(&position.distance(eye)) {
        let mesh = &builder.meshes.low_poly_sphere;
        let scale = Vec3::splat(weapon.radius * 0.9);
        let body = builder.add_mesh(mesh, scale, Quat::IDENTITY, position, color);
        body.glow = 0.6;
        body.gloss = 1.0;
    }
}
