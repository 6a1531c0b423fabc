//! Everything that the editor can ask the shell to do.
//!
//! A panel may edit the document and the selection itself. For anything else it sends a
//! [`Command`], which runs once the panels have been drawn.

use super::action::Action;
use crate::base::job::{Job, Reporter};
use crate::document::PresetSlot;
use crate::document::objects::ModelRole;
use crate::session::OpenedRecording;
use crate::storage::{PresetEntry, SettingChange};
use apsis_files::{GodotUpdate, PresetKind, Problem, Scenario};
use apsis_present::FlatView;
use apsis_sim::Change;
use glam::Vec3;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

pub enum Command {
    Action(Action),
    Playback(PlaybackCommand),
    Camera(CameraCommand),
    Preset(PresetCommand, PresetEntry),
    ChangeSetting(SettingChange),

    /// By its name.
    ShowWorkspace(&'static str),
    /// Shows the workspace that edits this kind of preset.
    ShowWorkspaceFor(PresetKind),
    CaptureMouse,

    /// Opens a preset, a pack, a recording, a model or a height map.
    OpenFile(PathBuf),
    /// Asks for a name, and saves a part of the scenario as a preset.
    SavePartAs(PresetSlot),
    /// Asks where to write something, and writes it in the background.
    Export(Export),
    /// Asks for a folder, and writes the document into it as a Godot project.
    ExportToGodot,
    /// Asks whether to replace the files that the user has changed there.
    ConfirmGodotUpdate(Box<GodotUpdate>),
    ShowFolder(PathBuf),
    /// Opens the user's copy of a shader in their text editor.
    EditShader(String),
    ResetShader(String),

    /// Asks for a model's file, and imports it.
    ChooseModel(ModelRole),
    ImportModel(PathBuf, ModelRole),
    ReloadModel(String),
    CancelImports,

    /// Asks for an image, and imports it.
    ChooseHeightMap(HeightMapTarget),
    /// Puts an image that has been decoded on its planet, by its absolute path.
    UseHeightMap(String, HeightMapTarget),
    /// Asks for a model's file, and scatters it.
    ChooseSceneryModel(SceneryTarget),

    /// Pins the document's feel as A (0) or B (1).
    PinFeel(usize),
    UnpinFeels,

    /// Plays another scenario fullscreen, and leaves the document alone.
    StartGame {
        name: String,
        scenario: Box<Scenario>,
    },
    /// These two act on the standalone game that was left for the editor.
    SaveSuspendedRun,
    DiscardSuspendedRun,
    /// Replaces the document, unless that has been edited since it was `expected`.
    ShowRecording {
        file: PathBuf,
        recording: Box<OpenedRecording>,
        expected: Box<Scenario>,
    },
    /// A run of this many ticks has been stored as the user's best on its course.
    RunKept(u32),

    StartTask(BackgroundTask),
    /// A toast that fades.
    Notify(String),
    /// The same, with a button that shows the trash.
    NotifyTrashed(String),
    /// A toast that stays.
    Warn(String),
    /// A dialog.
    ShowError {
        title: &'static str,
        text: String,
    },
    PlaySound(&'static str),
    /// The same, at a volume of its own.
    PlayCue(apsis_audio::Cue),
}

/// Where an imported height map goes.
#[derive(Clone, Copy)]
pub struct HeightMapTarget {
    pub planet: usize,
    /// `None` for a new layer.
    pub layer: Option<usize>,
}

/// One kind of scenery of one planet.
#[derive(Clone, Copy)]
pub struct SceneryTarget {
    pub planet: usize,
    pub layer: usize,
}

pub enum PlaybackCommand {
    Resume,
    Pause,
    /// Pauses on a tick of the tape.
    Seek(u32),
    /// A multiple of normal speed.
    SetSpeed(f32),
    /// `Some` says whether it runs as it jumps.
    SetAutoJump(Option<bool>),
    /// Changes the world, on the tape.
    Apply(Change),
    /// Puts the what-if on the tape.
    KeepTake,
    /// By its index among the dropped takes.
    RestoreTake(usize),
}

pub enum CameraCommand {
    /// Leaves the free camera for the workspace's own mode.
    Attach,
    /// Slides the free camera to a point, unless that is well in view.
    KeepInView(Vec3),
    /// Frees the camera, and fills its view with a sphere.
    Frame {
        center: Vec3,
        radius: f32,
    },
    /// Turns the free camera. The field of view is in radians.
    LookToward {
        direction: Vec3,
        field_of_view: f32,
    },
    /// An orthographic view of a point, upright as gravity is there.
    ShowFlatView {
        view: FlatView,
        center: Vec3,
    },
    LeaveFlatView,
}

#[derive(Clone, Copy)]
pub enum PresetCommand {
    Open,
    Duplicate,
    Rename,
    Delete,
}

impl Command {
    pub fn warn(problem: impl ToString) -> Self {
        Self::Warn(problem.to_string())
    }

    pub fn error(title: &'static str, problem: impl ToString) -> Self {
        Self::ShowError {
            title,
            text: problem.to_string(),
        }
    }
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl From<PlaybackCommand> for Command {
    fn from(command: PlaybackCommand) -> Self {
        Self::Playback(command)
    }
}

impl From<CameraCommand> for Command {
    fn from(command: CameraCommand) -> Self {
        Self::Camera(command)
    }
}

impl From<SettingChange> for Command {
    fn from(change: SettingChange) -> Self {
        Self::ChangeSetting(change)
    }
}

type WriteFn = dyn FnOnce(&Path) -> Result<(), Problem> + Send;

/// A file or a folder to be written, once the user has said where.
pub struct Export {
    /// The name to offer, with no extension.
    pub name: String,
    /// Empty for a folder.
    pub extension: &'static str,
    pub write: Box<WriteFn>,
}

impl Export {
    pub fn new(
        name: impl Into<String>,
        extension: &'static str,
        write: impl FnOnce(&Path) -> Result<(), Problem> + Send + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            extension,
            write: Box::new(write),
        }
    }
}

/// One-off slow work, such as an export. It shows in the status bar, and ends by sending a command.
pub struct BackgroundTask {
    pub name: &'static str,
    pub job: Job<Command>,
}

impl BackgroundTask {
    pub fn start(
        ctx: &egui::Context,
        name: &'static str,
        work: impl FnOnce(&Reporter<Command>) -> Command + Send + 'static,
    ) -> Self {
        log::debug!("background task: {name}");
        Self {
            name,
            job: Job::start(ctx, move |reporter| reporter.send(work(reporter))),
        }
    }
}

/// Commands that have yet to run, in order. Sending needs only `&self`.
#[derive(Default)]
pub struct CommandQueue(RefCell<VecDeque<Command>>);

impl CommandQueue {
    pub fn send(&self, command: impl Into<Command>) {
        self.0.borrow_mut().push_back(command.into());
    }

    pub fn pop(&self) -> Option<Command> {
        self.0.borrow_mut().pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }
}
