//! Runs that branch from one start, each going on from the end of another.

use crate::input_sequence::InputSequence;

pub(super) struct Run {
    pub parent: Option<usize>,
    pub inputs: InputSequence,
    /// The index of the region or the portal that it ends at.
    pub place: Option<usize>,
}

pub(super) struct RunTree {
    /// The first is the start.
    pub runs: Vec<Run>,
}

impl RunTree {
    /// Returns its index.
    pub fn add(&mut self, parent: Option<usize>, inputs: InputSequence) -> usize {
        self.runs.push(Run {
            parent,
            inputs,
            place: None,
        });
        self.runs.len() - 1
    }

    pub fn inputs(&self, run: usize) -> &InputSequence {
        &self.runs[run].inputs
    }

    /// From a run back to the start.
    pub fn ancestry(&self, run: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(run), |run| self.runs[*run].parent)
    }

    /// From the start to the end of a run.
    pub fn inputs_to(&self, run: usize) -> InputSequence {
        let chain: Vec<_> = self.ancestry(run).collect();
        let mut inputs = InputSequence::new(self.inputs(0).start.clone());
        for run in chain.into_iter().rev() {
            inputs.append(self.inputs(run));
        }
        inputs
    }
}
