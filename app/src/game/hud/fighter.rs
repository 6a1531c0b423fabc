//! For a player with a gun: the crosshair, ink, health, guns, power-ups and damage indicators.

use super::context::HudContext;
use crate::game::painter::{HudPainter, SHADE};
use crate::input::Control;
use crate::ui::format::capitalised;
use crate::ui::theme::{self, BRIGHT, RED, TEXT};
use apsis_present::Aim;
use apsis_sim::{EventKind, Fighter, Objective, RespawnRule, State};
use egui::{Align2, Color32, Vec2, vec2};
use lucide_icons::Icon;
use std::f32::consts::{FRAC_PI_2, TAU};

/// The lowest line of text, down from the bottom of the view.
const BASELINE: f32 = -30.0;
const HIT_MARKER_SECONDS: f32 = 0.15;
const DAMAGE_INDICATOR_SECONDS: f32 = 1.2;
/// The shares of a full tank and of full health under which the player is warned.
const LOW_INK: f32 = 0.12;
const LOW_HEALTH: f32 = 0.3;

pub fn show(hud: &HudPainter, cx: &HudContext<'_>, fighter: &Fighter) {
    let session = cx.game.session;
    let game = &session.level().layout().game;
    if game.rules().respawning != RespawnRule::Never
        && let Some(respawn_tick) = fighter.down_until
    {
        let cause = session
            .world()
            .progress
            .death_causes
            .last()
            .map_or("", String::as_str);
        let seconds = (-session.playback.interpolated().seconds_since(respawn_tick))
            .ceil()
            .max(1.0);
        let text = format!("Splatted by {cause}\nBack in {seconds}");
        hud.plate(hud.view.center(), Align2::CENTER_CENTER, &text, 26.0, 1.0);
    }
    if let Some(aim) = cx.aim {
        crosshair(hud, cx, aim, fighter);
    }
    damage_indicators(hud, cx);
    health_and_power_ups(hud, cx, fighter);
    if game.objective != Objective::Turf {
        guns(hud, cx, fighter);
    }
    if let Some(text) = pickup_prompt(cx).or_else(|| recent_news(session.state())) {
        let at = hud.at(Align2::CENTER_BOTTOM, 0.0, -130.0);
        hud.plate(at, Align2::CENTER_BOTTOM, &text, 20.0, 1.0);
    }
}

/// An arc toward the source of each recent hit.
fn damage_indicators(hud: &HudPainter, cx: &HudContext<'_>) {
    let interpolated = cx.game.session.playback.interpolated();
    let world = cx.game.session.world();
    let player = world.player();
    for event in &world.recent_events {
        // Harm from the ground counts as one's own, and comes from no side.
        let is_from_another = matches!(event.kind, EventKind::Hurt { by, .. } if by != player.id);
        if event.actor != player.id || !is_from_another {
            continue;
        }
        let turns = cx.bearing(player.pawn.body.up, -event.direction) / TAU;
        let opacity =
            (DAMAGE_INDICATOR_SECONDS - interpolated.seconds_since(event.tick)).clamp(0.0, 0.9);
        hud.arc(
            hud.view.center(),
            170.0,
            [turns - 0.05, turns + 0.05],
            9.0,
            RED.gamma_multiply(opacity),
        );
    }
}

fn crosshair(hud: &HudPainter, cx: &HudContext<'_>, aim: Aim, fighter: &Fighter) {
    let Some(at) = cx.projection.project(aim.crosshair) else {
        return;
    };
    let world = cx.game.session.world();
    let interpolated = cx.game.session.playback.interpolated();
    let color = if aim.on_enemy { RED } else { BRIGHT };
    let radius = 10.0 * hud.scale;
    hud.painter
        .circle_stroke(at, radius, (3.6 * hud.scale, Color32::from_black_alpha(80)));
    hud.painter
        .circle_stroke(at, radius, (1.8 * hud.scale, color));
    hud.painter.circle(at, 1.8 * hud.scale, color, (1.0, SHADE));

    let has_just_hit = world.recent_events.iter().any(|event| {
        matches!(event.kind, EventKind::Hurt { by, .. } if by == world.player && by != event.actor)
            && interpolated.seconds_since(event.tick) < HIT_MARKER_SECONDS
    });
    if has_just_hit {
        for corner in 0..4_u8 {
            let outward = Vec2::angled((f32::from(corner) + 0.5) * FRAC_PI_2) * hud.scale;
            hud.painter.line_segment(
                [at + outward * 13.0, at + outward * 21.0],
                (2.5 * hud.scale, BRIGHT),
            );
        }
    }
    if fighter.ink < 1.0 {
        let color = cx.game.team_color(world.player().team);
        hud.arc(at, 30.0, [0.36, 0.14], 7.0, SHADE);
        hud.arc(at, 30.0, [0.36, 0.36 - 0.22 * fighter.ink], 4.0, color);
    }
    if fighter.ink < LOW_INK {
        let text = format!(
            "Low on ink: hold {} in your paint",
            cx.prompts.key(Control::Dive)
        );
        hud.text(
            at + vec2(0.0, 44.0 * hud.scale),
            Align2::CENTER_TOP,
            &text,
            15.0,
            BRIGHT,
        );
    }
}

fn health_and_power_ups(hud: &HudPainter, cx: &HudContext<'_>, fighter: &Fighter) {
    let state = cx.game.session.state();
    let cast = &state.rules.cast;
    let at = |right: f32, up: f32| hud.at(Align2::LEFT_BOTTOM, right, BASELINE - up);
    let align = Align2::LEFT_CENTER;

    let health = fighter.health / fighter.max_health(cast);
    let color = if health < LOW_HEALTH { RED } else { BRIGHT };
    hud.icon(at(36.0, 28.0), Icon::Heart, 19.0, color);
    hud.bar(hud.rect(at(56.0, 28.0), align, 230.0, 16.0), health, color);
    hud.text(
        at(298.0, 28.0),
        align,
        &fighter.health.ceil().to_string(),
        26.0,
        color,
    );

    let team_color = cx.game.team_color(state.world.player().team);
    hud.icon(at(36.0, 2.0), Icon::Droplet, 17.0, team_color);
    hud.bar(
        hud.rect(at(56.0, 2.0), align, 230.0, 9.0),
        fighter.ink,
        team_color,
    );

    let mut up = 62.0;
    for (power_up, count) in cast.power_ups.iter().zip(fighter.power_up_counts) {
        let label = match count {
            0 => continue,
            1 => power_up.name.clone(),
            _ => format!("{} ×{count}", power_up.name),
        };
        hud.icon(
            at(36.0, up),
            Icon::Diamond,
            14.0,
            theme::swatch(power_up.color),
        );
        hud.text(at(56.0, up), align, &label, 15.0, BRIGHT);
        up += 22.0;
    }
}

fn guns(hud: &HudPainter, cx: &HudContext<'_>, fighter: &Fighter) {
    let weapons = &cx.game.session.state().rules.cast.weapons;
    let name = |slot: usize| {
        let weapon = fighter.loadout.slots[slot]?;
        Some(capitalised(&weapons[usize::from(weapon)].name))
    };
    let drawn = name(0).unwrap_or_default();
    let spare = match name(1) {
        Some(name) => format!("[{}]  {name}", cx.prompts.key(Control::Swap)),
        None => "No second gun".to_owned(),
    };
    let at = |up: f32| hud.at(Align2::RIGHT_BOTTOM, -28.0, BASELINE - up);
    hud.text(at(28.0), Align2::RIGHT_CENTER, &drawn, 30.0, BRIGHT);
    hud.text(at(0.0), Align2::RIGHT_CENTER, &spare, 16.0, TEXT);
}

fn pickup_prompt(cx: &HudContext<'_>) -> Option<String> {
    let state = cx.game.session.state();
    let pickup = state
        .world
        .pickup_in_reach(&state.level, &state.rules, state.world.player())?;
    let description = describe_pickup(state, pickup)?;
    Some(format!(
        "[{}]  {description}",
        cx.prompts.key(Control::PickUp)
    ))
}

fn recent_news(state: &State) -> Option<String> {
    state
        .world
        .recent_events
        .iter()
        .rev()
        .find_map(|event| match event.kind {
            EventKind::PickedUp { pickup } => describe_pickup(state, pickup),
            EventKind::GatesOpened => Some("The teleporter is open".to_owned()),
            _ => None,
        })
}

fn describe_pickup(state: &State, pickup: usize) -> Option<String> {
    let cast = &state.rules.cast;
    let item = &state.level.layout().pickups.get(pickup)?.gives;
    let description = match cast.weapon(item) {
        Some(weapon) => format!(
            "{:.0} damage a second",
            cast.weapons[weapon].damage_per_second()
        ),
        None => cast.power_ups[cast.power_up(item)?].about.clone(),
    };
    Some(format!("{}: {description}", capitalised(item)))
}
