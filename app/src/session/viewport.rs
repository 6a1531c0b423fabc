//! The one place where the renderer meets egui.

use super::auto_quality::AutoQuality;
use super::blit::Blit;
use crate::base::profiler::Profiler;
use crate::storage::{LiveShaders, QualitySetting, Settings};
use apsis_render::{Gpu, RenderStats, Renderer};
use apsis_scene::{Quality, Scene};
use egui::layers::ShapeIdx;
use egui::{Painter, Rect};
use glam::UVec2;
use std::sync::{Arc, mpsc};

/// With no GPU timer, drawing is taken to be this share of the whole frame. A frame that keeps up
/// with a 60 Hz display is then within the budget.
const UNTIMED_DRAWING_SHARE: f32 = 0.7;

pub struct Viewport {
    gpu: Gpu,
    blit: Blit,
    /// Made in the first frame, once the quality is known.
    renderer: Option<Renderer>,
    auto_quality: AutoQuality,
    /// The last frame was drawn as `auto_quality` said, so its time is evidence about that level.
    used_auto_quality: bool,
    gpu_errors: mpsc::Receiver<String>,
    /// Why the device was lost, once it has been.
    device_lost: mpsc::Receiver<String>,
}

/// A scene that is ready to draw, and the place kept for it under the HUD and the tools.
pub struct ViewportFrame {
    pub scene: Scene,
    pub rect: Rect,
    /// Rendered pixels for each of egui's points.
    pixels_per_point: f32,
    painter: Painter,
    slot: ShapeIdx,
}

impl ViewportFrame {
    /// Whatever is painted after this call lies over the scene.
    pub fn new(painter: &Painter, rect: Rect, scene: Scene, render_scale: f32) -> Self {
        Self {
            scene,
            rect,
            pixels_per_point: painter.pixels_per_point() * render_scale,
            painter: painter.clone(),
            slot: painter.add(egui::Shape::Noop),
        }
    }

    pub fn size_in_pixels(&self) -> UVec2 {
        let size = (self.rect.size() * self.pixels_per_point).round();
        UVec2::new(size.x as u32, size.y as u32)
    }

    /// Fills the place that was kept.
    pub fn paint(&self, shape: impl Into<egui::Shape>) {
        self.painter.set(self.slot, shape);
    }
}

impl Viewport {
    pub fn new(state: &egui_wgpu::RenderState) -> Self {
        let gpu = Gpu {
            device: state.device.clone(),
            queue: state.queue.clone(),
            adapter: state.adapter.get_info(),
        };
        log::info!(
            "drawing with {} ({})",
            gpu.adapter.name,
            gpu.adapter.backend
        );
        // With no handler, wgpu panics.
        let (sender, gpu_errors) = mpsc::channel();
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            sender
                .send(format!("The graphics adapter reported: {error}"))
                .ok();
        }));
        let (sender, device_lost) = mpsc::channel();
        gpu.device.set_device_lost_callback(move |reason, message| {
            sender.send(format!("{reason:?} {message}")).ok();
        });
        Self {
            auto_quality: AutoQuality::new(gpu.is_software()),
            used_auto_quality: false,
            renderer: None,
            blit: Blit::new(state),
            gpu,
            gpu_errors,
            device_lost,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The renderer's statistics.
    pub fn counts(&self) -> RenderStats {
        self.renderer
            .as_ref()
            .map(Renderer::stats)
            .unwrap_or_default()
    }

    /// The errors that the GPU has reported since the last call.
    ///
    /// # Panics
    /// If the device was lost. eframe cannot make another, and unwinding keeps the unsaved work.
    pub fn take_errors(&mut self) -> Vec<String> {
        if let Ok(why) = self.device_lost.try_recv() {
            panic!("the graphics device was lost: {why}");
        }
        self.gpu_errors.try_iter().collect()
    }

    /// Gives the latest GPU times to the profiler and to automatic quality.
    pub fn collect_timings(&mut self, profiler: &mut Profiler, frame_seconds: f32) {
        let Some(renderer) = &mut self.renderer else {
            return;
        };
        profiler.passes = renderer.pass_times();
        let drawing_seconds = if renderer.can_time_passes() {
            profiler.passes.map(|times| times.iter().sum())
        } else {
            Some(frame_seconds * UNTIMED_DRAWING_SHARE)
        };
        if self.used_auto_quality
            && let Some(seconds) = drawing_seconds
        {
            self.auto_quality.record_frame(seconds);
        }
    }

    /// Returns the quality and the render scale for this frame.
    pub fn choose_quality(&mut self, settings: &Settings, is_moving: bool) -> (Quality, f32) {
        self.used_auto_quality = settings.quality == QualitySetting::Automatic && is_moving;
        let automatic = self.auto_quality.level();
        match settings.quality {
            QualitySetting::Automatic if is_moving => (automatic.quality, automatic.render_scale),
            // A picture that stands still can take its time.
            QualitySetting::Automatic => (automatic.quality, 1.0),
            QualitySetting::Low => (Quality::LOW, settings.valid_render_scale()),
            QualitySetting::Medium => (Quality::MEDIUM, settings.valid_render_scale()),
            QualitySetting::High => (Quality::HIGH, settings.valid_render_scale()),
        }
    }

    /// Takes up a new quality and edited shaders. Returns whether any shader was tried.
    pub fn configure(
        &mut self,
        quality: Quality,
        shaders: &mut LiveShaders,
    ) -> Result<bool, apsis_render::ShaderError> {
        // The old renderer is dropped first, so that two never hold GPU memory at once.
        self.renderer
            .take_if(|renderer| renderer.quality() != quality);
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            None => self
                .renderer
                .insert(Renderer::new(&self.gpu, shaders.in_use(), quality)?),
        };
        Ok(shaders.apply_edits(|edited| renderer.set_shaders(edited)))
    }

    pub fn draw(&mut self, frame: &ViewportFrame) {
        let Some(renderer) = &mut self.renderer else {
            return;
        };
        let texture = renderer.render(&frame.scene, frame.size_in_pixels(), frame.pixels_per_point);
        frame.paint(self.blit.shape(&self.gpu.device, texture, frame.rect));
    }
}
