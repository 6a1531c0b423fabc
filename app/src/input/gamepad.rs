//! Gamepads. Their sticks, their events, and the keys that those stand for in a menu.

use egui::Key;
use gilrs::{Axis, Button, EventType, Gilrs};
use glam::Vec2;

/// The left stick steps through a menu when it is pushed past this share of its travel.
const MENU_STICK_THRESHOLD: f32 = 0.6;
/// A direction that is held in a menu repeats after the first of these, and then at the second.
const REPEAT_DELAY_SECONDS: f32 = 0.4;
const REPEAT_SECONDS: f32 = 0.08;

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
    /// The arrow key that is being held, and the seconds until it repeats.
    repeating: Option<(Key, f32)>,
    /// When Start went down, if it still is, in seconds.
    pub start_pressed_at: Option<f64>,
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
        if let Some(key @ (Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight)) = key
        {
            self.repeating = Some((key, REPEAT_DELAY_SECONDS));
        }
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

    /// Call once a frame in a menu. Returns the arrow key of a held direction, each time that it repeats.
    pub fn repeated_key(&mut self, seconds: f32) -> Option<Key> {
        let (key, wait) = self.repeating.as_mut()?;
        *wait -= seconds;
        if *wait > 0.0 {
            return None;
        }
        *wait = REPEAT_SECONDS;
        Some(*key)
    }

    /// A direction that is held now will not repeat.
    pub fn stop_repeating(&mut self) {
        self.repeating = None;
    }

    fn release(&mut self, key: Option<Key>) {
        self.repeating.take_if(|(held, _)| Some(*held) == key);
    }

    fn update_sticks(&mut self, event: GamepadEvent) -> Option<Key> {
        match event {
            GamepadEvent::Button(button, true) => return menu_key(button),
            GamepadEvent::Button(button, false) => self.release(menu_key(button)),
            GamepadEvent::Axis(Axis::LeftStickX, value) => {
                let before = std::mem::replace(&mut self.left_stick.x, value);
                return self.stick_key([before, value], Key::ArrowLeft, Key::ArrowRight);
            }
            GamepadEvent::Axis(Axis::LeftStickY, value) => {
                let before = std::mem::replace(&mut self.left_stick.y, value);
                return self.stick_key([before, value], Key::ArrowDown, Key::ArrowUp);
            }
            GamepadEvent::Axis(Axis::RightStickX, value) => self.right_stick.x = value,
            GamepadEvent::Axis(Axis::RightStickY, value) => self.right_stick.y = value,
            GamepadEvent::Unplugged => {
                self.left_stick = Vec2::ZERO;
                self.right_stick = Vec2::ZERO;
                self.repeating = None;
                self.start_pressed_at = None;
            }
            GamepadEvent::Axis(..) | GamepadEvent::PluggedIn => {}
        }
        None
    }

    /// The arrow key for an axis that has just crossed the threshold, given its old and new values.
    fn stick_key(&mut self, values: [f32; 2], negative: Key, positive: Key) -> Option<Key> {
        let [before, after] = values.map(|value| {
            let key = if value > 0.0 { positive } else { negative };
            (value.abs() >= MENU_STICK_THRESHOLD).then_some(key)
        });
        if before == after {
            return None;
        }
        self.release(before);
        after
    }
}

/// These are fixed, whatever the buttons do in play.
fn menu_key(button: Button) -> Option<Key> {
    match button {
        Button::South => Some(Key::Enter),
        Button::East | Button::Start => Some(Key::Escape),
        Button::LeftTrigger => Some(Key::PageUp),
        Button::RightTrigger => Some(Key::PageDown),
        Button::DPadUp => Some(Key::ArrowUp),
        Button::DPadDown => Some(Key::ArrowDown),
        Button::DPadLeft => Some(Key::ArrowLeft),
        Button::DPadRight => Some(Key::ArrowRight),
        _ => None,
    }
}
