//! Deletes objects and waypoints. A refusal is a sentence for the user.

use super::attaching::with_attachments;
use super::object_ref::ObjectRef;
use apsis_sim::{Layout, ObjectKind};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// What is attached to a box goes with it. What is locked stays, and so does the start unless it is alone.
pub fn delete(layout: &mut Layout, objects: &[ObjectRef]) -> Result<(), String> {
    let mut unlocked = objects.to_vec();
    unlocked.retain(|object| !object.is_locked(layout));
    if unlocked.is_empty() {
        return Err("That is locked. Unlock it to delete it.".to_owned());
    }
    if unlocked == [ObjectRef::START] {
        return start_at_first_checkpoint(layout);
    }
    let (mut waypoints, whole): (Vec<_>, Vec<_>) = unlocked
        .into_iter()
        .partition(|object| object.waypoint().is_some());
    waypoints.sort_by_key(|object| Reverse(object.handle));
    for object in waypoints {
        if object.exists(layout)
            && let Some(index) = object.index(layout)
            && let Some(waypoint) = object.waypoint()
        {
            layout.blocks[index].motion.waypoints.remove(waypoint);
        }
    }
    let deleted = with_attachments(layout, &whole);
    for &kind in ObjectKind::ALL {
        let storage = layout.objects(kind);
        let indices: BTreeSet<usize> = deleted
            .range((kind, 0)..=(kind, usize::MAX))
            .map(|(_, index)| *index)
            .filter(|index| {
                storage
                    .object(*index)
                    .is_some_and(|object| !object.tags().locked)
            })
            .collect();
        if !indices.is_empty() {
            layout.objects_mut(kind).delete(&indices);
        }
    }
    Ok(())
}

fn start_at_first_checkpoint(layout: &mut Layout) -> Result<(), String> {
    if layout.checkpoints.is_empty() {
        return Err(
            "A level needs a start. Add a checkpoint to take its place, or drag it.".to_owned(),
        );
    }
    let first = layout.checkpoints.remove(0);
    layout.player.start = first.position;
    layout.player.facing = first.facing;
    Ok(())
}
