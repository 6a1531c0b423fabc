//! The contents of the vertex and instance buffers, and their attribute layouts.

use apsis_scene::{CoverVertex, Instance, Line, PatternShape, TerrainVertex, Vertex};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec3A, Vec4};
use wgpu::{VertexAttribute, VertexBufferLayout, VertexStepMode, vertex_attr_array};

/// The vertex buffers of a pipeline, by slot.
pub(crate) type BufferLayouts = &'static [Option<VertexBufferLayout<'static>>];

pub(crate) const TERRAIN_BUFFERS: BufferLayouts = &[
    layout::<TerrainVertex>(
        VertexStepMode::Vertex,
        &vertex_attr_array![0 => Float32x3, 1 => Snorm8x4],
    ),
    layout::<CoverVertex>(
        VertexStepMode::Vertex,
        &vertex_attr_array![2 => Unorm8x4, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Snorm8x4, 6 => Float32],
    ),
];

pub(crate) const MESH_BUFFERS: BufferLayouts = &[
    layout::<Vertex>(
        VertexStepMode::Vertex,
        &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4],
    ),
    layout::<GpuInstance>(
        VertexStepMode::Instance,
        &vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
            7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4,
            12 => Float32x4,
        ],
    ),
];

pub(crate) const THREE_VEC4: &[VertexAttribute] =
    &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];
pub(crate) const LINE_BUFFERS: BufferLayouts =
    &[layout::<GpuLine>(VertexStepMode::Instance, THREE_VEC4)];

pub(crate) const fn layout<T>(
    step_mode: VertexStepMode,
    attributes: &[VertexAttribute],
) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode,
        attributes,
    })
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct GpuInstance {
    /// The first three rows of the model matrix, relative to the eye.
    rows: [Vec4; 3],
    tint: Vec3,
    opacity: f32,
    glow: f32,
    gloss: f32,
    pattern: f32,
    /// Negative if it cannot be painted.
    paint_index: f32,
    accent: Vec3,
    shape: f32,
    overlay: Vec4,
    steps: f32,
    belt_speed: f32,
    /// 1 for ice, -1 for holds, 2 for both and 0 for neither. A shader that knows no holds takes over 0 for ice.
    ice_and_holds: f32,
    /// Negative if it has no cracks.
    strain: f32,
    /// Bevel, trim, relief and wear. All are negative if its pattern is flat.
    style: Vec4,
}

impl GpuInstance {
    pub fn new(instance: &Instance, eye: Vec3) -> Self {
        let mut relative_from_model = instance.world_from_model;
        relative_from_model.translation -= Vec3A::from(eye);
        let matrix = Mat4::from(relative_from_model);
        let detail = instance.detail;
        Self {
            rows: [matrix.row(0), matrix.row(1), matrix.row(2)],
            tint: instance.tint,
            opacity: instance.opacity,
            glow: instance.glow,
            gloss: instance.gloss,
            pattern: f32::from(instance.pattern as u8),
            paint_index: instance.paint_index.map_or(-1.0, |index| index as f32),
            accent: instance.accent,
            shape: detail.shape.number() as f32,
            overlay: instance.overlay,
            steps: match detail.shape {
                PatternShape::Stairs(steps) => steps as f32,
                _ => 1.0,
            },
            belt_speed: detail.belt_speed,
            ice_and_holds: match (detail.is_ice, detail.has_holds) {
                (false, false) => 0.0,
                (true, false) => 1.0,
                (false, true) => -1.0,
                (true, true) => 2.0,
            },
            strain: detail.strain.unwrap_or(-1.0),
            style: detail.style.map_or(Vec4::NEG_ONE, |style| {
                Vec4::new(style.bevel, style.trim, style.relief, style.wear)
            }),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct GpuLine {
    from: Vec3,
    width: f32,
    to: Vec3,
    occluded_opacity: f32,
    color: Vec4,
}

impl GpuLine {
    pub fn new(line: &Line, eye: Vec3) -> Self {
        Self {
            from: line.from - eye,
            width: line.width,
            to: line.to - eye,
            occluded_opacity: line.occluded_opacity,
            color: line.color,
        }
    }
}
