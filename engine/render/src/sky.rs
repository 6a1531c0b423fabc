//! Draws the background: the sky, the stars, the sun and a flat level's endless water.

use crate::device::Gpu;
use crate::features::Features;
use crate::pipelines::SkyPipelines;
use crate::procedural_geometry::{QUAD_VERTICES, TRIANGLE_VERTICES, WATER_TRIANGLES};
use crate::render_pass;
use crate::targets::{SKY_NOISE_FORMAT, create_texture};
use crate::uniforms::FrameUniform;
use glam::UVec2;
use wgpu::{RenderPass, RenderPipeline, TextureView, TextureViewDimension};

const CUBE_FACES: u32 = 6;

/// Renders the sky's cube map. It holds noise and no colour, so a change of look does not redo it.
pub(crate) fn bake_cube(gpu: &Gpu, pipelines: &SkyPipelines, size: u32) -> TextureView {
    let cube = create_texture(
        &gpu.device,
        UVec2::splat(size),
        CUBE_FACES,
        SKY_NOISE_FORMAT,
        1,
    );
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    for face in 0..CUBE_FACES {
        let target = cube.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2),
            base_array_layer: face,
            array_layer_count: Some(1),
            ..Default::default()
        });
        let mut pass = render_pass::begin(
            &mut encoder,
            Some(render_pass::cleared(&target)),
            None,
            None,
        );
        pass.set_pipeline(&pipelines.noise);
        // The shader finds the face from the vertex index.
        pass.draw(
            face * TRIANGLE_VERTICES..(face + 1) * TRIANGLE_VERTICES,
            0..1,
        );
    }
    gpu.queue.submit([encoder.finish()]);
    cube.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(TextureViewDimension::Cube),
        ..Default::default()
    })
}

/// Call after the opaque geometry, so that the depth test spares the pixels which that covers.
pub(crate) fn draw(
    pass: &mut RenderPass<'_>,
    pipelines: &SkyPipelines,
    frame: &FrameUniform,
    star_count: u32,
) {
    let mut features = Features::empty();
    features.set(Features::CLOUDS, frame.sky.clouds > 0.0);
    draw_vertices(
        pass,
        pipelines.background.select(features),
        TRIANGLE_VERTICES,
    );
    if frame.sky.stars > 0.0 {
        draw_vertices(pass, &pipelines.stars, star_count * TRIANGLE_VERTICES);
    }
    if frame.sun.radius > 0.0 {
        draw_vertices(pass, &pipelines.sun, QUAD_VERTICES);
        draw_vertices(pass, &pipelines.sun_particles, frame.sun.particles);
    }
}

pub(crate) fn draw_water(pass: &mut RenderPass<'_>, pipelines: &SkyPipelines) {
    draw_vertices(pass, &pipelines.water, WATER_TRIANGLES * TRIANGLE_VERTICES);
}

pub(crate) fn draw_vertices(pass: &mut RenderPass<'_>, pipeline: &RenderPipeline, count: u32) {
    if count > 0 {
        pass.set_pipeline(pipeline);
        pass.draw(0..count, 0..1);
    }
}
