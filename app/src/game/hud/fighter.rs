//! For a player with a gun: the crosshair, the ink gauge beside it, and damage indicators.

use super::context::HudContext;
use crate::game::style::palette::{INK, RED, WHITE};
use crate::game::style::{Face, HudPainter};
use crate::input::Control;
use apsis_present::Aim;
use apsis_sim::{EventKind, Fighter};
use egui::{Align2, Pos2, Vec2};
use std::f32::consts::{FRAC_PI_2, TAU};

const HIT_MARKER_SECONDS: f32 = 0.15;
const DAMAGE_INDICATOR_SECONDS: f32 = 1.2;
/// The share of a full tank under which the player is warned.
const LOW_INK: f32 = 0.12;

pub fn show(hud: &HudPainter, cx: &HudContext<'_>, fighter: &Fighter) {
    if let Some(aim) = cx.aim
        && let Some(at) = cx.projection.project(aim.crosshair)
    {
        crosshair(hud, cx, at, aim);
        ink_gauge(hud, cx, at, fighter.ink);
    }
    damage_indicators(hud, cx);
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
        let seconds_left = DAMAGE_INDICATOR_SECONDS - interpolated.seconds_since(event.tick);
        // It thins away, since a fading outline would show through its fill.
        let strength = seconds_left.min(1.0);
        if strength > 0.0 {
            let span = [turns - 0.05, turns + 0.05];
            for (width, color) in [(14.0, INK), (9.0, RED)] {
                hud.arc(hud.view.center(), 170.0, span, width * strength, color);
            }
        }
    }
}

fn crosshair(hud: &HudPainter, cx: &HudContext<'_>, at: Pos2, aim: Aim) {
    let world = cx.game.session.world();
    let interpolated = cx.game.session.playback.interpolated();
    let has_just_hit = world.recent_events.iter().any(|event| {
        matches!(event.kind, EventKind::Hurt { by, .. } if by == world.player && by != event.actor)
            && interpolated.seconds_since(event.tick) < HIT_MARKER_SECONDS
    });
    let color = if aim.on_enemy { RED } else { WHITE };
    for (width, color) in [(5.5, INK), (2.5, color)] {
        let stroke = (width * hud.scale, color);
        hud.painter.circle_stroke(at, 12.0 * hud.scale, stroke);
        hud.painter
            .circle_filled(at, 0.65 * width * hud.scale, color);
        if has_just_hit {
            for corner in 0..4_u8 {
                let outward = Vec2::angled((f32::from(corner) + 0.5) * FRAC_PI_2) * hud.scale;
                hud.painter
                    .line_segment([at + outward * 16.0, at + outward * 26.0], stroke);
            }
        }
    }
}

/// It lies right of the crosshair, away from the player, and only while the tank is not full.
fn ink_gauge(hud: &HudPainter, cx: &HudContext<'_>, crosshair: Pos2, ink: f32) {
    const RADIUS: f32 = 36.0;
    /// Where it is empty and where it is full, in turns clockwise from the top.
    const SPAN: [f32; 2] = [0.35, 0.15];
    if ink < 1.0 {
        let color = cx.game.team_color(cx.game.session.world().player().team);
        let level = egui::lerp(SPAN[0]..=SPAN[1], ink);
        hud.arc(crosshair, RADIUS, SPAN, 10.0, INK);
        hud.arc(crosshair, RADIUS, [SPAN[0], level], 5.0, color);
    }
    if ink < LOW_INK {
        let at = hud.offset(crosshair, RADIUS + 18.0, 0.0);
        hud.heading(at, Align2::LEFT_BOTTOM, "Low on ink", 20.0, WHITE);
        let hint = format!("Hold [{}] in your paint", cx.prompts.key(Control::Dive));
        let label = hud.label(Face::Body, &hint, 17.0).with_keys();
        label.outlined(hud.offset(at, 0.0, 3.0), Align2::LEFT_TOP, WHITE);
    }
}
