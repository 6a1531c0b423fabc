//! A list of level objects, each with a stable id.

use crate::list_matching::match_objects;
use apsis_params::{AsSlot, List, ListChanges, Params, SharedVec, Slot, View};
use std::any::Any;
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Stays with an object through every edit, undo and redo, and is never given to another. Files hold
/// no ids, and nothing in the simulation depends on an id's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(u64);

impl ObjectId {
    /// Ids below this one stand for a position in a list.
    const FIRST_FRESH: u64 = 1 << 32;

    /// Of the start and of the goal, of which a level has no more than one.
    pub const ONLY: Self = Self(0);

    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(ObjectId::FIRST_FRESH);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone)]
struct Entry<T> {
    id: ObjectId,
    object: Arc<T>,
}

impl<T: PartialEq> Entry<T> {
    fn new(object: T) -> Self {
        Self {
            id: ObjectId::fresh(),
            object: Arc::new(object),
        }
    }

    fn has_other_values(&self, other: &Self) -> bool {
        !Arc::ptr_eq(&self.object, &other.object) && self.object != other.object
    }
}

/// It is used as a `Vec` is. A clone shares its objects, and `==` compares values and not ids.
#[derive(Clone)]
pub struct ObjectList<T> {
    entries: SharedVec<Entry<T>>,
}

impl<T> Default for ObjectList<T> {
    fn default() -> Self {
        Self {
            entries: SharedVec::default(),
        }
    }
}

impl<T: Clone + PartialEq> ObjectList<T> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        Some(&self.entries.get(index)?.object)
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        Some(Arc::make_mut(&mut self.entries.get_mut(index)?.object))
    }

    pub fn first(&self) -> Option<&T> {
        self.get(0)
    }

    pub fn last(&self) -> Option<&T> {
        self.get(self.len().checked_sub(1)?)
    }

    pub fn iter(&self) -> Iter<'_, T> {
        Iter {
            list: self,
            indices: 0..self.len(),
        }
    }

    /// Copies every object that is shared, so prefer [`Self::get_mut`] for a few.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries
            .iter_mut()
            .map(|entry| Arc::make_mut(&mut entry.object))
    }

    pub fn push(&mut self, object: T) {
        self.entries.push(Entry::new(object));
    }

    pub fn insert(&mut self, index: usize, object: T) {
        let mut entries: Vec<_> = self.entries.iter().cloned().collect();
        entries.insert(index, Entry::new(object));
        self.entries = entries.into_iter().collect();
    }

    pub fn remove(&mut self, index: usize) -> T {
        let mut entries: Vec<_> = self.entries.iter().cloned().collect();
        let removed = entries.remove(index);
        self.entries = entries.into_iter().collect();
        Arc::unwrap_or_clone(removed.object)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.entries = self
            .entries
            .iter()
            .filter(|entry| keep(&entry.object))
            .cloned()
            .collect();
    }

    pub fn reverse(&mut self) {
        self.entries = self.entries.iter().rev().cloned().collect();
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn id(&self, index: usize) -> Option<ObjectId> {
        Some(self.entries.get(index)?.id)
    }

    pub fn index_of(&self, id: ObjectId) -> Option<usize> {
        // Ids rise along a list, unless it has been reordered.
        let in_order = self.entries.binary_search_by_key(&id, |entry| entry.id);
        in_order.or_else(|| self.entries.iter().position(|entry| entry.id == id))
    }

    /// Whether it holds the same objects as another in the same order, whatever their values.
    pub fn has_same_ids(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self
                .entries
                .differences(&other.entries, |a, b| a.id != b.id)
                .next()
                .is_none()
    }

    /// The indices, within both lists, at which the values differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        self.entries
            .differences(&other.entries, Entry::has_other_values)
    }

    /// Gives each object the id of its position, so that lists which were made apart, as by a
    /// generator, correspond by position.
    pub fn number_by_position(&mut self) {
        for (index, entry) in (0..).zip(self.entries.iter_mut()) {
            entry.id = ObjectId(index);
        }
    }

    /// For a list that was read from a file, and so has no ids of its own: takes those of an earlier
    /// version.
    pub fn inherit_ids(&mut self, earlier: &Self) {
        let ours: Vec<_> = self.iter().collect();
        let theirs: Vec<_> = earlier.iter().collect();
        let sources = match_objects(&ours, &theirs);
        for (entry, source) in self.entries.iter_mut().zip(sources) {
            let Some(source) = source else { continue };
            let source = &earlier.entries[source];
            entry.id = source.id;
            if !entry.has_other_values(source) {
                entry.object = source.object.clone();
            }
        }
    }
}

#[derive(Clone)]
pub struct Iter<'a, T> {
    list: &'a ObjectList<T>,
    indices: std::ops::Range<usize>,
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        Some(&self.list[self.indices.next()?])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<'a, T: Clone + PartialEq> IntoIterator for &'a ObjectList<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<T: Clone + PartialEq> FromIterator<T> for ObjectList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(objects: I) -> Self {
        Self {
            entries: objects.into_iter().map(Entry::new).collect(),
        }
    }
}

impl<T: Clone + PartialEq, const N: usize> From<[T; N]> for ObjectList<T> {
    fn from(objects: [T; N]) -> Self {
        objects.into_iter().collect()
    }
}

impl<T: Clone + PartialEq> Extend<T> for ObjectList<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, objects: I) {
        for object in objects {
            self.push(object);
        }
    }
}

impl<T> Index<usize> for ObjectList<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.entries[index].object
    }
}

impl<T: Clone> IndexMut<usize> for ObjectList<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        Arc::make_mut(&mut self.entries[index].object)
    }
}

impl<T: Clone + PartialEq> PartialEq for ObjectList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.differences(other).next().is_none()
    }
}

impl<T: Clone + PartialEq + std::fmt::Debug> std::fmt::Debug for ObjectList<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self).finish()
    }
}

impl<T: Params + Default + Clone + PartialEq + 'static> List for ObjectList<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, index: usize) -> Option<&dyn Params> {
        Some(self.get(index)?)
    }

    fn item_mut(&mut self, index: usize) -> Option<&mut dyn Params> {
        Some(self.get_mut(index)?)
    }

    /// Each position keeps its id.
    fn reset_to_len(&mut self, count: usize) {
        let blank = |index: usize| Entry {
            id: self.id(index).unwrap_or_else(ObjectId::fresh),
            object: Arc::default(),
        };
        self.entries = (0..count).map(blank).collect();
    }

    fn rearrange(&mut self, sources: &[Option<usize>]) {
        let entry = |source: &Option<usize>| match source {
            Some(index) => self.entries[*index].clone(),
            None => Entry::new(T::default()),
        };
        self.entries = sources.iter().map(entry).collect();
    }

    /// Objects correspond by their ids.
    fn changes_since(&self, earlier: &dyn List) -> ListChanges {
        let earlier: &Self = (earlier as &dyn Any)
            .downcast_ref()
            .expect("both are versions of one list");
        if self.has_same_ids(earlier) {
            return ListChanges {
                sources: None,
                changed: self.differences(earlier).collect(),
            };
        }
        let earlier_indices: BTreeMap<_, _> = earlier
            .entries
            .iter()
            .map(|entry| entry.id)
            .zip(0..)
            .collect();
        let mut sources = Vec::new();
        let mut changed = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let source = earlier_indices.get(&entry.id).copied();
            if source.is_none_or(|source| entry.has_other_values(&earlier.entries[source])) {
                changed.push(index);
            }
            sources.push(source);
        }
        ListChanges {
            sources: Some(sources),
            changed,
        }
    }
}

impl<T: Params + Default + Clone + PartialEq + 'static> AsSlot for ObjectList<T> {
    fn as_view(&self) -> View<'_> {
        View::List(self)
    }

    fn as_slot(&mut self) -> Slot<'_> {
        Slot::List(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(list: &ObjectList<char>) -> Vec<ObjectId> {
        (0..list.len()).filter_map(|index| list.id(index)).collect()
    }

    #[test]
    fn an_id_stays_with_its_object_and_is_not_reused_after_an_undo() {
        let first: ObjectList<char> = "abcd".chars().collect();
        let mut list = first.clone();
        list.remove(0);
        list.reverse();
        list[1] = 'x';
        let places: Vec<_> = ids(&first)
            .into_iter()
            .map(|id| list.index_of(id))
            .collect();
        assert_eq!(places, [None, Some(2), Some(1), Some(0)]);

        list.push('e');
        let mut undone = first.clone();
        undone.push('e');
        assert_eq!(undone.index_of(list.id(3).unwrap()), None);
    }

    #[test]
    fn a_list_read_again_from_its_file_finds_its_objects() {
        let earlier: ObjectList<char> = "abcd".chars().collect();
        for (text, sources) in [
            ("abcd", "0123"),
            ("aXcd", "0123"),
            ("acd", "023"),
            ("abXcd", "01-23"),
            ("abcdX", "0123-"),
            ("ab", "01"),
            ("dcba", "3210"),
            ("bacd", "1023"),
            ("acX", "023"),
            ("Xabc", "-012"),
            ("aabcd", "0-123"),
            ("", ""),
        ] {
            let mut read: ObjectList<char> = text.chars().collect();
            read.inherit_ids(&earlier);
            let source = |id| {
                earlier
                    .index_of(id)
                    .map_or("-".to_owned(), |index| index.to_string())
            };
            assert_eq!(
                ids(&read).into_iter().map(source).collect::<String>(),
                sources,
                "{text}"
            );
            assert_eq!(read.iter().collect::<String>(), text);
        }
    }
}
