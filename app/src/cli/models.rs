//! Reads the models that a scenario names, before a command plays or draws it.

use crate::session::import_model;
use anyhow::Result;
use apsis_files::{Scenario, budget};
use apsis_scene::Mesh;
use apsis_sim::{CollisionMeshes, Rules};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub const PLACEHOLDER: &str = "a placeholder stands in for the model";

pub struct LoadedLevel {
    pub rules: Arc<Rules>,
    /// By path.
    pub meshes: BTreeMap<String, Arc<Mesh>>,
}

/// What is missing is said on standard error. A scenery's model that does not load is an error.
pub fn load_level(scenario: &Scenario) -> Result<LoadedLevel> {
    load_level_with(scenario, |problem| eprintln!("{problem}"))
}

pub fn load_level_with(
    scenario: &Scenario,
    mut on_missing: impl FnMut(String),
) -> Result<LoadedLevel> {
    budget::check_model_files(scenario)?;
    let mut colliders = CollisionMeshes::new();
    let mut meshes = BTreeMap::new();
    for path in scenario.model_paths().collect::<BTreeSet<_>>() {
        match import_model(path, &|_| true) {
            Ok(model) => {
                for problem in &model.missing {
                    on_missing(problem.to_string());
                }
                colliders.insert(path.to_owned(), model.collider);
                meshes.insert(path.to_owned(), model.mesh);
                budget::check_meshes(meshes.values())?;
            }
            // Nothing stands in for scenery.
            Err(problem) if scenario.scenery_model_paths().any(|other| other == path) => {
                anyhow::bail!("{problem}");
            }
            Err(problem) => on_missing(format!("{problem}; {PLACEHOLDER}")),
        }
    }
    budget::check_overlapping_triangles(&scenario.layout, &colliders)?;
    Ok(LoadedLevel {
        rules: Arc::new(scenario.rules(Arc::new(colliders))),
        meshes,
    })
}
