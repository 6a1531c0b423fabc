//! Camera shake, from hits on the player, and from explosions and ground pounds nearby.

use crate::easing::fade_out;
use crate::interpolation::InterpolatedState;
use apsis_sim::{Event, EventKind, World};
use glam::Vec3;

/// In seconds.
const DURATION: f32 = 0.3;
/// In radians, at strength 1.
const AMPLITUDE: f32 = 0.012;
/// About each of the camera's axes, in radians of phase a second.
const FREQUENCIES: [f64; 3] = [53.0, 61.0, 47.0];

/// Metres at which an explosion of size 1 has strength 1.
const EXPLOSION_RANGE: f32 = 6.0;
/// An explosion nearer than this many metres is no stronger.
const MIN_EXPLOSION_DISTANCE: f32 = 4.0;
const MAX_EXPLOSION_STRENGTH: f32 = 2.0;
/// A ground pound shakes as an explosion of this size does.
const POUND_SIZE: f32 = 1.2;

/// Radians about each of the camera's axes.
pub(super) fn angles(interpolated: &InterpolatedState<'_>) -> Vec3 {
    let world = &interpolated.state.world;
    let mut strongest = 0.0_f32;
    for event in &world.recent_events {
        let fade = fade_out(interpolated.seconds_since(event.tick), DURATION);
        strongest = strongest.max(strength(event, world) * fade);
    }
    let waves = FREQUENCIES.map(|frequency| (interpolated.seconds() * frequency).sin() as f32);
    Vec3::from_array(waves) * AMPLITUDE * strongest
}

fn strength(event: &Event, world: &World) -> f32 {
    let size = match event.kind {
        EventKind::Hurt { .. } if event.actor == world.player => return 1.0,
        EventKind::Killed { size, .. } => size,
        EventKind::Pounded => POUND_SIZE,
        _ => return 0.0,
    };
    let distance = event.position.distance(world.player().pawn.body.feet);
    (EXPLOSION_RANGE * size / distance.max(MIN_EXPLOSION_DISTANCE)).min(MAX_EXPLOSION_STRENGTH)
}
