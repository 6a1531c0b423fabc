//! Copies the rendered scene into egui's pass. On a software driver, egui's own shader is slow over so large an area.

use egui_wgpu::{CallbackResources, CallbackTrait, RenderState};
use wgpu::{BindGroup, BindGroupEntry, BindingResource, RenderPipeline};

pub struct Blit {
    pipeline: RenderPipeline,
    sampler: wgpu::Sampler,
}

struct BlitCallback {
    pipeline: RenderPipeline,
    bind_group: BindGroup,
}

impl Blit {
    pub fn new(state: &RenderState) -> Self {
        let device = &state.device;
        let module = &device.create_shader_module(wgpu::include_wgsl!("blit.wgsl"));
        let constants = &[("ENCODES", f64::from(state.target_format.is_srgb()))];
        let options = wgpu::PipelineCompilationOptions {
            constants,
            ..Default::default()
        };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("blit"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(state.target_format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { pipeline, sampler }
    }

    /// A shape that fills `rect` with the texture.
    pub fn shape(
        &self,
        device: &wgpu::Device,
        texture: &wgpu::TextureView,
        rect: egui::Rect,
    ) -> egui::PaintCallback {
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                BindGroupEntry {
                    binding: 0,
                    resource: BindingResource::TextureView(texture),
                },
                BindGroupEntry {
                    binding: 1,
                    resource: BindingResource::Sampler(&self.sampler),
                },
            ],
        });
        let callback = BlitCallback {
            pipeline: self.pipeline.clone(),
            bind_group,
        };
        egui_wgpu::Callback::new_paint_callback(rect, callback)
    }
}

impl CallbackTrait for BlitCallback {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
}
