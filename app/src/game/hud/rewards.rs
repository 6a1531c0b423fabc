//! The cards of the rewards that are on offer.

use super::context::HudContext;
use crate::game::style::palette::{GOLD, INDIGO, INK, LILAC, MINT, WHITE};
use crate::game::style::{Face, HudPainter, icons};
use crate::input::Control;
use crate::ui::theme;
use apsis_sim::{PowerUp, RewardOffer};
use egui::{Align2, Rect, StrokeKind};

// These are in the HUD's units.
const CARD_WIDTH: f32 = 214.0;
const CARD_HEIGHT: f32 = 262.0;
const CARD_GAP: f32 = 22.0;
const PADDING: f32 = 16.0;
const HIGHLIGHT_LIFT: f32 = 12.0;
/// How far a card rises as it is dealt.
const DEAL_DISTANCE: f32 = 60.0;

/// The seconds that a card takes to come in, and those between one card and the next.
const DEAL_SECONDS: f32 = 0.3;
const DEAL_DELAY: f32 = 0.1;
const VEIL_OPACITY: f32 = 0.72;

pub fn show(hud: &HudPainter, cx: &HudContext<'_>, offer: &RewardOffer) {
    let session = cx.game.session;
    let cast = &session.state().rules.cast;
    let seconds = session.shown().seconds_since(offer.since);
    let shown = |delay: f32| ((seconds - delay) / DEAL_SECONDS).clamp(0.0, 1.0);
    let at = |right: f32, down: f32| hud.at(Align2::CENTER_CENTER, right, down);

    let page = hud.faded(shown(0.0));
    let veil = INK.gamma_multiply(VEIL_OPACITY);
    page.painter.rect_filled(hud.painter.clip_rect(), 0, veil);
    let cleared = format!("{} is cleared", apsis_present::stage_name(session.state()));
    page.heading(at(0.0, -226.0), Align2::CENTER_CENTER, &cleared, 22.0, MINT);
    page.heading(
        at(0.0, -186.0),
        Align2::CENTER_CENTER,
        "Take one with you",
        44.0,
        WHITE,
    );

    let middle = (offer.rewards.len() as f32 - 1.0) / 2.0;
    for (index, name) in offer.rewards.iter().enumerate() {
        let Some(power_up) = cast.power_up(name) else {
            continue;
        };
        let shown = shown(DEAL_DELAY * (index + 1) as f32);
        let is_highlighted = index == offer.highlighted;
        let lift = if is_highlighted { HIGHLIGHT_LIFT } else { 0.0 };
        let center = at(
            (index as f32 - middle) * (CARD_WIDTH + CARD_GAP),
            14.0 - lift + DEAL_DISTANCE * (1.0 - shown).powi(2),
        );
        let rect = hud.rect(center, Align2::CENTER_CENTER, CARD_WIDTH, CARD_HEIGHT);
        card(
            &hud.faded(shown),
            rect,
            &cast.power_ups[power_up],
            is_highlighted,
        );
    }

    if offer.can_be_taken(session.world().tick) {
        let key = |control| cx.prompts.key(control);
        let choose = if cx.prompts.uses_gamepad {
            "[Left stick]".to_owned()
        } else {
            format!("[{}] [{}]", key(Control::Left), key(Control::Right))
        };
        let text = format!("{choose} Choose      [{}] Take it", key(Control::Jump));
        let label = hud.label(Face::Body, &text, 21.0).with_keys();
        label.plain(at(0.0, 190.0), Align2::CENTER_CENTER, WHITE);
    }
}

fn card(hud: &HudPainter, rect: Rect, power_up: &PowerUp, is_highlighted: bool) {
    let (ground, title, about) = if is_highlighted {
        (GOLD, INK, INK)
    } else {
        (INDIGO, WHITE, LILAC)
    };
    let color = theme::swatch(power_up.color);
    let radius = 14.0 * hud.scale;
    let rim = (3.0 * hud.scale, if is_highlighted { WHITE } else { INK });
    hud.painter
        .rect(rect, radius, ground, rim, StrokeKind::Outside);

    let at = |right: f32, down: f32| hud.offset(rect.left_top(), right, down);
    let picture = hud.rect(at(8.0, 8.0), Align2::LEFT_TOP, CARD_WIDTH - 16.0, 132.0);
    hud.painter.rect_filled(picture, 0.6 * radius, INK);
    hud.icon(
        picture.center(),
        icons::SPLAT,
        126.0,
        INK.lerp_to_gamma(color, 0.3),
    );
    hud.icon(picture.center(), icons::of_power_up(power_up), 88.0, color);

    let width = CARD_WIDTH - 2.0 * PADDING;
    let label = hud.label(Face::Display, &power_up.name, 24.0).fitted(width);
    label.plain(at(PADDING, 166.0), Align2::LEFT_CENTER, title);
    let label = hud
        .label(Face::Body, &power_up.about, 17.0)
        .wrapped(width, 3);
    label.plain(at(PADDING, 186.0), Align2::LEFT_TOP, about);
}
