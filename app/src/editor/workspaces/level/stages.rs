//! An expedition's level is generated, so its list has stages to go to in place of objects.

use crate::document::defaults;
use crate::document::objects::check_capacity;
use crate::editor::building;
use crate::editor::command::{CameraCommand, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::ui::buttons;
use apsis_files::Scenario;
use apsis_sim::{Change, ObjectKind, PlacedPlanet, expedition};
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

/// Adds a copy of the last planet, with the next theme.
fn add_stage(scenario: &mut Scenario) -> Result<(), String> {
    check_capacity(scenario, ObjectKind::Planet.key(), 1)?;
    if let Some(last) = scenario.layout.planets.last().cloned() {
        scenario.layout.planets.push(PlacedPlanet {
            theme: Default::default(),
            ..last
        });
    }
    defaults::fill_in(scenario).map_err(|problems| problems.to_string())
}
