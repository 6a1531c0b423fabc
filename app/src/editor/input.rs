//! Who gets each key: a text field, a command, or the game.

use super::{Command, Studio};
use crate::play::{Binding, Control, Pad, PadEvent, Steering};
use egui::{Event, Key};
use glam::Vec2;

/// Radians for each count of the mouse.
const LOOK_RATE: f32 = 0.0022;
/// Radians a second, right and down, with the stick right over.
const STICK_RATE: Vec2 = Vec2::new(3.4, -2.0);

impl Studio {
    pub(super) fn hear_input(&mut self) {
        let ctx = self.ctx.clone();
        // The field has had the last frame's text. Now it is left, and gives up its value before the command runs.
        if !self.after_typing.is_empty() {
            ctx.memory_mut(|memory| memory.stop_text_input());
            self.commands.append(&mut self.after_typing);
        }
        let typing = ctx.text_edit_focused();
        self.game
            .controls
            .bindings
            .clone_from(&self.settings.bindings);
        self.hear_pad();
        if self.hear_rebinding() {
            return self.follow_window();
        }
        if self.dialog.is_none() {
            self.hear_shortcuts(typing);
        }
        let playing = !typing && self.dialog.is_none() && !self.is_in_a_menu();
        self.mouse.captured &= self.dialog.is_none();
        let stick = self.pad.sticks[1];
        let mut looked =
            stick * stick.length() * STICK_RATE * self.last_elapsed * f32::from(playing);
        self.game.controls.stick = self.pad.sticks[0] * f32::from(playing);
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Key {
                    key: Key::Escape,
                    pressed: true,
                    repeat: false,
                    ..
                } if self.dialog.is_none() => self.escape(),
                Event::WindowFocused(false) => self.mouse.captured = false,
                Event::Key {
                    physical_key: Some(_),
                    ..
                }
                | Event::PointerButton { .. } => self.pad.in_use = false,
                _ => {}
            }
            if let Some((binding, true)) = Binding::of(&event)
                && !typing
                && self.dialog.is_none()
                && (self.mouse.captured || matches!(binding, Binding::Key(_)))
            {
                let control = self
                    .settings
                    .bindings
                    .control(binding)
                    .filter(|control| playing || *control == Control::Pause);
                self.commands.extend(control.and_then(Command::of_control));
            }
            // A release always gets through, or a key let go over a text field would stay held.
            if playing || !matches!(event, Event::Key { pressed: true, .. }) {
                self.game.controls.hear(&event, self.mouse.captured);
            }
            looked += self.mouse.motion(&event) * LOOK_RATE;
        }
        let options = &self.settings.options;
        let inverted = Vec2::from_array(
            [options.invert_x, options.invert_y].map(|inverted| if inverted { -1.0 } else { 1.0 }),
        );
        self.look(looked * inverted * options.sensitivity, false);
        if !typing {
            // egui would take Space as a click on whichever button has the focus.
            ctx.input_mut(|input| {
                input.events.retain(|event| {
                    !matches!(
                        event,
                        Event::Key {
                            key: Key::Space,
                            ..
                        }
                    )
                });
            });
        }
        self.follow_window();
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.open_path(file.path());
        }
    }

    /// In a menu or a dialog its buttons stand for keys.
    fn hear_pad(&mut self) {
        let focused = self.ctx.input(|input| input.focused);
        for event in self.pad.take_events() {
            match (self.pad.follow(event), event) {
                (_, PadEvent::Unplugged) => self.game.controls.let_go(),
                (_, PadEvent::Button(button, false)) => {
                    if let Some(control) = Pad::control(button) {
                        self.game.controls.set(control, false);
                    }
                }
                _ if !focused => {}
                (key, _) if self.is_in_a_menu() || self.dialog.is_some() => {
                    let event = |key: Key| Event::Key {
                        key,
                        physical_key: None,
                        pressed: true,
                        repeat: false,
                        modifiers: Default::default(),
                    };
                    self.ctx
                        .input_mut(|input| input.events.extend(key.map(event)));
                }
                (_, PadEvent::Button(button, true)) => {
                    let Some(control) = Pad::control(button) else {
                        continue;
                    };
                    self.game.controls.set(control, true);
                    self.commands.extend(Command::of_control(control));
                }
                (_, PadEvent::Axis(..)) => {}
            }
        }
    }

    /// What prompts call a control.
    pub(super) fn key_of(&self, control: Control) -> &'static str {
        Pad::label(control)
            .filter(|_| self.pad.in_use)
            .unwrap_or(self.settings.bindings.of(control).label())
    }

    fn hear_shortcuts(&mut self, typing: bool) {
        for command in Command::with_keys()
            .filter(|command| command.has_keys_in(self))
            .collect::<Vec<_>>()
        {
            // While typing, letters are text and undo is the field's own.
            let reaches = |keys: &&egui::KeyboardShortcut| {
                let types =
                    keys.modifiers.is_none() && !matches!(keys.logical_key, Key::F1 | Key::F11);
                // A key that the game has a use for just now is the game's.
                let control = self
                    .settings
                    .bindings
                    .control(Binding::Key(keys.logical_key))
                    .filter(|_| types);
                let is_the_games = control.is_some_and(|control| {
                    self.mouse.captured
                        || control.is_for_moving()
                        || Command::of_control(control).is_some()
                });
                !is_the_games
                    && (!typing || !types && !matches!(command, Command::Undo | Command::Redo))
            };
            let repeats = matches!(
                command,
                Command::Undo | Command::Redo | Command::StepBack | Command::StepForward
            );
            for keys in command
                .entry()
                .keys
                .iter()
                .filter(reaches)
                .collect::<Vec<_>>()
            {
                let fresh = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == keys.logical_key);
                if self.ctx.input_mut(|input| {
                    (repeats || input.events.iter().any(fresh)) && input.consume_shortcut(keys)
                }) {
                    if typing {
                        &mut self.after_typing
                    } else {
                        &mut self.commands
                    }
                    .push(command);
                    self.ctx.request_repaint();
                }
            }
        }
    }

    fn escape(&mut self) {
        self.mouse.captured = false;
        self.menu_back();
    }

    /// Turns the view by radians right and down. `dragged` swings the free camera round what it looks at.
    pub(super) fn look(&mut self, by: Vec2, dragged: bool) {
        if by == Vec2::ZERO {
            return;
        }
        if *self.rig.shot() == apsis_present::Shot::Player || self.steering() == Steering::Sideways
        {
            self.game.controls.look(by);
        } else {
            let up = self.level().up(self.rig.camera().eye);
            self.rig
                .swing(by, dragged && !self.game.controls.is_any_key_down(), up);
        }
    }
}
