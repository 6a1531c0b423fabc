//! A match's countdown, clock, coverage and map.

use super::pen::SHADE;
use super::{Pen, short_clock_text, team_color};
use crate::editor::Studio;
use crate::widgets::theme::{AMBER, BRIGHT};
use apsis_present::PaintMap;
use apsis_sim::{Level, Team, ticks};
use egui::{Align2, Color32, Rect, TextureHandle, pos2, vec2};
use glam::Vec2;
use std::sync::Arc;

const MAP_PIXELS: usize = 72;
/// The map is drawn again each time this many ticks have passed.
const MAP_TICKS: u32 = 20;

pub struct Map {
    texture: TextureHandle,
    level: Arc<Level>,
    spell: u32,
}

pub fn show(pen: &Pen, studio: &mut Studio) {
    let state = studio.game.timeline().now();
    let layout = state.level.layout();
    let progress = &state.world.progress;
    let left = progress.time_left(layout);
    let waiting = progress.countdown(layout);
    let clock = short_clock_text(left);
    pen.digits(
        pen.at(Align2::CENTER_TOP, 11.9 * clock.len() as f32 - 6.5, 10.0),
        &clock,
        36.0,
        if left <= 600 { AMBER } else { BRIGHT },
    );
    coverage(
        pen,
        pen.rect(
            pen.at(Align2::CENTER_TOP, 0.0, 62.0),
            Align2::CENTER_TOP,
            380.0,
            14.0,
        ),
        studio,
    );
    let call = match waiting {
        0 if left == 0 => "Time!".to_owned(),
        0 if left + 45 > ticks(layout.game.time) => "Paint!".to_owned(),
        0 => String::new(),
        _ => waiting.div_ceil(60).to_string(),
    };
    pen.text(
        pen.at(Align2::CENTER_CENTER, 0.0, -150.0),
        Align2::CENTER_CENTER,
        &call,
        110.0,
        BRIGHT,
    );
    map(pen, studio);
}

/// The player's team grows from the left, and the other from the right.
pub fn coverage(pen: &Pen, bar: Rect, studio: &Studio) {
    let state = studio.game.timeline().now();
    let own = state.world.player().team;
    let shares = state.world.paint.coverage(state.level.sheets());
    let [ours, theirs] = [own, own.other()].map(|team| shares[team as usize]);
    pen.bar(bar, ours, team_color(studio, own));
    pen.painter
        .with_clip_rect(bar.with_min_x(bar.right() - bar.width() * theirs))
        .rect_filled(bar, bar.height(), team_color(studio, own.other()));
    pen.painter
        .vline(bar.center().x, bar.y_range(), (1.5 * pen.scale, BRIGHT));
    for (at, align, share) in [
        (bar.left_bottom(), Align2::LEFT_TOP, ours),
        (bar.right_bottom(), Align2::RIGHT_TOP, theirs),
    ] {
        pen.text(
            at + vec2(0.0, 5.0 * pen.scale),
            align,
            &format!("{:.1}%", share * 100.0),
            bar.height() / pen.scale + 3.0,
            BRIGHT,
        );
    }
}

fn map(pen: &Pen, studio: &mut Studio) {
    let state = studio.game.timeline().now();
    let colors = [Team::First, Team::Second].map(|team| team_color(studio, team));
    let plan = PaintMap::of(&state.level);
    let spell = state.world.tick / MAP_TICKS;
    studio
        .hud
        .map
        .take_if(|map| map.spell != spell || !Arc::ptr_eq(&map.level, &state.level));
    let map = studio.hud.map.get_or_insert_with(|| {
        let pixel = |index: usize| {
            let place = (Vec2::new((index % MAP_PIXELS) as f32, (index / MAP_PIXELS) as f32) + 0.5)
                / MAP_PIXELS as f32
                * 2.0
                - 1.0;
            plan.ground(
                &state.level,
                &state.world.paint,
                place,
                state.world.tick.into(),
            )
            .map_or(Color32::TRANSPARENT, |(owner, height)| {
                owner.map_or(
                    Color32::from_white_alpha(
                        (30.0 + 1200.0 * (height - 0.88)).clamp(30.0, 150.0) as u8
                    ),
                    |team| colors[team as usize],
                )
            })
        };
        let image = egui::ColorImage::new(
            [MAP_PIXELS; 2],
            (0..MAP_PIXELS * MAP_PIXELS).map(pixel).collect(),
        );
        Map {
            texture: studio.ctx.load_texture("map", image, Default::default()),
            level: state.level.clone(),
            spell,
        }
    });
    let rect = pen.rect(
        pen.at(Align2::RIGHT_TOP, -24.0, 24.0),
        Align2::RIGHT_TOP,
        150.0,
        150.0,
    );
    pen.painter
        .rect_filled(rect.expand(6.0 * pen.scale), 10.0 * pen.scale, SHADE);
    pen.painter.image(
        map.texture.id(),
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    let player = state.world.player();
    let spot = |point: glam::Vec3| {
        rect.center()
            + egui::Vec2::from(plan.place_of(point).clamp(-Vec2::ONE, Vec2::ONE).to_array())
                * rect.width()
                / 2.0
    };
    for friend in state
        .world
        .actors
        .iter()
        .filter(|actor| actor.team == player.team && actor.is_up() && actor.id != player.id)
    {
        pen.painter.circle(
            spot(friend.body.feet),
            3.5 * pen.scale,
            colors[friend.team as usize],
            (1.5 * pen.scale, BRIGHT),
        );
    }
    let ahead = spot(player.body.feet + player.body.heading) - spot(player.body.feet);
    pen.arrow(spot(player.body.feet), ahead.x.atan2(-ahead.y), 8.0, BRIGHT);
}
