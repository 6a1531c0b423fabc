//! What a world sounds like.

use apsis_audio::{Cue, Listener};
use apsis_render::Camera;
use apsis_sim::{Event, Happening, State};
use glam::Vec3;

pub fn listener(camera: &Camera) -> Listener {
    Listener { position: camera.eye, right: camera.rotation * Vec3::X }
}

/// The player's own sounds have no place, so that they are heard wherever the camera is.
pub fn cue(event: &Event, state: &State) -> Option<Cue> {
    let wet = state.level.depth(event.position) > 0.1;
    let (sound, volume) = match event.what {
        Happening::Jumped if wet => ("splash", 0.6),
        Happening::Jumped => ("jump", 1.0),
        Happening::AirJumped => ("air-jump", 1.0),
        Happening::Dashed => ("dash", 1.0),
        Happening::Landed { speed } if !wet && speed > 1.5 => ("landing", (speed / 14.0).clamp(0.25, 1.2)),
        Happening::HitCeiling => ("landing", 0.5),
        Happening::Splashed => ("splash", 1.0),
        Happening::Checkpoint => ("checkpoint", 1.0),
        Happening::Won => ("victory", 1.0),
        Happening::Died => ("fall", 1.0),
        Happening::Landed { .. } | Happening::Strode | Happening::Dashing => return None,
    };
    Some(Cue { sound, volume, position: (event.actor != state.world.player).then_some(event.position) })
}

/// The piece of music that suits the game as it stands.
pub fn music(state: &State) -> &'static str {
    if state.world.player().body.planet.is_some() { "planets" } else { "platformer" }
}
