//! A hop that a spring makes: a straight run onto it, and then no keys.

use super::problem::Hop;
use crate::input_sequence::InputSequence;
use apsis_level::Spring;
use apsis_movement::Intent;

/// A throw, or a chain of them, is followed for this many ticks.
const MAX_FLIGHT_TICKS: u32 = 2400;

impl Hop<'_> {
    /// From the end of `before`, or with none from the spring itself.
    pub(super) fn by_spring(&self, before: Option<&InputSequence>) -> Option<InputSequence> {
        let springs = self.level.layout().springs.iter();
        springs
            .filter(|spring| self.from.holds_spring(self.level, spring))
            .find_map(|spring| self.fly(self.run_onto(spring, before)?))
    }

    fn run_onto(&self, spring: &Spring, before: Option<&InputSequence>) -> Option<InputSequence> {
        let Self { level, feel, .. } = *self;
        let position_at = |tick: u32| level.spring_position(spring, f64::from(tick));
        let mut inputs = match before {
            Some(before) => before.continuation(),
            None => InputSequence::new(
                level.place(feel, position_at(0), spring.target - position_at(0), 0),
                0,
            ),
        };
        let distance = inputs.offset_to(position_at(inputs.end_tick())).length();
        for _ in 0..=2 * self.ticks_to_run(distance) {
            let offset = inputs.offset_to(position_at(inputs.end_tick()));
            let intent = inputs.steer(feel, offset.normalize_or_zero() * feel.run.speed, offset);
            inputs.step(level, feel, intent)?;
            if inputs.body.launch.is_some() {
                return Some(inputs);
            }
        }
        None
    }

    fn fly(&self, mut inputs: InputSequence) -> Option<InputSequence> {
        for _ in 0..MAX_FLIGHT_TICKS {
            inputs.step(self.level, self.feel, Intent::default())?;
            if self.has_arrived(&inputs) {
                return Some(inputs);
            }
            if inputs.body.is_grounded() {
                break;
            }
        }
        None
    }
}
