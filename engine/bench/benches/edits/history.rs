//! What an edit costs where it is remembered: in undo, on the tape, and in a recording.

use crate::workload::{Cost, Outcome, drag, tape_edit, timeline_of};
use apsis_files::{Builtins, LoadHooks, Recording, Scenario};
use apsis_sim::Intent;
use std::cell::OnceCell;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

const UNDO_STEPS: u32 = 2000;
/// A minute, with an edit before each tick.
const DRAG_TICKS: u32 = 3600;
const REPLAYS: u32 = 7;

/// One step, as the editor's document takes it: a snapshot, the edit, a comparison and a restore.
pub fn undo(scenario: &Scenario) -> Cost {
    let mut current = scenario.clone();
    let mut costs = Vec::new();
    for step in 0..UNDO_STEPS {
        costs.push(Cost::of(|| {
            let snapshot = black_box(current.clone());
            drag(&mut current, step);
            assert!(snapshot != current);
            current = snapshot;
        }));
    }
    Cost::median(costs)
}

pub struct TapedCost {
    /// Held by the timeline.
    pub tape_bytes: f64,
    pub file_bytes: f64,
    /// Allocated in saving the recording.
    pub save_bytes: f64,
    /// Of loading the recording and playing it.
    pub replay: Cost,
}

/// What a minute's drag adds to the same minute with no edits.
pub fn taped_drag(scenario: &Scenario) -> Outcome<TapedCost> {
    let dragged = taped_minute(scenario.clone(), true)?;
    let untouched = taped_minute(scenario.clone(), false)?;
    Ok(TapedCost {
        tape_bytes: dragged.tape_bytes - untouched.tape_bytes,
        file_bytes: dragged.file_bytes - untouched.file_bytes,
        save_bytes: dragged.save_bytes - untouched.save_bytes,
        replay: Cost {
            seconds: dragged.replay.seconds - untouched.replay.seconds,
            bytes: dragged.replay.bytes - untouched.replay.bytes,
        },
    })
}

fn taped_minute(mut scenario: Scenario, is_dragging: bool) -> Outcome<TapedCost> {
    let mut timeline = timeline_of(&scenario);
    let allocations = allocation_counter::measure(|| {
        for tick in 0..DRAG_TICKS {
            if is_dragging {
                drag(&mut scenario, tick);
                tape_edit(&mut timeline, &scenario);
            }
            timeline.step(Intent::default());
        }
    });

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("drag.apsis");
    let recording = Recording::from_tape(timeline.tape().clone(), scenario.look);
    let mut saved = Ok(());
    let save = Cost::of(|| saved = recording.save(&path));
    saved?;
    let mut best_time = replay(&path)?;
    for _ in 1..REPLAYS {
        best_time.seconds = best_time.seconds.min(replay(&path)?.seconds);
    }
    Ok(TapedCost {
        tape_bytes: allocations.bytes_current as f64,
        file_bytes: path.metadata()?.len() as f64,
        save_bytes: save.bytes,
        replay: best_time,
    })
}

/// The clock starts once the first scenario has been parsed. That takes the same time with or without
/// a drag, and so long in the large level that its noise would hide the difference.
fn replay(path: &Path) -> Outcome<Cost> {
    let parsed_at = OnceCell::new();
    let mut result = Ok(None);
    let whole = Cost::of(|| {
        let hooks = LoadHooks {
            tweak: &|_| {
                parsed_at.get_or_init(Instant::now);
                Ok(())
            },
            load_collision_mesh: &mut |_| None,
        };
        result = Recording::load(path, &Builtins::new(), hooks)
            .map(|recording| recording.replay(|_| {}).divergence);
    });
    if result?.is_some() {
        return Err("the replay left its path".into());
    }
    let parsed_at = parsed_at.get().ok_or("the recording has no scenario")?;
    Ok(Cost {
        seconds: parsed_at.elapsed().as_secs_f64(),
        ..whole
    })
}
