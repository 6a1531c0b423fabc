//! Two feels, pinned as A and B to swap between.

use crate::document::NamedFeel;
use crate::storage::LoadedPreset;
use crate::ui::theme::{GREEN, VIOLET};
use apsis_sim::Feel;
use egui::Color32;

/// The name and the colour of each pin.
pub const PIN_LABELS: [(&str, Color32); 2] = [("A", VIOLET), ("B", GREEN)];

#[derive(Clone)]
pub struct Pin {
    pub named: NamedFeel,
    /// The file that it was applied from.
    pub source: Option<LoadedPreset>,
}

#[derive(Default)]
pub struct PinnedFeels {
    pins: [Option<Pin>; 2],
    /// The index of the one that was last pinned or swapped in.
    latest: usize,
}

impl PinnedFeels {
    pub fn feel(&self, index: usize) -> Option<&Feel> {
        self.pins[index].as_ref().map(|pin| &pin.named.feel)
    }

    pub fn count(&self) -> usize {
        self.pins.iter().flatten().count()
    }

    /// The pin that a feel is equal to.
    pub fn index_of(&self, feel: &Feel) -> Option<usize> {
        [self.latest, 1 - self.latest]
            .into_iter()
            .find(|index| self.feel(*index) == Some(feel))
    }

    /// With both pinned, the index and the feel of the one that a swap from `current` would go to.
    pub fn other_than(&self, current: &Feel) -> Option<(usize, &Feel)> {
        let other = 1 - self.index_of(current).unwrap_or(self.latest);
        self.feel(1 - other)?;
        Some((other, self.feel(other)?))
    }

    pub fn set(&mut self, index: usize, pin: Pin) {
        self.pins[index] = Some(pin);
        self.latest = index;
    }

    /// Pins the `current` feel, so that the swap loses nothing, and returns the index of the other pin.
    ///
    /// An unedited preset can be picked again, so it does not push an older pin out.
    pub fn swap(&mut self, current: Pin, is_unedited_preset: bool) -> usize {
        let equal = self.index_of(&current.named.feel);
        let equal_or_empty = equal.or(self.pins.iter().position(Option::is_none));
        let index = equal_or_empty.unwrap_or(self.latest);
        if equal_or_empty.is_some() || !is_unedited_preset {
            self.set(index, current);
        }
        let other = 1 - index;
        if self.pins[other].is_some() {
            self.latest = other;
        }
        other
    }

    pub fn get(&self, index: usize) -> Option<&Pin> {
        self.pins[index].as_ref()
    }

    pub fn on_preset_renamed(&mut self, old: &str, new: &str) {
        for pin in self.pins.iter_mut().flatten() {
            if pin.named.name.as_deref() == Some(old) {
                pin.named.name = Some(new.to_owned());
            }
        }
    }
}
