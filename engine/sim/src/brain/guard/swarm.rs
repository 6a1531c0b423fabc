//! How the members of a swarm wake each other, run together as a flock of boids, and attack in turn.

use crate::actor::Actor;
use crate::brain::noise::Noise;
use crate::brain::perception::Perception;
use crate::brain::state::Brain;
use crate::cast::Swarm;
use crate::loadout::Loadout;
use apsis_movement::ticks;
use glam::Vec3;

/// Ticks between the times that one listens for the others. Waking spreads through a pack at this pace.
const LISTEN_INTERVAL_TICKS: u32 = 10;
/// The weights of keeping apart and of running the same way, against 1 for heading for the target.
const SEPARATION_WEIGHT: f32 = 1.1;
const ALIGNMENT_WEIGHT: f32 = 0.35;
/// Neighbours are those within this many spacings, and only this many of them count.
const NEIGHBOUR_SPACINGS: f32 = 1.5;
const MAX_NEIGHBOURS: usize = 12;
/// How far the crowd snakes from side to side, as a slope, and the metres of one such wave.
const WEAVE: f32 = 0.55;
const WEAVE_LENGTH: f32 = 16.0;
/// How far each strays from that by itself.
const WANDER: f32 = 0.25;
const WANDER_PERIOD_TICKS: u32 = 40;
/// Within these metres of its target, it runs straighter and straighter.
const HOMING_DISTANCE: f32 = 8.0;
/// Those within these metres of each other take turns. It is enough to span a crowd round one target.
const TURN_TAKING_RADIUS: f32 = 7.0;
/// Ticks between one's chances to attack. The id spreads them, so that few start together.
const ATTACK_INTERVAL_TICKS: u32 = 15;

/// Takes up the target of whichever of its kind has seen one most lately. The time of that sighting
/// goes with it, so that a swarm cannot keep itself awake.
pub(super) fn listen(brain: &mut Brain, perception: &Perception<'_>, swarm: &Swarm) {
    if !(perception.now() + perception.actor.id).is_multiple_of(LISTEN_INTERVAL_TICKS) {
        return;
    }
    let heard =
        kin_within(perception, swarm.call).filter_map(|other| other.fighter.as_ref()?.brain.target);
    brain.target = heard
        .chain(brain.target)
        .max_by_key(|target| target.last_seen_tick);
}

/// The movement of one of a crowd that is making for a target `distance` metres along `toward`.
pub(super) fn flock(
    perception: &Perception<'_>,
    swarm: &Swarm,
    toward: Vec3,
    distance: f32,
    approach_speed: f32,
) -> Vec3 {
    let mut separation = Vec3::ZERO;
    let mut velocities = Vec3::ZERO;
    for other in kin_within(perception, NEIGHBOUR_SPACINGS * swarm.spacing).take(MAX_NEIGHBOURS) {
        let (away, gap) = (perception.feet() - other.pawn.body.feet).normalize_and_length();
        separation += away * (1.0 - gap / swarm.spacing).max(0.0);
        velocities += other.pawn.body.ground_velocity;
    }
    // The wave goes by the distance, so that those behind follow in the tracks of those ahead.
    let wave = libm::sinf(distance / WEAVE_LENGTH * std::f32::consts::TAU);
    let wander = perception.noise(Noise::Strafe, WANDER_PERIOD_TICKS);
    let freedom = (distance / HOMING_DISTANCE).min(1.0);
    let sideways = toward.cross(perception.up()) * (WEAVE * wave + WANDER * wander);
    toward * approach_speed
        + separation * SEPARATION_WEIGHT
        + (sideways + velocities.normalize_or_zero() * ALIGNMENT_WEIGHT) * freedom
}

/// Whether no neighbour is attacking, or has just done so.
pub(super) fn may_attack(perception: &Perception<'_>, swarm: &Swarm) -> bool {
    let now = perception.now();
    let gap = ticks(swarm.attack_gap);
    if gap == 0 {
        return true;
    }
    let is_busy = |guns: &Loadout| {
        guns.firing.is_some() || guns.fired_at.is_some_and(|fired_at| now < fired_at + gap)
    };
    (now + perception.actor.id).is_multiple_of(ATTACK_INTERVAL_TICKS)
        && !kin_within(perception, TURN_TAKING_RADIUS)
            .filter_map(|other| other.fighter.as_ref())
            .any(|other| is_busy(&other.loadout))
}

/// The others of its kind.
fn kin_within<'a>(perception: &Perception<'a>, radius: f32) -> impl Iterator<Item = &'a Actor> {
    let actor = perception.actor;
    let kind_of = |actor: &Actor| actor.fighter.as_ref().map(|fighter| fighter.kind);
    perception
        .teammates_within(radius)
        .filter(move |other| other.id != actor.id && kind_of(other) == kind_of(actor))
}
