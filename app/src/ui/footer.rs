//! A row that stays at the foot of a scrolling panel, however long the list above it is.

use super::theme::{LINE, PANEL};
use egui::{Rect, Sense, Ui, UiBuilder, vec2};

/// A wide button, and the gap above it.
const HEIGHT: f32 = 34.0;
const GAP: f32 = 8.0;

/// Call it last inside a scroll area.
pub fn footer(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    // This lets the end of the list scroll clear of it.
    let (_, reserved) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let bottom = ui.clip_rect().bottom();
    let rect = Rect::from_x_y_ranges(reserved.x_range(), bottom - HEIGHT..=bottom);
    // What has scrolled under it must not get the pointer.
    ui.interact(rect, ui.make_persistent_id("footer"), Sense::CLICK);
    ui.painter().rect_filled(rect, 0, PANEL);
    ui.painter().hline(rect.x_range(), rect.top(), (1.0, LINE));
    let inside = UiBuilder::new()
        .id_salt("footer contents")
        .max_rect(rect.with_min_y(rect.top() + GAP));
    contents(&mut ui.new_child(inside));
}
