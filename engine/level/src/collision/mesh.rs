//! An imported model's triangles, as something to collide with.

use crate::fingerprint::fingerprint_bytes;
use apsis_movement::RayIntersection;
use glam::{Affine3A, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The meshes of a layout's models, by path. A model with none stands as a one-metre placeholder.
pub type CollisionMeshes = BTreeMap<String, Arc<CollisionMesh>>;

/// In the file's own units. It need not be convex or closed.
pub struct CollisionMesh {
    mesh: TriMesh,
    fingerprint: u64,
}

impl CollisionMesh {
    /// `None` if there are no triangles.
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Option<Self> {
        let mesh = TriMesh::new(vertices, triangles).ok()?;
        let mut fingerprint = 0_u64;
        for triangle in mesh.indices() {
            let mut corners =
                triangle.map(|index| mesh.vertices()[index as usize].to_array().map(f32::to_bits));
            corners.sort_unstable();
            let bytes = corners
                .as_flattened()
                .iter()
                .flat_map(|bits| bits.to_le_bytes());
            fingerprint = fingerprint.wrapping_add(fingerprint_bytes(bytes));
        }
        Some(Self { mesh, fingerprint })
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

    pub fn bounds(&self) -> Aabb {
        self.mesh.local_aabb()
    }

    /// Visits the triangles that may meet a box, in the world's coordinates.
    pub(crate) fn triangles_near(
        &self,
        aabb: &Aabb,
        world_from_mesh: &Affine3A,
        mut visit: impl FnMut([Vec3; 3]),
    ) {
        let mesh_from_world = world_from_mesh.inverse();
        let half_extents = mesh_from_world.matrix3.abs().mul_vec3(aabb.half_extents());
        let local_aabb = Aabb::from_half_extents(
            mesh_from_world.transform_point3(aabb.center()),
            half_extents,
        );
        let corner = |index: u32| world_from_mesh.transform_point3(self.vertices()[index as usize]);
        for index in self.mesh.bvh().intersect_aabb(&local_aabb) {
            let corners = self.triangles()[index as usize].map(corner);
            if may_meet(aabb, corners) {
                visit(corners);
            }
        }
    }

    /// Where a ray first meets it, within `limit`.
    pub fn cast_ray(
        &self,
        world_from_mesh: &Affine3A,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> Option<RayIntersection> {
        let ray = local_ray(world_from_mesh, origin, direction);
        let hit = self.mesh.cast_local_ray_and_get_normal(&ray, limit, true)?;
        Some(RayIntersection {
            distance: hit.time_of_impact,
            normal: world_from_mesh
                .transform_vector3(hit.normal)
                .normalize_or(-direction),
        })
    }

    /// Whether a ray first meets a triangle from behind, as one does that starts inside a closed mesh.
    pub(crate) fn hits_back_face(
        &self,
        world_from_mesh: &Affine3A,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> bool {
        let ray = local_ray(world_from_mesh, origin, direction);
        let hit = self.mesh.cast_local_ray_and_get_normal(&ray, limit, true);
        hit.is_some_and(|hit| self.mesh.is_backface(hit.feature))
    }
}

/// Whether a triangle's bounds meet a box.
#[inline]
pub(crate) fn may_meet(aabb: &Aabb, [a, b, c]: [Vec3; 3]) -> bool {
    a.min(b).min(c).cmple(aabb.maxs).all() && a.max(b).max(c).cmpge(aabb.mins).all()
}

fn local_ray(world_from_mesh: &Affine3A, origin: Vec3, direction: Vec3) -> Ray {
    let mesh_from_world = world_from_mesh.inverse();
    Ray::new(
        mesh_from_world.transform_point3(origin),
        mesh_from_world.transform_vector3(direction),
    )
}

/// A mesh is loaded once and never changed, so it equals only itself.
impl PartialEq for CollisionMesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for CollisionMesh {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "CollisionMesh({} triangles)",
            self.triangles().len()
        )
    }
}
