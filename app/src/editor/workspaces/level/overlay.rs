//! What the Level workspace draws in the world: spawn points, outlines and the paths of moving boxes.

use crate::document::objects::ObjectRef;
use crate::ui::theme::{self, ACCENT, BLUE, BRIGHT, GREEN};
use apsis_present::{GizmoColor, Pose, SceneBuilder};
use apsis_sim::{Actor, Block, Cuboid, ObjectKind, Team};
use glam::Vec3;

/// In metres.
const SPAWN_RING_RADIUS: f32 = 0.7;
/// An outline stands this many metres off its box, so that the faces do not hide it.
const OUTLINE_MARGIN: f32 = 0.015;

/// The player's start, and where each character starts, as they soon wander off.
pub fn spawn_points(builder: &mut SceneBuilder<'_>) {
    let state = builder.interpolated.state;
    let start = state.level.spawn(&state.rules.feel, None, state.world.tick);
    let green = theme::gizmo_color(GREEN);
    if start.feet.distance(builder.interpolated.player_pose().feet) > 1.0 {
        builder.ghost(&Pose::of(&Actor::new(start, 0)), green.faded(0.35));
    }
    builder.circle(start.feet, start.up, SPAWN_RING_RADIUS, green, 2.0);
    let ahead = |metres: f32| start.feet + start.heading * metres + start.up * 0.03;
    builder.arrow(
        ahead(SPAWN_RING_RADIUS),
        ahead(SPAWN_RING_RADIUS + 1.0),
        green,
        2.0,
    );

    for spawn in &state.rules.layout.spawn_points {
        let paint = &builder.scene.look.paint;
        let color = match spawn.team {
            Team::First => paint.first_team,
            Team::Second => paint.second_team,
        };
        let up = state.level.up(spawn.position);
        builder.circle(
            spawn.position,
            up,
            SPAWN_RING_RADIUS,
            GizmoColor::opaque(color),
            2.0,
        );
    }
}

pub fn hovered(builder: &mut SceneBuilder<'_>, object: ObjectRef) {
    outline(builder, object, theme::gizmo_color(BRIGHT).faded(0.7), 1.5);
}

pub fn selected(builder: &mut SceneBuilder<'_>, object: ObjectRef) {
    let state = builder.interpolated.state;
    let layout = &state.rules.layout;
    let gizmo_color = theme::gizmo_color(ACCENT);
    outline(builder, object, gizmo_color, 2.5);
    if let Some(index) = object.index_as(layout, ObjectKind::Checkpoint) {
        let checkpoint = &layout.checkpoints[index];
        let up = state.level.up(checkpoint.position);
        builder.circle(checkpoint.position, up, checkpoint.radius, gizmo_color, 1.5);
    }
    if let Some(block) = object.block(layout)
        && !block.motion.is_still()
    {
        motion_path(builder, block);
    }
}

/// A round object gets a circle that faces the camera.
fn outline(builder: &mut SceneBuilder<'_>, object: ObjectRef, gizmo_color: GizmoColor, width: f32) {
    let Some(bounds) = object.bounds(builder.interpolated.state, builder.interpolated.ticks())
    else {
        return;
    };
    if matches!(object.kind, ObjectKind::Goal | ObjectKind::Planet) {
        let toward_camera = builder.scene.camera.toward_viewer(bounds.center);
        builder.circle(
            bounds.center,
            toward_camera,
            bounds.half_extents.x * 1.12,
            gizmo_color,
            width,
        );
    } else {
        builder.wire_box(
            &Cuboid {
                half_extents: bounds.half_extents + OUTLINE_MARGIN,
                ..bounds
            },
            gizmo_color,
            width,
        );
    }
}

/// Its waypoints, and how far it bobs.
fn motion_path(builder: &mut SceneBuilder<'_>, block: &Block) {
    let home = block.rest_pose();
    let gizmo_color = theme::gizmo_color(BLUE);
    let stops: Vec<_> = block
        .motion
        .stops()
        .map(|stop| home.to_world(stop))
        .collect();
    builder.polyline(&stops, gizmo_color, 2.0);
    for &center in &stops[1..] {
        builder.wire_box(&Cuboid { center, ..home }, gizmo_color.faded(0.7), 1.5);
    }
    let bob = Vec3::Y * block.motion.bob;
    builder.polyline(&[home.to_world(-bob), home.to_world(bob)], gizmo_color, 2.0);
}
