//! Finding ideas: the gallery of presets, "Surprise me", and variations of the planet in hand.

use crate::builtin;
use crate::document::Place;
use crate::editor::{Studio, offer_preset, preset_head};
use crate::store::Entry;
use crate::widgets::{buttons, theme};
use apsis_planet::{Keep, Planet};
use egui::{Response, Sense, StrokeKind, Ui, vec2};
use lucide_icons::Icon;

const VARIATIONS: u32 = 6;

/// With its planet, if that can be read.
type Listed = (Entry, Option<Planet>);

#[derive(Default)]
pub struct Gallery {
    /// The library's planets, as of one of its revisions.
    entries: Option<(u64, Vec<Listed>)>,
    keep: Keep,
    /// The planet that the variations are of, and they.
    variations: Option<(Planet, Vec<Planet>)>,
}

fn tile(
    ui: &mut Ui,
    studio: &mut Studio,
    planet: Option<&Planet>,
    name: &str,
    side: f32,
    on: bool,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    ui.painter()
        .rect_filled(rect, theme::CORNER, theme::BACKDROP);
    if let Some(texture) = planet
        .filter(|_| ui.is_rect_visible(rect))
        .and_then(|planet| studio.thumbnails.of(planet))
    {
        egui::Image::new((texture, rect.size()))
            .corner_radius(theme::CORNER)
            .paint_at(ui, rect);
    }
    if on || response.hovered() {
        ui.painter().rect_stroke(
            rect,
            theme::CORNER,
            (1.5, if on { theme::ACCENT } else { theme::WEAK }),
            StrokeKind::Inside,
        );
    }
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, on, name));
    response
}

fn put(studio: &mut Studio, step: &str, planet: Planet) {
    let place = Place::Planet(studio.planet);
    studio
        .document
        .edit(step, |scenario| place.put(scenario, planet.into()));
}

impl Gallery {
    pub fn list(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let place = Place::Planet(studio.planet);
        if place.get(studio.document.scenario()).is_some() {
            preset_head(ui, studio, Some(place));
        }
        if buttons::wide(ui, Icon::Dices, "Surprise me").clicked() {
            put(studio, "Surprise me", builtin::surprise(fastrand::u32(..)));
        }
        let library = &studio.library;
        self.entries
            .take_if(|(revision, _)| *revision != library.revision());
        let read = |entry: &Entry| {
            (
                entry.clone(),
                entry.load().ok().and_then(|loaded| loaded.into_part().ok()),
            )
        };
        let (_, entries) = self.entries.get_or_insert_with(|| {
            (
                library.revision(),
                library.of_kind(place.kind()).map(read).collect(),
            )
        });
        let in_use = studio.document.origin(place).0.map(str::to_owned);
        let columns = (ui.available_width() / 80.0).max(2.0) as usize;
        for group in entries.chunk_by(|a, b| a.0.path.is_some() == b.0.path.is_some()) {
            buttons::heading(
                ui,
                if group[0].0.path.is_some() {
                    "Yours"
                } else {
                    "Built in"
                },
                |_| {},
            );
            for row in group.chunks(columns) {
                ui.columns(columns, |cells| {
                    for (ui, (entry, planet)) in cells.iter_mut().zip(row) {
                        let on = in_use.as_ref() == Some(&entry.name);
                        let response = tile(
                            ui,
                            studio,
                            planet.as_ref(),
                            &entry.name,
                            ui.available_width(),
                            on,
                        );
                        let (rect, _) = ui
                            .allocate_exact_size(vec2(ui.available_width(), 11.0), Sense::hover());
                        buttons::fitted_text(
                            ui,
                            rect.translate(vec2(2.0, -2.0)),
                            &entry.name,
                            theme::font(11.5),
                            if on { theme::ACCENT } else { theme::TEXT },
                        );
                        offer_preset(response, studio, entry);
                    }
                });
            }
        }
    }

    pub fn variations(&mut self, ui: &mut Ui, studio: &mut Studio, planet: &Planet) {
        let kept = self.keep;
        let dragging = ui.dragged_id().is_some();
        ui.horizontal(|ui| {
            buttons::option(
                ui,
                "Keep the shape",
                "Varies only the colours.",
                &mut self.keep.shape,
            );
            self.keep.colors &= kept.shape || !self.keep.shape;
            buttons::option(
                ui,
                "Keep the colours",
                "Varies only the shape.",
                &mut self.keep.colors,
            );
            self.keep.shape &= !self.keep.colors;
            if buttons::button(ui, Icon::RefreshCw, "Others").clicked() {
                self.variations = None;
            }
        });
        self.variations
            .take_if(|(parent, _)| parent != planet && !dragging || kept != self.keep);
        let hue_turn = if self.keep.shape { 3.0 } else { 0.9 };
        let vary = || {
            (
                planet.clone(),
                (0..VARIATIONS)
                    .map(|_| planet.varied(fastrand::u32(..), self.keep, hue_turn))
                    .collect(),
            )
        };
        let (_, variations) = self.variations.get_or_insert_with(vary);
        let side = (ui.available_width() / VARIATIONS as f32 - ui.spacing().item_spacing.x)
            .min(ui.available_height())
            .max(16.0);
        ui.horizontal(|ui| {
            for (variation, number) in variations.iter().zip(1..) {
                if tile(
                    ui,
                    studio,
                    Some(variation),
                    &format!("Variation {number}"),
                    side,
                    false,
                )
                .clicked()
                {
                    put(studio, "Pick a variation", variation.clone());
                }
            }
        });
    }
}
