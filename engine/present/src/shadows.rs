//! The blob shadow under the player, and the region that the shadow map covers.

use crate::builder::SceneBuilder;
use crate::color::GizmoColor;
use apsis_scene::BlobShadow;

/// The least radius of the shadowed region, in metres.
const MIN_SHADOW_RADIUS: f32 = 22.0;
/// With the player nearby, metres from the eye to the centre of that region.
const NEAR_FOCUS_DISTANCE: f32 = MIN_SHADOW_RADIUS * 0.55;
/// From further away, the region's radius for each metre of distance.
const SHADOW_RADIUS_PER_METRE: f32 = 0.75;

/// Metres below the player within which ground gets a blob shadow.
const MAX_BLOB_DROP: f32 = 300.0;
/// A body with a greater radius than this, in metres, gets no larger a blob.
const MAX_BLOB_BODY_RADIUS: f32 = 0.5;
// The radii of the blob and of the ring round it, against the body's.
const BLOB_SCALE: f32 = 1.15;
const RING_SCALE: f32 = 1.3;

/// Draws the shadow straight below the player and, in the air, a line down to it.
pub(crate) fn draw_blob_shadow(builder: &mut SceneBuilder<'_>) {
    let player = builder.world().player();
    if player.is_down() {
        return;
    }
    let feel = builder.interpolated.feel();
    let pose = builder.interpolated.player_pose();
    let radius = feel.body.radius;
    let up = player.pawn.body.up;
    let origin = pose.feet + up * radius;
    let time = builder.interpolated.ticks();
    let level = builder.interpolated.state.standing_level();
    let Some(ground) = level.cast_ray_with_scenery(origin, -up, MAX_BLOB_DROP, time) else {
        return;
    };
    builder.scene.blob_shadow = Some(BlobShadow {
        center: ground.point,
        radius: radius.min(MAX_BLOB_BODY_RADIUS) * BLOB_SCALE,
    });

    let airborne = pose.gait.airborne;
    if feel.juice.drop_line && airborne > 0.01 {
        let line_color = GizmoColor::WHITE.faded(0.35 * airborne);
        let ring_color = GizmoColor::WHITE.faded(0.7 * airborne);
        builder.line(pose.feet, ground.point, line_color, 1.5);
        builder.circle(
            ground.point,
            ground.normal,
            radius * RING_SCALE,
            ring_color,
            1.5,
        );
    }
}

/// Centres the shadow map on what the camera looks at, and widens it the further away that is.
pub(crate) fn fit_shadow_map(builder: &mut SceneBuilder<'_>) {
    let camera = builder.scene.camera;
    let to_player = camera.eye.distance(builder.interpolated.player_pose().feet);
    let distance = if to_player < MIN_SHADOW_RADIUS {
        NEAR_FOCUS_DISTANCE
    } else {
        builder
            .level()
            .cast_ray(
                camera.eye,
                camera.forward(),
                to_player,
                builder.interpolated.ticks(),
            )
            .map_or(to_player, |hit| hit.distance)
    };
    builder.scene.shadow_radius = MIN_SHADOW_RADIUS.max(distance * SHADOW_RADIUS_PER_METRE);
    builder.scene.shadow_center = camera.eye + camera.forward() * distance;
}
