//! Plots in the editor's style, with units on their axes and values on hover.

use super::fields::format_number;
use super::theme;
use egui::{Color32, RichText, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, Plot};

/// A plot of a quantity over seconds, which follows its data.
pub fn over_time<'a>(id: &str, unit: &'static str) -> Plot<'a> {
    with_units(id, "s", unit)
}

/// A plot of metres against metres, at one scale both ways.
pub fn to_scale<'a>(id: &str) -> Plot<'a> {
    with_units(id, "m", "m")
        .data_aspect(1.0)
        .x_grid_spacer(|input| round_marks(&input, 2.4))
        .y_grid_spacer(|input| round_marks(&input, 2.4))
}

fn with_units<'a>(id: &str, x_unit: &'static str, unit: &'static str) -> Plot<'a> {
    let with_unit =
        |value: f64, unit: &str| format!("{} {unit}", format_number((value * 1e6).round() / 1e6));
    let axis = |hints: AxisHints<'a>, unit: &'static str| {
        hints.formatter(move |mark, _| format!("{} {unit}", mark_text(mark)))
    };
    Plot::new(id)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_background(false)
        .grid_color(theme::HOVERED)
        .grid_spacing(14.0..=40.0)
        .x_grid_spacer(|input| round_marks(&input, 3.2))
        .y_grid_spacer(|input| round_marks(&input, 1.25))
        .cursor_color(theme::WEAK)
        .custom_x_axes(vec![axis(
            AxisHints::new_x().label_spacing(20.0..=21.0),
            x_unit,
        )])
        .custom_y_axes(vec![axis(
            AxisHints::new_y()
                .min_thickness(52.0)
                .label_spacing(10.0..=11.0),
            unit,
        )])
        .label_formatter(move |hover| match hover {
            HoverPosition::NearDataPoint {
                plot_name,
                position,
                ..
            } => Some(format!(
                "{plot_name}\n{} at {:.2} {x_unit}",
                with_unit(position.y, unit),
                position.x
            )),
            HoverPosition::Elsewhere { position } => Some(format!("{:.2} {x_unit}", position.x)),
        })
}

/// With as many decimals as it takes to tell a mark from the next, however far a plot is zoomed.
fn mark_text(mark: GridMark) -> String {
    // A step of 0.1 has been through an `f32`, and may be a little less.
    let decimals = (-(mark.step_size * 1.001).log10().floor()).clamp(0.0, 6.0);
    let scale = 10.0_f64.powf(decimals);
    ((mark.value * scale).round() / scale + 0.0).to_string()
}

/// A plot's name, and a legend of its colours.
pub fn caption(ui: &mut Ui, name: &str, colors: &[(&str, Color32)]) {
    ui.horizontal(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        legend(ui, name, colors);
    });
}

/// The same, in a row that is already begun.
pub fn legend(ui: &mut Ui, name: &str, colors: &[(&str, Color32)]) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().interact_size.y = 14.0;
    ui.label(theme::title(name, 11.5));
    for (name, color) in colors {
        let (rect, _) = ui.allocate_exact_size(egui::vec2(12.0, 10.0), egui::Sense::hover());
        ui.painter()
            .circle_filled(rect.right_center() - egui::vec2(3.0, 0.0), 3.0, *color);
        ui.label(RichText::new(*name).size(11.0).color(theme::WEAK));
    }
}

/// A column of fixed width at the right of some plots.
pub fn side_panel(id: &'static str, width: f32) -> egui::Panel {
    egui::Panel::right(id)
        .frame(egui::Frame::NONE)
        .resizable(false)
        .show_separator_line(false)
        .exact_size(width)
}

/// Gives the plots that follow small, faint text.
pub fn style(ui: &mut Ui) {
    ui.style_mut()
        .text_styles
        .insert(egui::TextStyle::Body, theme::font(10.5));
    ui.visuals_mut().override_text_color = Some(theme::WEAK);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 14.0;
}

/// Marks at steps of 1, 2 or 5 times a power of ten, at least `spread` of the least spacing apart.
fn round_marks(input: &GridInput, spread: f64) -> Vec<GridMark> {
    let step_size = f64::from(apsis_scene::round_step(
        (input.base_step_size * spread) as f32,
    ));
    let first = (input.bounds.0 / step_size).ceil() as i64;
    let last = (input.bounds.1 / step_size).floor() as i64;
    (first..=last)
        .take(200)
        .map(|index| GridMark {
            value: index as f64 * step_size,
            step_size,
        })
        .collect()
}
