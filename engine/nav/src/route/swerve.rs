//! A random jump round the end of a wall. It sets off outside the corner and pushes back in for all of the flight,
//! as a body with little air control must.

use super::rollout::{FAR_AIM, MAX_RUN_TICKS, Rollout};
use crate::anchored_point::AnchoredPoint;
use crate::flight::{AirSteering, FULL_HOLD, Flight, FlightPlan, Via};
use crate::move_set::MoveSet;
use crate::navigator::Place;
use glam::{FloatExt, Quat};
use std::f32::consts::PI;

/// The most radians that it sets off outside the corner.
const MAX_ANGLE: f32 = 0.6;
/// Between these radians, it pushes the other way.
const INWARD_ANGLES: [f32; 2] = [0.2 * PI, 0.8 * PI];
/// How many flights it tries from one run-up.
const FLIGHTS: u32 = 6;

impl Rollout<'_> {
    pub(super) fn swerve(&mut self, region: usize) -> Option<()> {
        let (pilot, corner, target) = (self.pilot, self.corner?, self.target?);
        let navigator = pilot.navigator;
        let technique = self.technique(0.0);
        let range = technique.spare(0.0, 0.0);
        let tick = self.inputs.end.tick;
        let up = self.inputs.body().up;
        let beside = corner + self.any_direction() * (range * self.random.f32());
        let edge = navigator.nearest_point(Place::Region(region), beside, tick);
        let landing = navigator.nearest_point(target, corner, tick);
        let to_corner = (corner - edge).reject_from_normalized(up).try_normalize()?;
        let outward_sign = -to_corner.cross(landing - corner).dot(up).signum();
        let turned = |angle: f32| Quat::from_axis_angle(up, outward_sign * angle) * to_corner;
        let direction = turned(MAX_ANGLE * self.random.f32());
        let length = navigator.run_up_length(technique) * (0.2 + self.random.f32());
        let start = navigator.standing_point(region, edge - direction * length, tick);
        let anchor = pilot.mesh().regions[region].anchor;
        pilot.walk_on(
            &mut self.inputs,
            anchor.point(pilot.level(), start, tick),
            &|_| false,
        )?;
        self.run_up(technique, direction, MAX_RUN_TICKS)?;
        let mut flown = self.inputs.continuation();
        for _ in 0..FLIGHTS {
            let [least, most] = INWARD_ANGLES;
            let inward = turned(-least.lerp(most, self.random.f32()));
            let plan = FlightPlan {
                maneuver: &technique.maneuver,
                aim: AnchoredPoint::fixed(landing + inward * (FAR_AIM * self.random.f32())),
                air_ticks: 0,
                hold_ticks: FULL_HOLD,
                steering: AirSteering::Full,
                via: self.random.bool().then(|| {
                    Via::Round(AnchoredPoint::fixed(edge.lerp(corner, self.random.f32())))
                }),
                kick: None,
                allowed: MoveSet::ALL,
                give_up_depth: navigator.tolerance_of(target).below,
            };
            let mut flight = Flight::new(&pilot.runner, plan, self.inputs.continuation());
            let has_arrived = flight.fly(direction, |inputs| pilot.has_arrived(inputs, target));
            flown = flight.inputs;
            if has_arrived {
                break;
            }
        }
        self.inputs.append(&flown);
        Some(())
    }
}
