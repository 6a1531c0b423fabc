//! One frame, in order: input, ticks, panels, commands and the viewport. Also the window's closing.

use super::app::App;
use super::dialogs::{self, Dialog};
use super::requests::PendingAction;
use super::{hot_reload, input, recordings, viewport};
use crate::base::profiler::Stage;
use crate::editor::{Action, building};
use crate::input::Steering;
use crate::session::ViewportFrame;
use apsis_files::{FileKind, save, trace_csv};
use apsis_sim::{Cheats, Event, Timeline};
use egui::{Ui, ViewportCommand};

impl eframe::App for App {
    /// This runs while the window is minimised too.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) {
            self.on_close_request();
        }
        if ctx.input(|input| input.viewport().minimized == Some(true)) {
            self.sound.stop_ambience();
        }
        self.messages
            .warn_on_error(self.project.update_recovery(ctx));
    }

    fn ui(&mut self, ui: &mut Ui, window: &mut eframe::Frame) {
        let frame = self.run_frame(ui, window);
        self.draw(&frame);
    }

    fn on_exit(&mut self) {
        self.play.show_project(&mut self.project);
        self.project.close();
        self.play.discard_suspended();
        self.save_abandoned_games();
        // A file that is being written is finished first.
        for task in self.tasks.drain(..) {
            task.job.wait();
        }
        if let Err(error) = self.write_trace() {
            log::error!("{error:#}");
        }
        if let Err(problem) = self.user.save_settings() {
            log::error!("{problem}");
        }
    }
}

impl App {
    /// All of a frame but the rendering of its scene, which is returned for [`Self::draw`].
    pub fn run_frame(&mut self, ui: &mut Ui, window: &mut eframe::Frame) -> ViewportFrame {
        // egui may lay a frame out twice.
        if ui.current_pass_index() == 0 {
            self.profiler.begin_frame(ui.input(|input| input.time));
            input::route(self);
            self.poll_files();
            self.poll_tasks();
            self.run_ticks();
            self.update_sound();
            self.update_ambience();
            self.profiler.end_stage(Stage::Tick);
        }

        if !self.play.is_fullscreen() {
            let status = self.status();
            let (editor, mut cx) = self.editor_and_context();
            editor.show_panels(ui, &mut cx, &status);
        }
        if let Some(answer) = dialogs::show(
            ui,
            &mut self.messages.dialog,
            &self.project.document,
            &self.user,
        ) {
            self.on_dialog_answer(answer);
        }
        self.run_commands();
        self.sync_session();
        self.profiler.end_stage(Stage::Panels);

        let frame = egui::CentralPanel::no_frame()
            .show(ui, |ui| viewport::show(self, ui))
            .inner;
        self.run_commands();
        self.profiler.end_stage(Stage::Scene);

        self.end_frame(window);
        frame
    }

    pub fn draw(&mut self, frame: &ViewportFrame) {
        self.profiler.begin_stage();
        self.viewport.draw(frame);
        self.profiler.end_stage(Stage::Scene);
    }

    fn poll_files(&mut self) {
        if self.is_dialog_open() || self.play.is_standalone() {
            return;
        }
        let folders = hot_reload::watched_folders(&self.project, &self.user);
        if self.watcher.poll(&self.ctx, folders) {
            hot_reload::reload_changed(&mut self.files());
        }
    }

    fn poll_tasks(&mut self) {
        let results: Vec<_> = self
            .tasks
            .iter_mut()
            .filter_map(|task| task.job.latest())
            .collect();
        self.tasks.retain(|task| !task.job.is_finished());
        for command in results {
            self.run_command(command);
        }
    }

    fn run_ticks(&mut self) {
        let now = self.ctx.input(|input| input.time);
        let is_paused = self.game().session.playback.is_paused();
        let elapsed = self.clock.begin_frame(now, is_paused);
        let can_tick = self.can_tick();
        let steering = self.steering();
        let cheats = if self.play.is_fullscreen() {
            Cheats::default()
        } else {
            self.editor.options.cheats
        };

        // Shift, which flies down, is also held for clicks and drags, and to add to a selection.
        let is_selecting = self.editor.tabs.uses_shift(&self.project.selection)
            && !self.ctx.input(|input| input.pointer.secondary_down());
        let may_descend = self.play.mouse.captured
            || self.gamepad.in_use
            || (viewport::has_idle_pointer(&self.ctx) && !is_selecting);
        let session = self.play.session_mut(&mut self.project);
        session.steer_camera(&self.user.settings.options, self.clock.delta, may_descend);
        session.set_cheats(cheats);
        session.update_audience();
        let old_end = session.timeline().end();
        let mut events = Vec::new();
        if can_tick && !session.is_setting_the_stage() {
            events = session.playback.advance(elapsed, steering);
        }
        for cue in session.playback.director.take_cues() {
            self.sound.play_cue(cue);
        }
        if !session.playback.is_paused() && !session.playback.is_watching() {
            session.recorded_path = None;
        }
        if session.timeline().end() + apsis_sim::ticks(1.0) < old_end {
            let text = "The rest of the tape was set aside.".to_owned();
            self.messages
                .toasts
                .info_with_button(text, "Bring it back", Action::RestoreLastTake);
        }
        if can_tick {
            self.on_game_events(&events);
        }
    }

    /// Whether the player has a mouse or a stick to turn the view with.
    pub(super) fn can_look(&self) -> bool {
        self.play.mouse.captured || self.gamepad.in_use
    }

    pub(super) fn steering(&self) -> Steering {
        self.game().session.steering(self.can_look())
    }

    /// The game waits for its level, and behind a dialog or the pause menu.
    pub(super) fn can_tick(&self) -> bool {
        let game = self.game();
        game.session.is_playable(game.scenario)
            && !self.is_dialog_open()
            && !self.play.is_in_pause_menu()
    }

    pub(super) fn on_game_events(&mut self, events: &[Event]) {
        let game = self.play.game(&self.project);
        let session = game.session;
        let camera = session.camera.rig.camera();
        // A cutscene has its own sounds, and what the game does behind one is not seen.
        if session.staged().is_none() && !session.playback.director.holds_game() {
            self.sound.play_events(events, session.state(), &camera);
            if !session.playback.is_paused() && !session.playback.is_watching() {
                self.sound.play_footsteps(events, session.state(), &camera);
            }
        }
        self.records.on_events(game, events);
        if let Some(run) = self.records.take_finished_run() {
            let home = self.user.home.clone();
            self.tasks
                .push(recordings::keep_if_best(&self.ctx, home, run));
        }
    }

    fn update_sound(&mut self) {
        let settings = &self.user.settings;
        let music = if self.play.is_in_main_menu() {
            Some("menu")
        } else if self.play.is_fullscreen() || settings.music_while_editing {
            self.game().session.music()
        } else {
            None
        };
        if self.sound.update(settings.volumes, music) {
            let text = "No sound device was found. Sound starts when one is plugged in.";
            self.messages.toasts.info(text.to_owned());
        }
    }

    fn update_ambience(&mut self) {
        let game = self.play.game(&self.project);
        if !self.can_tick() || game.session.playback.is_paused() || self.play.is_in_main_menu() {
            self.sound.stop_ambience();
            return;
        }
        let (state, camera) = match game.session.staged() {
            Some(frame) => (&frame.state, frame.camera),
            None => (game.session.state(), game.session.camera.rig.camera()),
        };
        let now = self.ctx.input(|input| input.time);
        self.sound
            .play_ambience(now, state, &game.scenario.look, &camera);
    }

    /// Brings the session on screen up to date with its scenario.
    pub(super) fn sync_session(&mut self) {
        let scenario = self.play.game(&self.project).scenario;
        self.height_map_warnings
            .update(scenario, &mut self.messages.toasts);
        if let Some(game) = self.play.standalone_mut() {
            self.messages
                .report_imports(game.session.sync_models(&game.scenario));
            game.session.sync(&game.scenario);
            return;
        }
        let project = &mut self.project;
        self.messages
            .report_imports(project.session.sync_models(project.document.scenario()));
        for import in project.take_ended_imports() {
            let (_, mut cx) = self.editor_and_context();
            building::place_imported_model(&mut cx, import.path, import.role);
        }
        self.project.sync_session();
    }

    /// Whether another frame is needed even if nothing is touched.
    pub(super) fn needs_repaint(&self) -> bool {
        let game = self.game();
        let is_running = !game.session.playback.is_paused() && !self.is_dialog_open();
        // A gamepad has to be polled, so fullscreen play never rests, even in a menu.
        is_running
            || self.play.is_fullscreen()
            || !self.tasks.is_empty()
            || !self.commands.is_empty()
            || game.session.needs_repaint(game.scenario)
    }

    fn end_frame(&mut self, window: &mut eframe::Frame) {
        if !self.ctx.input(|input| input.pointer.any_down()) {
            let is_eroding = self.project.session.meshing_progress().is_some();
            self.project.document.release_gesture(is_eroding);
        }
        self.play
            .mouse
            .apply(&self.ctx, window.winit_window().map(|window| &**window));
        set_vertical_sync(window, self.user.settings.options.vertical_sync);
        self.save_abandoned_games();
        for problem in self.records.take_problems() {
            self.messages.toasts.warn(problem);
        }
        if self.needs_repaint() {
            self.ctx.request_repaint();
        }
        self.messages
            .warn_on_error(self.project.update_recovery(&self.ctx));

        let title = format!("{} – Apsis", self.project.document.title());
        if title != self.window_title {
            self.window_title.clone_from(&title);
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn save_abandoned_games(&mut self) {
        for game in self.play.take_abandoned() {
            self.tasks.push(recordings::save_to_trash(
                &self.ctx,
                &self.user.home,
                game.view(),
            ));
        }
    }

    fn on_close_request(&mut self) {
        self.play.show_project(&mut self.project);
        if self.project.may_close || !self.project.document.is_unsaved() {
            self.project.may_close = true;
            return;
        }
        self.messages.dialog = Some(Dialog::Unsaved(PendingAction::Quit));
        self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        self.ctx
            .send_viewport_cmd(ViewportCommand::Minimized(false));
    }

    fn write_trace(&self) -> anyhow::Result<()> {
        let Some(path) = &self.trace else {
            return Ok(());
        };
        let mut bodies = Vec::new();
        Timeline::replay(self.project.session.timeline().tape(), |state| {
            bodies.push(state.world.player().pawn.body);
        });
        Ok(save(path, FileKind::Trace, trace_csv(&bodies)?)?)
    }
}

fn set_vertical_sync(window: &mut eframe::Frame, on: bool) {
    let present_mode = if on {
        wgpu::PresentMode::AutoVsync
    } else {
        wgpu::PresentMode::AutoNoVsync
    };
    if let Some(config) = window.wgpu_surface_config()
        && config.present_mode != present_mode
    {
        window.set_wgpu_surface_config(egui_wgpu::SurfaceConfig {
            present_mode,
            ..config
        });
    }
}
