//! An expedition's level is generated, so its list has stages to go to in place of objects.

use crate::document::defaults;
use crate::document::objects::check_capacity;
use crate::editor::building;
use crate::editor::command::{CameraCommand, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::ui::buttons;
use apsis_files::Scenario;
use apsis_sim::{Change, LandmarkKind, ObjectKind, Theme, expedition};
use egui::Ui;
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    buttons::heading(ui, "Go to a stage", |ui| {
        if buttons::icon_button(ui, Icon::Plus, "Add a planet").clicked() {
            building::edit_and_select(cx, "Add a planet", |scenario| {
                add_stage(scenario).map(|()| None)
            });
        }
    });
    let rules = cx.session.rules();
    let current = cx.session.world().progress.stage;
    for (stage, planet) in expedition::planet_order(&rules.layout)
        .into_iter()
        .enumerate()
    {
        let name = cx.document.planet_label(planet);
        let label = format!("{} {name}", stage + 1);
        let entry = ui.add_enabled_ui(rules.is_ready(stage), |ui| {
            buttons::entry(ui, Icon::Earth, &label, "", stage == current)
        });
        if entry.inner.clicked() {
            cx.selection.planet = planet;
            cx.send(PlaybackCommand::Apply(Change::Stage(stage)));
            cx.send(CameraCommand::Attach);
        }
    }
}

/// Adds a planet with the next theme. It is a copy of one that has that theme or, with none, of the last without its hive.
fn add_stage(scenario: &mut Scenario) -> Result<(), String> {
    check_capacity(scenario, ObjectKind::Planet.key(), 1)?;
    let index = scenario.layout.planets.len();
    if let Some(mut copy) = scenario.layout.planets.last().cloned() {
        copy.theme = Theme::NONE;
        copy.landmarks.retain(|it| it.kind != LandmarkKind::Hive);
        scenario.layout.planets.push(copy);
    }
    defaults::fill_in(scenario).map_err(|problems| problems.to_string())?;
    let planets = &mut scenario.layout.planets;
    let theme = planets.get(index).map(|added| added.theme);
    let kin = planets
        .iter()
        .take(index)
        .find(|it| Some(it.theme) == theme);
    if let Some(kin) = kin.cloned() {
        planets[index] = kin;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_that_is_added_to_the_expedition_is_an_ordinary_planet_of_its_theme() {
        let mut scenario: Scenario = crate::base::builtin::part("expedition").unwrap();
        add_stage(&mut scenario).unwrap();
        let planets = &scenario.layout.planets;
        assert_eq!(planets.len(), 6);
        assert!(planets.iter().take(4).any(|it| *it == planets[5]));
    }
}
