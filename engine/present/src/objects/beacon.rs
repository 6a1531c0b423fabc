//! A beacon: a lamp on a mast, under a beam of light. One with a ring stands in a circle of markers,
//! which turn green in turn as it is lit.

use super::light_beam;
use super::placement::Stance;
use crate::builder::SceneBuilder;
use crate::color::{ACTIVE, GOLD, GizmoColor};
use crate::easing::spin_angle;
use apsis_scene::PointLight;
use apsis_sim::{Beacon, BeaconState, BeaconTask, floor_near};
use glam::{Quat, Vec2, Vec3, vec3};
use std::f32::consts::TAU;

// In metres.
const FOOT_RADIUS: f32 = 1.7;
const LAMP_HEIGHT: f32 = 3.7;
const LAMP_SCALE: f32 = 0.85;
const LIGHT_RANGE: f32 = 10.0;
const BEAM_SEGMENT: f32 = 5.0;
const MARKER_SPACING: f32 = 1.6;
/// Half of it.
const MARKER_SIZE: Vec3 = vec3(0.07, 0.75, 0.07);
/// The height of the line that joins the markers.
const FENCE_HEIGHT: f32 = 0.55;
/// A ring is drawn within this distance of the eye.
const RING_RANGE: f32 = 90.0;

/// Radians a second.
const SPIN_RATE: f64 = 1.2;
/// The seconds for which a wave spreads from a beacon that has been lit, and the metres that it goes.
const WAVE_SECONDS: f32 = 0.9;
const WAVE_RADIUS: f32 = 12.0;
/// In points.
const FENCE_WIDTH: f32 = 3.0;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    for (index, beacon) in builder.level().layout().beacons.iter().enumerate() {
        if builder.is_hidden(&beacon.tags) {
            continue;
        }
        let state = builder.world().beacons.get(index);
        let stance = builder.stance(beacon.position, 0.0, "");
        let color = if state.lit_at.is_some() { ACTIVE } else { GOLD };
        draw_mast(builder, stance, color);
        let lamp = stance.position + stance.up() * LAMP_HEIGHT;
        builder.scene.lights.push(PointLight {
            position: lamp,
            range: LIGHT_RANGE,
            color,
        });
        match state.lit_at {
            Some(tick) => draw_wave(builder, stance, builder.interpolated.seconds_since(tick)),
            None => light_beam::draw(builder, lamp, stance.up(), color, BEAM_SEGMENT),
        }
        if beacon.task != BeaconTask::Touch
            && beacon.position.distance(builder.scene.camera.eye) < RING_RANGE + beacon.radius
        {
            draw_ring(builder, beacon, state, stance);
        }
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, _beacon: &Beacon) {
    draw_mast(builder, Stance::ORIGIN, GOLD);
}

fn draw_mast(builder: &mut SceneBuilder<'_>, stance: Stance, color: Vec3) {
    let meshes = builder.meshes;
    builder.clear_grass(stance.position, FOOT_RADIUS);
    let mast = builder.add_mesh(
        &meshes.beacon,
        Vec3::ONE,
        stance.rotation,
        stance.position,
        Vec3::ONE,
    );
    mast.accent = color * 2.5;
    mast.glow = 0.1;
    mast.gloss = 0.5;

    let spin = Quat::from_rotation_y(spin_angle(builder.scene.time, SPIN_RATE));
    let center = stance.position + stance.up() * LAMP_HEIGHT;
    let scale = Vec3::splat(LAMP_SCALE);
    let lamp = builder.add_mesh(
        &meshes.power_up,
        scale,
        stance.rotation * spin,
        center,
        Vec3::ONE,
    );
    lamp.accent = color;
    lamp.glow = 2.5;
}

fn draw_wave(builder: &mut SceneBuilder<'_>, stance: Stance, seconds: f32) {
    let left = 1.0 - seconds / WAVE_SECONDS;
    if !(0.0..=1.0).contains(&left) {
        return;
    }
    let radius = WAVE_RADIUS * (1.0 - left * left);
    let center = stance.position + stance.up() * LAMP_HEIGHT;
    let color = GizmoColor::new(ACTIVE * 3.0, left);
    builder.circle(center, stance.up(), radius, color, 3.0 * FENCE_WIDTH * left);
}

fn draw_ring(builder: &mut SceneBuilder<'_>, beacon: &Beacon, state: BeaconState, stance: Stance) {
    let count = (TAU * beacon.radius / MARKER_SPACING).ceil() as u16;
    let up = stance.up();
    let mut previous = None;
    for index in 0..=count {
        let share = f32::from(index) / f32::from(count);
        let offset = Vec2::from_angle(share * TAU) * beacon.radius;
        let floor = floor_near(
            builder.level(),
            beacon,
            offset,
            builder.interpolated.ticks(),
        );
        let level_with_beacon = stance.position + stance.rotation * vec3(offset.x, 0.0, offset.y);
        let foot = floor.map_or(level_with_beacon, |floor| floor.point);
        let color = if share <= state.completion {
            ACTIVE
        } else {
            GOLD
        };
        if let Some(previous) = previous.replace(foot) {
            let cylinder = &builder.meshes.cylinder;
            builder
                .add_mesh(cylinder, MARKER_SIZE, stance.rotation, foot, color)
                .glow = 1.6;
            if state.lit_at.is_none() {
                let lift = up * FENCE_HEIGHT;
                let color = GizmoColor::new(color * 2.0, 0.8);
                builder.line(previous + lift, foot + lift, color, FENCE_WIDTH);
            }
        }
    }
}
