//! Warns the player of a storm. What a storm does follows from the tick, and is the level's to say.

use super::data::{TickContext, World};
use crate::event::EventKind;

impl World {
    pub(super) fn update_weather(&self, tick: &mut TickContext<'_>) {
        let player = self.player();
        let age_at = |time: f64| {
            let weather = tick.level.weather_at(player.pawn.body.feet, time)?;
            Some(weather.phase.age)
        };
        let now = f64::from(self.tick);
        // With no calm, one storm's age starts again where the last one's ends.
        let has_begun =
            age_at(now).is_some_and(|age| age_at(now - 1.0).is_none_or(|before| before > age));
        if has_begun && !tick.is_over {
            tick.events
                .push(player.event(self.tick, EventKind::StormWarning));
        }
    }
}
