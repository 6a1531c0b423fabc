//! Where a level's boxes, models and seas are.

use super::state::Level;
use crate::collision::{Collider, CollisionMesh, Displacement, Motion, Primitive};
use apsis_movement::{Cuboid, Solid};
use glam::{Affine3A, Vec3};
use parry3d::bounding_volume::Aabb;
use std::borrow::Cow;

impl Level {
    pub(super) fn collider_index(&self, solid: Solid) -> Option<usize> {
        match solid {
            Solid::Block(index) => (index < self.layout.blocks.len()).then_some(index),
            Solid::Model(_) | Solid::Landmark(_) => self
                .colliders
                .binary_search_by_key(&solid, |collider| collider.solid),
            Solid::Planet(_) => None,
        }
    }

    pub(super) fn collider(&self, solid: Solid) -> Option<&Collider> {
        Some(&self.colliders[self.collider_index(solid)?])
    }

    /// The colliders that ever meet a box.
    pub(super) fn colliders_in(&self, aabb: Aabb) -> impl Iterator<Item = &Collider> {
        self.broad_phase
            .overlapping(aabb)
            .map(|index| &self.colliders[index])
            .filter(|collider| !self.is_absent(collider.solid))
    }

    /// This level with these solids, and no others, left out of every query. They must be in order.
    pub fn without(&self, absent: Vec<Solid>) -> Cow<'_, Self> {
        if absent == self.absent {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self {
            absent,
            ..self.clone()
        })
    }

    pub fn is_absent(&self, solid: Solid) -> bool {
        self.absent.binary_search(&solid).is_ok()
    }

    /// How an object that is attached to the box of this name has been moved at `time`, in ticks.
    pub fn displacement(&self, attached_to: &str, time: f64) -> Displacement {
        match self.carriers.get(attached_to) {
            Some(carrier) => carrier.displacement(Vec3::ZERO, time),
            None => Displacement::NONE,
        }
    }

    /// The motion of the box of this name, if it moves.
    pub fn carrier_motion(&self, attached_to: &str) -> Option<&Motion> {
        Some(&self.carriers.get(attached_to)?.motion)
    }

    /// The middle of the goal at `time`, in ticks.
    pub fn goal_center(&self, time: f64) -> Option<Vec3> {
        let goal = self.layout.goal.as_ref()?;
        Some(
            self.displacement(&goal.attached_to, time)
                .point(goal.center),
        )
    }

    /// How far a point is under any planet's sea, or 0.
    pub fn depth_under_sea(&self, point: Vec3) -> f32 {
        self.planets
            .iter()
            .map(|planet| planet.water_depth(point))
            .fold(0.0, f32::max)
    }

    /// The box that a shape fills, or a colliding model's bounding box, at `time` in ticks.
    pub fn cuboid(&self, solid: Solid, time: f64) -> Option<Cuboid> {
        Some(self.collider(solid)?.pose(Vec3::ZERO, time))
    }

    /// Every box, and the bounding box of every model that collides, at `time` in ticks.
    pub fn cuboids(&self, time: f64) -> impl Iterator<Item = (Solid, Cuboid)> {
        self.colliders
            .iter()
            .map(move |collider| (collider.solid, collider.pose(Vec3::ZERO, time)))
    }

    /// What fills a solid's [`Self::cuboid`]. It is a box for anything but a block of another shape.
    pub fn primitive(&self, solid: Solid) -> Primitive {
        self.collider(solid)
            .map_or(Primitive::Box, |collider| collider.primitive)
    }

    /// Whether a solid's primitive overlaps the capsule round a segment, at `time` in ticks.
    pub fn overlaps(&self, solid: Solid, time: f64, segment: [Vec3; 2], radius: f32) -> bool {
        let Some(collider) = self.collider(solid) else {
            return false;
        };
        let mut overlaps = false;
        collider.parts_near(Vec3::ZERO, time, segment, radius, |part| {
            let contact = part.contact(solid, segment, radius, Vec3::Y);
            overlaps |= contact.is_some_and(|contact| contact.gap < 0.0);
        });
        overlaps
    }

    /// Holds every pose that a solid ever takes.
    pub fn swept_bounds(&self, solid: Solid) -> Option<Aabb> {
        if let Solid::Planet(index) = solid {
            let planet = self.planets.get(index)?;
            return Some(Aabb::from_half_extents(
                planet.center,
                Vec3::splat(planet.outer_radius()),
            ));
        }
        Some(self.collider(solid)?.swept_aabb())
    }

    /// No point of the solid ever moves faster. It is 0 for one that stands still.
    pub fn top_speed(&self, solid: Solid) -> f32 {
        self.collider(solid)
            .map_or(0.0, |collider| collider.top_speed)
    }

    /// Scenery collides, and is not meant to be stood on.
    pub fn is_scenery(&self, solid: Solid) -> bool {
        match solid {
            Solid::Block(index) => self.layout.blocks[index].scenery,
            Solid::Landmark(_) => true,
            Solid::Model(_) | Solid::Planet(_) => false,
        }
    }

    pub fn is_moving(&self, solid: Solid) -> bool {
        self.top_speed(solid) > 0.0
    }

    /// The mesh of a model that collides as its triangles, and the transform from it to the world at rest.
    pub fn collision_mesh(&self, solid: Solid) -> Option<(&CollisionMesh, &Affine3A)> {
        let placed = self.collider(solid)?.mesh.as_ref()?;
        Some((&placed.mesh, &placed.world_from_mesh))
    }

    /// The boxes and models that ever come within `distance` of a box's bounds.
    pub fn solids_near(&self, cuboid: &Cuboid, distance: f32) -> Vec<Solid> {
        let aabb = Aabb::from_half_extents(cuboid.center, cuboid.aabb_half_extents() + distance);
        self.solids_in(aabb)
    }

    /// The same, that ever meet a box.
    pub fn solids_in(&self, aabb: Aabb) -> Vec<Solid> {
        self.colliders_in(aabb)
            .map(|collider| collider.solid)
            .collect()
    }

    /// The same, near a point.
    pub fn solids_around(&self, point: Vec3, distance: f32) -> Vec<Solid> {
        self.solids_in(Aabb::from_half_extents(point, Vec3::splat(distance)))
    }
}
