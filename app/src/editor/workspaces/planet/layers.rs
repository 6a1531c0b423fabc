//! A planet's stack of layers, and the rows of the one that is selected.
//!
//! The widgets edit a copy of the shape, and return the name of the undo step if they changed it.

use crate::document::Document;
use crate::editor::command::{Command, CommandQueue, HeightMapTarget};
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, icon_button_if, icon_toggle};
use crate::ui::{fields, rows, theme};
use apsis_planet::{HeightField, Layer, LayerImage, LayerKind, Shape};
use egui::{Align, Color32, ColorImage, Layout, Rect, TextureHandle, Ui, vec2};
use glam::Vec3;
use lucide_icons::Icon;

const PREVIEW_PIXELS: usize = 40;
const NEW_LAYERS: [(LayerKind, &str); 5] = [
    (LayerKind::Smooth, "Smooth layer"),
    (LayerKind::Ridged, "Ridged layer"),
    (LayerKind::Billow, "Billow layer"),
    (LayerKind::Terraces, "Terraces"),
    (LayerKind::Craters, "Craters"),
];
/// In the order of their rows, after the kind and its file. Those that a layer's kind does not use have none.
const LAYER_KEYS: &[&str] = &[
    "strength",
    "basis",
    "frequency",
    "octaves",
    "lacunarity",
    "persistence",
    "gain",
    "steps",
    "craters",
    "crater_size",
    "rim",
    "crater_floor",
    "floor",
    "clamp",
    "warp",
    "seed",
    "offset",
];

#[derive(Default)]
pub struct LayerStack {
    selected: usize,
    /// One for each layer.
    previews: Vec<Option<Preview>>,
}

#[derive(Clone)]
struct Preview {
    /// The shape that shows the layer alone.
    shape: Shape,
    texture: TextureHandle,
}

fn icon(kind: LayerKind) -> Icon {
    match kind {
        LayerKind::Smooth => Icon::Waves,
        LayerKind::Ridged => Icon::Mountain,
        LayerKind::Billow => Icon::Cloud,
        LayerKind::Terraces => Icon::Layers,
        LayerKind::Craters => Icon::CircleDot,
        LayerKind::Image => Icon::Image,
    }
}

fn layer_name(shape: &Shape, index: usize) -> String {
    let name = &shape.layers[index].name;
    if name.is_empty() {
        format!("Layer {}", index + 1)
    } else {
        name.clone()
    }
}

/// One side of a planet, from dark where it is low to light where it is high.
fn height_image(shape: &Shape) -> ColorImage {
    let side = PREVIEW_PIXELS as f32;
    let on_disc = |index: usize| {
        (glam::vec2(
            (index % PREVIEW_PIXELS) as f32,
            (index / PREVIEW_PIXELS) as f32,
        ) + 0.5)
            / side
            * 2.0
            - 1.0
    };
    let directions = (0..PREVIEW_PIXELS * PREVIEW_PIXELS).map(on_disc).map(|at| {
        let depth = (1.0 - at.length_squared()).max(0.0).sqrt();
        Vec3::new(at.x, -at.y, depth).normalize_or(Vec3::Z)
    });
    let radii = HeightField::new(shape).radii(&directions.collect());
    let lowest = radii.iter().copied().fold(f32::MAX, f32::min);
    let highest = radii.iter().copied().fold(0.0, f32::max);
    let mut pixels = Vec::new();
    for (index, radius) in radii.iter().enumerate() {
        let height = (radius - lowest) / (highest - lowest).max(1e-6);
        // The rim fades out over one pixel.
        let coverage = ((1.0 - on_disc(index).length()) * side / 2.0).clamp(0.0, 1.0);
        pixels.push(Color32::from_gray(30 + (height * 225.0) as u8).gamma_multiply(coverage));
    }
    ColorImage::new([PREVIEW_PIXELS; 2], pixels)
}

/// An image layer's file, and what it holds. Returns whether the user asked to choose another.
fn file_rows(ui: &mut Ui, layer: &Layer) -> bool {
    let help = "An equirectangular height map. Black counts 0 and white 1.";
    let is_clicked = rows::file(ui, "Choose the height map", help, &layer.path);
    let status = match &layer.image {
        LayerImage::None => theme::note("Flat until it has a file"),
        LayerImage::Loaded(map) => {
            theme::note(format!("{} × {} pixels", map.width(), map.height()))
        }
        LayerImage::Failed(_) => theme::note("Flat, as it did not load").color(theme::AMBER),
    };
    rows::labelled(ui, "", "", |ui, _| {
        let label = ui.add(egui::Label::new(status).truncate());
        if let LayerImage::Failed(reason) = &layer.image {
            label.on_hover_text(format!("{}: {reason}", layer.path));
        }
    });
    is_clicked
}

impl LayerStack {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        commands: &CommandQueue,
        planet: usize,
    ) {
        let choose_file = |layer| {
            commands.send(Command::ChooseHeightMap(HeightMapTarget { planet, layer }));
        };
        let mut shape = document.scenario().layout.planets[planet]
            .planet
            .shape
            .clone();
        let mut commit = |step: &str, shape: &Shape| {
            document.edit(step, |scenario| {
                scenario.layout.planets[planet].planet.shape = shape.clone();
            });
        };
        if let Some(step) = self.stack(ui, &mut shape, &|| choose_file(None)) {
            commit(step, &shape);
        }
        if shape.layers.is_empty() {
            ui.label(theme::note(
                "With no layers the planet is a smooth ball. Add one above.",
            ));
            return;
        }
        ui.separator();
        if let Some(step) = self.name_and_mask(ui, &mut shape) {
            commit(step, &shape);
        }
        let key = format!("planet.{planet}.layer.{}", self.selected);
        Inspector::new(document).rows(ui, &key, &["kind"]);
        let layer = &shape.layers[self.selected];
        if layer.kind == LayerKind::Image && file_rows(ui, layer) {
            choose_file(Some(self.selected));
        }
        Inspector::new(document).rows(ui, &key, LAYER_KEYS);
    }

    fn stack(&mut self, ui: &mut Ui, shape: &mut Shape, import: &dyn Fn()) -> Option<&'static str> {
        // An imported height map joins the stack between frames.
        if let Some([.., new]) = shape.layers.get(self.previews.len()..)
            && new.kind == LayerKind::Image
        {
            self.selected = shape.layers.len() - 1;
        }
        self.selected = self.selected.min(shape.layers.len().saturating_sub(1));
        let mut step = None;
        buttons::heading(ui, "Stack", |ui| {
            step = self.stack_buttons(ui, shape, import);
        });
        self.previews.resize(shape.layers.len(), None);
        for index in 0..shape.layers.len() {
            let size = vec2(ui.available_width(), 26.0);
            let row =
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    self.layer_row(ui, shape, index)
                });
            step = row.inner.or(step);
        }
        step
    }

    /// They are laid out from the right.
    fn stack_buttons(
        &mut self,
        ui: &mut Ui,
        shape: &mut Shape,
        import: &dyn Fn(),
    ) -> Option<&'static str> {
        let count = shape.layers.len();
        let has_room = count < Shape::MAX_LAYERS;
        let mut step = None;
        if icon_button_if(ui, count > 0, Icon::Trash2, "Remove the layer").clicked() {
            shape.remove_layer(self.selected);
            self.selected = self.selected.min(count.saturating_sub(2));
            step = Some("Remove layer");
        }
        if icon_button_if(ui, count > 0 && has_room, Icon::Copy, "Duplicate the layer").clicked() {
            shape.duplicate_layer(self.selected);
            self.selected += 1;
            step = Some("Duplicate layer");
        }
        if icon_button_if(
            ui,
            self.selected + 1 < count,
            Icon::ArrowDown,
            "Move the layer down",
        )
        .clicked()
        {
            shape.layers.swap(self.selected, self.selected + 1);
            self.selected += 1;
            step = Some("Reorder layers");
        }
        if icon_button_if(ui, self.selected > 0, Icon::ArrowUp, "Move the layer up").clicked() {
            shape.layers.swap(self.selected, self.selected - 1);
            self.selected -= 1;
            step = Some("Reorder layers");
        }
        let add = ui.add_enabled_ui(has_room, |ui| {
            buttons::tab(ui, Some(Icon::Plus), "Add", false)
        });
        egui::Popup::menu(&add.inner).show(|ui| {
            for (kind, label) in NEW_LAYERS {
                if buttons::button(ui, icon(kind), label).clicked() {
                    shape.add_layer(kind);
                    self.selected = count;
                    step = Some("Add layer");
                }
            }
            if buttons::button(ui, icon(LayerKind::Image), "Height map…").clicked() {
                import();
            }
        });
        step
    }

    /// It is laid out from the right.
    fn layer_row(&mut self, ui: &mut Ui, shape: &mut Shape, index: usize) -> Option<&'static str> {
        let name = layer_name(shape, index);
        let note = match shape.mask_of(index) {
            Some(mask) => format!("on {}", layer_name(shape, mask)),
            None => String::new(),
        };
        let layer = &mut shape.layers[index];
        let mut step = None;
        ui.spacing_mut().item_spacing.x = 0.0;
        let uses_seed = apsis_params::why_unused(layer, "seed").is_none();
        if icon_button_if(ui, uses_seed, Icon::Dices, &format!("Reroll {name}")).clicked() {
            layer.seed = fastrand::u32(..1000);
            step = Some("Reroll layer");
        }
        if icon_toggle(ui, Icon::EyeOff, &format!("Mute {name}"), layer.mute).clicked() {
            layer.mute = !layer.mute;
            step = Some("Mute layer");
        }
        if icon_toggle(ui, Icon::Focus, &format!("Solo {name}"), layer.solo).clicked() {
            layer.solo = !layer.solo;
            step = Some("Solo layer");
        }
        let entry = buttons::entry(ui, icon(layer.kind), &name, &note, index == self.selected);
        if entry.clicked() {
            self.selected = index;
        }
        let over_icon =
            Rect::from_center_size(entry.rect.left_center() + vec2(13.0, 0.0), vec2(23.0, 23.0));
        let brightness = if shape.is_layer_active(index) {
            255
        } else {
            90
        };
        egui::Image::new(self.preview(ui, shape, index))
            .tint(Color32::from_gray(brightness))
            .paint_at(ui, over_icon);
        step
    }

    fn preview(&mut self, ui: &Ui, shape: &Shape, index: usize) -> &TextureHandle {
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
        let cached = &mut self.previews[index];
        cached.take_if(|preview| preview.shape != alone);
        let preview = cached.get_or_insert_with(|| Preview {
            texture: ui.load_texture("layer", height_image(&alone), Default::default()),
            shape: alone,
        });
        &preview.texture
    }

    /// A mask refers to another layer by name, so these two rows edit the whole shape.
    fn name_and_mask(&self, ui: &mut Ui, shape: &mut Shape) -> Option<&'static str> {
        let index = self.selected;
        let typed = ui.push_id(index, |ui| {
            rows::labelled(ui, "Name", "What masks call this layer.", |ui, width| {
                fields::text(ui, "Layer name", &shape.layers[index].name, width)
            })
        });
        let mut masks = vec![None];
        let mut names = vec!["none".to_owned()];
        for mask in 0..shape.layers.len() {
            if shape.can_mask(mask, index) {
                masks.push(Some(mask));
                names.push(layer_name(shape, mask));
            }
        }
        let current = masks.iter().position(|mask| *mask == shape.mask_of(index));
        let help = "A layer that this one is multiplied by, \
                    so that it shows only where that one rises.";
        if let Some(chosen) = rows::dropdown(ui, "Mask", help, &names, current.unwrap_or(0)) {
            shape.set_mask(index, masks[chosen]);
            return Some("Mask");
        }
        shape.rename_layer(index, &typed.inner?);
        Some("Rename layer")
    }
}
