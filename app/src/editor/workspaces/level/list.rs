//! The list of the level's objects, with its search box.

use super::list_row::{self, RowAction};
use super::tree::{Item, Tree};
use super::{palette, stages};
use crate::document::objects::{ObjectRef, Query, group_members, whole_group};
use crate::editor::action::Action;
use crate::editor::context::EditorContext;
use crate::editor::{presets, selection_edits};
use crate::ui::{buttons, fields, theme};
use apsis_sim::Layout;
use egui::{Id, Rect, Ui, vec2};
use indexmap::IndexSet;
use std::collections::BTreeSet;
use std::sync::Arc;

const ROW_GAP: f32 = 1.0;
const ROW_PITCH: f32 = buttons::ENTRY_HEIGHT + ROW_GAP;

/// Only the rows in view are laid out, so a long list costs no more than a short one.
#[derive(Default)]
pub struct ObjectListPanel {
    tree: Tree,
    /// The layout and the query that the rows are of.
    listed: Option<(Layout, String)>,
    /// The selection that was last scrolled into view, and the row that stands for it.
    shown: Arc<IndexSet<ObjectRef>>,
    lead: Option<Item>,
    /// Where a range that is selected with Shift begins.
    anchor: Option<Item>,
}

impl ObjectListPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        presets::scenario_header(ui, cx);
        if cx.session.rules().is_generated() {
            stages::show(ui, cx);
            return;
        }
        palette::buttons(ui, cx);
        fields::search(
            ui,
            Id::unique("object search"),
            "Find an object",
            &mut cx.selection.query,
        );
        let needs_scroll = self.sync_selection(cx) || cx.selection.is_renaming;
        self.update_rows(cx);
        // What has just been added or picked must not be hidden by an old search.
        if needs_scroll
            && self
                .lead
                .as_ref()
                .is_some_and(|lead| self.tree.position(lead).is_none())
        {
            cx.selection.query.clear();
            self.update_rows(cx);
        }
        if self.tree.rows.is_empty() {
            ui.label(theme::note("Nothing has such a name."));
        }
        let area = egui::ScrollArea::vertical()
            .id_salt("objects")
            .auto_shrink(false);
        area.show(ui, |ui| self.rows(ui, cx, needs_scroll));
    }

    /// Returns whether the selection has changed.
    fn sync_selection(&mut self, cx: &EditorContext<'_>) -> bool {
        if Arc::ptr_eq(&self.shown, cx.selection.objects()) {
            return false;
        }
        self.shown = cx.selection.objects().clone();
        self.lead = lead_item(cx);
        if let Some(only) = cx.selection.only()
            && self.tree.reveal(only, &cx.scenario().layout)
        {
            self.listed = None;
        }
        true
    }

    /// Moving an object changes no row.
    fn update_rows(&mut self, cx: &EditorContext<'_>) {
        let layout = &cx.scenario().layout;
        let is_current = self.listed.as_ref().is_some_and(|(listed, query)| {
            let keeps_its_section =
                |index: usize| layout.blocks[index].scenery == listed.blocks[index].scenery;
            *query == cx.selection.query
                && layout.is_organised_as(listed)
                && layout
                    .blocks
                    .differences(&listed.blocks)
                    .all(keeps_its_section)
        });
        if !is_current {
            self.tree.build(layout, &Query::new(&cx.selection.query));
            self.lead = lead_item(cx);
        }
        self.listed = Some((layout.clone(), cx.selection.query.clone()));
    }

    fn rows(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, needs_scroll: bool) {
        ui.spacing_mut().item_spacing.y = ROW_GAP;
        let corner = ui.cursor().min;
        if needs_scroll {
            match self.lead.as_ref().and_then(|lead| self.tree.position(lead)) {
                Some(index) => {
                    let size = vec2(ui.available_width(), buttons::ENTRY_HEIGHT);
                    ui.scroll_to_rect(
                        Rect::from_min_size(corner + vec2(0.0, index as f32 * ROW_PITCH), size),
                        None,
                    );
                }
                None => cx.selection.is_renaming = false,
            }
        }
        let count = self.tree.rows.len();
        let row_at = |y: f32| (((y - corner.y) / ROW_PITCH) as usize).min(count);
        let first = row_at(ui.clip_rect().top());
        let end = row_at(ui.clip_rect().bottom() + ROW_PITCH).max(first);
        ui.add_space(first as f32 * ROW_PITCH);
        for index in first..end {
            let row = &self.tree.rows[index];
            let is_lead = self.lead.as_ref() == Some(&row.item);
            let action = ui.push_id(&row.item, |ui| list_row::show(ui, cx, row, is_lead));
            if let Some(action) = action.inner {
                self.act(ui, cx, index, action);
            }
        }
        ui.add_space((count - end) as f32 * ROW_PITCH);
    }

    fn act(&mut self, ui: &Ui, cx: &mut EditorContext<'_>, index: usize, action: RowAction) {
        let item = self.tree.rows[index].item.clone();
        let objects = item.objects(&cx.scenario().layout);
        match action {
            RowAction::Flip => {
                self.tree.flip(&item);
                self.listed = None;
            }
            RowAction::Select => self.select(ui, cx, index, &objects),
            RowAction::OpenMenu if cx.selection.contains_all(&objects) => {}
            RowAction::OpenMenu => cx.selection.select(objects),
            RowAction::Frame => cx.send(Action::Frame),
            RowAction::Hide => selection_edits::toggle_hidden(cx, &objects),
            RowAction::Lock => selection_edits::toggle_locked(cx, &objects),
        }
        ui.request_repaint();
    }

    /// Ctrl adds or removes a row, and Shift selects all the rows from the last one that was clicked.
    fn select(&mut self, ui: &Ui, cx: &mut EditorContext<'_>, index: usize, objects: &[ObjectRef]) {
        let modifiers = ui.input(|input| input.modifiers);
        let anchor = if self.anchor_holds(cx) {
            self.anchor.as_ref()
        } else {
            self.lead.as_ref()
        };
        if modifiers.shift
            && let Some(anchor) = anchor.and_then(|anchor| self.tree.position(anchor))
        {
            self.anchor = Some(self.tree.rows[anchor].item.clone());
            if !modifiers.command {
                cx.selection.select(None);
            }
            let range =
                self.objects_in(anchor.min(index)..=anchor.max(index), &cx.scenario().layout);
            cx.selection.add(&range);
            cx.selection.add(objects);
            return;
        }
        self.anchor = Some(self.tree.rows[index].item.clone());
        if modifiers.command {
            cx.selection.toggle(objects);
        } else {
            cx.selection.select(objects.iter().copied());
        }
    }

    /// It does not once something else has been selected in the viewport.
    fn anchor_holds(&self, cx: &EditorContext<'_>) -> bool {
        let layout = &cx.scenario().layout;
        self.anchor
            .as_ref()
            .is_some_and(|anchor| cx.selection.contains_all(&anchor.objects(layout)))
    }

    fn objects_in(&self, rows: std::ops::RangeInclusive<usize>, layout: &Layout) -> Vec<ObjectRef> {
        let mut groups = BTreeSet::new();
        let mut objects = Vec::new();
        for row in &self.tree.rows[rows] {
            match &row.item {
                Item::Object(object) => objects.push(*object),
                Item::Group(name) if !row.is_open => {
                    groups.insert(name.as_str());
                }
                Item::Group(_) | Item::Heading(_) => {}
            }
        }
        objects.extend(group_members(layout, &groups));
        objects
    }
}

/// The row that stands for the selection: its group, or else its active object.
fn lead_item(cx: &EditorContext<'_>) -> Option<Item> {
    let active = cx.selection.active()?;
    if cx.selection.only().is_none()
        && let Some(group) = whole_group(&cx.scenario().layout, &cx.selection.to_vec())
    {
        return Some(Item::Group(group.to_owned()));
    }
    Some(Item::Object(match active.waypoint() {
        Some(_) => active.with_handle(0),
        None => active,
    }))
}
