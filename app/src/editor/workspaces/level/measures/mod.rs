//! What the Level workspace measures with: flat views, the grid, dimension lines, the tape and the what-if.

mod flat_views;

use crate::editor::context::EditorContext;
use crate::editor::what_if::WhatIf;
use crate::editor::workspace::{KeyHint, ViewRequest, ViewportPointer, hint};
use apsis_present::SceneBuilder;
use apsis_sim::{Cuboid, Solid};
use egui::{Rect, Ui};

/// What is selected, or being drawn.
#[derive(Clone, Default)]
pub struct Measured {
    /// In metres, whether or not snapping is on.
    pub snap_step: f32,
    /// A box round all of it, as it is drawn.
    pub bounds: Option<Cuboid>,
    /// Its own solids in the level that is shown, which are not its neighbours.
    pub solids: Vec<Solid>,
    /// It is being dragged or drawn, which shows the grid.
    pub is_dragged: bool,
    /// It can be jumped to, so a drag also shows gaps and jump arcs.
    pub is_solid: bool,
}

/// Its methods are those of a workspace, which calls each from its own.
#[derive(Default)]
pub struct Measures {
    /// As of the last overlay.
    measured: Measured,
    /// Where the viewport was in the last frame.
    viewport: Option<Rect>,
    what_if: Option<WhatIf>,
}

impl Measures {
    pub fn update(&mut self, cx: &EditorContext<'_>) {
        flat_views::on_keys(cx, &self.measured);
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
        _: &EditorContext<'_>,
        measured: &Measured,
    ) {
        self.measured.clone_from(measured);
        if let Some(what_if) = &self.what_if {
            what_if.overlay(builder);
        }
    }

    pub fn banners(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        if let Some(what_if) = &self.what_if {
            what_if.banner(ui, cx, "Drag a platform to see what would have happened");
        }
    }

    /// Call it first in every frame. Returns whether it takes the pointer, which then neither picks nor drags.
    pub fn on_pointer(
        &mut self,
        _: &Ui,
        input: &ViewportPointer<'_>,
        _: &EditorContext<'_>,
    ) -> bool {
        self.viewport = Some(input.projection.rect);
        false
    }

    pub fn tools(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        flat_views::menu(ui, cx, &self.measured);
    }

    /// `None` if the workspace's own apply.
    pub fn key_hints(&self, cx: &EditorContext<'_>) -> Option<Vec<KeyHint<'static>>> {
        cx.session.camera.is_flat().then(|| {
            vec![
                hint("0", "perspective"),
                hint("Right-drag", "pan"),
                hint("F", "frame"),
            ]
        })
    }
}
