//! The work and the stopwatch that Apsis and its peers share.

use glam::Vec3;
use std::time::Instant;

pub const OCTAVES: u32 = 12;

/// The vertices of a planet of resolution 256: 393,216 directions.
pub fn directions() -> Vec<Vec3> {
    let across = |index: usize| index as f32 / 127.5 - 1.0;
    let direction = |index: usize| {
        let mut cube = [if index >> 16 & 1 == 0 { 1.0 } else { -1.0 }, across(index & 255), across(index >> 8 & 255)];
        cube.rotate_right(index >> 17);
        Vec3::from(cube).normalize()
    };
    (0..6 << 16).map(direction).collect()
}

/// The seconds of the quickest of several runs, which is the one least disturbed.
pub fn quickest<T>(runs: u32, mut work: impl FnMut() -> T) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(timed).fold(f64::MAX, f64::min)
}
