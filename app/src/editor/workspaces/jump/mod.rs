//! The Jump workspace: the feel's parameters, the moves that they make, and their arcs in the world.

mod compare;
mod curves;
mod exports;
mod feel_job;
mod move_loop;
mod move_picker;
mod parameters;
mod run_plots;
mod sheet;
mod side_view;
mod solver;

use crate::document::PresetSlot;
use crate::editor::command::{CameraCommand, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::inspector::{InertRanges, Inspector};
use crate::editor::presets;
use crate::editor::what_if::WhatIf;
use crate::editor::workspace::{
    DEFAULT_KEY_HINTS, KeyHint, ReachDisplay, ViewRequest, ViewportPointer, Workspace,
    WorkspaceInfo, hint,
};
use crate::session::Session;
use crate::storage::PresetEntry;
use crate::ui::buttons;
use crate::ui::footer::footer;
use crate::ui::theme;
use apsis_files::PresetKind;
use apsis_lab::{JumpCurve, PredictedJump, Press, inert_ranges, predict_jump};
use apsis_present::SceneBuilder;
use apsis_sim::{Feel, Routine, plain_jump, refit_body};
use curves::Curves;
use egui::{Rect, Ui};
use feel_job::FeelJob;
use lucide_icons::Icon;
use move_loop::MoveLoop;
use parameters::Parameters;
use run_plots::RunPlots;
use sheet::{SheetPage, SheetRequest};
use side_view::{SideView, TakeOff};
use solver::SolverPanel;
use std::collections::BTreeMap;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Jump",
    icon: Icon::Spline,
    edits: Some(PresetKind::Feel),
    create: || Box::new(JumpWorkspace::default()),
};

/// From straight behind, the arc would be a line up the player's back. In radians.
const ARC_YAW_OFFSET: f32 = 0.42;

#[derive(Default)]
struct JumpWorkspace {
    parameters: Parameters,
    /// The move that the plots are of, in place of the plain jump.
    picked: Option<Routine>,
    /// It is being shown, in place of the game.
    move_loop: Option<MoveLoop>,
    /// That is seen through the player's camera, and not from the side.
    follows_loop: bool,
    sheet: Option<SheetPage>,
    curves: Curves,
    run_plots: RunPlots,
    solver: SolverPanel,
    what_if: Option<WhatIf>,
    inert_ranges: FeelJob<InertRanges>,
    side_view: Option<SideView>,
    /// Where the player last stood.
    take_off: Option<TakeOff>,
    /// The jump predicted from there.
    arc: PredictedJump,
    hides_arc: bool,
    /// How high each preset jumps, as text, by its name.
    preset_heights: BTreeMap<String, String>,
    /// The revision of the library that those were measured in.
    library_revision: u64,
}

impl JumpWorkspace {
    /// Plots a move, shows its parameters, and pauses the game to perform it on a loop.
    fn watch(&mut self, cx: &EditorContext<'_>, name: &'static str) {
        self.picked = cx.scenario().feel.routine(move_picker::listed_name(name));
        self.move_loop = Some(MoveLoop::new(cx));
        // A turn cannot be seen from the side.
        self.follows_loop = move_picker::listed_name(name) == "run";
        self.sheet = None;
        cx.send(PlaybackCommand::Pause);
        cx.send(CameraCommand::Attach);
    }

    /// The same, from somewhere other than the move's own parameters, which it scrolls to.
    fn pick(&mut self, cx: &EditorContext<'_>, name: &'static str) {
        self.watch(cx, name);
        if let Some(key) = self
            .picked
            .as_ref()
            .and_then(|routine| routine.solver_keys.first())
        {
            self.parameters.reveal(key);
        }
    }

    fn stop_watching(&mut self, cx: &EditorContext<'_>) {
        if self.move_loop.take().is_some() && !cx.session.timeline().is_rewound() {
            cx.send(PlaybackCommand::Resume);
        }
    }

    /// How many ticks into the plotted move the body in the viewport is.
    fn age_of_move(&self, cx: &EditorContext<'_>, routine: &Routine) -> Option<u32> {
        if let Some(move_loop) = &self.move_loop {
            return move_loop.age();
        }
        let jump = cx.session.world().player().pawn.body.jump?;
        let kind = jump
            .kind
            .filter(|kind| *kind != apsis_sim::MoveKind::RunningJump);
        (kind == routine.kind).then_some(jump.age)
    }

    fn jump_tools(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        if buttons::icon_toggle(ui, Icon::Spline, "Show the predicted arc", !self.hides_arc)
            .clicked()
        {
            self.hides_arc = !self.hides_arc;
        }
        ui.separator();
        let is_on = self.side_view.is_some();
        if side_view_toggle(ui, is_on) {
            self.side_view = if is_on {
                None
            } else {
                Some(SideView::new(cx.session.world()))
            };
            cx.send(CameraCommand::Attach);
        }
        if self.picked.is_none() {
            ui.separator();
            auto_jump_tools(ui, cx);
        }
    }

    fn move_tools(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        if let Some(name) = move_picker::show(ui, &cx.scenario().feel, self.picked.as_ref()) {
            self.pick(cx, name);
        }
        if let Some(name) = self.picked.as_ref().map(|routine| routine.name) {
            let is_looping = self.move_loop.is_some();
            if buttons::icon_toggle(ui, Icon::Repeat, "Watch it on a loop", is_looping).clicked() {
                if is_looping {
                    self.stop_watching(cx);
                } else {
                    self.watch(cx, name);
                }
            }
            if buttons::icon_button(ui, Icon::X, "Back to the jump").clicked() {
                self.picked = None;
                self.stop_watching(cx);
            }
        }
        if buttons::icon_button(ui, Icon::Table2, "Metrics sheet").clicked() {
            self.sheet = Some(SheetPage::default());
            self.stop_watching(cx);
        }
    }

    fn predict_arc(&mut self, cx: &EditorContext<'_>) {
        let take_off = match &mut self.side_view {
            Some(side_view) => Some(side_view.update(cx, self.take_off)),
            None => self.take_off,
        };
        let level = cx.session.level();
        let feel = &cx.scenario().feel;
        self.arc = match take_off {
            Some(TakeOff { mut body, tick }) => {
                refit_body(&**level, feel, &mut body, tick);
                predict_jump(level, feel, body, tick)
            }
            None => PredictedJump::default(),
        };
    }
}

fn last_take_off(session: &Session) -> Option<TakeOff> {
    let world = session.world();
    let body = world.player().pawn.body;
    if body.is_grounded() {
        return Some(TakeOff {
            body,
            tick: world.tick,
        });
    }
    let mut latest_first = session.playback.history().samples().iter().rev();
    let sample =
        latest_first.find(|sample| sample.tick < world.tick && sample.body.is_grounded())?;
    Some(TakeOff {
        body: sample.body,
        tick: sample.tick + 1,
    })
}

fn height_text(entry: &PresetEntry) -> Option<String> {
    let feel: Feel = entry.load_part().ok()?;
    let figures = JumpCurve::measure(&feel, Press::Held).metrics().ok()?;
    Some(format!("{:.1} m", figures.height))
}

/// Returns whether it was clicked.
fn side_view_toggle(ui: &mut Ui, is_on: bool) -> bool {
    buttons::viewport_tool(ui, Icon::RulerDimensionLine, "Side view", is_on)
        .on_hover_text("The whole arc, against the pole and the marks")
        .clicked()
}

fn auto_jump_tools(ui: &mut Ui, cx: &EditorContext<'_>) {
    let set = |running: Option<bool>| {
        cx.send(PlaybackCommand::SetAutoJump(running));
        cx.send(PlaybackCommand::Resume);
    };
    let auto_jump = cx.session.playback.auto_jump.as_ref();
    let toggle = buttons::viewport_tool(ui, Icon::Repeat, "Keep jumping", auto_jump.is_some());
    if toggle
        .on_hover_text("Jumps over and over, to free both hands")
        .clicked()
    {
        set(if auto_jump.is_some() {
            None
        } else {
            Some(true)
        });
    }
    let Some(auto_jump) = auto_jump else { return };
    for (label, running) in [("Standing", false), ("Running", true)] {
        let is_current = auto_jump.running == running;
        if buttons::tab(ui, None, label, is_current).clicked() && !is_current {
            set(Some(running));
        }
    }
}

impl Workspace for JumpWorkspace {
    fn file_menu(&self, ui: &mut Ui, cx: &EditorContext<'_>) {
        exports::file_menu(ui, cx);
    }

    fn update(&mut self, cx: &EditorContext<'_>) {
        let feel = &cx.scenario().feel;
        self.solver.sync(feel);
        // Another feel may have other steps for the move, or not have it at all.
        self.picked = self
            .picked
            .take()
            .and_then(|routine| feel.routine(routine.name));
        if self.picked.is_none() {
            self.stop_watching(cx);
        }
        self.inert_ranges.update(cx.egui, feel, |feel| {
            inert_ranges(feel)
                .map(|range| (format!("feel.{}", range.key), range))
                .collect()
        });
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if self.library_revision != cx.env.library.revision() {
            self.library_revision = cx.env.library.revision();
            self.preset_heights.clear();
        }
        presets::list(ui, cx, PresetSlot::Feel, Icon::Spline, |entry| {
            let cached = self.preset_heights.entry(entry.name.clone());
            cached
                .or_insert_with(|| height_text(entry).unwrap_or_default())
                .clone()
        });
        compare::show(ui, cx);
        footer(ui, |ui| {
            egui::Popup::menu(&buttons::wide(ui, Icon::FileCode, "Export the jump"))
                .show(|ui| exports::jump_menu(ui, cx));
        });
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let watched = self
            .picked
            .as_ref()
            .filter(|_| self.move_loop.is_some())
            .map(|routine| routine.name);
        let mut inspector = Inspector::new(cx.document);
        inspector.inert_ranges = self.inert_ranges.result.as_ref();
        match self.parameters.show(ui, &mut inspector, watched) {
            Some(name) if watched == Some(name) => self.stop_watching(cx),
            Some(name) => self.watch(cx, name),
            None => {}
        }
    }

    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        self.sheet.is_none().then_some(208.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let routine = self.picked.clone().unwrap_or_else(plain_jump);
        if routine.name == "run" {
            self.run_plots.show(ui, cx, &mut self.solver);
        } else {
            let age = self.age_of_move(cx, &routine);
            self.curves.show(ui, cx, &mut self.solver, &routine, age);
        }
    }

    fn reach_display(&self) -> ReachDisplay {
        if self.move_loop.is_some() {
            ReachDisplay::Hidden
        } else {
            ReachDisplay::InWorld
        }
    }

    fn view(&mut self, cx: &EditorContext<'_>) -> ViewRequest {
        self.move_loop
            .take_if(|move_loop| move_loop.is_interrupted(cx));
        if let (Some(move_loop), Some(routine)) = (&mut self.move_loop, &self.picked) {
            self.what_if = None;
            return move_loop.advance(cx, routine, !self.follows_loop);
        }
        self.take_off = last_take_off(cx.session);
        self.what_if = WhatIf::update(self.what_if.take(), cx.session);
        let mut request = ViewRequest::default();
        if let Some(mode) = self.what_if.as_ref().and_then(WhatIf::camera_mode) {
            if !self.parameters.is_camera_open {
                request.camera_mode = mode;
            }
        } else {
            self.predict_arc(cx);
            if let Some(side_view) = &mut self.side_view {
                request.camera_mode = side_view.fit(cx, &self.arc);
            }
        }
        // A camera that is being tuned has to be seen as it is.
        if !self.hides_arc && !self.parameters.is_camera_open {
            request.yaw_offset = ARC_YAW_OFFSET;
        }
        request.preview = self.what_if.as_ref().and_then(WhatIf::preview);
        request.ruler = self.side_view.as_ref().map(SideView::ruler);
        request
    }

    fn overlay(&mut self, builder: &mut SceneBuilder<'_>, _: &EditorContext<'_>) {
        if let Some(move_loop) = &self.move_loop {
            move_loop.overlay(builder);
        } else if let Some(what_if) = &self.what_if {
            what_if.overlay(builder);
        } else if !self.hides_arc {
            builder.jump_arc(
                &self.arc.path,
                self.arc.pulse_count,
                self.arc.landed,
                theme::gizmo_color(theme::ACCENT),
            );
        }
    }

    fn page(&mut self, ui: &mut Ui, view: Rect, cx: &mut EditorContext<'_>) -> bool {
        let Some(sheet) = &mut self.sheet else {
            return false;
        };
        match sheet.show(ui, view, cx) {
            Some(SheetRequest::Close) => self.sheet = None,
            Some(SheetRequest::Watch(name)) => self.pick(cx, name),
            None => {}
        }
        true
    }

    /// A loop has no use for the mouse, so a click does not capture it.
    fn on_pointer(
        &mut self,
        _: &mut Ui,
        _: &ViewportPointer<'_>,
        _: &mut EditorContext<'_>,
    ) -> bool {
        self.move_loop.is_some()
    }

    fn replaces_game(&self) -> bool {
        self.move_loop.is_some()
    }

    fn banners(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if let Some(routine) = self.picked.as_ref().filter(|_| self.move_loop.is_some()) {
            buttons::banner(ui, |ui| {
                let how = if routine.name == "run" {
                    "Speeding up, reversing, turning and stopping."
                } else {
                    routine.how
                };
                ui.label(theme::title(how, 12.0));
            });
        }
        if let Some(what_if) = &self.what_if {
            what_if.banner(ui, cx, "Drag a parameter to see what it would have done");
        }
        self.solver.banner(ui);
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if self.move_loop.is_some() {
            ui.separator();
            self.follows_loop ^= side_view_toggle(ui, !self.follows_loop);
        } else {
            self.jump_tools(ui, cx);
        }
        ui.separator();
        self.move_tools(ui, cx);
    }

    fn key_hints(&self, _: &EditorContext<'_>) -> Vec<KeyHint<'static>> {
        if self.move_loop.is_some() {
            vec![hint("Wheel", "zoom")]
        } else if self.side_view.is_some() {
            vec![
                hint("Right-drag", "turn"),
                hint("Wheel", "zoom"),
                hint("F", "frame"),
            ]
        } else {
            DEFAULT_KEY_HINTS.to_vec()
        }
    }
}
