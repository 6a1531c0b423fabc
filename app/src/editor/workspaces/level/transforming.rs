//! Carries the selected objects along with a drag of the gizmo.

use super::gizmo::GizmoHandle;
use super::gizmo_drag::{self, GizmoDrag};
use crate::document::objects::{ObjectRef, Placement, Site, carrier_under, surface_at};
use crate::editor::context::EditorContext;
use crate::editor::selection_edits;
use crate::ui::projection::ViewportProjection;
use apsis_params::clamp_to_limits;
use apsis_sim::{CollisionWorld, Layout, Level, ObjectKind, Sizing, round_to_millimetres};
use egui::{Pos2, Ui};
use glam::Vec3;

/// An object that stands is dragged onto a floor if the cosine of its slope is over this.
const MIN_FLOOR_COSINE: f32 = 0.6;
/// Floors whose heights differ by less than these metres are one.
const SAME_FLOOR: f32 = 0.02;
/// An object may have been taken hold of these metres from its feet.
const GRAB_RADIUS: f32 = 0.4;

/// A coin or the goal that slides under a floor by up to these metres is lifted onto it.
const MAX_STEP: f32 = 1.5;
/// It then floats these metres over that floor.
const HOVER: f32 = 1.0;

/// An object as it was when the drag began.
struct Dragged {
    object: ObjectRef,
    placement: Placement,
    sizing: Sizing,
    /// The offsets of a box's waypoints.
    path: Vec<Vec3>,
}

pub struct Transforming {
    pub drag: GizmoDrag,
    /// The name of its undo step.
    step: String,
    dragged: Vec<Dragged>,
}

impl Transforming {
    pub fn start(drag: GizmoDrag, objects: &[ObjectRef], cx: &EditorContext<'_>) -> Self {
        let layout = &cx.scenario().layout;
        let as_it_is = |&object: &ObjectRef| {
            let waypoints = object
                .block(layout)
                .into_iter()
                .flat_map(|block| &block.motion.waypoints);
            Some(Dragged {
                object,
                placement: object.placement(layout, cx.session.level())?,
                sizing: object.transform(layout)?.sizing,
                path: waypoints.map(|waypoint| waypoint.offset).collect(),
            })
        };
        Self {
            step: format!("{} {}", drag.verb(), selection_edits::describe(cx)),
            drag,
            dragged: objects.iter().filter_map(as_it_is).collect(),
        }
    }

    /// `snap_step` is in metres.
    pub fn update(
        &self,
        ui: &Ui,
        pointer: Pos2,
        projection: &ViewportProjection,
        snap_step: Option<f32>,
        cx: &mut EditorContext<'_>,
    ) {
        let level = cx.session.level();
        let Some((mut to, readout)) = self
            .drag
            .placement_at(pointer, projection, level, snap_step)
        else {
            return;
        };
        gizmo_drag::paint_readout(ui.painter(), pointer, readout);
        if let [only] = &self.dragged[..] {
            if self.drag.handle == GizmoHandle::Slide
                && let Some(floor) = floor_under_pointer(only.object, pointer, projection, cx)
            {
                to = onto_floor(to, floor, snap_step, level);
            }
            if only.object.stands_on_floor(cx.session.rules()) {
                to.position = level.out_of_terrain(to.position);
            } else if self.drag.handle == GizmoHandle::Slide
                && matches!(only.object.kind, ObjectKind::Coin | ObjectKind::Goal)
            {
                to.position = clear_of_floor(to.position, level);
            }
            cx.document.edit(&self.step, |scenario| {
                only.object.set_placement(&mut scenario.layout, level, to);
            });
            return;
        }
        cx.document.edit(&self.step, |scenario| {
            for dragged in &self.dragged {
                dragged.follow([self.drag.gizmo.placement, to], &mut scenario.layout, level);
            }
        });
    }

    /// An object that has been moved onto another box is attached to it, and one that has left its
    /// box is detached. A group keeps its attachments, so that it stays in one piece.
    pub fn finish(self, cx: &mut EditorContext<'_>) {
        if !matches!(self.drag.handle, GizmoHandle::Slide | GizmoHandle::Arrow(_)) {
            return;
        }
        let level = cx.session.level();
        let is_alone = self.dragged.len() == 1;
        cx.document.edit(&self.step, |scenario| {
            let layout = &mut scenario.layout;
            for Dragged {
                object, placement, ..
            } in self.dragged
            {
                if object.can_attach(layout)
                    && (is_alone || object.group(layout).is_empty())
                    && let Some(now) = object.transform(layout)
                {
                    let carrier = carrier_under(layout, level, now.position);
                    if carrier != carrier_under(layout, level, placement.position) {
                        object.attach(layout, carrier);
                    }
                }
            }
        });
    }
}

impl Dragged {
    /// Among several objects, a moving box's path is stretched with it.
    fn follow(&self, frames: [Placement; 2], layout: &mut Layout, level: &Level) {
        let moved = self.placement.with_frame(frames[0], frames[1], self.sizing);
        self.object.set_placement(layout, level, moved);
        if self.object.handle == 0
            && !self.path.is_empty()
            && let Some(index) = self.object.index(layout)
        {
            let block = &mut layout.blocks[index];
            for (waypoint, offset) in block.motion.waypoints.iter_mut().zip(&self.path) {
                waypoint.offset = round_to_millimetres(*offset * moved.size / self.placement.size);
            }
            clamp_to_limits(block);
        }
    }
}

/// For an object that stands, and so sticks to whatever floor it is dragged over.
fn floor_under_pointer(
    object: ObjectRef,
    pointer: Pos2,
    projection: &ViewportProjection,
    cx: &EditorContext<'_>,
) -> Option<Vec3> {
    if !object.stands_on_floor(cx.session.rules()) {
        return None;
    }
    let shown = cx.session.shown();
    let level = shown.level();
    let hit = surface_at(shown.state, shown.ticks(), projection.ray(pointer))?;
    let site = Site::on_surface(hit, Vec3::ZERO, level, MIN_FLOOR_COSINE);
    if !site.on_floor {
        return None;
    }
    if object.can_attach(&cx.scenario().layout) {
        return Some(site.at_rest(level, shown.ticks()).point);
    }
    Some(site.point)
}

/// It keeps its snapped place while that is on the same floor, and near the pointer.
fn onto_floor(slid: Placement, floor: Vec3, snap_step: Option<f32>, level: &Level) -> Placement {
    let height = level.gravity_at(floor).height_above(slid.position, floor);
    let is_near = slid.position.distance(floor) < snap_step.unwrap_or(0.0) + GRAB_RADIUS;
    if height.abs() < SAME_FLOOR && is_near {
        return slid;
    }
    slid.carried_to(floor, level)
}

/// For an object that floats, and would otherwise be slid into whatever is higher than where it was.
fn clear_of_floor(point: Vec3, level: &Level) -> Vec3 {
    let up = level.up(point);
    match level.cast_ray(point + up * MAX_STEP, -up, MAX_STEP + HOVER / 2.0, 0.0) {
        Some(floor) if floor.distance > 0.0 => floor.point + up * HOVER,
        _ => point,
    }
}
