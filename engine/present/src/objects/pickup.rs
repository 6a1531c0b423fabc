//! A pickup: a weapon or a power-up that spins over a ring, under a beam of light.

use super::light_beam;
use super::placement::Stance;
use crate::builder::SceneBuilder;
use crate::easing::spin_angle;
use apsis_scene::{Mesh, PointLight};
use apsis_sim::{ObjectKind, Pickup};
use glam::{Quat, Vec3};
use std::sync::Arc;

/// In radians a second.
const SPIN_RATE: f64 = 1.6;
/// A gun is shown this much larger than it is in the hand.
const GUN_SCALE: f32 = 1.9;
/// A gun's origin is its grip. This many metres for each unit of extra scale centre it on the spin.
const GRIP_OFFSET: f32 = 0.4;
// In metres.
const HOVER_HEIGHT: f32 = 1.2;
const BOB_HEIGHT: f32 = 0.15;
const RING_RADIUS: f32 = 1.1;
const RING_HEIGHT: f32 = 0.2;
const BEAM_START: f32 = 2.2;
const LIGHT_RANGE: f32 = 4.5;

/// How the thing that a pickup gives is shown.
struct Item<'a> {
    mesh: &'a Arc<Mesh>,
    scale: f32,
    color: Vec3,
}

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let pickups = &builder.level().layout().pickups;
    let spent = &builder.world().spent_triggers;
    for (index, pickup) in pickups.iter().enumerate() {
        if !spent.contains_object(ObjectKind::Pickup, index) && !builder.is_hidden(&pickup.tags) {
            let stance = builder.stance(pickup.position, 0.0, "");
            draw_pickup(builder, pickup, stance);
        }
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, pickup: &Pickup) {
    draw_pickup(builder, pickup, Stance::ORIGIN);
}

fn draw_pickup(builder: &mut SceneBuilder<'_>, pickup: &Pickup, stance: Stance) {
    let Item { mesh, scale, color } = item(builder, pickup);
    let spin = spin_angle(builder.scene.time, SPIN_RATE);
    builder.clear_grass(stance.position, RING_RADIUS);
    let upright = stance.rotation;
    let up = stance.up();

    let rotation = upright * Quat::from_rotation_y(spin);
    let center = stance.position
        + up * (HOVER_HEIGHT + BOB_HEIGHT * spin.sin())
        + rotation * Vec3::Z * (scale - 1.0) * GRIP_OFFSET;
    let item = builder.add_mesh(mesh, Vec3::splat(scale), rotation, center, Vec3::ONE);
    item.accent = color;
    item.glow = 0.3;
    item.gloss = 1.0;

    let torus = &builder.meshes.torus;
    let center = stance.position + up * RING_HEIGHT;
    let ring = builder.add_mesh(torus, Vec3::splat(RING_RADIUS), upright, center, color);
    ring.glow = 2.0;

    if builder.scene.look.props.on {
        let mesh = &builder.meshes.pickup_pad;
        let pad = builder.add_mesh(mesh, Vec3::ONE, upright, stance.position, Vec3::ONE);
        pad.accent = color * 3.0;
    }
    builder.scene.lights.push(PointLight {
        position: stance.position + up * HOVER_HEIGHT,
        range: LIGHT_RANGE,
        color: color * 0.7,
    });
    light_beam::draw(builder, stance.position + up * BEAM_START, up, color, 1.6);
}

fn item<'a>(builder: &SceneBuilder<'a>, pickup: &Pickup) -> Item<'a> {
    let cast = &builder.rules().cast;
    if let Some(weapon) = cast.weapon(&pickup.gives) {
        return Item {
            mesh: builder.meshes.gun(&cast.weapons[weapon]),
            scale: GUN_SCALE,
            color: builder.team_color(builder.world().player().team),
        };
    }
    let color = match cast.power_up(&pickup.gives) {
        Some(power_up) => cast.power_ups[power_up].color.linear(),
        None => Vec3::ONE,
    };
    Item {
        mesh: &builder.meshes.power_up,
        scale: 1.0,
        color,
    }
}
