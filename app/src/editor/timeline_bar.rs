//! The bottom bar: the timeline to scrub, with its markers, and what the editor is busy with.

use super::action::Action;
use super::command::{Command, PlaybackCommand};
use super::context::EditorContext;
use super::markers::{self, Mark};
use super::status::{Progress, ShellStatus};
use crate::ui::format::clock_text;
use crate::ui::theme::{self, ACCENT, TEXT, WEAK};
use crate::ui::{buttons, fields};
use apsis_sim::{Change, Timeline};
use egui::{Align, Align2, Layout, Painter, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

const SPEEDS: [f32; 4] = [1.0, 0.5, 0.25, 0.1];
/// The fewest and the most ticks that the track can show: a second and an hour.
const MIN_SPAN: f32 = 60.0;
const MAX_SPAN: f32 = 216_000.0;
/// The natural logarithm of the zoom for each point of scrolling.
const ZOOM_RATE: f32 = 0.004;
/// The cursor is kept within this share of the track.
const CURSOR_LIMIT: f32 = 0.98;
/// The ticks between ruler marks. The first that leaves 12 points between marks is used.
const RULER_STEPS: [u32; 7] = [60, 300, 1800, 3600, 18_000, 36_000, 72_000];
/// Shorter work shows no progress bar, which would only flicker.
const PROGRESS_DELAY_SECONDS: f32 = 0.3;

/// The stretch of the tape that the track shows, in ticks.
pub struct TimelineBar {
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
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, status: &ShellStatus) {
        ui.horizontal(|ui| {
            ui.set_height(28.0);
            cx.action_toggle(ui, Action::WatchTape, cx.session.playback.is_watching());
            dropped_takes(ui, cx);
            speed_picker(ui, cx);
            let (rect, _) = ui.allocate_exact_size(vec2(58.0, 22.0), Sense::hover());
            let time = clock_text(cx.session.timeline().tick());
            ui.painter().text(
                rect.left_center(),
                Align2::LEFT_CENTER,
                time,
                theme::font(12.5),
                TEXT,
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                frame_time(ui, cx, status);
                progress(ui, cx, status);
                let (rect, _) = ui.allocate_exact_size(
                    vec2(ui.available_width().max(20.0), 28.0),
                    Sense::hover(),
                );
                self.overview(ui, rect.with_min_y(rect.bottom() - 6.0), cx);
                self.track(ui, rect.with_max_y(rect.bottom() - 7.0), cx);
            });
        });
    }

    fn visible(&self) -> Rangef {
        Rangef::new(self.start, self.start + self.span)
    }

    fn x_of(&self, tick: u32, track: Rect) -> f32 {
        egui::remap(tick as f32, self.visible(), track.x_range())
    }

    /// The whole tape, with the part that the track shows highlighted.
    fn overview(&self, ui: &Ui, rect: Rect, cx: &EditorContext<'_>) {
        let whole = Rangef::new(0.0, (cx.session.timeline().end() as f32).max(self.span));
        let response = ui.interact(
            rect,
            ui.make_persistent_id("tape"),
            Sense::CLICK | Sense::DRAG,
        );
        let left = egui::remap_clamp(self.visible().min, whole, rect.x_range());
        let right = egui::remap_clamp(self.visible().max, whole, rect.x_range());
        let line = rect.shrink2(vec2(0.0, 1.5));
        let color = if response.hovered() {
            WEAK
        } else {
            theme::HOVERED
        };
        ui.painter().rect_filled(line, 2, theme::RAISED);
        ui.painter().rect_filled(
            line.with_min_x(left.min(right - 4.0)).with_max_x(right),
            2,
            color,
        );
        if let Some(pointer) = response
            .on_hover_text("All that has been played")
            .interact_pointer_pos()
        {
            cx.send(PlaybackCommand::Seek(
                egui::remap_clamp(pointer.x, rect.x_range(), whole) as u32,
            ));
        }
    }

    fn track(&mut self, ui: &Ui, rect: Rect, cx: &mut EditorContext<'_>) {
        let response = ui.interact(
            rect,
            ui.make_persistent_id("track"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
        let timeline = cx.session.timeline();
        let now = timeline.tick() as f32;
        let end = timeline.end() as f32;
        if response.hovered() {
            let zoom = ui.input(|input| (-input.smooth_scroll_delta.y * ZOOM_RATE).exp());
            let span = (self.span * zoom).clamp(MIN_SPAN, MAX_SPAN);
            self.start = now - (now - self.start) * span / self.span;
            self.span = span;
        }
        let reach = self.span * CURSOR_LIMIT;
        self.start = self.start.clamp(now - reach, now).min(end - reach).max(0.0);

        let painter = ui.painter_at(rect.expand2(vec2(4.0, 0.0)));
        let marks = visible_marks(timeline, self.visible());
        self.paint_track(&painter, rect, timeline, &marks);

        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        let snapped = if response.dragged() {
            None
        } else {
            markers::snap(&marks, |mark| {
                (self.x_of(cursor_tick(mark), rect) - pointer.x).abs()
            })
        };
        // Past either end the track scrolls, a little in each frame.
        let reachable = self.visible().expand(self.span / 60.0);
        let pointed = reachable.clamp(egui::remap(pointer.x, rect.x_range(), self.visible()));
        let tick = snapped.map_or(pointed.clamp(0.0, end).round() as u32, |mark| {
            cursor_tick(&mark)
        });
        cx.selection.hovered_tick = Some(tick.saturating_sub(1));
        if response.is_pointer_button_down_on() || response.clicked() {
            cx.send(PlaybackCommand::Seek(tick));
        } else {
            painter.vline(self.x_of(tick, rect), rect.y_range(), (1.0, WEAK));
            let help = match snapped {
                Some(mark) => mark.description(cx.session),
                None => "Drag to rewind; the wheel zooms".to_owned(),
            };
            response.on_hover_text_at_pointer(format!("{}  {help}", clock_text(tick)));
        }
    }

    fn paint_track(&self, painter: &Painter, rect: Rect, timeline: &Timeline, marks: &[Mark]) {
        let played = rect.with_max_x(self.x_of(timeline.end(), rect).min(rect.right()));
        painter.rect_filled(rect, theme::CORNER, theme::BACKDROP);
        painter.rect_filled(played, theme::CORNER, theme::RAISED);

        let fits = |step: &u32| self.span / *step as f32 <= rect.width() / 12.0;
        let step = RULER_STEPS
            .into_iter()
            .find(fits)
            .unwrap_or(RULER_STEPS[RULER_STEPS.len() - 1]);
        let visible = self.visible();
        for index in visible.min as u32 / step + 1..=visible.max as u32 / step {
            painter.vline(
                self.x_of(index * step, rect),
                rect.bottom() - 4.0..=rect.bottom(),
                (1.0, theme::HOVERED),
            );
        }

        let mut last_x = f32::MIN;
        let mut last_name = "";
        for mark in marks {
            let x = self.x_of(cursor_tick(mark), rect);
            // Zoomed out, many marks fall on one pixel.
            if x - last_x < 1.0 && mark.name == last_name {
                continue;
            }
            mark.paint(painter, pos2(x, egui::lerp(rect.y_range(), mark.lane)));
            last_x = x;
            last_name = mark.name;
        }

        let cursor = Rangef::point(self.x_of(timeline.tick(), rect)).expand(1.0);
        painter.rect_filled(Rect::from_x_y_ranges(cursor, rect.y_range()), 1, ACCENT);
    }
}

fn visible_marks(timeline: &Timeline, visible: Rangef) -> Vec<Mark> {
    let mut marks = Vec::new();
    for marker in timeline.markers() {
        if visible.contains(marker.tick as f32) {
            marks.push(Mark::of(marker));
        }
    }
    for (tick, change) in &timeline.tape().changes {
        if matches!(change, Change::Edit(_)) && visible.contains(*tick as f32) {
            marks.push(Mark::edit(*tick));
        }
    }
    marks
}

/// Where a click on a mark puts the cursor: before what happened, so that it can be tried again, but
/// after a press, so that the Collision workspace explains it.
fn cursor_tick(mark: &Mark) -> u32 {
    mark.tick + u32::from(mark.is_press())
}

fn speed_picker(ui: &mut Ui, cx: &EditorContext<'_>) {
    let names = SPEEDS.map(|speed| format!("{speed}×"));
    let current = SPEEDS
        .iter()
        .position(|speed| *speed == cx.session.playback.speed);
    if let Some(index) = fields::choice(ui, "Speed of play", &names, current.unwrap_or(0), 66.0) {
        cx.send(PlaybackCommand::SetSpeed(SPEEDS[index]));
    }
}

/// This button shows only once a take has been dropped.
fn dropped_takes(ui: &mut Ui, cx: &EditorContext<'_>) {
    let takes = cx.session.playback.dropped_takes();
    if takes.is_empty() {
        return;
    }
    let button = buttons::icon_button(ui, Icon::History, "Bring back a dropped take");
    egui::Popup::menu(&button).show(|ui| {
        ui.label(theme::note("Dropped takes, the latest first"));
        for (index, take) in takes.iter().enumerate().rev() {
            let label = format!(
                "From {} to {}",
                clock_text(take.tick()),
                clock_text(take.end())
            );
            if ui.button(label).clicked() {
                cx.send(PlaybackCommand::RestoreTake(index));
            }
        }
    });
}

fn frame_time(ui: &mut Ui, cx: &EditorContext<'_>, status: &ShellStatus) {
    let (rect, response) = ui.allocate_exact_size(vec2(56.0, 22.0), Sense::hover());
    let text = if cx.session.playback.is_paused() {
        "paused".to_owned()
    } else {
        format!("{:.1} ms", status.mean_frame_seconds * 1000.0)
    };
    ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        text,
        theme::font(11.5),
        WEAK,
    );
    response.on_hover_text("The time that a frame takes");
}

fn progress(ui: &mut Ui, cx: &EditorContext<'_>, status: &ShellStatus) {
    let named = |name, done: Option<f32>| Some(Progress { name, done: done? });
    let importing = named("Importing", cx.session.models.progress());
    if importing.is_some() && buttons::icon_button(ui, Icon::X, "Cancel the import").clicked() {
        cx.send(Command::CancelImports);
    }
    let work = importing
        .or(status.task)
        .or(named(
            "Generating planets",
            cx.session.generation_progress(),
        ))
        .or(named("Building terrain", cx.session.meshing_progress()));
    let id = ui.make_persistent_id("work");
    let has_lasted = ui.animate_bool_with_time(id, work.is_some(), PROGRESS_DELAY_SECONDS) == 1.0;
    if has_lasted && let Some(work) = work {
        let bar = egui::ProgressBar::new(work.done)
            .desired_width(80.0)
            .desired_height(6.0)
            .fill(ACCENT);
        ui.add(bar).accessible_name(work.name);
        ui.label(theme::note(work.name));
    }
}
