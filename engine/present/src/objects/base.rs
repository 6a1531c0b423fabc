//! A team's base: an emblem or a ring on the ground in the team's colour, and a ring in it that pulses.

use super::placement::Stance;
use crate::builder::SceneBuilder;
use crate::easing::spin_angle;
use apsis_sim::Base;
use glam::{Vec3, vec3};

// In metres.
const OUTER_RADIUS: f32 = 2.6;
const INNER_RADIUS: f32 = 2.2;
const PULSE_AMPLITUDE: f32 = 0.1;
const RING_HEIGHT: f32 = 0.03;
/// In radians of phase a second.
const PULSE_RATE: f64 = 1.6;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    for base in &builder.level().layout().bases {
        if !builder.is_hidden(&base.tags) {
            let stance = builder.stance(base.position, base.facing, "");
            draw_base(builder, base, stance);
        }
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, base: &Base) {
    draw_base(builder, base, Stance::ORIGIN);
}

fn draw_base(builder: &mut SceneBuilder<'_>, base: &Base, stance: Stance) {
    let pulse = PULSE_AMPLITUDE * spin_angle(builder.scene.time, PULSE_RATE).sin();
    builder.clear_grass(stance.position, OUTER_RADIUS);
    let center = stance.position + stance.up() * RING_HEIGHT;
    let color = builder.team_color(base.team);
    let mut radii = &[OUTER_RADIUS, INNER_RADIUS + pulse][..];
    // A planet's ground is too uneven for the emblem to lie on.
    if builder.scene.look.props.on && builder.level().layout().planets.is_empty() {
        let mesh = &builder.meshes.base_pad;
        let pad = builder.add_mesh(mesh, Vec3::ONE, stance.rotation, stance.position, Vec3::ONE);
        pad.accent = color;
        radii = &radii[1..];
    }
    for &radius in radii {
        let scale = vec3(radius, 1.0, radius);
        let ring = builder.add_mesh(&builder.meshes.torus, scale, stance.rotation, center, color);
        ring.glow = 1.8;
    }
}
