//! Linked charts of the recent ticks, with the timeline's cursor on them.

use super::move_band::{self, MoveBand};
use super::state_bands::{BANDS, draw_bands, end_time, runs};
use crate::editor::command::PlaybackCommand;
use crate::editor::context::EditorContext;
use crate::editor::markers::{self, Mark};
use crate::ui::theme::{self, ACCENT, AMBER, BLUE, GREEN, RED, VIOLET};
use crate::ui::time_zoom::TimeZoom;
use crate::ui::{buttons, fields, plot};
use apsis_lab::{ControllerSample, History};
use apsis_sim::{TICK, TICKS_PER_SECOND, seconds};
use egui::{Align2, Color32, PointerButton, Ui, pos2, vec2};
use egui_plot::{Line, Plot, PlotResponse, PlotTransform, PlotUi, VLine};
use std::ops::RangeInclusive;

/// The height of a caption, and of the time axis, in points.
const LABEL_HEIGHT: f32 = 18.0;
/// The height of the State chart while others share its column, and of the lane of marks at its top.
const STATE_HEIGHT: f32 = 38.0;
const MARK_LANE_HEIGHT: f32 = 12.0;

/// No more fit over the Moves chart in a small window.
const MAX_MOVES_IN_LEGEND: usize = 3;

struct Chart {
    name: &'static str,
    unit: &'static str,
    /// The vertical axis reaches at least this far.
    min_top: f64,
    series: &'static [Series],
}

struct Series {
    name: &'static str,
    color: Color32,
    /// `None` leaves a gap in the line.
    value: fn(&ControllerSample) -> Option<f32>,
}

const CHARTS: [Chart; 4] = [
    Chart {
        name: "Speed",
        unit: "m/s",
        min_top: 1.0,
        series: &[
            Series {
                name: "vertical",
                color: BLUE,
                value: |sample| Some(sample.body.vertical_speed),
            },
            Series {
                name: "ground",
                color: VIOLET,
                value: |sample| Some(sample.ground_speed()),
            },
        ],
    },
    Chart {
        name: "Depth",
        unit: "mm",
        min_top: 10.0,
        series: &[Series {
            name: "overlap",
            color: RED,
            value: |sample| Some(sample.penetration_depth() * 1000.0),
        }],
    },
    Chart {
        name: "Slope",
        unit: "°",
        min_top: 10.0,
        series: &[Series {
            name: "under foot",
            color: GREEN,
            value: ControllerSample::slope,
        }],
    },
    Chart {
        name: "Solver",
        unit: "",
        min_top: 3.0,
        series: &[
            Series {
                name: "contacts",
                color: AMBER,
                value: |sample| Some(sample.contact_count() as f32),
            },
            Series {
                name: "iterations",
                color: BLUE,
                value: |sample| Some(sample.trace.iterations as f32),
            },
        ],
    },
];

pub struct Charts {
    is_shown: [bool; CHARTS.len()],
    /// The tick under the pointer.
    pub hovered: Option<u32>,
    zoom: TimeZoom,
    /// The timeline's cursor in the last frame, in seconds, and whether play was paused then.
    last_now: f64,
    was_paused: bool,
}

impl Default for Charts {
    fn default() -> Self {
        Self {
            is_shown: [true; CHARTS.len()],
            hovered: None,
            zoom: TimeZoom::default(),
            last_now: 0.0,
            was_paused: false,
        }
    }
}

impl Charts {
    pub fn options(&mut self, ui: &mut Ui) {
        for (chart, is_shown) in CHARTS.iter().zip(&mut self.is_shown) {
            buttons::option(
                ui,
                chart.name,
                "Hiding a chart gives the others its room.",
                is_shown,
            );
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        plot::style(ui);
        let mut charts = Vec::new();
        for (chart, is_shown) in CHARTS.iter().zip(self.is_shown) {
            if is_shown {
                charts.push(chart);
            }
        }
        self.update_zoom(cx);
        let visible = self.zoom.visible();
        let marks = visible_marks(cx, &visible);
        let marked = self.hovered.or(cx.selection.hovered_tick);
        let mut event_text = String::new();
        for mark in marks.iter().filter(|mark| Some(mark.tick) == self.hovered) {
            event_text += &format!("\n{}", mark.name);
        }
        let samples = visible_samples(cx, &visible);
        let mut group = ChartGroup {
            samples: &samples,
            marks: &marks,
            zoom: &mut self.zoom,
            visible,
            now: self.last_now,
            marked,
            event_text: &event_text,
            hovered: None,
            is_pressed: false,
        };
        // Two columns, so that each chart has some height.
        let area = ui.available_rect_before_wrap();
        let (left_charts, right_charts) = charts.split_at(charts.len() / 2);
        ui.columns_const(|[left, right]| {
            group.state_chart(left, left_charts.is_empty());
            group.column(left, left_charts);
            group.moves_chart(right, right_charts.is_empty());
            group.column(right, right_charts);
        });
        self.hovered = group.hovered;
        if group.is_pressed
            && let Some(tick) = group.hovered
        {
            cx.send(PlaybackCommand::Seek(tick + 1));
        }
        self.zoom.corner_control(ui, area);
    }

    /// A zoomed view follows the timeline's cursor, unless it was left in the past while play runs on.
    fn update_zoom(&mut self, cx: &EditorContext<'_>) {
        let now = f64::from(seconds(cx.session.timeline().tick()));
        let follows =
            self.was_paused || now < self.last_now || self.zoom.visible().contains(&self.last_now);
        let first = cx.session.playback.history().samples().front();
        let start = first.map_or(0.0, |first| end_time(first.tick));
        self.zoom
            .set_whole(start..=start + f64::from(seconds(History::MAX_TICKS)));
        if follows && now != self.last_now {
            self.zoom.reveal(now);
        }
        self.last_now = now;
        self.was_paused = cx.session.playback.is_paused();
    }
}

/// With one more on either side, so that the lines reach the edges.
fn visible_samples<'a>(
    cx: &'a EditorContext<'_>,
    visible: &RangeInclusive<f64>,
) -> Vec<&'a ControllerSample> {
    let padded = visible.start() - f64::from(TICK)..=visible.end() + f64::from(TICK);
    let samples = cx.session.playback.history().samples().iter();
    samples
        .filter(|sample| padded.contains(&end_time(sample.tick)))
        .collect()
}

fn visible_marks(cx: &EditorContext<'_>, visible: &RangeInclusive<f64>) -> Vec<Mark> {
    let markers = cx.session.timeline().markers().iter();
    markers
        .filter(|marker| visible.contains(&end_time(marker.tick)))
        .map(Mark::of)
        .collect()
}

/// What the charts share in one frame.
struct ChartGroup<'a> {
    samples: &'a [&'a ControllerSample],
    marks: &'a [Mark],
    zoom: &'a mut TimeZoom,
    /// The seconds that every chart shows in this frame, whatever is done to the zoom meanwhile.
    visible: RangeInclusive<f64>,
    /// The timeline's cursor, in seconds.
    now: f64,
    /// The tick that was pointed at in the last frame, here or in the timeline.
    marked: Option<u32>,
    /// What happened on that tick, each thing on a new line.
    event_text: &'a str,
    /// The tick that is pointed at in this frame, and whether the cursor is to go to it.
    hovered: Option<u32>,
    is_pressed: bool,
}

impl ChartGroup<'_> {
    fn state_chart(&mut self, ui: &mut Ui, is_alone: bool) {
        plot::caption(ui, "State", &BANDS.map(|band| (band.name, band.color)));
        let height = lanes_height(ui, is_alone);
        let lanes = BANDS.len() as f64;
        let mark_lane = lanes * f64::from(MARK_LANE_HEIGHT / (height - MARK_LANE_HEIGHT));
        let tooltip = self
            .marked
            .map(|tick| format!("{:.2} s{}", end_time(tick), self.event_text));
        let plot = lanes_plot(ui, "State", is_alone).label_formatter(|_| tooltip.clone());
        let samples = self.samples;
        let visible = self.visible.clone();
        let transform = self.show_linked(ui, "State", plot, |plot| {
            plot.set_plot_bounds_y(-lanes..=mark_lane);
            draw_bands(plot, samples, &visible);
        });
        let painter = ui.painter_at(transform.frame().expand(4.0));
        let y = transform.frame().top() + MARK_LANE_HEIGHT / 2.0 - 1.0;
        let label_at = pos2(transform.frame().left() - 4.0, y);
        ui.painter().text(
            label_at,
            Align2::RIGHT_CENTER,
            "events",
            theme::font(10.5),
            theme::WEAK,
        );
        for mark in self.marks {
            mark.paint(
                &painter,
                pos2(transform.position_from_point_x(end_time(mark.tick)), y),
            );
        }
    }

    /// It stands beside the State chart, and is as high.
    fn moves_chart(&mut self, ui: &mut Ui, is_alone: bool) {
        let band = MoveBand::new(self.samples, &self.visible);
        let names = band.legend();
        let legend: Vec<_> = names
            .iter()
            .take(MAX_MOVES_IN_LEGEND)
            .map(|(name, color)| (name.as_str(), *color))
            .collect();
        plot::caption(ui, "Moves", &legend);
        let mut samples = self.samples.iter();
        let marked = samples.find(|sample| Some(sample.tick) == self.marked);
        let tooltip = marked.map(|sample| {
            let moves = move_band::tooltip(sample);
            format!("{:.2} s{moves}{}", end_time(sample.tick), self.event_text)
        });
        let plot = lanes_plot(ui, "Moves", is_alone).label_formatter(|_| tooltip.clone());
        let transform = self.show_linked(ui, "Moves", plot, |plot| band.draw(plot));
        band.paint_names(ui, &transform);
    }

    /// Only the last has a time axis.
    fn column(&mut self, ui: &mut Ui, charts: &[&Chart]) {
        let height = chart_height(ui, charts.len().max(1));
        let samples = self.samples;
        let event_text = self.event_text;
        let marked = samples
            .iter()
            .find(|sample| Some(sample.tick) == self.marked);
        for (index, chart) in charts.iter().enumerate() {
            let is_last = index + 1 == charts.len();
            let legend: Vec<_> = chart
                .series
                .iter()
                .map(|series| (series.name, series.color))
                .collect();
            plot::caption(ui, chart.name, &legend);
            let plot = plot::over_time(chart.name, chart.unit)
                .height(if is_last {
                    height + LABEL_HEIGHT
                } else {
                    height
                })
                .show_axes([is_last, true])
                .label_formatter(|_| Some(chart.tooltip(marked?) + event_text))
                .include_y(0.0)
                .include_y(chart.min_top)
                .set_margin_fraction(vec2(0.0, 0.18));
            self.show_linked(ui, chart.name, plot, |plot| chart.draw(plot, samples));
        }
    }

    fn show_linked(
        &mut self,
        ui: &mut Ui,
        name: &str,
        plot: Plot<'_>,
        draw: impl FnOnce(&mut PlotUi<'_>),
    ) -> PlotTransform {
        let upright =
            |time: f64, color: Color32| VLine::new("", time).color(color).allow_hover(false);
        let shown = plot.show_crosshair(false).show(ui, |plot| {
            plot.set_plot_bounds_x(self.visible.clone());
            for mark in self.marks.iter().filter(|mark| mark.is_refusal()) {
                plot.vline(upright(
                    end_time(mark.tick),
                    mark.color.gamma_multiply(0.45),
                ));
            }
            draw(plot);
            plot.vline(upright(self.now, ACCENT));
            if let Some(tick) = self.marked {
                plot.vline(upright(end_time(tick), theme::TEXT));
            }
        });
        self.read_pointer(&shown);
        self.zoom.interact(ui, name, &shown);
        shown.transform
    }

    /// A drag pans a zoomed view, and scrubs the whole one.
    fn read_pointer(&mut self, shown: &PlotResponse<()>) {
        let response = &shown.response;
        let is_zoomed = self.zoom.is_zoomed();
        if is_zoomed && response.dragged() {
            return;
        }
        let (Some(pointer), Some(first), Some(last)) = (
            response.interact_pointer_pos().or(response.hover_pos()),
            self.samples.first(),
            self.samples.last(),
        ) else {
            return;
        };
        let x_of = |mark: &Mark| shown.transform.position_from_point_x(end_time(mark.tick));
        let tick = match markers::snap(self.marks, |mark| (x_of(mark) - pointer.x).abs()) {
            Some(mark) if !response.dragged() => mark.tick,
            _ => {
                let time = shown.transform.value_from_position(pointer).x;
                ((time * f64::from(TICKS_PER_SECOND)).round() as u32).saturating_sub(1)
            }
        };
        self.hovered = Some(tick.clamp(first.tick, last.tick));
        self.is_pressed = response.clicked() || response.dragged_by(PointerButton::Primary);
    }
}

impl Chart {
    fn draw(&self, plot: &mut PlotUi<'_>, samples: &[&ControllerSample]) {
        for series in self.series {
            let point = |sample: &&ControllerSample| {
                Some([end_time(sample.tick), f64::from((series.value)(sample)?)])
            };
            for run in runs(samples, |sample| (series.value)(sample).is_some()) {
                let points: Vec<_> = run.iter().filter_map(point).collect();
                plot.line(
                    Line::new(series.name, points)
                        .color(series.color)
                        .width(1.3)
                        .allow_hover(false),
                );
            }
        }
    }

    fn tooltip(&self, sample: &ControllerSample) -> String {
        let mut text = format!("{:.2} s", end_time(sample.tick));
        for series in self.series {
            if let Some(value) = (series.value)(sample) {
                text += &format!(
                    "\n{} {} {}",
                    series.name,
                    fields::format_number(value.into()),
                    self.unit
                );
            }
        }
        text
    }
}

/// A chart of lanes, which has its column's time axis if it is alone there.
fn lanes_plot<'a>(ui: &Ui, name: &str, is_alone: bool) -> Plot<'a> {
    plot::over_time(name, "")
        .height(lanes_height(ui, is_alone))
        .y_axis_formatter(|_, _| String::new())
        .show_grid([true, false])
        .show_axes([is_alone, true])
}

fn lanes_height(ui: &Ui, is_alone: bool) -> f32 {
    if is_alone {
        chart_height(ui, 1)
    } else {
        STATE_HEIGHT
    }
}

fn chart_height(ui: &Ui, count: usize) -> f32 {
    ((ui.available_height() - LABEL_HEIGHT) / count as f32 - LABEL_HEIGHT).max(16.0)
}
