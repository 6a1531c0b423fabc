//! Reads from the world what an astronaut has to act out: aiming, a hit, a swim, a fall or the game's end.

use super::combat_pose::CombatPose;
use crate::builder::SceneBuilder;
use crate::easing::smoothstep;
use crate::interpolation::Pose;
use crate::poses::{Acting, Aiming, Finish};
use apsis_sim::{Actor, Event, EventKind, Outcome};
use glam::vec3;

/// The seconds since an event that is no longer among the recent ones.
const LONG_AGO: f32 = 100.0;
/// Seconds by which each actor's clock is ahead of the one before.
const CLOCK_STEP: f64 = 1.37;
/// Seconds over which the end of a game sinks in.
const FINISH_TIME: f32 = 0.5;
// Where play goes on after a win, the cheering fades from the one distance from the goal to the other, in metres.
const AT_THE_GOAL: f32 = 7.0;
const AWAY_FROM_THE_GOAL: f32 = 9.0;

pub(super) fn acting(
    builder: &SceneBuilder<'_>,
    actor: &Actor,
    pose: &Pose,
    combat: CombatPose,
) -> Acting {
    let reactions = &builder.scene.look.reactions;
    if !reactions.on {
        return Acting::default();
    }
    let body = &actor.pawn.body;
    let ahead = pose.gait.facing;
    let right = ahead.cross(pose.axis);
    let velocity = body.ground_velocity;
    let hit = combat.hit_direction;
    let is_armed = actor
        .fighter
        .as_ref()
        .is_some_and(|fighter| fighter.loadout.equipped().is_some());
    let is_own_death =
        |event: &Event| event.actor == actor.id && matches!(event.kind, EventKind::Killed { .. });
    Acting {
        seconds: builder.interpolated.seconds() + f64::from(actor.id) * CLOCK_STEP,
        idle: reactions.idle,
        wading: body.wading,
        jolt: combat.jolt,
        hit_direction: vec3(hit.dot(right), hit.dot(pose.axis), -hit.dot(ahead)),
        aiming: is_armed.then(|| Aiming {
            pitch: combat.aim_pitch,
            recoil: combat.recoil,
            travel: velocity.dot(right).atan2(velocity.dot(ahead)),
        }),
        down_for: actor
            .is_down()
            .then(|| seconds_since_last(builder, is_own_death)),
        finish: finish(builder, actor),
    }
}

fn finish(builder: &SceneBuilder<'_>, actor: &Actor) -> Option<Finish> {
    let world = builder.world();
    let has_player_won = match world.progress.outcome {
        Outcome::Won => true,
        Outcome::Lost => false,
        Outcome::Running | Outcome::Draw => return None,
    };
    let seconds = seconds_since_last(builder, |event| {
        matches!(event.kind, EventKind::Won | EventKind::Lost)
    });
    let mut weight = smoothstep(0.0, FINISH_TIME, seconds);
    if world.progress.is_playing(builder.level().layout())
        && let Some(goal) = builder.level().goal_center(builder.interpolated.ticks())
    {
        let distance = goal.distance(actor.pawn.body.feet);
        weight *= smoothstep(AWAY_FROM_THE_GOAL, AT_THE_GOAL, distance);
    }
    Some(Finish {
        has_won: has_player_won == (actor.team == world.player().team),
        weight,
    })
}

/// Seconds since the latest recent event that passes a test.
pub(super) fn seconds_since_last(builder: &SceneBuilder<'_>, test: impl Fn(&Event) -> bool) -> f32 {
    match builder
        .world()
        .recent_events
        .iter()
        .rfind(|event| test(event))
    {
        Some(event) => builder.interpolated.seconds_since(event.tick).max(0.0),
        None => LONG_AGO,
    }
}
