//! A cutscene's letterbox, captions and skip prompt.

use super::style::palette::{GOLD, LILAC, PINK, RED, WHITE};
use super::style::{Face, HudPainter};
use crate::input::{Control, Prompts};
use apsis_present::cutscene::{Captions, TitleCard};
use egui::{Align2, Color32, Rect, Ui};

// These are in the HUD's units.
const BAR_HEIGHT: f32 = 72.0;
const SUBTITLE_SIZE: f32 = 22.0;
/// The room that a subtitle leaves at each side, for the skip prompt.
const SUBTITLE_MARGIN: f32 = 190.0;
const PROMPT_SIZE: f32 = 18.0;
const EDGE: f32 = 28.0;
const CARD_LEFT: f32 = 72.0;
const CARD_BOTTOM: f32 = BAR_HEIGHT + 34.0;
const CARD_WIDTH: f32 = 640.0;
const TITLE_SIZE: f32 = 76.0;
const RULE_HEIGHT: f32 = 8.0;
/// A title slides in from this far to the left.
const SLIDE: f32 = 60.0;

/// In seconds.
const SLIDE_TIME: f32 = 0.6;
const PROMPT_FADE_TIME: f32 = 0.2;

/// There are `prompts` while the cutscene can be skipped.
pub fn show(ui: &Ui, view: Rect, captions: &Captions, prompts: Option<Prompts<'_>>) {
    let hud = HudPainter::new(ui, view);
    let bar = BAR_HEIGHT * hud.scale * captions.letterbox;
    for rect in [
        view.with_max_y(view.top() + bar),
        view.with_min_y(view.bottom() - bar),
    ] {
        hud.painter.rect_filled(rect, 0, Color32::BLACK);
    }
    if let Some(card) = &captions.card {
        title_card(&hud.faded(card.opacity), card);
    }
    if let Some(subtitle) = &captions.subtitle {
        let hud = hud.faded(subtitle.opacity);
        let width = view.width() / hud.scale - 2.0 * SUBTITLE_MARGIN;
        let label = hud.label(Face::Body, &subtitle.text, SUBTITLE_SIZE);
        let at = hud.at(Align2::CENTER_BOTTOM, 0.0, -BAR_HEIGHT / 2.0);
        label
            .wrapped(width.max(SUBTITLE_MARGIN), 2)
            .plain(at, Align2::CENTER_CENTER, WHITE);
    }
    let shown = ui.animate_bool_with_time(
        egui::Id::unique("skip prompt"),
        prompts.is_some(),
        PROMPT_FADE_TIME,
    );
    if let Some(prompts) = prompts {
        let hud = hud.faded(shown * captions.letterbox.powi(4));
        let text = format!("[{}] Skip", prompts.key(Control::Jump));
        let at = hud.at(Align2::RIGHT_BOTTOM, -EDGE, -BAR_HEIGHT / 2.0);
        let label = hud.label(Face::Body, &text, PROMPT_SIZE).with_keys();
        label.plain(at, Align2::RIGHT_CENTER, LILAC);
    }
}

/// It is laid out from the bottom up.
fn title_card(hud: &HudPainter, card: &TitleCard) {
    let [title_color, rule_color] = if card.is_hostile {
        [RED, WHITE]
    } else {
        [WHITE, PINK]
    };
    let arrived = 1.0 - (1.0 - (card.age / SLIDE_TIME).min(1.0)).powi(3);
    let mut at = hud.at(Align2::LEFT_BOTTOM, CARD_LEFT, -CARD_BOTTOM);
    if !card.under.is_empty() {
        let label = hud
            .label(Face::Body, &card.under, 25.0)
            .wrapped(CARD_WIDTH, 3);
        at.y = label.outlined(at, Align2::LEFT_BOTTOM, WHITE).top();
    }
    let title = hud
        .label(Face::Display, &card.title, TITLE_SIZE)
        .fitted(hud.view.width() / hud.scale - 2.0 * CARD_LEFT);
    let width = title.size().x / hud.scale * arrived;
    let rule = hud.rect(
        hud.offset(at, 0.0, -10.0),
        Align2::LEFT_BOTTOM,
        width,
        RULE_HEIGHT,
    );
    hud.slab(rule, rule_color);
    let corner = hud.offset(rule.left_top(), -SLIDE * (1.0 - arrived), -2.0);
    at.y = title
        .outlined(corner, Align2::LEFT_BOTTOM, title_color)
        .top();
    hud.heading(
        hud.offset(at, 8.0, 4.0),
        Align2::LEFT_BOTTOM,
        &card.over,
        22.0,
        GOLD,
    );
}
