//! The pinned feels, and the parameters in which they differ.

use crate::editor::action::Action;
use crate::editor::command::Command;
use crate::editor::context::EditorContext;
use crate::editor::pins::PIN_LABELS;
use crate::ui::{buttons, fields, theme};
use apsis_params::{Value, diff};
use egui::{Align2, Sense, Ui, vec2};
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    buttons::heading(ui, "Compare", |ui| {
        if cx.env.pins.count() > 0 {
            if buttons::icon_button(ui, Icon::X, "Unpin both").clicked() {
                cx.send(Command::UnpinFeels);
            }
            cx.action_button(ui, Action::SwapFeels);
        }
    });
    let feel = cx.scenario().feel.clone();
    ui.columns(2, |columns| {
        for (index, (ui, (name, color))) in columns.iter_mut().zip(PIN_LABELS).enumerate() {
            let icon = theme::icon(Icon::Pin).color(if cx.env.pins.feel(index).is_some() {
                color
            } else {
                theme::WEAK
            });
            let button = egui::Button::new((icon, format!("Pin {name}")))
                .selected(cx.env.pins.index_of(&feel) == Some(index));
            let response = ui
                .add_sized([ui.available_width(), 24.0], button)
                .accessible_name(format!("Pin {name}"));
            if response
                .on_hover_text("Keeps the feel as it now is. The B key swaps between A and B.")
                .clicked()
            {
                cx.send(Command::PinFeel(index));
            }
        }
    });
    let [a, b] = [0, 1].map(|index| cx.env.pins.feel(index).cloned());
    if a.is_none() && b.is_none() {
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for difference in diff(&a.unwrap_or_else(|| feel.clone()), &b.unwrap_or(feel)).values {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        let texts = [&difference.from, &difference.to].map(|value| match value {
            Value::Number(number) => fields::short(f64::from(*number)),
            other => other.to_string(),
        });
        buttons::fitted_text(
            ui,
            rect.with_max_x(rect.right() - 76.0),
            difference.spec.label,
            theme::font(11.0),
            theme::TEXT,
        );
        for ((text, (_, color)), inset) in texts.iter().zip(PIN_LABELS).zip([40.0, 0.0]) {
            ui.painter().text(
                rect.right_center() - vec2(inset, 0.0),
                Align2::RIGHT_CENTER,
                text,
                theme::font(11.0),
                color,
            );
        }
        let summary = format!(
            "{}: A {}, B {} {}",
            difference.spec.label, texts[0], texts[1], difference.spec.unit
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &summary));
        response.on_hover_text(summary);
    }
}
