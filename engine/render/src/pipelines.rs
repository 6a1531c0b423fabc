//! Every render pipeline: its shader file, entry points and fixed-function state.

use crate::bind_groups::Layouts;
use crate::device::Gpu;
use crate::features::{Features, Permutations};
use crate::grass::{BLOCK_TUFT_BUFFERS, PLANET_TUFT_BUFFERS};
use crate::particle_format::PARTICLE_BUFFERS;
use crate::pipeline_builder::{DepthState, PipelineBuilder, PipelineDesc};
use crate::shaders::{ShaderError, Shaders};
use crate::targets::{FROST_FORMAT, HDR_FORMAT, OCCLUSION_FORMAT, OUTPUT_FORMAT, SKY_NOISE_FORMAT};
use crate::vertex_formats::{LINE_BUFFERS, MESH_BUFFERS, TERRAIN_BUFFERS};
use apsis_scene::Quality;
use wgpu::{BlendState, Face, PrimitiveTopology, RenderPipeline};

const ADD: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::One,
    operation: wgpu::BlendOperation::Add,
};
const ADDITIVE: Option<BlendState> = Some(BlendState {
    color: ADD,
    alpha: ADD,
});
const PREMULTIPLIED: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);

/// The defaults that every pipeline starts from.
const BASE: PipelineDesc<'static> = PipelineDesc {
    file: "",
    vertex_entry: "vertex",
    fragment_entry: Some("fragment"),
    color_format: Some(HDR_FORMAT),
    groups: &[],
    buffers: &[],
    depth: None,
    blend: None,
    topology: PrimitiveTopology::TriangleList,
    cull_mode: None,
    polygon_mode: wgpu::PolygonMode::Fill,
    samples: 1,
    features: Features::all(),
};
/// The vertex shader of a full-screen triangle.
const FULLSCREEN_ENTRY: &str = "screen";

pub(crate) struct Pipelines {
    pub sky: SkyPipelines,
    pub planet: PlanetPipelines,
    pub mesh: MeshPipelines,
    pub quad: QuadPipelines,
    pub surroundings: SurroundingsPipelines,
    pub post: PostProcessPipelines,
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        layouts: &Layouts,
        shaders: &Shaders,
        quality: Quality,
    ) -> Result<Self, ShaderError> {
        let builder = &PipelineBuilder::new(&gpu.device, shaders, quality.is_detailed);
        let world = PipelineDesc {
            // A pipeline that needs no material still takes one as group 1. With that group missing,
            // group 2 is misread after a pipeline that has it.
            groups: &[&layouts.frame, &layouts.material, &layouts.lighting],
            depth: Some(DepthState::READ_ONLY),
            samples: quality.samples,
            ..BASE
        };
        // Compiling them is most of the time that the program takes to start.
        let (mesh, rest) = rayon::join(
            || MeshPipelines::new(gpu, builder, layouts, world),
            || {
                Ok((
                    PlanetPipelines::new(gpu, builder, layouts, world)?,
                    SkyPipelines::new(builder, world)?,
                    QuadPipelines::new(builder, world)?,
                    SurroundingsPipelines::new(builder, layouts, world)?,
                    PostProcessPipelines::new(builder, layouts)?,
                ))
            },
        );
        let (planet, sky, quad, surroundings, post) = rest?;
        Ok(Self {
            mesh: mesh?,
            planet,
            sky,
            quad,
            surroundings,
            post,
        })
    }
}

pub(crate) struct PlanetPipelines {
    pub shadow: RenderPipeline,
    pub terrain: Permutations,
    pub wireframe: Option<RenderPipeline>,
    pub sea: RenderPipeline,
    pub rivers: RenderPipeline,
    pub atmosphere: RenderPipeline,
    pub clouds: RenderPipeline,
    pub rings: RenderPipeline,
}

impl PlanetPipelines {
    fn new(
        gpu: &Gpu,
        builder: &PipelineBuilder<'_>,
        layouts: &Layouts,
        world: PipelineDesc<'_>,
    ) -> Result<Self, ShaderError> {
        let groups = &[&layouts.frame, &layouts.planet, &layouts.lighting];
        let terrain = PipelineDesc {
            file: "terrain.wgsl",
            groups,
            buffers: TERRAIN_BUFFERS,
            depth: Some(DepthState::OPAQUE),
            cull_mode: Some(Face::Back),
            ..world
        };
        let shell = PipelineDesc {
            groups,
            blend: PREMULTIPLIED,
            topology: PrimitiveTopology::TriangleStrip,
            ..world
        };
        let terrain_features = [
            Features::empty(),
            Features::SMOOTH,
            Features::PAINT,
            Features::SMOOTH | Features::PAINT,
            Features::SMOOTH | Features::COVER,
            Features::SMOOTH | Features::PAINT | Features::COVER,
        ];
        Ok(Self {
            shadow: builder.build(PipelineDesc {
                groups: &[&layouts.frame, &layouts.planet],
                // The slopes that face away cast the same shadows, and fill far less of the map. A
                // detailed quality needs the front faces, for its depth prepass.
                cull_mode: Some(if builder.is_detailed {
                    Face::Back
                } else {
                    Face::Front
                }),
                ..shadow_of(terrain)
            })?,
            terrain: builder.permutations(terrain, &terrain_features)?,
            wireframe: build_wireframe(gpu, builder, terrain)?,
            sea: builder.build(PipelineDesc {
                file: "sea.wgsl",
                blend: PREMULTIPLIED,
                cull_mode: None,
                ..terrain
            })?,
            rivers: builder.build(PipelineDesc {
                file: "river.wgsl",
                depth: Some(DepthState::READ_ONLY),
                blend: PREMULTIPLIED,
                cull_mode: None,
                ..terrain
            })?,
            atmosphere: builder.build(PipelineDesc {
                file: "air.wgsl",
                ..shell
            })?,
            clouds: builder.build(PipelineDesc {
                file: "clouds.wgsl",
                ..shell
            })?,
            rings: builder.build(PipelineDesc {
                file: "rings.wgsl",
                ..shell
            })?,
        })
    }
}

pub(crate) struct MeshPipelines {
    pub shadow: RenderPipeline,
    pub alpha_tested_shadow: RenderPipeline,
    pub opaque: Permutations,
    pub transparent: Permutations,
    pub wireframe: Option<RenderPipeline>,
}

impl MeshPipelines {
    fn new(
        gpu: &Gpu,
        builder: &PipelineBuilder<'_>,
        layouts: &Layouts,
        world: PipelineDesc<'_>,
    ) -> Result<Self, ShaderError> {
        // Imported models are often open or wound either way, so both sides are drawn.
        let mesh = PipelineDesc {
            file: "mesh.wgsl",
            buffers: MESH_BUFFERS,
            depth: Some(DepthState::OPAQUE),
            ..world
        };
        // Only boxes have patterns, and they are closed.
        let boxes = PipelineDesc {
            cull_mode: Some(Face::Back),
            ..mesh
        };
        let transparent = PipelineDesc {
            depth: Some(DepthState::READ_ONLY),
            blend: PREMULTIPLIED,
            cull_mode: Some(Face::Back),
            ..mesh
        };
        let painted_box = Features::PATTERNS | Features::PAINT;
        let mut opaque = builder.permutations(mesh, &[Features::empty()])?;
        let shape = painted_box | Features::SHAPES;
        let blocks = [
            Features::PATTERNS,
            painted_box,
            shape,
            shape | Features::FINISHES,
        ];
        builder.add_permutations(&mut opaque, boxes, &blocks)?;
        let materials = blocks.map(|features| features | Features::MATERIALS);
        builder.add_permutations(&mut opaque, boxes, &materials)?;
        Ok(Self {
            shadow: builder.build(PipelineDesc {
                groups: &[&layouts.frame],
                ..shadow_of(mesh)
            })?,
            alpha_tested_shadow: builder.build(PipelineDesc {
                file: "cutout.wgsl",
                color_format: None,
                groups: &[&layouts.frame, &layouts.material],
                samples: 1,
                ..mesh
            })?,
            opaque,
            transparent: builder.permutations(
                transparent,
                &[
                    Features::empty(),
                    painted_box,
                    painted_box | Features::MATERIALS,
                ],
            )?,
            wireframe: build_wireframe(gpu, builder, mesh)?,
        })
    }
}

pub(crate) struct SkyPipelines {
    /// Fills the sky cube.
    pub noise: RenderPipeline,
    pub background: Permutations,
    pub stars: RenderPipeline,
    pub sun: RenderPipeline,
    pub sun_particles: RenderPipeline,
    pub water: RenderPipeline,
}

impl SkyPipelines {
    fn new(builder: &PipelineBuilder<'_>, world: PipelineDesc<'_>) -> Result<Self, ShaderError> {
        let background = PipelineDesc {
            file: "sky.wgsl",
            vertex_entry: FULLSCREEN_ENTRY,
            ..world
        };
        Ok(Self {
            noise: builder.build(PipelineDesc {
                file: "sky_noise.wgsl",
                color_format: Some(SKY_NOISE_FORMAT),
                ..BASE
            })?,
            background: builder.permutations(background, &[Features::empty()])?,
            stars: builder.build(PipelineDesc {
                file: "stars.wgsl",
                blend: ADDITIVE,
                ..world
            })?,
            sun: builder.build(PipelineDesc {
                file: "sun.wgsl",
                blend: PREMULTIPLIED,
                ..world
            })?,
            sun_particles: builder.build(PipelineDesc {
                file: "sun.wgsl",
                vertex_entry: "particle",
                fragment_entry: Some("ember"),
                blend: ADDITIVE,
                topology: PrimitiveTopology::PointList,
                ..world
            })?,
            water: builder.build(PipelineDesc {
                file: "water.wgsl",
                depth: Some(DepthState::OPAQUE),
                ..world
            })?,
        })
    }
}

pub(crate) struct QuadPipelines {
    pub particles: Permutations,
    pub occluded_lines: RenderPipeline,
    pub lines: RenderPipeline,
}

impl QuadPipelines {
    fn new(builder: &PipelineBuilder<'_>, world: PipelineDesc<'_>) -> Result<Self, ShaderError> {
        let particles = PipelineDesc {
            file: "particles.wgsl",
            buffers: PARTICLE_BUFFERS,
            blend: PREMULTIPLIED,
            ..world
        };
        let lines = PipelineDesc {
            file: "lines.wgsl",
            buffers: LINE_BUFFERS,
            blend: PREMULTIPLIED,
            ..world
        };
        Ok(Self {
            particles: builder.permutations(particles, &Features::PARTICLE_SETS)?,
            occluded_lines: builder.build(PipelineDesc {
                fragment_entry: Some("hidden"),
                depth: Some(DepthState::OCCLUDED),
                ..lines
            })?,
            lines: builder.build(lines)?,
        })
    }
}

pub(crate) struct SurroundingsPipelines {
    pub planet_grass: Option<RenderPipeline>,
    pub block_grass: Option<RenderPipeline>,
    pub bulges: RenderPipeline,
    pub motes: RenderPipeline,
}

impl SurroundingsPipelines {
    fn new(
        builder: &PipelineBuilder<'_>,
        layouts: &Layouts,
        world: PipelineDesc<'_>,
    ) -> Result<Self, ShaderError> {
        let grass = PipelineDesc {
            file: "grass.wgsl",
            depth: Some(DepthState::OPAQUE),
            ..world
        };
        Ok(Self {
            planet_grass: builder.build_if_detailed(PipelineDesc {
                vertex_entry: "on_planet",
                groups: &[&layouts.frame, &layouts.planet, &layouts.lighting],
                buffers: PLANET_TUFT_BUFFERS,
                ..grass
            })?,
            block_grass: builder.build_if_detailed(PipelineDesc {
                vertex_entry: "on_block",
                buffers: BLOCK_TUFT_BUFFERS,
                ..grass
            })?,
            bulges: builder.build(PipelineDesc {
                file: "bulge.wgsl",
                blend: PREMULTIPLIED,
                cull_mode: Some(Face::Back),
                ..world
            })?,
            motes: builder.build(PipelineDesc {
                file: "motes.wgsl",
                blend: PREMULTIPLIED,
                ..world
            })?,
        })
    }
}

pub(crate) struct PostProcessPipelines {
    pub occlusion: Option<RenderPipeline>,
    pub occlusion_blur: Option<RenderPipeline>,
    pub frost: RenderPipeline,
    pub bloom_prefilter: RenderPipeline,
    pub bloom_downsample: RenderPipeline,
    pub bloom_upsample: RenderPipeline,
    pub finish: Permutations,
}

impl PostProcessPipelines {
    fn new(builder: &PipelineBuilder<'_>, layouts: &Layouts) -> Result<Self, ShaderError> {
        let fullscreen = PipelineDesc {
            vertex_entry: FULLSCREEN_ENTRY,
            ..BASE
        };
        let bloom = PipelineDesc {
            file: "bloom.wgsl",
            groups: &[&layouts.frame, &layouts.texture],
            ..fullscreen
        };
        let finish = PipelineDesc {
            file: "finish.wgsl",
            color_format: Some(OUTPUT_FORMAT),
            groups: &[&layouts.frame, &layouts.finish, &layouts.lighting],
            ..fullscreen
        };
        let occlusion = PipelineDesc {
            file: "occlusion.wgsl",
            color_format: Some(OCCLUSION_FORMAT),
            groups: &[&layouts.frame, &layouts.occlusion],
            ..fullscreen
        };
        Ok(Self {
            occlusion: builder.build_if_detailed(PipelineDesc {
                fragment_entry: Some("estimate"),
                ..occlusion
            })?,
            occlusion_blur: builder.build_if_detailed(PipelineDesc {
                fragment_entry: Some("blur"),
                ..occlusion
            })?,
            frost: builder.build(PipelineDesc {
                file: "frost.wgsl",
                color_format: Some(FROST_FORMAT),
                groups: &[&layouts.frame],
                ..fullscreen
            })?,
            bloom_prefilter: builder.build(PipelineDesc {
                fragment_entry: Some("first"),
                ..bloom
            })?,
            bloom_downsample: builder.build(PipelineDesc {
                fragment_entry: Some("down"),
                ..bloom
            })?,
            bloom_upsample: builder.build(PipelineDesc {
                fragment_entry: Some("up"),
                blend: ADDITIVE,
                ..bloom
            })?,
            finish: builder.permutations(finish, &[Features::empty()])?,
        })
    }
}

/// The depth-only version of an opaque pipeline.
fn shadow_of(opaque: PipelineDesc<'_>) -> PipelineDesc<'_> {
    PipelineDesc {
        vertex_entry: "shadow",
        fragment_entry: None,
        color_format: None,
        samples: 1,
        ..opaque
    }
}

/// The wireframe version of an opaque pipeline, if the adapter can draw one.
fn build_wireframe(
    gpu: &Gpu,
    builder: &PipelineBuilder<'_>,
    opaque: PipelineDesc<'_>,
) -> Result<Option<RenderPipeline>, ShaderError> {
    if !gpu.supports_wireframe() {
        return Ok(None);
    }
    let pipeline = builder.build(PipelineDesc {
        fragment_entry: Some("wire"),
        depth: Some(DepthState::READ_ONLY),
        cull_mode: None,
        polygon_mode: wgpu::PolygonMode::Line,
        ..opaque
    })?;
    Ok(Some(pipeline))
}
