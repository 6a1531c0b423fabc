//! A shot as a blob of paint, a flame, a shard or a bolt.

use super::flight::Flight;
use super::style::ShotStyle;
use crate::builder::SceneBuilder;
use crate::easing::{smoothstep, spin_angle};
use apsis_scene::ParticleShape;
use glam::{FloatExt, Quat, Vec3};
use std::ops::Range;

/// A shot's tail is as long as the distance that it flies in this many seconds.
const TAIL_TIME: f32 = 0.05;
// The longest tails, in radii.
const MAX_BLOB_TAIL: f32 = 4.5;
const MAX_BOLT_TAIL: f32 = 14.0;
const MAX_TAIL: f32 = 2.0;
/// How far a tail is lifted, in radii, so that a shot that comes straight on still has a shape.
const FLAME_LIFT: f32 = 1.0;
const BLOB_LIFT: f32 = -0.8;
const LIFT: f32 = 0.15;

/// A flame, a shard or a bolt reaches well past its head, which is this much smaller to make up for it.
const POINTED_SIZE: f32 = 0.68;
// The greatest radius on the screen, as a share of the distance. It keeps a near miss from filling the view.
const MAX_HOSTILE_APPARENT_RADIUS: f32 = 0.04;
const MAX_FRIENDLY_APPARENT_RADIUS: f32 = 0.032;
/// The least of a hostile shot, so that a far one is still seen.
const MIN_HOSTILE_APPARENT_RADIUS: f32 = 0.006;
/// A shot leaves the muzzle at this share of its size, and is full grown after these metres.
const BIRTH_SIZE: f32 = 0.35;
const GROWING_DISTANCE: f32 = 3.5;
/// It shrinks away over this last share of its range.
const DYING_SHARE: f32 = 0.08;
/// In radians of phase a second.
const FLICKER_RATE: f64 = 16.0;

/// Metres from the eye at which a shot casts a shadow, and that shadow's radius against the shot's.
const SHADOW_DISTANCES: Range<f32> = 2.0..25.0;
const SHADOW_SIZE: f32 = 0.65;
/// Only this many of the nearest shots cast a shadow, and this many shed light.
const MAX_SHADOWS: usize = 24;
const MAX_LIGHTS: usize = 6;
/// In metres: the range of a shot's light, and the gain for each metre of its radius.
const LIGHT_RANGE: f32 = 2.5;
const LIGHT_RANGE_PER_RADIUS: f32 = 6.0;
const LIGHT_STRENGTH: f32 = 0.8;

pub(super) fn draw_all(builder: &mut SceneBuilder<'_>, mut flights: Vec<Flight<'_>>) {
    // Sprites write no depth, so the nearest must come last.
    flights.sort_unstable_by(|a, b| b.eye_distance.total_cmp(&a.eye_distance));
    for flight in &flights {
        draw_sprite(builder, flight);
    }
    let mut lights = 0;
    for flight in flights.iter().rev().take(MAX_SHADOWS) {
        let Flight {
            weapon, position, ..
        } = *flight;
        if SHADOW_DISTANCES.contains(&flight.eye_distance) {
            let mesh = &builder.meshes.sphere;
            let scale = Vec3::splat(weapon.radius * SHADOW_SIZE);
            let body = builder.add_mesh(mesh, scale, Quat::IDENTITY, position, Vec3::ONE);
            body.shadow_only = true;
        }
        if lights < MAX_LIGHTS
            && let Some(color) = ShotStyle::new(builder, weapon, flight.projectile.team).light()
        {
            let range = LIGHT_RANGE + LIGHT_RANGE_PER_RADIUS * weapon.radius;
            builder.add_fight_light(position, range, color * LIGHT_STRENGTH);
            lights += 1;
        }
    }
}

fn draw_sprite(builder: &mut SceneBuilder<'_>, flight: &Flight<'_>) {
    let projectile = flight.projectile;
    let style = ShotStyle::new(builder, flight.weapon, projectile.team);
    let mut size = builder.scene.look.shots.size;
    if style.shape != ParticleShape::Blob {
        size *= POINTED_SIZE;
    }
    let radius = drawn_radius(flight, size, style.is_hostile);
    let (longest, lift) = match style.shape {
        ParticleShape::Blob => (MAX_BLOB_TAIL, BLOB_LIFT),
        ParticleShape::Bolt => (MAX_BOLT_TAIL, LIFT),
        ParticleShape::Flame => (MAX_TAIL, FLAME_LIFT),
        _ => (MAX_TAIL, LIFT),
    };
    let length = (longest * radius).min(flight.flown.max(0.0));
    let tail = (-projectile.velocity * TAIL_TIME).clamp_length_max(length)
        + projectile.gravity.up_at(flight.position) * lift * radius;
    // The heading keeps the shots of a volley out of step, and changes little in flight.
    let stagger = projectile.velocity.normalize_or_zero().element_sum() * FLICKER_RATE as f32;
    let phase = spin_angle(builder.interpolated.seconds(), FLICKER_RATE) + stagger;
    let particle = style.particle(flight.position, radius, tail, phase);
    builder.scene.particles.push(particle);
}

fn drawn_radius(flight: &Flight<'_>, size: f32, is_hostile: bool) -> f32 {
    let Flight { weapon, flown, .. } = *flight;
    let mut apparent = weapon.radius * size / flight.eye_distance.max(f32::EPSILON);
    apparent = if is_hostile {
        apparent.clamp(MIN_HOSTILE_APPARENT_RADIUS, MAX_HOSTILE_APPARENT_RADIUS)
    } else {
        apparent.min(MAX_FRIENDLY_APPARENT_RADIUS)
    };
    let grown = BIRTH_SIZE.lerp(1.0, smoothstep(0.0, GROWING_DISTANCE, flown));
    let spent = smoothstep(1.0 - DYING_SHARE, 1.0, flown / weapon.range);
    apparent * flight.eye_distance * grown.lerp(BIRTH_SIZE, spent)
}
