//! Lines objects up, or spaces them evenly.

use super::attaching::movable;
use super::bounds::{enclose, enclosing};
use super::object_ref::ObjectRef;
use super::placement::Placement;
use apsis_sim::{Layout, Level, Rules};
use glam::{FloatExt, Vec3};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alignment {
    /// Their low sides go to the lowest.
    Min,
    Center,
    Max,
    /// The outer two stay, and the gaps become equal.
    Distribute,
}

/// An object, or a group that moves as one.
struct Unit {
    objects: Vec<ObjectRef>,
    /// Metres along the axis.
    min: f32,
    length: f32,
    /// The way that the axis runs here.
    direction: Vec3,
}

/// Along one axis of the box round them. On a planet, Y is the height over it.
pub fn align(
    layout: &mut Layout,
    objects: &[ObjectRef],
    axis: usize,
    alignment: Alignment,
    rules: &Rules,
    level: &Level,
) {
    let objects = movable(layout, objects);
    let Some(frame) = enclosing(&objects, rules, level) else {
        return;
    };
    let mut units: Vec<Unit> = split_into_units(layout, objects)
        .into_iter()
        .filter_map(|objects| measure(objects, frame, axis, rules, level))
        .collect();
    units.sort_by(|a, b| (a.min + a.length / 2.0).total_cmp(&(b.min + b.length / 2.0)));
    let min = units
        .iter()
        .map(|unit| unit.min)
        .fold(f32::INFINITY, f32::min);
    let max = units
        .iter()
        .map(|unit| unit.min + unit.length)
        .fold(f32::NEG_INFINITY, f32::max);
    let filled: f32 = units.iter().map(|unit| unit.length).sum();
    let gap = (max - min - filled) / (units.len().max(2) - 1) as f32;
    let mut next = min;
    for unit in units {
        let wanted = match alignment {
            Alignment::Min => min,
            Alignment::Center => min.lerp(max - unit.length, 0.5),
            Alignment::Max => max - unit.length,
            Alignment::Distribute => next,
        };
        next += unit.length + gap;
        for object in unit.objects {
            if let Some(placement) = object.placement(layout, level) {
                let position = placement.position + unit.direction * (wanted - unit.min);
                object.set_placement(layout, level, placement.carried_to(position, level));
            }
        }
    }
}

/// The members of a group stay together, unless that group is all there is.
fn split_into_units(layout: &Layout, objects: Vec<ObjectRef>) -> Vec<Vec<ObjectRef>> {
    let mut units = Vec::new();
    let mut groups: BTreeMap<&str, Vec<ObjectRef>> = BTreeMap::new();
    for &object in &objects {
        match object.group(layout) {
            "" => units.push(vec![object]),
            group => groups.entry(group).or_default().push(object),
        }
    }
    units.extend(groups.into_values());
    if units.len() == 1 {
        return objects.into_iter().map(|object| vec![object]).collect();
    }
    units
}

fn measure(
    objects: Vec<ObjectRef>,
    frame: Placement,
    axis: usize,
    rules: &Rules,
    level: &Level,
) -> Option<Unit> {
    let boxes: Vec<_> = objects
        .iter()
        .filter_map(|object| object.rest_bounds(rules, level))
        .collect();
    let mut bounds = enclose(&boxes, frame.rotation)?;
    let mut direction = frame.rotation * Vec3::AXES[axis];
    let mut middle = (bounds.position - frame.position).dot(direction);
    if axis == 1 {
        let gravity = level.world_gravity_at(frame.position);
        direction = gravity.up_at(bounds.position);
        bounds = enclose(&boxes, bounds.frame(direction))?;
        middle = gravity.height_above(bounds.position, frame.position);
    }
    Some(Unit {
        objects,
        min: middle - bounds.size[axis] / 2.0,
        length: bounds.size[axis],
        direction,
    })
}
