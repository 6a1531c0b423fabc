//! Gives a scenario what its objective needs, and says what it still lacks.

use crate::base::builtin;
use apsis_files::{Problems, Scenario};
use apsis_planet::Planet;
use apsis_sim::{Cast, Character, MoveKind, Objective, PlacedPlanet, Theme};

/// At most this many missing names are reported.
const MAX_MISSING_NAMES: usize = 3;
/// The size and the mesh resolution of a planet that is added beside another.
const MOON_RADIUS: f32 = 14.0;
const MOON_RESOLUTION: u32 = 49;

/// Who lives on a planet that is tried out with no theme of its own.
const ARENA_THEME: &str = "yellow";

const UNARMED: &str = "The player is unarmed. Choose who you play as, in the Cast workspace.";
const NO_PAINT: &str = "Nothing takes paint. Switch on Paintable for a box or a planet.";
const NO_OPPONENT: &str =
    "There is nobody to play against. Add a character in the Level workspace.";
const NO_ENEMIES: &str = "A planet has no enemies, as no character of the cast has its theme.";

/// A level with only somewhere to stand.
pub fn new_flat_level() -> Result<Scenario, Problems> {
    let mut scenario = empty_level("daylight")?;
    scenario.layout.blocks.push(apsis_sim::Block {
        name: "Floor".to_owned(),
        center: glam::Vec3::NEG_Y * 0.5,
        size: glam::vec3(12.0, 1.0, 12.0),
        surface: apsis_sim::Surface::Turf,
        color: apsis_params::Color::hex(0x6cc455),
        ..Default::default()
    });
    Ok(scenario)
}

/// A level with only a planet.
pub fn new_planet_level() -> Result<Scenario, Problems> {
    let mut scenario = empty_level("deep-space")?;
    scenario.replace_level_with(builtin::part(builtin::DEFAULT_PLANET)?);
    Ok(scenario)
}

fn empty_level(look: &str) -> Result<Scenario, Problems> {
    Ok(Scenario {
        feel: builtin::part(builtin::DEFAULT_FEEL)?,
        look: builtin::part(look)?,
        ..Scenario::default()
    })
}

/// A planet to add to a level. Beside another it is a moon, small enough to jump to and run round.
pub fn new_planet(scenario: &Scenario) -> Result<Planet, Problems> {
    let mut planet: Planet = builtin::part(builtin::DEFAULT_PLANET)?;
    if !scenario.layout.planets.is_empty() {
        planet.shape.radius = MOON_RADIUS;
        planet.shape.resolution = MOON_RESOLUTION;
    }
    Ok(planet)
}

/// Gives a scenario a cast, and the player a character, if they lack them.
pub(super) fn arm_player(scenario: &mut Scenario) -> Result<(), Problems> {
    if scenario.cast == Cast::default() {
        scenario.cast = usual_cast(Objective::Turf)?;
    }
    if scenario.layout.player.character.is_empty()
        && let Some(first) = scenario.cast.characters.first()
    {
        scenario.layout.player.character.clone_from(&first.name);
    }
    Ok(())
}

/// Readies a scenario for its next character. With a feel that stomps, an unarmed player on a course
/// stays so, and the scenario only gets a cast with enemies in it.
pub(super) fn prepare_for_enemy(scenario: &mut Scenario) -> Result<(), Problems> {
    let layout = &scenario.layout;
    let stomps_unarmed = scenario.feel.has(MoveKind::Stomp)
        && layout.game.objective == Objective::Course
        && layout.player.character.is_empty();
    if stomps_unarmed && scenario.cast == Cast::default() {
        scenario.cast = usual_cast(Objective::Expedition)?;
    }
    if stomps_unarmed && first_robot(&scenario.cast).is_some() {
        return Ok(());
    }
    arm_player(scenario)
}

/// The name of a level's first character: the player's double or, against an unarmed player, a robot.
pub(super) fn first_opponent(scenario: &Scenario) -> String {
    let player = &scenario.layout.player.character;
    match first_robot(&scenario.cast) {
        Some(robot) if player.is_empty() => robot.name.clone(),
        _ => player.clone(),
    }
}

fn first_robot(cast: &Cast) -> Option<&Character> {
    let mut characters = cast.characters.iter();
    characters.find(|character| !character.is_person())
}

fn usual_cast(objective: Objective) -> Result<Cast, Problems> {
    if objective == Objective::Expedition {
        builtin::part(builtin::EXPEDITION_CAST)
    } else {
        builtin::part(builtin::TURF_CAST)
    }
}

fn takes_paint(scenario: &Scenario) -> bool {
    let layout = &scenario.layout;
    layout.blocks.iter().any(|block| block.paintable)
        || layout.planets.iter().any(|placed| placed.paintable)
}

/// Fills in what the scenario's objective cannot do without. A cast of the user's own is left alone.
pub fn fill_in(scenario: &mut Scenario) -> Result<(), Problems> {
    match scenario.layout.game.objective {
        Objective::Course => return Ok(()),
        Objective::Turf => make_paintable(scenario),
        Objective::Expedition => {
            if scenario.cast == Cast::default() || scenario.cast == usual_cast(Objective::Turf)? {
                scenario.replace_cast(usual_cast(Objective::Expedition)?);
            }
            if scenario.layout.planets.is_empty() {
                scenario.add_planet(builtin::part(builtin::DEFAULT_PLANET)?);
            }
            assign_themes(scenario);
        }
    }
    arm_player(scenario)
}

/// Lets everything but scenery take paint, unless something already does.
fn make_paintable(scenario: &mut Scenario) {
    if takes_paint(scenario) {
        return;
    }
    for block in scenario.layout.blocks.iter_mut() {
        block.paintable = !block.scenery;
    }
    for placed in scenario.layout.planets.iter_mut() {
        placed.paintable = true;
    }
}

/// Gives each planet that has no theme one of the cast's, in turn.
fn assign_themes(scenario: &mut Scenario) {
    let themes = scenario
        .cast
        .characters
        .iter()
        .map(|character| character.theme);
    let mut themes: Vec<_> = themes
        .filter(|theme| *theme != Theme::NONE && !theme.is_final())
        .collect();
    themes.dedup();
    for (placed, theme) in scenario
        .layout
        .planets
        .iter_mut()
        .zip(themes.into_iter().cycle())
    {
        if placed.theme == Theme::NONE {
            placed.theme = theme;
            placed.keep = true;
        }
    }
}

/// A game with this objective on one of the scenario's planets alone. It keeps the scenario's cast
/// if that suits the objective. `None` if the cast has nobody to play as.
pub fn arena(
    source: &Scenario,
    planet: &PlacedPlanet,
    objective: Objective,
) -> Result<Option<Scenario>, Problems> {
    let mut scenario = source.clone();
    let characters = &scenario.cast.characters;
    let has_person = characters.iter().any(|character| character.is_person());
    let has_enemies = characters
        .iter()
        .any(|character| character.theme != Theme::NONE);
    if !has_person || has_enemies != (objective == Objective::Expedition) {
        scenario.cast = usual_cast(objective)?;
    }
    let Some(person) = scenario
        .cast
        .characters
        .iter()
        .find(|character| character.is_person())
    else {
        return Ok(None);
    };
    let character = person.name.clone();

    scenario.replace_level_with(planet.planet.clone());
    let layout = &mut scenario.layout;
    layout.game.objective = objective;
    layout.player.character = character;
    layout.planets[0].paintable = true;
    layout.planets[0].keep = true;
    layout.planets[0].theme = if planet.theme == Theme::NONE {
        Theme::named(ARENA_THEME).unwrap_or_default()
    } else {
        planet.theme
    };
    fill_in(&mut scenario)?;
    Ok(Some(scenario))
}

/// What keeps a scenario from being a game, each as a sentence.
pub fn warnings(scenario: &Scenario) -> Vec<String> {
    let layout = &scenario.layout;
    let objective = layout.game.objective;
    let mut warnings = Vec::new();
    if objective != Objective::Course && layout.player.character.is_empty() {
        warnings.push(UNARMED.to_owned());
    }
    if objective == Objective::Turf {
        if !takes_paint(scenario) {
            warnings.push(NO_PAINT.to_owned());
        }
        if layout
            .spawn_points
            .iter()
            .all(|spawn_point| spawn_point.team == layout.player.team)
        {
            warnings.push(NO_OPPONENT.to_owned());
        }
    }
    if objective == Objective::Expedition
        && !layout
            .planets
            .iter()
            .all(|placed| scenario.cast.natives_of(placed.theme).next().is_some())
    {
        warnings.push(NO_ENEMIES.to_owned());
    }

    let mut missing: Vec<_> = scenario
        .unresolved_names()
        .into_iter()
        .map(|unresolved| unresolved.name)
        .collect();
    missing.sort_unstable();
    missing.dedup();
    for name in missing.into_iter().take(MAX_MISSING_NAMES) {
        warnings.push(format!(
            "The cast has no “{name}”, and the game goes on without it. \
             Give a row that name, or undo."
        ));
    }
    warnings
}
