//! Events that come together, where one is seen and heard in place of another.

use apsis_sim::{Event, EventKind, MoveKind, MoveLayer, World};

/// Whether a jump or a landing is a move's, which has its own particles and sound.
pub(crate) fn is_outdone(event: &Event, world: &World) -> bool {
    let is_special_jump = |kind| match kind {
        EventKind::MoveStarted(MoveKind::RunningJump) => false,
        EventKind::MoveStarted(started) => started.layer() == MoveLayer::Jump,
        _ => false,
    };
    match event.kind {
        EventKind::Jumped => alongside(event, world).any(is_special_jump),
        EventKind::Landed { .. } => alongside(event, world).any(|kind| kind == EventKind::Pounded),
        _ => false,
    }
}

/// Whether a hazard caused this fall, and so has already been heard.
pub(crate) fn is_from_hazard(fall: &Event, world: &World) -> bool {
    alongside(fall, world).any(|kind| kind == EventKind::HitHazard)
}

/// All that happened to the same actor on the same tick.
fn alongside(event: &Event, world: &World) -> impl Iterator<Item = EventKind> {
    let events = &world.recent_events;
    let first = events.partition_point(|other| other.tick < event.tick);
    events[first..]
        .iter()
        .take_while(|other| other.tick == event.tick)
        .filter(|other| other.actor == event.actor)
        .map(|other| other.kind)
}
