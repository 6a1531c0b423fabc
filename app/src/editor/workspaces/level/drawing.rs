//! Draws a new solid, hazard or zone by a drag across a surface.

use super::gizmo_drag::{paint_readout, snap_to_step};
use crate::document::objects::{
    NewObject, ObjectRef, PALETTE, Piece, Placement, Site, is_ramp, surface_at,
};
use crate::editor::building;

use crate::editor::context::EditorContext;
use crate::ui::projection::ViewportProjection;
use apsis_sim::{BlockShape, RayHit, Solid, facing_of, upright};
use egui::{Pos2, Ui};
use glam::{Quat, Vec3};
use std::f32::consts::FRAC_PI_2;

/// No side that is drawn is shorter than this many metres.
const MIN_SIDE: f32 = 0.1;
/// How far a solid that is drawn on a wall stands out from it, in metres.
const LEDGE_DEPTH: f32 = 2.0;
/// A ramp's rise for each metre of its length.
const RAMP_GRADIENT: f32 = 0.4;
/// A surface whose normal has this cosine to an axis of its box is that box's face.
const FACE_COSINE: f32 = 0.999;

/// The pieces that can be drawn.
pub fn pieces() -> impl Iterator<Item = &'static Piece> {
    PALETTE.iter().filter(|piece| piece.size().is_some())
}

pub struct Drawing {
    piece: Piece,
    /// Where the drag began.
    site: Site,
    /// The axes of the new object, before a ramp is turned.
    frame: Quat,
    /// The axis that stands out of the surface, and the side of the surface that the object is on.
    normal_axis: usize,
    side: f32,
    /// It is made once the drag has covered some ground.
    object: Option<ObjectRef>,
}

impl Drawing {
    /// Where there is no surface, it is drawn level with the selected box or the player, or across a flat view.
    pub fn start(
        piece: Piece,
        at: Pos2,
        projection: &ViewportProjection,
        cx: &EditorContext<'_>,
    ) -> Self {
        let shown = cx.session.shown();
        let ray = projection.ray(at);
        let mut site = building::site_in_the_air(cx, ray);
        let hit = surface_at(shown.state, shown.ticks(), ray);
        let mut normal = if projection.is_flat() {
            -ray.direction
        } else {
            shown.level().world_up(site.point)
        };
        if let Some(hit) = hit {
            site.point = hit.point;
            site.solid = Some(hit.solid);
            normal = hit.normal;
        }
        let frame = frame_on(hit, site, cx);
        let local_normal = frame.conjugate() * normal;
        let normal_axis = local_normal.abs().max_position();
        let mut side = local_normal[normal_axis].signum();
        site.on_floor = hit.is_some() && normal_axis == 1 && side > 0.0;
        if hit.is_none() && normal_axis != 1 {
            // It is centred in depth.
            side = 0.0;
        } else if hit.is_none() && piece.shape().is_some_and(|shape| !is_ramp(shape)) {
            // Its top is where it was drawn.
            side = -1.0;
        }
        Self {
            piece,
            site,
            frame,
            normal_axis,
            side,
            object: None,
        }
    }

    /// `snap_step` is in metres. A refusal is a sentence for the user.
    pub fn update(
        &mut self,
        ui: &Ui,
        pointer: Pos2,
        projection: &ViewportProjection,
        snap_step: Option<f32>,
        cx: &mut EditorContext<'_>,
    ) -> Result<(), String> {
        let normal = self.frame * Vec3::AXES[self.normal_axis];
        let Some(end) = projection.on_plane(pointer, self.site.point, normal) else {
            return Ok(());
        };
        let placement = self.placement(end, snap_step);
        let level = cx.session.level();
        let step = format!("Draw {}", self.piece.noun);
        cx.document.edit(&step, |scenario| -> Result<(), String> {
            if self.object.is_none() {
                self.object = NewObject::Piece(self.piece).add(scenario, level, self.site)?;
            }
            if let Some(object) = self.object {
                object.set_placement(&mut scenario.layout, level, placement);
            }
            Ok(())
        })?;
        if cx.selection.only() != self.object {
            cx.selection.select(self.object);
        }
        let Vec3 { x, y, z } = placement.size;
        paint_readout(ui.painter(), pointer, format!("{x:.2} × {y:.2} × {z:.2} m"));
        Ok(())
    }

    fn placement(&self, end: Vec3, snap_step: Option<f32>) -> Placement {
        let axis = self.normal_axis;
        let snap = |metres: f32| snap_to_step(metres, snap_step);
        let start = self.frame.conjugate() * self.site.point;
        let mut corner = start.map(snap);
        corner[axis] = start[axis];
        let drag = (self.frame.conjugate() * end).map(snap) - corner;
        let mut size = drag.abs().max(Vec3::splat(snap_step.unwrap_or(MIN_SIDE)));
        size[axis] = 0.0;
        size[axis] = snap(self.thickness(size)).max(MIN_SIDE);
        let mut toward_middle = drag.signum();
        toward_middle[axis] = self.side;
        let mut placement = Placement {
            position: self.frame * (corner + toward_middle * size / 2.0),
            rotation: self.frame,
            size,
        };
        if self.piece.has_a_front() {
            let mut along = drag.with_y(0.0);
            along[axis] = 0.0;
            face_along(&mut placement, along);
        }
        placement
    }

    /// The side that stands out of the surface, given the two that are drawn.
    fn thickness(&self, drawn: Vec3) -> f32 {
        let longer = drawn.max_element();
        let usual = self.piece.size().unwrap_or(Vec3::ONE);
        match self.piece.shape() {
            Some(BlockShape::Sphere) => drawn.element_sum() - longer,
            Some(shape) if is_ramp(shape) && self.normal_axis == 1 => longer * RAMP_GRADIENT,
            _ if self.normal_axis == 1 => usual.y,
            _ if self.site.solid.is_some() => LEDGE_DEPTH,
            _ => usual.x,
        }
    }
}

/// Turns a box by quarter turns, leaving it the same shape, until its -Z is the way of a drag along its own axes.
fn face_along(placement: &mut Placement, drag: Vec3) {
    let quarter_turns = (facing_of(Vec3::Y, drag) / 90.0).round();
    placement.rotation *= Quat::from_rotation_y(-quarter_turns * FRAC_PI_2);
    if quarter_turns.abs() == 1.0 {
        let Vec3 { x, y, z } = placement.size;
        placement.size = Vec3::new(z, y, x);
    }
}

/// The axes of the box whose face is drawn on, or else upright ones.
fn frame_on(hit: Option<RayHit>, site: Site, cx: &EditorContext<'_>) -> Quat {
    let level = cx.session.level();
    let up = level.world_up(site.point);
    if let Some(hit) = hit
        && let Solid::Block(_) = hit.solid
        && let Some(pose) = level.cuboid(hit.solid, cx.session.shown().ticks())
    {
        let is_face = (pose.rotation.conjugate() * hit.normal).abs().max_element() > FACE_COSINE;
        if is_face && (pose.rotation * Vec3::Y).dot(up) > 0.0 {
            return pose.rotation;
        }
        return Placement::at(site.point, pose.rotation).frame(up);
    }
    if level.world_gravity_at(site.point).is_curved() {
        return upright(up, facing_of(up, site.heading));
    }
    upright(up, 0.0)
}
