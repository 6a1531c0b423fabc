//! Getting across a patch on foot.

use super::trip::braking;
use super::{Spot, Trip};
use crate::{Button, Feel, Intent, Level, TICK, ticks};
use glam::{Quat, Vec3};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// The length of one stride of the search, in metres.
const STRIDE: f32 = 1.5;
/// The most places that the search strides out from.
const PATIENCE: usize = 1500;
/// The longest fall on the way, in ticks.
const LONGEST_FALL: u32 = 600;

pub(super) struct Walker<'a> {
    pub level: &'a Level,
    pub feel: &'a Feel,
}

impl Walker<'_> {
    /// From the end of `trip` to a stand at `spot`: straight there if nothing is in the way, and otherwise round it.
    pub fn walk(&self, trip: &Trip, spot: Spot) -> Option<Trip> {
        let mut strides = vec![(trip.onward(), None)];
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut seen = BTreeSet::new();
        for _ in 0..PATIENCE {
            let Reverse((_, index)) = open.pop()?;
            let here = strides[index].0.onward();
            let way = here.way_to(self.level, spot.at(self.level, here.tick()));
            let (straight, arrived) = self.approach(
                &here,
                spot,
                if index == 0 { f32::MAX } else { 8.0 * STRIDE },
            );
            if arrived {
                let back = std::iter::successors(Some(index), |index| strides[*index].1);
                let legs: Vec<_> = back.map(|index| &strides[index].0).collect();
                return Some(
                    legs.into_iter()
                        .rev()
                        .chain([&straight])
                        .fold(trip.onward(), Trip::then),
                );
            }
            let ahead = way.normalize_or(here.body.heading);
            let turned = |eighths: u8| {
                Quat::from_axis_angle(
                    here.body.up,
                    f32::from(eighths) * std::f32::consts::FRAC_PI_4,
                ) * ahead
            };
            let tries = (0..8)
                .map(|eighths| (turned(eighths), false))
                .chain([0, 1, 7].map(|eighths| (turned(eighths), true)));
            let ends = tries.filter_map(|(direction, jump)| self.stride(&here, direction, jump));
            for end in ends.chain(Some(straight).filter(|end| end.body.is_grounded())) {
                if seen.insert(
                    (end.body.feet / (STRIDE * 0.8))
                        .round()
                        .as_ivec3()
                        .to_array(),
                ) {
                    let left = end.body.feet.distance(spot.at(self.level, end.tick()));
                    let gone = (end.tick() - trip.tick()) as f32 * TICK * self.feel.run.speed;
                    open.push(Reverse((
                        ((gone + 3.0 * left) * 100.0) as u64,
                        strides.len(),
                    )));
                    strides.push((end, Some(index)));
                }
            }
        }
        None
    }

    /// Heads straight for `spot` until it stands there, stalls, falls, or has gone `furthest` metres.
    fn approach(&self, from: &Trip, spot: Spot, furthest: f32) -> (Trip, bool) {
        let mut trip = from.onward();
        let mut nearest = f32::MAX;
        let mut stalled = 0;
        let patience = 20 + ticks(2.0 * self.feel.run.start_time);
        while stalled < patience && trip.body.feet.distance(from.body.feet) < furthest {
            let point = spot.at(self.level, trip.tick());
            let way = trip.way_to(self.level, point);
            let there = way.length() < 0.4 * self.feel.body.radius
                && trip.body.feet.distance(point) < self.feel.body.radius + 0.3;
            if there && trip.body.is_grounded() && trip.body.run.length() < 1.5 {
                return (trip, true);
            }
            (nearest, stalled) = if way.length() < nearest - 0.02 {
                (way.length(), 0)
            } else {
                (nearest, stalled + 1)
            };
            if trip
                .step(
                    self.level,
                    self.feel,
                    trip.steer(self.feel, braking(self.feel, way), way),
                )
                .is_none()
            {
                break;
            }
        }
        (trip, false)
    }

    fn stride(&self, from: &Trip, direction: Vec3, jump: bool) -> Option<Trip> {
        let mut trip = from.onward();
        let feel = self.feel;
        let length = ticks(STRIDE / feel.run.speed.max(0.1) + feel.run.start_time / 2.0).max(1);
        for age in 0..length + LONGEST_FALL {
            let intent = trip.steer(feel, direction * feel.run.speed, direction);
            trip.step(
                self.level,
                feel,
                if jump {
                    intent.holding(Button::Jump, age == 0)
                } else {
                    intent
                },
            )?;
            if age + 1 >= length && trip.body.is_grounded() {
                return Some(trip);
            }
        }
        None
    }

    /// Stays on `spot` until `tick`, looking at `view`.
    pub fn wait(&self, trip: &mut Trip, spot: Spot, view: Spot, tick: u32) -> Option<()> {
        while trip.tick() < tick {
            let [way, facing] =
                [spot, view].map(|spot| trip.way_to(self.level, spot.at(self.level, trip.tick())));
            let velocity = if way.length() > 0.4 * self.feel.body.radius {
                braking(self.feel, way)
            } else {
                Vec3::ZERO
            };
            trip.step(
                self.level,
                self.feel,
                trip.steer(self.feel, velocity, facing),
            )?;
        }
        Some(())
    }

    /// Lets go of the keys until the body is on the ground.
    pub fn land(&self, trip: &mut Trip) -> Option<()> {
        for _ in 0..6 * LONGEST_FALL {
            if trip.body.is_grounded() {
                return Some(());
            }
            trip.step(self.level, self.feel, Intent::default())?;
        }
        None
    }
}
