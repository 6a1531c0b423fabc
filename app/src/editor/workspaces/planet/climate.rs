//! The rows of a planet's climate, and of the ranges of it that biomes and scenery keep to.

use crate::document::Document;
use crate::editor::inspector::Inspector;
use crate::ui::{buttons, rows, theme};
use apsis_params::Value;
use apsis_planet::{BiomeStarter, ClimateRange, TerrainColors};
use egui::Ui;
use lucide_icons::Icon;

/// In °C, where each end of the range of temperatures starts when it is given a limit.
const FIRST_LIMITS: [(&str, f32); 2] = [("coldest", 0.0), ("warmest", 25.0)];

/// `index` is the planet's.
pub fn show(ui: &mut Ui, document: &mut Document, index: usize) {
    Inspector::new(document).table(ui, &format!("planet.{index}.climate"), &[]);
    Inspector::new(document).table(ui, &format!("planet.{index}.ice"), &[]);
    let planet = &document.scenario().layout.planets[index].planet;
    if !planet.shape.climate.on || planet.colors.biomes.len() == TerrainColors::MAX_BIOMES {
        return;
    }
    buttons::heading(ui, "Add a biome", |_| {});
    ui.horizontal(|ui| {
        for (starter, icon, name, help) in [
            (
                BiomeStarter::Forest,
                Icon::Trees,
                "Forest",
                "Adds a biome with trees in the wet, mild lowlands.",
            ),
            (
                BiomeStarter::Desert,
                Icon::Sun,
                "Desert",
                "Adds a biome with cacti where it is hot and dry.",
            ),
            (
                BiomeStarter::Snow,
                Icon::Snowflake,
                "Snow",
                "Adds a white biome wherever it freezes.",
            ),
        ] {
            let button = buttons::button(ui, icon, name)
                .accessible_name(format!("Add {}", name.to_lowercase()));
            if button.on_hover_text(help).clicked() {
                document.edit("Add a biome", |scenario| {
                    scenario.layout.planets[index].planet.add_biome(starter)
                });
            }
        }
    });
}

/// The rows of a biome's or a scenery's range, if the planet with this index has a climate.
pub fn range_rows(ui: &mut Ui, document: &mut Document, index: usize, table: &str) {
    if !document.scenario().layout.planets[index]
        .planet
        .shape
        .climate
        .on
    {
        return;
    }
    for (end, first_limit) in FIRST_LIMITS {
        temperature_row(ui, document, table, end, first_limit);
    }
    Inspector::new(document).rows(ui, table, &["driest", "wettest"]);
}

/// One end of a table's range of temperatures: a switch, and while that is on, the limit.
fn temperature_row(ui: &mut Ui, document: &mut Document, table: &str, end: &str, first_limit: f32) {
    let key = apsis_params::join(table, end);
    let open = apsis_params::get(&ClimateRange::default(), end).and_then(|field| field.value());
    let Some(field) = apsis_params::get(document.scenario(), &key) else {
        return;
    };
    let spec = field.spec;
    let limit = field.value().filter(|value| Some(value) != open.as_ref());
    let row = ui.push_id(&key, |ui| {
        rows::labelled(ui, spec.label, spec.help, |ui, width| {
            let switch = buttons::switch(ui, &format!("Limit the {end}"), limit.is_some());
            let Some(limit) = &limit else {
                ui.label(theme::note("No limit"));
                return switch.clicked().then_some(Value::Number(first_limit));
            };
            let width = width - switch.rect.width() - ui.spacing().item_spacing.x;
            let edited = rows::value_editor(ui, spec, limit, &[], &[], width);
            if switch.clicked() { open } else { edited }
        })
    });
    if let Some(value) = row.inner {
        document.edit(spec.label, |scenario| {
            if let Some(mut field) = apsis_params::find(scenario, &key) {
                field.slot.set(value);
            }
        });
    }
}
