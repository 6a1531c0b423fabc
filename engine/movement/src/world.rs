//! What the controller asks of the world that it moves through.

use crate::collide::{Contact, Cuboid, RayHit, Shape, Solid};
use crate::gravity::Gravity;
use glam::Vec3;

/// A capsule's core segment, and how far round it to look.
#[derive(Clone, Copy, Debug)]
pub struct ShapeQuery {
    pub segment: [Vec3; 2],
    pub distance: f32,
    /// Water is a floor this far under its surface, so that a body floats.
    pub float_depth: f32,
    /// In ticks.
    pub time: f64,
}

/// What a surface does to whoever stands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    /// On ice, the least seconds that it takes to stop, or to reach top speed.
    pub slide_time: f32,
    /// Of a conveyor's belt.
    pub belt_velocity: Vec3,
}

impl Footing {
    pub const FIRM: Self = Self {
        slide_time: 0.0,
        belt_velocity: Vec3::ZERO,
    };
}

/// A world with flat gravity, no water and nothing that moves needs only the first two methods.
///
/// Far from the world's origin an `f32` is too coarse for one tick's move, so the controller works
/// about a floating origin near the body. Where a method takes `origin`, every point that it takes or
/// gives is relative to that. The others use the world's own coordinates.
pub trait CollisionWorld {
    /// The broad phase: visits every convex shape that may lie within the query's distance.
    fn shapes_near(&self, origin: Vec3, query: ShapeQuery, visit: &mut dyn FnMut(Solid, Shape));

    /// The first solid along a short ray, at `time` in ticks. Terrain may be left out.
    fn probe(
        &self,
        origin: Vec3,
        from: Vec3,
        direction: Vec3,
        length: f32,
        time: f64,
    ) -> Option<RayHit>;

    /// The gravity on a body's centre, given what has pulled it until now.
    fn gravity_on_body(&self, _center: Vec3, _height: f32, _current: Gravity) -> Gravity {
        Gravity::DOWN
    }

    /// The gravity that takes over from `current` when a body's head touches a solid at a point, if any does.
    fn gravity_on_touching(
        &self,
        _solid: Solid,
        _point: Vec3,
        _current: Gravity,
    ) -> Option<Gravity> {
        None
    }

    /// Where a moving platform is at two times, in ticks. `None` for a solid that never moves.
    fn platform_poses(
        &self,
        _origin: Vec3,
        _solid: Solid,
        _times: [f64; 2],
    ) -> Option<[Cuboid; 2]> {
        None
    }

    /// Of a solid, at `time` in ticks.
    fn footing(&self, _solid: Solid, _time: f64) -> Footing {
        Footing::FIRM
    }

    /// Of the ground at a contact. Terrain may be icy in one place and firm in another.
    fn footing_at(&self, _origin: Vec3, ground: Contact, time: f64) -> Footing {
        self.footing(ground.solid, time)
    }

    /// Whether a solid's walls are marked for climbing.
    fn is_climbable(&self, _solid: Solid) -> bool {
        false
    }

    /// The top speed of any platform that ever comes within `distance` of a point.
    fn fastest_platform_near(&self, _origin: Vec3, _point: Vec3, _distance: f32) -> f32 {
        0.0
    }

    /// How far a point is under water, or 0.
    fn water_depth(&self, _origin: Vec3, _point: Vec3) -> f32 {
        0.0
    }

    /// True only if nothing is within `distance` of a point. It lets a fast body skip its substeps.
    fn is_empty_within(&self, _point: Vec3, _distance: f32) -> bool {
        false
    }

    /// `point`, or the ground over it if it is inside terrain.
    fn out_of_terrain(&self, point: Vec3) -> Vec3 {
        point
    }

    /// `point`, or where feet float over it if it is deeper in water than `float_depth`.
    fn out_of_deep_water(&self, point: Vec3, _float_depth: f32) -> Vec3 {
        point
    }
}
