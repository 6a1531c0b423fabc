//! The inspector of several objects: aligning them, and editing those of one kind together.

use super::object_rows;
use crate::document::objects::{Alignment, ObjectRef, kind_info};
use crate::editor::action::Action;
use crate::editor::context::EditorContext;
use crate::editor::selection_edits;
use crate::ui::{buttons, rows, theme};
use apsis_params::{Leaf, Value, find, leaves};
use apsis_sim::Layout;
use egui::Ui;
use glam::Vec3;
use lucide_icons::Icon;

const ALIGNMENTS: [Alignment; 4] = [
    Alignment::Min,
    Alignment::Center,
    Alignment::Max,
    Alignment::Distribute,
];

/// The buttons for one axis, in the order of `ALIGNMENTS`.
struct AlignRow {
    label: &'static str,
    names: [&'static str; 4],
    icons: [Icon; 4],
}

const ACROSS: [Icon; 4] = [
    Icon::AlignStartVertical,
    Icon::AlignCenterVertical,
    Icon::AlignEndVertical,
    Icon::AlignHorizontalSpaceBetween,
];
const ALIGN_ROWS: [AlignRow; 3] = [
    AlignRow {
        label: "Align across",
        names: [
            "Align left sides",
            "Centre across",
            "Align right sides",
            "Space evenly across",
        ],
        icons: ACROSS,
    },
    AlignRow {
        label: "Align heights",
        names: [
            "Align bottoms",
            "Centre in height",
            "Align tops",
            "Space evenly in height",
        ],
        icons: [
            Icon::AlignEndHorizontal,
            Icon::AlignCenterHorizontal,
            Icon::AlignStartHorizontal,
            Icon::AlignVerticalSpaceBetween,
        ],
    },
    AlignRow {
        label: "Align along",
        names: [
            "Align fronts",
            "Centre along",
            "Align backs",
            "Space evenly along",
        ],
        icons: ACROSS,
    },
];

pub fn show(ui: &mut Ui, cx: &mut EditorContext<'_>, active: ObjectRef) {
    rows::labelled(ui, "Organise", "", |ui, _| {
        for action in [Action::Group, Action::Ungroup, Action::Hide, Action::Lock] {
            cx.action_button(ui, action);
        }
    });
    for (axis, row) in ALIGN_ROWS.iter().enumerate() {
        let help = "Along the red, green or blue arrow. A group among other objects moves as one.";
        rows::labelled(ui, row.label, help, |ui, _| {
            let tint = [theme::RED, theme::GREEN, theme::BLUE][axis];
            for (index, alignment) in ALIGNMENTS.into_iter().enumerate() {
                if buttons::tinted_icon(ui, row.icons[index], row.names[index], false, Some(tint))
                    .clicked()
                {
                    selection_edits::align(cx, axis, alignment);
                }
            }
        });
    }
    shared_rows(ui, cx, active.with_handle(0));
}

/// The rows are the active object's. An edit of one is made to every selected object of its kind.
fn shared_rows(ui: &mut Ui, cx: &mut EditorContext<'_>, active: ObjectRef) {
    let mut peers = cx.selection.to_vec();
    peers.retain(|object| object.kind == active.kind && object.handle == 0 && *object != active);
    let before = cx.scenario().layout.clone();
    let name = active.name(&before);
    ui.add_space(4.0);
    ui.label(theme::note(if peers.is_empty() {
        format!("These are the values of {name}.")
    } else {
        format!(
            "These are the values of {name}. A change sets all {} {}.",
            peers.len() + 1,
            kind_info(active.kind).plural
        )
    }));
    object_rows::show(ui, cx, active);

    let changes = changes(active, &before, &cx.scenario().layout);
    if changes.is_empty() {
        return;
    }
    peers.retain(|peer| !peer.is_locked(&before));
    cx.document.amend(|scenario| {
        for peer in peers {
            for change in &changes {
                if let Some(object) = peer.get_mut(&mut scenario.layout)
                    && let Some(mut field) = find(object, &change.key)
                    && let Some(own) = field.slot.get()
                {
                    field.slot.set(change.applied_to(own));
                }
            }
        }
    });
}

struct ValueChange {
    key: String,
    old: Value,
    new: Value,
}

impl ValueChange {
    /// Of a vector, only the components that were changed are set.
    fn applied_to(&self, own: Value) -> Value {
        match (&self.old, &self.new, own) {
            (Value::Vector(old), Value::Vector(new), Value::Vector(own)) => {
                Value::Vector(Vec3::select(old.cmpne(*new), *new, own))
            }
            _ => self.new.clone(),
        }
    }
}

fn changes(object: ObjectRef, before: &Layout, after: &Layout) -> Vec<ValueChange> {
    let (Some(old), Some(new)) = (object.get(before), object.get(after)) else {
        return Vec::new();
    };
    let mut changes = Vec::new();
    for (old, Leaf { key, value, .. }) in leaves(old).into_iter().zip(leaves(new)) {
        if old.key == key && old.value != value {
            changes.push(ValueChange {
                key,
                old: old.value,
                new: value,
            });
        }
    }
    changes
}
