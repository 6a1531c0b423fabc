//! An imported model.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds, Sizing};
use super::tags::Tags;
use crate::collision::{Carriers, Collider, CollisionMesh, CollisionMeshes, PlacedMesh};
use crate::orientation::rotation_from_degrees;
use apsis_movement::{Cuboid, RayIntersection, Solid};
use apsis_params::{Choice, Params, clamp_to_limits};
use glam::{Affine3A, Vec3};
use parry3d::bounding_volume::Aabb;

/// Half the size of the box that stands in for a model that has not loaded, in metres.
const PLACEHOLDER_HALF_EXTENT: f32 = 0.5;
/// A flat model still has a box this thick, in metres.
const MIN_HALF_EXTENT: f32 = 5e-4;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Model {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// Where its origin stands.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// About the world's X, then Y, then Z, right-handed.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub rotation: Vec3,
    /// Collides as its bounding box, as its own triangles, or not at all.
    pub collision: Collision,
    /// A feel that has `climb` can climb its walls.
    #[param(sparse)]
    pub climbable: bool,
    #[param(flatten)]
    pub file: ModelFile,
    /// The name of the box that carries it. Its place is given as it is when that box is at rest.
    #[param(sparse)]
    pub attached_to: String,
    #[param(flatten)]
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Collision {
    #[default]
    Box,
    Triangles,
    None,
}

/// A model file, and how to bring it to size.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct ModelFile {
    /// The GLB, glTF or OBJ file, relative to this one.
    pub path: String,
    /// Metres to each of the file's units.
    #[param(default = 1.0, unit = "×", limits = 0.000001..=100000.0, slider = 0.01..=100.0, log)]
    pub scale: f32,
    /// Moves the model against its own origin, in the file's units.
    #[param(limits = -100000000.0..=100000000.0, slider = -100.0..=100.0)]
    pub offset: Vec3,
}

impl ModelFile {
    /// The file's name, without its folder or ending.
    pub fn name(&self) -> &str {
        std::path::Path::new(&self.path)
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or_default()
    }

    pub fn object_from_file(&self) -> Affine3A {
        Affine3A::from_scale(Vec3::splat(self.scale)) * Affine3A::from_translation(self.offset)
    }

    /// Stands the model on its origin, centred, and scales it by `scale_for` its size in the file.
    pub fn fit(&mut self, mesh: &CollisionMesh, scale_for: impl FnOnce(Vec3) -> f32) {
        let Aabb {
            mins: low,
            maxs: high,
        } = mesh.bounds();
        // Adding zero turns -0 into 0.
        self.offset = -low.midpoint(high).with_y(low.y) + 0.0;
        self.scale = scale_for(high - low);
        clamp_to_limits(self);
    }
}

impl Model {
    pub fn world_from_file(&self) -> Affine3A {
        let rotation = rotation_from_degrees(self.rotation);
        Affine3A::from_rotation_translation(rotation, self.position) * self.file.object_from_file()
    }

    /// Where a ray first meets it as drawn, however it collides.
    pub fn cast_ray(
        &self,
        meshes: &CollisionMeshes,
        origin: Vec3,
        direction: Vec3,
    ) -> Option<RayIntersection> {
        match meshes.get(&self.file.path) {
            Some(mesh) => mesh.cast_ray(&self.world_from_file(), origin, direction, f32::MAX),
            None => self
                .bounding_box(meshes)
                .cast_ray(origin, direction, f32::MAX),
        }
    }

    /// It turns with the model.
    pub fn bounding_box(&self, meshes: &CollisionMeshes) -> Cuboid {
        let rotation = rotation_from_degrees(self.rotation);
        let Some(mesh) = meshes.get(&self.file.path) else {
            return Cuboid {
                center: self.position + rotation * Vec3::Y * PLACEHOLDER_HALF_EXTENT,
                rotation,
                half_extents: Vec3::splat(PLACEHOLDER_HALF_EXTENT),
            };
        };
        let Aabb {
            mins: low,
            maxs: high,
        } = mesh.bounds();
        Cuboid {
            center: self.position
                + rotation * ((low.midpoint(high) + self.file.offset) * self.file.scale),
            rotation,
            half_extents: ((high - low) * self.file.scale / 2.0).max(Vec3::splat(MIN_HALF_EXTENT)),
        }
    }

    pub(crate) fn collider(
        &self,
        index: usize,
        meshes: &CollisionMeshes,
        carriers: &Carriers,
    ) -> Option<Collider> {
        if self.collision == Collision::None {
            return None;
        }
        let mut collider = Collider::fixed(Solid::Model(index), self.bounding_box(meshes));
        if self.collision == Collision::Triangles
            && let Some(mesh) = meshes.get(&self.file.path)
        {
            collider.mesh = Some(PlacedMesh {
                mesh: mesh.clone(),
                world_from_mesh: self.world_from_file(),
            });
        }
        match carriers.get(&self.attached_to) {
            Some(carrier) => Some(collider.carried_by(carrier)),
            None => Some(collider),
        }
    }
}

impl LevelObject for Model {
    fn name(&self, number: usize, _handle: usize) -> String {
        if self.name.is_empty() && !self.file.name().is_empty() {
            return self.file.name().to_owned();
        }
        name_or_number(&self.name, "Model", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.position)
            .with_rotation(self.rotation)
            .with_size(Sizing::Scale, Vec3::splat(self.file.scale))
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.position = handle.position;
        self.rotation = handle.rotation;
        self.file.scale = handle.size.x;
    }

    fn bounds(&self, _handle: usize, meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Box(self.bounding_box(meshes))
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    fn attached_to(&self) -> Option<&str> {
        Some(&self.attached_to)
    }

    fn attach_to(&mut self, carrier: &str) {
        carrier.clone_into(&mut self.attached_to);
    }
}
