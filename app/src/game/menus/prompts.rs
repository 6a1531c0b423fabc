//! The line in the corner of a page that says what its buttons do.

use super::page::Page;
use crate::game::style::palette::{VIOLET, WHITE};
use crate::game::style::{Face, HudPainter};
use crate::input::{Control, Prompts};
use egui::{Align2, vec2};

/// `enter_does` is what the entry in focus calls a press.
pub fn usual(page: Page, prompts: Prompts<'_>, enter_does: &str) -> String {
    let (enter, escape) = if prompts.uses_gamepad {
        ("A", "B")
    } else {
        ("Enter", "Esc")
    };
    let restart = prompts.binding(Control::Restart);
    let second = match page {
        Page::Results if !restart.works_lists() => format!("    [{}] Retry", restart.label()),
        Page::Main | Page::Results => String::new(),
        _ => format!("    [{escape}] Back"),
    };
    format!("[{enter}] {enter_does}{second}")
}

pub fn show(hud: &HudPainter, text: &str) {
    let label = hud.label(Face::Body, text, 16.0).with_keys();
    let corner = hud.at(Align2::RIGHT_BOTTOM, -26.0, -16.0);
    let rect = Align2::RIGHT_BOTTOM.anchor_size(corner, label.size());
    hud.plate(rect.expand2(vec2(14.0, 7.0) * hud.scale), VIOLET);
    label.plain(corner, Align2::RIGHT_BOTTOM, WHITE);
}
