//! Ways to find a planet: the gallery of presets, "Surprise me", and variations of the selected one.

use crate::base::builtin;
use crate::document::PresetSlot;
use crate::editor::context::EditorContext;
use crate::editor::presets;
use crate::session::Thumbnails;
use crate::storage::{Library, PresetEntry};
use crate::ui::{buttons, theme};
use apsis_files::PresetKind;
use apsis_planet::{KeptParts, Planet};
use egui::{Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

const VARIATION_COUNT: usize = 6;
const MIN_TILE_WIDTH: f32 = 80.0;
/// How far a variation's hues may turn, in radians: a little, or a lot if only the colours vary.
const HUE_RANGE: f32 = 0.9;
const COLORS_ONLY_HUE_RANGE: f32 = 3.0;

#[derive(Default)]
pub struct Gallery {
    presets: Vec<GalleryEntry>,
    /// The revision of the library that `presets` were read from.
    revision: Option<u64>,
    keep: KeptParts,
    variations: Option<Variations>,
    thumbnails: Thumbnails<Planet>,
}

struct GalleryEntry {
    entry: PresetEntry,
    /// `None` if its file cannot be read.
    planet: Option<Planet>,
}

struct Variations {
    parent: Planet,
    planets: Vec<Planet>,
}

/// A square button that shows a planet.
struct Tile<'a> {
    planet: Option<&'a Planet>,
    name: &'a str,
    side: f32,
    is_selected: bool,
}

impl Tile<'_> {
    fn show(
        self,
        ui: &mut Ui,
        cx: &EditorContext<'_>,
        thumbnails: &mut Thumbnails<Planet>,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(self.side, self.side), Sense::click());
        ui.painter()
            .rect_filled(rect, theme::CORNER, theme::BACKDROP);
        if ui.is_rect_visible(rect)
            && let Some(planet) = self.planet
            && let Some(texture) = thumbnails.get(cx.egui, cx.env.gpu, planet)
        {
            egui::Image::new((texture, rect.size()))
                .corner_radius(theme::CORNER)
                .paint_at(ui, rect);
        }
        if self.is_selected || response.hovered() {
            let color = if self.is_selected {
                theme::ACCENT
            } else {
                theme::WEAK
            };
            ui.painter()
                .rect_stroke(rect, theme::CORNER, (1.5, color), StrokeKind::Inside);
        }
        response
            .widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_selected, self.name));
        response
    }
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
        self.sync(cx.env.library);
        let columns = (ui.available_width() / MIN_TILE_WIDTH).max(2.0) as usize;
        for group in self
            .presets
            .chunk_by(|a, b| a.entry.is_builtin() == b.entry.is_builtin())
        {
            presets::group_heading(ui, &group[0].entry);
            for row in group.chunks(columns) {
                ui.columns(columns, |cells| {
                    for (ui, preset) in cells.iter_mut().zip(row) {
                        preset.show(ui, cx, &mut self.thumbnails);
                    }
                });
            }
        }
    }

    fn sync(&mut self, library: &Library) {
        if self.revision == Some(library.revision()) {
            return;
        }
        self.revision = Some(library.revision());
        self.presets = library
            .of_kind(PresetKind::Planet)
            .map(|entry| GalleryEntry {
                entry: entry.clone(),
                planet: entry.load_part().ok(),
            })
            .collect();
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
                    planet: Some(variation),
                    name: &name,
                    side,
                    is_selected: false,
                };
                if tile.show(ui, cx, &mut self.thumbnails).clicked() {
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

impl GalleryEntry {
    fn show(&self, ui: &mut Ui, cx: &EditorContext<'_>, thumbnails: &mut Thumbnails<Planet>) {
        let name = &self.entry.name;
        let slot = PresetSlot::Planet(cx.selection.planet);
        let is_selected = cx.document.preset_name(slot) == Some(name);
        let tile = Tile {
            planet: self.planet.as_ref(),
            name,
            side: ui.available_width(),
            is_selected,
        };
        let response = tile.show(ui, cx, thumbnails);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 11.0), Sense::hover());
        let color = if is_selected {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        buttons::fitted_text(
            ui,
            rect.translate(vec2(2.0, -2.0)),
            name,
            theme::font(11.5),
            color,
        );
        presets::interact(response, cx, &self.entry);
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
