//! The kinds of scenery on a planet, and the rows of the one that is selected.

use super::climate;
use crate::document::Document;
use crate::editor::command::{Command, CommandQueue, SceneryTarget};
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, icon_button_if};
use crate::ui::{fields, rows};
use apsis_params::{Choice, Color};
use apsis_planet::{Planet, SceneryKind, SceneryLayer};
use egui::Ui;
use lucide_icons::Icon;

/// In the order of the kinds.
const ICONS: [Icon; 8] = [
    Icon::Mountain,
    Icon::TreeDeciduous,
    Icon::TreePine,
    Icon::TreePalm,
    Icon::Sprout,
    Icon::Umbrella,
    Icon::Gem,
    Icon::Shapes,
];
/// The keys that have rows of their own.
const OWN_ROWS: &[&str] = &[
    "name", "kind", "path", "biome", "coldest", "warmest", "driest", "wettest",
];

fn planet(document: &Document, index: usize) -> &Planet {
    &document.scenario().layout.planets[index].planet
}

fn edit(document: &mut Document, index: usize, step: &str, edit: impl FnOnce(&mut Planet)) {
    document.edit(step, |scenario| {
        edit(&mut scenario.layout.planets[index].planet);
    });
}

/// `index` is the planet's.
pub fn show(
    ui: &mut Ui,
    document: &mut Document,
    commands: &CommandQueue,
    index: usize,
    selected: &mut usize,
) {
    list(ui, document, index, selected);
    let Some(layer) = planet(document, index).scenery.get(*selected).cloned() else {
        return;
    };
    let target = SceneryTarget {
        planet: index,
        layer: *selected,
    };
    let key = format!("planet.{index}.scenery.{selected}");
    ui.separator();
    ui.push_id(&key, |ui| name_and_kind(ui, document, target, &layer));
    let help =
        "The GLB, glTF or OBJ file. It is scaled to the size, and stands on its lowest point.";
    if layer.kind == SceneryKind::Model
        && rows::file(ui, "Choose the scenery's model", help, &layer.path)
    {
        commands.send(Command::ChooseSceneryModel(target));
    }
    Inspector::new(document).table(ui, &key, OWN_ROWS);
    biome_row(ui, document, target, &layer);
    climate::range_rows(ui, document, index, &key);
}

fn list(ui: &mut Ui, document: &mut Document, index: usize, selected: &mut usize) {
    let count = planet(document, index).scenery.len();
    *selected = (*selected).min(count.saturating_sub(1));
    buttons::heading(ui, "Kinds", |ui| {
        if icon_button_if(ui, count > 0, Icon::Trash2, "Remove this scenery").clicked() {
            edit(document, index, "Remove scenery", |planet| {
                planet.remove_scenery(*selected);
            });
            *selected = (*selected).min(count.saturating_sub(2));
        }
        let has_room = count < Planet::MAX_SCENERY_LAYERS;
        if icon_button_if(ui, has_room, Icon::Plus, "Add scenery").clicked() {
            let trees = SceneryLayer {
                kind: SceneryKind::Tree,
                solid: true,
                size: 3.0,
                color: Color::hex(0x3fae4a),
                ..SceneryLayer::default()
            };
            edit(document, index, "Add scenery", |planet| {
                planet.add_scenery(trees);
            });
            *selected = count;
        }
    });
    for (row, layer) in planet(document, index).scenery.iter().enumerate() {
        let icon = ICONS[layer.kind.chosen()];
        let lacks_file = layer.kind == SceneryKind::Model && layer.path.is_empty();
        let note = if lacks_file { "no file" } else { &layer.biome };
        if buttons::entry(ui, icon, layer.name_or_kind(), note, row == *selected).clicked() {
            *selected = row;
        }
    }
}

/// Strokes refer to scenery by its name or its kind, so these two rows edit the whole planet.
fn name_and_kind(
    ui: &mut Ui,
    document: &mut Document,
    target: SceneryTarget,
    layer: &SceneryLayer,
) {
    let typed = rows::labelled(ui, "Name", "What the brushes call it.", |ui, width| {
        fields::text(ui, "Scenery name", layer.name_or_kind(), width)
    });
    if let Some(name) = typed.filter(|name| name != layer.name_or_kind()) {
        edit(document, target.planet, "Rename scenery", |planet| {
            planet.rename_scenery(target.layer, &name);
        });
    }
    let mut kind = layer.kind;
    let help = "A built-in shape, or a model of your own.";
    if let Some(chosen) = rows::dropdown(ui, "Kind", help, &kind.options(), kind.chosen()) {
        kind.choose(chosen);
        edit(document, target.planet, "Kind", |planet| {
            planet.set_scenery_kind(target.layer, kind);
        });
    }
}

fn biome_row(ui: &mut Ui, document: &mut Document, target: SceneryTarget, layer: &SceneryLayer) {
    let mut biomes = vec!["any"];
    biomes.extend(planet(document, target.planet).colors.biome_names());
    let current = biomes
        .iter()
        .rposition(|name| *name == layer.biome && !name.is_empty());
    let help = "The biome that they keep to.";
    if let Some(chosen) = rows::dropdown(ui, "Biome", help, &biomes, current.unwrap_or(0)) {
        let biome = if chosen == 0 { "" } else { biomes[chosen] }.to_owned();
        edit(document, target.planet, "Biome", |planet| {
            planet.scenery[target.layer].biome = biome;
        });
    }
}
