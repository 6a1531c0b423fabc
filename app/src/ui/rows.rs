//! The rows of a parameter panel: a reset mark, a label with its tooltip, a widget and a unit.

use super::buttons::{fitted_text, switch};
use super::theme::{self, ACCENT, BRIGHT, ROW_HEIGHT, TEXT, WEAK};
use super::{fields, slider};
use apsis_params::{Place, Slot, Spec, Value};
use egui::{Align2, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use std::ops::RangeInclusive;

const RESET_WIDTH: f32 = 14.0;
const LABEL_WIDTH: f32 = 100.0;
const VALUE_WIDTH: f32 = 52.0;
const UNIT_WIDTH: f32 = 28.0;
const GAP: f32 = 4.0;
/// What one point of dragging adds to a whole number.
pub const COUNT_DRAG_SPEED: f64 = 0.1;

/// A row with any widget, which is told how wide it may be.
pub fn labelled<R>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    widget: impl FnOnce(&mut Ui, f32) -> R,
) -> R {
    let row = ui.horizontal(|ui| {
        row_start(ui, label, help, None);
        widget(ui, widget_width(ui))
    });
    row.inner
}

/// A row with a drop-down list. Returns the index chosen, if that has changed.
pub fn dropdown(
    ui: &mut Ui,
    label: &str,
    help: &str,
    options: &[impl AsRef<str>],
    chosen: usize,
) -> Option<usize> {
    labelled(ui, label, help, |ui, width| {
        fields::choice(ui, label, options, chosen, width)
    })
}

/// A row whose button, called `name`, shows a file. Returns whether the user asked to choose another.
pub fn file(ui: &mut Ui, name: &str, help: &str, path: &str) -> bool {
    let file_name = std::path::Path::new(path)
        .file_name()
        .map(|name| name.to_string_lossy());
    labelled(ui, "File", help, |ui, width| {
        let label = egui::AtomExt::atom_shrink(file_name.as_deref().unwrap_or("Choose…"), true);
        let button = egui::Button::new((theme::icon(Icon::FolderOpen), label, egui::Atom::grow()));
        ui.add_sized([width, ROW_HEIGHT], button.truncate())
            .accessible_name(name)
            .on_hover_text(if path.is_empty() { help } else { path })
            .clicked()
    })
}

/// A row that offers to go back to an `original` value, if one is given. Returns the new value.
pub fn resettable(
    ui: &mut Ui,
    label: &str,
    help: &str,
    original: Option<Value>,
    widget: impl FnOnce(&mut Ui, f32) -> Option<Value>,
) -> Option<Value> {
    let row = ui.horizontal(|ui| {
        let is_reset = row_start(ui, label, help, original.as_ref());
        let edited = widget(ui, widget_width(ui));
        if is_reset {
            edited.or(original)
        } else {
            edited
        }
    });
    row.inner
}

/// A row for a number that is no part of the document. Returns whether it was changed.
pub fn setting(ui: &mut Ui, spec: &Spec, number: &mut f32) -> bool {
    let shown = Value::Number(*number);
    let row = ui.push_id(spec.key, |ui| {
        labelled(ui, spec.label, spec.help, |ui, width| {
            value_editor(ui, spec, &shown, &[], &[], width)
        })
    });
    let Some(value) = row.inner else { return false };
    Slot::Number(number).set(value);
    true
}

fn widget_width(ui: &Ui) -> f32 {
    (ui.available_width() - UNIT_WIDTH - GAP).max(VALUE_WIDTH + 20.0)
}

/// The reset mark and the label. Returns whether the mark was clicked.
fn row_start(ui: &mut Ui, label: &str, help: &str, original: Option<&Value>) -> bool {
    ui.spacing_mut().item_spacing.x = GAP;
    let sense = if original.is_some() {
        Sense::click()
    } else {
        Sense::hover()
    };
    let (rect, reset) = ui.allocate_exact_size(vec2(RESET_WIDTH, ROW_HEIGHT), sense);
    let is_reset = reset.clicked();
    if let Some(original) = original {
        let color = if reset.hovered() { BRIGHT } else { ACCENT };
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            Icon::RotateCcw.unicode(),
            theme::icon_font(11.0),
            color,
        );
        reset.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Reset {label}")));
        reset.on_hover_text(format!(
            "Changed from the preset. Click to go back to {original}."
        ));
    }
    let (rect, name) = ui.allocate_exact_size(vec2(LABEL_WIDTH, ROW_HEIGHT), Sense::hover());
    let color = if original.is_some() || name.hovered() {
        BRIGHT
    } else {
        TEXT
    };
    fitted_text(ui, rect, label, theme::font(12.5), color);
    name.on_hover_text(help);
    is_reset
}

/// The widget that suits a value, and its unit. Returns the new value, if it was changed.
///
/// `options` are those of a choice, and `hatched` are ranges to mark on a slider.
pub fn value_editor(
    ui: &mut Ui,
    spec: &Spec,
    value: &Value,
    options: &[&'static str],
    hatched: &[RangeInclusive<f64>],
    width: f32,
) -> Option<Value> {
    let speed = (spec.slider_range().end() - spec.slider_range().start()) / 1000.0;
    let edited = match value {
        Value::Number(number) => {
            slider_and_field(ui, spec, f64::from(*number), speed, hatched, width)
                .map(|number| Value::Number(number as f32))
        }
        Value::Count(count) => slider_and_field(
            ui,
            spec,
            f64::from(*count),
            COUNT_DRAG_SPEED,
            hatched,
            width,
        )
        .map(|count| Value::Count(count.round() as u32)),
        Value::Vector(vector) => {
            let mut edited = *vector;
            let width = (width - 2.0 * GAP) / 3.0;
            for (axis, name) in ["X", "Y", "Z"].into_iter().enumerate() {
                let name = format!("{} {name}", spec.label);
                let typed = fields::number(
                    ui,
                    &name,
                    f64::from(vector[axis]),
                    spec.unit,
                    spec.limits.clone(),
                    speed.min(0.5),
                    width,
                );
                if let Some(number) = typed {
                    edited[axis] = number as f32;
                }
            }
            Some(Value::Vector(edited))
        }
        Value::Place(place) => Some(Value::Place(place_fields(ui, *place, width))),
        Value::Places(places) => {
            let count = egui::Label::new(theme::note(places.len().to_string()));
            ui.add_sized([width, ROW_HEIGHT], count);
            None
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
    let (rect, _) = ui.allocate_exact_size(vec2(UNIT_WIDTH, ROW_HEIGHT), Sense::hover());
    ui.painter().text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        spec.unit,
        theme::font(11.0),
        WEAK,
    );
    edited.filter(|edited| edited != value)
}

fn place_fields(ui: &mut Ui, place: Place, width: f32) -> Place {
    let width = (width - GAP) / 2.0;
    let mut field = |name: &str, degrees: f32, limit: f32| {
        let limits = f64::from(-limit)..=f64::from(limit);
        fields::number(ui, name, degrees.into(), "°", limits, 0.2, width)
            .map_or(degrees, |typed| typed as f32)
    };
    Place::new(
        field("Latitude", place.latitude, Place::MAX_LATITUDE),
        field("Longitude", place.longitude, Place::MAX_LONGITUDE),
    )
}

fn slider_and_field(
    ui: &mut Ui,
    spec: &Spec,
    value: f64,
    speed: f64,
    hatched: &[RangeInclusive<f64>],
    width: f32,
) -> Option<f64> {
    let slid = slider::slider(ui, spec, value, width - VALUE_WIDTH - GAP, hatched);
    let name = format!("{} value", spec.label);
    let typed = fields::number(
        ui,
        &name,
        slid.unwrap_or(value),
        spec.unit,
        spec.limits.clone(),
        speed,
        VALUE_WIDTH,
    );
    typed.or(slid)
}
