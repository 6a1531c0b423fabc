//! The bounds of a level's objects, and which of them a ray hits.

use super::object_ref::ObjectRef;
use super::site::Site;
use apsis_sim::{Cuboid, HandleBounds, Layout, ObjectKind, RayHit, RayIntersection, Solid, State};
use glam::{Vec3, vec3};

/// How far away a planet can be picked, in metres.
const PLANET_RANGE: f32 = 1e6;
/// A surface can be stood on if the cosine of its slope is over this.
const MIN_FLOOR_COSINE: f32 = 0.3;

struct Hit {
    object: ObjectRef,
    distance: f32,
    normal: Vec3,
}

impl ObjectRef {
    /// It is a place to stand, and so sticks to the floor.
    pub fn stands_on_floor(self, state: &State) -> bool {
        self.get(&state.rules.layout).is_some_and(|object| {
            let bounds = object.bounds(self.handle, &state.rules.meshes);
            !matches!(bounds, HandleBounds::Box(_))
        })
    }

    /// A box round it as it is drawn at `time`, in ticks.
    pub fn bounds(self, state: &State, time: f64) -> Option<Cuboid> {
        let rules = &state.rules;
        if self.handle == 0
            && let Some(index) = self.index_as(&rules.layout, ObjectKind::Block)
        {
            return state.level.cuboid(Solid::Block(index), time);
        }
        let half_extents = match self.get(&rules.layout)?.bounds(self.handle, &rules.meshes) {
            HandleBounds::Box(cuboid) => return Some(cuboid),
            HandleBounds::Standing(half_extents) => half_extents,
            HandleBounds::Player => vec3(0.5, rules.feel.body.full_height() / 2.0, 0.5),
            HandleBounds::Character(name) => match rules.cast.character(&name) {
                Some(index) => {
                    let character = &rules.cast.characters[index];
                    vec3(character.width, character.height, character.width) / 2.0
                }
                None => Vec3::ONE,
            },
        };
        let placement = self.placement(&rules.layout, &state.level)?;
        Some(Cuboid {
            center: placement.position + placement.rotation * Vec3::Y * half_extents.y,
            rotation: placement.rotation,
            half_extents,
        })
    }

    /// What a ray meets first, and where. Only the waypoints of `selected` are drawn, so only they
    /// are hit. An eye inside an object sees past it.
    pub fn pick(
        state: &State,
        time: f64,
        origin: Vec3,
        direction: Vec3,
        selected: Option<Self>,
    ) -> Option<(Self, Site)> {
        let level = &state.level;
        let layout = &state.rules.layout;
        let mut hits = Vec::new();
        for object in unindexed_objects(layout, selected) {
            let hit = match object.index_as(layout, ObjectKind::Model) {
                Some(index) => {
                    layout.models[index].cast_ray(&state.rules.meshes, origin, direction)
                }
                None => object
                    .bounds(state, time)
                    .and_then(|bounds| bounds.cast_ray(origin, direction, f32::MAX)),
            };
            if let Some(RayIntersection { distance, normal }) = hit
                && distance > 0.0
            {
                hits.push(Hit {
                    object,
                    distance,
                    normal,
                });
            }
        }
        let is_box = |hit: &RayHit| matches!(hit.solid, Solid::Block(_)) && hit.distance > 0.0;
        let on_box = level.cast_ray_at_matching(origin, direction, f32::MAX, time, is_box);
        let on_planet = level.cast_ray_at_planets(origin, direction, PLANET_RANGE);
        for hit in on_box.into_iter().chain(on_planet) {
            hits.push(Hit {
                object: Self::of_solid(layout, hit.solid)?,
                distance: hit.distance,
                normal: hit.normal,
            });
        }

        let nearest = hits
            .into_iter()
            .min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        let point = origin + direction * nearest.distance;
        let site = Site {
            point,
            heading: direction,
            on_floor: nearest.normal.dot(level.up(point)) > MIN_FLOOR_COSINE,
        };
        Some((nearest.object, site))
    }
}

/// What a ray is tried against one by one. Boxes and planets are found by the level's own ray casts.
fn unindexed_objects(layout: &Layout, selected: Option<ObjectRef>) -> Vec<ObjectRef> {
    let mut objects = Vec::new();
    for &kind in ObjectKind::ALL {
        if !matches!(kind, ObjectKind::Block | ObjectKind::Planet) {
            objects.extend(ObjectRef::all_of_kind(layout, kind));
        }
    }
    if let Some(selected) = selected
        && let Some(block) = selected.block(layout)
    {
        objects.extend((1..=block.motion.waypoints.len()).map(|part| selected.with_handle(part)));
    }
    objects
}
