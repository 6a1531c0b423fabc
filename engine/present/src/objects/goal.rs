//! The goal: a spinning star inside two rings and a circle of small stars, under a beam of light.
//! Once it is won, its rings burst and the star flies to the hero, who holds it overhead.

use super::light_beam;
use super::placement::Stance;
use crate::builder::SceneBuilder;
use crate::color::GOLD;
use crate::easing::{smoothstep, spin_angle};
use apsis_sim::{EventKind, Outcome};
use glam::{FloatExt, Quat, Vec3};
use std::f32::consts::{PI, TAU};

// In radians a second.
const FAST_SPIN: f64 = 1.6;
const SLOW_SPIN: f64 = 0.7;
// Against the goal's radius.
const STAR_SCALE: f32 = 0.72;
const RING_SCALE: f32 = 1.05;
const SMALL_STAR_SCALE: f32 = 0.11;
const ORBIT_SCALE: f32 = 1.3;
const ORBIT_WAVE: f32 = 0.3;
const BOB_HEIGHT: f32 = 0.08;
const BEAM_START: f32 = 1.4;
// In radians.
const SLOW_RING_TILT: f32 = 0.5;
const FAST_RING_TILT: f32 = 1.1;

const SMALL_STARS: u8 = 7;
const SMALL_STAR_COLOR: Vec3 = Vec3::new(1.0, 0.9, 0.5);

/// Seconds that the star takes to reach the hero, in which it spins this many turns more.
const COLLECTING_TIME: f32 = 0.8;
const COLLECTING_TURNS: f32 = 3.0;
// In the hero's heights: the goal's radius once it is held, its place over the feet, and its leap on the way.
const HELD_RADIUS: f32 = 0.36;
const HELD_HEIGHT: f32 = 1.62;
const LEAP_HEIGHT: f32 = 0.8;
/// The rings have faded when they are this many times as wide.
const RING_BURST: f32 = 3.5;
// Metres from the goal between which a hero who plays on gives the star back.
const KEPT_WITHIN: f32 = 7.0;
const RETURNED_BY: f32 = 9.0;
/// A star that is won has a radius of at most this share of its distance from the eye.
const MAX_APPARENT_RADIUS: f32 = 0.4;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let level = builder.level();
    let Some(goal) = &level.layout().goal else {
        return;
    };
    if builder.is_hidden(&goal.tags) {
        return;
    }
    let position = builder.displacement(&goal.attached_to).point(goal.center);
    let rotation = level.orientation_at(position, 0.0);
    let stance = Stance { position, rotation };
    let held = held_share(builder, position);
    draw_rings(builder, goal.radius, stance, held);

    let hero = builder.interpolated.player_pose();
    let height = builder.interpolated.feel().body.full_height();
    let overhead = hero.feet + hero.axis * height * HELD_HEIGHT;
    let leap = hero.axis * height * LEAP_HEIGHT * (PI * held).sin();
    let position = position.lerp(overhead, held) + leap;
    let mut radius = goal.radius.lerp(height * HELD_RADIUS, held);
    if held > 0.0 {
        radius = radius.min(MAX_APPARENT_RADIUS * position.distance(builder.scene.camera.eye));
    }
    let rotation = rotation * Quat::from_rotation_y(TAU * COLLECTING_TURNS * held);
    draw_stars(builder, radius, Stance { position, rotation });
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>) {
    if let Some(goal) = &builder.level().layout().goal {
        draw_rings(builder, goal.radius, Stance::ORIGIN, 0.0);
        draw_stars(builder, goal.radius, Stance::ORIGIN);
    }
}

/// From 0 while the star is in its place to 1 while the hero holds it.
fn held_share(builder: &SceneBuilder<'_>, goal: Vec3) -> f32 {
    let world = builder.world();
    if world.progress.outcome != Outcome::Won {
        return 0.0;
    }
    let mut events = world.recent_events.iter();
    let seconds = match events.rfind(|event| event.kind == EventKind::Won) {
        Some(won) => builder.interpolated.seconds_since(won.tick),
        None => COLLECTING_TIME,
    };
    let distance = goal.distance(builder.interpolated.player_pose().feet);
    smoothstep(0.0, COLLECTING_TIME, seconds) * smoothstep(RETURNED_BY, KEPT_WITHIN, distance)
}

/// They widen and fade as `burst` goes from 0 to 1.
fn draw_rings(builder: &mut SceneBuilder<'_>, radius: f32, stance: Stance, burst: f32) {
    if burst >= 1.0 {
        return;
    }
    let torus = &builder.meshes.torus;
    let fast = spin_angle(builder.scene.time, FAST_SPIN);
    let slow = spin_angle(builder.scene.time, SLOW_SPIN);
    let size = Vec3::splat(radius * RING_SCALE.lerp(RING_BURST, burst));
    for (yaw, tilt) in [(slow, SLOW_RING_TILT), (-fast, FAST_RING_TILT)] {
        let rotation = stance.rotation * Quat::from_rotation_y(yaw) * Quat::from_rotation_x(tilt);
        let ring = builder.add_mesh(torus, size, rotation, stance.position, GOLD);
        ring.glow = 1.6;
        ring.opacity = (1.0 - burst).powi(2);
    }
}

fn draw_stars(builder: &mut SceneBuilder<'_>, radius: f32, stance: Stance) {
    let middle = stance.position;
    let meshes = builder.meshes;
    let is_won = builder.world().progress.outcome == Outcome::Won;
    let fast = spin_angle(builder.scene.time, FAST_SPIN);
    let slow = spin_angle(builder.scene.time, SLOW_SPIN);
    let upright = stance.rotation;
    let up = stance.up();
    let size = Vec3::splat(radius);

    let center = middle + up * BOB_HEIGHT * radius * fast.sin();
    let rotation = upright * Quat::from_rotation_y(fast);
    let star = builder.add_mesh(
        &meshes.pieces.cut_star,
        size * STAR_SCALE,
        rotation,
        center,
        GOLD,
    );
    star.glow = if is_won { 1.4 } else { 0.9 };
    star.gloss = 1.0;

    for index in 0..SMALL_STARS {
        let angle = slow + TAU * f32::from(index) / f32::from(SMALL_STARS);
        let rotation = upright * Quat::from_rotation_y(angle);
        let offset = Vec3::new(0.0, ORBIT_WAVE * (2.0 * angle).sin(), ORBIT_SCALE);
        let center = middle + rotation * offset * radius;
        let small = builder.add_mesh(
            &meshes.star,
            size * SMALL_STAR_SCALE,
            rotation,
            center,
            SMALL_STAR_COLOR,
        );
        small.glow = 2.0;
    }
    light_beam::draw(builder, middle + up * radius * BEAM_START, up, GOLD, 2.5);
}
