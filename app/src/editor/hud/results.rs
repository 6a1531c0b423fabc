//! How a run ended.

use super::{Pen, capitalised, clock_text, short_clock_text};
use crate::editor::Studio;
use crate::play::Control;
use crate::widgets::theme::{ACCENT, BRIGHT, TEXT, WEAK};
use apsis_sim::{Objective, Outcome};
use egui::Align2;

/// In the editor, where there is no menu to go with them.
pub fn brief(pen: &Pen, studio: &mut Studio) {
    pen.curtain(0.62);
    let down = show(pen, 50.0, studio);
    pen.text(
        pen.at(Align2::LEFT_CENTER, 50.0, down),
        Align2::LEFT_TOP,
        &format!("{} to play it again", studio.key_of(Control::Respawn)),
        18.0,
        ACCENT,
    );
}

/// From a margin at the left. Returns how far below the middle they end.
pub fn show(pen: &Pen, left: f32, studio: &mut Studio) -> f32 {
    let best = studio.best_time();
    let state = studio.game.timeline().now();
    let layout = state.level.layout();
    let progress = &state.world.progress;
    let objective = layout.game.objective;
    let won = progress.outcome == Outcome::Won;
    let title = match (objective, won) {
        (Objective::Course, _) => "Goal",
        (_, true) => "Victory",
        _ if progress.outcome == Outcome::Draw => "Draw",
        (Objective::Turf, false) => "Defeat",
        (Objective::Expedition, false) => "Scout down",
    };
    let verdict = match objective {
        _ if studio.is_tuned() => "A tuned, slowed or rewound run sets no record",
        Objective::Course if studio.records.is_new => "A new best time",
        _ if studio.records.is_new => "A new best score",
        Objective::Expedition if won && state.rules.stage_count() > 1 => {
            "The hive is silent. The settlers can land."
        }
        _ => "",
    };
    let starts = [0].into_iter().chain(progress.splits.iter().copied());
    let splits: Vec<_> = starts
        .zip(&progress.splits)
        .map(|(from, to)| short_clock_text(to - from))
        .collect();
    let facts = [
        (
            "Time",
            objective != Objective::Turf,
            clock_text(progress.clock),
        ),
        (
            "Best",
            objective == Objective::Course && best.is_some(),
            clock_text(best.unwrap_or(0)),
        ),
        ("Planets", !splits.is_empty(), splits.join("   ")),
        (
            "Score",
            objective != Objective::Course,
            format!("{:.0}", progress.score),
        ),
        (
            "Kills",
            !layout.posts.is_empty(),
            progress.kills.to_string(),
        ),
        (
            if objective == Objective::Turf {
                "Splatted"
            } else {
                "Falls"
            },
            objective != Objective::Expedition,
            progress.falls.to_string(),
        ),
        (
            "Killed by",
            objective == Objective::Expedition && !won,
            capitalised(progress.causes.last().map_or("", String::as_str)),
        ),
        (
            "Seed",
            objective != Objective::Course,
            layout.seed.to_string(),
        ),
    ];

    let at = |right: f32, down: f32| pen.at(Align2::LEFT_CENTER, left + right, down);
    pen.text(at(0.0, -220.0), Align2::LEFT_BOTTOM, title, 64.0, BRIGHT);
    pen.text(
        at(0.0, -214.0),
        Align2::LEFT_TOP,
        verdict,
        18.0,
        if studio.records.is_new { ACCENT } else { TEXT },
    );
    let mut down = -170.0;
    if objective == Objective::Turf {
        super::turf::coverage(
            pen,
            pen.rect(at(0.0, down), Align2::LEFT_TOP, 300.0, 22.0),
            studio,
        );
        down += 72.0;
    }
    for (name, _, value) in facts.iter().filter(|(_, applies, _)| *applies) {
        pen.text(at(0.0, down + 14.0), Align2::LEFT_CENTER, name, 17.0, WEAK);
        pen.text(
            at(104.0, down + 14.0),
            Align2::LEFT_CENTER,
            value,
            22.0,
            BRIGHT,
        );
        down += 33.0;
    }
    down + 24.0
}
