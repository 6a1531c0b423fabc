//! Rasterises the vector drawings of `assets/ui/drawings.toml` at the very size that they are shown.

use super::palette::INK;
use crate::base::builtin;
use egui::cache::FramePublisher;
use egui::{Color32, ColorImage, TextureHandle, TextureOptions, Vec2};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{Affine, BezPath, Shape, Stroke};
use vello_cpu::peniko::Gradient;
use vello_cpu::{Pixmap, RenderContext, Resources};

/// Every graphics device takes a texture this large.
const MAX_PIXELS: f32 = 2048.0;

static DRAWINGS: LazyLock<BTreeMap<String, Paths>> =
    LazyLock::new(|| builtin::ui_table("drawings"));

/// The name of a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Drawing(pub(super) &'static str);

/// The file describes these keys.
#[derive(Deserialize)]
struct Paths {
    size: [f32; 2],
    outline: f64,
    layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Layer {
    path: String,
    open: bool,
    pen: f64,
    color: String,
    to: Option<String>,
    down: bool,
    shift: (f64, f64),
}

/// It drops a texture in the first frame that does not show it.
type TextureCache = FramePublisher<(Drawing, Color32, u32), TextureHandle>;

impl Drawing {
    pub const MEDAL: Self = Self("medal");
    pub const AUTHOR_MEDAL: Self = Self("author-medal");

    /// Its size, given its height.
    pub fn size(self, height: f32) -> Vec2 {
        let size = Vec2::from(DRAWINGS[self.0].size);
        size * (height / size.y)
    }

    /// `height` is in pixels.
    pub(super) fn texture(self, ctx: &egui::Context, tint: Color32, height: f32) -> TextureHandle {
        let height = height.min(MAX_PIXELS / self.size(1.0).x).round().max(1.0);
        let key = (self, tint, height as u32);
        let cached =
            ctx.memory_mut(|memory| memory.caches.cache::<TextureCache>().get(&key).cloned());
        let texture = cached.unwrap_or_else(|| {
            ctx.load_texture(self.0, self.rasterise(tint, height), TextureOptions::LINEAR)
        });
        ctx.memory_mut(|memory| {
            let cache = memory.caches.cache::<TextureCache>();
            cache.set(key, texture.clone());
        });
        texture
    }

    fn rasterise(self, tint: Color32, height: f32) -> ColorImage {
        let paths = &DRAWINGS[self.0];
        let size = self.size(height).round();
        let mut canvas = RenderContext::new(size.x as u16, size.y as u16);
        canvas.set_transform(Affine::scale((height / paths.size[1]).into()));
        canvas.set_paint(paint(INK));
        for layer in &paths.layers {
            layer.draw(&mut canvas, paths.outline);
        }
        for layer in &paths.layers {
            layer.set_paint(&mut canvas, tint);
            layer.draw(&mut canvas, 0.0);
        }
        let mut pixmap = Pixmap::new(canvas.width(), canvas.height());
        canvas.flush();
        canvas.render(&mut pixmap, &mut Resources::new());
        let size = [size.x as usize, size.y as usize];
        ColorImage::from_rgba_premultiplied(size, pixmap.data_as_u8_slice())
    }
}

impl Layer {
    fn shape(&self) -> BezPath {
        Affine::translate(self.shift) * BezPath::from_svg(&self.path).unwrap_or_default()
    }

    fn set_paint(&self, canvas: &mut RenderContext, tint: Color32) {
        let color = |text: &str| paint(Color32::from_hex(text).unwrap_or(tint));
        let Some(to) = &self.to else {
            canvas.set_paint(color(&self.color));
            return;
        };
        let bounds = self.shape().bounding_box();
        let end = if self.down {
            (bounds.x0, bounds.y1)
        } else {
            (bounds.x1, bounds.y0)
        };
        let gradient = Gradient::new_linear(bounds.origin(), end);
        canvas.set_paint(gradient.with_stops([color(&self.color), color(to)]));
    }

    /// Grown by `margin` on every side.
    fn draw(&self, canvas: &mut RenderContext, margin: f64) {
        let shape = self.shape();
        if !self.open {
            canvas.fill_path(&shape);
        }
        canvas.set_stroke(Stroke::new(self.pen + 2.0 * margin));
        canvas.stroke_path(&shape);
    }
}

fn paint(color: Color32) -> AlphaColor<Srgb> {
    AlphaColor::from_rgb8(color.r(), color.g(), color.b())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_parses_and_fits_its_frame() {
        assert!(DRAWINGS.contains_key("logo"));
        for (name, paths) in DRAWINGS.iter() {
            for layer in &paths.layers {
                assert!(!layer.shape().is_empty(), "{name}");
                let margin = layer.pen / 2.0 + paths.outline;
                let bounds = layer.shape().bounding_box().inflate(margin, margin);
                let [width, height] = paths.size.map(f64::from);
                let overhang = (-bounds.x0.min(bounds.y0))
                    .max(bounds.x1 - width)
                    .max(bounds.y1 - height);
                assert!(overhang < 0.6, "{name} overhangs by {overhang}");
            }
        }
    }

    #[test]
    fn an_icon_takes_its_tint_inside_a_dark_outline_on_a_clear_ground() {
        let image = Drawing("heart").rasterise(Color32::GREEN, 128.0);
        assert_eq!(image[(64, 70)], Color32::GREEN);
        assert_eq!(image[(64, 116)], INK);
        assert_eq!(image[(4, 120)], Color32::TRANSPARENT);
    }
}
