//! The rows of the level's list: groups, the objects in them, and under each box what is attached to it.

use crate::document::objects::{ObjectRef, Query, group_members};
use apsis_sim::{Layout, LevelObject, ObjectKind};
use std::collections::{BTreeMap, HashMap, HashSet};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Heading(&'static str),
    Group(String),
    Object(ObjectRef),
}

pub struct Row {
    pub item: Item,
    pub depth: u8,
    /// How many rows lie under it while it is open.
    pub child_count: usize,
    pub is_open: bool,
    /// The object whose marks it shows: its own, or a group's first.
    pub first: Option<ObjectRef>,
}

#[derive(Default)]
pub struct Tree {
    pub rows: Vec<Row>,
    /// The items that the user has opened or closed. A group starts closed, and a box open.
    flipped: HashSet<Item>,
}

/// Which objects lie under which.
#[derive(Default)]
struct Branches<'a> {
    course: Vec<ObjectRef>,
    scenery: Vec<ObjectRef>,
    groups: BTreeMap<&'a str, Vec<ObjectRef>>,
    children: HashMap<ObjectRef, Vec<ObjectRef>>,
}

impl Item {
    /// What a click on it selects.
    pub fn objects(&self, layout: &Layout) -> Vec<ObjectRef> {
        match self {
            Self::Heading(_) => Vec::new(),
            Self::Group(name) => group_members(layout, &[name.as_str()].into()),
            Self::Object(object) => vec![*object],
        }
    }
}

impl<'a> Branches<'a> {
    fn of(layout: &'a Layout) -> Self {
        let carriers = layout.carriers();
        let carrier_of = |object: &dyn LevelObject| {
            let index = *carriers.get(object.attached_to()?)?.first()?;
            let carrier = ObjectRef::at(layout, ObjectKind::Block, index)?;
            (layout.blocks[index].tags.group == object.tags().group).then_some(carrier)
        };
        let mut branches = Self::default();
        ObjectRef::for_each(layout, |part, index, object| {
            let parent = if part.handle > 0 {
                Some(part.with_handle(0))
            } else {
                carrier_of(object)
            };
            let group = object.tags().group.as_str();
            if let Some(parent) = parent {
                branches.children.entry(parent).or_default().push(part);
            } else if !group.is_empty() {
                branches.groups.entry(group).or_default().push(part);
            } else if part.kind == ObjectKind::Block && layout.blocks[index].scenery {
                branches.scenery.push(part);
            } else {
                branches.course.push(part);
            }
        });
        branches
    }
}

impl Tree {
    /// With a query, it is a flat list of the groups and objects that match every word.
    pub fn build(&mut self, layout: &Layout, query: &Query) {
        self.rows.clear();
        let branches = Branches::of(layout);
        if !query.is_empty() {
            self.list_matches(layout, &branches, query);
            return;
        }
        for (name, members) in &branches.groups {
            self.push(Item::Group((*name).to_owned()), members, 0, &branches);
        }
        self.push_objects(&branches.course, 0, &branches);
        if !branches.scenery.is_empty() {
            self.push(Item::Heading("Scenery"), &[], 0, &branches);
            self.push_objects(&branches.scenery, 0, &branches);
        }
    }

    fn list_matches(&mut self, layout: &Layout, branches: &Branches<'_>, query: &Query) {
        for name in branches.groups.keys().filter(|name| query.matches(name)) {
            self.push(Item::Group((*name).to_owned()), &[], 0, branches);
        }
        for object in query.find(layout) {
            self.push(Item::Object(object), &[], 0, branches);
        }
    }

    fn push_objects(&mut self, objects: &[ObjectRef], depth: u8, branches: &Branches<'_>) {
        for &object in objects {
            let children = branches
                .children
                .get(&object)
                .map_or(&[][..], Vec::as_slice);
            self.push(Item::Object(object), children, depth, branches);
        }
    }

    fn push(&mut self, item: Item, children: &[ObjectRef], depth: u8, branches: &Branches<'_>) {
        let is_open =
            !children.is_empty() && matches!(item, Item::Group(_)) == self.flipped.contains(&item);
        let first = match &item {
            Item::Object(object) => Some(*object),
            Item::Group(name) => branches.groups[name.as_str()].first().copied(),
            Item::Heading(_) => None,
        };
        self.rows.push(Row {
            first,
            item,
            depth,
            child_count: children.len(),
            is_open,
        });
        if is_open {
            self.push_objects(children, depth + 1, branches);
        }
    }

    /// Opens or closes an item. The rows have then to be built again.
    pub fn flip(&mut self, item: &Item) {
        if !self.flipped.remove(item) {
            self.flipped.insert(item.clone());
        }
    }

    /// Opens whatever an object lies under. Returns whether the rows have to be built again.
    pub fn reveal(&mut self, object: ObjectRef, layout: &Layout) -> bool {
        let whole = object.with_handle(0);
        let mut has_opened = false;
        for parent in whole
            .carrier(layout)
            .into_iter()
            .chain((object != whole).then_some(whole))
        {
            if self.flipped.remove(&Item::Object(parent)) {
                has_opened = true;
            }
        }
        let group = object.group(layout);
        if !group.is_empty() && self.flipped.insert(Item::Group(group.to_owned())) {
            has_opened = true;
        }
        has_opened
    }

    pub fn position(&self, item: &Item) -> Option<usize> {
        self.rows.iter().position(|row| row.item == *item)
    }
}
