//! From a wanted velocity to the stick and the turn, on any ground and under any gravity.

use crate::input_sequence::{InputSequence, Runner};
use apsis_movement::{Body, CollisionWorld, Footing, Intent, TICK};
use glam::{Vec2, Vec3};

/// Radians a tick. The camera follows the heading, so it turns no faster than a person would.
const MAX_TURN_RATE: f32 = 0.09;
/// The fraction of the remaining angle that it turns in one tick.
const TURN_GAIN: f32 = 0.2;
/// It does not turn toward a point that is within these metres.
const MIN_FACING_DISTANCE: f32 = 0.5;
/// The pitch of the view, in radians: a little down, where the next platform is.
const VIEW_PITCH: f32 = -0.2;
/// A body can stop from a speed whose square is twice its deceleration times the distance. Using
/// this in place of the 2 leaves a margin.
const BRAKING_FACTOR: f32 = 1.3;
/// The rest of the distance is always spread over at least these ticks, so that it does not overshoot.
const MIN_ARRIVAL_TICKS: f32 = 3.0;
/// A body that keeps its speed is corrected once it is this many metres a second off.
const COASTING_TOLERANCE: f32 = 0.5;
/// The least push of the stick. With none, a feel that has no air friction would coast.
const MIN_STICK: f32 = 0.002;

/// The intent that pushes the stick along `stick`, while turning toward the offset `facing`.
pub(crate) fn push_stick(body: &Body, stick: Vec3, facing: Vec3) -> Intent {
    let mut body = *body;
    let angle = if facing.length() > MIN_FACING_DISTANCE {
        body.turn_toward(facing)
    } else {
        0.0
    };
    let turn = (angle * TURN_GAIN).clamp(-MAX_TURN_RATE, MAX_TURN_RATE);
    body.turn(turn);
    let [right, forward] = [Vec2::X, Vec2::Y].map(|keys| body.wish_direction(Intent::moving(keys)));
    let keys = Vec2::new(stick.dot(right), stick.dot(forward));
    Intent {
        turn,
        pitch: VIEW_PITCH,
        ..Intent::moving(keys.clamp_length_max(1.0))
    }
}

impl Runner<'_> {
    pub(crate) fn footing(&self, inputs: &InputSequence) -> Footing {
        let time = f64::from(inputs.end.tick);
        inputs.body().ground.map_or(Footing::FIRM, |ground| {
            self.level.footing_at(Vec3::ZERO, ground, time)
        })
    }

    /// The intent that asks for a velocity over the ground, while turning toward the offset `facing`.
    pub(crate) fn steer(&self, inputs: &InputSequence, velocity: Vec3, facing: Vec3) -> Intent {
        let body = inputs.body();
        let top_speed = self.feel.run.speed.max(1e-3);
        let wanted = velocity - body.inherited_velocity - self.footing(inputs).belt_velocity;
        let error = wanted - body.ground_velocity;
        // Easing off does not slow a body that keeps its speed. Only pulling back does.
        let is_too_fast = body.ground_velocity.length() > 1.01 * top_speed
            && error.dot(body.ground_velocity) < 0.0;
        let coasts = is_too_fast || (self.feel.air_strafe.enabled && !body.is_grounded());
        let stick = if coasts && error.length() > COASTING_TOLERANCE {
            error.normalize_or_zero()
        } else if wanted.length() < MIN_STICK * top_speed && !body.is_grounded() {
            -body.ground_velocity.normalize_or_zero() * MIN_STICK
        } else {
            wanted / top_speed
        };
        push_stick(body, stick, facing)
    }

    /// The "arrive" behaviour: the fastest velocity along `offset` from which a body can slow to `end_speed` at its end.
    pub(crate) fn arrival_velocity(
        &self,
        inputs: &InputSequence,
        offset: Vec3,
        end_speed: f32,
    ) -> Vec3 {
        let run = &self.feel.run;
        let (direction, distance) = offset.normalize_and_length();
        let grip = if inputs.body().is_grounded() {
            1.0
        } else {
            run.air_control.max(0.05)
        };
        let braking = grip * run.speed
            / run
                .start_time
                .max(self.footing(inputs).slide_time)
                .max(TICK);
        let max_speed = (end_speed * end_speed + BRAKING_FACTOR * distance * braking).sqrt();
        direction * max_speed.min(end_speed + distance / (MIN_ARRIVAL_TICKS * TICK))
    }
}
