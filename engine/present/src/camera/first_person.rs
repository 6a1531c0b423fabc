//! The first-person camera.

use super::player_view::PlayerView;
use crate::interpolation::InterpolatedState;
use apsis_scene::Camera;
use glam::{FloatExt, Quat};

// As shares of the body's height.
const EYE_HEIGHT: f32 = 0.9;
const MIN_EYE_HEIGHT: f32 = 0.3;
/// Metres that the eye keeps under a roof, so that the near plane stays out of it.
const HEADROOM: f32 = 0.1;
/// On a small planet the horizon is well below level. The view tips this share of the way to it.
const HORIZON_TILT: f32 = 0.7;
/// Just short of straight down, in radians.
const MIN_PITCH: f32 = -1.57;
/// Radians that the view nods for each metre of a landing's dip.
const NOD_PER_METRE: f32 = 0.12;

/// `fov` is in degrees.
pub(super) fn camera(interpolated: &InterpolatedState<'_>, view: &PlayerView, fov: f32) -> Camera {
    let player = interpolated.state.world.player();
    let height = view.body_height;
    let up = view.pose.axis;

    // After an air jump the view tips down, to show where the player will land.
    let lowered = view
        .pitch
        .min(-interpolated.feel().juice.look_down.to_radians());
    let mut pitch = view.pitch.lerp(lowered, view.pose.gait.looking_down);
    if let Some(planet) = interpolated.level().planet_of(player.pawn.body.gravity) {
        let radius = planet.terrain.shape().radius;
        pitch -= HORIZON_TILT * (radius / (radius + height)).acos();
    }
    let pitch = pitch.max(MIN_PITCH) - view.dip * NOD_PER_METRE;

    Camera {
        eye: view.pose.feet + up * eye_height(interpolated, view),
        rotation: Camera::orientation(view.heading, up, pitch)
            * Quat::from_rotation_z(-view.roll)
            * view.shake,
        fov: (fov + view.fov_kick).to_radians(),
        orthographic: None,
    }
}

/// Metres over the feet.
fn eye_height(interpolated: &InterpolatedState<'_>, view: &PlayerView) -> f32 {
    let lowest = view.stance_height * MIN_EYE_HEIGHT;
    let wanted = (view.stance_height * EYE_HEIGHT - view.eye_drop - view.dip).max(lowest);
    if view.pose.gait.crouched == 0.0 {
        return wanted;
    }
    // A fast slide can be under a roof before the eye has sunk.
    let up = view.pose.axis;
    let level = interpolated.state.standing_level();
    let origin = view.pose.feet + up * lowest;
    match level.cast_ray(origin, up, wanted - lowest + HEADROOM, interpolated.ticks()) {
        Some(roof) => lowest + (roof.distance - HEADROOM).max(0.0),
        None => wanted,
    }
}
