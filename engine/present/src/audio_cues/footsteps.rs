//! Footsteps, swimming strokes and the sound of the ground in a landing.

use super::ground::Ground;
use apsis_audio::{Cue, Listener};
use apsis_sim::{Actor, Event, EventKind, MoveKind, State};
use glam::FloatExt;

/// Of the other characters that move, only this many are heard: the nearest.
const MAX_OTHERS: usize = 3;
/// Metres at which another's steps have faded to nothing.
const HEARING_RANGE: f32 = 26.0;
const OTHERS_VOLUME: f32 = 0.7;

/// The phase of the walk cycle at which the right foot comes down. The left follows half a cycle later.
const RIGHT_FOOTFALL: f32 = 0.25;
/// The right foot is higher and louder by this share, and the left as much lower and softer.
const FOOT_CONTRAST: f32 = 0.05;
const FOOT_PAN: f32 = 0.15;
/// The most that a step's pitch strays at random, as a share.
const PITCH_SPREAD: f32 = 0.035;
/// The metres of height at which a character's steps are as their recipes have them.
const USUAL_HEIGHT: f32 = 1.8;

// In metres a second.
const MIN_STEP_SPEED: f32 = 0.4;
const FULL_VOLUME_STEP_SPEED: f32 = 6.5;
const MIN_LANDING_SPEED: f32 = 1.5;
const FULL_VOLUME_LANDING_SPEED: f32 = 14.0;
/// The volume of the slowest steps.
const CREEPING_VOLUME: f32 = 0.3;
/// Seconds after a landing for which it stands in for a step.
const LANDING_TIME: f32 = 0.1;
/// A body that wades deeper than this, where 1 is afloat, swims.
const SWIMMING_DEPTH: f32 = 0.8;

/// `None` for a landing that is too soft to hear.
pub(super) fn landing_volume(speed: f32) -> Option<f32> {
    (speed > MIN_LANDING_SPEED).then(|| (speed / FULL_VOLUME_LANDING_SPEED).clamp(0.25, 1.1))
}

#[derive(Clone, Copy, PartialEq)]
enum Foot {
    Left,
    Right,
}

impl Foot {
    /// The one that came down last.
    fn of(actor: &Actor) -> Self {
        if (RIGHT_FOOTFALL..RIGHT_FOOTFALL + 0.5).contains(&actor.gait.stride) {
            Self::Right
        } else {
            Self::Left
        }
    }

    fn side(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }
}

/// Watches the characters' walk cycles, so that a step is heard as a foot comes down.
pub struct Footsteps {
    /// The id of each character that was within hearing, and the foot that it was on.
    feet: Vec<(u32, Foot)>,
    rng: fastrand::Rng,
}

impl Default for Footsteps {
    fn default() -> Self {
        Self {
            feet: Vec::new(),
            rng: fastrand::Rng::with_seed(0),
        }
    }
}

impl Footsteps {
    /// What has been heard since the last call. `events` are those of the ticks between.
    pub fn update(&mut self, events: &[Event], state: &State, listener: Listener) -> Vec<Cue> {
        let heard = within_hearing(state, listener);
        let mut cues = Vec::new();
        for &actor in &heard {
            let foot = Foot::of(actor);
            let mut known = self.feet.iter();
            let has_stepped = known.any(|&(id, last)| id == actor.id && last != foot);
            let cue = match landing_speed(events, actor) {
                Some(speed) => landing(actor, speed, state),
                None if has_stepped => step(actor, foot, state),
                None => None,
            };
            if let Some(cue) = cue {
                cues.push(self.place(cue, actor, state, listener));
            }
        }
        self.feet.clear();
        self.feet
            .extend(heard.iter().map(|actor| (actor.id, Foot::of(actor))));
        cues
    }

    /// Varies a cue, fits it to the size of its maker, and puts another's in space.
    fn place(&mut self, mut cue: Cue, actor: &Actor, state: &State, listener: Listener) -> Cue {
        let mut pitch = cue.pitch.unwrap_or(1.0) + PITCH_SPREAD * (2.0 * self.rng.f32() - 1.0);
        if actor.id != state.world.player {
            let character = actor.character(&state.rules.cast);
            let height = character.map_or(USUAL_HEIGHT, |character| character.height);
            let bulk = (height / USUAL_HEIGHT).sqrt().clamp(0.6, 1.7);
            let feet = actor.pawn.body.feet;
            let nearness = 1.0 - (feet.distance(listener.position) / HEARING_RANGE).powi(2);
            pitch /= bulk;
            cue.volume *= OTHERS_VOLUME * bulk * nearness;
            cue.position = Some(feet);
            cue.pan = 0.0;
        }
        cue.pitch = Some(pitch);
        cue
    }
}

/// The player, and the nearest few others that move.
fn within_hearing(state: &State, listener: Listener) -> Vec<&Actor> {
    let distance = |actor: &Actor| actor.pawn.body.feet.distance(listener.position);
    let mut heard = Vec::new();
    for actor in &state.world.actors {
        let is_moving = actor.gait.pace > MIN_STEP_SPEED || actor.gait.airborne > 0.0;
        let is_near = distance(actor) < HEARING_RANGE;
        if actor.id != state.world.player && is_moving && is_near && !actor.is_down() {
            heard.push(actor);
        }
    }
    heard.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    heard.truncate(MAX_OTHERS);
    heard.insert(0, state.world.player());
    heard
}

fn landing_speed(events: &[Event], actor: &Actor) -> Option<f32> {
    events.iter().find_map(|event| match event.kind {
        EventKind::Landed { speed } if event.actor == actor.id => Some(speed),
        _ => None,
    })
}

/// The ground's part of a landing. The body's thud is the cue of the event.
fn landing(actor: &Actor, speed: f32, state: &State) -> Option<Cue> {
    let ground = Ground::under(&actor.pawn.body, state)?;
    // Even a soft landing is as loud as a step.
    let volume = landing_volume(speed)?.sqrt();
    Some(Cue::new(ground.sounds().landing, volume))
}

fn step(actor: &Actor, foot: Foot, state: &State) -> Option<Cue> {
    let body = &actor.pawn.body;
    let speed = body.ground_velocity.length();
    let is_sliding = [MoveKind::Slide, MoveKind::Skid, MoveKind::Dash]
        .into_iter()
        .any(|kind| body.is_performing(kind));
    if speed < MIN_STEP_SPEED || is_sliding || actor.gait.since_landing < LANDING_TIME {
        return None;
    }
    let sound = match Ground::under(body, state)? {
        Ground::Paint if actor.is_diving() => "paint-stroke",
        // Arms take one stroke in the time of two steps.
        Ground::Water if body.wading > SWIMMING_DEPTH && foot == Foot::Left => return None,
        Ground::Water if body.wading > SWIMMING_DEPTH => {
            return Some(Cue::new("water-stroke", 1.0));
        }
        ground => ground.sounds().step,
    };
    let contrast = 1.0 + FOOT_CONTRAST * foot.side();
    let volume = CREEPING_VOLUME.lerp(1.0, (speed / FULL_VOLUME_STEP_SPEED).min(1.0));
    Some(Cue {
        pitch: Some(contrast),
        pan: FOOT_PAN * foot.side(),
        ..Cue::new(sound, volume * contrast)
    })
}
