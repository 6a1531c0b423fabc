//! Height and speed over time, for a held and a tapped jump, with handles that ask for another.

use super::solver::SolverPanel;
use crate::editor::context::EditorContext;
use crate::editor::pins::PIN_LABELS;
use crate::ui::plot;
use crate::ui::theme::{self, ACCENT, BLUE, BRIGHT, WEAK};
use apsis_lab::{Curve, Figures, Press, Target};
use apsis_sim::{Feel, seconds};
use egui::{Color32, Sense, Ui, vec2};
use egui_plot::{Line, PlotPoint, PlotTransform, PlotUi, Points, VLine};

/// A longer curve is thinned out to about this many points.
const MAX_POINTS: usize = 600;

type Series = fn(&Curve) -> &[f32];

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
    /// The held jumps of the feels pinned as A and B.
    pinned: [Option<(Feel, Curve)>; 2],
    /// While a handle of the height plot is dragged, its axes hold still.
    frozen: Option<PlotTransform>,
}

fn points(values: &[f32]) -> Vec<[f64; 2]> {
    let every = values.len().div_ceil(MAX_POINTS).max(1);
    let kept = (0..).zip(values).filter(|(tick, _)| {
        (*tick as usize).is_multiple_of(every) || *tick as usize + 1 == values.len()
    });
    kept.map(|(tick, value)| [f64::from(seconds(tick)), f64::from(*value)])
        .collect()
}

fn line(plot: &mut PlotUi<'_>, name: &str, values: &[f32], color: Color32, width: f32) {
    plot.line(Line::new(name, points(values)).color(color).width(width));
}

impl Curves {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, asking: &mut SolverPanel) {
        for (measured, pin) in self
            .pinned
            .iter_mut()
            .zip([cx.env.pins.feel(0), cx.env.pins.feel(1)])
        {
            let kept = measured.take().filter(|(feel, _)| Some(feel) == pin);
            *measured =
                kept.or_else(|| pin.map(|feel| (feel.clone(), Curve::measure(feel, Press::Held))));
        }
        let feel = &cx.scenario().feel;
        let dragging = ui.input(|input| input.pointer.any_down());
        if let Some(earlier) = self.now.take_if(|now| now.feel != *feel) {
            self.before.get_or_insert(earlier);
        }
        self.before.take_if(|_| !dragging);
        let measure = || Measured {
            feel: feel.clone(),
            held: Curve::measure(feel, Press::Held),
            tapped: Curve::measure(feel, Press::Tapped),
        };
        let now = &*self.now.get_or_insert_with(measure);
        let before = self.before.as_ref();
        let age = cx
            .session
            .world()
            .player()
            .pawn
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
                asking.figures(
                    ui,
                    cx,
                    now.held.figures(),
                    before.and_then(|before| before.held.figures().ok()),
                );
            });
        plot::style(ui);
        ui.columns(2, |columns| {
            let quantities: [(_, _, Series); 2] = [
                ("Height", "m", |curve| &curve.heights),
                ("Speed", "m/s", |curve| &curve.speeds),
            ];
            for (ui, (name, unit, of)) in columns.iter_mut().zip(quantities) {
                let pinned = self
                    .pinned
                    .iter()
                    .zip(PIN_LABELS)
                    .filter_map(|(measured, pin)| Some((&measured.as_ref()?.1, pin)));
                let key = [("held", ACCENT), ("tapped", BLUE), ("pulses", BRIGHT)]
                    .into_iter()
                    .chain(pinned.clone().map(|(_, pin)| pin));
                let key = key.collect::<Vec<_>>();
                let frozen = self.frozen.filter(|_| name == "Height");
                plot::caption(ui, name, if name == "Height" { &key } else { &[] });
                let plot = plot::over_time(name, unit)
                    .link_cursor(ui.make_persistent_id("jump"), [true, false])
                    .include_y(0.0);
                // There is room to drag the handles into.
                let room = now.held.figures().ok().filter(|_| name == "Height");
                let plot = room.iter().fold(plot, |plot, figures| {
                    plot.include_x(figures.air_time * 1.2)
                        .include_y(figures.height * 1.2)
                });
                let shown = plot.set_margin_fraction(vec2(0.02, 0.08)).show(ui, |plot| {
                    match frozen {
                        Some(transform) => plot.set_plot_bounds(*transform.bounds()),
                        None => plot.set_auto_bounds(true),
                    }
                    for (curve, (name, color)) in pinned {
                        line(plot, name, of(curve), color, 1.5);
                    }
                    for earlier in before
                        .iter()
                        .flat_map(|before| [&before.held, &before.tapped])
                    {
                        line(plot, "Before", of(earlier), WEAK.gamma_multiply(0.6), 1.5);
                    }
                    line(plot, "Tapped", of(&now.tapped), BLUE, 1.5);
                    line(plot, "Held", of(&now.held), ACCENT, 2.0);
                    let pulses = (0..)
                        .zip(of(&now.held))
                        .zip(&now.held.pulses)
                        .filter(|(_, pulse)| **pulse > 0.0);
                    let pulses: Vec<_> = pulses
                        .map(|((tick, value), _)| [f64::from(seconds(tick)), f64::from(*value)])
                        .collect();
                    let radius = if pulses.len() > 40 { 0.9 } else { 1.8 };
                    plot.points(Points::new("Pulse", pulses).color(BRIGHT).radius(radius));
                    if let Some(age) = age {
                        plot.vline(VLine::new("Now", seconds(age)).color(WEAK));
                    }
                });
                if let Some(figures) = room {
                    let transform = frozen.unwrap_or(shown.transform);
                    let targets = handles(ui, &transform, &figures);
                    self.frozen = targets.as_ref().map(|_| transform);
                    if let Some(targets) = targets.filter(|targets| !targets.is_empty()) {
                        asking.ask(cx, &targets);
                    }
                }
            }
        });
    }
}

/// The top and the end of the curve. While one is held, returns what it has just been moved to ask for.
fn handles(ui: &Ui, transform: &PlotTransform, figures: &Figures) -> Option<Vec<(Target, f32)>> {
    let mut asked = None;
    for (name, time, height) in [
        ("Top of the jump", figures.rise_time, figures.height),
        ("End of the jump", figures.air_time, 0.0),
    ] {
        let at = transform.position_from_point(&PlotPoint::new(time, height));
        let response = ui.interact(
            egui::Rect::from_center_size(at, vec2(18.0, 18.0)),
            ui.make_persistent_id(name),
            Sense::DRAG,
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, name));
        let radius = if response.hovered() || response.dragged() {
            6.5
        } else {
            5.0
        };
        ui.painter_at(transform.frame().expand(7.0)).circle(
            at,
            radius,
            theme::PANEL,
            (2.0, BRIGHT),
        );
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.dragged())
        {
            let to = transform.value_from_position(pointer);
            let targets = if height > 0.0 {
                vec![
                    (Target::Height, (to.y as f32).max(0.05)),
                    (Target::RiseTime, (to.x as f32).max(0.05)),
                ]
            } else {
                vec![(
                    Target::FallTime,
                    (to.x as f32 - figures.rise_time).max(0.05),
                )]
            };
            asked = Some(if response.drag_delta() == egui::Vec2::ZERO {
                Vec::new()
            } else {
                targets
            });
        }
        response
            .on_hover_cursor(egui::CursorIcon::Grab)
            .on_hover_text("Drag it, and the parameters follow");
    }
    asked
}
