//! Lays out and draws text in the game's faces, with an outline and with keys as key caps.

use super::palette::{GOLD, INK};
use super::typeface::{self, Face, Layer, NO_BREAK_SPACE};
use crate::ui::theme;
use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Vec2, vec2};
use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

/// In points.
const MIN_SIZE: f32 = 11.0;
// These are shares of the type's size.
const SHADOW_DROP: f32 = 0.07;
const FALLBACK_OUTLINE: f32 = 0.07;
const KEY_CAP_RADIUS: f32 = 0.28;
/// A line that does not fit is set smaller, down to this share of its size, before it is cut short.
const MAX_SHRINK: f32 = 0.72;
/// Longer text in square brackets is not the name of a key.
const MAX_KEY_BYTES: usize = 20;

pub struct Label<'a> {
    painter: &'a Painter,
    face: Face,
    text: &'a str,
    /// In points.
    size: f32,
    /// Points for each of the HUD's units.
    scale: f32,
    wrap: TextWrapping,
    has_keys: bool,
}

impl<'a> Label<'a> {
    pub(super) fn new(
        painter: &'a Painter,
        scale: f32,
        face: Face,
        text: &'a str,
        size: f32,
    ) -> Self {
        Self {
            painter,
            face,
            text,
            size: (size * scale).round().max(MIN_SIZE),
            scale,
            wrap: TextWrapping::no_max_width(),
            has_keys: false,
        }
    }

    /// Wraps at a width. What is left after `rows` lines gives way to an ellipsis.
    pub fn wrapped(mut self, width: f32, rows: usize) -> Self {
        self.wrap.max_width = width * self.scale;
        self.wrap.max_rows = rows;
        self
    }

    /// Keeps to one line of a width.
    pub fn fitted(mut self, width: f32) -> Self {
        let room = width * self.scale / (self.size().x + 1.0);
        if room < 1.0 {
            self.size = (self.size * room.max(MAX_SHRINK)).floor().max(MIN_SIZE);
        }
        self.wrap.break_anywhere = true;
        self.wrapped(width, 1)
    }

    /// Shows `[Space]` as a key cap.
    pub fn with_keys(mut self) -> Self {
        self.has_keys = true;
        self
    }

    pub fn size(&self) -> Vec2 {
        self.layout(Layer::Fill).size()
    }

    /// With an outline, for use over the world. Returns where it lies.
    pub fn outlined(&self, at: Pos2, align: Align2, color: Color32) -> Rect {
        let galley = self.layout(Layer::Outline);
        let corner = align.anchor_size(at, galley.size()).min;
        let ink = INK.gamma_multiply_u8(color.a());
        let stamp = |offset: Vec2| {
            let at = corner + offset * self.size;
            self.painter.galley(at, galley.clone(), ink);
        };
        if typeface::covers(self.text) {
            stamp(Vec2::ZERO);
            if self.face == Face::Display {
                stamp(vec2(0.0, SHADOW_DROP));
            }
        } else {
            for step in 0..8_u8 {
                stamp(Vec2::angled(f32::from(step) * FRAC_PI_4) * FALLBACK_OUTLINE);
            }
        }
        self.plain(at, align, color)
    }

    /// With no outline, for use on a plate. Returns where it lies.
    pub fn plain(&self, at: Pos2, align: Align2, color: Color32) -> Rect {
        let galley = self.layout(Layer::Fill);
        let rect = align.anchor_size(at, galley.size());
        if self.has_keys {
            self.key_caps(&galley, rect.min);
        }
        self.painter.galley(rect.min, galley, color);
        rect
    }

    /// Text with any character that the alphabet lacks is set whole in the editor's font, which
    /// falls back on the system's.
    fn font(&self, layer: Layer) -> FontId {
        if typeface::covers(self.text) {
            self.face.font(layer, self.size)
        } else {
            theme::strong_font(self.size)
        }
    }

    fn layout(&self, layer: Layer) -> Arc<Galley> {
        let font = self.font(layer);
        let mut job = LayoutJob::default();
        let mut add =
            |text: &str, color| job.append(text, 0.0, TextFormat::simple(font.clone(), color));
        let mut rest = self.text;
        while self.has_keys
            && let Some((before, after)) = rest.split_once('[')
            && let Some((key, after)) = split_key(after)
        {
            // The unseen brackets pad the cap, and mark its ends for `key_caps`.
            add(before, Color32::PLACEHOLDER);
            add("[", Color32::TRANSPARENT);
            add(&key.replace(' ', &NO_BREAK_SPACE.to_string()), INK);
            add("]", Color32::TRANSPARENT);
            rest = after;
        }
        add(rest, Color32::PLACEHOLDER);
        job.wrap = self.wrap;
        self.painter.layout_job(job)
    }

    fn key_caps(&self, galley: &Galley, corner: Pos2) {
        let mut glyphs = galley.rows.iter().flat_map(|row| {
            let place = |glyph: &egui::epaint::text::Glyph| {
                let left = row.pos.x + glyph.pos.x;
                let across = left..=left + glyph.advance_width;
                (
                    glyph.chr,
                    Rect::from_x_y_ranges(across, row.rect().y_range()),
                )
            };
            row.glyphs.iter().map(place)
        });
        let sections = &galley.job.sections;
        let brackets = sections
            .iter()
            .filter(|section| section.format.color == Color32::TRANSPARENT);
        for _ in 0..brackets.count() / 2 {
            let open = glyphs.find(|(character, _)| *character == '[');
            // A key's name is never empty, and may itself be a bracket.
            glyphs.next();
            let close = glyphs.find(|(character, _)| *character == ']');
            if let (Some((_, open)), Some((_, close))) = (open, close) {
                let cap = open.union(close).translate(corner.to_vec2());
                let radius = KEY_CAP_RADIUS * self.size;
                self.painter
                    .rect_filled(cap.shrink2(vec2(0.0, 0.5)), radius, GOLD);
            }
        }
    }
}

/// Splits what follows an opening bracket into the name of a key and the rest.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let (end, _) = text
        .char_indices()
        .skip(1)
        .find(|(_, character)| *character == ']')?;
    (end <= MAX_KEY_BYTES).then(|| (&text[..end], &text[end + 1..]))
}
