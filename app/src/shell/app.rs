//! The parts of the running program, and the views of them that the lower layers are given.

use super::file_context::FileContext;
use super::height_maps::HeightMapWarnings;
use super::launch::{Launch, StartScreen};
use super::messages::Messages;
use super::opening;
use super::play_mode::PlayMode;
use super::project::Project;
use crate::base::builtin;
use crate::base::profiler::Profiler;
use crate::document::Document;
use crate::editor::{
    Action, BackgroundTask, Command, CommandQueue, Editor, EditorContext, Environment, Progress,
    ShellStatus, SuspendedRun,
};
use crate::game::{GameCards, Hud, Records, RunningGame, install_fonts};
use crate::input::Gamepad;
use crate::session::{FrameClock, Rival, Session, SessionResources, Sound, Viewport};
use crate::storage::{FolderWatcher, Origin, Settings, UserData, crash};
use crate::ui::theme;
use anyhow::{Context, Result};
use apsis_files::Problem;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// A stored zoom outside this range is ignored.
const VALID_ZOOM: RangeInclusive<f32> = 0.2..=5.0;

/// No layer under the shell can see this. Each is lent only the parts that it needs.
pub struct App {
    pub project: Project,
    pub play: PlayMode,
    pub editor: Editor,
    pub user: UserData,
    pub records: Records,
    pub gamepad: Gamepad,
    pub viewport: Viewport,
    pub profiler: Profiler,
    pub commands: CommandQueue,
    pub(super) ctx: egui::Context,
    pub(super) hud: Hud,
    pub(super) cards: GameCards,
    pub(super) sound: Sound,
    pub(super) messages: Messages,
    pub(super) height_map_warnings: HeightMapWarnings,
    pub(super) clock: FrameClock,
    pub(super) watcher: FolderWatcher,
    pub(super) tasks: Vec<BackgroundTask>,
    /// Commands whose keys were pressed while a text field had the focus.
    pub(super) after_typing: Vec<Command>,
    pub(super) window_title: String,
    /// Where to write the player's path on closing.
    pub(super) trace: Option<PathBuf>,
}

impl App {
    /// `damage` is what was wrong with the settings file, if anything.
    pub fn new(
        cc: &eframe::CreationContext<'_>,
        launch: Launch,
        settings: Settings,
        damage: Option<Problem>,
    ) -> Result<Self> {
        let ctx = &cc.egui_ctx;
        crash::install_panic_hook();
        theme::install(ctx);
        install_fonts(ctx);
        ctx.set_zoom_factor(
            settings
                .zoom
                .filter(|zoom| VALID_ZOOM.contains(zoom))
                .unwrap_or(1.0),
        );
        let render_state = cc
            .wgpu_render_state
            .as_ref()
            .context("the window has no graphics device")?;
        let viewport = Viewport::new(render_state);
        let resources = SessionResources {
            ctx: ctx.clone(),
            gpu: viewport.gpu().clone(),
            meshes: builtin::meshes()?,
        };
        let user = UserData::open(launch.home, settings);
        let name = builtin::DEFAULT_SCENARIO;
        let document = Document::new(name.to_owned(), None, builtin::part(name)?, |part| {
            user.library.name_of(part)
        });
        let mut app = Self {
            project: Project::new(resources, &user.home, document),
            play: PlayMode::new(ctx),
            editor: Editor::default(),
            records: Records::load(ctx, &user.home),
            user,
            gamepad: Gamepad::open(),
            cards: GameCards::new(ctx, viewport.gpu()),
            viewport,
            profiler: Profiler::default(),
            commands: CommandQueue::default(),
            ctx: ctx.clone(),
            hud: Hud::default(),
            sound: Sound::start()?,
            messages: Messages::new(ctx),
            height_map_warnings: HeightMapWarnings::default(),
            clock: FrameClock::default(),
            watcher: FolderWatcher::default(),
            tasks: Vec::new(),
            after_typing: Vec::new(),
            window_title: String::new(),
            trace: launch.trace,
        };
        if let Some(damage) = damage {
            app.messages.toasts.warn(damage);
        }
        for notice in app.user.shaders.outdated_notices() {
            app.messages.toasts.warn(notice);
        }
        if let Some(name) = &app.user.settings.workspace {
            app.editor.tabs.show_named(name);
        }
        opening::open_at_launch(&mut app.files(), launch.preset);
        if let Some(path) = launch.dropped {
            app.commands.send(Command::OpenFile(path));
        }
        if !matches!(launch.screen, StartScreen::Editor) {
            app.messages.editors_dialog = app.messages.dialog.take();
        }
        match launch.screen {
            StartScreen::Editor => {}
            StartScreen::MainMenu => app.commands.send(Action::MainMenu),
            StartScreen::Game { name, scenario } => {
                app.commands.send(Command::StartGame { name, scenario });
            }
        }
        app.run_commands_without_sync();
        if let Some(file) = launch.played_file.filter(|file| file.is_file()) {
            app.on_file_played(&file);
        }
        if launch.autopilot {
            app.session_mut().playback.autopilot = Some(Default::default());
        }
        Ok(app)
    }

    /// The game on screen.
    pub fn game(&self) -> RunningGame<'_> {
        self.play.game(&self.project)
    }

    /// The session on screen.
    pub fn session_mut(&mut self) -> &mut Session {
        self.play.session_mut(&mut self.project)
    }

    /// Says where the level on screen came from, which decides whose run is its author's.
    pub(super) fn set_origin(&mut self, origin: Origin) {
        self.session_mut().rival = Some(Rival::new(&self.user.home, origin));
    }

    /// Whether a model is being imported, terrain built or a file written.
    pub fn is_busy(&self) -> bool {
        self.game().session.is_loading() || !self.tasks.is_empty()
    }

    pub(super) fn is_dialog_open(&self) -> bool {
        self.messages.dialog.is_some()
    }

    /// Real seconds since the last frame. egui may lay a frame out twice, and the second time none have passed.
    pub(super) fn frame_seconds(&self) -> f32 {
        if self.ctx.current_pass_index() == 0 {
            self.clock.delta
        } else {
            0.0
        }
    }

    pub(super) fn files(&mut self) -> FileContext<'_> {
        FileContext {
            project: &mut self.project,
            user: &mut self.user,
            messages: &mut self.messages,
            commands: &self.commands,
            egui: &self.ctx,
        }
    }

    pub(super) fn editor_and_context(&mut self) -> (&mut Editor, EditorContext<'_>) {
        let env = Environment {
            library: &self.user.library,
            settings: &self.user.settings,
            shaders: &self.user.shaders,
            pins: &self.project.pins,
            profiler: &self.profiler,
            gpu: self.viewport.gpu(),
            frame_seconds: self.frame_seconds(),
            is_mouse_captured: self.play.mouse.captured,
            is_dialog_open: self.is_dialog_open(),
        };
        let cx = EditorContext {
            document: &mut self.project.document,
            selection: &mut self.project.selection,
            session: &self.project.session,
            commands: &self.commands,
            egui: &self.ctx,
            env,
        };
        (&mut self.editor, cx)
    }

    pub(super) fn status(&self) -> ShellStatus {
        ShellStatus {
            task: self.tasks.first().map(|task| Progress {
                name: task.name,
                done: task.job.progress(),
            }),
            mean_frame_seconds: self.clock.mean,
            can_restore_preset: !self.user.trashed.is_empty(),
            has_sound_device: self.sound.has_device(),
            uses_gamepad: self.gamepad.in_use,
            suspended_run: self.play.suspended().map(|game| SuspendedRun {
                name: game.name.clone(),
                is_over: game.view().is_over(),
            }),
        }
    }
}

/// A panic leaves a report, and the unsaved work to be offered at the next start.
impl Drop for App {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.project.close();
            crash::write_report(&self.user.home, &self.viewport.gpu().adapter);
        }
    }
}
