//! When the third-person camera moves over the shoulder, and where it then stands.

use crate::interpolation::{InterpolatedState, Pose};
use apsis_scene::Guns;
use apsis_sim::{CameraFeel, MoveKind, Outcome};
use glam::FloatExt;

/// A fight starts when an enemy comes within the first of these many metres, and lasts while one is
/// within the second, so that the camera does not pump in and out.
const ENGAGING_DISTANCE: f32 = 22.0;
const DISENGAGING_DISTANCE: f32 = 32.0;
/// It also lasts for this many seconds after the player fires or is hit.
const LINGERING_TIME: f32 = 4.0;
/// A feel whose camera looks down by more than these degrees is meant to be seen from above.
const OVERHEAD_PITCH: f32 = 35.0;
/// Metres that the camera sinks with a diver, who would otherwise be at the bottom of the screen.
const DIVE_DROP: f32 = 0.45;

/// Whether the look asks for the move, and the feel has not chosen a view for shooting itself.
pub(super) fn suits(feel: &CameraFeel, guns: &Guns) -> bool {
    guns.on && guns.over_shoulder && feel.shoulder == 0.0 && feel.pitch <= OVERHEAD_PITCH
}

pub(super) fn is_fighting(interpolated: &InterpolatedState<'_>, was_fighting: bool) -> bool {
    let world = &interpolated.state.world;
    let player = world.player();
    let Some(fighter) = &player.fighter else {
        return false;
    };
    let is_running = world.progress.outcome == Outcome::Running;
    if !is_running || player.is_down() || fighter.loadout.equipped().is_none() {
        return false;
    }
    let last_blow = fighter
        .loadout
        .fired_at
        .max(fighter.last_hit.map(|hit| hit.tick));
    if last_blow.is_some_and(|tick| interpolated.seconds_since(tick) < LINGERING_TIME) {
        return true;
    }
    let range = if was_fighting {
        DISENGAGING_DISTANCE
    } else {
        ENGAGING_DISTANCE
    };
    world.actors.iter().any(|actor| {
        actor.team != player.team
            && actor.is_up()
            && actor.pawn.body.feet.distance(player.pawn.body.feet) < range
    })
}

/// The feel's camera, `weight` of the way to the look's place for a fight.
pub(super) fn placed(feel: CameraFeel, guns: &Guns, pose: &Pose, weight: f32) -> CameraFeel {
    let height = guns.height - DIVE_DROP * pose.weight(MoveKind::Dive);
    CameraFeel {
        distance: feel.distance.lerp(guns.distance, weight),
        height: feel.height.lerp(height, weight),
        shoulder: feel.shoulder.lerp(guns.shoulder, weight),
        pitch: feel.pitch.lerp(guns.pitch, weight),
        // From so close, a camera that led or trailed would swing the body across the crosshair.
        lag: feel.lag * (1.0 - weight),
        look_ahead: feel.look_ahead * (1.0 - weight),
        hold_above: feel.hold_above * (1.0 - weight),
        vertical_lag: feel.vertical_lag * (1.0 - weight / 2.0),
        ..feel
    }
}
