//! A cutscene at any of its seconds: its picture, its captions and its sound.

use super::captions::Captions;
use super::framing::{above_ground, swing};
use super::moment::Moment;
use super::script::{Script, Shot};
use crate::audio_cues;
use crate::builder::SceneBuilder;
use crate::interpolation::{InterpolatedState, StagedTime};
use crate::mesh_library::MeshLibrary;
use apsis_audio::Cue;
use apsis_scene::{Camera, Look};
use apsis_sim::{Outcome, State};
use glam::{Quat, Vec3, Vec4};
use std::f32::consts::PI;
use std::sync::Arc;

/// In radians, at a shake of 1.
const SHAKE_AMPLITUDE: f32 = 0.02;
/// About each of the camera's axes, in radians of phase a second.
const SHAKE_RATES: Vec3 = Vec3::new(41.0, 53.0, 33.0);
const FLASH_COLOR: Vec3 = Vec3::new(3.0, 2.3, 1.4);
/// Half way back to the game's camera, the eye keeps over a planet's ground by this share of the whole way.
const HAND_BACK_ARC: f32 = 0.3;
/// It looks down by these radians for each metre that this lifts it, up to a limit.
const TIP_PER_METRE: f32 = 0.06;
const MAX_TIP: f32 = 0.7;

#[derive(Clone)]
pub struct Cutscene {
    moment: Moment,
    script: Arc<dyn Script>,
    /// The script's seconds in each real one.
    pace: f32,
    /// In real seconds.
    length: f32,
    /// The game as the cutscene leaves it.
    state: State,
}

/// What a cutscene needs to know of whoever is watching.
#[derive(Clone, Copy)]
pub struct Viewer {
    /// The game's own camera: as the cutscene began, and now.
    pub first_camera: Camera,
    pub game_camera: Camera,
    /// The player's options, from 0 to 1.
    pub shake: f32,
    pub flashes: f32,
}

/// A cutscene at one instant.
pub struct Frame {
    pub moment: Moment,
    pub camera: Camera,
    pub captions: Captions,
    /// With its actors posed. It is only for drawing.
    pub state: State,
    script: Arc<dyn Script>,
    /// The script's own.
    seconds: f32,
    time: StagedTime,
    tint: Vec4,
}

impl Cutscene {
    /// `None` if the level does not stage the moment.
    pub(super) fn new(
        moment: Moment,
        script: impl Script + 'static,
        state: &State,
    ) -> Option<Self> {
        let length = moment.length(&state.level.layout().staging);
        let pace = moment.natural_length() / length;
        pace.is_finite().then(|| Self {
            moment,
            script: Arc::new(script),
            pace,
            length,
            state: state.clone(),
        })
    }

    /// Ends it at a second of its script.
    pub(super) fn cut_short(self, seconds: f32) -> Self {
        Self {
            length: seconds / self.pace,
            ..self
        }
    }

    pub fn moment(&self) -> Moment {
        self.moment
    }

    /// In seconds.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// The game as the cutscene leaves it.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Whether its last shot goes on past its length, behind the results.
    pub fn lingers(&self) -> bool {
        self.state.world.progress.outcome == Outcome::Won
    }

    /// Past its length, a script keeps its natural pace.
    fn script_seconds(&self, seconds: f32) -> f32 {
        seconds.min(self.length) * self.pace + (seconds - self.length).max(0.0)
    }

    pub fn frame(&self, seconds: f32, viewer: Viewer) -> Frame {
        let script_seconds = self.script_seconds(seconds);
        let shot = self.script.shot(script_seconds, viewer.first_camera);
        let mut camera = shot.camera;
        if shot.hand_back >= 1.0 {
            camera = viewer.game_camera;
        } else if shot.hand_back > 0.0 {
            camera = handed_back(&shot, viewer.game_camera);
        }
        let waves = (SHAKE_RATES * seconds).map(f32::sin);
        let shake = SHAKE_AMPLITUDE * shot.shake * viewer.shake * (1.0 - shot.hand_back);
        camera.rotation *= Quat::from_scaled_axis(waves * shake);

        // What loops is in step with the game wherever there is no cut between the two.
        let ambient = match self.moment {
            Moment::Finish => seconds,
            _ => seconds - self.length,
        };
        Frame {
            moment: self.moment,
            camera,
            captions: Captions {
                letterbox: shot.captions.letterbox * (1.0 - shot.hand_back),
                ..shot.captions
            },
            state: shot.state,
            script: self.script.clone(),
            seconds: script_seconds,
            time: StagedTime {
                ambient,
                ..shot.time
            },
            tint: if shot.blackout > 0.0 {
                Vec3::ZERO.extend(shot.blackout)
            } else {
                FLASH_COLOR.extend(shot.flash * viewer.flashes)
            },
        }
    }

    /// The sounds that start from one second up to but not including another.
    pub fn cues(&self, from: f32, to: f32) -> Vec<Cue> {
        let span = self.script_seconds(from)..self.script_seconds(to);
        let mut cues = Vec::new();
        for (seconds, sound) in self.script.sounds() {
            if span.contains(&seconds) {
                cues.push(Cue::new(sound, 1.0));
            }
        }
        cues
    }

    pub fn music(&self, seconds: f32) -> Option<&'static str> {
        self.script.music(self.script_seconds(seconds))
    }
}

impl Frame {
    pub fn scene_builder<'a>(&'a self, meshes: &'a MeshLibrary, look: &Look) -> SceneBuilder<'a> {
        let mut interpolated = InterpolatedState::at_tick(&self.state);
        interpolated.staged = Some(self.time);
        let mut look = look.clone();
        // Cheering and a boss's flying parts are reactions, and these moments are nothing without them.
        look.reactions.on |= matches!(self.moment, Moment::Death | Moment::Fleet | Moment::Finish);
        let mut builder = SceneBuilder::new(interpolated, meshes, &look, self.camera, None);
        self.script.draw(&mut builder, self.seconds);
        let scene = &mut builder.scene;
        if self.tint.w > 0.0 {
            scene.screen_tint = self.tint;
        }
        // What the hero suffers is not the film camera's to feel.
        let in_game = 1.0 - self.captions.letterbox;
        scene.frost *= in_game;
        scene.drunk *= in_game;
        scene.edge_flash.w *= in_game;
        builder
    }
}

/// Part of the way from a shot's camera to the game's, by an arc over the ground between them.
fn handed_back(shot: &Shot, game_camera: Camera) -> Camera {
    let hero = &shot.state.world.player().pawn.body;
    let mut camera = swing(shot.camera, game_camera, hero.feet, hero.up, shot.hand_back);
    let way = shot.camera.eye.distance(game_camera.eye);
    let clearance = HAND_BACK_ARC * way * (PI * shot.hand_back).sin();
    let eye = above_ground(&shot.state.level, camera.eye, clearance);
    let tip = (TIP_PER_METRE * eye.distance(camera.eye)).min(MAX_TIP);
    camera.eye = eye;
    camera.rotation *= Quat::from_rotation_x(-tip);
    camera
}

/// The game's music, but that a boss's own waits for its entrance.
pub fn music_between_cutscenes(state: &State) -> &'static str {
    let awaits_entrance = state.level.layout().staging.entrance > 0.0
        && !state.world.progress.has_met_boss
        && state.world.boss(&state.rules.cast).is_some();
    if awaits_entrance {
        "omen"
    } else {
        audio_cues::music(state)
    }
}
