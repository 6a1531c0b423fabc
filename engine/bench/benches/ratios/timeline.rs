//! What an hour on the tape costs, and how long a seek and a what-if take.

use crate::shared::best_time;
use crate::{BenchResult, FRAME_SECONDS, HOUR_TICKS, Row, megabytes_in_use, rules_of};
use apsis_lab::Trajectory;
use apsis_sim::{Button, Change, Intent, Rules, Timeline};
use glam::Vec2;
use std::sync::Arc;

pub fn rows() -> BenchResult<Vec<Row>> {
    let rules = rules_of("playground")?;
    let before = megabytes_in_use()?;
    let mut timeline = Timeline::new(rules.clone());
    let mut edited = Rules::clone(&rules);
    for tick in 0..HOUR_TICKS {
        // A slider is being dragged for a tenth of the time.
        if tick % 3000 < 300 {
            edited.feel.gravity = rules.feel.gravity + (tick % 3000) as f32 / 100.0;
            timeline.change(Change::Edit(Arc::new(edited.clone())));
        }
        let running = Intent {
            turn: 0.01 * (tick as f32 / 200.0).sin(),
            ..Intent::moving(Vec2::Y)
        };
        timeline.step(running.holding(Button::Jump, tick % 150 == 0));
    }
    let memory = megabytes_in_use()? - before;
    let seeks = (0..100)
        .map(|index| HOUR_TICKS - 1 - index * 360)
        .map(|tick| best_time(3, || timeline.seek(tick)));
    let seek = seeks.fold(0.0, f64::max);
    edited.feel.jump.decay = 0.9;
    let edited = edited.into();
    let what_if = best_time(20, || Trajectory::under_rules(&timeline, &edited));
    Ok(vec![
        Row::memory("hour_of_play_vs_allowed", memory, 200.0),
        Row::cost("seek_vs_frame", seek, FRAME_SECONDS),
        Row::cost("what_if_vs_frame", what_if, FRAME_SECONDS),
    ])
}
