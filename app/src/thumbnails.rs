//! Small pictures of planets, drawn on another thread by the same renderer as the viewport's.

use crate::builtin;
use apsis_planet::{Planet, Shape, Terrain};
use apsis_present::{Dressing, terrain_mesh};
use apsis_render::{Gpu, Look, Quality, Renderer};
use egui::{ColorImage, TextureHandle, TextureId};
use glam::UVec2;
use std::sync::{Arc, mpsc};

const PIXELS: u32 = 160;
const MOST_KEPT: usize = 300;

pub struct Thumbnails {
    ctx: egui::Context,
    gpu: Gpu,
    known: Vec<(Planet, Option<TextureHandle>)>,
    /// Started when the first is wanted. One planet is drawn at a time, so that only what is still in view is asked for.
    painter: Option<(mpsc::Sender<Planet>, mpsc::Receiver<Option<ColorImage>>)>,
    in_hand: Option<Planet>,
}

fn paint(gpu: &Gpu, renderer: &mut Renderer, look: &Look, planet: &Planet) -> Option<ColorImage> {
    let terrain = Arc::new(Terrain::new(&Shape {
        resolution: planet.shape.resolution.min(65),
        ..planet.shape.clone()
    }));
    let mesh = Arc::new(terrain_mesh(&terrain, &|| false)?);
    let pixels = gpu
        .read(
            renderer
                .render(
                    &Dressing::new(planet, terrain, mesh).portrait(planet, look),
                    UVec2::splat(PIXELS),
                    1.0,
                )
                .texture(),
        )
        .ok()?;
    Some(ColorImage::from_rgba_premultiplied(
        [PIXELS as usize; 2],
        &pixels,
    ))
}

impl Thumbnails {
    pub fn new(ctx: &egui::Context, gpu: &Gpu) -> Self {
        Self {
            ctx: ctx.clone(),
            gpu: gpu.clone(),
            known: Vec::new(),
            painter: None,
            in_hand: None,
        }
    }

    /// `None` until it has been drawn.
    pub fn of(&mut self, planet: &Planet) -> Option<TextureId> {
        let ctx = self.ctx.clone();
        let gpu = self.gpu.clone();
        let (orders, pictures) = self.painter.get_or_insert_with(|| {
            let (orders, planets) = mpsc::channel::<Planet>();
            let (drawn, pictures) = mpsc::channel();
            std::thread::spawn(move || {
                let mut look: Look = builtin::part("deep-space").unwrap_or_default();
                look.shadow.on = false;
                look.sun.on = false;
                look.sky.stars = 0.0;
                look.sky.nebula = 0.0;
                look.tone.vignette = 0.0;
                let mut renderer = Renderer::new(
                    &gpu,
                    &builtin::shaders(),
                    Quality {
                        shadow_size: 16,
                        sky_size: 8,
                        cell_pixels: 1.0,
                        ..Quality::LOW
                    },
                )
                .ok();
                for planet in planets {
                    drop(
                        drawn.send(
                            renderer
                                .as_mut()
                                .and_then(|renderer| paint(&gpu, renderer, &look, &planet)),
                        ),
                    );
                    ctx.request_repaint();
                }
            });
            (orders, pictures)
        });
        if let Some((image, drawn)) = pictures
            .try_recv()
            .ok()
            .and_then(|image| Some((image, self.in_hand.take()?)))
        {
            self.known
                .drain(..self.known.len().saturating_sub(MOST_KEPT));
            self.known.push((
                drawn,
                image.map(|image| self.ctx.load_texture("planet", image, Default::default())),
            ));
            self.ctx.request_repaint();
        }
        let found = self.known.iter().find(|(known, _)| known == planet);
        if found.is_none() && self.in_hand.is_none() && orders.send(planet.clone()).is_ok() {
            self.in_hand = Some(planet.clone());
        }
        found?.1.as_ref().map(TextureHandle::id)
    }
}
