//! The Jump workspace: the feel's parameters, the jump that they make, and its arc in the world.

mod asking;
mod compare;
mod curves;
mod side_view;
mod what_if;

use super::{LOOKING, Workspace};
use crate::document::Place;
use crate::editor::{Purpose, Studio, preset_list};
use crate::widgets::buttons::{self, section};
use crate::widgets::rows::{DeadRanges, Rows};
use crate::widgets::theme;
use crate::worker::Job;
use apsis_lab::{Curve, Drill, Flight, Language, Press, dead_ranges, jump_from};
use apsis_present::{Picture, Ruler, Shot};
use apsis_sim::{Body, Feel, State};
use curves::Curves;
use egui::Ui;
use lucide_icons::Icon;
use side_view::SideView;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct JumpWorkspace {
    curves: Curves,
    asking: asking::Asking,
    what_if: Option<what_if::WhatIf>,
    dead: DeadRanges,
    /// The feel that the dead ranges are being found for.
    probing: Option<(Feel, Job<DeadRanges>)>,
    side_view: Option<SideView>,
    /// Where the player last stood, and on which tick.
    footing: Option<(Body, u32)>,
    arc: Flight,
    hide_arc: bool,
    /// How high each listed feel jumps, as of a revision of the library.
    heights: (u64, BTreeMap<String, String>),
}

impl JumpWorkspace {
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
pub fn export_menu(ui: &mut Ui, studio: &mut Studio) {
    let ports =
        Language::ALL.map(|language| (format!("As {}…", language.name()), language.ending()));
    for (label, ending) in ports
        .into_iter()
        .chain([("Its path, as CSV…".to_owned(), "csv")])
    {
        if ui.button(label).clicked() {
            let feel = studio.document.scenario().feel.clone();
            studio.ask_path(Purpose::Write {
                name: if ending == "cs" { "Jump" } else { "jump" }.to_owned(),
                ending,
                write: Box::new(move |path| {
                    apsis_files::export_feel(&feel, path, &crate::builtin::PRESETS)
                }),
            });
        }
    }
}

impl Workspace for JumpWorkspace {
    fn follow(&mut self, studio: &mut Studio) {
        let feel = &studio.document.scenario().feel;
        self.asking.follow(feel);
        self.follow_dead_ranges(&studio.ctx, feel);
        let world = studio.game.timeline().world();
        let stood = studio
            .game
            .history()
            .samples()
            .iter()
            .rev()
            .find(|sample| sample.tick < world.tick && sample.body.is_grounded());
        self.footing = match world.player().body {
            body if body.is_grounded() => Some((body, world.tick)),
            _ => stood.map(|sample| (sample.body, sample.tick + 1)),
        };
    }

    fn list(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if self.heights.0 != studio.library.revision() {
            self.heights = (studio.library.revision(), BTreeMap::new());
        }
        preset_list(ui, studio, Place::Feel, Icon::Spline, |entry| {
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
        compare::show(ui, studio);
        buttons::heading(ui, "Take it with you", |_| {});
        egui::Popup::menu(&buttons::wide(ui, Icon::FileCode, "Export the jump"))
            .show(|ui| export_menu(ui, studio));
    }

    fn parameters(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let mut rows = Rows::new(&mut studio.document);
        rows.dead = Some(&self.dead);
        rows.show(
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

    fn plot_height(&self, _: &Studio) -> Option<f32> {
        Some(208.0)
    }

    fn plots(&mut self, ui: &mut Ui, studio: &mut Studio) {
        self.curves.show(ui, studio, &mut self.asking);
    }

    fn shot(&mut self, studio: &Studio) -> Shot {
        self.what_if = what_if::WhatIf::follow(self.what_if.take(), studio);
        if let Some(shot) = self.what_if.as_ref().and_then(what_if::WhatIf::shot) {
            return shot;
        }
        let level = studio.level();
        let feel = &studio.document.scenario().feel;
        let start = match &mut self.side_view {
            Some(side_view) => Some(side_view.follow(studio, self.footing)),
            None => self.footing,
        };
        self.arc = start.map_or_else(Flight::default, |(mut body, tick)| {
            level.refit(feel, &mut body, tick);
            jump_from(level, feel, body, tick)
        });
        self.side_view
            .as_mut()
            .map_or(Shot::Player, |side_view| side_view.shot(studio, &self.arc))
    }

    /// From straight behind, the arc would be a line up the player's back.
    fn aside(&self) -> f32 {
        if self.hide_arc { 0.0 } else { 0.42 }
    }

    fn preview(&self) -> Option<State> {
        self.what_if.as_ref()?.edited.clone()
    }

    fn ruler(&self, _: &Studio) -> Option<Ruler> {
        self.side_view.as_ref().map(SideView::ruler)
    }

    fn overlay(&mut self, picture: &mut Picture<'_>, _: &Studio) {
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

    fn tools(&mut self, ui: &mut Ui, studio: &mut Studio) {
        self.hide_arc ^=
            buttons::icon_toggle(ui, Icon::Spline, "Show the predicted arc", !self.hide_arc)
                .clicked();
        ui.separator();
        let on = self.side_view.is_some();
        if buttons::tab(ui, Some(Icon::RulerDimensionLine), "Side view", on)
            .on_hover_text("The whole arc, against the pole and the marks")
            .clicked()
        {
            self.side_view = (!on).then(|| SideView::new(studio));
            studio.free_camera = false;
        }
        ui.separator();
        let drill = studio.game.drill.as_ref().map(|drill| drill.running);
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
            studio.game.drill = wanted.map(Drill::new);
            studio.game.resume();
        }
    }

    fn shows_reach(&self) -> bool {
        true
    }

    fn banners(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if let Some(what_if) = &self.what_if {
            what_if.banner(ui, studio);
        }
        self.asking.banner(ui);
    }

    fn hints(&self, _: &Studio) -> Vec<(&'static str, &'static str)> {
        if self.side_view.is_some() {
            vec![("Right-drag", "turn"), ("Wheel", "zoom"), ("F", "frame")]
        } else {
            LOOKING.to_vec()
        }
    }
}
