//! A planet's mesh with its temperature or moisture in the place of its biomes.

use super::terrain_mesh::MeshedTerrain;
use apsis_planet::{LocalClimate, Terrain};
use apsis_scene::{ChunkVertices, CoverVertex, TerrainChunk, TerrainMesh};
use glam::Vec3;
use rayon::prelude::*;
use std::sync::Arc;

impl MeshedTerrain {
    /// A copy whose nine biomes are the steps of a scale, which `position` gives from 0 to 1. The
    /// mesh must have cover.
    pub fn climate_map(&self, terrain: &Terrain, position: fn(LocalClimate) -> f32) -> TerrainMesh {
        let recolored = |chunk: &TerrainChunk| {
            let ChunkVertices { ground, cover, .. } = &*chunk.vertices;
            let points: Vec<Vec3> = ground.iter().map(|vertex| vertex.position).collect();
            let climates = terrain.field().climate(&points);
            let on_scale = |(vertex, climate): (&CoverVertex, LocalClimate)| {
                let step = position(climate).clamp(0.0, 1.0) * vertex.biomes.len() as f32;
                let share = |biome: usize| (1.0 - (step - (biome + 1) as f32).abs()).max(0.0);
                CoverVertex {
                    biomes: std::array::from_fn(|biome| (share(biome) * 255.0).round() as u8),
                    marks: [0; 4],
                    ..*vertex
                }
            };
            let vertices = ChunkVertices {
                ground: ground.clone(),
                cover: cover.iter().zip(climates).map(on_scale).collect(),
                ..ChunkVertices::default()
            };
            TerrainChunk {
                vertices: Arc::new(vertices),
                ..chunk.clone()
            }
        };
        TerrainMesh {
            chunks: self.mesh.chunks.par_iter().map(recolored).collect(),
            indices: self.mesh.indices.clone(),
            ..*self.mesh
        }
    }
}
