//! Shows how a run ended.

use super::finish::Finish;
use super::records::Records;
use super::running::RunningGame;
use super::style::palette::{GOLD, INDIGO, LILAC, PINK, RED, VIOLET, WHITE};
use super::style::{Face, HudPainter, icons};
use super::titles;
use crate::ui::format::{clock_text, short_clock_text};
use apsis_sim::{Objective, Outcome, RespawnRule, Scoring, State};
use egui::{Align2, Rect};

// These are in the HUD's units.
pub const PANEL_WIDTH: f32 = 520.0;
pub const MARGIN: f32 = 70.0;
const WIDTH: f32 = 400.0;
const ROW_HEIGHT: f32 = 31.0;

struct Stat {
    label: &'static str,
    value: String,
}

/// `seconds` is how long they have shown. Returns how far below the middle of the view they end.
pub fn show(hud: &HudPainter, game: RunningGame<'_>, records: &mut Records, seconds: f32) -> f32 {
    if let Some(finish) = Finish::of(game, records) {
        let top = finish.show(hud, MARGIN, WIDTH, seconds);
        return paired_rows(hud, top, &stats(game.session.state(), None)[1..]);
    }
    let best_time = records.best_time(game);
    let is_record = records.last_run_set_record();
    let state = game.session.state();
    let at = |right: f32, down: f32| hud.at(Align2::LEFT_CENTER, MARGIN + right, down);
    let paint = match state.world.progress.outcome {
        Outcome::Won => PINK,
        Outcome::Draw => VIOLET,
        _ => RED,
    };
    hud.title(at(0.0, -280.0), title(state), 56.0, paint);
    let color = if is_record { GOLD } else { LILAC };
    let subtitle = subtitle(game, is_record);
    let label = hud.label(Face::Body, &subtitle, 19.0).fitted(WIDTH);
    label.outlined(at(0.0, -212.0), Align2::LEFT_CENTER, color);

    let mut stats = stats(state, best_time);
    let objective = state.level.layout().game.objective;
    if objective == Objective::Turf {
        let bar = hud.rect(at(4.0, -180.0), Align2::LEFT_TOP, WIDTH - 8.0, 26.0);
        coverage_bar(hud, bar, game);
    } else {
        let scored = stats.iter().position(|stat| stat.label == "Score");
        let (index, icon) = match scored {
            Some(index) if objective == Objective::Expedition => (index, icons::STAR),
            _ => (0, icons::STOPWATCH),
        };
        let icon = if is_record { icons::TROPHY } else { icon };
        hud.icon(at(28.0, -156.0), icon, 62.0, GOLD);
        let headline = stats.remove(index).value;
        hud.heading(at(70.0, -154.0), Align2::LEFT_CENTER, &headline, 62.0, GOLD);
    }
    let mut down = -106.0;
    for stat in stats {
        stat_row(
            hud,
            hud.rect(at(0.0, down), Align2::LEFT_TOP, WIDTH, ROW_HEIGHT - 3.0),
            &stat,
        );
        down += ROW_HEIGHT;
    }
    down + 18.0
}

/// Two to a row. Returns where the room under them starts.
fn paired_rows(hud: &HudPainter, mut down: f32, stats: &[Stat]) -> f32 {
    const GAP: f32 = 6.0;
    for pair in stats.chunks(2) {
        let width = (WIDTH + GAP) / pair.len() as f32;
        for (column, stat) in pair.iter().enumerate() {
            let corner = hud.at(Align2::LEFT_CENTER, MARGIN + width * column as f32, down);
            let row = hud.rect(corner, Align2::LEFT_TOP, width - GAP, ROW_HEIGHT - 3.0);
            stat_row(hud, row, stat);
        }
        down += ROW_HEIGHT;
    }
    down + 14.0
}

fn stat_row(hud: &HudPainter, row: Rect, stat: &Stat) {
    const PADDING: f32 = 14.0;
    hud.slab(row, INDIGO);
    let label = hud.label(Face::Body, stat.label, 17.0);
    label.plain(
        hud.offset(row.left_center(), PADDING, 0.0),
        Align2::LEFT_CENTER,
        LILAC,
    );
    let value = hud
        .label(Face::Display, &stat.value, 19.0)
        .fitted(WIDTH - 120.0);
    value.plain(
        hud.offset(row.right_center(), -PADDING, 0.0),
        Align2::RIGHT_CENTER,
        WHITE,
    );
}

fn title(state: &State) -> &'static str {
    match (
        state.level.layout().game.objective,
        state.world.progress.outcome,
    ) {
        (_, Outcome::Won) => "Victory!",
        (_, Outcome::Draw) => "Draw",
        (Objective::Course | Objective::Turf, _) => "Defeat",
        (Objective::Expedition, _) => "Scout down",
    }
}

fn subtitle(game: RunningGame<'_>, is_record: bool) -> String {
    let state = game.session.state();
    let won = state.world.progress.outcome == Outcome::Won;
    let remark = if game.is_tuned() {
        game.why_no_record()
    } else if is_record {
        "A new best score"
    } else if state.rules.is_generated() && won && state.rules.stage_count() > 1 {
        "The hive is silent. The settlers can land."
    } else {
        return titles::of_game(game.name);
    };
    remark.to_owned()
}

/// The time comes first, in a game that has one.
fn stats(state: &State, best_time: Option<u32>) -> Vec<Stat> {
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
            add("Killed by", cause.to_owned());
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
    times.join("  ")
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
    hud.bar_fill(their_part, game.team_color(team.other()));
    let middle = hud.rect(
        bar.center(),
        Align2::CENTER_CENTER,
        3.0,
        bar.height() / hud.scale,
    );
    hud.slab(middle, WHITE);
    for (corner, align, share) in [
        (bar.left_bottom(), Align2::LEFT_TOP, ours),
        (bar.right_bottom(), Align2::RIGHT_TOP, theirs),
    ] {
        let text = format!("{:.1}%", share * 100.0);
        let size = 1.2 * bar.height() / hud.scale;
        hud.heading(hud.offset(corner, 0.0, 7.0), align, &text, size, WHITE);
    }
}
