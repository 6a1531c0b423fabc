//! Who gets each key: a text field, a command, or the game.

use super::{Command, Studio};
use crate::play::Steering;
use egui::{Event, Key};
use glam::Vec2;

/// Radians for each count of the mouse.
const LOOK_RATE: f32 = 0.0022;

impl Studio {
    pub(super) fn hear_input(&mut self) {
        let ctx = self.ctx.clone();
        // The field has had the last frame's text. Now it is left, and gives up its value before the command runs.
        if !self.after_typing.is_empty() {
            ctx.memory_mut(|memory| memory.stop_text_input());
            self.commands.append(&mut self.after_typing);
        }
        let typing = ctx.text_edit_focused();
        if self.dialog.is_none() {
            self.hear_shortcuts(typing);
        }
        let playing = !typing && self.dialog.is_none() && !self.is_in_pause_menu();
        self.mouse.captured &= self.dialog.is_none();
        let mut looked = Vec2::ZERO;
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } if self.dialog.is_none() => {
                    self.escape()
                }
                Event::WindowFocused(false) => self.mouse.captured = false,
                _ => {}
            }
            // A release always gets through, or a key let go over a text field would stay held.
            if playing || !matches!(event, Event::Key { pressed: true, .. }) {
                self.game.controls.hear(&event, self.mouse.captured);
            }
            looked += self.mouse.motion(&event) * LOOK_RATE;
        }
        self.look(looked, false);
        if !typing {
            // egui would take Space as a click on whichever button has the focus.
            ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { key: Key::Space, .. })));
        }
        self.follow_window();
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.open_path(file.path());
        }
    }

    fn hear_shortcuts(&mut self, typing: bool) {
        for command in
            Command::with_keys().filter(|command| command.is_for_play() || !self.is_fullscreen()).collect::<Vec<_>>()
        {
            // While typing, letters are text and undo is the field's own.
            let reaches = |keys: &&egui::KeyboardShortcut| {
                let types = keys.modifiers.is_none() && !matches!(keys.logical_key, Key::F1 | Key::F11);
                !typing || !types && !matches!(command, Command::Undo | Command::Redo)
            };
            let repeats = matches!(command, Command::Undo | Command::Redo | Command::StepBack | Command::StepForward);
            for keys in command.entry().keys.iter().filter(reaches) {
                let fresh = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == keys.logical_key);
                if self
                    .ctx
                    .input_mut(|input| (repeats || input.events.iter().any(fresh)) && input.consume_shortcut(keys))
                {
                    if typing { &mut self.after_typing } else { &mut self.commands }.push(command);
                    self.ctx.request_repaint();
                }
            }
        }
    }

    fn escape(&mut self) {
        self.mouse.captured = false;
        if self.is_fullscreen() {
            self.set_pause_menu(!self.is_in_pause_menu());
        }
    }

    /// Turns the view by radians right and down. `dragged` swings the free camera round what it looks at.
    pub(super) fn look(&mut self, by: Vec2, dragged: bool) {
        if by == Vec2::ZERO {
            return;
        }
        if *self.rig.shot() == apsis_present::Shot::Player || self.steering() == Steering::Sideways {
            self.game.controls.look(by);
        } else {
            let up = self.level().up(self.rig.camera().eye);
            self.rig.swing(by, dragged && !self.game.controls.is_any_key_down(), up);
        }
    }
}
