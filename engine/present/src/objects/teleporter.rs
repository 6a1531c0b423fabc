//! A teleporter: a pad under a beam of light. Once it is open it turns green, and rings rise from it.

use super::light_beam;
use super::placement::Stance;
use crate::builder::SceneBuilder;
use crate::color::{ACTIVE, INACTIVE};
use crate::easing::spin_angle;
use apsis_scene::PointLight;
use glam::Vec3;
use std::f32::consts::TAU;

const RING_COUNT: u8 = 4;
/// In radians of phase a second.
const CYCLE_RATE: f64 = 0.7;
/// How many times a ring rises in one cycle.
const RISES_PER_CYCLE: f32 = 4.0;
// In metres.
const RING_RADIUS: f32 = 1.5;
const RING_START: f32 = 0.3;
const RING_TRAVEL: f32 = 4.0;
const BEAM_START: f32 = 4.0;
const LIGHT_HEIGHT: f32 = 1.8;
const LIGHT_RANGE: f32 = 8.0;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let level = builder.level();
    let meshes = builder.meshes;
    let is_open = !builder.world().has_objectives_left();
    let color = if is_open { ACTIVE } else { INACTIVE };
    let rises = spin_angle(builder.scene.time, CYCLE_RATE) / TAU * RISES_PER_CYCLE;
    for teleporter in &level.layout().teleporters {
        if builder.is_hidden(&teleporter.tags) {
            continue;
        }
        let position = teleporter.position;
        let upright = level.orientation_at(position, 0.0);
        let up = upright * Vec3::Y;
        draw_pad(
            builder,
            Stance {
                position,
                rotation: upright,
            },
            color,
        );
        builder.scene.lights.push(PointLight {
            position: position + up * LIGHT_HEIGHT,
            range: LIGHT_RANGE,
            color: color * if is_open { 1.0 } else { 0.4 },
        });

        if is_open {
            for index in 0..RING_COUNT {
                let progress = (rises + f32::from(index) / f32::from(RING_COUNT)).fract();
                let scale = Vec3::splat(RING_RADIUS * (1.0 - progress * progress));
                let center = position + up * (RING_START + RING_TRAVEL * progress);
                let ring = builder.add_mesh(&meshes.torus, scale, upright, center, color);
                ring.glow = 3.0;
            }
        }
        let segment_length = if is_open { 5.0 } else { 1.0 };
        light_beam::draw(
            builder,
            position + up * BEAM_START,
            up,
            color,
            segment_length,
        );
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>) {
    draw_pad(builder, Stance::ORIGIN, ACTIVE);
}

fn draw_pad(builder: &mut SceneBuilder<'_>, stance: Stance, color: Vec3) {
    let mesh = &builder.meshes.teleporter;
    builder.clear_grass(stance.position, RING_RADIUS);
    let pad = builder.add_mesh(mesh, Vec3::ONE, stance.rotation, stance.position, Vec3::ONE);
    pad.accent = color * 2.5;
    pad.glow = 0.1;
    pad.gloss = 0.5;
}
