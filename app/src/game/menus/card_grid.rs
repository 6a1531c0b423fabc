//! Where the cards of the Play page lie, in the HUD's units.

use super::card_face::{CAPTION_HEIGHT, PICTURE_ASPECT};
use egui::{Vec2, vec2};
use std::ops::Range;

const MIN_CARD_WIDTH: f32 = 250.0;
pub const GAP: f32 = 22.0;
pub const HEADING_HEIGHT: f32 = 38.0;

pub struct CardGrid {
    pub card_size: Vec2,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub shelf: usize,
    /// Places on that shelf. A row that starts at 0 has the shelf's heading over it.
    pub cards: Range<usize>,
    /// Down from the top of the grid.
    pub top: f32,
}

impl CardGrid {
    pub fn new(width: f32, shelf_lengths: impl Iterator<Item = usize>) -> Self {
        let columns = (((width + GAP) / (MIN_CARD_WIDTH + GAP)) as usize).max(1);
        let card_width = (width + GAP) / columns as f32 - GAP;
        let card_size = vec2(card_width, card_width / PICTURE_ASPECT + CAPTION_HEIGHT);
        let mut rows = Vec::new();
        let mut top = 0.0;
        for (shelf, length) in shelf_lengths.enumerate() {
            top += HEADING_HEIGHT;
            for first in (0..length).step_by(columns) {
                let cards = first..length.min(first + columns);
                rows.push(Row { shelf, cards, top });
                top += card_size.y + GAP;
            }
        }
        Self { card_size, rows }
    }

    pub fn height(&self) -> f32 {
        self.rows
            .last()
            .map_or(0.0, |row| row.top + self.card_size.y + GAP)
    }
}
