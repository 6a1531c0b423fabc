//! One running game, with its camera and meshes, and the viewport and speaker that present it.
//!
//! The editor has a [`Session`] that follows the open document, and a game started from the menu
//! has another. There is one [`Viewport`] and one [`Sound`] for the window, so a second session
//! costs no pipelines, render targets or audio device.

mod auto_quality;
mod blit;
mod camera;
mod clock;
mod director;
mod level_export;
mod loaded_level;
mod models;
pub mod packing;
mod planets;
mod playback;
mod recording;
mod rival;
pub mod scene;
mod sound;
mod stages;
mod thumbnail;
mod thumbnails;
mod viewport;

pub use blit::Blit;
pub use camera::SessionCamera;
pub use clock::{Clock, FrameClock};
pub use director::{Audience, Director};
pub use level_export::{export_level, plan_godot_export};
pub use loaded_level::{LoadedLevel, PLACEHOLDER, load_level_with};
pub use models::{ImportReport, ModelImports, import_model};
pub use playback::Playback;
pub use recording::{OpenedRecording, RecordedPath};
pub use rival::Rival;
pub use sound::Sound;
pub use thumbnails::{ThumbnailSubject, Thumbnails};
pub use viewport::{Viewport, ViewportFrame};

use crate::input::Steering;
use crate::storage::Options;
use apsis_files::Scenario;
use apsis_lab::AutoJump;
use apsis_present::cutscene::{self, Cutscene, Frame, Moment, Viewer};
use apsis_present::{
    Aim, CameraMode, GizmoColor, InterpolatedState, MeshLibrary, Ruler, SceneBuilder,
};
use apsis_render::Gpu;
use apsis_scene::{Camera, Look};
use apsis_sim::{Change, Cheats, Level, Outcome, Rules, State, Timeline, World};
use glam::{Vec2, Vec3};
use planets::PlanetMeshes;
use scene::{GameCamera, Subject};
use stages::StageGenerator;
use std::sync::Arc;

/// The free camera's speed, in metres a second.
const FLYING_SPEED: f32 = 16.0;

/// What every session is made with. Its clones share the device and the meshes.
#[derive(Clone)]
pub struct SessionResources {
    pub ctx: egui::Context,
    pub gpu: Gpu,
    /// The built-in meshes, with no planet or model among them.
    pub meshes: MeshLibrary,
}

pub struct Session {
    pub playback: Playback,
    pub camera: SessionCamera,
    /// Objects that are tagged as hidden are not drawn.
    pub hides_objects: bool,
    pub models: ModelImports,
    /// The path that an opened recording holds, if simulating it again gave another.
    pub recorded_path: Option<RecordedPath>,
    /// The runs that the player races. The main menu's backdrop has none.
    pub rival: Option<Rival>,
    ctx: egui::Context,
    gpu: Gpu,
    meshes: MeshLibrary,
    planets: PlanetMeshes,
    stages: StageGenerator,
    /// Shown in place of the present tick.
    preview: Option<State>,
    /// Shown in place of either, during a cutscene.
    staged: Option<Frame>,
    /// The player's option, from 0 to 1.
    flashes: f32,
    /// The scenario's first stage is being generated, and an empty game stands in for it.
    is_generating: bool,
    /// `Some` during fullscreen play.
    suspended_aids: Option<EditingAids>,
}

/// What helps with editing, and is turned off for fullscreen play.
struct EditingAids {
    speed: f32,
    auto_jump: Option<AutoJump>,
    free_camera: bool,
}

impl Session {
    pub fn new(resources: &SessionResources, scenario: &Scenario) -> Self {
        let mut stages = StageGenerator::default();
        let rules = stages.when_ready(&resources.ctx, scenario.rules(Arc::default()), 0);
        Self {
            is_generating: rules.is_none(),
            playback: Playback::new(rules.unwrap_or_default()),
            camera: SessionCamera::new(scenario),
            models: ModelImports::default(),
            recorded_path: None,
            rival: None,
            ctx: resources.ctx.clone(),
            gpu: resources.gpu.clone(),
            meshes: resources.meshes.clone(),
            planets: PlanetMeshes::default(),
            stages,
            preview: None,
            staged: None,
            flashes: 1.0,
            hides_objects: false,
            suspended_aids: None,
        }
    }

    /// Replaces the game with a recording of the same scenario, and starts to play it back.
    pub fn watch_recording(&mut self, recording: OpenedRecording) {
        for (path, model) in recording.models {
            self.models.insert(path, model, &mut self.meshes);
        }
        let mut timeline = recording.timeline;
        // Playing on from its end must set no record.
        timeline.change(Change::Rewound);
        self.playback = Playback::from_timeline(timeline);
        self.playback.seek(recording.watch_from);
        self.playback.watch();
        self.is_generating = false;
        if recording.departs_at.is_some() {
            self.recorded_path = Some(recording.path);
        }
    }

    pub fn timeline(&self) -> &Timeline {
        self.playback.timeline()
    }

    /// The state at the timeline's cursor.
    pub fn state(&self) -> &State {
        self.timeline().now()
    }

    pub fn world(&self) -> &World {
        self.timeline().world()
    }

    /// The level that is drawn: a preview's, if there is one.
    pub fn level(&self) -> &Arc<Level> {
        &self.shown().state.level
    }

    /// The world as it is drawn: a preview, or else the present between its last two ticks.
    pub fn shown(&self) -> InterpolatedState<'_> {
        subject(self.preview.as_ref(), &self.playback).interpolated
    }

    /// The scenario's latest rules. While rewound, the state may still have older ones.
    pub fn rules(&self) -> &Arc<Rules> {
        self.playback.rules()
    }

    pub fn meshes(&self) -> &MeshLibrary {
        &self.meshes
    }

    pub fn is_generating(&self) -> bool {
        self.is_generating
    }

    /// From 0 to 1, while an expedition's stages are being generated.
    pub fn generation_progress(&self) -> Option<f32> {
        self.stages.progress()
    }

    /// From 0 to 1, while terrain is being meshed.
    pub fn meshing_progress(&self) -> Option<f32> {
        self.planets.progress()
    }

    /// Whether a model is being imported, or terrain generated or meshed.
    pub fn is_loading(&self) -> bool {
        self.is_generating || self.models.progress().is_some() || self.meshing_progress().is_some()
    }

    /// Whether the level has all that it needs for ticks to run.
    pub fn is_playable(&self, scenario: &Scenario) -> bool {
        !self.is_generating
            && !self.models.lacks_colliders(&scenario.layout)
            && self.models.over_budget().is_none()
    }

    /// Imports any model that is new to the scenario. Call it before `sync`.
    pub fn sync_models(&mut self, scenario: &Scenario) -> ImportReport {
        self.models.sync(&self.ctx, scenario, &mut self.meshes)
    }

    /// Hands any change of the scenario to the game, and keeps the planets' meshes in step with it.
    ///
    /// Returns the index of the first stage's planet, if the wait for that stage has just ended.
    pub fn sync(&mut self, scenario: &Scenario) -> Option<usize> {
        self.camera.rig.set_look(&scenario.look);
        if let Some(level) = &self.eroding_planets(scenario) {
            let eye = self.camera.eye();
            self.planets
                .sync(&self.ctx, &self.gpu, level, eye, &mut self.meshes);
            // The mesh of a far planet has an erosion of its own, so this one may not be under way.
            if self.planets.progress().is_some() {
                return None;
            }
        }
        let first_planet = self.sync_rules(scenario);
        if self.rival.is_some()
            && self.is_playable(scenario)
            && let Some(rival) = &mut self.rival
        {
            rival.sync(&self.ctx, self.playback.rules());
        }
        // A preview with no planets leaves the meshes for the level that comes back after it.
        let shown = self
            .preview
            .as_ref()
            .filter(|preview| !preview.level.planets().is_empty())
            .unwrap_or(self.playback.timeline().now());
        let eye = self.camera.eye();
        self.planets
            .sync(&self.ctx, &self.gpu, &shown.level, eye, &mut self.meshes);
        first_planet
    }

    /// The scenario's planets, if an edit has left one to be eroded afresh. They are drawn meanwhile,
    /// and the game keeps its old ground so that no frame has to wait.
    fn eroding_planets(&self, scenario: &Scenario) -> Option<Level> {
        let rules = self.rules();
        let [old, new] = [&rules.layout.planets, &scenario.layout.planets];
        if self.is_generating || rules.is_generated() || old.len() != new.len() || old == new {
            return None;
        }
        let level = scenario.layout.planets_alone(None);
        level
            .planets()
            .iter()
            .any(|planet| !planet.terrain.field().is_ready())
            .then_some(level)
    }

    fn sync_rules(&mut self, scenario: &Scenario) -> Option<usize> {
        self.stages.poll();
        let old = self.rules().clone();
        let is_edited = !scenario.matches_rules(&old);
        let mut ready = None;
        if is_edited || self.models.has_new_colliders() {
            let rules = scenario
                .rules(self.models.colliders_for(&scenario.layout))
                .sharing(&old);
            let stage = self.world().progress.stage;
            ready = self.stages.when_ready(&self.ctx, rules, stage);
        }
        let Some(rules) = ready else {
            if !is_edited {
                self.is_generating = false;
            }
            return None;
        };

        if self.is_generating {
            self.is_generating = false;
            let order = apsis_sim::expedition::planet_order(&rules.layout);
            let autopilot = self.playback.autopilot.take();
            self.playback = Playback::new(rules);
            self.playback.autopilot = autopilot;
            return Some(order.first().copied().unwrap_or(0));
        }
        if !is_edited && self.timeline().end() == 0 {
            // A game that has waited for its models starts with them, as on the command line.
            self.playback.start_over(rules);
        } else {
            self.camera.on_edit(&old, &rules);
            self.playback.set_rules(rules);
        }
        None
    }

    /// Resumes at normal speed, through the player's camera and with no automatic jumping.
    pub fn enter_fullscreen(&mut self) {
        if self.suspended_aids.is_none() {
            self.suspended_aids = Some(EditingAids {
                speed: std::mem::replace(&mut self.playback.speed, 1.0),
                auto_jump: self.playback.auto_jump.take(),
                free_camera: std::mem::take(&mut self.camera.is_free),
            });
        }
        self.playback.resume();
    }

    /// Pauses, and puts back what `enter_fullscreen` turned off.
    pub fn leave_fullscreen(&mut self) {
        if let Some(aids) = self.suspended_aids.take() {
            self.playback.speed = aids.speed;
            self.playback.auto_jump = aids
                .auto_jump
                .map(|auto_jump| AutoJump::new(auto_jump.running));
            self.camera.is_free = aids.free_camera;
        }
        self.playback.pause();
    }

    /// `can_look` is whether the mouse is captured or a gamepad is in use.
    pub fn steering(&self, can_look: bool) -> Steering {
        match self.camera.rig.mode() {
            CameraMode::Free => Steering::Flying,
            CameraMode::Side { .. } => Steering::Sideways,
            _ if !can_look => Steering::Keys,
            _ if self.camera.rig.first_person => Steering::Mouse,
            _ => Steering::Assisted,
        }
    }

    /// Seen from orbit, the player is always safe and the enemies wait.
    pub fn set_cheats(&mut self, cheats: Cheats) {
        let is_orbiting = self.camera.is_orbiting() && self.suspended_aids.is_none();
        self.playback.cheats = if is_orbiting {
            Cheats {
                invulnerable: true,
                frozen: true,
            }
        } else {
            cheats
        };
    }

    /// Takes up the camera's options, and lets the movement keys fly a free camera.
    pub fn steer_camera(&mut self, options: &Options, seconds: f32, may_descend: bool) {
        if *self.camera.rig.mode() == CameraMode::Free {
            let up = self.up_at_camera();
            let direction = self.playback.controls.take_flight(may_descend);
            self.camera.rig.fly(direction * FLYING_SPEED * seconds, up);
        }
        self.camera.rig.fov = options.field_of_view;
        self.camera.rig.shake = options.shake;
        self.flashes = options.flashes;
    }

    /// Call before the ticks, and again once the frame's camera mode is chosen.
    pub fn update_audience(&mut self) {
        let is_in_game = *self.camera.rig.mode() == CameraMode::Player && self.preview.is_none();
        self.playback.set_audience(if !is_in_game {
            Audience::Nobody
        } else if self.suspended_aids.is_some() {
            Audience::Player
        } else {
            Audience::Designer
        });
    }

    /// Whether a cutscene waits at its start for the planets' meshes, so that none pops in.
    pub fn is_setting_the_stage(&self) -> bool {
        self.playback.director.holds_game()
            && self.playback.director.is_at_start()
            && (self.meshing_progress().is_some()
                || self.meshes.planets.iter().any(Option::is_none))
    }

    /// Plays a moment without touching the game. A flight goes to the next stage. Returns whether the level can have it.
    pub fn preview_moment(&mut self, mut camera: GameCamera, moment: Moment) -> bool {
        let stage = self.world().progress.stage + 1;
        let Some(cutscene) = Cutscene::rehearse(moment, self.rules(), stage) else {
            return false;
        };
        let camera = camera.on_tick(cutscene.state());
        self.playback.director.preview(cutscene, camera);
        true
    }

    /// The cutscene that is on screen.
    pub fn staged(&self) -> Option<&Frame> {
        self.staged.as_ref()
    }

    /// The track that should be playing, if any.
    pub fn music(&self) -> Option<&'static str> {
        let in_game = || Some(cutscene::music_between_cutscenes(self.state()));
        self.playback.director.music().unwrap_or_else(in_game)
    }

    pub fn up_at_camera(&self) -> Vec3 {
        self.level().world_up(self.camera.eye())
    }

    /// Turns the view by radians right and down. A drag swings the free camera round its pivot.
    pub fn turn_view(&mut self, radians: Vec2, is_drag: bool) {
        if radians == Vec2::ZERO {
            return;
        }
        if matches!(
            self.camera.rig.mode(),
            CameraMode::Player | CameraMode::Side { .. }
        ) {
            self.playback.controls.look(radians);
        } else {
            let about_pivot = is_drag && !self.playback.controls.is_any_key_down();
            let up = self.up_at_camera();
            self.camera.rig.rotate(radians, about_pivot, up);
        }
    }

    /// Shows another state in place of the present, or with `None` the present again.
    pub fn set_preview(&mut self, preview: Option<State>) {
        let level = |state: &State| Arc::as_ptr(&state.level);
        if preview.as_ref().map(level) != self.preview.as_ref().map(level) {
            // Its planets are meshed in the next frame.
            self.ctx.request_repaint();
        }
        self.preview = preview;
    }

    /// Moves the camera for this frame. Also returns the aim of a player who has a gun.
    ///
    /// `yaw_offset` is how far the chase camera stands round to the player's right, in radians.
    pub fn update_camera(
        &mut self,
        yaw_offset: f32,
        aspect: f32,
        seconds: f32,
    ) -> (Camera, Option<Aim>) {
        let mut subject = subject(self.preview.as_ref(), &self.playback);
        subject.glance.yaw -= yaw_offset;
        let rig = &mut self.camera.rig;
        let camera = subject.film(rig, aspect, seconds);
        let is_aiming =
            subject.interpolated.state.world.player().is_up() && *rig.mode() == CameraMode::Player;
        let aim = is_aiming.then(|| {
            Aim::new(
                &subject.interpolated,
                &camera,
                subject.glance,
                rig.first_person,
            )
        });
        self.playback.controls.aim = aim.map_or(Vec3::ZERO, |aim| aim.offset);

        let staged = self.playback.director.film(Viewer {
            first_camera: camera,
            game_camera: camera,
            shake: rig.shake,
            flashes: self.flashes,
        });
        let ended = std::mem::replace(&mut self.staged, staged);
        if let Some(frame) = &self.staged {
            return (frame.camera, None);
        }
        // A designer who plays on from a finish gets the camera back smoothly. Anything else is a cut.
        if let Some(ended) = ended.filter(|ended| ended.moment == Moment::Finish)
            && self.world().progress.outcome == Outcome::Won
        {
            self.camera.rig.blend_from(ended.camera);
            return (ended.camera, None);
        }
        (camera, aim)
    }

    /// This frame's scene, for overlays to be added to.
    pub fn scene_builder(
        &self,
        look: &Look,
        camera: Camera,
        ruler: Option<Ruler>,
    ) -> SceneBuilder<'_> {
        if let Some(frame) = &self.staged {
            return frame.scene_builder(&self.meshes, look);
        }
        let mut subject = subject(self.preview.as_ref(), &self.playback);
        subject.interpolated.hides_objects = self.hides_objects;
        subject.scene_builder(&self.meshes, look, camera, ruler)
    }

    pub fn draw_rival(&self, builder: &mut SceneBuilder<'_>, color: GizmoColor) {
        if let Some(rival) = &self.rival
            && self.preview.is_none()
        {
            rival.draw(builder, self.playback.blend(), color);
        }
    }

    /// Whether the picture will change even if nothing is touched and no tick runs.
    pub fn needs_repaint(&self, scenario: &Scenario) -> bool {
        self.is_loading()
            || self.staged.is_some()
            || self.camera.rig.is_blending()
            || self.playback.controls.is_any_key_down()
            || !scenario.matches_rules(self.rules())
    }
}

fn subject<'a>(preview: Option<&'a State>, playback: &'a Playback) -> Subject<'a> {
    match preview {
        Some(state) => Subject::at_rest(InterpolatedState::at_tick(state)),
        None => Subject {
            interpolated: playback.interpolated(),
            glance: playback.glance(),
        },
    }
}
