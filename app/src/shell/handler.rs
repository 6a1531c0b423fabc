//! Carries out the editor's commands, the menus' requests and the dialogs' answers.

use super::app::App;
use super::dialogs::{Dialog, DialogAnswer};
use super::name_dialog::{NameDialog, NameTarget};
use super::path_dialog::{PathDialog, PathPurpose};
use super::requests::{PendingAction, SaveRequest, SaveTarget};
use super::{gamepad, godot_export, height_maps, hot_reload, opening, presets, recordings, saving};
use crate::document::objects::ModelRole;
use crate::editor::{
    self, Action, BackgroundTask, BoundingSphere, CameraCommand, Command, PlaybackCommand,
    PresetCommand, Tabs, selection_edits,
};
use crate::game::{MenuRequest, Page, StandaloneGame, backdrop};
use crate::storage::{self, LoadedPreset, Origin, PresetEntry, SettingChange, name_of_file};
use apsis_files::{Pack, Recording, Scenario};
use apsis_lab::AutoJump;
use std::path::{Path, PathBuf};

impl App {
    /// Runs the queued commands, and any that they send.
    pub(super) fn run_commands(&mut self) {
        while let Some(command) = self.commands.pop() {
            // A command must see every edit that was made before it.
            self.sync_session();
            self.run_command(command);
        }
    }

    /// The same, before the first frame: the scenario that a command replaces need not be meshed.
    pub(super) fn run_commands_without_sync(&mut self) {
        while let Some(command) = self.commands.pop() {
            self.run_command(command);
        }
    }

    /// Carries out a command at once.
    pub fn run_command(&mut self, command: Command) {
        self.ctx.request_repaint();
        match command {
            Command::Action(action) => self.run_action(action),
            Command::Playback(command) => self.run_playback_command(command),
            Command::Camera(command) => self.run_camera_command(command),
            Command::Preset(command, entry) => self.run_preset_command(command, entry),
            Command::ChangeSetting(change) => {
                // The others are written on closing. A crash should not bring dismissed hints back.
                let saves_now = matches!(change, SettingChange::HintsSeen(_));
                self.user.settings.apply(change);
                if saves_now {
                    self.files().save_settings();
                }
            }

            Command::ShowWorkspace(name) => self.switch_workspace(|tabs| tabs.show_named(name)),
            Command::ShowWorkspaceFor(kind) => {
                self.switch_workspace(|tabs| tabs.show_editor_of(kind));
            }
            Command::CaptureMouse => self.play.mouse.captured = true,

            Command::OpenFile(path) if self.plays_on_opening(&path) => self.play_pack(&path),
            Command::OpenFile(path) => {
                self.play.show_project(&mut self.project);
                opening::open_file(&mut self.files(), &path);
            }
            Command::SavePartAs(slot) => self.ask_name(NameTarget::Save(SaveTarget::Part(slot))),
            Command::Export(export) => self.ask_path(PathPurpose::Export(export)),
            Command::ExportToGodot => {
                let document = &self.project.document;
                self.ask_path(PathPurpose::ExportToGodot {
                    name: document.name.clone(),
                    scenario: Box::new(document.scenario().clone()),
                });
            }
            Command::ConfirmGodotUpdate(update) => {
                self.messages.dialog = Some(Dialog::ConfirmGodotUpdate(update));
            }
            Command::ShowFolder(folder) => presets::show_folder(&mut self.messages, &folder),
            Command::EditShader(name) => presets::edit_shader(&mut self.files(), &name),
            Command::ResetShader(name) => presets::reset_shader(&mut self.files(), &name),

            Command::ChooseModel(role) => self.ask_path(PathPurpose::ImportModel(role)),
            Command::ImportModel(path, role) => {
                opening::import_model(&mut self.files(), &path, role);
            }
            Command::ReloadModel(path) => self.project.session.models.reload(&path),
            Command::CancelImports => self.project.session.models.cancel(),

            Command::ChooseHeightMap(target) => self.ask_path(PathPurpose::ImportHeightMap(target)),
            Command::UseHeightMap(path, target) => {
                height_maps::place(&mut self.files(), path, target);
            }
            Command::ChooseSceneryModel(target) => {
                self.ask_path(PathPurpose::ImportScenery(target));
            }

            Command::PinFeel(index) => self.project.pin_feel(index),
            Command::UnpinFeels => self.project.pins = Default::default(),

            Command::StartGame { name, scenario } => self.start_game(name, *scenario),
            Command::SaveSuspendedRun => {
                if let Some(game) = self.play.suspended() {
                    self.ask_path(PathPurpose::save_recording(game.view()));
                }
            }
            Command::DiscardSuspendedRun => self.play.discard_suspended(),
            Command::ShowRecording {
                file,
                recording,
                expected,
            } => {
                if *self.game().scenario == *expected && !self.play.is_standalone() {
                    recordings::show(&mut self.files(), &file, *recording);
                } else {
                    self.messages.toasts.warn(recordings::NOT_OPENED);
                }
            }
            Command::RunKept(time) => self.on_run_kept(time),

            Command::StartTask(task) => self.tasks.push(task),
            Command::Notify(text) => self.messages.toasts.info(text),
            Command::NotifyTrashed(text) => self.messages.notify_trashed(text),
            Command::Warn(text) => self.messages.toasts.warn(text),
            Command::ShowError { title, text } => self.messages.show_error(title, text),
            Command::PlaySound(sound) => self.sound.play(sound),
            Command::PlayCue(cue) => self.sound.play_cue(cue),
        }
    }

    fn run_action(&mut self, action: Action) {
        let keep_feel = self.editor.options.keep_feel;
        let is_fullscreen = self.play.is_fullscreen();
        let session = self.play.session_mut(&mut self.project);
        let playback = &mut session.playback;
        match action {
            Action::NewFlatLevel => self.close_document_for(PendingAction::New {
                on_planet: false,
                keep_feel,
            }),
            Action::NewPlanetLevel => self.close_document_for(PendingAction::New {
                on_planet: true,
                keep_feel,
            }),
            Action::Quit => self.close_document_for(PendingAction::Quit),
            Action::Open => self.ask_path(PathPurpose::Open),
            Action::ImportModel => self.ask_path(PathPurpose::ImportModel(ModelRole::New)),
            Action::Save => self.save(None),
            Action::SaveAs => self.ask_name(NameTarget::Save(SaveTarget::Scenario(None))),
            Action::SaveRecording => self.ask_path(PathPurpose::save_recording(self.game())),
            Action::WatchBestRun => self.watch_author(),
            Action::ShowDataFolder => {
                presets::show_folder(&mut self.messages, &self.user.library.folder());
            }
            Action::ShowTrash => {
                presets::show_folder(&mut self.messages, &storage::trash(&self.user.home).0);
            }
            Action::RestorePreset => presets::restore(&mut self.files()),

            Action::Undo => {
                if let Some(step) = self.project.document.undo() {
                    self.messages.toasts.info(format!("Undid: {step}"));
                }
            }
            Action::Redo => {
                if let Some(step) = self.project.document.redo() {
                    self.messages.toasts.info(format!("Redid: {step}"));
                }
            }
            Action::Cut
            | Action::Copy
            | Action::Paste
            | Action::Duplicate
            | Action::Delete
            | Action::SelectAll
            | Action::Group
            | Action::Ungroup
            | Action::Rename
            | Action::Hide
            | Action::ShowAll
            | Action::Lock => self.edit_selection(action),
            Action::SwapFeels => {
                if let Some(message) = self.project.swap_feels() {
                    self.messages.toasts.info(message);
                }
            }
            Action::Search => editor::focus_search(&self.ctx),
            Action::ShowControls => self.messages.dialog = Some(Dialog::Controls),

            Action::PlayOrPause if is_fullscreen => self.menu_back(),
            Action::PlayOrPause if playback.is_paused() => playback.resume(),
            Action::PlayOrPause => playback.pause(),
            Action::StepBack => playback.seek(playback.timeline().tick().saturating_sub(1)),
            Action::StepForward => self.step_forward(),
            Action::WatchTape if playback.is_watching() => playback.pause(),
            Action::WatchTape => playback.watch(),
            Action::RestoreLastTake => {
                playback.restore_take(playback.dropped_takes().len().saturating_sub(1));
            }
            Action::Restart => self.restart_at_a_press(),

            Action::ToggleFullscreen if is_fullscreen => {
                self.play.return_to_editor(&mut self.project);
            }
            Action::ToggleFullscreen => self.play.enter_fullscreen(&mut self.project),
            Action::MainMenu => self.open_main_menu(),
            Action::ResumeRun => self.play.resume_suspended(&mut self.project),
            Action::SwitchPerson => {
                session.camera.is_free = false;
                session.camera.rig.toggle_first_person();
            }
            Action::ToggleFreeCamera => session.camera.is_free = !session.camera.is_free,
            Action::Frame => self.frame_focus(),
        }
    }

    fn edit_selection(&mut self, action: Action) {
        if self.editor.tabs.is_editing_level() {
            selection_edits::run(&mut self.editor_and_context().1, action);
        } else if action == Action::Delete {
            let (editor, mut cx) = self.editor_and_context();
            editor.tabs.active().delete_selection(&mut cx);
        }
    }

    fn run_playback_command(&mut self, command: PlaybackCommand) {
        let playback = &mut self.project.session.playback;
        match command {
            PlaybackCommand::Resume => playback.resume(),
            PlaybackCommand::Pause => playback.pause(),
            PlaybackCommand::Seek(tick) => playback.seek(tick),
            PlaybackCommand::SetSpeed(speed) => playback.speed = speed,
            PlaybackCommand::SetAutoJump(running) => {
                playback.auto_jump = running.map(AutoJump::new);
            }
            PlaybackCommand::Apply(change) => playback.apply(change),
            PlaybackCommand::KeepTake => playback.keep_take(),
            PlaybackCommand::RestoreTake(index) => playback.restore_take(index),
        }
    }

    fn run_camera_command(&mut self, command: CameraCommand) {
        let session = &mut self.project.session;
        match command {
            CameraCommand::Attach => session.camera.is_free = false,
            CameraCommand::KeepInView(point) => {
                let up = session.level().world_up(point);
                if session.camera.is_free {
                    session.camera.rig.keep_in_view(point, up);
                }
            }
            CameraCommand::Frame { center, radius } => {
                let up = session.level().world_up(center);
                session.camera.is_free = true;
                session.camera.rig.frame_sphere(center, radius, up);
            }
            CameraCommand::LookToward {
                direction,
                field_of_view,
            } => {
                let up = session.up_at_camera();
                session.camera.rig.look_along(direction, up, field_of_view);
                session.camera.is_free = true;
            }
            CameraCommand::ShowFlatView { view, center } => {
                let up = session.level().world_up(center);
                session.camera.show_flat_view(view, center, up);
            }
            CameraCommand::LeaveFlatView => session.camera.leave_flat_view(),
        }
    }

    fn run_preset_command(&mut self, command: PresetCommand, entry: PresetEntry) {
        let keep_feel = self.editor.options.keep_feel;
        match command {
            PresetCommand::Open => match entry.load() {
                Ok(loaded) => opening::open_preset(&mut self.files(), loaded, keep_feel),
                Err(problems) => self
                    .messages
                    .show_error("This preset cannot be opened", problems),
            },
            PresetCommand::Duplicate => presets::duplicate(&mut self.files(), &entry),
            PresetCommand::Rename => self.ask_name(NameTarget::Rename(entry)),
            PresetCommand::Delete => presets::delete(&mut self.files(), &entry),
        }
    }

    pub(super) fn on_menu_request(&mut self, request: MenuRequest) {
        match request {
            MenuRequest::Back => self.menu_back(),
            MenuRequest::Restart => self.restart(),
            MenuRequest::SaveRecording => self.commands.send(Action::SaveRecording),
            MenuRequest::WatchBestRun => self.commands.send(Action::WatchBestRun),
            MenuRequest::GoToStation(index) => {
                let session = self.session_mut();
                let change = session.state().move_to_checkpoint(index);
                session.playback.apply(change);
                self.play.show_menu(None, &mut self.project);
            }
            MenuRequest::UseFeel(entry) => self.use_feel(entry),
            MenuRequest::Start { name, scenario } => self.start_game(name, *scenario),
            MenuRequest::StartPack { path, scenario } => self.start_pack(&path, *scenario),
            MenuRequest::ReportUnplayable(why) => self
                .messages
                .show_error("This scenario cannot be played", why),
            MenuRequest::OpenPack => self.commands.send(Action::Open),
            MenuRequest::ResumeRun => self.commands.send(Action::ResumeRun),
            MenuRequest::MainMenu => self.commands.send(Action::MainMenu),
            MenuRequest::Cards => {
                let name = self.game().name.to_owned();
                self.open_main_menu();
                if let Some(menus) = self.play.menus_mut() {
                    menus.open_cards_at(name);
                }
            }
            MenuRequest::Editor => {
                if self.gamepad.in_use {
                    self.messages.toasts.info(gamepad::WAY_BACK.to_owned());
                }
                self.commands.send(Action::ToggleFullscreen);
            }
            MenuRequest::Quit => self.commands.send(Action::Quit),
        }
    }

    /// In the project's own game this is an edit, as a click in the list of feels is.
    fn use_feel(&mut self, entry: PresetEntry) {
        let Some(game) = self.play.standalone_mut() else {
            self.commands
                .send(Command::Preset(PresetCommand::Open, entry));
            return;
        };
        match entry.load_part() {
            Ok(feel) => game.scenario.feel = feel,
            Err(problems) => self
                .messages
                .show_error("This feel cannot be used", problems.to_string()),
        }
    }

    pub(super) fn on_dialog_answer(&mut self, answer: DialogAnswer) {
        match answer {
            DialogAnswer::SaveThen(next) => self.save(Some(next)),
            DialogAnswer::Proceed(next) => opening::proceed(&mut self.files(), next),
            DialogAnswer::Save(request) => saving::save(&mut self.files(), request),
            DialogAnswer::Rename(entry, name) => presets::rename(&mut self.files(), &entry, &name),
            DialogAnswer::Reload(changed) => hot_reload::reload(&mut self.files(), changed),
            DialogAnswer::Recover(work) => opening::recover(&mut self.files(), work),
            DialogAnswer::UpdateGodot(update, changed) => {
                self.tasks
                    .push(godot_export::finish(&self.ctx, *update, changed));
            }
            DialogAnswer::Path(purpose, path) => self.on_path_chosen(purpose, path),
        }
    }

    fn on_path_chosen(&mut self, purpose: PathPurpose, path: PathBuf) {
        // The settings file cannot hold a path that is not Unicode.
        let folder = path.parent().filter(|folder| folder.to_str().is_some());
        self.user.settings.folder = folder.map(PathBuf::from);
        match purpose {
            PathPurpose::Open => self.run_command(Command::OpenFile(path)),
            PathPurpose::ImportModel(role) => self.run_command(Command::ImportModel(path, role)),
            PathPurpose::ImportHeightMap(target) => {
                height_maps::import(&mut self.files(), &path, target);
            }
            PathPurpose::ImportScenery(target) => {
                opening::import_scenery(&mut self.files(), &path, target);
            }
            PathPurpose::Save { target, .. } => {
                saving::save(&mut self.files(), SaveRequest::new(path, target));
            }
            PathPurpose::SaveRecording { tape, look, .. } => {
                let gpu = self.viewport.gpu().clone();
                self.tasks
                    .push(recordings::save(&self.ctx, gpu, path, *tape, *look));
            }
            PathPurpose::ExportToGodot { name, scenario } => {
                if path.to_str().is_some() {
                    let projects = &mut self.user.settings.godot_projects;
                    projects.insert(name.clone(), path.clone());
                }
                self.tasks
                    .push(godot_export::start(&self.ctx, name, scenario, path));
            }
            PathPurpose::Export(export) => {
                let work = move |_: &_| match (export.write)(&path) {
                    Ok(()) => Command::Notify(format!("Wrote {}", path.display())),
                    Err(problem) => Command::error("Nothing was exported", problem),
                };
                self.tasks
                    .push(BackgroundTask::start(&self.ctx, "Exporting", work));
            }
        }
    }

    fn switch_workspace(&mut self, show: impl FnOnce(&mut Tabs)) {
        let old = self.editor.tabs.active_info().name;
        show(&mut self.editor.tabs);
        let new = self.editor.tabs.active_info().name;
        if new != old {
            self.project.switch_camera(old, new);
            self.user.settings.workspace = Some(new.to_owned());
        }
    }

    fn ask_name(&mut self, target: NameTarget) {
        let dialog = NameDialog::suggest(target, &self.project.document, &self.user.library);
        self.messages.dialog = Some(Dialog::Name(dialog));
    }

    fn ask_path(&mut self, purpose: PathPurpose) {
        self.messages.dialog = Some(Dialog::Path(PathDialog::new(purpose, &self.user.settings)));
    }

    /// Saves the scenario, asking for a name if it has no file, and then goes on to `next`.
    fn save(&mut self, next: Option<PendingAction>) {
        self.play.show_project(&mut self.project);
        let target = SaveTarget::Scenario(next);
        match self.project.document.path.clone() {
            Some(path) => saving::save(&mut self.files(), SaveRequest::new(path, target)),
            None => self.ask_name(NameTarget::Save(target)),
        }
    }

    fn close_document_for(&mut self, next: PendingAction) {
        self.play.show_project(&mut self.project);
        opening::confirm_and_proceed(&mut self.files(), next);
    }

    fn step_forward(&mut self) {
        if !self.can_tick() {
            return;
        }
        let steering = self.steering();
        let events = self.session_mut().playback.step_forward(steering);
        self.on_game_events(&events);
    }

    /// Frames what the workspace has in focus, or else undoes zooming and panning.
    fn frame_focus(&mut self) {
        let (editor, cx) = self.editor_and_context();
        if let Some(BoundingSphere { center, radius }) = editor.focus(&cx) {
            self.run_camera_command(CameraCommand::Frame { center, radius });
        } else {
            let camera = &mut self.project.session.camera;
            camera.is_free = false;
            camera.rig.reset_framing();
        }
    }

    fn start_game(&mut self, name: String, scenario: Scenario) {
        let origin = Origin::of_game(&name);
        let game = StandaloneGame::new(&self.project.resources, name, scenario);
        self.play.start(game, None, &mut self.project);
        self.set_origin(origin);
    }

    /// A pack that is opened from the main menu or its games does not disturb the editor.
    fn plays_on_opening(&self, path: &Path) -> bool {
        self.play.is_standalone() && Pack::is_pack_file(path) && !Recording::is_recording_file(path)
    }

    fn play_pack(&mut self, path: &Path) {
        match LoadedPreset::from_file(path).and_then(|loaded| Ok(loaded.into_part()?)) {
            Ok(scenario) => self.start_pack(path, scenario),
            Err(problems) => self
                .messages
                .show_error("This pack cannot be played", problems),
        }
    }

    fn start_pack(&mut self, path: &Path, scenario: Scenario) {
        self.start_game(name_of_file(path), scenario);
        self.on_file_played(path);
    }

    /// It joins the recent files, which gives it a card on the Play page.
    pub(super) fn on_file_played(&mut self, path: &Path) {
        self.set_origin(Origin::of_file(path));
        if let Ok(path) = std::path::absolute(path) {
            self.user.settings.add_recent(&path);
            self.files().save_settings();
        }
    }

    fn open_main_menu(&mut self) {
        match backdrop::new_game(&self.project.resources) {
            Ok(game) => self.play.start(game, Some(Page::Main), &mut self.project),
            Err(problems) => self
                .messages
                .show_error("The main menu cannot be opened", problems),
        }
    }

    pub(super) fn menu_back(&mut self) {
        if self.play.menu_back(&mut self.project) {
            self.files().save_settings();
        }
    }
}
