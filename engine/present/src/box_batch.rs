//! Static batching of a large level's still boxes, so that a frame does no work for each of them.
//!
//! A box that is edited is hidden in the batch and drawn on its own, as the broad phase keeps it
//! outside its tree. So a drag leaves the batch as it is.

use apsis_scene::{Instance, Solids, StaticBatch};
use apsis_sim::{Block, Level, ObjectList, PaintSurface, SharedVec, Solid};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A level of no more boxes than this has no batch, since drawing each on its own takes microseconds.
const SMALL_LEVEL: usize = 256;
/// The most boxes that are hidden before the batch is built again. Each can cost two draw calls.
const MAX_HIDDEN: usize = 64;

/// All that is drawn of one block.
pub(crate) struct BlockInstances {
    pub body: Instance,
    pub underside: Option<Instance>,
}

impl BlockInstances {
    pub fn into_parts(self) -> impl Iterator<Item = Instance> {
        std::iter::once(self.body).chain(self.underside)
    }
}

#[derive(Clone, Default)]
pub(crate) struct BoxBatch {
    /// As of the last update.
    blocks: ObjectList<Block>,
    /// As of the last update. An instance holds its box's index among these.
    paint_surfaces: SharedVec<PaintSurface>,
    /// As of the last update.
    look: Solids,
    instances: Arc<[Instance]>,
    /// The index of the box of each instance, in order.
    batched: Vec<usize>,
    /// The indices of the boxes that are always drawn on their own, in order.
    left_out: Vec<usize>,
    /// Whether the boxes that are tagged as hidden were left undrawn. `None` if there were none.
    hides_objects: Option<bool>,
    /// The indices of the boxes whose instances are out of date.
    edited: BTreeSet<usize>,
}

impl BoxBatch {
    /// Follows a level. `instance_of` makes the instances of the box at an index, unless that is hidden.
    /// `affected` has the indices of the boxes that look different because others were edited.
    pub fn update(
        &mut self,
        level: &Level,
        look: &Solids,
        hides_objects: bool,
        affected: Vec<usize>,
        instance_of: impl FnMut(usize) -> Option<BlockInstances>,
    ) {
        let blocks = &level.layout().blocks;
        let paint_surfaces = &level.paint_surfaces().all;
        let has_same_indices =
            blocks.len() == self.blocks.len() && self.has_same_paint_indices(paint_surfaces);
        if has_same_indices {
            for index in blocks.differences(&self.blocks).chain(affected) {
                if self.left_out.binary_search(&index).is_err() {
                    self.edited.insert(index);
                }
            }
        }
        if !has_same_indices
            || *look != self.look
            || self.edited.len() > MAX_HIDDEN
            || self.hides_objects == Some(!hides_objects)
        {
            self.rebuild(level, instance_of);
            let has_hidden = blocks.iter().any(|block| block.tags.hidden);
            self.hides_objects = has_hidden.then_some(hides_objects);
        }
        self.blocks = blocks.clone();
        self.look = look.clone();
        self.paint_surfaces = paint_surfaces.clone();
    }

    /// Without the boxes at the indices in `animated`.
    pub fn static_batch(&self, animated: &BTreeSet<usize>) -> StaticBatch {
        let instance_indices = |block: &usize| {
            let first = self.batched.partition_point(|other| other < block);
            first..self.batched.partition_point(|other| other <= block)
        };
        StaticBatch {
            instances: self.instances.clone(),
            hidden: self
                .edited
                .union(animated)
                .flat_map(instance_indices)
                .collect(),
        }
    }

    /// The indices of the boxes that the batch does not draw.
    pub fn unbatched(&self) -> impl Iterator<Item = usize> {
        self.left_out.iter().chain(&self.edited).copied()
    }

    fn has_same_paint_indices(&self, surfaces: &SharedVec<PaintSurface>) -> bool {
        let mut changed = surfaces.differences(&self.paint_surfaces, |a, b| a.solid != b.solid);
        surfaces.len() == self.paint_surfaces.len() && changed.next().is_none()
    }

    fn rebuild(
        &mut self,
        level: &Level,
        mut instance_of: impl FnMut(usize) -> Option<BlockInstances>,
    ) {
        let count = level.layout().blocks.len();
        let mut instances = Vec::new();
        self.batched.clear();
        self.left_out.clear();
        self.edited.clear();
        for index in 0..count {
            if count > SMALL_LEVEL && !level.is_moving(Solid::Block(index)) {
                let Some(drawn) = instance_of(index) else {
                    continue;
                };
                // A transparent box has to be sorted among everything else that is transparent.
                if drawn.body.opacity >= 1.0 {
                    instances.extend(drawn.into_parts());
                    self.batched.resize(instances.len(), index);
                    continue;
                }
            }
            self.left_out.push(index);
        }
        self.instances = instances.into();
    }
}
