//! The badges in the world on what is out of reach, on dead ends, and on checkpoints that can be skipped.

use super::focus::Focus;
use super::paths;
use super::snapshot::Snapshot;
use crate::ui::projection::{ViewportProjection, aspect_ratio};
use crate::ui::theme::{self, BACKDROP, BLUE, GLASS, RED, VIOLET};
use apsis_lab::FlawKind;
use apsis_present::SceneBuilder;
use egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;
use std::sync::Arc;

const MAX_BADGES: usize = 40;
/// In points. A badge stands over its place, so as not to hide a coin.
const BADGE_RADIUS: f32 = 10.0;
const BADGE_RISE: f32 = 22.0;
/// Where a point of the screen is over this many metres, a badge shrinks to a dot of this radius.
/// A shortcut is often meant, so it is then not marked at all.
const MAX_BADGE_SCALE: f32 = 0.12;
const DOT_RADIUS: f32 = 3.5;

pub fn appearance(kind: FlawKind) -> (Icon, Color32) {
    match kind {
        FlawKind::Unreached => (Icon::Ban, RED),
        FlawKind::DeadEnd => (Icon::OctagonX, VIOLET),
        FlawKind::Shortcut => (Icon::Split, BLUE),
    }
}

/// The paths of the shortcut that is pointed at or picked.
pub fn draw_paths(builder: &mut SceneBuilder<'_>, focus: &Focus) {
    for flaw in focus.hovered_flaw.iter().chain(&focus.selected_flaw) {
        let (_, color) = appearance(flaw.kind);
        for path in &flaw.paths {
            paths::draw(builder, path, theme::gizmo_color(color), 4.0);
        }
    }
}

/// Paints the badges, and finds the one that the pointer is on. Returns where they are. A dot gives way to `labels`.
pub fn show(
    ui: &Ui,
    viewport: &Response,
    projection: &ViewportProjection,
    snapshot: &Snapshot,
    labels: &[Rect],
    focus: &mut Focus,
) -> Vec<Pos2> {
    let aspect = aspect_ratio(projection.rect);
    let pointer = viewport.hover_pos().filter(|_| !viewport.dragged());
    let mut taken: Vec<Pos2> = Vec::new();
    let in_view = snapshot
        .flaw_grid
        .nearest_in_view(&projection.camera, aspect, MAX_BADGES);
    let selected = focus.selected_flaw.clone();
    for flaw in selected.iter().chain(in_view) {
        let Some(at) = projection.project(flaw.position) else {
            continue;
        };
        let is_selected = selected.as_ref().is_some_and(|it| Arc::ptr_eq(it, flaw));
        let is_far = !is_selected && projection.metres_per_point(flaw.position) > MAX_BADGE_SCALE;
        let (center, radius) = if is_far {
            (at, DOT_RADIUS)
        } else {
            (at - vec2(0.0, BADGE_RISE), BADGE_RADIUS)
        };
        let is_covered = taken
            .iter()
            .any(|other| other.distance(center) < 2.0 * radius);
        let is_on_a_label = labels.iter().any(|label| label.contains(center));
        if is_covered || (is_far && (is_on_a_label || flaw.kind == FlawKind::Shortcut)) {
            continue;
        }
        taken.push(center);
        let is_hovered = focus.hovered_flaw.is_none()
            && pointer.is_some_and(|pointer| pointer.distance(center) <= radius + 3.0);
        if is_hovered {
            focus.hovered_flaw = Some(flaw.clone());
        }
        let rect = Rect::from_center_size(center, Vec2::splat(2.0 * radius));
        let id = viewport.id.with(("mark", taken.len()));
        ui.interact(rect, id, Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, &flaw.description));
        let painter = ui.painter_at(projection.rect);
        let is_open = is_hovered || is_selected;
        if is_far {
            let (_, color) = appearance(flaw.kind);
            painter.circle(center, radius, color, (1.0, BACKDROP));
        } else {
            paint_badge(&painter, center, flaw.kind, is_open);
        }
        if is_open && projection.rect.contains(center) {
            paint_sentence(&painter, center - vec2(0.0, radius), &flaw.description);
        }
    }
    taken
}

fn paint_badge(painter: &Painter, center: Pos2, kind: FlawKind, is_open: bool) {
    let (icon, color) = appearance(kind);
    let (fill, ink) = if is_open || kind != FlawKind::Shortcut {
        (color, BACKDROP)
    } else {
        (GLASS, color)
    };
    let stem = [BADGE_RADIUS, BADGE_RISE - 4.0].map(|down| center + vec2(0.0, down));
    painter.line_segment(stem, (1.5, fill));
    painter.circle_filled(center, BADGE_RADIUS, fill);
    painter.text(
        center,
        Align2::CENTER_CENTER,
        icon.unicode(),
        theme::icon_font(12.0),
        ink,
    );
}

/// On a plate over a point, kept within the viewport.
fn paint_sentence(painter: &Painter, over: Pos2, sentence: &str) {
    let view = painter.clip_rect();
    let text = painter.layout(
        sentence.to_owned(),
        theme::font(12.0),
        theme::BRIGHT,
        0.6 * view.width(),
    );
    let size = text.size() + vec2(16.0, 8.0);
    let middle = over - vec2(0.0, 4.0 + size.y / 2.0);
    let plate = Rect::from_center_size(view.shrink2(size / 2.0).clamp(middle), size);
    painter.rect_filled(plate, 8, GLASS);
    painter.galley(plate.center() - text.size() / 2.0, text, theme::BRIGHT);
}
