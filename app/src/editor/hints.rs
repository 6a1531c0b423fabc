//! Tips for a newcomer, shown one at a time until they are dismissed.

use super::context::EditorContext;
use crate::input::Control;
use crate::storage::SettingChange;
use crate::ui::{buttons, theme};
use apsis_sim::Outcome;
use egui::Ui;
use lucide_icons::Icon;

const HINTS: [&str; 4] = [
    "Press {jump} to jump, then drag Gravity at the top right.",
    "Missed a jump? Drag the timeline back, then drag a slider.",
    "The Planet tab reshapes the ground that you are standing on.",
    "F11 plays fullscreen, Ctrl+M opens the game's menu, F1 lists the controls.",
];

pub fn show(ui: &mut Ui, cx: &EditorContext<'_>) {
    let is_busy = cx.env.is_mouse_captured
        || cx.session.playback.is_paused()
        || cx.session.world().progress.outcome != Outcome::Running
        || cx.session.rules().layout.takes_a_seed();
    let seen = cx.env.settings.hints_seen;
    if is_busy || seen >= HINTS.len() {
        return;
    }
    buttons::banner(ui, |ui| {
        ui.label(theme::icon(Icon::Lightbulb).color(theme::ACCENT));
        let jump = cx.env.settings.bindings.get(Control::Jump).label();
        ui.label(theme::title(HINTS[seen].replace("{jump}", jump), 12.0));
        if seen + 1 < HINTS.len() && ui.button("Next").clicked() {
            cx.send(SettingChange::HintsSeen(seen + 1));
        }
        if buttons::icon_button(ui, Icon::X, "No more hints").clicked() {
            cx.send(SettingChange::HintsSeen(HINTS.len()));
        }
    });
}
