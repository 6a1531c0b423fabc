//! One way to read and write the place, turn and size of any object.

use super::object_ref::ObjectRef;
use apsis_params::clamp_to_limits;
use apsis_sim::{
    Cuboid, Layout, Level, ObjectKind, Sizing, Turning, degrees_from_rotation, facing_of,
    rotation_from_degrees, round_to_millimetres, upright,
};
use glam::{Quat, Vec3};

/// An object stands on a planet if it is within this many metres of the ground.
const STANDING_TOLERANCE: f32 = 0.05;
/// An object's front says which way it faces unless the cosine of its angle to up is over this.
const MAX_FRONT_COSINE: f32 = 0.9;
/// Factors that differ by less than this are the same, but for rounding.
const EVEN_STRETCH: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    /// A box's sides. For anything else, its radius or scale, three times.
    pub size: Vec3,
}

impl Placement {
    /// Of a point, which is one metre large.
    pub fn at(position: Vec3, rotation: Quat) -> Self {
        Self {
            position,
            rotation,
            size: Vec3::ONE,
        }
    }

    pub fn cuboid(&self) -> Cuboid {
        Cuboid {
            center: self.position,
            rotation: self.rotation,
            half_extents: self.size / 2.0,
        }
    }

    /// Upright, and facing the way that the object does.
    pub fn frame(&self, up: Vec3) -> Quat {
        let mut ahead = self.rotation * Vec3::NEG_Z;
        if ahead.dot(up).abs() >= MAX_FRONT_COSINE {
            ahead = up.cross(self.rotation * Vec3::X);
        }
        upright(up, facing_of(up, ahead))
    }

    /// Moved to a point, and tipped as gravity tips between here and there.
    pub fn carried_to(self, position: Vec3, level: &Level) -> Self {
        let from = level.world_up(self.position);
        let to = level.world_up(position);
        let rotation = if from == to {
            self.rotation
        } else {
            Quat::from_rotation_arc(from, to) * self.rotation
        };
        Self {
            position,
            rotation,
            ..self
        }
    }

    /// Where it goes when a frame that holds it is moved, turned and stretched from one placement to
    /// another. A radius or a scale changes only if the stretch is even.
    pub fn with_frame(self, from: Self, to: Self, sizing: Sizing) -> Self {
        let stretch = to.size / from.size;
        let into_frame = from.rotation.conjugate();
        let mut moved = self;
        if to.rotation == from.rotation && to.size == from.size {
            moved.position += to.position - from.position;
            return moved;
        }
        moved.position =
            to.position + to.rotation * (into_frame * (self.position - from.position) * stretch);
        if to.rotation != from.rotation {
            moved.rotation = to.rotation * into_frame * self.rotation;
        }
        if stretch.max_element() - stretch.min_element() < EVEN_STRETCH {
            moved.size *= stretch.x;
        } else if sizing == Sizing::Box {
            let along = |axis: Vec3| (into_frame * self.rotation * axis * stretch).length();
            moved.size *= Vec3::from_array(Vec3::AXES.map(along));
        }
        moved
    }

    /// Moved across the ground, round a planet if it is on one. Anything but a box that stands on
    /// the planet stays on it.
    pub fn slid(self, kind: ObjectKind, step: Vec3, level: &Level) -> Self {
        let position = level
            .world_gravity_at(self.position)
            .step_horizontally(self.position, step);
        self.grounded_at(kind, position, level)
    }

    /// The same, for a step that may also rise or fall.
    pub fn stepped(self, kind: ObjectKind, step: Vec3, level: &Level) -> Self {
        self.grounded_at(kind, self.position + step, level)
    }

    fn grounded_at(self, kind: ObjectKind, mut position: Vec3, level: &Level) -> Self {
        let gravity = level.world_gravity_at(self.position);
        if kind != ObjectKind::Block
            && let Some(planet) = level.planet_of(gravity)
            && planet.altitude(self.position).abs() < STANDING_TOLERANCE
        {
            position = planet.at_altitude(position, 0.0);
        }
        self.carried_to(position, level)
    }
}

impl ObjectRef {
    pub fn placement(self, layout: &Layout, level: &Level) -> Option<Placement> {
        let handle = self.transform(layout)?;
        let rotation = match handle.turning {
            Turning::Upright | Turning::Facing => {
                level.orientation_at(handle.position, handle.facing)
            }
            Turning::Free | Turning::Locked => rotation_from_degrees(handle.rotation),
        };
        Some(Placement {
            position: handle.position,
            rotation,
            size: handle.size,
        })
    }

    /// Writes only the parts that differ from where it is, each kept within its parameter's limits.
    pub fn set_placement(self, layout: &mut Layout, level: &Level, to: Placement) {
        if !(to.position.is_finite() && to.rotation.is_finite() && to.size.is_finite()) {
            return;
        }
        let (Some(now), Some(mut handle), Some(index)) = (
            self.placement(layout, level),
            self.transform(layout),
            self.index(layout),
        ) else {
            return;
        };
        if to.position != now.position {
            // A waypoint is stored as an offset from its box, and that is what gets rounded.
            handle.position = match self.waypoint() {
                Some(_) => to.position,
                None => round_to_millimetres(to.position),
            };
        }
        if to.rotation != now.rotation {
            handle.rotation = degrees_from_rotation(to.rotation);
        }
        if to.size != now.size {
            handle.size = match handle.sizing {
                Sizing::Scale => to.size,
                _ => round_to_millimetres(to.size),
            };
        }
        handle = handle.with_heading(level.up(handle.position), to.rotation * Vec3::NEG_Z);
        if let Some(object) = layout.objects_mut(self.kind).object_mut(index) {
            object.set_handle(self.handle, handle);
            clamp_to_limits(object);
        }
    }
}
