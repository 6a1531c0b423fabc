//! The side-on camera, which frames a whole jump.

use super::focus::{Focus, Framing};
use crate::easing::decay;
use crate::interpolation::InterpolatedState;
use apsis_scene::{Aabb, Camera};
use glam::{FloatExt, Quat, Vec2, Vec3};

/// In radians.
const FOV: f32 = 0.5;
/// The view is larger than the framed points by this factor, and then by this many metres each way.
const MARGIN_SCALE: Vec2 = Vec2::new(1.1, 1.36);
const MARGIN: Vec2 = Vec2::new(0.8, 0.7);
/// The camera looks below the points' centre by this share of half their height.
const TARGET_DROP: f32 = 0.08;
/// The time constant of smoothing, in seconds.
const SMOOTHING_TIME: f32 = 0.15;
/// Radians of looking down. The first from which the start of the jump is in sight is used.
const TILTS: [f32; 6] = [0.06, 0.16, 0.3, 0.5, 0.8, 1.1];
/// Metres above the first point from which that line of sight is tested.
const SIGHT_HEIGHT: f32 = 0.6;

/// What the camera frames.
pub(super) struct SideSubject<'a> {
    pub up: Vec3,
    pub heading: Vec3,
    pub points: &'a [Vec3],
}

#[derive(Default)]
pub(super) struct SideCamera {
    /// The last frame's, to smooth from.
    previous: Option<Focus>,
}

impl SideCamera {
    pub fn reset_smoothing(&mut self) {
        self.previous = None;
    }

    pub fn update(
        &mut self,
        interpolated: &InterpolatedState<'_>,
        subject: &SideSubject<'_>,
        framing: Framing,
        aspect: f32,
        elapsed: f32,
    ) -> Camera {
        let SideSubject {
            up,
            heading,
            points,
        } = *subject;
        let side_on = Camera::orientation(up.cross(heading), up, 0.0);
        let bounds = Aabb::from_points(points.iter().map(|point| side_on.conjugate() * *point));
        let half = (bounds.max - bounds.min) / 2.0;
        let padded = half.truncate() * MARGIN_SCALE + MARGIN;
        let ideal = Focus {
            target: side_on * bounds.center() - up * half.y * TARGET_DROP,
            distance: padded.y.max(padded.x / aspect) / (FOV / 2.0).tan() * framing.zoom,
        };
        let previous = self.previous.unwrap_or(ideal);
        let remaining = decay(elapsed, SMOOTHING_TIME);
        let focus = Focus {
            target: ideal.target.lerp(previous.target, remaining),
            distance: ideal.distance.lerp(previous.distance, remaining),
        };
        self.previous = Some(focus);

        let tilted =
            |tilt: f32| focus.camera(side_on * Quat::from_rotation_x(-tilt), framing.pan, FOV);
        let start = match points.first() {
            Some(first) => *first + up * SIGHT_HEIGHT,
            None => focus.target,
        };
        for tilt in TILTS {
            let camera = tilted(tilt);
            let (direction, length) = (camera.eye - start).normalize_and_length();
            let hit = interpolated
                .level()
                .cast_ray(start, direction, length, interpolated.ticks());
            if hit.is_none() {
                return camera;
            }
        }
        tilted(TILTS[0])
    }
}
