//! What floats over a character: a star if it is a target, a crown if it is an elite, stars that circle while it
//! is stunned, and a health bar if it was just hit.

use super::posture::mode_seconds;
use crate::builder::SceneBuilder;
use crate::color::{GOLD, GizmoColor};
use crate::easing::{smoothstep, spin_angle};
use crate::interpolation::Pose;
use crate::particles::rimmed_mesh;
use apsis_scene::Mesh;
use apsis_sim::{Actor, CombatMode};
use glam::{Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

/// Metres from the top of the hit box up to the health bar.
const BAR_CLEARANCE: f32 = 0.45;
/// In metres.
const BAR_HALF_WIDTH: f32 = 0.6;
/// Seconds after a hit for which the health bar shows.
const BAR_TIME: f32 = 4.0;
/// Metres toward the eye that the bar's fill is drawn, to avoid z-fighting with its background.
const BAR_FILL_OFFSET: f32 = 0.02;
const BAR_COLOR: Vec3 = vec3(1.0, 0.9, 0.85);

/// Metres from the health bar up to the star.
const STAR_HEIGHT: f32 = 0.9;
/// In metres.
const STAR_RADIUS: f32 = 0.55;
/// In degrees a second.
const STAR_SPIN_RATE: f64 = 90.0;

/// In metres: a crown's radius, and how far over the health bar it floats.
const CROWN_RADIUS: f32 = 0.5;
const CROWN_HEIGHT: f32 = 0.25;
const CROWN_GLOW: f32 = 0.9;
/// The radius of the ring round an elite's feet in its widths, and its metres over them.
const ELITE_RING_RADIUS: f32 = 0.75;
const ELITE_RING_HEIGHT: f32 = 0.2;

/// The stars that circle a stunned character: how many, their radius in metres, and radians a second.
const DAZE_STARS: u32 = 3;
const DAZE_STAR_RADIUS: f32 = 0.19;
const DAZE_SPIN_RATE: f64 = 5.5;
const DAZE_COLOR: Vec3 = vec3(1.0, 0.85, 0.1);
/// They circle at this share of its width, and these metres under the health bar.
const DAZE_ORBIT: f32 = 0.5;
const DAZE_DROP: f32 = 0.38;
/// They shrink away over the last seconds of the stun.
const DAZE_FADE_TIME: f32 = 0.4;

/// A ring of points round Y, with a radius of 1.
static CROWN: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    const POINTS: u32 = 6;
    let at = |step: u32, radius: f32, height: f32| {
        Quat::from_rotation_y(TAU * step as f32 / (2 * POINTS) as f32) * vec3(0.0, height, radius)
    };
    let top = |step: u32| match step % 2 {
        0 => at(step, 1.15, 1.3),
        _ => at(step, 0.9, 0.55),
    };
    let mut bright = Vec::new();
    let mut rim = Vec::new();
    for step in 0..2 * POINTS {
        let [from, to] = [step, step + 1].map(|step| at(step, 0.8, 0.16));
        bright.push([from, to, top(step + 1), top(step)]);
        rim.push([at(step, 0.8, 0.0), at(step + 1, 0.8, 0.0), to, from]);
    }
    Arc::new(rimmed_mesh(&bright, &rim))
});

pub(super) fn draw(builder: &mut SceneBuilder<'_>, actor: &Actor, pose: &Pose) {
    let Some(fighter) = &actor.fighter else {
        return;
    };
    let rules = builder.rules();
    let size = 2.0 * actor.hit_box(rules).half_extents;
    let anchor = pose.feet + pose.axis * (size.y + BAR_CLEARANCE);
    let mut top = anchor;
    if fighter.elite {
        draw_regalia(builder, pose, anchor, size.x);
        top += pose.axis * 2.0 * CROWN_RADIUS;
    }
    if fighter.marked {
        draw_star(builder, top + pose.axis * STAR_HEIGHT, pose.axis);
    }
    if fighter.combat.mode == CombatMode::Stunned {
        let (_, seconds_left) = mode_seconds(builder, actor);
        let center = anchor - pose.axis * DAZE_DROP;
        draw_daze(builder, center, pose.axis, size.x, seconds_left);
    }

    // A boss's health is in the HUD instead.
    let has_bar = actor
        .character(&rules.cast)
        .is_some_and(|character| !character.is_person() && !character.boss);
    let health = fighter.health / fighter.max_health(&rules.cast);
    if has_bar
        && health < 1.0
        && let Some(hit) = fighter.last_hit
        && builder.interpolated.seconds_since(hit.tick) < BAR_TIME
    {
        draw_health_bar(builder, anchor, health);
    }
}

/// Upright, and turning slowly.
fn spinning(builder: &SceneBuilder<'_>, up: Vec3) -> Quat {
    let degrees = (builder.interpolated.seconds() * STAR_SPIN_RATE % 360.0) as f32;
    apsis_sim::upright(up, degrees)
}

/// An elite's crown, and the ring round its feet. `width` is its own, in metres.
fn draw_regalia(builder: &mut SceneBuilder<'_>, pose: &Pose, anchor: Vec3, width: f32) {
    let rotation = spinning(builder, pose.axis);
    let center = anchor + pose.axis * CROWN_HEIGHT;
    let crown = builder.add_mesh(
        &CROWN,
        Vec3::splat(CROWN_RADIUS),
        rotation,
        center,
        Vec3::ONE,
    );
    crown.accent = GOLD;
    crown.glow = CROWN_GLOW;
    let scale = Vec3::splat(ELITE_RING_RADIUS * width);
    let center = pose.feet + pose.axis * ELITE_RING_HEIGHT;
    builder
        .add_mesh(&builder.meshes.torus, scale, rotation, center, GOLD)
        .glow = CROWN_GLOW;
}

fn draw_daze(
    builder: &mut SceneBuilder<'_>,
    center: Vec3,
    up: Vec3,
    width: f32,
    seconds_left: f32,
) {
    let radius =
        DAZE_STAR_RADIUS * width.max(1.0).sqrt() * smoothstep(0.0, DAZE_FADE_TIME, seconds_left);
    if radius == 0.0 {
        return;
    }
    let spin = spin_angle(builder.interpolated.seconds(), DAZE_SPIN_RATE);
    let side = up.any_orthonormal_vector() * DAZE_ORBIT * width.max(1.0);
    let rotation = builder.scene.camera.rotation * Quat::from_rotation_z(spin);
    for index in 0..DAZE_STARS {
        let turn = Quat::from_axis_angle(up, spin + TAU * index as f32 / DAZE_STARS as f32);
        let position = center + turn * side;
        builder
            .add_mesh(
                &builder.meshes.star,
                Vec3::splat(radius),
                rotation,
                position,
                DAZE_COLOR,
            )
            .glow = 1.0;
    }
}

fn draw_star(builder: &mut SceneBuilder<'_>, center: Vec3, up: Vec3) {
    let rotation = spinning(builder, up);
    let star = builder.add_mesh(
        &builder.meshes.star,
        Vec3::splat(STAR_RADIUS),
        rotation,
        center,
        GOLD,
    );
    star.glow = 1.6;
}

/// `health` runs from 0 to 1.
fn draw_health_bar(builder: &mut SceneBuilder<'_>, center: Vec3, health: f32) {
    let camera = builder.scene.camera;
    let left = center - camera.right() * BAR_HALF_WIDTH;
    let right = center + camera.right() * BAR_HALF_WIDTH;
    builder.line(left, right, GizmoColor::new(Vec3::ZERO, 0.6), 6.0);
    let nearer = (camera.eye - center).normalize_or_zero() * BAR_FILL_OFFSET;
    let fill_end = left.lerp(right, health);
    builder.line(
        left + nearer,
        fill_end + nearer,
        GizmoColor::new(BAR_COLOR, 1.0),
        3.5,
    );
}
