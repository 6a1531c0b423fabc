//! When a guard starts a charge or a swoop, and where it points it.

use crate::brain::perception::Perception;
use crate::brain::targeting::TrackedTarget;
use crate::cast::{Character, Charge};
use crate::fighter::{CombatMode, TRACKING_SHARE};
use apsis_movement::{Button, Intent};
use glam::Vec3;

/// Ticks between its chances to start one. The id spreads them, so that two seldom start together.
const DECISION_INTERVAL_TICKS: u32 = 12;
/// It starts one only within these radians of facing its target.
const MAX_FACING_ERROR: f32 = 0.6;
/// A charger on foot does not go for a target that is higher or lower by more than these metres,
/// plus a share of the distance.
const MAX_RISE: f32 = 2.0;
const MAX_SLOPE: f32 = 0.3;
/// It waits while a teammate within these metres is charging, so that there is one warning to read at a time.
const TURN_TAKING_RADIUS: f32 = 30.0;
/// Radians a tick, during the warning.
const TRACKING_TURN_RATE: f32 = 0.08;

/// The intent that starts or aims a charge, unless it is not the time for one.
pub(super) fn think(
    perception: &Perception<'_>,
    character: &Character,
    target: &TrackedTarget<'_>,
) -> Option<Intent> {
    let charge = character.charge()?;
    let feet = target.actor.pawn.body.feet;
    let toward = perception.offset_to(feet);
    let gravity = perception.actor.pawn.body.gravity;
    let rise = gravity.height_above(feet, perception.feet());
    // It allows for a run, and not for a dash, which is the way out.
    let velocity = target.actor.pawn.body.ground_velocity;
    let run = velocity.clamp_length_max(perception.rules.feel.run.speed);
    let seconds = charge.windup * (1.0 - TRACKING_SHARE) + toward.length() / charge.speed;
    let line = perception.offset_to(feet + run * charge.lead * seconds);
    let aiming = Intent {
        aim: Vec3::new(0.0, rise, toward.length()),
        ..perception.steer(Vec3::ZERO, line, TRACKING_TURN_RATE)
    };
    if perception.actor.combat_mode() == CombatMode::Windup {
        return Some(aiming);
    }
    let is_reachable = match character.flight() {
        Some(_) => rise < 0.0,
        None => perception.is_grounded() && rise.abs() < MAX_RISE + MAX_SLOPE * toward.length(),
    };
    let starts = target.is_visible && is_reachable && is_its_turn(perception, charge, toward);
    starts.then(|| aiming.holding(Button::Dash, true))
}

fn is_its_turn(perception: &Perception<'_>, charge: &Charge, toward: Vec3) -> bool {
    let actor = perception.actor;
    let now = perception.now();
    let is_ready = actor
        .fighter
        .as_ref()
        .is_some_and(|fighter| fighter.combat.may_charge(now) && fighter.loadout.firing.is_none());
    is_ready
        && (now + actor.id).is_multiple_of(DECISION_INTERVAL_TICKS)
        && toward.length() < charge.range
        && actor.pawn.body.turn_toward(toward).abs() < MAX_FACING_ERROR
        && !perception
            .teammates_within(TURN_TAKING_RADIUS)
            .filter_map(|other| other.fighter.as_ref())
            .any(|other| other.combat.is_attacking())
}
