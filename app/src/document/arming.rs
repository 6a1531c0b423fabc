//! The cast and character that the editor gives the player along with a level's first fight object.

use apsis_files::Scenario;
use apsis_sim::{Cast, Layout, Objective};

/// The parts of a scenario that arm its player.
#[derive(Clone, Debug, PartialEq)]
pub struct Armament {
    cast: Cast,
    character: String,
}

impl Armament {
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            cast: scenario.cast.clone(),
            character: scenario.layout.player.character.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arming {
    pub before: Armament,
    pub after: Armament,
}

impl Arming {
    /// Takes back what was given, but for any part that the user has changed since.
    pub fn revert(self, scenario: &mut Scenario) {
        if scenario.layout.player.character != self.after.character {
            return;
        }
        scenario.layout.player.character = self.before.character;
        if scenario.cast == self.after.cast {
            scenario.cast = self.before.cast;
        }
    }
}

pub fn has_fights(layout: &Layout) -> bool {
    layout.game.objective != Objective::Course
        || !layout.bases.is_empty()
        || !layout.spawn_points.is_empty()
        || !layout.pickups.is_empty()
}
