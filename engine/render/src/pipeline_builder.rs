//! Builds render pipelines from short descriptions, and reports a bad shader as an error.

use crate::features::{Features, Permutations};
use crate::shaders::{ShaderError, Shaders};
use crate::targets::DEPTH_FORMAT;
use crate::vertex_formats::BufferLayouts;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use wgpu::{BindGroupLayout, CompareFunction, RenderPipeline, ShaderModule, TextureFormat};

#[derive(Clone, Copy)]
pub(crate) struct PipelineDesc<'a> {
    pub file: &'static str,
    pub vertex_entry: &'static str,
    pub fragment_entry: Option<&'static str>,
    /// `None` for a pass that writes only depth.
    pub color_format: Option<TextureFormat>,
    pub groups: &'a [&'a BindGroupLayout],
    pub buffers: BufferLayouts,
    pub depth: Option<DepthState>,
    pub blend: Option<wgpu::BlendState>,
    pub topology: wgpu::PrimitiveTopology,
    pub cull_mode: Option<wgpu::Face>,
    pub polygon_mode: wgpu::PolygonMode,
    pub samples: u32,
    pub features: Features,
}

/// Depth is reversed, so greater is nearer.
#[derive(Clone, Copy)]
pub(crate) struct DepthState {
    compare: CompareFunction,
    write: bool,
}

impl DepthState {
    pub const OPAQUE: Self = Self {
        compare: CompareFunction::Greater,
        write: true,
    };
    pub const READ_ONLY: Self = Self {
        compare: CompareFunction::GreaterEqual,
        write: false,
    };
    /// Draws only where something else is in front.
    pub const OCCLUDED: Self = Self {
        compare: CompareFunction::Less,
        write: false,
    };
}

pub(crate) struct PipelineBuilder<'a> {
    device: &'a wgpu::Device,
    shaders: &'a Shaders,
    pub is_detailed: bool,
    /// Each file is compiled once.
    modules: Mutex<BTreeMap<&'static str, ShaderModule>>,
}

impl<'a> PipelineBuilder<'a> {
    pub fn new(device: &'a wgpu::Device, shaders: &'a Shaders, is_detailed: bool) -> Self {
        Self {
            device,
            shaders,
            is_detailed,
            modules: Mutex::default(),
        }
    }

    pub fn build(&self, desc: PipelineDesc<'_>) -> Result<RenderPipeline, ShaderError> {
        let module = self.module(desc.file)?;
        catch_errors(self.device, desc.file, || {
            create_pipeline(self.device, &module, &desc)
        })
    }

    /// `None` at a quality that has no use for it.
    pub fn build_if_detailed(
        &self,
        desc: PipelineDesc<'_>,
    ) -> Result<Option<RenderPipeline>, ShaderError> {
        self.is_detailed.then(|| self.build(desc)).transpose()
    }

    /// Builds a pipeline with all features, and one for each of the `reduced` sets, cheapest first.
    pub fn permutations(
        &self,
        desc: PipelineDesc<'_>,
        reduced: &[Features],
    ) -> Result<Permutations, ShaderError> {
        let mut permutations = Permutations {
            full: self.build(desc)?,
            reduced: Vec::new(),
        };
        self.add_permutations(&mut permutations, desc, reduced)?;
        Ok(permutations)
    }

    pub fn add_permutations(
        &self,
        permutations: &mut Permutations,
        desc: PipelineDesc<'_>,
        reduced: &[Features],
    ) -> Result<(), ShaderError> {
        let build = |&features: &Features| self.build(PipelineDesc { features, ..desc });
        let built: Vec<_> = reduced.par_iter().map(build).collect();
        for (&features, pipeline) in reduced.iter().zip(built) {
            permutations.reduced.push((features, pipeline?));
        }
        Ok(())
    }

    fn module(&self, file: &'static str) -> Result<ShaderModule, ShaderError> {
        let mut modules = self.modules.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(module) = modules.get(file) {
            return Ok(module.clone());
        }
        let source = self.shaders.compile_for(file, self.is_detailed)?.source;
        let descriptor = wgpu::ShaderModuleDescriptor {
            label: Some(file),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        };
        let module = catch_errors(self.device, file, || {
            self.device.create_shader_module(descriptor)
        })?;
        modules.insert(file, module.clone());
        Ok(module)
    }
}

/// Turns what wgpu would panic on into an error about a shader file.
fn catch_errors<T>(
    device: &wgpu::Device,
    file: &str,
    create: impl FnOnce() -> T,
) -> Result<T, ShaderError> {
    let internal_scope = device.push_error_scope(wgpu::ErrorFilter::Internal);
    let validation_scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let created = create();
    let validation_error = pollster::block_on(validation_scope.pop());
    let internal_error = pollster::block_on(internal_scope.pop());
    let Some(error) = validation_error.or(internal_error) else {
        return Ok(created);
    };
    // The last line of wgpu's message is the root cause.
    let text = error.to_string();
    let cause = text.lines().map(str::trim).rfind(|line| !line.is_empty());
    let message = format!(
        "it does not fit the renderer: {}",
        cause.unwrap_or_default()
    );
    Err(ShaderError::new(file, None, message))
}

fn create_pipeline(
    device: &wgpu::Device,
    module: &ShaderModule,
    desc: &PipelineDesc<'_>,
) -> RenderPipeline {
    let groups: Vec<_> = desc.groups.iter().copied().map(Some).collect();
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups,
        immediate_size: 0,
    });
    let mut targets = Vec::new();
    if let Some(format) = desc.color_format {
        targets.push(Some(wgpu::ColorTargetState {
            blend: desc.blend,
            ..format.into()
        }));
    }
    // The override defaults to all features, and a shader with no permutations need not declare it.
    let mut overrides = Vec::new();
    if !desc.features.is_all() {
        overrides.push(("FEATURES", f64::from(desc.features.bits())));
    }
    let options = wgpu::PipelineCompilationOptions {
        constants: &overrides,
        ..Default::default()
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(desc.file),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(desc.vertex_entry),
            compilation_options: options.clone(),
            buffers: desc.buffers,
        },
        fragment: desc.fragment_entry.map(|entry| wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: options,
            targets: &targets,
        }),
        primitive: wgpu::PrimitiveState {
            topology: desc.topology,
            strip_index_format: desc
                .topology
                .is_strip()
                .then_some(wgpu::IndexFormat::Uint16),
            cull_mode: desc.cull_mode,
            polygon_mode: desc.polygon_mode,
            ..Default::default()
        },
        depth_stencil: desc.depth.map(|depth| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(depth.write),
            depth_compare: Some(depth.compare),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState {
            count: desc.samples,
            ..Default::default()
        },
        multiview_mask: None,
        cache: None,
    })
}
