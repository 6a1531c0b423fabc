//! Drains every hollow over its lowest pass, along a minimum spanning tree of the basins.

use super::cube_grid::CubeGrid;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The basin of all the cells that drain to the base level.
const SEA: u32 = 0;
const NONE: u32 = u32::MAX;

/// The cells that drain to one pit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Basin {
    /// The height to which water fills it before it runs on.
    pub spill: f32,
    /// The first of the basins that fill to one surface with it.
    pub lake: u32,
    /// The head of its linked list of passes.
    first_pass: u32,
}

impl Basin {
    const UNDRAINED: Self = Self {
        spill: 0.0,
        lake: NONE,
        first_pass: NONE,
    };
}

/// The lowest crossing between two basins.
#[derive(Clone, Copy, Debug)]
struct Pass {
    height: f32,
    /// The later basin comes first.
    basins: [u32; 2],
    /// On each side.
    cells: [u32; 2],
    /// In each basin's list.
    next: [u32; 2],
}

#[derive(Debug, Default)]
pub(super) struct Basins {
    /// Each cell's basin.
    pub labels: Vec<u32>,
    pub basins: Vec<Basin>,
    passes: Vec<Pass>,
}

impl Basins {
    /// Changes `receivers` so that every cell drains to the base level.
    pub fn resolve(
        &mut self,
        grid: &CubeGrid,
        heights: &[f32],
        base_level: f32,
        receivers: &mut [u32],
    ) {
        self.label(grid, heights, base_level, receivers);
        self.find_passes(grid, heights);
        self.flood(base_level, receivers);
    }

    fn label(&mut self, grid: &CubeGrid, heights: &[f32], base_level: f32, receivers: &[u32]) {
        self.basins.clear();
        self.basins.push(Basin::UNDRAINED);
        self.labels.clear();
        self.labels.extend(
            heights
                .iter()
                .map(|&height| if height <= base_level { SEA } else { NONE }),
        );
        let labels = &mut self.labels[..];
        for start in grid.rows().flatten() {
            let mut end = start;
            while labels[end] == NONE {
                let next = receivers[end] as usize;
                if next == end {
                    labels[end] = self.basins.len() as u32;
                    self.basins.push(Basin::UNDRAINED);
                }
                end = next;
            }
            let mut cell = start;
            while cell != end {
                labels[cell] = labels[end];
                cell = receivers[cell] as usize;
            }
        }
        grid.fill_ghosts(labels);
    }

    fn find_passes(&mut self, grid: &CubeGrid, heights: &[f32]) {
        self.passes.clear();
        let stride = grid.stride;
        for row in 0..grid.len() / stride {
            // A face's last row of ghosts has no row under it.
            if row % stride == stride - 1 {
                continue;
            }
            for cell in row * stride..(row + 1) * stride - 1 {
                let [right, below, across] = [cell + 1, cell + stride, cell + stride + 1];
                let label = self.labels[cell];
                let differences = (label ^ self.labels[right])
                    | (label ^ self.labels[below])
                    | (label ^ self.labels[across]);
                if differences != 0 {
                    for pair in [[cell, right], [cell, below], [cell, across], [right, below]] {
                        self.offer_pass(grid, heights, pair);
                    }
                }
            }
        }
        // Until now each pass was listed only by its later basin.
        for (index, pass) in self.passes.iter_mut().enumerate() {
            let earlier = &mut self.basins[pass.basins[1] as usize];
            pass.next[1] = std::mem::replace(&mut earlier.first_pass, index as u32);
        }
    }

    #[inline]
    fn offer_pass(&mut self, grid: &CubeGrid, heights: &[f32], mut cells: [usize; 2]) {
        let mut basins = [self.labels[cells[0]], self.labels[cells[1]]];
        if basins[0] == basins[1] {
            return;
        }
        if basins[0] < basins[1] {
            basins.reverse();
            cells.reverse();
        }
        let height = heights[cells[0]].max(heights[cells[1]]);
        let owners = || [grid.owners[cells[0]], grid.owners[cells[1]]];
        let first_pass = &mut self.basins[basins[0] as usize].first_pass;
        let mut index = *first_pass;
        while let Some(pass) = self.passes.get_mut(index as usize) {
            if pass.basins[1] == basins[1] {
                if height < pass.height {
                    pass.height = height;
                    pass.cells = owners();
                }
                return;
            }
            index = pass.next[0];
        }
        let next = std::mem::replace(first_pass, self.passes.len() as u32);
        self.passes.push(Pass {
            height,
            basins,
            cells: owners(),
            next: [next, NONE],
        });
    }

    /// Prim's algorithm, outward from the sea.
    fn flood(&mut self, base_level: f32, receivers: &mut [u32]) {
        let mut frontier = BinaryHeap::new();
        self.basins[SEA as usize].spill = base_level;
        self.basins[SEA as usize].lake = SEA;
        self.queue_passes(SEA, &mut frontier);
        while let Some(Reverse((_, index))) = frontier.pop() {
            let pass = self.passes[index as usize];
            let Some(side) = pass
                .basins
                .iter()
                .position(|&basin| self.basins[basin as usize].lake == NONE)
            else {
                continue;
            };
            let downstream = self.basins[pass.basins[1 - side] as usize];
            let basin = &mut self.basins[pass.basins[side] as usize];
            basin.spill = pass.height.max(downstream.spill);
            basin.lake = if pass.height > downstream.spill {
                pass.basins[side]
            } else {
                downstream.lake
            };
            reverse_flow(receivers, pass.cells[side], pass.cells[1 - side]);
            self.queue_passes(pass.basins[side], &mut frontier);
        }
    }

    fn queue_passes(&self, basin: u32, frontier: &mut BinaryHeap<Reverse<(u32, u32)>>) {
        let mut index = self.basins[basin as usize].first_pass;
        while let Some(pass) = self.passes.get(index as usize) {
            let side = usize::from(pass.basins[1] == basin);
            if self.basins[pass.basins[1 - side] as usize].lake == NONE {
                // Heights are positive, so their bits are in the same order.
                frontier.push(Reverse((pass.height.to_bits(), index)));
            }
            index = pass.next[side];
        }
    }
}

/// Turns the stream that ran from `cell` down to a pit round, so that it runs out to `outlet`.
fn reverse_flow(receivers: &mut [u32], mut cell: u32, mut outlet: u32) {
    loop {
        let next = std::mem::replace(&mut receivers[cell as usize], outlet);
        if next == cell {
            return;
        }
        outlet = cell;
        cell = next;
    }
}
