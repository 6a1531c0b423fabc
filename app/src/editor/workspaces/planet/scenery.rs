//! The kinds of scenery on a planet, and the rows of the one that is selected.

use crate::document::Document;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, icon_button_if};
use crate::ui::rows;
use apsis_params::{Choice, Color};
use apsis_planet::{Planet, SceneryKind, SceneryLayer};
use egui::Ui;
use lucide_icons::Icon;

/// In the order of the kinds.
const ICONS: [Icon; 7] = [
    Icon::Mountain,
    Icon::TreeDeciduous,
    Icon::TreePine,
    Icon::TreePalm,
    Icon::Sprout,
    Icon::Umbrella,
    Icon::Gem,
];

fn planet(document: &Document, index: usize) -> &Planet {
    &document.scenario().layout.planets[index].planet
}

fn edit<R>(
    document: &mut Document,
    index: usize,
    step: &str,
    edit: impl FnOnce(&mut Vec<SceneryLayer>) -> R,
) {
    document.edit(step, |scenario| {
        edit(&mut scenario.layout.planets[index].planet.scenery)
    });
}

/// `index` is the planet's.
pub fn show(ui: &mut Ui, document: &mut Document, index: usize, selected: &mut usize) {
    let count = planet(document, index).scenery.len();
    *selected = (*selected).min(count.saturating_sub(1));
    buttons::heading(ui, "Kinds", |ui| {
        if icon_button_if(ui, count > 0, Icon::Trash2, "Remove this scenery").clicked() {
            edit(document, index, "Remove scenery", |scenery| {
                scenery.remove(*selected)
            });
        }
        if icon_button_if(
            ui,
            count < Planet::MAX_SCENERY_LAYERS,
            Icon::Plus,
            "Add scenery",
        )
        .clicked()
        {
            let trees = SceneryLayer {
                kind: SceneryKind::Tree,
                size: 3.0,
                color: Color::hex(0x3fae4a),
                ..SceneryLayer::default()
            };
            edit(document, index, "Add scenery", |scenery| {
                scenery.push(trees);
            });
            *selected = count;
        }
    });

    let planet = planet(document, index).clone();
    for (row, entry) in planet.scenery.iter().enumerate() {
        let kind = entry.kind.chosen();
        if buttons::entry(
            ui,
            ICONS[kind],
            entry.kind.options()[kind],
            &entry.biome,
            row == *selected,
        )
        .clicked()
        {
            *selected = row;
        }
    }
    let Some(entry) = planet.scenery.get(*selected) else {
        return;
    };
    Inspector::new(document).table(
        ui,
        &format!("planet.{index}.scenery.{selected}"),
        &["biome"],
    );

    let mut biomes = vec!["any"];
    biomes.extend(planet.colors.biome_names());
    let current = biomes
        .iter()
        .rposition(|name| *name == entry.biome && !name.is_empty());
    if let Some(chosen) = rows::dropdown(
        ui,
        "Biome",
        "The biome that they keep to.",
        &biomes,
        current.unwrap_or(0),
    ) {
        let biome = if chosen == 0 { "" } else { biomes[chosen] };
        edit(document, index, "Biome", |scenery| {
            biome.clone_into(&mut scenery[*selected].biome);
        });
    }
}
