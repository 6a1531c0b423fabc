//! Rows made from parameters' declarations: a name, a widget, a unit, a tooltip and a reset.

use super::buttons::{fitted_text, switch};
use super::theme::{self, ACCENT, BRIGHT, ROW_HEIGHT, TEXT, WEAK};
use super::{fields, slider};
use crate::document::{Document, Readings};
use apsis_params::{Slot, Spec, Value, find, why_unused};
use egui::{Align2, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MARK_WIDTH: f32 = 14.0;
const LABEL_WIDTH: f32 = 100.0;
const VALUE_WIDTH: f32 = 52.0;
const UNIT_WIDTH: f32 = 28.0;
const GAP: f32 = 4.0;

/// By dotted key, the values at which a parameter changes nothing.
pub type DeadRanges = BTreeMap<String, apsis_lab::Dead>;

/// Shows the document's parameters by their dotted keys, and edits it.
pub struct Rows<'a> {
    pub document: &'a mut Document,
    pub dead: Option<&'a DeadRanges>,
    readings: Readings,
}

impl<'a> Rows<'a> {
    pub fn new(document: &'a mut Document) -> Self {
        Self {
            readings: document.readings(),
            document,
            dead: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, prefix: &str, keys: &[&str]) {
        for key in keys {
            self.row(ui, &apsis_params::join(prefix, key));
        }
    }

    /// Every single value of a table, in the order declared, but for those named.
    pub fn table(&mut self, ui: &mut Ui, key: &str, except: &[&str]) {
        let table = match find(&mut self.readings.now, key).map(|field| field.slot) {
            Some(Slot::Table(table)) => Some(table),
            Some(Slot::Optional(optional)) => optional.table(),
            _ => None,
        };
        let Some(table) = table else { return };
        let keys: Vec<_> = table
            .fields()
            .iter()
            .map(|field| field.spec.key)
            .filter(|key| !except.contains(key))
            .collect();
        self.show(ui, key, &keys);
    }

    /// A number alone, for a table's cell.
    pub fn cell(&mut self, ui: &mut Ui, key: &str, width: f32) {
        if let Some(why) = why_unused(&mut self.readings.now, key) {
            ui.add_sized([width, ROW_HEIGHT], egui::Label::new(theme::note("–")))
                .on_hover_text(format!("Not used: {why}."));
            return;
        }
        let Some(field) = find(&mut self.readings.now, key) else {
            return;
        };
        let spec = field.spec;
        let span = field.spec.slider_range();
        let mut typed = |value: f64, speed: f64| {
            ui.push_id(key, |ui| {
                fields::number(ui, key, value, spec.limits.clone(), speed, width)
            })
            .inner
        };
        let value = match field.slot.get() {
            Some(Value::Number(number)) => {
                typed(number.into(), (span.end() - span.start()) / 500.0)
                    .map(|number| Value::Number(number as f32))
            }
            Some(Value::Count(count)) => {
                typed(count.into(), 0.1).map(|count| Value::Count(count.round() as u32))
            }
            _ => None,
        };
        if let Some(value) = value {
            self.set(spec, key, value);
        }
    }

    /// A row for a name, which is picked from those that there are.
    pub fn pick<'n>(&mut self, ui: &mut Ui, key: &str, names: impl Iterator<Item = &'n String>) {
        let Some((spec, Slot::Text(name))) =
            find(&mut self.readings.now, key).map(|field| (field.spec, field.slot))
        else {
            return;
        };
        let mut names: Vec<_> = ["none"]
            .into_iter()
            .chain(names.map(String::as_str))
            .collect();
        let chosen = if name.is_empty() {
            0
        } else {
            names
                .iter()
                .rposition(|own| own == name)
                .unwrap_or(names.len())
        };
        names.extend((chosen == names.len()).then_some(name.as_str()));
        let picked = ui
            .push_id(key, |ui| {
                labelled(ui, spec.label, spec.help, |ui, width| {
                    fields::choice(ui, spec.label, &names, chosen, width)
                })
            })
            .inner;
        if let Some(name) = picked.map(|index| {
            if index == 0 {
                String::new()
            } else {
                names[index].to_owned()
            }
        }) {
            self.set(spec, key, Value::Text(name));
        }
    }

    fn set(&mut self, spec: &Spec, key: &str, value: Value) {
        self.document.edit(spec.label, |scenario| {
            if let Some(mut field) = find(scenario, key) {
                field.slot.set(value.clone());
            }
        });
    }

    /// A parameter that would do nothing has no row.
    pub fn row(&mut self, ui: &mut Ui, key: &str) {
        if why_unused(&mut self.readings.now, key).is_some() {
            return;
        }
        let Some(field) = find(&mut self.readings.now, key) else {
            return;
        };
        let (spec, Some(value)) = (field.spec, field.slot.get()) else {
            return;
        };
        let options = if let Slot::Choice(choice) = field.slot {
            choice.options()
        } else {
            &[]
        };
        // A name may have followed a rename, and its old one would refer to nothing.
        let original = self
            .readings
            .original(key)
            .filter(|original| *original != value && !matches!(value, Value::Text(_)));
        let dead = self.dead.and_then(|dead| dead.get(key));

        let edited = ui.push_id(key, |ui| {
            let mut help = format!("{}\n\n{key}", spec.help);
            if matches!(value, Value::Number(_) | Value::Count(_) | Value::Vector(_)) {
                help += &format!("  ·  {}", spec.limits_text());
            }
            if let Some(dead) = dead {
                help += &format!(
                    "\nWhere the slider is hatched, moving it does not change {}.",
                    dead.unchanged
                );
            }
            let dead = dead.map_or(&[][..], |dead| &dead.ranges);
            let (reset, changed) = line(ui, spec.label, &help, original.as_ref(), |ui, width| {
                widget(ui, spec, &value, options, dead, width)
            });
            changed.or(original.filter(|_| reset))
        });
        if let Some(value) = edited.inner {
            self.set(spec, key, value);
        }
    }
}

/// A row with a widget of the caller's own, which is told how wide it may be.
pub fn labelled<R>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    widget: impl FnOnce(&mut Ui, f32) -> R,
) -> R {
    line(ui, label, help, None, widget).1
}

/// A row for a number that is no part of the document. Returns whether it was changed.
pub fn setting(ui: &mut Ui, spec: &Spec, number: &mut f32) -> bool {
    let shown = Value::Number(*number);
    let changed = ui
        .push_id(spec.key, |ui| {
            labelled(ui, spec.label, spec.help, |ui, width| {
                widget(ui, spec, &shown, &[], &[], width)
            })
        })
        .inner;
    if let Some(value) = changed.clone() {
        Slot::Number(number).set(value);
    }
    changed.is_some()
}

/// Returns whether the reset was clicked, and what the widget returned.
fn line<R>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    original: Option<&Value>,
    widget: impl FnOnce(&mut Ui, f32) -> R,
) -> (bool, R) {
    let laid = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let (rect, mut mark) = ui.allocate_exact_size(
            vec2(MARK_WIDTH, ROW_HEIGHT),
            if original.is_some() {
                Sense::click()
            } else {
                Sense::hover()
            },
        );
        if let Some(original) = original {
            let color = if mark.hovered() { BRIGHT } else { ACCENT };
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                Icon::RotateCcw.unicode(),
                theme::icon_font(11.0),
                color,
            );
            mark.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Reset {label}")));
            mark = mark.on_hover_text(format!(
                "Changed from the preset. Click to go back to {original}."
            ));
        }
        let (rect, name) = ui.allocate_exact_size(vec2(LABEL_WIDTH, ROW_HEIGHT), Sense::hover());
        fitted_text(
            ui,
            rect,
            label,
            theme::font(12.5),
            if original.is_some() || name.hovered() {
                BRIGHT
            } else {
                TEXT
            },
        );
        name.on_hover_text(help);
        (
            mark.clicked(),
            widget(
                ui,
                (ui.available_width() - UNIT_WIDTH - GAP).max(VALUE_WIDTH + 20.0),
            ),
        )
    });
    laid.inner
}

pub fn unit(ui: &mut Ui, unit: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(UNIT_WIDTH, ROW_HEIGHT), Sense::hover());
    ui.painter().text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        unit,
        theme::font(11.0),
        WEAK,
    );
}

fn widget(
    ui: &mut Ui,
    spec: &Spec,
    value: &Value,
    options: &[&'static str],
    dead: &[RangeInclusive<f64>],
    width: f32,
) -> Option<Value> {
    let speed = (spec.slider_range().end() - spec.slider_range().start()) / 1000.0;
    let scalar = |ui: &mut Ui, value: f64, speed: f64| {
        let (_, slid) = slider::slider(ui, spec, value, width - VALUE_WIDTH - GAP, dead);
        let typed = fields::number(
            ui,
            &format!("{} value", spec.label),
            slid.unwrap_or(value),
            spec.limits.clone(),
            speed,
            VALUE_WIDTH,
        );
        typed.or(slid)
    };
    let changed = match value {
        Value::Number(number) => {
            scalar(ui, f64::from(*number), speed).map(|number| Value::Number(number as f32))
        }
        Value::Count(count) => {
            scalar(ui, f64::from(*count), 0.1).map(|count| Value::Count(count.round() as u32))
        }
        Value::Vector(vector) => {
            let mut edited = *vector;
            for (axis, name) in ["X", "Y", "Z"].into_iter().enumerate() {
                let name = format!("{} {name}", spec.label);
                let width = (width - 2.0 * GAP) / 3.0;
                let typed = fields::number(
                    ui,
                    &name,
                    f64::from(vector[axis]),
                    spec.limits.clone(),
                    speed.min(0.5),
                    width,
                );
                edited[axis] = typed.map_or(vector[axis], |number| number as f32);
            }
            Some(Value::Vector(edited))
        }
        Value::Switch(on) => switch(ui, spec.label, *on)
            .clicked()
            .then_some(Value::Switch(!on)),
        Value::Color(color) => fields::color(ui, spec.label, *color, width).map(Value::Color),
        Value::Text(text) => fields::text(ui, spec.label, text, width).map(Value::Text),
        Value::Choice(word) => {
            let chosen = options
                .iter()
                .position(|option| option == word)
                .unwrap_or(0);
            fields::choice(ui, spec.label, options, chosen, width)
                .map(|index| Value::Choice(options[index]))
        }
    };
    unit(ui, spec.unit);
    changed.filter(|changed| changed != value)
}
