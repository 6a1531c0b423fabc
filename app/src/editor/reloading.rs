//! Taking up files that other programs change.

use super::{Dialog, Studio};
use crate::builtin::folder_name;
use crate::document::Place;
use crate::store::Loaded;
use apsis_files::{Kind, Preset, Scenario};
use std::path::Path;

impl Studio {
    /// Takes up what other programs have changed.
    pub(super) fn follow_files(&mut self) {
        let sources = self.files.sources.values().filter_map(|source| source.path.as_deref());
        let beside = sources.chain(self.document.path.as_deref()).filter_map(Path::parent).map(Path::to_owned);
        let presets = Kind::ALL.iter().map(|kind| self.library.folder().join(folder_name(*kind)));
        if self.dialog.is_some()
            || self.parked.is_some()
            || !self
                .files
                .watch
                .changed(&self.ctx, presets.chain(beside).chain([self.shaders.folder.clone()]).collect())
        {
            return;
        }
        self.shaders.read();
        self.library.refresh();
        if let Some(path) = self.document.path.clone() {
            match self.library.load(&path).and_then(|loaded| Ok(loaded.into_part::<Scenario>()?)) {
                Ok(scenario) if Some(&scenario) == self.document.saved() => {}
                Ok(scenario) => {
                    let edited = self.document.is_unsaved() && scenario != *self.document.scenario();
                    self.document.set_saved(Some(scenario.clone()));
                    self.offer(
                        Loaded { name: self.document.name.clone(), path: Some(path), preset: scenario.into() },
                        None,
                        edited,
                    );
                }
                Err(_) if !path.exists() => self.document.set_saved(None),
                Err(problems) => self.notices.warn(problems),
            }
        }
        for (place, source) in self.files.sources.clone() {
            let (origin, edited) = self.document.origin(place);
            let path = source.path.filter(|path| origin == Some(&source.name) && path.exists());
            match path.map(|path| self.library.load(&path)) {
                Some(Ok(loaded)) if loaded.preset != source.preset && loaded.preset.kind() == place.kind() => {
                    self.files.sources.insert(place, loaded.clone());
                    self.offer(loaded, Some(place), edited);
                }
                Some(Err(problems)) => self.notices.warn(problems),
                _ => {}
            }
        }
    }

    fn offer(&mut self, changed: Loaded, place: Option<Place>, edited: bool) {
        if edited {
            self.dialog = Some(Dialog::Reload(changed, place));
        } else {
            self.reload(changed, place);
        }
    }

    pub(super) fn reload(&mut self, changed: Loaded, place: Option<Place>) {
        self.notices.tell(format!("Reloaded “{}”", changed.name));
        match (changed.preset, place) {
            (Preset::Scenario(scenario), _) => self.document.replace("Reload", *scenario),
            (part, place) => {
                place.into_iter().for_each(|place| self.document.apply(place, &changed.name, part.clone()))
            }
        }
    }
}
