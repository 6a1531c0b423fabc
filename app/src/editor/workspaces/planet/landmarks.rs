//! The vents and the landmarks that an expedition puts on a planet.

use crate::document::Document;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, icon_button_if};
use apsis_params::Choice;
use apsis_sim::{PlacedPlanet, PlannedLandmark};
use egui::Ui;
use lucide_icons::Icon;

/// `index` is the planet's.
pub fn show(ui: &mut Ui, document: &mut Document, index: usize, selected: &mut usize) {
    Inspector::new(document).row(ui, &format!("planet.{index}.vents"));
    let count = document.scenario().layout.planets[index].landmarks.len();
    *selected = (*selected).min(count.saturating_sub(1));
    buttons::heading(ui, "Landmarks", |ui| {
        if icon_button_if(ui, count > 0, Icon::Trash2, "Remove this landmark").clicked() {
            document.edit("Remove a landmark", |scenario| {
                scenario.layout.planets[index].landmarks.remove(*selected);
            });
        }
        let has_room = count < PlacedPlanet::MAX_LANDMARKS;
        if icon_button_if(ui, has_room, Icon::Plus, "Add a landmark").clicked() {
            document.edit("Add a landmark", |scenario| {
                let landmarks = &mut scenario.layout.planets[index].landmarks;
                landmarks.push(PlannedLandmark::default());
            });
            *selected = count;
        }
    });
    let landmarks = &document.scenario().layout.planets[index].landmarks;
    for (row, landmark) in landmarks.iter().enumerate() {
        let name = landmark.kind.options()[landmark.kind.chosen()];
        let size = format!("{:.0} m", landmark.size);
        if buttons::entry(ui, Icon::Landmark, name, &size, row == *selected).clicked() {
            *selected = row;
        }
    }
    Inspector::new(document).table(ui, &format!("planet.{index}.landmark.{selected}"), &[]);
}
