//! A few words for a newcomer, one at a time, until they are dismissed.

use super::Studio;
use crate::widgets::{buttons, theme};
use crate::workspaces::Tab;
use egui::Ui;
use lucide_icons::Icon;

const HINTS: [&str; 4] = [
    "Press Space to jump, then drag Gravity at the top right.",
    "Missed a jump? Drag the timeline back, then drag a slider.",
    "The Planet tab reshapes the ground that you are standing on.",
    "F11 plays fullscreen, Ctrl+M opens the game's menu, F1 lists the controls.",
];

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    let is_quiet = studio.tab == Tab::Jump
        && !studio.mouse.captured
        && !studio.game.is_paused()
        && !studio.game.rules().layout.takes_a_seed();
    let seen = studio.settings.hints_seen;
    let Some(hint) = HINTS.get(seen).filter(|_| is_quiet) else {
        return;
    };
    buttons::banner(ui, |ui| {
        ui.label(theme::icon(Icon::Lightbulb).color(theme::ACCENT));
        ui.label(theme::title(*hint, 12.0));
        if seen + 1 < HINTS.len() && ui.button("Next").clicked() {
            studio.settings.hints_seen += 1;
        }
        if buttons::icon_button(ui, Icon::X, "No more hints").clicked() {
            studio.settings.hints_seen = HINTS.len();
        }
    });
    if studio.settings.hints_seen != seen {
        studio.save_settings();
    }
}
