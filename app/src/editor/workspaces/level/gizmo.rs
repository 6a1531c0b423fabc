//! The gizmo: the handles that move, rotate and scale the selection.

use crate::document::objects::{ObjectRef, Placement};
use crate::ui::projection::ViewportProjection;
use crate::ui::theme::{ACCENT, BACKDROP, BLUE, BRIGHT, GREEN, RED};
use apsis_sim::{Layout, Level, ObjectKind, Sizing, Turning};
use egui::{Color32, Id, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

/// The length of an arrow, and how near the pointer must be to a handle, in points.
pub const ARROW_LENGTH: f32 = 78.0;
const PICK_DISTANCE: f32 = 9.0;
/// A knob can be picked from this many points further off than a line.
const KNOB_RADIUS: f32 = 3.0;
/// The length of a face's handle, and the least length at which an arrow can be dragged, in points.
const FACE_HANDLE_LENGTH: f32 = 20.0;
const MIN_ARROW_LENGTH: f32 = 8.0;
/// Where an arrow starts, and a ring's radius, as shares of an arrow's length.
const ARROW_START: f32 = 0.22;
const RING_RADIUS: f32 = 0.9;
/// An axis whose cosine to the line of sight is under this lies across the screen, as in a flat view.
const SQUARE_ON_COSINE: f32 = 1e-3;
const RING_SEGMENTS: u8 = 48;
const AXIS_COLORS: [Color32; 3] = [RED, GREEN, BLUE];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
    /// A drag on a surface draws a solid, which then has the handles that scale it.
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GizmoHandle {
    /// Across the ground.
    Slide,
    Arrow(usize),
    Ring(usize),
    /// One face of a box: its axis and sign.
    Face(usize, f32),
    /// Evenly, by dragging along this axis.
    Uniform(usize),
    /// Evenly, by dragging the middle to the right or the left.
    Center,
}

#[derive(Clone, Copy)]
pub struct Gizmo {
    /// Several objects count as one box.
    pub kind: ObjectKind,
    pub placement: Placement,
    /// The rotation of the handles' axes.
    pub frame: Quat,
    tool: Tool,
    turning: Turning,
    sizing: Sizing,
}

impl Gizmo {
    /// `None` if the object has been deleted.
    pub fn new(object: ObjectRef, tool: Tool, layout: &Layout, level: &Level) -> Option<Self> {
        let placement = object.placement(layout, level)?;
        let transform = object.transform(layout)?;
        let moves_faces =
            matches!(tool, Tool::Scale | Tool::Draw) && transform.sizing == Sizing::Box;
        let frame = if moves_faces || object.kind == ObjectKind::Planet {
            placement.rotation
        } else {
            placement.frame(level.world_up(placement.position))
        };
        Some(Self {
            kind: object.kind,
            placement,
            frame,
            tool,
            turning: transform.turning,
            sizing: transform.sizing,
        })
    }

    /// For several objects, by the box round them.
    pub fn round(bounds: Placement, tool: Tool) -> Self {
        Self {
            kind: ObjectKind::Block,
            placement: bounds,
            frame: bounds.rotation,
            tool,
            turning: Turning::Free,
            sizing: Sizing::Box,
        }
    }

    /// An object that a tool cannot change gets the handles that move it.
    fn handles(&self) -> Vec<GizmoHandle> {
        match (self.tool, self.turning, self.sizing) {
            (Tool::Rotate, Turning::Free, _) => [1, 0, 2].map(GizmoHandle::Ring).into(),
            (Tool::Rotate, Turning::Facing, _) => vec![GizmoHandle::Ring(1)],
            (Tool::Scale | Tool::Draw, _, Sizing::Box) => (0..3)
                .flat_map(|axis| [1.0, -1.0].map(|sign| GizmoHandle::Face(axis, sign)))
                .chain((self.tool == Tool::Scale).then_some(GizmoHandle::Center))
                .collect(),
            (Tool::Scale, _, Sizing::Radius | Sizing::Scale) => {
                [0, 1, 2].map(GizmoHandle::Uniform).into()
            }
            _ => vec![
                GizmoHandle::Slide,
                GizmoHandle::Arrow(0),
                GizmoHandle::Arrow(1),
                GizmoHandle::Arrow(2),
            ],
        }
    }

    pub fn axis(&self, axis: usize) -> Vec3 {
        self.frame * Vec3::AXES[axis]
    }

    /// A handle's line on the screen. One that ends in a knob ends at the knob.
    fn line(&self, handle: GizmoHandle, projection: &ViewportProjection) -> Option<Vec<Pos2>> {
        let center = self.placement.position;
        let length = ARROW_LENGTH * projection.metres_per_point(center);
        let points = match handle {
            GizmoHandle::Slide | GizmoHandle::Center => vec![center],
            GizmoHandle::Arrow(axis) | GizmoHandle::Uniform(axis) => {
                // It points to the viewer's side, where nothing hides it; up always points up.
                let facing = self.axis(axis).dot(projection.camera.toward_viewer(center));
                let points_away = axis != 1 && facing < -SQUARE_ON_COSINE;
                let toward = if points_away { -1.0 } else { 1.0 };
                let arrow = self.axis(axis) * toward * length;
                vec![center + arrow * ARROW_START, center + arrow]
            }
            // Edge on, a ring would lie over the one that faces a flat view.
            GizmoHandle::Ring(axis)
                if projection.is_flat()
                    && self.axis(axis).dot(projection.camera.forward()).abs()
                        < SQUARE_ON_COSINE =>
            {
                return None;
            }
            GizmoHandle::Ring(axis) => {
                let on_ring = |step: u8| {
                    Quat::from_axis_angle(
                        self.axis(axis),
                        f32::from(step) * TAU / f32::from(RING_SEGMENTS),
                    ) * self.axis((axis + 1) % 3)
                };
                (0..=RING_SEGMENTS)
                    .map(|step| center + on_ring(step) * length * RING_RADIUS)
                    .collect()
            }
            GizmoHandle::Face(axis, sign) => {
                let face = center + self.axis(axis) * sign * self.placement.size[axis] / 2.0;
                vec![
                    face,
                    face + self.axis(axis)
                        * sign
                        * FACE_HANDLE_LENGTH
                        * projection.metres_per_point(face),
                ]
            }
        };
        let line: Vec<_> = points
            .into_iter()
            .map(|point| projection.project(point))
            .collect::<Option<_>>()?;
        // An arrow that points at the eye cannot be dragged along.
        let has_direction = match handle {
            GizmoHandle::Arrow(_) | GizmoHandle::Uniform(_) => true,
            GizmoHandle::Face(..) => projection.is_flat(),
            GizmoHandle::Slide | GizmoHandle::Center | GizmoHandle::Ring(_) => false,
        };
        let end_on = has_direction && line[0].distance(line[1]) < MIN_ARROW_LENGTH;
        (!end_on).then_some(line)
    }

    pub fn handle_at(&self, pointer: Pos2, projection: &ViewportProjection) -> Option<GizmoHandle> {
        let mut nearest = None;
        let mut least = PICK_DISTANCE;
        for handle in self.handles() {
            let Some(line) = self.line(handle, projection) else {
                continue;
            };
            let distance = distance_to_handle(pointer, &line);
            if distance < least {
                nearest = Some(handle);
                least = distance;
            }
        }
        nearest
    }

    /// Gives each handle a name and a position for screen readers.
    pub fn label_handles(&self, ui: &Ui, viewport: Id, projection: &ViewportProjection) {
        const AXES: [&str; 3] = ["X", "Y", "Z"];
        for handle in self.handles() {
            let Some(line) = self.line(handle, projection) else {
                continue;
            };
            let at = match handle {
                GizmoHandle::Ring(_) => line[line.len() / 8],
                _ => line[line.len() - 1],
            };
            let name = match handle {
                GizmoHandle::Slide => "Slide handle".to_owned(),
                GizmoHandle::Center => "Centre handle".to_owned(),
                GizmoHandle::Arrow(axis) | GizmoHandle::Uniform(axis) | GizmoHandle::Ring(axis) => {
                    format!("{} handle", AXES[axis])
                }
                GizmoHandle::Face(axis, sign) if sign > 0.0 => format!("+{} handle", AXES[axis]),
                GizmoHandle::Face(axis, _) => format!("-{} handle", AXES[axis]),
            };
            if projection.rect.contains(at) {
                let rect = Rect::from_center_size(at, vec2(2.0, 2.0));
                let response = ui.interact(rect, viewport.with(&name), Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
            }
        }
    }

    pub fn paint(
        &self,
        painter: &Painter,
        projection: &ViewportProjection,
        highlighted: Option<GizmoHandle>,
    ) {
        let shadow = BACKDROP.gamma_multiply(0.55);
        for handle in self.handles().into_iter().rev() {
            let Some(line) = self.line(handle, projection) else {
                continue;
            };
            let end = line[line.len() - 1];
            let is_highlighted = highlighted == Some(handle);
            let color = match handle {
                _ if is_highlighted => BRIGHT,
                GizmoHandle::Slide | GizmoHandle::Center => ACCENT,
                GizmoHandle::Arrow(axis)
                | GizmoHandle::Ring(axis)
                | GizmoHandle::Face(axis, _)
                | GizmoHandle::Uniform(axis) => AXIS_COLORS[axis],
            };
            painter.line(line.clone(), (5.0, shadow));
            painter.line(
                line.clone(),
                (if is_highlighted { 3.5 } else { 2.5 }, color),
            );
            let rim = Stroke::new(1.2, shadow);
            painter.add(match handle {
                GizmoHandle::Slide => egui::epaint::CircleShape {
                    center: end,
                    radius: 7.0,
                    fill: color,
                    stroke: rim,
                }
                .into(),
                GizmoHandle::Arrow(_) => {
                    let along = (end - line[0]).normalized();
                    let back = end - along * 6.0;
                    Shape::convex_polygon(
                        vec![
                            end + along * 8.0,
                            back - along.rot90() * 6.0,
                            back + along.rot90() * 6.0,
                        ],
                        color,
                        rim,
                    )
                }
                GizmoHandle::Face(..) | GizmoHandle::Uniform(_) | GizmoHandle::Center => {
                    egui::epaint::RectShape::new(
                        Rect::from_center_size(end, vec2(11.0, 11.0)),
                        2,
                        color,
                        rim,
                        egui::StrokeKind::Outside,
                    )
                    .into()
                }
                GizmoHandle::Ring(_) => Shape::Noop,
            });
        }
    }
}

/// In points, to a polyline that ends in a knob.
fn distance_to_handle(pointer: Pos2, line: &[Pos2]) -> f32 {
    let mut least = line
        .last()
        .map_or(f32::MAX, |knob| pointer.distance(*knob) - KNOB_RADIUS);
    for segment in line.windows(2) {
        let along = segment[1] - segment[0];
        let share = (pointer - segment[0]).dot(along) / along.length_sq().max(1e-6);
        least = least.min(pointer.distance(segment[0] + along * share.clamp(0.0, 1.0)));
    }
    least
}
