//! Asks for the name of a preset that is being saved or renamed.

use super::requests::{SaveRequest, SaveTarget};
use crate::document::Document;
use crate::storage::{Library, PresetEntry};
use crate::ui::modal::{button_row, focused_text_field};
use crate::ui::theme;
use apsis_files::PresetKind;
use egui::Ui;
use std::path::Path;

/// What the name is wanted for.
pub enum NameTarget {
    Save(SaveTarget),
    Rename(PresetEntry),
}

pub struct NameDialog {
    target: NameTarget,
    name: String,
    /// The name is taken, and the user is being asked whether to replace that preset.
    is_confirming: bool,
}

pub enum NameOutcome {
    Open(NameDialog),
    Cancelled,
    Save(SaveRequest),
    /// With the new name.
    Rename(PresetEntry, String),
    /// It is to be saved under this name, outside the user's presets.
    ChooseFolder(SaveTarget, String),
}

impl NameDialog {
    pub fn new(target: NameTarget, name: String) -> Self {
        Self {
            target,
            name,
            is_confirming: false,
        }
    }

    /// Starts from the present name, or from a free one if that is built in.
    pub fn suggest(target: NameTarget, document: &Document, library: &Library) -> Self {
        let current = match &target {
            NameTarget::Save(SaveTarget::Scenario(_)) => &document.name,
            NameTarget::Save(SaveTarget::Part(slot)) => {
                document.preset_name(*slot).unwrap_or(slot.kind().name())
            }
            NameTarget::Rename(entry) => &entry.name,
        };
        let name = if library.named(current).is_some_and(PresetEntry::is_builtin) {
            library.free_name(&format!("my {current}"))
        } else {
            current.to_owned()
        };
        Self::new(target, name)
    }

    pub fn show(mut self, ui: &mut Ui, document: &Document, library: &Library) -> NameOutcome {
        let (kind, own_file) = match &self.target {
            NameTarget::Save(SaveTarget::Scenario(_)) => {
                (PresetKind::Scenario, document.path.clone())
            }
            NameTarget::Save(SaveTarget::Part(slot)) => (slot.kind(), None),
            NameTarget::Rename(entry) => (entry.kind, entry.path.clone()),
        };
        let is_renaming = matches!(self.target, NameTarget::Rename(_));
        let noun = kind.name();
        let title = if is_renaming {
            format!("Rename the {noun}")
        } else {
            format!("Save the {noun} as")
        };
        ui.label(theme::title(title, 16.0));
        if focused_text_field(ui, "Name", &mut self.name) {
            self.is_confirming = false;
        }

        let is_taken = |path: &Path| path.exists() && Some(path) != own_file.as_deref();
        let path = match library.path_for(kind, &self.name) {
            Ok(path) if is_renaming && is_taken(&path) => {
                Err("Another preset has this name.".to_owned())
            }
            other => other,
        };
        if let Err(why) = &path {
            ui.colored_label(theme::AMBER, why);
        } else if self.is_confirming {
            ui.colored_label(
                theme::AMBER,
                format!("You already have a {noun} of this name. Replace it?"),
            );
        } else {
            ui.label(theme::note(
                "It is kept with your presets, and listed beside the built-in ones.",
            ));
        }

        let labels: &[&str] = if is_renaming {
            &["Rename", "Cancel"]
        } else if self.is_confirming {
            &["Replace", "Cancel"]
        } else {
            &["Save", "Cancel", "Another folder…"]
        };
        let Some(button) = button_row(ui, labels, path.is_ok()) else {
            return NameOutcome::Open(self);
        };
        if button == 0 && !self.is_confirming && path.as_deref().is_ok_and(is_taken) {
            self.is_confirming = true;
            return NameOutcome::Open(self);
        }
        match (button, path, self.target) {
            (0, Ok(_), NameTarget::Rename(entry)) => {
                NameOutcome::Rename(entry, self.name.trim().to_owned())
            }
            (0, Ok(path), NameTarget::Save(target)) => {
                NameOutcome::Save(SaveRequest::new(path, target))
            }
            (2, _, NameTarget::Save(target)) => NameOutcome::ChooseFolder(target, self.name),
            _ => NameOutcome::Cancelled,
        }
    }
}
