//! A slider that writes only when it is moved, and can hatch the ranges where it does nothing.

use super::theme::{ACCENT, BACKDROP, BRIGHT, HOVERED, ROW_HEIGHT, WEAK};
use apsis_params::Spec;
use egui::{Key, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use std::ops::RangeInclusive;

/// The share of the slider's length that an arrow key moves it by.
const KEY_STEP: f64 = 0.02;

/// The value at a position from 0 to 1, rounded to about what a pixel of the slider is worth there.
fn rounded_value_at(spec: &Spec, position: f64) -> f64 {
    let pixel = spec.value_at(position + 0.005) - spec.value_at(position);
    let step = 10.0_f64.powf(pixel.log10().floor());
    ((spec.value_at(position) / step).round() * step)
        .clamp(*spec.limits.start(), *spec.limits.end())
}

/// Returns the value that it was moved to, if it was.
pub fn slider(
    ui: &mut Ui,
    spec: &Spec,
    value: f64,
    width: f32,
    hatched: &[RangeInclusive<f64>],
) -> Option<f64> {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click_and_drag());
    let track = Rangef::new(
        rect.left() + 6.0,
        (rect.right() - 6.0).max(rect.left() + 7.0),
    );
    let mut position = None;
    if (response.dragged() || response.clicked())
        && let Some(pointer) = response.interact_pointer_pos()
    {
        position = Some(f64::from(egui::remap_clamp(pointer.x, track, 0.0..=1.0)));
    }
    if response.has_focus() {
        ui.memory_mut(|memory| {
            memory.set_focus_lock_filter(
                response.id,
                egui::EventFilter {
                    horizontal_arrows: true,
                    ..Default::default()
                },
            );
        });
        let steps = ui.input(|input| {
            input.num_presses(Key::ArrowRight) as f64 - input.num_presses(Key::ArrowLeft) as f64
        });
        if position.is_none() && steps != 0.0 {
            position = Some((spec.position_of(value) + steps * KEY_STEP).clamp(0.0, 1.0));
        }
    }
    let moved = position.map(|position| rounded_value_at(spec, position));

    let x_of = |value: f64| egui::lerp(track, spec.position_of(value) as f32);
    let band = |from: f32, to: f32| {
        Rect::from_x_y_ranges(
            from.min(to)..=from.max(to),
            Rangef::point(rect.center().y).expand(2.0),
        )
    };
    let painter = ui.painter();
    let x = x_of(moved.unwrap_or(value));
    painter.rect_filled(band(track.min - 2.0, track.max + 2.0), 2, HOVERED);
    let start = if spec.slider_range().contains(&-1e-9) {
        x_of(0.0)
    } else {
        track.min - 2.0
    };
    painter.rect_filled(
        band(start, x),
        2,
        ACCENT.gamma_multiply(if response.hovered() || response.dragged() {
            1.0
        } else {
            0.8
        }),
    );
    for range in hatched {
        let area = band(x_of(*range.start()), x_of(*range.end()) + 2.0).expand2(vec2(0.0, 1.0));
        painter.rect_filled(area, 0, BACKDROP);
        for step in 0..(area.width() / 4.0) as u32 {
            let left = area.left() + 4.0 * step as f32;
            painter.line_segment(
                [pos2(left, area.bottom()), pos2(left + 3.0, area.top())],
                (1.0, WEAK),
            );
        }
    }
    let active = response.hovered() || response.dragged() || response.has_focus();
    painter.circle_filled(
        pos2(x, rect.center().y),
        if active { 6.0 } else { 5.0 },
        BRIGHT,
    );
    response.widget_info(|| WidgetInfo {
        value: Some(value),
        ..WidgetInfo::labeled(Role::Slider, ui.is_enabled(), spec.label)
    });
    moved
}
