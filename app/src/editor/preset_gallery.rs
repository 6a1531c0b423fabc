//! A workspace's presets as a grid of thumbnails.

use super::context::EditorContext;
use super::presets;
use crate::document::PresetSlot;
use crate::session::{ThumbnailSubject, Thumbnails};
use crate::storage::{Library, PresetEntry};
use crate::ui::{buttons, theme};
use apsis_files::PresetType;
use egui::{Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

const MIN_TILE_WIDTH: f32 = 80.0;

pub struct PresetGallery<T> {
    presets: Vec<GalleryEntry<T>>,
    /// The revision of the library that `presets` were read from.
    revision: Option<u64>,
    thumbnails: Thumbnails<T>,
}

struct GalleryEntry<T> {
    entry: PresetEntry,
    /// `None` if its file cannot be read.
    subject: Option<T>,
}

/// A button that shows a thumbnail.
pub struct Tile<'a, T> {
    pub subject: Option<&'a T>,
    pub name: &'a str,
    pub width: f32,
    pub is_selected: bool,
}

impl<T> Default for PresetGallery<T> {
    fn default() -> Self {
        Self {
            presets: Vec::new(),
            revision: None,
            thumbnails: Thumbnails::default(),
        }
    }
}

impl<T: ThumbnailSubject + PresetType> PresetGallery<T> {
    pub fn show(&mut self, ui: &mut Ui, cx: &EditorContext<'_>, slot: PresetSlot) {
        self.sync(cx.env.library, slot);
        let columns = (ui.available_width() / MIN_TILE_WIDTH).max(2.0) as usize;
        for group in self
            .presets
            .chunk_by(|a, b| a.entry.is_builtin() == b.entry.is_builtin())
        {
            presets::group_heading(ui, &group[0].entry);
            for row in group.chunks(columns) {
                ui.columns(columns, |cells| {
                    for (ui, preset) in cells.iter_mut().zip(row) {
                        preset.show(ui, cx, slot, &mut self.thumbnails);
                    }
                });
            }
        }
    }

    /// Shows a tile that is not one of the presets.
    pub fn tile(&mut self, ui: &mut Ui, cx: &EditorContext<'_>, tile: Tile<'_, T>) -> Response {
        tile.show(ui, cx, &mut self.thumbnails)
    }

    fn sync(&mut self, library: &Library, slot: PresetSlot) {
        if self.revision == Some(library.revision()) {
            return;
        }
        self.revision = Some(library.revision());
        self.presets = library
            .of_kind(slot.kind())
            .map(|entry| GalleryEntry {
                entry: entry.clone(),
                subject: entry.load_part().ok(),
            })
            .collect();
    }
}

impl<T: ThumbnailSubject> Tile<'_, T> {
    fn show(self, ui: &mut Ui, cx: &EditorContext<'_>, thumbnails: &mut Thumbnails<T>) -> Response {
        let height = self.width * T::SIZE.y as f32 / T::SIZE.x as f32;
        let (rect, response) = ui.allocate_exact_size(vec2(self.width, height), Sense::click());
        ui.painter()
            .rect_filled(rect, theme::CORNER, theme::BACKDROP);
        if ui.is_rect_visible(rect)
            && let Some(subject) = self.subject
            && let Some(texture) = thumbnails.get(cx.egui, cx.env.gpu, subject)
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

impl<T: ThumbnailSubject> GalleryEntry<T> {
    fn show(
        &self,
        ui: &mut Ui,
        cx: &EditorContext<'_>,
        slot: PresetSlot,
        thumbnails: &mut Thumbnails<T>,
    ) {
        let name = &self.entry.name;
        let is_selected = cx.document.preset_name(slot) == Some(name);
        let tile = Tile {
            subject: self.subject.as_ref(),
            name,
            width: ui.available_width(),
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
