//! A team's base: two rings on the ground in the team's colour, of which the inner one pulses.

use crate::builder::SceneBuilder;
use crate::easing::spin_angle;
use glam::{Vec3, vec3};

// In metres.
const OUTER_RADIUS: f32 = 2.6;
const INNER_RADIUS: f32 = 2.2;
const PULSE_AMPLITUDE: f32 = 0.1;
const RING_HEIGHT: f32 = 0.03;
/// In radians of phase a second.
const PULSE_RATE: f64 = 1.6;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let level = builder.level();
    let pulse = PULSE_AMPLITUDE * spin_angle(builder.scene.time, PULSE_RATE).sin();
    for base in &level.layout().bases {
        if builder.is_hidden(&base.tags) {
            continue;
        }
        let rotation = level.orientation_at(base.position, base.facing);
        let center = base.position + rotation * Vec3::Y * RING_HEIGHT;
        let color = builder.team_color(base.team);
        for radius in [OUTER_RADIUS, INNER_RADIUS + pulse] {
            let scale = vec3(radius, 1.0, radius);
            let ring = builder.add_mesh(&builder.meshes.torus, scale, rotation, center, color);
            ring.glow = 1.8;
        }
    }
}
