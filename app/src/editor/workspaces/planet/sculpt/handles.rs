//! The marks and handles of stamps and paths, and the outline of the tool under the pointer.

use super::globe::Globe;
use super::state::{DragKind, Grip, Landform, Sculptor};
use super::tools::Tool;
use crate::ui::projection::ViewportProjection;
use crate::ui::theme::{self, ACCENT, BACKDROP, BLUE, BRIGHT};
use apsis_params::Place;
use apsis_planet::{PathKind, Shape, direction_of};
use apsis_present::SceneBuilder;
use egui::{Align2, Painter, Pos2, vec2};
use glam::Vec3;
use lucide_icons::Icon;

// In points.
const MARK_RADIUS: f32 = 10.0;
const POINT_RADIUS: f32 = 4.5;
const GRAB_DISTANCE: f32 = 12.0;
const HEIGHT_STEM: f32 = 42.0;
/// The pieces in which the line between two of a path's points follows the ground.
const LINE_PIECES: usize = 6;

pub struct Handle {
    pub landform: Landform,
    pub grip: Grip,
    pub position: Pos2,
    /// Of the ground that it stands on.
    pub direction: Vec3,
    icon: Option<Icon>,
}

/// The place at which a landform has its mark.
fn anchor(landform: Landform, shape: &Shape) -> Option<Place> {
    match landform {
        Landform::Stamp(index) => Some(shape.stamps.get(index)?.at),
        Landform::Path(index) => {
            let points = &shape.paths.get(index)?.points;
            points.get(points.len() / 2).copied()
        }
    }
}

impl Sculptor {
    /// Those that can be seen, from the bottom up. There are none under a brush.
    pub(super) fn handles(
        &self,
        shape: &Shape,
        globe: &Globe,
        projection: &ViewportProjection,
    ) -> Vec<Handle> {
        let mut handles = Vec::new();
        if self.tool != Tool::Select {
            return handles;
        }
        let mut add = |landform, grip, direction: Vec3, icon, rise: f32| {
            if !globe.hides(direction, projection.camera.eye)
                && let Some(position) = projection.project(globe.surface(direction))
            {
                handles.push(Handle {
                    landform,
                    grip,
                    position: position - vec2(0.0, rise),
                    direction,
                    icon,
                });
            }
        };
        // A stamp is often put in the middle of a path, and its mark goes on top.
        let others = Landform::all(shape)
            .rev()
            .filter(|landform| Some(*landform) != self.selected);
        for landform in others.chain(self.selected) {
            let (Some(place), Some(tool)) = (anchor(landform, shape), landform.tool(shape)) else {
                continue;
            };
            let center = direction_of(place);
            if Some(landform) == self.selected {
                let radius = match landform {
                    Landform::Stamp(index) => shape.stamps[index].radius,
                    Landform::Path(index) => {
                        for (point, place) in shape.paths[index].points.iter().enumerate() {
                            add(
                                landform,
                                Grip::Point(point),
                                direction_of(*place),
                                None,
                                0.0,
                            );
                        }
                        shape.paths[index].width / 2.0
                    }
                };
                if tool != Tool::Path(PathKind::River) {
                    let side = sideways(landform, shape, center, projection);
                    add(
                        landform,
                        Grip::Radius,
                        globe.walk(center, side, radius),
                        Some(Icon::MoveHorizontal),
                        0.0,
                    );
                    add(
                        landform,
                        Grip::Height,
                        center,
                        Some(Icon::MoveVertical),
                        HEIGHT_STEM,
                    );
                }
            }
            add(landform, Grip::Move, center, Some(tool.icon()), 0.0);
        }
        handles
    }

    pub(super) fn paint_handles(
        &self,
        painter: &Painter,
        handles: &[Handle],
        hovered: Option<usize>,
    ) {
        for (index, handle) in handles.iter().enumerate() {
            let is_selected = Some(handle.landform) == self.selected;
            let (fill, ink) = match (Some(index) == hovered, is_selected) {
                (true, _) => (BRIGHT, BACKDROP),
                (false, true) => (ACCENT, BACKDROP),
                (false, false) => (theme::GLASS, BRIGHT),
            };
            if handle.grip == Grip::Height {
                painter.line_segment(
                    [handle.position, handle.position + vec2(0.0, HEIGHT_STEM)],
                    (1.5, ACCENT),
                );
            }
            let radius = if handle.icon.is_some() {
                MARK_RADIUS
            } else {
                POINT_RADIUS
            };
            painter.circle(handle.position, radius, fill, (1.0, BACKDROP));
            if let Some(icon) = handle.icon {
                painter.text(
                    handle.position,
                    Align2::CENTER_CENTER,
                    icon.unicode(),
                    theme::icon_font(12.0),
                    ink,
                );
            }
        }
    }

    /// Draws the outline of what is selected, of what is being drawn, and of the tool.
    pub fn draw_outlines(&self, builder: &mut SceneBuilder<'_>, shape: &Shape, globe: &Globe) {
        let accent = theme::gizmo_color(ACCENT);
        match self
            .selected
            .filter(|landform| self.tool == Tool::Select && landform.tool(shape).is_some())
        {
            Some(Landform::Stamp(index)) => {
                let stamp = &shape.stamps[index];
                globe.draw_ring(builder, direction_of(stamp.at), stamp.radius, accent, 2.0);
            }
            Some(Landform::Path(index)) => {
                globe.draw_line(builder, along(&shape.paths[index].points), accent, 2.0);
            }
            None => {}
        }
        if let Some(DragKind::Path(path, None)) = self.drag.as_ref().map(|drag| &drag.kind) {
            globe.draw_line(builder, along(&path.points), theme::gizmo_color(BLUE), 4.0);
        }
        let radius = match self.tool {
            Tool::Select => return,
            Tool::Stamp(_) => self.stamp.radius,
            Tool::Path(_) => self.path.width / 2.0,
            Tool::Brush(_) => self.brush.radius,
        };
        if let Some(hovered) = self.hovered {
            globe.draw_ring(builder, hovered, radius, theme::gizmo_color(BRIGHT), 2.0);
            builder.dot(globe.surface(hovered), theme::gizmo_color(BRIGHT), 4.0);
        }
    }
}

/// The tangent along which a landform's size handle lies: across a path, and otherwise to the right.
fn sideways(
    landform: Landform,
    shape: &Shape,
    center: Vec3,
    projection: &ViewportProjection,
) -> Vec3 {
    let right = (projection.camera.rotation * Vec3::X)
        .reject_from_normalized(center)
        .normalize_or(center.any_orthonormal_vector());
    let Landform::Path(index) = landform else {
        return right;
    };
    let points = &shape.paths[index].points;
    let before = direction_of(points[(points.len() / 2).saturating_sub(1)]);
    let across = center.cross(center - before).normalize_or(right);
    across * across.dot(right).signum()
}

fn along(points: &[Place]) -> impl Iterator<Item = Vec3> {
    points.array_windows().flat_map(|&[from, to]| {
        let [from, to] = [from, to].map(direction_of);
        (0..=LINE_PIECES).map(move |piece| {
            from.slerp(to, piece as f32 / LINE_PIECES as f32)
                .normalize()
        })
    })
}

/// The index of the handle under the pointer: the nearest, and a mark before a path's point.
pub fn handle_at(handles: &[Handle], pointer: Pos2) -> Option<usize> {
    let distance = |index: &usize| {
        let handle = &handles[*index];
        handle.position.distance(pointer)
            + if handle.icon.is_some() {
                0.0
            } else {
                POINT_RADIUS
            }
    };
    (0..handles.len())
        .rev()
        .filter(|index| distance(index) <= GRAB_DISTANCE)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
