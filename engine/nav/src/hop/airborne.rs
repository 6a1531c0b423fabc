//! Gets a body that is in the air already, from a spring, a teleporter or a change of gravity, to a place.

use super::effort::Effort;
use crate::flight::{AfterKick, AirSteering, Flight, FlightPlan};
use crate::input_sequence::InputSequence;
use crate::move_set::MoveSet;
use crate::navigator::{Pilot, Place};
use crate::repertoire::Technique;
use apsis_movement::Intent;
use glam::Vec3;

/// A throw, or a chain of them, is followed for this many ticks.
const MAX_COASTING_TICKS: u32 = 3600;
/// A ride in a gravity zone is left each of these ticks before its end.
const RIDE_LEAD_TICKS: [usize; 2] = [1, 15];

impl Pilot<'_> {
    /// With no keys held, to the first landing or interruption.
    pub(crate) fn coast(&self, before: &InputSequence) -> InputSequence {
        let mut inputs = before.continuation();
        for _ in 0..MAX_COASTING_TICKS {
            if inputs.body().is_grounded()
                || self.runner.step(&mut inputs, Intent::default()).is_none()
            {
                break;
            }
        }
        inputs
    }

    /// Inputs from the end of `before` that steer to a place, with the plainest moves that do.
    pub(crate) fn steer_in_air(
        &self,
        before: &InputSequence,
        to: Place,
        effort: Effort,
    ) -> Option<InputSequence> {
        self.steer_at_once(before, to, effort)
            .or_else(|| self.ride_and_steer(before, to, effort))
    }

    /// Keeps to the middle of the gravity zone that it is in, for as long as that carries it. `None` if it is in none.
    pub(super) fn ride(&self, before: &InputSequence) -> Option<InputSequence> {
        let gravity = before.body().gravity;
        let middle = self.navigator.bounds_of(self.zone_around(before)?).center();
        let mut ride = before.continuation();
        while ride.body().gravity == gravity
            && !ride.body().is_grounded()
            && ride.intents.len() < MAX_COASTING_TICKS as usize
        {
            let velocity = self
                .runner
                .arrival_velocity(&ride, ride.offset_to(middle), 0.0);
            let intent = self.runner.steer(&ride, velocity, Vec3::ZERO);
            self.runner.step(&mut ride, intent)?;
        }
        Some(ride)
    }

    /// Steers from near the end of a ride.
    fn ride_and_steer(
        &self,
        before: &InputSequence,
        to: Place,
        effort: Effort,
    ) -> Option<InputSequence> {
        let ride = self.ride(before)?;
        RIDE_LEAD_TICKS.into_iter().find_map(|lead| {
            let ticks = ride
                .intents
                .len()
                .checked_sub(lead)
                .filter(|ticks| *ticks > 0)?;
            let part = self
                .runner
                .replay(&ride.start, &ride.intents[..ticks], |_| {});
            let flight = self.steer_at_once(&part, to, effort)?;
            Some(part.followed_by(&flight))
        })
    }

    fn steer_at_once(
        &self,
        before: &InputSequence,
        to: Place,
        effort: Effort,
    ) -> Option<InputSequence> {
        let repertoire = self.repertoire();
        let coasting = self.coast(before);
        if self.has_arrived(&coasting, to) {
            return Some(coasting);
        }
        let mut techniques: Vec<&Technique> = repertoire.techniques.iter().collect();
        techniques.retain(|technique| technique.maneuver.takeoff.windup.is_empty());
        let stride = techniques.len().div_ceil(effort.pick([2, 6, 16])).max(1);
        let air_ticks = coasting.intents.len() as u32;
        let tick = before.end.tick + air_ticks;
        // The part of the place that is nearest to where it is, or to where it would come down.
        for near in [before.body().feet, coasting.body().feet]
            .into_iter()
            .take(effort.pick([1, 2, 2]))
        {
            let rim = self.navigator.nearest_point(to, near, tick);
            let aim = match to {
                Place::Region(region) => self.navigator.inner_point(
                    region,
                    rim,
                    (rim - before.body().feet).normalize_or(Vec3::X),
                    tick,
                ),
                place => self
                    .navigator
                    .anchor_of(place)
                    .point(self.level(), rim, tick),
            };
            for technique in techniques.iter().step_by(stride).chain(techniques.last()) {
                for steering in [AirSteering::Rush, AirSteering::Full] {
                    let plan = FlightPlan {
                        maneuver: &technique.maneuver,
                        aim,
                        air_ticks,
                        hold_ticks: 0,
                        steering,
                        via: None,
                        kick: repertoire
                            .parts
                            .wall_kick
                            .filter(|_| effort == Effort::Thorough)
                            .map(|press| (press, AfterKick::Home)),
                        allowed: MoveSet::ALL,
                        give_up_depth: f32::MAX,
                    };
                    let mut flight = Flight::new(&self.runner, plan, before.continuation());
                    if flight.fly(Vec3::ZERO, |inputs| self.has_arrived(inputs, to)) {
                        return Some(flight.inputs);
                    }
                }
            }
        }
        None
    }
}
