//! Adds objects to a level, each as one undo step, and finds where they go.

use super::command::{CameraCommand, Command};
use super::context::EditorContext;
use super::running_jump::running_jump;
use crate::document::Armament;
use crate::document::objects::{
    ModelRole, NewObject, ObjectRef, Site, add_coins_along, surface_at,
};
use apsis_files::Scenario;
use apsis_scene::Ray;
use apsis_sim::{ModelFile, ObjectKind, RayHit, Spring};

/// How far ahead of the camera a new object goes when there is nothing there to put it on, in metres.
const DEFAULT_DISTANCE: f32 = 10.0;
/// How far the free camera looks for a floor to put it on, in metres.
const FREE_CAMERA_RANGE: f32 = 200.0;
/// The least cosine between a surface's normal and up for an object to be put on it.
const MIN_FLOOR_COSINE: f32 = 0.5;
/// A point within these metres of a floor is on it.
const FLOOR_TOLERANCE: f32 = 0.25;

/// Makes one undo step, and selects what `change` returns. Its error is shown as a warning.
pub fn edit_and_select<Objects: IntoIterator<Item = ObjectRef>>(
    cx: &mut EditorContext<'_>,
    step: &str,
    change: impl FnOnce(&mut Scenario) -> Result<Objects, String>,
) {
    cx.document.end_gesture();
    let armament = Armament::of(cx.scenario());
    let result = cx.document.edit(step, change);
    cx.document.note_arming(armament);
    cx.document.end_gesture();
    match result {
        Ok(objects) => cx.selection.select(objects),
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
        .active()
        .and_then(|object| object.site_on_top(&cx.scenario().layout, level, heading));
    let reference = top.map_or(cx.session.world().player().pawn.body.feet, |site| {
        site.point
    });
    let up = level.world_up(reference);
    let crossing = (reference - ray.origin).dot(up) / ray.direction.dot(up);
    let in_view = 3.0..reference.distance(ray.origin) + 4.0 * DEFAULT_DISTANCE;
    let distance = if cx.session.camera.is_flat() {
        (reference - ray.origin).dot(ray.direction)
    } else if in_view.contains(&crossing) {
        crossing
    } else {
        DEFAULT_DISTANCE
    };
    Site::in_the_air(ray.at(distance), heading)
}

/// The floor that the camera looks at, or else that just ahead of the player, or else the air.
pub(super) fn site_in_view(cx: &EditorContext<'_>) -> Site {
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
    let floor_at = |hit: RayHit| {
        let site = Site::on_surface(hit, camera.heading(), level, MIN_FLOOR_COSINE);
        site.on_floor.then(|| site.at_rest(level, time))
    };
    let hit = surface_at(cx.session.shown().state, time, ray).filter(|hit| hit.distance < range);
    let mut floor = hit.and_then(floor_at);
    if floor.is_none() && !camera.is_free {
        let player = cx.session.world().player().pawn.body;
        let above_and_ahead = player.feet + player.heading * 4.0 + player.up * 2.0;
        floor = level
            .cast_ray(above_and_ahead, -player.up, 5.0, time)
            .and_then(floor_at);
    }
    floor.unwrap_or_else(|| site_in_the_air(cx, ray))
}

/// The selected box, or the one that carries the selected object.
fn selected_box(cx: &EditorContext<'_>) -> Option<ObjectRef> {
    let active = cx.selection.active()?;
    if active.kind == ObjectKind::Block {
        return Some(active);
    }
    active.with_handle(0).carrier(&cx.scenario().layout)
}

/// Where the selected spring throws to, if that is in the air.
fn site_of_target(cx: &EditorContext<'_>) -> Option<Site> {
    let layout = &cx.scenario().layout;
    let level = cx.session.level();
    let Spring {
        position, target, ..
    } = layout.springs[cx
        .selection
        .active()?
        .index_as(layout, ObjectKind::Spring)?];
    let up = level.up(target);
    let floor = level.cast_ray(
        target + up * FLOOR_TOLERANCE,
        -up,
        2.0 * FLOOR_TOLERANCE,
        0.0,
    );
    floor
        .is_none()
        .then(|| Site::in_the_air(target, target - position))
}

/// Adds an object on the selected box, or else where the camera looks. A solid goes beyond that box,
/// or under the selected spring's target.
pub fn add(cx: &mut EditorContext<'_>, new: NewObject) {
    add_by_selection(cx, new);
    keep_selection_in_view(cx);
}

/// So that the camera goes along with a row as it grows.
pub(super) fn keep_selection_in_view(cx: &EditorContext<'_>) {
    let active = cx
        .selection
        .active()
        .and_then(|active| active.transform(&cx.scenario().layout));
    if let Some(handle) = active {
        cx.send(CameraCommand::KeepInView(handle.position));
    }
}

fn add_by_selection(cx: &mut EditorContext<'_>, new: NewObject) {
    let view = cx.session.camera.heading();
    let layout = &cx.scenario().layout;
    let level = cx.session.level();
    let is_solid = new.kind() == ObjectKind::Block;
    if is_solid && let Some(site) = site_of_target(cx) {
        add_at(cx, new, site);
        return;
    }
    let Some(base) = selected_box(cx) else {
        add_at(cx, new, site_in_view(cx));
        return;
    };
    let previous = cx.selection.previous_in_row(base, layout);
    let site = match &new {
        NewObject::Piece(piece) if is_solid => {
            base.site_beyond(previous, piece, layout, level, view)
        }
        NewObject::Piece(piece) if piece.is_coin_arc() => {
            base.take_off_site(previous, layout, level, view)
        }
        _ => base.site_facing_on(previous, layout, level, view),
    };
    add_at(cx, new, site.unwrap_or_else(|| site_in_view(cx)));
    if is_solid {
        cx.selection.continue_row(base);
    }
}

pub fn add_at(cx: &mut EditorContext<'_>, new: NewObject, site: Site) {
    let verb = if new.kind().is_unique() {
        "Place"
    } else {
        "Add"
    };
    let step = format!("{verb} {}", new.noun());
    let level = cx.session.level();
    if matches!(new, NewObject::Piece(piece) if piece.is_coin_arc()) {
        let path = running_jump(level, &cx.scenario().feel, site.point, site.heading);
        edit_and_select(cx, &step, |scenario| {
            add_coins_along(scenario, level, site, &path)
        });
    } else {
        edit_and_select(cx, &step, |scenario| new.add(scenario, level, site));
    }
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
