//! Builds a planet's mesh from its terrain patches, and reuses the chunks of an earlier mesh.

use super::terrain_lods::{Cluster, append_lods, clusters};
use apsis_planet::{Patch, Planet, Terrain, TerrainColors};
use apsis_scene::{
    Aabb, ChunkVertices, CoverVertex, Sphere, TerrainChunk, TerrainCluster, TerrainMesh,
    TerrainVertex,
};
use glam::Vec3;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

/// A mesh with the same triangles that bodies collide with, and what it was made from.
#[derive(Clone)]
pub struct MeshedTerrain {
    pub mesh: Arc<TerrainMesh>,
    /// One for each chunk.
    patches: Arc<[Arc<Patch>]>,
    /// Where the biomes lie, if the mesh has cover.
    biomes: Option<TerrainColors>,
}

fn biomes_of(planet: &Planet) -> Option<TerrainColors> {
    planet
        .has_ground_cover()
        .then(|| planet.colors.biome_layout())
}

impl MeshedTerrain {
    /// `None` if it was cancelled.
    pub fn new(
        planet: &Planet,
        terrain: &Terrain,
        previous: Option<&Self>,
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Option<Self> {
        let patches = terrain.patches(cancelled)?;
        let biomes = biomes_of(planet);
        let previous = previous.filter(|previous| previous.biomes == biomes);
        if let Some(previous) = previous
            && previous.patches.len() == patches.len()
            && previous.stale_chunks(planet, terrain) == 0
        {
            return Some(previous.clone());
        }
        let chunk_of = |(index, patch): (usize, &Arc<Patch>)| match previous
            .and_then(|previous| previous.chunk_of(index, patch))
        {
            Some(chunk) => Some(chunk.clone()),
            None if cancelled() => None,
            None => Some(chunk(terrain, patch, biomes.as_ref())),
        };
        let mut chunks: Vec<TerrainChunk> = patches
            .par_iter()
            .enumerate()
            .map(chunk_of)
            .collect::<Option<_>>()?;

        let shape = terrain.shape();
        let mean_radius = terrain.typical_radius();
        let mut mesh = TerrainMesh {
            min_radius: f32::MAX,
            mean_radius,
            cell_size: FRAC_PI_2 * mean_radius / (shape.resolution.max(2) - 1) as f32,
            smooth: shape.smooth,
            has_cover: biomes.is_some(),
            ..TerrainMesh::default()
        };
        let mut lods_by_size = BTreeMap::new();
        for (patch, chunk) in patches.iter().zip(&mut chunks) {
            let size = (patch.width, patch.positions.len());
            let lods = lods_by_size
                .entry(size)
                .or_insert_with(|| append_lods(patch, &mut mesh.indices));
            chunk.lods.clone_from(lods);
            mesh.min_radius = mesh.min_radius.min(patch.radii.lowest);
            mesh.max_radius = mesh.max_radius.max(patch.radii.highest);
        }
        mesh.chunks = chunks;
        Some(Self {
            mesh: Arc::new(mesh),
            patches: patches.into(),
            biomes,
        })
    }

    fn chunk_of(&self, index: usize, patch: &Arc<Patch>) -> Option<&TerrainChunk> {
        Arc::ptr_eq(self.patches.get(index)?, patch).then(|| &self.mesh.chunks[index])
    }

    /// How many chunks of a terrain's mesh could not be taken from this one.
    pub fn stale_chunks(&self, planet: &Planet, terrain: &Terrain) -> usize {
        if self.biomes != biomes_of(planet) {
            return terrain.patch_count();
        }
        let is_stale = |&index: &usize| {
            terrain
                .computed_patch(index)
                .and_then(|patch| self.chunk_of(index, patch))
                .is_none()
        };
        (0..terrain.patch_count()).filter(is_stale).count()
    }
}

/// With no levels of detail yet.
fn chunk(terrain: &Terrain, patch: &Patch, biomes: Option<&TerrainColors>) -> TerrainChunk {
    let cover = biomes.map_or(Vec::new(), |biomes| cover_vertices(terrain, patch, biomes));
    let sphere = bounding_sphere(&patch.positions);
    TerrainChunk {
        lods: Default::default(),
        clusters: clusters(patch)
            .map(|cluster| bound_cluster(patch, &cluster))
            .collect(),
        face: patch.origin.face as u32,
        center: sphere.center,
        radius: sphere.radius,
        min_radius: patch.radii.lowest,
        water_depth: cover
            .iter()
            .map(|vertex| vertex.water_depth)
            .fold(0.0, f32::max),
        vertices: Arc::new(ChunkVertices {
            ground: ground_vertices(terrain, patch),
            cover,
            ..ChunkVertices::default()
        }),
    }
}

fn bound_cluster(patch: &Patch, Cluster { columns, rows }: &Cluster) -> TerrainCluster {
    let mut points = Vec::with_capacity((columns.len() + 1) * (rows.len() + 1));
    for row in rows.start..=rows.end {
        points.extend(&patch.positions[row * patch.width..][columns.start..=columns.end]);
    }
    let radii_squared = points.iter().map(|point: &Vec3| point.length_squared());
    TerrainCluster {
        index_count: 6 * (columns.len() * rows.len()) as u32,
        bounds: bounding_sphere(&points),
        min_radius: radii_squared.fold(f32::MAX, f32::min).sqrt(),
    }
}

fn ground_vertices(terrain: &Terrain, patch: &Patch) -> Vec<TerrainVertex> {
    let smooth = terrain.shape().smooth;
    let directions = patch.positions.iter().map(|position| position.normalize());
    let vertex = |(index, border_noise): (usize, f32)| {
        let normal = if smooth {
            terrain.normal(patch.grid_point(index))
        } else {
            Vec3::ZERO
        };
        let packed = (normal.extend(border_noise) * 127.0).to_array();
        TerrainVertex {
            position: patch.positions[index],
            normal_and_border_noise: packed.map(|component| component as i8),
        }
    };
    terrain
        .border_noise(directions)
        .enumerate()
        .map(vertex)
        .collect()
}

fn cover_vertices(terrain: &Terrain, patch: &Patch, biomes: &TerrainColors) -> Vec<CoverVertex> {
    let mut vertices = Vec::with_capacity(patch.positions.len());
    for (index, shares) in biomes
        .biome_shares(terrain, &patch.positions)
        .iter()
        .enumerate()
    {
        let surface = patch.surface(index);
        let [x, y, z] = surface.flow;
        vertices.push(CoverVertex {
            biomes: std::array::from_fn(|biome| (shares.0[biome + 1] * 255.0 + 0.5) as u8),
            marks: [surface.ash, surface.ice, surface.lava, surface.site],
            flow: [x, y, z, 0],
            water_depth: patch.water_depth(index),
        });
    }
    vertices
}

fn bounding_sphere(points: &[Vec3]) -> Sphere {
    let center = Aabb::from_points(points.iter().copied()).center();
    let distances_squared = points.iter().map(|point| point.distance_squared(center));
    Sphere {
        center,
        radius: distances_squared.fold(0.0, f32::max).sqrt(),
    }
}
