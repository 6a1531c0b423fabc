//! The parameters of the selected thing, and of the level.

use crate::editor::{Command, Purpose, Studio, Use};
use crate::things::{Thing, readying};
use crate::widgets::buttons::{self, section};
use crate::widgets::rows::{self, Rows};
use crate::widgets::theme;
use crate::workspaces::Tab;
use apsis_sim::{ModelFile, Objective};
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    ui.add_space(4.0);
    match studio.selected {
        Some(thing) => {
            title(ui, studio, thing);
            ui.push_id(thing.key(), |ui| own_rows(ui, studio, thing));
        }
        None if studio.game.rules().is_generated() => {
            ui.label(theme::title("This level is generated", 14.0));
            ui.label("Its seed and difficulty place everything. Put a planet of your own into any slot in the Planet workspace.");
        }
        None => {
            ui.label(theme::title("Nothing is selected", 14.0));
            ui.label("Click something in the viewport or the list. Right-click the viewport to add to the level, or drop an OBJ file on the window.");
        }
    }
    ui.add_space(6.0);
    if !studio.game.rules().is_generated() {
        section(ui, "The whole level", true, |ui| whole_level(ui, studio));
    }
    section(ui, "The game", true, |ui| {
        let objective = studio.document.scenario().layout.game.objective;
        let mut rows = Rows::new(&mut studio.document);
        rows.show(ui, "", &["game.objective", "seed", "difficulty"]);
        rows.show(ui, "game", &["time", "countdown", "respawn", "enemies"]);
        if objective == Objective::Turf {
            rows.row(ui, "game.take_over");
        }
        if studio.document.scenario().layout.game.objective != objective {
            // It goes under the row's own name, and so is one undo step with it.
            let mut readied = Ok(());
            studio.document.edit("Objective", |scenario| {
                readied = readying::make_ready(scenario);
            });
            readied.unwrap_or_else(|problems| studio.notices.warn(problems));
        }
        for lack in readying::lacks(studio.document.scenario()) {
            drop(ui.label(theme::note(lack).color(theme::AMBER)));
        }
    });
}

fn whole_level(ui: &mut Ui, studio: &mut Studio) {
    Rows::new(&mut studio.document).table(ui, "level", &[]);
    let has_water = studio.document.scenario().layout.water.is_some();
    if rows::labelled(
        ui,
        "Water",
        "Endless flat water. Falling in is a fall.",
        |ui, _| buttons::switch(ui, "Water", has_water).clicked(),
    ) {
        studio.document.edit("Water", |scenario| {
            scenario.layout.water = (!has_water).then(Default::default);
        });
    }
    Rows::new(&mut studio.document).row(ui, "water.height");
}

fn title(ui: &mut Ui, studio: &mut Studio, thing: Thing) {
    ui.horizontal(|ui| {
        ui.label(theme::icon(thing.icon()).color(theme::ACCENT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for command in [Command::Delete, Command::Duplicate, Command::Frame] {
                if buttons::icon_button(ui, command.entry().icon, &command.tooltip(studio))
                    .clicked()
                {
                    studio.order(command);
                }
            }
            let name = thing.name(&studio.document.scenario().layout);
            buttons::fitted_text(
                ui,
                ui.available_rect_before_wrap(),
                &name,
                theme::strong_font(14.0),
                theme::BRIGHT,
            );
        });
    });
}

fn own_rows(ui: &mut Ui, studio: &mut Studio, thing: Thing) {
    let key = thing.key();
    let cast = studio.document.scenario().cast.clone();
    let characters = cast.characters.iter().map(|character| &character.name);
    let mut rows = Rows::new(&mut studio.document);
    match thing {
        Thing::Goal
        | Thing::Checkpoint(_)
        | Thing::Base(_)
        | Thing::Teleporter(_)
        | Thing::Arrival(_) => rows.table(ui, &key, &[]),
        Thing::Character(_) => {
            rows.pick(ui, &format!("{key}.name"), characters);
            rows.table(ui, &key, &["name"]);
        }
        Thing::Pickup(_) => {
            let gifts = cast
                .weapons
                .iter()
                .map(|weapon| &weapon.name)
                .chain(cast.power_ups.iter().map(|power| &power.name));
            rows.pick(ui, &format!("{key}.gives"), gifts);
            rows.table(ui, &key, &["gives"]);
        }
        Thing::Start => {
            rows.table(ui, &key, &["character"]);
            rows.pick(ui, "player.character", characters);
            section(ui, "Player's model", true, |ui| player_model(ui, studio));
        }
        Thing::Block(index) => {
            rows.table(ui, &key, &[]);
            motion(ui, studio, index);
        }
        Thing::Waypoint(block, _) => {
            rows.table(ui, &key, &[]);
            motion(ui, studio, block);
        }
        Thing::Model(index) => {
            rows.table(ui, &key, &["path"]);
            let file = studio.document.scenario().layout.models[index].file.clone();
            model_file(ui, studio, &file, Use::Replace(index));
            if wide_button(ui, Icon::PersonStanding, "Use as the player's model") {
                studio.import(file.path.as_ref(), Use::Player);
            }
        }
        Thing::Planet(index) => {
            rows.show(ui, &key, &["center", "radius", "seed", "paintable"]);
            if wide_button(ui, Icon::Earth, "Design this planet") {
                studio.planet = index;
                studio.tab = Tab::Planet;
                studio.free_camera = false;
            }
        }
    }
}

fn wide_button(ui: &mut Ui, icon: Icon, text: &str) -> bool {
    rows::labelled(ui, "", text, |ui, _| {
        buttons::button(ui, icon, text).clicked()
    })
}

fn motion(ui: &mut Ui, studio: &mut Studio, block: usize) {
    section(ui, "Motion", true, |ui| {
        let motion = studio.document.scenario().layout.blocks[block]
            .motion
            .clone();
        Rows::new(&mut studio.document).table(ui, &format!("box.{block}.motion"), &[]);
        rows::labelled(
            ui,
            "Path",
            "The box visits its waypoints in order, then goes back to its place.",
            |ui, _| {
                ui.horizontal_wrapped(|ui| {
                    for stop in 0..motion.waypoints.len() {
                        let thing = Thing::Waypoint(block, stop);
                        if buttons::tab(
                            ui,
                            None,
                            &(stop + 1).to_string(),
                            studio.selected == Some(thing),
                        )
                        .clicked()
                        {
                            studio.selected = Some(if studio.selected == Some(thing) {
                                Thing::Block(block)
                            } else {
                                thing
                            });
                        }
                    }
                    if buttons::button(ui, Icon::MapPinPlus, "Add a waypoint").clicked() {
                        studio.make("Add a waypoint", |scenario| {
                            Thing::add_waypoint(block, scenario).map(Some)
                        });
                    }
                });
            },
        );
    });
}

fn player_model(ui: &mut Ui, studio: &mut Studio) {
    let Some(file) = studio.document.scenario().layout.player.model.clone() else {
        if wide_button(ui, Icon::FolderOpen, "Choose an OBJ…") {
            studio.ask_path(Purpose::Import(Use::Player));
        }
        return;
    };
    Rows::new(&mut studio.document).show(ui, "player.model", &["scale", "offset"]);
    model_file(ui, studio, &file, Use::Player);
    if wide_button(ui, Icon::Undo2, "Back to the astronaut") {
        studio.document.edit("Back to the astronaut", |scenario| {
            scenario.layout.player.model = None;
        });
    }
}

fn model_file(ui: &mut Ui, studio: &mut Studio, file: &ModelFile, role: Use) {
    let hull = studio.loading.hulls.get(&file.path).cloned();
    rows::labelled(ui, "File", &file.path, |ui, _| {
        let text = match &hull {
            Some(hull) => theme::note(format!(
                "{}, {} triangles",
                file.name(),
                hull.triangles().len()
            )),
            None if studio.loading.is_importing(&file.path) => theme::note("Importing…"),
            None => theme::note(format!("{} did not load", file.name())).color(theme::AMBER),
        };
        ui.add(egui::Label::new(text).truncate());
    });
    rows::labelled(ui, "", "", |ui, _| {
        let fit = ui
            .add_enabled_ui(hull.is_some(), |ui| {
                buttons::button(ui, Icon::Scaling, "Fit")
            })
            .inner;
        if fit
            .on_hover_text("Stands it on its origin, at a size that suits the player")
            .clicked()
        {
            studio.fit_model(role);
        }
        if buttons::icon_button(ui, Icon::RefreshCw, "Read the file again").clicked() {
            studio.loading.reload(&file.path);
        }
        if buttons::icon_button(ui, Icon::FolderOpen, "Choose another file…").clicked() {
            studio.ask_path(Purpose::Import(role));
        }
    });
}
