//! Ways to find a planet: the gallery of presets, "Surprise me", and variations of the selected one.

use crate::base::builtin;
use crate::document::PresetSlot;
use crate::editor::context::EditorContext;
use crate::editor::preset_gallery::{PresetGallery, Tile};
use crate::editor::presets;
use crate::ui::buttons;
use apsis_planet::{KeptParts, Planet};
use egui::Ui;
use lucide_icons::Icon;

const VARIATION_COUNT: usize = 6;
/// How far a variation's hues may turn, in radians: a little, or a lot if only the colours vary.
const HUE_RANGE: f32 = 0.9;
const COLORS_ONLY_HUE_RANGE: f32 = 3.0;

#[derive(Default)]
pub struct Gallery {
    presets: PresetGallery<Planet>,
    keep: KeptParts,
    variations: Option<Variations>,
}

struct Variations {
    parent: Planet,
    planets: Vec<Planet>,
}

fn replace_planet(cx: &mut EditorContext<'_>, step: &str, planet: Planet) {
    let slot = PresetSlot::Planet(cx.selection.planet);
    cx.document
        .edit(step, |scenario| slot.set(scenario, planet.into()));
}

impl Gallery {
    pub fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        presets::part_header(ui, cx, PresetSlot::Planet(cx.selection.planet));
        if buttons::wide(ui, Icon::Dices, "Surprise me").clicked() {
            replace_planet(cx, "Surprise me", builtin::surprise(fastrand::u32(..)));
        }
        self.presets
            .show(ui, cx, PresetSlot::Planet(cx.selection.planet));
    }

    pub fn variations(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, planet: &Planet) {
        ui.horizontal(|ui| self.variation_options(ui));
        if !cx.is_dragging() {
            self.variations
                .take_if(|variations| variations.parent != *planet);
        }
        let variations = self
            .variations
            .get_or_insert_with(|| Variations::of(planet, self.keep));
        let width = ui.available_width() / VARIATION_COUNT as f32 - ui.spacing().item_spacing.x;
        let side = width.min(ui.available_height()).max(16.0);
        ui.horizontal(|ui| {
            for (index, variation) in variations.planets.iter().enumerate() {
                let name = format!("Variation {}", index + 1);
                let tile = Tile {
                    subject: Some(variation),
                    name: &name,
                    width: side,
                    is_selected: false,
                };
                if self.presets.tile(ui, cx, tile).clicked() {
                    replace_planet(cx, "Pick a variation", variation.clone());
                }
            }
        });
    }

    /// Keeping both would leave nothing to vary, so each switch turns the other off.
    fn variation_options(&mut self, ui: &mut Ui) {
        if buttons::option(
            ui,
            "Keep the shape",
            "Varies only the colours.",
            &mut self.keep.shape,
        ) {
            self.keep.colors = false;
            self.variations = None;
        }
        if buttons::option(
            ui,
            "Keep the colours",
            "Varies only the shape.",
            &mut self.keep.colors,
        ) {
            self.keep.shape = false;
            self.variations = None;
        }
        if buttons::button(ui, Icon::RefreshCw, "Others").clicked() {
            self.variations = None;
        }
    }
}

impl Variations {
    fn of(parent: &Planet, keep: KeptParts) -> Self {
        let hue_range = if keep.shape {
            COLORS_ONLY_HUE_RANGE
        } else {
            HUE_RANGE
        };
        let vary = |_| parent.variation(fastrand::u32(..), keep, hue_range);
        Self {
            parent: parent.clone(),
            planets: (0..VARIATION_COUNT).map(vary).collect(),
        }
    }
}
