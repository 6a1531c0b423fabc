//! The hollows that rivers fill on their way.

use super::cube_grid::CubeGrid;
use super::landscape::Landscape;
use crate::globe::Bounds;
use crate::samples::Samples;
use glam::Vec3;

/// In rivers' least half widths: how deep and how wide a hollow must be to hold a lake. A river
/// cuts through a smaller one.
const MIN_DEPTH: f32 = 0.6;
const MIN_WIDTH: f32 = 6.0;
/// A lake lies this many of those half widths under the pass that it leaves by.
const FREEBOARD: f32 = 0.12;

#[derive(Clone, Copy, Default)]
struct Hollow {
    cells: u32,
    depth: f32,
    discharge: f32,
    is_barred: bool,
}

/// For each cell, the radius of its lake or 0. A hollow with a cell that `is_barred` stays dry.
pub(super) fn find_lakes(
    landscape: &Landscape,
    river_discharge: f32,
    half_width: f32,
    is_barred: impl Fn(usize) -> bool,
) -> Vec<f32> {
    let Landscape {
        grid,
        heights,
        drainage,
        ..
    } = landscape;
    let basin_of = |cell: usize| drainage.basins.basins[drainage.basins.labels[cell] as usize];
    let flooded: Vec<usize> = grid
        .rows()
        .flatten()
        .filter(|&cell| !drainage.is_outlet(cell) && heights[cell] < basin_of(cell).spill)
        .collect();
    let mut hollows = vec![Hollow::default(); drainage.basins.basins.len()];
    for &cell in &flooded {
        let basin = basin_of(cell);
        let hollow = &mut hollows[basin.lake as usize];
        hollow.cells += 1;
        hollow.depth = hollow.depth.max(basin.spill - heights[cell]);
        hollow.discharge = hollow.discharge.max(drainage.discharge[cell]);
        hollow.is_barred |= is_barred(cell);
    }
    let mut levels = vec![0.0; grid.len()];
    for cell in flooded {
        let basin = basin_of(cell);
        let hollow = hollows[basin.lake as usize];
        if !hollow.is_barred
            && hollow.discharge >= river_discharge
            && hollow.depth >= MIN_DEPTH * half_width
            && (hollow.cells as f32).sqrt() * landscape.cell_size >= MIN_WIDTH * half_width
        {
            levels[cell] = basin.spill - FREEBOARD * half_width;
        }
    }
    grid.fill_ghosts(&mut levels);
    levels
}

/// With no sea, the radius of the lakes that rivers end in.
pub(super) fn sink_level(landscape: &Landscape, half_width: f32) -> f32 {
    landscape.base_level - FREEBOARD * half_width
}

/// Floods the hollow under the base level that `start` is at the edge of.
pub(super) fn fill_sink(landscape: &Landscape, start: usize, half_width: f32, levels: &mut [f32]) {
    let level = sink_level(landscape, half_width);
    let mut frontier = vec![start];
    let mut is_seen = vec![false; levels.len()];
    while let Some(cell) = frontier.pop() {
        for neighbour in landscape.grid.neighbours(cell) {
            if !is_seen[neighbour]
                && levels[neighbour] == 0.0
                && landscape.drainage.is_outlet(neighbour)
            {
                is_seen[neighbour] = true;
                frontier.push(neighbour);
                if landscape.heights[neighbour] < level && landscape.exposure[neighbour] > 0.0 {
                    levels[neighbour] = level;
                }
            }
        }
    }
}

/// Bounds that together cover all the ground that [`fill_lakes`] changes.
pub(super) fn lake_bounds(grid: &CubeGrid, levels: &[f32]) -> Vec<Bounds> {
    let mut bounds = Vec::new();
    for mut block in grid.blocks() {
        block.retain(|&cell| levels[cell] > 0.0);
        if !block.is_empty() {
            let directions: Vec<Vec3> = block.iter().map(|&cell| grid.direction(cell)).collect();
            bounds.push(Bounds::around(&directions).grown(3.0 * grid.cell_size()));
        }
    }
    bounds
}

/// Puts the lakes' water on some ground. Where detail that the grid missed would let a lake run out,
/// the shore is raised to hold it.
pub(super) fn fill_lakes(grid: &CubeGrid, levels: &[f32], cell_size: f32, samples: &mut Samples) {
    for (index, direction) in samples.directions.iter().enumerate() {
        let mut level = 0.0_f32;
        let mut inside = 0.0;
        for (cell, weight) in grid.corners(*direction) {
            if levels[cell] > 0.0 {
                level = level.max(levels[cell]);
                inside += weight;
            }
        }
        let surface = &mut samples.surfaces[index];
        if level > 0.0 && surface.held < u8::MAX {
            surface.water_radius = surface.water_radius.max(level);
            if inside < 0.5 {
                samples.radii[index] = samples.radii[index].max(level - inside * cell_size);
            }
        }
    }
}
