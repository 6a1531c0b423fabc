//! The list of the level's objects, and the buttons that add more.

use crate::document::objects::{AddGroup, NewObject, ObjectRef, check_capacity, kind_info};
use crate::document::{PresetSlot, defaults};
use crate::editor::action::Action;
use crate::editor::command::{CameraCommand, Command, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::{building, presets};
use crate::ui::buttons;
use apsis_files::Scenario;
use apsis_sim::{Change, Layout, ObjectKind, PlacedPlanet, expedition};
use egui::{Rect, Ui, vec2};
use lucide_icons::Icon;

const ROW_GAP: f32 = 1.0;

/// Only the rows in view are laid out, so a long list costs no more than a short one.
#[derive(Default)]
pub struct ObjectListPanel {
    course: Vec<ObjectRef>,
    scenery: Vec<ObjectRef>,
    /// The layout that those two are of.
    listed: Option<Layout>,
    /// The selection that was last scrolled into view.
    scrolled_to: Option<ObjectRef>,
}

impl ObjectListPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        presets::scenario_header(ui, cx);
        if cx.session.rules().is_generated() {
            stages(ui, cx);
            return;
        }
        add_buttons(ui, cx);
        self.update(&cx.session.rules().layout);
        let needs_scroll = self.scrolled_to != cx.selection.object;
        let area = egui::ScrollArea::vertical()
            .id_salt("objects")
            .auto_shrink(false);
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = ROW_GAP;
            group(ui, cx, "Course", &self.course, needs_scroll);
            group(ui, cx, "Scenery", &self.scenery, needs_scroll);
        });
        self.scrolled_to = cx.selection.object;
    }

    fn update(&mut self, layout: &Layout) {
        let is_current = self.listed.as_ref().is_some_and(|listed| {
            let mut changed = layout.blocks.differences(&listed.blocks);
            layout.has_same_ids(listed)
                && changed.all(|index| layout.blocks[index].scenery == listed.blocks[index].scenery)
        });
        if !is_current {
            let is_scenery =
                |object: &ObjectRef| object.block(layout).is_some_and(|block| block.scenery);
            let (scenery, course) = ObjectRef::all(layout).into_iter().partition(is_scenery);
            self.scenery = scenery;
            self.course = course;
        }
        self.listed = Some(layout.clone());
    }
}

/// A heading's buttons are laid out from the right.
fn add_buttons(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    buttons::heading(ui, "Add", |ui| {
        if buttons::icon_button(ui, Icon::Earth, "Add a planet").clicked() {
            match defaults::new_planet(cx.scenario()) {
                Ok(planet) => building::add(cx, NewObject::Planet(Box::new(planet))),
                Err(problems) => cx.send(Command::warn(problems)),
            }
        }
        cx.action_button(ui, Action::ImportModel);
        add_group_buttons(ui, cx, AddGroup::Course);
    });
    buttons::heading(ui, "Fight", |ui| add_group_buttons(ui, cx, AddGroup::Fight));
}

fn add_group_buttons(ui: &mut Ui, cx: &mut EditorContext<'_>, group: AddGroup) {
    for kind in group.kinds().into_iter().rev() {
        let info = kind_info(kind);
        if buttons::icon_button(ui, info.icon, &format!("Add {}", info.noun)).clicked() {
            building::add(cx, NewObject::Default(kind));
        }
    }
}

/// A box is highlighted while one of its waypoints is selected, too.
fn highlighted(cx: &EditorContext<'_>) -> Option<ObjectRef> {
    let selected = cx.selection.object?;
    Some(match selected.waypoint() {
        Some(_) => selected.with_handle(0),
        None => selected,
    })
}

fn group(
    ui: &mut Ui,
    cx: &mut EditorContext<'_>,
    heading: &str,
    objects: &[ObjectRef],
    needs_scroll: bool,
) {
    if objects.is_empty() {
        return;
    }
    buttons::heading(ui, heading, |_| {});
    let pitch = buttons::ENTRY_HEIGHT + ROW_GAP;
    let corner = ui.cursor().min;
    if needs_scroll
        && let Some(selected) = highlighted(cx)
        && let Some(index) = objects.iter().position(|object| *object == selected)
    {
        let size = vec2(ui.available_width(), buttons::ENTRY_HEIGHT);
        ui.scroll_to_rect(
            Rect::from_min_size(corner + vec2(0.0, index as f32 * pitch), size),
            None,
        );
    }
    let row_at = |y: f32| (((y - corner.y) / pitch) as usize).min(objects.len());
    let first = row_at(ui.clip_rect().top());
    let end = row_at(ui.clip_rect().bottom() + pitch).max(first);
    ui.add_space(first as f32 * pitch);
    for &object in &objects[first..end] {
        ui.push_id((object.kind, object.id, object.handle), |ui| {
            row(ui, cx, object);
        });
    }
    ui.add_space((objects.len() - end) as f32 * pitch);
}

fn row(ui: &mut Ui, cx: &mut EditorContext<'_>, object: ObjectRef) {
    let layout = &cx.session.rules().layout;
    let is_selected = highlighted(cx) == Some(object);
    let moves = object
        .block(layout)
        .is_some_and(|block| !block.motion.is_still());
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
    for (stage, planet) in expedition::planet_order(&rules.layout)
        .into_iter()
        .enumerate()
    {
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
    check_capacity(scenario, ObjectKind::Planet.key())?;
    if let Some(last) = scenario.layout.planets.last().cloned() {
        scenario.layout.planets.push(PlacedPlanet {
            theme: Default::default(),
            ..last
        });
    }
    defaults::fill_in(scenario).map_err(|problems| problems.to_string())
}
