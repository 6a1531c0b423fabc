//! The Jump workspace: the feel's parameters, the jump that they make, and its arc in the world.

mod compare;
mod curves;
mod side_view;
mod solver;

use crate::base::builtin::PRESETS;
use crate::base::job::Job;
use crate::document::PresetSlot;
use crate::editor::command::{CameraCommand, Command, Export, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::inspector::{InertRanges, Inspector};
use crate::editor::presets;
use crate::editor::what_if::WhatIf;
use crate::editor::workspace::{
    DEFAULT_KEY_HINTS, KeyHint, ReachDisplay, ViewRequest, Workspace, WorkspaceInfo, hint,
};
use crate::session::Session;
use crate::storage::PresetEntry;
use crate::ui::buttons::{self, section};
use crate::ui::footer::footer;
use crate::ui::theme;
use apsis_files::PresetKind;
use apsis_lab::{JumpCurve, Language, PredictedJump, Press, inert_ranges, predict_jump};
use apsis_present::SceneBuilder;
use apsis_sim::{Feel, refit_body};
use curves::Curves;
use egui::Ui;
use lucide_icons::Icon;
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
    curves: Curves,
    solver: SolverPanel,
    what_if: Option<WhatIf>,
    inert_ranges: InertRanges,
    inert_search: Option<InertSearch>,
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

/// The search for the values at which a feel's parameters change nothing.
struct InertSearch {
    feel: Feel,
    job: Job<InertRanges>,
}

impl JumpWorkspace {
    /// One search runs at a time, and the last result stays on the sliders meanwhile.
    fn update_inert_ranges(&mut self, ctx: &egui::Context, feel: &Feel) {
        if let Some(search) = &mut self.inert_search {
            if let Some(ranges) = search.job.latest() {
                self.inert_ranges = ranges;
            }
            if search.feel == *feel || !search.job.is_finished() {
                return;
            }
        }
        let searched = feel.clone();
        let job = Job::start(ctx, move |reporter| {
            let ranges =
                inert_ranges(&searched).map(|range| (format!("feel.{}", range.key), range));
            reporter.send(ranges.collect());
        });
        self.inert_search = Some(InertSearch {
            feel: feel.clone(),
            job,
        });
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

/// The forms in which the jump can be taken to another engine.
fn export_menu(ui: &mut Ui, cx: &EditorContext<'_>) {
    for language in Language::ALL {
        if ui.button(format!("As {}…", language.name())).clicked() {
            export(cx, language.extension());
        }
    }
    if ui.button("Its path, as CSV…").clicked() {
        export(cx, "csv");
    }
}

fn export(cx: &EditorContext<'_>, extension: &'static str) {
    // A C# file is named after its class.
    let name = if extension == "cs" { "Jump" } else { "jump" };
    let feel = cx.scenario().feel.clone();
    let export = Export::new(name, extension, move |path| {
        apsis_files::export_feel(&feel, &apsis_sim::plain_jump(), path, &PRESETS)
    });
    cx.send(Command::Export(export));
}

fn auto_jump_tools(ui: &mut Ui, cx: &EditorContext<'_>) {
    let set = |running: Option<bool>| {
        cx.send(PlaybackCommand::SetAutoJump(running));
        cx.send(PlaybackCommand::Resume);
    };
    let auto_jump = cx.session.playback.auto_jump.as_ref();
    let toggle = buttons::tab(ui, Some(Icon::Repeat), "Keep jumping", auto_jump.is_some());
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
        ui.menu_button((theme::icon(Icon::FileCode), "Export the jump"), |ui| {
            export_menu(ui, cx);
        });
    }

    fn update(&mut self, cx: &EditorContext<'_>) {
        let feel = &cx.scenario().feel;
        self.solver.sync(feel);
        self.update_inert_ranges(cx.egui, feel);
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
                .show(|ui| export_menu(ui, cx));
        });
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        const PULSE_KEYS: &[&str] = &["pulse", "pulse_count", "decay"];
        let mut inspector = Inspector::new(cx.document);
        inspector.inert_ranges = Some(&self.inert_ranges);
        inspector.row(ui, "feel.gravity");
        inspector.rows(ui, "feel.jump", PULSE_KEYS);
        ui.add_space(4.0);
        section(ui, "Fall", true, |ui| {
            inspector.table(ui, "feel.jump", PULSE_KEYS);
        });
        section(ui, "Assists", true, |ui| {
            inspector.table(ui, "feel.assist", &[]);
        });
        section(ui, "Run", true, |ui| inspector.table(ui, "feel.run", &[]));
        for (name, key) in [
            ("Dash", "feel.dash"),
            ("Body", "feel.body"),
            ("Juice", "feel.juice"),
            ("Camera", "feel.camera"),
        ] {
            section(ui, name, false, |ui| inspector.table(ui, key, &[]));
        }
    }

    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        Some(208.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        self.curves.show(ui, cx, &mut self.solver);
    }

    fn reach_display(&self) -> ReachDisplay {
        ReachDisplay::InWorld
    }

    fn view(&mut self, cx: &EditorContext<'_>) -> ViewRequest {
        self.take_off = last_take_off(cx.session);
        self.what_if = WhatIf::update(self.what_if.take(), cx.session);
        let mut request = ViewRequest::default();
        if let Some(mode) = self.what_if.as_ref().and_then(WhatIf::camera_mode) {
            request.camera_mode = mode;
        } else {
            self.predict_arc(cx);
            if let Some(side_view) = &mut self.side_view {
                request.camera_mode = side_view.fit(cx, &self.arc);
            }
        }
        if !self.hides_arc {
            request.yaw_offset = ARC_YAW_OFFSET;
        }
        request.preview = self.what_if.as_ref().and_then(WhatIf::preview);
        request.ruler = self.side_view.as_ref().map(SideView::ruler);
        request
    }

    fn overlay(&mut self, builder: &mut SceneBuilder<'_>, _: &EditorContext<'_>) {
        if let Some(what_if) = &self.what_if {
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

    fn banners(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if let Some(what_if) = &self.what_if {
            what_if.banner(ui, cx, "Drag a parameter to see what it would have done");
        }
        self.solver.banner(ui);
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if buttons::icon_toggle(ui, Icon::Spline, "Show the predicted arc", !self.hides_arc)
            .clicked()
        {
            self.hides_arc = !self.hides_arc;
        }
        ui.separator();
        let is_on = self.side_view.is_some();
        let toggle = buttons::tab(ui, Some(Icon::RulerDimensionLine), "Side view", is_on);
        if toggle
            .on_hover_text("The whole arc, against the pole and the marks")
            .clicked()
        {
            self.side_view = if is_on {
                None
            } else {
                Some(SideView::new(cx.session.world()))
            };
            cx.send(CameraCommand::Attach);
        }
        ui.separator();
        auto_jump_tools(ui, cx);
    }

    fn key_hints(&self, _: &EditorContext<'_>) -> Vec<KeyHint<'static>> {
        if self.side_view.is_some() {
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
