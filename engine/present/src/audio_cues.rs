//! The sound of each event, and the choice of music. Footsteps and ambience have files of their own.

mod ambience;
mod footsteps;
mod ground;

pub use ambience::ambience;
pub use footsteps::Footsteps;

use crate::event_particles::SPLASH_DEPTH;
use crate::simultaneous;
use apsis_audio::{Cue, Listener};
use apsis_scene::Camera;
use apsis_sim::{CrumbleChange, Event, EventKind, MoveKind, Music, State};
use footsteps::landing_volume;
use glam::Vec3;

/// The speeds of sliding on ice and of a conveyor's belt that play at volume 1, in metres a second.
const FULL_VOLUME_SLIDE_SPEED: f32 = 10.0;
const FULL_VOLUME_BELT_SPEED: f32 = 4.0;
/// A major scale, in semitones.
const COIN_SCALE: [f32; 10] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0, 14.0, 16.0];

pub fn listener(camera: &Camera) -> Listener {
    Listener {
        position: camera.eye,
        right: camera.right(),
    }
}

/// The sound of an event, if it has one.
pub fn cue(event: &Event, state: &State) -> Option<Cue> {
    let in_water = state.level.depth_under_sea(event.position) > SPLASH_DEPTH;
    let player = state.world.player;
    let (sound, volume) = match event.kind {
        _ if let Some(sound) = ground::hot_sound(event, state) => (sound, 1.0),
        EventKind::Jumped if in_water => ("splash", 0.6),
        _ if simultaneous::is_outdone(event, &state.world) => return None,
        EventKind::Jumped => ("jump", 1.0),
        EventKind::AirJumped => ("air-jump", 1.0),
        EventKind::MoveStarted(kind) => (starting_sound(kind)?, 1.0),
        EventKind::MoveContinued(kind) => (continuing_sound(kind)?, 1.0),
        EventKind::Pounded => ("pound-landing", 1.0),
        EventKind::Landed { speed } if !in_water => ("landing", landing_volume(speed)?),
        EventKind::HitCeiling => ("landing", 0.5),
        EventKind::Splashed => ("splash", 1.0),
        EventKind::Checkpoint => ("checkpoint", 1.0),
        EventKind::Won => ("victory", 1.0),
        EventKind::Fell if simultaneous::is_from_hazard(event, &state.world) => return None,
        EventKind::Fell => ("fall", 1.0),
        EventKind::WindupStarted { .. } => ("warning", 0.8),
        EventKind::Fired { weapon } => {
            let weapon = state.rules.cast.weapons.get(weapon)?;
            (weapon.sound.effect(), 1.0)
        }
        EventKind::Impact { .. } => ("splat", 0.5),
        EventKind::Hurt { .. } if event.actor == player => ("hurt", 1.0),
        // The player's hits are confirmed at any distance.
        EventKind::Hurt { by, .. } if by == player => return Some(Cue::new("hit", 0.7)),
        EventKind::Hurt { .. } => ("hit", 0.5),
        EventKind::Killed { size, .. } => ("explosion", (0.7 * size).clamp(0.4, 1.3)),
        EventKind::ChargeWarned if is_flier(event, state) => ("swoop-warning", 1.0),
        EventKind::ChargeWarned => ("charge-warning", 1.0),
        EventKind::ChargeStarted if is_flier(event, state) => ("swoop", 1.0),
        EventKind::ChargeStarted => ("charge", 1.0),
        EventKind::ChargeMissed { crashed: true } => ("crash", 1.0),
        EventKind::ChargeMissed { crashed: false } => ("dazed", 1.0),
        EventKind::Rammed => ("rammed", 1.0),
        EventKind::Blocked => ("blocked", 1.0),
        EventKind::ShieldBroken => ("shield-broken", 1.0),
        EventKind::Shockwave => ("shockwave", 1.0),
        EventKind::Alerted => ("chitter", 1.0),
        EventKind::PhaseChanged => ("enraged", 1.0),
        EventKind::Healed => ("healed", 1.0),
        EventKind::WeaponSwapped => ("menu", 1.0),
        EventKind::PickedUp { .. } => ("pickup", 1.0),
        EventKind::GatesOpened | EventKind::LessonCompleted => ("checkpoint", 1.0),
        EventKind::BeaconCharged { .. } => ("beacon-charge", 1.0),
        EventKind::BeaconLit => ("beacon-lit", 1.0),
        EventKind::WarpedIn => ("teleport", 0.4),
        EventKind::RewardsOffered => ("rewards", 1.0),
        EventKind::RewardHighlighted => ("menu", 1.0),
        EventKind::RewardTaken => ("pickup", 1.0),
        EventKind::BossMet => return None,
        EventKind::StormWarning => ("storm-warning", 1.0),
        EventKind::Teleported => ("teleport", 1.0),
        EventKind::Countdown(0) => ("go", 1.0),
        EventKind::Countdown(_) => ("countdown", 1.0),
        EventKind::Lost => ("defeat", 1.0),
        EventKind::Drew => ("draw", 1.0),
        EventKind::HitHazard => ("hazard", 1.0),
        EventKind::Launched { .. } => ("spring", 1.0),
        EventKind::CoinCollected { .. } => ("coin", 1.0),
        EventKind::Crumble { change, .. } => match change {
            CrumbleChange::Cracked => ("crack", 1.0),
            CrumbleChange::Collapsed => ("collapse", 1.0),
            CrumbleChange::Returned => ("rebuild", 1.0),
        },
        EventKind::GravityChanged => ("gravity", 1.0),
        EventKind::Slid { speed } => ("slide", (speed / FULL_VOLUME_SLIDE_SPEED).min(1.0)),
        EventKind::Conveyed { speed } => {
            ("conveyor", (speed / FULL_VOLUME_BELT_SPEED).clamp(0.4, 1.0))
        }
        // These two come at a fixed rate, for particles. `Footsteps` keeps time with the legs.
        EventKind::Footstep | EventKind::SwimStroke => return None,
        EventKind::Landed { .. } => return None,
    };
    Some(Cue {
        pitch: pitch(event.kind),
        position: position(event, player),
        ..Cue::new(sound, volume)
    })
}

/// The player's own sounds have none, so that they are heard wherever the camera is.
fn position(event: &Event, player: u32) -> Option<Vec3> {
    let is_elsewhere = matches!(
        event.kind,
        EventKind::Impact { .. } | EventKind::Crumble { .. }
    );
    (event.actor != player || is_elsewhere).then_some(event.position)
}

fn is_flier(event: &Event, state: &State) -> bool {
    let actor = state.world.actor(event.actor);
    actor.is_some_and(|actor| actor.flies(&state.rules.cast))
}

fn starting_sound(kind: MoveKind) -> Option<&'static str> {
    Some(match kind {
        MoveKind::Crouch => "crouch",
        MoveKind::Slide => "slide-start",
        MoveKind::Dive => "dive",
        MoveKind::Skid => "skid-start",
        MoveKind::Glide => "glide-start",
        MoveKind::WallSlide => "wall-slide-start",
        MoveKind::Climb => "climb-start",
        MoveKind::WallSwim => "wall-swim-start",
        MoveKind::LedgeGrab => "ledge-grab",
        MoveKind::PullUp => "pull-up",
        MoveKind::GroundPound => "pound-start",
        MoveKind::Dash => "dash",
        // It is the plain jump, which has an event of its own.
        MoveKind::RunningJump => return None,
        MoveKind::SecondJump => "second-jump",
        MoveKind::ThirdJump => "third-jump",
        MoveKind::Backflip => "backflip",
        MoveKind::LongJump => "long-jump",
        MoveKind::SkidJump => "skid-jump",
        MoveKind::DashJump => "dash-jump",
        MoveKind::WallJump => "wall-jump",
        MoveKind::Stomp => "stomp",
    })
}

fn continuing_sound(kind: MoveKind) -> Option<&'static str> {
    Some(match kind {
        MoveKind::Slide => "sliding",
        MoveKind::Skid => "skidding",
        MoveKind::Glide => "gliding",
        MoveKind::WallSlide => "wall-sliding",
        MoveKind::Climb => "climbing",
        MoveKind::WallSwim => "wall-swimming",
        MoveKind::GroundPound => "pound-dropping",
        _ => return None,
    })
}

/// The coins of a streak climb a scale, and stay on its top note.
fn pitch(kind: EventKind) -> Option<f32> {
    let EventKind::CoinCollected { streak, .. } = kind else {
        return None;
    };
    let semitones = COIN_SCALE[(streak as usize).min(COIN_SCALE.len() - 1)];
    Some((semitones / 12.0).exp2())
}

/// The name of the track that should be playing.
pub fn music(state: &State) -> &'static str {
    if state.world.boss(&state.rules.cast).is_some() {
        return "boss";
    }
    let is_on_planet = state
        .level
        .planet_of(state.world.player().pawn.body.gravity)
        .is_some();
    match state.level.layout().game.rules().music {
        Music::Setting if is_on_planet => "planets",
        Music::Setting | Music::Platformer => "platformer",
        Music::Planets => "planets",
        Music::Arena => "arena",
    }
}
