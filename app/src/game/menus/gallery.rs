//! The Play page: shelves of cards that scroll, under a row of buttons.

use super::card_face::{CardFace, coin_tally};
use super::card_grid::{CardGrid, GAP, HEADING_HEIGHT, Row};
use super::list::{CONFIRM_SOUND, MOVE_SOUND, MenuList, wrap};
use super::page::MenuRequest;
use crate::game::cards::{Card, GameCards, Shelf};
use crate::game::medals::Medal;
use crate::game::style::palette::{GOLD, INDIGO, INK, LILAC, PINK, WHITE};
use crate::game::style::{Face, HudPainter};
use crate::storage::Statistics;
use egui::{Align2, Key, Pos2, Rect, Sense, vec2};

// These are in the HUD's units.
const SIDE_MARGIN: f32 = 60.0;
const HEADER_HEIGHT: f32 = 100.0;
/// How far from the start of a shelf its totals end. The prompts have the corner at the right.
const TOTALS_END: f32 = 565.0;
/// How far the card in focus rises.
const LIFT: f32 = 4.0;
const SCROLL_SECONDS: f32 = 0.12;
/// For Page Up and Page Down.
const ROWS_PER_PAGE: i32 = 2;

#[derive(Clone, Copy)]
enum HeaderButton {
    OpenPack,
    Back,
}

const HEADER_BUTTONS: [HeaderButton; 2] = [HeaderButton::OpenPack, HeaderButton::Back];

#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    /// A row of the grid, or -1 for the buttons over it.
    row: i32,
    column: usize,
}

#[derive(Default)]
pub struct Gallery {
    focus: Place,
    /// In the HUD's units.
    scroll: f32,
    /// The name of a game whose card is to take the focus.
    pub wanted: Option<String>,
}

impl Gallery {
    /// Returns the card that was chosen in this frame.
    pub fn show(
        &mut self,
        list: &mut MenuList<'_>,
        cards: &mut GameCards,
        statistics: &Statistics,
    ) -> Option<Card> {
        let hud = list.hud;
        let area = hud
            .view
            .with_min_y(hud.view.top() + HEADER_HEIGHT * hud.scale);
        let size = area.size() / hud.scale;
        let lengths = cards.shelves().iter().map(|shelf| shelf.cards.len());
        let grid = CardGrid::new(size.x - 2.0 * SIDE_MARGIN, lengths);
        self.focus_wanted(cards, &grid, size.y);
        self.move_focus(list, &grid, size.y);
        self.header(list);
        self.scroll_with_pointer(list, area, grid.height());
        let id = list.ui.make_persistent_id("cards");
        let scroll = list
            .ui
            .animate_value_with_time(id, self.scroll, SCROLL_SECONDS);

        let mut clipped = hud.clone();
        clipped.painter.shrink_clip_rect(area);
        let mut chosen = None;
        for (row_index, row) in (0..).zip(&grid.rows) {
            let corner = hud.offset(area.min, SIDE_MARGIN, row.top - scroll);
            if row.cards.start == 0 {
                shelf_heading(&clipped, &cards.shelves()[row.shelf], statistics, corner);
            }
            for (column, index) in row.cards.clone().enumerate() {
                let left = hud.offset(corner, column as f32 * (grid.card_size.x + GAP), 0.0);
                let rect = Rect::from_min_size(left, grid.card_size * hud.scale);
                let place = Place {
                    row: row_index,
                    column,
                };
                if !rect.intersects(area) && place != self.focus {
                    continue;
                }
                let card = cards.shelves()[row.shelf].cards[index].clone();
                let is_chosen = self.interact(list, rect.intersect(area), &card.title, place);
                let face = CardFace {
                    picture: cards.picture(&card),
                    card: &card,
                    statistics,
                    is_focused: place == self.focus,
                };
                let lift = if face.is_focused { LIFT } else { 0.0 };
                face.draw(&clipped, rect.translate(vec2(0.0, -lift * hud.scale)));
                if is_chosen {
                    chosen = Some(card);
                }
            }
        }
        chosen
    }

    /// Returns whether it was chosen.
    fn interact(&mut self, list: &mut MenuList<'_>, rect: Rect, label: &str, place: Place) -> bool {
        let response = list.interact(rect, label, (place.row, place.column));
        if list.is_pointed_at(&response) && self.focus != place {
            self.focus = place;
            list.sound = Some(MOVE_SOUND);
        }
        let is_chosen = list.is_activated(&response, self.focus == place);
        if is_chosen {
            list.sound = Some(CONFIRM_SOUND);
        }
        is_chosen
    }

    fn header(&mut self, list: &mut MenuList<'_>) {
        let hud = list.hud;
        let middle = HEADER_HEIGHT / 2.0 + 4.0;
        hud.title(
            hud.at(Align2::LEFT_TOP, SIDE_MARGIN, middle),
            "Play",
            46.0,
            PINK,
        );
        for (column, button) in HEADER_BUTTONS.into_iter().enumerate() {
            let (label, right, width, request) = match button {
                HeaderButton::OpenPack => ("Open a pack", 136.0, 210.0, MenuRequest::OpenPack),
                HeaderButton::Back => ("Back", 0.0, 120.0, MenuRequest::Back),
            };
            let at = hud.at(Align2::RIGHT_TOP, -SIDE_MARGIN - right, middle);
            let rect = hud.rect(at, Align2::RIGHT_CENTER, width, 42.0);
            let place = Place { row: -1, column };
            if self.interact(list, rect, label, place) {
                list.choice = Some(request.into());
            }
            let (ground, color) = if self.focus == place {
                (GOLD, INK)
            } else {
                (INDIGO, WHITE)
            };
            hud.slab(rect.expand(3.0 * hud.scale), INK);
            hud.slab(rect, ground);
            hud.label(Face::Display, label, 21.0).plain(
                rect.center(),
                Align2::CENTER_CENTER,
                color,
            );
        }
    }

    /// Up and down wrap round, by way of the buttons. `height` is how much of the grid is in view.
    fn move_focus(&mut self, list: &mut MenuList<'_>, grid: &CardGrid, height: f32) {
        let last_row = grid.rows.len() as i32 - 1;
        let presses = |key| list.presses(key, None);
        let leap = ROWS_PER_PAGE * (presses(Key::PageDown) - presses(Key::PageUp))
            + last_row * (presses(Key::End) - presses(Key::Home));
        let before = self.focus;
        let mut row = before.row.min(last_row);
        if leap != 0 {
            row = (row + leap).max(0).min(last_row);
        }
        row = wrap((row + 1) as usize, list.steps_down(), grid.rows.len() + 1) as i32 - 1;
        let grid_row = usize::try_from(row).ok().map(|row| &grid.rows[row]);
        let length = grid_row.map_or(HEADER_BUTTONS.len(), |row| row.cards.len());
        let column = wrap(before.column.min(length - 1), list.steps_right(), length);
        self.focus = Place { row, column };
        if self.focus == before {
            return;
        }
        list.sound = Some(MOVE_SOUND);
        if let Some(row) = grid_row {
            self.scroll_to(row, grid, height);
        }
    }

    fn focus_wanted(&mut self, cards: &GameCards, grid: &CardGrid, height: f32) {
        let Some(name) = self.wanted.take() else {
            return;
        };
        for (index, row) in (0..).zip(&grid.rows) {
            let in_row = &cards.shelves()[row.shelf].cards[row.cards.clone()];
            if let Some(column) = in_row.iter().position(|card| card.entry.name == name) {
                self.focus = Place { row: index, column };
                self.scroll_to(row, grid, height);
                return;
            }
        }
    }

    fn scroll_to(&mut self, row: &Row, grid: &CardGrid, height: f32) {
        let bottom = row.top + grid.card_size.y + GAP + HEADING_HEIGHT;
        self.scroll = self
            .scroll
            .max(bottom - height)
            .min(row.top - HEADING_HEIGHT);
    }

    /// By the wheel, or by the scroll bar, which it draws. `total` is the height of the grid.
    fn scroll_with_pointer(&mut self, list: &MenuList<'_>, area: Rect, total: f32) {
        const MIN_THUMB: f32 = 40.0;
        let hud = list.hud;
        let height = area.height() / hud.scale;
        let hidden = total - height;
        if hidden <= 0.0 {
            self.scroll = 0.0;
            return;
        }
        let top = hud.offset(area.right_top(), -SIDE_MARGIN / 2.0, HEADING_HEIGHT);
        let length = height - HEADING_HEIGHT - GAP;
        let track = hud.rect(top, Align2::CENTER_TOP, 8.0, length);
        let thumb_length = (length * height / total).max(MIN_THUMB);
        let travel = track.y_range().shrink(thumb_length * hud.scale / 2.0);
        let id = list.ui.make_persistent_id("scroll bar");
        let response = list
            .ui
            .interact(track.expand(12.0 * hud.scale), id, Sense::DRAG);
        if list.accepts_input {
            self.scroll -= list.ui.input(|input| input.smooth_scroll_delta.y) / hud.scale;
            if let Some(pointer) = response.interact_pointer_pos() {
                self.scroll = egui::remap_clamp(pointer.y, travel, 0.0..=hidden);
            }
        }
        self.scroll = self.scroll.clamp(0.0, hidden);
        let center = egui::pos2(top.x, egui::lerp(travel, self.scroll / hidden));
        let thumb = hud.rect(center, Align2::CENTER_CENTER, 8.0, thumb_length);
        for (rect, color) in [(track, INDIGO), (thumb, LILAC)] {
            hud.painter.rect_filled(rect, rect.width(), color);
        }
    }
}

/// Its title, and the medals and coins of all its courses. `corner` is that of its first card.
fn shelf_heading(hud: &HudPainter, shelf: &Shelf, statistics: &Statistics, corner: Pos2) {
    let left = hud.offset(corner, 0.0, -22.0);
    hud.heading(left, Align2::LEFT_CENTER, shelf.title, 19.0, LILAC);
    let mut medals = Vec::new();
    let (mut coins, mut coin_count) = (0, 0);
    for course in shelf.cards.iter().filter_map(|card| card.course.as_ref()) {
        let progress = course.progress(statistics);
        medals.push(progress.medal);
        coins += progress.coins;
        coin_count += course.coin_count;
    }
    if medals.is_empty() {
        return;
    }
    let mut right = hud.offset(left, TOTALS_END, 0.0);
    if coin_count > 0 {
        right = hud.offset(coin_tally(hud, right, coins, coin_count), -22.0, 0.0);
    }
    // A medal counts toward the lesser ones too.
    for medal in Medal::ALL.into_iter().rev() {
        let won = medals.iter().filter(|held| **held >= Some(medal)).count();
        let text = format!("{won}/{}", medals.len());
        let color = if won > 0 { WHITE } else { LILAC };
        let text = hud.heading(right, Align2::RIGHT_CENTER, &text, 16.0, color);
        let center = hud.offset(text.left_center(), -17.0, -1.0);
        medal.draw_slot(hud, center, 27.0, won > 0);
        right = hud.offset(center, -26.0, 0.0);
    }
}
