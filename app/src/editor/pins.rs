//! Two feels, pinned as A and B to swap between.

use super::Studio;
use crate::widgets::theme::{GREEN, VIOLET};
use apsis_sim::Feel;
use egui::Color32;

pub const PINS: [(&str, Color32); 2] = [("A", VIOLET), ("B", GREEN)];

#[derive(Default)]
pub struct Pins {
    pub feels: [Option<Feel>; 2],
    /// The one that was last pinned or swapped in.
    last: usize,
}

impl Pins {
    pub fn pin(&mut self, index: usize, feel: Feel) {
        (self.feels[index], self.last) = (Some(feel), index);
    }

    /// The pin that a feel is equal to.
    pub fn of(&self, feel: &Feel) -> Option<usize> {
        [self.last, 1 - self.last].into_iter().find(|index| self.feels[*index].as_ref() == Some(feel))
    }
}

impl Studio {
    /// A feel that is neither pin is pinned first, so that a swap loses nothing.
    pub(super) fn swap_feels(&mut self) {
        let (pins, feel) = (&mut self.pins, &self.document.scenario().feel);
        let own = pins.of(feel).or(pins.feels.iter().position(Option::is_none)).unwrap_or(pins.last);
        pins.pin(own, feel.clone());
        match pins.feels[1 - own].clone() {
            Some(other) => {
                pins.last = 1 - own;
                self.document.edit(&format!("Swap to {}", PINS[1 - own].0), |scenario| scenario.feel = other);
            }
            None => {
                self.notices.tell(format!("Pinned as {}. Change the feel, and B swaps between the two.", PINS[own].0))
            }
        }
    }
}
