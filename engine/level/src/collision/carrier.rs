//! A moving box, as what carries the objects that are attached to it.

use super::motion::Motion;
use apsis_movement::Cuboid;
use glam::{Affine3A, Mat3A, Quat, Vec3};
use parry3d::bounding_volume::Aabb;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The boxes that move and have a name, by that name.
pub(crate) type Carriers = BTreeMap<String, Arc<Carrier>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Carrier {
    pub rest_pose: Cuboid,
    pub motion: Arc<Motion>,
}

/// The rigid motion that takes an attached object from where its file puts it to where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Displacement {
    pub rotation: Quat,
    /// The point that it turns about, before and after.
    from: Vec3,
    to: Vec3,
}

impl Displacement {
    /// Of an object that nothing carries.
    pub const NONE: Self = Self {
        rotation: Quat::IDENTITY,
        from: Vec3::ZERO,
        to: Vec3::ZERO,
    };

    pub fn point(&self, point: Vec3) -> Vec3 {
        self.to + self.rotation * (point - self.from)
    }

    pub fn cuboid(&self, cuboid: &Cuboid) -> Cuboid {
        Cuboid {
            center: self.point(cuboid.center),
            rotation: self.rotation * cuboid.rotation,
            half_extents: cuboid.half_extents,
        }
    }

    pub fn transform(&self, world_from_model: Affine3A) -> Affine3A {
        Affine3A {
            matrix3: Mat3A::from_quat(self.rotation) * world_from_model.matrix3,
            translation: self.point(world_from_model.translation.into()).into(),
        }
    }
}

impl Carrier {
    /// At `time` in ticks, for points that are measured from a floating origin.
    pub fn displacement(&self, origin: Vec3, time: f64) -> Displacement {
        let rest_pose = Cuboid {
            center: self.rest_pose.center - origin,
            ..self.rest_pose
        };
        let pose = self.motion.apply(&rest_pose, time);
        Displacement {
            rotation: pose.rotation * rest_pose.rotation.conjugate(),
            from: rest_pose.center,
            to: pose.center,
        }
    }

    /// A box that moves as this one does, and is large enough to hold `load` all the while.
    fn holding(&self, load: &Cuboid) -> Cuboid {
        let local = Cuboid {
            center: self.rest_pose.to_local(load.center),
            rotation: self.rest_pose.rotation.conjugate() * load.rotation,
            half_extents: load.half_extents,
        };
        Cuboid {
            half_extents: local.center.abs() + local.aabb_half_extents(),
            ..self.rest_pose
        }
    }

    /// No point of a load ever moves faster.
    pub fn top_speed(&self, load: &Cuboid) -> f32 {
        self.motion.top_speed(self.holding(load).half_extents)
    }

    /// Holds every pose of a load.
    pub fn swept_aabb(&self, load: &Cuboid) -> Aabb {
        self.motion.swept_aabb(&self.holding(load))
    }
}
