//! Adds a planet's scenery to a document: a mesh for each kind, and a node for each piece.

use crate::glb::{Document, ModelWriter};
use apsis_planet::{Planet, Scatter, SceneryInstance, SceneryLayer, Terrain};
use apsis_scene::Instance;
use image::ImageResult;
use serde_json::json;
use std::sync::Arc;

/// The pieces of one of a planet's kinds of scenery.
pub(crate) struct SceneryGroup<'a> {
    /// Among the planet's kinds.
    pub index: usize,
    pub layer: &'a SceneryLayer,
    /// One metre tall, and standing on the origin.
    pub prototype: &'a Instance,
    /// In the planet's frame. Each is the prototype scaled by its size times the layer's.
    pub pieces: Vec<SceneryInstance>,
}

/// A group for each kind that has a prototype. Its pieces may be none.
pub(crate) fn scenery_groups<'a>(
    planet: &'a Planet,
    terrain: &Arc<Terrain>,
    prototypes: &'a [Option<Instance>],
) -> Vec<SceneryGroup<'a>> {
    let scatter = Scatter::new(planet, terrain, None);
    scatter.place_all();
    let mut groups = Vec::new();
    for (index, (layer, prototype)) in planet.scenery.iter().zip(prototypes).enumerate() {
        if let Some(prototype) = prototype {
            let pieces = scatter.pieces().filter(|piece| piece.layer == index);
            groups.push(SceneryGroup {
                index,
                layer,
                prototype,
                pieces: pieces.cloned().collect(),
            });
        }
    }
    groups
}

/// Returns a parent node for each kind that has pieces. Every name starts with `prefix`.
pub(crate) fn add_scenery(
    document: &mut Document,
    models: &mut ModelWriter,
    prefix: &str,
    groups: &[SceneryGroup<'_>],
) -> ImageResult<Vec<usize>> {
    let mut parents = Vec::new();
    for group in groups.iter().filter(|group| !group.pieces.is_empty()) {
        let name = format!("{prefix}{}", group.layer.name_or_kind());
        let Some(mesh) = models.add_transformed(document, &name, group.prototype)? else {
            continue;
        };
        let mut children = Vec::with_capacity(group.pieces.len());
        for (number, piece) in group.pieces.iter().enumerate() {
            let scale = [group.layer.size * piece.size; 3];
            children.push(document.add_node(json!({
                // Importers are slow to rename thousands of nodes that share a name.
                "name": format!("{name}_{}_{number}", group.index),
                "mesh": mesh,
                "translation": piece.position.to_array(),
                "rotation": piece.rotation.normalize().to_array(),
                "scale": scale,
            })));
        }
        parents.push(document.add_node(json!({ "name": name, "children": children })));
    }
    Ok(parents)
}
