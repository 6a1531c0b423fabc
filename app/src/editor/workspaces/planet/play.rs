//! Starts a fullscreen game on the selected planet: a course, a fight or a turf war.

use crate::document::{PresetSlot, defaults};
use crate::editor::command::{BackgroundTask, Command};
use crate::editor::context::EditorContext;
use apsis_files::Scenario;
use apsis_params::Params;
use apsis_sim::{CollisionMeshes, Level, Objective, PlacedPlanet};
use std::sync::Arc;

fn selected_planet<'a>(cx: &'a EditorContext<'_>) -> Option<&'a PlacedPlanet> {
    cx.scenario().layout.planets.get(cx.selection.planet)
}

fn planet_name(cx: &EditorContext<'_>) -> String {
    let slot = PresetSlot::Planet(cx.selection.planet);
    cx.document.preset_name(slot).unwrap_or("planet").to_owned()
}

/// `meshes` are for its scattered models.
fn level_of(scenario: &Scenario, meshes: &Arc<CollisionMeshes>) -> Level {
    Level::new(Arc::new(scenario.layout.clone()), meshes.clone(), None)
}

fn start_game(name: String, scenario: Scenario) -> Command {
    Command::StartGame {
        name,
        scenario: Box::new(scenario),
    }
}

/// A course that the document's feel has been proved to finish.
pub fn course(cx: &EditorContext<'_>) {
    let Some(placed) = selected_planet(cx) else {
        return;
    };
    let planet = placed.planet.clone();
    let name = planet_name(cx);
    let mut scenario = cx.scenario().clone();
    let meshes = cx.session.rules().meshes.clone();
    let task = BackgroundTask::start(cx.egui, "Laying out a course", move |reporter| {
        let seed = planet.shape.seed;
        scenario.replace_level_with(planet);
        scenario.start_in_the_sun();
        let is_cancelled = || reporter.is_cancelled();
        match apsis_lab::generate_course(
            &level_of(&scenario, &meshes),
            &scenario.feel,
            seed,
            &is_cancelled,
        ) {
            Ok(layout) => start_game(name, Scenario { layout, ..scenario }),
            Err(why) => Command::error(
                "This planet cannot be played",
                format!("On this planet {why}. Try a higher jump, or lower mountains."),
            ),
        }
    });
    cx.send(Command::StartTask(task));
}

fn arena(cx: &EditorContext<'_>, objective: Objective) -> Option<Scenario> {
    match defaults::arena(cx.scenario(), selected_planet(cx)?, objective) {
        Ok(scenario) => scenario,
        Err(problems) => {
            cx.send(Command::warn(problems));
            None
        }
    }
}

/// One stage of an expedition.
pub fn fight(cx: &EditorContext<'_>) {
    if let Some(scenario) = arena(cx, Objective::Expedition) {
        cx.send(start_game(
            format!("fight on {}", planet_name(cx)),
            scenario,
        ));
    }
}

pub fn turf_war(cx: &EditorContext<'_>) {
    let Some(mut scenario) = arena(cx, Objective::Turf) else {
        return;
    };
    scenario.start_in_the_sun();
    // An expedition's paint colours are those of its own planets' enemies.
    if cx.session.rules().is_generated() {
        scenario.look.paint.reset();
    }
    scenario.layout =
        apsis_lab::set_up_turf_match(&level_of(&scenario, &cx.session.rules().meshes));
    let choices = scenario.cast.weapon_choices(&scenario.layout);
    // The player has the first.
    let in_turn = choices.iter().cycle().skip(1);
    for (point, (character, _)) in scenario.layout.spawn_points.iter_mut().zip(in_turn) {
        point.name.clone_from(&character.name);
    }
    cx.send(start_game(
        format!("turf war on {}", planet_name(cx)),
        scenario,
    ));
}
