//! What a game needs before it can be played, and giving it that.

use crate::builtin;
use apsis_files::{Problems, Scenario};
use apsis_sim::{Cast, Objective, Theme};

/// Gives a scenario a cast, and the player a part in it, if they lack them.
pub(super) fn arm(scenario: &mut Scenario) -> Result<(), Problems> {
    if scenario.cast == Cast::default() {
        scenario.cast = builtin::part(builtin::TURF_CAST)?;
    }
    if let Some(first) = scenario
        .cast
        .characters
        .first()
        .filter(|_| scenario.layout.player.character.is_empty())
    {
        scenario.layout.player.character.clone_from(&first.name);
    }
    Ok(())
}

fn takes_paint(scenario: &Scenario) -> bool {
    let layout = &scenario.layout;
    layout.blocks.iter().any(|block| block.paintable)
        || layout.planets.iter().any(|placed| placed.paintable)
}

/// Fills in what its objective cannot do without. A cast of the user's own is left alone.
pub fn make_ready(scenario: &mut Scenario) -> Result<(), Problems> {
    match scenario.layout.game.objective {
        Objective::Course => return Ok(()),
        Objective::Turf if takes_paint(scenario) => {}
        Objective::Turf => {
            for block in &mut scenario.layout.blocks {
                block.paintable = !block.scenery;
            }
            for placed in &mut scenario.layout.planets {
                placed.paintable = true;
            }
        }
        Objective::Expedition => {
            if scenario.cast == Cast::default()
                || scenario.cast == builtin::part(builtin::TURF_CAST)?
            {
                scenario.recast(builtin::part(builtin::EXPEDITION_CAST)?);
            }
            if scenario.layout.planets.is_empty() {
                scenario.add_planet(builtin::part(builtin::FIRST_PLANET)?);
            }
            let themes = scenario
                .cast
                .characters
                .iter()
                .map(|character| character.theme);
            let mut themes: Vec<_> = themes
                .filter(|theme| ![Theme::None, Theme::Hive].contains(theme))
                .collect();
            themes.dedup();
            for (placed, theme) in scenario
                .layout
                .planets
                .iter_mut()
                .zip(themes.into_iter().cycle())
            {
                if placed.theme == Theme::None {
                    placed.theme = theme;
                    placed.keep = true;
                }
            }
        }
    }
    arm(scenario)
}

/// What keeps a scenario from being a game, each as a sentence.
pub fn lacks(scenario: &Scenario) -> Vec<String> {
    let layout = &scenario.layout;
    let cast = &scenario.cast;
    let [is_match, is_run] =
        [Objective::Turf, Objective::Expedition].map(|own| own == layout.game.objective);
    let has_enemies = |theme| {
        cast.characters
            .iter()
            .any(|one| one.share > 0.0 && one.lives_on(theme))
    };
    let lacks = [
        (
            (is_match || is_run) && layout.player.character.is_empty(),
            "The player is unarmed. Choose who you play as, in the Cast workspace.",
        ),
        (
            is_match && !takes_paint(scenario),
            "Nothing takes paint. Switch on Paintable for a box or a planet.",
        ),
        (
            is_match
                && layout
                    .posts
                    .iter()
                    .all(|post| post.team == layout.player.team),
            "There is nobody to play against. Add a character in the Level workspace.",
        ),
        (
            is_run
                && !layout
                    .planets
                    .iter()
                    .all(|placed| has_enemies(placed.theme)),
            "A planet has no enemies, as no character of the cast has its theme.",
        ),
    ];
    let mut missing: Vec<_> = scenario
        .loose_names()
        .into_iter()
        .map(|(_, name)| name)
        .collect();
    missing.sort_unstable();
    missing.dedup();
    let missing = missing.into_iter().take(3).map(|name| {
        format!("The cast has no “{name}”, and the game goes on without it. Give a row that name, or undo.")
    });
    lacks
        .into_iter()
        .filter(|(lacks, _)| *lacks)
        .map(|(_, text)| text.to_owned())
        .chain(missing)
        .collect()
}
