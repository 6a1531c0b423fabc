//! Opening and closing, so that no work is lost.

use super::{Command, Dialog, Studio};
use crate::builtin::{self, FIRST_PLANET};
use crate::document::{Document, Place};
use crate::store::{Entry, Kept, Loaded, Orphan, Recovery, Settings, Trashed, Watch};
use crate::workspaces::Tab;
use apsis_files::{FileKind, Kind, Preset, Problem, Problems, Scenario, save};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(super) struct Files {
    recovery: Recovery,
    pub watch: Watch,
    /// The file that each part was applied from, as it was then.
    pub sources: BTreeMap<Place, Loaded>,
    /// As this editor last read or wrote them.
    saved_settings: Settings,
    pub trashed: Vec<Trashed>,
    /// The user has agreed to close.
    closing: bool,
}

/// What the open scenario is being left for.
pub enum Leaving {
    New { planet: bool, keep_feel: bool },
    Open { loaded: Loaded, keep_feel: bool },
    Recording(PathBuf),
    Quit,
}

impl Leaving {
    /// Whether the feel goes along. `None` if there is nowhere to take it.
    pub(super) fn keep_feel(&mut self) -> Option<&mut bool> {
        match self {
            Self::New { keep_feel, .. } | Self::Open { keep_feel, .. } => Some(keep_feel),
            Self::Recording(_) | Self::Quit => None,
        }
    }
}

impl Files {
    pub fn new(home: &Path, settings: &Settings) -> Self {
        Self {
            recovery: Recovery::new(home),
            watch: Watch::default(),
            sources: BTreeMap::new(),
            saved_settings: settings.clone(),
            trashed: Vec::new(),
            closing: false,
        }
    }
}

impl Studio {
    pub(crate) fn complain(&mut self, title: &str, problem: impl ToString) {
        self.dialog = Some(Dialog::Problem {
            title: title.to_owned(),
            text: problem.to_string(),
        });
    }

    /// Opens what was asked for, or else the last work, and offers any that a crash left.
    pub(super) fn open_first(&mut self, given: Option<(Loaded, Preset)>) {
        match (given, self.settings.last.clone()) {
            (Some((loaded, changed)), _) => {
                self.open(loaded);
                match (self.place_for(changed.kind()), changed) {
                    (_, Preset::Scenario(scenario)) => {
                        self.document.replace("Command line", *scenario);
                    }
                    (place, part) => {
                        if let Some(place) = place {
                            self.document
                                .edit("Command line", |scenario| place.put(scenario, part.clone()));
                        }
                    }
                }
            }
            (None, Some(last)) => match self.library.load(Path::new(&last)) {
                Ok(loaded) => self.open(loaded),
                Err(problems) => self
                    .notices
                    .warn(format!("The last work could not be opened. {problems}")),
            },
            (None, None) => {}
        }
        self.dialog = Recovery::orphan(&self.home).map(Dialog::Recover);
    }

    pub fn open_path(&mut self, path: &Path) {
        self.come_home();
        if is_model(path) {
            return self.import(path, super::Use::New);
        }
        if apsis_files::Recording::is_at(path) {
            return self.leave_for(Leaving::Recording(path.to_owned()));
        }
        match self.library.load(path) {
            Ok(loaded) => self.open(loaded),
            Err(problems) => self.complain("This file cannot be opened", problems),
        }
    }

    pub(crate) fn open_entry(&mut self, entry: &Entry) {
        match entry.load() {
            Ok(loaded) if entry.kind == Kind::Scenario => self.leave_for(Leaving::Open {
                loaded,
                keep_feel: self.keep_feel,
            }),
            Ok(loaded) => self.open(loaded),
            Err(problems) => self.complain("This preset cannot be opened", problems),
        }
    }

    fn place_for(&self, kind: Kind) -> Option<Place> {
        [
            Place::Feel,
            Place::Look,
            Place::Cast,
            Place::Planet(self.planet),
        ]
        .into_iter()
        .find(|place| place.kind() == kind)
    }

    /// A scenario takes the place of the open one, and any other preset is copied into it.
    fn open(&mut self, loaded: Loaded) {
        let Some(place) = self.place_for(loaded.preset.kind()) else {
            return self.leave_for(Leaving::Open {
                loaded,
                keep_feel: false,
            });
        };
        self.document
            .apply(place, &loaded.name, loaded.preset.clone());
        self.files.sources.insert(place, loaded);
        self.tab = match place {
            Place::Feel => Tab::Jump,
            Place::Look => Tab::Look,
            Place::Cast => Tab::Cast,
            Place::Planet(_) => Tab::Planet,
        };
    }

    /// Asks first if anything would be lost.
    pub(super) fn leave_for(&mut self, next: Leaving) {
        self.come_home();
        if self.document.is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(next));
        } else {
            self.leave(next);
        }
    }

    pub(super) fn leave(&mut self, next: Leaving) {
        let (loaded, keep_feel) = match next {
            Leaving::Quit => {
                self.files.closing = true;
                return self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            Leaving::Recording(path) => return self.open_recording(path),
            Leaving::New { planet, keep_feel } => {
                self.tab = crate::Tab::Level;
                let untitled = |scenario: Scenario| Loaded {
                    name: "untitled".to_owned(),
                    path: None,
                    preset: scenario.into(),
                    text: String::new(),
                };
                (blank(planet).map(untitled), keep_feel)
            }
            Leaving::Open { loaded, keep_feel } => {
                self.settings
                    .note_opened(&loaded.name, loaded.path.as_deref());
                self.save_settings();
                // The file may have been saved since it was picked.
                (
                    loaded
                        .path
                        .as_deref()
                        .map(Loaded::from_file)
                        .unwrap_or(Ok(loaded)),
                    keep_feel,
                )
            }
        };
        match loaded.and_then(|loaded| Ok((loaded.clone().into_part::<Scenario>()?, loaded))) {
            Err(problems) => self.complain("This scenario cannot be opened", problems),
            Ok((
                scenario,
                Loaded {
                    name, path, text, ..
                },
            )) => {
                let mut document =
                    Document::new(name, path, scenario, |part| self.library.name_of(part));
                document.base = document.path.is_some().then_some(text);
                self.files
                    .sources
                    .retain(|place, _| keep_feel && *place == Place::Feel);
                if keep_feel {
                    document.take_feel_from(&self.document);
                }
                self.adopt(document);
            }
        }
    }

    pub(super) fn save_settings(&mut self) {
        self.write_settings()
            .unwrap_or_else(|problem| self.notices.warn(problem));
    }

    pub(super) fn write_settings(&mut self) -> Result<(), Problem> {
        self.settings
            .save_changes(&self.files.saved_settings, &self.home)?;
        self.files.saved_settings = self.settings.clone();
        Ok(())
    }

    pub(super) fn may_close(&mut self) -> bool {
        self.come_home();
        self.files.closing |= !self.document.is_unsaved();
        if !self.files.closing {
            self.dialog = Some(Dialog::Unsaved(Leaving::Quit));
        }
        self.files.closing
    }

    /// Unsaved work stays on disk unless the user gave it up.
    pub(super) fn close(&mut self) {
        self.come_home();
        if self.files.closing || !self.document.is_unsaved() {
            self.files.recovery.discard();
        } else if let Err(problem) = self.files.recovery.keep(&self.document) {
            eprintln!("{problem}");
        }
    }

    pub(super) fn keep_unsaved_work(&mut self) {
        match self.files.recovery.follow(
            self.parked
                .as_ref()
                .map_or(&self.document, |parked| &parked.document),
            self.ctx.input(|input| input.time),
        ) {
            Ok(wait) => {
                if let Some(seconds) = wait {
                    self.ctx.request_repaint_after_secs(seconds as f32);
                }
            }
            Err(problem) => self.notices.warn(problem),
        }
    }

    pub(super) fn recover(&mut self, orphan: Orphan) {
        let scenario = match orphan.load() {
            Ok(scenario) => scenario,
            Err(problems) => return self.complain("This work cannot be recovered", problems),
        };
        let original = orphan
            .original
            .as_deref()
            .and_then(|path| self.library.load(path).ok()?.into_part().ok());
        let mut document = Document::new(
            orphan.name.clone(),
            orphan.original.clone(),
            scenario,
            |part| self.library.name_of(part),
        );
        document.set_saved(original);
        document.base = orphan.base();
        self.adopt(document);
        // The old copy goes only once this editor has one of its own.
        match self.files.recovery.keep(&self.document) {
            Ok(()) => orphan.discard(),
            Err(problem) => self.notices.warn(problem),
        }
    }

    pub(super) fn rename_preset(&mut self, entry: &Entry, name: &str) {
        let Some(from) = &entry.path else { return };
        match self.library.rename(entry.kind, from, name) {
            Err(problem) => self.complain("The preset was not renamed", problem),
            Ok(to) if self.document.path.as_ref() == Some(from) => {
                self.settings.note_opened(name, Some(&to));
                self.document.name = name.to_owned();
                self.document.path = Some(to);
            }
            Ok(_) => {
                self.document.rename_preset(&entry.name, name);
                self.pins.rename_preset(&entry.name, name);
            }
        }
    }

    pub(super) fn duplicate_preset(&mut self, entry: &Entry) {
        let name = self.library.free_name(&format!("{} copy", entry.name));
        let copy = |path: PathBuf| {
            let text = |loaded: Loaded| match loaded.path {
                Some(_) => loaded
                    .preset
                    .text_over(&loaded.text, &path, &builtin::PRESETS),
                None => Ok(loaded.preset.text_for(&path)),
            };
            let saved = entry
                .load()
                .and_then(text)
                .and_then(|text| Ok(save(&path, FileKind::Preset(entry.kind), text)?));
            saved.map_err(|problems| problems.to_string())
        };
        match self.library.path_for(entry.kind, &name).and_then(copy) {
            Ok(()) => self.notices.tell(format!("Made “{name}”")),
            Err(why) => self.complain("The preset was not copied", why),
        }
        self.library.refresh();
    }

    pub(super) fn delete_preset(&mut self, entry: &Entry) {
        match entry
            .path
            .as_ref()
            .map(|path| self.library.delete(entry.kind, path))
        {
            Some(Ok(trashed)) => {
                self.notices.offer(
                    format!("Deleted “{}”", trashed.name),
                    "Undo",
                    Command::RestorePreset,
                );
                self.files.trashed.push(trashed);
            }
            Some(Err(problem)) => self.complain("The preset was not deleted", problem),
            None => {}
        }
    }

    pub(super) fn restore_preset(&mut self) {
        match self
            .files
            .trashed
            .pop()
            .map(|trashed| self.library.restore(&trashed))
        {
            Some(Ok(name)) => self.notices.tell(format!("Restored “{name}”")),
            Some(Err(problem)) => self.complain("The preset was not restored", problem),
            None => {}
        }
    }

    pub(crate) fn show_in_folder(&mut self, folder: &Path) {
        let opened = std::fs::create_dir_all(folder).is_ok() && opener::open(folder).is_ok();
        self.notices.tell(format!(
            "{} {}",
            if opened {
                "Showing"
            } else {
                "No file manager answered. The folder is"
            },
            folder.display()
        ));
    }
}

pub fn is_model(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("obj"))
}

/// A level with only somewhere to stand.
fn blank(planet: bool) -> Result<Scenario, Problems> {
    let mut scenario = Scenario {
        feel: builtin::part(builtin::FIRST_FEEL)?,
        ..Scenario::default()
    };
    scenario.look = builtin::part(if planet { "deep-space" } else { "daylight" })?;
    if planet {
        scenario.replace_level_with(builtin::part(FIRST_PLANET)?);
    } else {
        let center = glam::Vec3::NEG_Y * 0.5;
        let size = glam::vec3(12.0, 1.0, 12.0);
        scenario.layout.blocks.push(apsis_sim::Block {
            name: "Floor".to_owned(),
            center,
            size,
            surface: apsis_sim::Surface::Turf,
            color: apsis_params::Color::hex(0x6cc455),
            ..Default::default()
        });
    }
    Ok(scenario)
}
