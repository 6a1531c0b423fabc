//! Finds any parameter of the scenario by its label, key or help.

use super::inspector::{Inspector, has_row};
use crate::document::Document;
use crate::document::objects::Query;
use crate::ui::{buttons, fields, theme};
use egui::{Id, Ui};

const MAX_RESULTS: usize = 40;

fn field_id() -> Id {
    Id::unique("search")
}

pub fn focus_field(ctx: &egui::Context) {
    ctx.memory_mut(|memory| memory.request_focus(field_id()));
}

pub fn field(ui: &mut Ui, query: &mut String) {
    fields::search(ui, field_id(), "Find a parameter", query);
}

/// The keys of the parameters in use that match every word. Those that match only by their help come last.
fn matching_keys(query: &str, document: &Document) -> Vec<String> {
    let query = Query::new(query);
    let scenario = document.scenario();
    let mut keys = Vec::new();
    let mut by_help = Vec::new();
    // Thousands of strokes would bury every other match.
    let mut searched = scenario.clone();
    for placed in searched.layout.planets.iter_mut() {
        placed.planet.shape.strokes = Default::default();
    }
    for apsis_params::Leaf { key, spec, .. } in apsis_params::leaves(&searched) {
        let name = format!("{} {key}", spec.label);
        if query.matches(&name) {
            keys.push(key);
        } else if query.matches(&format!("{name} {}", spec.help)) {
            by_help.push(key);
        }
    }
    keys.append(&mut by_help);
    keys.retain(|key| has_row(scenario, key));
    keys
}

/// Masks, scenery and strokes refer to layers, biomes and scenery by name or kind. Only the Planet
/// workspace keeps those in step.
fn is_planet_reference(key: &str) -> bool {
    let is_name = [".mask", ".name", ".biome"]
        .iter()
        .any(|suffix| key.ends_with(suffix));
    key.starts_with("planet.") && (is_name || key.contains(".scenery.") && key.ends_with(".kind"))
}

pub fn results(ui: &mut Ui, query: &str, document: &mut Document) {
    let keys = matching_keys(query, document);
    let mut inspector = Inspector::new(document);
    let mut previous_table = "";
    for key in keys.iter().take(MAX_RESULTS) {
        let table = key.rsplit_once('.').map_or("", |(table, _)| table);
        if table != previous_table {
            buttons::heading(ui, &table.replace('.', " › "), |_| {});
            previous_table = table;
        }
        ui.add_enabled_ui(!is_planet_reference(key), |ui| inspector.row(ui, key));
    }
    if keys.is_empty() {
        ui.label(theme::note("No parameter matches."));
    } else if keys.len() > MAX_RESULTS {
        let more = keys.len() - MAX_RESULTS;
        ui.label(theme::note(format!(
            "{more} more match. Add a word to narrow them."
        )));
    }
}
