//! The scenario: everything that defines a game, and the document that the editor has open.

use crate::paths::{locate_all, relative};
use crate::planet_files::{self, update_planets};
use crate::problem::Problem;
use apsis_params::{Params, ValidationError};
use apsis_planet::{Layer, SceneryLayer};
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
    /// In memory, its paths to other files are absolute.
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

    /// The paths of the level's models, followed by that of the player's and those of scenery.
    pub fn model_paths(&self) -> impl Iterator<Item = &str> {
        model_paths(&self.layout)
    }

    /// Those of them that are scattered as scenery.
    pub fn scenery_model_paths(&self) -> impl Iterator<Item = &str> {
        scenery_model_paths(&self.layout)
    }

    /// The paths that its planets' image layers name.
    pub fn height_map_paths(&self) -> impl Iterator<Item = &str> {
        self.planet_layers().filter_map(Layer::image_path)
    }

    /// Gives each image layer what its file now holds. One whose file does not load is flat.
    pub fn load_height_maps(&mut self) {
        update_planets(&mut self.layout, planet_files::load_height_maps);
    }

    /// Why any of those files did not load.
    pub fn height_map_problems(&self) -> Vec<Problem> {
        self.planet_layers()
            .filter_map(planet_files::image_problem)
            .collect()
    }

    fn planet_layers(&self) -> impl Iterator<Item = &Layer> {
        let planets = self.layout.planets.iter();
        planets.flat_map(|placed| &placed.planet.shape.layers)
    }

    fn check_attachments(&self) -> Result<(), ValidationError> {
        self.layout.check_attachments()
    }

    /// Makes the paths absolute, for a scenario that was read from `file`.
    pub(crate) fn make_paths_absolute(&mut self, file: &Path) -> Result<(), Problem> {
        locate_all(file, |locate| self.map_paths(locate))
    }

    /// Makes the paths relative, for a scenario that will be written to `file`.
    pub(crate) fn make_paths_relative(&mut self, file: &Path) {
        self.map_paths(|path| relative(path, file));
    }

    pub(crate) fn map_paths(&mut self, map: impl Fn(&str) -> String) {
        self.map_model_paths(&map);
        update_planets(&mut self.layout, |planet| {
            planet_files::map_paths(planet, &map);
        });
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
        .chain(scenery_model_paths(layout))
}

fn scenery_model_paths(layout: &Layout) -> impl Iterator<Item = &str> {
    layout.scenery().filter_map(SceneryLayer::model_path)
}

/// Whether a scenario's dotted key holds the path of a file.
pub(crate) fn is_path_key(key: &str) -> bool {
    let tables = ["player.model.", "model.", "planet."];
    key.ends_with(".path") && tables.iter().any(|table| key.starts_with(table))
}

/// Whether two layouts have the same models, in the same places.
pub(crate) fn has_same_models(first: &Layout, second: &Layout) -> bool {
    first.models == second.models
        && first.player.model == second.player.model
        && scenery_model_paths(first).eq(scenery_model_paths(second))
}
