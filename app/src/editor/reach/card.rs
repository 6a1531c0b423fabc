//! The card in the viewport's corner: the figures of one hop or of several, and the fields that fit them.

use super::focus::{Focus, look_at_hop};
use super::hop::{ROUTE_ONLY, ShownHop, grade_color};
use super::snapshot::Snapshot;
use crate::document::objects::ObjectRef;
use crate::editor::context::EditorContext;
use crate::editor::pins::PIN_LABELS;
use crate::ui::theme::{self, BRIGHT, ROW_HEIGHT};
use crate::ui::{buttons, fields};
use apsis_lab::{FitTarget, HopReport, MAX_DIFFICULTY};
use apsis_sim::ObjectKind;
use apsis_sim::nav::{MAX_MARGIN, MAX_WINDOW};
use egui::{Align, Align2, Id, Label, Layout, Rect, RichText, Sense, Ui, Vec2, vec2};
use indexmap::IndexSet;
use lucide_icons::Icon;
use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

// In points.
const WIDTH: f32 = 236.0;
const NAME_WIDTH: f32 = 98.0;
const FACT_HEIGHT: f32 = 18.0;
const FIELD_WIDTH: f32 = 58.0;
/// From the viewport's bottom left corner, clear of the key hints. Toasts have the right.
const OFFSET: Vec2 = vec2(8.0, -46.0);

/// The hops that land on the selected objects, kept until those or the findings change.
#[derive(Default)]
pub struct SelectionHops {
    objects: Arc<IndexSet<ObjectRef>>,
    snapshot: Weak<Snapshot>,
    hops: Vec<Arc<ShownHop>>,
}

impl SelectionHops {
    pub fn get(&mut self, snapshot: &Arc<Snapshot>, cx: &EditorContext<'_>) -> &[Arc<ShownHop>] {
        if Arc::ptr_eq(&self.objects, cx.selection.objects())
            && self.snapshot.as_ptr() == Arc::as_ptr(snapshot)
        {
            return &self.hops;
        }
        self.objects = cx.selection.objects().clone();
        self.snapshot = Arc::downgrade(snapshot);
        let layout = snapshot.findings.reach.level().layout();
        let mut indices = BTreeSet::<usize>::new();
        for object in self.objects.iter() {
            let solid = object.solid(layout);
            if solid.is_some() || object.kind == ObjectKind::Goal {
                indices.extend(snapshot.hops_onto.get(&solid).into_iter().flatten());
            }
        }
        self.hops = indices
            .iter()
            .map(|index| snapshot.hops[*index].clone())
            .collect();
        // A fit moves no spring or teleporter, and goes by the first way onto each platform, which is the route's.
        let mut targets = BTreeSet::new();
        self.hops
            .retain(|shown| shown.hop.via.is_none() && targets.insert(shown.hop.to));
        &self.hops
    }
}

pub struct Card<'a> {
    /// There is at least one.
    pub hops: &'a [Arc<ShownHop>],
    pub snapshot: &'a Snapshot,
    /// What is being fitted.
    pub wanted: Option<FitTarget>,
}

impl Card<'_> {
    /// Returns what has been typed. It may cover a gizmo, so it can be dragged, by `shift` points from its corner.
    pub fn show(
        &self,
        view: Rect,
        shift: &mut Vec2,
        focus: &mut Focus,
        cx: &EditorContext<'_>,
    ) -> Option<FitTarget> {
        let corner = view.left_bottom() + OFFSET;
        let area = egui::Area::new(Id::unique("hop card"))
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(corner + *shift)
            .constrain_to(view)
            .sense(Sense::CLICK | Sense::DRAG)
            .fade_in(false);
        let frame = theme::glass()
            .fill(theme::BACKDROP)
            .inner_margin(vec2(10.0, 6.0));
        let contents = |ui: &mut Ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = FACT_HEIGHT;
            match self.hops {
                [only] => self.one_hop(ui, only, focus, cx),
                _ => self.several_hops(ui),
            }
        };
        let shown = area.show(cx.egui, |ui| frame.show(ui, contents).inner);
        if shown.response.dragged() {
            *shift = shown.response.rect.left_bottom() + shown.response.drag_delta() - corner;
        }
        shown.inner
    }

    fn one_hop(
        &self,
        ui: &mut Ui,
        shown: &ShownHop,
        focus: &mut Focus,
        cx: &EditorContext<'_>,
    ) -> Option<FitTarget> {
        let report = &shown.report;
        heading(ui, &shown.title(), |ui| {
            if focus.selected_hop.is_some()
                && buttons::icon_button(ui, Icon::X, "Close the card").clicked()
            {
                focus.deselect();
            }
            if buttons::icon_button(ui, Icon::Focus, "Look at the hop").clicked() {
                look_at_hop(shown, cx);
            }
            let has_inputs = report.measure.inputs.is_some();
            if buttons::icon_button_if(ui, has_inputs, Icon::Play, "Watch the hop").clicked() {
                focus.watch_hop(shown, self.snapshot, cx);
            }
        });
        let rise = (report.measure.rise * 10.0).round() / 10.0 + 0.0;
        let across = format!("{:.1} m, {rise:+.1} m", report.measure.gap);
        fact(ui, "Gap, rise", "From edge to edge, and upward.", across);
        let needs = match &report.needs[..] {
            _ if !report.is_possible() => "more than this feel has".to_owned(),
            [] => "a run and a jump".to_owned(),
            needs => needs.join(", "),
        };
        fact(
            ui,
            "Needs",
            "The plainest moves that were found to make it.",
            needs,
        );
        difficulty(ui, "Difficulty", shown);
        if let (Some(other), Some(report)) = (
            &self.snapshot.findings.subject.other,
            &shown.with_other_feel,
        ) {
            let name = format!("With {}", PIN_LABELS[other.pin].0);
            fact(
                ui,
                &name,
                "Its margin with the other pinned feel.",
                report.margin_label(),
            );
        }
        if !report.is_measured() {
            ui.label(theme::note(ROUTE_ONLY));
            return None;
        }
        self.fit_fields(ui)
    }

    fn several_hops(&self, ui: &mut Ui) -> Option<FitTarget> {
        heading(
            ui,
            &format!("{} hops onto the selection", self.hops.len()),
            |_| {},
        );
        let figure = |shown: &ShownHop| shown.report.difficulty().unwrap_or(-1.0);
        let hardest = (self.hops.iter()).max_by(|a, b| figure(a).total_cmp(&figure(b)))?;
        difficulty(ui, "Hardest", hardest);
        self.fit_fields(ui)
    }

    /// Of several hops, each shows the least.
    fn fit_fields(&self, ui: &mut Ui) -> Option<FitTarget> {
        let least = |figure: fn(&HopReport) -> f32| {
            let figures = self.hops.iter().map(|shown| figure(&shown.report));
            figures.fold(f32::MAX, f32::min)
        };
        let mut plain_margin = least(|report| report.measure.plain_margin);
        let mut margin = least(|report| report.measure.margin);
        let mut window = least(|report| report.measure.window.unwrap_or(0) as f32);
        match self.wanted {
            Some(FitTarget::PlainMargin(metres)) => plain_margin = metres,
            Some(FitTarget::Margin(metres)) => margin = metres,
            Some(FitTarget::Window(ticks)) => window = ticks as f32,
            None => {}
        }
        ui.separator();
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let typed = [
            PLAIN_MARGIN
                .show(ui, plain_margin)
                .map(FitTarget::PlainMargin),
            MARGIN.show(ui, margin).map(FitTarget::Margin),
            WINDOW
                .show(ui, window)
                .map(|ticks| FitTarget::Window(ticks.round() as u32)),
        ];
        ui.label(theme::note(match (self.wanted, self.hops.len()) {
            (Some(_), _) => "Moving the platforms…",
            (None, 1) => "Type one, and platforms move to give it.",
            (None, _) => "The least of them. Type one to fit all.",
        }));
        typed.into_iter().flatten().next()
    }
}

struct FitField {
    name: &'static str,
    help: &'static str,
    unit: &'static str,
    /// Nothing over it is measured.
    max: f32,
    /// What a point of dragging is worth.
    drag_speed: f64,
}

const PLAIN_MARGIN: FitField = FitField {
    name: "Plain margin",
    help: "How much further away the target could be, with only the moves that the hop needs.",
    unit: "m",
    max: MAX_MARGIN,
    drag_speed: 0.02,
};
const MARGIN: FitField = FitField {
    name: "With all moves",
    help: "How much further away the target could be, with every move of this feel.",
    ..PLAIN_MARGIN
};
const WINDOW: FitField = FitField {
    name: "Window",
    help: "The ticks in which the take-off works, with the moves that the hop needs.",
    unit: "ticks",
    max: MAX_WINDOW as f32,
    drag_speed: 0.1,
};

impl FitField {
    fn show(&self, ui: &mut Ui, value: f32) -> Option<f32> {
        let shown = (f64::from(value) * 100.0).round() / 100.0;
        let name = format!("{} value", self.name);
        let limits = 0.0..=f64::from(self.max);
        row(ui, self.name, self.help, |ui| {
            let typed = fields::number(
                ui,
                &name,
                shown,
                self.unit,
                limits,
                self.drag_speed,
                FIELD_WIDTH,
            );
            let more = if value >= self.max { " or more" } else { "" };
            ui.label(theme::note(format!("{}{more}", self.unit)));
            typed.map(|typed| typed as f32)
        })
    }
}

fn heading(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let size = vec2(WIDTH, ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(theme::title(title, 12.0)).truncate());
        });
    });
}

fn row<R>(ui: &mut Ui, name: &str, help: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(NAME_WIDTH, ui.spacing().interact_size.y);
    let shown = ui.horizontal(|ui| {
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        buttons::fitted_text(ui, rect, name, theme::font(12.0), theme::TEXT);
        response.on_hover_text(help);
        contents(ui)
    });
    shown.inner
}

fn fact(ui: &mut Ui, name: &str, help: &str, value: String) {
    row(ui, name, help, |ui| {
        ui.add(Label::new(RichText::new(value).size(12.0).color(BRIGHT)).wrap());
    });
}

fn difficulty(ui: &mut Ui, name: &str, shown: &ShownHop) {
    let help = "It grows as the window narrows, and with each thing that the hop needs.";
    let text = match shown.report.difficulty() {
        _ if !shown.report.is_possible() => "falls short".to_owned(),
        Some(difficulty) => format!("{difficulty:.1} of {MAX_DIFFICULTY}"),
        None => "unmeasured".to_owned(),
    };
    row(ui, name, help, |ui| {
        ui.label(theme::title(text, 12.0).color(grade_color(shown.report.difficulty_grade())))
    });
}
