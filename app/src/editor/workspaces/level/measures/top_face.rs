//! The top of a box, and the nearest points of two tops as seen from above.

use apsis_sim::Cuboid;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

/// Pairs of points whose distances are within this many metres are equally near, as along parallel edges.
const TIE_TOLERANCE: f32 = 1e-3;

/// The face of a box that points most nearly up.
#[derive(Clone, Copy)]
pub struct TopFace {
    pub normal: Vec3,
    pub center: Vec3,
    /// Clockwise from above.
    corners: [Vec3; 4],
}

/// Two points, one on each face.
#[derive(Clone, Copy)]
pub struct NearestPoints {
    pub from: Vec3,
    pub to: Vec3,
    /// One face lies over the other, or touches it.
    pub overlaps: bool,
}

/// A convex outline in the plan, with its inside to the left of each edge.
type Outline = [Vec2; 4];

impl TopFace {
    pub fn of(cuboid: &Cuboid, up: Vec3) -> Self {
        let (axis, sign) = cuboid.axis_along(up);
        let half_side =
            |axis: usize| cuboid.rotation * (Vec3::AXES[axis % 3] * cuboid.half_extents);
        let center = cuboid.center + half_side(axis) * sign;
        let u = half_side(axis + 2);
        let v = half_side(axis + 1) * sign;
        Self {
            normal: cuboid.rotation * Vec3::AXES[axis] * sign,
            center,
            corners: [
                center - u - v,
                center + u - v,
                center + u + v,
                center - u + v,
            ],
        }
    }

    /// Where the line through a point meets its plane.
    fn along(&self, point: Vec3, direction: Vec3) -> Vec3 {
        point + direction * (self.center - point).dot(self.normal) / direction.dot(self.normal)
    }

    /// Whether a point is straight over or under it.
    pub fn covers(&self, point: Vec3, up: Vec3) -> bool {
        let offset = self.along(point, up) - self.center;
        let [first, second, third, _] = self.corners;
        [second - first, third - second]
            .into_iter()
            .all(|side| 2.0 * offset.dot(side).abs() <= side.length_squared())
    }

    /// Where it and `other` are nearest, seen along `up`. Along parallel edges that is the middle of what
    /// they share. If one lies over the other, it is the corner of the overlap that is nearest to `viewer`.
    pub fn nearest_points(&self, other: &Self, up: Vec3, viewer: Vec3) -> NearestPoints {
        let world_from_plan = Quat::from_rotation_arc(Vec3::Y, up);
        let to_plan = |point: Vec3| (world_from_plan.conjugate() * (point - other.center)).xz();
        let onto = |face: &Self, point: Vec2| {
            let level = other.center + world_from_plan * Vec3::new(point.x, 0.0, point.y);
            face.along(level, up)
        };
        let first = self.corners.map(to_plan);
        let second = other.corners.map(to_plan);
        let viewer = to_plan(viewer);
        let overlap = edges_inside(&first, &second)
            .chain(edges_inside(&second, &first))
            .flatten()
            .min_by(|a, b| a.distance(viewer).total_cmp(&b.distance(viewer)));
        let [from, to] = match overlap {
            Some(point) => [point, point],
            None => nearest_pair(&first, &second),
        };
        NearestPoints {
            from: onto(self, from),
            to: onto(other, to),
            overlaps: overlap.is_some(),
        }
    }
}

fn edges(outline: &Outline) -> impl Iterator<Item = [Vec2; 2]> {
    (0..4).map(|index| [outline[index], outline[(index + 1) % 4]])
}

/// The parts of an outline's edges that are inside another, by Cyrus-Beck clipping.
fn edges_inside(outline: &Outline, window: &Outline) -> impl Iterator<Item = [Vec2; 2]> {
    edges(outline).filter_map(|[start, end]| {
        let mut enters = 0.0_f32;
        let mut leaves = 1.0_f32;
        for [a, b] in edges(window) {
            let [at_start, at_end] = [start, end].map(|point| (b - a).perp_dot(point - a));
            let crossing = at_start / (at_start - at_end);
            match (at_start < 0.0, at_end < 0.0) {
                (true, true) => return None,
                (true, false) => enters = enters.max(crossing),
                (false, true) => leaves = leaves.min(crossing),
                (false, false) => {}
            }
        }
        (enters <= leaves).then(|| [start.lerp(end, enters), start.lerp(end, leaves)])
    })
}

/// For outlines that are apart.
fn nearest_pair(first: &Outline, second: &Outline) -> [Vec2; 2] {
    let mut pairs = Vec::new();
    for index in 0..4 {
        pairs.extend(edges(second).map(|edge| [first[index], nearest_on(edge, first[index])]));
        pairs.extend(edges(first).map(|edge| [nearest_on(edge, second[index]), second[index]]));
    }
    let length = |[from, to]: &[Vec2; 2]| from.distance(*to);
    let least = pairs.iter().map(length).fold(f32::MAX, f32::min);
    pairs.retain(|pair| length(pair) <= least + TIE_TOLERANCE);
    // The ties lie along a line, so the middle of their bounds is on it.
    [0, 1].map(|side| {
        let points = pairs.iter().map(|pair| pair[side]);
        let min = points.clone().fold(Vec2::MAX, Vec2::min);
        min.midpoint(points.fold(Vec2::MIN, Vec2::max))
    })
}

fn nearest_on([start, end]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    start + along * share.clamp(0.0, 1.0)
}
