//! Poses the actors of a copy of the state, through the gait that their animation already follows.

use super::framing::on_ground;
use apsis_sim::{Actor, EventKind, FlipKind, MoveKind, Outcome, State, ticks};
use glam::{FloatExt, Vec3};

/// Seconds after a ground pound's landing at which its kneeling pose is whole, and is over.
const KNEELING_TIME: f32 = 0.16;
const RISEN_TIME: f32 = 0.38;
/// A flip's pose is whole while its progress is just over 0.
const FLIP_START: f32 = 0.001;

/// A copy with nothing in the air that would hang there while the game stands still.
pub(super) fn quiet_copy(state: &State) -> State {
    let mut copy = state.clone();
    copy.world.projectiles.clear();
    copy.world.recent_events.clear();
    for actor in &mut copy.world.actors {
        if let Some(fighter) = &mut actor.fighter {
            fighter.last_hit = None;
            fighter.loadout.firing = None;
            fighter.loadout.fired_at = None;
        }
    }
    copy
}

pub(super) fn hero(state: &mut State) -> &mut Actor {
    let index = state.world.index_of(state.world.player).unwrap_or(0);
    &mut state.world.actors[index]
}

/// Stands an actor at rest.
pub(super) fn place(actor: &mut Actor, feet: Vec3, axis: Vec3, heading: Vec3) {
    let body = &mut actor.pawn.body;
    body.feet = feet;
    body.axis = axis;
    body.heading = heading;
    body.pitch = 0.0;
    body.wading = 0.0;
    body.ground_velocity = Vec3::ZERO;
    actor.gait = Actor::new(*body, 0).gait;
}

/// Stands the hero at rest, where they are or on the ground below.
pub(super) fn ground_hero(state: &mut State) {
    let body = state.world.player().pawn.body;
    let feet = match body.ground {
        Some(_) => body.feet,
        None => on_ground(&state.level, body.feet),
    };
    place(hero(state), feet, body.up, body.heading);
}

/// Arms and legs spread, as in a fall.
pub(super) fn sprawl(actor: &mut Actor, weight: f32) {
    actor.gait.thrown = weight;
}

/// Legs together and arms trailing, as from a spring.
pub(super) fn streamline(actor: &mut Actor) {
    actor.gait.airborne = 1.0;
    actor.gait.thrown = 1.0;
    actor.gait.flips[FlipKind::Throw as usize].progress = FLIP_START;
}

/// Chest down, with the arms out as wings and the jet pack alight.
pub(super) fn soar(actor: &mut Actor, weight: f32, seconds: f32) {
    actor.gait.performing[MoveKind::Glide as usize] = weight;
    actor.gait.since_move[MoveKind::Glide as usize] = seconds;
}

/// On one knee and one fist.
pub(super) fn kneel(actor: &mut Actor, weight: f32) {
    actor.gait.since_pound_landing = RISEN_TIME.lerp(KNEELING_TIME, weight);
}

/// The tick of a second of the script, for a shot whose action runs on from the state's own tick.
pub(super) fn tick_at(state: &State, seconds: f32) -> u32 {
    state.world.tick + ticks(seconds)
}

/// The hero cheers from a second of the script on.
pub(super) fn cheer(state: &mut State, start: f32, seconds: f32) {
    if seconds < start {
        state.world.progress.outcome = Outcome::Running;
        return;
    }
    let won = state
        .world
        .player()
        .event(tick_at(state, start), EventKind::Won);
    state.world.progress.outcome = Outcome::Won;
    state.world.recent_events.push(won);
}
