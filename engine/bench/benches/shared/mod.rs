//! The workloads and the timing that Apsis and its peers share.

use apsis_planet::Shape;
use glam::Vec3;
use std::time::Instant;

pub const OCTAVES: u32 = 12;

/// The vertices of a planet of resolution 256: 393,216 directions.
pub fn directions() -> Vec<Vec3> {
    let across = |index: usize| index as f32 / 127.5 - 1.0;
    let direction = |index: usize| {
        let mut cube = [
            if index >> 16 & 1 == 0 { 1.0 } else { -1.0 },
            across(index & 255),
            across(index >> 8 & 255),
        ];
        cube.rotate_right(index >> 17);
        Vec3::from(cube).normalize()
    };
    (0..6 << 16).map(direction).collect()
}

/// The seconds of the quickest of several runs, which is the one least disturbed.
pub fn best_time<T>(runs: u32, mut work: impl FnMut() -> T) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(timed).fold(f64::MAX, f64::min)
}

/// A capsule runs in circles and jumps now and then, for this many ticks of 1/60 s.
pub const TICK_COUNT: u32 = 6000;
pub const JUMP_INTERVAL_TICKS: u32 = 120;
/// Radians a tick: a circle of 10 m on flat ground.
pub const TURN: f32 = 0.01;
/// In metres and seconds.
pub const RADIUS: f32 = 0.4;
pub const HEIGHT: f32 = 1.7;
pub const RUN_SPEED: f32 = 6.0;
pub const JUMP_SPEED: f32 = 8.0;
pub const GRAVITY: f32 = 20.0;

/// The centres of 900 cubes of 1 m, with their tops at 0.
pub fn tiles() -> impl Iterator<Item = Vec3> {
    (0..900_u16).map(|index| {
        Vec3::new(
            f32::from(index % 30) - 4.5,
            -0.5,
            f32::from(index / 30) - 14.5,
        )
    })
}

/// It has 359,148 triangles.
pub fn smooth_planet() -> Shape {
    Shape {
        radius: 50.0,
        resolution: 174,
        ..Shape::default()
    }
}

/// The seconds of one step. `run` returns how often it jumped: a body that fell off would be quick for the wrong reason.
pub fn step_time(run: impl Fn() -> u32) -> f64 {
    assert!(
        run() >= TICK_COUNT / JUMP_INTERVAL_TICKS * 3 / 4,
        "the body did not keep jumping"
    );
    best_time(12, run) / f64::from(TICK_COUNT)
}
