//! The list of the level's objects, and the buttons that add more.

use crate::document::PresetSlot;
use crate::document::defaults;
use crate::document::objects::{LevelObject, ObjectKind, check_capacity};
use crate::editor::action::Action;
use crate::editor::command::{CameraCommand, Command, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::{building, presets};
use crate::ui::buttons;
use apsis_files::Scenario;
use apsis_sim::{Change, Layout, PlacedPlanet, expedition};
use egui::{Rect, Ui, vec2};
use lucide_icons::Icon;

/// `scrolled_to` is the selection that was last scrolled into view.
pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>, scrolled_to: &mut Option<LevelObject>) {
    presets::scenario_header(ui, cx);
    if cx.session.rules().is_generated() {
        stages(ui, cx);
        return;
    }
    // A heading's buttons are laid out from the right.
    buttons::heading(ui, "Add", |ui| {
        if buttons::icon_button(ui, Icon::Earth, "Add a planet").clicked() {
            match defaults::new_planet(cx.scenario()) {
                Ok(planet) => building::add(cx, ObjectKind::Planet(Box::new(planet))),
                Err(problems) => cx.send(Command::warn(problems)),
            }
        }
        cx.action_button(ui, Action::ImportModel);
        add_button(ui, cx, ObjectKind::Goal, Icon::Star, "Add the goal");
        add_button(
            ui,
            cx,
            ObjectKind::Checkpoint,
            Icon::Flag,
            "Add a checkpoint",
        );
        add_button(ui, cx, ObjectKind::Platform, Icon::Cuboid, "Add a platform");
    });
    buttons::heading(ui, "Fight", |ui| {
        add_button(
            ui,
            cx,
            ObjectKind::Teleporter,
            Icon::LogIn,
            "Add a teleporter",
        );
        add_button(ui, cx, ObjectKind::Pickup, Icon::Diamond, "Add a pickup");
        add_button(ui, cx, ObjectKind::Character, Icon::Bot, "Add a character");
        add_button(ui, cx, ObjectKind::Base, Icon::House, "Add a team base");
    });

    let layout = &cx.session.rules().layout;
    let is_scenery = |object: &LevelObject| matches!(object, LevelObject::Block(index) if layout.blocks[*index].scenery);
    let (scenery, course): (Vec<_>, Vec<_>) = LevelObject::all(layout).partition(is_scenery);
    let needs_scroll = *scrolled_to != cx.selection.object;
    let area = egui::ScrollArea::vertical()
        .id_salt("objects")
        .auto_shrink(false);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (heading, objects) in [("Course", course), ("Scenery", scenery)] {
            if !objects.is_empty() {
                buttons::heading(ui, heading, |_| {});
            }
            for object in objects {
                row(ui, cx, layout, object, needs_scroll);
            }
        }
    });
    *scrolled_to = cx.selection.object;
}

fn add_button(ui: &mut Ui, cx: &mut EditorContext<'_>, kind: ObjectKind, icon: Icon, label: &str) {
    if buttons::icon_button(ui, icon, label).clicked() {
        building::add(cx, kind);
    }
}

fn row(
    ui: &mut Ui,
    cx: &mut EditorContext<'_>,
    layout: &Layout,
    object: LevelObject,
    needs_scroll: bool,
) {
    // A box is highlighted while one of its waypoints is selected, too.
    let is_selected = match cx.selection.object {
        Some(LevelObject::Waypoint(block, _)) => object == LevelObject::Block(block),
        selected => selected == Some(object),
    };
    let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), 24.0));
    if is_selected && needs_scroll {
        ui.scroll_to_rect(rect, None);
    }
    if !ui.is_rect_visible(rect) {
        ui.allocate_space(rect.size());
        return;
    }
    let moves = object
        .block()
        .is_some_and(|index| !layout.blocks[index].motion.is_still());
    let note = if moves { "moves" } else { "" };
    let response = buttons::entry(ui, object.icon(), &object.name(layout), note, is_selected);
    if response.clicked() || response.secondary_clicked() {
        cx.selection.object = Some(object);
    }
    if response.double_clicked() {
        cx.send(Action::Frame);
    }
    response.context_menu(|ui| selection_menu(ui, cx));
}

/// What can be done with the selection.
pub fn selection_menu(ui: &mut Ui, cx: &EditorContext<'_>) {
    cx.menu_items(ui, &[Action::Frame, Action::Duplicate, Action::Delete]);
}

/// An expedition's level is generated, so its list has stages to go to in place of objects.
fn stages(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    buttons::heading(ui, "Go to a stage", |ui| {
        if buttons::icon_button(ui, Icon::Plus, "Add a planet").clicked() {
            building::edit_and_select(cx, "Add a planet", |scenario| {
                add_stage(scenario).map(|()| None)
            });
        }
    });
    let rules = cx.session.rules();
    let current = cx.session.world().progress.stage;
    for (stage, planet) in expedition::order(&rules.layout).into_iter().enumerate() {
        let name = cx
            .document
            .preset_name(PresetSlot::Planet(planet))
            .unwrap_or("planet");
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
    check_capacity(scenario, LevelObject::Planet(scenario.layout.planets.len()))?;
    if let Some(last) = scenario.layout.planets.last().cloned() {
        scenario.layout.planets.push(PlacedPlanet {
            theme: Default::default(),
            ..last
        });
    }
    defaults::fill_in(scenario).map_err(|problems| problems.to_string())
}
