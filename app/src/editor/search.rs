//! Finding any parameter of the scenario by its name, key or help.

use crate::document::Document;
use crate::widgets::rows::Rows;
use crate::widgets::{buttons, theme};
use egui::{Id, TextEdit, Ui};
use lucide_icons::Icon;

const MOST_FOUND: usize = 40;

pub(super) fn field_id() -> Id {
    Id::unique("search")
}

pub(super) fn field(ui: &mut Ui, text: &mut String) {
    egui::Frame::new()
        .fill(theme::BACKDROP)
        .corner_radius(theme::CORNER)
        .inner_margin(egui::vec2(8.0, 1.0))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(theme::icon(Icon::Search).color(theme::WEAK));
                let field = TextEdit::singleline(text)
                    .id(field_id())
                    .frame(egui::Frame::NONE)
                    .align(egui::Align2::LEFT_CENTER)
                    .hint_text("Find a parameter");
                let response = ui
                    .add(field.desired_width(ui.available_width() - 30.0))
                    .accessible_name("Find a parameter");
                let given_up =
                    response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape));
                if ui
                    .scope_builder(
                        if text.is_empty() {
                            egui::UiBuilder::new().invisible()
                        } else {
                            egui::UiBuilder::new()
                        },
                        |ui| buttons::icon_button(ui, Icon::X, "Clear the search"),
                    )
                    .inner
                    .clicked()
                    || given_up
                {
                    text.clear();
                }
            });
        });
    ui.add_space(2.0);
}

pub(super) fn results(ui: &mut Ui, text: &str, document: &mut Document) {
    let words: Vec<_> = text.split_whitespace().map(str::to_lowercase).collect();
    let holds = |text: String| words.iter().all(|word| text.to_lowercase().contains(word));
    let mut scenario = document.scenario().clone();
    // Those that are named so come before those whose help only mentions it.
    let rank = |(key, field): (String, apsis_params::Field<'_>)| {
        let name = format!("{} {key}", field.spec.label);
        holds(format!("{name} {}", field.spec.help)).then(|| (!holds(name), key))
    };
    let mut found: Vec<_> = apsis_params::leaves(&mut scenario)
        .into_iter()
        .filter_map(rank)
        .collect();
    found.retain(|(_, key)| apsis_params::why_unused(&mut scenario, key).is_none());
    found.sort_by_key(|(by_help, _)| *by_help);

    let mut rows = Rows::new(document);
    let mut table = "";
    for (_, key) in found.iter().take(MOST_FOUND) {
        let own = key.rsplit_once('.').map_or("", |(table, _)| table);
        if std::mem::replace(&mut table, own) != own {
            buttons::heading(ui, &own.replace('.', " › "), |_| {});
        }
        // Masks and scenery name layers and biomes, so they are only edited together, in the Planet workspace.
        ui.add_enabled_ui(
            !(key.starts_with("planet.")
                && [".mask", ".name", ".biome"]
                    .iter()
                    .any(|end| key.ends_with(end))),
            |ui| rows.row(ui, key),
        );
    }
    match found.len() {
        0 => drop(ui.label(theme::note("No parameter matches."))),
        count if count > MOST_FOUND => drop(ui.label(theme::note(format!(
            "{} more match. Add a word to narrow them.",
            count - MOST_FOUND
        )))),
        _ => {}
    }
}
