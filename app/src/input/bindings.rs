//! What the player can do, and the key, the mouse button or the gamepad's button that does each.

use apsis_sim::Button;
use egui::{Event, Key, PointerButton};
use gilrs::Button as PadButton;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::VariantArray;

/// Restart has the first of these that the player has not given to another control.
const RESTART_KEYS: [Key; 4] = [Key::T, Key::Y, Key::U, Key::Home];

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
    Restart,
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
            Self::Restart => "Restart a course",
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
            Self::Restart => Binding::Key(RESTART_KEYS[0]),
            Self::Previous => Binding::Key(Key::Q),
            Self::Next => Binding::Key(Key::E),
            Self::View => Binding::Key(Key::V),
            Self::FreeCamera => Binding::Key(Key::C),
            Self::Pause => Binding::Key(Key::P),
        }
    }

    /// `None` for the directions, which are the left stick's.
    fn default_pad_button(self) -> Option<PadButton> {
        Some(match self {
            Self::Forward | Self::Back | Self::Left | Self::Right => return None,
            Self::Jump => PadButton::South,
            Self::Fire => PadButton::RightTrigger2,
            Self::Dash => PadButton::East,
            Self::Dive => PadButton::LeftTrigger2,
            Self::Swap => PadButton::North,
            Self::PickUp => PadButton::West,
            Self::Respawn => PadButton::Select,
            Self::Restart => PadButton::DPadLeft,
            Self::Previous => PadButton::LeftTrigger,
            Self::Next => PadButton::RightTrigger,
            Self::View => PadButton::RightThumb,
            Self::FreeCamera => PadButton::DPadUp,
            Self::Pause => PadButton::Start,
        })
    }

    /// The stick always moves and Start always pauses, so that the menus can always be reached.
    pub fn is_fixed_on_gamepad(self) -> bool {
        self.is_direction() || self == Self::Pause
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
    Pad(PadButton),
}

const MOUSE_BUTTONS: [PointerButton; 5] = [
    PointerButton::Primary,
    PointerButton::Secondary,
    PointerButton::Middle,
    PointerButton::Extra1,
    PointerButton::Extra2,
];

/// Those that have a name, which is the one on an Xbox pad.
const PAD_BUTTONS: [(PadButton, &str); 16] = [
    (PadButton::South, "A"),
    (PadButton::East, "B"),
    (PadButton::West, "X"),
    (PadButton::North, "Y"),
    (PadButton::LeftTrigger, "Left bumper"),
    (PadButton::RightTrigger, "Right bumper"),
    (PadButton::LeftTrigger2, "Left trigger"),
    (PadButton::RightTrigger2, "Right trigger"),
    (PadButton::LeftThumb, "Left stick click"),
    (PadButton::RightThumb, "Right stick click"),
    (PadButton::DPadUp, "D-pad up"),
    (PadButton::DPadDown, "D-pad down"),
    (PadButton::DPadLeft, "D-pad left"),
    (PadButton::DPadRight, "D-pad right"),
    (PadButton::Select, "Back"),
    (PadButton::Start, "Start"),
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

    /// The editor needs these, and a key held with Ctrl or Alt is a shortcut. Of a gamepad's buttons,
    /// Start and those with no name cannot be bound.
    pub fn is_reserved(self) -> bool {
        if let Self::Pad(button) = self {
            return button == PadButton::Start || self.name().is_empty();
        }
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

    /// Whether a list of buttons needs it, to move through its entries or to choose one.
    pub fn works_lists(self) -> bool {
        matches!(
            self,
            Self::Key(Key::Enter | Key::ArrowUp | Key::ArrowDown | Key::W | Key::S)
                | Self::Mouse(PointerButton::Primary)
                | Self::Pad(PadButton::South | PadButton::DPadUp | PadButton::DPadDown)
        )
    }

    /// The control that it stands for among the rewards, which answer to a menu's buttons too.
    pub fn among_rewards(self) -> Option<Control> {
        match self {
            Self::Key(Key::ArrowLeft) | Self::Pad(PadButton::DPadLeft) => Some(Control::Left),
            Self::Key(Key::ArrowRight) | Self::Pad(PadButton::DPadRight) => Some(Control::Right),
            Self::Key(Key::Enter) | Self::Pad(PadButton::South) => Some(Control::Jump),
            _ => None,
        }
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
            Self::Pad(button) => {
                let named = PAD_BUTTONS.iter().find(|(other, _)| *other == button);
                named.map_or("", |(_, name)| name)
            }
        }
    }

    fn from_name(name: &str) -> Option<Self> {
        let mut buttons = MOUSE_BUTTONS.into_iter().map(Self::Mouse);
        buttons
            .find(|button| button.name() == name)
            .or(Key::from_name(name).map(Self::Key))
    }

    fn from_pad_name(name: &str) -> Option<Self> {
        let (button, _) = PAD_BUTTONS.iter().find(|(_, other)| *other == name)?;
        Some(Self::Pad(*button)).filter(|binding| !binding.is_reserved())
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
pub struct Bindings {
    #[serde(flatten)]
    keys: BTreeMap<Control, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    gamepad: BTreeMap<Control, String>,
}

impl Bindings {
    /// Its key or its mouse button.
    pub fn get(&self, control: Control) -> Binding {
        let changed = self.keys.get(&control);
        if let Some(binding) = changed.and_then(|name| Binding::from_name(name)) {
            return binding;
        }
        let is_free = |key: &Key| !self.keys.values().any(|name| name == key.name());
        match RESTART_KEYS.into_iter().find(is_free) {
            Some(key) if control == Control::Restart => Binding::Key(key),
            _ => control.default_binding(),
        }
    }

    /// Its button on a gamepad. A direction has none.
    pub fn on_gamepad(&self, control: Control) -> Option<Binding> {
        let changed = self.gamepad.get(&control);
        changed
            .filter(|_| !control.is_fixed_on_gamepad())
            .and_then(|name| Binding::from_pad_name(name))
            .or(control.default_pad_button().map(Binding::Pad))
    }

    /// What a control has on the device that `like` is of.
    fn on_device_of(&self, like: Binding, control: Control) -> Option<Binding> {
        match like {
            Binding::Pad(_) => self.on_gamepad(control),
            Binding::Key(_) | Binding::Mouse(_) => Some(self.get(control)),
        }
    }

    pub fn control(&self, binding: Binding) -> Option<Control> {
        Control::all().find(|control| self.on_device_of(binding, *control) == Some(binding))
    }

    /// Whatever had this binding takes the control's old one, so that nothing is left unbound.
    /// Returns that other control, with what it now has.
    pub fn bind(&mut self, control: Control, binding: Binding) -> Option<(Control, Binding)> {
        let old = self.on_device_of(binding, control)?;
        let other = self.control(binding).filter(|other| *other != control);
        let changes = match binding {
            Binding::Pad(_) => &mut self.gamepad,
            Binding::Key(_) | Binding::Mouse(_) => &mut self.keys,
        };
        changes.insert(control, binding.name().to_owned());
        changes.insert(other?, old.name().to_owned());
        Some((other?, old))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_that_use_the_restart_key_keep_it_and_restart_takes_a_spare() {
        let bindings: Bindings = toml::from_str("jump = 'T'").unwrap();
        let bound = [Key::T, Key::Y].map(|key| bindings.control(Binding::Key(key)));
        assert_eq!(bound, [Some(Control::Jump), Some(Control::Restart)]);
    }

    #[test]
    fn no_settings_file_takes_start_away_from_the_pause_menu() {
        let bindings: Bindings = toml::from_str("[gamepad]\njump = 'Start'\npause = 'X'").unwrap();
        let buttons = [PadButton::Start, PadButton::South, PadButton::West];
        assert_eq!(
            buttons.map(|button| bindings.control(Binding::Pad(button))),
            [Control::Pause, Control::Jump, Control::PickUp].map(Some)
        );
    }
}
