//! The third-person camera: a spring arm behind the player, placed as the feel says.

use super::avoidance::{Avoidance, crane_angle, raise_over_terrain};
use super::fall_tilt::FallTilt;
use super::focus::Framing;
use super::follow::{Follow, Slack};
use super::player_view::PlayerView;
use super::spring_arm::{Obstacles, SpringArm};
use crate::easing::decay;
use crate::interpolation::InterpolatedState;
use apsis_scene::Camera;
use apsis_sim::{Body, CameraFeel};
use glam::{FloatExt, Vec3};

/// The feel's distance is for a body of this many metres.
const STANDARD_HEIGHT: f32 = 1.7;
/// For another, the distance goes as its height plus this many metres.
const HEIGHT_BIAS: f32 = 3.0;
/// The height that rays toward the eye start from, as a share of the body's.
const RAY_ORIGIN_HEIGHT: f32 = 0.8;
/// Metres that they start below a roof that is lower than that, as over a crouching body.
const RAY_ORIGIN_HEADROOM: f32 = 0.3;

// Against the first-person camera's.
const FOV_SCALE: f32 = 0.82;
const FOV_KICK_SCALE: f32 = 0.6;
const DIP_SCALE: f32 = 0.5;

/// However loosely it is followed, the body stays within this share of the way to the top of the screen.
const ON_SCREEN_SHARE: f32 = 0.8;
/// The time constant with which the arm extends again after an obstacle, in seconds.
const EXTEND_TIME: f32 = 0.25;
/// A player who moves this many metres in a frame has teleported, and smoothing starts afresh.
const TELEPORT_DISTANCE: f32 = 15.0;

/// The arm is craned up a wall to stay this many body heights long.
const COMFORTABLE_HEIGHTS: f32 = 1.4;
/// It allows for this many more seconds of backing toward the wall.
const CRANE_WARNING_TIME: f32 = 0.3;
/// An arm that keeps this share of its length is never craned.
const MAX_COMFORTABLE_SHARE: f32 = 0.6;
/// The fewest body heights that it shortens to while craning can prevent it.
const SHORTEST_HEIGHTS: f32 = 0.75;
/// The most that a craned arm extends to, so that it does not pump in and out across a shaft.
const MAX_CRANED_HEIGHTS: f32 = 1.8;
/// For each radian that the arm is craned, the view widens by this many radians.
const FOV_PER_CRANE: f32 = 0.35;
/// And it tips down by this many. Under 1 puts the body low, and shows what is ahead.
const TIP_PER_CRANE: f32 = 0.6;

#[derive(Default)]
pub(super) struct ChaseCamera {
    /// Radians that the arm has swung up to clear terrain.
    raise: f32,
    smoothing: Option<Smoothing>,
}

/// What is carried from frame to frame, until a cut.
struct Smoothing {
    follow: Follow,
    fall_tilt: FallTilt,
    avoidance: Avoidance,
    /// The share of the arm that was in use, and the eye, in the last frame.
    extension: f32,
    eye: Option<Vec3>,
}

impl ChaseCamera {
    pub fn reset_smoothing(&mut self) {
        self.smoothing = None;
    }

    pub fn is_settling(&self) -> bool {
        self.smoothing.as_ref().is_some_and(|smoothing| {
            smoothing.follow.is_settling
                || smoothing.fall_tilt.is_settling()
                || smoothing.avoidance.is_settling()
        })
    }

    pub fn update(
        &mut self,
        interpolated: &InterpolatedState<'_>,
        view: &PlayerView,
        settings: &CameraFeel,
        framing: Framing,
        elapsed: f32,
    ) -> Camera {
        let level = interpolated.state.standing_level();
        let obstacles = Obstacles {
            level: &level,
            ticks: interpolated.ticks(),
        };
        let player = interpolated.state.world.player();
        let body = &player.pawn.body;
        let up = view.pose.axis;
        let height = view.body_height;
        let head = view.pose.feet + up * (view.stance_height - view.dip * DIP_SCALE);
        self.smoothing
            .take_if(|old| old.follow.anchor().distance(head) >= TELEPORT_DISTANCE);
        let smoothing = self.smoothing.get_or_insert_with(|| Smoothing {
            follow: Follow::new(interpolated, head, settings),
            fall_tilt: FallTilt::new(view),
            avoidance: Avoidance::default(),
            extension: 1.0,
            eye: None,
        });

        let size = (height + HEIGHT_BIAS) / (STANDARD_HEIGHT + HEIGHT_BIAS);
        let length = settings.distance * size * framing.zoom;
        let fov = (settings.field_of_view * FOV_SCALE).to_radians();
        let slack = Slack {
            arm_length: length,
            on_screen: ON_SCREEN_SHARE * length * (fov / 2.0).tan(),
        };
        let stray = smoothing
            .follow
            .update(interpolated, view, head, settings, slack, elapsed);
        let openness = 1.0 - smoothing.avoidance.cramped_share();
        let mut arm = SpringArm {
            target: head
                + stray * openness
                + up * settings.height
                + view.heading.cross(up) * settings.shoulder,
            length,
            heading: view.heading,
            up,
            pitch: -settings.pitch.to_radians(),
            ray_origin: ray_origin(view, obstacles),
        };

        // With a gun, the camera tips only as the player aims, so that the crosshair holds still.
        let may_tip = player.fighter.is_none();
        if may_tip {
            arm.pitch -= smoothing.fall_tilt.update(body, view, obstacles, elapsed);
        }
        let avoidance = &mut smoothing.avoidance;
        avoidance.tuck_in(&mut arm, obstacles, elapsed);
        avoidance.duck(&mut arm, smoothing.eye, obstacles, elapsed);
        // Room is found as if the player were not looking up, so that looking up is never undone.
        arm.pitch += view.pitch.min(0.0);
        self.raise = raise_over_terrain(self.raise, &arm, &level, elapsed);
        arm.pitch -= self.raise;

        let room = if may_tip {
            Room::needed(body, view, length)
        } else {
            Room::default()
        };
        let crane = avoidance.crane(&arm, room.comfortable, obstacles, elapsed);
        let look_up = view.pitch.max(0.0);
        let rotation = arm.pitched(look_up - crane * TIP_PER_CRANE).rotation();
        // The view turns smoothly, but the eye climbs at once rather than be pressed into the body.
        arm.pitch += look_up * openness - crane.max(crane_angle(&arm, room.shortest, obstacles));

        // The arm shortens at once when something is in the way, and extends slowly.
        let longest = (MAX_CRANED_HEIGHTS * height / length)
            .min(1.0)
            .lerp(1.0, openness);
        let extending = longest.lerp(smoothing.extension, decay(elapsed, EXTEND_TIME));
        smoothing.extension = extending.min(arm.clear_length(obstacles) / length);
        let eye = arm.ray_origin.lerp(arm.end(), smoothing.extension);
        smoothing.eye = Some(eye);

        Camera {
            eye: eye + rotation * framing.pan.extend(0.0) * length * smoothing.extension,
            rotation: rotation * view.shake,
            fov: fov + (view.fov_kick * FOV_KICK_SCALE).to_radians() + crane * FOV_PER_CRANE,
            orthographic: None,
        }
    }
}

/// The lengths that craning keeps the arm at, in metres.
#[derive(Default)]
struct Room {
    comfortable: f32,
    shortest: f32,
}

impl Room {
    fn needed(body: &Body, view: &PlayerView, arm_length: f32) -> Self {
        let backing_speed = (-body.ground_velocity.dot(view.heading)).max(0.0);
        let wanted = COMFORTABLE_HEIGHTS * view.body_height + backing_speed * CRANE_WARNING_TIME;
        let comfortable = wanted.min(MAX_COMFORTABLE_SHARE * arm_length);
        Self {
            comfortable,
            shortest: comfortable.min(SHORTEST_HEIGHTS * view.body_height),
        }
    }
}

/// A point in the upper body that is clear of any roof.
fn ray_origin(view: &PlayerView, obstacles: Obstacles<'_>) -> Vec3 {
    let up = view.pose.axis;
    let height = view.stance_height * RAY_ORIGIN_HEIGHT;
    let low = height.min(RAY_ORIGIN_HEADROOM) / 2.0;
    let start = view.pose.feet + up * low;
    let rise = match obstacles.cast_ray(start, up, height - low + RAY_ORIGIN_HEADROOM) {
        Some(roof) => (roof.distance - RAY_ORIGIN_HEADROOM).max(0.0),
        None => height - low,
    };
    start + up * rise
}
