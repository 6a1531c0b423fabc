//! An expedition's score, its planet, the compass and the boss.

use super::{Pen, capitalised, short_clock_text};
use crate::editor::{Lens, Studio};
use crate::widgets::theme::{AMBER, BRIGHT, GREEN, RED, TEXT};
use apsis_sim::Deed;
use egui::Align2;

pub fn show(pen: &Pen, studio: &Studio) {
    let state = studio.game.timeline().now();
    let progress = &state.world.progress;
    let left = state.world.taken.iter().filter(|taken| !**taken).count();
    pen.digits(
        pen.at(Align2::RIGHT_TOP, -26.0, 14.0),
        &format!("{:.0}", progress.score),
        38.0,
        BRIGHT,
    );
    let lines = [
        format!(
            "Planet {} of {}  ·  {}",
            progress.stage + 1,
            state.rules.stage_count(),
            short_clock_text(progress.clock)
        ),
        format!("{left} pickup{} left", if left == 1 { "" } else { "s" }),
    ];
    for (line, down) in lines.iter().zip([62.0, 84.0]) {
        pen.text(
            pen.at(Align2::RIGHT_TOP, -26.0, down),
            Align2::RIGHT_TOP,
            line,
            16.0,
            BRIGHT,
        );
    }
}

/// It points to the next marked turret, the boss or the exit.
pub fn compass(pen: &Pen, lens: &Lens, studio: &Studio) {
    let state = studio.game.timeline().now();
    let world = &state.world;
    let cast = &state.rules.cast;
    let body = &state.world.player().body;
    let layout = state.level.layout();
    // A lesson that asks for a pickup is pointed to first.
    let is_asked = layout
        .lessons
        .iter()
        .skip(world.progress.lesson.0)
        .any(|lesson| lesson.until == Deed::PickUp);
    let pickup = layout
        .pickups
        .iter()
        .filter(|_| is_asked && !world.taken.contains(&true))
        .min_by(|a, b| {
            a.position
                .distance(body.feet)
                .total_cmp(&b.position.distance(body.feet))
        });
    let Some(target) = pickup
        .map(|pickup| pickup.position)
        .or(world.bearing(&state.level, cast))
    else {
        return;
    };
    let boss = world
        .boss(cast)
        .and_then(|boss| Some((boss.character(cast)?, boss.fighter.as_ref()?)));
    let (color, name) = match (world.marked().count(), boss) {
        _ if let Some(pickup) = pickup => (GREEN, capitalised(&pickup.gives)),
        (0, Some((boss, _))) => (RED, capitalised(&boss.name)),
        (0, None) => (GREEN, "Teleporter".to_owned()),
        (count, _) => (AMBER, format!("{count} to destroy")),
    };
    let center = body
        .planet
        .map(|planet| state.level.planets()[planet].center);
    let distance = center.map_or(target.distance(body.feet), |center| {
        (target - center).angle_between(body.up) * center.distance(body.feet)
    });
    pen.arrow(
        pen.at(Align2::CENTER_TOP, 0.0, 44.0),
        super::fighter::bearing(lens, body.up, target - body.feet),
        27.0,
        color,
    );
    pen.text(
        pen.at(Align2::CENTER_TOP, 0.0, 78.0),
        Align2::CENTER_TOP,
        &format!("{name}  ·  {distance:.0} m"),
        16.0,
        BRIGHT,
    );

    let Some((character, fighter)) = boss
        .filter(|(character, fighter)| fighter.hurt.is_some() || distance < 1.3 * character.sight)
    else {
        return;
    };
    let bar = pen.rect(
        pen.at(Align2::CENTER_TOP, 0.0, 110.0),
        Align2::CENTER_TOP,
        560.0,
        14.0,
    );
    pen.bar(bar, fighter.health / fighter.most_health(cast), RED);
    for phase in &character.phases {
        pen.painter.vline(
            bar.left() + bar.width() * phase.below,
            bar.y_range(),
            (2.0 * pen.scale, TEXT),
        );
    }
}
