//! A column of large menu entries, for the mouse, the keys or a gamepad.

use super::page::MenuChoice;
use crate::game::painter::HudPainter;
use crate::ui::theme::{self, ACCENT, BRIGHT, TEXT, WEAK};
use egui::{Align2, Color32, Event, Key, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use std::ops::RangeInclusive;

// These are in the HUD's units.
pub const MARGIN: f32 = 110.0;
const BUTTON_WIDTH: f32 = 340.0;
const ROW_WIDTH: f32 = 520.0;
const VALUE_LEFT: f32 = 290.0;
const VALUE_WIDTH: f32 = 190.0;
/// How far outside an arrow or a slider's track a click still counts.
const CLICK_TOLERANCE: f32 = 30.0;
/// A longer value is cut short with an ellipsis.
const MAX_VALUE_CHARS: usize = 25;

const MOVE_SOUND: &str = "menu";
const CONFIRM_SOUND: &str = "confirm";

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
    entry_count: usize,
    accepts_input: bool,
}

struct Entry {
    rect: Rect,
    is_focused: bool,
    is_activated: bool,
    /// Presses of right, less presses of left.
    steps: i32,
    response: egui::Response,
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
            entry_count: 0,
            accepts_input,
        }
    }

    /// How often either key was pressed. The letter does not repeat, as it may still be held from play.
    fn presses(&self, main: Key, letter: Option<Key>) -> i32 {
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

    fn font_size(&self) -> f32 {
        (self.row_height * 0.56).min(27.0)
    }

    pub fn is_next_entry_focused(&self) -> bool {
        self.focused == self.entry_count
    }

    pub fn title(&self, text: &str) {
        let at = self
            .hud
            .at(Align2::LEFT_CENTER, self.left, self.cursor - 14.0);
        self.hud.text(at, Align2::LEFT_BOTTOM, text, 52.0, BRIGHT);
    }

    fn entry(&mut self, label: &str, width: f32) -> Entry {
        let hud = self.hud;
        let index = self.entry_count;
        let corner = hud.at(Align2::LEFT_CENTER, self.left, self.cursor);
        let rect = hud.rect(corner, Align2::LEFT_TOP, width, self.row_height);
        self.entry_count += 1;
        self.cursor += self.row_height;

        let id = self.ui.make_persistent_id((label, index));
        let response = self.ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
        let pointer_moved = self
            .ui
            .input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        let is_pointed_at = (response.hovered() && pointer_moved) || response.clicked();
        if is_pointed_at && self.accepts_input && self.focused != index {
            self.focused = index;
            self.sound = Some(MOVE_SOUND);
        }

        let is_focused = self.focused == index;
        let mut is_activated = self.accepts_input && response.clicked();
        let mut steps = 0;
        if is_focused {
            let center = rect.left_center() - vec2(20.0 * hud.scale, 0.0);
            let marker = hud.rect(center, Align2::CENTER_CENTER, 5.0, self.font_size() + 2.0);
            hud.painter.rect_filled(marker, 2, ACCENT);
            is_activated = is_activated || self.presses(Key::Enter, None) > 0;
            steps = self.presses(Key::ArrowRight, Some(Key::D))
                - self.presses(Key::ArrowLeft, Some(Key::A));
        }
        let color = if is_focused { ACCENT } else { TEXT };
        hud.text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            label,
            self.font_size(),
            color,
        );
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
        self.entry(label, BUTTON_WIDTH).is_activated
    }

    /// A button that opens a page or makes a request.
    pub fn link(&mut self, label: &str, target: impl Into<MenuChoice>) {
        if self.button(label) {
            self.choice = Some(target.into());
        }
    }

    /// A button that shows a value. Returns whether it was pressed.
    pub fn value_button(&mut self, label: &str, value: &str) -> bool {
        let entry = self.entry(label, ROW_WIDTH);
        let center = self.value_rect(&entry).center();
        self.hud.text(
            center,
            Align2::CENTER_CENTER,
            value,
            self.font_size() * 0.9,
            BRIGHT,
        );
        entry.is_activated
    }

    /// A value between two arrows. Returns how many steps forward were asked for.
    pub fn stepper(&mut self, label: &str, value: &str) -> i32 {
        let entry = self.entry(label, ROW_WIDTH);
        let hud = self.hud;
        let rect = self.value_rect(&entry);
        let length = value.chars().count();
        let size = self.font_size() * 0.9 * (15.0 / length as f32).clamp(0.6, 1.0);
        let shown: String = if length > MAX_VALUE_CHARS {
            value
                .chars()
                .take(MAX_VALUE_CHARS - 1)
                .chain(['…'])
                .collect()
        } else {
            value.to_owned()
        };
        hud.text(rect.center(), Align2::CENTER_CENTER, &shown, size, BRIGHT);
        let color = if entry.is_focused { ACCENT } else { WEAK };
        hud.icon(
            rect.left_center(),
            Icon::ChevronLeft,
            self.font_size(),
            color,
        );
        hud.icon(
            rect.right_center(),
            Icon::ChevronRight,
            self.font_size(),
            color,
        );

        if !entry.is_activated {
            return entry.steps;
        }
        match entry.response.interact_pointer_pos() {
            Some(at) if (at.x - rect.left()).abs() < CLICK_TOLERANCE * hud.scale => -1,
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
        let entry = self.entry(label, ROW_WIDTH);
        let hud = self.hud;
        let (low, high) = range.into_inner();
        let inset = (self.row_height / 2.0 - 4.0) * hud.scale;
        let track = self.value_rect(&entry).shrink2(vec2(0.0, inset));
        let wanted = match entry.response.interact_pointer_pos() {
            Some(at) if at.x > track.left() - CLICK_TOLERANCE * hud.scale => {
                Some(egui::remap(at.x, track.x_range(), low..=high))
            }
            _ if entry.steps != 0 => Some(*value + entry.steps as f32 * step),
            _ => None,
        };
        if let Some(wanted) = wanted {
            *value = ((wanted / step).round() * step).clamp(low, high);
        }

        hud.painter
            .rect_filled(track, track.height(), Color32::from_white_alpha(36));
        let color = if entry.is_focused { ACCENT } else { TEXT };
        hud.bar(track, (*value - low) / (high - low), color);
        let beside = track.right_center() + vec2(16.0 * hud.scale, 0.0);
        hud.text(
            beside,
            Align2::LEFT_CENTER,
            &format(*value),
            self.font_size() * 0.8,
            BRIGHT,
        );
    }

    /// Small text between entries.
    pub fn note(&mut self, text: &str) {
        let hud = self.hud;
        let galley = hud.painter.layout(
            text.to_owned(),
            theme::font(16.0 * hud.scale),
            TEXT,
            ROW_WIDTH * hud.scale,
        );
        hud.painter.galley(
            hud.at(Align2::LEFT_CENTER, self.left, self.cursor + 4.0),
            galley,
            TEXT,
        );
        self.cursor += 56.0;
    }

    /// Handles up and down. Call after the last entry.
    pub fn move_focus(&mut self) {
        let steps =
            self.presses(Key::ArrowDown, Some(Key::S)) - self.presses(Key::ArrowUp, Some(Key::W));
        self.focused = wrap(self.focused, steps, self.entry_count);
        if steps != 0 && self.sound.is_none() {
            self.sound = Some(MOVE_SOUND);
        }
    }
}

fn wrap(index: usize, steps: i32, count: usize) -> usize {
    (index as i32 + steps).rem_euclid(count.max(1) as i32) as usize
}
