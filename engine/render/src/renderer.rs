//! The passes of a frame, in order.

use crate::draws::{Draws, Kind};
use crate::pipelines::{Layouts, Pipelines, bind};
use crate::targets::{DEPTH, SKY_NOISE, Targets, texture};
use crate::uniforms::{Frame, SunView};
use crate::uploads::Stream;
use crate::{Gpu, Scene, ShaderError, Shaders};
use glam::UVec2;
use wgpu::{BindGroup, BindingResource, CommandEncoder, LoadOp, RenderPass, RenderPipeline, TextureView};

const STARS: u32 = 5000;
const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// With 1, the finish smooths edges instead.
    pub samples: u32,
    pub shadow_size: u32,
    pub shadow_taps: u32,
    pub sky_size: u32,
}

impl Quality {
    pub const LOW: Self = Self { samples: 1, shadow_size: 1024, shadow_taps: 3, sky_size: 256 };
    pub const HIGH: Self = Self { samples: 4, shadow_size: 4096, shadow_taps: 16, sky_size: 768 };
}

pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    layouts: Layouts,
    pipelines: Pipelines,
    frame: Stream,
    frame_group: BindGroup,
    shadow_map: TextureView,
    lighting_group: BindGroup,
    targets: Targets,
    draws: Draws,
}

impl Renderer {
    pub fn new(gpu: &Gpu, shaders: &Shaders, quality: Quality) -> Result<Self, ShaderError> {
        let device = &gpu.device;
        let layouts = Layouts::new(device);
        let pipelines = Pipelines::new(device, &layouts, shaders, quality.samples)?;
        let frame = Stream::new(gpu, size_of::<Frame>(), wgpu::BufferUsages::UNIFORM);
        let sampler = |address, compare| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: if address == wgpu::AddressMode::Repeat {
                    wgpu::MipmapFilterMode::Linear
                } else {
                    Default::default()
                },
                compare,
                ..Default::default()
            })
        };
        let clamped = sampler(wgpu::AddressMode::ClampToEdge, None);
        let repeating = sampler(wgpu::AddressMode::Repeat, None);
        let comparing = sampler(wgpu::AddressMode::ClampToEdge, Some(wgpu::CompareFunction::GreaterEqual));
        let [clamped, repeating, comparing] = [&clamped, &repeating, &comparing].map(BindingResource::Sampler);
        let frame_group =
            bind(device, &layouts.frame, &[frame.buffer.as_entire_binding(), clamped, repeating, comparing]);
        let shadow_map =
            texture(device, UVec2::splat(quality.shadow_size), 1, DEPTH, 1).create_view(&Default::default());
        let sky = bake_sky(gpu, &pipelines.sky_noise, quality.sky_size);
        let lighting_group = bind(device, &layouts.lighting, &[&shadow_map, &sky].map(BindingResource::TextureView));
        let targets = Targets::new(device, &layouts, UVec2::ONE, quality.samples);
        Ok(Self {
            gpu: gpu.clone(),
            quality,
            layouts,
            pipelines,
            frame,
            frame_group,
            shadow_map,
            lighting_group,
            targets,
            draws: Draws::new(gpu),
        })
    }

    /// How many meshes and terrains have been sent to the GPU so far.
    pub fn uploads(&self) -> u64 {
        self.draws.uploads.count
    }

    /// Draws a picture of `size` pixels. The view stays the same until the size changes.
    pub fn render(&mut self, scene: &Scene, size: UVec2, pixels_per_point: f32) -> &TextureView {
        let size = size.clamp(UVec2::ONE, UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        if size != self.targets.size {
            self.targets = Targets::new(&self.gpu.device, &self.layouts, size, self.quality.samples);
        }
        let sun = SunView::new(scene, self.quality.shadow_size);
        self.frame.write(&self.gpu, &[Frame::new(scene, &sun, size, pixels_per_point, &self.quality)]);
        self.draws.prepare(&self.gpu, &self.layouts, scene);

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.shadow_pass(&mut encoder, scene, &sun);
        self.world_pass(&mut encoder, scene);
        if scene.look.bloom.strength > 0.0 {
            self.bloom_passes(&mut encoder);
        }
        let Targets { world, bloom, output, .. } = &self.targets;
        self.screen_pass(&mut encoder, &self.pipelines.finish, &[&world.group, &bloom[0].group], output, CLEAR);
        self.gpu.queue.submit([encoder.finish()]);
        &self.targets.output
    }

    fn shadow_pass(&self, encoder: &mut CommandEncoder, scene: &Scene, sun: &SunView) {
        let mut pass = begin(encoder, None, Some(&self.shadow_map));
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.set_pipeline(&self.pipelines.mesh_shadow);
        self.draws.meshes(&mut pass, &[Kind::Solid, Kind::ShadowOnly]);
        pass.set_pipeline(&self.pipelines.terrain_shadow);
        self.draws.terrain(&mut pass, scene, |_, chunk, center| sun.sees(center, chunk.radius));
    }

    fn world_pass(&self, encoder: &mut CommandEncoder, scene: &Scene) {
        let Targets { multisampled, world, depth, size, .. } = &self.targets;
        let mut color = attachment(multisampled.as_ref().unwrap_or(&world.view), CLEAR);
        color.resolve_target = multisampled.as_ref().map(|_| &world.view);
        let mut pass = begin(encoder, Some(color), Some(depth));
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.set_bind_group(2, &self.lighting_group, &[]);

        pass.set_pipeline(&self.pipelines.mesh);
        self.draws.meshes(&mut pass, &[Kind::Solid]);
        pass.set_pipeline(&self.pipelines.terrain);
        let (camera, aspect) = (&scene.camera, size.x as f32 / size.y as f32);
        self.draws.terrain(&mut pass, scene, |globe, chunk, center| {
            // Flat triangles dip below their corners, down to 0.57 of the radius on a cube.
            let solid = globe.mesh.radii.0 * if globe.mesh.chunks.len() > 6 { 0.99 } else { 0.57 };
            camera.sees(center, chunk.radius, aspect) && !chunk.is_beyond_horizon(camera.eye - globe.center, solid)
        });

        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
        if scene.look.sky.stars > 0.0 {
            pass.set_pipeline(&self.pipelines.stars);
            pass.draw(0..3 * STARS, 0..1);
        }
        pass.set_pipeline(&self.pipelines.glass);
        self.draws.meshes(&mut pass, &[Kind::Glass]);
        for pipeline in [&self.pipelines.hidden_lines, &self.pipelines.lines] {
            pass.set_pipeline(pipeline);
            self.draws.lines(&mut pass);
        }
    }

    fn bloom_passes(&self, encoder: &mut CommandEncoder) {
        let (pipelines, levels) = (&self.pipelines, &self.targets.bloom);
        self.screen_pass(encoder, &pipelines.bloom_first, &[&self.targets.world.group], &levels[0].view, CLEAR);
        for pair in levels.windows(2) {
            self.screen_pass(encoder, &pipelines.bloom_down, &[&pair[0].group], &pair[1].view, CLEAR);
        }
        for pair in levels.windows(2).rev() {
            self.screen_pass(encoder, &pipelines.bloom_up, &[&pair[1].group], &pair[0].view, LoadOp::Load);
        }
    }

    fn screen_pass(
        &self,
        encoder: &mut CommandEncoder,
        pipeline: &RenderPipeline,
        sources: &[&BindGroup],
        target: &TextureView,
        load: LoadOp<wgpu::Color>,
    ) {
        let mut pass = begin(encoder, Some(attachment(target, load)), None);
        pass.set_pipeline(pipeline);
        for (index, group) in (0..).zip([&self.frame_group].iter().chain(sources)) {
            pass.set_bind_group(index, *group, &[]);
        }
        pass.draw(0..3, 0..1);
    }
}

/// The sky cube holds noise and no colour, so it is drawn once and no look has to wait for it.
fn bake_sky(gpu: &Gpu, pipeline: &RenderPipeline, size: u32) -> TextureView {
    let cube = texture(&gpu.device, UVec2::splat(size), 6, SKY_NOISE, 1);
    let view = |dimension, base_array_layer, array_layer_count| {
        cube.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(dimension),
            base_array_layer,
            array_layer_count,
            ..Default::default()
        })
    };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    for face in 0..6 {
        let target = view(wgpu::TextureViewDimension::D2, face, Some(1));
        let mut pass = begin(&mut encoder, Some(attachment(&target, CLEAR)), None);
        pass.set_pipeline(pipeline);
        pass.draw(face * 3..face * 3 + 3, 0..1);
    }
    gpu.queue.submit([encoder.finish()]);
    view(wgpu::TextureViewDimension::Cube, 0, None)
}

fn attachment(view: &TextureView, load: LoadOp<wgpu::Color>) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    }
}

fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    color: Option<wgpu::RenderPassColorAttachment<'_>>,
    depth: Option<&TextureView>,
) -> RenderPass<'a> {
    let depth_ops = Some(wgpu::Operations { load: LoadOp::Clear(0.0), store: wgpu::StoreOp::Store });
    let colors = [color];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: if colors[0].is_some() { &colors } else { &[] },
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
