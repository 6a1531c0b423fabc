//! Works out where a drag of one of the gizmo's handles puts the gizmo.

use super::gizmo::{ARROW_LENGTH, Gizmo, GizmoHandle};
use crate::document::objects::Placement;
use crate::ui::projection::ViewportProjection;
use crate::ui::theme::{self, BRIGHT};
use apsis_sim::{Level, ObjectKind};
use egui::{Painter, Pos2, Rect, vec2};
use glam::{Quat, Vec3};
use std::f32::consts::FRAC_1_SQRT_2;

const SNAP_DEGREES: f32 = 15.0;
/// A drag of the middle by these points doubles the size.
const DOUBLING_DISTANCE: f32 = 120.0;
/// A drag makes no side of a box shorter than this many metres.
const MIN_SIDE: f32 = 0.05;
/// A ring is seen edge on if the cosine between its axis and the line of sight is under this.
const EDGE_ON_COSINE: f32 = 0.15;

/// A handle being dragged, with everything as it was when the drag began.
#[derive(Clone, Copy)]
pub struct GizmoDrag {
    pub handle: GizmoHandle,
    pub gizmo: Gizmo,
    projection: ViewportProjection,
    origin: Pos2,
}

impl GizmoDrag {
    pub fn start(
        gizmo: Gizmo,
        handle: GizmoHandle,
        pointer: Pos2,
        projection: &ViewportProjection,
    ) -> Self {
        Self {
            handle,
            gizmo,
            projection: *projection,
            origin: pointer,
        }
    }

    pub fn verb(&self) -> &'static str {
        match self.handle {
            GizmoHandle::Slide | GizmoHandle::Arrow(_) => "Move",
            GizmoHandle::Ring(_) => "Rotate",
            GizmoHandle::Face(..) | GizmoHandle::Uniform(_) | GizmoHandle::Center => "Scale",
        }
    }

    /// Where the drag has taken the object, and a figure to show for it. `snap_step` is in metres.
    pub fn placement_at(
        &self,
        pointer: Pos2,
        projection: &ViewportProjection,
        level: &Level,
        snap_step: Option<f32>,
    ) -> Option<(Placement, String)> {
        let Gizmo {
            placement: start,
            frame,
            ..
        } = self.gizmo;
        // Adding zero turns -0 into 0, which would otherwise be shown.
        let snap = |metres: f32| snap_to_step(metres, snap_step) + 0.0;
        let mut placement = start;
        let readout = match self.handle {
            // A front or side view shows the ground edge on, so the object slides across the screen.
            GizmoHandle::Slide if self.is_seen_level() => {
                let camera = projection.camera;
                let from =
                    self.projection
                        .on_plane(self.origin, start.position, camera.forward())?;
                let to = projection.on_plane(pointer, start.position, camera.forward())?;
                let offset = (camera.rotation.conjugate() * (to - from))
                    .map(snap)
                    .with_z(0.0);
                placement = start.carried_to(start.position + camera.rotation * offset, level);
                format!("{:.2} m", offset.length())
            }
            GizmoHandle::Slide => {
                let up = frame * Vec3::Y;
                let from = self.projection.on_plane(self.origin, start.position, up)?;
                let to = projection.on_plane(pointer, start.position, up)?;
                let offset = (frame.conjugate() * (to - from)).map(snap).with_y(0.0);
                placement = self.slid_by(frame * offset, level);
                format!("{:.2} m", offset.length())
            }
            GizmoHandle::Arrow(axis) => {
                let (from, to) = self.along_axis(axis, pointer, projection)?;
                let metres = snap(to - from);
                let offset = self.gizmo.axis(axis) * metres;
                if axis == 1 {
                    placement.position += offset;
                } else {
                    placement = self.slid_by(offset, level);
                }
                format!("{metres:+.2} m")
            }
            GizmoHandle::Ring(axis) => {
                let mut degrees = self.angle_about(axis, pointer, projection)?.to_degrees();
                if snap_step.is_some() {
                    degrees = (degrees / SNAP_DEGREES).round() * SNAP_DEGREES;
                }
                degrees += 0.0;
                placement.rotation =
                    Quat::from_axis_angle(self.gizmo.axis(axis), degrees.to_radians())
                        * start.rotation;
                format!("{degrees:+.0}°")
            }
            GizmoHandle::Face(axis, sign) => {
                let (from, to) = self.along_axis(axis, pointer, projection)?;
                let old_side = start.size[axis];
                let side = (old_side + snap(sign * (to - from))).max(MIN_SIDE.min(old_side));
                placement.size[axis] = side;
                placement.position += self.gizmo.axis(axis) * sign * (side - old_side) / 2.0;
                format!("{side:.2} m")
            }
            GizmoHandle::Uniform(axis) => {
                let (from, to) = self.along_axis(axis, pointer, projection)?;
                scale_evenly(&mut placement, to / from, snap_step.is_some())
            }
            GizmoHandle::Center => {
                let factor = ((pointer.x - self.origin.x) / DOUBLING_DISTANCE).exp2();
                scale_evenly(&mut placement, factor, snap_step.is_some())
            }
        };
        Some((placement, readout))
    }

    /// Whether it is a flat view that looks more along the ground than down at it.
    fn is_seen_level(&self) -> bool {
        let down_sight = self.projection.camera.forward().dot(self.gizmo.axis(1));
        self.projection.is_flat() && down_sight.abs() < FRAC_1_SQRT_2
    }

    /// A planet moves in a straight line, and anything else follows the ground.
    fn slid_by(&self, offset: Vec3, level: &Level) -> Placement {
        let start = self.gizmo.placement;
        match self.gizmo.kind {
            ObjectKind::Planet => Placement {
                position: start.position + offset,
                ..start
            },
            kind => start.slid(kind, offset, level),
        }
    }

    /// Metres along an axis at which the drag began, and at which it is.
    fn along_axis(
        &self,
        axis: usize,
        pointer: Pos2,
        projection: &ViewportProjection,
    ) -> Option<(f32, f32)> {
        let center = self.gizmo.placement.position;
        let direction = self.gizmo.axis(axis);
        Some((
            closest_on_line(&self.projection, self.origin, center, direction)?,
            closest_on_line(projection, pointer, center, direction)?,
        ))
    }

    /// Radians that the drag has turned about an axis.
    fn angle_about(
        &self,
        axis: usize,
        pointer: Pos2,
        projection: &ViewportProjection,
    ) -> Option<f32> {
        let center = self.gizmo.placement.position;
        let center_on_screen = projection.project(center)?;
        let axis = self.gizmo.axis(axis);
        let toward_viewer = projection.camera.toward_viewer(center);
        if axis.dot(toward_viewer).abs() > EDGE_ON_COSINE
            && let Some(from) = self.projection.on_plane(self.origin, center, axis)
            && let Some(to) = projection.on_plane(pointer, center, axis)
        {
            let from = from - center;
            let to = to - center;
            return Some(from.cross(to).dot(axis).atan2(from.dot(to)));
        }
        // Seen edge on, the ring rolls under the pointer.
        let tangent = axis.cross(toward_viewer).normalize_or_zero();
        let on_screen = projection
            .project(center + tangent * projection.metres_per_point(center))?
            - center_on_screen;
        Some((pointer - self.origin).dot(on_screen) / ARROW_LENGTH)
    }
}

/// Returns the figure to show for it.
fn scale_evenly(placement: &mut Placement, factor: f32, snaps: bool) -> String {
    let mut factor = factor.clamp(0.05, 20.0);
    if snaps {
        factor = (factor * 20.0).round() / 20.0;
    }
    placement.size *= factor;
    format!("×{factor:.2}")
}

/// Metres along a line to where the pointer's ray passes nearest. `None` if that is behind the camera or at the horizon.
fn closest_on_line(
    projection: &ViewportProjection,
    pointer: Pos2,
    origin: Vec3,
    direction: Vec3,
) -> Option<f32> {
    let sight = projection.ray(pointer);
    let ray = sight.direction;
    let to_eye = sight.origin - origin;
    let sine_squared = 1.0 - ray.dot(direction).powi(2);
    let metres = (to_eye.dot(direction) - ray.dot(direction) * to_eye.dot(ray)) / sine_squared;
    let is_ahead = (direction * metres - to_eye).dot(ray) > 0.0;
    (sine_squared > 1e-3 && is_ahead).then_some(metres)
}

/// The nearest multiple of the step, if there is one.
pub fn snap_to_step(metres: f32, step: Option<f32>) -> f32 {
    step.map_or(metres, |step| (metres / step).round() * step)
}

/// A figure beside the pointer.
pub fn paint_readout(painter: &Painter, pointer: Pos2, text: String) {
    let text = painter.layout_no_wrap(text, theme::strong_font(12.0), BRIGHT);
    let plate = Rect::from_min_size(pointer + vec2(16.0, -28.0), text.size() + vec2(14.0, 8.0));
    painter.rect_filled(plate, 6, theme::GLASS);
    painter.galley(plate.center() - text.size() / 2.0, text, BRIGHT);
}
