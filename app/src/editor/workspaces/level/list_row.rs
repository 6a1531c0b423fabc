//! One row of the level's list.

use super::tree::{Item, Row};
use crate::editor::action::Action;
use crate::editor::context::EditorContext;
use crate::editor::selection_edits;
use crate::ui::{buttons, theme};
use apsis_sim::Tags;
use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Color32, Key, Rect, Role, Sense, TextEdit, Ui, UiBuilder, WidgetInfo, vec2};
use lucide_icons::Icon;

/// In points.
const INDENT: f32 = 10.0;
const CHEVRON_WIDTH: f32 = 13.0;
const ICON_WIDTH: f32 = 19.0;

pub enum RowAction {
    Select,
    OpenMenu,
    Frame,
    /// Open or close it.
    Flip,
    Hide,
    Lock,
}

/// `is_lead` says that it stands for the selection, and so is where a new name is typed.
pub fn show(
    ui: &mut Ui,
    cx: &mut EditorContext<'_>,
    row: &Row,
    is_lead: bool,
) -> Option<RowAction> {
    let layout = &cx.scenario().layout;
    let size = vec2(ui.available_width(), buttons::ENTRY_HEIGHT);
    let (icon, name, is_selected) = match &row.item {
        Item::Heading(text) => {
            heading(ui, text);
            return None;
        }
        Item::Group(name) => {
            let is_selected = is_lead || (!row.is_open && cx.selection.contains(row.first?));
            (Icon::Folder, name.clone(), is_selected)
        }
        Item::Object(object) => (
            object.icon(layout),
            object.name(layout),
            is_lead || cx.selection.contains(*object),
        ),
    };
    let tags = row.first?.tags(layout).cloned().unwrap_or_default();
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &name));
    let mut color = buttons::highlight(ui, &response, is_selected);
    if tags.hidden {
        color = color.gamma_multiply(0.5);
    }
    let mut action = if response.double_clicked() {
        Some(RowAction::Frame)
    } else if response.clicked() {
        Some(RowAction::Select)
    } else {
        response.secondary_clicked().then_some(RowAction::OpenMenu)
    };

    let mut rest = rect.with_min_x(rect.left() + f32::from(row.depth) * INDENT);
    let chevron = cut_left(&mut rest, CHEVRON_WIDTH);
    if row.child_count > 0 && chevron_mark(ui, chevron, &name, row.is_open) {
        action = Some(RowAction::Flip);
    }
    paint_icon(
        ui,
        cut_left(&mut rest, ICON_WIDTH),
        icon,
        if is_selected { color } else { theme::WEAK },
    );
    if is_lead && cx.selection.is_renaming {
        name_field(ui, cx, rest, &name);
        return action;
    }

    let action = tag_marks(ui, &mut rest, &name, &tags, response.contains_pointer()).or(action);
    let text = if row.child_count > 0 && !row.is_open {
        format!("{name}  ({})", row.child_count)
    } else {
        name
    };
    buttons::fitted_text(
        ui,
        rest.with_min_x(rest.left() + 2.0),
        &text,
        theme::font(12.5),
        color,
    );
    response.context_menu(|ui| {
        cx.menu_items(ui, &[Action::Frame]);
        ui.separator();
        selection_edits::menu(ui, cx);
    });
    action
}

fn heading(ui: &mut Ui, text: &str) {
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), buttons::ENTRY_HEIGHT),
        Sense::hover(),
    );
    buttons::fitted_text(
        ui,
        rect,
        &text.to_uppercase(),
        theme::strong_font(10.5),
        theme::WEAK,
    );
}

/// Returns whether it was clicked.
fn chevron_mark(ui: &Ui, rect: Rect, name: &str, is_open: bool) -> bool {
    if is_open {
        mark(ui, rect, Icon::ChevronDown, &format!("Close {name}"))
    } else {
        mark(ui, rect, Icon::ChevronRight, &format!("Open {name}"))
    }
}

/// The eye and the lock, cut from the right of `rest`. Each shows while it is set, or the row is pointed at.
fn tag_marks(
    ui: &Ui,
    rest: &mut Rect,
    name: &str,
    tags: &Tags,
    is_hovered: bool,
) -> Option<RowAction> {
    let mut action = None;
    if tags.hidden || is_hovered {
        let (icon, verb) = if tags.hidden {
            (Icon::EyeOff, "Unhide")
        } else {
            (Icon::Eye, "Hide")
        };
        if mark(
            ui,
            cut_right(rest, ICON_WIDTH),
            icon,
            &format!("{verb} {name}"),
        ) {
            action = Some(RowAction::Hide);
        }
    }
    if tags.locked || is_hovered {
        let (icon, verb) = if tags.locked {
            (Icon::Lock, "Unlock")
        } else {
            (Icon::LockOpen, "Lock")
        };
        if mark(
            ui,
            cut_right(rest, ICON_WIDTH),
            icon,
            &format!("{verb} {name}"),
        ) {
            action = Some(RowAction::Lock);
        }
    }
    action
}

fn cut_left(rect: &mut Rect, width: f32) -> Rect {
    let (cut, rest) = rect.split_left_right_at_x(rect.left() + width);
    *rect = rest;
    cut
}

fn cut_right(rect: &mut Rect, width: f32) -> Rect {
    let (rest, cut) = rect.split_left_right_at_x(rect.right() - width);
    *rect = rest;
    cut
}

fn paint_icon(ui: &Ui, rect: Rect, icon: Icon, color: Color32) {
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon.unicode(),
        theme::icon_font(12.5),
        color,
    );
}

/// A small button inside the row. Returns whether it was clicked.
fn mark(ui: &Ui, rect: Rect, icon: Icon, name: &str) -> bool {
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    paint_icon(
        ui,
        rect,
        icon,
        if response.hovered() {
            theme::BRIGHT
        } else {
            theme::WEAK
        },
    );
    response.clicked()
}

/// It opens with the old name selected, and applies the new one when it is left, unless by Escape.
fn name_field(ui: &mut Ui, cx: &mut EditorContext<'_>, rect: Rect, name: &str) {
    let id = ui.make_persistent_id("new name");
    let draft: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = draft.clone().unwrap_or_else(|| name.to_owned());
    let mut inside = ui.new_child(UiBuilder::new().max_rect(rect.shrink(2.0)));
    let mut output = TextEdit::singleline(&mut text)
        .id(id)
        .desired_width(rect.width() - 12.0)
        .show(&mut inside);
    if draft.is_none() {
        output.response.request_focus();
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        output.state.cursor.set_char_range(Some(all));
        output.state.store(ui.ctx(), id);
    } else if !output.response.has_focus() {
        cx.selection.is_renaming = false;
        if text != name && !ui.input(|input| input.key_pressed(Key::Escape)) {
            selection_edits::rename(cx, &text);
        }
        return;
    }
    ui.data_mut(|data| data.insert_temp(id, text));
}
