//! The behaviour of an astronaut on an expedition: find the way, fight, dodge, collect pickups, and
//! dive along its own paint.

mod beacons;
mod climbing;
mod combat;
mod destination;
mod escape;
mod rewards;

use super::noise::Noise;
use super::path_following::StuckTicks;
use super::perception::Perception;
use super::state::Brain;
use super::threat::most_urgent_threat;
use crate::actor::Actor;
use crate::cast::Character;
use apsis_level::Pickup;
use apsis_movement::{Button, Intent, MoveKind, Solid};
use combat::{TURN_RATE, fight};
use glam::Vec3;

/// It presses the button within this fraction of a pickup's reach.
const PICKUP_REACH_FRACTION: f32 = 0.9;

/// A plan is kept for at least, and at most, these ticks.
const MIN_PLAN_TICKS: u32 = 30;
const MAX_PLAN_TICKS: u32 = 900;
/// It plans again when its destination has moved by these metres.
const REPLAN_DESTINATION_DISTANCE: f32 = 6.0;
/// It plans again when it is these metres from its next waypoint, or has fallen these metres under it.
const REPLAN_WAYPOINT_DISTANCE: f32 = 11.0;
const REPLAN_WAYPOINT_HEIGHT: f32 = 3.4;

/// Ticks between jumps, and between new plans, while it is stuck.
const STUCK_JUMP_INTERVAL_TICKS: u32 = 40;
const STUCK_REPLAN_INTERVAL_TICKS: u32 = 120;
/// Stuck for these ticks in a fight, it returns to its path.
const COMBAT_STUCK_TICKS: u32 = 60;
/// Stuck for more than these ticks, it veers to one side; and after [`REVERSE_STUCK_TICKS`] it backs out.
const SIDESTEP_STUCK_TICKS: u32 = 130;
const REVERSE_STUCK_TICKS: u32 = 300;
/// The most that it veers sideways for each metre forward.
const MAX_SIDESTEP: f32 = 2.0;
const SIDESTEP_PERIOD_TICKS: u32 = 90;

/// It jumps and dashes from a projectile that would hit within these seconds.
const EVADE_SECONDS: f32 = 0.3;

/// It paints a trail toward the waypoint this far along its path, if that is over [`MIN_TRAIL_LENGTH`] metres away.
const TRAIL_WAYPOINTS: usize = 6;
const MIN_TRAIL_LENGTH: f32 = 5.0;
/// Metres above that waypoint at which it aims.
const TRAIL_AIM_HEIGHT: f32 = 0.4;
/// It dives while its paint goes on for these metres ahead.
const DIVE_LOOKAHEAD: f32 = 1.5;

pub(super) fn think(
    brain: &mut Brain,
    perception: &Perception<'_>,
    character: &Character,
) -> Intent {
    if let Some(offer) = &perception.world.progress.offer {
        return rewards::choose(perception, offer);
    }
    let Some(destination) = destination::choose(brain, perception) else {
        return Intent::default();
    };
    // A throw lands on safe ground if it is left alone.
    if perception.actor.pawn.body.launch.is_some() {
        return Intent::default();
    }
    let target = brain.update_visible_target(perception, character.sight);
    let stuck = brain.update_stuck_timer(perception, true);
    let beacon = destination.beacon;
    let ring = beacon.filter(|beacon| beacons::is_near_ring(perception, beacon));
    let distance = destination.position.distance(perception.feet());
    let ground = perception.actor.pawn.body.ground;
    let is_climbing =
        beacon.is_some() && ground.is_some_and(|ground| matches!(ground.solid, Solid::Block(_)));
    let is_busy = target.is_some() || is_climbing || ring.is_some() || distance < Pickup::REACH;
    if let Some(intent) = escape::escape(brain, perception, is_busy) {
        return intent;
    }
    if should_replan(brain, perception, destination.position, stuck) {
        brain.plan_path(perception, destination.position);
    }
    if let Some(hop) = beacon.and_then(|beacon| climbing::next_hop(brain, perception, beacon)) {
        return climb(perception, character, target, &hop, stuck);
    }
    let step = brain.follow_path(perception);
    let way = ring.map_or(step.offset, |beacon| {
        beacons::way_round_ring(perception, beacon)
    });
    let path_movement = steer_round_obstacle(perception, way, stuck);
    let threat = most_urgent_threat(perception);

    let mut intent = match target {
        Some(target) if stuck.0 >= COMBAT_STUCK_TICKS => {
            fight(perception, character, target, Some(path_movement))
        }
        Some(target) => {
            let dodge = threat.map(|threat| threat.dodge_direction);
            fight(
                perception,
                character,
                target,
                dodge.or(ring.map(|_| path_movement)),
            )
        }
        None => match ring {
            Some(beacon) => beacons::work_in_ring(perception, beacon, path_movement),
            None => travel(brain, perception, path_movement),
        },
    };
    intent = combat::with_ground_pound(perception, intent);
    if destination.is_pickup && distance < PICKUP_REACH_FRACTION * Pickup::REACH {
        intent = intent.holding(Button::PickUp, true);
    }
    let evades = threat.is_some_and(|threat| threat.seconds_to_hit < EVADE_SECONDS);
    if evades
        && perception.actor.pawn.body.moves.is_ready(MoveKind::Dash)
        && !perception.is_grounded()
    {
        intent = intent.holding(Button::Dash, true);
    }
    let jumps_on_path = step.needs_jump && target.is_none() && ring.is_none();
    perception.with_jump(
        intent,
        jumps_on_path || evades || stuck.every(STUCK_JUMP_INTERVAL_TICKS),
    )
}

/// It shoots as it goes, and does not dodge, which would take it off the platforms.
fn climb(
    perception: &Perception<'_>,
    character: &Character,
    target: Option<&Actor>,
    hop: &climbing::Hop,
    stuck: StuckTicks,
) -> Intent {
    let movement = steer_round_obstacle(perception, hop.movement, stuck);
    let intent = match target {
        Some(target) => fight(perception, character, target, Some(movement)),
        None => perception.steer(movement, movement, TURN_RATE),
    };
    perception.with_jump(intent, hop.jumps || stuck.every(STUCK_JUMP_INTERVAL_TICKS))
}

fn should_replan(
    brain: &Brain,
    perception: &Perception<'_>,
    destination: Vec3,
    stuck: StuckTicks,
) -> bool {
    if !perception.is_grounded() {
        return false;
    }
    let Some(plan) = brain.plan else {
        return true;
    };
    let now = perception.now();
    if now <= plan.tick + MIN_PLAN_TICKS {
        return false;
    }
    let is_off_path = brain
        .path
        .last()
        .map(|next| next.position - perception.feet())
        .is_some_and(|offset| {
            offset.length() > REPLAN_WAYPOINT_DISTANCE
                || offset.dot(perception.up()) > REPLAN_WAYPOINT_HEIGHT
        });
    is_off_path
        || plan.destination.distance(destination) > REPLAN_DESTINATION_DISTANCE
        || stuck.every(STUCK_REPLAN_INTERVAL_TICKS)
        || now > plan.tick + MAX_PLAN_TICKS
}

/// The movement toward the next waypoint, which veers and then reverses the longer the bot is stuck.
fn steer_round_obstacle(perception: &Perception<'_>, to_waypoint: Vec3, stuck: StuckTicks) -> Vec3 {
    let sidestep_weight = if stuck.0 > SIDESTEP_STUCK_TICKS {
        MAX_SIDESTEP
    } else {
        0.0
    };
    let sidestep = to_waypoint.cross(perception.up())
        * perception.noise(Noise::Sidestep, SIDESTEP_PERIOD_TICKS)
        * sidestep_weight;
    let forward = if stuck.0 > REVERSE_STUCK_TICKS {
        -to_waypoint
    } else {
        to_waypoint
    };
    perception.throttle(forward + sidestep, forward.length())
}

/// Shoots a trail of paint along its path, and dives down it.
fn travel(brain: &Brain, perception: &Perception<'_>, movement: Vec3) -> Intent {
    let intent = perception.steer(movement, movement, TURN_RATE);
    let feet = perception.feet();
    let Some(trail_end) = brain
        .path
        .get(brain.path.len().saturating_sub(TRAIL_WAYPOINTS))
    else {
        return intent;
    };
    if trail_end.position.distance(feet) <= MIN_TRAIL_LENGTH {
        return intent;
    }
    let is_on_trail = perception.has_friendly_paint(feet)
        && perception.has_friendly_paint(feet + movement * DIVE_LOOKAHEAD);
    // Holding the button through a jump keeps a dive going.
    if is_on_trail || !perception.is_grounded() {
        intent.holding(Button::Dive, false)
    } else if perception.actor.pawn.body.wading == 0.0 {
        perception.shoot_at(
            intent,
            trail_end.position + perception.up() * TRAIL_AIM_HEIGHT,
        )
    } else {
        intent
    }
}
