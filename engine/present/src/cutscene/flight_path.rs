//! The arc from a place on one planet to a place on another, clear of every planet.

use super::framing::above_ground;
use crate::easing::smoothstep;
use apsis_sim::Level;
use glam::{FloatExt, Quat, Vec3};

/// The points of each half of the arc.
const HALF_POINTS: u16 = 64;
/// How far the middle bulges from the line between the planets, as a share of that line.
const BULGE: f32 = 0.22;
const SMOOTHING_PASSES: usize = 60;
/// It keeps over the ground by this share of its distance from the nearer end, up to these metres.
const CLIMB: f32 = 0.45;
const CRUISING_CLEARANCE: f32 = 28.0;

pub(super) struct FlightPath {
    points: Vec<Vec3>,
    /// Metres along it to each point.
    distances: Vec<f32>,
}

impl FlightPath {
    /// It spirals out from one planet to a point between the two, and in from there to the other.
    pub fn new(level: &Level, [start, end]: [Vec3; 2], [from, to]: [Vec3; 2]) -> Self {
        let line = to - from;
        let lean = (start - from).normalize_or_zero() + (end - to).normalize_or_zero();
        let across = lean.reject_from_normalized(line.normalize_or(Vec3::X));
        let [near, far] = [start.distance(from), end.distance(to)];
        let gap = line.length() - near - far;
        let middle = from
            + line.normalize_or_zero() * (near + gap / 2.0)
            + across.normalize_or(Vec3::Y) * BULGE * line.length();

        let mut points: Vec<Vec3> = spiral(from, start, middle).collect();
        points.extend(spiral(to, end, middle).rev().skip(1));
        for _ in 0..SMOOTHING_PASSES {
            for index in 1..points.len() - 1 {
                let between = points[index - 1].midpoint(points[index + 1]);
                let point = points[index].midpoint(between);
                let from_ends = point.distance(start).min(point.distance(end));
                points[index] =
                    above_ground(level, point, (CLIMB * from_ends).min(CRUISING_CLEARANCE));
            }
        }
        let mut distances = vec![0.0];
        for [from, to] in points.array_windows() {
            distances.push(distances[distances.len() - 1] + from.distance(*to));
        }
        Self { points, distances }
    }

    /// In metres.
    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// The point so many metres along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        let next = self
            .distances
            .partition_point(|reached| *reached < distance);
        let next = next.clamp(1, self.points.len() - 1);
        let (from, to) = (self.distances[next - 1], self.distances[next]);
        let share = ((distance - from) / (to - from).max(f32::EPSILON)).clamp(0.0, 1.0);
        self.points[next - 1].lerp(self.points[next], share)
    }

    /// Its direction there, taken over several points so that it turns smoothly.
    pub fn direction_at(&self, distance: f32) -> Vec3 {
        let reach = self.length() / f32::from(HALF_POINTS);
        (self.at(distance + reach) - self.at(distance - reach)).normalize_or(Vec3::Y)
    }
}

/// From a point on a planet, straight up at first, and round to a point in its sky.
fn spiral(center: Vec3, from: Vec3, to: Vec3) -> impl DoubleEndedIterator<Item = Vec3> {
    let (first, low) = (from - center).normalize_and_length();
    let (last, high) = (to - center).normalize_and_length();
    let whole_turn = Quat::from_rotation_arc(first, last);
    (0..=HALF_POINTS).map(move |step| {
        let share = f32::from(step) / f32::from(HALF_POINTS);
        let turn = Quat::IDENTITY.slerp(whole_turn, smoothstep(0.0, 1.0, share));
        center + turn * first * low.lerp(high, share)
    })
}
