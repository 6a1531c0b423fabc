//! A move's measured figures. Typing over one solves for the parameters that give it.

use crate::editor::context::EditorContext;
use crate::ui::theme::{self, ACCENT, AMBER, BRIGHT, WEAK};
use crate::ui::{buttons, fields};
use apsis_lab::{JumpMetrics, SolveRequest, Target, Unmeasurable};
use apsis_params::find;
use apsis_sim::{Feel, PLAIN_JUMP, Routine, Travel};
use egui::{
    Align, Align2, Layout, Popup, PopupCloseBehavior, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;
use std::collections::{BTreeMap, BTreeSet};

/// The ticks that the solver may simulate in one frame of a drag, and for a typed figure.
const DRAG_BUDGET: u32 = 25_000;
const TYPED_BUDGET: u32 = 250_000;

/// One measured figure of a move.
pub struct Figure {
    name: &'static str,
    unit: &'static str,
    value: f32,
    /// The routine and the target that typing over it solves for.
    solves: Option<(&'static str, Target)>,
}

impl Figure {
    pub fn new(name: &'static str, unit: &'static str, value: f32) -> Self {
        Self {
            name,
            unit,
            value,
            solves: None,
        }
    }

    pub fn solving(self, routine: &'static str, target: Target) -> Self {
        Self {
            solves: Some((routine, target)),
            ..self
        }
    }

    /// Those that say the most about a move.
    pub fn all_of(routine: &Routine, metrics: &JumpMetrics) -> Vec<Self> {
        let typed = |name: &'static str, target: Target| {
            Self::new(name, target.unit(), target.of(metrics)).solving(routine.name, target)
        };
        let height = typed("Height", Target::Height);
        let distance = typed("Distance", Target::Distance);
        let speed = typed("Speed", Target::TopSpeed);
        match routine.travel {
            Travel::Ground => vec![distance, typed("Time", Target::Time), speed],
            Travel::Vertical => vec![height, typed("Time", Target::Time), speed],
            Travel::Arc => {
                let mut figures = vec![
                    height,
                    typed("Rise", Target::RiseTime),
                    typed("Fall", Target::FallTime),
                    distance,
                ];
                if routine.name == PLAIN_JUMP {
                    figures.push(Self::new("Air time", "s", metrics.air_time));
                    figures.push(Self::new("Landing", "m/s", metrics.landing_speed));
                } else {
                    figures.extend([typed("Air time", Target::Time), speed]);
                }
                figures
            }
        }
    }
}

#[derive(Default)]
pub struct SolverPanel {
    /// The keys of the parameters that the solver must leave alone.
    locked: BTreeSet<String>,
    /// The figures asked for so far, which hold until the feel is changed in some other way.
    earlier_targets: BTreeMap<Target, f32>,
    /// The routine that those were for.
    earlier_routine: &'static str,
    last_solution: Option<Feel>,
    /// The figures as they last were with no button down.
    before_drag: Vec<f32>,
    /// The targets that it could not reach, in words.
    misses: Vec<String>,
}

impl SolverPanel {
    pub fn solve(&mut self, cx: &mut EditorContext<'_>, routine: &str, targets: &[(Target, f32)]) {
        let Some(routine) = cx.scenario().feel.routine(routine) else {
            return;
        };
        if std::mem::replace(&mut self.earlier_routine, routine.name) != routine.name {
            self.earlier_targets.clear();
        }
        let budget = if cx.is_dragging() {
            DRAG_BUDGET
        } else {
            TYPED_BUDGET
        };
        let request = SolveRequest {
            routine,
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

    /// The figures that a drag has changed are highlighted.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditorContext<'_>,
        routine: &str,
        figures: Result<Vec<Figure>, Unmeasurable>,
    ) {
        const HELP: &str = "Type or drag a figure, or drag the top or the end of the curve, \
                            and the parameters follow.";
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        ui.horizontal(|ui| {
            ui.add_space(12.0);
            ui.label(theme::title("Type to ask", 11.5))
                .on_hover_text(HELP);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.lock_menu(ui, &cx.scenario().feel, routine);
            });
        });
        let figures = match figures {
            Ok(figures) => figures,
            Err(why) => {
                ui.colored_label(AMBER, why.to_string());
                return;
            }
        };
        if !ui.input(|input| input.pointer.any_down()) {
            self.before_drag = figures.iter().map(|figure| figure.value).collect();
        }
        for (index, figure) in figures.iter().enumerate() {
            let has_changed = self.before_drag.get(index) != Some(&figure.value);
            if let Some(wanted) = figure.show(ui, has_changed)
                && let Some((routine, target)) = figure.solves
            {
                self.solve(cx, routine, &[(target, wanted)]);
            }
        }
    }

    fn lock_menu(&mut self, ui: &mut Ui, feel: &Feel, routine: &str) {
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
                for key in feel
                    .routine(routine)
                    .iter()
                    .flat_map(|routine| &routine.solver_keys)
                {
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

impl Figure {
    /// Returns what was typed or dragged into it.
    fn show(&self, ui: &mut Ui, is_highlighted: bool) -> Option<f32> {
        let Self {
            name, unit, value, ..
        } = *self;
        let text = if value.is_finite() {
            format!("{value:.2}")
        } else {
            "never".to_owned()
        };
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
        response.on_hover_text("Measured by performing the move on level ground");

        let cell = rect
            .with_min_x(rect.right() - 84.0)
            .with_max_x(rect.right() - 26.0);
        let font = theme::strong_font(13.5);
        let color = if is_highlighted { ACCENT } else { BRIGHT };
        if self.solves.is_none() || !value.is_finite() {
            ui.painter()
                .text(cell.center(), Align2::CENTER_CENTER, text, font, color);
            return None;
        }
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
        Some(wanted as f32)
    }
}
