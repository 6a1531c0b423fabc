//! A persistent vector: copies share their items until one is changed.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Items in a leaf, and leaves in a branch.
const FANOUT: usize = 32;
const BRANCH_ITEMS: usize = FANOUT * FANOUT;

type Leaf<T> = Arc<[T]>;
type Branch<T> = Arc<[Leaf<T>]>;

/// A tree of three levels, filled from the left. A clone copies one pointer, and changing an item
/// copies one node of each level. Two versions are compared without looking inside shared nodes, which
/// is what makes an edit cost what it changed.
#[derive(Clone)]
pub struct SharedVec<T> {
    branches: Arc<[Branch<T>]>,
    len: usize,
}

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self {
            branches: Arc::default(),
            len: 0,
        }
    }
}

impl<T> SharedVec<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.branches
            .get(index / BRANCH_ITEMS)?
            .get(index / FANOUT % FANOUT)?
            .get(index % FANOUT)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.branches
            .iter()
            .flat_map(|branch| branch.iter())
            .flat_map(|leaf| leaf.iter())
    }

    /// Whether one is an unchanged copy of the other.
    pub fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.branches, &other.branches)
    }

    /// The indices, within both, at which `differ` holds. It is not asked about shared items.
    pub fn differences<'a>(
        &'a self,
        other: &'a Self,
        differ: impl Fn(&T, &T) -> bool + 'a,
    ) -> impl Iterator<Item = usize> + 'a {
        unshared(&self.branches, &other.branches, 0)
            .flat_map(|(index, ours, theirs)| unshared(ours, theirs, index * FANOUT))
            .flat_map(|(index, ours, theirs)| {
                (index * FANOUT..).zip(ours.iter().zip(theirs.iter()))
            })
            .filter(move |(_, (ours, theirs))| differ(ours, theirs))
            .map(|(index, _)| index)
    }

    /// The index of the item with this key, in a vector that is sorted by it.
    pub fn binary_search_by_key<K: Ord>(&self, wanted: &K, key: impl Fn(&T) -> K) -> Option<usize> {
        let mut low = 0;
        let mut high = self.len;
        while low < high {
            let middle = low.midpoint(high);
            match key(&self[middle]).cmp(wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

/// The pairs of nodes that are not one node, numbered from `first`.
fn unshared<'a, N>(
    ours: &'a [Arc<[N]>],
    theirs: &'a [Arc<[N]>],
    first: usize,
) -> impl Iterator<Item = (usize, &'a [N], &'a [N])> {
    (first..)
        .zip(ours.iter().zip(theirs))
        .filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs))
        .map(|(index, (ours, theirs))| (index, &**ours, &**theirs))
}

fn append<N: Clone>(node: &mut Arc<[N]>, child: N) {
    *node = node.iter().cloned().chain([child]).collect();
}

impl<T: Clone> SharedVec<T> {
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if index >= self.len {
            return None;
        }
        let branch = &mut Arc::make_mut(&mut self.branches)[index / BRANCH_ITEMS];
        let leaf = &mut Arc::make_mut(branch)[index / FANOUT % FANOUT];
        Some(&mut Arc::make_mut(leaf)[index % FANOUT])
    }

    /// Copies every node that is shared.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        Arc::make_mut(&mut self.branches)
            .iter_mut()
            .flat_map(|branch| Arc::make_mut(branch).iter_mut())
            .flat_map(|leaf| Arc::make_mut(leaf).iter_mut())
    }

    pub fn push(&mut self, item: T) {
        if self.len.is_multiple_of(BRANCH_ITEMS) {
            append(&mut self.branches, Branch::default());
        }
        let branch = &mut Arc::make_mut(&mut self.branches)[self.len / BRANCH_ITEMS];
        if self.len.is_multiple_of(FANOUT) {
            append(branch, Leaf::default());
        }
        append(&mut Arc::make_mut(branch)[self.len / FANOUT % FANOUT], item);
        self.len += 1;
    }
}

impl<T: Clone> FromIterator<T> for SharedVec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items: Vec<T> = items.into_iter().collect();
        let branch = |items: &[T]| items.chunks(FANOUT).map(Leaf::from).collect::<Branch<T>>();
        Self {
            branches: items.chunks(BRANCH_ITEMS).map(branch).collect(),
            len: items.len(),
        }
    }
}

impl<T> Index<usize> for SharedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.branches[index / BRANCH_ITEMS][index / FANOUT % FANOUT][index % FANOUT]
    }
}

impl<T: Clone> IndexMut<usize> for SharedVec<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.get_mut(index).expect("the index is within the vector")
    }
}

impl<T: PartialEq> PartialEq for SharedVec<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.differences(other, T::ne).next().is_none()
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for SharedVec<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    #[test]
    fn it_holds_what_a_vec_would_and_leaves_its_copies_alone() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut plain: Vec<u32> = (0..1000).collect();
        let mut shared: SharedVec<u32> = plain.iter().copied().collect();
        for _ in 0..400 {
            let plain_before = plain.clone();
            let shared_before = shared.clone();
            for _ in 0..random.usize(..8) {
                let index = random.usize(..plain.len());
                plain[index] += 1;
                shared[index] += 1;
                plain.push(7);
                shared.push(7);
            }
            assert!(shared.iter().eq(&plain) && shared_before.iter().eq(&plain_before));
            let changed =
                (0..plain_before.len()).filter(|index| plain[*index] != plain_before[*index]);
            assert!(shared.differences(&shared_before, u32::ne).eq(changed));
            assert_eq!(shared.get(plain.len()), None);
        }
        assert!(plain.len() > 2 * BRANCH_ITEMS);
    }

    #[test]
    fn one_change_among_many_is_found_by_looking_at_one_leaf() {
        let before: SharedVec<u32> = (0..20_000).collect();
        let mut after = before.clone();
        after[12_345] = 0;
        let compared = Cell::new(0);
        let differ = |a: &u32, b: &u32| {
            compared.set(compared.get() + 1);
            a != b
        };
        assert_eq!(
            after.differences(&before, differ).collect::<Vec<_>>(),
            [12_345]
        );
        assert_eq!(compared.get(), FANOUT);
    }
}
