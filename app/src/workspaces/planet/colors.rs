//! The colour gradient, edited over a histogram of the planet's heights.

use crate::editor::Studio;
use crate::widgets::buttons::{self, icon_button};
use crate::widgets::gradient::{GradientEdit, gradient};
use crate::widgets::plot;
use crate::widgets::rows::Rows;
use apsis_planet::{Paintwork, Stop};
use apsis_render::TerrainMesh;
use egui::Ui;
use lucide_icons::Icon;

const COLUMNS: usize = 56;
/// About this many vertices are counted, however fine the planet.
const SAMPLES: usize = 6000;

#[derive(Default)]
pub struct Colors {
    selected: usize,
}

/// How many vertices lie at each height of the gradient.
fn histogram(mesh: &TerrainMesh) -> Vec<f32> {
    let (mut counts, (low, high)) = (vec![0.0; COLUMNS], mesh.gradient_span);
    for position in mesh.positions.iter().step_by((mesh.positions.len() / SAMPLES) | 1) {
        let height = (position.length() - low) / (high - low).max(0.001 * low);
        counts[((height * COLUMNS as f32) as usize).min(COLUMNS - 1)] += 1.0;
    }
    counts
}

impl Colors {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let planet = studio.planet;
        let Some(mut paintwork) =
            studio.document.scenario().layout.planets.get(planet).map(|placed| placed.planet.paintwork.clone())
        else {
            return;
        };
        self.selected = self.selected.min(paintwork.stops.len().saturating_sub(1));
        let mut edit = None;
        let side = egui::Panel::right("stop")
            .frame(egui::Frame::NONE.inner_margin(egui::Margin { left: 10, ..Default::default() }));
        side.resizable(false).show_separator_line(false).exact_size(300.0).show(ui, |ui| {
            let mut rows = Rows::new(&mut studio.document);
            buttons::heading(ui, "Selected stop", |ui| {
                let delete = ui
                    .add_enabled_ui(!paintwork.stops.is_empty(), |ui| icon_button(ui, Icon::Trash2, "Delete the stop"))
                    .inner;
                edit = delete.clicked().then_some(GradientEdit::Delete(self.selected));
            });
            rows.show(ui, &format!("planet.{planet}.color.stop.{}", self.selected), &["color", "at"]);
            buttons::heading(ui, "Cliffs", |_| {});
            rows.show(ui, &format!("planet.{planet}.color"), &["cliff", "cliff_slope"]);
        });
        plot::caption(ui, "Colour by height", &[]);
        ui.label(crate::widgets::theme::note("From the lowest ground to the highest. Click to add a stop."));
        let shares = studio.props.terrains.get(planet).and_then(Option::as_deref).map(histogram).unwrap_or_default();
        let edit = gradient(ui, &paintwork, &shares, self.selected).or(edit);
        if let Some(step) = edit.and_then(|edit| self.apply(edit, &mut paintwork)) {
            studio.document.edit(step, |scenario| scenario.layout.planets[planet].planet.paintwork = paintwork);
        }
    }

    /// Returns the name of the undo step, if the paintwork has changed.
    fn apply(&mut self, edit: GradientEdit, paintwork: &mut Paintwork) -> Option<&'static str> {
        match edit {
            GradientEdit::Select(index) => {
                self.selected = index;
                None
            }
            GradientEdit::Add(at) => (paintwork.stops.len() < Paintwork::MOST_STOPS).then(|| {
                self.selected = paintwork.stops.len();
                paintwork.stops.push(Stop { at, color: paintwork.color_at(at) });
                "Add colour stop"
            }),
            GradientEdit::Move(index, at) => {
                (self.selected, paintwork.stops[index].at) = (index, at);
                Some("Move colour stop")
            }
            GradientEdit::Delete(index) => {
                paintwork.stops.remove(index);
                Some("Delete colour stop")
            }
        }
    }
}
