//! What menus, buttons and shortcuts can ask for, each with its label and its keys.

use super::dialogs::Naming;
use super::filing::Leaving;
use super::{Dialog, Purpose, Studio};
use crate::play::Control;
use crate::workspaces::Tab;
use apsis_sim::Change;
use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    NewFlat,
    NewPlanet,
    Open,
    Import,
    Save,
    SaveAs,
    SaveRecording,
    ShowDataFolder,
    ShowTrash,
    RestorePreset,
    Quit,
    Redo,
    Undo,
    Duplicate,
    Delete,
    Frame,
    Search,
    PlayOrPause,
    StepBack,
    StepForward,
    Watch,
    BringBackTake,
    PinFeel(usize),
    SwapFeels,
    Restart,
    Fullscreen,
    MainMenu,
    ResumeRun,
    SwitchPerson,
    FreeCamera,
    Controls,
    Show(Tab),
}

/// How a command appears, and the keys that give it. The first of them is the one shown.
pub struct Entry {
    pub label: &'static str,
    pub icon: Icon,
    pub keys: Vec<KeyboardShortcut>,
}

impl Command {
    /// A shortcut also matches with Shift held, so those that need Shift come first.
    pub(super) fn with_keys() -> impl Iterator<Item = Self> {
        use Command::*;
        let files = [
            SaveAs, Save, Open, Import, NewFlat, Quit, Redo, Undo, Duplicate, Delete, Search,
            Controls,
        ];
        let play = [
            StepBack,
            StepForward,
            Watch,
            SwapFeels,
            Fullscreen,
            MainMenu,
            Frame,
        ];
        files.into_iter().chain(play).chain(Tab::ALL.map(Show))
    }

    pub fn entry(self) -> Entry {
        let plain = Modifiers::NONE;
        let ctrl = Modifiers::COMMAND;
        let both = Modifiers::COMMAND | Modifiers::SHIFT;
        let (label, icon, keys): (_, _, &[_]) = match self {
            Self::NewFlat => ("New flat level", Icon::FilePlus, &[(ctrl, Key::N)]),
            Self::NewPlanet => ("New planet level", Icon::Globe, &[]),
            Self::Open => ("Open…", Icon::FolderOpen, &[(ctrl, Key::O)]),
            Self::Import => ("Import a model…", Icon::Shapes, &[(ctrl, Key::I)]),
            Self::Duplicate => ("Duplicate", Icon::Copy, &[(ctrl, Key::D)]),
            Self::Delete => ("Delete", Icon::Trash2, &[(plain, Key::Delete)]),
            Self::Frame => ("Frame", Icon::Focus, &[(plain, Key::F)]),
            Self::SaveRecording => ("Save a recording…", Icon::Clapperboard, &[]),
            Self::Watch => ("Watch the tape", Icon::MonitorPlay, &[(plain, Key::L)]),
            Self::BringBackTake => ("Bring back the dropped take", Icon::History, &[]),
            Self::PinFeel(_) => ("Pin the feel", Icon::Pin, &[]),
            Self::SwapFeels => (
                "Swap feels A and B",
                Icon::ArrowLeftRight,
                &[(plain, Key::B)],
            ),
            Self::Save => ("Save", Icon::Save, &[(ctrl, Key::S)]),
            Self::SaveAs => ("Save scenario as…", Icon::SaveAll, &[(both, Key::S)]),
            Self::ShowDataFolder => ("Show my presets", Icon::Folder, &[]),
            Self::ShowTrash => ("Show the trash", Icon::Trash2, &[]),
            Self::RestorePreset => ("Restore deleted preset", Icon::ArchiveRestore, &[]),
            Self::Quit => ("Quit", Icon::LogOut, &[(ctrl, Key::Q)]),
            Self::Undo => ("Undo", Icon::Undo2, &[(ctrl, Key::Z)]),
            Self::Redo => ("Redo", Icon::Redo2, &[(both, Key::Z), (ctrl, Key::Y)]),
            Self::Search => ("Find a parameter", Icon::Search, &[(ctrl, Key::F)]),
            Self::PlayOrPause => ("Play or pause", Icon::Play, &[]),
            Self::StepBack => ("Step back", Icon::StepBack, &[(plain, Key::Comma)]),
            Self::StepForward => ("Step forward", Icon::StepForward, &[(plain, Key::Period)]),
            Self::Restart => ("Restart", Icon::RotateCcw, &[]),
            Self::Fullscreen => (
                "Fullscreen",
                Icon::Maximize,
                &[(plain, Key::F11), (Modifiers::ALT, Key::Enter)],
            ),
            Self::MainMenu => ("Main menu and options", Icon::Gamepad2, &[(ctrl, Key::M)]),
            Self::ResumeRun => ("Resume the run", Icon::Play, &[]),
            Self::SwitchPerson => ("First or third person", Icon::Eye, &[]),
            Self::FreeCamera => ("Free camera", Icon::Video, &[]),
            Self::Controls => ("Controls", Icon::Keyboard, &[(plain, Key::F1)]),
            Self::Show(tab) => (tab.name(), tab.icon(), &[(ctrl, tab.key())]),
        };
        Entry {
            label,
            icon,
            keys: keys
                .iter()
                .map(|(modifiers, key)| KeyboardShortcut::new(*modifiers, *key))
                .collect(),
        }
    }

    /// Whether its keys work just now. In fullscreen nothing may edit the document unseen, and a game that was begun
    /// from the menu has no document of the user's.
    pub(super) fn has_keys_in(self, studio: &Studio) -> bool {
        match self {
            Self::Fullscreen | Self::Controls => true,
            Self::Save | Self::SwapFeels => studio.parked.is_none(),
            _ => !studio.is_fullscreen(),
        }
    }

    /// Those whose keys the player can change.
    pub(super) fn of_control(control: Control) -> Option<Self> {
        match control {
            Control::View => Some(Self::SwitchPerson),
            Control::FreeCamera => Some(Self::FreeCamera),
            Control::Pause => Some(Self::PlayOrPause),
            _ => None,
        }
    }

    pub(crate) fn keys(self, studio: &Studio) -> Option<String> {
        let control = Control::all().find(|control| Self::of_control(*control) == Some(self));
        let bound = control.map(|control| studio.settings.bindings.of(control).label().to_owned());
        bound.or_else(|| Some(studio.ctx.format_shortcut(self.entry().keys.first()?)))
    }

    /// Its label, with its keys.
    pub(crate) fn tooltip(self, studio: &Studio) -> String {
        let label = self.entry().label;
        self.keys(studio)
            .map_or_else(|| label.to_owned(), |keys| format!("{label} ({keys})"))
    }
}

impl Studio {
    pub(super) fn run_commands(&mut self) {
        for command in std::mem::take(&mut self.commands) {
            self.follow_document();
            self.run(command);
            self.ctx.request_repaint();
        }
    }

    fn run(&mut self, command: Command) {
        match command {
            Command::NewFlat => self.leave_for(Leaving::New {
                planet: false,
                keep_feel: self.keep_feel,
            }),
            Command::NewPlanet => self.leave_for(Leaving::New {
                planet: true,
                keep_feel: self.keep_feel,
            }),
            Command::Open => self.ask_path(Purpose::Open),
            Command::Import => self.ask_path(Purpose::Import(super::Use::New)),
            Command::Duplicate => self.duplicate_selection(),
            Command::Delete => self.delete_selection(),
            Command::Frame => self.framing = true,
            Command::SaveRecording => self.ask_path(Purpose::record(&self.document, &self.game)),
            Command::Watch if self.game.is_watching() => self.game.pause(),
            Command::Watch => self.game.watch(),
            Command::BringBackTake => self
                .game
                .bring_back_take(self.game.dropped_takes().len().saturating_sub(1)),
            Command::PinFeel(index) => self.pin_feel(index),
            Command::SwapFeels => self.swap_feels(),
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_name(Naming::Scenario(None)),
            Command::ShowDataFolder => self.show_in_folder(&self.library.folder()),
            Command::ShowTrash => self.show_in_folder(&crate::store::trash(&self.home).0),
            Command::RestorePreset => self.restore_preset(),
            Command::Quit => self.leave_for(Leaving::Quit),
            Command::Undo => {
                if let Some(step) = self.document.undo() {
                    self.notices.tell(format!("Undid: {step}"));
                }
            }
            Command::Redo => {
                if let Some(step) = self.document.redo() {
                    self.notices.tell(format!("Redid: {step}"));
                }
            }
            Command::Search => self
                .ctx
                .memory_mut(|memory| memory.request_focus(super::search::field_id())),
            Command::PlayOrPause if self.is_fullscreen() => self.menu_back(),
            Command::MainMenu => self.open_main_menu(),
            Command::ResumeRun => self.resume_run(),
            Command::PlayOrPause if self.game.is_paused() => self.game.resume(),
            Command::PlayOrPause => self.game.pause(),
            Command::StepBack => self
                .game
                .seek(self.game.timeline().tick().saturating_sub(1)),
            Command::StepForward if self.is_held() => {}
            Command::StepForward => {
                let events = self.game.step_forward(self.steering());
                self.hear_events(&events);
            }
            Command::Restart => self.game.change(Change::Restart),
            Command::Fullscreen => self.set_fullscreen(!self.is_fullscreen()),
            Command::SwitchPerson => {
                self.free_camera = false;
                self.rig.switch_person();
            }
            Command::FreeCamera => self.free_camera = !self.free_camera,
            Command::Controls => self.dialog = Some(Dialog::Controls),
            Command::Show(tab) => self.tab = tab,
        }
    }
}
