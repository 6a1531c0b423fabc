//! Where a gamepad is among the rows of a dialog, over its buttons.

use crate::ui::modal::{focus_ring, pad_steps};
use egui::{Key, Modifiers, Response, Ui};

#[derive(Default)]
pub struct RowCursor {
    /// `None` while it is on the buttons.
    pub row: Option<usize>,
    /// How many rows have been shown in this frame.
    row_count: usize,
    has_moved: bool,
    is_pressed: bool,
}

impl RowCursor {
    /// Call before the first row. Up and down wrap round by way of the buttons, and left or right goes to those.
    pub fn begin_frame(&mut self, ui: &Ui) {
        let buttons = std::mem::take(&mut self.row_count);
        let steps = pad_steps(ui, Key::ArrowUp, Key::ArrowDown);
        let place = self.row.unwrap_or(buttons) as isize + steps;
        let place = place.rem_euclid(buttons as isize + 1) as usize;
        let is_leaving = pad_steps(ui, Key::ArrowLeft, Key::ArrowRight) != 0;
        self.row = (place != buttons && !is_leaving).then_some(place);
        self.has_moved = steps != 0;
        self.is_pressed = self.row.is_some()
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    }

    /// Call for each row in turn. Returns whether the gamepad has chosen it.
    pub fn visit(&mut self, ui: &Ui, response: &Response) -> bool {
        let is_here = self.row == Some(self.row_count);
        self.row_count += 1;
        if is_here {
            focus_ring(ui, response.rect);
            if self.has_moved {
                response.scroll_to_me(None);
            }
        }
        is_here && self.is_pressed
    }
}
