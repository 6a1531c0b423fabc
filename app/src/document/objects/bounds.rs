//! The box round an object, or round several.

use super::object_ref::ObjectRef;
use super::placement::Placement;
use apsis_sim::{Cuboid, HandleBounds, Level, Rules, Solid, State};
use glam::{Quat, Vec3, vec3};

/// No side of the box round several objects is shorter than this many metres.
const MIN_SIDE: f32 = 0.01;

impl ObjectRef {
    /// It is a place to stand, and so sticks to the floor.
    pub fn stands_on_floor(self, rules: &Rules) -> bool {
        self.get(&rules.layout).is_some_and(|object| {
            let bounds = object.bounds(self.handle, &rules.meshes);
            !matches!(bounds, HandleBounds::Box(_))
        })
    }

    /// A box round it as it is drawn at `time`, in ticks.
    pub fn bounds(self, state: &State, time: f64) -> Option<Cuboid> {
        let layout = &state.rules.layout;
        if let Some(solid @ Solid::Block(_)) = self.solid(layout) {
            return state.level.cuboid(solid, time);
        }
        let at_rest = self.rest_bounds(&state.rules, &state.level)?;
        Some(
            state
                .level
                .displacement(self.carrier_name(layout), time)
                .cuboid(&at_rest),
        )
    }

    /// A box round it where its file puts it, before any motion.
    pub fn rest_bounds(self, rules: &Rules, level: &Level) -> Option<Cuboid> {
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
        let placement = self.placement(&rules.layout, level)?;
        Some(Cuboid {
            center: placement.position + placement.rotation * Vec3::Y * half_extents.y,
            rotation: placement.rotation,
            half_extents,
        })
    }
}

/// The box round some objects at rest. It is upright, and turned as the last of them is.
pub fn enclosing(objects: &[ObjectRef], rules: &Rules, level: &Level) -> Option<Placement> {
    let boxes: Vec<Cuboid> = objects
        .iter()
        .filter_map(|object| object.rest_bounds(rules, level))
        .collect();
    let middle = boxes.iter().map(|cuboid| cuboid.center).sum::<Vec3>() / boxes.len().max(1) as f32;
    let frame = objects
        .last()?
        .placement(&rules.layout, level)?
        .frame(level.world_up(middle));
    enclose(&boxes, frame)
}

/// The least box with the axes of `frame` that holds some others.
pub(super) fn enclose(boxes: &[Cuboid], frame: Quat) -> Option<Placement> {
    let origin = boxes.first()?.center;
    let mut min = Vec3::INFINITY;
    let mut max = Vec3::NEG_INFINITY;
    for cuboid in boxes {
        let local = Cuboid {
            center: frame.conjugate() * (cuboid.center - origin),
            rotation: frame.conjugate() * cuboid.rotation,
            half_extents: cuboid.half_extents,
        };
        min = min.min(local.center - local.aabb_half_extents());
        max = max.max(local.center + local.aabb_half_extents());
    }
    Some(Placement {
        position: origin + frame * min.midpoint(max),
        rotation: frame,
        size: (max - min).max(Vec3::splat(MIN_SIDE)),
    })
}
