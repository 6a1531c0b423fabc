//! Shows how a run ended.

use super::painter::HudPainter;
use super::records::Records;
use super::running::RunningGame;
use crate::ui::format::{capitalised, clock_text, short_clock_text};
use crate::ui::theme::{ACCENT, BRIGHT, TEXT, WEAK};
use apsis_sim::{Objective, Outcome, RespawnRule, Scoring, State};
use egui::{Align2, Rect, vec2};

struct Stat {
    label: &'static str,
    value: String,
}

/// `left` is the margin. Returns how far below the middle of the view the results end.
pub fn show(hud: &HudPainter, left: f32, game: RunningGame<'_>, records: &mut Records) -> f32 {
    let best_time = records.best_time(game);
    let is_record = records.last_run_set_record();
    let state = game.session.state();
    let at = |right: f32, down: f32| hud.at(Align2::LEFT_CENTER, left + right, down);
    hud.text(
        at(0.0, -220.0),
        Align2::LEFT_BOTTOM,
        title(state),
        64.0,
        BRIGHT,
    );
    let color = if is_record { ACCENT } else { TEXT };
    hud.text(
        at(0.0, -214.0),
        Align2::LEFT_TOP,
        subtitle(game, is_record),
        18.0,
        color,
    );

    let mut down = -170.0;
    if state.level.layout().game.objective == Objective::Turf {
        coverage_bar(
            hud,
            hud.rect(at(0.0, down), Align2::LEFT_TOP, 300.0, 22.0),
            game,
        );
        down += 72.0;
    }
    for Stat { label, value } in stats(state, best_time, game.author_time()) {
        hud.text(at(0.0, down + 14.0), Align2::LEFT_CENTER, label, 17.0, WEAK);
        hud.text(
            at(104.0, down + 14.0),
            Align2::LEFT_CENTER,
            &value,
            22.0,
            BRIGHT,
        );
        down += 33.0;
    }
    down + 24.0
}

fn title(state: &State) -> &'static str {
    match (
        state.level.layout().game.objective,
        state.world.progress.outcome,
    ) {
        (Objective::Course, Outcome::Won) => "Goal",
        (_, Outcome::Won) => "Victory",
        (_, Outcome::Draw) => "Draw",
        (Objective::Course | Objective::Turf, _) => "Defeat",
        (Objective::Expedition, _) => "Scout down",
    }
}

fn subtitle(game: RunningGame<'_>, is_record: bool) -> &'static str {
    let state = game.session.state();
    let objective = state.level.layout().game.objective;
    let won = state.world.progress.outcome == Outcome::Won;
    if game.is_tuned() {
        "A tuned, slowed or rewound run sets no record"
    } else if is_record && objective == Objective::Course {
        "A new best time"
    } else if is_record {
        "A new best score"
    } else if state.rules.is_generated() && won && state.rules.stage_count() > 1 {
        "The hive is silent. The settlers can land."
    } else {
        ""
    }
}

fn stats(state: &State, best_time: Option<u32>, author_time: Option<u32>) -> Vec<Stat> {
    let layout = state.level.layout();
    let progress = &state.world.progress;
    let objective = layout.game.objective;
    let rules = layout.game.rules();
    let mut stats = Vec::new();
    let mut add = |label, value| stats.push(Stat { label, value });
    if objective != Objective::Turf {
        add("Time", clock_text(progress.clock));
    }
    if objective == Objective::Course
        && let Some(best) = best_time
    {
        add("Best", clock_text(best));
    }
    if let Some(time) = author_time {
        add("Author", clock_text(time));
    }
    if let Some(coins) = coins_text(state) {
        add("Coins", coins);
    }
    if !progress.splits.is_empty() {
        add("Planets", stage_times(&progress.splits));
    }
    if rules.scoring != Scoring::None {
        add("Score", format!("{:.0}", progress.score));
    }
    if !layout.spawn_points.is_empty() {
        add("Kills", progress.kills.to_string());
    }
    match rules.respawning {
        RespawnRule::Player => add("Falls", progress.falls.to_string()),
        RespawnRule::Teams => add("Splatted", progress.falls.to_string()),
        RespawnRule::Never if progress.outcome == Outcome::Won => {}
        RespawnRule::Never => {
            let cause = progress.death_causes.last().map_or("", String::as_str);
            add("Killed by", capitalised(cause));
        }
    }
    if objective != Objective::Course {
        add("Seed", layout.seed.to_string());
    }
    stats
}

/// How many of the level's coins have been collected, if it has any.
pub fn coins_text(state: &State) -> Option<String> {
    let total = state.level.layout().coins.len();
    (total > 0).then(|| format!("{} / {total}", state.world.coins()))
}

/// How long each stage took, given the tick at which each ended.
fn stage_times(splits: &[u32]) -> String {
    let mut times = Vec::new();
    let mut start = 0;
    for &end in splits {
        times.push(short_clock_text(end - start));
        start = end;
    }
    times.join("   ")
}

/// The share of the ground that each team has painted. The player's grows from the left.
pub fn coverage_bar(hud: &HudPainter, bar: Rect, game: RunningGame<'_>) {
    let state = game.session.state();
    let team = state.world.player().team;
    let shares = state.world.paint.coverage(state.level.paint_surfaces());
    let ours = shares[team as usize];
    let theirs = shares[team.other() as usize];
    hud.bar(bar, ours, game.team_color(team));
    let their_part = bar.with_min_x(bar.right() - bar.width() * theirs);
    hud.painter.with_clip_rect(their_part).rect_filled(
        bar,
        bar.height(),
        game.team_color(team.other()),
    );
    hud.painter
        .vline(bar.center().x, bar.y_range(), (1.5 * hud.scale, BRIGHT));
    for (corner, align, share) in [
        (bar.left_bottom(), Align2::LEFT_TOP, ours),
        (bar.right_bottom(), Align2::RIGHT_TOP, theirs),
    ] {
        let text = format!("{:.1}%", share * 100.0);
        let size = bar.height() / hud.scale + 3.0;
        hud.text(
            corner + vec2(0.0, 5.0 * hud.scale),
            align,
            &text,
            size,
            BRIGHT,
        );
    }
}
