//! A jump on level ground, measured.

use apsis_sim::{Block, Button, Feel, Hulls, Intent, Layout, Level, move_body, seconds};
use glam::{Vec2, Vec3};
use std::sync::{Arc, LazyLock};

/// Ten minutes.
const PATIENCE: u32 = 36_000;
/// How long a tap holds the key.
pub const TAP_TICKS: u32 = 5;

static GROUND: LazyLock<Level> = LazyLock::new(|| {
    let floor = Block {
        center: Vec3::NEG_Y * 0.5,
        size: Vec3::new(100.0, 1.0, 100.0),
        ..Block::default()
    };
    Level::new(
        Arc::new(Layout {
            blocks: vec![floor],
            ..Layout::default()
        }),
        &Hulls::new(),
        None,
    )
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Held,
    Tapped,
}

/// A jump at a full run. Entry 0 is the moment before it, and entry n follows n ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub heights: Vec<f32>,
    pub distances: Vec<f32>,
    /// Upward. The last is the speed at which it met the ground.
    pub speeds: Vec<f32>,
    /// The speed that each tick's pulse added.
    pub pulses: Vec<f32>,
    landed: bool,
}

/// In metres and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub height: f32,
    pub rise_time: f32,
    pub fall_time: f32,
    pub air_time: f32,
    pub distance: f32,
    pub landing_speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error(
    "this jump has not landed after ten minutes; raise gravity, fall_multiplier or max_fall_speed"
)]
pub struct NeverLands;

impl Curve {
    pub fn measure(feel: &Feel, press: Press) -> Self {
        Self::measure_for(feel, press, PATIENCE)
    }

    /// Gives up after `patience` ticks.
    pub fn measure_for(feel: &Feel, press: Press, patience: u32) -> Self {
        let mut body = GROUND.place(feel, Vec3::ZERO, Vec3::NEG_Z, 0);
        body.run = body.heading * feel.run.speed;
        let mut curve = Self {
            heights: vec![0.0],
            distances: vec![0.0],
            speeds: vec![0.0],
            pulses: vec![0.0],
            landed: false,
        };
        let mut distance = 0.0;
        for tick in 0..patience {
            let running = Intent::moving(Vec2::Y);
            let held = press == Press::Held || tick < TAP_TICKS;
            let moved = move_body(
                &GROUND,
                feel,
                &mut body,
                if held {
                    running.holding(Button::Jump, tick == 0)
                } else {
                    running
                },
                tick,
            );
            // The ground is a treadmill, so that no jump is too long for it or for an f32.
            distance -= f64::from(std::mem::take(&mut body.feet.z));
            curve
                .heights
                .push(if body.is_grounded() { 0.0 } else { body.feet.y });
            curve.distances.push(distance as f32);
            curve
                .speeds
                .push(moved.landed.map_or(body.speed, |speed| -speed));
            curve.pulses.push(moved.pulse);
            if body.is_grounded() {
                curve.landed = true;
                break;
            }
        }
        curve
    }

    /// The number of ticks to the top: the first at which it is highest, to within rounding.
    pub fn top(&self) -> usize {
        let highest = self.heights.iter().copied().fold(0.0, f32::max);
        self.heights
            .iter()
            .position(|height| *height >= highest * (1.0 - 3e-7))
            .unwrap_or(0)
    }

    pub fn figures(&self) -> Result<Figures, NeverLands> {
        let top = self.top();
        let end = self.heights.len() - 1;
        let figures = Figures {
            height: self.heights[top],
            rise_time: seconds(top as u32),
            fall_time: seconds((end - top) as u32),
            air_time: seconds(end as u32),
            distance: self.distances[end],
            landing_speed: self.speeds[end].abs(),
        };
        self.landed.then_some(figures).ok_or(NeverLands)
    }
}
