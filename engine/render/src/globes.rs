//! Planets: which chunks of ground and sea are drawn and how finely, and the shells round them.

use crate::pipelines::{Layouts, Pipelines, bind};
use crate::sun_view::SunView;
use crate::uniforms::Ground;
use crate::uploads::{Geometry, Stream, Uploads};
use crate::variants::{
    Variants,
    feature::{PAINT, SMOOTH},
};
use crate::{Globe, Gpu, Scene, TerrainChunk};
use wgpu::{BindGroup, BindingResource, RenderPass, TextureView};

/// The columns and rows of the grids that the shaders of the same names make.
const AIR: [u32; 2] = [40, 28];
const CLOUDS: [u32; 2] = [40, 20];
const RINGS: [u32; 2] = [64, 1];

struct Bound {
    uniforms: Stream,
    group: Option<(TextureView, BindGroup)>,
    geometry: Option<Geometry>,
}

#[derive(Default)]
pub(crate) struct Globes {
    bound: Vec<Bound>,
    /// The picture's width over its height.
    aspect: f32,
    /// The widest that a thinned-out cell may be, for each metre that it is from the eye.
    widest_cell: f32,
}

impl Globes {
    /// `cell_share` is the widest that a thinned-out cell may look, as a share of the picture's height.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        uploads: &mut Uploads,
        scene: &Scene,
        aspect: f32,
        cell_share: f32,
    ) {
        let empty = || Bound {
            uniforms: Stream::new(gpu, size_of::<Ground>(), wgpu::BufferUsages::UNIFORM),
            group: None,
            geometry: None,
        };
        self.bound.resize_with(scene.globes.len(), empty);
        for (globe, bound) in scene.globes.iter().zip(&mut self.bound) {
            bound.uniforms.write(gpu, &[Ground::new(scene, globe)]);
            bound.geometry = Some(uploads.terrain(&globe.mesh));
            let (colors, _) = uploads.image(layouts, Some(&globe.colors));
            if bound.group.as_ref().is_none_or(|(own, _)| *own != colors) {
                let group = bind(
                    &gpu.device,
                    &layouts.ground,
                    &[
                        bound.uniforms.buffer.as_entire_binding(),
                        BindingResource::TextureView(&colors),
                    ],
                );
                bound.group = Some((colors, group));
            }
        }
        self.aspect = aspect;
        self.widest_cell = cell_share * 2.0 * scene.camera.half_view(aspect).y;
    }

    /// Draws the chunks that `wanted` lets through, and returns how many.
    fn chunks(
        &self,
        pass: &mut RenderPass<'_>,
        scene: &Scene,
        index: usize,
        wanted: impl Fn(&Globe, &TerrainChunk) -> bool,
    ) -> u32 {
        let (
            globe,
            Bound {
                group: Some((_, group)),
                geometry: Some(geometry),
                ..
            },
        ) = (&scene.globes[index], &self.bound[index])
        else {
            return 0;
        };
        pass.set_bind_group(1, group, &[]);
        pass.set_vertex_buffer(0, geometry.vertices.slice(..));
        pass.set_index_buffer(geometry.indices.slice(..), wgpu::IndexFormat::Uint16);
        let draw = |chunk: &TerrainChunk| {
            let distance = (globe.center + chunk.center).distance(scene.camera.eye) - chunk.radius;
            let detail = ((distance * self.widest_cell / globe.mesh.cell_size)
                .max(1.0)
                .log2() as usize)
                .min(chunk.lods.len() - 1);
            pass.draw_indexed(
                chunk.lods[detail].clone(),
                chunk.first_vertex as i32,
                chunk.face..chunk.face + 1,
            );
        };
        globe
            .mesh
            .chunks
            .iter()
            .filter(|chunk| wanted(globe, chunk))
            .map(draw)
            .count() as u32
    }

    /// `slack` widens the chunk's ball.
    fn is_seen(&self, scene: &Scene, globe: &Globe, chunk: &TerrainChunk, slack: f32) -> bool {
        let center = globe.center + chunk.center;
        let radius = chunk.radius + slack;
        scene.camera.sees(center, radius, self.aspect)
            && !globe.occludes(center, radius, scene.camera.eye)
    }

    pub fn shadows(&self, pass: &mut RenderPass<'_>, scene: &Scene, sun: &SunView) -> u32 {
        // Only the nearest planet shades anything: an eclipse would end at the shadow map's edge.
        let nearest = (0..scene.globes.len()).take(1);
        nearest
            .map(|index| {
                self.chunks(pass, scene, index, |globe, chunk| {
                    sun.sees(globe.center + chunk.center, chunk.radius)
                })
            })
            .sum()
    }

    pub fn ground(
        &self,
        pass: &mut RenderPass<'_>,
        scene: &Scene,
        variants: &Variants,
        least: u32,
    ) -> u32 {
        let draw = |(index, globe): (usize, &Globe)| {
            let paint = globe.paint.is_some();
            let smooth = globe.mesh.smooth;
            pass.set_pipeline(
                variants.with(least | (u32::from(paint) * PAINT) | (u32::from(smooth) * SMOOTH)),
            );
            self.chunks(pass, scene, index, |globe, chunk| {
                self.is_seen(scene, globe, chunk, 0.0)
            })
        };
        scene.globes.iter().enumerate().map(draw).sum()
    }

    /// What is see-through, from the furthest planet to the nearest. Returns the number of draw calls.
    pub fn shells(&self, pass: &mut RenderPass<'_>, scene: &Scene, pipelines: &Pipelines) -> u32 {
        let mut calls = 0;
        for (index, globe) in scene.globes.iter().enumerate().rev() {
            let reach = globe.rings.outer_radius.max(
                globe.mesh.max_radius * (1.0 + globe.atmosphere.height.max(globe.clouds.height)),
            );
            if !scene.camera.sees(globe.center, reach, self.aspect) {
                continue;
            }
            pass.set_pipeline(&pipelines.sea);
            calls += self.chunks(pass, scene, index, |globe, chunk| {
                chunk.min_radius < globe.sea_radius
                    && self.is_seen(scene, globe, chunk, globe.sea_radius - chunk.min_radius)
            });
            let shells = [
                (globe.atmosphere.density > 0.0, &pipelines.air, AIR),
                (globe.rings.opacity > 0.0, &pipelines.rings, RINGS),
                (
                    globe.clouds.cover > 0.0 && scene.look.clouds.on,
                    &pipelines.clouds,
                    CLOUDS,
                ),
            ];
            for (_, pipeline, [columns, rows]) in shells.into_iter().filter(|(there, ..)| *there) {
                pass.set_pipeline(pipeline);
                pass.draw(0..2 * (columns + 1), 0..rows);
                calls += 1;
            }
        }
        calls
    }
}
