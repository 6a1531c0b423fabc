//! The behaviour of an astronaut on an expedition: find the way, fight, dodge, collect pickups, and
//! dive along its own paint.

use super::noise::Noise;
use super::path_following::StuckTicks;
use super::perception::Perception;
use super::state::Brain;
use super::threat::most_urgent_threat;
use crate::actor::Actor;
use crate::cast::{Cast, Character, Weapon};
use crate::fighter::Fighter;
use apsis_level::{ObjectKind, Pickup};
use apsis_movement::{Button, Intent, MoveKind};
use glam::Vec3;

/// Radians a tick.
const TURN_RATE: f32 = 0.16;

/// The furthest that it goes for a pickup, in metres.
const MAX_PICKUP_DISTANCE: f32 = 130.0;
/// A pickup with no floor within these metres is up on a platform, and is left there.
const PICKUP_FLOOR_RADIUS: f32 = 2.0;
/// It presses the button within this fraction of a pickup's reach.
const PICKUP_REACH_FRACTION: f32 = 0.9;
/// It leaves a power-up that would scale its maximum health to less than this.
const MIN_MAX_HEALTH: f32 = 100.0;

/// A plan is kept for at least, and at most, these ticks.
const MIN_PLAN_TICKS: u32 = 30;
const MAX_PLAN_TICKS: u32 = 900;
/// It plans again when its destination has moved by these metres.
const REPLAN_DESTINATION_DISTANCE: f32 = 6.0;
/// It plans again when it is these metres from its next waypoint.
const REPLAN_WAYPOINT_DISTANCE: f32 = 11.0;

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
/// It fights from no further than this fraction of its weapon's range.
const WEAPON_RANGE_FRACTION: f32 = 0.6;
/// Metres off its preferred distance from which it closes in, or backs off, at top speed.
const SLOWING_DISTANCE: f32 = 4.0;
const STRAFE_PERIOD_TICKS: u32 = 130;
/// The largest horizontal error of its aim, in radians: about that of a practised player.
const AIM_ERROR: f32 = 0.11;
/// The vertical error of its aim, as a fraction of the horizontal.
const VERTICAL_AIM_ERROR: f32 = 0.5;
const HORIZONTAL_AIM_PERIOD_TICKS: u32 = 12;
const VERTICAL_AIM_PERIOD_TICKS: u32 = 15;
/// How far it aims ahead of a running target. 1 would hit.
const LEAD: f32 = 0.7;
/// It swaps to a weapon that would do this many times the damage.
const SWAP_ADVANTAGE: f32 = 1.15;

/// It paints a trail toward the waypoint this far along its path, if that is over [`MIN_TRAIL_LENGTH`] metres away.
const TRAIL_WAYPOINTS: usize = 6;
const MIN_TRAIL_LENGTH: f32 = 5.0;
/// Metres above that waypoint at which it aims.
const TRAIL_AIM_HEIGHT: f32 = 0.4;
/// It dives while its paint goes on for these metres ahead.
const DIVE_LOOKAHEAD: f32 = 1.5;

#[derive(Clone, Copy)]
struct Destination {
    position: Vec3,
    is_pickup: bool,
}

pub(super) fn think(
    brain: &mut Brain,
    perception: &Perception<'_>,
    character: &Character,
) -> Intent {
    let Some(destination) = choose_destination(perception) else {
        return Intent::default();
    };
    let target = brain.update_visible_target(perception, character.sight);
    let stuck = brain.update_stuck_timer(perception, true);
    if should_replan(brain, perception, destination.position, stuck) {
        brain.plan_path(perception, destination.position);
    }
    let step = brain.follow_path(perception);
    let path_movement = steer_round_obstacle(perception, step.offset, stuck);
    let threat = most_urgent_threat(perception);

    let mut intent = match target {
        Some(target) if stuck.0 >= COMBAT_STUCK_TICKS => {
            fight(perception, character, target, Some(path_movement))
        }
        Some(target) => {
            let dodge = threat.map(|threat| threat.dodge_direction);
            fight(perception, character, target, dodge)
        }
        None => travel(brain, perception, path_movement),
    };
    if destination.is_pickup
        && destination.position.distance(perception.feet()) < PICKUP_REACH_FRACTION * Pickup::REACH
    {
        intent = intent.holding(Button::PickUp, true);
    }
    let evades = threat.is_some_and(|threat| threat.seconds_to_hit < EVADE_SECONDS);
    if evades
        && perception.actor.pawn.body.moves.is_ready(MoveKind::Dash)
        && !perception.is_grounded()
    {
        intent = intent.holding(Button::Dash, true);
    }
    let jumps_on_path = step.needs_jump && target.is_none();
    perception.with_jump(
        intent,
        jumps_on_path || evades || stuck.every(STUCK_JUMP_INTERVAL_TICKS),
    )
}

/// A pickup, unless a marked enemy is nearer; or else where the compass points, or the goal.
fn choose_destination(perception: &Perception<'_>) -> Option<Destination> {
    let Perception {
        world,
        level,
        rules,
        ..
    } = perception;
    let fighter = perception.actor.fighter.as_ref()?;
    let feet = perception.feet();
    let goal = level.layout().goal.as_ref().map(|goal| goal.center);
    let objective = world.compass_target(level, &rules.cast).or(goal);
    if let Some(pickup) = nearest_useful_pickup(perception, fighter) {
        let is_nearer =
            objective.is_none_or(|objective| pickup.distance(feet) < objective.distance(feet));
        if is_nearer || world.marked().next().is_none() {
            return Some(Destination {
                position: pickup,
                is_pickup: true,
            });
        }
    }
    Some(Destination {
        position: objective?,
        is_pickup: false,
    })
}

fn nearest_useful_pickup(perception: &Perception<'_>, fighter: &Fighter) -> Option<Vec3> {
    let feet = perception.feet();
    let spent = &perception.world.spent_triggers;
    let pickups = perception.level.layout().pickups.iter();
    pickups
        .enumerate()
        .filter(|(index, pickup)| {
            !spent.contains_object(ObjectKind::Pickup, *index)
                && is_useful(&perception.rules.cast, fighter, &pickup.gives)
        })
        .map(|(_, pickup)| pickup.position)
        .filter(|position| perception.has_floor_near(*position, PICKUP_FLOOR_RADIUS))
        .filter(|position| position.distance(feet) < MAX_PICKUP_DISTANCE)
        .min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)))
}

/// `item` is the name of a weapon or a power-up.
fn is_useful(cast: &Cast, fighter: &Fighter, item: &str) -> bool {
    if let Some(weapon) = cast.weapon(item) {
        return !fighter.loadout.slots.contains(&Some(weapon as u8));
    }
    let Some(power_up) = cast.power_up(item) else {
        return false;
    };
    fighter.max_health(cast) * cast.power_ups[power_up].health_factor >= MIN_MAX_HEALTH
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
        .is_some_and(|next| next.position.distance(perception.feet()) > REPLAN_WAYPOINT_DISTANCE);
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

/// Shoots at a target while it circles them, or while it makes `forced_movement`.
fn fight(
    perception: &Perception<'_>,
    character: &Character,
    target: &Actor,
    forced_movement: Option<Vec3>,
) -> Intent {
    let (toward, distance) = perception
        .offset_to(target.pawn.body.feet)
        .normalize_and_length();
    let movement = forced_movement.unwrap_or_else(|| {
        let too_far_by = distance - preferred_distance(perception, character, target);
        let side = perception
            .noise(Noise::Strafe, STRAFE_PERIOD_TICKS)
            .signum();
        toward * (too_far_by / SLOWING_DISTANCE).clamp(-1.0, 1.0)
            + toward.cross(perception.up()) * side
    });
    let aim = perception.lead_target(target, LEAD) + aim_error(perception, toward, distance);
    let intent = perception.shoot_at(perception.steer(movement, toward, TURN_RATE), aim);
    if should_swap_weapon(perception, distance) {
        intent.holding(Button::Swap, true)
    } else {
        intent
    }
}

fn preferred_distance(perception: &Perception<'_>, character: &Character, target: &Actor) -> f32 {
    let gap = match perception.equipped_weapon() {
        Some(weapon) => character.keep.min(WEAPON_RANGE_FRACTION * weapon.range),
        None => character.keep,
    };
    gap + target.hit_box(perception.rules).half_extents.x
}

fn aim_error(perception: &Perception<'_>, toward: Vec3, distance: f32) -> Vec3 {
    let up = perception.up();
    let horizontal =
        toward.cross(up) * perception.noise(Noise::AimHorizontal, HORIZONTAL_AIM_PERIOD_TICKS);
    let vertical =
        up * perception.noise(Noise::AimVertical, VERTICAL_AIM_PERIOD_TICKS) * VERTICAL_AIM_ERROR;
    (horizontal + vertical) * distance * AIM_ERROR
}

fn should_swap_weapon(perception: &Perception<'_>, distance: f32) -> bool {
    let Some(fighter) = &perception.actor.fighter else {
        return false;
    };
    let [Some(equipped), Some(spare), ..] = fighter.loadout.slots else {
        return false;
    };
    let weapons = &perception.rules.cast.weapons;
    let equipped_damage = expected_damage_per_second(&weapons[usize::from(equipped)], distance);
    let spare_damage = expected_damage_per_second(&weapons[usize::from(spare)], distance);
    spare_damage > SWAP_ADVANTAGE * equipped_damage
}

/// Falls off with the area that the weapon's shots spread over at a distance.
fn expected_damage_per_second(weapon: &Weapon, distance: f32) -> f32 {
    if distance >= weapon.range {
        return 0.0;
    }
    let spread = distance * (weapon.scatter + weapon.fan / 2.0).to_radians();
    weapon.damage_per_second() / (1.0 + spread * spread)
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
