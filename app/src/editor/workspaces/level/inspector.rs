//! The parameters of the selected object, and of the level.

use crate::document::defaults;
use crate::document::objects::{ModelRole, ObjectRef};
use crate::editor::action::Action;
use crate::editor::building;
use crate::editor::command::{CameraCommand, Command};
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, section};
use crate::ui::{rows, theme};
use apsis_files::PresetKind;
use apsis_sim::{Block, ModelFile, ObjectKind, Objective};
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;

/// The keys of `[game]` that are not under "More rules".
const BASIC_GAME_KEYS: [&str; 7] = [
    "objective",
    "time",
    "countdown",
    "respawn",
    "take_over",
    "enemies",
    "story",
];

pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    ui.add_space(4.0);
    match cx.selection.object {
        Some(object) => {
            title(ui, cx, object);
            ui.push_id((object.kind, object.id, object.handle), |ui| {
                object_rows(ui, cx, object);
            });
        }
        None if cx.session.rules().is_generated() => {
            ui.label(theme::title("This level is generated", 14.0));
            ui.label(
                "Its seed and difficulty place everything. \
                 Put a planet of your own into any slot in the Planet workspace.",
            );
        }
        None => {
            ui.label(theme::title("Nothing is selected", 14.0));
            ui.label(
                "Click something in the viewport or the list. Right-click the viewport to add \
                 to the level, or drop a model file on the window.",
            );
        }
    }
    ui.add_space(6.0);
    if !cx.session.rules().is_generated() {
        section(ui, "The whole level", true, |ui| level_rows(ui, cx));
    }
    section(ui, "The game", true, |ui| {
        let objective = cx.scenario().layout.game.objective;
        let mut inspector = Inspector::new(cx.document);
        inspector.rows(ui, "", &["game.objective", "seed", "difficulty"]);
        inspector.rows(ui, "game", &["time", "countdown", "respawn", "enemies"]);
        if objective == Objective::Turf {
            inspector.row(ui, "game.take_over");
        }
        if cx.scenario().layout.game.objective != objective {
            // It goes under the row's own name, and so is one undo step with it.
            if let Err(problems) = cx.document.edit("Objective", defaults::fill_in) {
                cx.send(Command::warn(problems));
            }
        }
        for warning in defaults::warnings(cx.scenario()) {
            ui.label(theme::note(warning).color(theme::AMBER));
        }
    });
    section(ui, "More rules", false, |ui| {
        Inspector::new(cx.document).table(ui, "game", &BASIC_GAME_KEYS);
    });
}

fn level_rows(ui: &mut Ui, cx: &mut EditorContext<'_>) {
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

fn title(ui: &mut Ui, cx: &mut EditorContext<'_>, object: ObjectRef) {
    ui.horizontal(|ui| {
        ui.label(theme::icon(object.icon()).color(theme::ACCENT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for action in [Action::Delete, Action::Duplicate, Action::Frame] {
                cx.action_button(ui, action);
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

fn object_rows(ui: &mut Ui, cx: &mut EditorContext<'_>, object: ObjectRef) {
    let layout = &cx.scenario().layout;
    let (Some(key), Some(index)) = (object.key(layout), object.index(layout)) else {
        return;
    };
    let cast = cx.scenario().cast.clone();
    let characters = cast.characters.iter().map(|character| &character.name);
    let mut inspector = Inspector::new(cx.document);
    match object.kind {
        ObjectKind::SpawnPoint => {
            inspector.reference(ui, &format!("{key}.name"), characters);
            inspector.table(ui, &key, &["name"]);
        }
        ObjectKind::Pickup => {
            let items = cast
                .weapons
                .iter()
                .map(|weapon| &weapon.name)
                .chain(cast.power_ups.iter().map(|power| &power.name));
            inspector.reference(ui, &format!("{key}.gives"), items);
            inspector.table(ui, &key, &["gives"]);
        }
        ObjectKind::Start => {
            inspector.table(ui, &key, &["character"]);
            inspector.reference(ui, "player.character", characters);
            section(ui, "Player's model", true, |ui| player_model(ui, cx));
        }
        ObjectKind::Block => {
            inspector.table(ui, &key, &[]);
            motion(ui, cx, object.with_handle(0), index);
        }
        ObjectKind::Model => {
            inspector.table(ui, &key, &["path"]);
            let file = cx.scenario().layout.models[index].file.clone();
            model_file(ui, cx, &file, ModelRole::Replace(object.id));
            if wide_button(ui, Icon::PersonStanding, "Use as the player's model") {
                cx.send(Command::ImportModel(file.path.into(), ModelRole::Player));
            }
        }
        ObjectKind::Planet => {
            inspector.rows(ui, &key, &["center", "radius", "seed", "paintable"]);
            if wide_button(ui, Icon::Earth, "Design this planet") {
                cx.selection.planet = index;
                cx.send(Command::ShowWorkspaceFor(PresetKind::Planet));
                cx.send(CameraCommand::Attach);
            }
        }
        _ => inspector.table(ui, &key, &[]),
    }
}

fn wide_button(ui: &mut Ui, icon: Icon, text: &str) -> bool {
    rows::labelled(ui, "", text, |ui, _| {
        buttons::button(ui, icon, text).clicked()
    })
}

fn motion(ui: &mut Ui, cx: &mut EditorContext<'_>, block: ObjectRef, index: usize) {
    section(ui, "Motion", true, |ui| {
        Inspector::new(cx.document).table(ui, &format!("box.{index}.motion"), &[]);
        let help = "The box visits its waypoints in order, then goes back to its place.";
        rows::labelled(ui, "Path", help, |ui, _| {
            ui.horizontal_wrapped(|ui| waypoint_buttons(ui, cx, block))
        });
    });
}

/// Clicking the selected waypoint selects its box again.
fn waypoint_buttons(ui: &mut Ui, cx: &mut EditorContext<'_>, block: ObjectRef) {
    let count = block
        .block(&cx.scenario().layout)
        .map_or(0, |block| block.motion.waypoints.len());
    for index in 0..count {
        let waypoint = block.with_handle(Block::handle_of(index));
        let is_selected = cx.selection.object == Some(waypoint);
        if buttons::tab(ui, None, &(index + 1).to_string(), is_selected).clicked() {
            cx.selection.object = Some(if is_selected { block } else { waypoint });
        }
    }
    if buttons::button(ui, Icon::MapPinPlus, "Add a waypoint").clicked() {
        building::edit_and_select(cx, "Add a waypoint", |scenario| {
            block.add_waypoint(scenario).map(Some)
        });
    }
}

fn player_model(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    let Some(file) = cx.scenario().layout.player.model.clone() else {
        if wide_button(ui, Icon::FolderOpen, "Choose a model…") {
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
    let collider = cx.session.models.colliders().get(&file.path).cloned();
    rows::labelled(ui, "File", &file.path, |ui, _| {
        let text = match &collider {
            Some(collider) => theme::note(format!(
                "{}, {} triangles",
                file.name(),
                collider.triangles().len()
            )),
            None if cx.session.models.is_importing(&file.path) => theme::note("Importing…"),
            None => theme::note(format!("{} did not load", file.name())).color(theme::AMBER),
        };
        ui.add(egui::Label::new(text).truncate());
    });
    rows::labelled(ui, "", "", |ui, _| {
        let fit = ui
            .add_enabled_ui(collider.is_some(), |ui| {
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
