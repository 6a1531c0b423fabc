//! The orbit camera, which turns round a planet.

use super::focus::{Focus, Framing};
use apsis_scene::Camera;
use glam::{Quat, Vec3};

/// In radians.
const FOV: f32 = 0.7;
/// The radius that fits in the view, against the sphere's.
const MARGIN: f32 = 1.12;
// The starting view, in radians: turned away from the sun's line, and looking down.
const SUNLIT_YAW: f32 = 0.6;
const SUNLIT_PITCH: f32 = -0.4;

pub(super) fn camera(
    center: Vec3,
    radius: f32,
    rotation: Quat,
    framing: Framing,
    aspect: f32,
) -> Camera {
    let narrowest_half_angle = ((FOV / 2.0).tan() * aspect.min(1.0)).atan();
    let fitted = radius * MARGIN / narrowest_half_angle.sin();
    // Zoom scales the height above the surface, so the camera never goes inside.
    let focus = Focus {
        target: center,
        distance: radius + (fitted - radius) * framing.zoom,
    };
    focus.camera(rotation, framing.pan, FOV)
}

/// A camera rotation with north up, and the sun behind it and to the left.
pub(crate) fn sunlit_view(toward_sun: Vec3) -> Quat {
    let heading = Quat::from_rotation_y(SUNLIT_YAW) * -toward_sun;
    Camera::orientation(heading, Vec3::Y, SUNLIT_PITCH)
}
