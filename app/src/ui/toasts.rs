//! Short messages over the viewport. Information fades by itself; a warning stays until it is closed.

use super::{buttons, theme};
use egui::{Align2, Id, Rect, Ui, vec2};
use lucide_icons::Icon;
use std::path::Path;

const MAX_VISIBLE: usize = 4;
const INFO_SECONDS: f64 = 3.5;
/// A toast with a button stays for long enough to reach it.
const BUTTON_SECONDS: f64 = 12.0;

struct Toast<A> {
    text: String,
    /// By egui's clock. `None` for a warning.
    expires_at: Option<f64>,
    /// The label of its button, and what that does.
    button: Option<(&'static str, A)>,
}

/// `A` is what a toast's button can ask for.
pub struct Toasts<A> {
    ctx: egui::Context,
    toasts: Vec<Toast<A>>,
}

impl<A> Toasts<A> {
    pub fn new(ctx: &egui::Context) -> Self {
        Self {
            ctx: ctx.clone(),
            toasts: Vec::new(),
        }
    }

    pub fn info(&mut self, text: String) {
        self.add(text, Some(INFO_SECONDS), None);
    }

    pub fn info_with_button(&mut self, text: String, label: &'static str, action: A) {
        self.add(text, Some(BUTTON_SECONDS), Some((label, action)));
    }

    pub fn warn(&mut self, problem: impl ToString) {
        let text = problem.to_string();
        log::info!("shown as a warning: {text}");
        self.add(text, None, None);
    }

    /// Removes the warnings about a file, once they no longer hold.
    pub fn dismiss_warnings_about(&mut self, file: &Path) {
        let prefix = format!("{}:", file.display());
        self.toasts.retain(|toast| !toast.text.starts_with(&prefix));
    }

    /// A new toast replaces one with the same text, and information replaces older information.
    fn add(&mut self, text: String, seconds: Option<f64>, button: Option<(&'static str, A)>) {
        self.toasts.retain(|older| older.text != text);
        if seconds.is_some() {
            self.toasts.retain(|older| older.expires_at.is_none());
        }
        let now = self.ctx.input(|input| input.time);
        self.toasts.push(Toast {
            text,
            expires_at: seconds.map(|seconds| seconds + now),
            button,
        });
        self.ctx.request_repaint();
    }

    /// Returns the action of a button that was pressed.
    pub fn show(&mut self, viewport: Rect) -> Option<A> {
        let now = self.ctx.input(|input| input.time);
        self.toasts
            .retain(|toast| toast.expires_at.is_none_or(|time| time > now));
        let text_width = (viewport.width() - 130.0).clamp(80.0, 420.0);
        let first_visible = self.toasts.len().saturating_sub(MAX_VISIBLE);
        let mut clicked = None;
        let area = egui::Area::new(Id::unique("toasts"))
            .pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(viewport.right_bottom() - vec2(10.0, 44.0));
        area.show(&self.ctx, |ui| {
            for (index, toast) in self.toasts.iter().enumerate().skip(first_visible) {
                if let Some(time) = toast.expires_at {
                    ui.request_repaint_after_secs((time - now) as f32);
                }
                let frame = theme::glass().inner_margin(vec2(10.0, 5.0));
                let row = frame.show(ui, |ui| {
                    ui.horizontal(|ui| toast.show(ui, text_width)).inner
                });
                if row.inner {
                    clicked = Some(index);
                }
            }
        });
        let (_, action) = self.toasts.remove(clicked?).button?;
        Some(action)
    }
}

impl<A> Toast<A> {
    /// Returns whether its button, or the cross that closes it, was clicked.
    fn show(&self, ui: &mut Ui, text_width: f32) -> bool {
        let is_warning = self.expires_at.is_none();
        if is_warning {
            ui.label(theme::icon(Icon::TriangleAlert).color(theme::AMBER));
        } else {
            ui.label(theme::icon(Icon::Info).color(theme::BLUE));
        }
        let text = self.text.clone();
        ui.label(
            ui.painter()
                .layout(text, theme::font(12.5), theme::BRIGHT, text_width),
        );
        match &self.button {
            Some((label, _)) => ui.button(*label).clicked(),
            None => is_warning && buttons::icon_button(ui, Icon::X, "Close this notice").clicked(),
        }
    }
}
