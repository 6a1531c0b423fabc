//! Everything that the panels share: the document, the game that follows it, and the camera.

use super::filing::Files;
use super::fullscreen::Fullscreen;
use super::notices::Notices;
use super::{Command, Dialog};
use crate::builtin::{self, FIRST_SCENARIO};
use crate::document::Document;
use crate::loading::Loading;
use crate::play::{Game, Mouse, Steering};
use crate::profile::Profile;
use crate::store::{Kept, Library, LiveShaders, Settings, Statistics};
use crate::things::Thing;
use crate::thumbnails::Thumbnails;
use crate::workspaces::{Reaching, Tab};
use anyhow::Result;
use apsis_audio::Speaker;
use apsis_files::Scenario;
use apsis_present::{Props, Rig, Shot};
use apsis_render::Gpu;
use apsis_sim::{Event, Happening, Level, Rules, View};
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
    pub tab: Tab,
    /// What the Level workspace edits.
    pub selected: Option<Thing>,
    pub(crate) reaching: Reaching,
    pub shaders: LiveShaders,
    pub profile: Profile,
    pub(crate) thumbnails: Thumbnails,
    pub(crate) gpu: Gpu,
    /// The open work, while another game is played in its place.
    pub(super) parked: Option<Box<super::visit::Parked>>,
    pub(super) speaker: Speaker,
    /// Whether the user knows that there is no sound device.
    pub(super) silent: bool,
    pub(crate) pins: super::pins::Pins,
    pub(super) recorded: Option<super::recordings::Recorded>,
    pub(super) errands: Vec<super::errands::Errand>,
    pub(crate) ctx: egui::Context,
    pub(crate) home: PathBuf,
    pub(crate) settings: Settings,
    pub(crate) props: Props,
    pub(crate) loading: Loading,
    pub(crate) notices: Notices,
    pub(crate) dialog: Option<Dialog>,
    /// The planet that the Planet workspace edits.
    pub(crate) planet: usize,
    pub(crate) free_camera: bool,
    /// The tick under the pointer, in the timeline or a plot.
    pub(crate) hovered_tick: Option<u32>,
    /// Real seconds since the last frame.
    pub(crate) elapsed: f32,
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
    /// Whether the last finished run set a record.
    pub(super) new_best: bool,
    statistics: Statistics,
    /// The course that some rules amount to, which is slow to find.
    course: Option<(Arc<Rules>, String)>,
    last_frame: Option<f64>,
}

impl Studio {
    pub(super) fn new(ctx: &egui::Context, gpu: &Gpu, home: PathBuf, settings: Settings) -> Result<Self> {
        let (library, mut notices) = (Library::open(&home), Notices::new(ctx));
        let (statistics, damage) = Statistics::load(&home);
        damage.into_iter().for_each(|damage| notices.warn(damage));
        let scenario: Scenario = builtin::part(FIRST_SCENARIO)?;
        Ok(Self {
            game: Game::new(scenario.rules(Arc::default())),
            rig: Rig::new(scenario.layout.player.view == View::First),
            document: Document::new(FIRST_SCENARIO.to_owned(), None, scenario, |part| library.name_of(part)),
            files: Files::new(&home),
            shaders: LiveShaders::open(&home),
            props: builtin::props()?,
            ctx: ctx.clone(),
            library,
            home,
            settings,
            notices,
            statistics,
            mouse: Mouse::default(),
            tab: Tab::Jump,
            selected: None,
            reaching: Reaching::default(),
            thumbnails: Thumbnails::new(ctx, gpu),
            gpu: gpu.clone(),
            parked: None,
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
            elapsed: 0.0,
            keep_feel: false,
            commands: Vec::new(),
            after_typing: Vec::new(),
            fullscreen: None,
            frame_time: 1.0 / 60.0,
            new_best: false,
            course: None,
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
        let scenario = document.scenario();
        self.loading.start_over(&mut self.props);
        self.game = Game::new(scenario.rules(self.loading.hulls.clone()));
        self.rig = Rig::new(scenario.layout.player.view == View::First);
        (self.document, self.planet, self.free_camera) = (document, 0, false);
        (self.selected, self.arriving, self.recorded) = (None, Vec::new(), None);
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
            self.rig.fly(self.game.controls.take_flight() * FLYING_SPEED * self.elapsed, up);
        }
        if self.dialog.is_none() && !self.is_in_pause_menu() {
            let events = self.game.advance(elapsed, self.steering());
            self.hear_events(&events);
        }
        self.recorded.take_if(|_| !self.game.is_paused() && !self.game.is_watching());
    }

    pub(super) fn hear_events(&mut self, events: &[Event]) {
        self.sound_events(events);
        let progress = self.game.timeline().world().progress.clone();
        if events.iter().any(|event| event.what == Happening::Won) {
            let course = self.course();
            let entered = (!progress.tuned && progress.clock > 0)
                .then(|| self.statistics.enter(&self.home, &course, progress.clock));
            self.new_best =
                entered.and_then(|entered| entered.map_err(|problem| self.notices.warn(problem)).ok()).unwrap_or(false);
        }
    }

    fn course(&mut self) -> String {
        self.course.take_if(|(rules, _)| !Arc::ptr_eq(rules, self.game.rules()));
        self.course.get_or_insert_with(|| (self.game.rules().clone(), self.document.scenario().course_id())).1.clone()
    }

    /// The best time on this level with this feel, in ticks.
    pub fn best_time(&mut self) -> Option<u32> {
        let course = self.ctx.dragged_id().is_none().then(|| self.course())?;
        self.statistics.best_times.get(&course).copied()
    }

    /// Hands any edit to the game, and keeps the meshes in step.
    pub(crate) fn follow_document(&mut self) {
        for problem in self.loading.follow_models(&self.ctx, self.document.scenario(), &mut self.props) {
            self.notices.warn(problem);
        }
        self.place_arrivals();
        let (scenario, rules) = (self.document.scenario(), self.game.rules().clone());
        self.selected = self.selected.filter(|thing| thing.exists(&scenario.layout));
        let same_layout = *rules.layout == scenario.layout;
        if !same_layout || rules.feel != scenario.feel || rules.hulls != self.loading.hulls {
            self.keep_feel |= rules.feel != scenario.feel;
            if scenario.layout.player.view != rules.layout.player.view
                && self.rig.first_person != (scenario.layout.player.view == View::First)
            {
                self.rig.switch_person();
            }
            let layout = if same_layout { rules.layout.clone() } else { Arc::new(scenario.layout.clone()) };
            self.game.set_rules(Rules { feel: scenario.feel.clone(), layout, hulls: self.loading.hulls.clone() });
        }
        self.planet = self.planet.min(scenario.layout.planets.len().saturating_sub(1));
        self.loading.follow_planets(&self.ctx, &self.game.timeline().now().level, &mut self.props);
    }

    /// Whether a model is being imported, terrain built or a file written.
    pub fn is_working(&self) -> bool {
        self.loading.importing().is_some() || self.loading.meshing().is_some() || !self.errands.is_empty()
    }

    /// Whether another frame is needed without anything being touched.
    pub(super) fn is_astir(&self) -> bool {
        let running = !self.game.is_paused() && self.dialog.is_none() && !self.is_in_pause_menu();
        let edited = self.game.rules().feel != self.document.scenario().feel
            || *self.game.rules().layout != self.document.scenario().layout;

        running
            || self.is_working()
            || self.rig.is_gliding()
            || self.game.controls.is_any_key_down()
            || !self.commands.is_empty()
            || edited
    }
}
