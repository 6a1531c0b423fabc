//! Puts the picture into egui's pass. On a software driver, egui's own shader is slow over so large an area.

use egui_wgpu::{CallbackResources, CallbackTrait, RenderState};
use wgpu::{BindGroup, BindingResource, RenderPipeline};

pub struct Blit {
    pipeline: RenderPipeline,
    sampler: wgpu::Sampler,
}

struct Paint(RenderPipeline, BindGroup);

impl Blit {
    pub fn new(
        RenderState {
            device,
            target_format,
            ..
        }: &RenderState,
    ) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("blit.wgsl"));
        let constants = &[("ENCODES", f64::from(target_format.is_srgb()))];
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
                targets: &[Some((*target_format).into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let linear = wgpu::FilterMode::Linear;
        let sampler = wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        };
        Self {
            pipeline,
            sampler: device.create_sampler(&sampler),
        }
    }

    pub fn shape(
        &self,
        device: &wgpu::Device,
        picture: &wgpu::TextureView,
        rect: egui::Rect,
    ) -> egui::PaintCallback {
        let entries = [
            (0, BindingResource::TextureView(picture)),
            (1, BindingResource::Sampler(&self.sampler)),
        ];
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
        });
        egui_wgpu::Callback::new_paint_callback(rect, Paint(self.pipeline.clone(), group))
    }
}

impl CallbackTrait for Paint {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &self.1, &[]);
        pass.draw(0..3, 0..1);
    }
}
