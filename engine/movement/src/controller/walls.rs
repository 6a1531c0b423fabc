//! Finding the wall that the wall moves use, and holding on to it.

use super::state::Controller;
use crate::body::Lift;
use crate::collide::Contact;
use crate::intent::Intent;
use crate::move_kind::MoveKind;
use crate::move_state::NearWall;
use crate::time::TICK;
use glam::Vec3;

/// A wall is touched within this share of the body's radius.
const TOUCHING_RADII: f32 = 0.2;
/// A face is a wall if it looks up or down by no more than this sine: 30 degrees.
const MAX_WALL_LEAN: f32 = 0.5;
/// In m/s.
const MIN_LEAVING_SPEED: f32 = 0.5;
/// Ticks for which a wall is remembered: longer than any coyote time.
const WALL_MEMORY: u32 = 150;

impl Controller<'_> {
    pub(super) fn sense_wall(&mut self, intent: Intent) {
        // Over the edge there is no wall to touch, and the way onto the ledge must not change.
        if self.body.moves.is_performing(MoveKind::PullUp) {
            return;
        }
        let is_in_the_open = self.body.is_grounded() && self.body.wall.is_none();
        let uses_walls =
            self.feel.has_wall_moves() || self.body.modifiers.wall_swim_speed.is_some();
        if is_in_the_open || self.body.reorient_ticks > 0 || !uses_walls {
            self.body.moves.wall = None;
            return;
        }
        let before = self.body.moves.touched_wall();
        let velocity = self.body.ground_velocity;
        // The side of the platform that it is running off is no wall to jump from.
        let is_met = |contact: &Contact| {
            before.is_some() || velocity.dot(contact.normal) < MIN_LEAVING_SPEED
        };
        let Some(contact) = self
            .nearest_wall(self.body.wish_direction(intent))
            .filter(is_met)
        else {
            if let Some(wall) = &mut self.body.moves.wall {
                wall.ticks_ago += 1;
            }
            self.body
                .moves
                .wall
                .take_if(|wall| wall.ticks_ago > WALL_MEMORY);
            return;
        };
        self.body.moves.wall = Some(NearWall {
            contact,
            normal: contact
                .normal
                .reject_from_normalized(self.body.up)
                .normalize(),
            is_climbable: self.world.is_climbable(contact.solid),
            was_run_into: self.body.wall.is_some() || before.is_some_and(|wall| wall.was_run_into),
            ticks_ago: 0,
        });
    }

    /// Of several, the one that it holds, or else the one that the keys point at most squarely.
    fn nearest_wall(&mut self, wish: Vec3) -> Option<Contact> {
        let slope = self.slope_limit();
        let held = self.body.moves.held_wall();
        let preferred = held.map_or(wish, |wall| -wall.normal);
        let max_gap = TOUCHING_RADII * self.feel.body.radius;
        // So that one broad-phase query serves the move that follows too.
        self.shapes.expected_travel = self.body.velocity().length() * TICK;
        let rank = |contact: &Contact| contact.gap / max_gap + contact.normal.dot(preferred);
        self.shapes
            .outer_contacts(self.body.feet, max_gap)
            .into_iter()
            .filter(|contact| {
                contact.normal.dot(slope.up).abs() <= MAX_WALL_LEAN
                    && !slope.is_floor(contact.normal)
            })
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    /// Call once the action has run. A body that lets go takes the wall's velocity with it.
    pub(super) fn update_grip(&mut self) {
        if self.effects.grips {
            self.body.ground = None;
            self.body.inherited_velocity = Vec3::ZERO;
            self.body.lift = Lift::default();
            self.body.coyote_ticks = 0;
        } else if self.body.moves.is_gripping && !self.body.is_grounded() {
            self.leave_ground();
        }
        self.body.moves.is_gripping = self.effects.grips;
    }
}
