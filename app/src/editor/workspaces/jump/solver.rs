//! Asking for a feel: the measured figures, which can be typed over, and what the solver may change.

use crate::editor::context::EditorContext;
use crate::ui::theme::{self, ACCENT, BRIGHT, WEAK};
use crate::ui::{buttons, fields};
use apsis_lab::{Figures, NeverLands, SOLVER_KEYS, Target, Wish};
use apsis_params::find;
use apsis_sim::Feel;
use egui::{Align2, Sense, Ui, vec2};
use lucide_icons::Icon;
use std::collections::{BTreeMap, BTreeSet};

/// The ticks that the solver may simulate within a frame: during a drag, and for a typed figure.
const EFFORT: [u32; 2] = [25_000, 250_000];

type Figure = fn(&Figures) -> f32;

#[derive(Default)]
pub struct SolverPanel {
    locked: BTreeSet<String>,
    /// The figures asked for so far, which stand until the feel is changed some other way.
    asked: BTreeMap<Target, f32>,
    answered: Option<Feel>,
    misses: Vec<String>,
}

impl SolverPanel {
    pub fn ask(&mut self, cx: &mut EditorContext<'_>, targets: &[(Target, f32)]) {
        let feel = cx.scenario().feel.clone();
        let effort = EFFORT[usize::from(cx.egui.dragged_id().is_none())];
        let wish = Wish {
            targets: targets.to_vec(),
            locked: self.locked.clone(),
            standing: self.asked.clone(),
        };
        let answer = wish.solve(&feel, effort);
        cx.document.edit("Ask for a feel", |scenario| {
            scenario.feel = answer.feel.clone();
        });
        self.answered = Some(answer.feel);
        self.misses = answer.misses;
        self.asked = answer.standing;
    }

    pub fn follow(&mut self, feel: &Feel) {
        if self.answered.take_if(|answered| answered != feel).is_some() {
            (self.asked, self.misses) = Default::default();
        }
    }

    pub fn banner(&mut self, ui: &mut Ui) {
        let Some(miss) = self.misses.first().cloned() else {
            return;
        };
        buttons::banner(ui, |ui| {
            ui.label(theme::icon(Icon::TriangleAlert).color(theme::AMBER));
            let locks = if self.locked.is_empty() {
                "The"
            } else {
                "With these locks, the"
            };
            ui.label(theme::title(
                format!("{locks} {}", miss.replace('_', " ")),
                12.0,
            ));
            if buttons::icon_button(ui, Icon::X, "Close this notice").clicked() {
                self.misses.clear();
            }
        });
    }

    /// `before` are the figures as the drag in progress began.
    pub fn figures(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditorContext<'_>,
        now: Result<Figures, NeverLands>,
        before: Option<Figures>,
    ) {
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        ui.horizontal(|ui| {
            ui.add_space(12.0);
            ui.label(theme::title("Type to ask", 11.5)).on_hover_text(
                "Type or drag a figure, or drag the top or the end of the curve, and the parameters follow.",
            );
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.locks(ui, &cx.scenario().feel);
            });
        });
        let now = match now {
            Ok(now) => now,
            Err(why) => return drop(ui.colored_label(theme::AMBER, why.to_string())),
        };
        let rows: [(&str, &str, Option<Target>, Figure); 6] = [
            ("Height", "m", Some(Target::Height), |figures| {
                figures.height
            }),
            ("Rise", "s", Some(Target::RiseTime), |figures| {
                figures.rise_time
            }),
            ("Fall", "s", Some(Target::FallTime), |figures| {
                figures.fall_time
            }),
            ("Distance", "m", Some(Target::Distance), |figures| {
                figures.distance
            }),
            ("Air time", "s", None, |figures| figures.air_time),
            ("Landing", "m/s", None, |figures| figures.landing_speed),
        ];
        for (name, unit, target, of) in rows {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
            let color = if before.as_ref().is_some_and(|before| of(before) != of(&now)) {
                ACCENT
            } else {
                BRIGHT
            };
            let value = format!("{:.2}", of(&now));
            let cell = rect
                .with_min_x(rect.right() - 84.0)
                .with_max_x(rect.right() - 26.0);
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
                egui::WidgetInfo::labeled(
                    egui::Role::Label,
                    true,
                    format!("Measured {name}: {value} {unit}"),
                )
            });
            response
                .on_hover_text("Measured by running a held jump on level ground, at full speed");
            let Some(target) = target else {
                ui.painter().text(
                    cell.center(),
                    Align2::CENTER_CENTER,
                    value,
                    theme::strong_font(13.5),
                    color,
                );
                continue;
            };
            let mut cell = ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(cell));
            cell.style_mut().override_font_id = Some(theme::strong_font(13.5));
            cell.visuals_mut().override_text_color = Some(color);
            let (limits, speed) = if unit == "s" {
                (0.02..=60.0, 0.004)
            } else {
                (0.01..=10_000.0, 0.02)
            };
            let shown = value.parse().unwrap_or(0.0);
            if let Some(wanted) = fields::number(
                &mut cell,
                &format!("Wanted {name}"),
                shown,
                limits,
                speed,
                58.0,
            ) {
                self.ask(cx, &[(target, wanted as f32)]);
            }
        }
    }

    fn locks(&mut self, ui: &mut Ui, feel: &Feel) {
        let icon = if self.locked.is_empty() {
            Icon::LockOpen
        } else {
            Icon::Lock
        };
        let button = buttons::icon_toggle(ui, icon, "Lock parameters", !self.locked.is_empty());
        egui::Popup::menu(&button)
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                ui.label(theme::note("The solver leaves these alone"));
                let mut feel = feel.clone();
                for key in SOLVER_KEYS {
                    let label = find(&mut feel, key).map_or(key, |field| field.spec.label);
                    let mut locked = self.locked.remove(key);
                    buttons::option(
                        ui,
                        &format!("Lock {}", label.to_lowercase()),
                        key,
                        &mut locked,
                    );
                    self.locked.extend(locked.then(|| key.to_owned()));
                }
            });
    }
}
