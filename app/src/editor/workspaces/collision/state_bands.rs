//! The lanes of the State chart, and how any stretch of ticks is drawn as a bar.

use crate::ui::theme::{AMBER, BLUE, GREEN, VIOLET};
use apsis_lab::ControllerSample;
use apsis_sim::{TICK, seconds};
use egui::{Color32, Stroke};
use egui_plot::{PlotUi, Polygon};
use std::ops::RangeInclusive;

/// A lane of the State chart, which is filled wherever something holds.
pub struct Band {
    pub name: &'static str,
    pub color: Color32,
    holds: fn(&ControllerSample) -> bool,
}

pub const BANDS: [Band; 4] = [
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

pub fn draw_bands(
    plot: &mut PlotUi<'_>,
    samples: &[&ControllerSample],
    visible: &RangeInclusive<f64>,
) {
    for (lane, band) in BANDS.iter().enumerate() {
        for run in runs(samples, band.holds) {
            draw_bar(plot, lane, bar_span(run, visible), band.color);
        }
    }
}

/// The seconds that some ticks are drawn over. Zoomed out, a tick is wider than it is, so that a single one shows.
pub fn bar_span(run: &[&ControllerSample], visible: &RangeInclusive<f64>) -> [f64; 2] {
    let half_width = f64::from(TICK / 2.0).max((visible.end() - visible.start()) / 750.0);
    [
        end_time(run[0].tick) - half_width,
        end_time(run[run.len() - 1].tick) + half_width,
    ]
}

/// Lanes are 1 high, and go down from 0.
pub fn draw_bar(plot: &mut PlotUi<'_>, lane: usize, [left, right]: [f64; 2], color: Color32) {
    let top = -(lane as f64) - 0.1;
    let bottom = top - 0.8;
    let corners = vec![[left, top], [right, top], [right, bottom], [left, bottom]];
    plot.polygon(
        Polygon::new("", corners)
            .fill_color(color)
            .stroke(Stroke::NONE)
            .allow_hover(false),
    );
}

/// The time at which a tick has run, in seconds.
pub fn end_time(tick: u32) -> f64 {
    f64::from(seconds(tick + 1))
}

/// The unbroken stretches of samples for which something holds.
pub fn runs<'a>(
    samples: &'a [&'a ControllerSample],
    holds: impl Fn(&ControllerSample) -> bool,
) -> impl Iterator<Item = &'a [&'a ControllerSample]> {
    samples
        .split(move |sample| !holds(sample))
        .filter(|run| !run.is_empty())
}
