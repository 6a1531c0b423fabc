//! Short messages over the viewport. News fades by itself; a warning stays until it is closed.

use super::Command;
use crate::widgets::{buttons, theme};
use egui::{Align2, Id, Rect, vec2};
use lucide_icons::Icon;

const MOST: usize = 4;

struct Notice {
    text: String,
    /// `None` for a warning.
    until: Option<f64>,
    action: Option<(&'static str, Command)>,
}

pub struct Notices {
    ctx: egui::Context,
    shown: Vec<Notice>,
}

impl Notices {
    pub fn new(ctx: &egui::Context) -> Self {
        Self {
            ctx: ctx.clone(),
            shown: Vec::new(),
        }
    }

    pub fn tell(&mut self, text: String) {
        self.add(text, Some(3.5), None);
    }

    pub fn offer(&mut self, text: String, label: &'static str, command: Command) {
        self.add(text, Some(12.0), Some((label, command)));
    }

    pub fn warn(&mut self, problem: impl ToString) {
        self.add(problem.to_string(), None, None);
    }

    /// Takes back the warnings about a file, once they no longer hold.
    pub fn withdraw(&mut self, file: &std::path::Path) {
        let about = format!("{}:", file.display());
        self.shown.retain(|notice| !notice.text.starts_with(&about));
    }

    fn add(&mut self, text: String, seconds: Option<f64>, action: Option<(&'static str, Command)>) {
        self.shown
            .retain(|older| older.text != text && (older.until.is_none() || seconds.is_none()));
        self.shown.push(Notice {
            text,
            until: seconds.map(|seconds| seconds + self.ctx.input(|input| input.time)),
            action,
        });
        self.ctx.request_repaint();
    }

    /// Returns the command of a button that was pressed.
    pub(super) fn show(&mut self, view: Rect) -> Option<Command> {
        let now = self.ctx.input(|input| input.time);
        self.shown
            .retain(|notice| notice.until.is_none_or(|until| until > now));
        let mut closed = None;
        let mut pressed = None;
        let area = egui::Area::new(Id::unique("notices"))
            .pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(view.right_bottom() - vec2(10.0, 44.0));
        area.show(&self.ctx, |ui| {
            for (index, notice) in self.shown.iter().enumerate().rev().take(MOST).rev() {
                if let Some(until) = notice.until {
                    ui.request_repaint_after_secs((until - now) as f32);
                }
                theme::glass().inner_margin(vec2(10.0, 5.0)).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        let (icon, color) = if notice.until.is_some() {
                            (Icon::Info, theme::BLUE)
                        } else {
                            (Icon::TriangleAlert, theme::AMBER)
                        };
                        ui.label(theme::icon(icon).color(color));
                        let widest = (view.width() - 130.0).clamp(80.0, 420.0);
                        ui.label(ui.painter().layout(
                            notice.text.clone(),
                            theme::font(12.5),
                            theme::BRIGHT,
                            widest,
                        ));
                        if let Some((_, command)) = notice
                            .action
                            .filter(|(label, _)| ui.button(*label).clicked())
                        {
                            closed = Some(index);
                            pressed = Some(command);
                        }
                        if notice.until.is_none()
                            && buttons::icon_button(ui, Icon::X, "Close this notice").clicked()
                        {
                            closed = Some(index);
                        }
                    });
                });
            }
        });
        if let Some(index) = closed {
            drop(self.shown.remove(index));
        }
        pressed
    }
}
