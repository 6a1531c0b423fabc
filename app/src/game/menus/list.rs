//! A column of large menu entries, for the mouse, the keys or a gamepad.

use super::page::MenuChoice;
use crate::game::style::palette::{GOLD, INK, LILAC, PINK, WHITE};
use crate::game::style::{Face, HudPainter, icons};
use egui::{Align2, Color32, Event, Key, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

// These are in the HUD's units.
pub const MARGIN: f32 = 110.0;
const BUTTON_WIDTH: f32 = 340.0;
const VALUE_LEFT: f32 = 310.0;
const VALUE_WIDTH: f32 = 190.0;
/// Room for the figure beside a slider.
const FIGURE_WIDTH: f32 = 76.0;
/// How far the highlight reaches past each end of its entry.
const HIGHLIGHT_MARGIN: f32 = 20.0;
/// How far from the middle of an arrow, and from the start of a slider's track, a click still counts.
const ARROW_TOLERANCE: f32 = 30.0;
const TRACK_TOLERANCE: f32 = 14.0;
/// A shorter number gets leading zeros.
const MIN_DIGITS: usize = 5;

pub const MOVE_SOUND: &str = "menu";
pub const CONFIRM_SOUND: &str = "confirm";

/// An immediate-mode list: each method draws one entry and reports what was done to it.
pub struct MenuList<'a> {
    pub ui: &'a Ui,
    pub hud: &'a HudPainter,
    /// How far below the middle of the view the next entry lies.
    pub cursor: f32,
    /// How far from the left of the view it lies.
    pub left: f32,
    /// How far from its label its value lies.
    pub value_left: f32,
    pub row_height: f32,
    /// The index of the highlighted entry.
    pub focused: usize,
    /// What was chosen in this frame, and the sound to play.
    pub choice: Option<MenuChoice>,
    pub sound: Option<&'static str>,
    pub accepts_input: bool,
    /// What the prompt for Enter says.
    pub enter_does: &'static str,
    entry_count: usize,
}

struct Entry {
    rect: Rect,
    is_focused: bool,
    is_activated: bool,
    /// Presses of right, less presses of left.
    steps: i32,
    response: Response,
}

impl Entry {
    /// Dark on the highlight, and light elsewhere.
    fn text_color(&self, unfocused: Color32) -> Color32 {
        if self.is_focused { INK } else { unfocused }
    }
}

impl<'a> MenuList<'a> {
    pub fn new(ui: &'a Ui, hud: &'a HudPainter, focused: usize, accepts_input: bool) -> Self {
        Self {
            ui,
            hud,
            cursor: -130.0,
            left: MARGIN,
            value_left: VALUE_LEFT,
            row_height: 52.0,
            focused,
            choice: None,
            sound: None,
            enter_does: "Choose",
            entry_count: 0,
            accepts_input,
        }
    }

    /// How often either key was pressed. The letter does not repeat, as it may still be held from play.
    pub fn presses(&self, main: Key, letter: Option<Key>) -> i32 {
        if !self.accepts_input {
            return 0;
        }
        let is_press = |event: &&Event| match event {
            Event::Key {
                key,
                pressed: true,
                repeat,
                ..
            } => *key == main || (Some(*key) == letter && !repeat),
            _ => false,
        };
        self.ui
            .input(|input| input.events.iter().filter(is_press).count() as i32)
    }

    /// Presses of right, less presses of left.
    pub fn steps_right(&self) -> i32 {
        self.presses(Key::ArrowRight, Some(Key::D)) - self.presses(Key::ArrowLeft, Some(Key::A))
    }

    pub fn steps_down(&self) -> i32 {
        self.presses(Key::ArrowDown, Some(Key::S)) - self.presses(Key::ArrowUp, Some(Key::W))
    }

    /// `place` tells it from others of its label.
    pub fn interact(&self, rect: Rect, label: &str, place: impl Hash + Debug) -> Response {
        let id = self.ui.make_persistent_id((label, place));
        let response = self.ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
        response
    }

    /// A pointer that lies still leaves the focus to the keys.
    pub fn is_pointed_at(&self, response: &Response) -> bool {
        let has_moved = self
            .ui
            .input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        self.accepts_input && ((response.hovered() && has_moved) || response.clicked())
    }

    pub fn is_activated(&self, response: &Response, is_focused: bool) -> bool {
        (self.accepts_input && response.clicked())
            || (is_focused && self.presses(Key::Enter, None) > 0)
    }

    fn font_size(&self) -> f32 {
        (self.row_height * 0.56).min(29.0)
    }

    pub fn is_next_entry_focused(&self) -> bool {
        self.focused == self.entry_count
    }

    pub fn title(&self, text: &str) {
        let at = self
            .hud
            .at(Align2::LEFT_CENTER, self.left, self.cursor - 62.0);
        self.hud.title(at, text, 48.0, PINK);
    }

    /// An entry whose value is `value_width` wide, or with `None` a plain button.
    fn entry(&mut self, label: &str, value_width: Option<f32>) -> Entry {
        let hud = self.hud;
        let index = self.entry_count;
        let (label_width, width) = match value_width {
            Some(width) => (self.value_left - HIGHLIGHT_MARGIN, self.value_left + width),
            None => (BUTTON_WIDTH, BUTTON_WIDTH),
        };
        let corner = hud.at(Align2::LEFT_CENTER, self.left, self.cursor);
        let rect = hud.rect(corner, Align2::LEFT_TOP, width, self.row_height);
        self.entry_count += 1;
        self.cursor += self.row_height;

        let response = self.interact(rect, label, index);
        if self.is_pointed_at(&response) && self.focused != index {
            self.focused = index;
            self.sound = Some(MOVE_SOUND);
        }
        let is_focused = self.focused == index;
        let is_activated = self.is_activated(&response, is_focused);
        let steps = if is_focused { self.steps_right() } else { 0 };

        let text = hud
            .label(Face::Display, label, self.font_size())
            .fitted(label_width);
        if is_focused {
            let highlight = rect.expand2(vec2(HIGHLIGHT_MARGIN, -2.0) * hud.scale);
            hud.slab(highlight.translate(vec2(5.0, 4.0) * hud.scale), PINK);
            hud.slab(highlight, GOLD);
            text.plain(rect.left_center(), Align2::LEFT_CENTER, INK);
        } else {
            text.outlined(rect.left_center(), Align2::LEFT_CENTER, WHITE);
        }
        if is_activated {
            self.sound = Some(CONFIRM_SOUND);
        } else if steps != 0 {
            self.sound = Some(MOVE_SOUND);
        }
        Entry {
            rect,
            is_focused,
            is_activated,
            steps,
            response,
        }
    }

    fn value_rect(&self, entry: &Entry) -> Rect {
        let left = entry.rect.left_center() + vec2(self.value_left * self.hud.scale, 0.0);
        self.hud
            .rect(left, Align2::LEFT_CENTER, VALUE_WIDTH, self.row_height)
    }

    /// Returns whether it was pressed.
    pub fn button(&mut self, label: &str) -> bool {
        self.entry(label, None).is_activated
    }

    /// A button that opens a page or makes a request.
    pub fn link(&mut self, label: &str, target: impl Into<MenuChoice>) {
        if self.button(label) {
            self.choice = Some(target.into());
        }
    }

    /// A button that shows two values side by side. Returns whether it was pressed.
    pub fn pair_button(&mut self, label: &str, values: [&str; 2]) -> bool {
        let entry = self.entry(label, Some(2.0 * VALUE_WIDTH));
        for (center, value) in self
            .pair_centers(entry.rect.center().y)
            .into_iter()
            .zip(values)
        {
            let label = self.hud.label(Face::Body, value, self.font_size());
            let color = entry.text_color(GOLD);
            label
                .fitted(VALUE_WIDTH)
                .plain(center, Align2::CENTER_CENTER, color);
        }
        entry.is_activated
    }

    /// What the two values of the buttons under it are.
    pub fn pair_headings(&mut self, headings: [&str; 2]) {
        let y = self.hud.at(Align2::LEFT_CENTER, 0.0, self.cursor - 16.0).y;
        for (center, heading) in self.pair_centers(y).into_iter().zip(headings) {
            let label = self.hud.label(Face::Display, heading, 16.0);
            label.plain(center, Align2::CENTER_CENTER, LILAC);
        }
    }

    fn pair_centers(&self, y: f32) -> [Pos2; 2] {
        [0.5, 1.5].map(|column| {
            let right = self.left + self.value_left + column * VALUE_WIDTH;
            egui::pos2(self.hud.at(Align2::LEFT_TOP, right, 0.0).x, y)
        })
    }

    fn value(&self, entry: &Entry, value: &str, width: f32) {
        let label = self
            .hud
            .label(Face::Body, value, self.font_size())
            .fitted(width);
        label.plain(
            self.value_rect(entry).center(),
            Align2::CENTER_CENTER,
            entry.text_color(GOLD),
        );
    }

    /// A value between two arrows. Returns how many steps forward were asked for.
    pub fn stepper(&mut self, label: &str, value: &str) -> i32 {
        let entry = self.entry(label, Some(VALUE_WIDTH + self.font_size() / 2.0));
        self.value(&entry, value, VALUE_WIDTH - self.font_size());
        self.arrows(&entry)
    }

    /// A number that needs no keyboard: left and right change one digit, and Enter goes to the next.
    pub fn number(&mut self, label: &str, number: u32) -> u32 {
        let entry = self.entry(label, Some(VALUE_WIDTH + self.font_size() / 2.0));
        let digits = format!("{number:0MIN_DIGITS$}");
        let id = self.ui.make_persistent_id((label, "digit"));
        // Counted from the right.
        let mut place: usize = self.ui.data(|data| data.get_temp(id)).unwrap_or(0);
        let is_entered = entry.is_activated && !entry.response.clicked();
        place = wrap(place, is_entered.into(), digits.len());
        self.ui.data_mut(|data| data.insert_temp(id, place));

        let hud = self.hud;
        let room = (VALUE_WIDTH - self.font_size()) / digits.len() as f32;
        let width = room.min(0.8 * self.font_size());
        for (index, digit) in digits.chars().rev().enumerate() {
            let right = width * ((digits.len() - 1) as f32 / 2.0 - index as f32);
            let center = hud.offset(self.value_rect(&entry).center(), right, 0.0);
            let mut color = entry.text_color(GOLD);
            if entry.is_focused && index == place {
                hud.slab(
                    hud.rect(center, Align2::CENTER_CENTER, width, 1.5 * width),
                    INK,
                );
                color = GOLD;
            }
            hud.label(Face::Body, &digit.to_string(), 1.25 * width)
                .plain(center, Align2::CENTER_CENTER, color);
        }
        if entry.is_focused {
            self.enter_does = "Next digit";
        }
        let steps = self.arrows(&entry);
        if is_entered {
            return number;
        }
        let changed = i64::from(number) + i64::from(steps) * 10_i64.pow(place as u32);
        u32::try_from(changed).unwrap_or(number)
    }

    /// Those beside an entry's value. Returns how many steps forward were asked for.
    fn arrows(&self, entry: &Entry) -> i32 {
        let hud = self.hud;
        let rect = self.value_rect(entry);
        let color = if entry.is_focused { WHITE } else { LILAC };
        hud.icon(rect.left_center(), icons::LEFT, self.font_size(), color);
        hud.icon(rect.right_center(), icons::RIGHT, self.font_size(), color);

        if !entry.is_activated {
            return entry.steps;
        }
        match entry.response.interact_pointer_pos() {
            Some(at) if (at.x - rect.left()).abs() < ARROW_TOLERANCE * hud.scale => -1,
            _ => 1,
        }
    }

    /// A stepper that wraps round a list. Returns the index that is now chosen.
    pub fn select(&mut self, label: &str, options: &[impl AsRef<str>], chosen: usize) -> usize {
        let steps = self.stepper(label, options.get(chosen).map_or("", AsRef::as_ref));
        wrap(chosen, steps, options.len())
    }

    pub fn switch(&mut self, label: &str, on: &mut bool) {
        *on = self.select(label, &["Off", "On"], usize::from(*on)) == 1;
    }

    pub fn slider(
        &mut self,
        label: &str,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
        format: impl Fn(f32) -> String,
    ) {
        let entry = self.entry(label, Some(VALUE_WIDTH + FIGURE_WIDTH));
        let hud = self.hud;
        let (low, high) = range.into_inner();
        let inset = (self.row_height / 2.0 - 5.0) * hud.scale;
        let track = self.value_rect(&entry).shrink2(vec2(0.0, inset));
        let wanted = match entry.response.interact_pointer_pos() {
            Some(at) if at.x > track.left() - TRACK_TOLERANCE * hud.scale => {
                Some(egui::remap(at.x, track.x_range(), low..=high))
            }
            _ if entry.steps != 0 => Some(*value + entry.steps as f32 * step),
            _ => None,
        };
        if let Some(wanted) = wanted {
            *value = ((wanted / step).round() * step).clamp(low, high);
        }

        hud.bar(track, (*value - low) / (high - low), PINK);
        let figure = format(*value);
        let label = hud.label(Face::Body, &figure, self.font_size());
        label.plain(
            entry.rect.right_center(),
            Align2::RIGHT_CENTER,
            entry.text_color(GOLD),
        );
    }

    /// Small text between entries.
    pub fn note(&mut self, text: &str) {
        let hud = self.hud;
        let label = hud
            .label(Face::Body, text, 16.0)
            .wrapped(self.value_left + VALUE_WIDTH, 2);
        let at = hud.at(Align2::LEFT_CENTER, self.left, self.cursor + 8.0);
        self.cursor += label.plain(at, Align2::LEFT_TOP, LILAC).height() / hud.scale + 24.0;
    }

    /// Handles up and down. Call after the last entry.
    pub fn move_focus(&mut self) {
        let steps = self.steps_down();
        self.focused = wrap(self.focused, steps, self.entry_count);
        if steps != 0 && self.sound.is_none() {
            self.sound = Some(MOVE_SOUND);
        }
    }
}

pub fn wrap(index: usize, steps: i32, count: usize) -> usize {
    (index as i32 + steps).rem_euclid(count.max(1) as i32) as usize
}
