//! How far each of a level's beacons has been lit.

use apsis_level::{Layout, ObjectKind};
use serde::Serialize;

/// One for each of the layout's beacons.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Beacons(pub(crate) Vec<BeaconState>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct BeaconState {
    /// From 0 to 1.
    pub completion: f32,
    /// The tick at which it was lit.
    pub lit_at: Option<u32>,
    /// The player is at work on it.
    pub is_active: bool,
    /// For how many ticks they have been, in all.
    pub(crate) active_ticks: u32,
}

impl Beacons {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self(vec![BeaconState::default(); layout.beacons.len()])
    }

    pub fn get(&self, index: usize) -> BeaconState {
        self.0.get(index).copied().unwrap_or_default()
    }

    /// The indices of those that have yet to be lit.
    pub fn unlit(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|index| self.0[*index].lit_at.is_none())
    }

    pub(crate) fn carry_over(&mut self, before: &Layout, after: &Layout) {
        let earlier = std::mem::replace(self, Self::new(after));
        for (index, state) in earlier.0.into_iter().enumerate() {
            if let Some(index) = after.index_after_edit(before, ObjectKind::Beacon, index) {
                self.0[index] = state;
            }
        }
    }
}
