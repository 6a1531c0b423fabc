//! Many bounding spheres, stored so that a vectorised loop can cull them.

use crate::globe::Bounds;
use fearless_simd::{Level, dispatch};
use glam::Vec3;

const LANES: usize = u32::BITS as usize;

#[derive(Debug, Default)]
struct Block {
    centers: [[f32; LANES]; 3],
    radii: [f32; LANES],
}

impl Block {
    #[inline(always)]
    fn get(&self, lane: usize) -> Bounds {
        let [xs, ys, zs] = &self.centers;
        Bounds {
            center: Vec3::new(xs[lane], ys[lane], zs[lane]),
            radius: self.radii[lane],
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct BoundsList {
    blocks: Vec<Block>,
    len: usize,
}

impl BoundsList {
    pub fn push(&mut self, bounds: Bounds) {
        let lane = self.len % LANES;
        if lane == 0 {
            self.blocks.push(Block::default());
        }
        let block = &mut self.blocks[self.len / LANES];
        for (axis, values) in block.centers.iter_mut().enumerate() {
            values[lane] = bounds.center[axis];
        }
        block.radii[lane] = bounds.radius;
        self.len += 1;
    }

    pub fn get(&self, index: usize) -> Bounds {
        self.blocks[index / LANES].get(index % LANES)
    }

    /// The indices of those that overlap some bounds, in order.
    pub fn overlapping(&self, bounds: Bounds) -> Vec<usize> {
        let mut indices = dispatch!(Level::new(), _ => self.overlapping_lanes(bounds));
        // The last block's spare lanes.
        indices.retain(|&index| index < self.len);
        indices
    }

    #[inline(always)]
    fn overlapping_lanes(&self, bounds: Bounds) -> Vec<usize> {
        let mut indices = Vec::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let mut hits = 0_u32;
            for lane in 0..LANES {
                hits |= u32::from(block.get(lane).overlaps(&bounds)) << lane;
            }
            while hits != 0 {
                indices.push(index * LANES + hits.trailing_zeros() as usize);
                hits &= hits - 1;
            }
        }
        indices
    }
}
