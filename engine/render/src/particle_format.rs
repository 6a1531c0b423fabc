//! A particle in its instance buffer.

use crate::vertex_formats::{BufferLayouts, layout};
use apsis_scene::Particle;
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use wgpu::{VertexStepMode, vertex_attr_array};

pub(crate) const PARTICLE_BUFFERS: BufferLayouts = &[layout::<GpuParticle>(
    VertexStepMode::Instance,
    &vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
    ],
)];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct GpuParticle {
    position: Vec3,
    radius: f32,
    tail: Vec3,
    /// 0 or 1. A user's shader from release 0.1 knows no shapes, and draws a ball or a spark by this.
    is_emissive: f32,
    color: Vec4,
    core: Vec3,
    /// 0 or 1.
    has_core: f32,
    /// Its shape's number, its rim and its phase.
    style: Vec4,
}

impl GpuParticle {
    pub fn new(particle: &Particle, eye: Vec3) -> Self {
        let style = particle.style;
        Self {
            position: particle.position - eye,
            radius: particle.radius,
            tail: particle.tail,
            is_emissive: f32::from(!style.shape.is_lit()),
            color: particle.color,
            core: style.core.unwrap_or(particle.color.truncate()),
            has_core: f32::from(style.core.is_some()),
            style: Vec4::new(f32::from(style.shape as u8), style.rim, style.phase, 0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use apsis_scene::ParticleShape;

    #[test]
    fn the_shader_numbers_the_shapes_as_the_scene_does() {
        let shader = include_str!("../../../shaders/sprites.wgsl");
        for shape in ParticleShape::ALL {
            let name = format!("{shape:?}").to_uppercase();
            let declaration = format!("const SPRITE_{name} = {}u;", shape as u8);
            assert!(shader.contains(&declaration), "{declaration}");
        }
    }
}
