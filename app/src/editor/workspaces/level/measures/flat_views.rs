//! Chooses between perspective and the orthographic top, front and side views.

use super::measured::Measured;
use crate::editor::command::CameraCommand;
use crate::editor::context::EditorContext;
use crate::ui::buttons;
use apsis_present::FlatView;
use egui::{Button, Key, Popup, Ui};
use lucide_icons::Icon;

struct ViewChoice {
    /// `None` for perspective.
    view: Option<FlatView>,
    name: &'static str,
    key: Key,
}

const CHOICES: [ViewChoice; 4] = [
    ViewChoice {
        view: Some(FlatView::Top),
        name: "Top",
        key: Key::Num7,
    },
    ViewChoice {
        view: Some(FlatView::Front),
        name: "Front",
        key: Key::Num8,
    },
    ViewChoice {
        view: Some(FlatView::Side),
        name: "Side",
        key: Key::Num9,
    },
    ViewChoice {
        view: None,
        name: "Perspective",
        key: Key::Num0,
    },
];

/// A flat view is of the selection, or else of what the camera looks at.
fn choose(cx: &EditorContext<'_>, view: Option<FlatView>, measured: &Measured) {
    let Some(view) = view else {
        cx.send(CameraCommand::LeaveFlatView);
        return;
    };
    let camera = &cx.session.camera;
    let center = match measured.bounds {
        Some(bounds) => bounds.center,
        None if camera.is_free => camera.rig.pivot(),
        None => cx.session.shown().player_pose().feet,
    };
    cx.send(CameraCommand::ShowFlatView { view, center });
}

pub fn on_keys(cx: &EditorContext<'_>, measured: &Measured) {
    for choice in CHOICES {
        if cx.key_pressed(choice.key) {
            choose(cx, choice.view, measured);
        }
    }
}

pub fn menu(ui: &mut Ui, cx: &EditorContext<'_>, measured: &Measured) {
    let current = cx.session.camera.rig.flat_view();
    let help = "Top, front or side view";
    let button = match CHOICES.iter().find(|choice| choice.view == current) {
        Some(choice) if current.is_some() => {
            buttons::tab(ui, Some(Icon::Map), choice.name, true).on_hover_text(help)
        }
        _ => buttons::icon_button(ui, Icon::Map, help),
    };
    Popup::menu(&button).show(|ui| {
        for choice in CHOICES {
            let item = Button::selectable(choice.view == current, choice.name)
                .shortcut_text(choice.key.name());
            if ui.add(item).accessible_name(choice.name).clicked() {
                choose(cx, choice.view, measured);
            }
        }
    });
}
