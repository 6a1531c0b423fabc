//! The goal: a spinning star inside two rings and a circle of small stars, under a beam of light.

use super::light_beam;
use super::placement::Stance;
use crate::builder::SceneBuilder;
use crate::color::GOLD;
use crate::easing::spin_angle;
use apsis_sim::Outcome;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

// In radians a second.
const FAST_SPIN: f64 = 1.6;
const SLOW_SPIN: f64 = 0.7;
// Against the goal's radius.
const STAR_SCALE: f32 = 0.72;
const RING_SCALE: f32 = 1.05;
const SMALL_STAR_SCALE: f32 = 0.11;
const ORBIT_SCALE: f32 = 1.3;
const ORBIT_WAVE: f32 = 0.3;
const BOB_HEIGHT: f32 = 0.08;
const BEAM_START: f32 = 1.4;
// In radians.
const SLOW_RING_TILT: f32 = 0.5;
const FAST_RING_TILT: f32 = 1.1;

const SMALL_STARS: u8 = 7;
const SMALL_STAR_COLOR: Vec3 = Vec3::new(1.0, 0.9, 0.5);

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let level = builder.level();
    let Some(goal) = &level.layout().goal else {
        return;
    };
    if builder.is_hidden(&goal.tags) {
        return;
    }
    let position = builder.displacement(&goal.attached_to).point(goal.center);
    let rotation = level.orientation_at(position, 0.0);
    draw_goal(builder, goal.radius, Stance { position, rotation });
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>) {
    if let Some(goal) = &builder.level().layout().goal {
        draw_goal(builder, goal.radius, Stance::ORIGIN);
    }
}

fn draw_goal(builder: &mut SceneBuilder<'_>, radius: f32, stance: Stance) {
    let middle = stance.position;
    let meshes = builder.meshes;
    let is_won = builder.world().progress.outcome == Outcome::Won;
    let fast = spin_angle(builder.scene.time, FAST_SPIN);
    let slow = spin_angle(builder.scene.time, SLOW_SPIN);
    let upright = stance.rotation;
    let up = stance.up();
    let size = Vec3::splat(radius);

    let center = middle + up * BOB_HEIGHT * radius * fast.sin();
    let rotation = upright * Quat::from_rotation_y(fast);
    let star = builder.add_mesh(
        &meshes.pieces.cut_star,
        size * STAR_SCALE,
        rotation,
        center,
        GOLD,
    );
    star.glow = if is_won { 2.5 } else { 0.9 };
    star.gloss = 1.0;

    for (yaw, tilt) in [(slow, SLOW_RING_TILT), (-fast, FAST_RING_TILT)] {
        let rotation = upright * Quat::from_rotation_y(yaw) * Quat::from_rotation_x(tilt);
        let ring = builder.add_mesh(&meshes.torus, size * RING_SCALE, rotation, middle, GOLD);
        ring.glow = 1.6;
    }
    for index in 0..SMALL_STARS {
        let angle = slow + TAU * f32::from(index) / f32::from(SMALL_STARS);
        let rotation = upright * Quat::from_rotation_y(angle);
        let offset = Vec3::new(0.0, ORBIT_WAVE * (2.0 * angle).sin(), ORBIT_SCALE);
        let center = middle + rotation * offset * radius;
        let small = builder.add_mesh(
            &meshes.star,
            size * SMALL_STAR_SCALE,
            rotation,
            center,
            SMALL_STAR_COLOR,
        );
        small.glow = 2.0;
    }
    light_beam::draw(builder, middle + up * radius * BEAM_START, up, GOLD, 2.5);
}
