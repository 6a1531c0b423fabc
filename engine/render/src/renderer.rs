//! The renderer: it owns the GPU resources, and records the passes of a frame in order.

use crate::bind_groups::{Layouts, create_bind_group, create_frame_group};
use crate::buffers::UniformBuffer;
use crate::device::Gpu;
use crate::features::Features;
use crate::gpu_timer::{GpuTimer, PassTimes, TimedPass};
use crate::meshes::{MeshRenderer, RenderQueue};
use crate::paint_texture::PaintAtlasTexture;
use crate::particle_format::GpuParticle;
use crate::pipelines::Pipelines;
use crate::planets::PlanetRenderer;
use crate::post_process::{FrostPatternKey, PostProcess};
use crate::quads::QuadBatch;
use crate::render_pass::{self, cleared};
use crate::resource_cache::ResourceCache;
use crate::shaders::{ShaderError, Shaders};
use crate::shadow_view::ShadowView;
use crate::sky;
use crate::targets::{DEPTH_FORMAT, Targets, create_target};
use crate::uniforms::FrameUniform;
use crate::vertex_formats::GpuLine;
use apsis_scene::{DebugView, Quality, Scene};
use glam::UVec2;
use wgpu::{BindGroup, BindingResource, CommandEncoder, RenderPass, TextureView};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RenderStats {
    /// The running total of meshes and terrains uploaded.
    pub meshes_uploaded: u64,
    /// The running total of paint tiles uploaded.
    pub tiles_uploaded: u64,
    /// The running total of instances uploaded from static batches.
    pub static_instances_sent: u64,
    /// In the last frame, for meshes and planets. The rest are a fixed number.
    pub draw_calls: u32,
    /// In the last frame, not counting shadows.
    pub mesh_triangles: u64,
}

pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    layouts: Layouts,
    pipelines: Pipelines,
    frame_uniforms: UniformBuffer<FrameUniform>,
    frame_group: BindGroup,
    shadow_map: TextureView,
    sky_cube: TextureView,
    paint: PaintAtlasTexture,
    /// `None` when one of its resources has been replaced.
    lighting_group: Option<BindGroup>,
    targets: Targets,
    /// What the frost's target holds, if anything.
    frost_pattern: Option<FrostPatternKey>,
    cache: ResourceCache,
    meshes: MeshRenderer,
    planets: PlanetRenderer,
    particles: QuadBatch,
    lines: QuadBatch,
    timer: GpuTimer,
    draw_calls: u32,
}

impl Renderer {
    pub fn new(gpu: &Gpu, shaders: &Shaders, quality: Quality) -> Result<Self, ShaderError> {
        let device = &gpu.device;
        let layouts = Layouts::new(device);
        let pipelines = Pipelines::new(gpu, &layouts, shaders, quality)?;
        let frame_uniforms = UniformBuffer::new(gpu);
        Ok(Self {
            gpu: gpu.clone(),
            quality,
            frame_group: create_frame_group(gpu, &layouts, frame_uniforms.binding()),
            frame_uniforms,
            shadow_map: create_target(device, UVec2::splat(quality.shadow_size), DEPTH_FORMAT, 1),
            sky_cube: sky::bake_cube(gpu, &pipelines.sky, quality.sky_size),
            paint: PaintAtlasTexture::new(gpu),
            lighting_group: None,
            targets: Targets::new(device, &layouts, UVec2::ONE, quality.samples),
            frost_pattern: None,
            cache: ResourceCache::new(gpu, &layouts),
            meshes: MeshRenderer::new(gpu),
            planets: PlanetRenderer::default(),
            particles: QuadBatch::new(gpu),
            lines: QuadBatch::new(gpu),
            timer: GpuTimer::new(gpu),
            draw_calls: 0,
            layouts,
            pipelines,
        })
    }

    /// On an error, the current shaders stay in use.
    pub fn set_shaders(&mut self, shaders: &Shaders) -> Result<(), ShaderError> {
        self.pipelines = Pipelines::new(&self.gpu, &self.layouts, shaders, self.quality)?;
        self.sky_cube = sky::bake_cube(&self.gpu, &self.pipelines.sky, self.quality.sky_size);
        self.lighting_group = None;
        self.frost_pattern = None;
        Ok(())
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    pub fn stats(&self) -> RenderStats {
        RenderStats {
            meshes_uploaded: self.cache.upload_count,
            tiles_uploaded: self.paint.upload_count,
            static_instances_sent: self.meshes.static_upload_count(),
            draw_calls: self.draw_calls,
            mesh_triangles: self.meshes.triangle_count(),
        }
    }

    pub fn can_time_passes(&self) -> bool {
        self.timer.is_supported()
    }

    /// A recent frame's times, if they have arrived. No other frame is timed until they are taken.
    pub fn pass_times(&mut self) -> Option<PassTimes> {
        self.timer.poll(&self.gpu)
    }

    /// Draws a scene at `size` pixels. The same texture is returned until the size changes.
    pub fn render(&mut self, scene: &Scene, size: UVec2, pixels_per_point: f32) -> &TextureView {
        let max_size = self.gpu.device.limits().max_texture_dimension_2d;
        let size = size.clamp(UVec2::ONE, UVec2::splat(max_size));
        let shadow_view = ShadowView::new(scene, self.quality.shadow_size);
        let frame = FrameUniform::new(scene, &shadow_view, size, pixels_per_point, &self.quality);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.resize(size);
        self.upload(&mut encoder, scene, &frame, &shadow_view);
        let lighting_group = self.lighting_group();

        let mut skipped = Vec::new();
        self.draw_calls = 0;
        if frame.shadow_strength > 0.0 || scene.debug_view == DebugView::ShadowMap {
            self.draw_calls += self.shadow_pass(&mut encoder, scene, &shadow_view);
        } else {
            skipped.push(TimedPass::Shadow);
        }
        self.draw_calls += self.world_pass(&mut encoder, scene, &frame, &lighting_group);

        let mut post_process = PostProcess {
            encoder: &mut encoder,
            pipelines: &self.pipelines.post,
            targets: &self.targets,
            frame_group: &self.frame_group,
            timer: &self.timer,
        };
        if frame.finish.bloom > 0.0 {
            post_process.bloom();
        } else {
            skipped.push(TimedPass::Bloom);
        }
        let frost_pattern = Some(FrostPatternKey::new(&frame.finish));
        if frame.finish.frost > 0.0 && self.frost_pattern != frost_pattern {
            post_process.frost_pattern();
            self.frost_pattern = frost_pattern;
        }
        post_process.finish(scene, &frame.finish, &lighting_group);

        self.timer.end_frame(&mut encoder, skipped);
        self.gpu.queue.submit([encoder.finish()]);
        &self.targets.output
    }

    fn resize(&mut self, size: UVec2) {
        if size != self.targets.size {
            self.targets =
                Targets::new(&self.gpu.device, &self.layouts, size, self.quality.samples);
            self.frost_pattern = None;
        }
    }

    fn upload(
        &mut self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        frame: &FrameUniform,
        shadow_view: &ShadowView,
    ) {
        let Self {
            gpu,
            layouts,
            cache,
            ..
        } = self;
        let eye = scene.camera.eye;
        let size = self.targets.size.as_vec2();
        let max_cell_screen_size = self.quality.cell_pixels / size.y;
        cache.evict_dropped();
        self.frame_uniforms.write(gpu, frame);
        self.meshes
            .prepare(gpu, layouts, cache, scene, shadow_view, size);
        self.planets.prepare(
            gpu,
            layouts,
            cache,
            scene,
            size.x / size.y,
            max_cell_screen_size,
        );
        self.lines
            .write(gpu, scene.lines.iter().map(|line| GpuLine::new(line, eye)));
        self.particles.write(
            gpu,
            scene
                .particles
                .iter()
                .map(|particle| GpuParticle::new(particle, eye)),
        );
        let paint_was_replaced = self.paint.sync(gpu, encoder, &scene.paint_atlas);
        if paint_was_replaced {
            self.lighting_group = None;
        }
    }

    fn lighting_group(&mut self) -> BindGroup {
        let group = self.lighting_group.get_or_insert_with(|| {
            let paint = self.paint.texture.create_view(&Default::default());
            let resources = [
                BindingResource::TextureView(&self.shadow_map),
                BindingResource::TextureView(&self.sky_cube),
                BindingResource::TextureView(&paint),
                self.paint.faces.buffer.as_entire_binding(),
            ];
            create_bind_group(&self.gpu.device, &self.layouts.lighting, &resources)
        });
        group.clone()
    }

    /// Returns the number of draw calls.
    fn shadow_pass(
        &self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        shadow_view: &ShadowView,
    ) -> u32 {
        let timestamps = self.timer.whole(TimedPass::Shadow);
        let mut pass = render_pass::begin(encoder, None, Some(&self.shadow_map), timestamps);
        pass.set_bind_group(0, &self.frame_group, &[]);
        let calls = self
            .meshes
            .draw(&mut pass, RenderQueue::Shadow, |features| {
                if features.contains(Features::PICTURES) {
                    &self.pipelines.mesh.alpha_tested_shadow
                } else {
                    &self.pipelines.mesh.shadow
                }
            });
        pass.set_pipeline(&self.pipelines.planet.shadow);
        calls + self.planets.draw_shadows(&mut pass, scene, shadow_view)
    }

    /// Returns the number of draw calls.
    fn world_pass(
        &self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        frame: &FrameUniform,
        lighting_group: &BindGroup,
    ) -> u32 {
        let targets = &self.targets;
        let color = match &targets.multisampled {
            Some(multisampled) => wgpu::RenderPassColorAttachment {
                resolve_target: Some(&targets.world.view),
                ..cleared(multisampled)
            },
            None => cleared(&targets.world.view),
        };
        let timestamps = self.timer.whole(TimedPass::World);
        let pass = &mut render_pass::begin(encoder, Some(color), Some(&targets.depth), timestamps);
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.set_bind_group(2, lighting_group, &[]);

        let pipelines = &self.pipelines;
        let plain = &self.cache.plain_material;
        let mut calls = self.draw_opaque(pass, scene);
        match scene.debug_view {
            DebugView::Lit | DebugView::ShadowMap => {
                pass.set_bind_group(1, plain, &[]);
                sky::draw(pass, &pipelines.sky, scene, frame, self.quality.stars);
                calls += self
                    .planets
                    .draw_transparent(pass, scene, &pipelines.planet);
                calls += self
                    .meshes
                    .draw(pass, RenderQueue::Transparent, |features| {
                        pipelines.mesh.transparent.select(features)
                    });
                self.particles.draw(pass, &pipelines.quad.particles, plain);
            }
            DebugView::Wireframe => calls += self.draw_wireframes(pass, scene),
            DebugView::Normals | DebugView::Depth => {}
        }
        self.lines.draw(pass, &pipelines.quad.occluded_lines, plain);
        self.lines.draw(pass, &pipelines.quad.lines, plain);
        calls
    }

    fn draw_opaque(&self, pass: &mut RenderPass<'_>, scene: &Scene) -> u32 {
        let required = Features::required_by(scene);
        let Pipelines { mesh, planet, .. } = &self.pipelines;
        let mesh_calls = self.meshes.draw(pass, RenderQueue::Opaque, |features| {
            mesh.opaque.select(features | required)
        });
        let terrain_calls = self.planets.draw_terrain(pass, scene, |features| {
            planet.terrain.select(features | required)
        });
        mesh_calls + terrain_calls
    }

    fn draw_wireframes(&self, pass: &mut RenderPass<'_>, scene: &Scene) -> u32 {
        let mut calls = 0;
        if let Some(pipeline) = &self.pipelines.mesh.wireframe {
            calls += self.meshes.draw(pass, RenderQueue::Opaque, |_| pipeline);
        }
        if let Some(pipeline) = &self.pipelines.planet.wireframe {
            calls += self.planets.draw_terrain(pass, scene, |_| pipeline);
        }
        calls
    }
}
