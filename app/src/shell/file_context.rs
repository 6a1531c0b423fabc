//! What opening, saving and reloading work with.

use super::messages::Messages;
use super::project::Project;
use crate::document::Document;
use crate::editor::CommandQueue;
use crate::storage::UserData;
use apsis_files::Scenario;
use std::path::PathBuf;

pub struct FileContext<'a> {
    pub project: &'a mut Project,
    pub user: &'a mut UserData,
    pub messages: &'a mut Messages,
    pub commands: &'a CommandQueue,
    pub egui: &'a egui::Context,
}

impl FileContext<'_> {
    pub fn save_settings(&mut self) {
        self.messages.warn_on_error(self.user.save_settings());
    }

    /// A document whose parts are named after the presets that they are equal to.
    pub fn new_document(
        &self,
        name: String,
        path: Option<PathBuf>,
        scenario: Scenario,
    ) -> Document {
        Document::new(name, path, scenario, |part| self.user.library.name_of(part))
    }

    pub fn set_document(&mut self, document: Document) {
        if let Some(path) = &document.path {
            self.messages.toasts.dismiss_warnings_about(path);
        }
        self.project.set_document(document);
    }
}
