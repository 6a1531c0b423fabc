//! What a person or a bot asks of a body for one tick.

use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// Right and forward, relative to the heading. Longer than 1 counts as 1.
    pub movement: Vec2,
    pub held: Buttons,
    /// Presses since the last tick, so that a tap shorter than a tick is not lost.
    pub pressed: Buttons,
    /// Radians to the right.
    pub turn: f32,
    /// Radians that the aim lies above the heading.
    pub pitch: f32,
    /// The point to shoot at: metres right, up and ahead of the feet. With none, shots leave along
    /// the pitch.
    pub aim: Vec3,
}

impl Intent {
    pub const fn moving(movement: Vec2) -> Self {
        Self {
            movement,
            held: Buttons(0),
            pressed: Buttons(0),
            turn: 0.0,
            pitch: 0.0,
            aim: Vec3::ZERO,
        }
    }

    /// Holds a button down. `is_press` says that it went down on this tick.
    pub fn holding(mut self, button: Button, is_press: bool) -> Self {
        self.held.insert(button);
        if is_press {
            self.pressed.insert(button);
        }
        self
    }

    /// The next tick's intent if the keys stay as they are and the mouse is still.
    pub fn sustained(self) -> Self {
        Self {
            pressed: Buttons::default(),
            turn: 0.0,
            ..self
        }
    }
}

/// Recordings store each button as the bit of its position here, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Jump,
    Dash,
    Dive,
    Fire,
    /// Back to the checkpoint; held, back to the start.
    Respawn,
    Swap,
    PickUp,
    /// Take over the previous or the next character.
    Previous,
    Next,
}

impl Button {
    fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u16);

impl Buttons {
    pub fn has(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }

    pub fn insert(&mut self, button: Button) {
        self.0 |= button.bit();
    }

    pub fn without(self, button: Button) -> Self {
        Self(self.0 & !button.bit())
    }
}
