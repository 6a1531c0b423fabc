//! The editor's window: one frame of input, play, panels and picture.

mod blit;
mod building;
mod commands;
mod dialogs;
mod errands;
mod filing;
mod fullscreen;
mod governor;
mod hints;
mod hud;
mod input;
mod menus;
mod notices;
mod panels;
mod path_dialog;
mod pins;
mod presets;
mod recordings;
mod records;
mod reloading;
mod saving;
mod screen;
mod search;
mod sound;
mod studio;
mod timeline_bar;
mod toolbar;
mod viewport;
mod visit;

pub use building::Use;
pub use commands::Command;
pub(crate) use dialogs::Dialog;
pub(crate) use filing::is_model;
pub(crate) use path_dialog::Purpose;
pub(crate) use pins::PINS;
pub(crate) use presets::{head as preset_head, offer as offer_preset, preset_list};
pub use studio::Studio;
pub(crate) use toolbar::items as menu_items;
pub(crate) use viewport::Lens;

use crate::profile::Stage;
use crate::store::{Loaded, Settings, crash};
use crate::widgets::theme;
use crate::workspaces::Workspaces;
use anyhow::{Context, Result};
use apsis_files::{FileKind, Preset, Problem, save, trace_csv};
use apsis_sim::Timeline;
use screen::Screen;
use std::path::PathBuf;

/// What the editor starts with.
#[derive(Default)]
pub struct Launch {
    /// The user's data folder.
    pub home: PathBuf,
    /// A preset as it is in its file, and as the command line changed it. With none, the last work opens.
    pub open: Option<(Loaded, Preset)>,
    /// A file of another kind, to open as if it had been dropped on the window.
    pub dropped: Option<PathBuf>,
    /// Where to write the player's path on closing.
    pub trace: Option<PathBuf>,
    pub start: Start,
}

/// What shows first. The editor waits behind a game, with the last work in it.
#[derive(Default)]
pub enum Start {
    #[default]
    Editor,
    MainMenu,
    Game(String, Box<apsis_files::Scenario>),
}

pub struct Editor {
    pub studio: Studio,
    /// The viewport is left empty, which is what a frame's cost is measured against.
    pub is_blank: bool,
    workspaces: Workspaces,
    screen: Screen,
    timeline_bar: timeline_bar::TimelineBar,
    search: String,
    title: String,
    trace: Option<PathBuf>,
}

impl Editor {
    /// `damage` is what was wrong with the settings file, if anything.
    pub fn new(
        cc: &eframe::CreationContext<'_>,
        launch: Launch,
        (settings, damage): (Settings, Option<Problem>),
    ) -> Result<Self> {
        crash::listen();
        theme::install(&cc.egui_ctx);
        cc.egui_ctx.set_zoom_factor(
            settings
                .zoom
                .filter(|zoom| (0.2..=5.0).contains(zoom))
                .unwrap_or(1.0),
        );
        let screen = Screen::new(
            cc.wgpu_render_state
                .clone()
                .context("the window has no graphics device")?,
        );
        let mut studio = Studio::new(&cc.egui_ctx, &screen.gpu, launch.home, settings)?;
        if let Some(damage) = damage {
            studio.notices.warn(damage);
        }
        studio.load_records();
        studio.open_first(launch.open);
        if let Some(path) = launch.dropped {
            studio.open_path(&path);
        }
        match launch.start {
            Start::Editor => {}
            Start::MainMenu => studio.open_main_menu(),
            Start::Game(name, scenario) => studio.visit(&name, *scenario),
        }
        Ok(Self {
            studio,
            is_blank: false,
            workspaces: Workspaces::default(),
            screen,
            timeline_bar: Default::default(),
            search: String::new(),
            title: String::new(),
            trace: launch.trace,
        })
    }

    pub fn counts(&self) -> apsis_render::Counts {
        self.screen.counts()
    }

    fn show_title(&mut self, ctx: &egui::Context) {
        let document = self.studio.work();
        let title = format!(
            "{}{} – Apsis",
            document.name,
            if document.is_unsaved() { " •" } else { "" }
        );
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(egui::ViewportCommand::Title(title));
        }
    }

    fn write_trace(&self) -> Result<()> {
        let Some(path) = &self.trace else {
            return Ok(());
        };
        let mut bodies = Vec::new();
        Timeline::replay(self.studio.game.timeline().tape(), |state| {
            bodies.push(state.world.player().body);
        });
        Ok(save(path, FileKind::Trace, trace_csv(&bodies)?)?)
    }
}

impl eframe::App for Editor {
    /// Runs while the window is minimised too.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.studio.may_close() {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(egui::ViewportCommand::Minimized(false));
        }
        self.studio.keep_unsaved_work();
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        // egui may lay a frame out twice, and the second time no time has passed.
        self.studio.elapsed = 0.0;
        if ui.current_pass_index() == 0 {
            self.studio.profile.begin(ui.input(|input| input.time));
            self.studio.hear_input();
            self.studio.follow_files();
            self.studio.end_errands();
            self.studio.play();
            self.studio.follow_sound();
            self.studio.profile.end(Stage::Tick);
        }
        if !self.studio.is_fullscreen() {
            self.panels(ui);
        }
        dialogs::show(ui, &mut self.studio);
        self.studio.run_commands();
        self.studio.follow_document();
        self.studio.profile.end(Stage::Panels);
        egui::CentralPanel::no_frame().show(ui, |ui| self.viewport(ui));
        self.studio.profile.end(Stage::Scene);

        let studio = &mut self.studio;
        if !ui.input(|input| input.pointer.any_down()) {
            studio.document.end_gesture();
        }
        studio
            .mouse
            .apply(ui.ctx(), frame.winit_window().map(|window| &**window));
        let present_mode = if studio.settings.options.vertical_sync {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::AutoNoVsync
        };
        if let Some(config) = frame
            .wgpu_surface_config()
            .filter(|config| config.present_mode != present_mode)
        {
            frame.set_wgpu_surface_config(egui_wgpu::SurfaceConfig {
                present_mode,
                ..config
            });
        }
        if studio.is_astir() {
            ui.request_repaint();
        }
        self.studio.keep_unsaved_work();
        self.show_title(ui.ctx());
    }

    fn on_exit(&mut self) {
        self.studio.close();
        self.studio.give_up_waiting_run();
        // A file that is being written is finished first.
        for errand in self.studio.errands.drain(..) {
            errand.job.wait();
        }
        if let Err(error) = self
            .write_trace()
            .and_then(|()| Ok(self.studio.write_settings()?))
        {
            eprintln!("{error:#}");
        }
    }
}

/// A panic leaves the unsaved work to be offered at the next start, and a report.
impl Drop for Editor {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.studio.close();
            crash::report(&self.studio.home, &self.screen.gpu.adapter);
        }
    }
}
