//! A level as the controller sees it.

use super::gravity::HYSTERESIS;
use super::state::Level;
use crate::collision::{Collider, may_meet};
use apsis_movement::{
    CollisionWorld, Contact, Cuboid, Footing, Gravity, RayHit, Shape, ShapeQuery, Solid,
};
use glam::Vec3;
use parry3d::bounding_volume::Aabb;

/// Metres added to a query about a floating origin, to cover the rounding of far coordinates.
const FAR_QUERY_MARGIN: f32 = 0.05;
/// Metres by which a point may be under the ground, or under its floating depth, and be left there.
const SURFACE_TOLERANCE: f32 = 0.01;

#[inline]
fn bounds_of(query: ShapeQuery) -> Aabb {
    let [start, end] = query.segment;
    Aabb::new(
        start.min(end) - query.distance,
        start.max(end) + query.distance,
    )
}

impl Level {
    /// [`CollisionWorld::shapes_near`], of the boxes and models alone.
    #[inline]
    pub fn object_shapes_near(
        &self,
        origin: Vec3,
        query: ShapeQuery,
        visit: &mut dyn FnMut(Solid, Shape),
    ) {
        let aabb = bounds_of(query);
        for collider in self.colliders_in_local(origin, aabb) {
            let Some(placed) = &collider.mesh else {
                collider.parts_near(origin, query.time, query.segment, query.distance, |part| {
                    visit(collider.solid, part);
                });
                continue;
            };
            let local_from_mesh = collider.local_from_mesh(placed, origin, query.time);
            placed
                .mesh
                .triangles_near(&aabb, &local_from_mesh, |corners| {
                    visit(collider.solid, Shape::Triangle(corners));
                });
        }
    }

    /// The colliders that ever meet a box, which is given relative to a floating origin.
    fn colliders_in_local(&self, origin: Vec3, aabb: Aabb) -> impl Iterator<Item = &Collider> {
        let margin = if origin == Vec3::ZERO {
            0.0
        } else {
            FAR_QUERY_MARGIN
        };
        self.colliders_in(Aabb::new(
            aabb.mins + origin - margin,
            aabb.maxs + origin + margin,
        ))
    }
}

impl CollisionWorld for Level {
    fn shapes_near(&self, origin: Vec3, query: ShapeQuery, visit: &mut dyn FnMut(Solid, Shape)) {
        self.object_shapes_near(origin, query, visit);
        self.scenery_shapes_near(origin, query, visit);
        let aabb = bounds_of(query);
        for (index, planet) in self.planets.iter().enumerate() {
            planet.triangles_near(
                origin,
                query,
                |corners| may_meet(&aabb, corners),
                |corners| {
                    visit(Solid::Planet(index), Shape::Triangle(corners));
                },
            );
        }
    }

    fn probe(
        &self,
        origin: Vec3,
        from: Vec3,
        direction: Vec3,
        length: f32,
        time: f64,
    ) -> Option<RayHit> {
        let end = from + direction * length;
        self.colliders_in_local(origin, Aabb::new(from.min(end), from.max(end)))
            .filter_map(|collider| collider.cast_ray(origin, from, direction, length, time))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn gravity_on_body(&self, center: Vec3, height: f32, current: Gravity) -> Gravity {
        self.gravity_with_hysteresis(center, current, height.min(HYSTERESIS))
    }

    fn gravity_on_touching(&self, solid: Solid, point: Vec3, current: Gravity) -> Option<Gravity> {
        let Solid::Planet(touched) = solid else {
            return None;
        };
        // The top of a tree may be well inside another planet's field, which would take over again.
        if self.planet_index(current)? == touched || self.is_on_solid_scenery(solid, point) {
            return None;
        }
        Some(self.gravity_of_planet(touched))
    }

    fn platform_poses(&self, origin: Vec3, solid: Solid, times: [f64; 2]) -> Option<[Cuboid; 2]> {
        let collider = self
            .collider(solid)
            .filter(|collider| collider.motion.is_some())?;
        Some(times.map(|time| collider.pose(origin, time)))
    }

    fn footing(&self, solid: Solid, time: f64) -> Footing {
        let Solid::Block(index) = solid else {
            return Footing::FIRM;
        };
        let Some(block) = self.layout.blocks.get(index) else {
            return Footing::FIRM;
        };
        let mut footing = Footing {
            slide_time: block.ice,
            ..Footing::FIRM
        };
        if block.conveyor != 0.0
            && let Some(pose) = self.cuboid(solid, time)
        {
            footing.belt_velocity = pose.rotation * Vec3::NEG_Z * block.conveyor;
        }
        footing
    }

    fn footing_at(&self, origin: Vec3, ground: Contact, time: f64) -> Footing {
        let Solid::Planet(index) = ground.solid else {
            return self.footing(ground.solid, time);
        };
        Footing {
            slide_time: self.slide_time_at(index, origin + ground.point),
            ..Footing::FIRM
        }
    }

    fn is_climbable(&self, solid: Solid) -> bool {
        let layout = &self.layout;
        match solid {
            Solid::Block(index) => layout
                .blocks
                .get(index)
                .is_some_and(|block| block.climbable),
            Solid::Model(index) => layout
                .models
                .get(index)
                .is_some_and(|model| model.climbable),
            Solid::Planet(index) => layout
                .planets
                .get(index)
                .is_some_and(|planet| planet.climbable),
            Solid::Landmark(_) => false,
        }
    }

    fn fastest_platform_near(&self, origin: Vec3, point: Vec3, distance: f32) -> f32 {
        if self.moving_collider_count == 0 {
            return 0.0;
        }
        self.colliders_in_local(origin, Aabb::new(point - distance, point + distance))
            .map(|collider| collider.top_speed)
            .fold(0.0, f32::max)
    }

    fn water_depth(&self, origin: Vec3, point: Vec3) -> f32 {
        self.planets
            .iter()
            .map(|planet| planet.local_water_depth(point - (planet.center - origin)))
            .fold(0.0, f32::max)
    }

    fn is_empty_within(&self, point: Vec3, distance: f32) -> bool {
        self.colliders_in(Aabb::new(point - distance, point + distance))
            .next()
            .is_none()
            && self
                .planets
                .iter()
                .all(|planet| point.distance(planet.center) > planet.solid_radius() + distance)
    }

    fn out_of_terrain(&self, mut point: Vec3) -> Vec3 {
        for planet in &self.planets {
            if planet.altitude(point) < -SURFACE_TOLERANCE {
                point = planet.at_altitude(point, 0.0);
            }
        }
        point
    }

    fn out_of_deep_water(&self, point: Vec3, float_depth: f32) -> Vec3 {
        match self
            .planets
            .iter()
            .find(|planet| planet.water_depth(point) > float_depth + SURFACE_TOLERANCE)
        {
            Some(planet) => planet.surface_below(point, float_depth),
            None => point,
        }
    }
}
