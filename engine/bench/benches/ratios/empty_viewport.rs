//! A viewport with nothing in it, which is what the cost of drawing a scene is measured against.

use apsis::session::{Blit, ViewportFrame};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu;
use glam::UVec2;

/// It clears a texture of the viewport's size and shows it, as the least that any renderer must do.
pub struct EmptyViewport {
    state: RenderState,
    blit: Blit,
    size: UVec2,
    target: wgpu::TextureView,
}

impl EmptyViewport {
    pub fn new(state: &RenderState) -> Self {
        Self {
            state: state.clone(),
            blit: Blit::new(state),
            size: UVec2::ONE,
            target: target(&state.device, UVec2::ONE),
        }
    }

    pub fn draw(&mut self, frame: &ViewportFrame) {
        let device = &self.state.device;
        let size = frame.size_in_pixels().max(UVec2::ONE);
        if size != self.size {
            self.size = size;
            self.target = target(device, size);
        }
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.state.queue.submit([encoder.finish()]);
        frame.paint(self.blit.shape(device, &self.target, frame.rect));
    }
}

fn target(device: &wgpu::Device, size: UVec2) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("empty viewport"),
        size: wgpu::Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}
