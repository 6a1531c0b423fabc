//! What every export of a level is made from.

use crate::planet_export::{SceneryGroup, scenery_groups};
use apsis_scene::{Instance, Look};
use apsis_sim::{
    Handle, Level, ObjectKind, START_CLEARING_HEIGHTS, SceneryShape, Turning, rotation_from_degrees,
};
use glam::Quat;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A built level, with the meshes that it is drawn with.
pub struct LevelExport {
    pub level: Arc<Level>,
    /// It is the first stage of an expedition.
    pub is_stage: bool,
    pub look: Look,
    /// By kind and index, the meshes that make up each object at rest, in the object's own frame.
    /// Planets, the start and characters have none.
    pub object_parts: BTreeMap<(ObjectKind, usize), Vec<Instance>>,
    /// For each planet, a piece of each of its kinds of scenery, one metre tall on the origin.
    pub scenery_prototypes: Vec<Vec<Option<Instance>>>,
    /// The rigid parts of the astronaut, by name, in the player's colours.
    pub astronaut: Vec<(&'static str, Instance)>,
    /// The player's own model, if there is one, with its scale and offset. It faces +Z.
    pub player_model: Option<Instance>,
}

impl LevelExport {
    pub(crate) fn parts(&self, kind: ObjectKind, index: usize) -> &[Instance] {
        self.object_parts
            .get(&(kind, index))
            .map_or(&[], Vec::as_slice)
    }

    /// With the handle's position, this is the frame of an object at rest.
    pub(crate) fn rotation_of(&self, handle: &Handle) -> Quat {
        let rotation = match handle.turning {
            Turning::Upright | Turning::Facing => {
                self.level.orientation_at(handle.position, handle.facing)
            }
            Turning::Free | Turning::Locked => rotation_from_degrees(handle.rotation),
        };
        rotation.normalize()
    }

    /// The scenery that stands on a planet in play: none that is in the way of the level's objects.
    pub(crate) fn scenery(&self, planet: usize) -> Vec<SceneryGroup<'_>> {
        let level = &self.level;
        let placed = &level.layout().planets[planet];
        let terrain = &level.planets()[planet].terrain;
        let prototypes = self.scenery_prototypes.get(planet);
        let mut groups = scenery_groups(
            &placed.planet,
            terrain,
            prototypes.map_or(&[], Vec::as_slice),
        );
        for group in &mut groups {
            let shape = SceneryShape::of(group.layer, level.meshes());
            group.pieces.retain(|instance| {
                let Some(shape) = &shape else {
                    return false;
                };
                let piece = shape.placed(placed.center, instance);
                if group.layer.solid {
                    return !level.is_cleared(&piece);
                }
                let to_start = piece.foot.distance(level.layout().player.start);
                to_start >= START_CLEARING_HEIGHTS * piece.height
            });
        }
        groups.retain(|group| !group.pieces.is_empty());
        groups
    }
}
