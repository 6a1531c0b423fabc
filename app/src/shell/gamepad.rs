//! Decides who gets a gamepad's buttons: the Controls page, a menu, a dialog or the game.

use super::app::App;
use super::dialogs::Dialog;
use crate::editor::Action;
use crate::input::{Binding, GamepadEvent};
use crate::ui::{buttons, theme};
use egui::{Align2, Event, Id, Key, vec2};
use gilrs::Button;
use std::time::Duration;

/// How often an idle window looks for a gamepad's events.
const POLL_INTERVAL: Duration = Duration::from_millis(80);
/// How long Start is held in the editor to open the main menu.
const LEAVE_EDITOR_SECONDS: f64 = 0.8;
pub const WAY_BACK: &str = "The editor needs a mouse. Hold Start to go back to the main menu.";

/// In a menu or a dialog, the gamepad's buttons stand for keys.
pub fn route(app: &mut App) {
    let is_focused = app.ctx.input(|input| input.focused);
    let is_in_menu = app.play.is_in_menu() || app.is_dialog_open();
    app.gamepad.dead_zone = app.user.settings.options.dead_zone;
    for event in app.gamepad.poll() {
        let menu_key = app.gamepad.on_event(event);
        match event {
            GamepadEvent::Unplugged => app.session_mut().playback.controls.release_all(),
            GamepadEvent::Button(button, false) => play(app, button, false),
            _ if !is_focused => {}
            GamepadEvent::Button(button, true) if !is_in_menu => play(app, button, true),
            GamepadEvent::Button(button, true) if is_taken_by_page(app, button) => {
                app.gamepad.stop_repeating();
            }
            _ if is_in_menu => press_key(app, menu_key),
            _ => {}
        }
    }
    if is_focused && is_in_menu {
        let key = app.gamepad.repeated_key(app.clock.delta);
        press_key(app, key);
    } else {
        app.gamepad.stop_repeating();
    }
    leave_editor_on_hold(app);
    if let Some(menus) = app.play.menus_mut() {
        menus.uses_gamepad = app.gamepad.in_use;
    }
    if app.gamepad.in_use
        && let Some(dialog) = &app.messages.dialog
    {
        dialog_hints(&app.ctx, dialog);
    }
    if is_focused && app.gamepad.is_any_stick_pushed() {
        app.ctx.request_repaint();
    } else if is_focused && app.gamepad.is_connected {
        app.ctx.request_repaint_after(POLL_INTERVAL);
    }
}

fn play(app: &mut App, button: Button, pressed: bool) {
    if button == Button::Start {
        let now = app.ctx.input(|input| input.time);
        app.gamepad.start_pressed_at = (pressed && !app.play.is_fullscreen()).then_some(now);
    }
    if pressed
        && app
            .session_mut()
            .playback
            .press_among_rewards(Binding::Pad(button))
    {
        return;
    }
    let Some(control) = app.user.settings.bindings.control(Binding::Pad(button)) else {
        return;
    };
    app.session_mut().playback.controls.set(control, pressed);
    if pressed && let Some(action) = Action::for_control(control) {
        app.commands.send(action);
    }
}

/// Binds the button if a control is waiting for one, or restarts with it from the results.
fn is_taken_by_page(app: &mut App, button: Button) -> bool {
    if app.is_dialog_open() {
        return false;
    }
    let binding = Binding::Pad(button);
    let bindings = &mut app.user.settings.bindings;
    if app.play.retries_with(binding, bindings) {
        app.commands.send(Action::Restart);
        return true;
    }
    let menus = app.play.menus_mut();
    menus.is_some_and(|menus| menus.controls.offer(binding, bindings))
}

fn press_key(app: &App, key: Option<Key>) {
    let Some(key) = key else { return };
    let event = Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    app.ctx.input_mut(|input| input.events.push(event));
}

fn leave_editor_on_hold(app: &mut App) {
    let now = app.ctx.input(|input| input.time);
    let pressed_at = &mut app.gamepad.start_pressed_at;
    let long_press = pressed_at.take_if(|time| now - *time >= LEAVE_EDITOR_SECONDS);
    if long_press.is_some() && !app.play.is_fullscreen() {
        app.commands.send(Action::MainMenu);
    }
}

fn dialog_hints(ctx: &egui::Context, dialog: &Dialog) {
    let area = egui::Area::new(Id::unique("gamepad hints"))
        .order(egui::Order::Tooltip)
        .interactable(false)
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -24.0));
    area.show(ctx, |ui| {
        theme::glass().show(ui, |ui| {
            ui.horizontal(|ui| {
                if matches!(dialog, Dialog::Path(_)) {
                    buttons::key_hint(ui, "Up, down", "files");
                }
                buttons::key_hint(ui, "Left, right", "buttons");
                buttons::key_hint(ui, "A", "choose");
                buttons::key_hint(ui, "B", "close");
            });
        });
    });
}
