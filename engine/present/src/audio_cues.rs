//! The sound of each event, and the choice of music.

use apsis_audio::{Cue, Listener};
use apsis_scene::Camera;
use apsis_sim::{Event, Happening, Objective, Sound, State};

/// Metres of water in which jumps splash and landings make no thud.
const SPLASH_DEPTH: f32 = 0.1;
/// A landing slower than this is silent, in metres a second.
const MIN_LANDING_SPEED: f32 = 1.5;
/// The landing speed that plays at volume 1, in metres a second.
const FULL_VOLUME_LANDING_SPEED: f32 = 14.0;

pub fn listener(camera: &Camera) -> Listener {
    Listener {
        position: camera.eye,
        right: camera.right(),
    }
}

/// The player's own sounds are not positional, so that they are heard wherever the camera is.
pub fn cue(event: &Event, state: &State) -> Option<Cue> {
    let in_water = state.level.depth(event.position) > SPLASH_DEPTH;
    let player = state.world.player;
    let (sound, volume) = match event.what {
        Happening::Jumped if in_water => ("splash", 0.6),
        Happening::Jumped => ("jump", 1.0),
        Happening::AirJumped => ("air-jump", 1.0),
        Happening::Dashed => ("dash", 1.0),
        Happening::Landed { speed } if !in_water && speed > MIN_LANDING_SPEED => (
            "landing",
            (speed / FULL_VOLUME_LANDING_SPEED).clamp(0.25, 1.2),
        ),
        Happening::HitCeiling => ("landing", 0.5),
        Happening::Splashed => ("splash", 1.0),
        Happening::Checkpoint => ("checkpoint", 1.0),
        Happening::Won => ("victory", 1.0),
        Happening::Died => ("fall", 1.0),
        Happening::Dived => ("dive", 1.0),
        Happening::WoundUp { .. } => ("warning", 0.8),
        Happening::Fired { weapon } => {
            let weapon = state.rules.cast.weapons.get(weapon)?;
            (weapon_sound(weapon.sound), 1.0)
        }
        Happening::Impact { .. } => ("splat", 0.5),
        Happening::Hurt { .. } if event.actor == player => ("hurt", 1.0),
        // The player's hits are confirmed at any distance.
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
    let at_player = event.actor == player && !matches!(event.what, Happening::Impact { .. });
    Some(Cue {
        sound,
        volume,
        position: if at_player {
            None
        } else {
            Some(event.position)
        },
    })
}

fn weapon_sound(sound: Sound) -> &'static str {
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

/// The name of the track that should be playing.
pub fn music(state: &State) -> &'static str {
    if state.world.boss(&state.rules.cast).is_some() {
        "boss"
    } else if state.level.layout().game.objective == Objective::Turf {
        "arena"
    } else if state.world.player().body.planet.is_some() {
        "planets"
    } else {
        "platformer"
    }
}
