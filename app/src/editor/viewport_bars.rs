//! The bars in the viewport's corners: tools at the top, and key hints at the bottom.

use super::action::Action;
use super::context::EditorContext;
use super::reach::ReachTool;
use super::stations::StationList;
use super::status::ShellStatus;
use super::workspace::{Workspace, hint};
use crate::input::{Control, Prompts, Steering};
use crate::session::Session;
use crate::ui::{buttons, theme};
use apsis_sim::MoveKind;
use egui::{Align, Align2, Layout, Rect, Ui, UiBuilder, vec2};

fn bar(ui: &mut Ui, view: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let size = vec2((view.width() - 16.0).max(0.0), 30.0);
    let rect = corner.align_size_within_rect(size, view.shrink(8.0));
    let builder = UiBuilder::new()
        .id_salt(corner)
        .max_rect(rect)
        .layout(Layout::left_to_right(Align::Center));
    let mut ui = ui.new_child(builder);
    ui.set_clip_rect(view);
    ui.spacing_mut().item_spacing.x = 2.0;
    theme::glass().show(&mut ui, contents);
}

pub fn tools(
    ui: &mut Ui,
    view: Rect,
    cx: &mut EditorContext<'_>,
    workspace: &mut dyn Workspace,
    reach: Option<&mut ReachTool>,
    stations: &mut StationList,
) {
    bar(ui, view, Align2::LEFT_TOP, |ui| {
        let camera = &cx.session.camera;
        cx.action_toggle(
            ui,
            Action::SwitchPerson,
            camera.rig.first_person && !camera.is_free,
        );
        cx.action_toggle(ui, Action::ToggleFreeCamera, camera.is_free);
        stations.toggle_button(ui, cx);
        workspace.tools(ui, cx);
        if let Some(reach) = reach {
            ui.separator();
            reach.toggle_button(ui);
        }
    });
}

/// What the Dive key does in this game, as in "dive, slide, pound".
fn dive_uses(session: &Session) -> String {
    let feel = &session.rules().feel;
    let uses = [
        ("dive", session.world().player().is_up()),
        ("crouch", feel.has(MoveKind::Crouch)),
        ("slide", feel.has(MoveKind::Slide)),
        ("pound", feel.has(MoveKind::GroundPound)),
    ];
    let words = uses.iter().filter(|(_, works)| *works);
    words.map(|(word, _)| *word).collect::<Vec<_>>().join(", ")
}

pub fn key_hints(
    ui: &mut Ui,
    view: Rect,
    cx: &EditorContext<'_>,
    status: &ShellStatus,
    workspace: &dyn Workspace,
) {
    let session = cx.session;
    let prompts = Prompts {
        bindings: &cx.env.settings.bindings,
        uses_gamepad: status.uses_gamepad,
    };
    let is_rewound = session.timeline().is_rewound() && !session.camera.is_free;
    let movement = prompts.bindings.movement_keys();
    let jump = prompts.key(Control::Jump);
    let sideways = format!(
        "{} {}",
        prompts.key(Control::Left),
        prompts.key(Control::Right)
    );
    let resume = format!("{movement}, {jump} or {}", prompts.key(Control::Pause));
    let dive_uses = dive_uses(session);
    let mut hints = match session.steering(cx.env.is_mouse_captured) {
        _ if workspace.replaces_game() => vec![hint(&resume, "try it yourself")],
        _ if is_rewound => vec![
            hint(&resume, "play on from here"),
            hint("L", "watch"),
            hint(", .", "step"),
        ],
        Steering::Flying => vec![
            hint(&movement, "fly"),
            hint(jump, "up"),
            hint(prompts.key(Control::Dive), "down"),
            hint(prompts.key(Control::FreeCamera), "back to the player"),
        ],
        Steering::Sideways => vec![hint(&sideways, "run"), hint(jump, "jump")],
        Steering::Mouse | Steering::Assisted | Steering::Keys => {
            let mut hints = vec![hint(&movement, "move"), hint(jump, "jump")];
            if !dive_uses.is_empty() {
                hints.push(hint(prompts.key(Control::Dive), &dive_uses));
            }
            hints
        }
    };
    if !cx.env.is_mouse_captured && workspace.uses_shift(cx.selection) {
        hints.retain(|hint| hint.keys != prompts.key(Control::Dive));
    }
    if cx.env.is_mouse_captured {
        let control_hint = |control: Control| hint(prompts.key(control), control.word());
        if !session.camera.is_free {
            if session.world().player().is_up() {
                hints.push(control_hint(Control::Fire));
            }
            if session.rules().feel.dash.speed > 0.0 {
                hints.push(control_hint(Control::Dash));
            }
        }
        hints.push(hint("Esc", "free the mouse"));
    } else if !is_rewound {
        hints.extend(workspace.key_hints(cx));
    }

    bar(ui, view, Align2::LEFT_BOTTOM, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for hint in hints {
            if ui.available_width() > buttons::key_hint_width(ui, hint.keys, hint.effect) {
                buttons::key_hint(ui, hint.keys, hint.effect);
            }
        }
    });
}
