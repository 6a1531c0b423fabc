//! What the Level workspace draws in the world: spawn points, outlines and the paths of moving boxes.

use crate::document::Selection;
use crate::document::objects::{ObjectRef, Placement};
use crate::ui::theme::{self, ACCENT, BLUE, BRIGHT, GREEN};
use apsis_present::{GizmoColor, Pose, SceneBuilder};
use apsis_sim::{Actor, Block, Cuboid, ObjectKind, Spring, Team};
use glam::Vec3;

/// In metres.
const SPAWN_RING_RADIUS: f32 = 0.7;
/// An outline stands this many metres off its box, so that the faces do not hide it.
const OUTLINE_MARGIN: f32 = 0.015;
/// A circle round an object is this many times as wide.
const CIRCLE_MARGIN: f32 = 1.12;
/// Past this many selected objects, the box round them all stands for the rest.
const MAX_OUTLINES: usize = 500;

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

    for spawn in state
        .rules
        .layout
        .spawn_points
        .iter()
        .filter(|spawn| !spawn.tags.hidden)
    {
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

/// `enclosure` is the box round it, if it is several objects.
pub fn selection(
    builder: &mut SceneBuilder<'_>,
    selection: &Selection,
    enclosure: Option<Placement>,
) {
    for &object in selection.objects().iter().rev().take(MAX_OUTLINES) {
        selected(builder, object);
    }
    if let Some(enclosure) = enclosure {
        builder.wire_box(
            &enclosure.cuboid(),
            theme::gizmo_color(ACCENT).faded(0.4),
            1.0,
        );
    }
}

fn selected(builder: &mut SceneBuilder<'_>, object: ObjectRef) {
    let state = builder.interpolated.state;
    let layout = &state.rules.layout;
    let gizmo_color = theme::gizmo_color(ACCENT);
    outline(builder, object, gizmo_color, 2.5);
    if let Some(index) = object.index_as(layout, ObjectKind::Checkpoint) {
        let checkpoint = &layout.checkpoints[index];
        let moved = state
            .level
            .displacement(&checkpoint.attached_to, builder.interpolated.ticks());
        let position = moved.point(checkpoint.position);
        builder.circle(
            position,
            state.level.up(position),
            checkpoint.radius,
            gizmo_color,
            1.5,
        );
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
    let layout = &builder.interpolated.state.rules.layout;
    let stood_off = Cuboid {
        half_extents: bounds.half_extents + OUTLINE_MARGIN,
        ..bounds
    };
    if let Some(block) = object.block(layout) {
        builder.wire_block(block, &stood_off, gizmo_color, width);
    } else if object.kind == ObjectKind::Spring {
        let radius = Spring::RADIUS * CIRCLE_MARGIN;
        builder.circle(
            bounds.center,
            bounds.rotation * Vec3::Y,
            radius,
            gizmo_color,
            width,
        );
    } else if matches!(
        object.kind,
        ObjectKind::Goal | ObjectKind::Planet | ObjectKind::Coin
    ) {
        let toward_camera = builder.scene.camera.toward_viewer(bounds.center);
        builder.circle(
            bounds.center,
            toward_camera,
            bounds.half_extents.x * CIRCLE_MARGIN,
            gizmo_color,
            width,
        );
    } else {
        builder.wire_box(&stood_off, gizmo_color, width);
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
        builder.wire_block(
            block,
            &Cuboid { center, ..home },
            gizmo_color.faded(0.7),
            1.5,
        );
    }
    let bob = Vec3::Y * block.motion.bob;
    builder.polyline(&[home.to_world(-bob), home.to_world(bob)], gizmo_color, 2.0);
}
