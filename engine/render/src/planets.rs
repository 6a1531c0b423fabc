//! Draws planets: terrain and sea in culled chunks with LODs, then the atmosphere, rings and clouds.

use crate::bind_groups::{Layouts, create_bind_group};
use crate::buffers::{UniformBuffer, static_buffer};
use crate::device::Gpu;
use crate::features::Features;
use crate::pipelines::PlanetPipelines;
use crate::procedural_geometry::{
    ATMOSPHERE_GRID, CLOUD_GRID, RING_GRID, StripGrid, every_other_column,
};
use crate::resource_cache::ResourceCache;
use crate::shadow_view::Cascade;
use crate::terrain_buffers::TerrainBuffers;
use crate::uniforms::PlanetUniform;
use apsis_scene::{Quality, Scene, Sphere, TERRAIN_LODS, TerrainChunk, TerrainCluster};
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;
use wgpu::{BindGroup, BindingResource, RenderPass, RenderPipeline, TextureView};

/// A chunk with a river keeps its detail further away, or the river would break into puddles.
const RIVER_STRIDE_SHARE: f32 = 0.3;

/// The GPU resources of one of the scene's planets.
struct GpuPlanet {
    uniforms: UniformBuffer<PlanetUniform>,
    color_tables: [TextureView; 2],
    /// Of the uniforms and the colour tables.
    group: BindGroup,
    geometry: Arc<TerrainBuffers>,
}

impl GpuPlanet {
    fn new(
        gpu: &Gpu,
        layouts: &Layouts,
        color_tables: [TextureView; 2],
        geometry: Arc<TerrainBuffers>,
    ) -> Self {
        let uniforms = UniformBuffer::new(gpu);
        let resources = [
            uniforms.binding(),
            BindingResource::TextureView(&color_tables[0]),
            BindingResource::TextureView(&color_tables[1]),
        ];
        Self {
            group: create_bind_group(&gpu.device, &layouts.planet, &resources),
            uniforms,
            color_tables,
            geometry,
        }
    }
}

pub(crate) struct PlanetRenderer {
    /// The indices that shells are drawn with at low quality.
    coarse_shell: Option<wgpu::Buffer>,
    /// In the order of the scene's planets.
    planets: Vec<GpuPlanet>,
    aspect: f32,
    /// The widest that a terrain cell may be, for each metre that it is from the eye.
    max_cell_size_per_metre: f32,
}

impl PlanetRenderer {
    pub fn new(gpu: &Gpu, quality: &Quality) -> Self {
        let coarse_shell = (!quality.is_detailed).then(|| {
            static_buffer(
                gpu,
                bytemuck::cast_slice(&every_other_column()),
                wgpu::BufferUsages::INDEX,
            )
        });
        Self {
            coarse_shell,
            planets: Vec::new(),
            aspect: 1.0,
            max_cell_size_per_metre: 0.0,
        }
    }

    /// `max_cell_screen_size` is the widest that a terrain cell may look, as a share of the screen's height.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        cache: &mut ResourceCache,
        scene: &Scene,
        aspect: f32,
        max_cell_screen_size: f32,
    ) {
        let mut previous = std::mem::take(&mut self.planets).into_iter();
        for planet in &scene.planets {
            let geometry = cache.terrain(&planet.mesh).clone();
            let color_tables =
                [&planet.colors, &planet.cover_colors].map(|table| cache.image(table).clone());
            let resources = match previous.next() {
                Some(reused) if reused.color_tables == color_tables => {
                    GpuPlanet { geometry, ..reused }
                }
                _ => GpuPlanet::new(gpu, layouts, color_tables, geometry),
            };
            resources
                .uniforms
                .write(gpu, &PlanetUniform::new(scene, planet));
            self.planets.push(resources);
        }
        self.aspect = aspect;
        self.max_cell_size_per_metre =
            max_cell_screen_size * 2.0 * scene.camera.half_view(aspect).y;
    }

    /// Group 1 for whatever is drawn on the nearest planet.
    pub fn nearest_group(&self) -> Option<&BindGroup> {
        Some(&self.planets.first()?.group)
    }

    /// Returns the number of draw calls.
    pub fn draw_shadows(&self, pass: &mut RenderPass<'_>, scene: &Scene, cascade: &Cascade) -> u32 {
        // Only the nearest planet casts shadows: an eclipse would end at the shadow map's edge.
        let Some(nearest) = scene.planets.first() else {
            return 0;
        };
        self.draw_chunks(pass, scene, 0, |_, part| {
            cascade.includes(nearest.center + part.bounds.center, part.bounds.radius)
        })
    }

    /// Returns the number of draw calls.
    pub fn draw_terrain<'a>(
        &self,
        pass: &mut RenderPass<'_>,
        scene: &Scene,
        pipeline_for: impl Fn(Features) -> &'a RenderPipeline,
    ) -> u32 {
        let mut calls = 0;
        for (index, planet) in scene.planets.iter().enumerate() {
            let mut features = Features::empty();
            features.set(Features::PAINT, planet.paint_index.is_some());
            features.set(Features::SMOOTH, planet.mesh.smooth);
            features.set(Features::COVER, planet.mesh.has_cover);
            pass.set_pipeline(pipeline_for(features));
            calls += self.draw_chunks(pass, scene, index, |_, part| {
                self.is_part_visible(scene, index, part, 0.0)
            });
        }
        calls
    }

    /// Draws the transparent layers, from the furthest planet to the nearest. Returns the number of draw calls.
    pub fn draw_transparent(
        &self,
        pass: &mut RenderPass<'_>,
        scene: &Scene,
        pipelines: &PlanetPipelines,
    ) -> u32 {
        let mut calls = 0;
        for (index, planet) in scene.planets.iter().enumerate().rev() {
            let sky_height = planet.atmosphere.height.max(planet.clouds.height);
            let outer_radius = planet
                .rings
                .outer_radius
                .max(planet.mesh.max_radius * (1.0 + sky_height));
            if !self.is_visible(scene, index, planet.center, outer_radius) {
                continue;
            }
            // The sea is the terrain's own triangles, lifted to sea level. This also binds the
            // planet's group for the layers that follow.
            pass.set_pipeline(&pipelines.sea);
            calls += self.draw_chunks(pass, scene, index, |_, part| {
                let depth = planet.sea_radius - part.min_radius;
                depth > 0.0 && self.is_part_visible(scene, index, part, depth)
            });
            if planet.mesh.has_cover {
                pass.set_pipeline(&pipelines.rivers);
                calls += self.draw_chunks(pass, scene, index, |chunk, part| {
                    chunk.water_depth > 0.0
                        && self.is_part_visible(scene, index, part, chunk.water_depth)
                });
            }
            if planet.atmosphere.density > 0.0 {
                pass.set_pipeline(&pipelines.atmosphere);
                self.draw_shell(pass, ATMOSPHERE_GRID);
                calls += 1;
            }
            if planet.rings.opacity > 0.0 {
                pass.set_pipeline(&pipelines.rings);
                RING_GRID.draw(pass);
                calls += 1;
            }
            if planet.clouds.cover > 0.0 && scene.look.clouds.on {
                pass.set_pipeline(&pipelines.clouds);
                self.draw_shell(pass, CLOUD_GRID);
                calls += 1;
            }
        }
        calls
    }

    fn draw_shell(&self, pass: &mut RenderPass<'_>, grid: StripGrid) {
        match &self.coarse_shell {
            Some(indices) => {
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
                grid.draw_coarsely(pass);
            }
            None => grid.draw(pass),
        }
    }

    /// Binds a planet and draws the chunks and clusters that pass `filter`. Returns the number of draw calls.
    fn draw_chunks(
        &self,
        pass: &mut RenderPass<'_>,
        scene: &Scene,
        index: usize,
        filter: impl Fn(&TerrainChunk, &TerrainCluster) -> bool,
    ) -> u32 {
        let planet = &scene.planets[index];
        let GpuPlanet {
            group, geometry, ..
        } = &self.planets[index];
        pass.set_bind_group(1, group, &[]);
        pass.set_vertex_buffer(1, geometry.no_cover.slice(..));
        pass.set_index_buffer(geometry.indices.slice(..), wgpu::IndexFormat::Uint16);
        let mut calls = 0;
        for (chunk, buffers) in planet.mesh.chunks.iter().zip(&geometry.chunks) {
            let whole = TerrainCluster {
                index_count: chunk.lods[0].len() as u32,
                bounds: Sphere {
                    center: chunk.center,
                    radius: chunk.radius,
                },
                min_radius: chunk.min_radius,
            };
            if !filter(chunk, &whole) {
                continue;
            }
            pass.set_vertex_buffer(0, buffers.ground.slice(..));
            if let Some(cover) = &buffers.cover {
                pass.set_vertex_buffer(1, cover.slice(..));
            }
            let distance = (planet.center + chunk.center).distance(scene.camera.eye) - chunk.radius;
            let mut max_stride = distance * self.max_cell_size_per_metre / planet.mesh.cell_size;
            if chunk.water_depth > 0.0 {
                max_stride *= RIVER_STRIDE_SHARE;
            }
            let lod = (max_stride.max(1.0).log2() as usize).min(TERRAIN_LODS - 1);
            let ranges = if lod == 0 && !chunk.clusters.is_empty() {
                cluster_ranges(chunk, |cluster| filter(chunk, cluster))
            } else {
                vec![chunk.lods[lod].clone()]
            };
            for range in ranges {
                // The shader takes the instance index as the cube face.
                pass.draw_indexed(range, 0, chunk.face..chunk.face + 1);
                calls += 1;
            }
        }
        calls
    }

    /// With the part's bounds widened by `margin` metres.
    fn is_part_visible(
        &self,
        scene: &Scene,
        index: usize,
        part: &TerrainCluster,
        margin: f32,
    ) -> bool {
        let center = scene.planets[index].center + part.bounds.center;
        self.is_visible(scene, index, center, part.bounds.radius + margin)
    }

    /// Culls a part of a planet by the frustum, by that planet's horizon and by the nearest planet's.
    fn is_visible(&self, scene: &Scene, index: usize, center: Vec3, radius: f32) -> bool {
        let camera = &scene.camera;
        let is_hidden_by = |index: usize| scene.planets[index].occludes(center, radius, camera.eye);
        camera.sphere_in_frustum(center, radius, self.aspect)
            && !is_hidden_by(index)
            && (camera.orthographic.is_some() || !is_hidden_by(0))
    }
}

/// The indices of the clusters that pass `filter`, with neighbours joined into one range.
fn cluster_ranges(
    chunk: &TerrainChunk,
    filter: impl Fn(&TerrainCluster) -> bool,
) -> Vec<Range<u32>> {
    let mut ranges: Vec<Range<u32>> = Vec::new();
    let mut start = chunk.lods[0].start;
    for cluster in chunk.clusters.iter() {
        let end = start + cluster.index_count;
        if filter(cluster) {
            match ranges.last_mut() {
                Some(last) if last.end == start => last.end = end,
                _ => ranges.push(start..end),
            }
        }
        start = end;
    }
    ranges
}
