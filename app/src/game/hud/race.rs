//! A course's clock, the times to beat, splits, and the ghosts' name tags.

use super::context::HudContext;
use crate::game::finish::{Finish, gap_color};
use crate::game::medals::Medal;
use crate::game::records::Records;
use crate::game::running::RunningGame;
use crate::game::style::palette::{GOLD, INK, LILAC, RED, WHITE};
use crate::game::style::{Face, HudPainter, icons};
use crate::input::Control;
use crate::session::Rival;
use crate::ui::format::{clock_text, gap_text};
use crate::ui::theme;
use apsis_sim::{EventKind, Scoring, World, seconds};
use egui::Align2;

/// How long the world keeps an event, and so how long a split shows.
pub const EVENT_SECONDS: f32 = 2.0;
const SPLIT_FADE_SECONDS: f32 = 0.3;
/// Metres over a ghost's feet.
const TAG_HEIGHT: f32 = 2.1;
/// A tag fades out between these distances from the camera, in metres.
const TAG_RANGE: [f32; 2] = [35.0, 50.0];
// These are in the HUD's units.
const RIGHT: f32 = -26.0;
const ROW_HEIGHT: f32 = 30.0;

/// A time at a checkpoint or at the goal, in ticks.
struct Split {
    clock: u32,
    /// The same place's time in another run, and whose that is.
    against: Option<(u32, &'static str)>,
    seconds_shown: f32,
}

pub fn show(hud: &HudPainter, cx: &HudContext<'_>, records: &mut Records) {
    ghost_tags(hud, cx);
    let game = cx.game;
    let progress = &game.session.world().progress;
    let at = |down: f32| hud.at(Align2::RIGHT_TOP, RIGHT, down);
    let align = Align2::RIGHT_CENTER;
    let clock = hud.heading(at(42.0), align, &clock_text(progress.clock), 42.0, WHITE);
    let icon = hud.offset(clock.left_center(), -26.0, -2.0);
    hud.icon(icon, icons::STOPWATCH, 44.0, GOLD);

    let mut down = 84.0;
    if game.session.level().layout().game.rules().scoring != Scoring::None {
        let score = format!("{:.0}", progress.score);
        hud.heading(at(down), align, &score, 28.0, WHITE);
        down += ROW_HEIGHT;
    }
    if game.session.playback.is_watching() {
        hud.heading(at(down), align, "Replay", 18.0, GOLD);
    } else if progress.tuned {
        hud.heading(at(down), align, "Tuned run", 18.0, GOLD);
    } else if cx.is_fullscreen || progress.clock > 0 || game.author_time().is_none() {
        times_to_beat(hud, game, records, down);
    }
    if let Some(split) = latest_split(game, records) {
        draw_split(hud, &split);
    }
    // The editor's label for a feel has the same corner.
    if cx.is_fullscreen && progress.clock > 0 && cx.feel_label.is_none() {
        let text = format!("[{}] Restart", cx.prompts.key(Control::Restart));
        let at = hud.at(Align2::RIGHT_BOTTOM, RIGHT, -24.0);
        let label = hud.label(Face::Body, &text, 16.0).with_keys();
        label.outlined(at, Align2::RIGHT_BOTTOM, WHITE);
    }
}

/// The next medal's time and the best, from `down` under the top of the view.
fn times_to_beat(hud: &HudPainter, game: RunningGame<'_>, records: &mut Records, mut down: f32) {
    let clock = game.session.world().progress.clock;
    let best = records.best_time(game);
    let mut row = |name: &str, time: u32, medal: Option<Medal>| {
        let at = hud.at(Align2::RIGHT_TOP, RIGHT, down);
        let color = if clock > time { RED } else { WHITE };
        let text = format!("{name} {}", clock_text(time));
        let text = hud.heading(at, Align2::RIGHT_CENTER, &text, 19.0, color);
        if let Some(medal) = medal {
            medal.draw(hud, hud.offset(text.left_center(), -19.0, -1.0), 28.0);
        }
        down += ROW_HEIGHT;
    };
    let author = game.author_time();
    let held = best.and_then(|best| Medal::earned(best, author?));
    if let Some((medal, author)) = Medal::after(held).zip(author) {
        row(medal.name(), medal.time(author), Some(medal));
    }
    if let Some(best) = best {
        row("Best", best, held);
    }
    if author.is_none() && game.is_users_course() {
        let at = hud.at(Align2::RIGHT_TOP, RIGHT, down);
        hud.text(
            at,
            Align2::RIGHT_CENTER,
            "Finish it to set the medals",
            16.0,
            WHITE,
        );
    }
}

fn latest_split(game: RunningGame<'_>, records: &mut Records) -> Option<Split> {
    let world = game.session.world();
    if world.progress.tuned {
        return None;
    }
    if let Some(finish) = Finish::of(game, records) {
        return Some(Split {
            clock: world.progress.clock,
            against: finish.best.map(|best| (best, "Best")),
            seconds_shown: SPLIT_FADE_SECONDS,
        });
    }
    let (checkpoint, ticks_ago) = latest_checkpoint(world)?;
    // A checkpoint at the start is no split.
    let clock = world
        .progress
        .clock
        .checked_sub(ticks_ago)
        .filter(|clock| *clock > 1)?;
    let rival = game.session.rival.as_ref()?;
    let other = match rival.best() {
        Some(best) => Some((best, "Best")),
        None => rival.author().map(|author| (author, "Author")),
    };
    Some(Split {
        clock,
        against: other.and_then(|(ghost, name)| Some((ghost.split(checkpoint, clock)?, name))),
        seconds_shown: seconds(ticks_ago),
    })
}

/// Its index, and how many ticks ago it was reached, if that was only just now.
fn latest_checkpoint(world: &World) -> Option<(usize, u32)> {
    let mut events = world.recent_events.iter();
    let event = events.rfind(|event| event.kind == EventKind::Checkpoint)?;
    let ticks_ago = world.tick.saturating_sub(event.tick + 1);
    Some((world.player().pawn.checkpoint?, ticks_ago))
}

fn draw_split(hud: &HudPainter, split: &Split) {
    let seconds_left = EVENT_SECONDS - split.seconds_shown;
    let hud = &hud.faded((seconds_left / SPLIT_FADE_SECONDS).clamp(0.0, 1.0));
    let drop = 14.0 * (-18.0 * split.seconds_shown).exp();
    let at = |down: f32| hud.at(Align2::CENTER_TOP, 0.0, down - drop);
    let align = Align2::CENTER_CENTER;
    hud.heading(at(128.0), align, &clock_text(split.clock), 32.0, WHITE);
    let Some((other, name)) = split.against else {
        return;
    };
    let gap = gap_text(split.clock, other);
    let label = hud.label(Face::Display, &gap, 26.0);
    let width = label.size().x / hud.scale + 32.0;
    let plate = hud.rect(at(167.0), align, width, 34.0);
    hud.slab(plate.expand(3.0 * hud.scale), INK);
    hud.slab(plate, gap_color(split.clock, other));
    label.plain(plate.center(), align, INK);
    let beside = hud.offset(plate.right_center(), 12.0, 0.0);
    hud.text(beside, Align2::LEFT_CENTER, name, 16.0, LILAC);
}

fn ghost_tags(hud: &HudPainter, cx: &HudContext<'_>) {
    let session = cx.game.session;
    let Some(rival) = &session.rival else { return };
    rival.tag_ghosts(
        &session.shown(),
        TAG_HEIGHT,
        |is_author, point, strength| {
            let (name, color) = if is_author {
                ("Author", theme::AMBER)
            } else {
                ("Best", theme::swatch(Rival::BEST_COLOR))
            };
            let distance = point.distance(cx.projection.camera.eye);
            let nearness = egui::remap_clamp(distance, TAG_RANGE[0]..=TAG_RANGE[1], 1.0..=0.0);
            if let Some(at) = cx.projection.project(point) {
                let hud = hud.faded(strength * nearness);
                hud.heading(at, Align2::CENTER_BOTTOM, name, 16.0, color);
            }
        },
    );
}
