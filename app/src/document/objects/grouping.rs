//! Groups, names, hiding and locking.

use super::attaching::with_attachments;
use super::object_ref::ObjectRef;
use apsis_sim::{Layout, ObjectKind, Tags, UniqueNames};
use std::collections::BTreeSet;

/// The kind, the index and the group of every object that is in one.
fn grouped(layout: &Layout) -> Vec<(ObjectKind, usize, &str)> {
    let mut grouped = Vec::new();
    for &kind in ObjectKind::ALL {
        let objects = layout.objects(kind);
        for (index, object) in (0..objects.count())
            .filter_map(|index| objects.object(index))
            .enumerate()
        {
            if !object.tags().group.is_empty() {
                grouped.push((kind, index, object.tags().group.as_str()));
            }
        }
    }
    grouped
}

pub(super) fn group_names(layout: &Layout) -> UniqueNames {
    UniqueNames::new(grouped(layout).into_iter().map(|(.., group)| group))
}

/// The objects of some groups, with their parts.
pub fn group_members(layout: &Layout, groups: &BTreeSet<&str>) -> Vec<ObjectRef> {
    let mut members = Vec::new();
    for (kind, index, group) in grouped(layout) {
        if groups.contains(group) {
            members.extend(ObjectRef::with_parts(layout, kind, index));
        }
    }
    members
}

/// The name of the group that some objects are, if they are all of one and nothing else.
pub fn whole_group<'a>(layout: &'a Layout, objects: &[ObjectRef]) -> Option<&'a str> {
    let name = objects.first()?.group(layout);
    let is_one_group =
        !name.is_empty() && objects.iter().all(|object| object.group(layout) == name);
    (is_one_group && group_members(layout, &[name].into()).len() == objects.len()).then_some(name)
}

/// The groups that have members besides some objects and their attachments.
pub(super) fn partial_groups(layout: &Layout, objects: &[ObjectRef]) -> BTreeSet<String> {
    let taken = with_attachments(layout, objects);
    let mut groups = BTreeSet::new();
    for (kind, index, group) in grouped(layout) {
        if !taken.contains(&(kind, index)) && !kind.is_unique() && !groups.contains(group) {
            groups.insert(group.to_owned());
        }
    }
    groups
}

/// Changes the tags of some objects, and of what is attached to them and in the same group.
pub fn set_tags(layout: &mut Layout, objects: &[ObjectRef], change: impl Fn(&mut Tags)) {
    let groups: BTreeSet<String> = objects
        .iter()
        .map(|object| object.group(layout).to_owned())
        .collect();
    for (kind, index) in with_attachments(layout, objects) {
        if let Some(object) = layout.objects_mut(kind).object_mut(index)
            && groups.contains(&object.tags().group)
        {
            change(object.tags_mut());
        }
    }
}

/// Makes a new group of some objects, and returns its members. They leave any that they were in.
pub fn group(layout: &mut Layout, objects: &[ObjectRef]) -> Vec<ObjectRef> {
    let name = group_names(layout).take("Group 1");
    set_tags(layout, objects, |tags| tags.group.clone_from(&name));
    group_members(layout, &[name.as_str()].into())
}

/// Renames a whole group, or else each of some objects, with a number if there are several.
pub fn rename(layout: &mut Layout, objects: &[ObjectRef], name: &str) {
    let name = name.trim();
    if objects.len() > 1
        && let Some(old) = whole_group(layout, objects)
    {
        if name != old && !name.is_empty() {
            let name = group_names(layout).take(name);
            set_tags(layout, objects, |tags| tags.group.clone_from(&name));
        }
        return;
    }
    let named = objects
        .iter()
        .filter(|object| object.handle == 0 && object.kind.can_be_named());
    for (number, object) in (1..).zip(named) {
        if let Some(object) = object.get_mut(layout) {
            if objects.len() == 1 || name.is_empty() {
                object.set_name(name);
            } else {
                object.set_name(&format!("{name} {number}"));
            }
        }
    }
}
