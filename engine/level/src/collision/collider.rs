//! The collision shape of one box, model or landmark.

use super::carrier::Carrier;
use super::mesh::CollisionMesh;
use super::motion::Motion;
use super::primitive::Primitive;
use apsis_movement::{Cuboid, PreciseCuboid, RayHit, RayIntersection, Shape, Solid};
use glam::{Affine3A, Vec3, Vec3A};
use parry3d::bounding_volume::Aabb;
use std::sync::Arc;

/// Where a method takes `origin`, it is a floating origin: every point is relative to it.
#[derive(Clone)]
pub(crate) struct Collider {
    pub solid: Solid,
    /// Its box before any motion. For a mesh, the bounding box.
    pub rest_pose: Cuboid,
    /// What fills that box, unless it has a mesh.
    pub primitive: Primitive,
    /// `None` if it stands still.
    pub motion: Option<ColliderMotion>,
    /// No point of it ever moves faster.
    pub top_speed: f32,
    /// For a model that collides as its triangles.
    pub mesh: Option<PlacedMesh>,
}

#[derive(Clone)]
pub(crate) enum ColliderMotion {
    Own(Arc<Motion>),
    /// It is attached to a box that moves.
    Carried(Arc<Carrier>),
}

#[derive(Clone)]
pub(crate) struct PlacedMesh {
    pub mesh: Arc<CollisionMesh>,
    /// Before any motion.
    pub world_from_mesh: Affine3A,
}

impl PlacedMesh {
    fn local_from_mesh(&self, origin: Vec3) -> Affine3A {
        Affine3A {
            translation: self.world_from_mesh.translation - Vec3A::from(origin),
            ..self.world_from_mesh
        }
    }
}

impl Collider {
    pub fn fixed(solid: Solid, pose: Cuboid) -> Self {
        Self {
            solid,
            rest_pose: pose,
            primitive: Primitive::Box,
            motion: None,
            top_speed: 0.0,
            mesh: None,
        }
    }

    pub fn with_motion(mut self, motion: &Motion) -> Self {
        self.top_speed = motion.top_speed(self.rest_pose.half_extents);
        if self.top_speed > 0.0 {
            self.motion = Some(ColliderMotion::Own(Arc::new(motion.clone())));
        }
        self
    }

    pub fn carried_by(mut self, carrier: &Arc<Carrier>) -> Self {
        self.top_speed = carrier.top_speed(&self.rest_pose);
        self.motion = Some(ColliderMotion::Carried(carrier.clone()));
        self
    }

    /// For a box that moves by itself.
    pub fn as_carrier(&self) -> Option<Carrier> {
        let Some(ColliderMotion::Own(motion)) = &self.motion else {
            return None;
        };
        Some(Carrier {
            rest_pose: self.rest_pose,
            motion: motion.clone(),
        })
    }

    /// From its mesh to where that is at `time`, in ticks.
    pub fn local_from_mesh(&self, placed: &PlacedMesh, origin: Vec3, time: f64) -> Affine3A {
        let at_rest = placed.local_from_mesh(origin);
        match &self.motion {
            Some(ColliderMotion::Carried(carrier)) => {
                carrier.displacement(origin, time).transform(at_rest)
            }
            _ => at_rest,
        }
    }

    pub fn translate(&mut self, offset: Vec3) {
        self.rest_pose.center += offset;
        if let Some(ColliderMotion::Carried(carrier)) = &mut self.motion {
            Arc::make_mut(carrier).rest_pose.center += offset;
        }
        if let Some(placed) = &mut self.mesh {
            placed.world_from_mesh = Affine3A::from_translation(offset) * placed.world_from_mesh;
        }
    }

    /// Holds every pose that it ever takes.
    pub fn swept_aabb(&self) -> Aabb {
        match &self.motion {
            Some(ColliderMotion::Own(motion)) => motion.swept_aabb(&self.rest_pose),
            Some(ColliderMotion::Carried(carrier)) => carrier.swept_aabb(&self.rest_pose),
            None => {
                Aabb::from_half_extents(self.rest_pose.center, self.rest_pose.aabb_half_extents())
            }
        }
    }

    /// At `time`, in ticks.
    pub fn pose(&self, origin: Vec3, time: f64) -> Cuboid {
        let rest_pose = Cuboid {
            center: self.rest_pose.center - origin,
            ..self.rest_pose
        };
        match &self.motion {
            Some(ColliderMotion::Own(motion)) => motion.apply(&rest_pose, time),
            Some(ColliderMotion::Carried(carrier)) => {
                carrier.displacement(origin, time).cuboid(&rest_pose)
            }
            None => rest_pose,
        }
    }

    /// Whether its centre may be too far from a floating origin for an `f32`.
    fn is_huge(&self) -> bool {
        self.rest_pose.half_extents.max_element() >= PreciseCuboid::CLIP_DISTANCE
    }

    fn precise_pose(&self, origin: Vec3, time: f64) -> PreciseCuboid {
        if self.is_huge() {
            PreciseCuboid::new(&self.pose(Vec3::ZERO, time), origin)
        } else {
            PreciseCuboid::new(&self.pose(origin, time), Vec3::ZERO)
        }
    }

    /// Its box. About a floating origin, a huge one is cut down to the part near a point.
    fn pose_near(&self, origin: Vec3, time: f64, point: Vec3, distance: f32) -> Cuboid {
        let whole = self.pose(origin, time);
        if origin == Vec3::ZERO || !self.is_huge() {
            return whole;
        }
        let precise = self.precise_pose(origin, time);
        let half = precise.half_extents;
        Cuboid {
            rotation: whole.rotation,
            ..precise.part_near(-half, half, precise.to_local(point), distance)
        }
    }

    /// Visits the convex parts of its primitive that may be within `distance` of a segment.
    #[inline]
    pub fn parts_near(
        &self,
        origin: Vec3,
        time: f64,
        segment: [Vec3; 2],
        distance: f32,
        mut visit: impl FnMut(Shape),
    ) {
        if self.primitive == Primitive::Box {
            visit(Shape::Cuboid(
                self.pose_near(origin, time, segment[0], distance),
            ));
        } else {
            let bounds = self.precise_pose(origin, time);
            self.primitive.parts_near(&bounds, segment, distance, visit);
        }
    }

    /// Whether a ray meets its mesh from behind. One that starts inside any other solid meets that at once.
    pub fn hits_back_face(&self, from: Vec3, direction: Vec3, limit: f32, time: f64) -> bool {
        self.mesh.as_ref().is_some_and(|placed| {
            let world_from_mesh = self.local_from_mesh(placed, Vec3::ZERO, time);
            placed
                .mesh
                .hits_back_face(&world_from_mesh, from, direction, limit)
        })
    }

    pub fn cast_ray(
        &self,
        origin: Vec3,
        from: Vec3,
        direction: Vec3,
        limit: f32,
        time: f64,
    ) -> Option<RayHit> {
        let RayIntersection { distance, normal } = match &self.mesh {
            Some(placed) => placed.mesh.cast_ray(
                &self.local_from_mesh(placed, origin, time),
                from,
                direction,
                limit,
            )?,
            None if self.primitive == Primitive::Box => self
                .pose_near(origin, time, from, limit)
                .cast_ray(from, direction, limit)?,
            None => {
                let bounds = self.precise_pose(origin, time);
                self.primitive.cast_ray(&bounds, from, direction, limit)?
            }
        };
        Some(RayHit {
            solid: self.solid,
            distance,
            point: from + direction * distance,
            normal,
        })
    }
}
