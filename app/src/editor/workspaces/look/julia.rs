//! Picks the frost's Julia constant on a map of the complex plane.

use crate::document::Document;
use crate::ui::{rows, theme};
use egui::emath::RectTransform;
use egui::{
    Color32, ColorImage, Pos2, Rect, Role, Sense, TextureHandle, Ui, WidgetInfo, pos2, vec2,
};

/// The part of the plane that is shown, from its top left.
const PLANE: Rect = Rect {
    min: pos2(-1.7, 1.15),
    max: pos2(0.7, -1.15),
};
const PIXELS: usize = 200;
const MAX_ITERATIONS: usize = 80;
/// A point that takes this many iterations to escape is drawn at full brightness.
const BRIGHTEST_ITERATIONS: f32 = 24.0;

#[derive(Default)]
pub struct JuliaMap {
    texture: Option<TextureHandle>,
}

/// How many steps of z² + c it takes for z to leave the circle of radius 2.
fn escape_time(c: Pos2) -> Option<usize> {
    let mut z = c;
    for count in 0..MAX_ITERATIONS {
        if z.to_vec2().length_sq() > 4.0 {
            return Some(count);
        }
        z = pos2(z.x * z.x - z.y * z.y + c.x, 2.0 * z.x * z.y + c.y);
    }
    None
}

/// The Mandelbrot set. Constants near its edge give the richest Julia sets.
fn mandelbrot() -> ColorImage {
    let pixel = |index: usize| {
        let uv = vec2((index % PIXELS) as f32, (index / PIXELS) as f32) / PIXELS as f32;
        match escape_time(PLANE.lerp_inside(uv)) {
            Some(count) => theme::RAISED
                .lerp_to_gamma(theme::BLUE, (count as f32 / BRIGHTEST_ITERATIONS).min(1.0)),
            None => Color32::BLACK,
        }
    };
    ColorImage::new([PIXELS; 2], (0..PIXELS * PIXELS).map(pixel).collect())
}

impl JuliaMap {
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document) {
        const LABEL: &str = "Julia constant";
        let help = "Click or drag on the map. The richest patterns lie along the bright edge.";
        let frost = &document.scenario().look.frost;
        let constant = pos2(frost.julia_real, frost.julia_imaginary);
        if let Some(picked) = rows::labelled(ui, LABEL, help, |ui, width| {
            self.picker(ui, width, constant)
        }) {
            document.edit(LABEL, |scenario| {
                scenario.look.frost.julia_real = picked.x;
                scenario.look.frost.julia_imaginary = picked.y;
            });
        }
    }

    /// Returns the point that is being pressed on, to three decimals.
    fn picker(&mut self, ui: &mut Ui, side: f32, constant: Pos2) -> Option<egui::Vec2> {
        let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Julia map"));
        let texture = self
            .texture
            .get_or_insert_with(|| ui.load_texture("julia", mandelbrot(), Default::default()));
        egui::Image::new(&*texture)
            .corner_radius(theme::CORNER)
            .paint_at(ui, rect);
        let screen_from_plane = RectTransform::from_to(PLANE, rect);
        ui.painter_at(rect)
            .circle_stroke(screen_from_plane * constant, 4.0, (2.0, theme::ACCENT));
        let picked = screen_from_plane.inverse() * rect.clamp(response.interact_pointer_pos()?);
        Some((picked.to_vec2() * 1000.0).round() / 1000.0)
    }
}
