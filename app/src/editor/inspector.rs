//! Shows the document's parameters by their dotted keys, and edits them.

use crate::document::Document;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{fields, rows};
use apsis_files::Scenario;
use apsis_params::{Spec, Value, find, get, why_unused};
use egui::Ui;
use std::collections::BTreeMap;

/// By dotted key, the values at which a parameter changes nothing.
pub type InertRanges = BTreeMap<String, apsis_lab::InertRange>;

/// A parameter that would do nothing has no row, but for a table's switch, which has to be found.
pub fn has_row(scenario: &Scenario, key: &str) -> bool {
    key.ends_with(".enabled") || why_unused(scenario, key).is_none()
}

pub struct Inspector<'a> {
    pub document: &'a mut Document,
    /// They are hatched on the sliders.
    pub inert_ranges: Option<&'a InertRanges>,
}

impl<'a> Inspector<'a> {
    pub fn new(document: &'a mut Document) -> Self {
        Self {
            document,
            inert_ranges: None,
        }
    }

    /// A row for each of these keys of a table.
    pub fn rows(&mut self, ui: &mut Ui, table: &str, keys: &[&str]) {
        for key in keys {
            self.row(ui, &apsis_params::join(table, key));
        }
    }

    /// A row for every single value of a table, in the order declared, but for those in `except`.
    pub fn table(&mut self, ui: &mut Ui, key: &str, except: &[&str]) {
        let Some(table) = get(self.document.scenario(), key).and_then(|field| field.table()) else {
            return;
        };
        let keys: Vec<_> = table
            .views()
            .iter()
            .map(|field| field.spec.key)
            .filter(|key| !except.contains(key))
            .collect();
        self.rows(ui, key, &keys);
    }

    pub fn row(&mut self, ui: &mut Ui, key: &str) {
        if !has_row(self.document.scenario(), key) {
            return;
        }
        let Some(field) = get(self.document.scenario(), key) else {
            return;
        };
        let spec = field.spec;
        let options = field.options();
        let Some(value) = field.value() else {
            return;
        };
        // Text has no reset: it may be a name that has followed a rename, and its old value would refer to nothing.
        let original = match value {
            Value::Text(_) => None,
            _ => self
                .document
                .original_value(key)
                .filter(|original| *original != value),
        };

        let mut help = format!("{}\n\n{key}", spec.help);
        if matches!(value, Value::Number(_) | Value::Count(_) | Value::Vector(_)) {
            help += &format!("  ·  {}", spec.limits_text());
        }
        let mut hatched: &[_] = &[];
        if let Some(inert) = self.inert_ranges.and_then(|ranges| ranges.get(key)) {
            help += &format!(
                "\nWhere the slider is hatched, moving it does not change {}.",
                inert.unchanged
            );
            hatched = &inert.ranges;
        }

        let row = ui.push_id(key, |ui| {
            rows::resettable(ui, spec.label, &help, original, |ui, width| {
                rows::value_editor(ui, spec, &value, &options, hatched, width)
            })
        });
        if let Some(value) = row.inner {
            self.set(spec, key, value);
        }
    }

    /// A number with no label, for a cell of a table.
    pub fn cell(&mut self, ui: &mut Ui, key: &str, width: f32) {
        if let Some(why) = why_unused(self.document.scenario(), key) {
            ui.add_sized([width, ROW_HEIGHT], egui::Label::new(theme::note("–")))
                .on_hover_text(format!("Not used: {why}."));
            return;
        }
        let Some(field) = get(self.document.scenario(), key) else {
            return;
        };
        let spec = field.spec;
        let mut edit = |value: f64, speed: f64| {
            ui.push_id(key, |ui| {
                fields::number(ui, key, value, spec.unit, spec.limits.clone(), speed, width)
            })
            .inner
        };
        let edited = match field.value() {
            Some(Value::Number(number)) => {
                let range = spec.slider_range();
                let speed = (range.end() - range.start()) / 500.0;
                edit(number.into(), speed).map(|number| Value::Number(number as f32))
            }
            Some(Value::Count(count)) => edit(count.into(), rows::COUNT_DRAG_SPEED)
                .map(|count| Value::Count(count.round() as u32)),
            _ => None,
        };
        if let Some(value) = edited {
            self.set(spec, key, value);
        }
    }

    /// A row for a reference by name, which is picked from `names`.
    pub fn reference<'n>(
        &mut self,
        ui: &mut Ui,
        key: &str,
        names: impl Iterator<Item = &'n String>,
    ) {
        let Some(field) = get(self.document.scenario(), key) else {
            return;
        };
        let spec = field.spec;
        let Some(Value::Text(current)) = field.value() else {
            return;
        };
        let mut options = vec!["none"];
        for name in names {
            options.push(name);
        }
        let chosen = if current.is_empty() {
            0
        } else if let Some(index) = options.iter().rposition(|option| *option == current) {
            index
        } else {
            // A name that refers to nothing is still shown.
            options.push(&current);
            options.len() - 1
        };
        let row = ui.push_id(key, |ui| {
            rows::dropdown(ui, spec.label, spec.help, &options, chosen)
        });
        let name = match row.inner {
            None => return,
            Some(0) => String::new(),
            Some(index) => options[index].to_owned(),
        };
        self.set(spec, key, Value::Text(name));
    }

    fn set(&mut self, spec: &Spec, key: &str, value: Value) {
        self.document.edit(spec.label, |scenario| {
            if let Some(mut field) = find(scenario, key) {
                field.slot.set(value);
            }
        });
    }
}
