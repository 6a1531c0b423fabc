//! An expedition's score and stage, the compass, and the boss's health bar.

use super::context::HudContext;
use crate::game::painter::HudPainter;
use crate::ui::format::{capitalised, short_clock_text};
use crate::ui::theme::{AMBER, BRIGHT, GREEN, RED, TEXT};
use apsis_sim::{Character, Fighter, LessonGoal, ObjectKind, Pickup, Scoring, State};
use egui::Align2;

/// An unhurt boss's health bar shows within this multiple of the distance that it can see.
const BOSS_BAR_RANGE: f32 = 1.3;

pub fn show(hud: &HudPainter, state: &State) {
    let progress = &state.world.progress;
    let at = |down: f32| hud.at(Align2::RIGHT_TOP, -26.0, down);
    if state.level.layout().game.rules().scoring != Scoring::None {
        hud.digits(at(14.0), &format!("{:.0}", progress.score), 38.0, BRIGHT);
    }

    let stage = format!(
        "Planet {} of {}  ·  {}",
        progress.stage + 1,
        state.rules.stage_count(),
        short_clock_text(progress.clock)
    );
    hud.text(at(62.0), Align2::RIGHT_TOP, &stage, 16.0, BRIGHT);

    let left = (0..state.level.layout().pickups.len())
        .filter(|&index| {
            !state
                .world
                .spent_triggers
                .contains_object(ObjectKind::Pickup, index)
        })
        .count();
    let pickups = format!("{left} pickup{} left", if left == 1 { "" } else { "s" });
    hud.text(at(84.0), Align2::RIGHT_TOP, &pickups, 16.0, BRIGHT);
}

/// Points to the pickup that a lesson asks for, or else to the next marked turret, the boss or the exit.
pub fn compass(hud: &HudPainter, cx: &HudContext<'_>) {
    let state = cx.game.session.state();
    let world = &state.world;
    let cast = &state.rules.cast;
    let body = &world.player().pawn.body;
    let pickup = lesson_pickup(state);
    let place = world.lesson_place(state.level.layout());
    let target = match (place, pickup) {
        (Some(sign), _) => Some(sign.extent.center),
        (None, Some(pickup)) => Some(pickup.position),
        (None, None) => world.compass_target(&state.level, cast),
    };
    let Some(target) = target else { return };
    let boss = world
        .boss(cast)
        .and_then(|boss| Some((boss.character(cast)?, boss.fighter.as_ref()?)));
    let marked = world.marked().count();
    let (color, name) = if let Some(sign) = place {
        (GREEN, sign.name.clone())
    } else if let Some(pickup) = pickup {
        (GREEN, capitalised(&pickup.gives))
    } else if marked > 0 {
        (AMBER, format!("{marked} to destroy"))
    } else if let Some((character, _)) = boss {
        (RED, capitalised(&character.name))
    } else {
        (GREEN, "Teleporter".to_owned())
    };
    let distance = match state.level.planet_of(body.gravity) {
        Some(planet) => {
            // Along a great circle.
            let center = planet.center;
            (target - center).angle_between(body.up) * center.distance(body.feet)
        }
        None => target.distance(body.feet),
    };

    let at = |down: f32| hud.at(Align2::CENTER_TOP, 0.0, down);
    hud.arrow(
        at(44.0),
        cx.bearing(body.up, target - body.feet),
        27.0,
        color,
    );
    let caption = format!("{name}  ·  {distance:.0} m");
    hud.text(at(78.0), Align2::CENTER_TOP, &caption, 16.0, BRIGHT);
    if let Some((character, fighter)) = boss
        && (fighter.last_hit.is_some() || distance < BOSS_BAR_RANGE * character.sight)
    {
        boss_bar(hud, state, character, fighter);
    }
}

/// The nearest pickup, while a lesson still to come asks for one and none has been taken.
fn lesson_pickup(state: &State) -> Option<&Pickup> {
    let layout = state.level.layout();
    let mut remaining = layout
        .lessons
        .iter()
        .skip(state.world.progress.lesson.index);
    if !remaining.any(|lesson| lesson.until == LessonGoal::PickUp)
        || state.world.spent_triggers.contains_any(ObjectKind::Pickup)
    {
        return None;
    }
    let feet = state.world.player().pawn.body.feet;
    let distance = |pickup: &Pickup| pickup.position.distance(feet);
    layout
        .pickups
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// It has a notch where each phase begins.
fn boss_bar(hud: &HudPainter, state: &State, character: &Character, fighter: &Fighter) {
    let bar = hud.rect(
        hud.at(Align2::CENTER_TOP, 0.0, 110.0),
        Align2::CENTER_TOP,
        560.0,
        14.0,
    );
    hud.bar(
        bar,
        fighter.health / fighter.max_health(&state.rules.cast),
        RED,
    );
    for phase in &character.phases {
        let x = bar.left() + bar.width() * phase.below;
        hud.painter.vline(x, bar.y_range(), (2.0 * hud.scale, TEXT));
    }
}
