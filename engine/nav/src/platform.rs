//! A node of the platform graph: somewhere that a hop starts from or lands on.

use super::anchored_point::AnchoredPoint;
use super::bounding_sphere::BoundingSphere;
use super::top_face::TopFace;
use apsis_level::{Level, Spring};
use apsis_movement::{Body, Cuboid, Solid, ticks};
use glam::Vec3;

/// Metres under the surface of a planet's sea at which the feet are taken to be.
const SWIMMING_DEPTH: f32 = 0.9;
/// A floor sample by an edge counts as this many insets further away, and one on it as twice that.
const EDGE_PENALTY_INSETS: f32 = 4.0;
/// The search for two platforms' closest points stops after these rounds, or on moving less than these metres.
const MAX_CLOSEST_POINT_ROUNDS: usize = 12;
const CLOSEST_POINT_TOLERANCE: f32 = 1e-3;

/// A floor of boxes that join, a moving box, another shape, a model, a planet, or the goal.
#[derive(Clone, Debug)]
pub struct Platform {
    pub name: String,
    /// Sorted. The goal has none.
    pub solids: Vec<Solid>,
    /// Empty, except for a shape other than a box, and a model that collides as its triangles.
    pub(crate) floor_samples: Vec<FloorSample>,
}

/// A point on one of the floors of a shape or a model.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloorSample {
    /// In the frame of its box.
    pub local: Vec3,
    pub place: SamplePlace,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SamplePlace {
    Inner,
    NearEdge,
    Edge,
}

impl Platform {
    /// With no solids, it is the goal.
    pub(crate) fn new(level: &Level, solids: Vec<Solid>) -> Self {
        let name = match solids.first() {
            Some(solid) => level.layout().name_of(*solid),
            None => "Goal".to_owned(),
        };
        Self {
            name,
            solids,
            floor_samples: Vec::new(),
        }
    }

    pub fn is_goal(&self) -> bool {
        self.solids.is_empty()
    }

    pub(crate) fn is_planet(&self) -> bool {
        matches!(self.solids[..], [Solid::Planet(_)])
    }

    pub(crate) fn top_speed(&self, level: &Level) -> f32 {
        self.solids
            .first()
            .map_or(0.0, |solid| level.top_speed(*solid))
    }

    /// The ticks after which its motion repeats. Zero if it is static.
    pub(crate) fn period_ticks(&self, level: &Level) -> u32 {
        let layout = level.layout();
        let motion = match self.solids[..] {
            [Solid::Block(index)] => Some(&layout.blocks[index].motion),
            [Solid::Model(index)] => level.carrier_motion(&layout.models[index].attached_to),
            [] => layout
                .goal
                .as_ref()
                .and_then(|goal| level.carrier_motion(&goal.attached_to)),
            _ => None,
        };
        motion.map_or(0, |motion| ticks(motion.period()))
    }

    pub(crate) fn holds_spring(&self, level: &Level, spring: &Spring) -> bool {
        let position = level.spring_position(spring, 0.0);
        let up = level.up(position);
        let ground = level.cast_ray(
            position + up * Spring::HEIGHT,
            -up,
            2.0 * Spring::HEIGHT,
            0.0,
        );
        ground.is_some_and(|ground| self.solids.binary_search(&ground.solid).is_ok())
    }

    /// Whether a body stands on it.
    pub(crate) fn is_under(&self, body: &Body) -> bool {
        body.ground
            .is_some_and(|ground| self.solids.binary_search(&ground.solid).is_ok())
    }

    pub(crate) fn bounding_sphere(&self, level: &Level, tick: u32) -> BoundingSphere {
        if self.is_goal() {
            return BoundingSphere {
                center: AnchoredPoint::GOAL.position_at(level, tick),
                radius: 0.0,
            };
        }
        if let [Solid::Planet(index)] = self.solids[..] {
            let planet = &level.planets()[index];
            return BoundingSphere {
                center: planet.center,
                radius: planet.terrain.max_radius(),
            };
        }
        let mut min = Vec3::INFINITY;
        let mut max = Vec3::NEG_INFINITY;
        for solid in &self.solids {
            if let Some(cuboid) = level.cuboid(*solid, f64::from(tick)) {
                min = min.min(cuboid.center - cuboid.aabb_half_extents());
                max = max.max(cuboid.center + cuboid.aabb_half_extents());
            }
        }
        BoundingSphere {
            center: min.midpoint(max),
            radius: min.distance(max) / 2.0,
        }
    }

    /// Its nearest point to `point` that is `inset` metres in from its edges, or as far in as its size allows.
    pub(crate) fn nearest_point(
        &self,
        level: &Level,
        point: Vec3,
        tick: u32,
        inset: f32,
    ) -> AnchoredPoint {
        let candidates = self.solids.iter().map(|solid| {
            let candidate = self.nearest_point_on(*solid, level, point, tick, inset);
            (
                candidate,
                candidate.position_at(level, tick).distance_squared(point),
            )
        });
        match candidates.min_by(|(_, a), (_, b)| a.total_cmp(b)) {
            Some((nearest, _)) => nearest,
            None => AnchoredPoint::GOAL,
        }
    }

    /// Where in the world it comes nearest to `point` at a tick.
    pub(crate) fn nearest_position(&self, level: &Level, point: Vec3, tick: u32) -> Vec3 {
        self.nearest_point(level, point, tick, 0.0)
            .position_at(level, tick)
    }

    fn nearest_point_on(
        &self,
        solid: Solid,
        level: &Level,
        point: Vec3,
        tick: u32,
        inset: f32,
    ) -> AnchoredPoint {
        let local = if let Solid::Planet(index) = solid {
            let planet = &level.planets()[index];
            planet.surface_below(point, SWIMMING_DEPTH) - planet.center
        } else if let Some(cuboid) = level.cuboid(solid, f64::from(tick)) {
            self.nearest_floor_sample(&cuboid, point, inset)
                .unwrap_or_else(|| TopFace::of(level, cuboid).nearest_local(point, inset))
        } else {
            point
        };
        AnchoredPoint::on(solid, local)
    }

    fn nearest_floor_sample(&self, cuboid: &Cuboid, point: Vec3, inset: f32) -> Option<Vec3> {
        let local = cuboid.to_local(point);
        let cost = |sample: &FloorSample| {
            let penalty = match sample.place {
                SamplePlace::Inner => 0.0,
                SamplePlace::NearEdge => EDGE_PENALTY_INSETS * inset,
                SamplePlace::Edge => 2.0 * EDGE_PENALTY_INSETS * inset,
            };
            sample.local.distance(local) + penalty
        };
        let nearest = self
            .floor_samples
            .iter()
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        Some(nearest.local)
    }

    /// The closest points of this platform at `tick` and another at `other_tick`, by alternating projection.
    pub(crate) fn closest_points(
        &self,
        other: &Self,
        level: &Level,
        tick: u32,
        other_tick: u32,
    ) -> [AnchoredPoint; 2] {
        // Starting from the smaller one keeps the pair in its middle where two edges run side by side.
        let sphere = self.bounding_sphere(level, tick);
        let other_sphere = other.bounding_sphere(level, other_tick);
        let mut position = if sphere.radius < other_sphere.radius {
            sphere.center
        } else {
            other_sphere.center
        };
        let mut rounds = 0;
        loop {
            let on_other = other.nearest_point(level, position, other_tick, 0.0);
            let on_self =
                self.nearest_point(level, on_other.position_at(level, other_tick), tick, 0.0);
            let next_position = on_self.position_at(level, tick);
            rounds += 1;
            if position.distance(next_position) < CLOSEST_POINT_TOLERANCE
                || rounds == MAX_CLOSEST_POINT_ROUNDS
            {
                return [on_self, on_other];
            }
            position = next_position;
        }
    }
}
