//! Corner correction: a jump that clips the edge of something overhead is moved round it.

use super::state::Controller;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

/// The directions, and the distances in each, that are tried.
const DIRECTIONS: u32 = 8;
const DISTANCES: u32 = 6;

impl Controller<'_> {
    /// The nearest place within the feel's nudge from which the way up is clear, and `rise` higher.
    pub(super) fn nudge_round_corner(&mut self, rise: f32) -> Option<Vec3> {
        let nudge = self.feel.assist.corner_nudge;
        if nudge == 0.0 {
            return None;
        }
        let start = self.body.feet;
        let up = self.body.up;
        let clearance = rise + self.feel.body.radius;
        for step in 1..=DISTANCES {
            let distance = nudge * step as f32 / DISTANCES as f32;
            for turn in 0..DIRECTIONS {
                let angle = TAU * turn as f32 / DIRECTIONS as f32;
                let direction = Quat::from_axis_angle(up, angle) * self.body.forward();
                let aside = start + direction * distance;
                if self.shapes.first_hit(start, direction, distance).is_none()
                    && self.shapes.first_hit(aside, up, clearance).is_none()
                {
                    return Some(aside + up * rise);
                }
            }
        }
        None
    }
}
