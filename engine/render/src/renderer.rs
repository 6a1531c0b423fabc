//! The passes of a frame, in order.

use crate::draws::{Draws, Kind};
use crate::easel::Easel;
use crate::globes::Globes;
use crate::passes::{CLEAR, attachment, bake_sky, begin};
use crate::pipelines::{Layouts, Pipelines, bind};
use crate::stopwatch::Stopwatch;
use crate::sun_view::SunView;
use crate::targets::{DEPTH, Targets, texture};
use crate::uniforms::Frame;
use crate::uploads::Stream;
use crate::variants::{Variants, feature};
use crate::{DebugView, Gpu, PassTimes, Quality, Scene, ShaderError, Shaders};
use glam::UVec2;
use wgpu::{
    BindGroup, BindingResource, CommandEncoder, LoadOp, RenderPass, RenderPassTimestampWrites,
    RenderPipeline, TextureView,
};

/// Running totals, but for the draw calls and the triangles, which are the last frame's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub meshes_sent: u64,
    pub tiles_sent: u64,
    /// For meshes and planets, which are all that can vary.
    pub draw_calls: u32,
    pub mesh_triangles: u64,
}

pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    layouts: Layouts,
    pipelines: Pipelines,
    frame: Stream,
    frame_group: BindGroup,
    shadow_map: TextureView,
    sky: TextureView,
    /// `None` when one of its parts has been replaced.
    lighting_group: Option<BindGroup>,
    targets: Targets,
    /// The figures that the frost's pattern was last drawn from.
    frost_drawn: Option<[f32; 5]>,
    draws: Draws,
    globes: Globes,
    easel: Easel,
    stopwatch: Option<Stopwatch>,
    draw_calls: u32,
}

impl Renderer {
    pub fn new(gpu: &Gpu, shaders: &Shaders, quality: Quality) -> Result<Self, ShaderError> {
        let device = &gpu.device;
        let layouts = Layouts::new(&gpu.device);
        let pipelines = Pipelines::new(gpu, &layouts, shaders, quality.samples)?;
        let frame = Stream::new(gpu, size_of::<Frame>(), wgpu::BufferUsages::UNIFORM);
        let sampler = |address, mipmap_filter, compare| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                address_mode_w: address,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter,
                compare,
                ..Default::default()
            })
        };
        let clamped = sampler(wgpu::AddressMode::ClampToEdge, Default::default(), None);
        let repeating = sampler(
            wgpu::AddressMode::Repeat,
            wgpu::MipmapFilterMode::Linear,
            None,
        );
        let comparing = sampler(
            wgpu::AddressMode::ClampToEdge,
            Default::default(),
            Some(wgpu::CompareFunction::GreaterEqual),
        );
        let [clamped, repeating, comparing] =
            [&clamped, &repeating, &comparing].map(BindingResource::Sampler);
        let noise = crate::noise::volume(gpu);
        let parts = [
            frame.buffer.as_entire_binding(),
            clamped,
            repeating,
            comparing,
            BindingResource::TextureView(&noise),
        ];
        Ok(Self {
            gpu: gpu.clone(),
            quality,
            frame_group: bind(device, &layouts.frame, &parts),
            frame,
            shadow_map: texture(device, UVec2::splat(quality.shadow_size), 1, DEPTH, 1)
                .create_view(&Default::default()),
            sky: bake_sky(gpu, &pipelines.sky_noise, quality.sky_size),
            lighting_group: None,
            targets: Targets::new(device, &layouts, UVec2::ONE, quality.samples),
            frost_drawn: None,
            draws: Draws::new(gpu, &layouts),
            globes: Globes::default(),
            easel: Easel::new(gpu),
            stopwatch: Stopwatch::new(gpu),
            draw_calls: 0,
            layouts,
            pipelines,
        })
    }

    /// On an error the shaders in use stay.
    pub fn set_shaders(&mut self, shaders: &Shaders) -> Result<(), ShaderError> {
        self.pipelines = Pipelines::new(&self.gpu, &self.layouts, shaders, self.quality.samples)?;
        self.sky = bake_sky(&self.gpu, &self.pipelines.sky_noise, self.quality.sky_size);
        self.lighting_group = None;
        self.frost_drawn = None;
        Ok(())
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    pub fn counts(&self) -> Counts {
        Counts {
            meshes_sent: self.draws.uploads.count,
            tiles_sent: self.easel.count,
            draw_calls: self.draw_calls,
            mesh_triangles: self.draws.triangles(),
        }
    }

    pub fn can_time_passes(&self) -> bool {
        self.stopwatch.is_some()
    }

    /// Those of a recent frame, if they have arrived since the last call. No frame is timed until then.
    pub fn pass_times(&mut self) -> Option<PassTimes> {
        self.stopwatch.as_mut()?.read(&self.gpu)
    }

    /// Draws a picture of `size` pixels. The view stays the same until the size changes.
    pub fn render(&mut self, scene: &Scene, size: UVec2, pixels_per_point: f32) -> &TextureView {
        let size = size.clamp(
            UVec2::ONE,
            UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d),
        );
        let sun = SunView::new(scene, self.quality.shadow_size);
        let frame = Frame::new(scene, &sun, size, pixels_per_point, &self.quality);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let lighting = self.prepare(&mut encoder, scene, &frame, &sun, size);

        let shadows = frame.shadow_strength > 0.0 || scene.view == DebugView::ShadowMap;
        let bloom = frame.finish.bloom > 0.0;
        self.draw_calls = if shadows {
            self.shadow_pass(&mut encoder, scene, &sun)
        } else {
            0
        };
        self.draw_calls += self.world_pass(&mut encoder, scene, &frame, &lighting);
        if bloom {
            self.bloom_passes(&mut encoder);
        }
        let finish = &frame.finish;
        let pattern = [
            finish.julia.x,
            finish.julia.y,
            finish.julia_span,
            finish.julia_escape,
            finish.julia_iterations as f32,
        ];
        if finish.frost > 0.0 && self.frost_drawn.replace(pattern) != Some(pattern) {
            self.screen_pass(
                &mut encoder,
                &self.pipelines.frost,
                &[],
                (&self.targets.frost, CLEAR),
                None,
            );
        }
        let Targets {
            finished_from,
            output,
            ..
        } = &self.targets;
        self.screen_pass(
            &mut encoder,
            self.pipelines.finish.with(
                least(scene) | (u32::from(finish.frost + finish.drunk > 0.0) * feature::EFFECTS),
            ),
            &[finished_from, &lighting],
            (output, CLEAR),
            self.stamps(3, [true; 2]),
        );
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.stop(&mut encoder, [shadows, true, bloom, true]);
        }
        self.gpu.queue.submit([encoder.finish()]);
        &self.targets.output
    }

    /// An empty picture of the last size.
    pub fn clear(&self) -> &TextureView {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        begin(
            &mut encoder,
            Some(attachment(&self.targets.output, CLEAR)),
            None,
            None,
        );
        self.gpu.queue.submit([encoder.finish()]);
        &self.targets.output
    }

    /// Sends the scene to the GPU, and returns the lighting group.
    fn prepare(
        &mut self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        frame: &Frame,
        sun: &SunView,
        size: UVec2,
    ) -> BindGroup {
        let gpu = &self.gpu;
        let layouts = &self.layouts;
        if size != self.targets.size {
            self.targets = Targets::new(&gpu.device, layouts, size, self.quality.samples);
            self.frost_drawn = None;
        }
        self.frame.write(gpu, &[*frame]);
        self.draws.prepare(gpu, layouts, scene, sun, size.as_vec2());
        self.globes.prepare(
            gpu,
            layouts,
            &mut self.draws.uploads,
            scene,
            frame.width / frame.height,
            self.quality.cell_pixels / frame.height,
        );
        if self.easel.follow(gpu, encoder, &scene.paint_atlas) {
            self.lighting_group = None;
        }
        let group = self.lighting_group.get_or_insert_with(|| {
            let paint = self.easel.texture.create_view(&Default::default());
            let [shadow_map, sky, paint] =
                [&self.shadow_map, &self.sky, &paint].map(BindingResource::TextureView);
            bind(
                &gpu.device,
                &layouts.lighting,
                &[
                    shadow_map,
                    sky,
                    paint,
                    self.easel.faces.buffer.as_entire_binding(),
                ],
            )
        });
        group.clone()
    }

    fn stamps(&self, pass: usize, ends: [bool; 2]) -> Option<RenderPassTimestampWrites<'_>> {
        self.stopwatch.as_ref()?.stamps(pass, ends)
    }

    fn shadow_pass(&self, encoder: &mut CommandEncoder, scene: &Scene, sun: &SunView) -> u32 {
        let mut pass = begin(
            encoder,
            None,
            Some(&self.shadow_map),
            self.stamps(0, [true; 2]),
        );
        pass.set_bind_group(0, &self.frame_group, &[]);
        let Pipelines {
            mesh_shadow,
            cutout_shadow,
            ..
        } = &self.pipelines;
        let pipeline = |features: u32| {
            if features & feature::PICTURES == 0 {
                mesh_shadow
            } else {
                cutout_shadow
            }
        };
        let calls = self.draws.meshes(&mut pass, Kind::Shadow, pipeline);
        pass.set_pipeline(&self.pipelines.terrain_shadow);
        calls + self.globes.shadows(&mut pass, scene, sun)
    }

    fn world_pass(
        &self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        frame: &Frame,
        lighting: &BindGroup,
    ) -> u32 {
        let Targets {
            multisampled,
            world,
            depth,
            ..
        } = &self.targets;
        let pipelines = &self.pipelines;
        let mut color = attachment(multisampled.as_ref().unwrap_or(&world.view), CLEAR);
        color.resolve_target = multisampled.as_ref().map(|_| &world.view);
        let mut pass = begin(encoder, Some(color), Some(depth), self.stamps(1, [true; 2]));
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.set_bind_group(2, lighting, &[]);

        let mut calls = self.solids(&mut pass, scene, [&pipelines.mesh, &pipelines.terrain]);
        match (scene.view, &pipelines.wires) {
            (DebugView::Wireframe, Some([mesh, terrain])) => {
                calls += self.solids(&mut pass, scene, [mesh, terrain]);
            }
            (DebugView::Lit | DebugView::ShadowMap, _) => {
                self.heavens(&mut pass, scene, frame);
                calls += self.globes.shells(&mut pass, scene, pipelines);
                calls += self.draws.meshes(&mut pass, Kind::Glass, |features| {
                    pipelines.glass.with(features)
                });
                pass.set_pipeline(&pipelines.particles);
                self.draws.particles(&mut pass);
            }
            _ => {}
        }
        for pipeline in [&pipelines.hidden_lines, &pipelines.lines] {
            pass.set_pipeline(pipeline);
            self.draws.lines(&mut pass);
        }
        calls
    }

    fn solids(
        &self,
        pass: &mut RenderPass<'_>,
        scene: &Scene,
        [mesh, terrain]: [&Variants; 2],
    ) -> u32 {
        self.draws.meshes(pass, Kind::Solid, |features| {
            mesh.with(features | least(scene))
        }) + self.globes.ground(pass, scene, terrain, least(scene))
    }

    /// What lies behind all solids, and makes its own vertices.
    fn heavens(&self, pass: &mut RenderPass<'_>, scene: &Scene, frame: &Frame) {
        let pipelines = &self.pipelines;
        let sun = frame.sun.radius > 0.0;
        pass.set_bind_group(1, &self.draws.blank, &[]);
        let draws = [
            (&pipelines.water, 12 * u32::from(scene.water.is_some())),
            (
                pipelines
                    .sky
                    .with(u32::from(frame.sky.clouds > 0.0) * feature::CLOUDS),
                3,
            ),
            (
                &pipelines.stars,
                3 * self.quality.stars * u32::from(frame.sky.stars > 0.0),
            ),
            (&pipelines.sun, 6 * u32::from(sun)),
            (
                &pipelines.sun_particles,
                frame.sun.particles * u32::from(sun),
            ),
        ];
        for (pipeline, vertices) in draws.into_iter().filter(|(_, vertices)| *vertices > 0) {
            pass.set_pipeline(pipeline);
            pass.draw(0..vertices, 0..1);
        }
    }

    fn bloom_passes(&self, encoder: &mut CommandEncoder) {
        let pipelines = &self.pipelines;
        let levels = &self.targets.bloom;
        let first = (
            &pipelines.bloom_first,
            &self.targets.world,
            &levels[0],
            CLEAR,
        );
        let down = levels
            .windows(2)
            .map(|pair| (&pipelines.bloom_down, &pair[0], &pair[1], CLEAR));
        let up = levels
            .windows(2)
            .rev()
            .map(|pair| (&pipelines.bloom_up, &pair[1], &pair[0], LoadOp::Load));
        for (index, (pipeline, from, to, load)) in
            [first].into_iter().chain(down).chain(up).enumerate()
        {
            let stamps = self.stamps(2, [index == 0, index == 2 * (levels.len() - 1)]);
            self.screen_pass(encoder, pipeline, &[&from.group], (&to.view, load), stamps);
        }
    }

    fn screen_pass(
        &self,
        encoder: &mut CommandEncoder,
        pipeline: &RenderPipeline,
        sources: &[&BindGroup],
        (target, load): (&TextureView, LoadOp<wgpu::Color>),
        stamps: Option<RenderPassTimestampWrites<'_>>,
    ) {
        let mut pass = begin(encoder, Some(attachment(target, load)), None, stamps);
        pass.set_pipeline(pipeline);
        for (index, group) in (0..).zip([&self.frame_group].iter().chain(sources)) {
            pass.set_bind_group(index, *group, &[]);
        }
        pass.draw(0..3, 0..1);
    }
}

/// The features that every pass of a scene needs. Only whole shaders have the debug views.
fn least(scene: &Scene) -> u32 {
    if scene.view == DebugView::Lit {
        0
    } else {
        feature::ALL
    }
}
