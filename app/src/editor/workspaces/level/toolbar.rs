//! The tool in hand and the snapping, with their buttons in the corner of the viewport.

use super::drawing;
use super::gizmo::Tool;
use crate::document::objects::{PLATFORM, Piece};
use crate::editor::context::EditorContext;
use crate::ui::{buttons, fields};
use egui::{Key, Popup, Ui};
use lucide_icons::Icon;

struct ToolButton {
    tool: Tool,
    icon: Icon,
    label: &'static str,
    key: Key,
}

const TOOLS: [ToolButton; 4] = [
    ToolButton {
        tool: Tool::Move,
        icon: Icon::Move3d,
        label: "Move (1)",
        key: Key::Num1,
    },
    ToolButton {
        tool: Tool::Rotate,
        icon: Icon::Rotate3d,
        label: "Rotate (2)",
        key: Key::Num2,
    },
    ToolButton {
        tool: Tool::Scale,
        icon: Icon::Scale3d,
        label: "Scale (3)",
        key: Key::Num3,
    },
    ToolButton {
        tool: Tool::Draw,
        icon: Icon::PencilRuler,
        label: "Draw (4)",
        key: Key::Num4,
    },
];
/// In metres.
const SNAP_STEPS: [f32; 4] = [0.1, 0.25, 0.5, 1.0];

pub struct Tools {
    pub tool: Tool,
    pub is_snapping: bool,
    /// An index into `SNAP_STEPS`.
    snap_step: usize,
    drawn_piece: Piece,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            is_snapping: true,
            snap_step: 1,
            drawn_piece: PLATFORM,
        }
    }
}

impl Tools {
    /// In metres, whether or not snapping is on.
    pub fn snap_step(&self) -> f32 {
        SNAP_STEPS[self.snap_step]
    }

    /// `None` while it does not snap. Holding Ctrl does the opposite of the switch.
    pub fn snap_step_now(&self, ui: &Ui) -> Option<f32> {
        let snaps = self.is_snapping != ui.input(|input| input.modifiers.command);
        snaps.then_some(self.snap_step())
    }

    pub fn drawn_piece(&self) -> Piece {
        self.drawn_piece
    }

    pub fn on_keys(&mut self, cx: &EditorContext<'_>) {
        if let Some(button) = TOOLS.iter().find(|button| cx.key_pressed(button.key)) {
            self.tool = button.tool;
        }
        if self.tool == Tool::Draw && cx.key_pressed(Key::Escape) {
            self.tool = Tool::Move;
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        for button in TOOLS {
            if buttons::icon_toggle(ui, button.icon, button.label, self.tool == button.tool)
                .clicked()
            {
                self.tool = button.tool;
            }
        }
        if self.tool == Tool::Draw {
            self.piece_menu(ui);
        }
        ui.separator();
        let help = "Snap. Holding Ctrl does the opposite.";
        if buttons::icon_toggle(ui, Icon::Magnet, help, self.is_snapping).clicked() {
            self.is_snapping = !self.is_snapping;
        }
        if self.is_snapping {
            let names = SNAP_STEPS.map(|step| format!("{step} m"));
            if let Some(index) = fields::choice(ui, "Snap step", &names, self.snap_step, 84.0) {
                self.snap_step = index;
            }
        }
    }

    fn piece_menu(&mut self, ui: &mut Ui) {
        let button = buttons::icon_toggle(ui, self.drawn_piece.icon, "What to draw", true);
        Popup::menu(&button).show(|ui| {
            for piece in drawing::pieces() {
                if buttons::button(ui, piece.icon, &format!("Draw {}", piece.noun)).clicked() {
                    self.drawn_piece = *piece;
                }
            }
        });
    }
}
