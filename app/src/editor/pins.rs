//! Two feels, pinned as A and B to swap between.

use super::Studio;
use crate::document::{NamedFeel, Place};
use crate::store::Loaded;
use crate::widgets::theme::{GREEN, VIOLET};
use apsis_sim::Feel;
use egui::Color32;

pub const PINS: [(&str, Color32); 2] = [("A", VIOLET), ("B", GREEN)];

#[derive(Clone)]
struct Pin {
    named: NamedFeel,
    /// The file that it was applied from.
    source: Option<Loaded>,
}

#[derive(Default)]
pub struct Pins {
    pins: [Option<Pin>; 2],
    /// The one that was last pinned or swapped in.
    last: usize,
}

impl Pins {
    pub fn feels(&self) -> [Option<&Feel>; 2] {
        self.pins
            .each_ref()
            .map(|pin| pin.as_ref().map(|pin| &pin.named.feel))
    }

    /// The pin that a feel is equal to.
    pub fn of(&self, feel: &Feel) -> Option<usize> {
        [self.last, 1 - self.last]
            .into_iter()
            .find(|index| self.feels()[*index] == Some(feel))
    }

    pub(super) fn rename_preset(&mut self, old: &str, new: &str) {
        for pin in self
            .pins
            .iter_mut()
            .flatten()
            .filter(|pin| pin.named.name.as_deref() == Some(old))
        {
            pin.named.name = Some(new.to_owned());
        }
    }
}

impl Studio {
    pub(super) fn pin_feel(&mut self, index: usize) {
        let source = self.files.sources.get(&Place::Feel).cloned();
        self.pins.pins[index] = Some(Pin {
            named: self.document.named_feel(),
            source,
        });
        self.pins.last = index;
    }

    /// A feel that is neither pin is pinned first, so that a swap loses nothing.
    pub(super) fn swap_feels(&mut self) {
        let pins = &self.pins;
        let slot = pins
            .of(&self.document.scenario().feel)
            .or(pins.pins.iter().position(Option::is_none));
        let own = slot.unwrap_or(pins.last);
        // A preset that was only picked can be picked again, so it pushes no pin out.
        if slot.is_some() || !matches!(self.document.origin(Place::Feel), (Some(_), false)) {
            self.pin_feel(own);
        }
        let Some(Pin { named, source }) = self.pins.pins[1 - own].clone() else {
            return self.notices.tell(format!(
                "Pinned as {}. Change the feel, and B swaps between the two.",
                PINS[own].0
            ));
        };
        self.pins.last = 1 - own;
        self.document
            .put_feel(&format!("Swap to {}", PINS[1 - own].0), named);
        self.files.sources.remove(&Place::Feel);
        self.files
            .sources
            .extend(source.map(|source| (Place::Feel, source)));
    }
}
