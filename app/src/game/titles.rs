//! What the menus call each game.

use crate::base::builtin;
use crate::ui::format::capitalised;
use serde::Deserialize;
use std::sync::LazyLock;

static FILE: LazyLock<File> = LazyLock::new(|| builtin::ui_table("games"));

#[derive(Default, Deserialize)]
struct File {
    shelf: Vec<BuiltinShelf>,
}

#[derive(Deserialize)]
pub struct BuiltinShelf {
    pub title: String,
    pub games: Vec<BuiltinGame>,
}

#[derive(Deserialize)]
pub struct BuiltinGame {
    /// The scenario's.
    pub name: String,
    pub title: String,
    pub about: String,
}

pub fn builtin_shelves() -> &'static [BuiltinShelf] {
    &FILE.shelf
}

/// The title of a game, given the name that its records are kept under, which may end in a difficulty.
pub fn of_game(name: &str) -> String {
    let scenario = name.split(", ").next().unwrap_or(name);
    let mut games = builtin_shelves().iter().flat_map(|shelf| &shelf.games);
    match games.find(|game| game.name == scenario) {
        Some(game) => name.replacen(scenario, &game.title, 1),
        None => of_file(name),
    }
}

/// A name with no spaces may have hyphens or underscores in their place.
pub fn of_file(name: &str) -> String {
    if name.contains(' ') {
        capitalised(name)
    } else {
        capitalised(&name.replace(['-', '_'], " "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use apsis_files::PresetKind;

    #[test]
    fn every_built_in_scenario_is_on_one_shelf() {
        let games = builtin_shelves().iter().flat_map(|shelf| &shelf.games);
        let mut shelved: Vec<_> = games.map(|game| &game.name).collect();
        shelved.sort();
        let scenarios = builtin::PRESETS
            .iter()
            .filter(|(_, preset)| preset.kind == PresetKind::Scenario);
        assert_eq!(shelved, scenarios.map(|(name, _)| name).collect::<Vec<_>>());
    }

    #[test]
    fn a_title_keeps_its_difficulty_and_a_file_loses_its_hyphens() {
        assert_eq!(of_game("turf, hard"), "Turf War, hard");
        assert_eq!(of_game("lava-cave_2"), "Lava cave 2");
        assert_eq!(of_game("my co-op level"), "My co-op level");
    }
}
