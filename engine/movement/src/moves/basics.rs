//! The routines of plain running and jumping, which every feel has.

use crate::intent::Button;
use crate::routine::{Routine, Step, Travel, Until};

/// The name of the held jump at top speed, which the lab measures unless it is asked for another move.
pub const PLAIN_JUMP: &str = "jump";

/// What the solver may change for a plain jump, those that change its character the most last.
const JUMP_KEYS: [&str; 8] = [
    "gravity",
    "jump.pulse",
    "jump.decay",
    "jump.fall_multiplier",
    "jump.max_fall_speed",
    "run.speed",
    "jump.momentum",
    "jump.pulse_count",
];

pub(crate) fn running() -> [Routine; 2] {
    [
        Routine::new("run", "From a stand to top speed.", [Step::RUN_UP])
            .going(Travel::Ground)
            .solved_by(["run.speed", "run.start_time"]),
        Routine::new(
            "stop",
            "Let go at top speed.",
            [Step::STILL.until(Until::Stopped)],
        )
        .after([Step::RUN_UP])
        .going(Travel::Ground)
        .solved_by(["run.stop_time", "run.stop_ease"]),
    ]
}

pub fn plain_jump() -> Routine {
    Routine::new(
        PLAIN_JUMP,
        "Hold Jump at top speed.",
        [Step::FORWARD.jump()],
    )
    .after([Step::RUN_UP])
    .solved_by(JUMP_KEYS)
}

pub(crate) fn jumping(air_jumps: u32) -> Vec<Routine> {
    let tap = [
        Step::FORWARD.pressing(Button::Jump),
        Step::FORWARD.until(Until::Landed),
    ];
    let mut routines = vec![
        plain_jump(),
        Routine::new(
            "standing_jump",
            "Hold Jump, standing.",
            [Step::STILL.jump()],
        )
        .solved_by(JUMP_KEYS.into_iter().filter(|key| *key != "run.speed")),
        Routine::new("tapped_jump", "Tap Jump for one tick, at top speed.", tap)
            .after([Step::RUN_UP])
            .solved_by(["assist.release_cut", "assist.shortest_hold"]),
    ];
    if air_jumps > 0 {
        let steps = [Step::FORWARD.jump_to_apex(), Step::FORWARD.jump()];
        routines.push(
            Routine::new("air_jump", "Jump, and jump again at each top.", steps)
                .after([Step::RUN_UP])
                .spending_air_jumps(air_jumps - 1)
                .solved_by(["assist.air_jump_strength"]),
        );
    }
    routines
}
