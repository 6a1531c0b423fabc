//! Plots height and speed over time for a held and a tapped jump, with handles that solve for another.

use super::solver::SolverPanel;
use crate::editor::context::EditorContext;
use crate::editor::pins::PIN_LABELS;
use crate::ui::fine_drag::{self, Handle};
use crate::ui::plot;
use crate::ui::theme::{self, ACCENT, BLUE, BRIGHT, WEAK};
use apsis_lab::{JumpCurve, JumpMetrics, Press, Target};
use apsis_sim::{Feel, seconds};
use egui::{Color32, CursorIcon, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use egui_plot::{Line, Plot, PlotPoint, PlotTransform, PlotUi, Points, VLine};

/// A longer curve is thinned out to about this many points.
const MAX_POINTS: usize = 600;
/// The height plot spans this multiple of the jump, to leave room to drag the handles into.
const HANDLE_ROOM: f32 = 1.2;
/// A handle asks for no less than this many metres or seconds.
const MIN_TARGET: f32 = 0.05;

/// Picks the heights or the speeds out of a curve.
type Quantity = fn(&JumpCurve) -> &[f32];

struct Measurement {
    feel: Feel,
    held: JumpCurve,
    tapped: JumpCurve,
}

impl Measurement {
    fn of(feel: &Feel) -> Self {
        Self {
            feel: feel.clone(),
            held: JumpCurve::measure(feel, Press::Held),
            tapped: JumpCurve::measure(feel, Press::Tapped),
        }
    }
}

#[derive(Default)]
pub struct Curves {
    current: Option<Measurement>,
    /// As it was when the drag in progress began.
    before_drag: Option<Measurement>,
    pinned: [Option<Measurement>; 2],
    /// While a handle of the height plot is dragged, its axes hold still.
    frozen_axes: Option<PlotTransform>,
}

impl Curves {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, solver: &mut SolverPanel) {
        self.measure(cx, ui.input(|input| input.pointer.any_down()));
        let Some(current) = &self.current else { return };
        let figures = current.held.metrics();
        let before_drag = self
            .before_drag
            .as_ref()
            .and_then(|before| before.held.metrics().ok());
        let jump = cx.session.world().player().pawn.body.jump;
        let cursor = jump
            .map(|jump| jump.age)
            .filter(|age| (*age as usize) < current.held.heights.len());

        plot::side_panel("figures", 156.0).show(ui, |ui| solver.show(ui, cx, figures, before_drag));
        plot::style(ui);
        ui.columns_const(|[left, right]| {
            let targets = self.height_plot(left, figures.ok(), cursor);
            if !targets.is_empty() {
                solver.solve(cx, &targets);
            }
            plot::caption(right, "Speed", &[]);
            new_plot(right, "Speed", "m/s").show(right, |plot| {
                plot.set_auto_bounds(true);
                self.draw(plot, |curve| &curve.speeds, cursor);
            });
        });
    }

    /// Measures whichever feels have changed.
    fn measure(&mut self, cx: &EditorContext<'_>, is_pointer_down: bool) {
        for (index, measured) in self.pinned.iter_mut().enumerate() {
            let feel = cx.env.pins.feel(index);
            if measured.as_ref().map(|measured| &measured.feel) != feel {
                *measured = feel.map(Measurement::of);
            }
        }
        let feel = &cx.scenario().feel;
        if self
            .current
            .as_ref()
            .is_none_or(|current| current.feel != *feel)
        {
            let previous = self.current.replace(Measurement::of(feel));
            if self.before_drag.is_none() {
                self.before_drag = previous;
            }
        }
        if !is_pointer_down {
            self.before_drag = None;
        }
    }

    /// Returns the targets that a handle has just been dragged to.
    fn height_plot(
        &mut self,
        ui: &mut Ui,
        figures: Option<JumpMetrics>,
        cursor: Option<u32>,
    ) -> Vec<(Target, f32)> {
        let mut legend = vec![("held", ACCENT), ("tapped", BLUE), ("pulses", BRIGHT)];
        for (pinned, label) in self.pinned.iter().zip(PIN_LABELS) {
            if pinned.is_some() {
                legend.push(label);
            }
        }
        plot::caption(ui, "Height", &legend);
        let mut plot = new_plot(ui, "Height", "m");
        if let Some(figures) = figures {
            plot = plot
                .include_x(figures.air_time * HANDLE_ROOM)
                .include_y(figures.height * HANDLE_ROOM);
        }
        let shown = plot.show(ui, |plot| {
            match self.frozen_axes {
                Some(frozen) => plot.set_plot_bounds(*frozen.bounds()),
                None => plot.set_auto_bounds(true),
            }
            self.draw(plot, |curve| &curve.heights, cursor);
        });

        let mut targets = Vec::new();
        let Some(figures) = figures else {
            return targets;
        };
        let transform = self.frozen_axes.unwrap_or(shown.transform);
        let top = handle(
            ui,
            &transform,
            "Top of the jump",
            PlotPoint::new(figures.rise_time, figures.height),
        );
        let end = handle(
            ui,
            &transform,
            "End of the jump",
            PlotPoint::new(figures.air_time, 0.0),
        );
        self.frozen_axes = (top.dragged() || end.dragged()).then_some(transform);
        if let Some(to) = moved_to(&top, &transform) {
            targets.push((Target::Height, (to.y as f32).max(MIN_TARGET)));
            targets.push((Target::RiseTime, (to.x as f32).max(MIN_TARGET)));
        }
        if let Some(to) = moved_to(&end, &transform) {
            targets.push((
                Target::FallTime,
                (to.x as f32 - figures.rise_time).max(MIN_TARGET),
            ));
        }
        targets
    }

    /// `cursor` is the age in ticks of the jump that the player is making.
    fn draw(&self, plot: &mut PlotUi<'_>, quantity: Quantity, cursor: Option<u32>) {
        let Some(current) = &self.current else { return };
        for (pinned, (name, color)) in self.pinned.iter().zip(PIN_LABELS) {
            if let Some(pinned) = pinned {
                line(plot, name, quantity(&pinned.held), color, 1.5);
            }
        }
        if let Some(before) = &self.before_drag {
            let faint = WEAK.gamma_multiply(0.6);
            line(plot, "Before", quantity(&before.held), faint, 1.5);
            line(plot, "Before", quantity(&before.tapped), faint, 1.5);
        }
        line(plot, "Tapped", quantity(&current.tapped), BLUE, 1.5);
        line(plot, "Held", quantity(&current.held), ACCENT, 2.0);

        let mut pulses = Vec::new();
        for (tick, (value, pulse)) in quantity(&current.held)
            .iter()
            .zip(&current.held.pulses)
            .enumerate()
        {
            if *pulse > 0.0 {
                pulses.push(point(tick, *value));
            }
        }
        let radius = if pulses.len() > 40 { 0.9 } else { 1.8 };
        plot.points(Points::new("Pulse", pulses).color(BRIGHT).radius(radius));
        if let Some(age) = cursor {
            plot.vline(VLine::new("Now", seconds(age)).color(WEAK));
        }
    }
}

fn new_plot<'a>(ui: &Ui, name: &str, unit: &'static str) -> Plot<'a> {
    plot::over_time(name, unit)
        .link_cursor(ui.make_persistent_id("jump"), [true, false])
        .include_y(0.0)
        .set_margin_fraction(vec2(0.02, 0.08))
}

fn point(tick: usize, value: f32) -> [f64; 2] {
    [f64::from(seconds(tick as u32)), f64::from(value)]
}

/// `values` has one for each tick.
fn line(plot: &mut PlotUi<'_>, name: &str, values: &[f32], color: Color32, width: f32) {
    let stride = values.len().div_ceil(MAX_POINTS).max(1);
    let mut points = Vec::new();
    for (tick, value) in values.iter().enumerate() {
        if tick.is_multiple_of(stride) || tick + 1 == values.len() {
            points.push(point(tick, *value));
        }
    }
    plot.line(Line::new(name, points).color(color).width(width));
}

fn handle(ui: &Ui, transform: &PlotTransform, name: &str, point: PlotPoint) -> Response {
    let center = transform.position_from_point(&point);
    let rect = Rect::from_center_size(center, vec2(18.0, 18.0));
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    let radius = if response.hovered() || response.dragged() {
        6.5
    } else {
        5.0
    };
    ui.painter_at(transform.frame().expand(7.0)).circle(
        center,
        radius,
        theme::PANEL,
        (2.0, BRIGHT),
    );
    response
        .on_hover_cursor(CursorIcon::Grab)
        .on_hover_text(format!(
            "Drag it, and the parameters follow.\n{}",
            fine_drag::HELP
        ))
}

/// Where a handle has been dragged to, if it moved in this frame.
fn moved_to(handle: &Response, transform: &PlotTransform) -> Option<PlotPoint> {
    let on_screen = Handle {
        center: handle.rect.center(),
        grip: Rect::EVERYTHING,
        bounds: Rect::EVERYTHING,
    };
    Some(transform.value_from_position(fine_drag::follow(handle, &on_screen)?))
}
