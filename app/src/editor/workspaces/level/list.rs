//! The level's things, and the buttons that add more.

use crate::document::PresetSlot;
use crate::document::defaults;
use crate::document::objects::{LevelObject, ObjectKind, has_room};
use crate::editor::action::Action;
use crate::editor::command::{CameraCommand, Command, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::{building, presets};
use crate::ui::buttons;

use egui::Ui;
use lucide_icons::Icon;

/// `listed` is the selection that was last scrolled to.
pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>, listed: &mut Option<LevelObject>) {
    presets::scenario_header(ui, cx);
    if cx.session.rules().is_generated() {
        return stages(ui, cx);
    }
    buttons::heading(ui, "Add", |ui| add_buttons(ui, cx));
    buttons::heading(ui, "Fight", |ui| {
        offer(
            ui,
            cx,
            [
                (ObjectKind::Teleporter, Icon::LogIn, "Add a teleporter"),
                (ObjectKind::Pickup, Icon::Diamond, "Add a pickup"),
                (ObjectKind::Character, Icon::Bot, "Add a character"),
                (ObjectKind::Base, Icon::House, "Add a team base"),
            ],
        );
    });

    let layout = cx.session.rules().layout.clone();
    let is_scenery = |object: &LevelObject| matches!(object, LevelObject::Block(index) if layout.blocks[*index].scenery);
    let (scenery, course): (Vec<_>, Vec<_>) = LevelObject::all(&layout).partition(is_scenery);
    let selected = cx.selection.object;
    let scroll = std::mem::replace(listed, cx.selection.object) != cx.selection.object;
    let area = egui::ScrollArea::vertical()
        .id_salt("things")
        .auto_shrink(false);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (heading, objects) in [("Course", course), ("Scenery", scenery)]
            .into_iter()
            .filter(|(_, objects)| !objects.is_empty())
        {
            buttons::heading(ui, heading, |_| {});
            for object in objects {
                let on = selected == Some(object)
                    || object.block().is_some()
                        && selected.and_then(LevelObject::block) == object.block();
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
                let moves = object
                    .block()
                    .is_some_and(|index| !layout.blocks[index].motion.is_still());
                let entry = buttons::entry(
                    ui,
                    object.icon(),
                    &object.name(&layout),
                    if moves { "moves" } else { "" },
                    on,
                );
                if entry.clicked() || entry.secondary_clicked() {
                    cx.selection.object = Some(object);
                    *listed = Some(object);
                }
                if entry.double_clicked() {
                    cx.send(Action::Frame);
                }
                entry.context_menu(|ui| actions(ui, cx));
            }
        }
    });
}

/// They are laid out from the right.
fn add_buttons(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    if buttons::icon_button(ui, Icon::Earth, "Add a planet").clicked() {
        match defaults::new_planet(cx.scenario()) {
            Ok(planet) => building::add(cx, ObjectKind::Planet(Box::new(planet))),
            Err(problems) => cx.send(Command::warn(problems)),
        }
    }
    cx.action_button(ui, Action::ImportModel);
    offer(
        ui,
        cx,
        [
            (ObjectKind::Goal, Icon::Star, "Add the goal"),
            (ObjectKind::Checkpoint, Icon::Flag, "Add a checkpoint"),
            (ObjectKind::Platform, Icon::Cuboid, "Add a platform"),
        ],
    );
}

fn offer<const N: usize>(
    ui: &mut Ui,
    cx: &mut EditorContext<'_>,
    objects: [(ObjectKind, Icon, &str); N],
) {
    for (new, icon, name) in objects {
        if buttons::icon_button(ui, icon, name).clicked() {
            building::add(cx, new);
        }
    }
}

/// An expedition's level is generated, so it has stages to go to in place of things.
fn stages(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    buttons::heading(ui, "Go to a stage", |ui| {
        if buttons::icon_button(ui, Icon::Plus, "Add a planet").clicked() {
            building::edit_and_select(cx, "Add a planet", |scenario| {
                has_room(scenario, LevelObject::Planet(scenario.layout.planets.len()))?;
                scenario
                    .layout
                    .planets
                    .extend(scenario.layout.planets.last().cloned().map(|last| {
                        apsis_sim::PlacedPlanet {
                            theme: Default::default(),
                            ..last
                        }
                    }));
                defaults::fill_in(scenario)
                    .map(|()| None)
                    .map_err(|problems| problems.to_string())
            });
        }
    });
    let rules = cx.session.rules().clone();
    let now = cx.session.world().progress.stage;
    for (stage, planet) in apsis_sim::expedition::order(&rules.layout)
        .into_iter()
        .enumerate()
    {
        let name = format!(
            "{} {}",
            stage + 1,
            cx.document
                .preset_name(PresetSlot::Planet(planet))
                .unwrap_or("planet")
        );
        if ui
            .add_enabled_ui(rules.is_ready(stage), |ui| {
                buttons::entry(ui, Icon::Earth, &name, "", stage == now)
            })
            .inner
            .clicked()
        {
            cx.send(PlaybackCommand::Apply(apsis_sim::Change::Stage(stage)));
            cx.selection.planet = planet;
            cx.send(CameraCommand::Attach);
        }
    }
}

/// What can be done with the selection.
pub fn actions(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    cx.menu_items(ui, &[Action::Frame, Action::Duplicate, Action::Delete]);
}
