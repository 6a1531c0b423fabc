//! Finds the pieces of a planet's solid scenery that are near a place.

use super::mesh::CollisionMeshes;
use super::scenery_shape::{SceneryPiece, SceneryShape};
use apsis_planet::{Planet, Scatter, SceneryLayer, Terrain};
use glam::Vec3;
use std::sync::Arc;

pub(crate) struct SolidScenery {
    center: Vec3,
    scatter: Scatter,
    /// For each of the planet's kinds. `None` if it does not collide.
    shapes: Vec<Option<SceneryShape>>,
    /// No piece is taller, or reaches further from its axis.
    pub(crate) max_height: f32,
    pub(crate) max_radius: f32,
    /// No point of any piece is further from the planet's centre.
    pub(crate) outer_radius: f32,
}

impl SolidScenery {
    /// `None` if no kind collides. It places nothing yet, and keeps what `previous` has placed on
    /// ground that is unchanged.
    pub(crate) fn new(
        planet: &Planet,
        center: Vec3,
        terrain: &Arc<Terrain>,
        meshes: &CollisionMeshes,
        previous: Option<&Self>,
    ) -> Option<Self> {
        let shape_of =
            |layer: &SceneryLayer| SceneryShape::of(layer, meshes).filter(|_| layer.solid);
        let shapes: Vec<_> = planet.scenery.iter().map(shape_of).collect();
        let greatest = |measure: fn(&SceneryShape) -> f32| {
            shapes.iter().flatten().map(measure).reduce(f32::max)
        };
        let max_height = greatest(SceneryShape::max_height)?;
        let max_radius = greatest(SceneryShape::max_radius)?;
        Some(Self {
            center,
            scatter: Scatter::new(planet, terrain, previous.map(|previous| &previous.scatter)),
            shapes,
            max_height,
            max_radius,
            outer_radius: terrain.max_radius() + max_height + max_radius,
        })
    }

    /// Visits every piece that may be within `distance` of a point.
    #[inline]
    pub(crate) fn pieces_near(
        &self,
        point: Vec3,
        distance: f32,
        mut visit: impl FnMut(SceneryPiece<'_>),
    ) {
        let local = point - self.center;
        if local.length() - distance > self.outer_radius {
            return;
        }
        let reach = 1.5 * distance + self.max_height + self.max_radius;
        // A piece's axis points at the planet's centre, so its height need not widen the search.
        self.scatter
            .pieces_near(local, distance + self.max_radius, |instance| {
                if instance.position.distance_squared(local) <= reach * reach
                    && let Some(shape) = &self.shapes[instance.layer]
                {
                    let piece = shape.placed(self.center, instance);
                    if piece.is_near(point, distance) {
                        visit(piece);
                    }
                }
            });
    }
}
