//! Taking a planet elsewhere: into a game, or out to a file.

use crate::builtin;
use crate::document::Place;
use crate::editor::{Purpose, Studio};
use apsis_files::{Scenario, WIDEST_MAP, export_maps, export_planet};
use apsis_planet::Planet;
use apsis_sim::{Hulls, Level, Objective, Theme};
use egui::Ui;
use std::sync::Arc;

fn in_hand(studio: &Studio) -> Option<(String, Planet)> {
    let name = studio
        .document
        .origin(Place::Planet(studio.planet))
        .0
        .unwrap_or("planet")
        .to_owned();
    Some((
        name,
        studio
            .document
            .scenario()
            .layout
            .planets
            .get(studio.planet)?
            .planet
            .clone(),
    ))
}

pub fn export_menu(ui: &mut Ui, studio: &mut Studio) {
    let Some((name, planet)) = in_hand(studio) else {
        return;
    };
    for (label, ending) in [("As a GLB mesh…", "glb"), ("As an OBJ mesh…", "obj")] {
        if ui.button(label).clicked() {
            let planet = planet.clone();
            studio.ask_path(Purpose::Write {
                name: name.clone(),
                ending,
                write: Box::new(move |path| export_planet(&planet, path, &crate::builtin::PRESETS)),
            });
        }
    }
    for width in [WIDEST_MAP / 4, WIDEST_MAP] {
        if ui
            .button(format!("As maps, {width} wide…"))
            .on_hover_text("Height, colour and normal maps, in a folder")
            .clicked()
        {
            let planet = planet.clone();
            let write = Box::new(move |folder: &std::path::Path| {
                export_maps(&planet, folder, width).map(drop)
            });
            studio.ask_path(Purpose::Write {
                name: format!("{name} maps"),
                ending: "",
                write,
            });
        }
    }
}

/// Goes fullscreen on a course that the feel in hand has been proved to finish.
pub fn play(studio: &mut Studio) {
    let Some((name, planet)) = in_hand(studio) else {
        return;
    };
    let mut scenario: Scenario = studio.document.scenario().clone();
    studio.run_errand("Laying out a course", move |reporter| {
        let seed = planet.shape.seed;
        scenario.replace_level_with(planet);
        scenario.start_in_the_sun();
        let ground = Level::new(Arc::new(scenario.layout.clone()), &Hulls::new(), None);
        let course = apsis_lab::course(&ground, &scenario.feel, seed, &|| reporter.is_cancelled());
        move |studio: &mut Studio| match course {
            Ok(layout) => studio.visit(&name, Scenario { layout, ..scenario }),
            Err(why) => studio.complain(
                "This planet cannot be played",
                format!("On this planet {why}. Try a higher jump, or lower mountains."),
            ),
        }
    });
}

/// The planet in hand alone, with the document's cast if that suits, and otherwise a built-in one.
fn arena(studio: &mut Studio, objective: Objective, cast: &str) -> Option<(String, Scenario)> {
    let (name, planet) = in_hand(studio)?;
    let mut scenario = studio.document.scenario().clone();
    let theme = scenario.layout.planets[studio.planet].theme;
    let has_enemies = scenario
        .cast
        .characters
        .iter()
        .any(|one| one.theme != Theme::None);
    if !scenario.cast.characters.iter().any(|one| one.is_person())
        || has_enemies != (objective == Objective::Expedition)
    {
        scenario.cast = builtin::part(cast)
            .map_err(|problems| studio.notices.warn(problems))
            .ok()?;
    }
    scenario.replace_level_with(planet);
    let layout = &mut scenario.layout;
    let theme = if theme == Theme::None {
        Theme::Yellow
    } else {
        theme
    };
    layout.planets[0].paintable = true;
    layout.planets[0].keep = true;
    layout.planets[0].theme = theme;
    layout.game.objective = objective;
    layout.player.character = scenario
        .cast
        .characters
        .iter()
        .find(|one| one.is_person())?
        .name
        .clone();
    Some((name, scenario))
}

pub fn fight(studio: &mut Studio) {
    if let Some((name, scenario)) = arena(studio, Objective::Expedition, builtin::EXPEDITION_CAST) {
        studio.visit(&format!("fight on {name}"), scenario);
    }
}

pub fn turf_war(studio: &mut Studio) {
    if let Some((name, mut scenario)) = arena(studio, Objective::Turf, builtin::TURF_CAST) {
        scenario.start_in_the_sun();
        // An expedition's colours are those of its own planets' enemies.
        if studio.game.rules().is_generated() {
            apsis_params::Params::reset(&mut scenario.look.paint);
        }
        scenario.layout = apsis_lab::with_two_teams(&Level::new(
            Arc::new(scenario.layout.clone()),
            &Hulls::new(),
            None,
        ));
        studio.visit(&format!("turf war on {name}"), scenario);
    }
}
