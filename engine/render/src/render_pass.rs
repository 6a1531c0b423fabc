//! Beginning a render pass.

use wgpu::{
    CommandEncoder, LoadOp, RenderPass, RenderPassColorAttachment,
    RenderPassDepthStencilAttachment, TextureView,
};

/// Depth is reversed, so this is infinitely far away.
const FAR_DEPTH: f32 = 0.0;

/// An attachment that starts black.
pub(crate) fn cleared(view: &TextureView) -> RenderPassColorAttachment<'_> {
    attachment(view, LoadOp::Clear(wgpu::Color::BLACK))
}

/// An attachment that keeps its contents.
pub(crate) fn loaded(view: &TextureView) -> RenderPassColorAttachment<'_> {
    attachment(view, LoadOp::Load)
}

fn attachment(view: &TextureView, load: LoadOp<wgpu::Color>) -> RenderPassColorAttachment<'_> {
    RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load,
            store: wgpu::StoreOp::Store,
        },
    }
}

/// A depth buffer that starts empty.
pub(crate) fn cleared_depth(view: &TextureView) -> RenderPassDepthStencilAttachment<'_> {
    depth_attachment(view, LoadOp::Clear(FAR_DEPTH))
}

/// A depth buffer that keeps its contents.
pub(crate) fn loaded_depth(view: &TextureView) -> RenderPassDepthStencilAttachment<'_> {
    depth_attachment(view, LoadOp::Load)
}

fn depth_attachment(view: &TextureView, load: LoadOp<f32>) -> RenderPassDepthStencilAttachment<'_> {
    RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations {
            load,
            store: wgpu::StoreOp::Store,
        }),
        stencil_ops: None,
    }
}

pub(crate) fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    color: Option<RenderPassColorAttachment<'_>>,
    depth_stencil_attachment: Option<RenderPassDepthStencilAttachment<'_>>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites<'_>>,
) -> RenderPass<'a> {
    let color_attachments = if color.is_some() {
        std::slice::from_ref(&color)
    } else {
        &[]
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        timestamp_writes,
        color_attachments,
        depth_stencil_attachment,
        ..Default::default()
    })
}
