//! A planet's stack of noise layers, and the rows of the one that is selected.

use crate::document::Document;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, icon_button};
use crate::ui::{fields, rows, theme};
use apsis_planet::{Heights, LayerKind, Shape};
use egui::{Color32, ColorImage, TextureHandle, Ui, vec2};
use glam::Vec3;
use lucide_icons::Icon;

#[derive(Default)]
pub struct Layers {
    selected: usize,
    /// For each layer, the shape that shows it alone, and its picture.
    pictures: Vec<Option<(Shape, TextureHandle)>>,
}

fn icon(kind: LayerKind) -> Icon {
    match kind {
        LayerKind::Smooth => Icon::Waves,
        LayerKind::Ridged => Icon::Mountain,
        LayerKind::Billow => Icon::Cloud,
        LayerKind::Terraces => Icon::Layers,
        LayerKind::Craters => Icon::CircleDot,
    }
}

fn title(shape: &Shape, index: usize) -> String {
    Some(shape.layers[index].name.clone())
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| format!("Layer {}", index + 1))
}

/// One side of a planet, from dark where it is low to light where it is high.
fn relief(shape: &Shape) -> ColorImage {
    const SIDE: usize = 40;
    let place = |index: usize| {
        (glam::vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0
    };
    let directions = (0..SIDE * SIDE).map(place).map(|at| {
        at.extend((1.0 - at.length_squared()).max(0.0).sqrt())
            .normalize_or(Vec3::Z)
    });
    let radii = Heights::new(shape).radii(&directions.collect());
    let (low, high) = radii
        .iter()
        .fold((f32::MAX, 0.0_f32), |(low, high), radius| {
            (low.min(*radius), high.max(*radius))
        });
    let pixel = |(index, radius): (usize, &f32)| {
        let grey = Color32::from_gray(30 + ((radius - low) / (high - low).max(1e-6) * 225.0) as u8);
        grey.gamma_multiply(((1.0 - place(index).length()) * SIDE as f32 / 2.0).clamp(0.0, 1.0))
    };
    ColorImage::new([SIDE; 2], radii.iter().enumerate().map(pixel).collect())
}

impl Layers {
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document, planet: usize) {
        let shape_of = |document: &Document| {
            document.scenario().layout.planets[planet]
                .planet
                .shape
                .clone()
        };
        let mut shape = shape_of(document);
        if let Some(step) = self.stack(ui, &mut shape) {
            document.edit(step, |scenario| {
                scenario.layout.planets[planet].planet.shape = shape.clone();
            });
        }
        if shape.layers.is_empty() {
            return drop(ui.label(theme::note(
                "With no layers the planet is a smooth ball. Add one above.",
            )));
        }
        ui.separator();
        if let Some(step) = self.name_and_mask(ui, &mut shape) {
            document.edit(step, |scenario| {
                scenario.layout.planets[planet].planet.shape = shape;
            });
        }
        let key = format!("planet.{planet}.layer.{}", self.selected);
        let mut rows = Inspector::new(document);
        rows.rows(
            ui,
            &key,
            &[
                "kind",
                "strength",
                "basis",
                "frequency",
                "octaves",
                "lacunarity",
                "persistence",
            ],
        );
        rows.rows(
            ui,
            &key,
            &[
                "gain",
                "steps",
                "craters",
                "crater_size",
                "rim",
                "crater_floor",
            ],
        );
        rows.rows(ui, &key, &["floor", "clamp", "warp", "seed", "offset"]);
    }

    /// A layer's line of the stack. Returns the name of the edit that it made, if any.
    fn line(&mut self, ui: &mut Ui, shape: &mut Shape, index: usize) -> Option<&'static str> {
        let mut alone = Shape {
            resolution: 2,
            radius: 1.0,
            mountains: 1.0,
            ..shape.clone()
        };
        for (other, layer) in alone.layers.iter_mut().enumerate() {
            layer.solo = other == index;
            layer.mute = false;
        }
        self.pictures[index].take_if(|(drawn, _)| *drawn != alone);
        let (_, picture) = self.pictures[index].get_or_insert_with(|| {
            (
                alone.clone(),
                ui.load_texture("layer", relief(&alone), Default::default()),
            )
        });
        let name = title(shape, index);
        let mut step = None;
        let note = shape
            .mask_of(index)
            .map(|mask| format!("on {}", title(shape, mask)))
            .unwrap_or_default();
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 26.0),
            egui::Layout::right_to_left(egui::Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let layer = &mut shape.layers[index];
                if icon_button(ui, Icon::Dices, &format!("Reroll {name}")).clicked() {
                    (layer.seed, step) = (fastrand::u32(..1000), Some("Reroll layer"));
                }
                for (switch, icon, verb, edit) in [
                    (&mut layer.mute, Icon::EyeOff, "Mute", "Mute layer"),
                    (&mut layer.solo, Icon::Focus, "Solo", "Solo layer"),
                ] {
                    if buttons::icon_toggle(ui, icon, &format!("{verb} {name}"), *switch).clicked()
                    {
                        *switch = !*switch;
                        step = Some(edit);
                    }
                }
                let entry =
                    buttons::entry(ui, icon(layer.kind), &name, &note, index == self.selected);
                let spot = egui::Rect::from_center_size(
                    entry.rect.left_center() + vec2(13.0, 0.0),
                    vec2(23.0, 23.0),
                );
                egui::Image::new(&*picture)
                    .tint(Color32::from_gray(if shape.is_heard(index) {
                        255
                    } else {
                        90
                    }))
                    .paint_at(ui, spot);
                if entry.clicked() {
                    self.selected = index;
                }
            },
        );
        step
    }

    /// Returns the name of the edit that it made to `shape`, if any.
    fn stack(&mut self, ui: &mut Ui, shape: &mut Shape) -> Option<&'static str> {
        let mut step = None;
        let count = shape.layers.len();
        self.selected = self.selected.min(count.saturating_sub(1));
        buttons::heading(ui, "Stack", |ui| {
            if ui
                .add_enabled_ui(count > 0, |ui| {
                    icon_button(ui, Icon::Trash2, "Remove the layer")
                })
                .inner
                .clicked()
            {
                shape.remove_layer(self.selected);
                step = Some("Remove layer");
                self.selected = self.selected.min(count.saturating_sub(2));
            }
            if ui
                .add_enabled_ui((1..Shape::MOST_LAYERS).contains(&count), |ui| {
                    icon_button(ui, Icon::Copy, "Duplicate the layer")
                })
                .inner
                .clicked()
            {
                shape.duplicate_layer(self.selected);
                step = Some("Duplicate layer");
                self.selected += 1;
            }
            for (icon, name, other) in [
                (Icon::ArrowDown, "Move the layer down", self.selected + 1),
                (
                    Icon::ArrowUp,
                    "Move the layer up",
                    self.selected.wrapping_sub(1),
                ),
            ] {
                if ui
                    .add_enabled_ui(other < count, |ui| icon_button(ui, icon, name))
                    .inner
                    .clicked()
                {
                    shape.layers.swap(self.selected, other);
                    step = Some("Reorder layers");
                    self.selected = other;
                }
            }
            let add = ui
                .add_enabled_ui(count < Shape::MOST_LAYERS, |ui| {
                    buttons::tab(ui, Some(Icon::Plus), "Add", false)
                })
                .inner;
            egui::Popup::menu(&add).show(|ui| {
                for (kind, name) in [
                    (LayerKind::Smooth, "Smooth layer"),
                    (LayerKind::Ridged, "Ridged layer"),
                    (LayerKind::Billow, "Billow layer"),
                    (LayerKind::Terraces, "Terraces"),
                    (LayerKind::Craters, "Craters"),
                ] {
                    if buttons::button(ui, icon(kind), name).clicked() {
                        shape.add_layer(kind);
                        step = Some("Add layer");
                        self.selected = count;
                    }
                }
            });
        });
        self.pictures.resize(shape.layers.len(), None);
        (0..shape.layers.len()).fold(step, |step, index| self.line(ui, shape, index).or(step))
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
            .chain(
                (0..shape.layers.len())
                    .filter(|mask| shape.can_mask(*mask, index))
                    .map(Some),
            )
            .collect();
        let names: Vec<_> = masks
            .iter()
            .map(|mask| mask.map_or_else(|| "none".to_owned(), |mask| title(shape, mask)))
            .collect();
        let chosen = masks
            .iter()
            .position(|mask| *mask == shape.mask_of(index))
            .unwrap_or(0);
        let help =
            "A layer that this one is multiplied by, so that it shows only where that one rises.";
        if let Some(choice) = rows::labelled(ui, "Mask", help, |ui, width| {
            fields::choice(ui, "Mask", &names, chosen, width)
        }) {
            shape.set_mask(index, masks[choice]);
            return Some("Mask");
        }
        shape.rename_layer(index, &typed.inner?);
        Some("Rename layer")
    }
}
