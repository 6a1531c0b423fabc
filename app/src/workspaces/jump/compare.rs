//! The pinned feels, and the parameters in which they differ.

use crate::editor::{Command, PINS, Studio};
use crate::widgets::{buttons, fields, theme};
use apsis_params::{Value, differences};
use egui::{Align2, Sense, Ui, vec2};
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    buttons::heading(ui, "Compare", |ui| {
        if studio.pins.feels().iter().any(Option::is_some) {
            if buttons::icon_button(ui, Icon::X, "Unpin both").clicked() {
                studio.pins = Default::default();
            }
            if buttons::icon_button(
                ui,
                Icon::ArrowLeftRight,
                &Command::SwapFeels.tooltip(studio),
            )
            .clicked()
            {
                studio.order(Command::SwapFeels);
            }
        }
    });
    let feel = studio.document.scenario().feel.clone();
    ui.columns(2, |columns| {
        for (index, (ui, (name, color))) in columns.iter_mut().zip(PINS).enumerate() {
            let icon = theme::icon(Icon::Pin).color(if studio.pins.feels()[index].is_some() {
                color
            } else {
                theme::WEAK
            });
            let button = egui::Button::new((icon, format!("Pin {name}")))
                .selected(studio.pins.of(&feel) == Some(index));
            let response = ui
                .add_sized([ui.available_width(), 24.0], button)
                .accessible_name(format!("Pin {name}"));
            if response
                .on_hover_text("Keeps the feel as it now is. The B key swaps between A and B.")
                .clicked()
            {
                studio.order(Command::PinFeel(index));
            }
        }
    });
    let [a, b] = studio.pins.feels().map(|feel| feel.cloned());
    if a.is_none() && b.is_none() {
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for difference in differences(
        &mut a.unwrap_or_else(|| feel.clone()),
        &mut b.unwrap_or(feel),
    ) {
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
        for ((text, (_, color)), inset) in texts.iter().zip(PINS).zip([40.0, 0.0]) {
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
