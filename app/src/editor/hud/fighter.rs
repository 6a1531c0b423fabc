//! For a player with a gun: the crosshair, ink, health, guns, power-ups and where hits come from.

use super::pen::SHADE;
use super::{Pen, capitalised, team_color};
use crate::editor::{Lens, Studio};
use crate::play::Control;
use crate::widgets::theme::{self, BRIGHT, RED, TEXT};
use apsis_present::Aim;
use apsis_sim::{Fighter, Happening, Objective};
use egui::{Align2, Color32, Pos2, Vec2, vec2};
use glam::Vec3;
use lucide_icons::Icon;

/// The lowest line, from the bottom of the picture.
const FLOOR: f32 = -30.0;

pub fn show(pen: &Pen, lens: &Lens, aim: Option<Aim>, studio: &Studio) {
    let state = studio.game.timeline().now();
    let moment = studio.game.moment();
    let player = state.world.player();
    let objective = state.level.layout().game.objective;
    let Some(fighter) = &player.fighter else {
        return;
    };
    if let Some(until) = fighter
        .down_until
        .filter(|_| objective != Objective::Expedition)
    {
        let cause = state
            .world
            .progress
            .causes
            .last()
            .map_or("", String::as_str);
        pen.plate(
            pen.view.center(),
            Align2::CENTER_CENTER,
            &format!(
                "Splatted by {cause}\nBack in {}",
                (-moment.since(until)).ceil().max(1.0)
            ),
            26.0,
            1.0,
        );
    }
    if let Some((aim, at)) = aim.and_then(|aim| Some((aim, lens.project(aim.crosshair)?))) {
        crosshair(pen, at, aim, fighter, studio);
    }
    for event in
        state.world.recent.iter().filter(|event| {
            event.actor == player.id && matches!(event.what, Happening::Hurt { .. })
        })
    {
        let turn = bearing(lens, player.body.up, -event.way) / std::f32::consts::TAU;
        pen.arc(
            pen.view.center(),
            170.0,
            [turn - 0.05, turn + 0.05],
            9.0,
            RED.gamma_multiply((1.2 - moment.since(event.tick)).clamp(0.0, 0.9)),
        );
    }
    health(pen, fighter, studio);
    if objective != Objective::Turf {
        guns(pen, fighter, studio);
    }
    pickups(pen, studio);
}

/// Radians clockwise from straight ahead in the picture.
pub fn bearing(lens: &Lens, up: Vec3, way: Vec3) -> f32 {
    let right = lens.camera.rotation * Vec3::X;
    way.dot(right).atan2(way.dot(up.cross(right)))
}

fn crosshair(pen: &Pen, at: Pos2, aim: Aim, fighter: &Fighter, studio: &Studio) {
    let world = studio.game.timeline().world();
    let moment = studio.game.moment();
    let color = if aim.on_a_foe { RED } else { BRIGHT };
    pen.painter.circle_stroke(
        at,
        10.0 * pen.scale,
        (3.6 * pen.scale, Color32::from_black_alpha(80)),
    );
    pen.painter
        .circle_stroke(at, 10.0 * pen.scale, (1.8 * pen.scale, color));
    pen.painter.circle(at, 1.8 * pen.scale, color, (1.0, SHADE));
    let landed = |event: &apsis_sim::Event| {
        matches!(event.what, Happening::Hurt { by, .. } if by == world.player)
            && moment.since(event.tick) < 0.15
    };
    for corner in (0..4_u8).filter(|_| world.recent.iter().any(landed)) {
        let way = Vec2::angled((f32::from(corner) + 0.5) * std::f32::consts::FRAC_PI_2) * pen.scale;
        pen.painter.line_segment(
            [at + way * 13.0, at + way * 21.0],
            (2.5 * pen.scale, BRIGHT),
        );
    }
    if fighter.ink < 1.0 {
        pen.arc(at, 30.0, [0.36, 0.14], 7.0, SHADE);
        pen.arc(
            at,
            30.0,
            [0.36, 0.36 - 0.22 * fighter.ink],
            4.0,
            team_color(studio, world.player().team),
        );
    }
    if fighter.ink < 0.12 {
        pen.text(
            at + vec2(0.0, 44.0 * pen.scale),
            Align2::CENTER_TOP,
            &format!(
                "Low on ink: hold {} in your paint",
                studio.key_of(Control::Dive)
            ),
            15.0,
            BRIGHT,
        );
    }
}

fn health(pen: &Pen, fighter: &Fighter, studio: &Studio) {
    let state = studio.game.timeline().now();
    let at = |right: f32, up: f32| pen.at(Align2::LEFT_BOTTOM, right, FLOOR - up);
    let cast = &state.rules.cast;
    let team = team_color(studio, state.world.player().team);
    let share = fighter.health / fighter.most_health(cast);
    let color = if share < 0.3 { RED } else { BRIGHT };
    pen.icon(at(36.0, 28.0), Icon::Heart, 19.0, color);
    pen.bar(
        pen.rect(at(56.0, 28.0), Align2::LEFT_CENTER, 230.0, 16.0),
        share,
        color,
    );
    pen.text(
        at(298.0, 28.0),
        Align2::LEFT_CENTER,
        &fighter.health.ceil().to_string(),
        26.0,
        color,
    );
    pen.icon(at(36.0, 2.0), Icon::Droplet, 17.0, team);
    pen.bar(
        pen.rect(at(56.0, 2.0), Align2::LEFT_CENTER, 230.0, 9.0),
        fighter.ink,
        team,
    );
    for (row, (power, count)) in (0_u8..).zip(
        cast.power_ups
            .iter()
            .zip(fighter.powers)
            .filter(|(_, count)| *count > 0),
    ) {
        let up = 62.0 + 22.0 * f32::from(row);
        let name = if count > 1 {
            format!("{} ×{count}", power.name)
        } else {
            power.name.clone()
        };
        pen.icon(
            at(36.0, up),
            Icon::Diamond,
            14.0,
            theme::swatch(power.color),
        );
        pen.text(at(56.0, up), Align2::LEFT_CENTER, &name, 15.0, BRIGHT);
    }
}

fn guns(pen: &Pen, fighter: &Fighter, studio: &Studio) {
    let name = |slot: usize| {
        fighter.guns.held[slot].map(|weapon| {
            capitalised(&studio.game.timeline().now().rules.cast.weapons[usize::from(weapon)].name)
        })
    };
    let spare = name(1).map_or_else(
        || "No second gun".to_owned(),
        |name| format!("[{}]  {name}", studio.key_of(Control::Swap)),
    );
    pen.text(
        pen.at(Align2::RIGHT_BOTTOM, -28.0, FLOOR - 28.0),
        Align2::RIGHT_CENTER,
        &name(0).unwrap_or_default(),
        30.0,
        BRIGHT,
    );
    pen.text(
        pen.at(Align2::RIGHT_BOTTOM, -28.0, FLOOR),
        Align2::RIGHT_CENTER,
        &spare,
        16.0,
        TEXT,
    );
}

/// What is in reach, or what has just happened.
fn pickups(pen: &Pen, studio: &Studio) {
    let state = studio.game.timeline().now();
    let world = &state.world;
    let cast = &state.rules.cast;
    let about = |pickup: usize| {
        let gives = &state.level.layout().pickups.get(pickup)?.gives;
        let gun = cast.weapon(gives).map(|weapon| {
            format!(
                "{:.0} damage a second",
                cast.weapons[weapon].damage_per_second()
            )
        });
        Some(format!(
            "{}: {}",
            capitalised(gives),
            gun.or_else(|| Some(cast.power_ups[cast.power_up(gives)?].about.clone()))?
        ))
    };
    let offer = world
        .pickup_in_reach(&state.level, world.player())
        .and_then(about)
        .map(|about| format!("[{}]  {about}", studio.key_of(Control::PickUp)));
    let news = world
        .recent
        .iter()
        .rev()
        .find_map(|event| match event.what {
            Happening::PickedUp { pickup } => about(pickup),
            Happening::Opened => Some("The teleporter is open".to_owned()),
            _ => None,
        });
    if let Some(text) = offer.or(news) {
        pen.plate(
            pen.at(Align2::CENTER_BOTTOM, 0.0, -130.0),
            Align2::CENTER_BOTTOM,
            &text,
            20.0,
            1.0,
        );
    }
}
