//! What the game itself shows over the picture: large and spare.

mod expedition;
mod fighter;
mod pen;
mod results;
mod turf;

pub use pen::{Pen, capitalised, clock_text, short_clock_text};
pub use results::show as results;

use super::{Lens, Studio};
use crate::play::Control;
use crate::widgets::theme::{self, ACCENT, BRIGHT, TEXT};
use apsis_present::{Aim, Shot};
use apsis_sim::{Objective, Outcome, Team, seconds, ticks};
use egui::{Align2, Color32, Ui};

/// Seconds for which the story shows.
const STORY_TIME: f32 = 11.0;

/// What is kept from frame to frame.
#[derive(Default)]
pub struct Memory {
    map: Option<turf::Map>,
}

fn team_color(studio: &Studio, team: Team) -> Color32 {
    let paint = &studio.document.scenario().look.paint;
    theme::swatch([paint.first_team, paint.second_team][team as usize])
}

pub(super) fn show(ui: &Ui, lens: &Lens, aim: Option<Aim>, studio: &mut Studio) {
    let mut pen = Pen::new(ui, lens.rect);
    let is_incomplete =
        studio.is_awaiting_models() || studio.props.planets.iter().any(Option::is_none);
    if studio.awaited || studio.is_fullscreen() && is_incomplete {
        return waiting(&pen, studio);
    }
    if matches!(studio.rig.shot(), Shot::Side { .. } | Shot::Orbit { .. }) || studio.is_in_a_menu()
    {
        return;
    }
    let state = studio.game.timeline().now();
    let objective = state.level.layout().game.objective;
    let has_goal = state.level.layout().goal.is_some();
    if state.world.progress.outcome != Outcome::Running
        && !studio.is_fullscreen()
        && !studio.free_camera
    {
        return results::brief(&pen, studio);
    }
    // In the editor the tools lie along the top, and the strip of keys along the bottom.
    if !studio.is_fullscreen() {
        pen.view = pen.view.shrink2(egui::vec2(0.0, 32.0));
    }
    match objective {
        Objective::Course if has_goal && !studio.free_camera => course(&pen, studio),
        Objective::Course => {}
        Objective::Turf => turf::show(&pen, studio),
        Objective::Expedition => expedition::show(&pen, studio),
    }
    if *studio.rig.shot() != Shot::Player {
        return;
    }
    if studio.game.timeline().world().player().fighter.is_some() {
        fighter::show(&pen, lens, aim, studio);
    } else if studio.rig.first_person {
        pen.painter.circle(
            pen.view.center(),
            2.2 * pen.scale,
            BRIGHT,
            (1.0, pen::SHADE),
        );
    }
    if objective != Objective::Turf {
        expedition::compass(&pen, lens, studio);
    }
    dash(&pen, studio);
    words(&pen, studio);
    if let Some(pin) = studio
        .pins
        .of(&studio.game.rules().feel)
        .filter(|_| studio.parked.is_none() && studio.pins.feels().iter().all(Option::is_some))
    {
        let (name, color) = super::PINS[pin];
        pen.text(
            pen.at(Align2::RIGHT_CENTER, -22.0, 0.0),
            Align2::RIGHT_CENTER,
            &format!("Feel {name}"),
            26.0,
            color,
        );
    }
}

fn waiting(pen: &Pen, studio: &Studio) {
    let built = studio.props.planets.iter().flatten().count() + usize::from(!studio.awaited);
    pen.painter.rect_filled(pen.view, 0, theme::BACKDROP);
    let (text, share) = match studio.loading.importing() {
        Some(progress) => ("Loading the level", progress),
        None => (
            "Charting the system",
            (built as f32 + 0.3) / (studio.document.scenario().layout.planets.len() + 1) as f32,
        ),
    };
    pen.text(
        pen.at(Align2::CENTER_CENTER, 0.0, -14.0),
        Align2::CENTER_BOTTOM,
        text,
        26.0,
        BRIGHT,
    );
    pen.bar(
        pen.rect(
            pen.at(Align2::CENTER_CENTER, 0.0, 10.0),
            Align2::CENTER_TOP,
            320.0,
            8.0,
        ),
        share,
        ACCENT,
    );
}

fn course(pen: &Pen, studio: &mut Studio) {
    let best = studio
        .best_time()
        .map(|best| format!("Best {}", clock_text(best)));
    let progress = &studio.game.timeline().world().progress;
    pen.digits(
        pen.at(Align2::RIGHT_TOP, -22.0, 14.0),
        &clock_text(progress.clock),
        34.0,
        BRIGHT,
    );
    let under = if progress.tuned {
        Some("Tuned run".to_owned())
    } else {
        best
    };
    pen.text(
        pen.at(Align2::RIGHT_TOP, -22.0, 56.0),
        Align2::RIGHT_TOP,
        &under.unwrap_or_default(),
        15.0,
        TEXT,
    );
}

fn dash(pen: &Pen, studio: &Studio) {
    let state = studio.game.timeline().now();
    let wait = state.world.player().body.dash_wait;
    let dash = &state.rules.feel.dash;
    if wait > 0 {
        let center = pen.at(Align2::CENTER_BOTTOM, 0.0, -96.0);
        let share = 1.0 - wait as f32 / (ticks(dash.time) + ticks(dash.cooldown)).max(wait) as f32;
        pen.arc(center, 15.0, [0.0, 1.0], 4.0, pen::SHADE);
        pen.arc(center, 15.0, [0.0, share], 4.0, BRIGHT);
        pen.text(
            pen.at(Align2::CENTER_BOTTOM, 0.0, -74.0),
            Align2::CENTER_TOP,
            "DASH",
            12.0,
            TEXT,
        );
    }
}

/// The lesson in hand, or at first the story.
fn words(pen: &Pen, studio: &Studio) {
    let state = studio.game.timeline().now();
    let layout = state.level.layout();
    let progress = &state.world.progress;
    let at = pen.at(Align2::CENTER_TOP, 0.0, 112.0);
    let left = STORY_TIME - seconds(progress.clock);
    if let Some(lesson) = layout.lessons.get(progress.lesson.0) {
        let [moves, looks] = if studio.pad.in_use {
            ["the left stick".to_owned(), "the right stick".to_owned()]
        } else {
            [studio.settings.bindings.moves(), "the mouse".to_owned()]
        };
        let text = lesson
            .text
            .replace("{move}", &moves)
            .replace("{look}", &looks);
        let text = Control::all().fold(text, |text, control| {
            text.replace(
                &format!("{{{}}}", control.word()),
                &format!("[{}]", studio.key_of(control)),
            )
        });
        let plate = pen.plate(at, Align2::CENTER_TOP, &text, 22.0, 1.0);
        let done = (progress.lesson.0 as f32 + progress.lesson.1) / layout.lessons.len() as f32;
        pen.bar(
            pen.rect(
                plate.center_bottom() + egui::vec2(0.0, 8.0 * pen.scale),
                Align2::CENTER_TOP,
                180.0,
                4.0,
            ),
            done,
            ACCENT,
        );
    } else if left > 0.0 && progress.stage == 0 && !layout.game.story.is_empty() {
        pen.plate(
            at,
            Align2::CENTER_TOP,
            &layout.game.story,
            17.0,
            left.min(1.0),
        );
    }
}
