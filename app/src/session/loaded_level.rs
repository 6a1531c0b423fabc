//! Reads all the models that a scenario names, for work that cannot start without them.

use super::models::import_model;
use apsis_files::{Problem, Scenario, budget, enclosing_pack};
use apsis_scene::Mesh;
use apsis_sim::{CollisionMeshes, Rules};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub const PLACEHOLDER: &str = "a placeholder stands in for the model";

pub struct LoadedLevel {
    pub rules: Arc<Rules>,
    /// By path.
    pub meshes: BTreeMap<String, Arc<Mesh>>,
    /// Why each model that did not load did not.
    pub placeholders: Vec<Problem>,
}

/// `on_missing` is told of each missing texture, and of each model that a placeholder stands in for.
pub fn load_level_with(
    scenario: &Scenario,
    mut on_missing: impl FnMut(String),
) -> Result<LoadedLevel, Problem> {
    budget::check_model_files(scenario)?;
    let mut colliders = CollisionMeshes::new();
    let mut meshes = BTreeMap::new();
    let mut placeholders = Vec::new();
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
            Err(error) if !allows_placeholder(scenario, path) => return Err(*error.problem),
            Err(error) => {
                on_missing(format!("{error}; {PLACEHOLDER}"));
                placeholders.push(*error.problem);
            }
        }
    }
    budget::check_overlapping_triangles(&scenario.layout, &colliders)?;
    Ok(LoadedLevel {
        rules: Arc::new(scenario.rules(Arc::new(colliders))),
        meshes,
        placeholders,
    })
}

/// Nothing stands in for scenery, and a pack that lacks a model is damaged.
fn allows_placeholder(scenario: &Scenario, path: &str) -> bool {
    let is_scenery = scenario.scenery_model_paths().any(|other| other == path);
    !is_scenery && enclosing_pack(path.as_ref()).is_none()
}
