//! Linked charts of the recent ticks, with the timeline's cursor on them.

use crate::editor::command::PlaybackCommand;
use crate::editor::context::EditorContext;
use crate::ui::theme::{self, ACCENT, AMBER, BLUE, GREEN, RED, VIOLET};
use crate::ui::{buttons, fields, plot};
use apsis_lab::{ControllerSample, History};
use apsis_sim::{TICKS_PER_SECOND, seconds};
use egui::{Color32, Id, Stroke, Ui, vec2};
use egui_plot::{Line, Plot, PlotUi, Polygon, VLine};
use std::collections::VecDeque;

/// The height of a caption, and of the time axis, in points.
const LABEL_HEIGHT: f32 = 18.0;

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

/// A lane of the State chart, which is filled wherever something holds.
struct Band {
    name: &'static str,
    color: Color32,
    holds: fn(&ControllerSample) -> bool,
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

const BANDS: [Band; 4] = [
    Band {
        name: "grounded",
        color: GREEN,
        holds: |sample| sample.body.is_grounded(),
    },
    Band {
        name: "coyote",
        color: AMBER,
        holds: |sample| sample.body.coyote_ticks > 0,
    },
    Band {
        name: "buffered",
        color: VIOLET,
        holds: |sample| sample.body.jump_buffer_ticks > 0,
    },
    Band {
        name: "pulses",
        color: BLUE,
        holds: |sample| sample.moved.pulse > 0.0,
    },
];

pub struct Charts {
    is_shown: [bool; CHARTS.len()],
    /// The tick under the pointer.
    pub hovered: Option<u32>,
}

impl Default for Charts {
    fn default() -> Self {
        Self {
            is_shown: [true; CHARTS.len()],
            hovered: None,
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
        let mut group = ChartGroup {
            samples: cx.session.playback.history().samples(),
            link: ui.make_persistent_id("collision"),
            now: f64::from(seconds(cx.session.timeline().tick())),
            marked: self.hovered.or(cx.selection.hovered_tick),
            hovered: None,
            is_pressed: false,
        };
        // Two columns, so that each chart has some height.
        let (left_charts, right_charts) = charts.split_at(charts.len() / 2);
        ui.columns_const(|[left, right]| {
            group.state_chart(left, left_charts.is_empty());
            group.column(left, left_charts);
            group.column(right, right_charts);
        });
        self.hovered = group.hovered;
        if group.is_pressed
            && let Some(tick) = group.hovered
        {
            cx.send(PlaybackCommand::Seek(tick + 1));
        }
    }
}

/// What the charts share in one frame.
struct ChartGroup<'a> {
    samples: &'a VecDeque<ControllerSample>,
    /// It ties their time axes together.
    link: Id,
    /// The timeline's cursor, in seconds.
    now: f64,
    /// The tick that was pointed at in the last frame, here or in the timeline.
    marked: Option<u32>,
    /// The tick that is pointed at in this frame, and whether the button is down on it.
    hovered: Option<u32>,
    is_pressed: bool,
}

impl ChartGroup<'_> {
    fn state_chart(&mut self, ui: &mut Ui, is_alone: bool) {
        plot::caption(ui, "State", &BANDS.map(|band| (band.name, band.color)));
        let height = if is_alone { chart_height(ui, 1) } else { 26.0 };
        let plot = plot::over_time("State", "")
            .height(height)
            .y_axis_formatter(|_, _| String::new())
            .show_grid([true, false])
            .show_x(false)
            .show_y(false)
            .show_axes([is_alone, true])
            .default_y_bounds(-(BANDS.len() as f64), 0.0);
        let samples = self.samples;
        self.show_linked(ui, plot, |plot| draw_bands(plot, samples));
    }

    /// Only the last has a time axis.
    fn column(&mut self, ui: &mut Ui, charts: &[&Chart]) {
        let height = chart_height(ui, charts.len().max(1));
        let samples = self.samples;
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
                .label_formatter(|_| Some(chart.tooltip(marked?)))
                .include_y(0.0)
                .include_y(chart.min_top)
                .set_margin_fraction(vec2(0.0, 0.18));
            self.show_linked(ui, plot, |plot| chart.draw(plot, samples));
        }
    }

    fn show_linked(&mut self, ui: &mut Ui, plot: Plot<'_>, draw: impl FnOnce(&mut PlotUi<'_>)) {
        let start = self
            .samples
            .front()
            .map_or(0.0, |first| end_time(first.tick));
        let shown = plot
            .link_axis(self.link, [true, false])
            .show_crosshair(false)
            .show(ui, |plot| {
                plot.set_plot_bounds_x(start..=start + f64::from(seconds(History::MAX_TICKS)));
                draw(plot);
                plot.vline(VLine::new("", self.now).color(ACCENT).allow_hover(false));
                if let Some(tick) = self.marked {
                    plot.vline(
                        VLine::new("", end_time(tick))
                            .color(theme::TEXT)
                            .allow_hover(false),
                    );
                }
            });
        let response = &shown.response;
        if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos())
            && let Some(first) = self.samples.front()
            && let Some(last) = self.samples.back()
        {
            let time = shown.transform.value_from_position(pointer).x;
            let tick = (time * f64::from(TICKS_PER_SECOND)).round() as u32;
            self.hovered = Some(tick.saturating_sub(1).clamp(first.tick, last.tick));
            self.is_pressed = response.is_pointer_button_down_on() || response.clicked();
        }
    }
}

impl Chart {
    fn draw(&self, plot: &mut PlotUi<'_>, samples: &VecDeque<ControllerSample>) {
        for series in self.series {
            let point = |sample: &&ControllerSample| {
                Some([end_time(sample.tick), f64::from((series.value)(sample)?)])
            };
            for run in runs(samples, |sample| (series.value)(sample).is_some()) {
                let points: Vec<_> = run.iter().filter_map(point).collect();
                plot.line(
                    Line::new(series.name, points)
                        .color(series.color)
                        .width(1.3),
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

fn draw_bands(plot: &mut PlotUi<'_>, samples: &VecDeque<ControllerSample>) {
    for (lane, band) in BANDS.iter().enumerate() {
        let top = -(lane as f64) - 0.1;
        let bottom = top - 0.8;
        for run in runs(samples, band.holds) {
            // It is widened, so that a single tick shows.
            let left = end_time(run[0].tick) - 0.02;
            let right = end_time(run[run.len() - 1].tick) + 0.02;
            let corners = vec![[left, top], [right, top], [right, bottom], [left, bottom]];
            plot.polygon(
                Polygon::new(band.name, corners)
                    .fill_color(band.color)
                    .stroke(Stroke::NONE)
                    .allow_hover(false),
            );
        }
    }
}

fn chart_height(ui: &Ui, count: usize) -> f32 {
    ((ui.available_height() - LABEL_HEIGHT) / count as f32 - LABEL_HEIGHT).max(16.0)
}

/// The time at which a tick has run, in seconds.
fn end_time(tick: u32) -> f64 {
    f64::from(seconds(tick + 1))
}

/// The unbroken stretches of samples for which something holds.
fn runs(
    samples: &VecDeque<ControllerSample>,
    holds: impl Fn(&ControllerSample) -> bool,
) -> Vec<Vec<&ControllerSample>> {
    let all: Vec<_> = samples.iter().collect();
    all.split(|sample| !holds(sample))
        .filter(|run| !run.is_empty())
        .map(<[_]>::to_vec)
        .collect()
}
