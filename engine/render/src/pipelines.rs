//! The bind group layouts, and a pipeline for each way of drawing.

use crate::draws::{GpuInstance, GpuLine};
use crate::targets::{DEPTH, HDR, OUTPUT, SKY_NOISE};
use crate::uniforms::{Frame, Ground};
use crate::{ShaderError, Shaders, Vertex};
use wgpu::{
    BindGroupLayout, BindingType, BlendState, CompareFunction, RenderPipeline, TextureFormat, vertex_attr_array,
};

pub(crate) struct Layouts {
    /// Group 0 of every pass: the frame, and the samplers.
    pub frame: BindGroupLayout,
    /// Group 2 of the world pass: the shadow map and the sky cube.
    pub lighting: BindGroupLayout,
    pub ground: BindGroupLayout,
    pub texture: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(ty, binding): (&BindingType, u32)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty: *ty,
                count: None,
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = |size: usize| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(size as u64),
        };
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let (color, flat) = (wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2);
        let filtering = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let comparing = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        Self {
            frame: layout(&[uniform(size_of::<Frame>()), filtering, filtering, comparing]),
            lighting: layout(&[
                texture(wgpu::TextureSampleType::Depth, flat),
                texture(color, wgpu::TextureViewDimension::Cube),
            ]),
            ground: layout(&[uniform(size_of::<Ground>())]),
            texture: layout(&[texture(color, flat)]),
        }
    }
}

pub(crate) fn bind(
    device: &wgpu::Device,
    layout: &BindGroupLayout,
    resources: &[wgpu::BindingResource<'_>],
) -> wgpu::BindGroup {
    let entries: Vec<_> = resources
        .iter()
        .cloned()
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub(crate) struct Pipelines {
    pub sky_noise: RenderPipeline,
    pub terrain_shadow: RenderPipeline,
    pub mesh_shadow: RenderPipeline,
    pub terrain: RenderPipeline,
    pub mesh: RenderPipeline,
    pub glass: RenderPipeline,
    pub sky: RenderPipeline,
    pub stars: RenderPipeline,
    pub hidden_lines: RenderPipeline,
    pub lines: RenderPipeline,
    pub bloom_first: RenderPipeline,
    pub bloom_down: RenderPipeline,
    pub bloom_up: RenderPipeline,
    pub finish: RenderPipeline,
}

#[derive(Clone, Copy)]
struct Recipe<'a> {
    file: &'a str,
    vertex: &'a str,
    /// With its target. A shadow has none.
    fragment: Option<(&'a str, TextureFormat)>,
    groups: &'a [Option<&'a BindGroupLayout>],
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    /// The test, and whether it writes.
    depth: Option<(CompareFunction, bool)>,
    blend: Option<BlendState>,
    cull: bool,
    samples: u32,
}

const ADD: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::One,
    operation: wgpu::BlendOperation::Add,
};
const ADDITIVE: Option<BlendState> = Some(BlendState { color: ADD, alpha: ADD });
const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);

fn buffer<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, layouts: &Layouts, shaders: &Shaders, samples: u32) -> Result<Self, ShaderError> {
        use wgpu::VertexStepMode::{Instance as EachInstance, Vertex as EachVertex};
        let mut modules = std::collections::BTreeMap::new();
        let mut build = |recipe: Recipe<'_>| {
            if !modules.contains_key(recipe.file) {
                let source = wgpu::ShaderSource::Wgsl(shaders.compile(recipe.file)?.1.into());
                let descriptor = wgpu::ShaderModuleDescriptor { label: Some(recipe.file), source };
                modules.insert(
                    recipe.file.to_owned(),
                    caught(device, recipe.file, || device.create_shader_module(descriptor))?,
                );
            }
            caught(device, recipe.file, || recipe.build(device, &modules[recipe.file]))
        };
        let (frame, lighting, ground, texture) =
            (Some(&layouts.frame), Some(&layouts.lighting), Some(&layouts.ground), Some(&layouts.texture));
        let position = vertex_attr_array![0 => Float32x3];
        let vertex = vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4];
        let instance =
            vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4];
        let line = vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];

        let screen = Recipe {
            file: "bloom.wgsl",
            vertex: "screen",
            fragment: None,
            groups: &[frame, texture],
            buffers: &[],
            depth: None,
            blend: None,
            cull: false,
            samples: 1,
        };
        let behind = Some((CompareFunction::GreaterEqual, false));
        let world = Recipe {
            vertex: "vertex",
            fragment: Some(("fragment", HDR)),
            groups: &[frame, None, lighting],
            depth: behind,
            samples,
            ..screen
        };
        let solid = Recipe { depth: Some((CompareFunction::Greater, true)), ..world };
        let terrain = Recipe {
            file: "terrain.wgsl",
            groups: &[frame, ground, lighting],
            buffers: &[buffer::<glam::Vec3>(EachVertex, &position)],
            cull: true,
            ..solid
        };
        // Imported models are often open or wound either way, so both sides are drawn.
        let mesh = Recipe {
            file: "mesh.wgsl",
            groups: &[frame, texture, lighting],
            buffers: &[buffer::<Vertex>(EachVertex, &vertex), buffer::<GpuInstance>(EachInstance, &instance)],
            ..solid
        };
        let lines =
            Recipe { file: "lines.wgsl", buffers: &[buffer::<GpuLine>(EachInstance, &line)], blend: OVER, ..world };
        Ok(Self {
            sky_noise: build(Recipe {
                file: "sky_noise.wgsl",
                vertex: "vertex",
                fragment: Some(("fragment", SKY_NOISE)),
                groups: &[],
                ..screen
            })?,
            terrain_shadow: build(Recipe {
                vertex: "shadow",
                fragment: None,
                groups: &[frame, ground],
                samples: 1,
                ..terrain
            })?,
            mesh_shadow: build(Recipe { vertex: "shadow", fragment: None, groups: &[frame], samples: 1, ..mesh })?,
            terrain: build(terrain)?,
            mesh: build(mesh)?,
            glass: build(Recipe { depth: behind, blend: OVER, cull: true, ..mesh })?,
            sky: build(Recipe { file: "sky.wgsl", vertex: "screen", ..world })?,
            stars: build(Recipe { file: "stars.wgsl", blend: ADDITIVE, ..world })?,
            hidden_lines: build(Recipe {
                fragment: Some(("hidden", HDR)),
                depth: Some((CompareFunction::Less, false)),
                ..lines
            })?,
            lines: build(lines)?,
            bloom_first: build(Recipe { fragment: Some(("first", HDR)), ..screen })?,
            bloom_down: build(Recipe { fragment: Some(("down", HDR)), ..screen })?,
            bloom_up: build(Recipe { fragment: Some(("up", HDR)), blend: ADDITIVE, ..screen })?,
            finish: build(Recipe {
                file: "finish.wgsl",
                fragment: Some(("fragment", OUTPUT)),
                groups: &[frame, texture, texture],
                ..screen
            })?,
        })
    }
}

/// Turns what wgpu would panic on into an error about the shader.
fn caught<T>(device: &wgpu::Device, file: &str, make: impl FnOnce() -> T) -> Result<T, ShaderError> {
    let scopes =
        [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation].map(|filter| device.push_error_scope(filter));
    let made = make();
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    let Some(error) = errors.first() else { return Ok(made) };
    let cause = error.to_string().lines().map(str::trim).rfind(|line| !line.is_empty()).unwrap_or_default().to_owned();
    Err(ShaderError { file: file.to_owned(), line: None, message: format!("it does not fit the renderer: {cause}") })
}

impl Recipe<'_> {
    fn build(&self, device: &wgpu::Device, module: &wgpu::ShaderModule) -> RenderPipeline {
        let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: self.groups, immediate_size: 0 };
        let targets = [self.fragment.map(|(_, format)| wgpu::ColorTargetState { blend: self.blend, ..format.into() })];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.file),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|(entry, _)| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState { cull_mode: self.cull.then_some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: self.depth.map(|(compare, write)| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(write),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
