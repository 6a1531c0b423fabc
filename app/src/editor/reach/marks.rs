//! The badges in the world on what is out of reach, on dead ends, and on checkpoints that can be skipped.

use super::focus::Focus;
use super::paths;
use super::snapshot::Snapshot;
use crate::ui::projection::{ViewportProjection, aspect_ratio};
use crate::ui::theme::{self, AMBER, BACKDROP, BLUE, GLASS, RED};
use apsis_lab::{Flaw, FlawKind};
use apsis_present::SceneBuilder;
use egui::{Align2, Color32, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;
use std::sync::Arc;

const MAX_BADGES: usize = 40;
/// In points. A badge stands over its place, so as not to hide a coin.
const BADGE_RADIUS: f32 = 10.0;
const BADGE_RISE: f32 = 22.0;
/// A shortcut is often meant, so it is marked only where a point of the screen is under this many metres.
const MAX_SHORTCUT_SCALE: f32 = 0.12;

pub fn appearance(kind: FlawKind) -> (Icon, Color32) {
    match kind {
        FlawKind::Unreached => (Icon::Ban, RED),
        FlawKind::DeadEnd => (Icon::OctagonX, AMBER),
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

/// Paints the badges, and finds the one that the pointer is on.
pub fn show(
    ui: &Ui,
    viewport: &Response,
    projection: &ViewportProjection,
    snapshot: &Snapshot,
    focus: &mut Focus,
) {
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
        let center = at - vec2(0.0, BADGE_RISE);
        let is_selected = selected.as_ref().is_some_and(|it| Arc::ptr_eq(it, flaw));
        let is_far_shortcut = flaw.kind == FlawKind::Shortcut
            && projection.metres_per_point(flaw.position) > MAX_SHORTCUT_SCALE;
        let is_covered = taken
            .iter()
            .any(|other| other.distance(center) < BADGE_RADIUS);
        if is_covered || (is_far_shortcut && !is_selected) {
            continue;
        }
        taken.push(center);
        let is_hovered = focus.hovered_flaw.is_none()
            && pointer.is_some_and(|pointer| pointer.distance(center) <= BADGE_RADIUS + 2.0);
        if is_hovered {
            focus.hovered_flaw = Some(flaw.clone());
        }
        let rect = Rect::from_center_size(center, Vec2::splat(2.0 * BADGE_RADIUS));
        let id = viewport.id.with(("mark", taken.len()));
        ui.interact(rect, id, Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, &flaw.description));
        paint(ui, projection.rect, center, flaw, is_hovered || is_selected);
    }
}

/// An `is_open` badge has its sentence over it.
fn paint(ui: &Ui, view: Rect, center: Pos2, flaw: &Flaw, is_open: bool) {
    let painter = ui.painter_at(view);
    let (icon, color) = appearance(flaw.kind);
    let (fill, ink) = if is_open || flaw.kind != FlawKind::Shortcut {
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
    if is_open {
        let font = theme::font(12.0);
        let text = painter.layout(
            flaw.description.clone(),
            font,
            theme::BRIGHT,
            0.6 * view.width(),
        );
        let size = text.size() + vec2(16.0, 8.0);
        let middle = center - vec2(0.0, BADGE_RADIUS + 4.0 + size.y / 2.0);
        if view.contains(center) {
            let plate = Rect::from_center_size(view.shrink2(size / 2.0).clamp(middle), size);
            painter.rect_filled(plate, 8, GLASS);
            painter.galley(plate.center() - text.size() / 2.0, text, theme::BRIGHT);
        }
    }
}
