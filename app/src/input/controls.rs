//! Gathers keys, the mouse and the gamepad between ticks, and makes an Intent of them.

use super::bindings::{Binding, Bindings, Control};
use apsis_present::LookOffset;
use apsis_sim::{CameraFeel, Intent, TICK};
use egui::Event;
use glam::{Vec2, Vec3};
use std::collections::BTreeSet;

/// Seconds over which the assisted swing comes back to its full rate.
const SWING_FADE_TIME: f32 = 0.5;
/// In radians: just short of straight up or down.
const MAX_PITCH: f32 = 1.55;

/// What the movement keys mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// The mouse or the right stick turns, and the keys move.
    Mouse,
    /// The same, with the feel's assisted swing while the player is not looking.
    Assisted,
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
    /// What the crosshair is on, as an Intent gives it.
    pub aim: Vec3,
    held: BTreeSet<Control>,
    /// Pressed since the last tick, though perhaps released already.
    pressed: BTreeSet<Control>,
    /// Those whose keys are down, even if a menu took the press.
    directions_down: BTreeSet<Control>,
    /// The gamepad's left stick, outside its dead zone.
    stick: Vec2,
    /// It has left its dead zone since the last tick.
    is_stick_pushed: bool,
    /// Seconds of play since the player last looked or shot.
    since_look: f32,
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

    /// Call for every event, whoever gets it.
    pub fn track_directions(&mut self, event: &Event) {
        if *event == Event::WindowFocused(false) {
            self.directions_down.clear();
        }
        if let Some((binding, pressed)) = Binding::from_event(event)
            && let Some(control) = self.bindings.control(binding)
            && control.is_direction()
        {
            if pressed {
                self.directions_down.insert(control);
            } else {
                self.directions_down.remove(&control);
            }
        }
    }

    /// Takes up the movement keys that stayed down through a menu.
    pub fn resume_movement(&mut self) {
        self.held.extend(&self.directions_down);
    }

    pub fn set(&mut self, control: Control, pressed: bool) {
        if !pressed {
            self.held.remove(&control);
        } else if control.reaches_simulation() && !self.held.contains(&control) {
            self.held.insert(control);
            self.pressed.insert(control);
        }
    }

    /// Presses a control for one tick.
    pub fn tap(&mut self, control: Control) {
        self.pressed.insert(control);
    }

    /// Right and forward, at most 1 long.
    pub fn set_stick(&mut self, stick: Vec2) {
        self.is_stick_pushed |= self.stick == Vec2::ZERO && stick != Vec2::ZERO;
        self.stick = stick;
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.clear_presses();
        self.stick = Vec2::ZERO;
    }

    fn clear_presses(&mut self) {
        self.pressed.clear();
        self.is_stick_pushed = false;
    }

    /// Turns by radians right and down.
    pub fn look(&mut self, radians: Vec2) {
        self.since_look = 0.0;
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

    /// Whether a key that moves the player has been pressed since the last tick, or the stick pushed.
    pub fn wants_to_move(&self) -> bool {
        self.is_stick_pushed || self.pressed.iter().any(|control| control.ends_pause())
    }

    /// Right, up and forward, for the free camera.
    pub fn take_flight(&mut self, may_descend: bool) -> Vec3 {
        let movement = self.movement();
        let mut up = self.axis(Control::Jump, Control::Dive);
        if !may_descend {
            up = up.max(0.0);
        }
        self.clear_presses();
        Vec3::new(movement.x, up, movement.y)
    }

    /// The Intent for one tick. Each press is given to one tick only.
    pub fn take_intent(&mut self, steering: Steering, camera: &CameraFeel) -> Intent {
        self.last_turn = std::mem::take(&mut self.pending_turn);
        let mut intent = Intent {
            turn: self.last_turn,
            pitch: self.pitch,
            aim: self.aim,
            ..Intent::default()
        };
        let swing = match steering {
            Steering::Flying => return intent,
            Steering::Mouse | Steering::Sideways => 0.0,
            Steering::Assisted => camera.assisted_swing * self.assisted_share(camera),
            Steering::Keys => camera.swing,
        };
        intent.movement = self.movement();
        intent.turn += intent.movement.clamp_length_max(1.0).x * swing.to_radians() * TICK;
        if steering == Steering::Sideways {
            // A stick that is pushed diagonally goes no faster than it is pushed far.
            let push = intent.movement.length();
            intent.movement = Vec2::Y * intent.movement.element_sum().clamp(-push, push);
        }
        for control in self.held.union(&self.pressed) {
            if let Some(button) = control.button() {
                intent = intent.holding(button, self.pressed.contains(control));
            }
        }
        self.clear_presses();
        intent
    }

    /// From 0 while the player looks or shoots to 1 a while after.
    fn assisted_share(&mut self, camera: &CameraFeel) -> f32 {
        if self.is_down(Control::Fire) {
            self.since_look = 0.0;
        }
        let share = (self.since_look - camera.swing_delay) / SWING_FADE_TIME;
        self.since_look += TICK;
        share.clamp(0.0, 1.0)
    }
}
