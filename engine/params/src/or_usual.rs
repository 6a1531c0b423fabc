//! A choice that may be left to something else.

use crate::reflect::{AsSlot, Choice, Slot, View};

const USUAL: &str = "usual";

/// One of the options of `T`, or `usual`, which is the default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrUsual<T>(pub Option<T>);

impl<T> Default for OrUsual<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy + PartialEq> OrUsual<T> {
    pub fn or(self, usual: T) -> T {
        self.0.unwrap_or(usual)
    }

    /// Leaves it to the usual value if it is set to that.
    pub fn unset_if(&mut self, usual: T) {
        if self.0 == Some(usual) {
            self.0 = None;
        }
    }
}

impl<T: Choice + Default> Choice for OrUsual<T> {
    fn options(&self) -> Vec<&'static str> {
        let mut options = T::default().options();
        options.insert(0, USUAL);
        options
    }

    fn chosen(&self) -> usize {
        self.0.as_ref().map_or(0, |choice| choice.chosen() + 1)
    }

    fn choose(&mut self, index: usize) {
        match index.checked_sub(1) {
            Some(index) => self.0.get_or_insert_default().choose(index),
            None => self.0 = None,
        }
    }
}

impl<T: Choice + Default> AsSlot for OrUsual<T> {
    fn as_view(&self) -> View<'_> {
        View::Choice(self)
    }

    fn as_slot(&mut self) -> Slot<'_> {
        Slot::Choice(self)
    }
}
