//! The Jump workspace: the feel's parameters, the jump that they make, and its arc in the world.

mod curves;
mod side_view;

use super::{LOOKING, Workspace};
use crate::document::Place;
use crate::editor::{Studio, preset_list};
use crate::widgets::buttons::{self, section};
use crate::widgets::rows::Rows;
use crate::widgets::theme;
use apsis_lab::{Curve, Drill, Flight, Press, jump_from};
use apsis_present::{Picture, Ruler, Shot};
use apsis_sim::{Body, Feel};
use curves::Curves;
use egui::Ui;
use lucide_icons::Icon;
use side_view::SideView;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct JumpWorkspace {
    curves: Curves,
    side_view: Option<SideView>,
    /// Where the player last stood, and on which tick.
    footing: Option<(Body, u32)>,
    arc: Flight,
    hide_arc: bool,
    /// How high each listed feel jumps, as of a revision of the library.
    heights: (u64, BTreeMap<String, String>),
}

impl Workspace for JumpWorkspace {
    fn follow(&mut self, studio: &mut Studio) {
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
                Some(format!("{:.1} m", Curve::measure(&feel, Press::Held).figures().ok()?.height))
            };
            self.heights.1.entry(entry.name.clone()).or_insert_with(|| measure().unwrap_or_default()).clone()
        });
    }

    fn parameters(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let mut rows = Rows::new(&mut studio.document);
        rows.show(ui, "feel", &["gravity", "jump.pulse", "jump.pulse_count", "jump.decay"]);
        ui.add_space(4.0);
        section(ui, "Fall", true, |ui| rows.table(ui, "feel.jump", &["pulse", "pulse_count", "decay"]));
        section(ui, "Assists", true, |ui| rows.table(ui, "feel.assist", &[]));
        for (name, key, open) in
            [("Run", "run", true), ("Dash", "dash", false), ("Body", "body", false), ("Juice", "juice", false)]
        {
            section(ui, name, open, |ui| rows.table(ui, &format!("feel.{key}"), &[]));
        }
    }

    fn plot_height(&self, _: &Studio) -> Option<f32> {
        Some(208.0)
    }

    fn plots(&mut self, ui: &mut Ui, studio: &mut Studio) {
        self.curves.show(ui, studio);
    }

    fn shot(&mut self, studio: &Studio) -> Shot {
        let (level, feel) = (studio.level(), &studio.document.scenario().feel);
        let start = match &mut self.side_view {
            Some(side_view) => Some(side_view.follow(studio, self.footing)),
            None => self.footing,
        };
        self.arc = start.map_or_else(Flight::default, |(mut body, tick)| {
            level.refit(feel, &mut body, tick);
            jump_from(level, feel, body, tick)
        });
        self.side_view.as_mut().map_or(Shot::Player, |side_view| side_view.shot(studio, &self.arc))
    }

    /// From straight behind, the arc would be a line up the player's back.
    fn aside(&self) -> f32 {
        if self.hide_arc { 0.0 } else { 0.42 }
    }

    fn ruler(&self, _: &Studio) -> Option<Ruler> {
        self.side_view.as_ref().map(SideView::ruler)
    }

    fn overlay(&mut self, picture: &mut Picture<'_>, _: &Studio) {
        if !self.hide_arc {
            picture.arc(&self.arc.path, self.arc.pulses, self.arc.landed, theme::ink(theme::ACCENT));
        }
    }

    fn tools(&mut self, ui: &mut Ui, studio: &mut Studio) {
        self.hide_arc ^= buttons::icon_toggle(ui, Icon::Spline, "Show the predicted arc", !self.hide_arc).clicked();
        ui.separator();
        let on = self.side_view.is_some();
        if buttons::tab(ui, Some(Icon::RulerDimensionLine), "Side view", on)
            .on_hover_text("The whole arc, against the pole and the marks")
            .clicked()
        {
            (self.side_view, studio.free_camera) = ((!on).then(|| SideView::new(studio)), false);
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
        for (name, running) in [("Standing", false), ("Running", true)].into_iter().filter(|_| drill.is_some()) {
            if buttons::tab(ui, None, name, drill == Some(running)).clicked() {
                wanted = Some(running);
            }
        }
        if wanted != drill {
            studio.game.drill = wanted.map(Drill::new);
            studio.game.resume();
        }
    }

    fn hints(&self, _: &Studio) -> Vec<(&'static str, &'static str)> {
        if self.side_view.is_some() {
            vec![("Right-drag", "turn"), ("Wheel", "zoom"), ("F", "frame")]
        } else {
            LOOKING.to_vec()
        }
    }
}
