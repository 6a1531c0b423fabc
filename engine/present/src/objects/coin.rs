//! A coin, which spins and bobs, and pops up as it is collected.

use super::placement::screen_size;
use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::easing::spin_angle;
use apsis_scene::{Mesh, Sphere};
use apsis_sim::{Coin, EventKind, ObjectKind};
use glam::{Quat, Vec3};
use std::sync::Arc;

// In radians a second.
const SPIN_RATE: f64 = 3.0;
const POP_SPIN_RATE: f32 = 26.0;
/// Radians of spin for each metre between two coins, so that a wave runs along a line of them.
const WAVE_PER_METRE: f32 = 0.3;
// In metres.
const BOB_HEIGHT: f32 = 0.06;
const POP_HEIGHT: f32 = 1.5;
/// It allows for the shadow.
const CULLING_RADIUS: f32 = 3.0;
const POP_SECONDS: f32 = 0.45;
// As shares of the screen's height.
const MIN_SCREEN_SIZE: f32 = 0.002;
const MIN_DETAILED_SIZE: f32 = 0.02;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let camera = builder.scene.camera;
    let frustum = camera.frustum(CULLING_ASPECT);
    let meshes = &builder.meshes.pieces;
    let spent = &builder.world().spent_triggers;
    let spin = spin_angle(builder.scene.time, SPIN_RATE);
    for (index, coin) in builder.level().layout().coins.iter().enumerate() {
        let center = builder.displacement(&coin.attached_to).point(coin.position);
        let bounds = Sphere {
            center,
            radius: CULLING_RADIUS,
        };
        let size = screen_size(&camera, 2.0 * Coin::RADIUS, bounds);
        if size < MIN_SCREEN_SIZE
            || !frustum.meets(bounds)
            || builder.is_hidden(&coin.tags)
            || spent.contains_object(ObjectKind::Coin, index)
        {
            continue;
        }
        let mesh = if size < MIN_DETAILED_SIZE {
            &meshes.distant_coin
        } else {
            &meshes.coin
        };
        // A plan or an elevation shows its face, and its place exactly.
        if camera.orthographic.is_some() {
            add_coin(builder, mesh, 1.0, camera.rotation, center);
            continue;
        }
        let angle = spin + WAVE_PER_METRE * coin.position.element_sum();
        let upright = builder.level().orientation_at(center, 0.0);
        let center = center + upright * Vec3::Y * BOB_HEIGHT * angle.sin();
        let rotation = upright * Quat::from_rotation_y(angle);
        add_coin(builder, mesh, 1.0, rotation, center);
    }
    draw_collected(builder);
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>) {
    let mesh = &builder.meshes.pieces.coin;
    add_coin(builder, mesh, 1.0, Quat::IDENTITY, Vec3::ZERO);
}

/// Each coin that has just been collected leaps up, whirls and shrinks away.
fn draw_collected(builder: &mut SceneBuilder<'_>) {
    for event in &builder.world().recent_events {
        let age = builder.interpolated.seconds_since(event.tick).max(0.0);
        if !matches!(event.kind, EventKind::CoinCollected { .. }) || age >= POP_SECONDS {
            continue;
        }
        let progress = age / POP_SECONDS;
        let rise = POP_HEIGHT * (1.0 - (1.0 - progress).powi(3));
        let rotation =
            apsis_sim::upright(event.up, 0.0) * Quat::from_rotation_y(POP_SPIN_RATE * age);
        let center = event.position + event.up * rise;
        let mesh = &builder.meshes.pieces.coin;
        add_coin(builder, mesh, 1.0 - progress.powi(4), rotation, center);
    }
}

fn add_coin(
    builder: &mut SceneBuilder<'_>,
    mesh: &Arc<Mesh>,
    scale: f32,
    rotation: Quat,
    at: Vec3,
) {
    let scale = Vec3::splat(Coin::RADIUS * scale);
    let coin = builder.add_mesh(mesh, scale, rotation, at, Vec3::ONE);
    coin.glow = 0.75;
    coin.gloss = 1.0;
}
