//! What the game itself shows over the picture: large and spare.

use super::Studio;
use crate::widgets::theme::{self, ACCENT, BRIGHT, TEXT};
use apsis_present::Shot;
use apsis_sim::{Outcome, ticks};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Ui, vec2};

/// Ticks as minutes, seconds and hundredths.
pub fn clock_text(ticks: u32) -> String {
    let hundredths = (u64::from(ticks) * 100 + 30) / 60;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

struct Hud<'a> {
    painter: &'a Painter,
    /// Points to each of a screen 720 high.
    scale: f32,
}

impl Hud<'_> {
    fn text(&self, at: Pos2, align: Align2, text: &str, size: f32, color: Color32) -> Rect {
        let font = theme::strong_font((size * self.scale).round().max(11.0));
        self.painter.text(at + vec2(0.0, 1.5 * self.scale), align, text, font.clone(), Color32::from_black_alpha(130));
        self.painter.text(at, align, text, font, color)
    }

    /// Each digit has a cell of its own, so that a running clock does not shiver.
    fn clock(&self, top_right: Pos2, text: &str, size: f32, color: Color32) {
        let mut right = top_right;
        for character in text.chars().rev() {
            let width = size * self.scale * if character.is_ascii_digit() { 0.66 } else { 0.3 };
            self.text(right - vec2(width / 2.0, 0.0), Align2::CENTER_TOP, &character.to_string(), size, color);
            right.x -= width;
        }
    }
}

pub(super) fn show(ui: &Ui, view: Rect, studio: &mut Studio) {
    let hud = Hud { painter: ui.painter(), scale: (view.height() / 720.0).max(0.6) };
    let (state, scale) = (studio.game.timeline().now().clone(), hud.scale);
    let (progress, body, dash) = (&state.world.progress, &state.world.player().body, &state.rules.feel.dash);
    if *studio.rig.shot() != Shot::Player || studio.is_in_pause_menu() {
        return;
    }
    if studio.rig.first_person {
        ui.painter().circle(view.center(), 2.2 * scale, BRIGHT, (1.0, Color32::from_black_alpha(120)));
    }
    if body.dash_wait > 0 {
        let share = 1.0 - body.dash_wait as f32 / (ticks(dash.time) + ticks(dash.cooldown)).max(body.dash_wait) as f32;
        let center = view.center_bottom() - vec2(0.0, 96.0 * scale);
        let arc = (0..=32).map(|step| {
            center + egui::Vec2::angled((step as f32 / 32.0 * share - 0.25) * std::f32::consts::TAU) * 15.0 * scale
        });
        ui.painter().circle_stroke(center, 15.0 * scale, (4.0 * scale, Color32::from_black_alpha(90)));
        ui.painter().add(Shape::line(arc.collect(), (4.0 * scale, BRIGHT)));
        hud.text(center + vec2(0.0, 22.0 * scale), Align2::CENTER_TOP, "DASH", 12.0, TEXT);
    }
    if let Some(pin) = studio.pins.of(&state.rules.feel).filter(|_| studio.pins.feels.iter().all(Option::is_some)) {
        let (name, color) = super::PINS[pin];
        hud.text(
            view.right_bottom() - vec2(22.0, 18.0) * scale,
            Align2::RIGHT_BOTTOM,
            &format!("Feel {name}"),
            26.0,
            color,
        );
    }
    if state.rules.layout.goal.is_none() {
        return;
    }
    let best = studio.best_time().map(|best| format!("Best {}", clock_text(best)));
    if progress.outcome == Outcome::Running {
        let corner = view.right_top() + vec2(-22.0, 14.0) * scale;
        hud.clock(corner, &clock_text(progress.clock), 34.0, BRIGHT);
        let under = if progress.tuned { Some("Tuned run".to_owned()) } else { best };
        hud.text(corner + vec2(0.0, 42.0 * scale), Align2::RIGHT_TOP, &under.unwrap_or_default(), 15.0, TEXT);
        return;
    }
    let at = |down: f32| view.center_top() + vec2(0.0, view.height() * 0.2 + down * scale);
    ui.painter().rect_filled(
        Rect::from_x_y_ranges(view.x_range(), at(-34.0).y..=at(150.0).y),
        0,
        Color32::from_black_alpha(130),
    );
    let verdict = match (progress.tuned, studio.new_best) {
        (true, _) => "A tuned or rewound run sets no record".to_owned(),
        (false, true) => "A new best time".to_owned(),
        (false, false) => best.unwrap_or_default(),
    };
    let falls = format!("{} fall{}", progress.falls, if progress.falls == 1 { "" } else { "s" });
    hud.text(at(-6.0), Align2::CENTER_CENTER, "GOAL", 22.0, ACCENT);
    hud.text(at(44.0), Align2::CENTER_CENTER, &clock_text(progress.clock), 64.0, BRIGHT);
    hud.text(at(96.0), Align2::CENTER_CENTER, &format!("{verdict}  ·  {falls}"), 18.0, BRIGHT);
    hud.text(at(126.0), Align2::CENTER_CENTER, "Backspace to run it again", 15.0, TEXT);
}
