//! How a bot chooses among the rewards on offer.

use crate::brain::perception::Perception;
use crate::reward::RewardOffer;
use apsis_movement::{Button, Intent, ticks};
use glam::Vec2;

/// Seconds for which it reads them, and then between its presses.
const READING_SECONDS: f32 = 1.5;
const PRESS_INTERVAL_TICKS: u32 = 30;
/// It reckons on this many kills, and on these seconds of recovery, for each time that it would lose all of its health.
const KILLS_PER_LIFE: f32 = 15.0;
const RECOVERY_SECONDS: f32 = 25.0;

pub(super) fn choose(perception: &Perception<'_>, offer: &RewardOffer) -> Intent {
    let waited = perception.now() - offer.since;
    if waited < ticks(READING_SECONDS) || !waited.is_multiple_of(PRESS_INTERVAL_TICKS) {
        return Intent::default();
    }
    let worth = |index: &usize| worth(perception, &offer.rewards[*index]).unwrap_or(0.0);
    let best = (0..offer.rewards.len()).max_by(|a, b| worth(a).total_cmp(&worth(b)));
    match best {
        Some(best) if best < offer.highlighted => Intent::moving(Vec2::NEG_X),
        Some(best) if best > offer.highlighted => Intent::moving(Vec2::X),
        _ => Intent::default().holding(Button::Jump, true),
    }
}

/// How many times as much it could destroy in one life.
fn worth(perception: &Perception<'_>, name: &str) -> Option<f32> {
    let cast = &perception.rules.cast;
    let power_up = &cast.power_ups[cast.power_up(name)?];
    let health = perception.actor.fighter.as_ref()?.max_health(cast);
    let healing = KILLS_PER_LIFE * power_up.heal_per_kill + RECOVERY_SECONDS * power_up.recovery;
    let toughness = ((health + power_up.health) * power_up.health_factor + healing) / health;
    Some(toughness * power_up.damage_factor * power_up.fire_rate * power_up.speed_factor.sqrt())
}
