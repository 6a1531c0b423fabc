//! Adds a planet's scenery to a document: a mesh for each kind, and a node for each piece.

use super::document::Document;
use super::model::add_model;
use apsis_planet::{Planet, Scatter, Terrain};
use apsis_scene::Instance;
use image::ImageResult;
use serde_json::json;
use std::sync::Arc;

/// Returns a parent node for each kind that has pieces.
pub(super) fn add_scenery(
    document: &mut Document,
    planet: &Planet,
    terrain: &Arc<Terrain>,
    prototypes: &[Option<Instance>],
) -> ImageResult<Vec<usize>> {
    let scatter = Scatter::new(planet, terrain, None);
    scatter.place_all();
    let mut parents = Vec::new();
    for (index, (layer, prototype)) in planet.scenery.iter().zip(prototypes).enumerate() {
        let Some(prototype) = prototype else {
            continue;
        };
        let pieces: Vec<_> = scatter
            .pieces()
            .filter(|piece| piece.layer == index)
            .collect();
        if pieces.is_empty() || prototype.mesh.indices.is_empty() {
            continue;
        }
        let name = layer.name_or_kind();
        let mesh = add_model(document, name, prototype)?;
        let mut children = Vec::with_capacity(pieces.len());
        for (number, piece) in pieces.iter().enumerate() {
            let scale = [layer.size * piece.size; 3];
            children.push(document.add_node(json!({
                // Importers are slow to rename thousands of nodes that share a name.
                "name": format!("{name}_{index}_{number}"),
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
