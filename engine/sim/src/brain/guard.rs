//! The behaviour of turrets and robots: fire on sight, close in, and walk home when the target is gone.

mod charger;
mod swarm;

use super::noise::Noise;
use super::perception::Perception;
use super::state::Brain;
use super::targeting::TrackedTarget;
use crate::cast::Character;
use crate::fighter::CombatMode;
use crate::loadout::Loadout;
use apsis_level::{Difficulty, Objective};
use apsis_movement::{Button, Intent, TICK};
use glam::Vec3;

/// A guard sleeps while no enemy is within these metres, or within [`WAKE_SIGHT_FACTOR`] times its sight if that is more.
const MIN_WAKE_RADIUS: f32 = 70.0;
const WAKE_SIGHT_FACTOR: f32 = 2.0;
/// It stops chasing a hidden target that is more than these metres from its home.
const LEASH_RADIUS: f32 = 45.0;

/// Metres from home at which it stops walking.
const HOME_RADIUS: f32 = 1.5;
/// Its speed on the way home, as a fraction of its top speed.
const RETURN_SPEED: f32 = 0.6;
/// Radians a tick.
const RETURN_TURN_RATE: f32 = 0.06;
/// Ticks between jumps when it is stuck on the way home.
const RETURN_JUMP_INTERVAL_TICKS: u32 = 90;

/// Radians a tick.
const COMBAT_TURN_RATE: f32 = 0.1;
/// Ticks between jumps when it is stuck in a chase.
const CHASE_JUMP_INTERVAL_TICKS: u32 = 60;
/// Metres beyond its preferred distance from which it closes in at top speed.
const SLOWING_DISTANCE: f32 = 3.0;
/// The fastest that it backs away, as a fraction of its top speed.
const RETREAT_SPEED: f32 = 0.5;
/// The fastest that it strafes near its preferred distance, and in a chase, as fractions of its top speed.
const STRAFE_SPEED: f32 = 0.7;
const CHASE_STRAFE_SPEED: f32 = 0.25;
const STRAFE_PERIOD_TICKS: u32 = 100;
/// Ticks for which a flier circles one way, at least.
const CIRCLING_PERIOD_TICKS: u32 = 420;
/// Ticks between changes in how far it leads a target.
const LEAD_PERIOD_TICKS: u32 = 50;
/// It attacks within these metres, however short its weapon's range.
const MIN_ATTACK_RANGE: f32 = 1.0;

/// A flier hovers at rest while its vertical speed is under this, in m/s.
const MAX_HOVER_SPEED: f32 = 0.02;
/// It climbs while it is less than this share of its altitude over its target, or stuck for these ticks.
const MIN_ALTITUDE_SHARE: f32 = 0.4;
const CLIMB_STUCK_TICKS: u32 = 45;

/// How a guard fights at one difficulty.
struct Settings {
    /// The most that it aims ahead of a running target. 1 would hit.
    max_lead: f32,
}

impl Settings {
    fn of(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self { max_lead: 0.8 },
            Difficulty::Normal => Self { max_lead: 0.95 },
            Difficulty::Hard => Self { max_lead: 1.0 },
        }
    }
}

/// `None` while it sleeps or idles.
pub(super) fn think(
    brain: &mut Brain,
    perception: &Perception<'_>,
    character: &Character,
) -> Option<Intent> {
    let guns = &perception.actor.fighter.as_ref()?.loadout;
    let is_at_rest = guns.firing.is_none()
        && perception.actor.combat_mode() == CombatMode::Free
        && is_supported(perception, character);
    let is_waiting = character.boss && awaits_the_player(perception);
    if is_at_rest && (is_waiting || !is_enemy_near(brain, perception, character)) {
        brain.target = None;
        return None;
    }
    if let Some(swarm) = character.swarm() {
        swarm::listen(brain, perception, swarm);
    }
    if let Some(target) = brain.update_target(perception, character.sight)
        && is_worth_chasing(brain, character, &target)
    {
        let charge = charger::think(perception, character, &target);
        return Some(charge.unwrap_or_else(|| attack(brain, perception, character, guns, &target)));
    }
    return_home(brain, perception, character, is_at_rest)
}

/// An expedition's boss stays where it is until it has been met.
fn awaits_the_player(perception: &Perception<'_>) -> bool {
    perception.level.layout().game.objective == Objective::Expedition
        && !perception.world.progress.has_met_boss
}

/// Whether it would stay where it is with no step.
fn is_supported(perception: &Perception<'_>, character: &Character) -> bool {
    let body = &perception.actor.pawn.body;
    match character.flight() {
        Some(_) => !body.is_grounded() && body.vertical_speed.abs() < MAX_HOVER_SPEED,
        None => stands_on_static_ground(perception),
    }
}

fn stands_on_static_ground(perception: &Perception<'_>) -> bool {
    let ground = perception.actor.pawn.body.ground;
    ground.is_some_and(|ground| perception.level.top_speed(ground.solid) == 0.0)
}

fn is_enemy_near(brain: &Brain, perception: &Perception<'_>, character: &Character) -> bool {
    let wake_radius = MIN_WAKE_RADIUS.max(WAKE_SIGHT_FACTOR * character.sight);
    // Checking the current target first spares most searches.
    if let Some(id) = brain.target_id()
        && let Some(target) = perception.world.actor(id)
        && target.is_up()
        && target.pawn.body.feet.distance(perception.feet()) < wake_radius
    {
        return true;
    }
    perception.enemies_within(wake_radius).next().is_some()
}

fn is_worth_chasing(brain: &Brain, character: &Character, target: &TrackedTarget<'_>) -> bool {
    target.is_visible
        || character.boss
        || target.actor.pawn.body.feet.distance(brain.home) < LEASH_RADIUS
}

/// `None` once it stands still at home.
fn return_home(
    brain: &mut Brain,
    perception: &Perception<'_>,
    character: &Character,
    is_at_rest: bool,
) -> Option<Intent> {
    let to_home = perception.offset_to(brain.home);
    let is_walking = to_home.length() > HOME_RADIUS && !character.is_turret();
    if !is_walking && is_at_rest && perception.actor.gait.pace == 0.0 {
        return None;
    }
    let intent = if is_walking {
        perception.steer(
            to_home.normalize() * RETURN_SPEED,
            to_home,
            RETURN_TURN_RATE,
        )
    } else {
        perception.steer(Vec3::ZERO, Vec3::ZERO, RETURN_TURN_RATE)
    };
    let stuck = brain.update_stuck_timer(perception, is_walking);
    if character.flight().is_some() {
        return Some(with_climb(intent, stuck.0 > CLIMB_STUCK_TICKS));
    }
    Some(perception.with_jump(intent, stuck.every(RETURN_JUMP_INTERVAL_TICKS)))
}

fn with_climb(intent: Intent, climbs: bool) -> Intent {
    if climbs {
        intent.holding(Button::Jump, false)
    } else {
        intent
    }
}

fn attack(
    brain: &mut Brain,
    perception: &Perception<'_>,
    character: &Character,
    guns: &Loadout,
    target: &TrackedTarget<'_>,
) -> Intent {
    let (toward, distance) = perception
        .offset_to(target.actor.pawn.body.feet)
        .normalize_and_length();
    let approach_speed = if target.is_visible {
        ((distance - character.keep) / SLOWING_DISTANCE).clamp(-RETREAT_SPEED, 1.0)
    } else {
        1.0
    };
    let turn_rate = match character.shield() {
        Some(shield) => shield.turn_rate.to_radians() * TICK,
        None => COMBAT_TURN_RATE,
    };
    let mut intent = match guns.firing.and_then(|pull| pull.locked_aim) {
        // Standing still through a wind-up is part of the warning to the player.
        Some(locked_aim) => perception.steer(Vec3::ZERO, locked_aim, turn_rate),
        None => {
            let movement = match character.swarm() {
                Some(swarm) => swarm::flock(perception, swarm, toward, distance, approach_speed),
                None => circle_strafe(perception, character, toward, approach_speed),
            };
            perception.steer(movement, toward, turn_rate)
        }
    };
    let is_its_turn = || {
        character
            .swarm()
            .is_none_or(|swarm| swarm::may_attack(perception, swarm))
    };
    if target.is_visible && is_in_range(perception, distance) && is_its_turn() {
        let lead_noise = perception.noise(Noise::AimHorizontal, LEAD_PERIOD_TICKS);
        let lead = Settings::of(brain.difficulty).max_lead * (1.0 + lead_noise).min(1.0);
        intent = perception.shoot_at(intent, perception.lead_target(target.actor, lead));
    }
    // A guard with several weapons uses them in turn.
    if has_just_finished_firing(guns, perception.now()) {
        intent = intent.holding(Button::Swap, true);
    }
    let is_chasing = approach_speed >= 1.0 && !character.is_turret();
    let stuck = brain.update_stuck_timer(perception, is_chasing);
    if let Some(flight) = character.flight() {
        let gravity = perception.actor.pawn.body.gravity;
        let height = gravity.height_above(perception.feet(), target.actor.pawn.body.feet);
        let is_low = height < MIN_ALTITUDE_SHARE * flight.altitude;
        return with_climb(intent, is_low || stuck.0 > CLIMB_STUCK_TICKS);
    }
    perception.with_jump(intent, stuck.every(CHASE_JUMP_INTERVAL_TICKS))
}

/// A flier keeps going round one way, and one with a shield comes straight on.
fn circle_strafe(
    perception: &Perception<'_>,
    character: &Character,
    toward: Vec3,
    approach_speed: f32,
) -> Vec3 {
    let strafe_speed = if approach_speed < 1.0 {
        STRAFE_SPEED
    } else {
        CHASE_STRAFE_SPEED
    };
    let side = if character.flight().is_some() {
        perception
            .noise(Noise::Strafe, CIRCLING_PERIOD_TICKS)
            .signum()
    } else if character.shield().is_some() {
        0.0
    } else {
        perception.noise(Noise::Strafe, STRAFE_PERIOD_TICKS)
    };
    toward * approach_speed + toward.cross(perception.up()) * side * strafe_speed
}

/// A weapon that spawns minions works at any distance.
fn is_in_range(perception: &Perception<'_>, distance: f32) -> bool {
    let Some(weapon) = perception.equipped_weapon() else {
        return false;
    };
    distance < weapon.range.max(MIN_ATTACK_RANGE) || !weapon.spawn.is_empty()
}

fn has_just_finished_firing(guns: &Loadout, now: u32) -> bool {
    guns.firing.is_none() && guns.fired_at.is_some_and(|fired_at| fired_at + 1 == now)
}
