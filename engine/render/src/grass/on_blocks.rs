//! The tufts on top of blocks of turf.

use super::scatter::{Scatter, interpolate};
use crate::vertex_formats::{BufferLayouts, layout};
use apsis_scene::{Instance, Pattern, PatternShape};
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3Swizzles, vec3};
use wgpu::{VertexStepMode, vertex_attr_array};

/// The two triangles of the top of the cube from -1 to 1.
const TOP: [[Vec3; 3]; 2] = [
    [
        vec3(-1.0, 1.0, -1.0),
        vec3(-1.0, 1.0, 1.0),
        vec3(1.0, 1.0, 1.0),
    ],
    [
        vec3(-1.0, 1.0, -1.0),
        vec3(1.0, 1.0, 1.0),
        vec3(1.0, 1.0, -1.0),
    ],
];
/// The metres along an edge that are left bare, so that a player sees where it is.
const BARE_MARGIN: f32 = 0.22;

pub(crate) const BLOCK_TUFT_BUFFERS: BufferLayouts = &[layout::<BlockTuft>(
    VertexStepMode::Instance,
    &vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Uint32],
)];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct BlockTuft {
    /// From the eye.
    position: Vec3,
    reach: f32,
    up: Vec3,
    color: Vec3,
    /// In metres from the block's centre, along its own axes.
    anchor: Vec3,
    /// Its place on the top as the paint atlas has it, and the block's index there or -1.
    on_top: Vec3,
    seed: u32,
}

pub(super) fn is_lawn(instance: &Instance) -> bool {
    instance.pattern == Pattern::Turf
        && matches!(
            instance.detail.shape,
            PatternShape::Box | PatternShape::Cylinder
        )
        && !instance.detail.has_finish()
        && !instance.shadow_only
        && instance.opacity >= 1.0
}

pub(super) fn plant(tufts: &mut Vec<BlockTuft>, block: &Instance, scatter: &Scatter) {
    let world_from_model = block.world_from_model;
    let axes = world_from_model.matrix3;
    let half_extents = vec3(
        axes.x_axis.length(),
        axes.y_axis.length(),
        axes.z_axis.length(),
    );
    let planted_share = Vec3::ONE - BARE_MARGIN / half_extents;
    for (seed, triangle) in (0..).zip(TOP) {
        let corners = triangle.map(|corner| world_from_model.transform_point3(corner));
        scatter.over(corners, seed, &mut |point| {
            let unit = interpolate(triangle, point.barycentric);
            let toward_edge = (unit / planted_share.max(Vec3::splat(1e-3))).xz();
            let is_inside = match block.detail.shape {
                PatternShape::Cylinder => toward_edge.length() < 1.0,
                _ => toward_edge.abs().max_element() < 1.0,
            };
            if is_inside {
                tufts.push(BlockTuft {
                    position: interpolate(corners, point.barycentric) - scatter.eye,
                    reach: point.reach,
                    up: axes.y_axis.normalize().into(),
                    color: block.tint,
                    anchor: unit * half_extents,
                    on_top: unit
                        .zx()
                        .extend(block.paint_index.map_or(-1.0, |index| index as f32)),
                    seed: point.seed,
                });
            }
        });
    }
}
