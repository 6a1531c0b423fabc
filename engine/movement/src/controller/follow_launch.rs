//! Flying along the arc of a throw.

use super::state::Controller;
use crate::time::{TICK, TICKS_PER_SECOND};

/// A body that ends a tick further than this from its arc has hit something: metres, and a share of
/// the tick's move.
const MAX_DEVIATION: f32 = 0.05;
const MAX_DEVIATION_SHARE: f32 = 0.3;
/// At the end of its arc a body lands on a floor within these metres below it.
const ARRIVAL_SNAP: f32 = 0.3;
/// A throw that travels no faster than this, in m/s, is a bounce, and can be steered any way.
const MAX_BOUNCE_SPEED: f32 = 0.25;

impl Controller<'_> {
    /// Sets the velocity that takes a thrown body to the next point of its arc. An air jump or a
    /// dash takes over from the throw.
    pub(super) fn follow_launch(&mut self) {
        let Some(mut launch) = self.body.launch.take() else {
            return;
        };
        if self.result.took_off() || self.result.started_action.is_some() || self.body.is_grounded()
        {
            return;
        }
        let up = self.body.up;
        let next = launch.arc.center_at(launch.age + 1);
        let along_arc = (next - launch.arc.center_at(launch.age)).reject_from_normalized(up);
        // Pushing the way that it already flies adds nothing, so that whoever runs onto a spring and
        // keeps the key down still lands on the target.
        let (direction, distance) = along_arc.normalize_and_length();
        let mut steering = self.body.ground_velocity * TICK;
        if distance > MAX_BOUNCE_SPEED * TICK {
            steering -= direction * steering.dot(direction).max(0.0);
        }
        launch.drift += steering;
        launch.age += 1;

        let center = self.to_world(self.body.center(&self.feel.body));
        let velocity = (next + launch.drift - center) * TICKS_PER_SECOND;
        self.body.vertical_speed = velocity.dot(up);
        self.body.inherited_velocity =
            velocity.reject_from_normalized(up) - self.body.ground_velocity;
        self.body.launch = Some(launch);
    }

    /// Call after the move. The body keeps its velocity if the throw ends in the air.
    pub(super) fn end_launch_if_over(&mut self) {
        let Some(launch) = self.body.launch else {
            return;
        };
        let wanted = launch.arc.center_at(launch.age);
        let step = wanted.distance(launch.arc.center_at(launch.age - 1));
        let center = self.to_world(self.body.center(&self.feel.body));
        let is_blocked =
            center.distance(wanted + launch.drift) > MAX_DEVIATION + MAX_DEVIATION_SHARE * step;
        let has_arrived = launch.age >= launch.arc.ticks();
        if has_arrived && !self.body.is_grounded() && self.snap_to_ground(ARRIVAL_SNAP) {
            self.land();
        }
        if self.body.is_grounded() || self.result.hit_ceiling || is_blocked || has_arrived {
            self.body.launch = None;
        }
    }
}
