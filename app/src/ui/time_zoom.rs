//! Zooming and panning in time, for plots that share a time axis.

use super::theme::{self, ACCENT};
use egui::{Align, Button, CursorIcon, Layout, Rect, Role, Ui, UiBuilder, WidgetInfo, vec2};
use egui_plot::PlotResponse;
use std::ops::RangeInclusive;

/// The shortest stretch that can be shown, in seconds: twelve ticks.
const MIN_SPAN: f64 = 0.2;
/// The natural logarithm of the zoom for each point of scrolling.
const ZOOM_RATE: f32 = 0.006;
/// A time that is brought into view is put this share of the span from the edge.
const REVEAL_MARGIN: f64 = 0.05;

/// In seconds.
#[derive(Clone, Copy, Default)]
struct Window {
    start: f64,
    span: f64,
}

#[derive(Default)]
pub struct TimeZoom {
    whole: Window,
    /// It lies within the whole. `None` while all of that is shown.
    zoomed: Option<Window>,
}

impl TimeZoom {
    /// Call it in each frame before the plots, with all the time that they have to show.
    pub fn set_whole(&mut self, whole: RangeInclusive<f64>) {
        self.whole = Window {
            start: *whole.start(),
            span: whole.end() - whole.start(),
        };
        if let Some(window) = self.zoomed {
            self.show_window(window);
        }
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoomed.is_some()
    }

    pub fn visible(&self) -> RangeInclusive<f64> {
        let Window { start, span } = self.window();
        start..=start + span
    }

    /// Pans to a time, if it is out of view.
    pub fn reveal(&mut self, time: f64) {
        let Window { start, span } = self.window();
        if !self.visible().contains(&time) {
            let margin = span * REVEAL_MARGIN;
            let start = start.clamp(time + margin - span, time - margin);
            self.show_window(Window { start, span });
        }
    }

    fn window(&self) -> Window {
        self.zoomed.unwrap_or(self.whole)
    }

    fn show_window(&mut self, Window { start, span }: Window) {
        let slack = self.whole.span - span;
        self.zoomed = None;
        if slack > 0.0 {
            let start = start.clamp(self.whole.start, self.whole.start + slack);
            self.zoomed = Some(Window { start, span });
        }
    }

    /// Call it after each plot. The wheel or a pinch zooms round the pointer, a drag or a sideways
    /// scroll pans, and a double click shows the whole.
    pub fn interact<R>(&mut self, ui: &Ui, name: &str, plot: &PlotResponse<R>) {
        let response = &plot.response;
        let before = self.visible();
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(format!("{:.3} to {:.3} s", before.start(), before.end())),
            ..WidgetInfo::labeled(Role::Image, true, format!("{name} plot"))
        });
        let frame = plot.transform.frame();
        let share = |points: f32| f64::from(points / frame.width().max(1.0));
        let Window {
            mut start,
            mut span,
        } = self.window();
        if response.contains_pointer()
            && let Some(pointer) = ui.input(|input| input.pointer.hover_pos())
        {
            let scroll = ui.input(|input| input.smooth_scroll_delta);
            let factor = (scroll.y * ZOOM_RATE).exp() * ui.input(|input| input.zoom_delta());
            let zoomed_span = (span / f64::from(factor)).max(MIN_SPAN);
            start += (span - zoomed_span) * share(pointer.x - frame.left());
            span = zoomed_span;
            start -= span * share(scroll.x);
        }
        if response.dragged() && self.is_zoomed() {
            start -= span * share(response.drag_delta().x);
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        self.show_window(Window { start, span });
        if response.double_clicked() {
            self.zoomed = None;
        }
        if self.visible() != before {
            ui.request_repaint();
        }
    }

    /// At the top right of `area`: how to zoom or, once zoomed, the way back.
    pub fn corner_control(&mut self, ui: &mut Ui, area: Rect) {
        let row = UiBuilder::new()
            .id_salt("zoom")
            .max_rect(area.with_max_y(area.top() + 14.0))
            .layout(Layout::right_to_left(Align::Center));
        let mut ui = ui.new_child(row);
        if !self.is_zoomed() {
            ui.label(theme::note("Wheel zooms").size(11.0));
            return;
        }
        ui.spacing_mut().button_padding = vec2(6.0, 1.0);
        let button =
            Button::new(theme::title("Show all", 11.0).color(ACCENT)).fill(theme::SELECTED);
        if ui
            .add(button)
            .on_hover_text("Or double-click a plot")
            .clicked()
        {
            self.zoomed = None;
            ui.request_repaint();
        }
        ui.label(theme::note("Drag pans").size(11.0));
    }
}
