//! The frost's Julia constant, picked on a map of its plane.

use crate::document::Document;
use crate::ui::{rows, theme};
use egui::{Color32, ColorImage, Rect, Sense, TextureHandle, Ui, emath::RectTransform, pos2, vec2};

/// The part of the plane that is shown, from its top left.
const PLANE: Rect = Rect {
    min: pos2(-1.7, 1.15),
    max: pos2(0.7, -1.15),
};
const PIXELS: usize = 200;

#[derive(Default)]
pub struct JuliaMap(Option<TextureHandle>);

/// The Mandelbrot set. Constants near its edge give the richest Julia sets.
fn map() -> ColorImage {
    let pixel = |index: usize| {
        let c = PLANE
            .lerp_inside(vec2((index % PIXELS) as f32, (index / PIXELS) as f32) / PIXELS as f32);
        let orbit = std::iter::successors(Some(c), |z| {
            Some(pos2(z.x * z.x - z.y * z.y + c.x, 2.0 * z.x * z.y + c.y))
        });
        let escape = orbit.take(80).position(|z| z.to_vec2().length_sq() > 4.0);
        escape.map_or(Color32::BLACK, |count| {
            theme::RAISED.lerp_to_gamma(theme::BLUE, (count as f32 / 24.0).min(1.0))
        })
    };
    ColorImage::new([PIXELS; 2], (0..PIXELS * PIXELS).map(pixel).collect())
}

impl JuliaMap {
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document) {
        rows::labelled(
            ui,
            "Julia constant",
            "Click or drag on the map. The richest patterns lie along the bright edge.",
            |ui, width| {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(width, width), Sense::click_and_drag());
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Julia map")
                });
                let texture = self
                    .0
                    .get_or_insert_with(|| ui.load_texture("julia", map(), Default::default()));
                egui::Image::new(&*texture)
                    .corner_radius(theme::CORNER)
                    .paint_at(ui, rect);
                let to_screen = RectTransform::from_to(PLANE, rect);
                let frost = &document.scenario().look.frost;
                ui.painter_at(rect).circle_stroke(
                    to_screen * pos2(frost.julia_real, frost.julia_imaginary),
                    4.0,
                    (2.0, theme::ACCENT),
                );
                if let Some(pointer) = response.interact_pointer_pos() {
                    let picked = ((to_screen.inverse() * rect.clamp(pointer)).to_vec2() * 1000.0)
                        .round()
                        / 1000.0;
                    document.edit("Julia constant", |scenario| {
                        (
                            scenario.look.frost.julia_real,
                            scenario.look.frost.julia_imaginary,
                        ) = picked.into();
                    });
                }
            },
        );
    }
}
