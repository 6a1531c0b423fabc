//! Converts between points in the world and positions in the window, and paints labels there.

use super::theme;
use apsis_present::Label;
use apsis_scene::{Camera, Ray};
use egui::{Align2, Color32, Painter, Pos2, Rect, vec2};
use glam::{Vec2, Vec3};

/// How far above its point a label's plate is centred, in points.
pub const LABEL_RISE: f32 = 14.0;
/// A ray counts as parallel to a plane if the sine of the angle between them is under this.
const MIN_GRAZING_SINE: f32 = 0.02;

#[derive(Clone, Copy)]
pub struct ViewportProjection {
    pub rect: Rect,
    pub camera: Camera,
}

pub fn aspect_ratio(rect: Rect) -> f32 {
    rect.width().max(1.0) / rect.height().max(1.0)
}

impl ViewportProjection {
    /// `None` if the point is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let uv = self.camera.project(point, aspect_ratio(self.rect))?;
        Some(self.rect.lerp_inside(vec2(uv.x, uv.y)))
    }

    /// The length in the world that one egui point covers at the depth of `position`.
    pub fn metres_per_point(&self, position: Vec3) -> f32 {
        2.0 * self.camera.half_height_at(position) / self.rect.height().max(1.0)
    }

    /// Where the ray through `at` meets a plane. `None` at or above the plane's horizon.
    pub fn on_plane(&self, at: Pos2, origin: Vec3, normal: Vec3) -> Option<Vec3> {
        let ray = self.ray(at);
        let sine = ray.direction.dot(normal);
        let distance = (origin - ray.origin).dot(normal) / sine;
        let hits = distance > 0.0 && sine.abs() > MIN_GRAZING_SINE;
        hits.then(|| ray.at(distance))
    }

    /// Whether it is an orthographic view.
    pub fn is_flat(&self) -> bool {
        self.camera.orthographic.is_some()
    }

    /// The line of sight through a position in the window. In a flat view it may start kilometres back.
    pub fn ray(&self, at: Pos2) -> Ray {
        let uv = (at - self.rect.min) / self.rect.size().max(vec2(1.0, 1.0));
        self.camera
            .ray(Vec2::new(uv.x, uv.y), aspect_ratio(self.rect))
    }

    /// A label whose plate would cover an earlier plate is left out.
    pub fn paint_labels(&self, painter: &Painter, labels: &[Label]) {
        let mut plates: Vec<Rect> = Vec::new();
        for label in labels {
            let Some(at) = self.project(label.position) else {
                continue;
            };
            if !self.rect.shrink(12.0).contains(at) {
                continue;
            }
            let font = theme::strong_font(11.0);
            let Some(gizmo_color) = label.background else {
                let shadow = Color32::from_black_alpha(170);
                let align = Align2::CENTER_CENTER;
                painter.text(
                    at + vec2(0.0, 1.0),
                    align,
                    &label.text,
                    font.clone(),
                    shadow,
                );
                painter.text(at, align, &label.text, font, theme::BRIGHT);
                continue;
            };
            let text = painter.layout_no_wrap(label.text.clone(), font, theme::BACKDROP);
            let plate =
                Rect::from_center_size(at - vec2(0.0, LABEL_RISE), text.size() + vec2(10.0, 4.0));
            let overlaps = plates.iter().any(|other| other.intersects(plate));
            if overlaps || !self.rect.contains_rect(plate) {
                continue;
            }
            plates.push(plate);
            painter.rect_filled(
                plate,
                8,
                egui::Rgba::from_rgb(gizmo_color.0.x, gizmo_color.0.y, gizmo_color.0.z),
            );
            painter.galley(plate.center() - text.size() / 2.0, text, theme::BACKDROP);
        }
    }
}
