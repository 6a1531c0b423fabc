//! Chooses the behaviour that drives a bot.

use super::perception::Perception;
use super::state::Brain;
use super::{expedition_player, guard, turf_player};
use apsis_level::BotBehaviour;
use apsis_movement::Intent;

impl Brain {
    /// The intent for this tick. `None` while the bot idles at home or sleeps far from any enemy,
    /// so that the tick can skip it.
    pub fn think(&mut self, perception: &Perception<'_>) -> Option<Intent> {
        let character = perception.actor.character(&perception.rules.cast)?;
        if !character.is_person() {
            return guard::think(self, perception, character);
        }
        let intent = match perception.level.layout().game.rules().bots {
            BotBehaviour::Painter => turf_player::think(self, perception, character),
            BotBehaviour::Scout => expedition_player::think(self, perception, character),
        };
        Some(perception.without_accidental_moves(intent))
    }
}
