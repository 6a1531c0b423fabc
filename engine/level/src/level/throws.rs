//! Where springs are, and the arcs that they throw along.

use super::state::Level;
use crate::objects::Spring;
use apsis_movement::{Body, Feel, Intent, LaunchArc, move_body};
use glam::Vec3;

/// Metres that are added to an arc's height in turn, until nothing is in its way.
const EXTRA_HEIGHTS: [f32; 6] = [0.0, 1.5, 4.0, 8.0, 16.0, 32.0];
/// A throw that ends within these metres of its target has got there.
const ARRIVAL_TOLERANCE: f32 = 0.25;

impl Level {
    /// At `time`, in ticks.
    pub fn spring_position(&self, spring: &Spring, time: f64) -> Vec3 {
        self.displacement(&spring.attached_to, time)
            .point(spring.position)
    }

    /// The arc of a throw from a body to a target, which rises `height` metres over its higher end.
    pub fn launch_arc(&self, feel: &Feel, body: &Body, target: Vec3, height: f32) -> LaunchArc {
        // A target on a floor may lie on the very edge of a zone, where a body's centre is well inside it.
        let half_height = feel.body.full_height() / 2.0;
        let gravity = self.gravity_at(target + self.up(target) * half_height);
        LaunchArc::new(
            &feel.body,
            feel.gravity,
            body.center(&feel.body),
            target,
            [body.gravity, gravity],
            height,
        )
    }

    /// Throws a body, whose next tick is `tick`, by the lowest arc that gets past hills and ledges.
    /// If none does, the arc is that of `height`.
    pub fn launch(&self, feel: &Feel, body: &mut Body, target: Vec3, height: f32, tick: u32) {
        let mut arcs = EXTRA_HEIGHTS
            .iter()
            .map(|extra| self.launch_arc(feel, body, target, height + extra));
        let clear = arcs.find(|arc| self.is_clear(feel, *body, *arc, target, tick));
        body.start_launch(clear.unwrap_or_else(|| self.launch_arc(feel, body, target, height)));
    }

    fn is_clear(
        &self,
        feel: &Feel,
        mut body: Body,
        arc: LaunchArc,
        target: Vec3,
        tick: u32,
    ) -> bool {
        body.start_launch(arc);
        for elapsed in 0..arc.ticks() {
            if body.launch.is_none() {
                return body.feet.distance(target) < ARRIVAL_TOLERANCE;
            }
            move_body(self, feel, &mut body, Intent::default(), tick + elapsed);
        }
        true
    }
}
