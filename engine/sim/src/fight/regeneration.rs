//! Ink and health coming back over time.

use crate::cast::Cast;
use crate::fighter::Fighter;
use apsis_movement::TICK;

/// Ticks after a weapon's cycle ends before ink refills, unless the fighter dives.
const INK_DELAY_TICKS: u32 = 20;
/// Ticks after a hit before health regenerates.
const HEALTH_DELAY_TICKS: u32 = 180;

impl Fighter {
    pub(super) fn refill_ink(&mut self, cast: &Cast, now: u32, is_diving: bool) {
        let seconds_to_fill = if is_diving {
            cast.ink.dive_refill
        } else if self.is_firing(now.saturating_sub(INK_DELAY_TICKS)) {
            return;
        } else {
            cast.ink.rest_refill
        };
        self.ink = (self.ink + TICK / seconds_to_fill).min(1.0);
    }

    pub(super) fn regenerate_health(&mut self, cast: &Cast, now: u32) {
        let Some(hit) = self.last_hit else {
            return;
        };
        let boost: f32 = self.power_ups(cast).map(|power_up| power_up.recovery).sum();
        let health_per_second = cast.characters[self.kind].recovery + boost;
        if health_per_second > 0.0 && self.health > 0.0 && now > hit.tick + HEALTH_DELAY_TICKS {
            self.heal(cast, health_per_second * TICK);
        }
    }
}
