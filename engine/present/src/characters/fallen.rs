//! Where a fallen astronaut is drawn. The simulation leaves the body where it was hit, even in the
//! air; here it is thrown back, drops to the ground, and sinks away before it respawns.

use crate::builder::SceneBuilder;
use crate::easing::{fade_out, smoothstep};
use crate::interpolation::Pose;
use apsis_sim::{Actor, RespawnRule};
use glam::Vec3;

/// It is thrown this many metres back, over these seconds.
const THROW_DISTANCE: f32 = 0.6;
const THROW_TIME: f32 = 0.5;
/// In metres a second, and in metres a second squared.
const HOP_SPEED: f32 = 5.0;
const GRAVITY: f32 = 20.0;
/// Metres below it within which ground is looked for, and above its feet from which.
const MAX_DROP: f32 = 60.0;
const RAY_HEIGHT: f32 = 1.0;
/// It sinks this many metres in the last seconds before it respawns.
const SINKING_DEPTH: f32 = 1.0;
const SINKING_TIME: f32 = 0.4;

/// `seconds` have passed since it fell.
pub(super) fn pose(builder: &SceneBuilder<'_>, actor: &Actor, seconds: f32) -> Pose {
    let body = actor.pawn.body;
    let fighter = actor.fighter.as_ref();
    // A new actor has the gait of one at rest, whatever move this one was cut down in.
    let mut pose = Pose::of(&Actor::new(body, 0));
    let hit = fighter.and_then(|fighter| fighter.last_hit);
    let push = hit.map_or(Vec3::ZERO, |hit| {
        hit.direction.reject_from_normalized(body.up)
    });
    pose.gait.facing = (-push).normalize_or(actor.gait.facing);
    let thrown = 1.0 - fade_out(seconds, THROW_TIME).powi(2);
    pose.feet -= pose.gait.facing * THROW_DISTANCE * thrown;

    let level = builder.level();
    let origin = pose.feet + body.up * RAY_HEIGHT;
    let ground = level.cast_ray(origin, -body.up, MAX_DROP, builder.interpolated.ticks());
    let drop = ground.map_or(MAX_DROP, |ground| ground.distance - RAY_HEIGHT);
    let rise = HOP_SPEED * seconds - GRAVITY * seconds * seconds / 2.0;
    pose.feet += body.up * rise.max(-drop);
    if let Some(ground) = ground {
        let settled = smoothstep(0.0, THROW_TIME, seconds);
        pose.axis = body
            .axis
            .lerp(ground.normal, settled)
            .normalize_or(body.axis);
    }

    if level.layout().game.rules().respawning != RespawnRule::Never
        && let Some(until) = fighter.and_then(|fighter| fighter.down_until)
    {
        let sunk = smoothstep(
            -SINKING_TIME,
            0.0,
            builder.interpolated.seconds_since(until),
        );
        pose.feet -= body.up * SINKING_DEPTH * sunk;
    }
    pose
}
