//! The menu that writes the selected planet to a file.

use crate::base::builtin::PRESETS;
use crate::document::PresetSlot;
use crate::editor::command::{Command, Export};
use crate::editor::context::EditorContext;
use apsis_files::{MAX_MAP_WIDTH, export_maps, export_planet};
use egui::Ui;

/// A label, an extension, and what the file holds.
const MESH_FORMATS: [(&str, &str, &str); 2] = [
    (
        "As a GLB mesh…",
        "glb",
        "Textured terrain, water and scenery",
    ),
    (
        "As an OBJ mesh…",
        "obj",
        "Terrain and water, with vertex colours",
    ),
];

pub fn menu(ui: &mut Ui, cx: &EditorContext<'_>) {
    let index = cx.selection.planet;
    let Some(placed) = cx.scenario().layout.planets.get(index) else {
        return;
    };
    let name = cx
        .document
        .preset_name(PresetSlot::Planet(index))
        .unwrap_or("planet");
    for (label, extension, contents) in MESH_FORMATS {
        if ui.button(label).on_hover_text(contents).clicked() {
            let planet = placed.planet.clone();
            let scenery = cx.session.meshes().scenery_prototypes(&planet);
            let export = Export::new(name, extension, move |path| {
                export_planet(&planet, &scenery, path, &PRESETS)
            });
            cx.send(Command::Export(export));
        }
    }
    for width in [MAX_MAP_WIDTH / 4, MAX_MAP_WIDTH] {
        let button = ui.button(format!("As maps, {width} wide…"));
        if button
            .on_hover_text("Height, colour and normal maps, and water and biome masks, in a folder")
            .clicked()
        {
            let planet = placed.planet.clone();
            let export = Export::new(format!("{name} maps"), "", move |folder| {
                export_maps(&planet, folder, width).map(drop)
            });
            cx.send(Command::Export(export));
        }
    }
}
