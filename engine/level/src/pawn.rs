//! A body in a level, with what the level's triggers have done to it.

use crate::layout::ObjectKind;
use crate::level::Level;
use crate::trigger_set::TriggerRef;
use apsis_movement::{Body, Feel, refit_body};
use glam::Vec3;
use serde::Serialize;

/// The part of a character that [`crate::step_pawn`] moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pawn {
    pub body: Body,
    /// The index of the checkpoint that it comes back to.
    pub checkpoint: Option<usize>,
    /// The tick at which it was last put somewhere rather than moving there.
    pub placed_at: u32,
    /// The triggers that ignore it because it was put down on them, and has yet to step off. `None`
    /// until its first step finds them.
    pub(crate) arrived_on: Option<Vec<TriggerRef>>,
}

impl Pawn {
    pub fn new(body: Body, tick: u32) -> Self {
        Self {
            body,
            checkpoint: None,
            placed_at: tick,
            arrived_on: None,
        }
    }

    /// Puts it somewhere else. A stance is kept, so a diver stays one until they land on other ground.
    pub fn put(&mut self, mut body: Body, tick: u32) {
        body.moves.stance = self.body.moves.stance;
        self.body = body;
        self.placed_at = tick;
        self.arrived_on = None;
    }

    /// Puts it at its checkpoint, or at the start.
    pub fn respawn(&mut self, level: &Level, feel: &Feel, tick: u32) {
        self.put(level.spawn(feel, self.checkpoint, tick), tick);
    }

    /// Puts its feet at a point, facing the goal if there is one.
    pub fn teleport(&mut self, level: &Level, feel: &Feel, feet: Vec3, tick: u32) {
        let heading = match level.goal_center(f64::from(tick)) {
            Some(goal) => goal - feet,
            None => self.body.heading,
        };
        self.put(level.place(feel, feet, heading, tick), tick);
    }

    /// Carries it over from the level as it was before an edit. Its speed and its jump go on.
    pub fn carry_over(&mut self, before: &Level, after: &Level, feel: &Feel, tick: u32) {
        let old_layout = before.layout();
        let new_layout = after.layout();
        let body = &mut self.body;
        if let Some(planet) = before.planet_index(body.gravity) {
            body.feet = after
                .reseated(before, body.feet, planet)
                .unwrap_or(body.feet);
        }
        if let Some(gravity) = after.gravity_after_edit(before, body.gravity) {
            body.gravity = gravity;
        } else {
            let stance = body.moves.stance;
            *body = after.place(feel, body.feet, body.heading, tick);
            body.moves.stance = stance;
        }
        refit_body(after, feel, body, tick);
        self.checkpoint = self.checkpoint.and_then(|index| {
            new_layout.index_after_edit(old_layout, ObjectKind::Checkpoint, index)
        });
        if let Some(triggers) = &mut self.arrived_on {
            *triggers = triggers
                .iter()
                .filter_map(|trigger| trigger.after_edit(old_layout, new_layout))
                .collect();
        }
    }
}
