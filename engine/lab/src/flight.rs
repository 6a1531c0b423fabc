//! The path of a jump through a real level.

use apsis_sim::{Body, Button, Feel, Intent, Level, move_body};
use glam::{Vec2, Vec3};

/// Twenty seconds.
const LONGEST: u32 = 1200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flight {
    /// The feet before it, and after each tick.
    pub path: Vec<Vec3>,
    /// How many ticks had a pulse.
    pub pulses: usize,
    pub landed: bool,
}

/// A held jump at a full run along the body's heading.
pub fn jump_from(level: &Level, feel: &Feel, mut body: Body, tick: u32) -> Flight {
    body.run = body.heading * feel.run.speed;
    body.dashing = 0;
    let mut flight = Flight {
        path: vec![body.feet],
        ..Flight::default()
    };
    for age in 0..LONGEST {
        let moved = move_body(
            level,
            feel,
            &mut body,
            Intent::moving(Vec2::Y).holding(Button::Jump, age == 0),
            tick + age,
        );
        flight.path.push(body.feet);
        flight.pulses += usize::from(moved.pulse > 0.0);
        flight.landed = body.is_grounded();
        if flight.landed || moved.crushed || level.has_fallen(&body) {
            break;
        }
    }
    flight
}
