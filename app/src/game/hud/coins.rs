//! The count of coins, which hops as one is collected.

use crate::game::results::coins_text;
use crate::game::style::palette::{GOLD, WHITE};
use crate::game::style::{HudPainter, icons};
use apsis_sim::{EventKind, State, seconds};
use egui::Align2;

/// The room that it takes at the top left.
const HEIGHT: f32 = 54.0;
const HOP_HEIGHT: f32 = 8.0;
const HOP_SECONDS: f32 = 0.25;

/// Returns the height that it takes.
pub fn show(hud: &HudPainter, state: &State) -> f32 {
    let Some(text) = coins_text(state) else {
        return 0.0;
    };
    let center = hud.at(Align2::LEFT_TOP, 46.0, 44.0 - HOP_HEIGHT * hop(state));
    hud.icon(center, icons::COIN, 50.0, GOLD);
    let has_all = state.world.coins() == state.level.layout().coins.len();
    let color = if has_all { GOLD } else { WHITE };
    let at = hud.at(Align2::LEFT_TOP, 78.0, 44.0);
    hud.heading(at, Align2::LEFT_CENTER, &text, 34.0, color);
    HEIGHT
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
