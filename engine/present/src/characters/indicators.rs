//! What floats over a character: a star if it is a target, and a health bar if it was just hit.

use crate::builder::SceneBuilder;
use crate::color::{GOLD, GizmoColor};
use crate::interpolation::Pose;
use apsis_sim::Actor;
use glam::{Vec3, vec3};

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

pub(super) fn draw(builder: &mut SceneBuilder<'_>, actor: &Actor, pose: &Pose) {
    let Some(fighter) = &actor.fighter else {
        return;
    };
    let rules = builder.rules();
    let anchor =
        pose.feet + pose.axis * (2.0 * actor.hit_box(rules).half_extents.y + BAR_CLEARANCE);
    if fighter.marked {
        draw_star(builder, anchor + pose.axis * STAR_HEIGHT, pose.axis);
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

fn draw_star(builder: &mut SceneBuilder<'_>, center: Vec3, up: Vec3) {
    let degrees = (builder.interpolated.seconds() * STAR_SPIN_RATE % 360.0) as f32;
    let rotation = apsis_sim::upright(up, degrees);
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
