//! Predicts the path of a jump through a real level.

use apsis_sim::{Body, Button, Feel, Intent, Level, step_alone};
use glam::{Vec2, Vec3};

/// Twenty seconds.
const MAX_TICKS: u32 = 1200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PredictedJump {
    /// The feet before the jump, and after each tick.
    pub path: Vec<Vec3>,
    /// How many ticks had a pulse.
    pub pulse_count: usize,
    pub landed: bool,
}

/// A held jump at top speed along the body's heading.
pub fn predict_jump(level: &Level, feel: &Feel, mut body: Body, tick: u32) -> PredictedJump {
    body.ground_velocity = body.heading * feel.run.speed;
    body.moves.action = None;
    let mut jump = PredictedJump {
        path: vec![body.feet],
        ..PredictedJump::default()
    };
    for elapsed in 0..MAX_TICKS {
        let intent = Intent::moving(Vec2::Y).holding(Button::Jump, elapsed == 0);
        let step = step_alone(level, feel, &mut body, intent, tick + elapsed);
        jump.path.push(body.feet);
        if step.moved.pulse > 0.0 {
            jump.pulse_count += 1;
        }
        jump.landed = body.is_grounded();
        if jump.landed || step.is_lost {
            break;
        }
    }
    jump
}
