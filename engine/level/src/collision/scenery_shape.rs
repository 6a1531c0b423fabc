//! What one kind of scenery collides as, and one piece of it in its place.

use super::mesh::{CollisionMesh, CollisionMeshes};
use super::scenery_parts::{Part, ROOT_DEPTH, parts_of};
use apsis_movement::{Convex, RayIntersection, Shape};
use apsis_planet::{SceneryInstance, SceneryKind, SceneryLayer};
use glam::{Affine3A, Quat, Vec3};
use parry3d::bounding_volume::Aabb;
use std::sync::Arc;

pub struct SceneryShape {
    parts: &'static [Part],
    model: Option<Arc<CollisionMesh>>,
    /// From its mesh, as that is drawn, to a piece that is one metre tall.
    pub piece_from_mesh: Affine3A,
    /// Metres tall, for a piece whose own size is 1.
    size: f32,
    /// In heights, how far it reaches from its upright axis.
    reach: f32,
}

impl SceneryShape {
    /// `None` for a model that has not loaded, which is neither drawn nor collided with.
    pub fn of(layer: &SceneryLayer, meshes: &CollisionMeshes) -> Option<Self> {
        let parts = parts_of(layer.kind);
        let mut shape = Self {
            parts,
            model: None,
            piece_from_mesh: Affine3A::IDENTITY,
            size: layer.size,
            reach: parts.iter().map(Part::reach).fold(0.0, f32::max),
        };
        if layer.kind == SceneryKind::Model {
            let mesh = meshes.get(layer.model_path()?)?;
            let Aabb { mins, maxs } = mesh.bounds();
            shape.piece_from_mesh = SceneryLayer::piece_from_model(mins, maxs);
            let corner = shape.piece_from_mesh.transform_point3(maxs);
            shape.reach = corner.with_y(0.0).length();
            shape.model = Some(mesh.clone());
        }
        Some(shape)
    }

    /// A piece on a planet whose centre is at `center`.
    pub fn placed(&self, center: Vec3, instance: &SceneryInstance) -> SceneryPiece<'_> {
        SceneryPiece {
            shape: self,
            foot: center + instance.position,
            rotation: instance.rotation,
            height: self.size * instance.size,
        }
    }

    /// Those of a piece that is one metre tall, on the origin. A model has none.
    pub fn convex_parts(&self) -> impl Iterator<Item = Convex> {
        let parts = self.parts.iter();
        parts.map(|part| part.placed(Vec3::ZERO, Quat::IDENTITY, 1.0))
    }

    /// The metres that the largest piece is tall.
    pub(crate) fn max_height(&self) -> f32 {
        self.size * SceneryInstance::MAX_SIZE
    }

    /// The metres that it reaches from its axis.
    pub(crate) fn max_radius(&self) -> f32 {
        self.reach * self.max_height()
    }
}

#[derive(Clone, Copy)]
pub struct SceneryPiece<'a> {
    shape: &'a SceneryShape,
    pub foot: Vec3,
    rotation: Quat,
    /// In metres.
    pub height: f32,
}

impl SceneryPiece<'_> {
    pub(crate) fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// Of an upright cylinder that holds it.
    pub fn radius(&self) -> f32 {
        self.shape.reach * self.height
    }

    /// Whether that cylinder may be within `distance` of a point.
    #[inline]
    pub(crate) fn is_near(&self, point: Vec3, distance: f32) -> bool {
        let offset = point - self.foot;
        let across = self.radius() + distance;
        let along = self.height + distance;
        if offset.length_squared() > across * across + along * along {
            return false;
        }
        let local = self.rotation.conjugate() * offset;
        local.with_y(0.0).length_squared() <= across * across
            && (-ROOT_DEPTH * self.height - distance..=along).contains(&local.y)
    }

    /// The same piece, about a floating origin.
    pub(crate) fn about(self, origin: Vec3) -> Self {
        Self {
            foot: self.foot - origin,
            ..self
        }
    }

    fn world_from_mesh(&self) -> Affine3A {
        let scale = Vec3::splat(self.height);
        Affine3A::from_scale_rotation_translation(scale, self.rotation, self.foot)
            * self.shape.piece_from_mesh
    }

    /// Visits its parts, or those of its triangles that may meet a box.
    pub(crate) fn shapes_near(&self, aabb: &Aabb, mut visit: impl FnMut(Shape)) {
        for part in self.shape.parts {
            visit(Shape::Convex(part.placed(
                self.foot,
                self.rotation,
                self.height,
            )));
        }
        if let Some(mesh) = &self.shape.model {
            mesh.triangles_near(aabb, &self.world_from_mesh(), |corners| {
                visit(Shape::Triangle(corners));
            });
        }
    }

    pub(crate) fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> Option<RayIntersection> {
        if let Some(mesh) = &self.shape.model {
            return mesh.cast_ray(&self.world_from_mesh(), origin, direction, limit);
        }
        let parts = self.shape.parts.iter();
        parts
            .map(|part| part.placed(self.foot, self.rotation, self.height))
            .filter_map(|convex| convex.cast_ray(origin, direction, limit))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
