//! Weathers a planet once, and then lays the result on any ground that is sampled.

use super::channels::{Channels, Riverside};
use super::cube_grid::CubeGrid;
use super::lakes::{fill_lakes, lake_bounds};
use super::landscape::{Landscape, keep_dry};
use super::moisture::WaterDistances;
use super::river::River;
use super::river_network::RiverNetwork;
use crate::erosion::Erosion;
use crate::globe::{Bounds, chord, direction_of, ring};
use crate::ground_path::GroundPath;
use crate::samples::Samples;
use crate::shape::Shape;
use crate::stamp::{Stamp, StampKind};
use glam::Vec3;
use std::f32::consts::FRAC_PI_2;

/// Each grid's cells along a face's edge, and the least resolution of a planet that uses it. The
/// first carves the large valleys, and each later one only adds detail to them.
const GRIDS: [(usize, u32); 3] = [(64, 0), (128, 81), (256, 193)];
/// Each grid runs this share of the steps of the one before.
const STEP_DIVISOR: u32 = 2;
/// A river's least half width: a share of the planet's radius, and enough cells to show in the mesh.
const RIVER_HALF_WIDTH: f32 = 0.008;
const RIVER_HALF_WIDTH_IN_CELLS: f32 = 0.95;
const MAX_RIVER_HALF_WIDTH: f32 = 0.04;

/// What decides the weathering, besides the ground beneath it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WeatheringRecipe {
    erosion: Erosion,
    drawn_rivers: Vec<GroundPath>,
    stamps: Vec<Stamp>,
    planet_radius: f32,
    sea_radius: f32,
    grids: usize,
    river_half_width: f32,
}

impl WeatheringRecipe {
    pub fn new(shape: &Shape, sea_radius: f32) -> Self {
        let cell = FRAC_PI_2 / (shape.resolution.max(2) - 1) as f32;
        let half_width =
            (RIVER_HALF_WIDTH_IN_CELLS * cell).clamp(RIVER_HALF_WIDTH, MAX_RIVER_HALF_WIDTH);
        let mut grids = 1;
        if shape.erosion.steps > 0 || shape.has_rivers() {
            grids = GRIDS
                .iter()
                .filter(|(_, least)| shape.resolution >= *least)
                .count();
        }
        Self {
            erosion: shape.erosion.clone(),
            drawn_rivers: shape.drawn_rivers().cloned().collect(),
            stamps: shape.stamps.clone(),
            planet_radius: shape.radius,
            sea_radius,
            grids,
            river_half_width: half_width * shape.radius,
        }
    }

    fn erode(&self, sample: &dyn Fn(Vec<Vec3>) -> Samples) -> Landscape {
        let on_grid =
            |cells: usize| Landscape::new(cells, self.planet_radius, self.sea_radius, sample);
        let mut steps = self.erosion.steps;
        if steps == 0 {
            return on_grid(GRIDS[self.grids - 1].0);
        }
        let mut landscape = on_grid(GRIDS[0].0);
        for (level, (cells, _)) in GRIDS[..self.grids].iter().enumerate() {
            if level > 0 {
                let coarser = std::mem::replace(&mut landscape, on_grid(*cells));
                landscape.inherit(&coarser);
                steps = steps.div_ceil(STEP_DIVISOR);
            }
            for _ in 0..steps {
                landscape.step(self.erosion.slump);
            }
        }
        landscape
    }

    /// The bounds of the stamps of one kind.
    fn stamp_bounds(&self, kind: StampKind) -> impl Iterator<Item = Bounds> {
        self.stamps
            .iter()
            .filter(move |stamp| stamp.kind == kind)
            .map(|stamp| Bounds {
                center: direction_of(stamp.at),
                radius: chord(stamp.radius, self.planet_radius),
            })
    }
}

/// What erosion and lakes do to the ground, on the finest grid.
#[derive(Debug)]
struct Relief {
    grid: CubeGrid,
    cell_size: f32,
    base_level: f32,
    /// Metres, for each cell. It is empty with no erosion.
    change: Vec<f32>,
    /// Radii or 0, for each cell.
    lakes: Vec<f32>,
    /// Round the lakes' cells in each block of the grid that has any.
    lake_bounds: Vec<Bounds>,
}

impl Relief {
    fn erode(&self, samples: &mut Samples) {
        if self.change.is_empty() {
            return;
        }
        for (index, radius) in samples.radii.iter_mut().enumerate() {
            let exposure = 1.0 - f32::from(samples.surfaces[index].held) / 255.0;
            let change = self
                .grid
                .interpolate(&self.change, samples.directions[index]);
            *radius = keep_dry(*radius, *radius + change * exposure, self.base_level);
        }
    }

    fn fill_lakes(&self, samples: &mut Samples) {
        if self
            .lake_bounds
            .iter()
            .any(|lake| lake.overlaps(&samples.bounds))
        {
            fill_lakes(&self.grid, &self.lakes, self.cell_size, samples);
        }
    }
}

#[derive(Debug)]
pub(crate) struct Weathered {
    pub rivers: Vec<River>,
    relief: Relief,
    channels: Channels,
    distances: WaterDistances,
}

impl Weathered {
    /// `sample` gives the ground before erosion.
    pub fn new(recipe: &WeatheringRecipe, sample: &dyn Fn(Vec<Vec3>) -> Samples) -> Self {
        let mut landscape = recipe.erode(sample);
        landscape.route();
        let mut network = RiverNetwork::new(
            &landscape,
            recipe.planet_radius,
            recipe.river_half_width,
            recipe.erosion.rivers,
            recipe.stamp_bounds(StampKind::Flat).collect(),
        );
        for path in &recipe.drawn_rivers {
            network.add_drawn(path);
        }
        let mut lakes = network.lakes();
        network.add_gathered();
        network.fill_sinks(&mut lakes);

        let grid = &landscape.grid;
        let cells = || grid.rows().flatten();
        let mut fresh_water: Vec<Vec3> = cells()
            .filter(|&cell| lakes[cell] > 0.0)
            .map(|cell| grid.direction(cell))
            .collect();
        let relief = Relief {
            grid: CubeGrid::new(grid.cells),
            cell_size: landscape.cell_size,
            base_level: landscape.base_level,
            change: if recipe.erosion.steps > 0 {
                landscape.change()
            } else {
                Vec::new()
            },
            lake_bounds: lake_bounds(grid, &lakes),
            lakes,
        };
        let rivers = network.finish(&|directions| {
            let mut samples = sample(directions);
            relief.erode(&mut samples);
            relief.fill_lakes(&mut samples);
            samples
        });

        fresh_water.extend(
            rivers
                .iter()
                .flat_map(|river| &river.points)
                .map(|point| point.direction),
        );
        for lake in recipe.stamp_bounds(StampKind::Lake) {
            fresh_water.extend(ring(lake.center, 0.6 * lake.radius, 32));
        }
        let sea = cells().filter(|&cell| landscape.heights[cell] < recipe.sea_radius);
        Self {
            distances: WaterDistances::new(
                sea.map(|cell| grid.direction(cell)),
                fresh_water.into_iter(),
            ),
            channels: Channels::new(&rivers, recipe.planet_radius, recipe.sea_radius),
            rivers,
            relief,
        }
    }

    pub fn erode(&self, samples: &mut Samples) {
        self.relief.erode(samples);
    }

    pub fn cut_valleys(&self, samples: &mut Samples) -> Riverside {
        self.channels.cut_valleys(samples)
    }

    /// Fills the lakes and the rivers.
    pub fn add_water(&self, samples: &mut Samples, riverside: &Riverside) {
        self.relief.fill_lakes(samples);
        self.channels.fill(samples, riverside);
    }

    /// To the sea and to fresh water, on the unit sphere.
    pub fn water_distances(&self, direction: Vec3) -> [f32; 2] {
        self.distances.at(direction)
    }
}
