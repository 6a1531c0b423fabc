//! The Moves chart: which stance, action and special jump held on each tick.

use super::state_bands::{bar_span, draw_bar};
use crate::ui::theme;
use apsis_lab::ControllerSample;
use apsis_sim::{MoveKind, MoveLayer};
use egui::ecolor::HsvaGamma;
use egui::{Align2, Color32, Rect, RichText, Ui, pos2};
use egui_plot::{PlotPoint, PlotTransform, PlotUi};
use std::ops::RangeInclusive;

pub const LANES: [(MoveLayer, &str); 3] = [
    (MoveLayer::Stance, "stance"),
    (MoveLayer::Action, "action"),
    (MoveLayer::Jump, "jump"),
];
/// A share of the colour wheel: the golden angle, which keeps neighbours in the list of moves far apart.
const HUE_STEP: f32 = 0.381_966;
/// For each layer, so that like hues in two lanes are told apart.
const SATURATIONS: [f32; 3] = [0.4, 0.8, 0.6];

fn color(kind: MoveKind) -> Color32 {
    let hsva = HsvaGamma {
        h: (f32::from(kind as u8) * HUE_STEP).fract(),
        s: SATURATIONS[kind.layer() as usize],
        v: 1.0,
        a: 1.0,
    };
    hsva.into()
}

/// An unbroken stretch of one move.
struct Bar {
    kind: MoveKind,
    lane: usize,
    seconds: [f64; 2],
}

pub struct MoveBand {
    bars: Vec<Bar>,
}

impl MoveBand {
    pub fn new(samples: &[&ControllerSample], visible: &RangeInclusive<f64>) -> Self {
        let mut bars = Vec::new();
        for (lane, (layer, _)) in LANES.into_iter().enumerate() {
            for run in samples.chunk_by(|a, b| a.move_in(layer) == b.move_in(layer)) {
                if let Some(kind) = run[0].move_in(layer) {
                    let seconds = bar_span(run, visible);
                    bars.push(Bar {
                        kind,
                        lane,
                        seconds,
                    });
                }
            }
        }
        Self { bars }
    }

    /// The name and the colour of each move in view, the latest first.
    pub fn legend(&self) -> Vec<(String, Color32)> {
        let mut bars: Vec<_> = self.bars.iter().collect();
        bars.sort_by(|a, b| b.seconds[0].total_cmp(&a.seconds[0]));
        let mut legend = Vec::new();
        for bar in bars {
            let entry = (bar.kind.label().to_lowercase(), color(bar.kind));
            if !legend.contains(&entry) {
                legend.push(entry);
            }
        }
        legend
    }

    pub fn draw(&self, plot: &mut PlotUi<'_>) {
        plot.set_plot_bounds_y(-(LANES.len() as f64)..=0.0);
        for bar in &self.bars {
            draw_bar(plot, bar.lane, bar.seconds, color(bar.kind));
        }
    }

    /// Names each lane, and each bar that has room for its name.
    pub fn paint_names(&self, ui: &Ui, transform: &PlotTransform) {
        let frame = *transform.frame();
        let at = |time: f64, lane: usize| {
            transform.position_from_point(&PlotPoint::new(time, -(lane as f64) - 0.5))
        };
        let painter = ui.painter();
        for (lane, (_, name)) in LANES.into_iter().enumerate() {
            let beside = pos2(frame.left() - 4.0, at(0.0, lane).y);
            let font = theme::font(10.5);
            painter.text(beside, Align2::RIGHT_CENTER, name, font, theme::WEAK);
        }
        for bar in &self.bars {
            let [left, right] = bar.seconds.map(|time| at(time, bar.lane));
            let shown = Rect::from_two_pos(left, right).intersect(frame);
            let font = theme::strong_font(9.0);
            let name = painter.layout_no_wrap(bar.kind.label(), font, theme::BACKDROP);
            if name.size().x + 2.0 < shown.width() {
                painter.galley(shown.center() - name.size() / 2.0, name, theme::BACKDROP);
            }
        }
    }
}

/// A line for each move of a tick, each after a line break.
pub fn tooltip(sample: &ControllerSample) -> String {
    let mut text = String::new();
    for (layer, name) in LANES {
        if let Some(kind) = sample.move_in(layer) {
            text += &format!("\n{name}: {}", kind.label());
        }
    }
    text
}

/// The moves of a tick, in their colours.
pub fn chips(ui: &mut Ui, sample: &ControllerSample) {
    if sample.body.active_moves().next().is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for kind in sample.body.active_moves() {
            let name = RichText::new(kind.label()).font(theme::strong_font(12.5));
            ui.label(name.color(color(kind)));
        }
    });
}
