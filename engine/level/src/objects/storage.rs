//! Where a layout keeps the objects of one kind, whatever the kind.

use super::definition::LevelObject;
use super::player::Player;
use crate::object_list::{ObjectId, ObjectList};
use std::collections::BTreeSet;

/// A list of objects, an optional one, or the player's start.
pub trait ObjectStorage {
    fn count(&self) -> usize;
    fn object(&self, index: usize) -> Option<&dyn LevelObject>;
    fn object_mut(&mut self, index: usize) -> Option<&mut dyn LevelObject>;

    /// Adds an object with its defaults. Returns its index, which where there can be only one is that one's.
    fn add(&mut self) -> usize;

    /// Adds a copy of one of another's objects, and returns its index. `None` if there is no room for it.
    fn add_copy(&mut self, _source: &Self, _index: usize) -> Option<usize>
    where
        Self: Sized,
    {
        None
    }

    /// The start cannot be deleted.
    fn delete(&mut self, indices: &BTreeSet<usize>);

    fn id_at(&self, index: usize) -> Option<ObjectId> {
        (index < self.count()).then_some(ObjectId::ONLY)
    }

    fn find(&self, id: ObjectId) -> Option<usize> {
        (self.id_at(0) == Some(id)).then_some(0)
    }

    /// See [`ObjectList::has_same_ids`].
    fn has_ids_of(&self, other: &Self) -> bool
    where
        Self: Sized,
    {
        self.count() == other.count()
    }

    /// The indices, within both, of the objects that may have other values than another's.
    fn edited_since(&self, other: &Self) -> Vec<usize>
    where
        Self: Sized,
    {
        (0..self.count().min(other.count())).collect()
    }

    /// See [`ObjectList::inherit_ids`].
    fn take_ids_from(&mut self, _earlier: &Self)
    where
        Self: Sized,
    {
    }

    /// See [`ObjectList::number_by_position`].
    fn take_positional_ids(&mut self) {}
}

impl<T: LevelObject + Clone + Default + PartialEq> ObjectStorage for ObjectList<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn object(&self, index: usize) -> Option<&dyn LevelObject> {
        Some(self.get(index)?)
    }

    fn object_mut(&mut self, index: usize) -> Option<&mut dyn LevelObject> {
        Some(self.get_mut(index)?)
    }

    fn add(&mut self) -> usize {
        self.push(T::default());
        self.len() - 1
    }

    fn add_copy(&mut self, source: &Self, index: usize) -> Option<usize> {
        self.push(source.get(index)?.clone());
        Some(self.len() - 1)
    }

    fn delete(&mut self, indices: &BTreeSet<usize>) {
        let mut next = 0;
        self.retain(|_| {
            next += 1;
            !indices.contains(&(next - 1))
        });
    }

    fn id_at(&self, index: usize) -> Option<ObjectId> {
        self.id(index)
    }

    fn find(&self, id: ObjectId) -> Option<usize> {
        self.index_of(id)
    }

    fn has_ids_of(&self, other: &Self) -> bool {
        self.has_same_ids(other)
    }

    fn edited_since(&self, other: &Self) -> Vec<usize> {
        self.differences(other).collect()
    }

    fn take_ids_from(&mut self, earlier: &Self) {
        self.inherit_ids(earlier);
    }

    fn take_positional_ids(&mut self) {
        self.number_by_position();
    }
}

impl<T: LevelObject + Clone + Default> ObjectStorage for Option<T> {
    fn count(&self) -> usize {
        usize::from(self.is_some())
    }

    fn object(&self, index: usize) -> Option<&dyn LevelObject> {
        Some(self.as_slice().get(index)?)
    }

    fn object_mut(&mut self, index: usize) -> Option<&mut dyn LevelObject> {
        Some(self.as_mut_slice().get_mut(index)?)
    }

    fn add(&mut self) -> usize {
        self.get_or_insert_default();
        0
    }

    fn add_copy(&mut self, source: &Self, _index: usize) -> Option<usize> {
        if self.is_some() {
            return None;
        }
        *self = Some(source.clone()?);
        Some(0)
    }

    fn delete(&mut self, indices: &BTreeSet<usize>) {
        self.take_if(|_| indices.contains(&0));
    }
}

impl ObjectStorage for Player {
    fn count(&self) -> usize {
        1
    }

    fn object(&self, index: usize) -> Option<&dyn LevelObject> {
        (index == 0).then_some(self)
    }

    fn object_mut(&mut self, index: usize) -> Option<&mut dyn LevelObject> {
        (index == 0).then_some(self)
    }

    fn add(&mut self) -> usize {
        0
    }

    fn delete(&mut self, _indices: &BTreeSet<usize>) {}
}
