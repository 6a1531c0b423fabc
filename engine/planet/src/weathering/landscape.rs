//! Heights on a grid, worn down by stream power and slumping.
//!
//! Saved planets depend on every figure here, so none can ever change.

use super::cube_grid::CubeGrid;
use super::drainage::{Drainage, scramble};
use crate::globe::lerp;
use crate::samples::Samples;
use glam::Vec3;

/// The stream-power constant for one step, with the area's exponent a half and the slope's one.
const ERODIBILITY: f32 = 0.028;
/// A valley floor keeps at least this slope.
const MIN_SLOPE: f32 = 0.035;
/// The share of a slope's excess over the slump angle that slides in one step.
const SLUMP_RATE: f32 = 0.1;
/// The share of a cell's width by which heights are jittered, so that water crosses a plain at random.
const JITTER: f32 = 0.004;
/// With no sea, water leaves at this share of the surface, the lowest.
const SINK_SHARE: f32 = 0.02;

#[derive(Debug)]
pub struct Landscape {
    pub(super) grid: CubeGrid,
    /// Radii, with the ghosts filled.
    pub(super) heights: Vec<f32>,
    /// What they were before any erosion.
    bedrock: Vec<f32>,
    /// From 0 where erosion is held off to 1. It is also each cell's rain.
    pub(super) exposure: Vec<f32>,
    /// The radius at which water leaves the land.
    pub(super) base_level: f32,
    pub(super) has_sea: bool,
    /// In metres.
    pub(super) cell_size: f32,
    pub(super) drainage: Drainage,
}

impl Landscape {
    /// `cells` along a face's edge must be a multiple of 32. `sample` gives the ground before erosion.
    pub fn new(
        cells: usize,
        planet_radius: f32,
        sea_radius: f32,
        sample: &dyn Fn(Vec<Vec3>) -> Samples,
    ) -> Self {
        let grid = CubeGrid::new(cells);
        let cell_size = grid.cell_size() * planet_radius;
        let mut heights = vec![0.0; grid.len()];
        let mut exposure = vec![0.0; grid.len()];
        for block in grid.blocks() {
            let samples = sample(block.iter().map(|&cell| grid.direction(cell)).collect());
            for (at, cell) in block.into_iter().enumerate() {
                let surface = samples.surfaces[at];
                let jitter = scramble(!(cell as u32)) as f32 / u32::MAX as f32 * JITTER * cell_size;
                heights[cell] = samples.radii[at].max(surface.water_radius).max(0.0) + jitter;
                exposure[cell] = 1.0 - f32::from(surface.held) / 255.0;
            }
        }
        grid.fill_ghosts(&mut heights);
        let has_sea = heights.iter().any(|&height| height < sea_radius);
        let mut base_level = sea_radius;
        if !has_sea {
            let rank = (SINK_SHARE * heights.len() as f32) as usize;
            base_level = *heights
                .clone()
                .select_nth_unstable_by(rank, f32::total_cmp)
                .1
                + JITTER * cell_size;
        }
        Self {
            grid,
            bedrock: heights.clone(),
            heights,
            exposure,
            base_level,
            has_sea,
            cell_size,
            drainage: Drainage::default(),
        }
    }

    /// Starts from the valleys of a coarser landscape.
    pub(super) fn inherit(&mut self, coarser: &Self) {
        let change = coarser.change();
        for cell in self.grid.rows().flatten() {
            let direction = self.grid.direction(cell);
            let bedrock = self.bedrock[cell];
            let height =
                bedrock + coarser.grid.interpolate(&change, direction) * self.exposure[cell];
            self.heights[cell] = keep_dry(bedrock, height, self.base_level);
        }
        self.grid.fill_ghosts(&mut self.heights);
    }

    /// The metres by which erosion has raised each cell. Most are negative.
    pub(super) fn change(&self) -> Vec<f32> {
        self.heights
            .iter()
            .zip(&self.bedrock)
            .map(|(height, bedrock)| height - bedrock)
            .collect()
    }

    pub(super) fn route(&mut self) {
        // Slumping can bury the last cell of a tiny sea.
        let lowest =
            self.heights.iter().fold(
                f32::MAX,
                |lowest, &height| if height < lowest { height } else { lowest },
            );
        let base_level = self.base_level.max(lowest);
        self.drainage
            .route(&self.grid, &self.heights, base_level, &self.exposure);
    }

    /// One step: routes the water with every basin resolved, cuts the streams, and slumps the slopes
    /// that are steeper than `slump_angle` degrees.
    pub fn step(&mut self, slump_angle: f32) {
        self.route();
        self.incise();
        self.slump(libm::tanf(slump_angle.to_radians()) * self.cell_size);
    }

    /// The stream-power law, solved implicitly from the mouths upstream.
    fn incise(&mut self) {
        let Drainage {
            receivers,
            nearness,
            order,
            discharge,
            ..
        } = &self.drainage;
        let min_drop = MIN_SLOPE * self.cell_size;
        for &cell in order.iter().rev() {
            let cell = cell as usize;
            // A cell's own rain cuts nothing, so crests keep their height.
            let stream = (discharge[cell].sqrt() - 1.0).max(0.0);
            let power = ERODIBILITY * stream * nearness[cell] * self.exposure[cell];
            let floor = self.heights[receivers[cell] as usize].max(self.base_level) + min_drop;
            let drop = (self.heights[cell] - floor).max(0.0);
            self.heights[cell] -= drop * (power / (1.0 + power));
        }
        self.grid.fill_ghosts(&mut self.heights);
    }

    /// Thermal erosion: ground slides to each lower neighbour that is more than `max_drop` under it.
    fn slump(&mut self, max_drop: f32) {
        let before = self.heights.clone();
        for row in self.grid.rows() {
            let heights = &mut self.heights[row.clone()];
            for offset in &self.grid.offsets()[..4] {
                let theirs = &before[row.start.wrapping_add_signed(*offset)..];
                let own = before[row.clone()].iter().zip(&self.exposure[row.clone()]);
                for ((height, (own, exposure)), their) in heights.iter_mut().zip(own).zip(theirs) {
                    let rise = their - own;
                    *height += (rise - rise.clamp(-max_drop, max_drop)) * SLUMP_RATE * exposure;
                }
            }
        }
        self.grid.fill_ghosts(&mut self.heights);
    }

    /// The radii of one cube face, row by row.
    pub fn face_heights(&self, face: usize) -> Vec<f32> {
        let rows = self
            .grid
            .rows()
            .skip(face * self.grid.cells)
            .take(self.grid.cells);
        rows.flat_map(|row| &self.heights[row]).copied().collect()
    }
}

/// Ground that erosion has moved from `before` to `after`, kept from sinking under the base level.
pub(super) fn keep_dry(before: f32, after: f32, base_level: f32) -> f32 {
    after.max(lerp(base_level, before, 0.1).min(before))
}
