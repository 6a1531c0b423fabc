//! Decides who gets each key and button: a text field, a menu, a shortcut or the game.

use super::app::App;
use super::fullscreen::fills_screen;
use super::gamepad;
use crate::editor::{Action, Command, WORKSPACES, workspace_shortcut};
use crate::input::{Binding, Control};
use egui::{Event, Key, KeyboardShortcut};
use glam::Vec2;
use strum::VariantArray;

/// Radians for each count of the mouse.
const MOUSE_LOOK_RATE: f32 = 0.0022;
/// Radians a second, right and down, with the stick pushed all the way.
const STICK_LOOK_RATE: Vec2 = Vec2::new(3.4, -2.0);

pub fn route(app: &mut App) {
    let ctx = app.ctx.clone();
    if !app.after_typing.is_empty() {
        // The field has had the last frame's text. Leaving it now commits its value before the commands run.
        ctx.memory_mut(|memory| memory.stop_text_input());
        for command in app.after_typing.drain(..) {
            app.commands.send(command);
        }
    }
    let is_typing = ctx.text_edit_focused();
    let session = app.play.session_mut(&mut app.project);
    let settings = &app.user.settings;
    let controls = &mut session.playback.controls;
    controls.bindings.clone_from(&settings.bindings);
    if let Some(rival) = &mut session.rival {
        rival.shown = settings.options.ghosts;
    }
    if !app.play.is_fullscreen() && !app.is_dialog_open() && !app.project.may_close {
        app.messages.dialog = app.messages.editors_dialog.take();
    }
    gamepad::route(app);

    let bindings = &mut app.user.settings.bindings;
    if let Some(menus) = app.play.menus_mut()
        && menus.controls.capture_key(&ctx, bindings)
    {
        sync_with_window(app);
        return;
    }
    if app.is_dialog_open() {
        app.play.mouse.captured = false;
    } else {
        route_shortcuts(app, is_typing);
    }
    route_to_game(app, is_typing);
    if !is_typing {
        // egui would take Space as a click on whichever button has the focus.
        let is_space = |event: &Event| {
            matches!(
                event,
                Event::Key {
                    key: Key::Space,
                    ..
                }
            )
        };
        ctx.input_mut(|input| input.events.retain(|event| !is_space(event)));
    }
    sync_with_window(app);
    for file in ctx.input(|input| input.raw.dropped_files.clone()) {
        app.run_command(Command::OpenFile(file.path().to_owned()));
    }
}

fn route_to_game(app: &mut App, is_typing: bool) {
    let is_dialog_open = app.is_dialog_open();
    let is_listening = !is_typing && !is_dialog_open;
    let is_playing = is_listening && !app.play.is_in_menu();
    let mut look = Vec2::ZERO;
    let mut movement = Vec2::ZERO;
    if is_playing && app.ctx.input(|input| input.focused) {
        let stick = app.gamepad.right_stick();
        // The response is quadratic, for fine aim near the centre.
        look = stick * stick.length() * STICK_LOOK_RATE * app.clock.delta;
        movement = app.gamepad.left_stick();
    }
    app.session_mut().playback.controls.set_stick(movement);

    for event in app.ctx.input(|input| input.events.clone()) {
        match event {
            Event::Key {
                key: Key::Escape,
                pressed: true,
                repeat: false,
                ..
            } if !is_dialog_open => {
                if !is_typing {
                    deselect(app);
                }
                app.play.mouse.captured = false;
                app.menu_back();
            }
            Event::WindowFocused(false) => app.play.mouse.captured = false,
            Event::Key {
                physical_key: Some(_),
                ..
            }
            | Event::PointerButton { .. } => app.gamepad.in_use = false,
            _ => {}
        }
        if is_playing
            && let Some((binding, true)) = Binding::from_event(&event)
            && app.session_mut().playback.press_among_rewards(binding)
        {
            continue;
        }
        if is_listening
            && let Some(control) = pressed_control(app, &event)
            && (is_playing || control == Control::Pause)
            && let Some(action) = Action::for_control(control)
        {
            app.commands.send(action);
        }
        if is_listening
            && let Some((binding, true)) = Binding::from_event(&event)
            && app.play.retries_with(binding, &app.user.settings.bindings)
        {
            app.commands.send(Action::Restart);
        }
        app.session_mut().playback.controls.track_directions(&event);
        // A release always gets through, or a key let go over a text field would stay held.
        if (is_playing && !is_fine_drag_key(app, &event))
            || !matches!(event, Event::Key { pressed: true, .. })
        {
            let is_mouse_captured = app.play.mouse.captured;
            app.session_mut()
                .playback
                .controls
                .on_event(&event, is_mouse_captured);
        }
        look += app.play.mouse.motion(&event) * MOUSE_LOOK_RATE;
    }

    let options = app.user.settings.options;
    if options.invert_x {
        look.x = -look.x;
    }
    if options.invert_y {
        look.y = -look.y;
    }
    app.session_mut()
        .turn_view(look * options.sensitivity, false);
}

/// Shift that is pressed during a drag makes the drag fine, and is not for the game.
fn is_fine_drag_key(app: &App, event: &Event) -> bool {
    let is_shift = matches!(
        event,
        Event::Key {
            key: Key::ShiftLeft | Key::ShiftRight,
            ..
        }
    );
    is_shift && !app.play.mouse.captured && app.ctx.input(|input| input.pointer.primary_down())
}

/// Esc does this when it has no mouse to release, no menu to close and no drag to cancel.
fn deselect(app: &mut App) {
    let is_editing = !app.play.is_fullscreen() && !app.play.mouse.captured;
    let is_dragging = app.ctx.input(|input| input.pointer.primary_down());
    if is_editing && !is_dragging && app.editor.tabs.is_editing_level() && !app.ctx.any_popup_open()
    {
        app.project.selection.select(None);
    }
}

/// A mouse button counts only while the mouse is captured.
fn pressed_control(app: &App, event: &Event) -> Option<Control> {
    match Binding::from_event(event)? {
        (_, false) => None,
        (Binding::Mouse(_), true) if !app.play.mouse.captured => None,
        (binding, true) => app.user.settings.bindings.control(binding),
    }
}

fn route_shortcuts(app: &mut App, is_typing: bool) {
    let mut triggered = Vec::new();
    for &action in Action::VARIANTS {
        if (is_typing && action.is_for_text()) || !has_shortcuts_now(app, action) {
            continue;
        }
        for shortcut in action.shortcuts() {
            if is_available(app, shortcut, is_typing)
                && consume(&app.ctx, shortcut, action.repeats())
            {
                triggered.push(Command::Action(action));
            }
        }
    }
    if !app.play.is_fullscreen() {
        // The window turns these shortcuts into events of their own.
        for event in app.ctx.input(|input| input.events.clone()) {
            match event {
                Event::Cut if !is_typing => triggered.push(Action::Cut.into()),
                Event::Copy if !is_typing => triggered.push(Action::Copy.into()),
                _ => {}
            }
        }
        for (index, info) in WORKSPACES.iter().enumerate() {
            if let Some(shortcut) = workspace_shortcut(index)
                && consume(&app.ctx, shortcut, false)
            {
                triggered.push(Command::ShowWorkspace(info.name));
            }
        }
    }
    for command in triggered {
        if is_typing {
            app.after_typing.push(command);
        } else {
            app.commands.send(command);
        }
        app.ctx.request_repaint();
    }
}

/// In fullscreen nothing may edit the document unseen, and a standalone game has no document.
fn has_shortcuts_now(app: &App, action: Action) -> bool {
    match action {
        Action::ToggleFullscreen | Action::ShowControls => true,
        Action::Save | Action::SwapFeels => !app.play.is_standalone(),
        _ => !app.play.is_fullscreen(),
    }
}

/// A key with no modifier is text while a field has the focus, and the game's while the game has a use for it.
fn is_available(app: &App, shortcut: KeyboardShortcut, is_typing: bool) -> bool {
    let key = shortcut.logical_key;
    if !shortcut.modifiers.is_none() || matches!(key, Key::F1 | Key::F11) {
        return true;
    }
    let control = app.user.settings.bindings.control(Binding::Key(key));
    let is_the_games = control.is_some_and(|control| {
        app.play.mouse.captured
            || control.works_with_free_mouse()
            || Action::for_control(control).is_some()
    });
    !is_typing && !is_the_games
}

fn consume(ctx: &egui::Context, shortcut: KeyboardShortcut, allows_repeats: bool) -> bool {
    let is_first_press = |event: &Event| match event {
        Event::Key {
            key,
            pressed,
            repeat,
            ..
        } => *key == shortcut.logical_key && *pressed && !repeat,
        _ => false,
    };
    ctx.input_mut(|input| {
        (allows_repeats || input.events.iter().any(is_first_press))
            && input.consume_shortcut(&shortcut)
    })
}

fn sync_with_window(app: &mut App) {
    let zoom = app.ctx.zoom_factor();
    app.user.settings.zoom = Some(zoom);
    if !app.play.is_fullscreen() && fills_screen(&app.ctx) != Some(true) {
        app.user.settings.window = Some((app.ctx.content_rect().size() * zoom).into());
    }
    let is_dialog_open = app.is_dialog_open();
    app.play.sync_with_window(&mut app.project, is_dialog_open);
}
