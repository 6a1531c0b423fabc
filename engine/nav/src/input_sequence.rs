//! A body driven through the controller, with its inputs recorded so that they can be replayed.

use super::anchored_point::AnchoredPoint;
use apsis_level::{Crumbling, Level, Pawn, StepContext, step_pawn};
use apsis_movement::{Body, Feel, Intent};
use glam::{Vec2, Vec3};

/// Radians a tick. The camera follows the heading, so it turns no faster than a person would.
const MAX_TURN_RATE: f32 = 0.09;
/// The fraction of the remaining angle that it turns in one tick.
const TURN_GAIN: f32 = 0.2;
/// It does not turn toward a point that is within these metres.
const MIN_FACING_DISTANCE: f32 = 0.5;
/// The pitch of the view, in radians: a little down, where the next platform is.
const VIEW_PITCH: f32 = -0.2;

#[derive(Clone, Debug, PartialEq)]
pub struct InputSequence {
    pub start_body: Body,
    pub start_tick: u32,
    pub intents: Vec<Intent>,
    /// The body after the last intent.
    pub body: Body,
    /// The platforms that it has set crumbling by then.
    pub(crate) crumbling: Crumbling,
}

impl InputSequence {
    pub fn new(body: Body, tick: u32) -> Self {
        Self {
            start_body: body,
            start_tick: tick,
            intents: Vec::new(),
            body,
            crumbling: Crumbling::default(),
        }
    }

    /// The number of the tick after the last intent.
    pub fn end_tick(&self) -> u32 {
        self.start_tick + self.intents.len() as u32
    }

    /// An empty sequence that starts where this one ends.
    pub(crate) fn continuation(&self) -> Self {
        Self {
            crumbling: self.crumbling.clone(),
            ..Self::new(self.body, self.end_tick())
        }
    }

    /// `next` must start where this one ends.
    pub(crate) fn append(&mut self, next: &Self) {
        self.intents.extend(&next.intents);
        self.body = next.body;
        self.crumbling.clone_from(&next.crumbling);
    }

    /// Runs and records one tick. `None` if the body is crushed, touches a hazard or falls out of the level.
    pub(crate) fn step(&mut self, level: &Level, feel: &Feel, intent: Intent) -> Option<()> {
        let tick = self.end_tick();
        let context = StepContext {
            crumbling: &self.crumbling,
            ..StepContext::alone(level, feel, tick)
        };
        let mut pawn = Pawn::new(self.body, tick);
        let result = step_pawn(&context, &mut pawn, intent, None);
        self.body = pawn.body;
        self.crumbling
            .advance_alone(level, tick + 1, &self.body, feel.body);
        self.intents.push(intent);
        if result.is_lost {
            return None;
        }
        Some(())
    }

    /// The offset along the ground from the body to a point.
    pub(crate) fn offset_to(&self, point: Vec3) -> Vec3 {
        self.body.gravity.horizontal_offset(self.body.feet, point)
    }

    /// The same, to where a moving point is at the end of the sequence.
    pub(crate) fn offset_to_anchored(&self, level: &Level, point: AnchoredPoint) -> Vec3 {
        self.offset_to(point.position_at(level, self.end_tick()))
    }

    /// The intent that asks for a velocity, while turning toward the offset `facing`.
    pub(crate) fn steer(&self, feel: &Feel, velocity: Vec3, facing: Vec3) -> Intent {
        let mut body = self.body;
        let angle = if facing.length() > MIN_FACING_DISTANCE {
            body.turn_toward(facing)
        } else {
            0.0
        };
        let turn = (angle * TURN_GAIN).clamp(-MAX_TURN_RATE, MAX_TURN_RATE);
        body.turn(turn);
        let forward = body.forward();
        let right = forward.cross(body.up);
        let stick =
            Vec2::new(velocity.dot(right), velocity.dot(forward)) / feel.run.speed.max(1e-3);
        Intent {
            turn,
            pitch: VIEW_PITCH,
            ..Intent::moving(stick.clamp_length_max(1.0))
        }
    }
}
