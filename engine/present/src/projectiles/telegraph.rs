//! The warning while a weapon winds up: a charge that grows at the muzzle, and rings or a beam where it will strike.

use super::style::{ShotStyle, projectile_color};
use crate::builder::SceneBuilder;
use crate::characters;
use crate::color::GizmoColor;
use crate::easing::spin_angle;
use apsis_scene::{Particle, ParticleShape};
use apsis_sim::{Actor, FiringSequence, Weapon};
use glam::{FloatExt, Vec3};

/// A weapon whose shots are faster than this shows a beam as it winds up, in metres a second.
const BEAM_MIN_SPEED: f32 = 45.0;
/// Metres outside the attacker from which the rings that warn of a shock wave close in.
const WARNING_RING_TRAVEL: f32 = 6.0;
/// Metres above the attacker's feet.
const WARNING_RING_HEIGHT: f32 = 0.4;
/// Where each ring is in its cycle.
const WARNING_RING_PHASES: [f32; 3] = [0.0, 0.33, 0.67];

/// The full charge's radius in metres, before the shot's is added.
const CHARGE_RADIUS: f32 = 0.1;
/// The ring round it starts at this many times that.
const CHARGE_RING_SIZE: f32 = 2.6;
/// In radians a second.
const CHARGE_SPIN_RATE: f64 = 7.0;
/// Metres from the eye beyond which the charge is not fitted to the drawn gun.
const MAX_MUZZLE_DISTANCE: f32 = 45.0;
/// No charge has a radius of more than this share of its distance.
const MAX_APPARENT_RADIUS: f32 = 0.06;

pub(super) fn draw(builder: &mut SceneBuilder<'_>, actor: &Actor, attack: &FiringSequence) {
    let Some(direction) = attack.locked_aim else {
        return;
    };
    let seconds_left = -builder.interpolated.seconds_since(attack.next_at);
    if seconds_left <= 0.0 {
        return;
    }
    let rules = builder.rules();
    let weapon = &rules.cast.weapons[attack.weapon];
    let progress = (1.0 - seconds_left / weapon.windup).max(0.0);
    let muzzle = actor.muzzle(rules);
    let half_width = actor.hit_box(rules).half_extents.x;
    let charge_position = muzzle + direction * half_width * 1.3;
    let color = if builder.scene.look.shots.on {
        draw_charge(builder, actor, weapon, charge_position, progress)
    } else {
        let color = projectile_color(builder, weapon, actor.team);
        let radius = (CHARGE_RADIUS + weapon.radius) * 1.6 * progress;
        let glow = (color * 4.0 + progress).extend(1.0);
        let spark = Particle::spark(charge_position, radius, Vec3::ZERO, glow);
        builder.scene.particles.push(spark);
        color * 3.0
    };

    let body = &actor.pawn.body;
    let line_color = GizmoColor::new(color, 0.3 + 0.7 * progress);
    if weapon.rolls {
        let center = body.feet + body.up * WARNING_RING_HEIGHT;
        for phase in WARNING_RING_PHASES {
            let closed = (progress * 2.0 + phase).fract();
            let radius = half_width + WARNING_RING_TRAVEL * (1.0 - closed);
            builder.circle(center, body.up, radius, line_color, 5.0);
        }
    } else if weapon.speed > BEAM_MIN_SPEED {
        let time = builder.interpolated.ticks();
        let path = weapon.trajectory(builder.level(), body.gravity, muzzle, direction, time);
        for &[from, to] in path.array_windows() {
            builder.line(from, to, line_color, 1.0 + 3.0 * progress);
        }
    }
}

/// A turning star, and a ring that closes on it. Returns their colour.
fn draw_charge(
    builder: &mut SceneBuilder<'_>,
    actor: &Actor,
    weapon: &Weapon,
    mut position: Vec3,
    progress: f32,
) -> Vec3 {
    let eye = builder.scene.camera.eye;
    if position.distance(eye) < MAX_MUZZLE_DISTANCE {
        position = characters::muzzle(builder, actor).unwrap_or(position);
    }
    let style = ShotStyle::new(builder, weapon, actor.team);
    let radius = (CHARGE_RADIUS + weapon.radius).min(MAX_APPARENT_RADIUS * position.distance(eye));
    let turn = spin_angle(builder.interpolated.seconds(), CHARGE_SPIN_RATE);
    let star = style.reshaped(ParticleShape::Star);
    let ring = ShotStyle {
        rim: 0.0,
        ..style.reshaped(ParticleShape::Ring)
    };
    let ring_radius = radius * CHARGE_RING_SIZE.lerp(1.0, progress);
    builder.scene.particles.extend([
        ring.particle(position, ring_radius, Vec3::ZERO, 1.0 - progress),
        star.particle(position, radius * progress, Vec3::ZERO, turn),
    ]);
    style.edge
}
