//! What the player can do, and the key or mouse button that does each.

use apsis_sim::Button;
use egui::{Event, Key, PointerButton};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

/// A key is known by its place, so that W A S D lie together on every layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    Key(Key),
    Mouse(PointerButton),
}

const MOUSE: [(PointerButton, &str); 5] = [
    (PointerButton::Primary, "Left button"),
    (PointerButton::Secondary, "Right button"),
    (PointerButton::Middle, "Middle button"),
    (PointerButton::Extra1, "Back button"),
    (PointerButton::Extra2, "Forward button"),
];

/// Each control with the word that lessons use for it, its label, and its first binding.
const CONTROLS: [(Control, &str, &str, Binding); 16] = [
    (Control::Forward, "forward", "Forward", Binding::Key(Key::W)),
    (Control::Back, "back", "Back", Binding::Key(Key::S)),
    (Control::Left, "left", "Left", Binding::Key(Key::A)),
    (Control::Right, "right", "Right", Binding::Key(Key::D)),
    (Control::Jump, "jump", "Jump", Binding::Key(Key::Space)),
    (
        Control::Fire,
        "fire",
        "Fire",
        Binding::Mouse(PointerButton::Primary),
    ),
    (
        Control::Dash,
        "dash",
        "Dash",
        Binding::Mouse(PointerButton::Secondary),
    ),
    (
        Control::Dive,
        "dive",
        "Dive into own paint",
        Binding::Key(Key::ShiftLeft),
    ),
    (Control::Swap, "swap", "Swap guns", Binding::Key(Key::R)),
    (Control::PickUp, "pick_up", "Pick up", Binding::Key(Key::F)),
    (
        Control::Respawn,
        "respawn",
        "Checkpoint; hold to restart",
        Binding::Key(Key::Backspace),
    ),
    (
        Control::Previous,
        "previous",
        "Take over the previous",
        Binding::Key(Key::Q),
    ),
    (
        Control::Next,
        "next",
        "Take over the next",
        Binding::Key(Key::E),
    ),
    (
        Control::View,
        "view",
        "First or third person",
        Binding::Key(Key::V),
    ),
    (
        Control::FreeCamera,
        "free_camera",
        "Free camera",
        Binding::Key(Key::C),
    ),
    (Control::Pause, "pause", "Pause", Binding::Key(Key::P)),
];

impl Control {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        CONTROLS.iter().map(|(control, ..)| *control)
    }

    pub fn word(self) -> &'static str {
        CONTROLS[self as usize].1
    }

    pub fn label(self) -> &'static str {
        CONTROLS[self as usize].2
    }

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

    /// Whether it reaches the game while the mouse is free.
    pub fn is_for_moving(self) -> bool {
        self <= Self::Jump || matches!(self, Self::Dive | Self::Respawn)
    }
}

impl Binding {
    /// What an event presses or lets go of, and which. A repeat, or a press with Ctrl or Alt held, is neither.
    pub fn of(event: &Event) -> Option<(Self, bool)> {
        match *event {
            Event::Key {
                key,
                physical_key,
                pressed,
                repeat,
                modifiers,
            } => {
                let is_shortcut = modifiers.command || modifiers.ctrl || modifiers.alt;
                (!pressed || !repeat && !is_shortcut)
                    .then_some((Self::Key(physical_key.unwrap_or(key)), pressed))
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

    fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Mouse(button) => MOUSE[button as usize].1,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Key(Key::ShiftLeft) => "Shift",
            Self::Key(Key::ShiftRight) => "Right Shift",
            _ => self.name(),
        }
    }
}

/// The names of those that the player has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Control, String>);

impl Bindings {
    pub fn of(&self, control: Control) -> Binding {
        let named = |name: &String| {
            let button = MOUSE
                .iter()
                .find(|(_, own)| own == name)
                .map(|(button, _)| Binding::Mouse(*button));
            button.or(Key::from_name(name).map(Binding::Key))
        };
        self.0
            .get(&control)
            .and_then(named)
            .unwrap_or(CONTROLS[control as usize].3)
    }

    pub fn control(&self, binding: Binding) -> Option<Control> {
        Control::all().find(|control| self.of(*control) == binding)
    }

    /// Whatever had this binding takes the control's old one, so that nothing is left without.
    pub fn bind(&mut self, control: Control, binding: Binding) {
        if let Some(other) = self.control(binding) {
            self.0.insert(other, self.of(control).name().to_owned());
        }
        self.0.insert(control, binding.name().to_owned());
    }

    /// The four that move, as in "W A S D".
    pub fn moves(&self) -> String {
        [
            Control::Forward,
            Control::Left,
            Control::Back,
            Control::Right,
        ]
        .map(|control| self.of(control).label())
        .join(" ")
    }
}
