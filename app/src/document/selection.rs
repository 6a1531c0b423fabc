//! What the user has picked or is pointing at, which every panel shares.

use super::objects::ObjectRef;
use apsis_sim::Layout;
use indexmap::IndexSet;
use std::collections::HashSet;
use std::sync::Arc;

/// Past this many objects, it is quicker to list a level's than to look for each in it.
const FEW_OBJECTS: usize = 64;

#[derive(Clone, Copy)]
struct RowLink {
    previous: ObjectRef,
    object: ObjectRef,
}

#[derive(Clone, Default)]
pub struct Selection {
    /// What the Level workspace edits, in the order in which it was selected.
    objects: Arc<IndexSet<ObjectRef>>,
    /// The layout in which they were last all found.
    found_in: Option<Layout>,
    /// The object that was last added after another, or copied from it.
    last_in_row: Option<RowLink>,
    /// What is typed in the search box of the list. Select all then takes only what it finds.
    pub query: String,
    /// Its name is being typed in the list.
    pub is_renaming: bool,
    /// The index of the planet that the Planet workspace edits.
    pub planet: usize,
    /// The tick under the pointer, in the timeline.
    pub hovered_tick: Option<u32>,
}

impl Selection {
    /// A change of the selection makes a new set, so its address tells whether there has been one.
    pub fn objects(&self) -> &Arc<IndexSet<ObjectRef>> {
        &self.objects
    }

    pub fn to_vec(&self) -> Vec<ObjectRef> {
        self.objects.iter().copied().collect()
    }

    /// The last to be selected, whose values the inspector shows.
    pub fn active(&self) -> Option<ObjectRef> {
        self.objects.last().copied()
    }

    /// The selected object, if there is just one.
    pub fn only(&self) -> Option<ObjectRef> {
        self.active().filter(|_| self.objects.len() == 1)
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn contains(&self, object: ObjectRef) -> bool {
        self.objects.contains(&object)
    }

    pub fn contains_all(&self, objects: &[ObjectRef]) -> bool {
        objects.iter().all(|object| self.contains(*object))
    }

    /// In place of what was selected.
    pub fn select(&mut self, objects: impl IntoIterator<Item = ObjectRef>) {
        self.objects = Arc::new(objects.into_iter().collect());
        self.found_in = None;
        self.is_renaming = false;
    }

    pub fn add(&mut self, objects: &[ObjectRef]) {
        self.remove(objects);
        let kept = self.to_vec();
        self.select(kept.into_iter().chain(objects.iter().copied()));
    }

    pub fn remove(&mut self, objects: &[ObjectRef]) {
        let removed: HashSet<_> = objects.iter().collect();
        let mut kept = self.to_vec();
        kept.retain(|object| !removed.contains(object));
        self.select(kept);
    }

    /// Adds them, unless all of them are selected already, in which case it removes them.
    pub fn toggle(&mut self, objects: &[ObjectRef]) {
        if self.contains_all(objects) {
            self.remove(objects);
        } else {
            self.add(objects);
        }
    }

    /// What comes before an object in a row, which a new one continues.
    pub fn previous_in_row(&self, object: ObjectRef, layout: &Layout) -> Option<ObjectRef> {
        match self.last_in_row {
            Some(link) if link.object == object && link.previous.exists(layout) => {
                Some(link.previous)
            }
            _ if self.objects.len() > 1 => None,
            _ => object.predecessor(layout),
        }
    }

    /// Call after adding an object after `previous`, and selecting it.
    pub fn continue_row(&mut self, previous: ObjectRef) {
        if let Some(object) = self.active()
            && object != previous
            && object.kind == previous.kind
            && object.handle == 0
            && previous.handle == 0
        {
            self.last_in_row = Some(RowLink { previous, object });
        }
    }

    /// Lets go of whatever an edit or an undo has removed.
    pub fn retain_existing(&mut self, layout: &Layout) {
        self.planet = self.planet.min(layout.planets.len().saturating_sub(1));
        let mut kept = self.to_vec();
        if kept.len() <= FEW_OBJECTS {
            kept.retain(|object| object.exists(layout));
        } else if !self
            .found_in
            .as_ref()
            .is_some_and(|found_in| found_in.has_same_ids(layout))
        {
            let all: HashSet<_> = ObjectRef::all(layout).into_iter().collect();
            kept.retain(|object| all.contains(object));
        }
        if kept.len() < self.objects.len() {
            self.select(kept);
        }
        self.found_in = (self.objects.len() > FEW_OBJECTS).then(|| layout.clone());
    }
}
