//! The tape, which measures between two points on the level's surfaces.

use super::span::{Span, dimension_line};
use crate::document::objects::surface_at;
use crate::editor::context::EditorContext;
use crate::editor::workspace::ViewportPointer;
use crate::ui::projection::ViewportProjection;
use crate::ui::theme::{self, AMBER, BRIGHT};
use apsis_present::{InterpolatedState, SceneBuilder};
use apsis_scene::Ray;
use apsis_sim::{BlockShape, Level, RayHit, Solid};
use egui::{CursorIcon, PointerButton, Pos2, Ui};
use glam::Vec3;
use std::f32::consts::TAU;

/// The pointer snaps to a corner, or else to an edge, within this many points.
const CORNER_SNAP: f32 = 12.0;
const EDGE_SNAP: f32 = 7.0;
/// Rays in a ring round the pointer find the boxes that it is just outside.
const RING_RAYS: u8 = 8;
/// A corner is hidden by a surface that is over this many points' worth of depth before it.
const HIDING_DEPTH: f32 = 2.0;
/// Of places that are within this many points on the screen, the nearest to the viewer is taken.
const SAME_PLACE: f32 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tape {
    start: Option<Vec3>,
    /// It follows the pointer until it is fixed.
    end: Option<Vec3>,
    is_fixed: bool,
    hovered: Option<Vec3>,
}

impl Tape {
    fn span(&self, level: &Level) -> Option<Span> {
        Some(Span::new(level, self.start?, self.end?))
    }

    fn start_at(&mut self, point: Option<Vec3>) {
        self.start = point;
        self.end = None;
        self.is_fixed = false;
    }

    pub fn on_pointer(&mut self, ui: &Ui, input: &ViewportPointer<'_>, cx: &EditorContext<'_>) {
        let response = input.response;
        let point_at = |at: Option<Pos2>| snapped_point(cx.session.shown(), input.projection, at?);
        let before = *self;
        self.hovered = point_at(response.interact_pointer_pos().or(response.hover_pos()));
        let awaits_end = self.start.is_some() && !self.is_fixed;
        if response.drag_started_by(PointerButton::Primary) {
            self.start_at(point_at(ui.input(|input| input.pointer.press_origin())));
        } else if awaits_end {
            self.end = self.hovered.or(self.end);
            let is_released =
                response.clicked() || response.drag_stopped_by(PointerButton::Primary);
            self.is_fixed = is_released && self.end.is_some();
        } else if response.clicked() {
            self.start_at(self.hovered);
        }
        if response.hovered() {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        if *self != before {
            // This frame's scene is built already.
            ui.request_repaint();
        }
    }

    pub fn draw(&self, builder: &mut SceneBuilder<'_>) {
        let color = theme::gizmo_color(AMBER);
        if let Some(span) = self.span(builder.interpolated.level()) {
            dimension_line(
                builder,
                span.from,
                span.to,
                format!("{:.2} m", span.distance()),
                color,
            );
            if !span.is_level() && !span.is_vertical() {
                span.draw(builder, theme::gizmo_color(BRIGHT));
            }
        }
        for point in [self.start, self.end, self.hovered].into_iter().flatten() {
            builder.dot(point, color, 8.0);
        }
    }

    /// Its figures, or what to do next.
    pub fn summary(&self, level: &Level) -> String {
        match self.span(level) {
            Some(span) => format!(
                "Distance {:.2} m, run {}, rise {}",
                span.distance(),
                span.run_text(),
                span.rise_text()
            ),
            None if self.start.is_some() => "Click the other end".to_owned(),
            None => "Click two points, or drag between them".to_owned(),
        }
    }
}

/// The corner or edge of a box that is in sight near a position in the window, or else the surface there.
fn snapped_point(
    shown: InterpolatedState<'_>,
    projection: &ViewportProjection,
    at: Pos2,
) -> Option<Vec3> {
    let level = shown.level();
    let cast = |at: Pos2| surface_at(shown.state, shown.ticks(), projection.ray(at));
    let surface = cast(at);
    let ring = (0..RING_RAYS).filter_map(|index| {
        let angle = TAU * f32::from(index) / f32::from(RING_RAYS);
        cast(at + egui::Vec2::angled(angle) * CORNER_SNAP)
    });
    let mut solids: Vec<_> = ring.chain(surface).map(|hit| hit.solid).collect();
    solids.sort_unstable();
    solids.dedup();

    let ray = projection.ray(at);
    let mut corners = Vec::new();
    let mut on_edges = Vec::new();
    for solid in solids {
        if let Solid::Block(index) = solid
            && level.layout().blocks[index].shape == BlockShape::Box
            && let Some(cuboid) = level.cuboid(solid, shown.ticks())
        {
            for edge in apsis_present::box_edges(&cuboid) {
                corners.extend(edge);
                on_edges.push(nearest_to_ray(edge, ray));
            }
        }
    }

    let depth = |point: Vec3| (point - ray.origin).dot(ray.direction);
    let nearest_within = |points: Vec<Vec3>, limit: f32| {
        let mut best: Option<(Vec3, f32)> = None;
        for point in points {
            let Some(on_screen) = projection.project(point) else {
                continue;
            };
            let distance = on_screen.distance(at);
            let is_better = best.is_none_or(|(other, least)| {
                distance < least - SAME_PLACE
                    || (distance < least + SAME_PLACE && depth(point) < depth(other))
            });
            let margin = HIDING_DEPTH * projection.metres_per_point(point);
            let hides_it = |hit: RayHit| depth(hit.point) < depth(point) - margin;
            if distance <= limit && is_better && !cast(on_screen).is_some_and(hides_it) {
                best = Some((point, distance));
            }
        }
        best.map(|(point, _)| point)
    };
    nearest_within(corners, CORNER_SNAP)
        .or_else(|| nearest_within(on_edges, EDGE_SNAP))
        .or(surface.map(|hit| hit.point))
}

/// The point of a segment that a ray passes nearest.
fn nearest_to_ray([start, end]: [Vec3; 2], ray: Ray) -> Vec3 {
    let along = (end - start).reject_from_normalized(ray.direction);
    let share = (ray.origin - start).dot(along) / along.length_squared().max(1e-9);
    start.lerp(end, share.clamp(0.0, 1.0))
}
