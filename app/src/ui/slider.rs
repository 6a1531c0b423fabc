//! A slider that writes only when it is moved, and can hatch the ranges where it does nothing.

use super::fine_drag::{self, FINE_RATE, Handle};
use super::theme::{ACCENT, BACKDROP, BRIGHT, HOVERED, ROW_HEIGHT, WEAK};
use apsis_params::Spec;
use egui::{Key, Rangef, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use std::ops::RangeInclusive;

/// The share of the slider's length that an arrow key moves it by.
const KEY_STEP: f64 = 0.02;
/// The share of the slider's length that a value is rounded to: about half a pixel.
const RESOLUTION: f64 = 0.005;
/// The radius of the handle while it is in use, in points.
const HANDLE_RADIUS: f32 = 6.0;

/// The value at a position from 0 to 1, rounded to about what `resolution` of the length is worth there.
fn rounded_value_at(spec: &Spec, position: f64, resolution: f64) -> f64 {
    let worth = spec.value_at(position + resolution) - spec.value_at(position);
    let step = 10.0_f64.powf(worth.log10().floor());
    (spec.value_at(position) / step).round() * step
}

/// How far the value was past an end of the slider when a fine drag began, which that drag keeps.
fn kept_excess(response: &Response, spec: &Spec, value: f64) -> f64 {
    let id = response.id.with("excess");
    let is_held = response.is_pointer_button_down_on();
    let stored = response.ctx.data_mut(|data| data.remove_temp::<f64>(id));
    let (low, high) = spec.slider_range().into_inner();
    let excess = match stored {
        Some(excess) => excess,
        None if fine_drag::is_fine(response) => value - value.clamp(low, high),
        None => 0.0,
    };
    if is_held {
        response.ctx.data_mut(|data| data.insert_temp(id, excess));
    }
    excess
}

/// The value that the pointer or the arrow keys have moved it to.
fn moved_value(
    ui: &Ui,
    response: &Response,
    spec: &Spec,
    value: f64,
    track: Rangef,
) -> Option<f64> {
    let rate = if fine_drag::is_fine(response) {
        f64::from(FINE_RATE)
    } else {
        1.0
    };
    let center = pos2(
        egui::lerp(track, spec.position_of(value) as f32),
        response.rect.center().y,
    );
    let handle = Handle {
        center,
        grip: Rect::from_center_size(center, vec2(2.0 * HANDLE_RADIUS, ROW_HEIGHT)),
        bounds: Rect::from_x_y_ranges(track, Rangef::point(center.y)),
    };
    let mut position = fine_drag::follow(response, &handle)
        .map(|to| f64::from(egui::remap_clamp(to.x, track, 0.0..=1.0)));
    if response.has_focus() {
        let filter = egui::EventFilter {
            horizontal_arrows: true,
            ..Default::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let steps = ui.input(|input| {
            input.num_presses(Key::ArrowRight) as f64 - input.num_presses(Key::ArrowLeft) as f64
        });
        if position.is_none() && steps != 0.0 {
            position = Some((spec.position_of(value) + steps * KEY_STEP * rate).clamp(0.0, 1.0));
        }
    }
    let excess = kept_excess(response, spec, value);
    let moved = rounded_value_at(spec, position?, RESOLUTION * rate) + excess;
    Some(moved.clamp(*spec.limits.start(), *spec.limits.end()))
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
    let moved = moved_value(ui, &response, spec, value, track);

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
        if active { HANDLE_RADIUS } else { 5.0 },
        BRIGHT,
    );
    response.widget_info(|| WidgetInfo {
        value: Some(value),
        ..WidgetInfo::labeled(Role::Slider, ui.is_enabled(), spec.label)
    });
    response.on_hover_text(fine_drag::HELP);
    moved
}
