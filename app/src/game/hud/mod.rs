//! The heads-up display, which the game draws over the viewport.

mod coins;
mod context;
mod expedition;
mod fighter;
mod loadout;
mod messages;
mod race;
mod rewards;
mod turf;

pub use context::HudContext;

use super::records::Records;
use super::results;
use super::running::RunningGame;
use super::style::palette::{GOLD, INDIGO, INK, LILAC, WHITE};
use super::style::{Face, HudPainter, icons};
use crate::input::Control;
use crate::ui::format::whole_seconds;
use apsis_present::CameraMode;
use apsis_sim::{EventKind, Objective, Scoring, State, ticks};
use egui::{Align2, Ui, vec2};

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
                results_in_editor(&HudPainter::for_page(ui, hud.view), cx, records);
                return;
            }
            hud.view = hud.view.shrink2(vec2(0.0, EDITOR_MARGIN));
        }

        if let Some(offer) = &session.world().progress.offer {
            rewards::show(&hud, cx, offer);
            return;
        }
        let layout = session.level().layout();
        let has_result = layout.goal.is_some() || layout.game.rules().scoring != Scoring::None;
        match layout.game.objective {
            Objective::Course if has_result && !camera.is_free => {
                race::show(&hud, cx, records);
            }
            Objective::Course => {}
            Objective::Turf => turf::show(&hud, cx.game),
            Objective::Expedition => expedition::show(&hud, session.state()),
        }
        if layout.game.rules().scoring == Scoring::Paint {
            // Only a match has its clock in the middle, and the corner free.
            let top = if layout.game.objective == Objective::Turf {
                26.0
            } else {
                140.0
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
        loadout::show(hud, cx, fighter);
        messages::notices(hud, cx, fighter);
    } else if session.camera.rig.first_person && session.staged().is_none() {
        hud.painter.circle(
            hud.view.center(),
            2.5 * hud.scale,
            WHITE,
            (1.5 * hud.scale, INK),
        );
    }
    if session.level().layout().game.objective != Objective::Turf {
        expedition::compass(hud, cx);
    }
    let top = coins::show(hud, session.state());
    dash_cooldown(hud, session.state());
    messages::lesson_or_story(hud, cx, top);
    if let Some((name, color)) = cx.feel_label {
        let at = hud.at(Align2::RIGHT_BOTTOM, -26.0, -24.0);
        hud.heading(
            at,
            Align2::RIGHT_BOTTOM,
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
    hud.painter.rect_filled(hud.view, 0, INK);
    hud.icon(at(-70.0), icons::LOGO, 190.0, WHITE);
    hud.bar(
        hud.rect(at(70.0), Align2::CENTER_CENTER, 340.0, 14.0),
        progress,
        GOLD,
    );
    hud.heading(at(110.0), Align2::CENTER_CENTER, text, 20.0, LILAC);
}

/// The editor has no menu to go with the results, so they name the key that restarts.
fn results_in_editor(hud: &HudPainter, cx: &HudContext<'_>, records: &mut Records) {
    hud.panel(results::PANEL_WIDTH);
    let under_tools = HudPainter {
        view: hud.view.translate(vec2(0.0, EDITOR_MARGIN)),
        ..hud.clone()
    };
    // The events of a run's end are soon forgotten, and by then its ceremony is over.
    let mut events = cx.game.session.world().recent_events.iter();
    let seconds = match events.rfind(|event| event.kind == EventKind::Won) {
        Some(won) => cx.game.session.shown().seconds_since(won.tick),
        None => race::EVENT_SECONDS,
    };
    let down = results::show(&under_tools, cx.game, records, seconds);
    let text = format!("[{}] Play it again", cx.prompts.key(Control::Restart));
    let label = hud.label(Face::Body, &text, 24.0).with_keys();
    label.plain(
        under_tools.at(Align2::LEFT_CENTER, results::MARGIN, down),
        Align2::LEFT_TOP,
        WHITE,
    );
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
    let center = hud.at(Align2::CENTER_BOTTOM, 0.0, -48.0);
    hud.painter.circle_filled(center, 25.0 * hud.scale, INK);
    hud.arc(center, 19.5, [0.0, 1.0], 5.0, INDIGO);
    hud.arc(center, 19.5, [0.0, recharged], 5.0, GOLD);
    hud.icon(center, icons::DASH, 24.0, WHITE);
}
