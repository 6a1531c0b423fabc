//! A ring buffer of the controller's recent ticks, kept in step with the timeline.

use crate::sample::ControllerSample;
use apsis_sim::{Intent, State, Timeline};
use std::collections::VecDeque;

/// The samples of consecutive ticks of the tape.
#[derive(Default)]
pub struct History {
    samples: VecDeque<ControllerSample>,
}

impl History {
    /// The most ticks that it holds: fifteen seconds.
    pub const MAX_TICKS: u32 = 900;

    pub fn samples(&self) -> &VecDeque<ControllerSample> {
        &self.samples
    }

    pub fn at(&self, tick: u32) -> Option<&ControllerSample> {
        let first_tick = self.samples.front()?.tick;
        self.samples.get(tick.checked_sub(first_tick)? as usize)
    }

    /// Call before each tick.
    pub fn record(&mut self, state: &State, intent: Intent) {
        // After a rewind, the later samples are of ticks that are being overwritten.
        while let Some(last) = self.samples.back()
            && last.tick + 1 != state.world.tick
        {
            self.samples.pop_back();
        }
        let mut sample = ControllerSample::capture(state, intent);
        // On fine terrain there are thousands of these, so they are found again when they are wanted.
        sample.trace.triangles = Vec::new();
        self.samples.push_back(sample);
        if self.samples.len() > Self::MAX_TICKS as usize {
            self.samples.pop_front();
        }
    }

    /// After a seek out of the buffer, refills it round the timeline's present.
    pub fn sync(&mut self, timeline: &Timeline) {
        let latest_tick = timeline.tick().saturating_sub(1);
        if self.at(latest_tick).is_some() {
            return;
        }
        let end = (latest_tick + Self::MAX_TICKS / 2).min(timeline.end());
        self.samples.clear();
        timeline.resimulate(end.saturating_sub(Self::MAX_TICKS), end, |state, intent| {
            self.record(state, intent);
        });
    }

    /// A tick's sample, with the triangles that were tested.
    pub fn sample_with_triangles(timeline: &Timeline, tick: u32) -> Option<ControllerSample> {
        let mut sample = None;
        timeline.resimulate(tick, tick + 1, |state, intent| {
            sample = Some(ControllerSample::capture(state, intent));
        });
        sample
    }
}
