//! Small pictures for lists, drawn on another thread by the same renderer as the viewport's.

use crate::base::builtin;
use apsis_render::{Gpu, Renderer};
use apsis_scene::{Quality, Scene};
use egui::{ColorImage, TextureHandle, TextureId};
use glam::UVec2;
use std::sync::mpsc;

const MAX_CACHED: usize = 300;

/// What a thumbnail shows. Equal subjects share one picture.
pub trait ThumbnailSubject: Clone + PartialEq + Send + 'static {
    /// In pixels.
    const SIZE: UVec2;
    const QUALITY: Quality;

    /// It runs on the drawing thread, so it may be slow. `None` if there is nothing to show.
    fn scene(&self) -> Option<Scene>;
}

pub struct Thumbnails<T> {
    cache: Vec<Thumbnail<T>>,
    /// Started when the first thumbnail is wanted.
    worker: Option<Worker<T>>,
    /// One is drawn at a time, so that only what is still in view is asked for.
    pending: Option<T>,
}

struct Thumbnail<T> {
    subject: T,
    /// `None` if it could not be drawn.
    texture: Option<TextureHandle>,
}

struct Worker<T> {
    requests: mpsc::Sender<T>,
    results: mpsc::Receiver<Option<ColorImage>>,
}

impl<T> Default for Thumbnails<T> {
    fn default() -> Self {
        Self {
            cache: Vec::new(),
            worker: None,
            pending: None,
        }
    }
}

impl<T: ThumbnailSubject> Thumbnails<T> {
    /// `None` until it has been drawn.
    pub fn get(&mut self, ctx: &egui::Context, gpu: &Gpu, subject: &T) -> Option<TextureId> {
        let worker = self
            .worker
            .get_or_insert_with(|| Worker::start(ctx.clone(), gpu.clone()));
        if let Ok(image) = worker.results.try_recv()
            && let Some(subject) = self.pending.take()
        {
            let texture =
                image.map(|image| ctx.load_texture("thumbnail", image, Default::default()));
            let excess = self.cache.len().saturating_sub(MAX_CACHED);
            self.cache.drain(..excess);
            self.cache.push(Thumbnail { subject, texture });
            ctx.request_repaint();
        }
        if let Some(cached) = self.cache.iter().find(|cached| cached.subject == *subject) {
            return cached.texture.as_ref().map(TextureHandle::id);
        }
        if self.pending.is_none() && worker.requests.send(subject.clone()).is_ok() {
            self.pending = Some(subject.clone());
        }
        None
    }
}

impl<T: ThumbnailSubject> Worker<T> {
    fn start(ctx: egui::Context, gpu: Gpu) -> Self {
        let (requests, subjects) = mpsc::channel::<T>();
        let (images, results) = mpsc::channel();
        std::thread::spawn(move || {
            let mut renderer = Renderer::new(&gpu, &builtin::shaders(), T::QUALITY)
                .inspect_err(|error| log::warn!("thumbnails cannot be drawn: {error}"))
                .ok();
            for subject in subjects {
                let image = renderer
                    .as_mut()
                    .and_then(|renderer| draw(&gpu, renderer, &subject));
                images.send(image).ok();
                ctx.request_repaint();
            }
        });
        Self { requests, results }
    }
}

fn draw<T: ThumbnailSubject>(
    gpu: &Gpu,
    renderer: &mut Renderer,
    subject: &T,
) -> Option<ColorImage> {
    let view = renderer.render(&subject.scene()?, T::SIZE, 1.0);
    let pixels = gpu.read_texture(view.texture()).ok()?;
    let size = [T::SIZE.x as usize, T::SIZE.y as usize];
    Some(ColorImage::from_rgba_premultiplied(size, &pixels))
}
