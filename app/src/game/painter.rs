//! Draws the HUD and the menus. Sizes are given as on a view 720 points high, and scaled to fit.

use crate::ui::theme;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Ui, Vec2, vec2};
use lucide_icons::Icon;

/// The view at which sizes are drawn as given.
const REFERENCE_SIZE: Vec2 = vec2(960.0, 720.0);
const MIN_SCALE: f32 = 0.55;
/// The dark ground and shadow of what lies over the scene.
pub const SHADE: Color32 = Color32::from_black_alpha(130);

pub struct HudPainter {
    pub painter: Painter,
    pub view: Rect,
    pub scale: f32,
}

impl HudPainter {
    pub fn new(ui: &Ui, view: Rect) -> Self {
        Self {
            painter: ui.painter_at(view),
            view,
            scale: (view.size() / REFERENCE_SIZE).min_elem().max(MIN_SCALE),
        }
    }

    /// A position so far right and down from a corner, the middle of an edge, or the centre.
    pub fn at(&self, anchor: Align2, right: f32, down: f32) -> Pos2 {
        anchor.pos_in_rect(&self.view) + vec2(right, down) * self.scale
    }

    pub fn rect(&self, at: Pos2, align: Align2, width: f32, height: f32) -> Rect {
        align.anchor_size(at, vec2(width, height) * self.scale)
    }

    fn font(&self, size: f32) -> egui::FontId {
        theme::strong_font((size * self.scale).round().max(10.0))
    }

    /// Text with a dark outline. Returns where it lies.
    pub fn text(&self, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) -> Rect {
        let galley =
            self.painter
                .layout_no_wrap(text.to_owned(), self.font(size), Color32::PLACEHOLDER);
        let rect = align.anchor_size(at, galley.size());
        for offset in [
            vec2(0.0, 2.0),
            vec2(1.3, 0.8),
            vec2(-1.3, 0.8),
            vec2(1.0, -0.9),
            vec2(-1.0, -0.9),
        ] {
            self.painter.galley(
                rect.min + offset * self.scale,
                galley.clone(),
                Color32::from_black_alpha(color.a() / 2),
            );
        }
        self.painter.galley(rect.min, galley, color);
        rect
    }

    /// Text that wraps, on a dark plate.
    pub fn plate(&self, at: Pos2, align: Align2, text: &str, size: f32, opacity: f32) -> Rect {
        let mut job = egui::text::LayoutJob::simple(
            text.to_owned(),
            self.font(size),
            theme::BRIGHT.gamma_multiply(opacity),
            (self.view.width() * 0.8).min(820.0 * self.scale),
        );
        job.halign = egui::Align::Center;
        let galley = self.painter.layout_job(job);
        let margin = vec2(20.0, 11.0) * self.scale;
        let rect = align.anchor_size(at, galley.size() + 2.0 * margin);
        self.painter.rect_filled(
            rect,
            12.0 * self.scale,
            theme::GLASS.gamma_multiply(0.85 * opacity),
        );
        self.painter.galley(
            rect.center_top() + vec2(0.0, margin.y),
            galley,
            theme::BRIGHT,
        );
        rect
    }

    pub fn icon(&self, at: Pos2, icon: Icon, size: f32, color: Color32) {
        for (offset, color) in [(1.5, SHADE), (0.0, color)] {
            self.painter.text(
                at + vec2(0.0, offset * self.scale),
                Align2::CENTER_CENTER,
                icon.unicode(),
                theme::icon_font(size * self.scale),
                color,
            );
        }
    }

    /// A word or a number, large, above the middle of the view.
    pub fn announce(&self, text: &str) {
        let at = self.at(Align2::CENTER_CENTER, 0.0, -150.0);
        self.text(at, Align2::CENTER_CENTER, text, 110.0, theme::BRIGHT);
    }

    /// Each digit has a cell of its own, so that a running number does not shiver.
    pub fn digits(&self, top_right: Pos2, text: &str, size: f32, color: Color32) {
        let mut right = top_right;
        for character in text.chars().rev() {
            let width = size
                * self.scale
                * if character.is_ascii_digit() {
                    0.66
                } else {
                    0.3
                };
            self.text(
                right - vec2(width / 2.0, 0.0),
                Align2::CENTER_TOP,
                &character.to_string(),
                size,
                color,
            );
            right.x -= width;
        }
    }

    /// A progress bar, filled to `share` of its width.
    pub fn bar(&self, rect: Rect, share: f32, color: Color32) {
        self.painter
            .rect_filled(rect.expand(2.0 * self.scale), rect.height(), SHADE);
        let filled = rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0));
        self.painter
            .with_clip_rect(filled)
            .rect_filled(rect, rect.height(), color);
    }

    /// Between two angles, in turns clockwise from the top.
    pub fn arc(&self, center: Pos2, radius: f32, [from, to]: [f32; 2], width: f32, color: Color32) {
        let point = |step: u8| {
            center
                + Vec2::angled(
                    (egui::lerp(from..=to, f32::from(step) / 24.0) - 0.25) * std::f32::consts::TAU,
                ) * radius
                    * self.scale
        };
        self.painter.add(Shape::line(
            (0..=24).map(point).collect(),
            (width * self.scale, color),
        ));
    }

    /// `angle` is in radians clockwise from up.
    pub fn arrow(&self, center: Pos2, angle: f32, size: f32, color: Color32) {
        let point = |x: f32, y: f32| {
            center + egui::emath::Rot2::from_angle(angle) * vec2(x, y) * size * self.scale
        };
        self.painter.add(Shape::closed_line(
            vec![
                point(0.0, -1.0),
                point(0.72, 0.8),
                point(0.0, 0.4),
                point(-0.72, 0.8),
            ],
            (3.0 * self.scale, SHADE),
        ));
        for (side, color) in [
            (0.72, color),
            (-0.72, color.lerp_to_gamma(Color32::BLACK, 0.18)),
        ] {
            self.painter.add(Shape::convex_polygon(
                vec![point(0.0, -1.0), point(side, 0.8), point(0.0, 0.4)],
                color,
                egui::Stroke::NONE,
            ));
        }
    }

    /// Darkens the left of the view behind text, fading out at `share` of its width.
    pub fn darken_left(&self, share: f32) {
        let mut mesh = egui::Mesh::default();
        let dark = Color32::from_rgba_unmultiplied(6, 8, 18, 232);
        for (column, (along, strength)) in
            (0..).zip([(0.0, 1.0), (0.55, 0.9), (0.8, 0.45), (1.0, 0.0)])
        {
            let x = self.view.left() + self.view.width() * share * along;
            for y in [self.view.top(), self.view.bottom()] {
                mesh.colored_vertex(egui::pos2(x, y), dark.gamma_multiply(strength));
            }
            if column > 0 {
                mesh.add_triangle(2 * column - 2, 2 * column - 1, 2 * column);
                mesh.add_triangle(2 * column - 1, 2 * column, 2 * column + 1);
            }
        }
        self.painter.add(mesh);
    }
}
