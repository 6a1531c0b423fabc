//! The heads-up display, which the game draws over the viewport.

mod coins;
mod context;
mod expedition;
mod fighter;
mod turf;

pub use context::HudContext;

use super::painter::{HudPainter, SHADE};
use super::records::Records;
use super::results;
use super::running::RunningGame;
use crate::input::Control;
use crate::ui::format::{clock_text, whole_seconds};
use crate::ui::theme::{self, ACCENT, BRIGHT, TEXT};
use apsis_present::CameraMode;
use apsis_sim::{Objective, Scoring, State, seconds, ticks};
use egui::{Align2, Ui, vec2};

/// How long the story shows at the start of a game.
const STORY_SECONDS: f32 = 11.0;
/// In the editor, the tools lie along the top of the viewport and the key hints along the bottom.
const EDITOR_MARGIN: f32 = 32.0;

#[derive(Default)]
pub struct Hud {
    minimap: turf::MinimapWidget,
}

impl Hud {
    pub fn show(&mut self, ui: &Ui, cx: &HudContext<'_>, records: &mut Records) {
        let mut hud = HudPainter::new(ui, cx.projection.rect);
        let session = cx.game.session;
        let camera = &session.camera;
        let is_incomplete = session.models.lacks_colliders(&cx.game.scenario.layout)
            || session.meshes().planets.iter().any(Option::is_none);
        if session.is_generating() || (cx.is_fullscreen && is_incomplete) {
            loading_screen(&hud, cx.game);
            return;
        }
        if cx.is_menu_open
            || matches!(
                camera.rig.mode(),
                CameraMode::Side { .. } | CameraMode::Orbit { .. }
            )
        {
            return;
        }
        if !cx.is_fullscreen {
            if cx.game.is_over() && !camera.is_free {
                results_in_editor(&hud, cx, records);
                return;
            }
            hud.view = hud.view.shrink2(vec2(0.0, EDITOR_MARGIN));
        }

        let layout = session.level().layout();
        let has_result = layout.goal.is_some() || layout.game.rules().scoring != Scoring::None;
        match layout.game.objective {
            Objective::Course if has_result && !camera.is_free => {
                course_clock(&hud, cx.game, records);
            }
            Objective::Course => {}
            Objective::Turf => turf::show(&hud, cx.game),
            Objective::Expedition => expedition::show(&hud, session.state()),
        }
        if layout.game.rules().scoring == Scoring::Paint {
            // Only a match has its clock in the middle, and the corner free.
            let top = if layout.game.objective == Objective::Turf {
                24.0
            } else {
                124.0
            };
            self.minimap.show(&hud, cx.game, top);
        }
        let countdown = session.world().progress.countdown(layout);
        if countdown > 0 {
            hud.announce(&whole_seconds(countdown).to_string());
        }
        if *camera.rig.mode() == CameraMode::Player {
            player_hud(&hud, cx);
        }
    }
}

/// What shows only through the player's own camera.
fn player_hud(hud: &HudPainter, cx: &HudContext<'_>) {
    let session = cx.game.session;
    if let Some(fighter) = &session.world().player().fighter {
        fighter::show(hud, cx, fighter);
    } else if session.camera.rig.first_person {
        hud.painter
            .circle(hud.view.center(), 2.2 * hud.scale, BRIGHT, (1.0, SHADE));
    }
    if session.level().layout().game.objective != Objective::Turf {
        expedition::compass(hud, cx);
    }
    coins::show(hud, session.state());
    dash_cooldown(hud, session.state());
    lesson_or_story(hud, cx);
    if let Some((name, color)) = cx.feel_label {
        let at = hud.at(Align2::RIGHT_CENTER, -22.0, 0.0);
        hud.text(
            at,
            Align2::RIGHT_CENTER,
            &format!("Feel {name}"),
            26.0,
            color,
        );
    }
}

fn loading_screen(hud: &HudPainter, game: RunningGame<'_>) {
    let session = game.session;
    let (text, progress) = match session.models.progress() {
        Some(progress) => ("Loading the level", progress),
        None => {
            // Generating the level is one step, and meshing each planet is another.
            let steps = game.scenario.layout.planets.len() + 1;
            let meshed = session.meshes().planets.iter().flatten().count();
            let done = meshed + usize::from(!session.is_generating());
            ("Charting the system", (done as f32 + 0.3) / steps as f32)
        }
    };
    let at = |down: f32| hud.at(Align2::CENTER_CENTER, 0.0, down);
    hud.painter.rect_filled(hud.view, 0, theme::BACKDROP);
    hud.text(at(-14.0), Align2::CENTER_BOTTOM, text, 26.0, BRIGHT);
    hud.bar(
        hud.rect(at(10.0), Align2::CENTER_TOP, 320.0, 8.0),
        progress,
        ACCENT,
    );
}

/// The editor has no menu to go with the results, so they name the key that restarts.
fn results_in_editor(hud: &HudPainter, cx: &HudContext<'_>, records: &mut Records) {
    const MARGIN: f32 = 50.0;
    hud.darken_left(0.62);
    let down = results::show(hud, MARGIN, cx.game, records);
    let text = format!("{} to play it again", cx.prompts.key(Control::Respawn));
    hud.text(
        hud.at(Align2::LEFT_CENTER, MARGIN, down),
        Align2::LEFT_TOP,
        &text,
        18.0,
        ACCENT,
    );
}

fn course_clock(hud: &HudPainter, game: RunningGame<'_>, records: &mut Records) {
    let progress = &game.session.world().progress;
    let mut times = Vec::new();
    if let Some(time) = game.author_time() {
        times.push(format!("Author {}", clock_text(time)));
    }
    if let Some(time) = records.best_time(game) {
        times.push(format!("Best {}", clock_text(time)));
    }
    let caption = if progress.tuned {
        "Tuned run".to_owned()
    } else {
        times.join("    ")
    };
    let has_score = game.session.level().layout().game.rules().scoring != Scoring::None;
    let at = |down: f32| hud.at(Align2::RIGHT_TOP, -22.0, down);
    hud.digits(at(14.0), &clock_text(progress.clock), 34.0, BRIGHT);
    hud.text(at(56.0), Align2::RIGHT_TOP, &caption, 15.0, TEXT);
    if has_score {
        hud.digits(at(78.0), &format!("{:.0}", progress.score), 26.0, BRIGHT);
    }
}

fn dash_cooldown(hud: &HudPainter, state: &State) {
    let remaining = state
        .world
        .player()
        .pawn
        .body
        .moves
        .cooldown(apsis_sim::MoveKind::Dash);
    if remaining == 0 {
        return;
    }
    let dash = &state.rules.feel.dash;
    let total = (ticks(dash.time) + ticks(dash.cooldown)).max(remaining);
    let recharged = 1.0 - remaining as f32 / total as f32;
    let at = |down: f32| hud.at(Align2::CENTER_BOTTOM, 0.0, down);
    hud.arc(at(-96.0), 15.0, [0.0, 1.0], 4.0, SHADE);
    hud.arc(at(-96.0), 15.0, [0.0, recharged], 4.0, BRIGHT);
    hud.text(at(-74.0), Align2::CENTER_TOP, "DASH", 12.0, TEXT);
}

/// The current lesson or, with none, the story at the start of the game.
fn lesson_or_story(hud: &HudPainter, cx: &HudContext<'_>) {
    let layout = cx.game.session.level().layout();
    let progress = &cx.game.session.world().progress;
    let at = hud.at(Align2::CENTER_TOP, 0.0, 112.0);
    let apsis_sim::LessonProgress {
        index,
        completion: fraction,
    } = progress.lesson;
    if let Some(lesson) = layout.lessons.get(index) {
        let plate = hud.plate(
            at,
            Align2::CENTER_TOP,
            &cx.prompts.expand(&lesson.text),
            22.0,
            1.0,
        );
        let under = plate.center_bottom() + vec2(0.0, 8.0 * hud.scale);
        let done = (index as f32 + fraction) / layout.lessons.len() as f32;
        hud.bar(
            hud.rect(under, Align2::CENTER_TOP, 180.0, 4.0),
            done,
            ACCENT,
        );
        return;
    }
    let seconds_left = STORY_SECONDS - seconds(progress.clock);
    if seconds_left > 0.0 && progress.stage == 0 && !layout.game.story.is_empty() {
        let opacity = seconds_left.min(1.0);
        hud.plate(at, Align2::CENTER_TOP, &layout.game.story, 17.0, opacity);
    }
}
