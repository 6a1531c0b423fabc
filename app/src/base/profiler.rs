//! Records where the time of recent frames went.

use apsis_render::PassTimes;
use std::collections::VecDeque;
use std::time::Instant;

const MAX_FRAMES: usize = 240;

/// Unlike a mean, it is not moved by a stall or two.
pub fn median<T: PartialOrd>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    let middle = values.len() / 2;
    values.into_iter().nth(middle)
}

/// The parts of a frame on the CPU, in the order in which they run.
#[derive(Clone, Copy)]
pub enum Stage {
    Tick,
    Panels,
    Scene,
}

/// In seconds.
#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    /// When it began, by egui's clock.
    pub started_at: f64,
    pub stages: [f32; 3],
    pub passes: Option<PassTimes>,
}

pub struct Profiler {
    pub frames: VecDeque<FrameTimes>,
    /// The GPU's times that arrived during this frame.
    pub passes: Option<PassTimes>,
    /// The render scale in use.
    pub render_scale: f32,
    stage_start: Instant,
}

impl Default for Profiler {
    fn default() -> Self {
        Self {
            frames: VecDeque::new(),
            passes: None,
            render_scale: 1.0,
            stage_start: Instant::now(),
        }
    }
}

impl Profiler {
    pub fn begin_frame(&mut self, now: f64) {
        let excess = self.frames.len().saturating_sub(MAX_FRAMES);
        self.frames.drain(..excess);
        self.frames.push_back(FrameTimes {
            started_at: now,
            ..FrameTimes::default()
        });
        self.stage_start = Instant::now();
    }

    /// Call if something that is not to be counted has run since the last stage ended.
    pub fn begin_stage(&mut self) {
        self.stage_start = Instant::now();
    }

    /// Adds the time since the last call to a stage.
    pub fn end_stage(&mut self, stage: Stage) {
        let Some(frame) = self.frames.back_mut() else {
            return;
        };
        frame.stages[stage as usize] += self.stage_start.elapsed().as_secs_f32();
        self.stage_start = Instant::now();
        if let Some(passes) = self.passes.take() {
            frame.passes = Some(passes);
        }
    }
}
