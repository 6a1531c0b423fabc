//! Where the time of recent frames went.

use apsis_render::PassTimes;
use std::collections::VecDeque;
use std::time::Instant;

const KEPT: usize = 240;

/// The middle one, which a stall or two does not move.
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
    pub at: f64,
    pub stages: [f32; 3],
    pub passes: Option<PassTimes>,
}

pub struct Profiler {
    pub frames: VecDeque<FrameTimes>,
    /// The GPU's times that arrived during this frame.
    pub passes: Option<PassTimes>,
    /// The render scale in use.
    pub render_scale: f32,
    lap: Instant,
}

impl Default for Profiler {
    fn default() -> Self {
        Self {
            frames: VecDeque::new(),
            passes: None,
            render_scale: 1.0,
            lap: Instant::now(),
        }
    }
}

impl Profiler {
    pub fn begin_frame(&mut self, at: f64) {
        self.frames.drain(..self.frames.len().saturating_sub(KEPT));
        self.frames.push_back(FrameTimes {
            at,
            ..FrameTimes::default()
        });
        self.lap = Instant::now();
    }

    /// Call if something that is not to be counted has run since the last stage ended.
    pub fn begin_stage(&mut self) {
        self.lap = Instant::now();
    }

    /// Adds the time since the last call to a stage.
    pub fn end_stage(&mut self, stage: Stage) {
        if let Some(frame) = self.frames.back_mut() {
            frame.stages[stage as usize] += std::mem::replace(&mut self.lap, Instant::now())
                .elapsed()
                .as_secs_f32();
            frame.passes = self.passes.take().or(frame.passes);
        }
    }
}
