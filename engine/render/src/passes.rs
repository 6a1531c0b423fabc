//! Beginning a render pass, and the one pass that runs only once.

use crate::Gpu;
use crate::targets::{SKY_NOISE, texture};
use glam::UVec2;
use wgpu::{CommandEncoder, LoadOp, RenderPass, RenderPipeline, TextureView};

pub(crate) const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);

/// The sky cube holds noise and no colour, so it is drawn once and no look has to wait for it.
pub(crate) fn bake_sky(gpu: &Gpu, pipeline: &RenderPipeline, size: u32) -> TextureView {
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
        let mut pass = begin(&mut encoder, Some(attachment(&target, CLEAR)), None, None);
        pass.set_pipeline(pipeline);
        pass.draw(face * 3..face * 3 + 3, 0..1);
    }
    gpu.queue.submit([encoder.finish()]);
    view(wgpu::TextureViewDimension::Cube, 0, None)
}

pub(crate) fn attachment(
    view: &TextureView,
    load: LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load,
            store: wgpu::StoreOp::Store,
        },
    }
}

pub(crate) fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    color: Option<wgpu::RenderPassColorAttachment<'_>>,
    depth: Option<&TextureView>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites<'_>>,
) -> RenderPass<'a> {
    let depth_ops = Some(wgpu::Operations {
        load: LoadOp::Clear(0.0),
        store: wgpu::StoreOp::Store,
    });
    let colors = [color];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        timestamp_writes,
        color_attachments: if colors[0].is_some() { &colors } else { &[] },
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
