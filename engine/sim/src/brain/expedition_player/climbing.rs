//! How a bot climbs to a raised beacon: by hopping onto the next higher platform round it.

use crate::brain::perception::Perception;
use crate::brain::state::{Brain, Plan};
use apsis_level::{Beacon, BeaconTask};
use glam::Vec3;

/// The platforms within these metres of the beacon's axis lead up to it. The bot starts from there too.
const CLIMB_RADIUS: f32 = 11.0;
/// A platform less than these metres above its feet is no step up.
const MIN_RISE: f32 = 0.6;
/// It jumps from between these metres to the side of a platform's middle. From nearer it would hit its head.
const NEAREST_TAKEOFF: f32 = 2.8;
const FURTHEST_TAKEOFF: f32 = 5.0;
/// On the ground it keeps these metres from the axis, where a tower may stand.
const AXIS_CLEARANCE: f32 = 4.5;
/// In the air it asks for this many metres a second for each metre from its landing.
const AIR_STEERING_GAIN: f32 = 3.5;
/// The shortfall in metres a second at which it pushes the stick all the way.
const AIR_STICK_SPEED: f32 = 3.0;

pub(super) struct Hop {
    pub movement: Vec3,
    pub jumps: bool,
}

/// `None` unless the bot is by a beacon that a touch lights.
pub(super) fn next_hop(
    brain: &mut Brain,
    perception: &Perception<'_>,
    beacon: &Beacon,
) -> Option<Hop> {
    let feet = perception.feet();
    let up = perception.level.up(beacon.position);
    let from_axis = |point: Vec3| (point - beacon.position).reject_from_normalized(up);
    let is_beside = |point: Vec3| {
        from_axis(point).length() < CLIMB_RADIUS && perception.level.up(point).dot(up) > 0.0
    };
    if beacon.task != BeaconTask::Touch || !is_beside(feet) {
        return None;
    }
    if !perception.is_grounded() {
        let landing = brain.plan?.destination;
        let velocity = perception.actor.pawn.body.ground_velocity;
        let shortfall = perception.offset_to(landing) * AIR_STEERING_GAIN - velocity;
        return Some(Hop {
            movement: shortfall / AIR_STICK_SPEED,
            jumps: false,
        });
    }

    let rise = |point: &Vec3| (*point - feet).dot(up);
    let blocks = perception.level.layout().blocks.iter();
    let step = blocks
        .map(|block| block.center + up * (block.size.y / 2.0))
        .filter(|top| {
            is_beside(*top) && (MIN_RISE..rise(&beacon.position) + MIN_RISE).contains(&rise(top))
        })
        .min_by(|a, b| rise(a).total_cmp(&rise(b)));
    let Some(step) = step else {
        let movement = perception.offset_to(beacon.position);
        return Some(Hop {
            movement,
            jumps: false,
        });
    };
    brain.path.clear();
    brain.plan = Some(Plan {
        destination: step,
        tick: perception.now(),
    });
    let (toward, distance) = perception.offset_to(step).normalize_and_length();
    let (outward, radius) = from_axis(feet).normalize_and_length();
    let movement = if distance < NEAREST_TAKEOFF {
        outward - toward
    } else {
        toward + outward * (AXIS_CLEARANCE - radius).max(0.0)
    };
    Some(Hop {
        movement: movement.normalize_or_zero(),
        jumps: (NEAREST_TAKEOFF..FURTHEST_TAKEOFF).contains(&distance),
    })
}
