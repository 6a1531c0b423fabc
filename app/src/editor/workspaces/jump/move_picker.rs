//! The viewport's menu of the feel's moves.

use crate::ui::{buttons, theme};
use apsis_sim::{Feel, Routine};
use egui::{Popup, Ui};
use lucide_icons::Icon;

/// A column of the menu has at most this many moves, and is this many points wide.
const MAX_ROWS: usize = 13;
const COLUMN_WIDTH: f32 = 138.0;

/// Running has one entry, whose plots include stopping.
pub fn listed_name(name: &'static str) -> &'static str {
    if name == "stop" { "run" } else { name }
}

/// Returns the name of the move that has been picked.
pub fn show(ui: &mut Ui, feel: &Feel, picked: Option<&Routine>) -> Option<&'static str> {
    let label = picked.map_or("Moves".to_owned(), Routine::label);
    let button = buttons::viewport_tool(ui, Icon::PersonStanding, &label, picked.is_some())
        .on_hover_text("Pick a move to watch it on a loop, with its plots and figures");
    let mut chosen = None;
    Popup::menu(&button).show(|ui| {
        let mut routines = feel.routines();
        routines.retain(|routine| listed_name(routine.name) == routine.name);
        let rows = routines.len().div_ceil(routines.len().div_ceil(MAX_ROWS));
        ui.horizontal_top(|ui| {
            for column in routines.chunks(rows) {
                chosen = ui
                    .vertical(|ui| show_column(ui, column, picked))
                    .inner
                    .or(chosen);
            }
        });
        ui.separator();
        ui.label(theme::note("Switch on more at the right."));
    });
    chosen
}

fn show_column(
    ui: &mut Ui,
    routines: &[Routine],
    picked: Option<&Routine>,
) -> Option<&'static str> {
    ui.set_width(COLUMN_WIDTH);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut chosen = None;
    for routine in routines {
        let is_picked = picked.is_some_and(|picked| picked.name == routine.name);
        let entry = buttons::entry(ui, Icon::Play, &routine.label(), "", is_picked);
        if entry.on_hover_text(routine.how).clicked() {
            chosen = Some(routine.name);
        }
    }
    chosen
}
