//! What on-screen prompts call each control, on the device that was used last.

use super::bindings::{Binding, Bindings, Control};

#[derive(Clone, Copy)]
pub struct Prompts<'a> {
    pub bindings: &'a Bindings,
    pub uses_gamepad: bool,
}

impl Prompts<'_> {
    pub fn binding(&self, control: Control) -> Binding {
        match self.bindings.on_gamepad(control) {
            Some(button) if self.uses_gamepad => button,
            _ => self.bindings.get(control),
        }
    }

    pub fn key(&self, control: Control) -> &'static str {
        self.binding(control).label()
    }

    /// Fills in placeholders such as `{move}` and `{jump}` in a lesson's text.
    pub fn expand(&self, template: &str) -> String {
        let mut text = if self.uses_gamepad {
            template
                .replace("{move}", "the left stick")
                .replace("{look}", "the right stick")
        } else {
            template
                .replace("{move}", &self.bindings.movement_keys())
                .replace("{look}", "the mouse")
        };
        for control in Control::all() {
            let placeholder = format!("{{{}}}", control.word());
            text = text.replace(&placeholder, &format!("[{}]", self.key(control)));
        }
        text
    }
}
