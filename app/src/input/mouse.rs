//! Captures the mouse for looking.

use egui::Event;
use glam::Vec2;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Window};

#[derive(Default)]
pub struct Mouse {
    /// Whether it should be captured.
    pub captured: bool,
    /// Whether the window has it, which can take a few tries.
    grabbed: bool,
    /// X11 reports each motion twice while the pointer is grabbed.
    reports_twice: bool,
}

impl Mouse {
    /// Call once a frame, after `captured` is settled.
    pub fn apply(&mut self, ctx: &egui::Context, window: Option<&Window>) {
        if self.captured {
            ctx.set_cursor_icon(egui::CursorIcon::None);
        }
        if self.captured == self.grabbed {
            return;
        }
        let Some(window) = window else { return };
        // Each platform has only one of the two kinds of grab.
        self.grabbed = if self.captured {
            window
                .set_cursor_grab(CursorGrabMode::Locked)
                .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined))
                .is_ok()
        } else {
            window.set_cursor_grab(CursorGrabMode::None).is_err()
        };
        let handle = window.window_handle().map(|handle| handle.as_raw());
        self.reports_twice = self.grabbed
            && matches!(
                handle,
                Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
            );
    }

    /// Asks for the grab again, as a change of the window's size can drop it.
    pub fn regrab(&mut self) {
        if self.captured {
            self.grabbed = false;
        }
    }

    /// Counts moved right and down, if it is captured.
    pub fn motion(&self, event: &Event) -> Vec2 {
        match event {
            Event::MouseMoved(delta) if self.captured => {
                Vec2::new(delta.x, delta.y) * if self.reports_twice { 0.5 } else { 1.0 }
            }
            _ => Vec2::ZERO,
        }
    }
}
