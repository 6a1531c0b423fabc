//! The rows of a planet's climate, with buttons that add the biomes that most climates want.

use crate::document::Document;
use crate::editor::inspector::Inspector;
use crate::ui::buttons;
use apsis_planet::{BiomeStarter, TerrainColors};
use egui::Ui;
use lucide_icons::Icon;

/// `index` is the planet's.
pub fn show(ui: &mut Ui, document: &mut Document, index: usize) {
    Inspector::new(document).table(ui, &format!("planet.{index}.climate"), &[]);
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
