//! A planet's stack of noise layers, and the rows of the one that is selected.

use crate::document::Document;
use crate::widgets::buttons::{self, icon_button};
use crate::widgets::rows::{self, Rows};
use crate::widgets::{fields, theme};
use apsis_planet::{LayerKind, Shape};
use egui::Ui;
use lucide_icons::Icon;

#[derive(Default)]
pub struct Layers {
    selected: usize,
}

fn icon(kind: LayerKind) -> Icon {
    match kind {
        LayerKind::Smooth => Icon::Waves,
        LayerKind::Ridged => Icon::Mountain,
    }
}

fn title(shape: &Shape, index: usize) -> String {
    Some(shape.layers[index].name.clone())
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| format!("Layer {}", index + 1))
}

impl Layers {
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document, planet: usize) {
        let shape_of = |document: &Document| document.scenario().layout.planets[planet].planet.shape.clone();
        let mut shape = shape_of(document);
        if let Some(step) = self.stack(ui, &mut shape) {
            document.edit(step, |scenario| scenario.layout.planets[planet].planet.shape = shape.clone());
        }
        let Some(layer) = shape.layers.get(self.selected).cloned() else {
            return drop(ui.label(theme::note("With no layers the planet is a smooth ball. Add one above.")));
        };
        ui.separator();
        if let Some(step) = self.name_and_mask(ui, &mut shape) {
            document.edit(step, |scenario| scenario.layout.planets[planet].planet.shape = shape);
        }
        let hidden: &[&str] =
            if layer.kind == LayerKind::Ridged { &["name", "mask"] } else { &["name", "mask", "gain"] };
        Rows::new(document).table(ui, &format!("planet.{planet}.layer.{}", self.selected), hidden);
    }

    /// Returns the name of the edit that it made to `shape`, if any.
    fn stack(&mut self, ui: &mut Ui, shape: &mut Shape) -> Option<&'static str> {
        let (mut step, count) = (None, shape.layers.len());
        self.selected = self.selected.min(count.saturating_sub(1));
        ui.separator();
        buttons::heading(ui, "Layers", |ui| {
            if ui.add_enabled_ui(count > 0, |ui| icon_button(ui, Icon::Trash2, "Remove the layer")).inner.clicked() {
                shape.remove_layer(self.selected);
                (step, self.selected) = (Some("Remove layer"), self.selected.min(count.saturating_sub(2)));
            }
            for (icon, name, other) in [
                (Icon::ArrowDown, "Move the layer down", self.selected + 1),
                (Icon::ArrowUp, "Move the layer up", self.selected.wrapping_sub(1)),
            ] {
                if ui.add_enabled_ui(other < count, |ui| icon_button(ui, icon, name)).inner.clicked() {
                    shape.layers.swap(self.selected, other);
                    (step, self.selected) = (Some("Reorder layers"), other);
                }
            }
            let add = ui
                .add_enabled_ui(count < Shape::MOST_LAYERS, |ui| buttons::tab(ui, Some(Icon::Plus), "Add", false))
                .inner;
            egui::Popup::menu(&add).show(|ui| {
                for (kind, name) in [(LayerKind::Smooth, "Smooth layer"), (LayerKind::Ridged, "Ridged layer")] {
                    if buttons::button(ui, icon(kind), name).clicked() {
                        shape.add_layer(kind);
                        (step, self.selected) = (Some("Add layer"), count);
                    }
                }
            });
        });
        for (index, layer) in shape.layers.iter().enumerate() {
            let note = shape.mask_of(index).map(|mask| format!("on {}", title(shape, mask))).unwrap_or_default();
            if buttons::entry(ui, icon(layer.kind), &title(shape, index), &note, index == self.selected).clicked() {
                self.selected = index;
            }
        }
        step
    }

    /// A mask names another layer, so these two rows edit the whole shape.
    fn name_and_mask(&self, ui: &mut Ui, shape: &mut Shape) -> Option<&'static str> {
        let index = self.selected;
        let typed = ui.push_id(index, |ui| {
            rows::labelled(ui, "Name", "What masks call this layer.", |ui, width| {
                fields::text(ui, "Layer name", &shape.layers[index].name, width)
            })
        });
        let masks: Vec<_> = [None]
            .into_iter()
            .chain((0..shape.layers.len()).filter(|mask| shape.can_mask(*mask, index)).map(Some))
            .collect();
        let names: Vec<_> =
            masks.iter().map(|mask| mask.map_or_else(|| "none".to_owned(), |mask| title(shape, mask))).collect();
        let chosen = masks.iter().position(|mask| *mask == shape.mask_of(index)).unwrap_or(0);
        let help = "A layer that this one is multiplied by, so that it shows only where that one rises.";
        if let Some(choice) =
            rows::labelled(ui, "Mask", help, |ui, width| fields::choice(ui, "Mask", &names, chosen, width))
        {
            shape.set_mask(index, masks[choice]);
            return Some("Mask");
        }
        shape.rename_layer(index, &typed.inner?);
        Some("Rename layer")
    }
}
