//! Gathers keys, the mouse and the gamepad between ticks, and makes an Intent of them.

use super::bindings::{Binding, Bindings, Control};
use apsis_present::LookOffset;
use apsis_sim::{Intent, TICK};
use egui::Event;
use glam::{Vec2, Vec3};
use std::collections::BTreeSet;

/// With the mouse free, how fast the view swings behind a player who runs sideways, in radians a second.
const AUTO_TURN_RATE: f32 = 2.0;
/// In radians: just short of straight up or down.
const MAX_PITCH: f32 = 1.55;

/// What the movement keys mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// The mouse turns, and the keys move.
    Mouse,
    /// The view swings behind the direction in which the keys move.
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
    /// Pressed since the last tick, though perhaps released already.
    pressed: BTreeSet<Control>,
    /// The mouse's turn that no tick has taken yet, in radians.
    pending_turn: f32,
    /// The turn that the last tick took.
    last_turn: f32,
    pitch: f32,
}

impl Controls {
    /// With the mouse free, only releases and the keys that move get through.
    pub fn on_event(&mut self, event: &Event, is_mouse_captured: bool) {
        if *event == Event::WindowFocused(false) {
            self.release_all();
        }
        let Some((binding, pressed)) = Binding::from_event(event) else {
            return;
        };
        let Some(control) = self.bindings.control(binding) else {
            return;
        };
        let is_movement_key = control.works_with_free_mouse() && matches!(binding, Binding::Key(_));
        if !pressed || is_mouse_captured || is_movement_key {
            self.set(control, pressed);
        }
    }

    pub fn set(&mut self, control: Control, pressed: bool) {
        if !pressed {
            self.held.remove(&control);
        } else if control.reaches_simulation() && !self.held.contains(&control) {
            self.held.insert(control);
            self.pressed.insert(control);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.pressed.clear();
        self.stick = Vec2::ZERO;
    }

    /// Turns by radians right and down.
    pub fn look(&mut self, radians: Vec2) {
        self.pending_turn += radians.x;
        self.pitch = (self.pitch - radians.y).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Drops any pending turn, and looks at this pitch.
    pub fn reset_look(&mut self, pitch: f32) {
        self.pending_turn = 0.0;
        self.last_turn = 0.0;
        self.pitch = pitch;
    }

    /// How far the view is ahead of a body that is drawn `blend` of the way through the last tick.
    pub fn glance(&self, blend: f32) -> LookOffset {
        LookOffset {
            yaw: self.pending_turn + self.last_turn * (1.0 - blend),
            pitch: self.pitch,
        }
    }

    fn is_down(&self, control: Control) -> bool {
        self.held.contains(&control) || self.pressed.contains(&control)
    }

    /// Whether any key that the game uses is held.
    pub fn is_any_key_down(&self) -> bool {
        !self.held.is_empty()
    }

    fn axis(&self, positive: Control, negative: Control) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }

    /// Right and forward.
    fn movement(&self) -> Vec2 {
        Vec2::new(
            self.axis(Control::Right, Control::Left),
            self.axis(Control::Forward, Control::Back),
        ) + self.stick
    }

    /// Whether a key that moves the player has been pressed since the last tick.
    pub fn wants_to_move(&self) -> bool {
        self.pressed.iter().any(|control| control.ends_pause())
    }

    /// Right, up and forward, for the free camera.
    pub fn take_flight(&mut self, may_descend: bool) -> Vec3 {
        let movement = self.movement();
        let mut up = self.axis(Control::Jump, Control::Dive);
        if !may_descend {
            up = up.max(0.0);
        }
        self.pressed.clear();
        Vec3::new(movement.x, up, movement.y)
    }

    /// The Intent for one tick. Each press is given to one tick only.
    pub fn take_intent(&mut self, steering: Steering) -> Intent {
        self.last_turn = std::mem::take(&mut self.pending_turn);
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
                intent.turn += intent.movement.normalize_or_zero().x * AUTO_TURN_RATE * TICK;
            }
        }
        for control in self.held.union(&self.pressed) {
            if let Some(button) = control.button() {
                intent = intent.holding(button, self.pressed.contains(control));
            }
        }
        self.pressed.clear();
        intent
    }
}
