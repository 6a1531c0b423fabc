//! Objects lifted out of a level, to be put into it again or into another: what is duplicated, copied and pasted.

use super::adding::make_room;
use super::attaching::with_attachments;
use super::grouping::group_names;
use super::object_ref::ObjectRef;
use super::placement::Placement;
use crate::base::builtin::PRESETS;
use apsis_files::{Preset, Scenario, objects_to_toml};
use apsis_sim::{Checkpoint, Layout, Level, ObjectKind, Sizing, UniqueNames};
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub struct Fragment {
    /// Its start is not one of its objects, but its anchor.
    pub(super) layout: Layout,
    /// Those to select once they are in a level, the active one last.
    selected: Vec<ObjectRef>,
}

/// Every object, and every part but for waypoints, that a fragment's layout holds.
fn contents(layout: &Layout) -> Vec<ObjectRef> {
    let mut all = ObjectRef::all(layout);
    all.retain(|object| object.kind != ObjectKind::Start);
    all
}

impl Fragment {
    /// Copies of some objects and of what is attached to them. A copy of the start alone is a checkpoint.
    pub fn of(source: &Layout, objects: &[ObjectRef]) -> Self {
        let mut layout = Layout::default();
        if objects == [ObjectRef::START] {
            layout.checkpoints.push(Checkpoint {
                position: source.player.start,
                facing: source.player.facing,
                ..Checkpoint::default()
            });
            return Self {
                selected: contents(&layout),
                layout,
            };
        }
        let mut copies = HashMap::new();
        for (kind, index) in with_attachments(source, objects) {
            if let Some(copy) = layout.add_copy(source, kind, index) {
                copies.insert(
                    ObjectRef::at(source, kind, index),
                    ObjectRef::at(&layout, kind, copy),
                );
            }
        }
        // This detaches whatever has left its box behind.
        layout.update_attachments(&Layout::default());
        let copy_of = |object: &ObjectRef| {
            let copy = (*copies.get(&Some(object.with_handle(0)))?)?;
            Some(copy.with_handle(object.handle))
        };
        Self {
            selected: objects.iter().filter_map(copy_of).collect(),
            layout,
        }
    }

    /// The point that it is pasted by: the middle of its base.
    pub fn anchor(&self) -> Vec3 {
        self.layout.player.start
    }

    pub fn set_anchor(&mut self, anchor: Vec3) {
        self.layout.player.start = anchor;
    }

    /// The text of a scenario that holds only these objects.
    pub fn to_text(&self) -> String {
        objects_to_toml(&self.layout)
    }

    /// The objects of any scenario's text.
    pub fn from_text(text: &str) -> Result<Self, String> {
        const NAME: &str = "the clipboard";
        let scenario: Scenario = Preset::parse(text, NAME, &PRESETS)
            .and_then(|preset| Ok(preset.into_inner(NAME)?))
            .map_err(|problems| {
                format!("Nothing was pasted, as this is no part of a level.\n{problems}")
            })?;
        let layout = scenario.layout;
        let selected = contents(&layout);
        if selected.is_empty() {
            return Err("Nothing was pasted, as the clipboard holds no objects.".to_owned());
        }
        Ok(Self { layout, selected })
    }

    /// Moves everything as a frame moves from its first placement to its second, and from under the
    /// gravity of one level to under that of another.
    pub fn relocate(&mut self, frames: [Placement; 2], levels: [&Level; 2]) {
        for object in contents(&self.layout) {
            if let Some(placement) = object.placement(&self.layout, levels[0]) {
                let moved = placement.with_frame(frames[0], frames[1], Sizing::Fixed);
                object.set_placement(&mut self.layout, levels[1], moved);
            }
        }
    }

    /// Adds its objects to a level, under names that are free there, and returns those to select. Groups
    /// become new ones, but for `kept_groups`. A level keeps the goal that it has.
    pub fn insert(
        mut self,
        scenario: &mut Scenario,
        level: &Level,
        kept_groups: &BTreeSet<String>,
    ) -> Result<Vec<ObjectRef>, String> {
        // A refusal must leave the scenario as it was.
        let mut edited = scenario.clone();
        for &kind in ObjectKind::ALL {
            let count = self.layout.objects(kind).count();
            if count > 0 && kind != ObjectKind::Start {
                make_room(&mut edited, kind, count)?;
            }
        }
        self.rename_boxes(edited.layout.box_names());
        self.rename_groups(group_names(&edited.layout), kept_groups);

        let mut copies = HashMap::new();
        for object in contents(&self.layout)
            .into_iter()
            .filter(|object| object.handle == 0)
        {
            if let Some(copy) = self.add_to(&mut edited, object) {
                copies.insert(object, copy);
            }
        }
        let mut selected = Vec::new();
        for object in &self.selected {
            let Some(&copy) = copies.get(&object.with_handle(0)) else {
                continue;
            };
            let layout = &mut edited.layout;
            if copy.carrier_name(layout).is_empty() && copy.group(layout).is_empty() {
                copy.attach_to_box_under(layout, level);
            }
            selected.push(copy.with_handle(object.handle));
        }
        if selected.is_empty() {
            return Err("A level has one start and one goal. Drag them to move them.".to_owned());
        }
        *scenario = edited;
        Ok(selected)
    }

    fn add_to(&self, scenario: &mut Scenario, object: ObjectRef) -> Option<ObjectRef> {
        let mut index = object.index(&self.layout)?;
        if object.kind == ObjectKind::Planet {
            // A planet finds its own place.
            scenario.add_planet(self.layout.planets[index].planet.clone());
            index = scenario.layout.planets.len() - 1;
        } else {
            index = scenario.layout.add_copy(&self.layout, object.kind, index)?;
        }
        let copy = ObjectRef::at(&scenario.layout, object.kind, index)?;
        // It has to be seen and moved.
        let tags = copy.get_mut(&mut scenario.layout)?.tags_mut();
        tags.hidden = false;
        tags.locked = false;
        Some(copy)
    }

    /// A box with no name is known by its number.
    fn rename_boxes(&mut self, mut names: UniqueNames) {
        let mut new_names = BTreeMap::new();
        for block in self
            .layout
            .blocks
            .iter_mut()
            .filter(|block| !block.name.is_empty())
        {
            let name = names.take(&block.name);
            new_names.insert(std::mem::replace(&mut block.name, name.clone()), name);
        }
        for object in contents(&self.layout) {
            if let Some(name) = new_names.get(object.carrier_name(&self.layout))
                && let Some(attached) = object.get_mut(&mut self.layout)
            {
                attached.attach_to(name);
            }
        }
    }

    fn rename_groups(&mut self, mut names: UniqueNames, kept: &BTreeSet<String>) {
        let mut new_names = BTreeMap::new();
        for object in contents(&self.layout)
            .into_iter()
            .filter(|object| object.handle == 0)
        {
            let group = object.group(&self.layout).to_owned();
            if !group.is_empty()
                && !kept.contains(&group)
                && let Some(member) = object.get_mut(&mut self.layout)
            {
                let name = new_names
                    .entry(group)
                    .or_insert_with_key(|group| names.take(group));
                member.tags_mut().group.clone_from(name);
            }
        }
    }
}
