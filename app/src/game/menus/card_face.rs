//! Draws a game's card: its picture or a placeholder, its title, a line about it, and the player's record.

use crate::game::cards::{Card, Summary};
use crate::game::style::palette::{GOLD, INDIGO, INK, LILAC, MINT, PINK, RED, VIOLET, WHITE};
use crate::game::style::{Face, HudPainter, icons};
use crate::storage::Statistics;
use crate::ui::format::clock_text;
use apsis_params::Choice;
use apsis_sim::Difficulty;
use egui::{Align2, Color32, CornerRadius, Pos2, Rect, TextureId, vec2};

pub const PICTURE_ASPECT: f32 = 16.0 / 9.0;
// These are in the HUD's units.
/// The part of a card under its picture.
pub const CAPTION_HEIGHT: f32 = 82.0;
const RADIUS: f32 = 12.0;
const PADDING: f32 = 13.0;
const PLACEHOLDER_COLORS: [Color32; 3] = [PINK, MINT, GOLD];
/// Where the placeholder's stars lie, as shares of its width and height.
const PLACEHOLDER_STARS: [[f32; 2]; 7] = [
    [0.1, 0.22],
    [0.2, 0.74],
    [0.29, 0.36],
    [0.62, 0.12],
    [0.74, 0.8],
    [0.83, 0.3],
    [0.92, 0.62],
];

pub struct CardFace<'a> {
    pub card: &'a Card,
    pub picture: Option<TextureId>,
    pub statistics: &'a Statistics,
    pub is_focused: bool,
}

impl CardFace<'_> {
    pub fn draw(&self, hud: &HudPainter, rect: Rect) {
        let radius = RADIUS * hud.scale;
        let (rim, ground, title, about) = if self.is_focused {
            (GOLD, GOLD, INK, INK)
        } else {
            (INDIGO, INDIGO, WHITE, LILAC)
        };
        let rim_width = 4.0 * hud.scale;
        hud.painter.rect(
            rect,
            radius,
            ground,
            (rim_width, rim),
            egui::StrokeKind::Outside,
        );
        let picture = rect.with_max_y(rect.top() + rect.width() / PICTURE_ASPECT);
        let corners = CornerRadius {
            sw: 0,
            se: 0,
            ..radius.into()
        };
        match self.picture {
            Some(texture) => hud.picture(picture, texture, corners),
            None => self.placeholder(hud, picture, corners),
        }
        self.badges(hud, picture);

        let width = rect.width() / hud.scale - 2.0 * PADDING;
        let at = |down: f32| hud.offset(picture.left_bottom(), PADDING, down);
        let label = hud
            .label(Face::Display, &self.card.title, 21.0)
            .fitted(width);
        label.plain(at(21.0), Align2::LEFT_CENTER, title);
        let label = hud
            .label(Face::Body, self.card.about(), 15.0)
            .wrapped(width, 2);
        label.plain(at(37.0), Align2::LEFT_TOP, about);
    }

    fn placeholder(&self, hud: &HudPainter, rect: Rect, corners: CornerRadius) {
        let (icon, ground, tint) = if matches!(self.card.summary, Summary::Broken) {
            (icons::WARNING, INK.lerp_to_gamma(RED, 0.25), RED)
        } else {
            let sum: usize = self.card.title.bytes().map(usize::from).sum();
            let color = PLACEHOLDER_COLORS[sum % PLACEHOLDER_COLORS.len()];
            (icons::PLANET, VIOLET.lerp_to_gamma(INK, 0.3), color)
        };
        hud.painter.rect_filled(rect, corners, ground);
        for (index, [across, down]) in PLACEHOLDER_STARS.into_iter().enumerate() {
            let radius = (1.2 + 0.6 * (index % 3) as f32) * hud.scale;
            hud.painter
                .circle_filled(rect.lerp_inside(vec2(across, down)), radius, LILAC);
        }
        hud.icon(rect.center(), icon, 0.62 * rect.height() / hud.scale, tint);
    }

    /// They lie on the picture: a pack's mark and the medal at the top, and the record and the coins along the bottom.
    fn badges(&self, hud: &HudPainter, picture: Rect) {
        if self.card.pack().is_some() {
            hud.icon(hud.offset(picture.min, 23.0, 23.0), icons::PACK, 34.0, GOLD);
        }
        let mut record = record_text(self.statistics, &self.card.entry.name);
        let mut icon = icons::TROPHY;
        if let Some(course) = &self.card.course {
            let progress = course.progress(self.statistics);
            record = progress.best_time.map(clock_text).or(record);
            icon = icons::STOPWATCH;
            if let Some(medal) = progress.medal {
                medal.draw(hud, hud.offset(picture.right_top(), -38.0, 26.0), 62.0);
            }
            if progress.best_time.is_some() && course.coin_count > 0 {
                let at = hud.offset(picture.max, -12.0, -19.0);
                coin_tally(hud, at, progress.coins, course.coin_count);
            }
        }
        if let Some(record) = record {
            let at = |right: f32| hud.offset(picture.left_bottom(), right, -19.0);
            hud.icon(at(21.0), icon, 28.0, GOLD);
            hud.heading(at(39.0), Align2::LEFT_CENTER, &record, 18.0, WHITE);
        }
    }
}

/// Coins found out of all, ending at `right`. Returns where it starts.
pub fn coin_tally(hud: &HudPainter, right: Pos2, found: u32, total: u32) -> Pos2 {
    let color = if found == total { GOLD } else { WHITE };
    let text = format!("{found}/{total}");
    let text = hud.heading(right, Align2::RIGHT_CENTER, &text, 18.0, color);
    hud.icon(
        hud.offset(text.left_center(), -17.0, 0.0),
        icons::COIN,
        26.0,
        GOLD,
    );
    hud.offset(text.left_center(), -30.0, 0.0)
}

/// The best score on any difficulty or, for a game with no score, the best time.
fn record_text(statistics: &Statistics, name: &str) -> Option<String> {
    let difficulties = Difficulty::default().options().into_iter();
    let keys = difficulties.map(|difficulty| format!("{name}, {difficulty}"));
    let records = keys
        .chain([name.to_owned()])
        .filter_map(|key| statistics.scenarios.get(&key));
    let score = records.clone().filter_map(|record| record.best_score).max();
    let time = records.filter_map(|record| record.best_time).min();
    score
        .map(|score| score.to_string())
        .or(time.map(clock_text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_shows_the_best_of_any_difficulty_and_not_of_changed_rules() {
        let text = r#"
            [scenarios]
            "turf, easy" = { best_score = 700 }
            "turf, hard" = { best_score = 900 }
            "turf, changed, hard" = { best_score = 5000 }
            skyway = { best_time = 3690 }
        "#;
        let statistics = toml::from_str(text).unwrap();
        let records = ["turf", "skyway", "sky"].map(|name| record_text(&statistics, name));
        assert_eq!(
            records,
            [Some("900".to_owned()), Some("1:01.50".to_owned()), None]
        );
    }
}
