//! Gravity fields. Each has a volume, a priority and a direction; the feel gives the strength.

use crate::collision::PlanetCollider;
use apsis_movement::{Cuboid, GravityDirection};
use glam::Vec3;
use std::ops::Range;

#[derive(Clone)]
pub struct GravityField {
    pub volume: FieldVolume,
    /// Where volumes overlap, the highest priority wins, and among equals the nearest.
    pub priority: u32,
    pub direction: GravityDirection,
}

#[derive(Clone)]
pub enum FieldVolume {
    /// Everywhere. It is as near as the planet's ground or sea.
    AroundPlanet(PlanetCollider),
    /// Inside a box. It is as near as its middle.
    Box(Cuboid),
    /// The same, inside the ellipsoid that fills a box.
    Ellipsoid(Cuboid),
    /// Inside the cylinder that fills a box along its Y. It is as near as its axis.
    Cylinder(Cuboid),
}

/// Metres by which a zone reaches past its sides, so that it holds on a floor that it ends at.
const ZONE_MARGIN: f32 = 0.01;

/// A point along a box's axes, on a scale that puts its faces at -1 and 1.
fn in_unit_cube(cuboid: &Cuboid, point: Vec3) -> Vec3 {
    cuboid.to_local(point) / (cuboid.half_extents + ZONE_MARGIN)
}

impl GravityField {
    pub(crate) const PLANET_PRIORITY: u32 = 0;

    pub(crate) fn of_planet(planet: &PlanetCollider) -> Self {
        Self {
            volume: FieldVolume::AroundPlanet(planet.clone()),
            priority: Self::PLANET_PRIORITY,
            direction: GravityDirection::Radial {
                center: planet.center,
            },
        }
    }

    /// How near it is to a point in its volume, if that is under `limit`.
    fn distance_under(&self, point: Vec3, limit: f32) -> Option<f32> {
        let distance = match &self.volume {
            // A far planet's ground need not be worked out.
            FieldVolume::AroundPlanet(planet)
                if point.distance(planet.center) - planet.outer_radius() >= limit =>
            {
                return None;
            }
            FieldVolume::AroundPlanet(planet) => planet.clearance(point),
            FieldVolume::Box(cuboid) => {
                if in_unit_cube(cuboid, point).abs().max_element() > 1.0 {
                    return None;
                }
                point.distance(cuboid.center)
            }
            FieldVolume::Ellipsoid(cuboid) => {
                if in_unit_cube(cuboid, point).length() > 1.0 {
                    return None;
                }
                point.distance(cuboid.center)
            }
            FieldVolume::Cylinder(cuboid) => {
                let unit = in_unit_cube(cuboid, point);
                if unit.y.abs() > 1.0 || unit.with_y(0.0).length() > 1.0 {
                    return None;
                }
                cuboid.to_local(point).with_y(0.0).length()
            }
        };
        (distance < limit).then_some(distance)
    }
}

/// The index of the field that holds at a point, among those in `candidates`. To take over from the
/// `current` one, another of its priority has to be nearer by `hysteresis` metres.
pub(crate) fn field_at(
    fields: &[GravityField],
    candidates: Range<usize>,
    point: Vec3,
    current: Option<usize>,
    hysteresis: f32,
) -> Option<usize> {
    if let [
        GravityField {
            volume: FieldVolume::AroundPlanet(_),
            ..
        },
    ] = &fields[candidates.clone()]
    {
        return Some(candidates.start);
    }
    let mut best = None;
    let mut best_distance = f32::INFINITY;
    if let Some(index) = current
        && candidates.contains(&index)
        && let Some(distance) = fields[index].distance_under(point, f32::INFINITY)
    {
        best = Some(index);
        best_distance = distance - hysteresis;
    }
    for index in candidates.filter(|index| Some(*index) != current) {
        let field = &fields[index];
        let limit = match best.map(|best| fields[best].priority) {
            Some(priority) if priority > field.priority => continue,
            Some(priority) if priority == field.priority => best_distance,
            _ => f32::INFINITY,
        };
        if let Some(distance) = field.distance_under(point, limit) {
            best = Some(index);
            best_distance = distance;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use apsis_planet::{Shape, Terrain};
    use glam::Quat;

    #[test]
    fn the_highest_priority_holds_and_then_the_nearest_surface() {
        let planet = |x: f32| {
            let terrain = Terrain::new(
                &Shape {
                    radius: 10.0,
                    ..Shape::default()
                },
                0.0,
            );
            GravityField::of_planet(&PlanetCollider::bare(Vec3::X * x, terrain.into()))
        };
        let zone = |priority: u32, half: f32| GravityField {
            volume: FieldVolume::Box(Cuboid {
                center: Vec3::X * 100.0,
                rotation: Quat::IDENTITY,
                half_extents: Vec3::splat(half),
            }),
            priority,
            direction: GravityDirection::Uniform { up: Vec3::Z },
        };
        let fields = [planet(0.0), planet(40.0), zone(2, 1.0), zone(1, 5.0)];
        let at = |x: f32, current| field_at(&fields, 0..4, Vec3::X * x, current, 1.0);
        assert_eq!(
            [19.0, 21.0, 94.0, 96.0, 100.0].map(|x| at(x, None)),
            [0, 1, 1, 3, 2].map(Some)
        );
        assert_eq!([20.4, 20.6].map(|x| at(x, Some(0))), [Some(0), Some(1)]);
        assert_eq!(
            [100.0, 103.0, 106.0].map(|x| at(x, Some(3))),
            [2, 3, 1].map(Some)
        );
        assert_eq!(field_at(&fields, 2..4, Vec3::ZERO, Some(0), 1.0), None);
    }
}
