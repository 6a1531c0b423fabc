//! Buttons, switches, list entries, headings and banners.

use super::theme::{self, ACCENT, BACKDROP, BRIGHT, LINE, ROW_HEIGHT, TEXT, WEAK};
use egui::collapsing_header::CollapsingState;
use egui::{Align, Align2, Button, Layout, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

/// A button with an icon alone. Its name is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_toggle(ui, icon, name, false)
}

/// The same, greyed out unless it is `enabled`.
pub fn icon_button_if(ui: &mut Ui, enabled: bool, icon: Icon, name: &str) -> Response {
    ui.add_enabled_ui(enabled, |ui| icon_button(ui, icon, name))
        .inner
}

/// An icon that is highlighted while it is `on`. The caller flips its value when it is clicked.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    tinted_icon(ui, icon, name, on, None)
}

/// The same, in a colour of its own if one is given.
pub fn tinted_icon(
    ui: &mut Ui,
    icon: Icon,
    name: &str,
    on: bool,
    tint: Option<egui::Color32>,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, ROW_HEIGHT), Sense::click());
    let usual = highlight(ui, &response, on);
    let color = tint.unwrap_or(usual);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon.unicode(),
        theme::icon_font(14.0),
        color,
    );
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, name));
    response.on_hover_text(name)
}

/// Paints the background of something that can be selected, and returns the colour of its text.
pub fn highlight(ui: &Ui, response: &Response, on: bool) -> egui::Color32 {
    let is_hot = response.hovered() || response.has_focus();
    if on || is_hot {
        ui.painter().rect_filled(
            response.rect,
            theme::CORNER,
            if on { theme::SELECTED } else { theme::HOVERED },
        );
    }
    match (on, is_hot) {
        (true, _) => ACCENT,
        (false, true) => BRIGHT,
        (false, false) => TEXT,
    }
}

pub fn button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    ui.add(Button::new((theme::icon(icon), text)))
        .accessible_name(text)
}

/// A button as wide as its panel.
pub fn wide(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    let button = Button::new((
        egui::Atom::grow(),
        theme::icon(icon),
        text,
        egui::Atom::grow(),
    ));
    ui.add_sized([ui.available_width(), 26.0], button)
        .accessible_name(text)
}

/// The highlighted button of a dialog or a bar.
pub fn primary(ui: &mut Ui, text: &str) -> Response {
    ui.add(
        Button::new(
            RichText::new(text)
                .font(theme::strong_font(12.5))
                .color(BACKDROP),
        )
        .fill(ACCENT),
    )
}

/// A toggle, or one of a set.
pub fn tab(ui: &mut Ui, icon: Option<Icon>, text: &str, on: bool) -> Response {
    let button = match icon {
        Some(icon) => Button::selectable(on, (theme::icon(icon), text)),
        None => Button::selectable(on, text),
    };
    ui.add(button.stroke(egui::Stroke::NONE))
        .accessible_name(text)
}

/// A toggle in the viewport's bar. In a narrow viewport it is only its icon, so that the bar still fits.
pub fn viewport_tool(ui: &mut Ui, icon: Icon, text: &str, on: bool) -> Response {
    const MIN_WIDTH_FOR_TEXT: f32 = 620.0;
    if ui.clip_rect().width() < MIN_WIDTH_FOR_TEXT {
        icon_toggle(ui, icon, text, on)
    } else {
        tab(ui, Some(icon), text, on)
    }
}

pub const ENTRY_HEIGHT: f32 = 24.0;

/// A full-width entry of a list, with a faint note at its right.
pub fn entry(ui: &mut Ui, icon: Icon, text: &str, note: &str, on: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ENTRY_HEIGHT), Sense::click());
    let color = highlight(ui, &response, on);
    let painter = ui.painter();
    painter.text(
        rect.left_center() + vec2(14.0, 0.0),
        Align2::CENTER_CENTER,
        icon.unicode(),
        theme::icon_font(13.0),
        if on { color } else { WEAK },
    );
    let note = painter.text(
        rect.right_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        note,
        theme::font(11.0),
        WEAK,
    );
    fitted_text(
        ui,
        rect.with_min_x(rect.left() + 28.0)
            .with_max_x(note.left() - 4.0),
        text,
        theme::font(12.5),
        color,
    );
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, text));
    response
}

/// Paints one line at the left of `rect`, cut short with an ellipsis if need be.
pub fn fitted_text(
    ui: &Ui,
    rect: egui::Rect,
    text: &str,
    font: egui::FontId,
    color: egui::Color32,
) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(
        rect.left_center() - vec2(0.0, galley.size().y / 2.0),
        galley,
        color,
    );
}

/// A small heading, with room for buttons at its right.
pub fn heading(ui: &mut Ui, text: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(text.to_uppercase())
                .font(theme::strong_font(10.5))
                .extra_letter_spacing(0.6)
                .color(WEAK),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            buttons(ui);
        });
    });
}

/// A group of rows that folds away.
pub fn section(ui: &mut Ui, name: &str, starts_open: bool, body: impl FnOnce(&mut Ui)) {
    section_with_buttons(ui, name, starts_open, |_| {}).body(ui, body);
}

/// A section whose heading has been drawn.
#[must_use = "call `body` to finish it"]
pub struct Section(CollapsingState);

impl Section {
    pub fn set_open(&mut self, is_open: bool) {
        self.0.set_open(is_open);
    }

    pub fn body(mut self, ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
        self.0.show_body_unindented(ui, |ui| {
            body(ui);
            ui.add_space(2.0);
        });
    }
}

/// A faint sentence among a section's rows.
pub fn section_note(ui: &mut Ui, text: &str) {
    egui::Frame::new()
        .inner_margin(egui::Margin {
            left: 18,
            right: 8,
            top: 0,
            bottom: 2,
        })
        .show(ui, |ui| {
            ui.add(egui::Label::new(theme::note(text.replace('`', ""))).wrap())
        });
}

/// The heading of a section, with buttons at its right.
pub fn section_with_buttons(
    ui: &mut Ui,
    name: &str,
    starts_open: bool,
    buttons: impl FnOnce(&mut Ui),
) -> Section {
    let mut state =
        CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id(name), starts_open);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::click());
    if response.clicked() {
        state.toggle(ui);
    }
    let painter = ui.painter();
    let middle = rect.left_center() + vec2(0.0, 2.0);
    let chevron = if state.is_open() {
        Icon::ChevronDown
    } else {
        Icon::ChevronRight
    };
    painter.hline(rect.x_range(), rect.top() + 1.0, (1.0, LINE));
    painter.text(
        middle + vec2(6.0, 0.0),
        Align2::CENTER_CENTER,
        chevron.unicode(),
        theme::icon_font(13.0),
        if response.hovered() { BRIGHT } else { WEAK },
    );
    painter.text(
        middle + vec2(18.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        theme::strong_font(12.5),
        BRIGHT,
    );
    response.widget_info(|| WidgetInfo::labeled(Role::DisclosureTriangle, true, name));
    let corner = egui::UiBuilder::new()
        .id_salt(name)
        .max_rect(rect.with_min_y(rect.top() + 4.0))
        .layout(Layout::right_to_left(Align::Center));
    buttons(&mut ui.new_child(corner));
    Section(state)
}

/// A switch. The caller flips its value when it is clicked.
pub fn switch(ui: &mut Ui, name: &str, on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(28.0, ROW_HEIGHT), Sense::click());
    let track = rect.shrink2(vec2(0.0, 4.0));
    let x = egui::lerp(
        track.left() + 7.0..=track.right() - 7.0,
        ui.animate_bool(response.id, on),
    );
    ui.painter()
        .rect_filled(track, 7, if on { ACCENT } else { theme::HOVERED });
    ui.painter().circle_filled(
        egui::pos2(x, track.center().y),
        5.0,
        if on { BACKDROP } else { TEXT },
    );
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), on, name));
    response
}

/// A switch with its name beside it. Returns whether it was flipped.
pub fn option(ui: &mut Ui, name: &str, help: &str, on: &mut bool) -> bool {
    let row = ui.horizontal(|ui| {
        let switch = switch(ui, name, *on).on_hover_text(help);
        let label = ui
            .add(egui::Label::new(name).sense(Sense::CLICK))
            .on_hover_text(help);
        switch.clicked() || label.clicked()
    });
    if row.inner {
        *on = !*on;
    }
    row.inner
}

/// A banner with a warning sign, whose text wraps to fit a viewport of this width.
pub fn warning_banner(
    ui: &mut Ui,
    text: String,
    color: egui::Color32,
    font: egui::FontId,
    view_width: f32,
) {
    banner(ui, |ui| {
        ui.label(theme::icon(Icon::TriangleAlert).color(color));
        let wrap_width = (view_width - 100.0).max(80.0);
        ui.label(ui.painter().layout(text, font, BRIGHT, wrap_width));
    });
}

/// A message over the viewport, centred under any earlier ones.
pub fn banner(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(ui.next_auto_id())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(ui.available_rect_before_wrap().center_top());
    let frame = theme::glass()
        .corner_radius(14)
        .inner_margin(vec2(12.0, 3.0));
    let shown = area.fade_in(false).show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        frame.show(ui, |ui| ui.horizontal(contents))
    });
    ui.allocate_space(vec2(1.0, shown.response.rect.height()));
}

/// A key as it is on the keyboard, and what it does.
pub fn key_hint(ui: &mut Ui, key: &str, effect: &str) {
    let [keycap, text] = key_hint_texts(ui, key, effect);
    let size = vec2(key_hint_width(ui, key, effect), 18.0);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let keycap_rect = rect.with_max_x(rect.left() + keycap.size().x + 10.0);
    ui.painter()
        .rect_filled(keycap_rect, 4, egui::Color32::from_white_alpha(26));
    ui.painter()
        .galley(keycap_rect.center() - keycap.size() / 2.0, keycap, BRIGHT);
    ui.painter().galley(
        keycap_rect.right_center() + vec2(5.0, -text.size().y / 2.0),
        text,
        TEXT,
    );
}

pub fn key_hint_width(ui: &Ui, key: &str, effect: &str) -> f32 {
    let [keycap, text] = key_hint_texts(ui, key, effect);
    keycap.size().x + text.size().x + 19.0
}

fn key_hint_texts(ui: &Ui, key: &str, effect: &str) -> [std::sync::Arc<egui::Galley>; 2] {
    let painter = ui.painter();
    [
        painter.layout_no_wrap(key.to_owned(), theme::strong_font(10.5), BRIGHT),
        painter.layout_no_wrap(effect.to_owned(), theme::font(11.5), TEXT),
    ]
}
