//! Height and speed over time, for a held and a tapped jump, beside the measured figures.

use crate::editor::Studio;
use crate::widgets::plot;
use crate::widgets::theme::{self, ACCENT, BLUE, BRIGHT, WEAK};
use apsis_lab::{Curve, Figures, Press};
use apsis_sim::{Feel, seconds};
use egui::{Align2, Color32, Sense, Ui, vec2};
use egui_plot::{Line, PlotUi, Points, VLine};

/// A longer curve is thinned out to about this many points.
const MOST_POINTS: usize = 600;

type Series = fn(&Curve) -> &[f32];
type Figure = fn(&Figures) -> f32;

#[derive(Clone)]
struct Measured {
    feel: Feel,
    held: Curve,
    tapped: Curve,
}

#[derive(Default)]
pub struct Curves {
    now: Option<Measured>,
    /// As it was when the drag in progress began.
    before: Option<Measured>,
}

fn points(values: &[f32]) -> Vec<[f64; 2]> {
    let every = values.len().div_ceil(MOST_POINTS).max(1);
    let kept = (0..)
        .zip(values)
        .filter(|(tick, _)| (*tick as usize).is_multiple_of(every) || *tick as usize + 1 == values.len());
    kept.map(|(tick, value)| [f64::from(seconds(tick)), f64::from(*value)]).collect()
}

fn line(plot: &mut PlotUi<'_>, name: &str, values: &[f32], color: Color32, width: f32) {
    plot.line(Line::new(name, points(values)).color(color).width(width));
}

impl Curves {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let (feel, dragging) = (&studio.document.scenario().feel, ui.input(|input| input.pointer.any_down()));
        if let Some(earlier) = self.now.take_if(|now| now.feel != *feel) {
            self.before.get_or_insert(earlier);
        }
        self.before.take_if(|_| !dragging);
        let measure = || Measured {
            feel: feel.clone(),
            held: Curve::measure(feel, Press::Held),
            tapped: Curve::measure(feel, Press::Tapped),
        };
        let (now, before) = (&*self.now.get_or_insert_with(measure), self.before.as_ref());
        let age = studio
            .game
            .timeline()
            .world()
            .player()
            .body
            .jump
            .map(|jump| jump.age)
            .filter(|age| (*age as usize) < now.held.heights.len());

        egui::Panel::right("figures")
            .frame(egui::Frame::NONE)
            .resizable(false)
            .show_separator_line(false)
            .exact_size(156.0)
            .show(ui, |ui| {
                figures(ui, now.held.figures(), before.and_then(|before| before.held.figures().ok()));
            });
        plot::style(ui);
        ui.columns(2, |columns| {
            let quantities: [(_, _, Series); 2] =
                [("Height", "m", |curve| &curve.heights), ("Speed", "m/s", |curve| &curve.speeds)];
            for (ui, (name, unit, of)) in columns.iter_mut().zip(quantities) {
                let key = [("held", ACCENT), ("tapped", BLUE), ("pulses", BRIGHT)];
                plot::caption(ui, name, if name == "Height" { &key } else { &[] });
                let plot = plot::over_time(name, unit)
                    .link_cursor(ui.make_persistent_id("jump"), [true, false])
                    .include_y(0.0);
                plot.set_margin_fraction(vec2(0.02, 0.08)).show(ui, |plot| {
                    for earlier in before.iter().flat_map(|before| [&before.held, &before.tapped]) {
                        line(plot, "Before", of(earlier), WEAK.gamma_multiply(0.6), 1.5);
                    }
                    line(plot, "Tapped", of(&now.tapped), BLUE, 1.5);
                    line(plot, "Held", of(&now.held), ACCENT, 2.0);
                    let pulses = (0..).zip(of(&now.held)).zip(&now.held.pulses).filter(|(_, pulse)| **pulse > 0.0);
                    let pulses: Vec<_> =
                        pulses.map(|((tick, value), _)| [f64::from(seconds(tick)), f64::from(*value)]).collect();
                    let radius = if pulses.len() > 40 { 0.9 } else { 1.8 };
                    plot.points(Points::new("Pulse", pulses).color(BRIGHT).radius(radius));
                    if let Some(age) = age {
                        plot.vline(VLine::new("Now", seconds(age)).color(WEAK));
                    }
                });
            }
        });
    }
}

fn figures(ui: &mut Ui, now: Result<Figures, apsis_lab::NeverLands>, before: Option<Figures>) {
    let rows: [(&str, &str, Figure); 6] = [
        ("Height", "m", |figures| figures.height),
        ("Rise", "s", |figures| figures.rise_time),
        ("Fall", "s", |figures| figures.fall_time),
        ("Air time", "s", |figures| figures.air_time),
        ("Distance", "m", |figures| figures.distance),
        ("Landing", "m/s", |figures| figures.landing_speed),
    ];
    let now = match now {
        Ok(now) => now,
        Err(why) => return drop(ui.colored_label(theme::AMBER, why.to_string())),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = (ui.available_height() / rows.len() as f32).clamp(18.0, 30.0);
    for (name, unit, of) in rows {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let changed = before.as_ref().is_some_and(|before| of(before) != of(&now));
        let value = format!("{:.*}", if of(&now) < 100.0 { 2 } else { 0 }, of(&now));
        ui.painter().text(rect.left_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, name, theme::font(12.0), WEAK);
        ui.painter().text(
            rect.right_center() - vec2(26.0, 0.0),
            Align2::RIGHT_CENTER,
            &value,
            theme::strong_font(15.0),
            if changed { ACCENT } else { BRIGHT },
        );
        ui.painter().text(rect.right_center() - vec2(22.0, -1.0), Align2::LEFT_CENTER, unit, theme::font(11.0), WEAK);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Label, true, format!("Measured {name}: {value} {unit}"))
        });
        response.on_hover_text("Measured by running a held jump on level ground, at full speed");
    }
}
