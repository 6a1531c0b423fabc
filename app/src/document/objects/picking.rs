//! Which of a level's objects a ray hits, and where it meets a surface. Hidden objects are not in its way.

use super::object_ref::ObjectRef;
use super::site::Site;
use apsis_scene::Ray;
use apsis_sim::{Layout, ObjectKind, RayHit, Solid, State};

/// How far away a planet can be picked, in metres.
const PLANET_RANGE: f32 = 1e6;
/// A surface can be stood on if the cosine of its slope is over this.
const MIN_FLOOR_COSINE: f32 = 0.3;

#[derive(Clone, Copy, Default)]
pub struct Pick {
    /// It may be locked.
    pub object: Option<ObjectRef>,
    /// On the first solid.
    pub site: Option<Site>,
}

/// The first solid along a ray at `time`, in ticks. An eye inside one sees past it.
pub fn surface_at(state: &State, time: f64, ray: Ray) -> Option<RayHit> {
    let level = &state.level;
    let is_seen = |hit: &RayHit| {
        let object = ObjectRef::of_solid(level.layout(), hit.solid);
        hit.distance > 0.0 && object.is_some_and(|object| !object.is_hidden(level.layout()))
    };
    let on_object = level.cast_ray_at_matching(ray.origin, ray.direction, f32::MAX, time, is_seen);
    let limit = on_object.map_or(PLANET_RANGE, |hit| hit.distance);
    let on_planet = level.cast_ray_at_planets(ray.origin, ray.direction, limit);
    on_planet.filter(is_seen).or(on_object)
}

/// Only the waypoints of `active` are drawn, so only they are hit.
pub fn pick(state: &State, time: f64, ray: Ray, active: Option<ObjectRef>) -> Pick {
    let layout = &state.rules.layout;
    let mut pick = Pick::default();
    let mut least = f32::INFINITY;
    if let Some(hit) = surface_at(state, time, ray) {
        pick.site = Some(Site::on_surface(
            hit,
            ray.direction,
            &state.level,
            MIN_FLOOR_COSINE,
        ));
        // A model is picked as it is drawn, however it collides.
        if !matches!(hit.solid, Solid::Model(_)) {
            pick.object = ObjectRef::of_solid(layout, hit.solid);
            least = hit.distance;
        }
    }
    for object in unindexed_objects(layout, active) {
        if let Some(distance) = distance_to(object, state, time, ray)
            && distance > 0.0
            && distance < least
            && !object.is_hidden(layout)
        {
            pick.object = Some(object);
            least = distance;
        }
    }
    pick
}

fn distance_to(object: ObjectRef, state: &State, time: f64, ray: Ray) -> Option<f32> {
    let layout = &state.rules.layout;
    let bounds = object.bounds(state, time)?;
    let entry = bounds
        .cast_ray(ray.origin, ray.direction, f32::MAX)?
        .distance;
    if let Some(index) = object.index_as(layout, ObjectKind::Model) {
        let at_rest = object.rest_bounds(&state.rules, &state.level)?;
        let origin = at_rest.to_world(bounds.to_local(ray.origin));
        let direction = at_rest.rotation * bounds.rotation.conjugate() * ray.direction;
        return Some(
            layout.models[index]
                .cast_ray(&state.rules.meshes, origin, direction)?
                .distance,
        );
    }
    if object.kind == ObjectKind::GravityZone && entry > 0.0 {
        // A zone is picked by its far side, so that whatever is inside it comes first.
        let beyond = entry + 2.0 * bounds.half_extents.length();
        return Some(
            beyond
                - bounds
                    .cast_ray(ray.at(beyond), -ray.direction, f32::MAX)?
                    .distance,
        );
    }
    Some(entry)
}

/// What a ray is tried against one by one. Boxes, landmarks and planets are found by the level's own ray casts.
fn unindexed_objects(layout: &Layout, active: Option<ObjectRef>) -> Vec<ObjectRef> {
    let mut objects = Vec::new();
    for &kind in ObjectKind::ALL {
        if !matches!(
            kind,
            ObjectKind::Block | ObjectKind::Landmark | ObjectKind::Planet
        ) {
            objects.extend(ObjectRef::all_of_kind(layout, kind));
        }
    }
    if let Some(active) = active
        && let Some(block) = active.block(layout)
    {
        objects.extend((1..=block.motion.waypoints.len()).map(|part| active.with_handle(part)));
    }
    objects
}
