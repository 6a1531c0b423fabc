//! The buttons and the menu that add things to a level.

use crate::document::defaults;
use crate::document::objects::{NewObject, PLATFORM, Piece, PieceGroup, Site};
use crate::editor::action::Action;
use crate::editor::building;
use crate::editor::command::Command;
use crate::editor::context::EditorContext;
use crate::ui::{buttons, theme};
use apsis_sim::ObjectKind;
use egui::{Color32, Ui};
use lucide_icons::Icon;

/// The colour that a piece has in the game, where that tells it from the rest.
fn tint(piece: &Piece) -> Option<Color32> {
    match piece.kind {
        _ if piece.group == PieceGroup::Platforms => Some(theme::BLUE),
        ObjectKind::GravityZone => Some(theme::VIOLET),
        ObjectKind::Coin | ObjectKind::Goal => Some(theme::AMBER),
        ObjectKind::Hazard => Some(theme::RED),
        ObjectKind::Spring | ObjectKind::Checkpoint => Some(theme::GREEN),
        _ => None,
    }
}

pub fn buttons(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    buttons::heading(ui, "Add", |_| {});
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(0.0, 2.0);
        ui.horizontal_wrapped(|ui| {
            group_buttons(ui, cx, PieceGroup::Shapes);
            cx.action_button(ui, Action::ImportModel);
            planet_button(ui, cx);
        });
        ui.horizontal_wrapped(|ui| {
            group_buttons(ui, cx, PieceGroup::Platforms);
            group_buttons(ui, cx, PieceGroup::Gravity);
        });
        ui.horizontal_wrapped(|ui| {
            group_buttons(ui, cx, PieceGroup::Course);
            group_buttons(ui, cx, PieceGroup::Fight);
        });
    });
    ui.add_space(4.0);
}

fn planet_button(ui: &mut Ui, cx: &mut EditorContext<'_>) {
    if buttons::icon_button(ui, Icon::Earth, "Add a planet").clicked() {
        match defaults::new_planet(cx.scenario()) {
            Ok(planet) => {
                building::add(cx, NewObject::Planet(Box::new(planet)));
                // It goes beyond the others, which would hide it.
                cx.send(Action::Frame);
            }
            Err(problems) => cx.send(Command::warn(problems)),
        }
    }
}

fn group_buttons(ui: &mut Ui, cx: &mut EditorContext<'_>, group: PieceGroup) {
    for piece in group.pieces() {
        let verb = if piece.kind == ObjectKind::Start {
            "Move"
        } else {
            "Add"
        };
        let name = format!("{verb} {}", piece.noun);
        if buttons::tinted_icon(ui, piece.icon, &name, false, tint(piece)).clicked() {
            building::add(cx, NewObject::Piece(*piece));
        }
    }
}

/// Each item adds its piece at a site.
pub fn menu(ui: &mut Ui, cx: &mut EditorContext<'_>, site: Site) {
    menu_item(ui, cx, &PLATFORM, site);
    for piece in PieceGroup::Course.pieces() {
        menu_item(ui, cx, piece, site);
    }
    for (group, icon, name) in [
        (PieceGroup::Shapes, Icon::TriangleRight, "Shapes"),
        (PieceGroup::Platforms, Icon::Snowflake, "Special platforms"),
        (PieceGroup::Gravity, Icon::ArrowUpDown, "Gravity zones"),
        (PieceGroup::Fight, Icon::Bot, "Fights"),
    ] {
        let submenu = ui.menu_button((theme::icon(icon), name), |ui| {
            for piece in group.pieces().filter(|piece| piece.noun != PLATFORM.noun) {
                menu_item(ui, cx, piece, site);
            }
        });
        submenu.response.accessible_name(name);
    }
}

fn menu_item(ui: &mut Ui, cx: &mut EditorContext<'_>, piece: &Piece, site: Site) {
    let exists = piece.kind.is_unique() && cx.scenario().layout.objects(piece.kind).count() > 0;
    let verb = if exists { "Move" } else { "Add" };
    if buttons::button(ui, piece.icon, &format!("{verb} {} here", piece.noun)).clicked() {
        building::add_at(cx, NewObject::Piece(*piece), site);
    }
}
