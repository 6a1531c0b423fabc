//! Predicts where a spring throws the player.

use apsis_sim::{Feel, Intent, Level, Spring, step_alone};
use glam::Vec3;

/// A throw that has ended in the air is followed for this many more ticks.
const MAX_FALL_TICKS: u32 = 180;
/// Feet that come within these metres of the target have reached it.
const TARGET_TOLERANCE: f32 = 0.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpringFlight {
    /// The feet on the spring, and after each tick until they land or another spring takes them.
    pub path: Vec<Vec3>,
    /// Nothing is in the way.
    pub reaches_target: bool,
}

/// With no keys held, from the middle of the spring at a tick.
pub fn predict_spring(level: &Level, feel: &Feel, spring: &Spring, tick: u32) -> SpringFlight {
    let feet = level.spring_position(spring, f64::from(tick));
    let mut body = level.place(feel, feet, spring.target - feet, tick);
    level.launch(feel, &mut body, spring.target, spring.height, tick);
    let duration = body.launch.map_or(0, |launch| launch.arc.ticks());
    let mut flight = SpringFlight {
        path: vec![body.feet],
        reaches_target: false,
    };
    for elapsed in 0..duration + MAX_FALL_TICKS {
        let step = step_alone(level, feel, &mut body, Intent::default(), tick + elapsed);
        flight.path.push(body.feet);
        let is_thrown_on = step.launched_by.is_some();
        // The next spring of a chain takes over a little above its middle.
        let tolerance = if is_thrown_on {
            Spring::RADIUS + TARGET_TOLERANCE
        } else {
            TARGET_TOLERANCE
        };
        if body.feet.distance(spring.target) < tolerance && 2 * elapsed >= duration {
            flight.reaches_target = true;
        }
        if body.is_grounded() || step.is_lost || is_thrown_on {
            break;
        }
    }
    flight
}
