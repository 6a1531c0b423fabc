//! The graph's fine grain: spots a stride apart on a planet or on a level's boxes, and the ways between them.
//!
//! Neighbours on ground that is not too steep are joined by walking. Regions that this leaves apart
//! are joined where a jump or a drop, run through `move_body`, gets from one to the other.

use super::{Stop, Trip};
use crate::{Button, Cuboid, Feel, Level, Solid};
use apsis_planet::spread_directions;
use glam::{IVec3, Quat, Vec3};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

const MOST_SPOTS: f32 = 30_000.0;
/// Jumps that are tried out of each region, toward each other one.
const TRIES: usize = 5;
/// The longest jump or slide, in ticks.
const LONGEST: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    pub to: u32,
    pub jump: bool,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub point: Vec3,
    /// The sine of its slope.
    pub steepness: f32,
    pub wet: bool,
    /// Spots that can be walked between share one. Ground that is too steep has none.
    pub region: Option<u32>,
    pub ways: Vec<Way>,
}

pub struct Ground {
    pub spots: Vec<Standing>,
    /// Metres between neighbours.
    pub spacing: f32,
    /// The spots, by the cube of two spacings that each is in.
    cubes: Vec<([i32; 3], u32)>,
}

/// How a spot lies from a start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    TooSteep,
    Unreachable,
    /// It can be reached, and left again.
    Open,
    /// It can be reached, and there is no way back.
    Pit,
}

impl Ground {
    /// Of a planet, or with none, of the tops of the boxes that stand still. They are `spacing` apart, or more where there would be too many.
    pub fn new(
        level: &Level,
        planet: Option<usize>,
        feel: &Feel,
        spacing: f32,
        stop: Stop,
    ) -> Self {
        let (spacing, spots) = planet.map_or_else(
            || on_boxes(level, feel, spacing),
            |planet| on_planet(level, planet, feel, spacing),
        );
        let mut ground = Self {
            cubes: Vec::new(),
            spots,
            spacing,
        };
        ground.cubes = (0..)
            .zip(&ground.spots)
            .map(|(index, spot)| (ground.cube(spot.point).to_array(), index))
            .collect();
        ground.cubes.sort_unstable();
        ground.join_by_walking(level, planet, feel);
        ground.join_by_jumping(level, feel, stop);
        ground
    }

    fn cube(&self, point: Vec3) -> IVec3 {
        (point / (2.0 * self.spacing)).floor().as_ivec3()
    }

    /// Every spot within `reach`.
    pub fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = u32> {
        let low = self.cube(point - reach);
        let high = self.cube(point + reach);
        let rows = (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| (x, y)));
        let in_row = move |(x, y): (i32, i32)| {
            let first = self
                .cubes
                .partition_point(|(cube, _)| *cube < [x, y, low.z]);
            self.cubes[first..]
                .iter()
                .take_while(move |(cube, _)| *cube <= [x, y, high.z])
                .map(|(_, index)| *index)
        };
        rows.flat_map(in_row)
            .filter(move |index| self.point(*index).distance_squared(point) <= reach * reach)
    }

    pub fn point(&self, spot: u32) -> Vec3 {
        self.spots[spot as usize].point
    }

    /// The nearest spot that can be stood on, if one is within a few spacings.
    pub fn nearest(&self, point: Vec3) -> Option<u32> {
        [1.0, 4.0].into_iter().find_map(|reach| {
            let level = self
                .near(point, reach * self.spacing)
                .filter(|index| self.spots[*index as usize].region.is_some());
            level.min_by(|a, b| {
                self.point(*a)
                    .distance_squared(point)
                    .total_cmp(&self.point(*b).distance_squared(point))
            })
        })
    }

    fn join_by_walking(&mut self, level: &Level, planet: Option<usize>, feel: &Feel) {
        let steepest = libm::sinf(feel.run.max_slope.min(80.0).to_radians());
        let is_clear = |from: Vec3, to: Vec3| match planet.map(|planet| &level.planets()[planet]) {
            Some(globe) => [0.25, 0.5, 0.75]
                .into_iter()
                .all(|share| slope_under(level, globe, from.lerp(to, share), feel).0 <= steepest),
            None => {
                let (way, length) = (to - from).normalize_and_length();
                let knee = level.up(from) * (feel.run.step_up + 0.15);
                let side = way.cross(knee).normalize_or_zero() * feel.body.radius * 0.9;
                let floor = level.cast_ray(
                    from.midpoint(to) + knee,
                    -knee.normalize(),
                    2.0 * knee.length(),
                    0.0,
                );
                floor.is_some()
                    && [side, -side].into_iter().all(|side| {
                        level
                            .cast_ray(from + knee + side, way, length, 0.0)
                            .is_none()
                    })
            }
        };
        for index in 0..self.spots.len() as u32 {
            let from = self.point(index);
            let level_with = |other: &u32| {
                *other > index
                    && [index, *other]
                        .iter()
                        .all(|spot| self.spots[*spot as usize].steepness <= steepest)
            };
            let is_gentle = |other: &u32| {
                (self.point(*other) - from)
                    .normalize_or_zero()
                    .dot(level.up(from))
                    .abs()
                    <= steepest
            };
            let joined: Vec<_> = self
                .near(from, 1.55 * self.spacing)
                .filter(level_with)
                .filter(is_gentle)
                .filter(|other| is_clear(from, self.point(*other)))
                .collect();
            for other in joined {
                self.spots[index as usize].ways.push(Way {
                    to: other,
                    jump: false,
                });
                self.spots[other as usize].ways.push(Way {
                    to: index,
                    jump: false,
                });
            }
        }
        for first in 0..self.spots.len() as u32 {
            let mut open = vec![first];
            while let Some(spot) = open.pop().map(|index| &mut self.spots[index as usize]) {
                if spot.region.is_none() && spot.steepness <= steepest {
                    spot.region = Some(first);
                    open.extend(spot.ways.iter().map(|way| way.to));
                }
            }
        }
    }

    fn join_by_jumping(&mut self, level: &Level, feel: &Feel, stop: Stop) {
        // From each spot at the edge of a region, toward each other region in sight, or down a slope (which has none).
        let mut leads: BTreeMap<_, Vec<(f32, u32, u32)>> = BTreeMap::new();
        for (index, spot) in (0..)
            .zip(&self.spots)
            .filter(|(_, spot)| spot.ways.len() < 6)
        {
            let Some(region) = spot.region else { continue };
            let mut best = BTreeMap::new();
            for other in self.near(spot.point, 3.0 * self.spacing + 1.0) {
                let there = &self.spots[other as usize];
                let up = level.up(spot.point);
                let cost =
                    there.point.distance(spot.point) + 1.5 * (there.point - spot.point).dot(up);
                if there.region != spot.region
                    && best
                        .get(&there.region)
                        .is_none_or(|(least, _)| cost < *least)
                {
                    best.insert(there.region, (cost, other));
                }
            }
            for (there, (cost, other)) in best {
                leads
                    .entry((region, there))
                    .or_default()
                    .push((cost, index, other));
            }
        }
        for ((region, wanted), mut leads) in leads.into_iter().take_while(|_| !stop()) {
            leads.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, from, toward) in leads.into_iter().take(TRIES) {
                let landing = self
                    .leap(level, feel, from, toward)
                    .filter(|to| self.spots[*to as usize].region != Some(region));
                self.spots[from as usize]
                    .ways
                    .extend(landing.map(|to| Way { to, jump: true }));
                if landing.is_some_and(|to| {
                    wanted.is_none_or(|wanted| self.spots[to as usize].region == Some(wanted))
                }) {
                    break;
                }
            }
        }
    }

    /// Where a held jump from a stand, steered toward a spot, ends.
    fn leap(&self, level: &Level, feel: &Feel, from: u32, toward: u32) -> Option<u32> {
        let start = self.point(from);
        let aim = self.point(toward);
        let mut trip = Trip::new(level.place(feel, start, aim - start, 0), 0);
        let sliding = self.spots[toward as usize].region.is_none();
        for age in 0..LONGEST {
            let way = if sliding {
                (aim - start).reject_from_normalized(trip.body.up)
            } else {
                trip.way_to(level, aim)
            };
            let again = age == 0
                || trip.body.speed < 0.0 && trip.body.air_jumps_used < feel.assist.air_jumps;
            trip.step(
                level,
                feel,
                trip.steer(feel, way * 5.0, Vec3::ZERO)
                    .holding(Button::Jump, again),
            )?;
            if age > 2 && trip.body.is_grounded() {
                return self
                    .nearest(trip.body.feet)
                    .filter(|spot| self.point(*spot).distance(trip.body.feet) < self.spacing);
            }
        }
        None
    }

    /// For each spot, how it lies from `start`.
    pub fn access(&self, start: Vec3) -> Vec<Access> {
        let region = |spot: u32| self.spots[spot as usize].region;
        let jumps = self.spots.iter().flat_map(|spot| {
            spot.ways
                .iter()
                .filter(|way| way.jump)
                .map(|way| [spot.region, region(way.to)])
        });
        let jumps: Vec<_> = jumps.collect();
        let [reached, returning] = [0, 1].map(|from| {
            let mut seen = std::collections::BTreeSet::from([self.nearest(start).and_then(region)]);
            loop {
                let more: Vec<_> = jumps
                    .iter()
                    .filter(|ends| seen.contains(&ends[from]) && !seen.contains(&ends[1 - from]))
                    .collect();
                if more.is_empty() {
                    break seen;
                }
                seen.extend(more.into_iter().map(|ends| ends[1 - from]));
            }
        });
        let of = |spot: &Standing| match spot.region {
            None => Access::TooSteep,
            region if !reached.contains(&region) => Access::Unreachable,
            region if returning.contains(&region) => Access::Open,
            _ => Access::Pit,
        };
        self.spots.iter().map(of).collect()
    }

    /// Up to `count` seeded places, `apart` metres from each other and from those in `clear_of`, that can be reached from
    /// `start` and left again. They are dry and gentle; a planet with no such ground gives places in the sea, and one
    /// that is too small gives fewer.
    pub fn spawn_points(
        &self,
        start: Vec3,
        count: usize,
        apart: f32,
        clear_of: &[(Vec3, f32)],
        seed: u64,
    ) -> Vec<Vec3> {
        let open = self
            .spots
            .iter()
            .enumerate()
            .zip(self.access(start))
            .filter(|(_, access)| *access == Access::Open)
            .map(|(spot, _)| spot);
        let (good, poor): (Vec<_>, Vec<_>) =
            open.partition(|(_, spot)| !spot.wet && spot.steepness < 0.45 && spot.ways.len() >= 5);
        let mut spots = if good.is_empty() { poor } else { good };
        let mut points = Vec::new();
        let mut crowded = vec![false; self.spots.len()];
        fastrand::Rng::with_seed(seed).shuffle(&mut spots);
        for (index, Standing { point, .. }) in spots {
            if points.len() < count
                && !crowded[index]
                && clear_of
                    .iter()
                    .all(|(center, radius)| center.distance(*point) > *radius)
            {
                for near in self.near(*point, apart) {
                    crowded[near as usize] = true;
                }
                points.push(*point);
            }
        }
        points
    }

    /// The ways from one spot to another, in order. With no path, those to the nearest spot that was found.
    pub fn path(&self, from: u32, to: u32) -> Vec<Way> {
        let left = |spot: u32| (self.point(spot).distance(self.point(to)) * 130.0) as u32;
        let mut came: Vec<Option<(u32, bool)>> = vec![None; self.spots.len()];
        let mut open = BinaryHeap::from([Reverse((0, 0, from, from, false))]);
        let mut best = from;
        while let Some(Reverse((_, gone, spot, before, jump))) = open.pop().filter(|_| best != to) {
            if came[spot as usize].is_some() {
                continue;
            }
            came[spot as usize] = Some((before, jump));
            best = if left(spot) < left(best) { spot } else { best };
            for way in self.spots[spot as usize]
                .ways
                .iter()
                .filter(|way| came[way.to as usize].is_none())
            {
                let there = &self.spots[way.to as usize];
                // It keeps off edges and out of the water where that costs little.
                let effort = 100.0
                    + if there.wet { 60.0 } else { 0.0 }
                    + if there.ways.len() < 5 || way.jump {
                        80.0
                    } else {
                        0.0
                    };
                let gone = gone + (there.point.distance(self.point(spot)) * effort) as u32;
                open.push(Reverse((gone + left(way.to), gone, way.to, spot, way.jump)));
            }
        }
        let back = std::iter::successors(Some(best), |spot| {
            came[*spot as usize].map(|(before, _)| before)
        })
        .take_while(|spot| *spot != from);
        let mut ways: Vec<_> = back
            .map(|to| Way {
                to,
                jump: came[to as usize].is_some_and(|(_, jump)| jump),
            })
            .collect();
        ways.reverse();
        ways
    }
}

/// The sine of the slope under a point, and whether it is wet there. A swimmer finds the sea level, and ground with
/// a box in the way counts as a wall.
fn slope_under(level: &Level, globe: &crate::Globe, point: Vec3, feel: &Feel) -> (f32, bool) {
    let (radius, normal) = globe.terrain.ground(point - globe.center);
    let up = globe.up_at(point);
    let afloat = radius < globe.sea - feel.body.draft();
    let head = globe.center + up * (radius + feel.body.full_height());
    let is_in_the_way = |solid: Solid| {
        let pose = level
            .cuboid(solid, 0.0)
            .filter(|_| level.top_speed(solid) == 0.0 && level.triangles(solid).is_none());
        pose.is_some_and(|pose| {
            (pose.to_local(head).abs() - pose.half).max_element() < feel.body.radius
        })
    };
    let near = level.solids_near(
        &Cuboid {
            center: head,
            rotation: Quat::IDENTITY,
            half: Vec3::ZERO,
        },
        feel.body.radius,
    );
    let steepness = if afloat {
        0.0
    } else {
        normal.cross(up).length()
    };
    (
        if near.into_iter().any(is_in_the_way) {
            1.0
        } else {
            steepness
        },
        radius < globe.sea + 0.1,
    )
}

fn on_planet(level: &Level, planet: usize, feel: &Feel, spacing: f32) -> (f32, Vec<Standing>) {
    let globe = &level.planets()[planet];
    let area = 4.0
        * std::f32::consts::PI
        * globe.terrain.flooding(0.5).max(globe.sea)
        * globe.terrain.flooding(0.5).max(globe.sea);
    let count = (area / (spacing * spacing)).clamp(50.0, MOST_SPOTS);
    let spot = |direction: Vec3| {
        let (steepness, wet) = slope_under(level, globe, globe.center + direction, feel);
        Standing {
            point: globe.footing(globe.center + direction, feel.body.draft()),
            steepness,
            wet,
            region: None,
            ways: Vec::new(),
        }
    };
    (
        (area / count).sqrt(),
        spread_directions(count as u32).map(spot).collect(),
    )
}

fn on_boxes(level: &Level, feel: &Feel, spacing: f32) -> (f32, Vec<Standing>) {
    let is_floor = |solid: Solid| {
        level.top_speed(solid) == 0.0
            && !matches!(solid, Solid::Block(index) if level.layout().blocks[index].scenery)
    };
    let tops: Vec<_> = level
        .cuboids(0.0)
        .filter(|(solid, _)| is_floor(*solid))
        .map(|(_, pose)| (pose, super::patch::top_of(level, &pose)))
        .collect();
    let area: f32 = tops
        .iter()
        .map(|(pose, (axis, _))| 4.0 * pose.half.element_product() / pose.half[*axis])
        .sum();
    let spacing = spacing.max((area / MOST_SPOTS).sqrt());
    let mut spots = Vec::new();
    for (pose, (axis, sign)) in tops {
        let sides = [(axis + 1) % 3, (axis + 2) % 3];
        let [columns, rows] =
            sides.map(|side| (2.0 * pose.half[side] / spacing).ceil().clamp(1.0, 1000.0) as u32);
        for cell in 0..columns * rows {
            let mut share = Vec3::splat(sign);
            [share[sides[0]], share[sides[1]]] =
                [(cell % columns, columns), (cell / columns, rows)]
                    .map(|(place, count)| (2 * place + 1) as f32 / count as f32 - 1.0);
            let point = pose.to_world(share * pose.half);
            let body = level.place(feel, point, Vec3::X, 0);
            if let Some(floor) = body
                .ground
                .filter(|_| body.feet.distance(point) < 0.6 * feel.body.radius)
            {
                spots.push(Standing {
                    point: body.feet,
                    steepness: floor.normal.cross(body.up).length(),
                    wet: false,
                    region: None,
                    ways: Vec::new(),
                });
            }
        }
    }
    (spacing, spots)
}
