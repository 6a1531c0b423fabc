//! The level's things, and the buttons that add more.

use crate::builtin::{self, FIRST_PLANET};
use crate::editor::{Command, Studio, preset_head};
use crate::things::{New, Thing, has_room, readying};
use crate::widgets::buttons;
use apsis_planet::Planet;
use egui::Ui;
use lucide_icons::Icon;

/// `listed` is the selection that was last scrolled to.
pub fn show(ui: &mut Ui, studio: &mut Studio, listed: &mut Option<Thing>) {
    preset_head(ui, studio, None);
    if studio.game.rules().is_generated() {
        return stages(ui, studio);
    }
    buttons::heading(ui, "Add", |ui| add_buttons(ui, studio));
    buttons::heading(ui, "Fight", |ui| {
        offer(
            ui,
            studio,
            [
                (New::Teleporter, Icon::LogIn, "Add a teleporter"),
                (New::Pickup, Icon::Diamond, "Add a pickup"),
                (New::Character, Icon::Bot, "Add a character"),
                (New::Base, Icon::House, "Add a team base"),
            ],
        );
    });

    let layout = studio.game.rules().layout.clone();
    let is_scenery =
        |thing: &Thing| matches!(thing, Thing::Block(index) if layout.blocks[*index].scenery);
    let (scenery, course): (Vec<_>, Vec<_>) = Thing::all(&layout).partition(is_scenery);
    let selected = studio.selected;
    let scroll = std::mem::replace(listed, studio.selected) != studio.selected;
    let area = egui::ScrollArea::vertical()
        .id_salt("things")
        .auto_shrink(false);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (heading, things) in [("Course", course), ("Scenery", scenery)]
            .into_iter()
            .filter(|(_, things)| !things.is_empty())
        {
            buttons::heading(ui, heading, |_| {});
            for thing in things {
                let on = selected == Some(thing)
                    || thing.block().is_some() && selected.and_then(Thing::block) == thing.block();
                let room = egui::Rect::from_min_size(
                    ui.cursor().min,
                    egui::vec2(ui.available_width(), 24.0),
                );
                if on && scroll {
                    ui.scroll_to_rect(room, None);
                }
                if !ui.is_rect_visible(room) {
                    ui.allocate_space(room.size());
                    continue;
                }
                let moves = thing
                    .block()
                    .is_some_and(|index| !layout.blocks[index].motion.is_still());
                let entry = buttons::entry(
                    ui,
                    thing.icon(),
                    &thing.name(&layout),
                    if moves { "moves" } else { "" },
                    on,
                );
                if entry.clicked() || entry.secondary_clicked() {
                    studio.selected = Some(thing);
                    *listed = Some(thing);
                }
                if entry.double_clicked() {
                    studio.order(Command::Frame);
                }
                entry.context_menu(|ui| actions(ui, studio));
            }
        }
    });
}

/// They are laid out from the right.
fn add_buttons(ui: &mut Ui, studio: &mut Studio) {
    if buttons::icon_button(ui, Icon::Earth, "Add a planet").clicked() {
        match builtin::part::<Planet>(FIRST_PLANET) {
            Ok(mut planet) => {
                // Beside another, it is a moon, small enough to jump to and run round.
                if !studio.level().planets().is_empty() {
                    planet.shape.radius = 14.0;
                    planet.shape.resolution = 49;
                }
                studio.add(New::Planet(Box::new(planet)), None);
            }
            Err(problems) => studio.notices.warn(problems),
        }
    }
    if buttons::icon_button(ui, Icon::Shapes, &Command::Import.tooltip(studio)).clicked() {
        studio.order(Command::Import);
    }
    offer(
        ui,
        studio,
        [
            (New::Goal, Icon::Star, "Add the goal"),
            (New::Checkpoint, Icon::Flag, "Add a checkpoint"),
            (New::Platform, Icon::Cuboid, "Add a platform"),
        ],
    );
}

fn offer<const N: usize>(ui: &mut Ui, studio: &mut Studio, things: [(New, Icon, &str); N]) {
    for (new, icon, name) in things {
        if buttons::icon_button(ui, icon, name).clicked() {
            studio.add(new, None);
        }
    }
}

/// An expedition's level is generated, so it has stages to go to in place of things.
fn stages(ui: &mut Ui, studio: &mut Studio) {
    buttons::heading(ui, "Go to a stage", |ui| {
        if buttons::icon_button(ui, Icon::Plus, "Add a planet").clicked() {
            studio.make("Add a planet", |scenario| {
                has_room(scenario, Thing::Planet(scenario.layout.planets.len()))?;
                scenario
                    .layout
                    .planets
                    .extend(scenario.layout.planets.last().cloned().map(|last| {
                        apsis_sim::PlacedPlanet {
                            theme: Default::default(),
                            ..last
                        }
                    }));
                readying::make_ready(scenario)
                    .map(|()| None)
                    .map_err(|problems| problems.to_string())
            });
        }
    });
    let rules = studio.game.rules().clone();
    let now = studio.game.timeline().world().progress.stage;
    for (stage, planet) in apsis_sim::expedition::order(&rules.layout)
        .into_iter()
        .enumerate()
    {
        let name = format!(
            "{} {}",
            stage + 1,
            studio
                .document
                .origin(crate::document::Place::Planet(planet))
                .0
                .unwrap_or("planet")
        );
        if ui
            .add_enabled_ui(rules.is_ready(stage), |ui| {
                buttons::entry(ui, Icon::Earth, &name, "", stage == now)
            })
            .inner
            .clicked()
        {
            studio.game.change(apsis_sim::Change::Stage(stage));
            studio.planet = planet;
            studio.free_camera = false;
        }
    }
}

/// What can be done with the selection.
pub fn actions(ui: &mut Ui, studio: &mut Studio) {
    crate::editor::menu_items(
        ui,
        studio,
        &[Command::Frame, Command::Duplicate, Command::Delete],
    );
}
