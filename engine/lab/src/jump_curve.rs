//! The curve and the figures of a move, and the measuring of the plain jump on level ground.

use apsis_sim::{
    Block, Body, Button, Feel, Intent, Layout, Level, MoveResult, seconds, step_alone,
};
use glam::{Vec2, Vec3};
use std::sync::LazyLock;

/// Ten minutes.
pub(crate) const MAX_JUMP_TICKS: u32 = 36_000;
/// How long a tap holds the button.
pub const TAP_TICKS: u32 = 5;
/// A height within this fraction of the greatest is the apex: a few roundings of an f32.
const APEX_TOLERANCE: f32 = 3e-7;

static FLAT_LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let floor = Block {
        center: Vec3::NEG_Y * 0.5,
        size: Vec3::new(100.0, 1.0, 100.0),
        ..Block::default()
    };
    let layout = Layout {
        blocks: [floor].into(),
        ..Layout::default()
    };
    Level::of(layout)
});

/// How the jump button is pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Held,
    Tapped,
}

/// A jump at top speed, or another move. In each list, entry 0 is the moment before it, and entry n follows n ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct JumpCurve {
    pub heights: Vec<f32>,
    pub distances: Vec<f32>,
    /// Upward. The last is the speed at which it met the ground.
    pub speeds: Vec<f32>,
    /// The speed that each tick's pulse added.
    pub pulses: Vec<f32>,
    pub ground_speeds: Vec<f32>,
    /// Of a move that goes straight up or down, while it lasts.
    pub(crate) vertical_top_speed: Option<f32>,
    pub(crate) failure: Option<Unmeasurable>,
}

/// A jump's measurements, in metres and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JumpMetrics {
    pub height: f32,
    pub rise_time: f32,
    pub fall_time: f32,
    /// The whole time of the move, in the air or not.
    pub air_time: f32,
    pub distance: f32,
    pub landing_speed: f32,
    /// Over the ground or, for a move that goes straight up or down, that way.
    pub top_speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unmeasurable {
    #[error(
        "this jump has not landed after ten minutes; raise gravity, fall_multiplier or max_fall_speed"
    )]
    NeverLands,
    #[error("this move has not ended after ten minutes")]
    NeverEnds,
    #[error("this move did not start: {0}")]
    DidNotStart(&'static str),
}

impl JumpCurve {
    pub fn measure(feel: &Feel, press: Press) -> Self {
        Self::measure_up_to(feel, press, MAX_JUMP_TICKS)
    }

    /// Gives up after `max_ticks`.
    pub(crate) fn measure_up_to(feel: &Feel, press: Press, max_ticks: u32) -> Self {
        let mut body = FLAT_LEVEL.place(feel, Vec3::ZERO, Vec3::NEG_Z, 0);
        body.ground_velocity = body.heading * feel.run.speed;
        let mut curve = Self::starting_at(feel.run.speed);
        let mut distance = 0.0;
        for tick in 0..max_ticks {
            let mut intent = Intent::moving(Vec2::Y);
            if press == Press::Held || tick < TAP_TICKS {
                intent = intent.holding(Button::Jump, tick == 0);
            }
            let moved = step_alone(&FLAT_LEVEL, feel, &mut body, intent, tick).moved;
            // The body is put back each tick, so that no jump is too long for the floor or for an f32.
            distance -= f64::from(body.feet.z);
            body.feet.z = 0.0;

            let height = if body.is_grounded() { 0.0 } else { body.feet.y };
            curve.push(height, distance as f32, &body, &moved);
            if body.is_grounded() {
                curve.failure = None;
                break;
            }
        }
        curve
    }

    /// With only the moment before the move.
    pub(crate) fn starting_at(ground_speed: f32) -> Self {
        Self {
            heights: vec![0.0],
            distances: vec![0.0],
            speeds: vec![0.0],
            pulses: vec![0.0],
            ground_speeds: vec![ground_speed],
            vertical_top_speed: None,
            failure: Some(Unmeasurable::NeverLands),
        }
    }

    pub(crate) fn push(&mut self, height: f32, distance: f32, body: &Body, moved: &MoveResult) {
        self.heights.push(height);
        self.distances.push(distance);
        self.speeds.push(match moved.landed {
            Some(landing_speed) => -landing_speed,
            None => body.vertical_speed,
        });
        self.pulses.push(moved.pulse);
        self.ground_speeds.push(body.ground_velocity.length());
    }

    /// The number of ticks to the apex: the first at which it is highest, to within rounding.
    pub fn apex_tick(&self) -> usize {
        let highest = self.heights.iter().copied().fold(0.0, f32::max);
        let threshold = highest * (1.0 - APEX_TOLERANCE);
        self.heights
            .iter()
            .position(|height| *height >= threshold)
            .unwrap_or(0)
    }

    pub fn metrics(&self) -> Result<JumpMetrics, Unmeasurable> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        let apex = self.apex_tick();
        let landing = self.heights.len() - 1;
        Ok(JumpMetrics {
            height: self.heights[apex],
            rise_time: seconds(apex as u32),
            fall_time: seconds((landing - apex) as u32),
            air_time: seconds(landing as u32),
            distance: self.distances[landing],
            landing_speed: self.speeds[landing].abs(),
            top_speed: self
                .vertical_top_speed
                .unwrap_or_else(|| self.ground_speeds.iter().copied().fold(0.0, f32::max)),
        })
    }
}
