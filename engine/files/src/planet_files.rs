//! The files that a planet names: their paths, the pixels of its image layers, and its scenery's models.

use crate::disk::file_size;
use crate::height_map_file::load_height_map;
use crate::problem::Problem;
use apsis_planet::{Layer, LayerImage, LayerKind, Planet, SceneryKind};
use apsis_sim::Layout;
use std::path::Path;

/// Replaces each path that is not empty.
pub(crate) fn map_paths(planet: &mut Planet, map: impl Fn(&str) -> String) {
    for path in planet.paths_mut() {
        if !path.is_empty() {
            *path = map(path);
        }
    }
}

/// Gives each image layer what its file now holds.
pub(crate) fn load_height_maps(planet: &mut Planet) {
    for layer in &mut planet.shape.layers {
        layer.image = match layer.image_path().map(Path::new).map(load_height_map) {
            None => LayerImage::None,
            Some(Ok(map)) => LayerImage::Loaded(map),
            Some(Err(problem)) => LayerImage::Failed(problem.message),
        };
    }
}

/// Only a planet that changes is written to, so that the rest stay shared.
pub(crate) fn update_planets(layout: &mut Layout, update: impl Fn(&mut Planet)) {
    for index in 0..layout.planets.len() {
        let mut planet = layout.planets[index].planet.clone();
        update(&mut planet);
        if planet != layout.planets[index].planet {
            layout.planets[index].planet = planet;
        }
    }
}

/// Why a layer's image did not load, if it did not.
pub(crate) fn image_problem(layer: &Layer) -> Option<Problem> {
    match &layer.image {
        LayerImage::Failed(reason) => Some(Problem::new(&layer.path, reason)),
        _ => None,
    }
}

/// A problem in `file` for each image layer that has no pixels. `prefix` is the planet's dotted key.
pub(crate) fn flat_layers(planet: &Planet, file: &str, prefix: &str) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (index, layer) in planet.shape.layers.iter().enumerate() {
        let message = match image_problem(layer) {
            Some(problem) => problem.to_string(),
            None if layer.kind == LayerKind::Image && layer.path.is_empty() => {
                "an image layer needs the path of its height map".to_owned()
            }
            None => continue,
        };
        let key = apsis_params::join(prefix, &format!("layer.{index}.path"));
        problems.push(Problem::new(file, message).with_key(key));
    }
    problems
}

/// The same for each kind of scenery whose model has no file. The files are not read.
pub(crate) fn missing_models(planet: &Planet, file: &str, prefix: &str) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (index, layer) in planet.scenery.iter().enumerate() {
        let message = match layer.model_path() {
            Some(path) if let Err(problem) = file_size(path.as_ref()) => problem.to_string(),
            None if layer.kind == SceneryKind::Model => {
                "scenery of the kind \"model\" needs the path of its file".to_owned()
            }
            _ => continue,
        };
        let key = apsis_params::join(prefix, &format!("scenery.{index}.path"));
        problems.push(Problem::new(file, message).with_key(key));
    }
    problems
}
