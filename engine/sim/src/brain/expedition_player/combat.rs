//! How a scout fights: where it stands, where it aims and which gun it holds.

use crate::actor::Actor;
use crate::brain::noise::Noise;
use crate::brain::perception::Perception;
use crate::cast::{Character, Weapon};
use apsis_movement::{Button, Intent, MoveKind};
use glam::Vec3;

/// Radians a tick.
pub(super) const TURN_RATE: f32 = 0.16;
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

/// It circles a raised shield from these metres, where it gets round faster than the shield turns.
const FLANKING_DISTANCE: f32 = 3.0;
/// It pounds the ground when this many enemies are within this share of the shockwave's radius, or one that has a shield.
const CROWD_SIZE: usize = 3;
const POUND_RADIUS_SHARE: f32 = 0.8;
/// It starts the pound once it rises no faster than these metres a second.
const POUND_RISE_SPEED: f32 = 5.0;

/// Jumps and pounds the ground, if that would scatter a crowd or knock down a shield.
pub(super) fn with_ground_pound(perception: &Perception<'_>, intent: Intent) -> Intent {
    let cast = &perception.rules.cast;
    if !cast.shockwave.enabled || !perception.rules.feel.has(MoveKind::GroundPound) {
        return intent;
    }
    let mut crowd = 0;
    for enemy in perception.enemies_within(POUND_RADIUS_SHARE * cast.shockwave.radius) {
        let has_shield = enemy.raised_shield(cast, perception.now()).is_some();
        crowd += if has_shield { CROWD_SIZE } else { 1 };
    }
    let body = &perception.actor.pawn.body;
    if crowd < CROWD_SIZE {
        intent
    } else if body.is_grounded() {
        perception.with_jump(intent, true)
    } else if (0.0..POUND_RISE_SPEED).contains(&body.vertical_speed) {
        intent.holding(Button::Dive, true)
    } else {
        intent
    }
}

/// Shoots at a target while it circles them, or while it makes `forced_movement`.
pub(super) fn fight(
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
        _ if target
            .raised_shield(&perception.rules.cast, perception.now())
            .is_some() =>
        {
            FLANKING_DISTANCE
        }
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
