//! Gamepads: the sticks move and look, and the buttons have fixed meanings.

use super::Control;
use egui::Key;
use gilrs::{Axis, Button, EventType, Gilrs};
use glam::Vec2;

const BUTTONS: [(Button, Control, &str); 11] = [
    (Button::South, Control::Jump, "A"),
    (Button::East, Control::Dash, "B"),
    (Button::West, Control::PickUp, "X"),
    (Button::North, Control::Swap, "Y"),
    (Button::RightTrigger2, Control::Fire, "Right trigger"),
    (Button::LeftTrigger2, Control::Dive, "Left trigger"),
    (Button::Start, Control::Pause, "Start"),
    (Button::Select, Control::Respawn, "Back"),
    (Button::LeftTrigger, Control::Previous, "Left bumper"),
    (Button::RightTrigger, Control::Next, "Right bumper"),
    (Button::RightThumb, Control::View, "Right stick"),
];
const MENU_KEYS: [(Button, Key); 7] = [
    (Button::South, Key::Enter),
    (Button::East, Key::Escape),
    (Button::Start, Key::Escape),
    (Button::DPadUp, Key::ArrowUp),
    (Button::DPadDown, Key::ArrowDown),
    (Button::DPadLeft, Key::ArrowLeft),
    (Button::DPadRight, Key::ArrowRight),
];
/// A stick pushed past this steps through a menu.
const FLICK: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Button(Button, bool),
    Axis(Axis, f32),
    Unplugged,
}

#[derive(Default)]
pub struct Pad {
    /// It is `None` on a system that has no way to ask for gamepads.
    source: Option<Gilrs>,
    /// What has arrived and not been heard.
    pub events: Vec<PadEvent>,
    /// Right and forward; right and up.
    pub sticks: [Vec2; 2],
    /// It was touched more lately than the keys, so prompts name its buttons.
    pub in_use: bool,
}

impl Pad {
    pub fn open() -> Self {
        Self {
            source: Gilrs::new().ok(),
            ..Self::default()
        }
    }

    pub fn take_events(&mut self) -> Vec<PadEvent> {
        let arrived = std::iter::from_fn(|| self.source.as_mut()?.next_event()).filter_map(
            |event| match event.event {
                EventType::ButtonPressed(button, _) => Some(PadEvent::Button(button, true)),
                EventType::ButtonReleased(button, _) => Some(PadEvent::Button(button, false)),
                EventType::AxisChanged(axis, value, _) => Some(PadEvent::Axis(axis, value)),
                EventType::Disconnected => Some(PadEvent::Unplugged),
                _ => None,
            },
        );
        std::mem::take(&mut self.events)
            .into_iter()
            .chain(arrived)
            .collect()
    }

    /// Returns the key that the event stands for in a menu.
    pub fn follow(&mut self, event: PadEvent) -> Option<Key> {
        self.in_use = event != PadEvent::Unplugged;
        let (slot, value, keys) = match event {
            PadEvent::Button(button, pressed) => {
                return MENU_KEYS
                    .iter()
                    .find(|(own, _)| pressed && *own == button)
                    .map(|(_, key)| *key);
            }
            PadEvent::Axis(Axis::LeftStickX, value) => (
                &mut self.sticks[0].x,
                value,
                Some([Key::ArrowLeft, Key::ArrowRight]),
            ),
            PadEvent::Axis(Axis::LeftStickY, value) => (
                &mut self.sticks[0].y,
                value,
                Some([Key::ArrowDown, Key::ArrowUp]),
            ),
            PadEvent::Axis(Axis::RightStickX, value) => (&mut self.sticks[1].x, value, None),
            PadEvent::Axis(Axis::RightStickY, value) => (&mut self.sticks[1].y, value, None),
            PadEvent::Axis(..) => return None,
            PadEvent::Unplugged => {
                self.sticks = Default::default();
                return None;
            }
        };
        let before = std::mem::replace(slot, value);
        keys.filter(|_| before.abs() < FLICK && value.abs() >= FLICK)
            .map(|keys| keys[usize::from(value > 0.0)])
    }

    pub fn control(button: Button) -> Option<Control> {
        BUTTONS
            .iter()
            .find(|(own, ..)| *own == button)
            .map(|(_, control, _)| *control)
    }

    pub fn label(control: Control) -> Option<&'static str> {
        BUTTONS
            .iter()
            .find(|(_, own, _)| *own == control)
            .map(|(.., label)| *label)
    }
}
