//! The editor's own messages over the viewport.

use super::action::Action;
use super::command::Command;
use super::context::EditorContext;
use super::status::SuspendedRun;
use crate::ui::{buttons, theme};
use egui::{Rect, Ui, UiBuilder};
use lucide_icons::Icon;

const MAX_SHADER_ERRORS: usize = 2;

pub fn suspended_run(ui: &mut Ui, cx: &EditorContext<'_>, run: &SuspendedRun) {
    buttons::banner(ui, |ui| {
        let state = if run.is_over { "over" } else { "waiting" };
        ui.label(theme::icon(Icon::Gamepad2).color(theme::ACCENT));
        ui.label(theme::title(
            format!("Your run of “{}” is {state}", run.name),
            12.0,
        ));
        if !run.is_over && buttons::primary(ui, "Resume").clicked() {
            cx.send(Action::ResumeRun);
        }
        if ui.button("Save a recording…").clicked() {
            cx.send(Command::SaveSuspendedRun);
        }
        if buttons::icon_button(ui, Icon::X, "Leave the run").clicked() {
            cx.send(Command::DiscardSuspendedRun);
        }
    });
}

pub fn shader_errors(ui: &mut Ui, cx: &EditorContext<'_>) {
    let width = ui.max_rect().width();
    for error in cx.env.shaders.errors.values().take(MAX_SHADER_ERRORS) {
        let text = format!("{error}\nThe last version that worked is still in use.");
        buttons::warning_banner(ui, text, theme::RED, theme::font(12.0), width);
    }
}

pub fn paused(ui: &mut Ui, view: Rect, cx: &EditorContext<'_>) {
    let session = cx.session;
    if !session.playback.is_paused() || session.camera.is_free || session.timeline().is_rewound() {
        return;
    }
    // The HUD has the top for its clock and its compass.
    let bottom = view.with_min_y(view.bottom() - 76.0);
    let mut ui = ui.new_child(UiBuilder::new().id_salt("paused").max_rect(bottom));
    buttons::banner(&mut ui, |ui| {
        ui.label(theme::title("Paused: move or jump to resume", 12.0));
    });
}
