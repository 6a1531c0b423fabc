//! The rows of `[staging]`, with a button that previews each moment.

use crate::editor::command::CameraCommand;
use crate::editor::context::EditorContext;
use crate::editor::inspector::{Inspector, has_row};
use crate::ui::{buttons, theme};
use apsis_present::cutscene::Moment;
use apsis_sim::{Objective, PlanetLine, Staging};
use egui::Ui;
use lucide_icons::Icon;

/// Returns the moment that is to be previewed, if one was asked for.
pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>) -> Option<Moment> {
    let rules = cx.session.rules();
    let is_ready = (0..rules.stage_count()).all(|stage| rules.is_ready(stage));
    let mut previewed = None;
    let mut has_any = false;
    for moment in Moment::ALL {
        let layout = &cx.scenario().layout;
        let name = moment.name();
        let can_happen = match moment {
            Moment::Finish => layout.game.objective == Objective::Course && layout.goal.is_some(),
            _ => layout.unused_in_staging(name).is_none(),
        };
        if !can_happen {
            continue;
        }
        has_any = true;
        let can_preview = is_ready && moment.length(&layout.staging) > 0.0;
        buttons::heading(ui, &format!("The {name}"), |ui| {
            let tip = format!("Preview the {name}");
            if buttons::icon_button_if(ui, can_preview, Icon::Play, &tip).clicked() {
                previewed = Some(moment);
            }
        });
        let keys = [name, &format!("{name}_title"), &format!("{name}_caption")];
        Inspector::new(cx.document).rows(ui, "staging", &keys);
    }
    if !has_any {
        ui.label(theme::note(
            "A goal, a wreck or a boss gives a level moments to stage.",
        ));
    }
    if has_row(cx.scenario(), "staging.line") {
        planet_lines(ui, cx);
    }
    if previewed.is_some() {
        cx.send(CameraCommand::Attach);
    }
    previewed
}

fn planet_lines(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    let count = cx.scenario().layout.staging.lines.len();
    buttons::heading(ui, "Lines about planets", |ui| {
        let has_room = count < Staging::MAX_LINES;
        if buttons::icon_button_if(ui, has_room, Icon::Plus, "Add a line").clicked() {
            cx.document.edit("Add a line", |scenario| {
                scenario.layout.staging.lines.push(PlanetLine::default());
            });
        }
        if buttons::icon_button_if(ui, count > 0, Icon::Minus, "Remove the last line").clicked() {
            cx.document.edit("Remove a line", |scenario| {
                scenario.layout.staging.lines.pop();
            });
        }
    });
    for index in 0..count {
        Inspector::new(cx.document).table(ui, &format!("staging.line.{index}"), &[]);
    }
}
