//! Everything that the panels share: the document, the game that follows it, and the camera.

use super::filing::Files;
use super::fullscreen::Fullscreen;
use super::notices::Notices;
use super::{Command, Dialog};
use crate::builtin::{self, FIRST_SCENARIO};
use crate::document::Document;
use crate::loading::Loading;
use crate::play::{Game, Mouse, Pad, Steering};
use crate::profile::Profile;
use crate::store::{Library, LiveShaders, Settings};
use crate::things::Thing;
use crate::thumbnails::Thumbnails;
use crate::workspaces::{Reaching, Tab};
use anyhow::Result;
use apsis_audio::Speaker;
use apsis_files::Scenario;
use apsis_present::{Props, Rig, Shot};
use apsis_render::Gpu;
use apsis_sim::{Event, Happening, Level, Shelter, View};
use std::path::PathBuf;
use std::sync::Arc;

/// The free camera's speed, in metres a second.
const FLYING_SPEED: f32 = 16.0;

pub struct Studio {
    pub document: Document,
    pub game: Game,
    pub library: Library,
    pub rig: Rig,
    pub mouse: Mouse,
    pub pad: Pad,
    pub records: super::records::Records,
    /// What the toolbar asks for.
    pub shelter: Shelter,
    pub(super) hud: super::hud::Memory,
    pub tab: Tab,
    /// What the Level workspace edits.
    pub selected: Option<Thing>,
    pub reaching: Reaching,
    pub shaders: LiveShaders,
    pub profile: Profile,
    pub(crate) thumbnails: Thumbnails,
    pub gpu: Gpu,
    /// The open work, while another game is played in its place.
    pub(super) parked: Option<Box<super::visit::Parked>>,
    /// A game that was begun from the menu, and left.
    pub(super) waiting: Option<Box<super::visit::Parked>>,
    pub(super) speaker: Speaker,
    /// Whether the user knows that there is no sound device.
    pub(super) silent: bool,
    pub(crate) pins: super::pins::Pins,
    pub(super) recorded: Option<super::recordings::Recorded>,
    pub(super) errands: Vec<super::errands::Errand>,
    pub(crate) ctx: egui::Context,
    pub(crate) home: PathBuf,
    pub settings: Settings,
    pub(crate) props: Props,
    pub(crate) loading: Loading,
    pub(crate) notices: Notices,
    pub(crate) dialog: Option<Dialog>,
    /// The planet that the Planet workspace edits.
    pub(crate) planet: usize,
    pub(crate) free_camera: bool,
    /// The tick under the pointer, in the timeline or a plot.
    pub(crate) hovered_tick: Option<u32>,
    /// The level that the viewport shows, when that is not the game's.
    pub(super) previewed: Option<Arc<Level>>,
    /// Real seconds since the last frame.
    pub(crate) elapsed: f32,
    /// The same, kept for the start of the next frame.
    pub(super) last_elapsed: f32,
    /// The open scenario's first planet is being generated, and an empty game stands in.
    pub(super) awaited: bool,
    pub(super) keep_feel: bool,
    /// F was pressed, and the viewport has yet to act on it.
    pub(super) framing: bool,
    /// Models that go into the level once they have loaded.
    pub(super) arriving: Vec<(String, super::Use)>,
    pub(super) commands: Vec<Command>,
    /// Commands whose keys were pressed while a field was being typed in.
    pub(super) after_typing: Vec<Command>,
    pub(super) files: Files,
    pub(super) fullscreen: Option<Fullscreen>,
    /// The mean time of recent frames, in seconds.
    pub(super) frame_time: f32,
    last_frame: Option<f64>,
}

impl Studio {
    pub(super) fn new(
        ctx: &egui::Context,
        gpu: &Gpu,
        home: PathBuf,
        settings: Settings,
    ) -> Result<Self> {
        let library = Library::open(&home);
        let notices = Notices::new(ctx);
        let scenario: Scenario = builtin::part(FIRST_SCENARIO)?;
        Ok(Self {
            game: Game::new(scenario.rules(Arc::default())),
            rig: Rig::new(scenario.layout.player.view == View::First),
            document: Document::new(FIRST_SCENARIO.to_owned(), None, scenario, |part| {
                library.name_of(part)
            }),
            files: Files::new(&home, &settings),
            shaders: LiveShaders::open(&home),
            props: builtin::props()?,
            ctx: ctx.clone(),
            library,
            home,
            settings: Settings {
                options: settings.options.within_limits(),
                ..settings
            },
            notices,
            records: Default::default(),
            pad: Pad::open(),
            shelter: Shelter::default(),
            hud: Default::default(),
            last_elapsed: 0.0,
            awaited: false,
            mouse: Mouse::default(),
            tab: Tab::Jump,
            selected: None,
            reaching: Reaching::default(),
            thumbnails: Thumbnails::new(ctx, gpu),
            gpu: gpu.clone(),
            parked: None,
            waiting: None,
            speaker: Speaker::start(builtin::recipes()?),
            silent: false,
            profile: Profile::default(),
            pins: Default::default(),
            recorded: None,
            errands: Vec::new(),
            framing: false,
            arriving: Vec::new(),
            loading: Loading::default(),
            dialog: None,
            planet: 0,
            free_camera: false,
            hovered_tick: None,
            previewed: None,
            elapsed: 0.0,
            keep_feel: false,
            commands: Vec::new(),
            after_typing: Vec::new(),
            fullscreen: None,
            frame_time: 1.0 / 60.0,

            last_frame: None,
        })
    }

    /// The command runs once the panels have been drawn, so that it sees a value that was being typed.
    pub fn order(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// The level of the tick that is shown.
    pub(crate) fn level(&self) -> &Level {
        &self.game.timeline().now().level
    }

    /// Starts a new game on another document.
    pub(super) fn adopt(&mut self, document: Document) {
        if let Some(path) = &self.document.path {
            self.notices.withdraw(path);
        }
        let scenario = document.scenario();
        self.loading.start_over(&mut self.props);
        let ready =
            self.loading
                .once_ready(&self.ctx, scenario.rules(self.loading.hulls.clone()), 0);
        self.awaited = ready.is_none();
        self.game = Game::new(ready.unwrap_or_default());
        self.rig = Rig::new(scenario.layout.player.view == View::First);
        self.document = document;
        self.planet = 0;
        self.free_camera = false;
        self.selected = None;
        self.arriving = Vec::new();
        self.recorded = None;
        self.previewed = None;
    }

    pub(super) fn steering(&self) -> Steering {
        match self.rig.shot() {
            Shot::Free => Steering::Flying,
            Shot::Side { .. } => Steering::Sideways,
            _ if self.mouse.captured => Steering::Mouse,
            _ => Steering::Keys,
        }
    }

    /// Runs the ticks that are due.
    pub(super) fn play(&mut self) {
        let now = self.ctx.input(|input| input.time);
        let elapsed = self.last_frame.map_or(0.0, |last| now - last);
        self.last_frame = Some(now);
        // The frame that ends an idle spell has no time of its own.
        self.elapsed = (elapsed as f32).min(if self.game.is_paused() { 0.05 } else { 0.25 });
        if !self.game.is_paused() && elapsed > 0.0 {
            self.frame_time += (self.elapsed - self.frame_time) * 0.1;
        }
        if self.steering() == Steering::Flying {
            let up = self.level().up(self.rig.camera().eye);
            self.rig.fly(
                self.game.controls.take_flight() * FLYING_SPEED * self.elapsed,
                up,
            );
        }
        self.last_elapsed = self.elapsed;
        self.rig.fov = self.settings.options.field_of_view;
        self.rig.shake = self.settings.options.shake;
        self.game.shelter = match self.rig.shot() {
            _ if self.is_fullscreen() => Shelter::default(),
            Shot::Orbit { .. } => Shelter {
                invulnerable: true,
                frozen: true,
            },
            _ => self.shelter,
        };
        if !self.is_held() {
            let end = self.game.timeline().end();
            let events = self.game.advance(elapsed, self.steering());
            self.hear_events(&events);
            if self.game.timeline().end() + apsis_sim::ticks(1.0) < end {
                self.notices.offer(
                    "The rest of the tape was set aside.".to_owned(),
                    "Bring it back",
                    Command::BringBackTake,
                );
            }
        }
        self.recorded
            .take_if(|_| !self.game.is_paused() && !self.game.is_watching());
    }

    pub(super) fn hear_events(&mut self, events: &[Event]) {
        self.sound_events(events);
        if events.iter().any(|event| {
            matches!(
                event.what,
                Happening::Won | Happening::Lost | Happening::Drew
            )
        }) {
            self.enter_run();
        }
    }

    pub(super) fn is_awaiting_models(&self) -> bool {
        self.loading
            .lacks_colliders(&self.document.scenario().layout)
    }

    /// The game waits for its level, and behind a dialog or the pause menu.
    pub(super) fn is_held(&self) -> bool {
        self.awaited
            || self.is_awaiting_models()
            || self.loading.refusal.is_some()
            || self.dialog.is_some()
            || self.is_in_pause_menu()
    }

    /// Hands any edit to the game, and keeps the meshes in step.
    pub(crate) fn follow_document(&mut self) {
        let problems =
            self.loading
                .follow_models(&self.ctx, self.document.scenario(), &mut self.props);
        for problem in self.loading.outdated.drain(..) {
            self.notices.withdraw(problem.file.as_ref());
        }
        for problem in problems {
            self.notices.warn(problem);
        }
        self.place_arrivals();
        let scenario = self.document.scenario();
        let rules = self.game.rules().clone();
        self.selected = self.selected.filter(|thing| thing.exists(&scenario.layout));
        let stage = self.game.timeline().world().progress.stage;
        let edited = (!scenario.plays_by(&rules) || self.loading.has_new_hulls()).then(|| {
            scenario
                .rules(self.loading.hulls_for(&scenario.layout))
                .sharing(&rules)
        });
        match edited.and_then(|edited| self.loading.once_ready(&self.ctx, edited, stage)) {
            Some(edited) if std::mem::take(&mut self.awaited) => {
                self.planet = apsis_sim::expedition::order(&edited.layout)
                    .first()
                    .copied()
                    .unwrap_or(0);
                self.game = Game::new(edited);
            }
            // A game that has waited for its models starts with them, as it does on the command line.
            Some(edited) if self.game.timeline().end() == 0 && scenario.plays_by(&rules) => {
                self.game.start_over(edited);
            }
            Some(edited) => {
                let view = edited.layout.player.view;
                if view != rules.layout.player.view
                    && self.rig.first_person != (view == View::First)
                {
                    self.rig.switch_person();
                }
                self.game.set_rules(edited);
            }
            None => self.awaited &= !scenario.plays_by(&rules),
        }
        self.planet = self
            .planet
            .min(scenario.layout.planets.len().saturating_sub(1));
        let shown = self
            .previewed
            .as_ref()
            .unwrap_or(&self.game.timeline().now().level);
        self.loading.follow_planets(
            &self.ctx,
            &self.gpu,
            shown,
            self.rig.camera().eye,
            &mut self.props,
        );
    }

    /// Whether a model is being imported, terrain built or a file written.
    pub fn is_working(&self) -> bool {
        self.loading.importing().is_some()
            || self.loading.meshing().is_some()
            || !self.errands.is_empty()
            || self.awaited
    }

    /// Whether another frame is needed without anything being touched.
    pub(super) fn is_astir(&self) -> bool {
        // A gamepad has to be asked, so a menu never rests.
        let running = !self.game.is_paused() && self.dialog.is_none() || self.is_fullscreen();
        let edited = !self.document.scenario().plays_by(self.game.rules());

        running
            || self.is_working()
            || self.rig.is_gliding()
            || self.game.controls.is_any_key_down()
            || !self.commands.is_empty()
            || edited
    }
}
