//! Projectiles in flight, and the telegraphs that warn of an attack.

use crate::builder::SceneBuilder;
use crate::color::GizmoColor;
use apsis_params::Color;
use apsis_scene::Particle;
use apsis_sim::{Actor, FiringSequence, Projectile, Team, Weapon};
use glam::{Quat, Vec3};
use std::ops::Range;

/// Metres that a projectile flies before it is drawn, so that it starts clear of the gun.
const HIDDEN_FLIGHT: f32 = 0.7;
/// A projectile's streak is as long as the distance that it flies in this many seconds.
const STREAK_TIME: f32 = 0.045;
/// Metres from the eye at which a projectile has a mesh, which casts a shadow, inside its glow.
const MESH_DISTANCES: Range<f32> = 2.0..40.0;

/// A weapon whose shots are faster than this shows a beam as it winds up, in metres a second.
const BEAM_MIN_SPEED: f32 = 45.0;
/// Metres outside the attacker from which the rings that warn of a shock wave close in.
const WARNING_RING_TRAVEL: f32 = 6.0;
/// Metres above the attacker's feet.
const WARNING_RING_HEIGHT: f32 = 0.4;
/// Where each ring is in its cycle.
const WARNING_RING_PHASES: [f32; 3] = [0.0, 0.33, 0.67];

/// A white weapon takes its team's colour.
pub(crate) fn projectile_color(builder: &SceneBuilder<'_>, weapon: &Weapon, team: Team) -> Vec3 {
    if weapon.color == Color::WHITE {
        builder.team_color(team)
    } else {
        weapon.color.linear()
    }
}

pub(crate) fn draw_all(builder: &mut SceneBuilder<'_>) {
    let world = builder.world();
    // Projectiles are interpolated by moving them back along their velocity.
    let seconds_before_tick = if world.cheats.frozen {
        0.0
    } else {
        -builder.interpolated.seconds_since(world.tick)
    };
    for projectile in &world.projectiles {
        draw_projectile(builder, projectile, seconds_before_tick);
    }
    for actor in &world.actors {
        if let Some(fighter) = &actor.fighter
            && let Some(attack) = &fighter.loadout.firing
        {
            draw_telegraph(builder, actor, attack);
        }
    }
}

fn draw_projectile(
    builder: &mut SceneBuilder<'_>,
    projectile: &Projectile,
    seconds_before_tick: f32,
) {
    let weapon = &builder.rules().cast.weapons[projectile.weapon];
    let eye = builder.scene.camera.eye;
    let (direction, speed) = projectile.velocity.normalize_and_length();
    let position = projectile.position - projectile.velocity * seconds_before_tick;
    let flown = projectile.distance_flown - speed * seconds_before_tick;
    if flown < HIDDEN_FLIGHT {
        return;
    }
    let color = projectile_color(builder, weapon, projectile.team);
    let is_hostile = projectile.team != builder.world().player().team;
    let brightness = if is_hostile { 1.7 } else { 1.2 };
    let scale = if is_hostile { 1.1 } else { 0.8 };
    let tail = -direction * (speed * STREAK_TIME).min(flown - HIDDEN_FLIGHT);
    builder.scene.particles.push(Particle {
        position,
        radius: weapon.radius * scale,
        tail,
        color: (color / color.max_element().max(0.05) * brightness).extend(1.0),
        is_spark: true,
    });
    if is_hostile {
        // A white-hot core in front of the glow makes it the brightest thing on the screen.
        builder.scene.particles.push(Particle {
            position: position + (eye - position).normalize_or_zero() * weapon.radius * 2.0,
            radius: weapon.radius * 0.55,
            tail: tail * 0.4,
            color: (color * 3.0 + 2.0).extend(1.0),
            is_spark: true,
        });
    }
    if MESH_DISTANCES.contains(&position.distance(eye)) {
        let mesh = &builder.meshes.low_poly_sphere;
        let scale = Vec3::splat(weapon.radius * 0.9);
        let body = builder.add_mesh(mesh, scale, Quat::IDENTITY, position, color);
        body.glow = 0.6;
        body.gloss = 1.0;
    }
}

/// While a weapon winds up: a growing glow at the muzzle, and rings or a beam where it will strike.
fn draw_telegraph(builder: &mut SceneBuilder<'_>, actor: &Actor, attack: &FiringSequence) {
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
    let color = projectile_color(builder, weapon, actor.team);
    let muzzle = actor.muzzle(rules);
    let half_width = actor.hit_box(rules).half_extents.x;
    builder.scene.particles.push(Particle {
        position: muzzle + direction * half_width * 1.3,
        radius: (0.1 + weapon.radius) * 1.6 * progress,
        tail: Vec3::ZERO,
        color: (color * 4.0 + progress).extend(1.0),
        is_spark: true,
    });

    let body = &actor.pawn.body;
    let line_color = GizmoColor::new(color * 3.0, 0.3 + 0.7 * progress);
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
