//! The pinned feels, and the parameters in which they differ.

use super::parameters::group_name;
use crate::editor::action::Action;
use crate::editor::command::Command;
use crate::editor::context::EditorContext;
use crate::editor::pins::PIN_LABELS;
use crate::ui::{buttons, fields, theme};
use apsis_params::{Value, diff, why_unused};
use egui::{Align2, Button, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, cx: &EditorContext<'_>) {
    let has_pins = cx.env.pins.count() > 0;
    buttons::heading(ui, "Compare", |ui| {
        if has_pins {
            if buttons::icon_button(ui, Icon::X, "Unpin both").clicked() {
                cx.send(Command::UnpinFeels);
            }
            cx.action_button(ui, Action::SwapFeels);
        }
    });
    ui.columns(PIN_LABELS.len(), |columns| {
        for (index, ui) in columns.iter_mut().enumerate() {
            pin_button(ui, cx, index);
        }
    });
    if has_pins {
        difference_table(ui, cx);
    }
}

fn pin_button(ui: &mut Ui, cx: &EditorContext<'_>, index: usize) {
    let pins = cx.env.pins;
    let (name, color) = PIN_LABELS[index];
    let color = if pins.feel(index).is_some() {
        color
    } else {
        theme::WEAK
    };
    let label = format!("Pin {name}");
    let is_in_use = pins.index_of(&cx.scenario().feel) == Some(index);
    let button =
        Button::new((theme::icon(Icon::Pin).color(color), label.as_str())).selected(is_in_use);
    let response = ui
        .add_sized([ui.available_width(), 24.0], button)
        .accessible_name(&label);
    if response
        .on_hover_text("Keeps the feel as it now is. The B key swaps between A and B.")
        .clicked()
    {
        cx.send(Command::PinFeel(index));
    }
}

/// The document's feel stands in for a pin that is empty.
fn difference_table(ui: &mut Ui, cx: &EditorContext<'_>) {
    let feel = |index| cx.env.pins.feel(index).unwrap_or(&cx.scenario().feel);
    let [(_, color_a), (_, color_b)] = PIN_LABELS;
    let font = theme::font(11.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for difference in diff(feel(0), feel(1)).values {
        let spec = difference.spec;
        // A move that only one of them has is one line, and not one for each of its values.
        let is_used = |index| why_unused(feel(index), &difference.key).is_none();
        let is_switch = spec.key == "enabled";
        if !is_switch && group_name(&difference.key).is_some() && !(is_used(0) && is_used(1)) {
            continue;
        }
        let label = match group_name(&difference.key) {
            Some(group) if is_switch => group.to_owned(),
            Some(group) if !spec.label.starts_with(group) => {
                format!("{group}: {}", spec.label.to_lowercase())
            }
            _ if difference.key.starts_with("camera.") => {
                format!("Camera: {}", spec.label.to_lowercase())
            }
            _ => spec.label.to_owned(),
        };
        let in_a = value_text(&difference.from);
        let in_b = value_text(&difference.to);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        buttons::fitted_text(
            ui,
            rect.with_max_x(rect.right() - 76.0),
            &label,
            font.clone(),
            theme::TEXT,
        );
        let right = rect.right_center();
        ui.painter().text(
            right - vec2(40.0, 0.0),
            Align2::RIGHT_CENTER,
            &in_a,
            font.clone(),
            color_a,
        );
        ui.painter()
            .text(right, Align2::RIGHT_CENTER, &in_b, font.clone(), color_b);
        let summary = format!("{label}: A {in_a}, B {in_b} {}", spec.unit);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &summary));
        response.on_hover_text(summary);
    }
}

fn value_text(value: &Value) -> String {
    match value {
        Value::Number(number) => fields::format_number(f64::from(*number)),
        Value::Switch(on) => if *on { "on" } else { "off" }.to_owned(),
        other => other.to_string(),
    }
}
