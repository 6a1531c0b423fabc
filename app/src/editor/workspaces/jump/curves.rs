//! Plots a move over time, with handles that solve for another arc. The plain jump is plotted held and tapped.

use super::solver::{Figure, SolverPanel};
use crate::editor::context::EditorContext;
use crate::editor::pins::PIN_LABELS;
use crate::ui::fine_drag::{self, Handle};
use crate::ui::theme::{self, ACCENT, BLUE, BRIGHT, WEAK};
use crate::ui::time_zoom::TimeZoom;
use crate::ui::{fields, plot};
use apsis_lab::{JumpCurve, JumpMetrics, Press, Target};
use apsis_sim::{Feel, PLAIN_JUMP, Routine, TICKS_PER_SECOND, Travel, seconds};
use egui::{Color32, CursorIcon, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use egui_plot::{Line, Plot, PlotPoint, PlotResponse, PlotTransform, PlotUi, Points, VLine};
use std::ops::RangeInclusive;

/// A longer curve is thinned out to about this many points.
const MAX_POINTS: usize = 600;
/// The height plot spans this multiple of the jump, to leave room to drag the handles into.
const HANDLE_ROOM: f32 = 1.2;
/// The share of the whole time that is left clear at each end.
const TIME_MARGIN: f32 = 0.02;
/// A handle asks for no less than this many metres or seconds.
const MIN_TARGET: f32 = 0.05;
/// The pointer lands on a moment of the jump within this many points of it.
const SNAP_DISTANCE: f32 = 5.0;

/// What one of the two plots shows.
struct Quantity {
    name: &'static str,
    unit: &'static str,
    values: fn(&JumpCurve) -> &[f32],
}

const HEIGHT: Quantity = Quantity {
    name: "Height",
    unit: "m",
    values: |curve| &curve.heights,
};
const SPEED: Quantity = Quantity {
    name: "Speed",
    unit: "m/s",
    values: |curve| &curve.speeds,
};

const DISTANCE: Quantity = Quantity {
    name: "Distance",
    unit: "m",
    values: |curve| &curve.distances,
};
const GROUND_SPEED: Quantity = Quantity {
    name: "Ground speed",
    unit: "m/s",
    values: |curve| &curve.ground_speeds,
};

/// What the left plot and the right one show for a move.
fn quantities(routine: &Routine) -> [Quantity; 2] {
    match routine.travel {
        Travel::Ground => [DISTANCE, GROUND_SPEED],
        Travel::Arc if routine.name != PLAIN_JUMP => [HEIGHT, GROUND_SPEED],
        Travel::Arc | Travel::Vertical => [HEIGHT, SPEED],
    }
}

/// A tick of the jump that the pointer snaps to.
struct Moment {
    name: &'static str,
    tick: usize,
}

struct Measurement {
    feel: Feel,
    held: JumpCurve,
    /// Only the plain jump has one.
    tapped: Option<JumpCurve>,
}

impl Measurement {
    /// `None` if the feel has no such move.
    fn of(feel: &Feel, routine: &str) -> Option<Self> {
        Some(Self {
            feel: feel.clone(),
            held: JumpCurve::of_move(feel, &feel.routine(routine)?),
            tapped: (routine == PLAIN_JUMP).then(|| JumpCurve::measure(feel, Press::Tapped)),
        })
    }

    fn moments(&self) -> Vec<Moment> {
        let landing = |curve: &JumpCurve| curve.metrics().ok().map(|_| curve.heights.len() - 1);
        let mut moments = Vec::new();
        for (name, tick) in [
            ("Top", Some(self.held.apex_tick())),
            ("Landing", landing(&self.held)),
            (
                "Top of the tapped jump",
                self.tapped.as_ref().map(JumpCurve::apex_tick),
            ),
            (
                "Landing of the tapped jump",
                self.tapped.as_ref().and_then(landing),
            ),
            (
                "Last pulse",
                self.held.pulses.iter().rposition(|pulse| *pulse > 0.0),
            ),
        ] {
            if let Some(tick) = tick {
                moments.push(Moment { name, tick });
            }
        }
        moments
    }
}

#[derive(Default)]
pub struct Curves {
    /// The name of the routine that is measured.
    routine: &'static str,
    current: Option<Measurement>,
    /// As it was when the drag in progress began.
    before_drag: Option<Measurement>,
    pinned: [Option<Measurement>; 2],
    /// While a handle of the height plot is dragged, its axes hold still.
    frozen_axes: Option<PlotTransform>,
    zoom: TimeZoom,
    /// The tick that the pointer is on in either plot, in this frame and in the last.
    hovered: Option<usize>,
    marked: Option<usize>,
}

impl Curves {
    /// `age` is how many ticks into the move the body that is shown is.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditorContext<'_>,
        solver: &mut SolverPanel,
        routine: &Routine,
        age: Option<u32>,
    ) {
        if self.routine != routine.name {
            *self = Self {
                routine: routine.name,
                ..Self::default()
            };
        }
        self.measure(cx, ui.input(|input| input.pointer.any_down()));
        let Some(current) = &self.current else { return };
        let figures = current.held.metrics();
        let cursor = age.filter(|age| (*age as usize) < current.held.heights.len());
        let [left_quantity, right_quantity] = &quantities(routine);

        plot::side_panel("figures", 156.0).show(ui, |ui| {
            solver.show(
                ui,
                cx,
                routine.name,
                figures.map(|figures| Figure::all_of(routine, &figures)),
            );
        });
        let figures = figures.ok().filter(|_| routine.travel == Travel::Arc);
        plot::style(ui);
        if self.frozen_axes.is_none() {
            self.zoom.set_whole(self.whole_time(figures));
        }
        self.marked = self.hovered.take();
        let area = ui.available_rect_before_wrap();
        let visible = self.zoom.visible();
        ui.columns_const(|[left, right]| {
            let targets = self.left_plot(left, left_quantity, figures, cursor);
            if !targets.is_empty() {
                solver.solve(cx, routine.name, &targets);
            }
            plot::caption(right, right_quantity.name, &[]);
            let shown = self.new_plot(right_quantity).show(right, |plot| {
                plot.set_auto_bounds(true);
                plot.set_plot_bounds_x(visible.clone());
                self.draw(plot, right_quantity, &visible, cursor);
            });
            self.read_pointer(right, right_quantity, &shown);
        });
        self.zoom.corner_control(ui, area);
        if self.hovered != self.marked {
            ui.request_repaint();
        }
    }

    /// The seconds that it takes to show every curve, and the room for the handles.
    fn whole_time(&self, figures: Option<JumpMetrics>) -> RangeInclusive<f64> {
        let mut end = figures.map_or(MIN_TARGET, |figures| figures.air_time * HANDLE_ROOM);
        for measured in self
            .pinned
            .iter()
            .chain([&self.current, &self.before_drag])
            .flatten()
        {
            end = end.max(seconds(measured.held.heights.len() as u32));
        }
        f64::from(-end * TIME_MARGIN)..=f64::from(end * (1.0 + TIME_MARGIN))
    }

    /// Zoomed in, its vertical axis fits the part that is shown.
    fn new_plot<'a>(&self, quantity: &Quantity) -> Plot<'a> {
        let tooltip = self.tooltip(quantity);
        let plot = plot::over_time(quantity.name, quantity.unit)
            .show_crosshair(false)
            .label_formatter(move |_| tooltip.clone())
            .set_margin_fraction(vec2(0.0, 0.08));
        if self.zoom.is_zoomed() {
            plot
        } else {
            plot.include_y(0.0)
        }
    }

    /// Each curve's value on the tick under the pointer.
    fn tooltip(&self, quantity: &Quantity) -> Option<String> {
        let current = self.current.as_ref()?;
        let tick = self.marked?;
        let mut text = format!("{:.2} s", seconds(tick as u32));
        if let Some(moment) = current.moments().iter().find(|moment| moment.tick == tick) {
            text += &format!("  {}", moment.name);
        }
        let mut curves = vec![("", &current.held)];
        if let Some(tapped) = &current.tapped {
            curves = vec![("held", &current.held), ("tapped", tapped)];
        }
        for (pinned, (name, _)) in self.pinned.iter().zip(PIN_LABELS) {
            if let Some(pinned) = pinned {
                curves.push((name, &pinned.held));
            }
        }
        for (name, curve) in curves {
            if let Some(value) = (quantity.values)(curve).get(tick) {
                let value = fields::format_number(f64::from(*value));
                text += &format!("\n{name} {value} {}", quantity.unit);
            }
        }
        Some(text)
    }

    fn read_pointer(&mut self, ui: &Ui, quantity: &Quantity, shown: &PlotResponse<()>) {
        self.zoom.interact(ui, quantity.name, shown);
        let (Some(current), Some(pointer)) = (&self.current, shown.response.hover_pos()) else {
            return;
        };
        let distance = |tick: &usize| {
            let time = f64::from(seconds(*tick as u32));
            (shown.transform.position_from_point_x(time) - pointer.x).abs()
        };
        let ticks = current.moments().into_iter().map(|moment| moment.tick);
        let snapped = ticks
            .filter(|tick| distance(tick) < SNAP_DISTANCE)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let time = shown.transform.value_from_position(pointer).x;
        self.hovered = snapped.or(Some((time * f64::from(TICKS_PER_SECOND)).round() as usize));
    }

    /// Measures whichever feels have changed.
    fn measure(&mut self, cx: &EditorContext<'_>, is_pointer_down: bool) {
        for (index, measured) in self.pinned.iter_mut().enumerate() {
            let feel = cx.env.pins.feel(index);
            if measured.as_ref().map(|measured| &measured.feel) != feel {
                *measured = feel.and_then(|feel| Measurement::of(feel, self.routine));
            }
        }
        let feel = &cx.scenario().feel;
        if self
            .current
            .as_ref()
            .is_none_or(|current| !current.feel.plays_like(feel))
        {
            let previous =
                std::mem::replace(&mut self.current, Measurement::of(feel, self.routine));
            if self.before_drag.is_none() {
                self.before_drag = previous;
            }
        }
        if !is_pointer_down {
            self.before_drag = None;
        }
    }

    /// With the figures of an arc it has handles. Returns the targets that a handle has just been dragged to.
    fn left_plot(
        &mut self,
        ui: &mut Ui,
        quantity: &Quantity,
        figures: Option<JumpMetrics>,
        cursor: Option<u32>,
    ) -> Vec<(Target, f32)> {
        let mut legend = Vec::new();
        if self.routine == PLAIN_JUMP {
            legend.extend([("held", ACCENT), ("tapped", BLUE), ("pulses", BRIGHT)]);
        }
        for (pinned, label) in self.pinned.iter().zip(PIN_LABELS) {
            if pinned.is_some() {
                legend.push(label);
            }
        }
        plot::caption(ui, quantity.name, &legend);
        let visible = self.zoom.visible();
        let mut plot = self.new_plot(quantity);
        if let Some(figures) = figures
            && !self.zoom.is_zoomed()
        {
            plot = plot.include_y(figures.height * HANDLE_ROOM);
        }
        let shown = plot.show(ui, |plot| {
            if let Some(frozen) = self.frozen_axes {
                plot.set_plot_bounds(*frozen.bounds());
            } else {
                plot.set_auto_bounds(true);
                plot.set_plot_bounds_x(visible.clone());
            }
            self.draw(plot, quantity, &visible, cursor);
        });
        self.read_pointer(ui, quantity, &shown);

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
    fn draw(
        &self,
        plot: &mut PlotUi<'_>,
        quantity: &Quantity,
        visible: &RangeInclusive<f64>,
        cursor: Option<u32>,
    ) {
        let Some(current) = &self.current else { return };
        let rate = f64::from(TICKS_PER_SECOND);
        let ticks =
            (visible.start() * rate).floor() as usize..=(visible.end() * rate).ceil() as usize;
        let mut line = |curve: &JumpCurve, color: Color32, width: f32| {
            let points = thinned_points((quantity.values)(curve), &ticks);
            plot.line(
                Line::new("", points)
                    .color(color)
                    .width(width)
                    .allow_hover(false),
            );
        };
        for (pinned, (_, color)) in self.pinned.iter().zip(PIN_LABELS) {
            if let Some(pinned) = pinned {
                line(&pinned.held, color, 1.5);
            }
        }
        if let Some(before) = &self.before_drag {
            let faint = WEAK.gamma_multiply(0.6);
            line(&before.held, faint, 1.5);
            if let Some(tapped) = &before.tapped {
                line(tapped, faint, 1.5);
            }
        }
        if let Some(tapped) = &current.tapped {
            line(tapped, BLUE, 1.5);
        }
        line(&current.held, ACCENT, 2.0);

        let values = (quantity.values)(&current.held);
        let mut pulses = Vec::new();
        for (tick, (value, pulse)) in values.iter().zip(&current.held.pulses).enumerate() {
            if *pulse > 0.0 && ticks.contains(&tick) {
                pulses.push(point(tick, *value));
            }
        }
        let radius = if pulses.len() > 40 { 0.9 } else { 1.8 };
        plot.points(
            Points::new("", pulses)
                .color(BRIGHT)
                .radius(radius)
                .allow_hover(false),
        );
        if let Some(age) = cursor {
            plot.vline(VLine::new("", seconds(age)).color(WEAK).allow_hover(false));
        }
        if let Some(tick) = self.marked {
            plot.vline(
                VLine::new("", seconds(tick as u32))
                    .color(theme::TEXT)
                    .allow_hover(false),
            );
        }
    }
}

fn point(tick: usize, value: f32) -> [f64; 2] {
    [f64::from(seconds(tick as u32)), f64::from(value)]
}

/// The points of a curve within a range of ticks. `values` has one for each tick of the jump.
fn thinned_points(values: &[f32], ticks: &RangeInclusive<usize>) -> Vec<[f64; 2]> {
    let end = values.len().min(ticks.end() + 1);
    let stride = end
        .saturating_sub(*ticks.start())
        .div_ceil(MAX_POINTS)
        .max(1);
    let mut points = Vec::new();
    for (tick, value) in values[..end].iter().enumerate().skip(*ticks.start()) {
        if tick.is_multiple_of(stride) || tick + 1 == end {
            points.push(point(tick, *value));
        }
    }
    points
}

fn handle(ui: &Ui, transform: &PlotTransform, name: &str, point: PlotPoint) -> Response {
    let center = transform.position_from_point(&point);
    let rect = Rect::from_center_size(center, vec2(18.0, 18.0));
    let id = ui.make_persistent_id(name);
    // A zoomed plot may not reach it.
    if !transform.frame().expand(2.0).contains(center) && !ui.is_being_dragged(id) {
        return ui.interact(
            Rect::from_center_size(center, Vec2::ZERO),
            id,
            Sense::hover(),
        );
    }
    let response = ui.interact(rect, id, Sense::DRAG);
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
