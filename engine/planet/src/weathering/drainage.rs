//! Flow routing: where each cell drains to, and how much water passes through it.

use super::basins::Basins;
use super::cube_grid::CubeGrid;
use fearless_simd::{Level, dispatch};
use std::f32::consts::FRAC_1_SQRT_2;

/// Each of a cell's slopes counts for this share, and up to 15 random steps more. Without that,
/// streams on a smooth slope would follow the grid in straight lines.
const LEAST_SLOPE_WEIGHT: f32 = 0.55;
const SLOPE_WEIGHT_STEP: f32 = 0.03;

#[derive(Debug, Default)]
pub(super) struct Drainage {
    /// The neighbour that each cell drains to. At the base level, and for a ghost, it is itself.
    pub receivers: Vec<u32>,
    /// One over the distance to it, in cells.
    pub nearness: Vec<f32>,
    /// The cells that drain, each before its receiver.
    pub order: Vec<u32>,
    /// The rain that passes through each cell.
    pub discharge: Vec<f32>,
    pub basins: Basins,
    /// How many cells that drain to each have yet to be ordered.
    waiting: Vec<u8>,
}

impl Drainage {
    /// The ghosts of `heights` must be filled, and some cell must be at the base level or under it.
    pub fn route(&mut self, grid: &CubeGrid, heights: &[f32], base_level: f32, rain: &[f32]) {
        self.receivers.clear();
        self.receivers.extend(0..grid.len() as u32);
        self.nearness.resize(grid.len(), 1.0);
        dispatch!(Level::new(), _ => self.find_steepest_descents(grid, heights, base_level));
        for row in grid.rows() {
            for receiver in &mut self.receivers[row] {
                *receiver = grid.owners[*receiver as usize];
            }
        }
        self.basins
            .resolve(grid, heights, base_level, &mut self.receivers);
        self.accumulate(rain);
    }

    #[inline(always)]
    fn find_steepest_descents(&mut self, grid: &CubeGrid, heights: &[f32], base_level: f32) {
        let count = grid.cells;
        let mut steepest = vec![0.0_f32; count];
        for row in grid.rows() {
            let own = &heights[row.start..][..count];
            let receivers = &mut self.receivers[row.start..][..count];
            let nearness = &mut self.nearness[row.start..][..count];
            for (slope, &height) in steepest.iter_mut().zip(own) {
                *slope = if height <= base_level { f32::MAX } else { 0.0 };
            }
            for (side, offset) in grid.offsets().into_iter().enumerate() {
                let first = row.start.wrapping_add_signed(offset);
                let theirs = &heights[first..][..count];
                let near = if side < 4 { 1.0 } else { FRAC_1_SQRT_2 };
                for at in 0..count {
                    let random = scramble((row.start + at) as u32) >> (4 * side) & 15;
                    let weight = LEAST_SLOPE_WEIGHT + SLOPE_WEIGHT_STEP * random as i32 as f32;
                    let slope = (own[at] - theirs[at]) * near * weight;
                    let is_steeper = slope > steepest[at];
                    steepest[at] = if is_steeper { slope } else { steepest[at] };
                    receivers[at] = if is_steeper {
                        (first + at) as u32
                    } else {
                        receivers[at]
                    };
                    nearness[at] = if is_steeper { near } else { nearness[at] };
                }
            }
        }
    }

    /// Sorts the cells from upstream to downstream, and sums the rain on the way.
    fn accumulate(&mut self, rain: &[f32]) {
        let Self {
            receivers,
            order,
            discharge,
            waiting,
            ..
        } = self;
        discharge.clear();
        discharge.extend(rain);
        waiting.clear();
        waiting.resize(receivers.len(), 0);
        for &receiver in receivers.iter() {
            waiting[receiver as usize] += 1;
        }
        // A cell that drains to itself always waits. The queue is written without branches, which
        // would be mispredicted.
        order.resize(receivers.len() + 1, 0);
        let mut end = 0;
        for (cell, &count) in waiting.iter().enumerate() {
            order[end] = cell as u32;
            end += usize::from(count == 0);
        }
        let mut next = 0;
        while next < end {
            let cell = order[next] as usize;
            let receiver = receivers[cell] as usize;
            discharge[receiver] += discharge[cell];
            waiting[receiver] -= 1;
            order[end] = receiver as u32;
            end += usize::from(waiting[receiver] == 0);
            next += 1;
        }
        order.truncate(end);
    }

    pub fn is_outlet(&self, cell: usize) -> bool {
        self.receivers[cell] as usize == cell
    }
}

/// An integer hash.
#[inline(always)]
pub(super) fn scramble(value: u32) -> u32 {
    let mixed = value.wrapping_mul(0x9e37_79b1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca77);
    mixed ^ mixed >> 13
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    struct Routed {
        grid: CubeGrid,
        heights: Vec<f32>,
        base_level: f32,
        rain: Vec<f32>,
        drainage: Drainage,
    }

    impl Routed {
        /// Random heights from 1 to 2, in `levels` steps. With few, there are plains and tied passes.
        fn new(levels: u32, base_level: f32) -> Self {
            let grid = CubeGrid::new(24);
            let mut rng = fastrand::Rng::with_seed(u64::from(levels));
            let mut heights = vec![0.0; grid.len()];
            let mut rain = vec![0.0; grid.len()];
            for cell in grid.rows().flatten() {
                heights[cell] = 1.0 + rng.u32(1..=levels) as f32 / levels as f32;
                // Whole numbers, whose sums are exact.
                rain[cell] = f32::from(rng.u8(..4));
            }
            heights[grid.cell_at(glam::Vec3::ONE)] = 1.0;
            grid.fill_ghosts(&mut heights);
            let mut drainage = Drainage::default();
            // An earlier routing must leave nothing behind.
            drainage.route(&grid, &heights, 1.5, &heights);
            drainage.route(&grid, &heights, base_level, &rain);
            assert!(drainage.basins.basins.len() > 20);
            Self {
                grid,
                heights,
                base_level,
                rain,
                drainage,
            }
        }

        fn cells(&self) -> impl Iterator<Item = usize> {
            self.grid.rows().flatten()
        }

        fn is_sea(&self, cell: usize) -> bool {
            self.heights[cell] <= self.base_level
        }

        /// The height to which water fills each cell, by a priority flood from the sea.
        fn flood_levels(&self) -> Vec<Option<f32>> {
            let mut levels = vec![None; self.grid.len()];
            let sea = self.cells().filter(|&cell| self.is_sea(cell));
            let mut frontier: BinaryHeap<_> = sea
                .map(|cell| Reverse((self.base_level.to_bits(), cell)))
                .collect();
            while let Some(Reverse((bits, cell))) = frontier.pop() {
                if levels[cell].is_none() {
                    levels[cell] = Some(f32::from_bits(bits));
                    for other in self.grid.neighbours(cell) {
                        frontier.push(Reverse((bits.max(self.heights[other].to_bits()), other)));
                    }
                }
            }
            levels
        }
    }

    /// Rough ground and terraces, with a sea of one cell and with many small seas.
    fn cases() -> [Routed; 4] {
        [(100_000, 1.0), (100_000, 1.05), (3, 1.0), (20, 1.06)]
            .map(|(levels, base_level)| Routed::new(levels, base_level))
    }

    #[test]
    fn every_land_cell_drains_through_neighbours_to_the_base_level_with_no_cycle() {
        for case in cases() {
            let mut is_drained: Vec<bool> =
                (0..case.grid.len()).map(|cell| case.is_sea(cell)).collect();
            for &cell in case.drainage.order.iter().rev() {
                let cell = cell as usize;
                let receiver = case.drainage.receivers[cell] as usize;
                assert!(case.grid.neighbours(cell).contains(&receiver));
                assert!(is_drained[receiver] && !is_drained[cell]);
                is_drained[cell] = true;
            }
            for cell in case.cells() {
                assert!(is_drained[cell]);
                assert_eq!(case.drainage.is_outlet(cell), case.is_sea(cell));
            }
        }
    }

    #[test]
    fn discharge_is_conserved() {
        for case in cases() {
            let discharge = &case.drainage.discharge;
            let mut inflow = case.rain.clone();
            let mut at_sea = 0.0;
            for cell in case.cells() {
                if case.is_sea(cell) {
                    at_sea += discharge[cell];
                } else {
                    inflow[case.drainage.receivers[cell] as usize] += discharge[cell];
                }
            }
            assert_eq!(*discharge, inflow);
            assert_eq!(at_sea, case.rain.iter().sum::<f32>());
        }
    }

    #[test]
    fn basins_spill_at_the_heights_of_a_priority_flood() {
        for case in cases() {
            let levels = case.flood_levels();
            let Basins { labels, basins, .. } = &case.drainage.basins;
            for cell in case.cells() {
                let spill = basins[labels[cell] as usize].spill;
                assert_eq!(Some(spill.max(case.heights[cell])), levels[cell]);
            }
        }
    }
}
