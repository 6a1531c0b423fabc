//! Adds, copies and deletes a level's objects, each as one undo step.

use super::command::Command;
use super::context::EditorContext;
use crate::document::Armament;
use crate::document::objects::{ModelRole, NewObject, ObjectRef, Site, kind_info};
use apsis_files::Scenario;
use apsis_scene::Ray;
use apsis_sim::{ModelFile, ObjectKind};

/// How far ahead of the camera a new object goes when there is nothing there to put it on, in metres.
const DEFAULT_DISTANCE: f32 = 10.0;
/// How far the free camera looks for a floor to put it on, in metres.
const FREE_CAMERA_RANGE: f32 = 200.0;
/// The least cosine between a surface's normal and up for an object to be put on it.
const MIN_FLOOR_COSINE: f32 = 0.5;

/// Makes one undo step, and selects what `change` returns. Its error is shown as a warning.
pub fn edit_and_select(
    cx: &mut EditorContext<'_>,
    step: &str,
    change: impl FnOnce(&mut Scenario) -> Result<Option<ObjectRef>, String>,
) {
    cx.document.end_gesture();
    let result = cx.document.edit(step, change);
    cx.document.end_gesture();
    match result {
        Ok(object) => cx.selection.object = object,
        Err(why) => cx.send(Command::Warn(why)),
    }
}

/// Where a ray from the camera comes level with the selected box, or else with the player. In a flat
/// view, where it is as deep as that.
pub fn site_in_the_air(cx: &EditorContext<'_>, ray: Ray) -> Site {
    let heading = cx.session.camera.rig.camera().heading(ray.direction);
    let level = cx.session.level();
    let top = cx
        .selection
        .object
        .and_then(|object| object.site_on_top(&cx.scenario().layout, level, heading));
    let reference = top.map_or(cx.session.world().player().pawn.body.feet, |site| {
        site.point
    });
    let up = level.up(reference);
    let crossing = (reference - ray.origin).dot(up) / ray.direction.dot(up);
    let in_view = 3.0..reference.distance(ray.origin) + 4.0 * DEFAULT_DISTANCE;
    let distance = if cx.session.camera.is_flat() {
        (reference - ray.origin).dot(ray.direction)
    } else if in_view.contains(&crossing) {
        crossing
    } else {
        DEFAULT_DISTANCE
    };
    Site {
        point: ray.at(distance),
        heading,
        on_floor: false,
    }
}

/// The floor that the camera looks at, or else that just ahead of the player, or else the air.
fn site_in_view(cx: &EditorContext<'_>) -> Site {
    let camera = &cx.session.camera;
    let level = cx.session.level();
    let time = cx.session.shown().ticks();
    let ray = camera.center_ray();
    let range = if camera.is_flat() {
        f32::MAX
    } else if camera.is_free {
        FREE_CAMERA_RANGE
    } else {
        2.0 * DEFAULT_DISTANCE
    };
    let mut floor = level
        .cast_ray(ray.origin, ray.direction, range, time)
        .filter(|hit| hit.normal.dot(level.up(hit.point)) > MIN_FLOOR_COSINE);
    if floor.is_none() && !camera.is_free {
        let player = cx.session.world().player().pawn.body;
        let above_and_ahead = player.feet + player.heading * 4.0 + player.up * 2.0;
        floor = level.cast_ray(above_and_ahead, -player.up, 5.0, time);
    }
    match floor {
        Some(hit) => Site {
            point: hit.point,
            heading: camera.heading(),
            on_floor: true,
        },
        None => site_in_the_air(cx, ray),
    }
}

/// Adds an object on the selected box (or for a platform, beyond it), or else where the camera looks.
pub fn add(cx: &mut EditorContext<'_>, new: NewObject) {
    let view = cx.session.camera.heading();
    let layout = &cx.scenario().layout;
    let level = cx.session.level();
    let selected = cx.selection.object;
    let previous = cx.selection.previous_in_row(layout);
    let is_platform = new.kind() == ObjectKind::Block;
    let by_selection = match selected {
        Some(object) if is_platform => object.site_beyond(previous, layout, level, view),
        Some(object) => object.site_on_top(layout, level, view),
        None => None,
    };
    let site = by_selection.unwrap_or_else(|| site_in_view(cx));
    add_at(cx, new, site);
    if let Some(selected) = selected
        && is_platform
        && by_selection.is_some()
    {
        cx.selection.continue_row(selected);
    }
}

pub fn add_at(cx: &mut EditorContext<'_>, new: NewObject, site: Site) {
    let verb = if new.kind().is_unique() {
        "Place"
    } else {
        "Add"
    };
    let step = format!("{verb} {}", kind_info(new.kind()).noun);
    let level = cx.session.level();
    let armament = Armament::of(cx.scenario());
    edit_and_select(cx, &step, |scenario| new.add(scenario, level, site));
    cx.document.note_arming(armament);
}

pub fn duplicate_selection(cx: &mut EditorContext<'_>) {
    let Some(object) = cx.selection.object else {
        return;
    };
    let session = cx.session;
    let view = session.camera.heading();
    let step = format!("Duplicate {}", object.name(&cx.scenario().layout));
    let previous = cx.selection.previous_in_row(&cx.scenario().layout);
    edit_and_select(cx, &step, |scenario| {
        object
            .duplicate(previous, scenario, session.level(), view)
            .map(Some)
    });
    cx.selection.continue_row(object);
}

pub fn delete_selection(cx: &mut EditorContext<'_>) {
    let Some(object) = cx.selection.object else {
        return;
    };
    let step = format!("Delete {}", object.name(&cx.scenario().layout));
    let parent = object.waypoint().map(|_| object.with_handle(0));
    cx.document.end_gesture();
    match cx.document.delete_object(&step, object) {
        Ok(()) => cx.selection.object = parent,
        Err(why) => cx.send(Command::Warn(why)),
    }
    cx.document.end_gesture();
}

/// Puts a model whose import has ended into the level. One that failed to load is left out.
pub fn place_imported_model(cx: &mut EditorContext<'_>, path: String, role: ModelRole) {
    let Some(collider) = cx.session.models.colliders().get(&path) else {
        return;
    };
    let mut file = ModelFile {
        path,
        ..ModelFile::default()
    };
    role.fit(&mut file, collider, cx.scenario().feel.body.full_height());
    // A model that needs so little scaling was made in metres.
    if role != ModelRole::Player && (0.05..=2.0).contains(&file.scale) {
        file.scale = 1.0;
    }
    match role {
        ModelRole::New => add(cx, NewObject::Model(file)),
        ModelRole::Replace(id) => edit_and_select(cx, "Replace a model", |scenario| {
            let models = &mut scenario.layout.models;
            let index = models.index_of(id).ok_or("That model has been deleted.")?;
            models[index].file = file;
            Ok(Some(ObjectRef::new(ObjectKind::Model, id)))
        }),
        ModelRole::Player => edit_and_select(cx, "Change the player's model", |scenario| {
            scenario.layout.player.model = Some(file);
            Ok(Some(ObjectRef::START))
        }),
    }
}

pub fn fit_model(cx: &mut EditorContext<'_>, role: ModelRole) {
    let colliders = cx.session.models.colliders();
    cx.document.edit("Fit the model", |scenario| {
        let file = match role {
            ModelRole::Replace(id) => {
                let models = &mut scenario.layout.models;
                models.index_of(id).map(|index| &mut models[index].file)
            }
            ModelRole::New | ModelRole::Player => scenario.layout.player.model.as_mut(),
        };
        if let Some(file) = file
            && let Some(collider) = colliders.get(&file.path)
        {
            role.fit(file, collider, scenario.feel.body.full_height());
        }
    });
}
