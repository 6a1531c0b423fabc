//! The bind group layouts, and a pipeline for each way of drawing.

use crate::draws::{GpuInstance, GpuStroke};
use crate::targets::{DEPTH, FROST, HDR, OUTPUT, SKY_NOISE};
use crate::uniforms::{Frame, Ground};
use crate::variants::{Variants, feature::*};
use crate::{Gpu, ShaderError, Shaders, TerrainVertex, Vertex};
use wgpu::{
    BindGroupLayout, BindingType, BlendState, CompareFunction, RenderPipeline, TextureFormat,
    vertex_attr_array,
};

pub(crate) struct Layouts {
    /// Group 0 of every pass: the frame, the samplers and the noise.
    pub frame: BindGroupLayout,
    /// Group 2 of the world pass: the shadow map, the sky cube and the paint.
    pub lighting: BindGroupLayout,
    pub ground: BindGroupLayout,
    pub texture: BindGroupLayout,
    pub finish: BindGroupLayout,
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
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        };
        let uniform = |size: usize| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(size as u64),
        };
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let color = wgpu::TextureSampleType::Float { filterable: true };
        let flat = wgpu::TextureViewDimension::D2;
        let filtering = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let comparing = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        Self {
            frame: layout(&[
                uniform(size_of::<Frame>()),
                filtering,
                filtering,
                comparing,
                texture(color, wgpu::TextureViewDimension::D3),
            ]),
            lighting: layout(&[
                texture(wgpu::TextureSampleType::Depth, flat),
                texture(color, wgpu::TextureViewDimension::Cube),
                texture(color, flat),
                BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Storage { read_only: true },
                    has_dynamic_offset: false,
                    min_binding_size: wgpu::BufferSize::new(16),
                },
            ]),
            ground: layout(&[uniform(size_of::<Ground>()), texture(color, flat)]),
            finish: layout(&[texture(color, flat); 3]),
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
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

pub(crate) struct Pipelines {
    pub sky_noise: RenderPipeline,
    pub terrain_shadow: RenderPipeline,
    pub mesh_shadow: RenderPipeline,
    pub cutout_shadow: RenderPipeline,
    pub terrain: Variants,
    pub mesh: Variants,
    pub glass: Variants,
    pub sky: Variants,
    pub stars: RenderPipeline,
    pub sun: RenderPipeline,
    pub sun_particles: RenderPipeline,
    pub water: RenderPipeline,
    pub sea: RenderPipeline,
    pub air: RenderPipeline,
    pub clouds: RenderPipeline,
    pub rings: RenderPipeline,
    pub particles: RenderPipeline,
    pub frost: RenderPipeline,
    /// For meshes and for terrain, where the adapter can draw them.
    pub wires: Option<[Variants; 2]>,
    pub hidden_lines: RenderPipeline,
    pub lines: RenderPipeline,
    pub bloom_first: RenderPipeline,
    pub bloom_down: RenderPipeline,
    pub bloom_up: RenderPipeline,
    pub finish: Variants,
}

#[derive(Clone, Copy)]
struct Recipe<'a> {
    file: &'a str,
    vertex: &'a str,
    /// With its target. A shadow has none, or one whose target is its depth.
    fragment: Option<(&'a str, TextureFormat)>,
    groups: &'a [Option<&'a BindGroupLayout>],
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    /// The test, and whether it writes.
    depth: Option<(CompareFunction, bool)>,
    blend: Option<BlendState>,
    primitive: wgpu::PrimitiveState,
    samples: u32,
    features: u32,
}

const ADD: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::One,
    operation: wgpu::BlendOperation::Add,
};
const ADDITIVE: Option<BlendState> = Some(BlendState {
    color: ADD,
    alpha: ADD,
});
const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);

fn buffer<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode,
        attributes,
    })
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        layouts: &Layouts,
        shaders: &Shaders,
        samples: u32,
    ) -> Result<Self, ShaderError> {
        use wgpu::VertexStepMode::{Instance as EachInstance, Vertex as EachVertex};
        let device = &gpu.device;
        let culled = wgpu::PrimitiveState {
            cull_mode: Some(wgpu::Face::Back),
            ..Default::default()
        };
        let mut modules = std::collections::BTreeMap::new();
        let mut build = |recipe: Recipe<'_>| {
            if !modules.contains_key(recipe.file) {
                let source = wgpu::ShaderSource::Wgsl(shaders.compile(recipe.file)?.1.into());
                let descriptor = wgpu::ShaderModuleDescriptor {
                    label: Some(recipe.file),
                    source,
                };
                modules.insert(
                    recipe.file.to_owned(),
                    caught(device, recipe.file, || {
                        device.create_shader_module(descriptor)
                    })?,
                );
            }
            caught(device, recipe.file, || {
                recipe.build(device, &modules[recipe.file])
            })
        };
        let frame = Some(&layouts.frame);
        let lighting = Some(&layouts.lighting);
        let ground = Some(&layouts.ground);
        let texture = Some(&layouts.texture);
        let position = vertex_attr_array![0 => Float32x3, 1 => Snorm8x4];
        let vertex =
            vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4];
        let instance = vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4];
        let line = vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];

        let screen = Recipe {
            file: "bloom.wgsl",
            vertex: "screen",
            fragment: None,
            groups: &[frame, texture],
            buffers: &[],
            depth: None,
            blend: None,
            primitive: Default::default(),
            samples: 1,
            features: ALL,
        };
        let behind = Some((CompareFunction::GreaterEqual, false));
        let world = Recipe {
            vertex: "vertex",
            fragment: Some(("fragment", HDR)),
            // With no group 1, group 2 is misread after a pipeline that has one, so these take a blank texture.
            groups: &[frame, texture, lighting],
            depth: behind,
            samples,
            ..screen
        };
        let solid = Recipe {
            depth: Some((CompareFunction::Greater, true)),
            ..world
        };
        let terrain = Recipe {
            file: "terrain.wgsl",
            groups: &[frame, ground, lighting],
            buffers: &[buffer::<TerrainVertex>(EachVertex, &position)],
            primitive: culled,
            ..solid
        };
        // Imported models are often open or wound either way, so both sides are drawn.
        let mesh = Recipe {
            file: "mesh.wgsl",
            groups: &[frame, texture, lighting],
            buffers: &[
                buffer::<Vertex>(EachVertex, &vertex),
                buffer::<GpuInstance>(EachInstance, &instance),
            ],
            ..solid
        };
        let lines = Recipe {
            file: "lines.wgsl",
            buffers: &[buffer::<GpuStroke>(EachInstance, &line)],
            blend: OVER,
            ..world
        };
        let strips = wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        };
        let shell = Recipe {
            groups: terrain.groups,
            blend: OVER,
            primitive: strips,
            ..world
        };
        let wire = |solid| {
            let primitive = wgpu::PrimitiveState {
                polygon_mode: wgpu::PolygonMode::Line,
                ..Default::default()
            };
            Recipe {
                fragment: Some(("wire", HDR)),
                depth: behind,
                primitive,
                ..solid
            }
        };
        let points = wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::PointList,
            ..Default::default()
        };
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
            mesh_shadow: build(Recipe {
                vertex: "shadow",
                fragment: None,
                groups: &[frame],
                samples: 1,
                ..mesh
            })?,
            cutout_shadow: build(Recipe {
                file: "cutout.wgsl",
                fragment: Some(("fragment", DEPTH)),
                groups: &[frame, texture],
                samples: 1,
                ..mesh
            })?,
            terrain: Variants::new(&[0, SMOOTH, PAINT, SMOOTH | PAINT], |features| {
                build(Recipe {
                    features,
                    ..terrain
                })
            })?,
            mesh: Variants::new(&[0, PATTERNS, PATTERNS | PAINT], |features| {
                let is_box = features != ALL && features & PATTERNS != 0;
                build(Recipe {
                    features,
                    primitive: if is_box { culled } else { mesh.primitive },
                    ..mesh
                })
            })?,
            glass: Variants::new(&[0, PATTERNS | PAINT], |features| {
                build(Recipe {
                    features,
                    depth: behind,
                    blend: OVER,
                    primitive: culled,
                    ..mesh
                })
            })?,
            sky: Variants::new(&[0], |features| {
                build(Recipe {
                    features,
                    file: "sky.wgsl",
                    vertex: "screen",
                    ..world
                })
            })?,
            stars: build(Recipe {
                file: "stars.wgsl",
                blend: ADDITIVE,
                ..world
            })?,
            sun: build(Recipe {
                file: "sun.wgsl",
                blend: OVER,
                ..world
            })?,
            sun_particles: build(Recipe {
                file: "sun.wgsl",
                vertex: "particle",
                fragment: Some(("ember", HDR)),
                blend: ADDITIVE,
                primitive: points,
                ..world
            })?,
            water: build(Recipe {
                file: "water.wgsl",
                ..solid
            })?,
            sea: build(Recipe {
                file: "sea.wgsl",
                blend: OVER,
                primitive: Default::default(),
                ..terrain
            })?,
            air: build(Recipe {
                file: "air.wgsl",
                ..shell
            })?,
            clouds: build(Recipe {
                file: "clouds.wgsl",
                ..shell
            })?,
            rings: build(Recipe {
                file: "rings.wgsl",
                ..shell
            })?,
            particles: build(Recipe {
                file: "particles.wgsl",
                ..lines
            })?,
            wires: if gpu.draws_wireframes() {
                Some([
                    Variants::new(&[], |_| build(wire(mesh)))?,
                    Variants::new(&[], |_| build(wire(terrain)))?,
                ])
            } else {
                None
            },
            frost: build(Recipe {
                file: "frost.wgsl",
                fragment: Some(("fragment", FROST)),
                groups: &[frame],
                ..screen
            })?,
            hidden_lines: build(Recipe {
                fragment: Some(("hidden", HDR)),
                depth: Some((CompareFunction::Less, false)),
                ..lines
            })?,
            lines: build(lines)?,
            bloom_first: build(Recipe {
                fragment: Some(("first", HDR)),
                ..screen
            })?,
            bloom_down: build(Recipe {
                fragment: Some(("down", HDR)),
                ..screen
            })?,
            bloom_up: build(Recipe {
                fragment: Some(("up", HDR)),
                blend: ADDITIVE,
                ..screen
            })?,
            finish: Variants::new(&[0], |features| {
                build(Recipe {
                    features,
                    file: "finish.wgsl",
                    fragment: Some(("fragment", OUTPUT)),
                    groups: &[frame, Some(&layouts.finish), lighting],
                    ..screen
                })
            })?,
        })
    }
}

/// Turns what wgpu would panic on into an error about the shader.
fn caught<T>(
    device: &wgpu::Device,
    file: &str,
    make: impl FnOnce() -> T,
) -> Result<T, ShaderError> {
    let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
        .map(|filter| device.push_error_scope(filter));
    let made = make();
    let errors: Vec<_> = scopes
        .into_iter()
        .rev()
        .filter_map(|scope| pollster::block_on(scope.pop()))
        .collect();
    let Some(error) = errors.first() else {
        return Ok(made);
    };
    let cause = error
        .to_string()
        .lines()
        .map(str::trim)
        .rfind(|line| !line.is_empty())
        .unwrap_or_default()
        .to_owned();
    Err(ShaderError {
        file: file.to_owned(),
        line: None,
        message: format!("it does not fit the renderer: {cause}"),
    })
}

impl Recipe<'_> {
    fn build(&self, device: &wgpu::Device, module: &wgpu::ShaderModule) -> RenderPipeline {
        let layout = wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: self.groups,
            immediate_size: 0,
        };
        let format = self
            .fragment
            .map(|(_, format)| format)
            .filter(|format| *format != DEPTH);
        let target = format.map(|format| {
            Some(wgpu::ColorTargetState {
                blend: self.blend,
                ..format.into()
            })
        });
        let constants = [("FEATURES", f64::from(self.features))];
        let constants = if self.features == ALL {
            &[][..]
        } else {
            &constants
        };
        let options = wgpu::PipelineCompilationOptions {
            constants,
            ..Default::default()
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.file),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|(entry, _)| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: options.clone(),
                targets: target.as_slice(),
            }),
            primitive: self.primitive,
            depth_stencil: self.depth.map(|(compare, write)| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(write),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: self.samples,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}
