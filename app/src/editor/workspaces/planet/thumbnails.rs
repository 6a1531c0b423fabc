//! Small pictures of planets, drawn on another thread by the same renderer as the viewport's.

use crate::base::builtin;
use apsis_planet::{Planet, Shape, Terrain};
use apsis_present::PlanetRenderData;
use apsis_render::{Gpu, Renderer};
use apsis_scene::{Look, Quality};
use egui::{ColorImage, TextureHandle, TextureId};
use glam::UVec2;
use std::sync::{Arc, mpsc};

const PIXELS: u32 = 160;
const MAX_CACHED: usize = 300;
const MAX_TERRAIN_RESOLUTION: u32 = 65;
/// A thumbnail has no shadows and no sky, so their textures can be tiny.
const QUALITY: Quality = Quality {
    shadow_size: 16,
    sky_size: 8,
    cell_pixels: 1.0,
    ..Quality::LOW
};

#[derive(Default)]
pub struct Thumbnails {
    cache: Vec<Thumbnail>,
    /// Started when the first thumbnail is wanted.
    worker: Option<Worker>,
    /// One planet is drawn at a time, so that only what is still in view is asked for.
    pending: Option<Planet>,
}

struct Thumbnail {
    planet: Planet,
    /// `None` if it could not be drawn.
    texture: Option<TextureHandle>,
}

struct Worker {
    requests: mpsc::Sender<Planet>,
    results: mpsc::Receiver<Option<ColorImage>>,
}

impl Thumbnails {
    /// `None` until it has been drawn.
    pub fn get(&mut self, ctx: &egui::Context, gpu: &Gpu, planet: &Planet) -> Option<TextureId> {
        let worker = self
            .worker
            .get_or_insert_with(|| Worker::start(ctx.clone(), gpu.clone()));
        if let Ok(image) = worker.results.try_recv()
            && let Some(planet) = self.pending.take()
        {
            let texture = image.map(|image| ctx.load_texture("planet", image, Default::default()));
            let excess = self.cache.len().saturating_sub(MAX_CACHED);
            self.cache.drain(..excess);
            self.cache.push(Thumbnail { planet, texture });
            ctx.request_repaint();
        }
        if let Some(cached) = self.cache.iter().find(|cached| cached.planet == *planet) {
            return cached.texture.as_ref().map(TextureHandle::id);
        }
        if self.pending.is_none() && worker.requests.send(planet.clone()).is_ok() {
            self.pending = Some(planet.clone());
        }
        None
    }
}

impl Worker {
    fn start(ctx: egui::Context, gpu: Gpu) -> Self {
        let (requests, planets) = mpsc::channel::<Planet>();
        let (images, results) = mpsc::channel();
        std::thread::spawn(move || {
            let look = plain_look();
            let mut renderer = Renderer::new(&gpu, &builtin::shaders(), QUALITY)
                .inspect_err(|error| log::warn!("thumbnails cannot be drawn: {error}"))
                .ok();
            for planet in planets {
                let image = renderer
                    .as_mut()
                    .and_then(|renderer| draw(&gpu, renderer, &look, &planet));
                images.send(image).ok();
                ctx.request_repaint();
            }
        });
        Self { requests, results }
    }
}

fn plain_look() -> Look {
    let mut look: Look = builtin::part("deep-space").unwrap_or_default();
    look.shadow.on = false;
    look.sun.on = false;
    look.sky.stars = 0.0;
    look.sky.nebula = 0.0;
    look.tone.vignette = 0.0;
    look
}

fn draw(gpu: &Gpu, renderer: &mut Renderer, look: &Look, planet: &Planet) -> Option<ColorImage> {
    let shape = Shape {
        resolution: planet.shape.resolution.min(MAX_TERRAIN_RESOLUTION),
        ..planet.shape.clone()
    };
    let terrain = Arc::new(Terrain::new(&shape, planet.sea.level));
    let bare = Planet {
        scenery: Vec::new(),
        ..planet.clone()
    };
    let scene = PlanetRenderData::build(&bare, terrain)?.thumbnail_scene(planet, look);
    let view = renderer.render(&scene, UVec2::splat(PIXELS), 1.0);
    let pixels = gpu.read_texture(view.texture()).ok()?;
    Some(ColorImage::from_rgba_premultiplied(
        [PIXELS as usize; 2],
        &pixels,
    ))
}
