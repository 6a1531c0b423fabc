//! Duplicates objects and waypoints. A refusal is a sentence for the user.

use super::adding::check_waypoint_capacity;
use super::bounds::enclosing;
use super::fragment::Fragment;
use super::grouping::partial_groups;
use super::object_ref::ObjectRef;
use super::palette::SPACING;
use super::placement::Placement;
use super::site::{repeated_step, side_toward};
use apsis_files::Scenario;
use apsis_sim::{Level, ObjectKind, Rules};
use glam::Vec3;

/// Copies some objects, and returns the copies. These are as far on as the last object is from
/// `previous`. With none, they go beside the originals, on the side that `view` looks toward.
pub fn duplicate(
    objects: &[ObjectRef],
    previous: Option<ObjectRef>,
    scenario: &mut Scenario,
    rules: &Rules,
    level: &Level,
    view: Vec3,
) -> Result<Vec<ObjectRef>, String> {
    let layout = &scenario.layout;
    let active = *objects.last().ok_or(ObjectRef::DELETED)?;
    let [from, to] =
        next_in_row(objects, previous, rules, level, view).ok_or(ObjectRef::DELETED)?;
    if let [only] = *objects {
        if only.kind == ObjectKind::Goal {
            return Err("A level has one goal. Drag it to move it.".to_owned());
        }
        if only.waypoint().is_some() {
            let copy = copy_waypoint(only, scenario)?;
            copy.set_placement(&mut scenario.layout, level, to);
            return Ok(vec![copy]);
        }
    }
    let mut fragment = Fragment::of(layout, objects);
    let teleporters = fragment.layout.teleporters.clone();
    fragment.relocate([from, to], [level, level]);
    if objects.len() == 1 && active.kind == ObjectKind::Teleporter {
        // It is a second way to the same place.
        fragment.layout.teleporters[0].to = teleporters[0].to;
    }
    let kept_groups = partial_groups(layout, objects);
    fragment.insert(scenario, level, &kept_groups)
}

/// A frame that holds the objects, and where it goes for their copies.
fn next_in_row(
    objects: &[ObjectRef],
    previous: Option<ObjectRef>,
    rules: &Rules,
    level: &Level,
    view: Vec3,
) -> Option<[Placement; 2]> {
    let layout = &rules.layout;
    let active = *objects.last()?;
    let from = active.placement(layout, level)?;
    // Several keep their heights, as a box does, and are not set down on a planet's ground.
    let kind = if objects.len() == 1 {
        active.kind
    } else {
        ObjectKind::Block
    };
    let mut toward = view;
    if let Some(previous) = previous
        && let Some(step) =
            repeated_step(previous.transform(layout)?.position, from.position, level)
    {
        if active.repeats_step_from(previous, layout) {
            return Some([from, from.stepped(kind, step, level)]);
        }

        toward = step;
    }
    let side = side_toward(from, level, toward);
    let width = if objects.len() == 1 {
        2.0 * active.half_extent_along(layout, level, side)
    } else {
        let bounds = enclosing(objects, rules, level)?;
        (bounds.rotation.conjugate() * side).abs().dot(bounds.size)
    };
    Some([from, from.slid(kind, side * (width + SPACING), level)])
}

fn copy_waypoint(object: ObjectRef, scenario: &mut Scenario) -> Result<ObjectRef, String> {
    let index = object.index(&scenario.layout).ok_or(ObjectRef::DELETED)?;
    let waypoint = object.waypoint().ok_or(ObjectRef::DELETED)?;
    check_waypoint_capacity(scenario, index)?;
    let waypoints = &mut scenario.layout.blocks[index].motion.waypoints;
    waypoints.insert(waypoint + 1, waypoints[waypoint]);
    Ok(object.with_handle(object.handle + 1))
}
