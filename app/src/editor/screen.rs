//! The one place where the renderer meets egui.

use super::Studio;
use super::blit::Blit;
use super::governor::Governor;
use crate::store::{Detail, LiveShaders};
use apsis_render::{Counts, Gpu, Quality, Renderer, Scene, ShaderError};
use egui::{Rect, Ui};
use glam::UVec2;
use std::sync::{Arc, mpsc};

pub(super) struct Screen {
    blit: Blit,
    pub gpu: Gpu,
    /// It is made with the first picture, once the quality is known.
    renderer: Option<Renderer>,
    governor: Governor,
    errors: mpsc::Receiver<String>,
    /// Why the device was lost, once it has been.
    lost: mpsc::Receiver<String>,
    /// The last picture was drawn at the governor's scale, and so says something about it.
    governed: bool,
}

impl Screen {
    pub fn new(state: egui_wgpu::RenderState) -> Self {
        let gpu = Gpu {
            device: state.device.clone(),
            queue: state.queue.clone(),
            adapter: state.adapter.get_info(),
        };
        // Left to itself, wgpu panics.
        let (sender, errors) = mpsc::channel();
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            drop(sender.send(format!("The graphics adapter reported: {error}")));
        }));
        let (sender, lost) = mpsc::channel();
        gpu.device.set_device_lost_callback(move |reason, message| {
            drop(sender.send(format!("{reason:?} {message}")));
        });
        Self {
            governor: Governor::new(gpu.is_software()),
            renderer: None,
            blit: Blit::new(&state),
            gpu,
            errors,
            lost,
            governed: false,
        }
    }

    pub fn counts(&self) -> Counts {
        self.renderer
            .as_ref()
            .map(Renderer::counts)
            .unwrap_or_default()
    }

    fn quality(&mut self, studio: &Studio) -> (Quality, f32) {
        let scale = studio
            .settings
            .render_scale
            .filter(|scale| scale.is_finite())
            .unwrap_or(1.0)
            .clamp(0.25, 2.0);
        // A picture that stands still can take its time.
        self.governed = studio.settings.detail == Detail::Automatic
            && (studio.is_astir() || studio.ctx.dragged_id().is_some());
        match studio.settings.detail {
            Detail::Automatic if self.governed => self.governor.quality(),
            Detail::Automatic => (self.governor.quality().0, 1.0),
            Detail::Low => (Quality::LOW, scale),
            Detail::Medium => (Quality::MEDIUM, scale),
            Detail::High => (Quality::HIGH, scale),
        }
    }

    fn renderer(
        &mut self,
        quality: Quality,
        shaders: &LiveShaders,
    ) -> Result<&mut Renderer, ShaderError> {
        let kept = self
            .renderer
            .take()
            .filter(|renderer| renderer.quality() == quality);
        Ok(self
            .renderer
            .insert(kept.map_or_else(|| Renderer::new(&self.gpu, shaders.in_use(), quality), Ok)?))
    }

    /// Takes up edited shaders and the latest timings, before a picture is made.
    pub fn follow(&mut self, studio: &mut Studio) {
        if let Ok(why) = self.lost.try_recv() {
            // eframe cannot make another, so this takes the way out that keeps unsaved work.
            panic!("the graphics device was lost: {why}");
        }
        for error in self.errors.try_iter() {
            studio.notices.warn(error);
        }
        if let Some(renderer) = &mut self.renderer {
            studio.profile.passes = renderer.pass_times();
            // With no timer on the adapter, the whole frame stands in. One that keeps up with the display is in budget.
            let drawing = if renderer.can_time_passes() {
                studio.profile.passes.map(|times| times.iter().sum())
            } else {
                Some(studio.elapsed * 0.7)
            };
            for seconds in drawing.into_iter().filter(|_| self.governed) {
                self.governor.hear(seconds);
            }
        }
        let (quality, scale) = self.quality(studio);
        studio.profile.scale = scale;
        match self.renderer(quality, &studio.shaders) {
            Ok(renderer) => {
                if studio
                    .shaders
                    .offer(|shaders| renderer.set_shaders(shaders))
                {
                    studio.ctx.request_repaint();
                }
            }
            Err(error) => studio.notices.warn(error),
        }
    }

    /// Draws the scene to fill `rect`. With none, the viewport is empty.
    pub fn show(&mut self, ui: &Ui, rect: Rect, scene: Option<&Scene>, scale: f32) {
        let Some(renderer) = &mut self.renderer else {
            return;
        };
        let pixels = (rect.size() * ui.pixels_per_point() * scale).round();
        let view = match scene {
            Some(scene) => renderer.render(
                scene,
                UVec2::new(pixels.x as u32, pixels.y as u32),
                ui.pixels_per_point() * scale,
            ),
            None => renderer.clear(),
        };
        ui.painter()
            .add(self.blit.shape(&self.gpu.device, view, rect));
    }
}
