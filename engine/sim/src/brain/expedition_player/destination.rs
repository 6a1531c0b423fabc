//! Where a scout goes next: to a pickup, an objective or the way out.

use crate::brain::perception::Perception;
use crate::brain::state::Brain;
use crate::cast::Cast;
use crate::fighter::Fighter;
use apsis_level::{Beacon, BeaconTask, ObjectKind};
use glam::Vec3;

/// The furthest that it sets off for a pickup, in metres.
const MAX_PICKUP_DISTANCE: f32 = 130.0;
/// A pickup with no floor within these metres is up on a platform, and is left there.
const PICKUP_FLOOR_RADIUS: f32 = 2.0;
/// It leaves a power-up that would scale its maximum health to less than this.
const MIN_MAX_HEALTH: f32 = 100.0;
/// A destination within these metres of its last one is the same, as an enemy may have been pushed.
const SAME_PLACE_RADIUS: f32 = 1.0;

#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub position: Vec3,
    pub is_pickup: bool,
    pub beacon: Option<&'a Beacon>,
}

impl Destination<'_> {
    fn at(position: Vec3) -> Self {
        Self {
            position,
            is_pickup: false,
            beacon: None,
        }
    }
}

/// The nearest pickup or objective, or with none left, where the compass points or the goal.
///
/// It keeps to its choice, since the path there may first lead nearer to another.
pub(super) fn choose<'a>(brain: &Brain, perception: &Perception<'a>) -> Option<Destination<'a>> {
    let Perception {
        world,
        level,
        rules,
        ..
    } = perception;
    let layout = level.layout();
    let fighter = perception.actor.fighter.as_ref()?;
    let mut candidates = useful_pickups(perception, fighter);
    candidates.extend(
        world
            .marked()
            .map(|enemy| Destination::at(enemy.pawn.body.feet)),
    );
    for index in world.beacons.unlit() {
        let beacon = &layout.beacons[index];
        candidates.push(Destination {
            beacon: Some(beacon),
            ..Destination::at(approach(perception, beacon))
        });
    }

    if let Some(plan) = brain.plan
        && let Some(kept) = candidates
            .iter()
            .find(|candidate| candidate.position.distance(plan.destination) < SAME_PLACE_RADIUS)
    {
        return Some(*kept);
    }
    let distance = |candidate: &Destination<'_>| candidate.position.distance(perception.feet());
    let nearest = candidates
        .into_iter()
        .filter(|candidate| !candidate.is_pickup || distance(candidate) < MAX_PICKUP_DISTANCE)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let goal = layout.goal.as_ref().map(|goal| goal.center);
    nearest.or_else(|| {
        world
            .compass_target(level, &rules.cast)
            .or(goal)
            .map(Destination::at)
    })
}

/// A path to the top of a tower would end on the nearest hill, so it leads to the ground below.
fn approach(perception: &Perception<'_>, beacon: &Beacon) -> Vec3 {
    let level = perception.level;
    match level.planet_of(level.gravity_at(beacon.position)) {
        Some(planet) if beacon.task == BeaconTask::Touch => {
            planet.surface_below(beacon.position, 0.0)
        }
        _ => beacon.position,
    }
}

fn useful_pickups<'a>(perception: &Perception<'a>, fighter: &Fighter) -> Vec<Destination<'a>> {
    let spent = &perception.world.spent_triggers;
    let mut useful = Vec::new();
    for (index, pickup) in perception.level.layout().pickups.iter().enumerate() {
        if !spent.contains_object(ObjectKind::Pickup, index)
            && is_useful(&perception.rules.cast, fighter, &pickup.gives)
            && perception.has_floor_near(pickup.position, PICKUP_FLOOR_RADIUS)
        {
            useful.push(Destination {
                is_pickup: true,
                ..Destination::at(pickup.position)
            });
        }
    }
    useful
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
