//! Keeps attached objects with their boxes through edits: moved, renamed or deleted.

use crate::layout::{Layout, ObjectKind};
use crate::objects::{Handle, Turning, round_to_millimetres};
use crate::orientation::{degrees_from_rotation, rotation_from_degrees, upright};
use crate::unique_names::UniqueNames;
use apsis_movement::{Cuboid, Solid};
use apsis_params::clamp_to_limits;
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};

/// What an edit did to a box that carries something.
struct CarrierEdit {
    /// Empty if it was deleted.
    name: String,
    /// Before and after, if it was moved, turned or resized.
    poses: Option<[Cuboid; 2]>,
}

impl Layout {
    pub fn box_names(&self) -> UniqueNames {
        UniqueNames::new(self.blocks.iter().map(|block| block.name.as_str()))
    }

    /// Gives a box a name that no other has, if it lacks one, so that it can be attached to. Returns it.
    pub fn name_carrier(&mut self, index: usize) -> String {
        let others = (0..self.blocks.len()).filter(|other| *other != index);
        let mut names = UniqueNames::new(others.map(|other| self.blocks[other].name.as_str()));
        let name = names.take(&self.name_of(Solid::Block(index)));
        if name != self.blocks[index].name {
            self.blocks[index].name.clone_from(&name);
        }
        name
    }

    /// Call after any edit. Attached objects follow their boxes, unless the edit has moved them itself,
    /// and every attachment again names exactly one box.
    pub fn update_attachments(&mut self, before: &Self) {
        let carriers: Vec<&str> = self
            .attachments()
            .iter()
            .map(|attachment| attachment.carrier)
            .collect();
        if carriers.is_empty() {
            return;
        }
        // Of the two sets of names, the smaller is searched, so that dragging a box costs little.
        let mut edited_carriers = BTreeSet::<usize>::new();
        if self.blocks.has_same_ids(&before.blocks) {
            let edited = self.blocks.differences(&before.blocks);
            let indices: BTreeMap<_, _> = edited
                .map(|index| (before.blocks[index].name.as_str(), index))
                .collect();
            edited_carriers.extend(carriers.iter().filter_map(|name| indices.get(name)));
        } else {
            let names = BTreeSet::from_iter(carriers);
            edited_carriers.extend(
                (0..before.blocks.len())
                    .filter(|index| names.contains(before.blocks[*index].name.as_str())),
            );
        }
        let mut edits = BTreeMap::new();
        for index in edited_carriers {
            edits.insert(
                before.blocks[index].name.clone(),
                self.carrier_edit(before, index),
            );
        }
        self.follow_carriers(before, &edits);
        if !self.is_organised_as(before) {
            self.mend_carrier_names(before);
        }
    }

    fn carrier_edit(&mut self, before: &Self, old_index: usize) -> CarrierEdit {
        let Some(index) = self.index_after_edit(before, ObjectKind::Block, old_index) else {
            return CarrierEdit {
                name: String::new(),
                poses: None,
            };
        };
        let old = &before.blocks[old_index];
        if self.blocks[index].name != old.name {
            self.name_carrier(index);
        }
        let new = &self.blocks[index];
        let poses = [old.rest_pose(), new.rest_pose()];
        CarrierEdit {
            name: new.name.clone(),
            poses: (poses[0] != poses[1]).then_some(poses),
        }
    }

    fn follow_carriers(&mut self, before: &Self, edits: &BTreeMap<String, CarrierEdit>) {
        let mut followers = Vec::new();
        for attachment in self.attachments() {
            if let Some(edit) = edits.get(attachment.carrier)
                && (edit.poses.is_some() || edit.name != attachment.carrier)
            {
                followers.push((attachment.kind, attachment.index, edit));
            }
        }
        for (kind, index, edit) in followers {
            let old_handle = before
                .index_after_edit(self, kind, index)
                .and_then(|old| before.objects(kind).object(old))
                .map(|old| old.handle(0));
            let Some(object) = self.objects_mut(kind).object_mut(index) else {
                continue;
            };
            object.attach_to(&edit.name);
            if let Some([from, to]) = edit.poses
                && old_handle == Some(object.handle(0))
            {
                object.set_handle(0, carried(object.handle(0), &from, &to));
                clamp_to_limits(object);
            }
        }
    }

    /// A box that has come by a carrier's name gets another, and what names no box is detached.
    fn mend_carrier_names(&mut self, before: &Self) {
        let mut namesakes: Vec<usize> = Vec::new();
        let mut missing = BTreeSet::new();
        for (name, indices) in self.carriers() {
            let had_the_name = |index: &&usize| {
                let old = before.index_after_edit(self, ObjectKind::Block, **index);
                old.is_some_and(|old| before.blocks[old].name == name)
            };
            match indices.iter().find(had_the_name).or(indices.first()) {
                Some(keeper) => namesakes.extend(indices.iter().filter(|index| *index != keeper)),
                None => {
                    missing.insert(name);
                }
            }
        }
        let mut dangling = self.attachments();
        dangling.retain(|attachment| missing.contains(attachment.carrier));
        let dangling: Vec<_> = dangling
            .iter()
            .map(|attachment| (attachment.kind, attachment.index))
            .collect();
        for (kind, index) in dangling {
            if let Some(object) = self.objects_mut(kind).object_mut(index) {
                object.attach_to("");
            }
        }
        if namesakes.is_empty() {
            return;
        }
        let mut names = self.box_names();
        for index in namesakes {
            let block = &mut self.blocks[index];
            block.name = names.take(&block.name);
        }
    }
}

/// It keeps its share of the way across the box, and its distance from the box where it is outside.
fn carried(mut handle: Handle, from: &Cuboid, to: &Cuboid) -> Handle {
    let local = from.to_local(handle.position);
    let inside = local.clamp(-from.half_extents, from.half_extents);
    let stretched = inside * (to.half_extents / from.half_extents) + (local - inside);
    handle.position = round_to_millimetres(to.to_world(stretched));
    if from.rotation == to.rotation {
        return handle;
    }
    let turn = to.rotation * from.rotation.conjugate();
    if handle.turning == Turning::Free {
        handle.rotation = degrees_from_rotation(turn * rotation_from_degrees(handle.rotation));
    }
    // The box's own up stands in for gravity's, which only a built level knows.
    let heading = turn * upright(from.rotation * Vec3::Y, handle.facing) * Vec3::NEG_Z;
    handle.with_heading(to.rotation * Vec3::Y, heading)
}
