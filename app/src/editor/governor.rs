//! Automatic quality: steps down when frames take too long, and back up when there is room.

use crate::profile::median;
use apsis_render::Quality;

/// From the finest. Each takes about three quarters of the time of the one before.
const RUNGS: [(Quality, f32); 7] = [
    (Quality::HIGH, 1.0),
    (Quality::MEDIUM, 1.0),
    (Quality::MEDIUM, 0.85),
    (Quality::LOW, 0.85),
    (Quality::LOW, 0.7),
    (Quality::LOW, 0.6),
    (Quality::LOW, 0.5),
];
/// The seconds that drawing may take: most of a frame at 60 Hz.
const BUDGET: f32 = 0.013;
/// The frames that a step is judged over. Their median counts, so that one stall changes nothing.
const SAMPLES: usize = 15;

pub struct Governor {
    rung: usize,
    times: Vec<f32>,
    /// Good verdicts in a row, and how many a step up needs. That doubles with each step down, so it cannot seesaw.
    calm: u32,
    patience: u32,
}

impl Governor {
    pub fn new(is_software: bool) -> Self {
        Self {
            rung: if is_software { RUNGS.len() - 1 } else { 0 },
            times: Vec::new(),
            calm: 0,
            patience: 2,
        }
    }

    /// With its render scale.
    pub fn quality(&self) -> (Quality, f32) {
        RUNGS[self.rung]
    }

    /// Takes the seconds that a frame's drawing took.
    pub fn hear(&mut self, seconds: f32) {
        self.times.push(seconds);
        if self.times.len() < SAMPLES {
            return;
        }
        let Some(usual) = median(self.times.drain(..)) else {
            return;
        };
        self.calm = if usual < BUDGET * 0.5 {
            self.calm + 1
        } else {
            0
        };
        if usual > BUDGET && self.rung + 1 < RUNGS.len() {
            self.rung += 1;
            self.patience = (self.patience * 2).min(512);
        } else if self.calm >= self.patience && self.rung > 0 {
            self.rung -= 1;
            self.calm = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_on_the_finest_rung_that_holds_the_frame_rate() {
        for (finest, software, expected) in [
            (0.004, false, 0),
            (0.004, true, 0),
            (0.025, false, 3),
            (0.5, false, 6),
        ] {
            let mut governor = Governor::new(software);
            for frame in 0..2000 {
                governor.hear(if frame % 50 == 0 {
                    1.0
                } else {
                    finest * 0.75_f32.powi(governor.rung as i32)
                });
            }
            assert_eq!(governor.rung, expected);
        }
    }
}
