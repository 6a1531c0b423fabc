//! A floating origin: the level as seen from a point near a body.
//!
//! At 90 km an `f32` counts in steps of 8 mm, which is a large part of one tick's move. Measured from
//! near the body, the same move is as exact as it is at the middle of the level.

use super::{Hit, Level, Object, Piece};
use crate::{Cuboid, Solid};
use glam::{Affine3A, Vec3};
use parry3d::bounding_volume::{Aabb, BoundingVolume};

/// Nearer to the level's origin than this, an `f32` counts in steps of 0.06 mm, and the origin stays put.
const FAR: f32 = 1024.0;
/// Far out, a box is cut down to what lies within this many metres of where it is looked at.
const CLIP: f32 = 64.0;

/// Every point that it takes or gives is relative to `origin`.
#[derive(Clone, Copy)]
pub(crate) struct LocalLevel<'a> {
    pub whole: &'a Level,
    pub origin: Vec3,
}

impl Level {
    pub(crate) fn seen_from(&self, point: Vec3) -> LocalLevel<'_> {
        LocalLevel {
            whole: self,
            origin: if point.abs().max_element() < FAR {
                Vec3::ZERO
            } else {
                point
            },
        }
    }

    pub(super) fn unshifted(&self) -> LocalLevel<'_> {
        LocalLevel {
            whole: self,
            origin: Vec3::ZERO,
        }
    }
}

impl LocalLevel<'_> {
    pub fn is_shifted(&self) -> bool {
        self.origin != Vec3::ZERO
    }

    fn planet_center(&self, planet: usize) -> Vec3 {
        self.whole.planets[planet].center - self.origin
    }

    pub fn up_at(&self, point: Vec3, planet: Option<usize>) -> Vec3 {
        planet.map_or(Vec3::Y, |planet| {
            (point - self.planet_center(planet)).normalize_or(Vec3::Y)
        })
    }

    /// Where a step across the ground ends, neither rising nor sinking.
    pub fn level_step(&self, from: Vec3, step: Vec3, planet: Option<usize>) -> Vec3 {
        let Some(planet) = planet else {
            return from + step;
        };
        let out = from - self.planet_center(planet);
        // How far the straight step has risen off the sphere, in a form that keeps its digits.
        let risen = step.length_squared() / (out.length() + (out + step).length()).max(1e-6);
        from + (step - (out + step).normalize_or_zero() * risen)
    }

    /// How far a point is under any sea.
    pub fn depth(&self, point: Vec3) -> f32 {
        let depths = self
            .whole
            .planets
            .iter()
            .map(|globe| globe.sea - point.distance(globe.center - self.origin));
        depths.fold(0.0, f32::max)
    }

    pub(super) fn pose(&self, object: &Object, time: f64) -> Cuboid {
        let home = Cuboid {
            center: object.home.center - self.origin,
            ..object.home
        };
        match object.solid {
            Solid::Block(index) if object.top_speed > 0.0 => {
                self.whole.layout.blocks[index].motion.apply(&home, time)
            }
            _ => home,
        }
    }

    /// Where a solid is at some times. `None` for one that never moves.
    pub fn poses<const N: usize>(&self, solid: Solid, times: [f64; N]) -> Option<[Cuboid; N]> {
        let Solid::Block(index) = solid else {
            return None;
        };
        let object = self
            .whole
            .objects
            .get(index)
            .filter(|object| object.top_speed > 0.0)?;
        Some(times.map(|time| self.pose(object, time)))
    }

    /// The part of a box within `reach` of a point. The centre of a huge one is too far off to measure from.
    fn pose_near(&self, object: &Object, time: f64, point: Vec3, reach: f32) -> Cuboid {
        let whole = self.pose(object, time);
        if !self.is_shifted() || whole.half.max_element() < CLIP {
            return whole;
        }
        let center =
            self.whole.unshifted().pose(object, time).center.as_dvec3() - self.origin.as_dvec3();
        let rotation = whole.rotation.as_dquat().normalize();
        let half = whole.half.as_dvec3();
        let nearest = (rotation.conjugate() * (point.as_dvec3() - center)).clamp(-half, half);
        let reach = f64::from(CLIP + reach);
        let low = (nearest - reach).max(-half);
        let high = (nearest + reach).min(half);
        Cuboid {
            center: (center + rotation * low.midpoint(high)).as_vec3(),
            rotation: whole.rotation,
            half: ((high - low) / 2.0).as_vec3(),
        }
    }

    fn shifted(&self, world_from_file: &Affine3A) -> Affine3A {
        Affine3A {
            translation: world_from_file.translation - glam::Vec3A::from(self.origin),
            ..*world_from_file
        }
    }

    /// The objects whose room meets a box. Far out it is widened, to cover the rounding of both.
    fn objects_in(&self, room: Aabb) -> impl Iterator<Item = &Object> {
        let slack = if self.is_shifted() { 0.05 } else { 0.0 };
        let room = Aabb::new(
            room.mins + self.origin - slack,
            room.maxs + self.origin + slack,
        );
        let leaves = self
            .whole
            .tree
            .leaves(move |node| node.aabb().intersects(&room));
        leaves.map(|index| &self.whole.objects[index as usize])
    }

    /// The top speed of any platform that ever comes within `reach` of a point.
    pub fn fastest_near(&self, point: Vec3, reach: f32) -> f32 {
        if !self.whole.anything_moves {
            return 0.0;
        }
        self.objects_in(Aabb::new(point - reach, point + reach))
            .map(|object| object.top_speed)
            .fold(0.0, f32::max)
    }

    /// How far along a ray it meets one object, and the normal there.
    pub(super) fn cast_ray_at(
        &self,
        object: &Object,
        from: Vec3,
        direction: Vec3,
        limit: f32,
        time: f64,
    ) -> Option<Hit> {
        let (distance, normal) = match &object.triangles {
            Some((hull, world_from_file)) => {
                hull.cast_ray(&self.shifted(world_from_file), from, direction, limit)?
            }
            None => self
                .pose_near(object, time, from, limit)
                .cast_ray(from, direction, limit)?,
        };
        Some(Hit {
            solid: object.solid,
            distance,
            point: from + direction * distance,
            normal,
        })
    }

    /// The first box or model along a short ray.
    pub fn probe(&self, from: Vec3, direction: Vec3, limit: f32, time: f64) -> Option<Hit> {
        let end = from + direction * limit;
        let near = self.objects_in(Aabb::new(from.min(end), from.max(end)));
        let hits = near.filter_map(|object| self.cast_ray_at(object, from, direction, limit, time));
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Visits every piece that may lie within `reach` of a segment. A sea is a floor `draft` under its surface.
    pub fn pieces_near(
        &self,
        spine: [Vec3; 2],
        reach: f32,
        draft: f32,
        time: f64,
        mut visit: impl FnMut(Solid, Piece),
    ) {
        let room = Aabb::new(
            spine[0].min(spine[1]) - reach,
            spine[0].max(spine[1]) + reach,
        );
        let in_room = |[a, b, c]: [Vec3; 3]| {
            a.min(b).min(c).cmple(room.maxs).all() && a.max(b).max(c).cmpge(room.mins).all()
        };
        for object in self.objects_in(room) {
            match &object.triangles {
                None => visit(
                    object.solid,
                    Piece::Cuboid(self.pose_near(object, time, spine[0], reach)),
                ),
                Some((hull, world_from_file)) => {
                    let world_from_file = self.shifted(world_from_file);
                    let near = hull
                        .triangles_in(&room, &world_from_file)
                        .filter(|corners| in_room(*corners));
                    for corners in near {
                        visit(object.solid, Piece::Triangle(corners));
                    }
                }
            }
        }
        for (index, globe) in self.whole.planets.iter().enumerate() {
            let center = self.planet_center(index);
            // The cone from the centre round the lower end holds an upright capsule whole.
            let [low, high] = spine.map(|end| end - center);
            let (low, high) = if low.length_squared() <= high.length_squared() {
                (low, high)
            } else {
                (high, low)
            };
            let lean = high
                .reject_from_normalized(low.normalize_or(Vec3::Y))
                .length();
            if globe.sea > draft && low.length() - reach < globe.sea - draft {
                let up = low.normalize_or(Vec3::Y);
                let (east, north) = up.any_orthonormal_pair();
                let middle = center + up * (globe.sea - draft);
                let corners = [east * 2.0, north * 2.0 - east, north * -2.0 - east];
                visit(
                    Solid::Planet(index),
                    Piece::Triangle(corners.map(|way| middle + way * (reach + 1.0))),
                );
            }
            if low.length() - reach - lean > globe.terrain.ceiling() {
                continue;
            }
            globe.terrain.triangles_near(low, reach + lean, |corners| {
                let corners = [
                    corners[0] + center,
                    corners[1] + center,
                    corners[2] + center,
                ];
                if in_room(corners) {
                    visit(Solid::Planet(index), Piece::Triangle(corners));
                }
            });
        }
    }
}
