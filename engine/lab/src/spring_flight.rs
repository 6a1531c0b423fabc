//! Predicts where a spring throws the player.

use apsis_sim::{Body, Feel, Intent, LaunchArc, Level, Spring, step_alone};
use glam::Vec3;

/// A throw that has ended in the air is followed for this many more ticks.
const MAX_FALL_TICKS: u32 = 180;
/// Feet that come within these metres of the target have reached it.
const TARGET_TOLERANCE: f32 = 0.5;
const SKETCH_SEGMENTS: u32 = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpringFlight {
    /// The feet on the spring, and after each tick until they land or another spring takes them.
    pub path: Vec<Vec3>,
    /// Nothing is in the way.
    pub reaches_target: bool,
}

/// A body on the middle of a spring at a tick, and the arc that it is thrown along.
fn throw(level: &Level, feel: &Feel, spring: &Spring, tick: u32) -> (Body, LaunchArc) {
    let feet = level.spring_position(spring, f64::from(tick));
    let body = level.place(feel, feet, spring.target - feet, tick);
    (
        body,
        level.launch_arc(feel, &body, spring.target, spring.height),
    )
}

/// A few points of the arc that the body's centre follows if nothing is in the way.
pub fn sketch_spring(level: &Level, feel: &Feel, spring: &Spring, tick: u32) -> Vec<Vec3> {
    let (body, arc) = throw(level, feel, spring, tick);
    let mut points = vec![body.feet];
    points.extend(
        (1..SKETCH_SEGMENTS).map(|point| arc.center_at(point * arc.ticks() / SKETCH_SEGMENTS)),
    );
    points.push(spring.target);
    points
}

/// With no keys held, from the middle of the spring at a tick.
pub fn predict_spring(level: &Level, feel: &Feel, spring: &Spring, tick: u32) -> SpringFlight {
    let (mut body, arc) = throw(level, feel, spring, tick);
    body.start_launch(arc);
    let mut flight = SpringFlight {
        path: vec![body.feet],
        reaches_target: false,
    };
    for elapsed in 0..arc.ticks() + MAX_FALL_TICKS {
        let step = step_alone(level, feel, &mut body, Intent::default(), tick + elapsed);
        flight.path.push(body.feet);
        let is_thrown_on = step.launched_by.is_some();
        // The next spring of a chain takes over a little above its middle.
        let tolerance = if is_thrown_on {
            Spring::RADIUS + TARGET_TOLERANCE
        } else {
            TARGET_TOLERANCE
        };
        if body.feet.distance(spring.target) < tolerance && 2 * elapsed >= arc.ticks() {
            flight.reaches_target = true;
        }
        if body.is_grounded() || step.is_lost || is_thrown_on {
            break;
        }
    }
    flight
}
