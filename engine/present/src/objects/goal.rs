//! The goal: a spinning star inside two rings, under a beacon.

use super::beacon;
use super::placement::Stance;
use crate::builder::SceneBuilder;
use crate::color::GOLD;
use crate::easing::spin_angle;
use apsis_sim::Outcome;
use glam::{Quat, Vec3};

// In radians a second.
const FAST_SPIN: f64 = 1.6;
const SLOW_SPIN: f64 = 0.7;
// Against the goal's radius.
const STAR_SCALE: f32 = 0.72;
const RING_SCALE: f32 = 1.05;
const BOB_HEIGHT: f32 = 0.08;
const BEACON_START: f32 = 1.4;
// In radians.
const SLOW_RING_TILT: f32 = 0.5;
const FAST_RING_TILT: f32 = 1.1;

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
    let star = builder.add_mesh(&meshes.star, size * STAR_SCALE, rotation, center, GOLD);
    star.glow = if is_won { 2.5 } else { 0.9 };
    star.gloss = 1.0;

    for (yaw, tilt) in [(slow, SLOW_RING_TILT), (-fast, FAST_RING_TILT)] {
        let rotation = upright * Quat::from_rotation_y(yaw) * Quat::from_rotation_x(tilt);
        let ring = builder.add_mesh(&meshes.torus, size * RING_SCALE, rotation, middle, GOLD);
        ring.glow = 1.6;
    }
    beacon::draw(builder, middle + up * radius * BEACON_START, up, GOLD, 2.5);
}
