//! The bottom bar: the tape to scrub, with its markers, and what the editor is busy with.

use super::hud::clock_text;
use super::{Command, Studio};
use crate::widgets::theme::{self, ACCENT, AMBER, BLUE, GREEN, RED, TEXT, VIOLET, WEAK};
use crate::widgets::{buttons, fields};
use apsis_sim::{Change, Mark, Timeline};
use egui::{Align, Align2, Color32, Layout, Rangef, Rect, Sense, Ui, pos2, vec2};
use lucide_icons::Icon;

const SPEEDS: [(&str, f32); 4] = [("1×", 1.0), ("0.5×", 0.5), ("0.25×", 0.25), ("0.1×", 0.1)];
/// A click this many points from a marker lands on it.
const SNAP: f32 = 4.0;

/// The stretch of the tape that the track shows, in ticks.
pub(super) struct TimelineBar {
    start: f32,
    span: f32,
}

impl Default for TimelineBar {
    fn default() -> Self {
        Self {
            start: 0.0,
            span: 1200.0,
        }
    }
}

impl TimelineBar {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        ui.horizontal(|ui| {
            ui.set_height(28.0);
            if buttons::icon_toggle(
                ui,
                Command::Watch.entry().icon,
                &Command::Watch.tooltip(studio),
                studio.game.is_watching(),
            )
            .clicked()
            {
                studio.order(Command::Watch);
            }
            dropped_takes(ui, studio);
            let chosen = SPEEDS
                .iter()
                .position(|(_, speed)| *speed == studio.game.speed)
                .unwrap_or(0);
            if let Some(index) = fields::choice(
                ui,
                "Speed of play",
                &SPEEDS.map(|(name, _)| name),
                chosen,
                66.0,
            ) {
                studio.game.speed = SPEEDS[index].1;
            }
            let (rect, _) = ui.allocate_exact_size(vec2(58.0, 22.0), Sense::hover());
            ui.painter().text(
                rect.left_center(),
                Align2::LEFT_CENTER,
                clock_text(studio.game.timeline().tick()),
                theme::font(12.5),
                TEXT,
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                status(ui, studio);
                let (rect, _) = ui.allocate_exact_size(
                    vec2(ui.available_width().max(20.0), 28.0),
                    Sense::hover(),
                );
                self.overview(ui, rect.with_min_y(rect.bottom() - 6.0), studio);
                self.track(ui, rect.with_max_y(rect.bottom() - 7.0), studio);
            });
        });
    }

    /// The whole tape, and the part of it that the track shows.
    fn overview(&self, ui: &Ui, rect: Rect, studio: &mut Studio) {
        let whole = Rangef::new(0.0, (studio.game.timeline().end() as f32).max(self.span));
        let response = ui.interact(
            rect,
            ui.make_persistent_id("tape"),
            Sense::CLICK | Sense::DRAG,
        );
        let [from, to] = [self.start, self.start + self.span]
            .map(|tick| egui::remap_clamp(tick, whole, rect.x_range()));
        let line = rect.shrink2(vec2(0.0, 1.5));
        ui.painter().rect_filled(line, 2, theme::RAISED);
        ui.painter().rect_filled(
            line.with_min_x(from.min(to - 4.0)).with_max_x(to),
            2,
            if response.hovered() {
                WEAK
            } else {
                theme::HOVERED
            },
        );
        if let Some(pointer) = response
            .on_hover_text("All that has been played")
            .interact_pointer_pos()
        {
            studio
                .game
                .seek(egui::remap_clamp(pointer.x, rect.x_range(), whole) as u32);
        }
    }

    fn track(&mut self, ui: &Ui, rect: Rect, studio: &mut Studio) {
        let response = ui.interact(
            rect,
            ui.make_persistent_id("track"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, "Timeline"));
        let now = studio.game.timeline().tick() as f32;
        let end = studio.game.timeline().end() as f32;
        if response.hovered() {
            let span = (self.span * ui.input(|input| (-input.smooth_scroll_delta.y * 0.004).exp()))
                .clamp(60.0, 216_000.0);
            self.start = now - (now - self.start) * span / self.span;
            self.span = span;
        }
        self.start = self
            .start
            .clamp(now - self.span * 0.98, now)
            .min(end - self.span * 0.98)
            .max(0.0);
        let shown = Rangef::new(self.start, self.start + self.span);
        let x_of = |tick: f32| egui::remap(tick, shown, rect.x_range());

        let painter = ui.painter_at(rect.expand2(vec2(4.0, 0.0)));
        painter.rect_filled(rect, theme::CORNER, theme::BACKDROP);
        painter.rect_filled(
            rect.with_max_x(x_of(end).min(rect.right())),
            theme::CORNER,
            theme::RAISED,
        );
        let step = [60, 300, 1800, 3600, 18_000, 36_000]
            .into_iter()
            .find(|step| self.span / *step as f32 <= rect.width() / 12.0)
            .unwrap_or(72_000);
        for tick in
            (shown.min as u32 / step + 1..=shown.max as u32 / step).map(|index| index * step)
        {
            painter.vline(
                x_of(tick as f32),
                rect.bottom() - 4.0..=rect.bottom(),
                (1.0, theme::HOVERED),
            );
        }
        let markers = markers(studio.game.timeline(), shown);
        let mut last = (f32::MIN, Color32::BLACK);
        for (tick, _, color, height) in &markers {
            let x = x_of(*tick as f32);
            if x - last.0 >= 1.0 || *color != last.1 {
                painter.rect_filled(
                    Rect::from_center_size(
                        pos2(x, rect.lerp_inside(vec2(0.0, *height)).y),
                        vec2(3.0, 8.0),
                    ),
                    1,
                    *color,
                );
                last = (x, *color);
            }
        }
        painter.rect_filled(
            Rect::from_x_y_ranges(Rangef::point(x_of(now)).expand(1.0), rect.y_range()),
            1,
            ACCENT,
        );

        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        let away = |tick: u32| (x_of(tick as f32) - pointer.x).abs();
        let near = markers
            .iter()
            .filter(|marker| away(marker.0) < SNAP && !response.dragged())
            .min_by(|a, b| away(a.0).total_cmp(&away(b.0)));
        // Past either end the track scrolls, a little for each frame.
        let pointed = egui::remap(pointer.x, rect.x_range(), shown)
            .clamp(shown.min - self.span / 60.0, shown.max + self.span / 60.0);
        let tick = near.map_or(pointed.clamp(0.0, end).round() as u32, |marker| marker.0);
        studio.hovered_tick = Some(tick.saturating_sub(1));
        if response.is_pointer_button_down_on() || response.clicked() {
            studio.game.seek(tick);
            ui.request_repaint();
        } else {
            painter.vline(x_of(tick as f32), rect.y_range(), (1.0, WEAK));
            let what = near.map_or("Drag to rewind; the wheel zooms", |marker| marker.1);
            response.on_hover_text_at_pointer(format!("{}  {what}", clock_text(tick)));
        }
    }
}

/// It shows only once a take has been dropped.
fn dropped_takes(ui: &mut Ui, studio: &mut Studio) {
    if studio.game.dropped_takes().is_empty() {
        return;
    }
    egui::Popup::menu(&buttons::icon_button(
        ui,
        Icon::History,
        "Bring back a dropped take",
    ))
    .show(|ui| {
        ui.label(theme::note("Dropped takes, the latest first"));
        let mut chosen = None;
        for (index, take) in studio.game.dropped_takes().iter().enumerate().rev() {
            if ui
                .button(format!(
                    "From {} to {}",
                    clock_text(take.tick()),
                    clock_text(take.end())
                ))
                .clicked()
            {
                chosen = Some(index);
            }
        }
        if let Some(index) = chosen {
            studio.game.bring_back_take(index);
        }
    });
}

/// Each marker's tick, name, colour and place down the track.
fn markers(timeline: &Timeline, shown: Rangef) -> Vec<(u32, &'static str, Color32, f32)> {
    let played = timeline.markers().iter().map(|marker| match marker.mark {
        Mark::Jump => (marker.tick, "Jump", BLUE, 0.3),
        Mark::Landing => (marker.tick, "Landing", WEAK, 0.7),
        Mark::Hit => (marker.tick, "Hit", AMBER, 0.5),
        Mark::Death => (marker.tick, "Death", RED, 0.5),
        Mark::Goal => (marker.tick, "Checkpoint or goal", GREEN, 0.5),
    });
    let edits = timeline
        .tape()
        .changes
        .iter()
        .filter(|(_, change)| matches!(change, Change::Edit(_)));
    played
        .chain(edits.map(|(tick, _)| (*tick, "Edit", VIOLET, 0.5)))
        .filter(|marker| shown.contains(marker.0 as f32))
        .collect()
}

fn status(ui: &mut Ui, studio: &mut Studio) {
    let (rect, response) = ui.allocate_exact_size(vec2(56.0, 22.0), Sense::hover());
    let frame = if studio.game.is_paused() {
        "paused".to_owned()
    } else {
        format!("{:.1} ms", studio.frame_time * 1000.0)
    };
    ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        frame,
        theme::font(11.5),
        WEAK,
    );
    response.on_hover_text("The time that a frame takes");

    let importing = studio
        .loading
        .importing()
        .map(|progress| ("Importing", progress));
    if importing.is_some() && buttons::icon_button(ui, Icon::X, "Cancel the import").clicked() {
        studio.loading.cancel_imports();
    }
    // Work that is over within a frame or two would only make the bar flicker.
    let errand = studio
        .errands
        .first()
        .map(|errand| (errand.name, errand.job.progress()));
    let generating = studio
        .loading
        .generated()
        .map(|progress| ("Generating planets", progress));
    let work = importing.or(errand).or(generating).or(studio
        .loading
        .meshing()
        .map(|progress| ("Building terrain", progress)));
    let lasting =
        ui.animate_bool_with_time(ui.make_persistent_id("work"), work.is_some(), 0.3) == 1.0;
    if let Some((name, progress)) = work.filter(|_| lasting) {
        ui.add(
            egui::ProgressBar::new(progress)
                .desired_width(80.0)
                .desired_height(6.0)
                .fill(ACCENT),
        )
        .accessible_name(name);
        ui.label(theme::note(name));
    }
}
