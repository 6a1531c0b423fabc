//! How characters disturb grass, water and paint.

use crate::builder::SceneBuilder;
use crate::interpolation::Pose;
use crate::poses::dive;
use apsis_scene::{Diver, Ripple, Sphere};
use apsis_sim::{Actor, EventKind};
use glam::Vec3;

/// Metres from the eye within which a character disturbs anything.
const MAX_DISTANCE: f32 = 40.0;
/// Only this many of the nearest characters do.
const MAX_CHARACTERS: usize = 8;

/// A wake is this many rings, which each last this many seconds.
const WAKE_RINGS: u8 = 9;
const WAKE_LIFE: f32 = 1.1;
/// In metres, and in metres a second.
const RING_START_RADIUS: f32 = 0.3;
const RING_SPEED: f32 = 1.7;
/// The height of the rings round someone who keeps still, against that at full speed.
const IDLE_WAKE: f32 = 0.4;
/// In metres a second.
const FULL_WAKE_SPEED: f32 = 5.0;
/// Water deeper than a body's height by this factor shows no wake.
const SUBMERGED_DEPTH: f32 = 1.3;
/// A splash's ring lasts this many seconds, and spreads this many times as fast as a wake's.
const SPLASH_LIFE: f32 = 1.6;
const SPLASH_SPEED_FACTOR: f32 = 1.8;

pub(super) fn add_all(builder: &mut SceneBuilder<'_>) {
    let eye = builder.scene.camera.eye;
    let distance = |actor: &Actor| actor.pawn.body.feet.distance(eye);
    let mut nearby: Vec<&Actor> = builder.world().actors.iter().collect();
    nearby.retain(|actor| !actor.is_down() && distance(actor) < MAX_DISTANCE);
    nearby.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    add_splashes(builder);
    for actor in nearby.into_iter().take(MAX_CHARACTERS) {
        let pose = builder.interpolated.pose(actor);
        let half_extents = actor.hit_box(builder.rules()).half_extents;
        builder.scene.surroundings.walkers.push(Sphere {
            center: pose.feet,
            radius: half_extents.x,
        });
        let body = &actor.pawn.body;
        let depth = builder.level().depth_under_sea(pose.feet);
        if depth > 0.0 && depth < 2.0 * half_extents.y * SUBMERGED_DEPTH {
            add_wake(
                builder,
                pose.feet + body.up * depth,
                body.up,
                body.velocity(),
            );
        } else if let Some(diver) = diver(builder, actor, &pose) {
            builder.scene.surroundings.divers.push(diver);
            add_wake(builder, diver.position, diver.normal, body.velocity());
        }
    }
}

fn diver(builder: &SceneBuilder<'_>, actor: &Actor, pose: &Pose) -> Option<Diver> {
    let depth = dive::submerged(pose, &builder.scene.look);
    if depth == 0.0 {
        return None;
    }
    let body = &actor.pawn.body;
    let capsule = builder.interpolated.feel().body;
    let (position, normal) = match body.wall {
        Some(wall) if pose.holding_wall() > 0.5 => {
            let middle = pose.feet + pose.axis * capsule.radius;
            (middle - wall.normal * capsule.radius, wall.normal)
        }
        _ => (
            pose.feet,
            body.ground.map_or(body.up, |ground| ground.normal),
        ),
    };
    let velocity = body.velocity().reject_from_normalized(normal);
    // At rest it points the way that it faces, or on a wall upward.
    let at_rest = (pose.gait.facing + pose.axis * 0.1).reject_from_normalized(normal);
    Some(Diver {
        position,
        normal,
        heading: (velocity + at_rest).normalize_or(normal.any_orthonormal_vector()),
        depth,
        pace: (velocity.length() / FULL_WAKE_SPEED).min(1.0),
        color: builder.team_color(actor.team),
    })
}

/// The rings that it would have left had it kept its present velocity, so a wake needs no memory.
fn add_wake(builder: &mut SceneBuilder<'_>, position: Vec3, normal: Vec3, velocity: Vec3) {
    let velocity = velocity
        .reject_from_normalized(normal)
        .clamp_length_max(FULL_WAKE_SPEED);
    let strength = IDLE_WAKE.max(velocity.length() / FULL_WAKE_SPEED);
    let cycle = (builder.scene.time / f64::from(WAKE_LIFE)).fract() as f32;
    for ring in 0..WAKE_RINGS {
        let progress = (cycle + f32::from(ring) / f32::from(WAKE_RINGS)).fract();
        let age = progress * WAKE_LIFE;
        builder.scene.surroundings.ripples.push(Ripple {
            center: position - velocity * age,
            normal,
            radius: RING_START_RADIUS + RING_SPEED * age,
            height: strength * (1.0 - progress).powi(2) * (progress * 10.0).min(1.0),
        });
    }
}

fn add_splashes(builder: &mut SceneBuilder<'_>) {
    for event in &builder.world().recent_events {
        let age = builder.interpolated.seconds_since(event.tick);
        let is_near = event.position.distance(builder.scene.camera.eye) < MAX_DISTANCE;
        if event.kind == EventKind::Splashed && is_near && (0.0..SPLASH_LIFE).contains(&age) {
            let depth = builder.level().depth_under_sea(event.position);
            builder.scene.surroundings.ripples.push(Ripple {
                center: event.position + event.up * depth,
                normal: event.up,
                radius: RING_START_RADIUS + RING_SPEED * SPLASH_SPEED_FACTOR * age,
                height: 1.0 - age / SPLASH_LIFE,
            });
        }
    }
}
