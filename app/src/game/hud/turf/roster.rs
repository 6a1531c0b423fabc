//! The two teams, either side of a match's clock: each one's weapon, who is down and for how long, and which is you.

use crate::game::running::RunningGame;
use crate::game::style::palette::{GOLD, INDIGO, INK, WHITE};
use crate::game::style::{Face, HudPainter, icons};
use apsis_sim::{Actor, Character, RespawnRule};
use egui::{Align2, Pos2};

// These are in the HUD's units.
const DOWN: f32 = 34.0;
const CLOCK_HALF_WIDTH: f32 = 66.0;
const TEAM_WIDTH: f32 = 204.0;
const SPACING: f32 = 68.0;
const BADGE_WIDTH: f32 = 56.0;
const BADGE_HEIGHT: f32 = 38.0;
/// Badges shrink to fit a larger team, and no more than this many are shown.
const MAX_BADGES: usize = 8;

/// The player's team is on the left, as in the bar of coverage.
pub fn show(hud: &HudPainter, game: RunningGame<'_>) {
    let state = game.session.state();
    let player = state.world.player();
    for (team, side) in [(player.team, -1.0), (player.team.other(), 1.0)] {
        let is_member = |actor: &&Actor| {
            let character = actor.character(&state.rules.cast);
            actor.team == team && character.is_some_and(Character::is_person)
        };
        let members: Vec<_> = state
            .world
            .actors
            .iter()
            .filter(is_member)
            .take(MAX_BADGES)
            .collect();
        let spacing = SPACING.min(TEAM_WIDTH / members.len().max(1) as f32);
        let mut shrunk = hud.clone();
        shrunk.scale *= spacing / SPACING;
        for (place, actor) in members.into_iter().enumerate() {
            let right = side * (CLOCK_HALF_WIDTH + (place as f32 + 0.5) * spacing);
            badge(
                &shrunk,
                game,
                hud.at(Align2::CENTER_TOP, right, DOWN),
                actor,
            );
        }
    }
}

fn badge(hud: &HudPainter, game: RunningGame<'_>, center: Pos2, actor: &Actor) {
    let Some(fighter) = &actor.fighter else {
        return;
    };
    let state = game.session.state();
    let is_player = actor.id == state.world.player;
    let color = game.team_color(actor.team);
    let rect = hud.rect(center, Align2::CENTER_CENTER, BADGE_WIDTH, BADGE_HEIGHT);
    hud.slab(
        rect.expand(4.5 * hud.scale),
        if is_player { GOLD } else { WHITE },
    );
    hud.slab(rect.expand(2.5 * hud.scale), INK);
    hud.slab(rect, if actor.is_down() { INDIGO } else { color });
    if let Some(weapon) = fighter.loadout.equipped() {
        let opacity = if actor.is_down() { 0.3 } else { 1.0 };
        let icon = icons::of_weapon(&state.rules.cast.weapons[weapon]);
        hud.faded(opacity).icon(center, icon, 32.0, color);
    }
    if let Some(until) = fighter.down_until {
        let killers_color = game.team_color(actor.team.other());
        hud.icon(center, icons::SPLAT, 46.0, killers_color);
        let rules = state.level.layout().game.rules();
        if rules.respawning != RespawnRule::Never && !game.is_over() {
            let seconds = -game.session.playback.interpolated().seconds_since(until);
            let wait = seconds.ceil().max(1.0).to_string();
            hud.heading(center, Align2::CENTER_CENTER, &wait, 24.0, WHITE);
        }
    }
    if is_player {
        let under = hud.offset(rect.center_bottom(), -4.0, 6.0);
        hud.slab(hud.rect(under, Align2::CENTER_CENTER, 40.0, 16.0), GOLD);
        hud.label(Face::Display, "You", 14.0)
            .plain(under, Align2::CENTER_CENTER, INK);
    }
}
