//! The end of a course: its time against the best and the medals, and the ceremony for the one that it won.

use super::medals::Medal;
use super::records::Records;
use super::running::RunningGame;
use super::style::palette::{GOLD, INDIGO, INK, LILAC, MINT, PINK, RED, VIOLET, WHITE};
use super::style::{Face, HudPainter, icons};
use super::titles;
use crate::ui::format::{clock_text, gap_text};
use apsis_audio::Cue;
use apsis_sim::{Objective, Outcome};
use egui::{Align2, Color32, Mesh, Pos2, Rect, Vec2};
use std::f32::consts::TAU;

// These are in seconds since the results appeared. The medals light up in turn, and then the best lands.
const FIRST_STEP: f32 = 0.35;
const STEP: f32 = 0.2;
const DROP: f32 = 0.22;
const SPARKS: f32 = 0.6;
/// Factors on the pitch of each step's sound: a major scale.
const STEP_PITCHES: [f32; 4] = [1.0, 1.122, 1.26, 1.335];
// These are in the HUD's units.
const ROW_HEIGHT: f32 = 31.0;
const MEDAL_HEIGHT: f32 = 170.0;
const RAY_LENGTH: f32 = 175.0;
const RAYS: u8 = 12;

/// Mint for a time that is ahead of another, and red for one that is behind.
pub fn gap_color(time: u32, other: u32) -> Color32 {
    if time <= other { MINT } else { RED }
}

/// A course that has been won. Times are in ticks.
pub struct Finish {
    time: u32,
    /// The best before this run.
    pub best: Option<u32>,
    author: Option<u32>,
    /// What this run earned. A tuned run earns none.
    medal: Option<Medal>,
    is_new_medal: bool,
    remark: &'static str,
    title: String,
}

impl Finish {
    pub fn of(game: RunningGame<'_>, records: &mut Records) -> Option<Self> {
        let progress = &game.session.world().progress;
        let objective = game.session.level().layout().game.objective;
        if objective != Objective::Course || progress.outcome != Outcome::Won {
            return None;
        }
        let time = progress.clock;
        let mut best = records.best_time(game);
        let is_record = !game.is_tuned() && records.last_run_set_record() && best == Some(time);
        if is_record {
            best = records.previous_best();
        }
        let author = game.author_time();
        let medal_for = |time: u32| Medal::earned(time, author?);
        let medal = medal_for(time).filter(|_| !game.is_tuned());
        let remark = if game.is_tuned() && author == Some(time) {
            "The author's run"
        } else if game.is_tuned() {
            game.why_no_record()
        } else if is_record && game.is_users_course() {
            "This is now the author's run"
        } else if is_record {
            "A new best time"
        } else if best.is_some_and(|best| best < time) {
            "behind your best"
        } else if best == Some(time) {
            "level with your best"
        } else {
            ""
        };
        Some(Self {
            time,
            best: best.filter(|_| !game.is_tuned()),
            author,
            medal,
            is_new_medal: medal > best.and_then(medal_for),
            remark,
            title: titles::of_game(game.name),
        })
    }

    fn step_time(medal: Medal) -> f32 {
        FIRST_STEP + STEP * medal as usize as f32
    }

    fn landing_time(medal: Medal) -> f32 {
        Self::step_time(medal) + STEP + DROP
    }

    /// The sounds of the ceremony between two times.
    pub fn cues(&self, from: f32, to: f32) -> Vec<Cue> {
        let Some(won) = self.medal else {
            return Vec::new();
        };
        let mut cues = Vec::new();
        let mut add = |time: f32, sound, pitch| {
            if from < time && time <= to {
                cues.push(Cue {
                    pitch: Some(pitch),
                    ..Cue::new(sound, 1.0)
                });
            }
        };
        for medal in Medal::ALL.into_iter().filter(|medal| *medal <= won) {
            add(
                Self::step_time(medal),
                "medal-step",
                STEP_PITCHES[medal as usize],
            );
        }
        let fanfare = if won == Medal::Author {
            "author-medal"
        } else {
            "medal"
        };
        add(Self::landing_time(won), fanfare, 1.0);
        cues
    }

    /// In a column that starts `left` from the left of the view. Returns how far below the middle of the view it ends.
    pub fn show(&self, hud: &HudPainter, left: f32, width: f32, seconds: f32) -> f32 {
        let at = |right: f32, down: f32| hud.at(Align2::LEFT_CENTER, left + right, down);
        hud.title(at(0.0, -300.0), "Goal!", 50.0, PINK);
        let title = hud.label(Face::Display, &self.title, 21.0);
        let right = Align2::RIGHT_CENTER;
        title
            .fitted(width - 170.0)
            .plain(at(width, -292.0), right, LILAC);
        hud.icon(at(28.0, -222.0), icons::STOPWATCH, 60.0, GOLD);
        let align = Align2::LEFT_CENTER;
        hud.heading(at(70.0, -218.0), align, &clock_text(self.time), 60.0, WHITE);

        let mut remark_at = at(0.0, -164.0);
        if let Some(best) = self.best {
            let gap = gap_text(self.time, best);
            let color = gap_color(self.time, best);
            let gap = hud.heading(remark_at, align, &gap, 26.0, color);
            remark_at.x = gap.right() + 12.0 * hud.scale;
        }
        let room = (at(width, 0.0).x - remark_at.x) / hud.scale;
        let remark = hud.label(Face::Body, self.remark, 19.0).fitted(room);
        remark.plain(remark_at, align, WHITE);

        let mut down = -136.0;
        let Some(author) = self.author else {
            return down;
        };
        for medal in Medal::ALL.into_iter().rev() {
            let row = hud.rect(at(0.0, down), Align2::LEFT_TOP, width, ROW_HEIGHT - 3.0);
            self.medal_row(hud, row, medal, medal.time(author), seconds);
            down += ROW_HEIGHT;
        }
        if let Some(medal) = self.medal {
            self.present(hud, medal, seconds - Self::landing_time(medal));
        }
        down + 8.0
    }

    fn medal_row(&self, hud: &HudPainter, row: Rect, medal: Medal, time: u32, seconds: f32) {
        let since_lit = seconds - Self::step_time(medal);
        let is_lit = Some(medal) <= self.medal && since_lit >= 0.0;
        let flash = if is_lit {
            (1.0 - since_lit / 0.3).max(0.0)
        } else {
            0.0
        };
        let is_highest = is_lit && Some(medal) == self.medal;
        let (ground, color) = match (is_highest, is_lit) {
            (true, _) => (VIOLET, medal.color()),
            (_, true) => (INDIGO, WHITE),
            _ => (INDIGO, LILAC),
        };
        hud.slab(row, ground.lerp_to_gamma(WHITE, flash));
        let at = |right: f32| hud.offset(row.left_center(), right, 0.0);
        medal.draw_slot(hud, at(24.0), 30.0 + 12.0 * flash, is_lit);
        let name = hud.label(Face::Display, medal.name(), 18.0);
        name.plain(at(48.0), Align2::LEFT_CENTER, color);
        let end = hud.offset(row.right_center(), -14.0, 0.0);
        hud.label(Face::Display, &clock_text(time), 19.0)
            .plain(end, Align2::RIGHT_CENTER, color);
        if Some(medal) == Medal::after(self.medal) && self.time > time {
            let gap = gap_text(self.time, time);
            let at = hud.offset(end, -112.0, 0.0);
            hud.label(Face::Body, &gap, 17.0).plain(
                at,
                Align2::RIGHT_CENTER,
                RED.lerp_to_gamma(WHITE, 0.3),
            );
        }
    }

    /// The medal, large, at the top right. `seconds` is counted from its landing.
    fn present(&self, hud: &HudPainter, medal: Medal, seconds: f32) {
        if seconds < -DROP {
            return;
        }
        let center = hud.at(Align2::RIGHT_TOP, -160.0, 140.0);
        if seconds < 0.0 {
            let height = -seconds / DROP;
            let size = MEDAL_HEIGHT * (1.0 + 1.2 * height * height.sqrt());
            medal.draw(&hud.faded(1.0 - height), center, size);
            return;
        }
        let disc = hud.offset(center, 0.0, 0.12 * MEDAL_HEIGHT);
        rays(hud, disc, medal.color(), seconds);
        sparks(hud, disc, medal.color(), seconds / SPARKS);
        let bounce = 0.14 * (-7.0 * seconds).exp() * (22.0 * seconds).sin();
        medal.draw(hud, center, MEDAL_HEIGHT * (1.0 - bounce));
        let hud = &hud.faded((seconds / 0.2).min(1.0));
        let name = format!("{} medal", medal.name());
        let at = |down: f32| hud.offset(center, 0.0, down);
        hud.heading(at(112.0), Align2::CENTER_CENTER, &name, 30.0, medal.color());
        if self.is_new_medal {
            let tag = hud.rect(at(150.0), Align2::CENTER_CENTER, 84.0, 28.0);
            hud.slab(tag.expand(3.0 * hud.scale), INK);
            hud.slab(tag, PINK);
            hud.label(Face::Display, "New!", 20.0).plain(
                tag.center(),
                Align2::CENTER_CENTER,
                WHITE,
            );
        }
    }
}

/// A sunburst that grows out and then turns slowly.
fn rays(hud: &HudPainter, center: Pos2, color: Color32, seconds: f32) {
    let length = RAY_LENGTH * hud.scale * (1.0 - (-8.0 * seconds).exp());
    let mut mesh = Mesh::default();
    for ray in 0..RAYS {
        let first = mesh.vertices.len() as u32;
        mesh.colored_vertex(center, color.lerp_to_gamma(WHITE, 0.4));
        for edge in [0.0, 0.55] {
            let angle = (f32::from(ray) + edge) / f32::from(RAYS) * TAU + 0.25 * seconds;
            mesh.colored_vertex(center + Vec2::angled(angle) * length, Color32::TRANSPARENT);
        }
        mesh.add_triangle(first, first + 1, first + 2);
    }
    hud.painter.add(mesh);
}

/// Stars that fly out and fade as `progress` goes from 0 to 1.
fn sparks(hud: &HudPainter, center: Pos2, color: Color32, progress: f32) {
    if progress >= 1.0 {
        return;
    }
    let hud = &hud.faded(1.0 - progress * progress);
    let flown = 1.0 - (1.0 - progress).powi(3);
    for spark in 0..RAYS {
        let (reach, size, color) = if spark % 2 == 0 {
            (1.0, 30.0, color)
        } else {
            (0.72, 20.0, WHITE)
        };
        let way = Vec2::angled((f32::from(spark) + 0.3) / f32::from(RAYS) * TAU);
        let offset = way * RAY_LENGTH * reach * flown;
        hud.icon(
            hud.offset(center, offset.x, offset.y),
            icons::STAR,
            size,
            color,
        );
    }
}
