//! Attaches objects to the boxes that they are put on, and finds what goes along with a box.

use super::object_ref::ObjectRef;
use apsis_sim::{Layout, Level, ObjectKind, Solid};
use glam::Vec3;
use std::collections::{BTreeSet, HashSet};

/// An object whose handle is up to these metres over a box is on it. That takes in a floating coin or goal.
const MAX_HOVER: f32 = 2.5;
/// The search for that box starts these metres over the handle, which may be a little sunk into it.
const MAX_SINK: f32 = 0.1;

/// The index of the box, at rest, that a point is on or just over.
pub fn carrier_under(layout: &Layout, level: &Level, point: Vec3) -> Option<usize> {
    let under = |up: Vec3| box_under(layout, level, point, up);
    under(level.up(point)).or_else(|| under(level.world_up(point)))
}

fn box_under(layout: &Layout, level: &Level, point: Vec3, up: Vec3) -> Option<usize> {
    let mut nearest = None;
    let mut least = MAX_HOVER + MAX_SINK;
    for solid in level.solids_around(point, MAX_HOVER) {
        if let Solid::Block(index) = solid
            && let Some(block) = layout.blocks.get(index)
            && let Some(distance) = block.distance_at_rest(point + up * MAX_SINK, -up, least)
        {
            nearest = Some(index);
            least = distance;
        }
    }
    nearest
}

impl ObjectRef {
    pub fn can_attach(self, layout: &Layout) -> bool {
        self.handle == 0
            && self
                .get(layout)
                .is_some_and(|object| object.attached_to().is_some())
    }

    /// The name of the box that carries it, which is empty if none does. A spring's target is never carried.
    pub fn carrier_name(self, layout: &Layout) -> &str {
        match self.get(layout) {
            Some(object) if self.handle == 0 => object.attached_to().unwrap_or_default(),
            _ => "",
        }
    }

    pub fn carrier(self, layout: &Layout) -> Option<Self> {
        let name = self.carrier_name(layout);
        if name.is_empty() {
            return None;
        }
        let index = layout.blocks.iter().position(|block| block.name == name)?;
        Self::at(layout, ObjectKind::Block, index)
    }

    /// Attaches it to the box at an index, or with none detaches it.
    pub fn attach(self, layout: &mut Layout, carrier: Option<usize>) {
        if !self.can_attach(layout) {
            return;
        }
        let name = carrier
            .map(|index| layout.name_carrier(index))
            .unwrap_or_default();
        if let Some(object) = self.get_mut(layout) {
            object.attach_to(&name);
        }
    }

    pub fn attach_to_box_under(self, layout: &mut Layout, level: &Level) {
        if let Some(handle) = self.transform(layout) {
            self.attach(layout, carrier_under(layout, level, handle.position));
        }
    }
}

/// The names of the boxes among some objects.
fn box_names<'a>(layout: &'a Layout, objects: &[ObjectRef]) -> HashSet<&'a str> {
    let boxes = objects
        .iter()
        .filter(|object| object.handle == 0)
        .filter_map(|object| object.block(layout));
    boxes
        .map(|block| block.name.as_str())
        .filter(|name| !name.is_empty())
        .collect()
}

/// The kind and the index of each of some objects, and of whatever is attached to them but the goal,
/// of which there is only one. A part stands for its object.
pub(super) fn with_attachments(
    layout: &Layout,
    objects: &[ObjectRef],
) -> BTreeSet<(ObjectKind, usize)> {
    let mut all = BTreeSet::new();
    for object in objects {
        all.extend(object.index(layout).map(|index| (object.kind, index)));
    }
    let names = box_names(layout, objects);
    for attachment in layout.attachments() {
        if names.contains(attachment.carrier) && attachment.kind != ObjectKind::Goal {
            all.insert((attachment.kind, attachment.index));
        }
    }
    all
}

/// Those of some objects that have to be moved for all of them to move: not what is locked, and not
/// what goes along with a box among them. Planets move only by themselves, since they take along what is on them.
pub fn movable(layout: &Layout, objects: &[ObjectRef]) -> Vec<ObjectRef> {
    let mut movable = objects.to_vec();
    movable.retain(|object| !object.is_locked(layout));
    if movable
        .iter()
        .any(|object| object.kind != ObjectKind::Planet)
    {
        movable.retain(|object| object.kind != ObjectKind::Planet);
    }
    let names = box_names(layout, &movable);
    let all: HashSet<ObjectRef> = movable.iter().copied().collect();
    movable.retain(|object| {
        let is_on_a_moved_path =
            object.waypoint().is_some() && all.contains(&object.with_handle(0));
        !is_on_a_moved_path && !names.contains(object.carrier_name(layout))
    });
    movable
}
