//! Traces a planet's rivers: the drawn ones, and then those that the rain gathers.

use super::lakes::{fill_sink, find_lakes, sink_level};
use super::landscape::Landscape;
use super::river::{River, RiverMouth, RiverPoint};
use crate::globe::{Bounds, direction_of, lerp};
use crate::ground_path::GroundPath;
use crate::samples::Samples;
use crate::sculpt::rounded;
use glam::Vec3;
use std::collections::BTreeSet;

/// The share of the planet whose rain starts a river, with the fewest rivers and with the most.
const SOURCE_SHARES: [f32; 2] = [0.004, 0.0002];
/// The same as a share of the largest catchment, which holds on a planet of small islands.
const SOURCE_SHARES_OF_LARGEST: [f32; 2] = [0.25, 0.04];
/// A river's width grows with this power of its discharge, to so many times its source's.
const WIDTH_EXPONENT: f32 = 0.4;
const MAX_WIDENING: f32 = 4.0;
/// The share of its width that a drawn river has at its source.
const DRAWN_SOURCE_WIDTH: f32 = 0.3;
/// A stream shorter than this many half widths is left out.
const MIN_LENGTH: f32 = 9.0;
/// With no sea, a river widens this many times at its end, which makes a lake even on a level plain.
const END_LAKE_WIDENING: f32 = 1.6;
/// A stream joins a river when it comes within this many least half widths of its bank.
const JOINING_DISTANCE: f32 = 2.0;
/// The greatest half width of a drawn river, as a share of the planet's radius.
const MAX_DRAWN_HALF_WIDTH: f32 = 0.12;
const NO_RIVER: u32 = u32::MAX;

pub(super) struct RiverNetwork<'a> {
    landscape: &'a Landscape,
    planet_radius: f32,
    /// The half width of a river at its source, in metres.
    half_width: f32,
    /// The discharge that starts a river.
    threshold: f32,
    sites: Vec<Bounds>,
    /// The index of the river that runs through each cell.
    occupants: Vec<u32>,
    rivers: Vec<River>,
}

impl<'a> RiverNetwork<'a> {
    /// The landscape must have been routed. `amount` runs from 0 to 1.
    pub fn new(
        landscape: &'a Landscape,
        planet_radius: f32,
        half_width: f32,
        amount: f32,
        sites: Vec<Bounds>,
    ) -> Self {
        let drainage = &landscape.drainage;
        let discharges = drainage
            .order
            .iter()
            .map(|&cell| drainage.discharge[cell as usize]);
        let largest = discharges.fold(1.0, f32::max);
        let between = |[few, many]: [f32; 2]| few * libm::powf(many / few, amount);
        let threshold = (between(SOURCE_SHARES) * landscape.grid.len() as f32)
            .min(between(SOURCE_SHARES_OF_LARGEST) * largest);
        Self {
            landscape,
            planet_radius,
            half_width,
            threshold: if amount > 0.0 { threshold } else { f32::MAX },
            sites,
            occupants: vec![NO_RIVER; landscape.grid.len()],
            rivers: Vec::new(),
        }
    }

    fn spacing(&self) -> f32 {
        self.half_width / self.planet_radius
    }

    /// Follows a path from its higher end until it meets water, and then the ground.
    pub fn add_drawn(&mut self, path: &GroundPath) {
        let Landscape {
            grid,
            heights,
            drainage,
            ..
        } = self.landscape;
        let mut directions: Vec<Vec3> = path.points.iter().copied().map(direction_of).collect();
        let (Some(&first), Some(&last)) = (directions.first(), directions.last()) else {
            return;
        };
        if heights[grid.cell_at(first)] < heights[grid.cell_at(last)] {
            directions.reverse();
        }
        let points = rounded(&directions)
            .into_iter()
            .map(|direction| RiverPoint::new(direction, 0.0));
        let mut river = River {
            points: points.collect(),
            mouth: RiverMouth::Sea,
        };
        river.resample(self.spacing());

        let is_sea = |point: &RiverPoint| {
            self.landscape.has_sea && drainage.is_outlet(grid.cell_at(point.direction))
        };
        let is_taken = |point: &RiverPoint| {
            is_sea(point) || self.occupants[grid.cell_at(point.direction)] != NO_RIVER
        };
        let Some(source) = river.points.iter().position(|point| !is_taken(point)) else {
            return;
        };
        river.points.drain(..source);
        if let Some(end) = river.points.iter().position(is_taken) {
            river.points.truncate(end + 1);
        }
        let end = grid.cell_at(river.points[river.points.len() - 1].direction);
        self.run_downhill(&mut river, end);
        river.smooth(2);
        let widest = (path.width / 2.0).min(MAX_DRAWN_HALF_WIDTH * self.planet_radius);
        river.resample(
            self.spacing()
                .max(DRAWN_SOURCE_WIDTH * widest / self.planet_radius),
        );
        let last = (river.points.len() - 1) as f32;
        for (index, point) in river.points.iter_mut().enumerate() {
            let share = lerp(DRAWN_SOURCE_WIDTH, 1.0, index as f32 / last);
            point.half_width = (widest * share).max(self.half_width);
        }
        self.add(river);
    }

    /// For each cell, the radius of its lake or 0. Call it before the gathered rivers are added: a
    /// drawn river drains the hollows that it crosses.
    pub fn lakes(&self) -> Vec<f32> {
        let is_barred =
            |cell: usize| self.occupants[cell] != NO_RIVER || self.landscape.exposure[cell] == 0.0;
        find_lakes(self.landscape, self.threshold, self.half_width, is_barred)
    }

    /// Adds a river from each source, the longest first, so that shorter ones join it.
    pub fn add_gathered(&mut self) {
        let drainage = &self.landscape.drainage;
        let mut lengths = vec![0_u32; drainage.receivers.len()];
        let mut is_source = vec![false; lengths.len()];
        for &cell in drainage.order.iter().rev() {
            let cell = cell as usize;
            let receiver = drainage.receivers[cell] as usize;
            lengths[cell] = lengths[receiver] + 1;
            if drainage.discharge[cell] >= self.threshold {
                is_source[cell] = true;
                is_source[receiver] = false;
            }
        }
        let mut sources: Vec<usize> = (0..lengths.len()).filter(|&cell| is_source[cell]).collect();
        sources.sort_by_key(|&cell| std::cmp::Reverse(lengths[cell]));
        for source in sources {
            let mut river = River {
                points: vec![self.point_at(source)],
                mouth: RiverMouth::Sea,
            };
            self.run_downhill(&mut river, source);
            if river.length() >= MIN_LENGTH * self.spacing() {
                river.smooth(self.landscape.grid.cells / 32);
                river.resample(self.spacing());
                self.add(river);
            }
        }
    }

    fn point_at(&self, cell: usize) -> RiverPoint {
        let discharge = self.landscape.drainage.discharge[cell];
        let widening =
            libm::powf(discharge / self.threshold, WIDTH_EXPONENT).clamp(1.0, MAX_WIDENING);
        RiverPoint::new(
            self.landscape.grid.direction(cell),
            self.half_width * widening,
        )
    }

    /// Extends a river from a cell to the base level or to another river.
    fn run_downhill(&self, river: &mut River, mut cell: usize) {
        let drainage = &self.landscape.drainage;
        while self.occupants[cell] == NO_RIVER && !drainage.is_outlet(cell) {
            cell = drainage.receivers[cell] as usize;
            let mut point = self.point_at(cell);
            point.half_width = point
                .half_width
                .max(river.points[river.points.len() - 1].half_width);
            river.points.push(point);
        }
        if self.occupants[cell] != NO_RIVER {
            let other = self.occupants[cell] as usize;
            let end = river.points[river.points.len() - 1];
            let direction = nearest_point(&self.rivers[other], end.direction).direction;
            river.points.push(RiverPoint { direction, ..end });
            river.mouth = RiverMouth::River(other);
        } else if !self.landscape.has_sea {
            river.mouth = RiverMouth::Lake;
        }
    }

    fn add(&mut self, mut river: River) {
        if river.mouth == RiverMouth::Lake {
            let last = river.points.len() - 1;
            river.points[last].half_width *= END_LAKE_WIDENING;
        }
        river.avoid(&self.sites, self.planet_radius, self.spacing());
        for point in &river.points {
            let reach =
                (point.half_width + JOINING_DISTANCE * self.half_width) / self.planet_radius;
            for cell in self.cells_within(point.direction, reach) {
                if self.occupants[cell] == NO_RIVER {
                    self.occupants[cell] = self.rivers.len() as u32;
                }
            }
        }
        self.rivers.push(river);
    }

    /// At least a cell and its neighbours, so that no stream crosses a river between two cells.
    fn cells_within(&self, center: Vec3, reach: f32) -> BTreeSet<usize> {
        let grid = &self.landscape.grid;
        let first = grid.cell_at(center);
        let mut cells = BTreeSet::from(grid.neighbours(first));
        let mut frontier = Vec::from(grid.neighbours(first));
        while let Some(cell) = frontier.pop() {
            for neighbour in grid.neighbours(cell) {
                let is_within =
                    || neighbour == first || grid.direction(neighbour).distance(center) <= reach;
                if !cells.contains(&neighbour) && is_within() {
                    cells.insert(neighbour);
                    frontier.push(neighbour);
                }
            }
        }
        cells
    }

    /// With no sea, adds the lakes that the rivers end in.
    pub fn fill_sinks(&self, lakes: &mut [f32]) {
        for river in self
            .rivers
            .iter()
            .filter(|river| river.mouth == RiverMouth::Lake)
        {
            let end = self
                .landscape
                .grid
                .cell_at(river.points[river.points.len() - 1].direction);
            fill_sink(self.landscape, end, self.half_width, lakes);
        }
        self.landscape.grid.fill_ghosts(lakes);
    }

    /// `sample` gives the eroded ground with its lakes.
    pub fn finish(mut self, sample: &dyn Fn(Vec<Vec3>) -> Samples) -> Vec<River> {
        for index in 0..self.rivers.len() {
            let river = &self.rivers[index];
            let end = river.points[river.points.len() - 1].direction;
            let (level, half_width) = match river.mouth {
                RiverMouth::Sea => (self.landscape.base_level, 0.0),
                RiverMouth::Lake => (
                    sink_level(self.landscape, self.half_width),
                    river.points[river.points.len() - 1].half_width,
                ),
                RiverMouth::River(other) => {
                    let confluence = nearest_point(&self.rivers[other], end);
                    (confluence.level, confluence.half_width)
                }
            };
            self.rivers[index].set_levels(level, half_width / self.planet_radius, sample);
        }
        self.rivers
    }
}

fn nearest_point(river: &River, direction: Vec3) -> RiverPoint {
    let distance = |point: &&RiverPoint| point.direction.distance_squared(direction);
    let nearest = river
        .points
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    *nearest.unwrap_or(&river.points[0])
}
