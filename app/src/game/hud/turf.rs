//! A turf match's clock, coverage and minimap.

mod roster;

use crate::game::results::coverage_bar;
use crate::game::running::RunningGame;
use crate::game::style::HudPainter;
use crate::game::style::palette::{GOLD, INDIGO, INK, LILAC, WHITE};
use crate::ui::format::short_clock_text;
use apsis_present::{Minimap, MinimapGround};
use apsis_sim::{Level, ticks};
use egui::{Align2, Color32, ColorImage, TextureHandle, vec2};
use glam::{Vec2, Vec3};
use std::sync::Arc;

const MINIMAP_PIXELS: usize = 72;
const MINIMAP_REFRESH_TICKS: u32 = 20;
/// A rise of this share of the map's half width casts a shadow, of this strength.
const WALL_HEIGHT: f32 = 0.025;
const WALL_SHADOW: f32 = 0.6;
/// The clock turns gold with this many ticks left.
const HURRY_TICKS: u32 = 600;
/// "Paint!" shows for this many ticks after the countdown.
const START_CALL_TICKS: u32 = 45;

pub fn show(hud: &HudPainter, game: RunningGame<'_>) {
    let layout = game.session.level().layout();
    let progress = &game.session.world().progress;
    let time_left = progress.time_left(layout);
    let clock = short_clock_text(time_left);
    let color = if time_left <= HURRY_TICKS {
        GOLD
    } else {
        WHITE
    };
    let at = |down: f32| hud.at(Align2::CENTER_TOP, 0.0, down);
    let bar = hud.rect(at(84.0), Align2::CENTER_CENTER, 340.0, 18.0);
    hud.heading(at(36.0), Align2::CENTER_CENTER, &clock, 46.0, color);
    coverage_bar(hud, bar, game);
    roster::show(hud, game);

    if progress.countdown(layout) > 0 || progress.clock == 0 {
        return;
    }
    if time_left == 0 {
        hud.announce("Time!");
    } else if time_left + START_CALL_TICKS > ticks(layout.game.time) {
        hud.announce("Paint!");
    }
}

#[derive(Default)]
pub struct MinimapWidget {
    cached: Option<MinimapTexture>,
}

struct MinimapTexture {
    texture: TextureHandle,
    level: Arc<Level>,
    /// The tick that it shows, divided by `MINIMAP_REFRESH_TICKS`.
    period: u32,
}

impl MinimapWidget {
    pub fn show(&mut self, hud: &HudPainter, game: RunningGame<'_>, top: f32) {
        let state = game.session.state();
        let map = Minimap::new(&state.level);
        let period = state.world.tick / MINIMAP_REFRESH_TICKS;
        self.cached
            .take_if(|cached| cached.period != period || !Arc::ptr_eq(&cached.level, &state.level));
        let cached = self.cached.get_or_insert_with(|| MinimapTexture {
            texture: hud.painter.ctx().load_texture(
                "map",
                ground_image(&map, game),
                Default::default(),
            ),
            level: state.level.clone(),
            period,
        });
        let rect = hud.rect(
            hud.at(Align2::RIGHT_TOP, -24.0, top),
            Align2::RIGHT_TOP,
            150.0,
            150.0,
        );
        hud.plate(rect.expand(6.0 * hud.scale), WHITE);
        hud.picture(rect, cached.texture.id(), (7.0 * hud.scale).into());

        let on_map = |point: Vec3| {
            let offset = map.project(point).clamp(-Vec2::ONE, Vec2::ONE);
            rect.center() + vec2(offset.x, offset.y) * rect.width() / 2.0
        };
        let player = state.world.player();
        for actor in &state.world.actors {
            if actor.team == player.team && actor.is_up() && actor.id != player.id {
                hud.painter.circle(
                    on_map(actor.pawn.body.feet),
                    3.5 * hud.scale,
                    game.team_color(actor.team),
                    (1.5 * hud.scale, WHITE),
                );
            }
        }
        let position = on_map(player.pawn.body.feet);
        let ahead = on_map(player.pawn.body.feet + player.pawn.body.heading) - position;
        hud.arrow(position, ahead.x.atan2(-ahead.y), 8.0, WHITE);
    }
}

/// The level from above. Paint has its team's colour, bare ground is brighter the higher it is, and
/// walls cast a shadow down and to the right.
fn ground_image(map: &Minimap, game: RunningGame<'_>) -> ColorImage {
    let state = game.session.state();
    let mut grounds = Vec::with_capacity(MINIMAP_PIXELS * MINIMAP_PIXELS);
    let mut pixels = Vec::with_capacity(MINIMAP_PIXELS * MINIMAP_PIXELS);
    for row in 0..MINIMAP_PIXELS {
        for column in 0..MINIMAP_PIXELS {
            let position =
                (Vec2::new(column as f32, row as f32) + 0.5) / MINIMAP_PIXELS as f32 * 2.0 - 1.0;
            let time = state.world.tick.into();
            let ground = map.ground_at(&state.level, &state.world.paint, position, time);
            grounds.push(ground);
            let Some(MinimapGround { owner, height }) = ground else {
                pixels.push(Color32::TRANSPARENT);
                continue;
            };
            let color = match owner {
                Some(team) => game.team_color(team),
                None => INDIGO.lerp_to_gamma(LILAC, (5.0 * (height - 0.8)).clamp(0.1, 0.6)),
            };
            let is_wall = |row: usize, column: usize| {
                let other = grounds[row * MINIMAP_PIXELS + column];
                other.is_some_and(|other| other.height > height + WALL_HEIGHT)
            };
            let is_shaded =
                is_wall(row.saturating_sub(1), column) || is_wall(row, column.saturating_sub(1));
            pixels.push(color.lerp_to_gamma(INK, if is_shaded { WALL_SHADOW } else { 0.0 }));
        }
    }
    ColorImage::new([MINIMAP_PIXELS; 2], pixels)
}
