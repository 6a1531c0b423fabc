//! A planet in its place: its terrain and its water, as something to stand on.

use super::solid_scenery::SolidScenery;
use apsis_movement::{RayIntersection, ShapeQuery};
use apsis_planet::{GOLDEN_ANGLE, GroundPoint, StampKind, Terrain};
use glam::Vec3;
use std::f32::consts::PI;
use std::sync::Arc;

/// Ground is gentle if its normal is this near to up: a slope of about 35 degrees.
const GENTLE_SLOPE_COS: f32 = 0.82;
/// Metres over the sea from which ground is dry.
const DRY_HEIGHT: f32 = 0.1;
/// Metres of gentle ground on each side of the place that a sea throws to.
const SHORE_MARGIN: f32 = 1.5;
/// The points of the spiral along which gentle ground is looked for.
const SPIRAL_POINTS: u32 = 4000;
/// A ray is marched in steps of this share of its altitude, and in at most so many.
const MARCH_SHARE: f32 = 0.4;
const MAX_MARCH_STEPS: u32 = 2000;
const BISECTIONS: u32 = 16;
/// The health that a volcano's lava takes each second.
const LAVA_HARM: f32 = 50.0;
/// Ground is lava from this share of it, out of 255.
const LAVA_SHARE: u8 = 128;
/// Feet within these metres of lava touch it. On a slope a body's feet are a little off the ground.
const LAVA_TOUCH_HEIGHT: f32 = 0.2;

#[derive(Clone)]
pub struct PlanetCollider {
    pub center: Vec3,
    pub terrain: Arc<Terrain>,
    /// 0 if it has no sea.
    pub sea_radius: f32,
    /// `None` if none of its scenery is solid.
    pub(crate) scenery: Option<Arc<SolidScenery>>,
    /// The health that its sea, lakes and rivers take each second.
    pub(crate) water_harm: f32,
    pub(crate) has_volcano: bool,
}

impl PlanetCollider {
    /// With no scenery, and harmless water.
    pub(crate) fn bare(center: Vec3, terrain: Arc<Terrain>) -> Self {
        let mut stamps = terrain.shape().stamps.iter();
        Self {
            has_volcano: stamps.any(|stamp| stamp.kind == StampKind::Volcano),
            water_harm: 0.0,
            center,
            sea_radius: terrain.sea_radius(),
            terrain,
            scenery: None,
        }
    }

    /// No ground or sea is further from its centre.
    #[inline]
    pub fn outer_radius(&self) -> f32 {
        self.terrain.max_radius().max(self.sea_radius)
    }

    /// The same, with its solid scenery.
    #[inline]
    pub(crate) fn solid_radius(&self) -> f32 {
        let scenery = self.scenery.as_ref();
        self.outer_radius()
            .max(scenery.map_or(0.0, |scenery| scenery.outer_radius))
    }

    /// The distance from its centre to the ground below a point.
    fn ground_radius(&self, point: Vec3) -> f32 {
        self.terrain.ground(point - self.center).radius
    }

    /// Metres above the ground.
    pub fn altitude(&self, point: Vec3) -> f32 {
        point.distance(self.center) - self.ground_radius(point)
    }

    /// Metres above the ground or the water, whichever is higher.
    pub(crate) fn clearance(&self, point: Vec3) -> f32 {
        self.altitude(point).min(-self.water_depth(point))
    }

    /// The distance from its centre to the sea, lake or river below a point. Over dry ground it is
    /// less than the ground's.
    #[inline]
    pub fn water_radius(&self, point: Vec3) -> f32 {
        self.terrain.water_radius(point - self.center)
    }

    /// Metres under the surface of its sea, or of a lake or a river; negative over it.
    pub fn water_depth(&self, point: Vec3) -> f32 {
        self.local_water_depth(point - self.center)
    }

    /// The same for a point that is given relative to its centre.
    #[inline]
    pub(crate) fn local_water_depth(&self, point: Vec3) -> f32 {
        let distance = point.length();
        if distance > self.terrain.max_radius() {
            return self.sea_radius - distance;
        }
        self.terrain.water_radius(point) - distance
    }

    pub fn up_at(&self, point: Vec3) -> Vec3 {
        (point - self.center).normalize_or(Vec3::Y)
    }

    /// Where feet come to rest below a point: on the ground, or floating `float_depth` deep.
    pub fn surface_below(&self, point: Vec3, float_depth: f32) -> Vec3 {
        self.center
            + self.up_at(point)
                * self
                    .ground_radius(point)
                    .max(self.water_radius(point) - float_depth)
    }

    /// The point at this altitude over the ground below `point`.
    pub fn at_altitude(&self, point: Vec3, altitude: f32) -> Vec3 {
        self.center + self.up_at(point) * (self.ground_radius(point) + altitude)
    }

    /// Whether anything on it may harm.
    #[inline]
    pub fn has_harm(&self) -> bool {
        self.water_harm > 0.0 || self.has_volcano
    }

    /// The health that its water or its lava takes each second from someone whose feet are at a point.
    #[inline]
    pub fn harm_at(&self, feet: Vec3) -> f32 {
        if !self.has_harm() || feet.distance(self.center) > self.outer_radius() + LAVA_TOUCH_HEIGHT
        {
            return 0.0;
        }
        let is_in_water = self.water_depth(feet) > 0.0;
        let harm = if is_in_water { self.water_harm } else { 0.0 };
        if self.is_on_lava(feet) {
            return harm.max(LAVA_HARM);
        }
        harm
    }

    /// Whether feet at a point touch a volcano's lava.
    #[inline]
    pub fn is_on_lava(&self, feet: Vec3) -> bool {
        self.lava_at(feet - self.center) >= LAVA_SHARE && self.altitude(feet) < LAVA_TOUCH_HEIGHT
    }

    /// Whether someone who came down from a point would be harmed.
    pub fn is_harmful_below(&self, point: Vec3) -> bool {
        /// Metres under the surface that are sure to be in the water, whatever the rounding.
        const DIPPED: f32 = 0.1;
        self.has_harm() && self.harm_at(self.surface_below(point, DIPPED)) > 0.0
    }

    fn lava_at(&self, direction: Vec3) -> u8 {
        if self.has_volcano {
            self.terrain.surface(direction).lava
        } else {
            0
        }
    }

    /// Whether the ground in a direction is dry, harmless and easy to stand on.
    pub fn is_gentle(&self, direction: Vec3) -> bool {
        let GroundPoint { radius, normal } = self.terrain.ground(direction);
        normal.dot(direction) >= GENTLE_SLOPE_COS
            && radius > self.terrain.water_radius(direction) + DRY_HEIGHT
            && self.lava_at(direction) == 0
    }

    /// The nearest gentle ground along a Fibonacci spiral from `point`. If the whole planet is steep
    /// or under the sea, it is the ground or the surface of the sea at `point`.
    pub fn gentle_ground_near(&self, point: Vec3) -> Vec3 {
        self.nearest_ground(point, |direction| self.is_gentle(direction))
            .unwrap_or_else(|| self.surface_below(self.center + self.up_at(point), 0.0))
    }

    /// The same, with dry ground all round it if there is any such, so that it is safe to land on.
    pub(crate) fn shore_near(&self, point: Vec3) -> Vec3 {
        let margin = SHORE_MARGIN / point.distance(self.center).max(SHORE_MARGIN);
        let has_room = |direction: Vec3| {
            let (east, north) = direction.any_orthonormal_pair();
            let sides = [east, north, -east, -north];
            sides
                .map(|side| (direction + side * margin).normalize())
                .into_iter()
                .all(|beside| self.is_gentle(beside))
        };
        self.nearest_ground(point, |direction| {
            self.is_gentle(direction) && has_room(direction)
        })
        .unwrap_or_else(|| self.gentle_ground_near(point))
    }

    /// The ground in the first direction that `is_wanted`, along a Fibonacci spiral from `point`.
    fn nearest_ground(&self, point: Vec3, is_wanted: impl Fn(Vec3) -> bool) -> Option<Vec3> {
        let up = self.up_at(point);
        let (east, north) = up.any_orthonormal_pair();
        let mut spiral = (0..SPIRAL_POINTS).map(|index| {
            let polar = index as f32 / SPIRAL_POINTS as f32 * PI;
            let azimuth = index as f32 * GOLDEN_ANGLE;
            up * libm::cosf(polar)
                + (east * libm::cosf(azimuth) + north * libm::sinf(azimuth)) * libm::sinf(polar)
        });
        let direction = spiral.find(|direction| is_wanted(*direction))?;
        Some(self.surface_below(self.center + direction, 0.0))
    }

    /// Where a ray first meets its ground. It marches in steps shorter than the
    /// altitude, then bisects the step that went under. It can miss a spire thinner than half a cell.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, limit: f32) -> Option<RayIntersection> {
        let [mut near, end] =
            self.ray_within(self.terrain.max_radius(), origin, direction, limit)?;
        let shape = self.terrain.shape();
        let half_cell = 0.5 * shape.radius / shape.resolution as f32;
        let shortest_step = half_cell
            .min(0.5)
            .max((end - near) / MAX_MARCH_STEPS as f32);
        let mut far = near;
        for _ in 0..MAX_MARCH_STEPS + 2 {
            let altitude = self.altitude(origin + direction * far);
            if altitude <= 0.0 {
                return Some(self.bisect(origin, direction, near, far));
            }
            if far >= end {
                break;
            }
            near = far;
            far = (far + (altitude * MARCH_SHARE).max(shortest_step)).min(end);
        }
        None
    }

    /// The distances along a ray between which it is within `radius` of its centre.
    pub(crate) fn ray_within(
        &self,
        radius: f32,
        origin: Vec3,
        direction: Vec3,
        limit: f32,
    ) -> Option<[f32; 2]> {
        let closest = (self.center - origin).dot(direction);
        let half_chord =
            (radius * radius - (origin + direction * closest).distance_squared(self.center)).sqrt();
        let near = (closest - half_chord).max(0.0);
        let far = (closest + half_chord).min(limit);
        (!half_chord.is_nan() && near <= far).then_some([near, far])
    }

    /// The hit between a distance that is over the ground and one that is under it.
    fn bisect(
        &self,
        origin: Vec3,
        direction: Vec3,
        mut over: f32,
        mut under: f32,
    ) -> RayIntersection {
        for _ in 0..BISECTIONS {
            let middle = f32::midpoint(over, under);
            if self.altitude(origin + direction * middle) > 0.0 {
                over = middle;
            } else {
                under = middle;
            }
        }
        let ground = self
            .terrain
            .ground(origin + direction * under - self.center);
        RayIntersection {
            distance: under,
            normal: ground.normal,
        }
    }

    /// The triangles near a capsule, relative to a floating origin. `is_near` culls those of the terrain.
    pub(crate) fn triangles_near(
        &self,
        origin: Vec3,
        query: ShapeQuery,
        is_near: impl Fn([Vec3; 3]) -> bool,
        mut visit: impl FnMut([Vec3; 3]),
    ) {
        let center = self.center - origin;
        let [mut low, mut high] = query.segment.map(|end| end - center);
        if low.length_squared() > high.length_squared() {
            std::mem::swap(&mut low, &mut high);
        }
        let up = low.normalize_or(Vec3::Y);

        // The sea is one level triangle, at the depth at which the body floats.
        let float_radius = self.sea_radius - query.float_depth;
        if self.sea_radius > query.float_depth && low.length() - query.distance < float_radius {
            let (east, north) = up.any_orthonormal_pair();
            let middle = center + up * float_radius;
            let corners = [east * 2.0, north * 2.0 - east, north * -2.0 - east];
            visit(corners.map(|corner| middle + corner * (query.distance + 1.0)));
        }

        // The cone from the centre round the lower end holds an upright capsule whole.
        let lean = high.reject_from_normalized(up).length();
        if low.length() - query.distance - lean > self.terrain.max_radius() {
            return;
        }
        let mut visit_if_near = |corners: [Vec3; 3]| {
            let corners = [
                corners[0] + center,
                corners[1] + center,
                corners[2] + center,
            ];
            if is_near(corners) {
                visit(corners);
            }
        };
        let reach = query.distance + lean;
        self.terrain.triangles_near(low, reach, &mut visit_if_near);
        self.terrain
            .water_triangles_near(low, reach, query.float_depth, &mut visit_if_near);
    }
}
