//! Gamepads. The sticks move and look, and the buttons have fixed meanings.

use super::bindings::Control;
use egui::Key;
use gilrs::{Axis, Button, EventType, Gilrs};
use glam::Vec2;

struct ButtonMapping {
    button: Button,
    control: Control,
    label: &'static str,
}

const fn mapping(button: Button, control: Control, label: &'static str) -> ButtonMapping {
    ButtonMapping {
        button,
        control,
        label,
    }
}

const BUTTONS: [ButtonMapping; 11] = [
    mapping(Button::South, Control::Jump, "A"),
    mapping(Button::East, Control::Dash, "B"),
    mapping(Button::West, Control::PickUp, "X"),
    mapping(Button::North, Control::Swap, "Y"),
    mapping(Button::RightTrigger2, Control::Fire, "Right trigger"),
    mapping(Button::LeftTrigger2, Control::Dive, "Left trigger"),
    mapping(Button::Start, Control::Pause, "Start"),
    mapping(Button::Select, Control::Respawn, "Back"),
    mapping(Button::LeftTrigger, Control::Previous, "Left bumper"),
    mapping(Button::RightTrigger, Control::Next, "Right bumper"),
    mapping(Button::RightThumb, Control::View, "Right stick"),
];
/// The left stick steps through a menu when it is pushed past this share of its travel.
const MENU_STICK_THRESHOLD: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GamepadEvent {
    /// With whether it was pressed or released.
    Button(Button, bool),
    Axis(Axis, f32),
    PluggedIn,
    Unplugged,
}

#[derive(Default)]
pub struct Gamepad {
    /// `None` on a system that has no gamepad API.
    gilrs: Option<Gilrs>,
    queued: Vec<GamepadEvent>,
    /// As the pad reports them, with no dead zone.
    left_stick: Vec2,
    right_stick: Vec2,
    /// The share of a stick's travel that counts as the centre.
    pub dead_zone: f32,
    /// Nothing wakes the window for its events, so it has to be polled.
    pub is_connected: bool,
    /// It was touched more recently than the keyboard, so prompts name its buttons.
    pub in_use: bool,
}

impl Gamepad {
    pub fn open() -> Self {
        let gilrs =
            Gilrs::new().inspect_err(|error| log::info!("gamepads are not available: {error}"));
        let mut gamepad = Self {
            gilrs: gilrs.ok(),
            ..Self::default()
        };
        gamepad.is_connected = gamepad.system_has_one();
        gamepad
    }

    fn system_has_one(&self) -> bool {
        let gilrs = self.gilrs.as_ref();
        gilrs.is_some_and(|gilrs| gilrs.gamepads().next().is_some())
    }

    /// Right and forward, at most 1 long.
    pub fn left_stick(&self) -> Vec2 {
        self.outside_dead_zone(self.left_stick)
    }

    /// Right and up, at most 1 long.
    pub fn right_stick(&self) -> Vec2 {
        self.outside_dead_zone(self.right_stick)
    }

    pub fn is_any_stick_pushed(&self) -> bool {
        self.left_stick() != Vec2::ZERO || self.right_stick() != Vec2::ZERO
    }

    /// A scaled radial dead zone: the direction is kept, and the length grows from 0 at its edge.
    fn outside_dead_zone(&self, stick: Vec2) -> Vec2 {
        let push = (stick.length() - self.dead_zone) / (1.0 - self.dead_zone);
        stick.normalize_or_zero() * push.clamp(0.0, 1.0)
    }

    /// Adds an event to those that the next `poll` returns.
    pub fn queue(&mut self, event: GamepadEvent) {
        self.queued.push(event);
    }

    /// The events since the last call. Pass each to `on_event`.
    pub fn poll(&mut self) -> Vec<GamepadEvent> {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    self.queue(GamepadEvent::Button(button, true));
                }
                EventType::ButtonReleased(button, _) => {
                    self.queue(GamepadEvent::Button(button, false));
                }
                EventType::AxisChanged(axis, value, _) => {
                    self.queue(GamepadEvent::Axis(axis, value));
                }
                EventType::Connected => self.queue(GamepadEvent::PluggedIn),
                EventType::Disconnected => self.queue(GamepadEvent::Unplugged),
                _ => {}
            }
        }
        std::mem::take(&mut self.queued)
    }

    /// Updates the sticks. Returns the key that the event stands for in a menu.
    pub fn on_event(&mut self, event: GamepadEvent) -> Option<Key> {
        let key = self.update_sticks(event);
        self.is_connected = event != GamepadEvent::Unplugged || self.system_has_one();
        self.in_use = match event {
            GamepadEvent::Button(..) => true,
            // Drift is no use of it.
            GamepadEvent::Axis(..) => self.in_use || self.is_any_stick_pushed(),
            GamepadEvent::PluggedIn => self.in_use,
            GamepadEvent::Unplugged => false,
        };
        key
    }

    fn update_sticks(&mut self, event: GamepadEvent) -> Option<Key> {
        match event {
            GamepadEvent::Button(button, true) => return menu_key(button),
            GamepadEvent::Axis(Axis::LeftStickX, value) => {
                let before = std::mem::replace(&mut self.left_stick.x, value);
                return stick_key(before, value, Key::ArrowLeft, Key::ArrowRight);
            }
            GamepadEvent::Axis(Axis::LeftStickY, value) => {
                let before = std::mem::replace(&mut self.left_stick.y, value);
                return stick_key(before, value, Key::ArrowDown, Key::ArrowUp);
            }
            GamepadEvent::Axis(Axis::RightStickX, value) => self.right_stick.x = value,
            GamepadEvent::Axis(Axis::RightStickY, value) => self.right_stick.y = value,
            GamepadEvent::Unplugged => {
                self.left_stick = Vec2::ZERO;
                self.right_stick = Vec2::ZERO;
            }
            GamepadEvent::Button(_, false) | GamepadEvent::Axis(..) | GamepadEvent::PluggedIn => {}
        }
        None
    }

    pub fn control(button: Button) -> Option<Control> {
        let mapping = BUTTONS.iter().find(|mapping| mapping.button == button)?;
        Some(mapping.control)
    }

    pub fn label(control: Control) -> Option<&'static str> {
        let mapping = BUTTONS.iter().find(|mapping| mapping.control == control)?;
        Some(mapping.label)
    }
}

fn menu_key(button: Button) -> Option<Key> {
    match button {
        Button::South => Some(Key::Enter),
        Button::East | Button::Start => Some(Key::Escape),
        Button::DPadUp => Some(Key::ArrowUp),
        Button::DPadDown => Some(Key::ArrowDown),
        Button::DPadLeft => Some(Key::ArrowLeft),
        Button::DPadRight => Some(Key::ArrowRight),
        _ => None,
    }
}

/// The arrow key for an axis that has just crossed the threshold.
fn stick_key(before: f32, after: f32, negative: Key, positive: Key) -> Option<Key> {
    let crossed = before.abs() < MENU_STICK_THRESHOLD && after.abs() >= MENU_STICK_THRESHOLD;
    crossed.then_some(if after > 0.0 { positive } else { negative })
}
