//! Saving the scenario, or a part of it, with a question first wherever something would be lost.

use super::dialogs::{Naming, question};
use super::filing::Leaving;
use super::{Dialog, Studio};
use crate::builtin::PRESETS;
use crate::document::Place;
use crate::store::{self, Library, Loaded};
use apsis_files::{FileKind, Preset, Problem, check_output, link_target, loses_comments, save};
use std::path::{Path, PathBuf};

/// A save that has yet to be made.
pub struct Saving {
    path: PathBuf,
    /// With none, it is of the whole scenario.
    part: Option<Place>,
    next: Option<Leaving>,
    /// What the user has said may be lost.
    agreed: Vec<Loss>,
}

struct Written {
    text: String,
    /// The old file had something that the new one lacks, so a copy of it is in the trash.
    has_backup: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    /// The file is no longer what was last read.
    OutsideChange,
    /// The scenario's own feel, in whose place another has been put.
    OwnFeel,
}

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
        self.attempt(Saving {
            path: path.to_owned(),
            part,
            next,
            agreed: Vec::new(),
        });
    }

    fn attempt(&mut self, saving: Saving) {
        let scenario = self.document.scenario();
        let Some(preset) = saving.part.map_or_else(
            || Some(scenario.clone().into()),
            |place| place.get(scenario),
        ) else {
            return;
        };
        if let Some(loss) = self
            .losses(&saving)
            .into_iter()
            .find(|loss| !saving.agreed.contains(loss))
        {
            return self.dialog = Some(Dialog::Loss(saving, loss));
        }
        match self.write(&saving, &preset) {
            Ok(written) => self.finish(saving, preset, written),
            Err(problem) => self.complain(
                "Nothing was saved",
                format!("{problem}\n\nYour work is still open. Save it under another name, or in another folder."),
            ),
        }
    }

    /// `None` unless the save is to the file that the work came from. Then, that file's text as it was last read.
    fn last_read(&self, saving: &Saving) -> Option<Option<&str>> {
        let (path, text) = match saving.part {
            Some(place) => self
                .files
                .sources
                .get(&place)
                .map(|source| (&source.path, Some(source.text.as_str())))?,
            None => (&self.document.path, self.document.base.as_deref()),
        };
        (link_target(path.as_ref()?) == link_target(&saving.path)).then_some(text)
    }

    fn losses(&self, saving: &Saving) -> Vec<Loss> {
        let mut losses = Vec::new();
        let Some(last_read) = self.last_read(saving).filter(|_| saving.path.is_file()) else {
            return losses;
        };
        let on_disk = Preset::read_text(&saving.path).ok();
        // A change to its comments alone is no loss, as the file is edited in place.
        let meaning = |text: Option<&str>| Preset::parse_at(text?, &saving.path, &PRESETS).ok();
        if on_disk.as_deref() != last_read
            && meaning(on_disk.as_deref()).is_none_or(|now| Some(now) != meaning(last_read))
        {
            losses.push(Loss::OutsideChange);
        }
        if saving.part.is_none() && self.document.replaces_own_feel() {
            losses.push(Loss::OwnFeel);
        }
        losses
    }

    fn write(&self, saving: &Saving, preset: &Preset) -> Result<Written, Problem> {
        let path = &saving.path;
        let kind = FileKind::Preset(preset.kind());
        let last_read = self.last_read(saving);
        let on_disk = path
            .is_file()
            .then(|| Preset::read_text(path).ok())
            .flatten();
        let mut earlier = on_disk.as_deref().into_iter().chain(last_read.flatten());
        let text = earlier
            .find_map(|text| preset.text_over(text, path, &PRESETS).ok())
            .unwrap_or_else(|| preset.text_for(path));
        if on_disk.as_ref() == Some(&text) {
            return Ok(Written {
                text,
                has_backup: false,
            });
        }
        if !saving.agreed.contains(&Loss::OutsideChange) {
            check_output(path, kind)?;
        }
        let is_plain_edit = last_read.is_some()
            && saving.agreed.is_empty()
            && on_disk.is_some_and(|earlier| !loses_comments(&earlier, &text));
        if is_plain_edit || !path.is_file() {
            return save(path, kind, &text).map(|()| Written {
                text,
                has_backup: false,
            });
        }
        store::trash(&self.home)
            .replace(path, &text)
            .map(|()| Written {
                text,
                has_backup: true,
            })
    }

    fn finish(
        &mut self,
        Saving {
            path, part, next, ..
        }: Saving,
        preset: Preset,
        written: Written,
    ) {
        let name = Library::name_of_file(&path);
        let Written { text, has_backup } = written;
        self.library.refresh();
        if has_backup {
            let message = format!("Saved “{name}”. The file as it was is in the trash.");
            self.notices
                .offer(message, "Show", super::Command::ShowTrash);
        } else {
            self.notices.tell(format!("Saved “{name}”"));
        }
        if let Some(place) = part {
            self.document.name_part(place, &name);
            self.files.sources.insert(
                place,
                Loaded {
                    name,
                    path: Some(path),
                    preset,
                    text,
                },
            );
        } else {
            self.settings.note_opened(&name, Some(&path));
            self.save_settings();
            self.document.name = name;
            self.document.path = Some(path);
            self.document.base = Some(text);
            self.document.mark_saved();
        }
        if let Some(next) = next {
            self.leave(next);
        }
    }
}

impl Saving {
    /// Asks whether something may be lost. Returns the dialog if it stays open.
    pub(super) fn ask(
        mut self,
        ui: &mut egui::Ui,
        loss: Loss,
        studio: &mut Studio,
    ) -> Option<Dialog> {
        let name = Library::name_of_file(&self.path);
        let (title, text, replace) = match loss {
            Loss::OutsideChange => (
                format!("“{name}” has changed on disk"),
                "Saving would replace changes that were made outside this editor. If you replace the file, it goes to the trash in your data folder first.",
                "Replace it",
            ),
            Loss::OwnFeel => (
                format!("Replace the feel of “{name}”?"),
                "It has a feel of its own, and you have brought another in. If you replace it, the file as it is goes to the trash in your data folder first.",
                "Replace its feel",
            ),
        };
        match question(ui, &title, text, &["Save as…", replace, "Cancel"]) {
            Some(0) => {
                let naming = self.part.map_or(Naming::Scenario(self.next), Naming::Part);
                studio.offer_name(naming, studio.library.free_name(&format!("{name} copy")));
            }
            Some(1) => {
                self.agreed.push(loss);
                studio.attempt(self);
            }
            Some(_) => {}
            None => return Some(Dialog::Loss(self, loss)),
        }
        None
    }
}
