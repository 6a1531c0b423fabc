//! Draws the HUD and the menus. Sizes are given as on a view 720 points high, and scaled to fit.

use super::drawings::Drawing;
use super::icons;
use super::label::Label;
use super::palette::{GOLD, INDIGO, INK, PINK, WHITE};
use super::typeface::{Face, SLANT};
use egui::emath::{GuiRounding, Rot2};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};
use std::f32::consts::{FRAC_PI_2, TAU};

/// The views at which the HUD and a whole page are drawn at the sizes given.
const HUD_SIZE: Vec2 = vec2(960.0, 720.0);
const PAGE_SIZE: Vec2 = vec2(1200.0, 720.0);
const MIN_HUD_SCALE: f32 = 0.55;
const MIN_PAGE_SCALE: f32 = 0.1;
const OUTLINE: f32 = 3.0;
const CORNER_RADIUS: f32 = 7.0;
/// The edge of a page's panel leans less than letters do, so as to cost the page little room.
const PANEL_SLANT: f32 = 0.09;
const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

#[derive(Clone)]
pub struct HudPainter {
    pub painter: Painter,
    pub view: Rect,
    pub scale: f32,
}

impl HudPainter {
    /// For the HUD, which stays legible in a small view.
    pub fn new(ui: &Ui, view: Rect) -> Self {
        Self {
            painter: ui.painter_at(view),
            view,
            scale: (view.size() / HUD_SIZE).min_elem().max(MIN_HUD_SCALE),
        }
    }

    /// For a page, all of which has to fit.
    pub fn for_page(ui: &Ui, view: Rect) -> Self {
        Self {
            scale: (view.size() / PAGE_SIZE).min_elem().max(MIN_PAGE_SCALE),
            ..Self::new(ui, view)
        }
    }

    pub fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.clone();
        faded.painter.multiply_opacity(opacity);
        faded
    }

    /// A position so far right and down from a corner, the middle of an edge, or the centre.
    pub fn at(&self, anchor: Align2, right: f32, down: f32) -> Pos2 {
        self.offset(anchor.pos_in_rect(&self.view), right, down)
    }

    pub fn offset(&self, from: Pos2, right: f32, down: f32) -> Pos2 {
        from + vec2(right, down) * self.scale
    }

    pub fn rect(&self, at: Pos2, align: Align2, width: f32, height: f32) -> Rect {
        align.anchor_size(at, vec2(width, height) * self.scale)
    }

    pub fn label<'a>(&'a self, face: Face, text: &'a str, size: f32) -> Label<'a> {
        Label::new(&self.painter, self.scale, face, text, size)
    }

    /// Outlined display type. Returns where it lies.
    pub fn heading(&self, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) -> Rect {
        self.label(Face::Display, text, size)
            .outlined(at, align, color)
    }

    /// Outlined body type. Returns where it lies.
    pub fn text(&self, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) -> Rect {
        self.label(Face::Body, text, size)
            .outlined(at, align, color)
    }

    /// A page's title, which starts on a splat of paint.
    pub fn title(&self, left_center: Pos2, text: &str, size: f32, paint: Color32) {
        let center = self.offset(left_center, 0.2 * size, 0.0);
        self.icon(center, icons::SPLAT, 2.1 * size, paint);
        self.heading(left_center, Align2::LEFT_CENTER, text, size, WHITE);
    }

    /// A word or a number, large, well above the player.
    pub fn announce(&self, text: &str) {
        let at = self.at(Align2::CENTER_TOP, 0.0, 190.0);
        self.heading(at, Align2::CENTER_CENTER, text, 112.0, GOLD);
    }

    pub fn icon(&self, center: Pos2, drawing: Drawing, height: f32, tint: Color32) {
        let pixels_per_point = self.painter.pixels_per_point();
        let pixels = (height * self.scale * pixels_per_point).round();
        let texture = drawing.texture(self.painter.ctx(), tint, pixels);
        let size = drawing.size(pixels).round() / pixels_per_point;
        let corner = (center - size / 2.0).round_to_pixels(pixels_per_point);
        let rect = Rect::from_min_size(corner, size);
        self.painter
            .image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
    }

    pub fn picture(&self, rect: Rect, texture: egui::TextureId, radius: egui::CornerRadius) {
        let shape = egui::epaint::RectShape::filled(rect, radius, Color32::WHITE);
        self.painter.add(shape.with_texture(texture, WHOLE_TEXTURE));
    }

    /// A rounded rectangle that leans as the display type does.
    pub fn slab(&self, rect: Rect, color: Color32) {
        const STEPS: u8 = 4;
        let radius = (CORNER_RADIUS * self.scale).min(0.4 * rect.size().min_elem());
        if radius <= 0.0 {
            return;
        }
        let inner = rect.shrink(radius);
        let centers = [inner.max, inner.left_bottom(), inner.min, inner.right_top()];
        let mut points = Vec::new();
        for (quarter, center) in (0..4_u8).zip(centers) {
            for step in 0..=STEPS {
                let angle = (f32::from(quarter) + f32::from(step) / f32::from(STEPS)) * FRAC_PI_2;
                let point = center + Vec2::angled(angle) * radius;
                points.push(point + vec2(SLANT * (rect.center().y - point.y), 0.0));
            }
        }
        self.painter
            .add(Shape::convex_polygon(points, color, Stroke::NONE));
    }

    /// A dark plate for a message, with a coloured rim that parts it from a dark sky.
    pub fn plate(&self, rect: Rect, rim: Color32) {
        let stroke = (2.0 * self.scale, rim);
        self.painter.rect(
            rect,
            12.0 * self.scale,
            INK,
            stroke,
            egui::StrokeKind::Inside,
        );
    }

    /// A progress bar, filled to `share` of its width.
    pub fn bar(&self, rect: Rect, share: f32, color: Color32) {
        self.slab(rect.expand((OUTLINE + 1.5) * self.scale), WHITE);
        self.slab(rect.expand(OUTLINE * self.scale), INK);
        self.slab(rect, INDIGO);
        let width = rect.width() * share.clamp(0.0, 1.0);
        self.bar_fill(rect.with_max_x(rect.left() + width), color);
    }

    /// A length of a bar, with a gloss along its top.
    pub fn bar_fill(&self, rect: Rect, color: Color32) {
        self.slab(rect, color);
        let height = rect.height();
        let gloss = rect
            .shrink2(vec2(0.35, 0.39) * height)
            .translate(vec2(0.04, -0.22) * height);
        self.slab(gloss, color.lerp_to_gamma(Color32::WHITE, 0.5));
    }

    /// Between two angles, in turns clockwise from the top, with round ends.
    pub fn arc(&self, center: Pos2, radius: f32, [from, to]: [f32; 2], width: f32, color: Color32) {
        const STEPS: u8 = 32;
        let point = |step: u8| {
            let turns = egui::lerp(from..=to, f32::from(step) / f32::from(STEPS));
            center + Vec2::angled((turns - 0.25) * TAU) * radius * self.scale
        };
        let width = width * self.scale;
        self.painter.add(Shape::line(
            (0..=STEPS).map(point).collect(),
            (width, color),
        ));
        for end in [0, STEPS] {
            self.painter.circle_filled(point(end), width / 2.0, color);
        }
    }

    /// `angle` is in radians clockwise from up.
    pub fn arrow(&self, center: Pos2, angle: f32, size: f32, color: Color32) {
        let point =
            |x: f32, y: f32| center + Rot2::from_angle(angle) * vec2(x, y) * size * self.scale;
        let [tip, right, notch, left] =
            [(0.0, -1.0), (0.72, 0.8), (0.0, 0.4), (-0.72, 0.8)].map(|(x, y)| point(x, y));
        let outline = OUTLINE * self.scale;
        for (from, to) in [
            (tip, right),
            (right, notch),
            (notch, left),
            (left, tip),
            (tip, notch),
        ] {
            self.painter.line_segment([from, to], (2.0 * outline, INK));
            self.painter.circle_filled(from, outline, INK);
        }
        let shaded = color.lerp_to_gamma(INK, 0.2);
        for (half, color) in [([tip, right, notch], color), ([tip, notch, left], shaded)] {
            self.painter
                .add(Shape::convex_polygon(half.to_vec(), color, Stroke::NONE));
        }
    }

    /// The part of the view that a panel leaves open.
    pub fn beside_panel(&self, width: f32) -> Rect {
        let left = self.view.left() + width * self.scale - PANEL_SLANT * self.view.height() / 2.0;
        let rect = self.view.with_min_x(left.max(self.view.left()));
        rect.round_to_pixels(self.painter.pixels_per_point())
    }

    /// The ground of a page: the left of the view, up to a leaning edge of two stripes.
    pub fn panel(&self, width: f32) {
        let lean = PANEL_SLANT * self.view.height() / 2.0;
        let edge = |right: f32| {
            let x = self.view.left() + (width + right) * self.scale;
            [
                pos2(x + lean, self.view.top()),
                pos2(x - lean, self.view.bottom()),
            ]
        };
        let [top, bottom] = edge(0.0);
        let corners = vec![self.view.left_top(), top, bottom, self.view.left_bottom()];
        let ground = INK.lerp_to_gamma(INDIGO, 0.3);
        self.painter
            .add(Shape::convex_polygon(corners, ground, Stroke::NONE));
        for (right, width, color) in [(4.0, 10.0, PINK), (16.0, 4.0, GOLD)] {
            self.painter
                .line_segment(edge(right), (width * self.scale, color));
        }
    }
}
