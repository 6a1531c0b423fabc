//! What a world sounds like.

use apsis_audio::{Cue, Listener};
use apsis_scene::Camera;
use apsis_sim::{Event, Happening, Objective, Sound, State};
use glam::Vec3;

pub fn listener(camera: &Camera) -> Listener {
    Listener {
        position: camera.eye,
        right: camera.rotation * Vec3::X,
    }
}

/// The player's own sounds have no place, so that they are heard wherever the camera is.
pub fn cue(event: &Event, state: &State) -> Option<Cue> {
    let wet = state.level.depth(event.position) > 0.1;
    let player = state.world.player;
    let (sound, volume) = match event.what {
        Happening::Jumped if wet => ("splash", 0.6),
        Happening::Jumped => ("jump", 1.0),
        Happening::AirJumped => ("air-jump", 1.0),
        Happening::Dashed => ("dash", 1.0),
        Happening::Landed { speed } if !wet && speed > 1.5 => {
            ("landing", (speed / 14.0).clamp(0.25, 1.2))
        }
        Happening::HitCeiling => ("landing", 0.5),
        Happening::Splashed => ("splash", 1.0),
        Happening::Checkpoint => ("checkpoint", 1.0),
        Happening::Won => ("victory", 1.0),
        Happening::Died => ("fall", 1.0),
        Happening::Dived => ("dive", 1.0),
        Happening::WoundUp { .. } => ("warning", 0.8),
        Happening::Fired { weapon } => (gunfire(state.rules.cast.weapons.get(weapon)?.sound), 1.0),
        Happening::Impact { .. } => ("splat", 0.5),
        Happening::Hurt { .. } if event.actor == player => ("hurt", 1.0),
        Happening::Hurt { by, .. } if by == player => {
            return Some(Cue {
                sound: "hit",
                volume: 0.7,
                position: None,
            });
        }
        Happening::Hurt { .. } => ("hit", 0.5),
        Happening::Burst { size, .. } => ("explosion", (0.7 * size).clamp(0.4, 1.3)),
        Happening::Swapped => ("menu", 1.0),
        Happening::PickedUp { .. } => ("pickup", 1.0),
        Happening::Opened | Happening::Learned => ("checkpoint", 1.0),
        Happening::Teleported => ("teleport", 1.0),
        Happening::Counted(0) => ("go", 1.0),
        Happening::Counted(_) => ("countdown", 1.0),
        Happening::Lost => ("defeat", 1.0),
        Happening::Drew => ("draw", 1.0),
        Happening::Landed { .. } | Happening::Strode | Happening::Swam | Happening::Dashing => {
            return None;
        }
    };
    let is_own = event.actor == player && !matches!(event.what, Happening::Impact { .. });
    Some(Cue {
        sound,
        volume,
        position: (!is_own).then_some(event.position),
    })
}

fn gunfire(sound: Sound) -> &'static str {
    match sound {
        Sound::Pistol => "pistol",
        Sound::Paint => "paint-gun",
        Sound::Shotgun => "shotgun",
        Sound::Repeater => "repeater",
        Sound::Minigun => "minigun",
        Sound::Blaster => "enemy-shot",
        Sound::Fire => "fire",
        Sound::Ice => "ice",
        Sound::Railgun => "railgun",
        Sound::Bite => "bite",
    }
}

/// The piece of music that suits the game as it stands.
pub fn music(state: &State) -> &'static str {
    match state.level.layout().game.objective {
        _ if state.world.boss(&state.rules.cast).is_some() => "boss",
        Objective::Turf => "arena",
        _ if state.world.player().body.planet.is_some() => "planets",
        _ => "platformer",
    }
}
