//! The chart under the viewport: the route's difficulty curve, or its margins or windows, and then the other hops.

use super::banner::{BROKEN, MENDED};
use super::focus::Focus;
use super::hop::{FeelEffect, grade_color};
use super::snapshot::{Column, Snapshot};
use crate::editor::context::EditorContext;
use crate::ui::theme::{self, AMBER, GREEN, RED, TEXT};
use crate::ui::{buttons, plot};
use apsis_lab::{HopGrade, HopReport, MAX_DIFFICULTY};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Color32, Layout, Role, Ui, WidgetInfo, pos2, vec2};
use egui_plot::{Bar, BarChart, Line, MarkerShape, PlotTransform, PlotUi, Points, VLine};

/// It has room for this many, however few there are.
const MIN_COLUMNS: usize = 8;
/// Of the bars under the difficulty curve, and of those in the other views.
const CURVE_BAR_OPACITY: f32 = 0.3;
const BAR_OPACITY: f32 = 0.7;
/// Margins are cut off at this many metres, or a spring's would flatten the others.
const MAX_CHARTED_MARGIN: f32 = 25.0;
/// The marks over the columns are at this multiple of the highest bar.
const HEADROOM: f64 = 1.15;

/// In points: the strip of names under the columns, and the least room that a name gets.
const NAMES_HEIGHT: f32 = 14.0;
const MIN_NAME_WIDTH: f32 = 50.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ChartView {
    #[default]
    Difficulty,
    Margins,
    Windows,
}

impl ChartView {
    const ALL: [Self; 3] = [Self::Difficulty, Self::Margins, Self::Windows];

    /// Its name and its unit.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Difficulty => ("Difficulty", ""),
            Self::Margins => ("Margins", "m"),
            Self::Windows => ("Windows", "ticks"),
        }
    }

    /// `None` for a hop that is not measured.
    fn value(self, report: &HopReport) -> Option<f64> {
        let value = match self {
            Self::Difficulty => report.difficulty()?,
            Self::Margins => report
                .measure
                .margin
                .clamp(-MAX_CHARTED_MARGIN, MAX_CHARTED_MARGIN),
            Self::Windows => report.measure.window.unwrap_or(0) as f32,
        };
        report.is_measured().then_some(value.into())
    }

    /// A bar is coloured by the figure that it shows.
    fn color(self, report: &HopReport) -> Color32 {
        grade_color(match self {
            Self::Difficulty => report.difficulty_grade(),
            Self::Margins => report.grade(),
            Self::Windows => report.window_grade(),
        })
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        snapshot: Option<&Snapshot>,
        focus: &mut Focus,
        cx: &EditorContext<'_>,
    ) {
        self.caption(ui, snapshot);
        plot::style(ui);
        let columns = snapshot.map_or(&[][..], |snapshot| &snapshot.columns);
        let values = columns
            .iter()
            .filter_map(|column| self.value(&column.hop.as_ref()?.report));
        let least_top = if *self == Self::Difficulty {
            MAX_DIFFICULTY.into()
        } else {
            1.0
        };
        let top = values.fold(least_top, f64::max) * HEADROOM;
        let (name, unit) = self.words();
        let chart = plot::over_time(name, unit)
            .height(ui.available_height() - NAMES_HEIGHT)
            .show_axes([false, true])
            .show_grid([false, true])
            .show_x(false)
            .show_y(false)
            .set_margin_fraction(vec2(0.0, 0.08))
            .include_x(-0.6)
            .include_x(columns.len().max(MIN_COLUMNS) as f64 - 0.4)
            .include_y(0.0)
            .include_y(top);
        let shown = chart.show(ui, |plot| {
            self.draw(plot, columns, focus, top);
            plot.pointer_coordinate()
        });
        name_columns(ui, columns, &shown.transform);
        let response = &shown.response;
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Chart of the hops"));
        if let (Some(snapshot), Some(at)) = (snapshot, shown.inner.filter(|_| response.hovered()))
            && let Some(column) = columns.get(at.x.round() as usize)
            && let Some(hop) = &column.hop
        {
            focus.point_at(hop, response, snapshot, cx);
        }
    }

    fn caption(&mut self, ui: &mut Ui, snapshot: Option<&Snapshot>) {
        let tight = if *self == Self::Difficulty {
            "hard"
        } else {
            "tight"
        };
        let mut legend = vec![("easy", GREEN), (tight, AMBER), ("short", RED)];
        let columns = snapshot.map_or(&[][..], |snapshot| &snapshot.columns);
        let is_grouped = columns
            .iter()
            .any(|column| column.is_group && !column.is_on_route);
        let title = match [columns.first(), columns.last()]
            .map(|end| end.is_some_and(|it| it.is_on_route))
        {
            [true, true] => "The route",
            [true, false] if is_grouped => "The route | the hardest of the other hops",
            [true, false] => "The route | other hops",
            [false, _] if is_grouped => "The hardest hops",
            [false, _] => "Each hop",
        };
        let mut hops = columns.iter().filter_map(|column| column.hop.as_ref());
        if hops.any(|shown| !shown.report.is_measured()) {
            legend.push(("unmeasured", grade_color(HopGrade::Unmeasured)));
        }
        if snapshot.is_some_and(|snapshot| !snapshot.mended.is_empty()) {
            legend.push(("mended", MENDED));
        }
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().button_padding.y = 1.0;
        ui.horizontal(|ui| {
            plot::legend(ui, title, &legend);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for view in Self::ALL.into_iter().rev() {
                    if buttons::tab(ui, None, view.words().0, *self == view).clicked() {
                        *self = view;
                    }
                }
            });
        });
    }

    fn draw(self, plot: &mut PlotUi<'_>, columns: &[Column], focus: &Focus, top: f64) {
        let mut bars = Vec::new();
        let mut curve = Vec::new();
        let mut points = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let Some(shown) = &column.hop else { continue };
            let x = index as f64;
            let color = self.color(&shown.report);
            let Some(y) = self.value(&shown.report) else {
                points.push(
                    Points::new("", [x, 0.0])
                        .color(color)
                        .filled(false)
                        .radius(3.5),
                );
                continue;
            };
            let is_on_curve = self == Self::Difficulty && column.is_on_route;
            let fade = shown.opacity();
            let opacity = match self {
                _ if focus.is_highlighted(shown.hop) => 1.0,
                Self::Difficulty => CURVE_BAR_OPACITY * fade,
                Self::Margins | Self::Windows => BAR_OPACITY * fade,
            };
            let bar = Bar::new(x, y).width(0.7).stroke(egui::Stroke::NONE);
            bars.push(bar.fill(color.gamma_multiply(opacity)));
            if is_on_curve {
                curve.push([x, y]);
            }
            // It shows where a bar has no height.
            points.push(
                Points::new("", [x, y])
                    .color(color.gamma_multiply(fade))
                    .radius(2.5),
            );
            if let Some(effect) = shown.effect() {
                let (shape, color) = match effect {
                    FeelEffect::Breaks => (MarkerShape::Down, BROKEN),
                    FeelEffect::Mends => (MarkerShape::Up, MENDED),
                };
                points.push(
                    Points::new("", [x, top])
                        .shape(shape)
                        .color(color)
                        .radius(5.0),
                );
            }
        }
        plot.bar_chart(BarChart::new("", bars).allow_hover(false));
        plot.line(
            Line::new("", curve)
                .color(TEXT)
                .width(1.5)
                .allow_hover(false),
        );
        for point in points {
            plot.points(point.allow_hover(false));
        }
        let route_end = columns.iter().position(|column| !column.is_on_route);
        if let Some(index) = route_end.filter(|index| *index > 0) {
            let x = index as f64 - 0.5;
            plot.vline(VLine::new("", x).color(theme::WEAK).allow_hover(false));
        }
    }
}

/// By where each hop lands. Where the columns are narrow, only some have a name.
fn name_columns(ui: &Ui, columns: &[Column], transform: &PlotTransform) {
    let column_width = transform.dpos_dvalue_x() as f32;
    let stride = (MIN_NAME_WIDTH / column_width).ceil().max(1.0);
    let frame = transform.frame();
    for (index, column) in columns.iter().enumerate().step_by(stride as usize) {
        let Some(shown) = &column.hop else { continue };
        let mut job =
            LayoutJob::simple_singleline(shown.report.to.clone(), theme::font(10.0), theme::WEAK);
        job.wrap = TextWrapping::truncate_at_width(stride * column_width - 6.0);
        let galley = ui.painter().layout_job(job);
        let x = transform.position_from_point_x(index as f64);
        let left = (x - galley.size().x / 2.0).min(frame.right() - galley.size().x);
        if stride > 1.0 {
            ui.painter().vline(
                x,
                frame.bottom() - 3.0..=frame.bottom() + 2.0,
                (1.0, theme::WEAK),
            );
        }
        ui.painter()
            .galley(pos2(left, frame.bottom() + 2.0), galley, theme::WEAK);
    }
}
