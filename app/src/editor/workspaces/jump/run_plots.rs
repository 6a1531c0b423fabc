//! Plots running: speed while speeding up, stopping and reversing, and a turn seen from above.

use super::solver::{Figure, SolverPanel};
use crate::editor::context::EditorContext;
use crate::editor::pins::PIN_LABELS;
use crate::ui::plot;
use crate::ui::theme::{ACCENT, BLUE, BRIGHT, RED};
use apsis_lab::{RunCurve, RunCurves, Target};
use apsis_sim::{Feel, seconds};
use egui::{Color32, Ui, vec2};
use egui_plot::{Line, LineStyle, PlotUi, Points};

const SPEED_CURVES: [(&str, Color32); 3] = [
    ("speeding up", ACCENT),
    ("stopping", BLUE),
    ("reversing", RED),
];
/// In points.
const MIN_WIDTH_FOR_LEGEND: f32 = 280.0;
/// The turn has a dot every so many ticks.
const TICKS_PER_DOT: usize = 3;
/// The turn's plot spans at least these metres each way.
const MIN_TURN_SPAN: f64 = 0.5;

#[derive(Default)]
pub struct RunPlots {
    /// Those of the two pinned feels, and then of the current one.
    measured: [Option<(Feel, RunCurves)>; 3],
}

impl RunPlots {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, solver: &mut SolverPanel) {
        let feels = [
            cx.env.pins.feel(0),
            cx.env.pins.feel(1),
            Some(&cx.scenario().feel),
        ];
        for (measured, feel) in self.measured.iter_mut().zip(feels) {
            if measured.as_ref().map(|(feel, _)| feel) != feel {
                *measured = feel.map(|feel| (feel.clone(), RunCurves::measure(feel)));
            }
        }
        let [pinned @ .., Some((feel, current))] = &self.measured else {
            return;
        };
        let mut pins = Vec::new();
        for (measured, label) in pinned.iter().zip(PIN_LABELS) {
            if let Some((_, curves)) = measured {
                pins.push((curves, label));
            }
        }
        plot::side_panel("figures", 156.0).show(ui, |ui| {
            solver.show(ui, cx, "run", Ok(figures(feel, current)));
        });
        plot::style(ui);
        let width = ui.available_width();
        let turn_width = (0.4 * width).min(1.4 * ui.available_height());
        plot::side_panel("turn", turn_width).show(ui, |ui| {
            let legend: Vec<_> = pins.iter().map(|(_, label)| *label).collect();
            plot::caption(ui, "Turn, from above", &legend);
            plot::to_scale("Turn")
                .include_x(0.0)
                .include_x(MIN_TURN_SPAN)
                .include_y(0.0)
                .include_y(MIN_TURN_SPAN)
                .show(ui, |plot| {
                    for (curves, (name, color)) in &pins {
                        plot.line(Line::new(*name, turn_points(&curves.turning)).color(*color));
                    }
                    let points = turn_points(&current.turning);
                    let dots: Vec<_> = points.iter().copied().step_by(TICKS_PER_DOT).collect();
                    plot.line(Line::new("Turn", points).color(ACCENT).width(2.0));
                    plot.points(
                        Points::new("", dots)
                            .color(BRIGHT)
                            .radius(1.8)
                            .allow_hover(false),
                    );
                });
        });
        let legend: &[_] = if ui.available_width() < MIN_WIDTH_FOR_LEGEND {
            &[]
        } else {
            &SPEED_CURVES
        };
        plot::caption(ui, "Speed", legend);
        plot::over_time("Run speed", "m/s")
            .set_margin_fraction(vec2(0.02, 0.08))
            .show(ui, |plot| {
                for (curves, pin) in &pins {
                    speed_lines(plot, curves, Some(*pin));
                }
                speed_lines(plot, current, None);
            });
    }
}

fn turn_points(curve: &RunCurve) -> Vec<[f64; 2]> {
    curve
        .path
        .iter()
        .map(|point| point.as_dvec2().to_array())
        .collect()
}

/// A pinned feel's are dashed, and in its own colour.
fn speed_lines(plot: &mut PlotUi<'_>, curves: &RunCurves, pin: Option<(&str, Color32)>) {
    for (curve, (name, color)) in [&curves.speeding_up, &curves.stopping, &curves.reversing]
        .into_iter()
        .zip(SPEED_CURVES)
    {
        let points: Vec<_> = (0..)
            .zip(&curve.speeds)
            .map(|(tick, speed)| [f64::from(seconds(tick)), f64::from(*speed)])
            .collect();
        plot.line(match pin {
            Some((pin, color)) => Line::new(format!("{pin}, {name}"), points)
                .color(color)
                .style(LineStyle::dashed_dense()),
            None => Line::new(name, points).color(color).width(2.0),
        });
    }
}

fn figures(feel: &Feel, curves: &RunCurves) -> Vec<Figure> {
    let time = |curve: &RunCurve| curve.time.unwrap_or(f32::INFINITY);
    vec![
        Figure::new("Speed", "m/s", feel.run.speed).solving("run", Target::TopSpeed),
        Figure::new("Start", "s", time(&curves.speeding_up)).solving("run", Target::Time),
        Figure::new("Stop", "s", time(&curves.stopping)).solving("stop", Target::Time),
        Figure::new("Stops in", "m", curves.stopping.distance).solving("stop", Target::Distance),
        Figure::new("Reverse", "s", time(&curves.reversing)),
        Figure::new("Turns in", "m", curves.turning.distance),
    ]
}
