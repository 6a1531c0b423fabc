//! The question that a hop search answers, and the facts about it that each stage needs.

use crate::cancel::CancelCheck;
use crate::input_sequence::InputSequence;
use crate::platform::Platform;
use crate::steering::seconds_to_run;
use apsis_level::Level;
use apsis_movement::{Body, Feel, seconds, ticks};
use glam::Vec3;

/// A run-up reaches top speed, and then leaves these seconds and these metres for a choice of take-offs.
const RUN_UP_SPARE_SECONDS: f32 = 0.35;
const RUN_UP_SPARE_LENGTH: f32 = 0.5;
/// Metres.
const MAX_RUN_UP_LENGTH: f32 = 200.0;
/// Metres added to the body's radius in the horizontal tolerance of a landing.
const LANDING_SLACK: f32 = 0.1;

/// Can this feel get from one platform to another?
#[derive(Clone, Copy)]
pub struct Hop<'a> {
    pub level: &'a Level,
    pub feel: &'a Feel,
    pub from: &'a Platform,
    pub to: &'a Platform,
    pub is_cancelled: CancelCheck<'a>,
}

/// Metres by which a real landing can beat the arc in open air.
pub(super) struct LandingTolerance {
    pub horizontal: f32,
    pub vertical: f32,
}

impl Hop<'_> {
    pub(super) fn has_arrived(&self, inputs: &InputSequence) -> bool {
        if self.to.is_goal() {
            let time = f64::from(inputs.end_tick());
            return self
                .level
                .triggers()
                .is_at_finish(&inputs.body, &self.feel.body, time);
        }
        self.to.is_under(&inputs.body)
    }

    pub(super) fn is_on_first_platform(&self, body: &Body) -> bool {
        self.from.is_under(body)
    }

    pub(super) fn has_moving_platform(&self) -> bool {
        self.from.period_ticks(self.level) > 0 || self.to.period_ticks(self.level) > 0
    }

    /// Whether different planets pull at two points. An arc in open air says nothing about such a hop.
    pub(super) fn changes_gravity(&self, from: Vec3, to: Vec3) -> bool {
        self.level.gravity_at(from) != self.level.gravity_at(to)
    }

    /// Metres.
    pub(super) fn run_up_length(&self) -> f32 {
        let run = &self.feel.run;
        let length =
            run.speed * (run.start_time / 2.0 + RUN_UP_SPARE_SECONDS) + RUN_UP_SPARE_LENGTH;
        length.min(MAX_RUN_UP_LENGTH)
    }

    pub(super) fn ticks_to_run(&self, distance: f32) -> u32 {
        ticks(seconds_to_run(self.feel, distance))
    }

    /// Allows for the body's size, a step up, a throw from a moving platform, and the size of the goal.
    pub(super) fn landing_tolerance(&self, air_ticks: u32) -> LandingTolerance {
        let capsule = &self.feel.body;
        let thrown = self.from.top_speed(self.level) * seconds(air_ticks);
        let mut tolerance = LandingTolerance {
            horizontal: capsule.radius + LANDING_SLACK + thrown,
            vertical: capsule.radius + self.feel.run.step_up + thrown / 2.0,
        };
        if self.to.is_goal()
            && let Some(goal) = &self.level.layout().goal
        {
            tolerance.horizontal += goal.radius;
            tolerance.vertical += goal.radius + capsule.full_height();
        }
        tolerance
    }
}
