//! Keys and the mouse, gathered between ticks into an Intent.

use apsis_present::Glance;
use apsis_sim::{Button, Buttons, Intent, TICK};
use egui::{Event, Key, PointerButton};
use glam::{Vec2, Vec3};
use std::collections::BTreeSet;

/// With the mouse free, how fast the view swings behind a body that runs sideways, in radians a second.
const SWING: f32 = 2.0;
const STEEPEST_LOOK: f32 = 1.55;

const MOVES: [(Key, Vec2); 4] = [(Key::W, Vec2::Y), (Key::S, Vec2::NEG_Y), (Key::A, Vec2::NEG_X), (Key::D, Vec2::X)];
const KEY_BUTTONS: [(Key, Button); 3] =
    [(Key::Space, Button::Jump), (Key::ShiftLeft, Button::Dive), (Key::Backspace, Button::Respawn)];
const MOUSE_BUTTONS: [(PointerButton, Button); 2] =
    [(PointerButton::Primary, Button::Fire), (PointerButton::Secondary, Button::Dash)];

/// What the movement keys mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// The mouse turns, and the keys move.
    Mouse,
    /// The view swings behind the way that the keys go.
    Keys,
    /// Seen from the side: D and W run on, and A and S back.
    Sideways,
    /// They fly the free camera, and the player gets nothing.
    Flying,
}

#[derive(Default)]
pub struct Controls {
    /// By physical key, so that W A S D lie in the same place on every layout.
    keys: BTreeSet<Key>,
    /// Pressed since the last tick, though perhaps let go already.
    tapped: BTreeSet<Key>,
    mouse_held: [bool; MOUSE_BUTTONS.len()],
    mouse_pressed: Buttons,
    /// The mouse's turn that no tick has taken yet, and what the last one took.
    turn: f32,
    last_turn: f32,
    pitch: f32,
}

impl Controls {
    /// `captured` lets mouse buttons through.
    pub fn hear(&mut self, event: &Event, captured: bool) {
        match *event {
            Event::Key { key, physical_key, pressed, repeat, modifiers } => {
                let key = physical_key.unwrap_or(key);
                if !pressed {
                    self.keys.remove(&key);
                } else if !repeat && !modifiers.command && !modifiers.ctrl && !modifiers.alt && self.keys.insert(key) {
                    self.tapped.insert(key);
                }
            }
            Event::PointerButton { button, pressed, .. } => {
                if let Some(index) = MOUSE_BUTTONS.iter().position(|(own, _)| *own == button) {
                    self.mouse_held[index] = pressed && captured;
                    if pressed && captured {
                        self.mouse_pressed.insert(MOUSE_BUTTONS[index].1);
                    }
                }
            }
            Event::WindowFocused(false) => self.let_go(),
            _ => {}
        }
    }

    pub fn let_go(&mut self) {
        *self = Self { turn: self.turn, last_turn: self.last_turn, pitch: self.pitch, ..Self::default() };
    }

    /// Radians right and down.
    pub fn look(&mut self, by: Vec2) {
        self.turn += by.x;
        self.pitch = (self.pitch - by.y).clamp(-STEEPEST_LOOK, STEEPEST_LOOK);
    }

    /// Drops any turn in hand, and looks at this pitch.
    pub fn face(&mut self, pitch: f32) {
        (self.turn, self.last_turn, self.pitch) = (0.0, 0.0, pitch);
    }

    pub fn glance(&self, blend: f32) -> Glance {
        Glance { turn: self.turn + self.last_turn * (1.0 - blend), pitch: self.pitch }
    }

    fn is_down(&self, key: Key) -> bool {
        self.keys.contains(&key) || self.tapped.contains(&key)
    }

    /// Whether any key that the game uses is held.
    pub fn is_any_key_down(&self) -> bool {
        MOVES
            .iter()
            .map(|(key, _)| key)
            .chain(KEY_BUTTONS.iter().map(|(key, _)| key))
            .any(|key| self.keys.contains(key))
    }

    fn movement(&self) -> Vec2 {
        MOVES.iter().filter(|(key, _)| self.is_down(*key)).map(|(_, way)| *way).sum()
    }

    /// Whether a key that moves the player has been pressed since the last tick.
    pub fn wants_to_move(&self) -> bool {
        MOVES.iter().map(|(key, _)| key).chain([&Key::Space, &Key::Backspace]).any(|key| self.tapped.contains(key))
    }

    /// Right, up and forward, for the free camera.
    pub fn take_flight(&mut self) -> Vec3 {
        let (across, up) =
            (self.movement(), f32::from(self.is_down(Key::Space)) - f32::from(self.is_down(Key::ShiftLeft)));
        self.tapped.clear();
        Vec3::new(across.x, up, across.y)
    }

    /// The intent for one tick. Each press is given to one tick only.
    pub fn take_intent(&mut self, steering: Steering) -> Intent {
        self.last_turn = std::mem::take(&mut self.turn);
        let pressed = std::mem::take(&mut self.mouse_pressed);
        let mut intent = Intent { turn: self.last_turn, pitch: self.pitch, ..Intent::default() };
        match steering {
            Steering::Flying => return intent,
            Steering::Mouse => intent.movement = self.movement(),
            Steering::Sideways => intent.movement = Vec2::Y * self.movement().element_sum(),
            Steering::Keys => {
                intent.movement = self.movement();
                intent.turn += intent.movement.normalize_or_zero().x * SWING * TICK;
            }
        }
        intent.pressed = pressed;
        for ((_, button), held) in MOUSE_BUTTONS.into_iter().zip(self.mouse_held) {
            intent = if held { intent.holding(button, false) } else { intent };
        }
        for (key, button) in KEY_BUTTONS.into_iter().filter(|(key, _)| self.is_down(*key)) {
            intent = intent.holding(button, self.tapped.contains(&key));
        }
        self.tapped.clear();
        intent
    }
}
