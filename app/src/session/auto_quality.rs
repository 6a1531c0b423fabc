//! Automatic quality: steps down when frames take too long, and back up when there is time to spare.

use crate::base::profiler::median;
use apsis_scene::Quality;

#[derive(Clone, Copy)]
pub struct QualityLevel {
    pub quality: Quality,
    pub render_scale: f32,
}

const fn level(quality: Quality, render_scale: f32) -> QualityLevel {
    QualityLevel {
        quality,
        render_scale,
    }
}

/// From the finest. Each takes about three quarters of the time of the one before.
const LEVELS: [QualityLevel; 7] = [
    level(Quality::HIGH, 1.0),
    level(Quality::MEDIUM, 1.0),
    level(Quality::MEDIUM, 0.85),
    level(Quality::LOW, 0.85),
    level(Quality::LOW, 0.7),
    level(Quality::LOW, 0.6),
    level(Quality::LOW, 0.5),
];
/// The time that drawing may take: most of a frame at 60 Hz.
const BUDGET_SECONDS: f32 = 0.013;
/// Frames are judged in batches of this many, by their median, so that one stall changes nothing.
const BATCH_FRAMES: usize = 15;
const MAX_BATCHES_TO_STEP_UP: u32 = 512;

pub struct AutoQuality {
    /// An index into `LEVELS`.
    level: usize,
    batch: Vec<f32>,
    /// How many batches in a row took under half the budget.
    fast_batches: u32,
    /// It doubles with each step down, so that the quality cannot oscillate.
    batches_to_step_up: u32,
}

impl AutoQuality {
    pub fn new(is_software: bool) -> Self {
        Self {
            level: if is_software { LEVELS.len() - 1 } else { 0 },
            batch: Vec::new(),
            fast_batches: 0,
            batches_to_step_up: 2,
        }
    }

    pub fn level(&self) -> QualityLevel {
        LEVELS[self.level]
    }

    /// Takes the seconds that a frame's drawing took.
    pub fn record_frame(&mut self, seconds: f32) {
        self.batch.push(seconds);
        if self.batch.len() < BATCH_FRAMES {
            return;
        }
        let Some(typical) = median(self.batch.drain(..)) else {
            return;
        };
        if typical < BUDGET_SECONDS * 0.5 {
            self.fast_batches += 1;
        } else {
            self.fast_batches = 0;
        }
        if typical > BUDGET_SECONDS && self.level + 1 < LEVELS.len() {
            self.level += 1;
            self.batches_to_step_up = (self.batches_to_step_up * 2).min(MAX_BATCHES_TO_STEP_UP);
            log::debug!("automatic quality fell to level {}", self.level);
        } else if self.fast_batches >= self.batches_to_step_up && self.level > 0 {
            self.level -= 1;
            self.fast_batches = 0;
            log::debug!("automatic quality rose to level {}", self.level);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled_level(seconds_at_finest: f32, is_software: bool) -> usize {
        let mut auto = AutoQuality::new(is_software);
        for frame in 0..2000 {
            let is_stall = frame % 50 == 0;
            let seconds = seconds_at_finest * 0.75_f32.powi(auto.level as i32);
            auto.record_frame(if is_stall { 1.0 } else { seconds });
        }
        auto.level
    }

    #[test]
    fn it_settles_on_the_finest_level_that_holds_the_frame_rate() {
        assert_eq!(settled_level(0.004, false), 0);
        assert_eq!(settled_level(0.004, true), 0);
        assert_eq!(settled_level(0.025, false), 3);
        assert_eq!(settled_level(0.5, false), 6);
    }
}
