//! The bottom left corner in a fight: health, ink, guns and power-ups. The right is left to the first-person gun.
//! A charger's charge shows round the crosshair.

use super::context::HudContext;
use crate::game::style::palette::{GOLD, INK, RED, WHITE};
use crate::game::style::{Face, HudPainter, icons};
use crate::input::Control;
use crate::ui::theme;
use apsis_sim::{Cast, Fighter, Objective};
use egui::{Align2, Pos2};

/// The share of full health under which its figure turns red.
const LOW_HEALTH: f32 = 0.3;
const POWER_UPS_PER_ROW: usize = 6;
const POWER_UP_SPACING: f32 = 46.0;

pub fn show(hud: &HudPainter, cx: &HudContext<'_>, fighter: &Fighter) {
    let state = cx.game.session.state();
    health_and_ink(hud, cx, fighter);
    guns(
        hud,
        cx,
        fighter,
        state.level.layout().game.objective != Objective::Turf,
    );
    power_ups(hud, &state.rules.cast, fighter);
    if let Some(pull) = fighter.loadout.firing
        && let Some(charge) = pull.charge(&state.rules.cast, state.world.tick)
        && let Some(crosshair) = cx.aim.and_then(|aim| cx.projection.project(aim.crosshair))
    {
        charge_ring(hud, crosshair, charge);
    }
}

/// It closes as the charge grows, and is gold when that is full.
fn charge_ring(hud: &HudPainter, center: Pos2, charge: f32) {
    const RADIUS: f32 = 23.0;
    let color = if charge < 1.0 { WHITE } else { GOLD };
    hud.arc(center, RADIUS, [0.0, charge], 9.0, INK);
    hud.arc(center, RADIUS, [0.0, charge], 5.0, color);
}

fn at(hud: &HudPainter, right: f32, up: f32) -> Pos2 {
    hud.at(Align2::LEFT_BOTTOM, right, -up)
}

fn health_and_ink(hud: &HudPainter, cx: &HudContext<'_>, fighter: &Fighter) {
    let state = cx.game.session.state();
    let align = Align2::LEFT_CENTER;
    let health = fighter.health / fighter.max_health(&state.rules.cast);
    let bar = hud.rect(at(hud, 66.0, 70.0), align, 200.0, 20.0);
    hud.bar(bar, health, RED);
    hud.icon(at(hud, 50.0, 70.0), icons::HEART, 50.0, RED);
    let amount = fighter.health.max(0.0).ceil().to_string();
    let color = if health < LOW_HEALTH { RED } else { WHITE };
    hud.heading(at(hud, 280.0, 70.0), align, &amount, 30.0, color);

    let team_color = cx.game.team_color(state.world.player().team);
    let bar = hud.rect(at(hud, 60.0, 35.0), align, 170.0, 14.0);
    hud.bar(bar, fighter.ink, team_color);
    hud.icon(at(hud, 48.0, 33.0), icons::DROP, 38.0, team_color);
}

/// The gun in hand and, smaller, any spare with the key that draws it.
fn guns(hud: &HudPainter, cx: &HudContext<'_>, fighter: &Fighter, is_named: bool) {
    let state = cx.game.session.state();
    let weapon = |slot: usize| {
        let index = fighter.loadout.slots[slot]?;
        state.rules.cast.weapons.get(usize::from(index))
    };
    let tint = cx.game.team_color(state.world.player().team);
    let Some(drawn) = weapon(0) else { return };
    hud.icon(at(hud, 84.0, 128.0), icons::of_weapon(drawn), 68.0, tint);
    let mut name_up = 124.0;
    if let Some(spare) = weapon(1) {
        name_up = 147.0;
        hud.icon(at(hud, 182.0, 112.0), icons::of_weapon(spare), 38.0, tint);
        let key = format!("[{}]", cx.prompts.key(Control::Swap));
        let cap = hud.label(Face::Body, &key, 17.0).with_keys();
        cap.outlined(at(hud, 220.0, 112.0), Align2::LEFT_CENTER, WHITE);
    }
    if is_named {
        let name = hud.label(Face::Display, &drawn.name, 22.0).fitted(170.0);
        name.outlined(at(hud, 150.0, name_up), Align2::LEFT_CENTER, WHITE);
    }
}

fn power_ups(hud: &HudPainter, cast: &Cast, fighter: &Fighter) {
    let counted = cast.power_ups.iter().zip(fighter.power_up_counts);
    for (place, (power_up, count)) in counted.filter(|(_, count)| *count > 0).enumerate() {
        let right = (place % POWER_UPS_PER_ROW) as f32 * POWER_UP_SPACING;
        let up = (place / POWER_UPS_PER_ROW) as f32 * POWER_UP_SPACING;
        let center = at(hud, 48.0 + right, 188.0 + up);
        let tint = theme::swatch(power_up.color);
        hud.icon(center, icons::of_power_up(power_up), 44.0, tint);
        if count > 1 {
            let corner = hud.offset(center, 14.0, 13.0);
            hud.heading(
                corner,
                Align2::CENTER_CENTER,
                &count.to_string(),
                19.0,
                WHITE,
            );
        }
    }
}
