//! Saving the scenario, or a part of it.

use super::Studio;
use super::dialogs::Naming;
use super::filing::Leaving;
use crate::document::Place;
use crate::store::{Library, Loaded};
use std::path::Path;

impl Studio {
    /// Saves the scenario, asking for a name if it has no file, and then goes on to `next`.
    pub(super) fn save(&mut self, next: Option<Leaving>) {
        self.come_home();
        match self.document.path.clone() {
            Some(path) => self.save_to(&path, None, next),
            None => self.ask_name(Naming::Scenario(next)),
        }
    }

    /// Saves a part as a preset, or with no part the whole scenario.
    pub(super) fn save_to(&mut self, path: &Path, part: Option<Place>, next: Option<Leaving>) {
        let (name, scenario) = (Library::name_of_file(path), self.document.scenario().clone());
        let Some(preset) = part.map_or_else(|| Some(scenario.clone().into()), |place| place.get(&scenario)) else {
            return;
        };
        if let Err(problem) = preset.save(path, &crate::builtin::PRESETS) {
            return self.complain(
                "Nothing was saved",
                format!("{problem}\n\nYour work is still open. Free some space, or save it in another folder."),
            );
        }
        self.library.refresh();
        self.notices.tell(format!("Saved “{name}”"));
        if let Some(place) = part {
            self.document.name_part(place, &name);
            self.files.sources.insert(place, Loaded { name, path: Some(path.to_owned()), preset });
        } else {
            self.settings.note_opened(&name, Some(path));
            self.save_settings();
            (self.document.name, self.document.path) = (name, Some(path.to_owned()));
            self.document.set_saved(Some(scenario));
        }
        next.into_iter().for_each(|next| self.leave(next));
    }
}
