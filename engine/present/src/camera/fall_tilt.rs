//! Tips the chase camera down in a long fall, or on the way down from a throw, to show the landing.

use super::avoidance::Eased;
use super::player_view::PlayerView;
use super::spring_arm::Obstacles;
use crate::easing::smoothstep;
use apsis_sim::Body;
use glam::Vec3;

/// In radians.
const MAX_TILT: f32 = 0.6;
/// A fall is long once it is this many metres below the take-off, which no level jump ever is.
const LONG_FALL: f32 = 3.0;
// It tips from not at all to fully as the ground below goes from the one distance to the other, in metres.
const NEAR_GROUND: f32 = 2.0;
const FAR_GROUND: f32 = 9.0;
// The time constants with which it tips and levels again, in seconds.
const TIP_TIME: f32 = 0.4;
const LEVEL_TIME: f32 = 0.3;

pub(super) struct FallTilt {
    /// Where the feet last stood, or began to rise in the air.
    take_off: Vec3,
    was_rising: bool,
    tilt: Eased,
}

impl FallTilt {
    pub fn new(view: &PlayerView) -> Self {
        Self {
            take_off: view.pose.feet,
            was_rising: false,
            tilt: Eased::default(),
        }
    }

    pub fn is_settling(&self) -> bool {
        self.tilt.is_settling()
    }

    /// Returns the radians to look further down, less what the player already does.
    pub fn update(
        &mut self,
        body: &Body,
        view: &PlayerView,
        obstacles: Obstacles<'_>,
        elapsed: f32,
    ) -> f32 {
        let feet = view.pose.feet;
        let is_rising = body.vertical_speed > 0.0;
        if body.is_grounded() || (is_rising && !self.was_rising && body.air_jumps_used == 0) {
            self.take_off = feet;
        }
        self.was_rising = is_rising;

        let is_far_down = body.gravity.height_above(self.take_off, feet) > LONG_FALL;
        let mut goal = 0.0;
        if body.vertical_speed < 0.0 && (is_far_down || body.launch.is_some()) {
            let ground = obstacles.cast_ray(feet, -body.up, FAR_GROUND);
            let distance = ground.map_or(FAR_GROUND, |hit| hit.distance);
            goal = MAX_TILT * smoothstep(NEAR_GROUND, FAR_GROUND, distance);
        }
        let tilt = self.tilt.update(goal, TIP_TIME, LEVEL_TIME, elapsed);
        (tilt + view.pitch.min(0.0)).max(0.0)
    }
}
