//! The parameters of the selection, and of the level.

use super::{object_rows, several};
use crate::document::defaults;
use crate::document::objects::ObjectRef;
use crate::editor::action::Action;
use crate::editor::command::Command;
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::editor::selection_edits;
use crate::ui::buttons::{self, section};
use crate::ui::{rows, theme};
use apsis_sim::Objective;
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;

/// The keys of `[game]` that are not under "More rules".
const BASIC_GAME_KEYS: [&str; 7] = [
    "objective",
    "time",
    "countdown",
    "respawn",
    "take_over",
    "enemies",
    "story",
];

pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    ui.add_space(4.0);
    match cx.selection.active() {
        Some(active) => {
            title(ui, cx, active);
            if cx.selection.only().is_some() {
                object_rows::show(ui, cx, active);
            } else {
                several::show(ui, cx, active);
            }
        }
        None if cx.session.rules().is_generated() => {
            ui.label(theme::title("This level is generated", 14.0));
            ui.label(
                "Its seed and difficulty place everything. \
                 Put a planet of your own into any slot in the Planet workspace.",
            );
        }
        None => {
            ui.label(theme::title("Nothing is selected", 14.0));
            ui.label(
                "Click something in the viewport or the list. Right-click the viewport to add \
                 to the level, or drop a model file on the window.",
            );
        }
    }
    ui.add_space(6.0);
    if !cx.session.rules().is_generated() {
        section(ui, "The whole level", true, |ui| level_rows(ui, cx));
    }
    section(ui, "The game", true, |ui| {
        let objective = cx.scenario().layout.game.objective;
        let mut inspector = Inspector::new(cx.document);
        inspector.rows(ui, "", &["game.objective", "seed", "difficulty"]);
        inspector.rows(ui, "game", &["time", "countdown", "respawn", "enemies"]);
        if objective == Objective::Turf {
            inspector.row(ui, "game.take_over");
        }
        if cx.scenario().layout.game.objective != objective {
            // It goes under the row's own name, and so is one undo step with it.
            if let Err(problems) = cx.document.edit("Objective", defaults::fill_in) {
                cx.send(Command::warn(problems));
            }
        }
        for warning in defaults::warnings(cx.scenario()) {
            ui.label(theme::note(warning).color(theme::AMBER));
        }
    });
    if cx.session.rules().is_generated() {
        section(ui, "The stages", false, |ui| {
            Inspector::new(cx.document).table(ui, "expedition", &[]);
        });
    }
    section(ui, "More rules", false, |ui| {
        Inspector::new(cx.document).table(ui, "game", &BASIC_GAME_KEYS);
    });
}

fn level_rows(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    Inspector::new(cx.document).table(ui, "level", &[]);
    let has_water = cx.scenario().layout.water.is_some();
    if rows::labelled(
        ui,
        "Water",
        "Endless flat water. Falling in is a fall.",
        |ui, _| buttons::switch(ui, "Water", has_water).clicked(),
    ) {
        cx.document.edit("Water", |scenario| {
            scenario.layout.water = (!has_water).then(Default::default);
        });
    }
    Inspector::new(cx.document).row(ui, "water.height");
}

fn title(ui: &mut Ui, cx: &mut EditorContext<'_>, active: ObjectRef) {
    ui.horizontal(|ui| {
        let icon = match cx.selection.only() {
            Some(_) => active.icon(&cx.scenario().layout),
            None => Icon::Boxes,
        };
        ui.label(theme::icon(icon).color(theme::ACCENT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for action in [Action::Delete, Action::Duplicate, Action::Frame] {
                cx.action_button(ui, action);
            }
            let name = selection_edits::describe(cx);
            buttons::fitted_text(
                ui,
                ui.available_rect_before_wrap(),
                &name,
                theme::strong_font(14.0),
                theme::BRIGHT,
            );
        });
    });
}
