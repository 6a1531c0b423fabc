//! The first-person camera.

use super::player_view::PlayerView;
use crate::interpolation::InterpolatedState;
use crate::poses::dive;
use apsis_scene::Camera;
use glam::FloatExt;

// As shares of the body's height.
const EYE_HEIGHT: f32 = 0.9;
const MIN_EYE_HEIGHT: f32 = 0.3;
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

    let eye_share = if player.is_diving() {
        dive::EYE_HEIGHT
    } else {
        EYE_HEIGHT
    };
    let eye_height = (height * eye_share - view.dip).max(height * MIN_EYE_HEIGHT);
    Camera {
        eye: view.pose.feet + up * eye_height,
        rotation: Camera::orientation(view.heading, up, pitch) * view.shake,
        fov: (fov + view.fov_kick).to_radians(),
        orthographic: None,
    }
}
