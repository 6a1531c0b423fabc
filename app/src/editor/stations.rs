//! The list of a level's stations, at the left of the viewport. A click puts the player at one.

use super::command::{CameraCommand, PlaybackCommand};
use super::context::EditorContext;
use crate::ui::{buttons, theme};
use egui::{Rect, ScrollArea, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

/// In points: its width, and the room that it leaves for the bars over and under it.
const WIDTH: f32 = 112.0;
const BAR_ROOM: f32 = 46.0;
/// The HUD counts coins in the same corner.
const COIN_COUNT_ROOM: f32 = 44.0;

#[derive(Default)]
pub struct StationList {
    is_hidden: bool,
}

fn has_stations(cx: &EditorContext<'_>) -> bool {
    cx.session.level().layout().stations().next().is_some()
}

impl StationList {
    pub fn toggle_button(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        if has_stations(cx)
            && buttons::icon_toggle(ui, Icon::Flag, "Stations", !self.is_hidden).clicked()
        {
            self.is_hidden = !self.is_hidden;
        }
    }

    /// The part of the viewport that it leaves free.
    pub fn room_beside(&self, view: Rect, cx: &EditorContext<'_>) -> Rect {
        if self.is_hidden || !has_stations(cx) {
            return view;
        }
        view.with_min_x(view.left() + WIDTH + 8.0)
    }

    pub fn show(&self, ui: &mut Ui, view: Rect, cx: &EditorContext<'_>) {
        if self.is_hidden || !has_stations(cx) {
            return;
        }
        let mut top = BAR_ROOM;
        if !cx.session.level().layout().coins.is_empty() {
            top += COIN_COUNT_ROOM;
        }
        let size = vec2(WIDTH, (view.height() - top - BAR_ROOM).max(0.0));
        let rect = Rect::from_min_size(view.min + vec2(8.0, top), size);
        let mut ui = ui.new_child(UiBuilder::new().id_salt("stations").max_rect(rect));
        ui.set_clip_rect(view);
        ui.spacing_mut().item_spacing.y = 0.0;
        theme::glass().show(&mut ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| entries(ui, cx));
        });
    }
}

fn entries(ui: &mut Ui, cx: &EditorContext<'_>) {
    let state = cx.session.state();
    let current = state.world.player().pawn.checkpoint;
    for (index, name) in state.level.layout().stations() {
        let entry = buttons::entry(ui, Icon::Flag, name, "", current == Some(index));
        if entry.clicked() {
            cx.send(PlaybackCommand::Apply(state.move_to_checkpoint(index)));
            cx.send(PlaybackCommand::Resume);
            cx.send(CameraCommand::Attach);
        }
    }
}
