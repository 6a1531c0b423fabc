//! A checkpoint: a ring on the ground and a waving flag, which turn green when it is the current one.

use super::placement::Stance;
use crate::builder::SceneBuilder;
use crate::color::{ACTIVE, INACTIVE};
use crate::easing::spin_angle;
use glam::{Quat, Vec3, vec3};

// In metres, in the checkpoint's own axes.
const RING_RADIUS: f32 = 0.9;
const RING_CENTER: Vec3 = vec3(0.0, 0.02, 0.0);
const POLE_CENTER: Vec3 = vec3(-1.1, 1.4, -0.4);
const POLE_HALF_SIZE: Vec3 = vec3(0.04, 1.4, 0.04);
const LAMP_HEIGHT: f32 = 2.86;
const LAMP_RADIUS: f32 = 0.11;
const FLAG_HEIGHT: f32 = 2.38;
const FLAG_SCALE: Vec3 = vec3(1.1, 0.34, 1.0);

const POLE_COLOR: Vec3 = Vec3::splat(0.8);
/// The direction that the flag flies in, in radians.
const FLAG_YAW: f32 = 2.9;
/// Radians to each side of that.
const FLUTTER_ANGLE: f32 = 0.25;
/// In radians of phase a second.
const FLUTTER_RATE: f64 = 3.1;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let level = builder.level();
    let flutter = spin_angle(builder.scene.time, FLUTTER_RATE);
    for (index, checkpoint) in level.layout().checkpoints.iter().enumerate() {
        if builder.is_hidden(&checkpoint.tags) {
            continue;
        }
        let is_current = builder.world().player().pawn.checkpoint == Some(index);
        let color = if is_current { ACTIVE } else { INACTIVE };
        let stance = builder.stance(
            checkpoint.position,
            checkpoint.facing,
            &checkpoint.attached_to,
        );
        // The index keeps the flags of a level out of step.
        draw_checkpoint(builder, stance, color, flutter + index as f32);
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>) {
    draw_checkpoint(builder, Stance::ORIGIN, INACTIVE, 0.0);
}

/// `flutter` is the flag's phase, in radians.
fn draw_checkpoint(builder: &mut SceneBuilder<'_>, stance: Stance, color: Vec3, flutter: f32) {
    let meshes = builder.meshes;
    let Stance { position, rotation } = stance;
    let to_world = |offset: Vec3| position + rotation * offset;

    let center = to_world(RING_CENTER);
    let ring = builder.add_mesh(
        &meshes.torus,
        Vec3::splat(RING_RADIUS),
        rotation,
        center,
        color,
    );
    ring.glow = 1.5;

    let center = to_world(POLE_CENTER);
    builder.add_mesh(
        &meshes.cylinder,
        POLE_HALF_SIZE,
        rotation,
        center,
        POLE_COLOR,
    );

    let center = to_world(POLE_CENTER.with_y(LAMP_HEIGHT));
    let lamp = builder.add_mesh(
        &meshes.sphere,
        Vec3::splat(LAMP_RADIUS),
        rotation,
        center,
        color,
    );
    lamp.glow = 2.5;

    let yaw = FLAG_YAW + FLUTTER_ANGLE * flutter.sin();
    let waving = rotation * Quat::from_rotation_y(yaw);
    let center = to_world(POLE_CENTER.with_y(FLAG_HEIGHT));
    let flag = builder.add_mesh(&meshes.pennant, FLAG_SCALE, waving, center, color);
    flag.glow = 0.35;
}
