//! Keys, the mouse and the gamepad, gathered between ticks into an Intent.

use super::bindings::{Binding, Bindings, Control};
use apsis_present::Glance;
use apsis_sim::{Intent, TICK};
use egui::Event;
use glam::{Vec2, Vec3};
use std::collections::BTreeSet;

/// With the mouse free, how fast the view swings behind a body that runs sideways, in radians a second.
const SWING: f32 = 2.0;
const STEEPEST_LOOK: f32 = 1.55;

const MOVES: [(Control, Vec2); 4] = [
    (Control::Forward, Vec2::Y),
    (Control::Back, Vec2::NEG_Y),
    (Control::Left, Vec2::NEG_X),
    (Control::Right, Vec2::X),
];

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
    pub bindings: Bindings,
    /// The gamepad's left stick.
    pub stick: Vec2,
    /// What the crosshair is on, as an Intent gives it.
    pub aim: Vec3,
    held: BTreeSet<Control>,
    /// Pressed since the last tick, though perhaps let go already.
    tapped: BTreeSet<Control>,
    /// The mouse's turn that no tick has taken yet, and what the last one took.
    turn: f32,
    last_turn: f32,
    pitch: f32,
}

impl Controls {
    /// With the mouse free, only the keys that move get through.
    pub fn on_event(&mut self, event: &Event, captured: bool) {
        if let Some((binding, pressed)) = Binding::from_event(event)
            && let Some(control) = self.bindings.control(binding)
            && (!pressed
                || captured
                || control.works_with_free_mouse() && matches!(binding, Binding::Key(_)))
        {
            self.set(control, pressed);
        } else if *event == Event::WindowFocused(false) {
            self.release_all();
        }
    }

    pub fn set(&mut self, control: Control, pressed: bool) {
        if !pressed {
            self.held.remove(&control);
        } else if control.reaches_simulation() && self.held.insert(control) {
            self.tapped.insert(control);
        }
    }

    pub fn release_all(&mut self) {
        (self.held, self.tapped, self.stick) = Default::default();
    }

    /// Radians right and down.
    pub fn look(&mut self, by: Vec2) {
        self.turn += by.x;
        self.pitch = (self.pitch - by.y).clamp(-STEEPEST_LOOK, STEEPEST_LOOK);
    }

    /// Drops any turn in hand, and looks at this pitch.
    pub fn face(&mut self, pitch: f32) {
        self.turn = 0.0;
        self.last_turn = 0.0;
        self.pitch = pitch;
    }

    pub fn glance(&self, blend: f32) -> Glance {
        Glance {
            turn: self.turn + self.last_turn * (1.0 - blend),
            pitch: self.pitch,
        }
    }

    fn is_down(&self, control: Control) -> bool {
        self.held.contains(&control) || self.tapped.contains(&control)
    }

    /// Whether any key that the game uses is held.
    pub fn is_any_key_down(&self) -> bool {
        !self.held.is_empty()
    }

    fn movement(&self) -> Vec2 {
        MOVES
            .iter()
            .filter(|(control, _)| self.is_down(*control))
            .map(|(_, way)| *way)
            .sum::<Vec2>()
            + self.stick
    }

    /// Whether a key that moves the player has been pressed since the last tick.
    pub fn wants_to_move(&self) -> bool {
        self.tapped.iter().any(|control| control.ends_pause())
    }

    /// Right, up and forward, for the free camera.
    pub fn take_flight(&mut self) -> Vec3 {
        let across = self.movement();
        let up = f32::from(self.is_down(Control::Jump)) - f32::from(self.is_down(Control::Dive));
        self.tapped.clear();
        Vec3::new(across.x, up, across.y)
    }

    /// The intent for one tick. Each press is given to one tick only.
    pub fn take_intent(&mut self, steering: Steering) -> Intent {
        self.last_turn = std::mem::take(&mut self.turn);

        let mut intent = Intent {
            turn: self.last_turn,
            pitch: self.pitch,
            aim: self.aim,
            ..Intent::default()
        };
        match steering {
            Steering::Flying => return intent,
            Steering::Mouse => intent.movement = self.movement(),
            Steering::Sideways => intent.movement = Vec2::Y * self.movement().element_sum(),
            Steering::Keys => {
                intent.movement = self.movement();
                intent.turn += intent.movement.normalize_or_zero().x * SWING * TICK;
            }
        }
        for control in self.held.union(&self.tapped) {
            intent = control.button().map_or(intent, |button| {
                intent.holding(button, self.tapped.contains(control))
            });
        }
        self.tapped.clear();
        intent
    }
}
