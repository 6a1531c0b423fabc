//! The jump's measured figures. Typing over one solves for the parameters that give it.

use crate::editor::context::EditorContext;
use crate::ui::theme::{self, ACCENT, AMBER, BRIGHT, WEAK};
use crate::ui::{buttons, fields};
use apsis_lab::{JumpMetrics, SolveRequest, Target, Unmeasurable};
use apsis_params::find;
use apsis_sim::Feel;
use egui::{
    Align, Align2, Layout, Popup, PopupCloseBehavior, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;
use std::collections::{BTreeMap, BTreeSet};

/// The ticks that the solver may simulate in one frame of a drag, and for a typed figure.
const DRAG_BUDGET: u32 = 25_000;
const TYPED_BUDGET: u32 = 250_000;

struct FigureRow {
    name: &'static str,
    unit: &'static str,
    /// `None` if it cannot be solved for.
    target: Option<Target>,
    value: fn(&JumpMetrics) -> f32,
}

const ROWS: [FigureRow; 6] = [
    FigureRow {
        name: "Height",
        unit: "m",
        target: Some(Target::Height),
        value: |figures| figures.height,
    },
    FigureRow {
        name: "Rise",
        unit: "s",
        target: Some(Target::RiseTime),
        value: |figures| figures.rise_time,
    },
    FigureRow {
        name: "Fall",
        unit: "s",
        target: Some(Target::FallTime),
        value: |figures| figures.fall_time,
    },
    FigureRow {
        name: "Distance",
        unit: "m",
        target: Some(Target::Distance),
        value: |figures| figures.distance,
    },
    FigureRow {
        name: "Air time",
        unit: "s",
        target: None,
        value: |figures| figures.air_time,
    },
    FigureRow {
        name: "Landing",
        unit: "m/s",
        target: None,
        value: |figures| figures.landing_speed,
    },
];

#[derive(Default)]
pub struct SolverPanel {
    /// The keys of the parameters that the solver must leave alone.
    locked: BTreeSet<String>,
    /// The figures asked for so far, which hold until the feel is changed in some other way.
    earlier_targets: BTreeMap<Target, f32>,
    last_solution: Option<Feel>,
    /// The targets that it could not reach, in words.
    misses: Vec<String>,
}

impl SolverPanel {
    pub fn solve(&mut self, cx: &mut EditorContext<'_>, targets: &[(Target, f32)]) {
        let budget = if cx.is_dragging() {
            DRAG_BUDGET
        } else {
            TYPED_BUDGET
        };
        let request = SolveRequest {
            routine: apsis_sim::plain_jump(),
            targets: targets.to_vec(),
            locked: self.locked.clone(),
            previous_targets: self.earlier_targets.clone(),
        };
        let solution = request.solve(&cx.scenario().feel, budget);
        cx.document.edit("Ask for a feel", |scenario| {
            scenario.feel = solution.feel.clone();
        });
        self.last_solution = Some(solution.feel);
        self.misses = solution.misses;
        self.earlier_targets = solution.solved_targets;
    }

    /// Forgets the earlier targets once something else has changed the feel.
    pub fn sync(&mut self, feel: &Feel) {
        if self
            .last_solution
            .as_ref()
            .is_some_and(|solution| solution != feel)
        {
            self.last_solution = None;
            self.earlier_targets.clear();
            self.misses.clear();
        }
    }

    pub fn banner(&mut self, ui: &mut Ui) {
        let Some(miss) = self.misses.first() else {
            return;
        };
        let opening = if self.locked.is_empty() {
            "The"
        } else {
            "With these locks, the"
        };
        let text = format!("{opening} {}", miss.replace('_', " "));
        buttons::banner(ui, |ui| {
            ui.label(theme::icon(Icon::TriangleAlert).color(AMBER));
            ui.label(theme::title(text, 12.0));
            if buttons::icon_button(ui, Icon::X, "Close this notice").clicked() {
                self.misses.clear();
            }
        });
    }

    /// `before_drag` are the figures as the drag in progress began. Those that differ are highlighted.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditorContext<'_>,
        figures: Result<JumpMetrics, Unmeasurable>,
        before_drag: Option<JumpMetrics>,
    ) {
        const HELP: &str = "Type or drag a figure, or drag the top or the end of the curve, \
                            and the parameters follow.";
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        ui.horizontal(|ui| {
            ui.add_space(12.0);
            ui.label(theme::title("Type to ask", 11.5))
                .on_hover_text(HELP);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.lock_menu(ui, &cx.scenario().feel);
            });
        });
        let figures = match figures {
            Ok(figures) => figures,
            Err(why) => {
                ui.colored_label(AMBER, why.to_string());
                return;
            }
        };
        for row in &ROWS {
            let value = (row.value)(&figures);
            let has_changed = before_drag
                .as_ref()
                .is_some_and(|before| (row.value)(before) != value);
            if let Some(wanted) = row.show(ui, value, has_changed) {
                self.solve(cx, &[wanted]);
            }
        }
    }

    fn lock_menu(&mut self, ui: &mut Ui, feel: &Feel) {
        let has_locks = !self.locked.is_empty();
        let icon = if has_locks {
            Icon::Lock
        } else {
            Icon::LockOpen
        };
        let button = buttons::icon_toggle(ui, icon, "Lock parameters", has_locks);
        Popup::menu(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                ui.label(theme::note("The solver leaves these alone"));
                let mut feel = feel.clone();
                for key in &apsis_sim::plain_jump().solver_keys {
                    let key = key.as_str();
                    let label = find(&mut feel, key).map_or(key, |field| field.spec.label);
                    let mut is_locked = self.locked.contains(key);
                    buttons::option(
                        ui,
                        &format!("Lock {}", label.to_lowercase()),
                        key,
                        &mut is_locked,
                    );
                    if is_locked {
                        self.locked.insert(key.to_owned());
                    } else {
                        self.locked.remove(key);
                    }
                }
            });
    }
}

impl FigureRow {
    /// Returns what was typed or dragged into it.
    fn show(&self, ui: &mut Ui, value: f32, is_highlighted: bool) -> Option<(Target, f32)> {
        let Self { name, unit, .. } = *self;
        let text = format!("{value:.2}");
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
        ui.painter().text(
            rect.left_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            theme::font(12.0),
            WEAK,
        );
        ui.painter().text(
            rect.right_center() - vec2(22.0, 0.0),
            Align2::LEFT_CENTER,
            unit,
            theme::font(11.0),
            WEAK,
        );
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("Measured {name}: {text} {unit}"))
        });
        response.on_hover_text("Measured by running a held jump on level ground, at full speed");

        let cell = rect
            .with_min_x(rect.right() - 84.0)
            .with_max_x(rect.right() - 26.0);
        let font = theme::strong_font(13.5);
        let color = if is_highlighted { ACCENT } else { BRIGHT };
        let Some(target) = self.target else {
            ui.painter()
                .text(cell.center(), Align2::CENTER_CENTER, text, font, color);
            return None;
        };
        let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(cell));
        ui.style_mut().override_font_id = Some(font);
        ui.visuals_mut().override_text_color = Some(color);
        let (limits, drag_speed) = if unit == "s" {
            (0.02..=60.0, 0.004)
        } else {
            (0.01..=10_000.0, 0.02)
        };
        let rounded = text.parse().unwrap_or(0.0);
        let wanted = fields::number(
            &mut ui,
            &format!("Wanted {name}"),
            rounded,
            unit,
            limits,
            drag_speed,
            cell.width(),
        )?;
        Some((target, wanted as f32))
    }
}
