//! The scenario: everything that defines a game, and the document that the editor has open.

use crate::paths::{locate, relative};
use apsis_params::{Params, ValidationError};
use apsis_scene::Look;
use apsis_sim::{Cast, CollisionMeshes, Feel, Layout, Rules};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "scenario", check = Scenario::check_attachments)]
pub struct Scenario {
    pub feel: Feel,
    pub look: Look,
    pub cast: Cast,
    /// In memory, its paths to models are absolute.
    #[param(flatten)]
    pub layout: Layout,
}

impl Scenario {
    pub fn from_rules(rules: &Rules, look: Look) -> Self {
        Self {
            feel: rules.feel.clone(),
            look,
            cast: (*rules.cast).clone(),
            layout: (*rules.layout).clone(),
        }
    }

    pub fn rules(&self, collision_meshes: Arc<CollisionMeshes>) -> Rules {
        Rules {
            feel: self.feel.clone(),
            cast: Arc::new(self.cast.clone()),
            layout: Arc::new(self.layout.clone()),
            meshes: collision_meshes,
            ..Rules::default()
        }
    }

    /// Whether `rules` were made from this scenario, whichever models have loaded.
    pub fn matches_rules(&self, rules: &Rules) -> bool {
        self.feel == rules.feel && self.cast == *rules.cast && self.layout == *rules.layout
    }

    /// The paths of the level's models, followed by that of the player's.
    pub fn model_paths(&self) -> impl Iterator<Item = &str> {
        model_paths(&self.layout)
    }

    fn check_attachments(&self) -> Result<(), ValidationError> {
        self.layout.check_attachments()
    }

    /// Makes the model paths absolute, for a scenario that was read from `file`.
    pub(crate) fn make_paths_absolute(&mut self, file: &Path) {
        self.map_model_paths(|path| locate(path, file).to_string_lossy().into_owned());
    }

    /// Makes the model paths relative, for a scenario that will be written to `file`.
    pub(crate) fn make_paths_relative(&mut self, file: &Path) {
        self.map_model_paths(|path| relative(path, file));
    }

    /// `map` may search the disk, so it is called only once for each distinct path.
    pub(crate) fn map_model_paths(&mut self, map: impl Fn(&str) -> String) {
        let mut cache = BTreeMap::new();
        let mut changed_path = |path: &String| {
            if path.is_empty() {
                return None;
            }
            let mapped = cache.entry(path.clone()).or_insert_with(|| map(path));
            (mapped != path).then(|| mapped.clone())
        };
        // Only a model whose path changes is written to, so that the rest stay shared.
        for index in 0..self.layout.models.len() {
            if let Some(path) = changed_path(&self.layout.models[index].file.path) {
                self.layout.models[index].file.path = path;
            }
        }
        if let Some(file) = &mut self.layout.player.model
            && let Some(path) = changed_path(&file.path)
        {
            file.path = path;
        }
    }
}

pub(crate) fn model_paths(layout: &Layout) -> impl Iterator<Item = &str> {
    let level_models = layout.models.iter().map(|model| &model.file);
    level_models
        .chain(&layout.player.model)
        .map(|file| file.path.as_str())
}

/// Whether a scenario's dotted key holds the path of a model.
pub(crate) fn is_model_path_key(key: &str) -> bool {
    key == "player.model.path" || (key.starts_with("model.") && key.ends_with(".path"))
}

/// Whether two layouts have the same models, in the same places.
pub(crate) fn has_same_models(first: &Layout, second: &Layout) -> bool {
    first.models == second.models && first.player.model == second.player.model
}
