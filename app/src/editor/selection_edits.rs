//! What can be done to the selected objects, each as one undo step.

use super::action::Action;
use super::building::{edit_and_select, keep_selection_in_view, site_in_view};
use super::command::Command;
use super::context::EditorContext;
use crate::document::objects::{self, Alignment, Fragment, ObjectRef, Placement, Query, Site};
use apsis_present::FlatView;
use apsis_sim::{Layout, Level, ObjectKind, Tags, round_to_millimetres, upright};
use egui::{Ui, ViewportCommand};
use glam::{Quat, Vec3};

/// Objects that are pasted in the air keep their height if it is within these metres of the pointer's.
const MAX_KEPT_HEIGHT: f32 = 20.0;

/// What undo steps and the inspector call the selection.
pub fn describe(cx: &EditorContext<'_>) -> String {
    let layout = &cx.scenario().layout;
    let selected = cx.selection.to_vec();
    if let [only] = selected[..] {
        return only.name(layout);
    }
    match objects::whole_group(layout, &selected) {
        Some(group) => group.to_owned(),
        None => format!("{} objects", selected.len()),
    }
}

/// Whether an action that edits the selection has anything to act on.
fn is_available(cx: &EditorContext<'_>, action: Action) -> bool {
    let layout = &cx.scenario().layout;
    let mut selected = cx.selection.objects().iter();
    match action {
        _ if cx.session.rules().is_generated() => false,
        Action::SelectAll | Action::Paste | Action::ShowAll => true,
        Action::Ungroup => selected.any(|object| !object.group(layout).is_empty()),

        _ => !cx.selection.is_empty(),
    }
}

pub fn menu(ui: &mut Ui, cx: &EditorContext<'_>) {
    for (index, actions) in Action::ON_OBJECTS.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &action in actions {
            ui.add_enabled_ui(is_available(cx, action), |ui| cx.menu_items(ui, &[action]));
        }
    }
}

pub fn run(cx: &mut EditorContext<'_>, action: Action) {
    if !is_available(cx, action) {
        return;
    }
    let selected = cx.selection.to_vec();
    match action {
        Action::SelectAll => select_all(cx),
        Action::Duplicate => duplicate(cx, &selected),
        Action::Delete => delete(cx, "Delete", &selected),
        Action::Copy => copy(cx, &selected),
        Action::Cut => {
            copy(cx, &selected);
            delete(cx, "Cut", &selected);
        }
        // The window answers with the clipboard's text, as it does to the shortcut.
        Action::Paste => cx.egui.send_viewport_cmd(ViewportCommand::RequestPaste),
        Action::Group => edit_and_select(cx, "Group", |scenario| {
            Ok(objects::group(&mut scenario.layout, &selected))
        }),
        Action::Ungroup => set_tags(cx, "Ungroup", &selected, |tags| tags.group.clear()),
        Action::Rename if selected.iter().any(|object| object.kind.can_be_named()) => {
            cx.selection.is_renaming = true;
        }
        Action::Rename => cx.send(Command::Notify(
            "The start, the goal and characters keep the names that they have.".to_owned(),
        )),
        Action::Hide => toggle_hidden(cx, &selected),
        Action::Lock => toggle_locked(cx, &selected),
        Action::ShowAll => {
            let layout = &cx.scenario().layout;
            let mut hidden = ObjectRef::all(layout);
            hidden.retain(|object| object.is_hidden(layout));
            set_tags(cx, "Show everything", &hidden, |tags| tags.hidden = false);
        }
        _ => {}
    }
}

fn select_all(cx: &mut EditorContext<'_>) {
    let layout = &cx.document.scenario().layout;
    let query = Query::new(&cx.selection.query);
    cx.selection.select(if query.is_empty() {
        selectable(layout)
    } else {
        query.find(layout)
    });
}

/// Everything that can be seen and moved, but for planets, which are the ground.
pub fn selectable(layout: &Layout) -> Vec<ObjectRef> {
    let mut all = Vec::new();
    ObjectRef::for_each(layout, |part, _, object| {
        if !object.tags().hidden && !object.tags().locked && part.kind != ObjectKind::Planet {
            all.push(part);
        }
    });
    all
}

fn edit_layout(cx: &mut EditorContext<'_>, step: &str, change: impl FnOnce(&mut Layout)) {
    cx.document.end_gesture();
    cx.document
        .edit(step, |scenario| change(&mut scenario.layout));
    cx.document.end_gesture();
}

fn set_tags(
    cx: &mut EditorContext<'_>,
    step: &str,
    tagged: &[ObjectRef],
    change: impl Fn(&mut Tags),
) {
    edit_layout(cx, step, |layout| objects::set_tags(layout, tagged, change));
}

/// Hides them, unless all of them are hidden already, in which case it shows them.
pub fn toggle_hidden(cx: &mut EditorContext<'_>, toggled: &[ObjectRef]) {
    let hides = !toggled
        .iter()
        .all(|object| object.is_hidden(&cx.scenario().layout));
    set_tags(cx, if hides { "Hide" } else { "Show" }, toggled, |tags| {
        tags.hidden = hides;
    });
}

pub fn toggle_locked(cx: &mut EditorContext<'_>, toggled: &[ObjectRef]) {
    let locks = !toggled
        .iter()
        .all(|object| object.is_locked(&cx.scenario().layout));
    set_tags(cx, if locks { "Lock" } else { "Unlock" }, toggled, |tags| {
        tags.locked = locks;
    });
}

pub fn rename(cx: &mut EditorContext<'_>, name: &str) {
    let selected = cx.selection.to_vec();
    let step = format!("Rename {}", describe(cx));
    edit_layout(cx, &step, |layout| objects::rename(layout, &selected, name));
}

pub fn align(cx: &mut EditorContext<'_>, axis: usize, alignment: Alignment) {
    let selected = cx.selection.to_vec();
    let session = cx.session;
    edit_layout(cx, "Align", |layout| {
        objects::align(
            layout,
            &selected,
            axis,
            alignment,
            session.rules(),
            session.level(),
        );
    });
}

fn duplicate(cx: &mut EditorContext<'_>, selected: &[ObjectRef]) {
    let Some(active) = cx.selection.active() else {
        return;
    };
    let session = cx.session;
    let view = session.camera.heading();
    let step = format!("Duplicate {}", describe(cx));
    let previous = cx.selection.previous_in_row(active, &cx.scenario().layout);
    edit_and_select(cx, &step, |scenario| {
        objects::duplicate(
            selected,
            previous,
            scenario,
            session.rules(),
            session.level(),
            view,
        )
    });
    cx.selection.continue_row(active);
    keep_selection_in_view(cx);
}

fn delete(cx: &mut EditorContext<'_>, verb: &str, selected: &[ObjectRef]) {
    let step = format!("{verb} {}", describe(cx));
    let waypoint = cx.selection.only().filter(|only| only.waypoint().is_some());
    cx.document.end_gesture();
    match cx.document.delete_objects(&step, selected) {
        Ok(()) => cx
            .selection
            .select(waypoint.map(|waypoint| waypoint.with_handle(0))),
        Err(why) => cx.send(Command::Notify(why)),
    }
    cx.document.end_gesture();
}

/// A frame at a point whose Y is up there, and which is otherwise turned as little as can be.
fn standing_at(point: Vec3, level: &Level) -> Placement {
    Placement::at(point, upright(level.world_up(point), 0.0))
}

/// The clipboard holds the objects as they would stand in a flat level, so that they can be put down
/// anywhere, on a planet too.
fn copy(cx: &EditorContext<'_>, selected: &[ObjectRef]) {
    let level = cx.session.level();
    let Some(bounds) = objects::enclosing(selected, cx.session.rules(), level) else {
        return;
    };
    let base = round_to_millimetres(bounds.cuboid().to_world(Vec3::NEG_Y * bounds.size.y / 2.0));
    let frames = [
        standing_at(base, level),
        Placement::at(base, Quat::IDENTITY),
    ];
    let mut fragment = Fragment::of(&cx.scenario().layout, selected);
    fragment.relocate(frames, [level, &Level::of(Layout::default())]);
    fragment.set_anchor(base);
    cx.egui.copy_text(fragment.to_text());
}

/// Puts the objects in some text at a site or, with none, where the camera looks. In the air they keep
/// the height that they had, if that is near and the view does not show another.
pub fn paste(cx: &mut EditorContext<'_>, text: &str, site: Option<Site>) {
    let site = site.unwrap_or_else(|| site_in_view(cx));
    let level = cx.session.level();
    let camera = &cx.session.camera;
    let shows_height = camera.is_flat() && camera.rig.flat_view() != Some(FlatView::Top);
    let may_keep_height =
        site.solid.is_none() && !shows_height && !level.world_gravity_at(site.point).is_curved();
    edit_and_select(cx, "Paste", |scenario| {
        let mut fragment = Fragment::from_text(text)?;
        let anchor = fragment.anchor();
        let mut point = site.point;
        if may_keep_height && (point.y - anchor.y).abs() < MAX_KEPT_HEIGHT {
            point.y = anchor.y;
        }
        let frames = [
            Placement::at(anchor, Quat::IDENTITY),
            standing_at(point, level),
        ];
        fragment.relocate(frames, [&Level::of(Layout::default()), level]);
        fragment.insert(scenario, level, &Default::default())
    });
}
