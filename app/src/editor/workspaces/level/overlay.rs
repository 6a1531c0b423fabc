//! What the Level workspace draws in the world: spawn points, outlines and the paths of moving boxes.

use crate::document::objects::ObjectRef;
use crate::ui::theme::{self, ACCENT, BLUE, BRIGHT, GREEN};
use apsis_present::{Ink, Picture, Pose};
use apsis_sim::{Actor, Block, Cuboid, ObjectKind, Team};
use glam::Vec3;

/// In metres.
const SPAWN_RING_RADIUS: f32 = 0.7;
/// An outline stands this many metres off its box, so that the faces do not hide it.
const OUTLINE_MARGIN: f32 = 0.015;

/// The player's start, and where each character starts, as they soon wander off.
pub fn spawn_points(picture: &mut Picture<'_>) {
    let state = picture.moment.state;
    let start = state.level.spawn(&state.rules.feel, None, state.world.tick);
    let green = theme::ink(GREEN);
    if start.feet.distance(picture.moment.player().feet) > 1.0 {
        picture.ghost(&Pose::of(&Actor::new(start, 0)), green.faded(0.35));
    }
    picture.circle(start.feet, start.up, SPAWN_RING_RADIUS, green, 2.0);
    let ahead = |metres: f32| start.feet + start.heading * metres + start.up * 0.03;
    picture.arrow(
        ahead(SPAWN_RING_RADIUS),
        ahead(SPAWN_RING_RADIUS + 1.0),
        green,
        2.0,
    );

    for spawn in &state.rules.layout.spawn_points {
        let paint = &picture.scene.look.paint;
        let color = match spawn.team {
            Team::First => paint.first_team,
            Team::Second => paint.second_team,
        };
        let up = state.level.up(spawn.position);
        picture.circle(spawn.position, up, SPAWN_RING_RADIUS, Ink::of(color), 2.0);
    }
}

pub fn hovered(picture: &mut Picture<'_>, object: ObjectRef) {
    outline(picture, object, theme::ink(BRIGHT).faded(0.7), 1.5);
}

pub fn selected(picture: &mut Picture<'_>, object: ObjectRef) {
    let state = picture.moment.state;
    let layout = &state.rules.layout;
    let ink = theme::ink(ACCENT);
    outline(picture, object, ink, 2.5);
    if let Some(index) = object.index_as(layout, ObjectKind::Checkpoint) {
        let checkpoint = &layout.checkpoints[index];
        let up = state.level.up(checkpoint.position);
        picture.circle(checkpoint.position, up, checkpoint.radius, ink, 1.5);
    }
    if let Some(block) = object.block(layout)
        && !block.motion.is_still()
    {
        motion_path(picture, block);
    }
}

/// A round object gets a circle that faces the camera.
fn outline(picture: &mut Picture<'_>, object: ObjectRef, ink: Ink, width: f32) {
    let Some(bounds) = object.bounds(picture.moment.state, picture.moment.time()) else {
        return;
    };
    if matches!(object.kind, ObjectKind::Goal | ObjectKind::Planet) {
        let toward_camera = picture.scene.camera.eye - bounds.center;
        picture.circle(
            bounds.center,
            toward_camera,
            bounds.half_extents.x * 1.12,
            ink,
            width,
        );
    } else {
        picture.outline(
            &Cuboid {
                half_extents: bounds.half_extents + OUTLINE_MARGIN,
                ..bounds
            },
            ink,
            width,
        );
    }
}

/// Its waypoints, and how far it bobs.
fn motion_path(picture: &mut Picture<'_>, block: &Block) {
    let home = block.rest_pose();
    let ink = theme::ink(BLUE);
    let stops: Vec<_> = block
        .motion
        .stops()
        .map(|stop| home.to_world(stop))
        .collect();
    picture.path(&stops, ink, 2.0);
    for &center in &stops[1..] {
        picture.outline(&Cuboid { center, ..home }, ink.faded(0.7), 1.5);
    }
    let bob = Vec3::Y * block.motion.bob;
    picture.path(&[home.to_world(-bob), home.to_world(bob)], ink, 2.0);
}
