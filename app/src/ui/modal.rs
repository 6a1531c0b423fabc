//! The parts that modal dialogs are made of.

use super::{buttons, theme};
use egui::text::{CCursor, CCursorRange};
use egui::{Align, Id, Key, Layout, Modifiers, TextEdit, Ui, vec2};

/// A title, some text and a row of buttons. Returns the index of the button that was pressed.
pub fn question(ui: &mut Ui, title: &str, text: &str, labels: &[&str]) -> Option<usize> {
    ui.label(theme::title(title, 16.0));
    egui::ScrollArea::vertical()
        .max_height(340.0)
        .show(ui, |ui| ui.add(egui::Label::new(text).selectable(true)));
    button_row(ui, labels, true)
}

/// Returns the index of the button that was pressed. Enter presses the first.
pub fn button_row(ui: &mut Ui, labels: &[&str], first_enabled: bool) -> Option<usize> {
    ui.add_space(6.0);
    let size = vec2(ui.available_width(), 28.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 6.0);
        let first = ui.add_enabled_ui(first_enabled, |ui| buttons::primary(ui, labels[0]));
        let entered =
            first_enabled && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let mut pressed = None;
        if first.inner.clicked() || entered {
            pressed = Some(0);
        }
        for (index, label) in labels.iter().enumerate().skip(1) {
            if ui.button(*label).clicked() {
                pressed = Some(index);
            }
        }
        pressed
    });
    row.inner
}

/// A text field that keeps the focus, and starts with its text selected. Returns whether the text changed.
pub fn focused_text_field(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let id = Id::unique(name);
    let is_first_frame = ui.ctx().read_response(id).is_none();
    let mut field = TextEdit::singleline(text)
        .id(id)
        .desired_width(f32::INFINITY)
        .margin(vec2(8.0, 6.0))
        .show(ui);
    if is_first_frame {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        field.state.cursor.set_char_range(Some(all));
        field.state.store(ui.ctx(), id);
    }
    if is_first_frame || ui.memory(|memory| memory.focused().is_none()) {
        field.response.request_focus();
    }
    field.response.response.accessible_name(name).changed()
}
