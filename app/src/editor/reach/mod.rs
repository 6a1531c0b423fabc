//! Reach, as the editor shows it: the verdict, every hop coloured by whether the feel can make it, and the level's flaws.
//!
//! `live` starts a `survey` after each edit, which adds to its `findings` in the background and sends a `snapshot`
//! of them now and then. In a large level a `preview` comes first.
//! The rest draws the latest snapshot.

mod banner;
mod card;
mod chart;
mod culling;
mod findings;
mod fitting;
mod focus;
mod ghost;
mod hop;
mod live;
mod marks;
mod paths;
mod preview;
mod snapshot;
mod survey;
mod world;

use super::context::EditorContext;
use crate::ui::buttons;
use crate::ui::projection::ViewportProjection;
use apsis_lab::HopReport;
use apsis_present::SceneBuilder;
use card::{Card, SelectionHops};
use chart::ChartView;
use egui::{Key, Rect, Response, Ui};
use fitting::Fitting;
use focus::Focus;
use live::LiveAnalysis;
use lucide_icons::Icon;
use std::sync::Arc;
use world::HopsInView;

pub const CHART_HEIGHT: f32 = 142.0;

#[derive(Default)]
pub struct ReachTool {
    pub is_on: bool,
    without_dash: bool,
    chart: ChartView,
    /// How far the card has been dragged.
    card_shift: egui::Vec2,
    /// Of the document that is being analysed. Nothing is kept for another.
    document_name: String,
    live: LiveAnalysis,
    focus: Focus,
    in_view: HopsInView,
    selection_hops: SelectionHops,
    fitting: Option<Fitting>,
    /// The viewport, in the last frame.
    view: Option<Rect>,
}

impl ReachTool {
    /// Drops the analysis and its results, while they are not shown.
    pub fn stop(&mut self) {
        *self = Self {
            is_on: self.is_on,
            without_dash: self.without_dash,
            chart: self.chart,
            card_shift: self.card_shift,
            ..Self::default()
        };
    }

    /// The reports that are true of the level and the feel as they are now, the route's first.
    pub fn reports(&self) -> impl Iterator<Item = &HopReport> {
        let snapshot = self.live.snapshot.iter().filter(|_| self.live.is_current());
        let hops = snapshot.flat_map(|snapshot| &snapshot.hops);
        hops.filter(|shown| shown.is_current())
            .map(|shown| &*shown.report)
    }

    /// How many hops had to be measured after the last edit. `None` while anything is still being looked for.
    pub fn measured_count(&self) -> Option<usize> {
        let snapshot = self
            .live
            .snapshot
            .as_ref()
            .filter(|_| self.live.is_finished())?;
        Some(snapshot.findings.measured_count)
    }

    pub(super) fn update(&mut self, cx: &EditorContext<'_>) {
        if self.document_name != cx.document.name {
            self.stop();
            self.document_name.clone_from(&cx.document.name);
        }
        let old = self.live.snapshot.clone();
        self.live.update(cx, self.without_dash);
        if let (Some(old), Some(new)) = (&old, &self.live.snapshot)
            && !Arc::ptr_eq(old, new)
        {
            self.focus.update(old, new);
        }
        if cx.key_pressed(Key::Escape) {
            self.focus.deselect();
            self.focus.stop_ghost(cx);
        }
        match &mut self.focus.ghost {
            Some(ghost) if !ghost.is_over() => ghost.update(cx),
            _ => self.focus.stop_ghost(cx),
        }
    }

    pub(super) fn overlay(&mut self, builder: &mut SceneBuilder<'_>) {
        let (Some(snapshot), Some(view)) = (&self.live.snapshot, self.view) else {
            return;
        };
        self.in_view.draw(builder, view, snapshot, &self.focus);
        marks::draw_paths(builder, &self.focus);
        if let Some(ghost) = &self.focus.ghost {
            ghost.draw(builder);
        }
    }

    pub(super) fn is_hovered(&self) -> bool {
        self.focus.hovered_hop.is_some() || self.focus.hovered_flaw.is_some()
    }

    /// Paints the marks, and takes the pointer if it is on one of them or on a hop.
    pub(super) fn on_pointer(
        &mut self,
        ui: &Ui,
        viewport: &Response,
        projection: &ViewportProjection,
        cx: &EditorContext<'_>,
    ) {
        self.view = Some(projection.rect);
        let focus = &mut self.focus;
        focus.hovered_hop = None;
        focus.hovered_flaw = None;
        let Some(snapshot) = &self.live.snapshot else {
            return;
        };
        let labels = self.in_view.label_plates(projection);
        self.in_view.badges = marks::show(ui, viewport, projection, snapshot, &labels, focus);
        if viewport.clicked() {
            focus.deselect();
            focus.selected_flaw.clone_from(&focus.hovered_flaw);
        }
        if focus.hovered_flaw.is_none()
            && !viewport.dragged()
            && let Some(pointer) = viewport.hover_pos()
            && let Some(shown) = self.in_view.hop_at(pointer, projection)
        {
            focus.point_at(shown, viewport, snapshot, cx);
        }
    }

    /// Of the hop that was clicked, or else of those onto the selected objects, if the workspace `has_selection`.
    pub(super) fn card(&mut self, view: Rect, has_selection: bool, cx: &mut EditorContext<'_>) {
        if let Some(fitting) = &mut self.fitting
            && !fitting.update(&self.live, cx)
        {
            self.fitting = None;
        }
        let Some(snapshot) = &self.live.snapshot else {
            return;
        };
        let selected = self.focus.selected_hop.clone();
        let hops = match &selected {
            None if has_selection => self.selection_hops.get(snapshot, cx),
            _ => selected.as_slice(),
        };
        if hops.is_empty() || cx.env.is_mouse_captured || self.focus.is_watching_run() {
            return;
        }
        let card = Card {
            hops,
            snapshot,
            wanted: self.fitting.as_ref().map(|fitting| fitting.target),
        };
        if let Some(target) = card.show(view, &mut self.card_shift, &mut self.focus, cx) {
            self.fitting = Some(Fitting::new(target, hops, cx));
            cx.egui.request_repaint();
        }
    }

    pub(super) fn toggle_button(&mut self, ui: &mut Ui) {
        let help = "Says whether this feel can reach the goal, \
                    and draws each hop with the metres that it has to spare";
        if buttons::viewport_tool(ui, Icon::Route, "Reach", self.is_on)
            .on_hover_text(help)
            .clicked()
        {
            self.is_on = !self.is_on;
        }
    }

    pub(super) fn banner(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        banner::show(ui, &self.live, &mut self.focus, &mut self.without_dash, cx);
    }

    pub(super) fn chart(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        self.chart
            .show(ui, self.live.snapshot.as_deref(), &mut self.focus, cx);
    }
}
