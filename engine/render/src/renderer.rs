//! The renderer: it owns the GPU resources, and records the passes of a frame in order.

use crate::bind_groups::{Layouts, create_bind_group};
use crate::culling::CameraView;
use crate::device::Gpu;
use crate::features::Features;
use crate::frame_groups::{FrameGroup, FrameGroups};
use crate::gpu_timer::{GpuTimer, PassTimes, TimedPass};
use crate::grass::GrassRenderer;
use crate::meshes::MeshRenderer;
use crate::paint_texture::PaintAtlasTexture;
use crate::particle_format::GpuParticle;
use crate::pipelines::Pipelines;
use crate::planets::PlanetRenderer;
use crate::post_process::{FrostPatternKey, PostProcess};
use crate::quads::QuadBatch;
use crate::render_pass::{self, cleared, cleared_depth, loaded, loaded_depth};
use crate::resource_cache::ResourceCache;
use crate::scene_passes::{Batches, ScenePasses};
use crate::shaders::{ShaderError, Shaders};
use crate::shadow_view::ShadowView;
use crate::sky;
use crate::targets::{DEPTH_FORMAT, Targets, create_target};
use crate::uniforms::{EffectsUniform, FrameUniform};
use crate::vertex_formats::GpuLine;
use apsis_scene::{DebugView, Quality, Scene};
use glam::UVec2;
use wgpu::{
    BindGroup, BindingResource, CommandEncoder, RenderPass, RenderPassTimestampWrites, TextureView,
};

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
    frame_groups: FrameGroups,
    shadow_map: TextureView,
    far_shadow_map: TextureView,
    sky_cube: TextureView,
    paint: PaintAtlasTexture,
    /// `None` when one of its resources has been replaced.
    lighting_group: Option<BindGroup>,
    targets: Targets,
    /// What the frost's target holds, if anything.
    frost_pattern: Option<FrostPatternKey>,
    cache: ResourceCache,
    batches: Batches,
    timer: GpuTimer,
    draw_calls: u32,
}

impl Renderer {
    pub fn new(gpu: &Gpu, shaders: &Shaders, quality: Quality) -> Result<Self, ShaderError> {
        let device = &gpu.device;
        let layouts = Layouts::new(device);
        let pipelines = Pipelines::new(gpu, &layouts, shaders, quality)?;
        let shadow_map = |size| create_target(device, UVec2::splat(size), DEPTH_FORMAT, 1);
        Ok(Self {
            gpu: gpu.clone(),
            quality,
            frame_groups: FrameGroups::new(gpu, &layouts, &quality),
            shadow_map: shadow_map(quality.shadow_size),
            far_shadow_map: shadow_map(if quality.is_detailed {
                quality.shadow_size
            } else {
                1
            }),
            sky_cube: sky::bake_cube(gpu, &pipelines.sky, quality.sky_size),
            paint: PaintAtlasTexture::new(gpu),
            lighting_group: None,
            targets: Targets::new(device, &layouts, UVec2::ONE, &quality),
            frost_pattern: None,
            cache: ResourceCache::new(gpu, &layouts),
            batches: Batches {
                meshes: MeshRenderer::new(gpu),
                planets: PlanetRenderer::new(gpu, &quality),
                grass: GrassRenderer::new(gpu),
                particles: Features::PARTICLE_SETS.map(|_| QuadBatch::new(gpu)),
                lines: QuadBatch::new(gpu),
            },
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
            static_instances_sent: self.batches.meshes.static_upload_count(),
            draw_calls: self.draw_calls,
            mesh_triangles: self.batches.meshes.triangle_count(),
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
        let aspect = size.x as f32 / size.y as f32;
        let shadow_view = ShadowView::new(scene, &self.quality);
        let frame = FrameUniform::new(scene, &shadow_view, size, pixels_per_point, &self.quality);
        let effects = EffectsUniform::new(scene, &shadow_view, &self.quality, aspect);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.resize(size);
        self.frame_groups.write(&self.gpu, &frame, &effects);
        self.upload(&mut encoder, scene, &shadow_view);
        let lighting_group = self.lighting_group();

        let passes = ScenePasses {
            scene,
            frame: &frame,
            effects: &effects,
            quality: &self.quality,
            pipelines: &self.pipelines,
            batches: &self.batches,
            plain_material: &self.cache.plain_material,
        };
        let mut skipped = Vec::new();
        let mut draw_calls = 0;
        if frame.shadow_strength > 0.0 || scene.debug_view == DebugView::ShadowMap {
            draw_calls += self.shadow_passes(&mut encoder, &passes, &shadow_view);
        } else {
            skipped.push(TimedPass::Shadow);
        }
        // Reflections march through the depth that the occlusion map holds.
        if effects.has_occlusion() || effects.has_mirror() {
            draw_calls += self.occlusion_passes(&mut encoder, &passes);
        } else {
            skipped.push(TimedPass::Occlusion);
        }
        draw_calls += self.world_passes(&mut encoder, &passes, &lighting_group);
        self.draw_calls = draw_calls;

        if frame.finish.bloom > 0.0 {
            self.post_process(&mut encoder).bloom();
        } else {
            skipped.push(TimedPass::Bloom);
        }
        let frost_pattern = Some(FrostPatternKey::new(&frame.finish));
        if frame.finish.frost > 0.0 && self.frost_pattern != frost_pattern {
            self.post_process(&mut encoder).frost_pattern();
            self.frost_pattern = frost_pattern;
        }
        self.post_process(&mut encoder)
            .finish(scene, &frame.finish, &lighting_group);

        self.timer.end_frame(&mut encoder, skipped);
        self.gpu.queue.submit([encoder.finish()]);
        &self.targets.output
    }

    fn resize(&mut self, size: UVec2) {
        if size != self.targets.size {
            self.targets = Targets::new(&self.gpu.device, &self.layouts, size, &self.quality);
            self.frost_pattern = None;
            self.lighting_group = None;
        }
    }

    fn upload(&mut self, encoder: &mut CommandEncoder, scene: &Scene, shadow_view: &ShadowView) {
        let Self {
            gpu,
            layouts,
            cache,
            batches,
            ..
        } = self;
        let eye = scene.camera.eye;
        let size = self.targets.size.as_vec2();
        let aspect = size.x / size.y;
        let max_cell_screen_size = self.quality.cell_pixels / size.y;
        let camera_view = CameraView::new(scene, size, &self.quality);
        cache.evict_dropped();
        batches
            .meshes
            .prepare(gpu, layouts, cache, scene, shadow_view, &camera_view);
        batches
            .planets
            .prepare(gpu, layouts, cache, scene, aspect, max_cell_screen_size);
        batches.grass.prepare(gpu, scene, &self.quality, aspect);
        let lines = scene.lines.iter();
        batches
            .lines
            .write(gpu, lines.map(|line| GpuLine::new(line, eye)));
        for (batch, features) in batches.particles.iter_mut().zip(Features::PARTICLE_SETS) {
            let particles = scene
                .particles
                .iter()
                .filter(|particle| Features::of_particle(particle.style.shape) == features);
            batch.write(
                gpu,
                particles.map(|particle| GpuParticle::new(particle, eye)),
            );
        }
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
                BindingResource::TextureView(&self.far_shadow_map),
                BindingResource::TextureView(&self.targets.screen_space.occlusion),
                BindingResource::TextureView(&self.targets.screen_space.mirror),
            ];
            create_bind_group(&self.gpu.device, &self.layouts.lighting, &resources)
        });
        group.clone()
    }

    fn post_process<'a>(&'a self, encoder: &'a mut CommandEncoder) -> PostProcess<'a> {
        PostProcess {
            encoder,
            pipelines: &self.pipelines.post,
            targets: &self.targets,
            frame_group: &self.frame_groups.main.group,
            timer: &self.timer,
        }
    }

    /// Returns the number of draw calls, as do those below.
    fn shadow_passes(
        &self,
        encoder: &mut CommandEncoder,
        passes: &ScenePasses<'_>,
        view: &ShadowView,
    ) -> u32 {
        let mut cascades = vec![(&view.near, &self.shadow_map, &self.frame_groups.main)];
        if let Some(far) = &view.far {
            cascades.push((far, &self.far_shadow_map, &self.frame_groups.far_shadow));
        }
        let mut calls = 0;
        for (index, &(cascade, map, frame_group)) in cascades.iter().enumerate() {
            let timestamps = self.timer.part(TimedPass::Shadow, index, cascades.len());
            calls += passes.shadows(
                &mut begin_depth_pass(encoder, map, frame_group, timestamps),
                cascade,
            );
        }
        calls
    }

    fn occlusion_passes(&self, encoder: &mut CommandEncoder, passes: &ScenePasses<'_>) -> u32 {
        let calls = passes.depth_prepass(&mut begin_depth_pass(
            encoder,
            &self.targets.screen_space.prepass_depth,
            &self.frame_groups.prepass,
            self.timer.start(TimedPass::Occlusion),
        ));
        self.post_process(encoder).occlusion();
        calls
    }

    /// One render pass, unless what is opaque has to be copied for water to mirror.
    fn world_passes(
        &self,
        encoder: &mut CommandEncoder,
        passes: &ScenePasses<'_>,
        lighting_group: &BindGroup,
    ) -> u32 {
        let count = if passes.effects.has_mirror() { 2 } else { 1 };
        let mut pass = self.begin_world_pass(encoder, lighting_group, 0, count);
        let calls = passes.opaque(&mut pass);
        if count == 2 {
            drop(pass);
            self.post_process(encoder).mirror();
            pass = self.begin_world_pass(encoder, lighting_group, 1, count);
        }
        calls + passes.rest(&mut pass)
    }

    /// The first of the `count` passes clears the targets.
    fn begin_world_pass<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        lighting_group: &BindGroup,
        index: usize,
        count: usize,
    ) -> RenderPass<'a> {
        let Targets {
            multisampled,
            world,
            depth,
            ..
        } = &self.targets;
        let target = multisampled.as_ref().unwrap_or(&world.view);
        let (mut color, depth) = if index == 0 {
            (cleared(target), cleared_depth(depth))
        } else {
            (loaded(target), loaded_depth(depth))
        };
        color.resolve_target = multisampled.is_some().then_some(&world.view);
        let timestamps = self.timer.part(TimedPass::World, index, count);
        let mut pass = render_pass::begin(encoder, Some(color), Some(depth), timestamps);
        pass.set_bind_group(0, &self.frame_groups.main.group, &[]);
        pass.set_bind_group(2, lighting_group, &[]);
        pass
    }
}

fn begin_depth_pass<'a>(
    encoder: &'a mut CommandEncoder,
    target: &TextureView,
    frame_group: &FrameGroup,
    timestamps: Option<RenderPassTimestampWrites<'_>>,
) -> RenderPass<'a> {
    let mut pass = render_pass::begin(encoder, None, Some(cleared_depth(target)), timestamps);
    pass.set_bind_group(0, &frame_group.group, &[]);
    pass
}
