//! An imported model's triangles, as something to collide with.

use super::{Model, ModelFile, rotation_from_degrees};
use crate::Cuboid;
use glam::{Affine3A, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The hulls of a layout's models, by path. A model with none stands as a one-metre placeholder.
pub type Hulls = BTreeMap<String, Arc<Hull>>;

/// In the file's own units.
pub struct Hull {
    mesh: TriMesh,
    fingerprint: u64,
}

impl Hull {
    /// `None` if there are no triangles.
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Option<Self> {
        let mesh = TriMesh::new(vertices, triangles).ok()?;
        let of_triangle = |corners: &[u32; 3]| {
            let mut corners = corners.map(|corner| {
                mesh.vertices()[corner as usize]
                    .to_array()
                    .map(f32::to_bits)
            });
            corners.sort_unstable();
            crate::fingerprint_of_bytes(
                corners
                    .as_flattened()
                    .iter()
                    .flat_map(|bits| bits.to_le_bytes()),
            )
        };
        Some(Self {
            fingerprint: mesh
                .indices()
                .iter()
                .map(of_triangle)
                .fold(0, u64::wrapping_add),
            mesh,
        })
    }

    /// The same for the same triangles, in any order and in every release.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn vertices(&self) -> &[Vec3] {
        self.mesh.vertices()
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        self.mesh.indices()
    }

    pub fn bounds(&self) -> (Vec3, Vec3) {
        let bounds = self.mesh.local_aabb();
        (bounds.mins, bounds.maxs)
    }

    pub(super) fn triangles_in(
        &self,
        room: &Aabb,
        world_from_file: &Affine3A,
    ) -> impl Iterator<Item = [Vec3; 3]> {
        let file_from_world = world_from_file.inverse();
        let extent = file_from_world.matrix3.abs().mul_vec3(room.half_extents());
        let room = Aabb::from_half_extents(file_from_world.transform_point3(room.center()), extent);
        let near: Vec<u32> = self.mesh.bvh().intersect_aabb(&room).collect();
        let corner = |index: u32| world_from_file.transform_point3(self.vertices()[index as usize]);
        near.into_iter()
            .map(move |index| self.triangles()[index as usize].map(corner))
    }

    pub(crate) fn cast_ray(
        &self,
        world_from_file: &Affine3A,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> Option<(f32, Vec3)> {
        let file_from_world = world_from_file.inverse();
        let ray = Ray::new(
            file_from_world.transform_point3(origin),
            file_from_world.transform_vector3(direction),
        );
        let hit = self.mesh.cast_local_ray_and_get_normal(&ray, limit, true)?;
        Some((
            hit.time_of_impact,
            world_from_file
                .transform_vector3(hit.normal)
                .normalize_or(-direction),
        ))
    }
}

/// A hull is loaded once and never changed, so it equals only itself.
impl PartialEq for Hull {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Hull {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Hull({} triangles)", self.triangles().len())
    }
}

impl ModelFile {
    /// The file's name, without its folder or ending.
    pub fn name(&self) -> &str {
        std::path::Path::new(&self.path)
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or_default()
    }

    pub fn own_from_file(&self) -> Affine3A {
        Affine3A::from_scale(Vec3::splat(self.scale)) * Affine3A::from_translation(self.offset)
    }

    /// Stands the model on its origin, centred, and scales it by `scale_for` its size in the file.
    pub fn fit(&mut self, hull: &Hull, scale_for: impl FnOnce(Vec3) -> f32) {
        let (low, high) = hull.bounds();
        self.offset =
            (-low.midpoint(high).with_y(low.y) + 0.0).clamp(Vec3::splat(-1e8), Vec3::splat(1e8));
        self.scale = scale_for(high - low).clamp(1e-6, 1e5);
    }
}

impl Model {
    pub fn world_from_file(&self) -> Affine3A {
        let rotation = rotation_from_degrees(self.rotation);
        Affine3A::from_rotation_translation(rotation, self.position) * self.file.own_from_file()
    }

    /// How far along a ray it is as drawn, however it collides, and the normal there.
    pub fn cast_ray(&self, hulls: &Hulls, origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
        match hulls.get(&self.file.path) {
            Some(hull) => hull.cast_ray(&self.world_from_file(), origin, direction, f32::MAX),
            None => self.bounds(hulls).cast_ray(origin, direction, f32::MAX),
        }
    }

    /// Its bounding box, turned with it.
    pub fn bounds(&self, hulls: &Hulls) -> Cuboid {
        let rotation = rotation_from_degrees(self.rotation);
        let Some((low, high)) = hulls.get(&self.file.path).map(|hull| hull.bounds()) else {
            return Cuboid {
                center: self.position + rotation * Vec3::Y * 0.5,
                rotation,
                half: Vec3::splat(0.5),
            };
        };
        let center =
            self.position + rotation * ((low.midpoint(high) + self.file.offset) * self.file.scale);
        Cuboid {
            center,
            rotation,
            half: ((high - low) * self.file.scale / 2.0).max(Vec3::splat(5e-4)),
        }
    }
}
