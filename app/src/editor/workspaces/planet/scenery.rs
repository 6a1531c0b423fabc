//! The kinds of scenery on a planet, and the rows of the one that is selected.

use crate::document::Document;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, icon_button};
use crate::ui::{fields, rows};
use apsis_params::{Choice, Color};
use apsis_planet::{Growth, GrowthKind, Planet};
use egui::Ui;
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, document: &mut Document, index: usize, selected: &mut usize) {
    let planet = document.scenario().layout.planets[index].planet.clone();
    let mut scenery = planet.scenery.clone();
    let mut step = None;
    *selected = (*selected).min(scenery.len().saturating_sub(1));
    buttons::heading(ui, "Kinds", |ui| {
        if ui
            .add_enabled_ui(!scenery.is_empty(), |ui| {
                icon_button(ui, Icon::Trash2, "Remove this scenery")
            })
            .inner
            .clicked()
        {
            scenery.remove(*selected);
            step = Some("Remove scenery");
        }
        if ui
            .add_enabled_ui(scenery.len() < Planet::MOST_GROWTHS, |ui| {
                icon_button(ui, Icon::Plus, "Add scenery")
            })
            .inner
            .clicked()
        {
            *selected = scenery.len();
            step = Some("Add scenery");
            scenery.push(Growth {
                kind: GrowthKind::Tree,
                size: 3.0,
                color: Color::hex(0x3fae4a),
                ..Growth::default()
            });
        }
    });
    for (place, growth) in scenery.iter().enumerate() {
        let icon = [
            Icon::Mountain,
            Icon::TreeDeciduous,
            Icon::TreePine,
            Icon::TreePalm,
            Icon::Sprout,
            Icon::Umbrella,
            Icon::Gem,
        ][growth.kind.chosen()];
        if buttons::entry(
            ui,
            icon,
            growth.kind.options()[growth.kind.chosen()],
            &growth.biome,
            place == *selected,
        )
        .clicked()
        {
            *selected = place;
        }
    }
    if let Some(growth) = scenery.get_mut(*selected).filter(|_| step.is_none()) {
        Inspector::new(document).table(
            ui,
            &format!("planet.{index}.scenery.{selected}"),
            &["biome"],
        );
        let names: Vec<_> = ["any"]
            .into_iter()
            .chain(planet.paintwork.biome_names())
            .collect();
        let chosen = names
            .iter()
            .rposition(|name| *name == growth.biome && !name.is_empty())
            .unwrap_or(0);
        if let Some(choice) =
            rows::labelled(ui, "Biome", "The biome that they keep to.", |ui, width| {
                fields::choice(ui, "Biome", &names, chosen, width)
            })
        {
            growth.biome = if choice == 0 { "" } else { names[choice] }.to_owned();
            step = Some("Biome");
        }
    }
    if let Some(step) = step {
        document.edit(step, |scenario| {
            scenario.layout.planets[index]
                .planet
                .scenery
                .clone_from(&scenery);
        });
    }
}
