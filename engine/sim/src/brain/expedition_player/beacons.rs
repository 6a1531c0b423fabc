//! How a bot lights a beacon that has a ring: it circles in the ring, and paints it if that is asked for.

use super::combat::TURN_RATE;
use crate::beacons::{can_paint_ring, paintable_floor};
use crate::brain::perception::Perception;
use apsis_level::{Beacon, BeaconTask};
use apsis_movement::{Button, Intent};
use glam::Vec3;

/// It circles a beacon at this share of the ring's radius.
const ORBIT_SHARE: f32 = 0.5;
/// Metres off that circle from which it heads for it as much as along it.
const ORBIT_SLACK: f32 = 2.0;
/// It paints the bare spot that is nearest to a point these metres ahead of it.
const PAINT_LEAD: f32 = 5.0;

pub(super) fn is_near_ring(perception: &Perception<'_>, beacon: &Beacon) -> bool {
    beacon.task != BeaconTask::Touch && beacon.position.distance(perception.feet()) < beacon.radius
}

pub(super) fn way_round_ring(perception: &Perception<'_>, beacon: &Beacon) -> Vec3 {
    let (inward, distance) = perception.offset_to(beacon.position).normalize_and_length();
    if beacon.task == BeaconTask::Paint && !is_to_be_painted(perception, beacon) {
        return inward;
    }
    inward.cross(perception.up()) + inward * (distance - ORBIT_SHARE * beacon.radius) / ORBIT_SLACK
}

fn is_to_be_painted(perception: &Perception<'_>, beacon: &Beacon) -> bool {
    let (level, cast) = (perception.level, &perception.rules.cast);
    let fighter = perception.actor.fighter.as_ref();
    beacon.task == BeaconTask::Paint
        && fighter.is_some_and(|fighter| {
            can_paint_ring(level, cast, fighter, beacon, perception.now().into())
        })
}

/// With no enemy in sight.
pub(super) fn work_in_ring(perception: &Perception<'_>, beacon: &Beacon, movement: Vec3) -> Intent {
    let mut bare_spot = None;
    if is_to_be_painted(perception, beacon) {
        if perception
            .equipped_weapon()
            .is_none_or(|gun| gun.splat == 0.0)
        {
            return Intent::default().holding(Button::Swap, true);
        }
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
