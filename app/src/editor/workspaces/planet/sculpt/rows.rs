//! The right panel's rows for the sculpting tool, or for the stamp or path that is selected.

use super::state::{Sculptor, edit_shape};
use super::tools::Tool;
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, icon_button};
use crate::ui::rows;
use apsis_params::{Params, Slot};
use apsis_planet::{BiomeStarter, Brush, Planet, SceneryLayer, Shape, TerrainColors};
use egui::Ui;
use lucide_icons::Icon;

/// Rows for some of a tool's numbers, leaving out those that it does not use.
fn setting_rows(ui: &mut Ui, settings: &mut dyn Params, keys: &[&str]) {
    let used: Vec<&str> = keys
        .iter()
        .copied()
        .filter(|key| settings.why_unused(key).is_none())
        .collect();
    for field in settings.fields() {
        if let Slot::Number(number) = field.slot
            && used.contains(&field.spec.key)
        {
            rows::setting(ui, field.spec, number);
        }
    }
}

impl Sculptor {
    /// `planet` is a copy of the selected one.
    pub fn rows(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, planet: &Planet) {
        if self.tool == Tool::Select
            && let Some(landform) = self.selected
            && let Some(tool) = landform.tool(&planet.shape)
        {
            let mut is_deleted = false;
            buttons::heading(ui, tool.name(), |ui| {
                is_deleted = icon_button(ui, Icon::Trash2, "Delete it").clicked();
            });
            let key = format!("planet.{}.{}", cx.selection.planet, landform.key());
            Inspector::new(cx.document).table(ui, &key, &["over_strokes", "points"]);
            if is_deleted {
                self.delete_selected(cx);
            }
            return;
        }
        buttons::heading(ui, self.tool.name(), |_| {});
        buttons::section_note(ui, self.tool.help());
        ui.push_id("tool", |ui| match self.tool {
            Tool::Select => {}
            Tool::Stamp(_) => setting_rows(ui, &mut self.stamp, &["radius", "height"]),
            Tool::Path(_) => setting_rows(ui, &mut self.path, &["width", "height"]),
            Tool::Brush(brush) => {
                setting_rows(ui, &mut self.brush, &["radius", "height", "strength"]);
                match brush {
                    Brush::Paint => self.biome_row(ui, cx, planet),
                    Brush::Plant => self.scenery_row(ui, planet, None),
                    Brush::Erase => self.scenery_row(ui, planet, Some("every kind")),
                    _ => {}
                }
            }
        });
    }

    fn biome_row(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, planet: &Planet) {
        let mut names: Vec<&str> = planet.colors.biome_names().collect();
        let count = names.len();
        if planet.colors.biomes.len() < TerrainColors::MAX_BIOMES {
            names.push("A new biome");
        }
        let current = planet.colors.biome_named(&self.brush.biome).unwrap_or(0);
        match rows::dropdown(
            ui,
            "Paints",
            "The biome that the brush lays.",
            &names,
            current,
        ) {
            Some(chosen) if chosen < count => names[chosen].clone_into(&mut self.brush.biome),
            Some(_) => {
                let index = cx.selection.planet;
                self.brush.biome = cx.document.edit("Add a biome", |scenario| {
                    scenario.layout.planets[index]
                        .planet
                        .add_biome(BiomeStarter::Painted)
                });
            }
            None => {}
        }
    }

    /// `all` is the first option, which names no kind.
    fn scenery_row(&mut self, ui: &mut Ui, planet: &Planet, all: Option<&str>) {
        let names: Vec<&str> = all
            .into_iter()
            .chain(planet.scenery.iter().map(SceneryLayer::name_or_kind))
            .collect();
        if names.is_empty() {
            return;
        }
        let current = names
            .iter()
            .rposition(|name| *name == self.brush.scenery)
            .unwrap_or(0);
        if let Some(chosen) = rows::dropdown(
            ui,
            "Scenery",
            "The kind that the brush works on.",
            &names,
            current,
        ) {
            let name = if all.is_some() && chosen == 0 {
                ""
            } else {
                names[chosen]
            };
            name.clone_into(&mut self.brush.scenery);
        }
    }

    /// How many strokes there are, with what can be done to them all.
    pub fn stroke_rows(ui: &mut Ui, cx: &mut EditorContext<'_>, planet: &Planet) {
        let strokes = &planet.shape.strokes;
        if strokes.is_empty() {
            return;
        }
        let noun = if strokes.len() == 1 {
            "stroke"
        } else {
            "strokes"
        };
        buttons::heading(ui, &format!("{} {noun}", strokes.len()), |ui| {
            if icon_button(ui, Icon::Trash2, "Delete every stroke").clicked() {
                edit_shape(cx, "Delete every stroke", |shape| {
                    shape.remove_strokes(|_| true);
                });
            }
        });
        let has_fresh_ground = strokes
            .iter()
            .any(|stroke| stroke.fresh && stroke.brush.moves_ground());
        if has_fresh_ground && planet.shape.is_weathered() {
            let help = "New strokes lie on top of the erosion, and rivers and moisture ignore them. This weathers them with the rest.";
            if buttons::wide(ui, Icon::CloudRain, "Weather the new strokes")
                .on_hover_text(help)
                .clicked()
            {
                edit_shape(cx, "Weather the new strokes", Shape::settle_strokes);
            }
        }
    }
}
