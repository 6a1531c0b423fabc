//! The user's open work: the document, and the session that plays it.

use crate::document::objects::ModelRole;
use crate::document::{Document, PresetSlot, Selection};
use crate::editor::{PIN_LABELS, Pin, PinnedFeels};
use crate::game::RunningGame;
use crate::session::{Rival, Session, SessionCamera, SessionResources};
use crate::storage::{LoadedPreset, Origin, Recovery, UnsavedWork};
use apsis_files::Problem;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Project {
    pub document: Document,
    pub selection: Selection,
    pub session: Session,
    pub(super) pins: PinnedFeels,
    /// The file that each part was applied from, as it was then.
    pub(super) sources: BTreeMap<PresetSlot, LoadedPreset>,
    /// The user has agreed to close the window, whatever is unsaved.
    pub(super) may_close: bool,
    pub(super) resources: SessionResources,
    /// The cameras of the workspaces that are not shown, by their names.
    cameras: BTreeMap<&'static str, SessionCamera>,
    pending_imports: Vec<PendingImport>,
    recovery: Recovery,
    home: PathBuf,
}

/// A model that goes into the level once it has loaded.
pub(super) struct PendingImport {
    pub path: String,
    pub role: ModelRole,
}

impl Project {
    pub(super) fn new(resources: SessionResources, home: &Path, document: Document) -> Self {
        let mut project = Self {
            session: Session::new(&resources, document.scenario()),
            document,
            selection: Selection::default(),
            pins: PinnedFeels::default(),
            sources: BTreeMap::new(),
            may_close: false,
            resources,
            cameras: BTreeMap::new(),
            pending_imports: Vec::new(),
            recovery: Recovery::new(home),
            home: home.to_owned(),
        };
        project.set_origin(Origin::User);
        project
    }

    pub(super) fn set_origin(&mut self, origin: Origin) {
        self.session.rival = Some(Rival::new(&self.home, origin));
    }

    /// Starts a new session on another document.
    pub(super) fn set_document(&mut self, document: Document) {
        self.session = Session::new(&self.resources, document.scenario());
        self.set_origin(Origin::User);
        self.document = document;
        self.selection = Selection::default();
        self.cameras.clear();
        self.pending_imports.clear();
    }

    /// Puts away the camera of one workspace, and takes up that of another.
    pub(super) fn switch_camera(&mut self, from: &'static str, to: &'static str) {
        let mut camera = self
            .cameras
            .remove(to)
            .unwrap_or_else(|| SessionCamera::new(self.document.scenario()));
        camera.rig.take_over_from(&self.session.camera.rig);
        let old = std::mem::replace(&mut self.session.camera, camera);
        self.cameras.insert(from, old);
    }

    pub(super) fn view(&self) -> RunningGame<'_> {
        RunningGame {
            name: &self.document.name,
            scenario: self.document.scenario(),
            saved: self.document.saved(),
            path: self.document.path.as_deref(),
            session: &self.session,
        }
    }

    /// Hands any edit of the document to the session.
    pub(super) fn sync_session(&mut self) {
        let scenario = self.document.scenario();
        if let Some(first_planet) = self.session.sync(scenario) {
            self.selection.planet = first_planet;
        }
        self.selection.retain_existing(&scenario.layout);
    }

    /// Copies a preset into the document, and remembers its file so as to follow changes there.
    pub(super) fn apply_preset(&mut self, slot: PresetSlot, loaded: LoadedPreset) {
        self.document
            .apply_preset(slot, &loaded.name, loaded.preset.clone());
        self.sources.insert(slot, loaded);
    }

    pub(super) fn start_import(&mut self, path: &str, role: ModelRole) {
        self.session.models.reload(path);
        self.pending_imports.push(PendingImport {
            path: path.to_owned(),
            role,
        });
    }

    pub(super) fn take_ended_imports(&mut self) -> Vec<PendingImport> {
        let models = &self.session.models;
        self.pending_imports
            .extract_if(.., |import| !models.is_importing(&import.path))
            .collect()
    }

    fn current_pin(&self) -> Pin {
        Pin {
            named: self.document.named_feel(),
            source: self.sources.get(&PresetSlot::Feel).cloned(),
        }
    }

    pub(super) fn pin_feel(&mut self, index: usize) {
        self.pins.set(index, self.current_pin());
    }

    /// Swaps to the other pinned feel. If there is none yet, returns a message that says so.
    pub(super) fn swap_feels(&mut self) -> Option<String> {
        let slot = PresetSlot::Feel;
        let is_unedited_preset =
            self.document.preset_name(slot).is_some() && !self.document.differs_from_preset(slot);
        let other = self.pins.swap(self.current_pin(), is_unedited_preset);
        let Some(pin) = self.pins.get(other).cloned() else {
            let (name, _) = PIN_LABELS[1 - other];
            return Some(format!(
                "Pinned as {name}. Change the feel, and B swaps between the two."
            ));
        };
        let (name, _) = PIN_LABELS[other];
        self.document
            .set_named_feel(&format!("Swap to {name}"), pin.named);
        match pin.source {
            Some(source) => self.sources.insert(slot, source),
            None => self.sources.remove(&slot),
        };
        None
    }

    /// Keeps the recovery copy up to date. Call every frame.
    pub(super) fn update_recovery(&mut self, ctx: &egui::Context) -> Result<(), Problem> {
        let work = self
            .document
            .is_unsaved()
            .then(|| unsaved_work(&self.document));
        if let Some(seconds) = self.recovery.update(work, ctx.input(|input| input.time))? {
            ctx.request_repaint_after_secs(seconds as f32);
        }
        Ok(())
    }

    pub(super) fn write_recovery_now(&mut self) -> Result<(), Problem> {
        self.recovery.write_now(unsaved_work(&self.document))
    }

    /// Unsaved work stays on disk unless the user gave it up.
    pub(super) fn close(&mut self) {
        if self.may_close || !self.document.is_unsaved() {
            self.recovery.discard();
        } else if let Err(problem) = self.write_recovery_now() {
            log::error!("{problem}");
        }
    }
}

fn unsaved_work(document: &Document) -> UnsavedWork<'_> {
    UnsavedWork {
        name: &document.name,
        path: document.path.as_deref(),
        file_text: document.file_text.as_deref(),
        scenario: document.scenario(),
    }
}
