//! Fullscreen play, and its pause menu.

use super::{Command, Studio};
use crate::widgets::theme::{self, ACCENT, BRIGHT, TEXT};
use apsis_lab::Drill;
use egui::{Align2, Color32, Key, Rect, Role, Sense, Ui, ViewportCommand, WidgetInfo, pos2, vec2};

/// Going fullscreen can take the focus away for a moment, which is no reason to pause.
const AWAY_SECONDS: f64 = 0.5;

/// What play set aside, to be put back in the editor.
pub(super) struct Fullscreen {
    speed: f32,
    drill: Option<Drill>,
    free_camera: bool,
    /// The item of the pause menu that is lit, while it is open.
    menu: Option<usize>,
    /// Whether the window has got there.
    arrived: bool,
    focused_at: f64,
}

impl Studio {
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen.is_some()
    }

    pub fn is_in_pause_menu(&self) -> bool {
        self.fullscreen.as_ref().is_some_and(|fullscreen| fullscreen.menu.is_some())
    }

    pub(super) fn set_fullscreen(&mut self, on: bool) {
        self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(on));
        self.mouse.captured = on;
        let (game, focused_at) = (&mut self.game, self.ctx.input(|input| input.time));
        match self.fullscreen.take() {
            Some(kept) => {
                (game.speed, game.drill, self.free_camera) =
                    (kept.speed, kept.drill.map(|drill| Drill::new(drill.running)), kept.free_camera);
                game.pause();
                self.come_home();
            }
            None if on => {
                let (speed, free_camera) =
                    (std::mem::replace(&mut game.speed, 1.0), std::mem::take(&mut self.free_camera));
                self.fullscreen = Some(Fullscreen {
                    speed,
                    drill: game.drill.take(),
                    free_camera,
                    menu: None,
                    arrived: false,
                    focused_at,
                });
                game.resume();
            }
            None => {}
        }
    }

    pub(super) fn set_pause_menu(&mut self, open: bool) {
        if let Some(fullscreen) = &mut self.fullscreen {
            fullscreen.menu = open.then_some(0);
            self.mouse.captured = !open;
            self.game.controls.let_go();
        }
    }

    /// Keeps up with what the window system did on its own.
    pub(super) fn follow_window(&mut self) {
        let (now, focused, filled) = self.ctx.input(|input| (input.time, input.focused, input.viewport().fullscreen));
        let Some(fullscreen) = &mut self.fullscreen else {
            if filled != Some(true) {
                self.settings.window = Some((self.ctx.content_rect().size() * self.ctx.zoom_factor()).into());
            }
            return;
        };
        if filled == Some(true) && !std::mem::replace(&mut fullscreen.arrived, true) {
            self.mouse.regrab();
        }
        if fullscreen.arrived && filled == Some(false) {
            self.set_fullscreen(false);
        } else if focused {
            fullscreen.focused_at = now;
            self.mouse.captured = fullscreen.menu.is_none() && self.dialog.is_none();
        } else if now - fullscreen.focused_at > AWAY_SECONDS && fullscreen.menu.is_none() {
            self.set_pause_menu(true);
        }
    }

    pub(super) fn pause_menu(&mut self, ui: &mut Ui, view: Rect) {
        const ITEMS: [(&str, Option<Command>); 5] = [
            ("Resume", None),
            ("Restart", Some(Command::Restart)),
            ("Controls", Some(Command::Controls)),
            ("Back to the editor", Some(Command::Fullscreen)),
            ("Quit", Some(Command::Quit)),
        ];
        let Some(Fullscreen { menu: Some(lit), .. }) = &mut self.fullscreen else { return };
        let scale = (view.height() / 720.0).max(0.4);
        ui.painter().rect_filled(view, 0, Color32::from_rgba_unmultiplied(8, 10, 20, 190));
        let corner = pos2(view.left() + view.width() * 0.12, view.center().y - 130.0 * scale);
        ui.painter().text(
            corner - vec2(0.0, 24.0 * scale),
            Align2::LEFT_BOTTOM,
            "Paused",
            theme::strong_font(56.0 * scale),
            BRIGHT,
        );

        let pressed = |key: Key| self.dialog.is_none() && ui.input(|input| input.key_pressed(key));
        let step = usize::from(pressed(Key::ArrowDown) || pressed(Key::S))
            + usize::from(pressed(Key::ArrowUp) || pressed(Key::W)) * (ITEMS.len() - 1);
        *lit = (*lit + step) % ITEMS.len();
        let mut chosen = pressed(Key::Enter).then_some(*lit);
        for (index, (label, _)) in ITEMS.iter().enumerate() {
            let rect = Rect::from_min_size(corner + vec2(0.0, 54.0 * scale * index as f32), vec2(380.0, 50.0) * scale);
            let response = ui.interact(rect, ui.make_persistent_id(label), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
            if response.hovered() && ui.input(|input| input.pointer.is_moving()) {
                *lit = index;
            }
            chosen = chosen.or(response.clicked().then_some(index));
            if index == *lit {
                ui.painter().rect_filled(
                    Rect::from_center_size(rect.left_center() - vec2(20.0 * scale, 0.0), vec2(5.0, 28.0) * scale),
                    2,
                    ACCENT,
                );
            }
            ui.painter().text(
                rect.left_center(),
                Align2::LEFT_CENTER,
                label,
                theme::strong_font(26.0 * scale),
                if index == *lit { ACCENT } else { TEXT },
            );
        }
        let Some((_, command)) = chosen.map(|index| ITEMS[index]) else { return };
        if matches!(command, None | Some(Command::Restart)) {
            self.set_pause_menu(false);
        }
        self.commands.extend(command);
    }
}
