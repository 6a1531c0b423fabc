//! The Jump workspace: the feel's parameters, the jump that they make, and its arc in the world.

mod compare;
mod curves;
mod side_view;
mod solver;
mod what_if;

use crate::base::job::Job;
use crate::document::PresetSlot;
use crate::editor::command::{CameraCommand, Command, Export, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::inspector::{InertRanges, Inspector};
use crate::editor::presets;
use crate::editor::workspace::{
    DEFAULT_KEY_HINTS, KeyHint, ReachDisplay, ViewRequest, Workspace, WorkspaceInfo, hint,
};
use crate::ui::buttons::{self, section};
use crate::ui::theme;
use apsis_files::Kind;
use apsis_lab::{Curve, Flight, Language, Press, dead_ranges, jump_from};
use apsis_present::{Picture, Shot};
use apsis_sim::{Body, Feel};
use curves::Curves;
use egui::Ui;
use lucide_icons::Icon;
use side_view::SideView;
use std::collections::BTreeMap;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Jump",
    icon: Icon::Spline,
    edits: Some(Kind::Feel),
    create: || Box::new(JumpWorkspace::default()),
};

#[derive(Default)]
struct JumpWorkspace {
    curves: Curves,
    asking: solver::SolverPanel,
    what_if: Option<what_if::WhatIf>,
    dead: InertRanges,
    /// The feel that the dead ranges are being found for.
    probing: Option<(Feel, Job<InertRanges>)>,
    side_view: Option<SideView>,
    /// Where the player last stood, and on which tick.
    footing: Option<(Body, u32)>,
    arc: Flight,
    hide_arc: bool,
    /// How high each listed feel jumps, as of a revision of the library.
    heights: (u64, BTreeMap<String, String>),
}

impl JumpWorkspace {
    fn camera_mode(&mut self, cx: &EditorContext<'_>) -> Shot {
        self.what_if = what_if::WhatIf::follow(self.what_if.take(), cx);
        if let Some(shot) = self.what_if.as_ref().and_then(what_if::WhatIf::shot) {
            return shot;
        }
        let level = cx.session.level();
        let feel = &cx.scenario().feel;
        let start = match &mut self.side_view {
            Some(side_view) => Some(side_view.follow(cx, self.footing)),
            None => self.footing,
        };
        self.arc = start.map_or_else(Flight::default, |(mut body, tick)| {
            apsis_sim::refit_body(&**level, feel, &mut body, tick);
            jump_from(level, feel, body, tick)
        });
        self.side_view
            .as_mut()
            .map_or(Shot::Player, |side_view| side_view.shot(cx, &self.arc))
    }

    fn follow_dead_ranges(&mut self, ctx: &egui::Context, feel: &Feel) {
        if let Some((_, job)) = &mut self.probing {
            self.dead = job
                .latest()
                .unwrap_or_else(|| std::mem::take(&mut self.dead));
        }
        if self
            .probing
            .as_ref()
            .is_none_or(|(probed, job)| probed != feel && job.is_finished())
        {
            let own = feel.clone();
            let job = Job::start(ctx, move |reporter| {
                reporter.send(
                    dead_ranges(&own)
                        .map(|dead| (format!("feel.{}", dead.key), dead))
                        .collect(),
                );
            });
            self.probing = Some((feel.clone(), job));
        }
    }
}

/// The forms in which the jump can be taken to another engine.
fn export_menu(ui: &mut Ui, cx: &EditorContext<'_>) {
    let ports =
        Language::ALL.map(|language| (format!("As {}…", language.name()), language.ending()));
    for (label, ending) in ports
        .into_iter()
        .chain([("Its path, as CSV…".to_owned(), "csv")])
    {
        if ui.button(label).clicked() {
            let feel = cx.scenario().feel.clone();
            let name = if ending == "cs" { "Jump" } else { "jump" };
            cx.send(Command::Export(Export::new(name, ending, move |path| {
                apsis_files::export_feel(&feel, path, &crate::base::builtin::PRESETS)
            })));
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
        self.asking.follow(feel);
        self.follow_dead_ranges(cx.egui, feel);
        let world = cx.session.world();
        let stood = cx
            .session
            .playback
            .history()
            .samples()
            .iter()
            .rev()
            .find(|sample| sample.tick < world.tick && sample.body.is_grounded());
        self.footing = match world.player().pawn.body {
            body if body.is_grounded() => Some((body, world.tick)),
            _ => stood.map(|sample| (sample.body, sample.tick + 1)),
        };
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if self.heights.0 != cx.env.library.revision() {
            self.heights = (cx.env.library.revision(), BTreeMap::new());
        }
        presets::list(ui, cx, PresetSlot::Feel, Icon::Spline, |entry| {
            let measure = || {
                let feel: Feel = entry.load().ok()?.into_part().ok()?;
                Some(format!(
                    "{:.1} m",
                    Curve::measure(&feel, Press::Held).figures().ok()?.height
                ))
            };
            self.heights
                .1
                .entry(entry.name.clone())
                .or_insert_with(|| measure().unwrap_or_default())
                .clone()
        });
        compare::show(ui, cx);
        buttons::heading(ui, "Take it with you", |_| {});
        egui::Popup::menu(&buttons::wide(ui, Icon::FileCode, "Export the jump"))
            .show(|ui| export_menu(ui, cx));
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let mut rows = Inspector::new(cx.document);
        rows.inert_ranges = Some(&self.dead);
        rows.rows(
            ui,
            "feel",
            &["gravity", "jump.pulse", "jump.pulse_count", "jump.decay"],
        );
        ui.add_space(4.0);
        section(ui, "Fall", true, |ui| {
            rows.table(ui, "feel.jump", &["pulse", "pulse_count", "decay"]);
        });
        section(ui, "Assists", true, |ui| rows.table(ui, "feel.assist", &[]));
        for (name, key, open) in [
            ("Run", "run", true),
            ("Dash", "dash", false),
            ("Body", "body", false),
            ("Juice", "juice", false),
        ] {
            section(ui, name, open, |ui| {
                rows.table(ui, &format!("feel.{key}"), &[]);
            });
        }
    }

    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        Some(208.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        self.curves.show(ui, cx, &mut self.asking);
    }

    fn view(&mut self, cx: &EditorContext<'_>) -> ViewRequest {
        let camera_mode = self.camera_mode(cx);
        ViewRequest {
            camera_mode,
            // From straight behind, the arc would be a line up the player's back.
            yaw_offset: if self.hide_arc { 0.0 } else { 0.42 },
            preview: self
                .what_if
                .as_ref()
                .and_then(|what_if| what_if.edited.clone()),
            ruler: self.side_view.as_ref().map(SideView::ruler),
        }
    }

    fn overlay(&mut self, picture: &mut Picture<'_>, _: &EditorContext<'_>) {
        if let Some(what_if) = &self.what_if {
            what_if.overlay(picture);
        } else if !self.hide_arc {
            picture.arc(
                &self.arc.path,
                self.arc.pulses,
                self.arc.landed,
                theme::ink(theme::ACCENT),
            );
        }
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        self.hide_arc ^=
            buttons::icon_toggle(ui, Icon::Spline, "Show the predicted arc", !self.hide_arc)
                .clicked();
        ui.separator();
        let on = self.side_view.is_some();
        if buttons::tab(ui, Some(Icon::RulerDimensionLine), "Side view", on)
            .on_hover_text("The whole arc, against the pole and the marks")
            .clicked()
        {
            self.side_view = (!on).then(|| SideView::new(cx));
            cx.send(CameraCommand::Attach);
        }
        ui.separator();
        let drill = cx
            .session
            .playback
            .auto_jump
            .as_ref()
            .map(|drill| drill.running);
        let mut wanted = drill;
        if buttons::tab(ui, Some(Icon::Repeat), "Keep jumping", drill.is_some())
            .on_hover_text("Jumps over and over, to free both hands")
            .clicked()
        {
            wanted = drill.is_none().then_some(true);
        }
        for (name, running) in [("Standing", false), ("Running", true)]
            .into_iter()
            .filter(|_| drill.is_some())
        {
            if buttons::tab(ui, None, name, drill == Some(running)).clicked() {
                wanted = Some(running);
            }
        }
        if wanted != drill {
            cx.send(PlaybackCommand::SetAutoJump(wanted));
            cx.send(PlaybackCommand::Resume);
        }
    }

    fn reach_display(&self) -> ReachDisplay {
        ReachDisplay::InWorld
    }

    fn banners(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if let Some(what_if) = &self.what_if {
            what_if.banner(ui, cx);
        }
        self.asking.banner(ui);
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
