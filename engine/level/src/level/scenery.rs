//! The planets' solid scenery: which pieces stand, and what a body or a ray meets of them.

use super::state::Level;
use crate::clearings::Clearings;
use crate::collision::{Collider, PlanetCollider, SceneryPiece};
use apsis_movement::{Capsule, Cuboid, RayHit, RayIntersection, Shape, ShapeQuery, Solid};
use glam::{Quat, Vec3};
use parry3d::bounding_volume::{Aabb, BoundingVolume};

/// No piece of scenery stands within this many of its own heights of the player's start.
pub const START_CLEARING_HEIGHTS: f32 = 2.5;
/// Metres that solid scenery keeps from boxes, so that it bars no jump onto a platform.
const BOX_CLEARANCE: f32 = 1.5;
/// A contact with a planet that is more than these metres over its ground is with its scenery.
const GROUND_CONTACT_HEIGHT: f32 = 0.1;
/// A ray looks for pieces in stretches of these metres, or longer ones if there would be too many.
const RAY_STRETCH: f32 = 6.0;
const MAX_RAY_STRETCHES: f32 = 128.0;

impl Level {
    /// Whether a solid piece is left out, as it would be in the way of the start, a box or another
    /// object. Drawing and collision both go by this.
    pub fn is_cleared(&self, piece: &SceneryPiece<'_>) -> bool {
        if piece.foot.distance(self.layout.player.start) < START_CLEARING_HEIGHTS * piece.height {
            return true;
        }
        let up = piece.up();
        let bounds = Aabb::from_points([piece.foot, piece.foot + up * piece.height])
            .loosened(piece.radius());
        let radius = piece.radius() + BOX_CLEARANCE;
        let room = Capsule {
            radius,
            height: piece.height + 2.0 * radius,
        };
        let is_in_the_way = |collider: &Collider| {
            matches!(collider.solid, Solid::Block(_))
                && swept_box(collider).gap_to_capsule(&room, piece.foot - up * radius, up) < 0.0
        };
        // A box that has crumbled still counts.
        let mut near = self.broad_phase.overlapping(bounds.loosened(BOX_CLEARANCE));
        self.clearings().reach(piece, bounds)
            || near.any(|index| is_in_the_way(&self.colliders[index]))
    }

    /// Whether a point at which something touches a solid is on a piece of scenery.
    #[inline]
    pub(crate) fn is_on_solid_scenery(&self, solid: Solid, point: Vec3) -> bool {
        let Solid::Planet(index) = solid else {
            return false;
        };
        self.planets.get(index).is_some_and(|planet| {
            planet.scenery.is_some() && planet.clearance(point) > GROUND_CONTACT_HEIGHT
        })
    }

    fn clearings(&self) -> &Clearings {
        self.clearings.get_or_init(|| Clearings::of(&self.layout))
    }

    /// [`apsis_movement::CollisionWorld::shapes_near`], of the solid scenery alone.
    #[inline]
    pub fn scenery_shapes_near(
        &self,
        origin: Vec3,
        query: ShapeQuery,
        visit: &mut dyn FnMut(Solid, Shape),
    ) {
        for (index, planet) in self.planets.iter().enumerate() {
            let Some(scenery) = &planet.scenery else {
                continue;
            };
            let [start, end] = query.segment;
            let aabb = Aabb::from_points(query.segment).loosened(query.distance);
            let distance = start.distance(end) / 2.0 + query.distance;
            scenery.pieces_near(origin + start.midpoint(end), distance, |piece| {
                if !self.is_cleared(&piece) {
                    piece
                        .about(origin)
                        .shapes_near(&aabb, |shape| visit(Solid::Planet(index), shape));
                }
            });
        }
    }

    /// [`Self::cast_ray`], which solid scenery stops too.
    pub fn cast_ray_with_scenery(
        &self,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
        time: f64,
    ) -> Option<RayHit> {
        let hit = self.cast_ray(origin, direction, limit, time);
        let limit = hit.map_or(limit, |hit| hit.distance);
        self.cast_ray_at_scenery(origin, direction, limit).or(hit)
    }

    /// At the solid scenery alone.
    pub fn cast_ray_at_scenery(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<RayHit> {
        self.first_planet_hit(origin, direction, limit, |planet, limit| {
            self.cast_ray_at_scenery_of(planet, origin, direction, limit)
        })
    }

    #[inline]
    fn cast_ray_at_scenery_of(
        &self,
        planet: &PlanetCollider,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> Option<RayIntersection> {
        let scenery = planet.scenery.as_ref()?;
        let [near, mut far] = planet.ray_within(scenery.outer_radius, origin, direction, limit)?;
        let count = ((far - near) / RAY_STRETCH)
            .ceil()
            .clamp(1.0, MAX_RAY_STRETCHES);
        let stretch = (far - near) / count;
        let mut nearest = None;
        for index in 0..count as u32 {
            let start = near + stretch * index as f32;
            if start > far {
                break;
            }
            let middle = origin + direction * (start + stretch / 2.0);
            scenery.pieces_near(middle, stretch / 2.0, |piece| {
                if let Some(hit) = piece.cast_ray(origin, direction, far)
                    && !self.is_cleared(&piece)
                {
                    far = hit.distance;
                    nearest = Some(hit);
                }
            });
        }
        nearest
    }

    /// Widens the boxes round what an edit has changed, and adds to them, until they also hold every
    /// solid piece that may have come or gone. The planets must be as they were `before`.
    pub(super) fn add_changed_scenery(&self, before: &Self, changed: &mut Vec<Aabb>) {
        let sceneries = self
            .planets
            .iter()
            .filter_map(|planet| planet.scenery.as_ref());
        let extents = sceneries.map(|scenery| scenery.max_height + scenery.max_radius);
        let Some(extent) = extents.reduce(f32::max) else {
            return;
        };
        for (old, new) in before.clearings().all.iter().zip(&self.clearings().all) {
            if old != new {
                changed.extend([old.bounds(), new.bounds()]);
            }
        }
        for bounds in changed {
            bounds.loosen(BOX_CLEARANCE + (START_CLEARING_HEIGHTS + 1.0) * extent);
        }
    }
}

/// It holds every pose that a box takes.
fn swept_box(collider: &Collider) -> Cuboid {
    if collider.motion.is_none() {
        return collider.rest_pose;
    }
    let aabb = collider.swept_aabb();
    Cuboid {
        center: aabb.center(),
        rotation: Quat::IDENTITY,
        half_extents: aabb.half_extents(),
    }
}
