//! A checkpoint: a ring on the ground and a waving flag, which turn green when it is the current one.

use super::placement::Stance;
use crate::builder::SceneBuilder;
use crate::color::{ACTIVE, INACTIVE};
use crate::easing::spin_angle;
use crate::piece_meshes::FLAG_TAPER;
use glam::{Quat, Vec3, vec3};

// In metres, in the checkpoint's own axes.
const RING_RADIUS: f32 = 0.9;
const DASHES_RADIUS: f32 = 0.74;
const RING_CENTER: Vec3 = vec3(0.0, 0.02, 0.0);
const POLE_FOOT: Vec3 = vec3(-1.1, 0.0, -0.4);
const LAMP_HEIGHT: f32 = 2.92;
const LAMP_RADIUS: f32 = 0.14;
const FLAG_HEIGHT: f32 = 2.32;
/// The length and half the height of the strip of cloth at the pole.
const FIRST_STRIP: Vec3 = vec3(0.27, 0.37, 0.27);

/// Before its tip. One of them is white.
const FLAG_STRIPS: u8 = 5;
const WHITE_STRIP: u8 = 1;
/// The direction that the flag flies in, in radians.
const FLAG_YAW: f32 = 2.9;
/// Radians to each side of that.
const FLUTTER_ANGLE: f32 = 0.45;
/// In radians of phase: a second, and from each strip to the next.
const FLUTTER_RATE: f64 = 5.0;
const FLUTTER_LAG: f32 = 1.1;
const FLAG_GLOW: f32 = 0.3;
/// In radians a second.
const DASHES_SPIN: f64 = 0.6;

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
    builder.clear_grass(position, RING_RADIUS);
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

    let spin = spin_angle(builder.scene.time, DASHES_SPIN);
    let turning = rotation * Quat::from_rotation_y(spin);
    let size = Vec3::splat(DASHES_RADIUS);
    let dashes = builder.add_mesh(&meshes.pieces.dashed_ring, size, turning, center, color);
    dashes.glow = 0.6;

    let foot = to_world(POLE_FOOT);
    let pole = builder.add_mesh(
        &meshes.pieces.flagpole,
        Vec3::ONE,
        rotation,
        foot,
        Vec3::ONE,
    );
    pole.accent = color;
    pole.gloss = 0.6;

    let center = to_world(POLE_FOOT.with_y(LAMP_HEIGHT));
    let size = Vec3::splat(LAMP_RADIUS);
    let lamp = builder.add_mesh(&meshes.sphere, size, rotation, center, color);
    lamp.glow = 2.5;

    let position = to_world(POLE_FOOT.with_y(FLAG_HEIGHT));
    draw_flag(builder, Stance { position, rotation }, color, flutter);
}

/// A chain of strips from `hoist`, down which a wave runs.
fn draw_flag(builder: &mut SceneBuilder<'_>, hoist: Stance, color: Vec3, flutter: f32) {
    let meshes = builder.meshes;
    let mut position = hoist.position;
    let mut size = FIRST_STRIP;
    for strip in 0..=FLAG_STRIPS {
        let yaw = FLAG_YAW + FLUTTER_ANGLE * (flutter - FLUTTER_LAG * f32::from(strip)).sin();
        let rotation = hoist.rotation * Quat::from_rotation_y(yaw);
        let mut mesh = &meshes.pieces.flag_strip;
        if strip == FLAG_STRIPS {
            // It stands for all the strips that would follow.
            mesh = &meshes.pennant;
            size.x /= 1.0 - FLAG_TAPER;
        }
        let tint = if strip == WHITE_STRIP {
            Vec3::ONE
        } else {
            color
        };
        builder.add_mesh(mesh, size, rotation, position, tint).glow = FLAG_GLOW;
        position += rotation * Vec3::X * size.x;
        size *= FLAG_TAPER;
    }
}
