//! What the Level workspace measures with: flat views, the grid, dimension lines, the tape and the what-if.

mod flat_views;
mod grid;
mod jump_arcs;
mod measured;
mod neighbours;
mod span;
mod tape;
mod top_face;

pub use measured::Measured;

use crate::editor::context::EditorContext;
use crate::editor::what_if::WhatIf;
use crate::editor::workspace::{KeyHint, ViewRequest, ViewportPointer, hint};
use crate::ui::projection::ViewportProjection;
use crate::ui::{buttons, theme};
use apsis_present::SceneBuilder;
use apsis_sim::{Cuboid, Feel, Solid};
use egui::{Key, Rect, Ui};
use grid::Grid;
use jump_arcs::JumpArcs;
use lucide_icons::Icon;
use tape::Tape;

/// Its methods are those of a workspace, which calls each from its own.
#[derive(Default)]
pub struct Measures {
    /// As of the last overlay.
    measured: Measured,
    /// Where the viewport was in the last frame.
    viewport: Option<Rect>,
    grid: Grid,
    jump_arcs: JumpArcs,
    /// `None` while it is put away.
    tape: Option<Tape>,
    what_if: Option<WhatIf>,
}

impl Measures {
    pub fn update(&mut self, cx: &EditorContext<'_>) {
        flat_views::on_keys(cx, &self.measured);
        if cx.key_pressed(Key::G) {
            self.grid.toggle(cx.session.camera.is_flat());
        }
        if cx.key_pressed(Key::M) {
            self.toggle_tape();
        }
        if cx.key_pressed(Key::Escape) {
            self.tape = None;
        }
    }

    fn toggle_tape(&mut self) {
        self.tape = self.tape.xor(Some(Tape::default()));
    }

    /// It leaves the camera alone, since the what-if follows a drag in the viewport.
    pub fn view(&mut self, cx: &EditorContext<'_>) -> ViewRequest {
        self.what_if = WhatIf::update(self.what_if.take(), cx.session);
        ViewRequest {
            preview: self.what_if.as_ref().and_then(WhatIf::preview),
            previews_level_edits: true,
            ..ViewRequest::default()
        }
    }

    /// Call it before drawing outlines, which go over the grid.
    pub fn overlay(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        cx: &EditorContext<'_>,
        measured: &Measured,
    ) {
        self.measured.clone_from(measured);
        if let Some(rect) = self.viewport {
            let camera = builder.scene.camera;
            self.grid
                .draw(builder, &ViewportProjection { rect, camera }, measured);
        }
        if let Some(what_if) = &self.what_if {
            what_if.overlay(builder);
        }
        if measured.is_dragged
            && measured.is_solid
            && let Some(bounds) = &measured.bounds
        {
            self.draw_gaps(builder, &cx.scenario().feel, bounds, &measured.solids);
        }
        if let Some(tape) = &self.tape {
            tape.draw(builder);
        }
    }

    /// The gap and the rise from each neighbour of `bounds`, and the feel's jumps across them.
    fn draw_gaps(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        feel: &Feel,
        bounds: &Cuboid,
        own: &[Solid],
    ) {
        let shown = builder.interpolated;
        let viewer = builder.scene.camera.eye;
        let gaps = neighbours::gaps_to(shown.level(), shown.ticks(), bounds, own, viewer);
        for gap in &gaps {
            gap.draw(builder, theme::gizmo_color(theme::BRIGHT));
        }
        // A what-if's trails are the jumps that matter.
        if self.what_if.is_some() {
            return;
        }
        for (index, gap) in gaps.iter().filter(|gap| !gap.is_vertical()).enumerate() {
            self.jump_arcs.draw_running(builder, feel, gap);
            if index == 0 {
                self.jump_arcs.draw_longest(builder, feel, gap);
            }
        }
    }

    pub fn banners(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        if let Some(what_if) = &self.what_if {
            what_if.banner(ui, cx, "Drag a platform to see what would have happened");
        }
        if let Some(tape) = self.tape {
            buttons::banner(ui, |ui| {
                ui.label(theme::icon(Icon::Ruler).color(theme::AMBER));
                ui.label(theme::title(tape.summary(cx.session.level()), 12.0));
                if buttons::icon_button(ui, Icon::X, "Put the tape away (Esc)").clicked() {
                    self.tape = None;
                }
            });
        }
    }

    /// Call it first in every frame. Returns whether it takes the pointer, which then neither picks nor drags.
    pub fn on_pointer(
        &mut self,
        ui: &Ui,
        input: &ViewportPointer<'_>,
        cx: &EditorContext<'_>,
    ) -> bool {
        self.viewport = Some(input.projection.rect);
        if let Some(tape) = &mut self.tape {
            tape.on_pointer(ui, input, cx);
        }
        self.tape.is_some()
    }

    pub fn tools(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        flat_views::menu(ui, cx, &self.measured);
        let is_flat = cx.session.camera.is_flat();
        if buttons::icon_toggle(ui, Icon::Grid3x3, "Grid (G)", self.grid.is_shown(is_flat))
            .clicked()
        {
            self.grid.toggle(is_flat);
        }
        if buttons::icon_toggle(ui, Icon::Ruler, "Tape (M)", self.tape.is_some()).clicked() {
            self.toggle_tape();
        }
    }

    /// `None` if the workspace's own apply.
    pub fn key_hints(&self, cx: &EditorContext<'_>) -> Option<Vec<KeyHint<'static>>> {
        if self.tape.is_some() {
            return Some(vec![
                hint("Click", "measure"),
                hint("Esc", "put the tape away"),
            ]);
        }
        cx.session.camera.is_flat().then(|| {
            vec![
                hint("0", "perspective"),
                hint("Right-drag", "pan"),
                hint("F", "frame"),
            ]
        })
    }
}
