//! The parameters of one object.

use crate::document::objects::{ModelRole, ObjectRef, carrier_under};
use crate::editor::action::Action;
use crate::editor::building;
use crate::editor::command::{CameraCommand, Command};
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, section};
use crate::ui::{rows, theme};
use apsis_files::PresetKind;
use apsis_sim::{Block, ModelFile, ObjectKind, Solid, Tags};
use egui::Ui;
use lucide_icons::Icon;

/// The keys of a box that make it more than a floor.
const BEHAVIOUR_KEYS: [&str; 4] = ["ice", "conveyor", "crumble", "crumble_return"];

/// A locked object's rows can be read, and not changed.
pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>, object: ObjectRef) {
    let is_locked = object.is_locked(&cx.scenario().layout);
    if is_locked && wide_button(ui, Icon::LockOpen, "Unlock to edit") {
        cx.send(Action::Lock);
    }
    ui.push_id(object, |ui| {
        ui.add_enabled_ui(!is_locked, |ui| object_rows(ui, cx, object));
    });
}

fn object_rows(ui: &mut Ui, cx: &mut EditorContext<'_>, object: ObjectRef) {
    let layout = &cx.scenario().layout;
    let (Some(key), Some(index)) = (object.key(layout), object.index(layout)) else {
        return;
    };
    let cast = cx.scenario().cast.clone();
    let characters = cast.characters.iter().map(|character| &character.name);
    let is_alone = cx.selection.only().is_some();
    // The list and the viewport edit these. Among several objects, each keeps its name.
    let mut left_out = [&Tags::KEYS[..], &["attached_to"]].concat();
    if !is_alone {
        left_out.push("name");
    }
    let except = |keys: &[&'static str]| [&left_out[..], keys].concat();
    let mut inspector = Inspector::new(cx.document);
    match object.kind {
        ObjectKind::SpawnPoint => {
            inspector.reference(ui, &format!("{key}.name"), characters);
            inspector.table(ui, &key, &except(&["name"]));
        }
        ObjectKind::Pickup => {
            let items = cast
                .weapons
                .iter()
                .map(|weapon| &weapon.name)
                .chain(cast.power_ups.iter().map(|power| &power.name));
            inspector.reference(ui, &format!("{key}.gives"), items);
            inspector.table(ui, &key, &except(&["gives"]));
        }
        ObjectKind::Start => {
            inspector.table(ui, &key, &except(&["character"]));
            inspector.reference(ui, "player.character", characters);
            section(ui, "Player's model", true, |ui| player_model(ui, cx));
        }
        ObjectKind::Block => {
            inspector.table(ui, &key, &except(&BEHAVIOUR_KEYS));
            section(ui, "Underfoot", true, |ui| {
                inspector.rows(ui, &format!("box.{index}"), &BEHAVIOUR_KEYS);
            });
            motion(ui, cx, object.with_handle(0), index);
        }
        ObjectKind::Model => {
            inspector.table(ui, &key, &except(&["path"]));
            let file = cx.scenario().layout.models[index].file.clone();
            model_file(ui, cx, &file, ModelRole::Replace(object.id));
            if wide_button(ui, Icon::PersonStanding, "Use as the player's model") {
                cx.send(Command::ImportModel(file.path.into(), ModelRole::Player));
            }
        }
        ObjectKind::Planet => {
            inspector.rows(
                ui,
                &key,
                &["center", "radius", "seed", "paintable", "climbable"],
            );
            if wide_button(ui, Icon::Earth, "Design this planet") {
                cx.selection.planet = index;
                cx.send(Command::ShowWorkspaceFor(PresetKind::Planet));
                cx.send(CameraCommand::Attach);
            }
        }
        _ => inspector.table(ui, &key, &left_out),
    }
    if is_alone && object.with_handle(0).can_attach(&cx.scenario().layout) {
        attachment(ui, cx, object.with_handle(0));
    }
}

fn attachment(ui: &mut Ui, cx: &mut EditorContext<'_>, object: ObjectRef) {
    let layout = &cx.scenario().layout;
    let name = object.carrier_name(layout).to_owned();
    let under = object
        .transform(layout)
        .and_then(|handle| carrier_under(layout, cx.session.level(), handle.position));
    let offer = under.map(|index| format!("Attach to {}", layout.name_of(Solid::Block(index))));
    let help = "The box that carries it, in editing and in play. Putting it on a box attaches it.";
    rows::labelled(ui, "Attached to", help, |ui, _| {
        if !name.is_empty() {
            if buttons::icon_button(ui, Icon::Unlink, "Detach").clicked() {
                cx.document.edit("Detach", |scenario| {
                    object.attach(&mut scenario.layout, None);
                });
            }
            ui.add(egui::Label::new(&name).truncate());
        } else if let Some(offer) = &offer {
            if buttons::icon_button(ui, Icon::Link, offer).clicked() {
                cx.document
                    .edit(offer, |scenario| object.attach(&mut scenario.layout, under));
            }
            ui.label(theme::note("nothing"));
        } else {
            ui.label(theme::note("nothing"));
        }
    });
}

fn wide_button(ui: &mut Ui, icon: Icon, text: &str) -> bool {
    rows::labelled(ui, "", text, |ui, _| {
        buttons::button(ui, icon, text).clicked()
    })
}

fn motion(ui: &mut Ui, cx: &mut EditorContext<'_>, block: ObjectRef, index: usize) {
    section(ui, "Motion", true, |ui| {
        Inspector::new(cx.document).table(ui, &format!("box.{index}.motion"), &[]);
        if cx.selection.only().is_none() {
            return;
        }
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
        let is_selected = cx.selection.contains(waypoint);
        if buttons::tab(ui, None, &(index + 1).to_string(), is_selected).clicked() {
            cx.selection
                .select([if is_selected { block } else { waypoint }]);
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
