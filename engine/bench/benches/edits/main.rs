//! What moving one box costs among 20,000 and among 30.
//!
//! It counts allocations, which would slow the other benchmarks, so `ratios` runs it as a process of
//! its own. Each line that it prints is a name, the large level's figure, the small one's and a unit.

mod frame;
mod history;
mod workload;

use glam::Vec3;
use workload::{Outcome, field_of_boxes};

const LARGE: usize = 20_000;
const SMALL: usize = 30;
/// Metres a frame, where the camera moves.
const FLIGHT_STEP: Vec3 = Vec3::new(0.05, 0.0, 0.0);

fn print_time(name: &str, large_seconds: f64, small_seconds: f64) {
    println!("{name} {} {} ms", large_seconds * 1e3, small_seconds * 1e3);
}

fn print_size(name: &str, large_bytes: f64, small_bytes: f64) {
    println!("{name} {} {} kB", large_bytes / 1e3, small_bytes / 1e3);
}

fn main() -> Outcome<()> {
    let large_level = field_of_boxes(LARGE);
    let small_level = field_of_boxes(SMALL);

    let (large, small) = frame::measure(&large_level, &small_level, Vec3::ZERO)?;
    print_time("edit_large_vs_small", large.seconds, small.seconds);
    print_size("edit_memory_large_vs_small", large.bytes, small.bytes);

    let (large, small) = frame::measure(&large_level, &small_level, FLIGHT_STEP)?;
    print_time("fly_large_vs_small", large.seconds, small.seconds);

    let large = history::undo(&large_level);
    let small = history::undo(&small_level);
    print_time("undo_large_vs_small", large.seconds, small.seconds);
    print_size("undo_memory_large_vs_small", large.bytes, small.bytes);

    let large = history::taped_drag(&large_level)?;
    let small = history::taped_drag(&small_level)?;
    print_size("tape_large_vs_small", large.tape_bytes, small.tape_bytes);
    print_size(
        "recording_large_vs_small",
        large.file_bytes,
        small.file_bytes,
    );
    print_size(
        "save_memory_large_vs_small",
        large.save_bytes,
        small.save_bytes,
    );
    print_time(
        "replay_large_vs_small",
        large.replay.seconds,
        small.replay.seconds,
    );
    print_size(
        "replay_memory_large_vs_small",
        large.replay.bytes,
        small.replay.bytes,
    );
    Ok(())
}
