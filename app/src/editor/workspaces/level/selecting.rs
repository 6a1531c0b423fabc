//! Selects in the viewport, by a click or by a dragged box (a marquee).

use crate::document::objects::{self, ObjectRef, Pick, group_members};
use crate::editor::context::EditorContext;
use crate::editor::selection_edits;
use crate::ui::projection::ViewportProjection;
use crate::ui::theme::ACCENT;
use apsis_present::box_edges;
use apsis_scene::Camera;
use apsis_sim::{Cuboid, ObjectKind};
use egui::{Modifiers, Painter, Pos2, Rect, StrokeKind};
use std::collections::{BTreeSet, HashSet};

/// A marquee takes an object whose middle it holds, and this share of the rectangle round it.
const MIN_COVERED_SHARE: f32 = 0.8;

/// What is under a position in the window. Its object is one that can be selected.
pub fn pick(cx: &EditorContext<'_>, projection: &ViewportProjection, at: Pos2) -> Pick {
    let shown = cx.session.shown();
    let ray = projection.ray(at);
    let mut pick = objects::pick(shown.state, shown.ticks(), ray, cx.selection.active());
    pick.object
        .take_if(|object| !is_selectable(cx, &projection.camera, *object));
    if let Some(site) = &mut pick.site {
        site.heading = projection.camera.heading(ray.direction);
    }
    pick
}

/// Nothing in a generated level can be selected, nor anything that is locked. Nor can a planet that
/// the camera is close over, which is only the ground.
fn is_selectable(cx: &EditorContext<'_>, camera: &Camera, object: ObjectRef) -> bool {
    let layout = &cx.session.rules().layout;
    if cx.session.rules().is_generated() || object.is_locked(layout) {
        return false;
    }
    let Some(index) = object.index_as(layout, ObjectKind::Planet) else {
        return true;
    };
    let planet = cx.session.level().planets().get(index);
    !planet.is_some_and(|planet| {
        let height = match camera.orthographic {
            Some(view) => view.half_height,
            None => planet.altitude(camera.eye),
        };
        height < planet.terrain.shape().radius
    })
}

/// A click takes an object's whole group. Once any of that is selected, it takes the object itself.
/// With Shift or Ctrl it adds to the selection, or takes away from it.
pub fn click(cx: &mut EditorContext<'_>, clicked: Option<ObjectRef>, modifiers: Modifiers) {
    let extends = modifiers.shift || modifiers.command;
    let Some(clicked) = clicked else {
        if !extends {
            cx.selection.select(None);
        }
        return;
    };
    let mut objects = with_groups(cx, vec![clicked]);
    let selected_count = objects
        .iter()
        .filter(|object| cx.selection.contains(**object))
        .count();
    let is_whole = selected_count == objects.len();
    if selected_count > 0 && !(extends && is_whole) {
        objects = vec![clicked];
    }
    if extends {
        cx.selection.toggle(&objects);
    } else {
        cx.selection.select(objects);
    }
}

/// Some objects, after the other members of their groups.
fn with_groups(cx: &EditorContext<'_>, objects: Vec<ObjectRef>) -> Vec<ObjectRef> {
    let layout = &cx.scenario().layout;
    let mut groups: BTreeSet<&str> = objects.iter().map(|object| object.group(layout)).collect();
    groups.remove("");
    if groups.is_empty() {
        return objects;
    }
    let given: HashSet<_> = objects.iter().collect();
    let mut all = group_members(layout, &groups);
    all.retain(|member| !given.contains(member));
    all.extend(&objects);
    all
}

pub fn paint_marquee(painter: &Painter, marquee: Rect) {
    painter.rect(
        marquee,
        2,
        ACCENT.gamma_multiply(0.12),
        (1.0, ACCENT),
        StrokeKind::Inside,
    );
}

/// With Shift it adds to the selection, and with Ctrl it takes away from it.
pub fn select_in(
    cx: &mut EditorContext<'_>,
    marquee: Rect,
    projection: &ViewportProjection,
    modifiers: Modifiers,
) {
    if cx.session.rules().is_generated() {
        return;
    }
    let shown = cx.session.shown();
    let mut inside = selection_edits::selectable(&cx.scenario().layout);
    inside.retain(|object| {
        let bounds = object.bounds(shown.state, shown.ticks());
        bounds.is_some_and(|bounds| {
            is_in_marquee(&bounds, marquee, projection)
                && !is_behind_a_planet(cx, &bounds, projection)
        })
    });
    let inside = with_groups(cx, inside);
    if modifiers.shift {
        cx.selection.add(&inside);
    } else if modifiers.command {
        cx.selection.remove(&inside);
    } else {
        cx.selection.select(inside);
    }
}

fn is_in_marquee(bounds: &Cuboid, marquee: Rect, projection: &ViewportProjection) -> bool {
    if !projection
        .project(bounds.center)
        .is_some_and(|center| marquee.contains(center))
    {
        return false;
    }
    let mut on_screen = Rect::NOTHING;
    for corner in box_edges(bounds).flatten() {
        let Some(corner) = projection.project(corner) else {
            return false;
        };
        on_screen.extend_with(corner);
    }
    on_screen.intersect(marquee).area() >= MIN_COVERED_SHARE * on_screen.area()
}

fn is_behind_a_planet(
    cx: &EditorContext<'_>,
    bounds: &Cuboid,
    projection: &ViewportProjection,
) -> bool {
    let Some(at) = projection.project(bounds.center) else {
        return false;
    };
    let ray = projection.ray(at);
    let distance = ray.origin.distance(bounds.center) - bounds.half_extents.length();
    cx.session
        .level()
        .cast_ray_at_planets(ray.origin, ray.direction, distance.max(0.0))
        .is_some()
}
