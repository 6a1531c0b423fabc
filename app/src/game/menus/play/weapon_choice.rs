//! The choice of weapon before a match: a row of the list, and a tile for each weapon to click on.

use crate::game::menus::list::{MOVE_SOUND, MenuList};
use crate::game::style::palette::{GOLD, INDIGO, INK, LILAC, PINK, WHITE};
use crate::game::style::{Face, HudPainter, icons};
use crate::ui::theme;
use apsis_files::Scenario;
use apsis_sim::{Team, Weapon};
use egui::{Align2, Color32, Rect};

// These are in the HUD's units. The tiles lie under the game's card.
const TILES_LEFT: f32 = 690.0;
const TILES_TOP: f32 = 130.0;
const TILES_WIDTH: f32 = 465.0;
const TILE_HEIGHT: f32 = 124.0;
const TILE_GAP: f32 = 14.0;
/// The tiles that are shown at once.
const MAX_TILES: usize = 3;

/// Returns the character to play as. `remembered` is the last that the player chose.
pub fn show(
    list: &mut MenuList<'_>,
    scenario: &Scenario,
    remembered: &mut Option<String>,
) -> String {
    let player = &scenario.layout.player;
    let choices = scenario.cast.weapon_choices(&scenario.layout);
    let place_of = |name: &str| choices.iter().position(|(choice, _)| choice.name == name);
    let Some(before) = remembered
        .as_deref()
        .and_then(place_of)
        .or(place_of(&player.character))
    else {
        return player.character.clone();
    };
    let names: Vec<_> = choices
        .iter()
        .map(|(_, weapon)| capitalized(&weapon.name))
        .collect();
    let mut chosen = list.select("Weapon", &names, before);
    // The entries below stay put, however long the line is.
    let cursor = list.cursor;
    list.note(&choices[before].1.about);
    list.cursor = cursor + list.row_height + TILE_GAP;

    let tint = theme::swatch(match player.team {
        Team::First => scenario.look.paint.first_team,
        Team::Second => scenario.look.paint.second_team,
    });
    let hud = list.hud;
    let count = choices.len().min(MAX_TILES);
    let width = (TILES_WIDTH + TILE_GAP) / count as f32 - TILE_GAP;
    let first = before.saturating_sub(count / 2).min(choices.len() - count);
    for (place, index) in (first..first + count).enumerate() {
        let left = TILES_LEFT + place as f32 * (width + TILE_GAP);
        let corner = hud.at(Align2::LEFT_CENTER, left, TILES_TOP);
        let rect = hud.rect(corner, Align2::LEFT_TOP, width, TILE_HEIGHT);
        if list.interact(rect, &names[index], index).clicked() && list.accepts_input {
            chosen = index;
            list.sound = Some(MOVE_SOUND);
        }
        tile(hud, rect, choices[index].1, tint, index == before);
    }
    let name = choices[chosen].0.name.clone();
    if chosen != before {
        *remembered = Some(name.clone());
    }
    name
}

fn tile(hud: &HudPainter, rect: Rect, weapon: &Weapon, tint: Color32, is_chosen: bool) {
    if is_chosen {
        let rim = rect.expand(4.0 * hud.scale);
        hud.slab(rim.translate(egui::vec2(5.0, 4.0) * hud.scale), PINK);
        hud.slab(rim, GOLD);
    }
    hud.slab(rect, if is_chosen { INDIGO } else { INK });
    let height = if is_chosen { 70.0 } else { 58.0 };
    hud.icon(
        hud.offset(rect.center(), 3.0, -16.0),
        icons::of_weapon(weapon),
        height,
        tint,
    );
    let name = capitalized(&weapon.name);
    let label = hud
        .label(Face::Display, &name, 20.0)
        .fitted(0.8 * rect.width() / hud.scale);
    let color = if is_chosen { WHITE } else { LILAC };
    label.plain(
        hud.offset(rect.center_bottom(), -6.0, -24.0),
        Align2::CENTER_CENTER,
        color,
    );
}

fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
