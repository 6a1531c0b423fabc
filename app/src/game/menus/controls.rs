//! The page on which keys, mouse buttons and a gamepad's buttons are bound.

use super::list::MenuList;
use super::page::MenuRequest;
use crate::input::{Binding, Bindings, Control};
use egui::{Event, Key};

#[derive(Default)]
pub struct ControlsPage {
    /// The control that the next press is bound to.
    waiting: Option<Control>,
    /// What the last change did besides, or why there was none.
    notice: Option<String>,
}

impl ControlsPage {
    pub(super) fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Returns what to say in place of the usual prompts.
    pub(super) fn show(
        &mut self,
        list: &mut MenuList<'_>,
        bindings: &mut Bindings,
        uses_gamepad: bool,
    ) -> Option<String> {
        list.cursor = -238.0;
        list.title("Controls");
        list.cursor = -226.0;
        list.row_height = 30.0;
        list.pair_headings(["Keys and mouse", "Gamepad"]);
        if list.steps_down() != 0 {
            self.notice = None;
        }
        for control in Control::all() {
            let button = bindings.on_gamepad(control);
            let mut values = [
                bindings.get(control).label(),
                button.map_or("Left stick", Binding::label),
            ];
            if self.waiting == Some(control) {
                values[usize::from(uses_gamepad)] = "…";
            }
            if !list.pair_button(control.label(), values) {
                continue;
            }
            if uses_gamepad && control.is_fixed_on_gamepad() {
                self.notice = Some("The left stick always moves, and [Start] always pauses".into());
            } else {
                self.waiting = Some(control);
                self.notice = None;
            }
        }
        if list.button("Reset them all") {
            *bindings = Bindings::default();
            self.notice = Some("Every control is back to its default".to_owned());
        }
        list.link("Done", MenuRequest::Back);
        match self.waiting {
            Some(_) if uses_gamepad => Some("Press its new button    [Start] Cancel".to_owned()),
            Some(_) => Some("Press its new key or button    [Esc] Cancel".to_owned()),
            None => self.notice.clone(),
        }
    }

    /// Gives a press to the control that is waiting for one, and returns whether any was. A reserved
    /// binding only ends the wait.
    pub fn offer(&mut self, binding: Binding, bindings: &mut Bindings) -> bool {
        let Some(control) = self.waiting.take() else {
            return false;
        };
        let is_fixed = matches!(binding, Binding::Pad(_)) && control.is_fixed_on_gamepad();
        if !binding.is_reserved()
            && !is_fixed
            && let Some((other, swapped)) = bindings.bind(control, binding)
        {
            self.notice = Some(format!("{} is now on [{}]", other.label(), swapped.label()));
        }
        true
    }

    /// Offers this frame's first press of a key or a mouse button, and consumes it. Returns whether
    /// a control was waiting, in which case nothing else may use this frame's input.
    pub fn capture_key(&mut self, ctx: &egui::Context, bindings: &mut Bindings) -> bool {
        if !self.is_waiting() {
            return false;
        }
        if let Some(binding) = ctx.input(|input| input.events.iter().find_map(answer)) {
            self.offer(binding, bindings);
            ctx.input_mut(|input| {
                input.events.clear();
                input.pointer = Default::default();
            });
        }
        true
    }
}

/// Escape, or the binding that an event offers.
fn answer(event: &Event) -> Option<Binding> {
    let (binding, pressed) = Binding::from_event(event)?;
    let is_answer = match binding {
        Binding::Key(Key::Escape) => pressed,
        _ if binding.is_reserved() => false,
        // A mouse button is taken as it comes up, or its release would click the entry again.
        Binding::Mouse(_) => !pressed,
        // The keys that a gamepad stands in for have no physical key.
        _ => {
            pressed
                && matches!(
                    event,
                    Event::Key {
                        physical_key: Some(_),
                        ..
                    }
                )
        }
    };
    is_answer.then_some(binding)
}
