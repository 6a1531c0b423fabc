//! What each pass over the scene's geometry draws, and in which order. Each returns its number of draw calls.

use crate::features::Features;
use crate::grass::GrassRenderer;
use crate::meshes::{MeshRenderer, RenderQueue};
use crate::pipelines::Pipelines;
use crate::planets::PlanetRenderer;
use crate::procedural_geometry::{BULGE_GRID_SIZE, QUAD_VERTICES, TRIANGLE_VERTICES};
use crate::quads::QuadBatch;
use crate::shadow_view::Cascade;
use crate::sky;
use crate::uniforms::{EffectsUniform, FrameUniform, MAX_DIVERS};
use apsis_scene::{DebugView, Quality, Scene};
use wgpu::{BindGroup, RenderPass, RenderPipeline};

/// A scene's geometry, once it is on the GPU.
pub(crate) struct Batches {
    pub meshes: MeshRenderer,
    pub planets: PlanetRenderer,
    pub grass: GrassRenderer,
    /// One for each of [`Features::PARTICLE_SETS`].
    pub particles: [QuadBatch; Features::PARTICLE_SETS.len()],
    pub lines: QuadBatch,
}

pub(crate) struct ScenePasses<'a> {
    pub scene: &'a Scene,
    pub frame: &'a FrameUniform,
    pub effects: &'a EffectsUniform,
    pub quality: &'a Quality,
    pub pipelines: &'a Pipelines,
    pub batches: &'a Batches,
    /// It fills group 1 for the pipelines that do not use it.
    pub plain_material: &'a BindGroup,
}

impl ScenePasses<'_> {
    pub fn shadows(&self, pass: &mut RenderPass<'_>, cascade: &Cascade) -> u32 {
        let Batches {
            meshes, planets, ..
        } = self.batches;
        let calls = meshes.draw(pass, RenderQueue::Shadow, |features| {
            Some(self.depth_pipeline(features))
        });
        pass.set_pipeline(&self.pipelines.planet.shadow);
        calls + planets.draw_shadows(pass, self.scene, cascade)
    }

    pub fn depth_prepass(&self, pass: &mut RenderPass<'_>) -> u32 {
        let Batches {
            meshes, planets, ..
        } = self.batches;
        let opaque = meshes.draw(pass, RenderQueue::Opaque, |features| {
            Some(self.depth_pipeline(features))
        });
        // A lattice is a floor like any other, and paint on it is opaque.
        let lattices = meshes.draw(pass, RenderQueue::Transparent, |features| {
            features
                .contains(Features::PAINT)
                .then_some(&self.pipelines.mesh.shadow)
        });
        opaque
            + lattices
            + planets.draw_terrain(pass, self.scene, |_| &self.pipelines.planet.shadow)
    }

    fn depth_pipeline(&self, features: Features) -> &RenderPipeline {
        if features.contains(Features::PICTURES) {
            &self.pipelines.mesh.alpha_tested_shadow
        } else {
            &self.pipelines.mesh.shadow
        }
    }

    /// All that water can mirror.
    pub fn opaque(&self, pass: &mut RenderPass<'_>) -> u32 {
        let Batches {
            meshes,
            planets,
            grass,
            ..
        } = self.batches;
        let Pipelines {
            mesh,
            planet,
            surroundings,
            ..
        } = self.pipelines;
        let required = Features::required_by(self.scene);
        let mesh_calls = meshes.draw(pass, RenderQueue::Opaque, |features| {
            Some(mesh.opaque.select(features | required))
        });
        let terrain_calls = planets.draw_terrain(pass, self.scene, |features| {
            planet.terrain.select(features | required)
        });
        if self.is_lit()
            && let Some(on_planet) = &surroundings.planet_grass
            && let Some(on_blocks) = &surroundings.block_grass
        {
            if let Some(group) = planets.nearest_group() {
                grass.on_planet.draw(pass, on_planet, group);
            }
            grass.on_blocks.draw(pass, on_blocks, self.plain_material);
        }
        mesh_calls + terrain_calls
    }

    /// The water, the sky, all that is transparent, and the lines.
    pub fn rest(&self, pass: &mut RenderPass<'_>) -> u32 {
        let calls = match self.scene.debug_view {
            DebugView::Lit | DebugView::ShadowMap => self.sky_and_transparent(pass),
            DebugView::Wireframe => self.wireframes(pass),
            DebugView::Normals | DebugView::Depth => 0,
        };
        let quad = &self.pipelines.quad;
        for pipeline in [&quad.occluded_lines, &quad.lines] {
            self.batches.lines.draw(pass, pipeline, self.plain_material);
        }
        calls
    }

    fn is_lit(&self) -> bool {
        matches!(self.scene.debug_view, DebugView::Lit | DebugView::ShadowMap)
    }

    fn sky_and_transparent(&self, pass: &mut RenderPass<'_>) -> u32 {
        let Batches {
            meshes,
            planets,
            particles,
            ..
        } = self.batches;
        let pipelines = self.pipelines;
        pass.set_bind_group(1, self.plain_material, &[]);
        if self.scene.water.is_some() {
            sky::draw_water(pass, &pipelines.sky);
        }
        sky::draw(pass, &pipelines.sky, self.frame, self.quality.stars);
        let mut calls = planets.draw_transparent(pass, self.scene, &pipelines.planet);
        calls += meshes.draw(pass, RenderQueue::Transparent, |features| {
            Some(pipelines.mesh.transparent.select(features))
        });

        pass.set_bind_group(1, self.plain_material, &[]);
        let divers = self.scene.surroundings.divers.len().min(MAX_DIVERS) as u32;
        if divers > 0 {
            pass.set_pipeline(&pipelines.surroundings.bulges);
            pass.draw(0..BULGE_GRID_SIZE.pow(2) * QUAD_VERTICES, 0..divers);
        }
        if self.effects.motes.amounts.max_element() > 0.0 {
            sky::draw_vertices(
                pass,
                &pipelines.surroundings.motes,
                self.quality.motes * TRIANGLE_VERTICES,
            );
        }
        for (batch, features) in particles.iter().zip(Features::PARTICLE_SETS) {
            batch.draw(
                pass,
                pipelines.quad.particles.select(features),
                self.plain_material,
            );
        }
        calls
    }

    fn wireframes(&self, pass: &mut RenderPass<'_>) -> u32 {
        let Batches {
            meshes, planets, ..
        } = self.batches;
        let mut calls = meshes.draw(pass, RenderQueue::Opaque, |_| {
            self.pipelines.mesh.wireframe.as_ref()
        });
        if let Some(pipeline) = &self.pipelines.planet.wireframe {
            calls += planets.draw_terrain(pass, self.scene, |_| pipeline);
        }
        calls
    }
}
