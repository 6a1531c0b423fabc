//! Taking up files that other programs change.

use super::{Dialog, Studio};
use crate::builtin::folder_name;
use crate::document::Place;
use crate::store::Loaded;
use apsis_files::{Kind, Preset, Scenario, link_target};
use std::path::Path;

impl Studio {
    /// Takes up what other programs have changed.
    pub(super) fn follow_files(&mut self) {
        if self.dialog.is_some() || self.parked.is_some() {
            return;
        }
        let sources = self
            .files
            .sources
            .values()
            .filter_map(|source| source.path.as_deref());
        // A link's target is changed in its own folder.
        let files = sources
            .chain(self.document.path.as_deref())
            .flat_map(|path| [path.to_owned(), link_target(path)]);
        let beside = files.filter_map(|path| path.parent().map(Path::to_owned));
        let presets = Kind::ALL
            .iter()
            .map(|kind| self.library.folder().join(folder_name(*kind)));
        let models = self.loading.model_folders().into_iter().cloned();
        let folders = presets
            .chain(beside)
            .chain(models)
            .chain([self.shaders.folder.clone()])
            .collect();
        if !self.files.watch.changed(&self.ctx, folders) {
            return;
        }
        self.loading.reload_changed();
        self.shaders.read();
        self.library.refresh();
        if let Some(path) = self.document.path.clone() {
            self.notices.withdraw(&path);
            match Loaded::from_file(&path)
                .and_then(|loaded| Ok((loaded.clone().into_part::<Scenario>()?, loaded)))
            {
                Ok((scenario, _)) if Some(&scenario) == self.document.saved() => {}
                Ok((scenario, loaded)) => {
                    let edited =
                        self.document.is_unsaved() && scenario != *self.document.scenario();
                    self.document.set_saved(Some(scenario));
                    self.offer(loaded, None, edited);
                }
                Err(_) if !path.exists() => self.document.set_saved(None),
                Err(problems) => self.notices.warn(problems),
            }
        }
        for (place, source) in self.files.sources.clone() {
            let (origin, edited) = self.document.origin(place);
            let path = source
                .path
                .filter(|path| origin == Some(&source.name) && path.exists());
            match path.map(|path| self.library.load(&path)) {
                Some(Ok(loaded))
                    if loaded.preset != source.preset && loaded.preset.kind() == place.kind() =>
                {
                    // Its text is taken as read only if it is reloaded.
                    self.files.sources.insert(
                        place,
                        Loaded {
                            text: source.text,
                            ..loaded.clone()
                        },
                    );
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
        if let Some(place) = place {
            self.document
                .apply(place, &changed.name, changed.preset.clone());
            self.files.sources.insert(place, changed);
        } else if let Preset::Scenario(scenario) = changed.preset {
            self.document.replace("Reload", *scenario);
            self.document.base = Some(changed.text);
        }
    }
}
