//! How a bot lights a beacon: it circles in one to hold it, paints another's ring, and hops up to a third.

use super::TURN_RATE;
use crate::beacons::paintable_floor;
use crate::brain::perception::Perception;
use crate::brain::state::Brain;
use apsis_level::{Beacon, BeaconTask};
use apsis_movement::Intent;
use glam::Vec3;

/// It circles a beacon at this share of the ring's radius.
const ORBIT_SHARE: f32 = 0.5;
/// Metres off that circle from which it heads for it as much as along it.
const ORBIT_SLACK: f32 = 2.0;
/// It paints the bare spot that is nearest to a point these metres ahead of it.
const PAINT_LEAD: f32 = 5.0;

/// It climbs with care within these metres of a raised beacon's axis.
const CLIMB_RADIUS: f32 = 12.0;
/// A waypoint is reached within these metres. It jumps for the next only from there.
const TAKEOFF_RADIUS: f32 = 0.9;
/// In the air it asks for this many metres a second for each metre from its landing.
const AIR_STEERING_GAIN: f32 = 3.5;
/// The shortfall in metres a second at which it pushes the stick all the way.
const AIR_STICK_SPEED: f32 = 3.0;

pub(super) struct Hop {
    pub movement: Vec3,
    pub jumps: bool,
}

pub(super) fn is_near_ring(perception: &Perception<'_>, beacon: &Beacon) -> bool {
    beacon.task != BeaconTask::Touch && beacon.position.distance(perception.feet()) < beacon.radius
}

pub(super) fn way_round_ring(perception: &Perception<'_>, beacon: &Beacon) -> Vec3 {
    let (inward, distance) = perception.offset_to(beacon.position).normalize_and_length();
    if beacon.task == BeaconTask::Paint
        && !perception
            .equipped_weapon()
            .is_some_and(|gun| gun.splat > 0.0)
    {
        return inward;
    }
    inward.cross(perception.up()) + inward * (distance - ORBIT_SHARE * beacon.radius) / ORBIT_SLACK
}

/// With no enemy in sight.
pub(super) fn work_in_ring(perception: &Perception<'_>, beacon: &Beacon, movement: Vec3) -> Intent {
    let mut bare_spot = None;
    if beacon.task == BeaconTask::Paint {
        let ahead = perception.feet() + perception.actor.pawn.body.heading * PAINT_LEAD;
        bare_spot = paintable_floor(perception.level, beacon, perception.now().into())
            .map(|floor| floor.point)
            .filter(|point| !perception.has_friendly_paint(*point))
            .min_by(|a, b| a.distance(ahead).total_cmp(&b.distance(ahead)));
    }
    match bare_spot {
        Some(spot) => {
            let intent = perception.steer(movement, perception.offset_to(spot), TURN_RATE);
            perception.shoot_at(intent, spot)
        }
        None => perception.steer(movement, movement, TURN_RATE),
    }
}

/// Whether it is by a beacon that it has to jump up to, or has just done so.
pub(super) fn is_climbing(brain: &Brain, perception: &Perception<'_>, beacon: &Beacon) -> bool {
    let offset = beacon.position - perception.feet();
    let up = perception.level.up(beacon.position);
    beacon.task == BeaconTask::Touch
        && offset.reject_from_normalized(up).length() < CLIMB_RADIUS
        && offset.dot(perception.up()) > -Beacon::TOUCH_RADIUS
        && brain.plan.is_some()
}

/// It cuts no corner, and passes a waypoint only with its feet on the ground.
pub(super) fn next_hop(brain: &mut Brain, perception: &Perception<'_>) -> Hop {
    let feet = perception.feet();
    if perception.is_grounded() {
        let mut waypoints = brain.path.iter();
        if let Some(index) =
            waypoints.position(|waypoint| waypoint.position.distance(feet) < TAKEOFF_RADIUS)
        {
            brain.path.truncate(index);
        }
    }
    let destination = brain.plan.map_or(feet, |plan| plan.destination);
    let next = brain.path.last();
    let offset = perception.offset_to(next.map_or(destination, |next| next.position));
    if perception.is_grounded() {
        let is_level =
            |position: Vec3| (position - feet).dot(perception.up()).abs() < TAKEOFF_RADIUS;
        return Hop {
            movement: offset.normalize_or_zero(),
            jumps: next.is_some_and(|next| next.needs_jump && !is_level(next.position)),
        };
    }
    let shortfall = offset * AIR_STEERING_GAIN - perception.actor.pawn.body.ground_velocity;
    Hop {
        movement: shortfall / AIR_STICK_SPEED,
        jumps: false,
    }
}
