//! The third-person camera: a spring arm behind the player that avoids walls and terrain.

use super::focus::{Focus, Framing};
use super::player_view::PlayerView;
use crate::easing::decay;
use crate::interpolation::InterpolatedState;
use apsis_scene::Camera;
use apsis_sim::Level;
use glam::{FloatExt, Quat, Vec3};

/// The arm's length is this many metres, and more for each metre of the body's height.
const BASE_DISTANCE: f32 = 4.8;
const DISTANCE_PER_BODY_HEIGHT: f32 = 1.6;
/// Metres above the head that the camera looks at.
const TARGET_CLEARANCE: f32 = 0.45;
/// The height that rays toward the eye start from, as a share of the body's.
const RAY_ORIGIN_HEIGHT: f32 = 0.8;
/// Metres that the eye keeps from what is behind it.
const WALL_CLEARANCE: f32 = 0.4;
/// Radians that the camera looks further down than the player aims.
const TILT: f32 = 0.24;
/// In radians.
const MIN_PITCH: f32 = -1.5;

// Against the first-person camera's.
const FOV_SCALE: f32 = 0.82;
const FOV_KICK_SCALE: f32 = 0.6;
const DIP_SCALE: f32 = 0.5;

/// The time constant with which the target follows a rise or a fall, in seconds. The lag lets a jump
/// move the body across the screen.
const VERTICAL_LAG_TIME: f32 = 0.22;
/// The most that the target lags below a rising player, as a share of the arm's length.
const MAX_RISE_LAG: f32 = 0.22;
/// The most that it lags above a falling player, against that.
const FALL_LAG_SCALE: f32 = 0.6;
/// The time constant with which the arm extends again after an obstacle, in seconds.
const EXTEND_TIME: f32 = 0.25;
/// A player who moves this many metres in a frame has teleported, and smoothing starts afresh.
const TELEPORT_DISTANCE: f32 = 15.0;

/// Radians a second at which the arm swings up over terrain that hides the player.
const RAISE_RATE: f32 = 1.1;
/// The rate at which it swings back down, against that.
const LOWER_RATE_SCALE: f32 = 0.5;
/// In radians.
const MAX_RAISE: f32 = 1.15;
/// The arm comes down only with this many radians to spare, so that it does not oscillate.
const LOWER_HYSTERESIS: f32 = 0.08;

#[derive(Default)]
pub(super) struct ChaseCamera {
    /// Radians that the arm has swung up to clear terrain.
    raise: f32,
    /// The last frame's, to smooth from.
    previous: Option<Focus>,
}

impl ChaseCamera {
    pub fn reset_smoothing(&mut self) {
        self.previous = None;
    }

    /// `fov` is the first-person camera's, in degrees.
    pub fn update(
        &mut self,
        interpolated: &InterpolatedState<'_>,
        view: &PlayerView,
        framing: Framing,
        fov: f32,
        elapsed: f32,
    ) -> Camera {
        let up = view.pose.axis;
        let height = view.body_height;
        let ideal = Focus {
            target: view.pose.feet + up * (height + TARGET_CLEARANCE - view.dip * DIP_SCALE),
            distance: (BASE_DISTANCE + DISTANCE_PER_BODY_HEIGHT * height) * framing.zoom,
        };
        let previous = match self.previous {
            Some(previous) if previous.target.distance(ideal.target) < TELEPORT_DISTANCE => {
                previous
            }
            _ => ideal,
        };
        let max_lag = ideal.distance * MAX_RISE_LAG;
        let lag = (previous.target - ideal.target).dot(up) * decay(elapsed, VERTICAL_LAG_TIME);
        let arm = SpringArm {
            target: ideal.target + up * lag.clamp(-max_lag, max_lag * FALL_LAG_SCALE),
            length: ideal.distance,
            heading: view.heading,
            up,
            ray_origin: view.pose.feet + up * height * RAY_ORIGIN_HEIGHT,
        };
        self.raise_over_terrain(interpolated.level(), &arm, view.pitch.min(0.0), elapsed);

        // The arm shortens at once when something is in the way, and extends slowly.
        let pitch = view.pitch - self.raise;
        let unobstructed = arm.length * arm.unobstructed_share(interpolated, pitch);
        let extending = arm
            .length
            .lerp(previous.distance, decay(elapsed, EXTEND_TIME));
        let distance = unobstructed.min(extending);
        self.previous = Some(Focus {
            target: arm.target,
            distance,
        });

        let rotation = arm.rotation(pitch);
        let eye = arm.ray_origin.lerp(arm.end(pitch), distance / arm.length);
        Camera {
            eye: eye + rotation * framing.pan.extend(0.0) * distance,
            rotation: rotation * view.shake,
            fov: (fov * FOV_SCALE + view.fov_kick * FOV_KICK_SCALE).to_radians(),
            orthographic: None,
        }
    }

    fn raise_over_terrain(&mut self, level: &Level, arm: &SpringArm, pitch: f32, elapsed: f32) {
        let step = RAISE_RATE * elapsed;
        if arm.hits_terrain(level, pitch - self.raise) {
            self.raise += step;
        } else if self.raise > 0.0 {
            let lower = (self.raise - step - LOWER_HYSTERESIS).max(0.0);
            if !arm.hits_terrain(level, pitch - lower) {
                self.raise -= LOWER_RATE_SCALE * step;
            }
        }
        self.raise = self.raise.clamp(0.0, MAX_RAISE);
    }
}

/// The line from the camera's target back to where the eye would be with nothing in the way.
struct SpringArm {
    target: Vec3,
    length: f32,
    heading: Vec3,
    up: Vec3,
    /// The point of the body that must stay in sight.
    ray_origin: Vec3,
}

impl SpringArm {
    fn rotation(&self, pitch: f32) -> Quat {
        Camera::orientation(self.heading, self.up, (pitch - TILT).max(MIN_PITCH))
    }

    fn end(&self, pitch: f32) -> Vec3 {
        self.target + self.rotation(pitch) * Vec3::Z * self.length
    }

    fn hits_terrain(&self, level: &Level, pitch: f32) -> bool {
        let (direction, length) = (self.end(pitch) - self.ray_origin).normalize_and_length();
        let hit = level.cast_ray_at_planets(self.ray_origin, direction, length + WALL_CLEARANCE);
        hit.is_some()
    }

    /// The share of the arm, from the player outward, that is clear of everything.
    fn unobstructed_share(&self, interpolated: &InterpolatedState<'_>, pitch: f32) -> f32 {
        let (direction, length) = (self.end(pitch) - self.ray_origin).normalize_and_length();
        let limit = length + WALL_CLEARANCE;
        match interpolated.state.standing_level().cast_ray(
            self.ray_origin,
            direction,
            limit,
            interpolated.ticks(),
        ) {
            Some(hit) => (hit.distance - WALL_CLEARANCE).max(0.0) / length,
            None => 1.0,
        }
    }
}
