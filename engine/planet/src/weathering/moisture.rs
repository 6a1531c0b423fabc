//! How far each place is from the sea, and from fresh water.

use super::cube_grid::CubeGrid;
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const CELLS: usize = 64;
/// The distance on the unit sphere to water that there is none of.
const FAR: f32 = 1000.0;

#[derive(Debug)]
pub(super) struct WaterDistances {
    grid: CubeGrid,
    to_sea: Vec<f32>,
    to_fresh_water: Vec<f32>,
}

impl WaterDistances {
    /// From points in each kind of water.
    pub fn new(sea: impl Iterator<Item = Vec3>, fresh_water: impl Iterator<Item = Vec3>) -> Self {
        let grid = CubeGrid::new(CELLS);
        Self {
            to_sea: distance_field(&grid, sea),
            to_fresh_water: distance_field(&grid, fresh_water),
            grid,
        }
    }

    /// To the sea and to fresh water, on the unit sphere.
    pub fn at(&self, direction: Vec3) -> [f32; 2] {
        let mut distances = [0.0; 2];
        for (cell, weight) in self.grid.corners(direction) {
            distances[0] += self.to_sea[cell] * weight;
            distances[1] += self.to_fresh_water[cell] * weight;
        }
        distances
    }
}

/// Dijkstra's algorithm, in which a cell hands on its nearest source, so that the grid leaves no mark.
fn distance_field(grid: &CubeGrid, sources: impl Iterator<Item = Vec3>) -> Vec<f32> {
    let mut directions = vec![Vec3::ZERO; grid.len()];
    for cell in grid.rows().flatten() {
        directions[cell] = grid.direction(cell);
    }
    let mut distances = vec![FAR; grid.len()];
    let mut nearest = vec![Vec3::ZERO; grid.len()];
    for source in sources {
        let cell = grid.cell_at(source);
        let distance = source.distance(directions[cell]);
        if distance < distances[cell] {
            distances[cell] = distance;
            nearest[cell] = source;
        }
    }
    let seeded = (0..grid.len()).filter(|&cell| distances[cell] < FAR);
    let mut frontier: BinaryHeap<_> = seeded
        .map(|cell| Reverse((distances[cell].to_bits(), cell)))
        .collect();
    while let Some(Reverse((_, cell))) = frontier.pop() {
        for neighbour in grid.neighbours(cell) {
            let distance = nearest[cell].distance(directions[neighbour]);
            if distance < distances[neighbour] {
                distances[neighbour] = distance;
                nearest[neighbour] = nearest[cell];
                frontier.push(Reverse((distance.to_bits(), neighbour)));
            }
        }
    }
    grid.fill_ghosts(&mut distances);
    distances
}
