//! What a menu item, a toolbar button or a shortcut can ask for, each with its label, icon and keys.

use crate::input::{Bindings, Control};
use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

#[derive(Clone, Copy, Debug, PartialEq, strum::VariantArray)]
pub enum Action {
    // Shortcuts are tried in this order. One also matches with Shift held, so `SaveAs` must come
    // before `Save`, `Redo` before `Undo` and `Ungroup` before `Group`.
    SaveAs,
    Save,
    Open,
    ImportModel,
    NewFlatLevel,
    NewPlanetLevel,
    SaveRecording,
    WatchBestRun,
    ShowDataFolder,
    ShowTrash,
    RestorePreset,
    Quit,
    Redo,
    Undo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Ungroup,
    Group,
    Rename,
    ShowAll,
    Hide,
    Lock,
    Search,
    ShowControls,
    PlayOrPause,
    StepBack,
    StepForward,
    WatchTape,
    RestoreLastTake,
    SwapFeels,
    Restart,
    ToggleFullscreen,
    MainMenu,
    ResumeRun,
    SwitchPerson,
    ToggleFreeCamera,
    Frame,
}

impl Action {
    pub fn label(self) -> &'static str {
        self.appearance().0
    }

    pub fn icon(self) -> Icon {
        self.appearance().1
    }

    fn appearance(self) -> (&'static str, Icon) {
        match self {
            Self::SaveAs => ("Save scenario as…", Icon::SaveAll),
            Self::Save => ("Save", Icon::Save),
            Self::Open => ("Open…", Icon::FolderOpen),
            Self::ImportModel => ("Import a model…", Icon::Shapes),
            Self::NewFlatLevel => ("New flat level", Icon::FilePlus),
            Self::NewPlanetLevel => ("New planet level", Icon::Globe),
            Self::SaveRecording => ("Save a recording…", Icon::Clapperboard),
            Self::WatchBestRun => ("Watch the author's run", Icon::Ghost),
            Self::ShowDataFolder => ("Show my presets", Icon::Folder),
            Self::ShowTrash => ("Show the trash", Icon::Trash2),
            Self::RestorePreset => ("Restore deleted preset", Icon::ArchiveRestore),
            Self::Quit => ("Quit", Icon::LogOut),
            Self::Redo => ("Redo", Icon::Redo2),
            Self::Undo => ("Undo", Icon::Undo2),
            Self::Cut => ("Cut", Icon::Scissors),
            Self::Copy => ("Copy", Icon::Copy),
            Self::Paste => ("Paste", Icon::ClipboardPaste),
            Self::Duplicate => ("Duplicate", Icon::CopyPlus),
            Self::SelectAll => ("Select all", Icon::SquareDashedMousePointer),
            Self::Group => ("Group", Icon::Group),
            Self::Ungroup => ("Ungroup", Icon::Ungroup),
            Self::Rename => ("Rename", Icon::TextCursorInput),
            Self::Hide => ("Hide or show", Icon::EyeOff),
            Self::ShowAll => ("Show everything", Icon::Eye),
            Self::Lock => ("Lock or unlock", Icon::Lock),
            Self::Delete => ("Delete", Icon::Trash2),
            Self::Search => ("Find a parameter", Icon::Search),
            Self::ShowControls => ("Controls", Icon::Keyboard),
            Self::PlayOrPause => ("Play or pause", Icon::Play),
            Self::StepBack => ("Step back", Icon::StepBack),
            Self::StepForward => ("Step forward", Icon::StepForward),
            Self::WatchTape => ("Watch the tape", Icon::MonitorPlay),
            Self::RestoreLastTake => ("Bring back the dropped take", Icon::History),
            Self::SwapFeels => ("Swap feels A and B", Icon::ArrowLeftRight),
            Self::Restart => ("Restart", Icon::RotateCcw),
            Self::ToggleFullscreen => ("Fullscreen", Icon::Maximize),
            Self::MainMenu => ("Main menu and options", Icon::Gamepad2),
            Self::ResumeRun => ("Resume the run", Icon::Play),
            Self::SwitchPerson => ("First or third person", Icon::Eye),
            Self::ToggleFreeCamera => ("Free camera", Icon::Video),
            Self::Frame => ("Frame", Icon::Focus),
        }
    }

    /// Its fixed shortcuts. The first is the one that is shown.
    pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
        let plain = |key| KeyboardShortcut::new(Modifiers::NONE, key);
        let alt = |key| KeyboardShortcut::new(Modifiers::ALT, key);
        let ctrl = |key| KeyboardShortcut::new(Modifiers::COMMAND, key);
        let ctrl_shift = |key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::SaveAs => vec![ctrl_shift(Key::S)],
            Self::Save => vec![ctrl(Key::S)],
            Self::Open => vec![ctrl(Key::O)],
            Self::ImportModel => vec![ctrl(Key::I)],
            Self::NewFlatLevel => vec![ctrl(Key::N)],
            Self::Quit => vec![ctrl(Key::Q)],
            Self::Redo => vec![ctrl_shift(Key::Z), ctrl(Key::Y)],
            Self::Undo => vec![ctrl(Key::Z)],
            Self::Cut => vec![ctrl(Key::X)],
            Self::Copy => vec![ctrl(Key::C)],
            Self::Paste => vec![ctrl(Key::V)],
            Self::Duplicate => vec![ctrl(Key::D)],
            Self::SelectAll => vec![ctrl(Key::A)],
            Self::Group => vec![ctrl(Key::G)],
            Self::Ungroup => vec![ctrl_shift(Key::G)],
            Self::Rename => vec![plain(Key::F2)],
            Self::Hide => vec![plain(Key::H)],
            Self::ShowAll => vec![alt(Key::H)],
            Self::Lock => vec![ctrl(Key::L)],
            Self::Delete => vec![plain(Key::Delete)],
            Self::Search => vec![ctrl(Key::F)],
            Self::ShowControls => vec![plain(Key::F1)],
            Self::StepBack => vec![plain(Key::Comma)],
            Self::StepForward => vec![plain(Key::Period)],
            Self::WatchTape => vec![plain(Key::L)],
            Self::SwapFeels => vec![plain(Key::B)],
            Self::ToggleFullscreen => vec![plain(Key::F11), alt(Key::Enter)],
            Self::MainMenu => vec![ctrl(Key::M)],
            Self::Frame => vec![plain(Key::F)],
            _ => Vec::new(),
        }
    }

    /// The actions on a level's objects, in the sections of their menus.
    pub const ON_OBJECTS: [&[Self]; 3] = [
        &[
            Self::Cut,
            Self::Copy,
            Self::Paste,
            Self::Duplicate,
            Self::Delete,
        ],
        &[Self::SelectAll, Self::Group, Self::Ungroup, Self::Rename],
        &[Self::Hide, Self::ShowAll, Self::Lock],
    ];

    /// Whether a text field has a use of its own for the shortcut.
    pub fn is_for_text(self) -> bool {
        matches!(
            self,
            Self::Undo | Self::Redo | Self::Cut | Self::Copy | Self::Paste | Self::SelectAll
        )
    }

    /// Whether holding its key repeats it.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Undo | Self::Redo | Self::StepBack | Self::StepForward
        )
    }

    /// The action of a control that the player can rebind.
    pub fn for_control(control: Control) -> Option<Self> {
        match control {
            Control::View => Some(Self::SwitchPerson),
            Control::FreeCamera => Some(Self::ToggleFreeCamera),
            Control::Restart => Some(Self::Restart),
            Control::Pause => Some(Self::PlayOrPause),
            _ => None,
        }
    }

    /// The name of the key that triggers it.
    pub fn shortcut_text(self, ctx: &egui::Context, bindings: &Bindings) -> Option<String> {
        match Control::all().find(|control| Self::for_control(*control) == Some(self)) {
            Some(control) => Some(bindings.get(control).label().to_owned()),
            None => Some(ctx.format_shortcut(self.shortcuts().first()?)),
        }
    }
}
