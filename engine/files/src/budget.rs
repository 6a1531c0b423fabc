//! Checks the limits on a scenario's models taken together. Each model has its own limits as well.

use crate::disk::file_size;
use crate::problem::Problem;
use crate::scenario::Scenario;
use apsis_scene::{Material, Mesh};
use apsis_sim::{Collision, CollisionMeshes, Layout};
use glam::Vec3;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

const BYTES_PER_MB: u64 = 1 << 20;
/// The total size of the model files, each counted once.
const MAX_FILES_MB: u64 = 1000;
/// The triangles of those files. Instancing makes many of them out of a small file.
const MAX_TRIANGLES: usize = 50_000_000;
/// The total size of the textures, uncompressed.
const MAX_TEXTURES_MB: u64 = 3000;
/// The triangles of the collision meshes that overlap at one point. A body there is tested against
/// all of those meshes.
const MAX_OVERLAPPING_TRIANGLES: usize = 10_000_000;
/// A mesh counts for no more than this toward that budget. A body is tested only against what is
/// near it in each, so one fine mesh costs far less than a pile of coarse ones.
const MAX_COUNTED_TRIANGLES: usize = 2_000_000;

/// The bounding box of a model that collides as triangles.
struct MeshBounds {
    center: Vec3,
    half_extents: Vec3,
    triangles: usize,
}

impl MeshBounds {
    fn contains(&self, point: Vec3) -> bool {
        (point - self.center).abs().cmple(self.half_extents).all()
    }
}

fn over_budget(message: String) -> Result<(), Problem> {
    Err(Problem::new("The level's models", message))
}

/// Checks the total size of the model files, without reading them.
pub fn check_model_files(scenario: &Scenario) -> Result<(), Problem> {
    let paths: BTreeSet<&str> = scenario.model_paths().collect();
    let bytes: u64 = paths
        .into_iter()
        .filter_map(|path| file_size(path.as_ref()).ok())
        .sum();
    let size_mb = bytes.div_ceil(BYTES_PER_MB);
    if size_mb > MAX_FILES_MB {
        return over_budget(format!(
            "their files come to {size_mb} MB, and the budget is {MAX_FILES_MB} MB"
        ));
    }
    Ok(())
}

/// Checks the memory that the loaded models take.
pub fn check_meshes<'a>(meshes: impl Iterator<Item = &'a Arc<Mesh>>) -> Result<(), Problem> {
    let mut triangles = 0;
    let mut bytes = 0;
    let mut counted = HashSet::new();
    for mesh in meshes {
        triangles += mesh.triangle_count();
        for texture in mesh.materials().flat_map(Material::textures) {
            if counted.insert(Arc::as_ptr(texture)) {
                bytes += texture.pixels.len() as u64;
            }
        }
    }
    if triangles > MAX_TRIANGLES {
        return over_budget(format!(
            "their files hold more than the budget of {MAX_TRIANGLES} triangles"
        ));
    }
    if bytes / BYTES_PER_MB > MAX_TEXTURES_MB {
        return over_budget(format!(
            "their textures are past the budget of {MAX_TEXTURES_MB} MB, unpacked"
        ));
    }
    Ok(())
}

/// Checks how many collision triangles overlap at the centre of each model.
pub fn check_overlapping_triangles(
    layout: &Layout,
    collision_meshes: &CollisionMeshes,
) -> Result<(), Problem> {
    let mut meshes = Vec::new();
    for model in &layout.models {
        if model.collision == Collision::Triangles
            && let Some(collision_mesh) = collision_meshes.get(&model.file.path)
        {
            let bounds = model.bounding_box(collision_meshes);
            meshes.push(MeshBounds {
                center: bounds.center,
                half_extents: bounds.aabb_half_extents(),
                triangles: collision_mesh.triangles().len().min(MAX_COUNTED_TRIANGLES),
            });
        }
    }
    // The search below is quadratic, and most levels are within the budget even as a whole.
    let total: usize = meshes.iter().map(|mesh| mesh.triangles).sum();
    if total <= MAX_OVERLAPPING_TRIANGLES {
        return Ok(());
    }
    for MeshBounds { center, .. } in &meshes {
        let overlapping = meshes.iter().filter(|mesh| mesh.contains(*center));
        let triangles: usize = overlapping.map(|mesh| mesh.triangles).sum();
        if triangles > MAX_OVERLAPPING_TRIANGLES {
            return over_budget(format!(
                "{triangles} triangles collide in one place, at {center:.0}, and the budget is \
                 {MAX_OVERLAPPING_TRIANGLES}; move the models apart, or have them collide as boxes"
            ));
        }
    }
    Ok(())
}
