//! The parameters of the selected thing, and of the level.

use crate::document::defaults;
use crate::document::objects::{LevelObject, ModelRole};
use crate::editor::action::Action;
use crate::editor::building;
use crate::editor::command::{CameraCommand, Command};
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, section};
use crate::ui::rows;
use crate::ui::theme;
use apsis_files::Kind;
use apsis_sim::{ModelFile, Objective};
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    ui.add_space(4.0);
    match cx.selection.object {
        Some(object) => {
            title(ui, cx, object);
            ui.push_id(object.key(), |ui| own_rows(ui, cx, object));
        }
        None if cx.session.rules().is_generated() => {
            ui.label(theme::title("This level is generated", 14.0));
            ui.label("Its seed and difficulty place everything. Put a planet of your own into any slot in the Planet workspace.");
        }
        None => {
            ui.label(theme::title("Nothing is selected", 14.0));
            ui.label("Click something in the viewport or the list. Right-click the viewport to add to the level, or drop an OBJ file on the window.");
        }
    }
    ui.add_space(6.0);
    if !cx.session.rules().is_generated() {
        section(ui, "The whole level", true, |ui| whole_level(ui, cx));
    }
    section(ui, "The game", true, |ui| {
        let objective = cx.scenario().layout.game.objective;
        let mut rows = Inspector::new(cx.document);
        rows.rows(ui, "", &["game.objective", "seed", "difficulty"]);
        rows.rows(ui, "game", &["time", "countdown", "respawn", "enemies"]);
        if objective == Objective::Turf {
            rows.row(ui, "game.take_over");
        }
        if cx.scenario().layout.game.objective != objective {
            // It goes under the row's own name, and so is one undo step with it.
            let mut readied = Ok(());
            cx.document.edit("Objective", |scenario| {
                readied = defaults::fill_in(scenario);
            });
            readied.unwrap_or_else(|problems| cx.send(Command::warn(problems)));
        }
        for lack in defaults::warnings(cx.scenario()) {
            drop(ui.label(theme::note(lack).color(theme::AMBER)));
        }
    });
}

fn whole_level(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    Inspector::new(cx.document).table(ui, "level", &[]);
    let has_water = cx.scenario().layout.water.is_some();
    if rows::labelled(
        ui,
        "Water",
        "Endless flat water. Falling in is a fall.",
        |ui, _| buttons::switch(ui, "Water", has_water).clicked(),
    ) {
        cx.document.edit("Water", |scenario| {
            scenario.layout.water = (!has_water).then(Default::default);
        });
    }
    Inspector::new(cx.document).row(ui, "water.height");
}

fn title(ui: &mut Ui, cx: &mut EditorContext<'_>, object: LevelObject) {
    ui.horizontal(|ui| {
        ui.label(theme::icon(object.icon()).color(theme::ACCENT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for command in [Action::Delete, Action::Duplicate, Action::Frame] {
                cx.action_button(ui, command);
            }
            let name = object.name(&cx.scenario().layout);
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

fn own_rows(ui: &mut Ui, cx: &mut EditorContext<'_>, object: LevelObject) {
    let key = object.key();
    let cast = cx.scenario().cast.clone();
    let characters = cast.characters.iter().map(|character| &character.name);
    let mut rows = Inspector::new(cx.document);
    match object {
        LevelObject::Goal
        | LevelObject::Checkpoint(_)
        | LevelObject::Base(_)
        | LevelObject::Teleporter(_)
        | LevelObject::Arrival(_) => rows.table(ui, &key, &[]),
        LevelObject::Character(_) => {
            rows.reference(ui, &format!("{key}.name"), characters);
            rows.table(ui, &key, &["name"]);
        }
        LevelObject::Pickup(_) => {
            let gifts = cast
                .weapons
                .iter()
                .map(|weapon| &weapon.name)
                .chain(cast.power_ups.iter().map(|power| &power.name));
            rows.reference(ui, &format!("{key}.gives"), gifts);
            rows.table(ui, &key, &["gives"]);
        }
        LevelObject::Start => {
            rows.table(ui, &key, &["character"]);
            rows.reference(ui, "player.character", characters);
            section(ui, "Player's model", true, |ui| player_model(ui, cx));
        }
        LevelObject::Block(index) => {
            rows.table(ui, &key, &[]);
            motion(ui, cx, index);
        }
        LevelObject::Waypoint(block, _) => {
            rows.table(ui, &key, &[]);
            motion(ui, cx, block);
        }
        LevelObject::Model(index) => {
            rows.table(ui, &key, &["path"]);
            let file = cx.scenario().layout.models[index].file.clone();
            model_file(ui, cx, &file, ModelRole::Replace(index));
            if wide_button(ui, Icon::PersonStanding, "Use as the player's model") {
                cx.send(Command::ImportModel(file.path.into(), ModelRole::Player));
            }
        }
        LevelObject::Planet(index) => {
            rows.rows(ui, &key, &["center", "radius", "seed", "paintable"]);
            if wide_button(ui, Icon::Earth, "Design this planet") {
                cx.selection.planet = index;
                cx.send(Command::ShowWorkspaceFor(Kind::Planet));
                cx.send(CameraCommand::Attach);
            }
        }
    }
}

fn wide_button(ui: &mut Ui, icon: Icon, text: &str) -> bool {
    rows::labelled(ui, "", text, |ui, _| {
        buttons::button(ui, icon, text).clicked()
    })
}

fn motion(ui: &mut Ui, cx: &mut EditorContext<'_>, block: usize) {
    section(ui, "Motion", true, |ui| {
        let motion = cx.scenario().layout.blocks[block].motion.clone();
        Inspector::new(cx.document).table(ui, &format!("box.{block}.motion"), &[]);
        rows::labelled(
            ui,
            "Path",
            "The box visits its waypoints in order, then goes back to its place.",
            |ui, _| {
                ui.horizontal_wrapped(|ui| {
                    for stop in 0..motion.waypoints.len() {
                        let object = LevelObject::Waypoint(block, stop);
                        if buttons::tab(
                            ui,
                            None,
                            &(stop + 1).to_string(),
                            cx.selection.object == Some(object),
                        )
                        .clicked()
                        {
                            cx.selection.object = Some(if cx.selection.object == Some(object) {
                                LevelObject::Block(block)
                            } else {
                                object
                            });
                        }
                    }
                    if buttons::button(ui, Icon::MapPinPlus, "Add a waypoint").clicked() {
                        building::edit_and_select(cx, "Add a waypoint", |scenario| {
                            LevelObject::add_waypoint(block, scenario).map(Some)
                        });
                    }
                });
            },
        );
    });
}

fn player_model(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    let Some(file) = cx.scenario().layout.player.model.clone() else {
        if wide_button(ui, Icon::FolderOpen, "Choose an OBJ…") {
            cx.send(Command::ChooseModel(ModelRole::Player));
        }
        return;
    };
    Inspector::new(cx.document).rows(ui, "player.model", &["scale", "offset"]);
    model_file(ui, cx, &file, ModelRole::Player);
    if wide_button(ui, Icon::Undo2, "Back to the astronaut") {
        cx.document.edit("Back to the astronaut", |scenario| {
            scenario.layout.player.model = None;
        });
    }
}

fn model_file(ui: &mut Ui, cx: &mut EditorContext<'_>, file: &ModelFile, role: ModelRole) {
    let hull = cx.session.models.colliders().get(&file.path).cloned();
    rows::labelled(ui, "File", &file.path, |ui, _| {
        let text = match &hull {
            Some(hull) => theme::note(format!(
                "{}, {} triangles",
                file.name(),
                hull.triangles().len()
            )),
            None if cx.session.models.is_importing(&file.path) => theme::note("Importing…"),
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
            building::fit_model(cx, role);
        }
        if buttons::icon_button(ui, Icon::RefreshCw, "Read the file again").clicked() {
            cx.send(Command::ReloadModel(file.path.clone()));
        }
        if buttons::icon_button(ui, Icon::FolderOpen, "Choose another file…").clicked() {
            cx.send(Command::ChooseModel(role));
        }
    });
}
