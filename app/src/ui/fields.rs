//! Fields for numbers, text, colours and choices. Each returns a value only when the user has changed it, so showing one never does.

use super::theme::{self, AMBER, RED, ROW_HEIGHT};
use super::{arithmetic, buttons, field_notice, fine_drag};
use apsis_params::Color;
use egui::{
    DragValue, Frame, Id, InnerResponse, Key, Role, Sense, TextEdit, Ui, UiBuilder, WidgetInfo,
    vec2,
};
use lucide_icons::Icon;
use std::cell::Cell;
use std::ops::RangeInclusive;

const NUMBER_HELP: &str = "Click to type a number or a sum, such as 28 * 1.5.";

/// Four or five figures, with no trailing zeros.
pub fn format_number(value: f64) -> String {
    let decimals = if value == 0.0 {
        0.0
    } else {
        (3.0 - value.abs().log10().floor()).clamp(0.0, 6.0)
    };
    let text = format!("{:.*}", decimals as usize, value + 0.0);
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// `speed` is what a point of dragging is worth.
pub fn number(
    ui: &mut Ui,
    name: &str,
    value: f64,
    unit: &str,
    limits: RangeInclusive<f64>,
    speed: f64,
    width: f32,
) -> Option<f64> {
    let mut edited = value;
    let entry = Cell::new(None);
    let field = DragValue::new(&mut edited)
        .range(limits.clone())
        .speed(speed)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(|value, _| format_number(value))
        // Text that was only looked at must not round the value to what was shown.
        .custom_parser(|text| {
            if text == format_number(value) {
                return Some(value);
            }
            let result = arithmetic::evaluate(text, unit);
            entry.set(Some(result.clone()));
            result.ok()
        });
    let response = ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 3.0;
        ui.spacing_mut().interact_size.x = width;
        ui.add_sized([width, ROW_HEIGHT], field.clip_text(true))
    });
    let response = response.inner.accessible_name(name);
    match entry.take() {
        Some(Err(cause)) => {
            let text = format!("{cause}.\nThe value stays {}.", format_number(value));
            field_notice::raise(&response, text, RED);
        }
        Some(Ok(typed)) if !limits.contains(&typed) => {
            let bound = if typed > edited { "most" } else { "least" };
            let text = format!("The {bound} that this can be is {}.", format_number(edited));
            field_notice::raise(&response, text, AMBER);
        }
        _ => {}
    }
    let is_changed = response.changed();
    if !field_notice::show(&response) && !response.has_focus() {
        response.on_hover_ui(|ui| {
            ui.label(NUMBER_HELP);
            ui.label(fine_drag::HELP);
        });
    }
    (is_changed && edited != value).then_some(edited)
}

/// Applied when the field is left, unless by Escape.
pub fn text(ui: &mut Ui, name: &str, value: &str, width: f32) -> Option<String> {
    text_field(ui, name, value, width).inner
}

fn text_field(ui: &mut Ui, name: &str, value: &str, width: f32) -> InnerResponse<Option<String>> {
    let id = ui.make_persistent_id(name);
    let draft: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = draft.clone().unwrap_or_else(|| value.to_owned());
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .background_color(theme::RAISED)
        .align(egui::Align2::LEFT_CENTER);
    let response = ui
        .add_sized([width, ROW_HEIGHT], field)
        .accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return InnerResponse::new(None, response);
    }
    let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    let is_applied = draft.is_some() && text != value && !is_cancelled;
    InnerResponse::new(is_applied.then_some(text), response)
}

fn hex_field(ui: &mut Ui, name: &str, value: Color) -> Option<Color> {
    let field = text_field(ui, &format!("{name} hex"), &value.to_string(), 72.0);
    let typed = field.inner.as_deref().and_then(Color::parse);
    if field.inner.is_some() && typed.is_none() {
        let text = format!("A colour is three or six hex digits.\nIt stays {value}.");
        field_notice::raise(&field.response, text, RED);
    }
    field_notice::show(&field.response);
    typed
}

/// A swatch that opens a picker, and the hex value beside it.
pub fn color(ui: &mut Ui, name: &str, value: Color, width: f32) -> Option<Color> {
    let (rect, response) =
        ui.allocate_exact_size(vec2((width - 78.0).max(20.0), ROW_HEIGHT), Sense::click());
    ui.painter().rect(
        rect.shrink2(vec2(0.0, 2.0)),
        theme::CORNER,
        theme::swatch(value),
        (1.0, theme::HOVERED),
        egui::StrokeKind::Inside,
    );
    response.widget_info(|| WidgetInfo::labeled(Role::ColorWell, true, name));
    let mut picked = theme::swatch(value);
    let popup = egui::Popup::from_toggle_button_response(&response)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let picker = popup.show(|ui| {
        ui.spacing_mut().slider_width = 230.0;
        egui::color_picker::color_picker_color32(ui, &mut picked, egui::color_picker::Alpha::Opaque)
    });
    let picked = match picker {
        Some(picker) if picker.inner => Some(Color([picked.r(), picked.g(), picked.b()])),
        _ => None,
    };
    let typed = hex_field(ui, name, value);
    picked.or(typed).filter(|color| *color != value)
}

/// Returns the index chosen.
pub fn choice(
    ui: &mut Ui,
    name: &str,
    options: &[impl AsRef<str>],
    chosen: usize,
    width: f32,
) -> Option<usize> {
    let mut index = chosen;
    let label = |index: usize| options.get(index).map_or("", AsRef::as_ref).to_owned();
    let combo = egui::ComboBox::from_id_salt(name)
        .width(width)
        .truncate()
        .icon(|ui, rect, visuals, _| {
            let chevron = Icon::ChevronDown.unicode();
            ui.painter().text(
                rect.center(),
                egui::Align2::CENTER_CENTER,
                chevron,
                theme::icon_font(13.0),
                visuals.text_color(),
            );
        });
    ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        combo
            .show_index(ui, &mut index, options.len(), label)
            .accessible_name(name)
    });
    (index != chosen).then_some(index)
}

/// A search box, which Escape clears.
pub fn search(ui: &mut Ui, id: Id, name: &str, query: &mut String) {
    let frame = Frame::new()
        .fill(theme::BACKDROP)
        .corner_radius(theme::CORNER)
        .inner_margin(vec2(8.0, 1.0));
    frame.show(ui, |ui| {
        ui.horizontal(|ui| search_contents(ui, id, name, query))
    });
    ui.add_space(2.0);
}

fn search_contents(ui: &mut Ui, id: Id, name: &str, query: &mut String) {
    ui.label(theme::icon(Icon::Search).color(theme::WEAK));
    let field = TextEdit::singleline(query)
        .id(id)
        .frame(Frame::NONE)
        .align(egui::Align2::LEFT_CENTER)
        .hint_text(name)
        .desired_width(ui.available_width() - 30.0);
    let response = ui.add(field).accessible_name(name);
    let escaped = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
    // The button keeps its place while it is hidden, so that the field does not change width.
    let mut scope = UiBuilder::new();
    if query.is_empty() {
        scope = scope.invisible();
    }
    let clear = ui.scope_builder(scope, |ui| {
        buttons::icon_button(ui, Icon::X, "Clear the search")
    });
    if clear.inner.clicked() || escaped {
        query.clear();
    }
}
