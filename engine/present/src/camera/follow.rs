//! How loosely the chase camera follows the body: lag, look-ahead and holding its height through a jump.

use super::player_view::PlayerView;
use crate::easing::decay;
use crate::interpolation::InterpolatedState;
use apsis_sim::{Body, CameraFeel};
use glam::Vec3;

// The most that the target trails or leads the body, as shares of the arm's length.
const MAX_RISE_LAG: f32 = 0.22;
const MAX_FALL_LAG: f32 = 0.132;
const MAX_HORIZONTAL_LAG: f32 = 0.5;
const MAX_LOOK_AHEAD: f32 = 0.4;
/// The time constant with which the look-ahead follows a change of velocity, in seconds.
const LOOK_AHEAD_TIME: f32 = 0.4;
/// The time constant with which a height that was held is given up, in seconds.
const RELEASE_TIME: f32 = 0.15;
/// Within this many metres of where it is going, the target has settled.
const SETTLED_DISTANCE: f32 = 2e-3;

/// The room that the target has to stray in, in metres.
#[derive(Clone, Copy)]
pub(super) struct Slack {
    pub arm_length: f32,
    /// From the middle of the screen to where a body is about to leave it, upward or sideways.
    pub on_screen: f32,
}

pub(super) struct Follow {
    /// The point on the body that is followed, as of the last frame.
    anchor: Vec3,
    /// From the anchor to the point that trails it.
    lag: Vec3,
    look_ahead: Vec3,
    hold: HeightHold,
    pub is_settling: bool,
}

impl Follow {
    /// With no lag yet.
    pub fn new(interpolated: &InterpolatedState<'_>, anchor: Vec3, settings: &CameraFeel) -> Self {
        let body = &interpolated.state.world.player().pawn.body;
        Self {
            anchor,
            lag: Vec3::ZERO,
            look_ahead: body.ground_velocity * settings.look_ahead,
            hold: HeightHold {
                seconds: interpolated.seconds(),
                ..HeightHold::default()
            },
            is_settling: false,
        }
    }

    pub fn anchor(&self) -> Vec3 {
        self.anchor
    }

    /// Returns the offset from the anchor to the point that the camera should look at.
    pub fn update(
        &mut self,
        interpolated: &InterpolatedState<'_>,
        view: &PlayerView,
        anchor: Vec3,
        settings: &CameraFeel,
        slack: Slack,
        elapsed: f32,
    ) -> Vec3 {
        let body = &interpolated.state.world.player().pawn.body;
        let up = view.pose.axis;
        let rise = body.gravity.height_above(anchor, self.anchor);
        let held_before = self.hold.depth();
        self.hold
            .update(interpolated, body, rise, settings, slack, elapsed);
        let held = self.hold.depth();

        let trailing = self.lag + (self.anchor - anchor) + up * (held - held_before);
        self.anchor = anchor;
        let length = slack.arm_length;
        let vertical = (trailing.dot(up) * decay(elapsed, settings.vertical_lag))
            .clamp(-length * MAX_RISE_LAG, length * MAX_FALL_LAG);
        let horizontal = (trailing.reject_from_normalized(up) * decay(elapsed, settings.lag))
            .clamp_length_max(length * MAX_HORIZONTAL_LAG);
        self.lag = horizontal + up * vertical;

        let lead = body.ground_velocity.reject_from_normalized(up) * settings.look_ahead;
        let lead = lead.clamp_length_max(length * MAX_LOOK_AHEAD);
        self.look_ahead = lead
            .lerp(self.look_ahead, decay(elapsed, LOOK_AHEAD_TIME))
            .reject_from_normalized(up)
            .clamp_length_max(length * MAX_LOOK_AHEAD);
        self.is_settling = horizontal.length() + self.look_ahead.distance(lead) > SETTLED_DISTANCE;

        let limit = slack.on_screen;
        let right = view.heading.cross(up);
        let over_ground = horizontal + self.look_ahead;
        let sideways = over_ground.dot(right);
        over_ground
            + right * (sideways.clamp(-limit, limit) - sideways)
            + up * (vertical - held).clamp(-limit, limit)
    }
}

/// Keeps the camera at the height of a take-off while the body stays within a band round it.
#[derive(Default)]
struct HeightHold {
    /// Metres that the body is above the height that is held.
    rise: f32,
    /// Metres that it has gone on past the top of the band. The camera comes back down by as much before it holds again.
    overshoot: f32,
    /// What is left of earlier holds, which fades away.
    released: f32,
    // As of the last frame.
    jump_age: u32,
    air_jumps_used: u32,
    seconds: f64,
}

impl HeightHold {
    /// Metres that the camera stays below where it would follow to.
    fn depth(&self) -> f32 {
        self.rise + self.released
    }

    /// `rise` is how far the body has risen since the last frame, in metres.
    fn update(
        &mut self,
        interpolated: &InterpolatedState<'_>,
        body: &Body,
        rise: f32,
        settings: &CameraFeel,
        slack: Slack,
        elapsed: f32,
    ) {
        let game_elapsed = (interpolated.seconds() - self.seconds) as f32;
        self.seconds = interpolated.seconds();
        let jump = body.jump.filter(|_| settings.hold_height);
        let age = jump.map_or(0, |jump| jump.age);
        // A jump off a wall has a new take-off, whereas an air jump keeps the last.
        let has_new_take_off = age < self.jump_age && body.air_jumps_used <= self.air_jumps_used;
        self.jump_age = age;
        self.air_jumps_used = body.air_jumps_used;

        self.released *= decay(elapsed, RELEASE_TIME);
        if jump.is_some() || self.rise != 0.0 {
            // The height that is held goes on with the lift that was jumped from.
            let top = settings.hold_above.min(slack.on_screen);
            let height = self.rise + self.overshoot + rise - body.lift.speed * game_elapsed;
            self.rise = height.clamp(-settings.hold_below, top);
            self.overshoot = (height - top).max(0.0);
        }
        if jump.is_none() || has_new_take_off {
            self.released += std::mem::take(&mut self.rise);
            self.overshoot = 0.0;
        }
    }
}
