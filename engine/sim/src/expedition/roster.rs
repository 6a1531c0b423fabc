//! What the generator needs to know of a cast.

use super::pickups::{findable_weapons, power_ups};
use crate::cast::{Cast, Population};
use apsis_catalog::Theme;

/// All that generation reads from a cast. While it stays the same, so do the stages.
#[derive(PartialEq)]
pub(crate) struct Roster<'a> {
    characters: Vec<RosterCharacter<'a>>,
    population: &'a Population,
    /// The weapons that can be found, and then the power-ups.
    items: Vec<&'a str>,
}

#[derive(PartialEq)]
struct RosterCharacter<'a> {
    name: &'a str,
    theme: Theme,
    share: f32,
    roams: bool,
    from_stage: u32,
    pack: u32,
    swarms: bool,
    is_boss: bool,
    is_turret: bool,
}

pub(crate) fn roster(cast: &Cast) -> Roster<'_> {
    let characters = cast.characters.iter().map(|character| RosterCharacter {
        name: &character.name,
        theme: character.theme,
        share: character.share,
        roams: character.roams,
        from_stage: character.from_stage,
        pack: character.pack,
        swarms: character.swarm().is_some(),
        is_boss: character.boss,
        is_turret: character.is_turret(),
    });
    let mut items = findable_weapons(cast);
    items.extend(power_ups(cast));
    Roster {
        characters: characters.collect(),
        population: &cast.population,
        items,
    }
}
