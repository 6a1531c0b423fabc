//! Going to fullscreen play, and coming back.

use super::Studio;
use super::menus::{Menus, Page};
use apsis_lab::Drill;
use egui::ViewportCommand;

/// Going fullscreen can take the focus away for a moment, which is no reason to pause.
const AWAY_SECONDS: f64 = 0.5;

/// What play set aside, to be put back in the editor.
pub(super) struct Fullscreen {
    speed: f32,
    drill: Option<Drill>,
    free_camera: bool,
    pub(super) menus: Menus,
    /// Whether the window has got there.
    arrived: bool,
    /// When it last had the focus. A window that has only just opened has yet to get it.
    focused_at: Option<f64>,
}

impl Studio {
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen.is_some()
    }

    pub(super) fn set_fullscreen(&mut self, on: bool) {
        self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(on));
        self.mouse.captured = on;
        let game = &mut self.game;
        let focused_at = self
            .ctx
            .input(|input| input.focused.then_some(input.time))
            .filter(|_| self.ctx.cumulative_frame_nr() > 0);
        match self.fullscreen.take() {
            Some(kept) => {
                game.speed = kept.speed;
                game.drill = kept.drill.map(|drill| Drill::new(drill.running));
                self.free_camera = kept.free_camera;
                game.pause();
                self.come_home();
            }
            None if on => {
                let speed = std::mem::replace(&mut game.speed, 1.0);
                let free_camera = std::mem::take(&mut self.free_camera);
                self.fullscreen = Some(Fullscreen {
                    speed,
                    drill: game.drill.take(),
                    free_camera,
                    menus: Menus::default(),
                    arrived: false,
                    focused_at,
                });
                game.resume();
            }
            None => {}
        }
    }

    /// Keeps up with what the window system did on its own.
    pub(super) fn follow_window(&mut self) {
        let (now, focused, filled) = self
            .ctx
            .input(|input| (input.time, input.focused, input.viewport().fullscreen));
        self.settings.zoom = Some(self.ctx.zoom_factor());
        let Some(fullscreen) = &mut self.fullscreen else {
            if filled != Some(true) {
                self.settings.window =
                    Some((self.ctx.content_rect().size() * self.ctx.zoom_factor()).into());
            }
            return;
        };
        if filled == Some(true) && !std::mem::replace(&mut fullscreen.arrived, true) {
            self.mouse.regrab();
        }
        if fullscreen.arrived && filled == Some(false) {
            self.set_fullscreen(false);
        } else if focused {
            fullscreen.focused_at = fullscreen
                .arrived
                .then_some(now)
                .or(fullscreen.focused_at.map(|_| now));
            self.mouse.captured = !fullscreen.menus.is_open() && self.dialog.is_none();
        } else if fullscreen
            .focused_at
            .is_some_and(|at| now - at > AWAY_SECONDS)
            && !fullscreen.menus.is_open()
        {
            self.show_menu(Some(Page::Pause));
        }
    }
}
