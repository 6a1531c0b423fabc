//! The one place where the renderer meets egui.

use crate::builtin;
use crate::store::Detail;
use apsis_render::{Gpu, Quality, Renderer, Scene, ShaderError};
use egui::{Color32, Rect, TextureId, Ui, pos2};
use glam::UVec2;
use std::sync::{Arc, mpsc};

pub(super) struct Screen {
    state: egui_wgpu::RenderState,
    gpu: Gpu,
    renderer: Renderer,
    detail: Detail,
    texture: Option<TextureId>,
    errors: mpsc::Receiver<String>,
}

fn renderer(gpu: &Gpu, detail: Detail) -> Result<Renderer, ShaderError> {
    let quality = match detail {
        Detail::Automatic if gpu.is_software() => Quality::LOW,
        Detail::Low => Quality::LOW,
        Detail::Automatic | Detail::High => Quality::HIGH,
    };
    Renderer::new(gpu, &builtin::shaders(), quality)
}

impl Screen {
    pub fn new(state: egui_wgpu::RenderState, detail: Detail) -> Result<Self, ShaderError> {
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone(), adapter: state.adapter.get_info() };
        // Left to itself, wgpu panics.
        let (sender, errors) = mpsc::channel();
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            drop(sender.send(format!("The graphics adapter reported: {error}")))
        }));
        Ok(Self { renderer: renderer(&gpu, detail)?, state, gpu, detail, texture: None, errors })
    }

    pub fn uploads(&self) -> u64 {
        self.renderer.uploads()
    }

    /// Draws the scene to fill `rect`. Returns anything that went wrong.
    pub fn show(&mut self, ui: &Ui, rect: Rect, scene: &Scene, detail: Detail) -> Vec<String> {
        let mut errors: Vec<_> = self.errors.try_iter().collect();
        if std::mem::replace(&mut self.detail, detail) != detail {
            match renderer(&self.gpu, detail) {
                Ok(renderer) => self.renderer = renderer,
                Err(error) => errors.push(error.to_string()),
            }
        }
        let pixels = (rect.size() * ui.pixels_per_point()).round();
        let view = self.renderer.render(scene, UVec2::new(pixels.x as u32, pixels.y as u32), ui.pixels_per_point());
        let (mut painter, device, filter) = (self.state.renderer.write(), &self.gpu.device, wgpu::FilterMode::Linear);
        let texture = *self.texture.get_or_insert_with(|| painter.register_native_texture(device, view, filter));
        painter.update_egui_texture_from_wgpu_texture(device, view, filter, texture);
        ui.painter().image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        errors
    }
}
