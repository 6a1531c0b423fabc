//! A particle in its instance buffer.

use crate::vertex_formats::{BufferLayouts, THREE_VEC4, layout};
use apsis_scene::Particle;
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use wgpu::VertexStepMode;

pub(crate) const PARTICLE_BUFFERS: BufferLayouts =
    &[layout::<GpuParticle>(VertexStepMode::Instance, THREE_VEC4)];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct GpuParticle {
    position: Vec3,
    radius: f32,
    tail: Vec3,
    /// 0 or 1.
    is_spark: f32,
    color: Vec4,
}

impl GpuParticle {
    pub fn new(particle: &Particle, eye: Vec3) -> Self {
        Self {
            position: particle.position - eye,
            radius: particle.radius,
            tail: particle.tail,
            is_spark: f32::from(particle.is_spark),
            color: particle.color,
        }
    }
}
