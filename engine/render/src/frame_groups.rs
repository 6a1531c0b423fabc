//! Group 0 of each pass: the frame's uniforms, the samplers and the lookup textures.
//!
//! Every depth-only pass uses the shaders' `shadow` entry points, so each has its own copy of the
//! uniforms, with its own matrix as `shadow_from_world`.

use crate::bind_groups::{Layouts, create_bind_group, linear_sampler, mipmapped_sampler};
use crate::buffers::UniformBuffer;
use crate::device::Gpu;
use crate::uniforms::{EffectsUniform, FrameUniform};
use crate::{ground_material_texture, noise_texture};
use apsis_scene::{Quality, Sampler};
use wgpu::{AddressMode, BindGroup, BindingResource};

pub(crate) struct FrameGroup {
    uniforms: UniformBuffer<FrameUniform>,
    pub group: BindGroup,
}

pub(crate) struct FrameGroups {
    /// For the near shadow map, and all that has colour.
    pub main: FrameGroup,
    pub far_shadow: FrameGroup,
    pub prepass: FrameGroup,
    effects: UniformBuffer<EffectsUniform>,
}

impl FrameGroups {
    pub fn new(gpu: &Gpu, layouts: &Layouts, quality: &Quality) -> Self {
        let device = &gpu.device;
        let clamped = device.create_sampler(&linear_sampler(AddressMode::ClampToEdge));
        let repeating = device.create_sampler(&mipmapped_sampler(Sampler::default()));
        let comparison = device.create_sampler(&wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..linear_sampler(AddressMode::ClampToEdge)
        });
        let noise = noise_texture::create(gpu, quality);
        let ground_materials = ground_material_texture::create(gpu);
        let effects = UniformBuffer::new(gpu);
        let create_group = || {
            let uniforms = UniformBuffer::new(gpu);
            let resources = [
                uniforms.binding(),
                BindingResource::Sampler(&clamped),
                BindingResource::Sampler(&repeating),
                BindingResource::Sampler(&comparison),
                BindingResource::TextureView(&noise),
                effects.binding(),
                BindingResource::TextureView(&ground_materials),
            ];
            let group = create_bind_group(device, &layouts.frame, &resources);
            FrameGroup { uniforms, group }
        };
        Self {
            main: create_group(),
            far_shadow: create_group(),
            prepass: create_group(),
            effects,
        }
    }

    pub fn write(&self, gpu: &Gpu, frame: &FrameUniform, effects: &EffectsUniform) {
        self.effects.write(gpu, effects);
        for (group, shadow_from_world) in [
            (&self.main, frame.shadow_from_world),
            (&self.far_shadow, effects.far_shadow_from_world),
            (&self.prepass, frame.clip_from_world),
        ] {
            group.uniforms.write(
                gpu,
                &FrameUniform {
                    shadow_from_world,
                    ..*frame
                },
            );
        }
    }
}
