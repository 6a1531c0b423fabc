//! An expedition's score and stage, the compass, and the boss's health bar.

use super::context::HudContext;
use crate::game::style::palette::{GOLD, INDIGO, INK, MINT, RED, WHITE};
use crate::game::style::{Face, HudPainter, icons};
use crate::ui::format::short_clock_text;
use apsis_sim::{
    BeaconTask, Character, Fighter, LessonGoal, ObjectKind, Pickup, Scoring, State, can_paint_ring,
};
use egui::{Align2, Pos2, Rect, pos2, vec2};

/// An unhurt boss's health bar shows within this multiple of the distance that it can see.
const BOSS_BAR_RANGE: f32 = 1.3;
const BOSS_BAR_WIDTH: f32 = 420.0;
/// A longer run gives its stage as a number, and not as a row of planets.
const MAX_STAGE_ICONS: usize = 6;

pub fn show(hud: &HudPainter, state: &State) {
    let progress = &state.world.progress;
    let at = |down: f32| hud.at(Align2::RIGHT_TOP, -26.0, down);
    if state.level.layout().game.rules().scoring != Scoring::None {
        let score = format!("{:.0}", progress.score);
        let rect = hud.heading(at(42.0), Align2::RIGHT_CENTER, &score, 44.0, WHITE);
        hud.icon(
            hud.offset(rect.left_center(), -24.0, 0.0),
            icons::STAR,
            40.0,
            GOLD,
        );
    }

    let clock = short_clock_text(progress.clock);
    let clock = hud.heading(at(86.0), Align2::RIGHT_CENTER, &clock, 20.0, WHITE);
    stages(hud, hud.offset(clock.left_center(), -10.0, 0.0), state);

    let left = (0..state.level.layout().pickups.len())
        .filter(|&index| {
            !state
                .world
                .spent_triggers
                .contains_object(ObjectKind::Pickup, index)
        })
        .count();
    let pickups = format!("{left} pickup{} left", if left == 1 { "" } else { "s" });
    if left > 0 {
        hud.text(at(114.0), Align2::RIGHT_CENTER, &pickups, 16.0, WHITE);
    }
}

/// A planet for each stage: green once passed, gold for this one, and dark until reached.
fn stages(hud: &HudPainter, right: Pos2, state: &State) {
    let current = state.world.progress.stage;
    let count = state.rules.stage_count();
    if count > MAX_STAGE_ICONS {
        let text = format!("Planet {} of {count}", current + 1);
        hud.text(right, Align2::RIGHT_CENTER, &text, 16.0, WHITE);
        return;
    }
    for stage in 0..count {
        let center = hud.offset(right, 12.0 - 27.0 * (count - stage) as f32, 0.0);
        if stage == current {
            hud.icon(center, icons::PLANET, 34.0, GOLD);
        } else {
            let color = if stage < current { MINT } else { INDIGO };
            hud.painter.circle_filled(center, 9.0 * hud.scale, INK);
            hud.painter
                .circle(center, 5.5 * hud.scale, color, (1.5 * hud.scale, WHITE));
        }
    }
}

/// Points to the pickup that a lesson asks for, or else to the next marked turret, a beacon, the boss or the exit.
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
    let beacon = world.next_beacon(state.level.layout());
    let (color, name) = if let Some(sign) = place {
        (MINT, sign.name.clone())
    } else if let Some(pickup) = pickup {
        (MINT, pickup.gives.clone())
    } else if marked > 0 {
        (GOLD, format!("{marked} to destroy"))
    } else if let Some(index) = beacon {
        (GOLD, beacon_caption(state, index))
    } else if let Some((character, _)) = boss {
        (RED, character.name.clone())
    } else {
        (MINT, "Teleporter".to_owned())
    };
    let distance = match state.level.planet_of(body.gravity) {
        Some(planet) => {
            // Along a great circle, and up or down.
            let center = planet.center;
            let radius = center.distance(body.feet);
            let arc = (target - center).angle_between(body.up) * radius;
            arc.hypot(center.distance(target) - radius)
        }
        None => target.distance(body.feet),
    };

    let bearing = cx.bearing(body.up, target - body.feet);
    let at = |right: f32, down: f32| hud.at(Align2::CENTER_TOP, right, down);
    let caption = hud.label(Face::Display, &name, 20.0).fitted(280.0);
    if let Some((character, fighter)) = boss
        && (fighter.last_hit.is_some() || distance < BOSS_BAR_RANGE * character.sight)
    {
        // All of it keeps to the top edge, over the boss's head.
        boss_bar(hud, state, character, fighter);
        caption.outlined(at(0.0, 26.0), Align2::CENTER_CENTER, WHITE);
        hud.arrow(at(BOSS_BAR_WIDTH / 2.0 + 32.0, 56.0), bearing, 18.0, color);
        return;
    }
    if let Some(beacon) = beacon.map(|index| world.beacons.get(index))
        && (beacon.is_active || beacon.completion > 0.0)
    {
        let bar = hud.rect(at(0.0, 120.0), Align2::CENTER_CENTER, 220.0, 14.0);
        hud.bar(bar, beacon.completion, MINT);
    }
    hud.arrow(at(0.0, 44.0), bearing, 27.0, color);
    hud.text(
        at(38.0, 44.0),
        Align2::LEFT_CENTER,
        &format!("{distance:.0} m"),
        21.0,
        WHITE,
    );
    caption.outlined(at(0.0, 90.0), Align2::CENTER_CENTER, WHITE);
}

/// What to do at a beacon, and how many are done.
fn beacon_caption(state: &State, index: usize) -> String {
    let beacons = &state.level.layout().beacons;
    let can_paint = || {
        let (cast, time) = (&state.rules.cast, state.world.tick.into());
        let fighter = state.world.player().fighter.as_ref();
        fighter.is_some_and(|it| can_paint_ring(&state.level, cast, it, &beacons[index], time))
    };
    let task = match beacons[index].task {
        BeaconTask::Hold if state.world.beacons.get(index).is_active => "Stay in the ring",
        BeaconTask::Hold => "Hold the beacon",
        BeaconTask::Paint if can_paint() => "Paint the ring",
        BeaconTask::Paint | BeaconTask::Touch => "Reach the signal",
    };
    if beacons.len() == 1 {
        return task.to_owned();
    }
    let lit = beacons.len() - state.world.beacons.unlit().count();
    format!("{task}  {lit}/{}", beacons.len())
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
        hud.at(Align2::CENTER_TOP, 0.0, 46.0),
        Align2::CENTER_TOP,
        BOSS_BAR_WIDTH,
        20.0,
    );
    hud.bar(
        bar,
        fighter.health / fighter.max_health(&state.rules.cast),
        RED,
    );
    for phase in &character.phases {
        let x = bar.left() + bar.width() * phase.below;
        let notch =
            Rect::from_center_size(pos2(x, bar.center().y), vec2(4.0 * hud.scale, bar.height()));
        hud.slab(notch, INK);
    }
    hud.icon(
        hud.offset(bar.left_center(), -14.0, 0.0),
        icons::SKULL,
        50.0,
        WHITE,
    );
}
