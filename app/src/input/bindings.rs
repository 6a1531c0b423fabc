//! What the player can do, and the key or mouse button that does each.

use apsis_sim::Button;
use egui::{Event, Key, PointerButton};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::VariantArray;

/// The variants' names are keys of `settings.toml`, and placeholders in lessons.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Control {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Fire,
    Dash,
    Dive,
    Swap,
    PickUp,
    Respawn,
    Previous,
    Next,
    View,
    FreeCamera,
    Pause,
}

impl Control {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// Its name in a lesson's placeholders.
    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Forward => "Forward",
            Self::Back => "Back",
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Jump => "Jump",
            Self::Fire => "Fire",
            Self::Dash => "Dash",
            Self::Dive => "Dive, crouch, slide, pound",
            Self::Swap => "Swap guns",
            Self::PickUp => "Pick up",
            Self::Respawn => "Checkpoint; hold to restart",
            Self::Previous => "Take over the previous",
            Self::Next => "Take over the next",
            Self::View => "First or third person",
            Self::FreeCamera => "Free camera",
            Self::Pause => "Pause",
        }
    }

    fn default_binding(self) -> Binding {
        match self {
            Self::Forward => Binding::Key(Key::W),
            Self::Back => Binding::Key(Key::S),
            Self::Left => Binding::Key(Key::A),
            Self::Right => Binding::Key(Key::D),
            Self::Jump => Binding::Key(Key::Space),
            Self::Fire => Binding::Mouse(PointerButton::Primary),
            Self::Dash => Binding::Mouse(PointerButton::Secondary),
            Self::Dive => Binding::Key(Key::ShiftLeft),
            Self::Swap => Binding::Key(Key::R),
            Self::PickUp => Binding::Key(Key::F),
            Self::Respawn => Binding::Key(Key::Backspace),
            Self::Previous => Binding::Key(Key::Q),
            Self::Next => Binding::Key(Key::E),
            Self::View => Binding::Key(Key::V),
            Self::FreeCamera => Binding::Key(Key::C),
            Self::Pause => Binding::Key(Key::P),
        }
    }

    /// The Intent's button that it presses.
    pub(super) fn button(self) -> Option<Button> {
        Some(match self {
            Self::Jump => Button::Jump,
            Self::Fire => Button::Fire,
            Self::Dash => Button::Dash,
            Self::Dive => Button::Dive,
            Self::Swap => Button::Swap,
            Self::PickUp => Button::PickUp,
            Self::Respawn => Button::Respawn,
            Self::Previous => Button::Previous,
            Self::Next => Button::Next,
            _ => return None,
        })
    }

    pub fn is_direction(self) -> bool {
        matches!(self, Self::Forward | Self::Back | Self::Left | Self::Right)
    }

    /// Whether it goes into an Intent, rather than working the camera or the pause.
    pub(super) fn reaches_simulation(self) -> bool {
        self.is_direction() || self.button().is_some()
    }

    pub(super) fn ends_pause(self) -> bool {
        self.is_direction() || matches!(self, Self::Jump | Self::Respawn)
    }

    /// Whether it reaches the game while the mouse is not captured.
    pub fn works_with_free_mouse(self) -> bool {
        self.ends_pause() || self == Self::Dive
    }
}

/// A key is known by its physical position, so that W A S D lie together on every layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    Key(Key),
    Mouse(PointerButton),
}

const MOUSE_BUTTONS: [PointerButton; 5] = [
    PointerButton::Primary,
    PointerButton::Secondary,
    PointerButton::Middle,
    PointerButton::Extra1,
    PointerButton::Extra2,
];

impl Binding {
    /// The binding of an event, and whether it was pressed or released. A repeat, or a press with
    /// Ctrl or Alt held, is neither.
    pub fn from_event(event: &Event) -> Option<(Self, bool)> {
        match *event {
            Event::Key {
                key,
                physical_key,
                pressed,
                repeat,
                modifiers,
            } => {
                let is_shortcut = modifiers.command || modifiers.ctrl || modifiers.alt;
                if pressed && (repeat || is_shortcut) {
                    return None;
                }
                Some((Self::Key(physical_key.unwrap_or(key)), pressed))
            }
            Event::PointerButton {
                button, pressed, ..
            } => Some((Self::Mouse(button), pressed)),
            _ => None,
        }
    }

    /// The editor needs these, and a key held with Ctrl or Alt is a shortcut.
    pub fn is_reserved(self) -> bool {
        matches!(
            self,
            Self::Key(
                Key::Escape
                    | Key::F1
                    | Key::F11
                    | Key::ControlLeft
                    | Key::ControlRight
                    | Key::AltLeft
                    | Key::AltRight
                    | Key::SuperLeft
                    | Key::SuperRight
            )
        )
    }

    /// Its name in the settings file.
    fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Mouse(PointerButton::Primary) => "Left button",
            Self::Mouse(PointerButton::Secondary) => "Right button",
            Self::Mouse(PointerButton::Middle) => "Middle button",
            Self::Mouse(PointerButton::Extra1) => "Back button",
            Self::Mouse(PointerButton::Extra2) => "Forward button",
        }
    }

    fn from_name(name: &str) -> Option<Self> {
        let mut buttons = MOUSE_BUTTONS.into_iter().map(Self::Mouse);
        buttons
            .find(|button| button.name() == name)
            .or(Key::from_name(name).map(Self::Key))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Key(Key::ShiftLeft) => "Shift",
            Self::Key(Key::ShiftRight) => "Right Shift",
            _ => self.name(),
        }
    }
}

/// The bindings that the player has changed, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Control, String>);

impl Bindings {
    pub fn get(&self, control: Control) -> Binding {
        let changed = self
            .0
            .get(&control)
            .and_then(|name| Binding::from_name(name));
        changed.unwrap_or(control.default_binding())
    }

    pub fn control(&self, binding: Binding) -> Option<Control> {
        Control::all().find(|control| self.get(*control) == binding)
    }

    /// Whatever had this binding takes the control's old one, so that nothing is left unbound.
    pub fn bind(&mut self, control: Control, binding: Binding) {
        if let Some(other) = self.control(binding) {
            self.0.insert(other, self.get(control).name().to_owned());
        }
        self.0.insert(control, binding.name().to_owned());
    }

    /// As in "W A S D".
    pub fn movement_keys(&self) -> String {
        let controls = [
            Control::Forward,
            Control::Left,
            Control::Back,
            Control::Right,
        ];
        controls.map(|control| self.get(control).label()).join(" ")
    }
}
