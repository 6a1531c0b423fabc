//! The full-screen passes: ambient occlusion, the copy that water mirrors, bloom, the frost's pattern and the finish.

use crate::features::Features;
use crate::gpu_timer::{GpuTimer, TimedPass};
use crate::pipelines::PostProcessPipelines;
use crate::procedural_geometry::TRIANGLE_VERTICES;
use crate::render_pass::{self, cleared, loaded};
use crate::targets::Targets;
use crate::uniforms::PostProcessUniform;
use apsis_scene::Scene;
use glam::Vec2;
use wgpu::{
    BindGroup, CommandEncoder, RenderPassColorAttachment, RenderPassTimestampWrites, RenderPipeline,
};

/// Everything that the frost's pattern depends on. It is redrawn only when this changes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FrostPatternKey {
    constant: Vec2,
    span: f32,
    escape_radius: f32,
    iterations: u32,
}

impl FrostPatternKey {
    pub fn new(uniform: &PostProcessUniform) -> Self {
        Self {
            constant: uniform.julia,
            span: uniform.julia_span,
            escape_radius: uniform.julia_escape,
            iterations: uniform.julia_iterations,
        }
    }
}

/// Records the full-screen passes of one frame.
pub(crate) struct PostProcess<'a> {
    pub encoder: &'a mut CommandEncoder,
    pub pipelines: &'a PostProcessPipelines,
    pub targets: &'a Targets,
    pub frame_group: &'a BindGroup,
    pub timer: &'a GpuTimer,
}

impl PostProcess<'_> {
    /// From the depth of the prepass.
    pub fn occlusion(&mut self) {
        let targets = &self.targets.screen_space;
        let (Some(estimate), Some(blur)) =
            (&self.pipelines.occlusion, &self.pipelines.occlusion_blur)
        else {
            return;
        };
        self.draw(
            estimate,
            &[&targets.estimate_inputs],
            cleared(&targets.noisy_occlusion),
            None,
        );
        self.draw(
            blur,
            &[&targets.blur_inputs],
            cleared(&targets.occlusion),
            self.timer.end(TimedPass::Occlusion),
        );
    }

    /// Copies the world as it stands, for water to mirror.
    pub fn mirror(&mut self) {
        let targets = self.targets;
        self.draw(
            &self.pipelines.bloom_downsample,
            &[&targets.world.group],
            cleared(&targets.screen_space.mirror),
            None,
        );
    }

    /// Keeps the bright parts, downsamples them along the mip chain, then adds each level back up.
    pub fn bloom(&mut self) {
        let Self {
            pipelines,
            targets,
            timer,
            ..
        } = *self;
        let levels = &targets.bloom;
        let first_timestamps = timer.part(TimedPass::Bloom, 0, levels.len());
        self.draw(
            &pipelines.bloom_prefilter,
            &[&targets.world.group],
            cleared(&levels[0].view),
            first_timestamps,
        );
        for [larger, smaller] in levels.array_windows() {
            self.draw(
                &pipelines.bloom_downsample,
                &[&larger.group],
                cleared(&smaller.view),
                None,
            );
        }
        for (level, [larger, smaller]) in levels.array_windows().enumerate().rev() {
            let timestamps = if level == 0 {
                timer.end(TimedPass::Bloom)
            } else {
                None
            };
            self.draw(
                &pipelines.bloom_upsample,
                &[&smaller.group],
                loaded(&larger.view),
                timestamps,
            );
        }
    }

    pub fn frost_pattern(&mut self) {
        self.draw(
            &self.pipelines.frost,
            &[],
            cleared(&self.targets.frost_pattern),
            None,
        );
    }

    /// Anti-aliases, composites, tone-maps and adds the screen effects, into the output.
    pub fn finish(
        &mut self,
        scene: &Scene,
        uniform: &PostProcessUniform,
        lighting_group: &BindGroup,
    ) {
        let mut features = Features::required_by(scene);
        if uniform.frost + uniform.drunk > 0.0 {
            features.insert(Features::EFFECTS);
        }
        self.draw(
            self.pipelines.finish.select(features),
            &[&self.targets.finish_inputs, lighting_group],
            cleared(&self.targets.output),
            self.timer.whole(TimedPass::Finish),
        );
    }

    /// One pass of one full-screen triangle. `inputs` are bound from group 1 on.
    fn draw(
        &mut self,
        pipeline: &RenderPipeline,
        inputs: &[&BindGroup],
        target: RenderPassColorAttachment<'_>,
        timestamps: Option<RenderPassTimestampWrites<'_>>,
    ) {
        let mut pass = render_pass::begin(self.encoder, Some(target), None, timestamps);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.frame_group, &[]);
        for (index, &group) in inputs.iter().enumerate() {
            pass.set_bind_group(index as u32 + 1, group, &[]);
        }
        pass.draw(0..TRIANGLE_VERTICES, 0..1);
    }
}
