//! The parts that modal dialogs are made of.

use super::{buttons, theme};
use egui::text::{CCursor, CCursorRange};
use egui::{Align, Event, Id, Key, Layout, Modifiers, Rect, StrokeKind, TextEdit, Ui, vec2};

/// A title, some text and a row of buttons. Returns the index of the button that was pressed.
pub fn question(ui: &mut Ui, title: &str, text: &str, labels: &[&str]) -> Option<usize> {
    ui.label(theme::title(title, 16.0));
    egui::ScrollArea::vertical()
        .max_height(340.0)
        .show(ui, |ui| ui.add(egui::Label::new(text).selectable(true)));
    button_row(ui, labels, true)
}

/// Returns the index of the button that was pressed. Enter presses the first, or the one that a
/// gamepad has moved to.
pub fn button_row(ui: &mut Ui, labels: &[&str], first_enabled: bool) -> Option<usize> {
    ui.add_space(6.0);
    let cursor = button_cursor(ui, labels);
    let size = vec2(ui.available_width(), 28.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 6.0);
        let mut pressed = None;
        for (index, label) in labels.iter().enumerate() {
            let response = if index == 0 {
                ui.add_enabled_ui(first_enabled, |ui| buttons::primary(ui, label))
                    .inner
            } else {
                ui.button(*label)
            };
            if cursor == Some(index) {
                focus_ring(ui, response.rect.expand(2.0));
            }
            let is_entered = cursor.unwrap_or(0) == index
                && response.enabled()
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            if response.clicked() || is_entered {
                pressed = Some(index);
            }
        }
        pressed
    });
    row.inner
}

/// The button that a gamepad has moved to. It is forgotten once the row has not been shown.
fn button_cursor(ui: &Ui, labels: &[&str]) -> Option<usize> {
    let id = Id::unique(labels);
    let frame = ui.ctx().cumulative_frame_nr();
    let stored: Option<(u64, Option<usize>)> = ui.data(|data| data.get_temp(id));
    let mut cursor = stored.and_then(|(shown, cursor)| cursor.filter(|_| shown + 1 >= frame));
    // The first button is at the right.
    let steps = pad_steps(ui, Key::ArrowRight, Key::ArrowLeft);
    if steps != 0 {
        let moved = cursor.unwrap_or(0).saturating_add_signed(steps);
        cursor = Some(moved.min(labels.len() - 1));
    }
    ui.data_mut(|data| data.insert_temp(id, (frame, cursor)));
    cursor
}

/// A gamepad's presses of `on`, less those of `back`. The keys that it stands in for have no physical key.
pub fn pad_steps(ui: &Ui, back: Key, on: Key) -> isize {
    let step = |event: &Event| match event {
        Event::Key {
            key,
            physical_key: None,
            pressed: true,
            ..
        } => isize::from(*key == on) - isize::from(*key == back),
        _ => 0,
    };
    ui.input(|input| input.events.iter().map(step).sum())
}

/// Marks what a gamepad is on.
pub fn focus_ring(ui: &Ui, rect: Rect) {
    let stroke = (2.0, theme::BRIGHT);
    ui.painter()
        .rect_stroke(rect, theme::CORNER, stroke, StrokeKind::Inside);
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
