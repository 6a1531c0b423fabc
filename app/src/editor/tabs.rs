//! The state of every workspace, and which one is shown.

use super::workspace::{Workspace, WorkspaceInfo};
use super::workspaces::WORKSPACES;
use crate::document::Selection;
use apsis_files::PresetKind;
use egui::{Key, KeyboardShortcut, Modifiers};

pub struct Tabs {
    /// In the order of `WORKSPACES`.
    workspaces: Vec<Box<dyn Workspace>>,
    active: usize,
}

impl Default for Tabs {
    fn default() -> Self {
        Self {
            workspaces: WORKSPACES.iter().map(|info| (info.create)()).collect(),
            active: 0,
        }
    }
}

/// Ctrl with a digit, for the workspace at an index.
pub fn workspace_shortcut(index: usize) -> Option<KeyboardShortcut> {
    let key = Key::from_name(&(index + 1).to_string())?;
    Some(KeyboardShortcut::new(Modifiers::COMMAND, key))
}

impl Tabs {
    pub fn active_info(&self) -> &'static WorkspaceInfo {
        &WORKSPACES[self.active]
    }

    /// Whether the workspace in which objects are selected is shown.
    pub fn is_editing_level(&self) -> bool {
        self.active_info().edits == Some(PresetKind::Scenario)
    }

    pub fn uses_shift(&self, selection: &Selection) -> bool {
        self.workspaces[self.active].uses_shift(selection)
    }

    pub fn show_named(&mut self, name: &str) {
        self.show_first(|info| info.name == name);
    }

    pub fn show_editor_of(&mut self, kind: PresetKind) {
        self.show_first(|info| info.edits == Some(kind));
    }

    fn show_first(&mut self, is_wanted: impl Fn(&WorkspaceInfo) -> bool) {
        if let Some(index) = WORKSPACES.iter().position(is_wanted) {
            self.active = index;
        }
    }

    pub fn active(&mut self) -> &mut dyn Workspace {
        &mut *self.workspaces[self.active]
    }

    pub(super) fn all(&self) -> &[Box<dyn Workspace>] {
        &self.workspaces
    }
}
