//! The count of coins, which hops as one is collected.

use crate::game::painter::{HudPainter, SHADE};
use crate::game::results::coins_text;
use crate::ui::theme::BRIGHT;
use apsis_sim::{EventKind, State, seconds};
use egui::{Align2, Color32};
use lucide_icons::Icon;

const RIM: Color32 = Color32::from_rgb(255, 208, 48);
const FACE: Color32 = Color32::from_rgb(226, 138, 10);
const RADIUS: f32 = 15.0;
const HOP_HEIGHT: f32 = 8.0;
const HOP_SECONDS: f32 = 0.25;

pub fn show(hud: &HudPainter, state: &State) {
    let Some(text) = coins_text(state) else {
        return;
    };
    let center = hud.at(Align2::LEFT_TOP, 38.0, 36.0 - HOP_HEIGHT * hop(state));
    let radius = RADIUS * hud.scale;
    hud.painter
        .circle_filled(center, radius + 4.0 * hud.scale, SHADE);
    hud.painter
        .circle(center, radius, FACE, (2.5 * hud.scale, RIM));
    hud.icon(center, Icon::Star, RADIUS * 1.2, BRIGHT);

    let has_all = state.world.coins() == state.level.layout().coins.len();
    let color = if has_all { RIM } else { BRIGHT };
    let at = hud.at(Align2::LEFT_TOP, 66.0, 36.0);
    hud.text(at, Align2::LEFT_CENTER, &text, 28.0, color);
}

/// From 0 up to 1 and back, after the latest coin.
fn hop(state: &State) -> f32 {
    let world = &state.world;
    let mut events = world.recent_events.iter();
    let Some(latest) = events.rfind(|event| matches!(event.kind, EventKind::CoinCollected { .. }))
    else {
        return 0.0;
    };
    let progress = (seconds(world.tick.saturating_sub(latest.tick)) / HOP_SECONDS).min(1.0);
    4.0 * progress * (1.0 - progress)
}
