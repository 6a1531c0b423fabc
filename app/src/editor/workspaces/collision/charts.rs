//! Linked charts of the recent ticks, with the timeline's cursor on them.

use crate::editor::command::PlaybackCommand;
use crate::editor::context::EditorContext;
use crate::ui::buttons::option;
use crate::ui::fields::short;
use crate::ui::plot;
use crate::ui::theme::{self, ACCENT, AMBER, BLUE, GREEN, RED, VIOLET};
use apsis_lab::{History, Sample};
use apsis_sim::{TICKS_PER_SECOND, seconds};
use egui::{Color32, Ui};
use egui_plot::{Line, Plot, PlotUi, Polygon, VLine};
use std::collections::VecDeque;

type Series = (&'static str, Color32, fn(&Sample) -> Option<f32>);
type Band = (&'static str, Color32, fn(&Sample) -> bool);

/// Each chart's name, unit, least span, and lines.
const CHARTS: [(&str, &str, f64, &[Series]); 4] = [
    (
        "Speed",
        "m/s",
        1.0,
        &[
            ("vertical", BLUE, |sample| Some(sample.body.vertical_speed)),
            ("ground", VIOLET, |sample| Some(sample.ground_speed())),
        ],
    ),
    (
        "Depth",
        "mm",
        10.0,
        &[("overlap", RED, |sample| Some(sample.depth() * 1000.0))],
    ),
    ("Slope", "°", 10.0, &[("under foot", GREEN, Sample::slope)]),
    (
        "Solver",
        "",
        3.0,
        &[
            ("contacts", AMBER, |sample| Some(sample.touching() as f32)),
            ("iterations", BLUE, |sample| {
                Some(sample.trace.iterations as f32)
            }),
        ],
    ),
];

const BANDS: [Band; 4] = [
    ("grounded", GREEN, |sample| sample.body.is_grounded()),
    ("coyote", AMBER, |sample| sample.body.coyote_ticks > 0),
    ("buffered", VIOLET, |sample| {
        sample.body.jump_buffer_ticks > 0
    }),
    ("pulses", BLUE, |sample| sample.moved.pulse > 0.0),
];

pub struct Charts {
    shown: [bool; CHARTS.len()],
    /// The tick under the pointer.
    pub hovered: Option<u32>,
}

impl Default for Charts {
    fn default() -> Self {
        Self {
            shown: [true; CHARTS.len()],
            hovered: None,
        }
    }
}

/// When a tick has run.
fn time(tick: u32) -> f64 {
    f64::from(seconds(tick + 1))
}

/// The unbroken stretches of samples that `holds` is true of.
fn runs(samples: &VecDeque<Sample>, holds: impl Fn(&Sample) -> bool) -> Vec<Vec<&Sample>> {
    let all: Vec<_> = samples.iter().collect();
    all.split(|sample| !holds(sample))
        .filter(|run| !run.is_empty())
        .map(<[_]>::to_vec)
        .collect()
}

impl Charts {
    pub fn options(&mut self, ui: &mut Ui) {
        for ((name, ..), shown) in CHARTS.iter().zip(&mut self.shown) {
            option(ui, name, "Hiding a chart gives the others its room.", shown);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        plot::style(ui);
        let charts: Vec<_> = CHARTS
            .iter()
            .zip(self.shown)
            .filter(|(_, shown)| *shown)
            .map(|(chart, _)| chart)
            .collect();
        let samples = cx.session.playback.history().samples();
        let start = samples.front().map_or(0.0, |first| time(first.tick));
        let link = ui.make_persistent_id("collision");
        let now = f64::from(seconds(cx.session.timeline().tick()));
        let pointed = self.hovered.take().or(cx.selection.hovered_tick);
        let mut sought = None;
        let mut chart = |ui: &mut Ui, plot: Plot<'_>, draw: &dyn Fn(&mut PlotUi<'_>)| {
            let shown = plot
                .link_axis(link, [true, false])
                .show_crosshair(false)
                .show(ui, |plot| {
                    plot.set_plot_bounds_x(start..=start + f64::from(seconds(History::LENGTH)));
                    draw(plot);
                    plot.vline(VLine::new("", now).color(ACCENT).allow_hover(false));
                    if let Some(tick) = pointed {
                        plot.vline(
                            VLine::new("", time(tick))
                                .color(theme::TEXT)
                                .allow_hover(false),
                        );
                    }
                });
            let pointer = shown
                .response
                .interact_pointer_pos()
                .or(shown.response.hover_pos());
            if let Some((pointer, (first, last))) = pointer.zip(samples.front().zip(samples.back()))
            {
                let tick = (shown.transform.value_from_position(pointer).x
                    * f64::from(TICKS_PER_SECOND))
                .round() as u32;
                self.hovered = Some(tick.saturating_sub(1).clamp(first.tick, last.tick));
                sought = self.hovered.filter(|_| {
                    shown.response.is_pointer_button_down_on() || shown.response.clicked()
                });
            }
        };

        // Two columns, so that each chart has some height.
        let height = |ui: &Ui, count: usize| {
            ((ui.available_height() - 18.0) / count as f32 - 18.0).max(16.0)
        };
        let (left, right) = charts.split_at(charts.len() / 2);
        ui.columns(2, |columns| {
            for (index, (ui, charts)) in columns.iter_mut().zip([left, right]).enumerate() {
                if index == 0 {
                    plot::caption(ui, "State", &BANDS.map(|(name, color, _)| (name, color)));
                    let bands = plot::over_time("State", "").height(if left.is_empty() {
                        height(ui, 1)
                    } else {
                        26.0
                    });
                    let bands = bands
                        .y_axis_formatter(|_, _| String::new())
                        .show_grid([true, false])
                        .show_x(false)
                        .show_y(false);
                    chart(
                        ui,
                        bands
                            .show_axes([left.is_empty(), true])
                            .default_y_bounds(-4.0, 0.0),
                        &|plot| draw_bands(plot, samples),
                    );
                }
                let each = height(ui, charts.len().max(1));
                for (place, (name, unit, least, lines)) in charts.iter().enumerate() {
                    let is_last = place + 1 == charts.len();
                    plot::caption(
                        ui,
                        name,
                        &lines
                            .iter()
                            .map(|(name, color, _)| (*name, *color))
                            .collect::<Vec<_>>(),
                    );
                    let plot = plot::over_time(name, unit)
                        .height(each + if is_last { 18.0 } else { 0.0 })
                        .show_axes([is_last, true])
                        .label_formatter(|_| {
                            let sample =
                                samples.iter().find(|sample| Some(sample.tick) == pointed)?;
                            let values = lines.iter().filter_map(|(name, _, value)| {
                                Some(format!("\n{name} {} {unit}", short(value(sample)?.into())))
                            });
                            Some(format!(
                                "{:.2} s{}",
                                time(sample.tick),
                                values.collect::<String>()
                            ))
                        });
                    chart(
                        ui,
                        plot.include_y(0.0)
                            .include_y(*least)
                            .set_margin_fraction(egui::vec2(0.0, 0.18)),
                        &|plot| draw_lines(plot, samples, lines),
                    );
                }
            }
        });
        if let Some(tick) = sought {
            cx.send(PlaybackCommand::Seek(tick + 1));
        }
    }
}

fn draw_lines(plot: &mut PlotUi<'_>, samples: &VecDeque<Sample>, lines: &[Series]) {
    for (name, color, value) in lines {
        for run in runs(samples, |sample| value(sample).is_some()) {
            let points: Vec<_> = run
                .iter()
                .filter_map(|sample| Some([time(sample.tick), f64::from(value(sample)?)]))
                .collect();
            plot.line(Line::new(*name, points).color(*color).width(1.3));
        }
    }
}

fn draw_bands(plot: &mut PlotUi<'_>, samples: &VecDeque<Sample>) {
    for (lane, (name, color, holds)) in (0..).zip(BANDS) {
        for run in runs(samples, holds) {
            let (from, to, top) = (
                time(run[0].tick) - 0.02,
                time(run[run.len() - 1].tick) + 0.02,
                -f64::from(lane),
            );
            let corners = vec![
                [from, top - 0.1],
                [to, top - 0.1],
                [to, top - 0.9],
                [from, top - 0.9],
            ];
            plot.polygon(
                Polygon::new(name, corners)
                    .fill_color(color)
                    .stroke(egui::Stroke::NONE)
                    .allow_hover(false),
            );
        }
    }
}
