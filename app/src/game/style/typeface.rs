//! Makes the game's fonts at start-up, by running pens of several widths along `assets/ui/alphabet.toml`.

use super::truetype::{self, Glyph, Metrics};
use crate::base::builtin;
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, FontFamily, FontId, FontTweak};
use std::collections::BTreeMap;
use std::sync::LazyLock;
use vello_cpu::kurbo::{self, Affine, BezPath, PathEl, Shape, Stroke, StrokeOpts};

// These are in the alphabet's units, in which the line of a capital is 100 high.
const BASELINE: f64 = 110.0;
const MIDDLE: f64 = 50.0;
const DIGIT_WIDTH: f64 = 62.0;
const SPACE_WIDTH: f64 = 46.0;
const OUTLINE_WIDTH: f64 = 15.0;
/// How far a polygon may stray from the curve that it stands for.
const TOLERANCE: f64 = 0.08;

const FONT_UNITS_PER_UNIT: f64 = 10.0;
/// Capitals lie in the middle of a line.
const METRICS: Metrics = Metrics {
    units_per_em: 1700,
    ascent: 1660,
    descent: -460,
};
/// How far display letters, plates and bars lean: to the right, for each unit of height.
pub const SLANT: f32 = 0.18;
pub const NO_BREAK_SPACE: char = '\u{a0}';

static ALPHABET: LazyLock<BTreeMap<char, BezPath>> = LazyLock::new(|| {
    let paths: BTreeMap<char, String> = builtin::ui_table("alphabet");
    let mut alphabet = BTreeMap::from([' ', NO_BREAK_SPACE].map(|space| (space, BezPath::new())));
    for (character, path) in paths {
        alphabet.insert(character, BezPath::from_svg(&path).unwrap_or_default());
    }
    alphabet
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    /// Heavy slanted capitals, for titles, menus and numbers.
    Display,
    /// Upright, for sentences.
    Body,
}

/// A face has two fonts of equal spacing. The wider pen's lies under the other as its outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Fill,
    Outline,
}

impl Face {
    pub(super) fn font(self, layer: Layer, size: f32) -> FontId {
        FontId::new(size, FontFamily::Name(self.name(layer).into()))
    }

    fn name(self, layer: Layer) -> &'static str {
        match (self, layer) {
            (Self::Display, Layer::Fill) => "display",
            (Self::Display, Layer::Outline) => "display outline",
            (Self::Body, Layer::Fill) => "body",
            (Self::Body, Layer::Outline) => "body outline",
        }
    }

    fn glyph(self, layer: Layer, character: char) -> Glyph {
        let (drawn, pen, gap, slant) = match self {
            Self::Display => (character.to_ascii_uppercase(), 27.0, 12.0, SLANT.into()),
            Self::Body => (character, 19.0, 13.0, 0.0),
        };
        let path = &ALPHABET[&drawn];
        let width = path.bounding_box().width();
        let advance = if path.is_empty() {
            SPACE_WIDTH
        } else if character.is_ascii_digit() {
            DIGIT_WIDTH + pen + gap
        } else {
            width + pen + gap
        };
        let left = (advance - width) / 2.0 + slant * MIDDLE;
        let placed = Affine::new([1.0, 0.0, -slant, -1.0, left, BASELINE]) * path;
        let pen = match layer {
            Layer::Fill => pen,
            Layer::Outline => pen + 2.0 * OUTLINE_WIDTH,
        };
        Glyph {
            character,
            advance: font_units(advance),
            contours: stroke_to_polygons(&placed, pen),
        }
    }
}

fn font_units(length: f64) -> i16 {
    (length * FONT_UNITS_PER_UNIT).round() as i16
}

/// A stroke that is wider than a curve's radius leaves holes in it, so the path is flattened first.
fn stroke_to_polygons(path: &BezPath, pen: f64) -> Vec<Vec<[i16; 2]>> {
    let mut line = BezPath::new();
    kurbo::flatten(path, TOLERANCE, |element| line.push(element));
    let stroked = kurbo::stroke(line, &Stroke::new(pen), &StrokeOpts::default(), TOLERANCE);
    let mut polygons: Vec<Vec<[i16; 2]>> = Vec::new();
    kurbo::flatten(stroked, TOLERANCE, |element| {
        if let PathEl::MoveTo(_) = element {
            polygons.push(Vec::new());
        }
        if let (Some(point), Some(polygon)) = (element.end_point(), polygons.last_mut()) {
            polygon.push([point.x, point.y].map(font_units));
        }
    });
    polygons
}

/// Whether the alphabet has every character of a text.
pub(super) fn covers(text: &str) -> bool {
    text.chars()
        .all(|character| character == '\n' || ALPHABET.contains_key(&character))
}

pub fn install_fonts(ctx: &egui::Context) {
    for face in [Face::Display, Face::Body] {
        for layer in [Layer::Fill, Layer::Outline] {
            let glyph = |character: &char| face.glyph(layer, *character);
            let glyphs: Vec<_> = ALPHABET.keys().map(glyph).collect();
            // Hinting would move a letter and its outline apart.
            let tweak = FontTweak {
                hinting: Some(false),
                ..FontTweak::default()
            };
            let data = FontData::from_owned(truetype::write(&METRICS, &glyphs)).tweak(tweak);
            let family = InsertFontFamily {
                family: FontFamily::Name(face.name(layer).into()),
                priority: FontPriority::Highest,
            };
            ctx.add_font(FontInsert::new(face.name(layer), data, vec![family]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_has_a_shape_and_the_alphabet_has_all_english_letters_and_digits() {
        for (character, path) in ALPHABET.iter() {
            assert_eq!(path.is_empty(), character.is_whitespace(), "{character}");
        }
        let english: String = ('a'..='z').chain('A'..='Z').chain('0'..='9').collect();
        assert!(covers(&english) && !covers("Пещера") && !covers("café"));
    }

    #[test]
    fn egui_reads_the_fonts_and_a_clock_keeps_its_width_in_both_layers() {
        let ctx = egui::Context::default();
        install_fonts(&ctx);
        let mut output = ctx.run_ui(egui::RawInput::default(), |ui| {
            let width = |layer, text: &str| {
                let font = Face::Display.font(layer, 170.0);
                let color = egui::Color32::WHITE;
                let galley = ui.painter().layout_no_wrap(text.to_owned(), font, color);
                assert!(galley.num_vertices > 0);
                galley.size().x.round()
            };
            // Three digits of 62, a colon of 0, and a pen of 27 and a gap of 12 for each.
            assert_eq!(width(Layer::Fill, "1:11"), 342.0);
            assert_eq!(width(Layer::Outline, "8:08"), 342.0);
        });
        output.textures_delta.clear();
    }
}
