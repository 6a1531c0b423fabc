//! The gradients of the biomes and the sea, each edited over a histogram of the ground that it colours.

use super::climate;
use crate::document::Document;
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, icon_button, icon_button_if};
use crate::ui::gradient::{GradientEdit, gradient_editor};
use crate::ui::{fields, plot, rows, theme};

use apsis_planet::{
    BiomeStarter, GradientStop, Planet, RadiusRange, TerrainColors, sample_gradient,
};
use apsis_present::PlanetRenderData;
use apsis_scene::ChunkVertices;
use egui::{Frame, Margin, Ui};
use lucide_icons::Icon;

const HISTOGRAM_BINS: usize = 56;
/// About this many vertices are counted, however fine the planet.
const HISTOGRAM_SAMPLES: usize = 6000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Gradient {
    #[default]
    Base,
    Biome(usize),
    Sea,
}

#[derive(Default)]
pub struct ColorEditor {
    gradient: Gradient,
    selected_stop: usize,
}

impl Gradient {
    fn all(planet: &Planet) -> Vec<Self> {
        let mut all = vec![Self::Base];
        all.extend((0..planet.colors.biomes.len()).map(Self::Biome));
        if planet.sea.level > 0.0 {
            all.push(Self::Sea);
        }
        all
    }

    /// A sea's stops may be only implied by its other values, so this writes them out.
    fn stops_mut(self, planet: &mut Planet) -> &mut Vec<GradientStop> {
        match self {
            Self::Base => &mut planet.colors.stops,
            Self::Biome(index) => &mut planet.colors.biomes[index].stops,
            Self::Sea => {
                planet.sea.stops = planet.sea.gradient().to_vec();
                &mut planet.sea.stops
            }
        }
    }

    /// The key of its table in the planet's.
    fn key(self) -> String {
        match self {
            Self::Base => "color".to_owned(),
            Self::Biome(index) => format!("color.biome.{index}"),
            Self::Sea => "sea".to_owned(),
        }
    }

    /// How many vertices take their colour from each stretch of it.
    fn histogram(self, planet: &Planet, drawn: &PlanetRenderData) -> Vec<f32> {
        let RadiusRange { lowest, highest } = planet.color_radii(&drawn.terrain);
        let sea_radius = drawn.terrain.sea_radius();
        let chunks = &drawn.ground.mesh.chunks;
        // An odd stride does not fall into step with the mesh's grid.
        let stride = (drawn.terrain.vertex_count() / HISTOGRAM_SAMPLES) | 1;
        let mut counts = vec![0.0; HISTOGRAM_BINS];
        for (chunk, index) in chunks.iter().flat_map(|chunk| {
            (0..chunk.vertices.ground.len())
                .step_by(stride)
                .map(move |index| (chunk, index))
        }) {
            let radius = chunk.vertices.ground[index].position.length();
            let height = (radius - lowest) / (highest - lowest);
            let (gradient, along) = match biome_of(&planet.colors, &chunk.vertices, index) {
                _ if radius < sea_radius => (Self::Sea, (sea_radius - radius) / planet.sea.depth),
                0 => (Self::Base, height),
                biome => (Self::Biome(biome - 1), height),
            };
            if gradient == self {
                let bin = (along * HISTOGRAM_BINS as f32) as usize;
                counts[bin.min(HISTOGRAM_BINS - 1)] += 1.0;
            }
        }
        counts
    }
}

/// The biome that a vertex is drawn in, as an index into the names of the biomes.
fn biome_of(colors: &TerrainColors, vertices: &ChunkVertices, index: usize) -> usize {
    if let Some(cover) = vertices.cover.get(index) {
        return cover
            .biomes
            .iter()
            .position(|share| *share > u8::MAX / 2)
            .map_or(0, |biome| biome + 1);
    }
    let vertex = vertices.ground[index];
    let wobble = f32::from(vertex.normal_and_border_noise[3]) / 127.0;
    colors
        .shares_at(colors.latitude(vertex.position.normalize(), wobble), None)
        .dominant()
}

impl ColorEditor {
    /// `planet` is a copy of the selected one.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, mut planet: Planet) {
        let index = cx.selection.planet;
        let mut step = None;
        if ui
            .horizontal_wrapped(|ui| self.gradient_tabs(ui, &planet))
            .inner
        {
            self.gradient = Gradient::Biome(planet.colors.biomes.len());
            planet.add_biome(BiomeStarter::Band);
            step = Some("Add a biome");
        }
        let stops = self.gradient.stops_mut(&mut planet).clone();
        self.selected_stop = self.selected_stop.min(stops.len().saturating_sub(1));
        let stop_key = format!(
            "planet.{index}.{}.stop.{}",
            self.gradient.key(),
            self.selected_stop
        );

        let mut edit = None;
        let frame = Frame::NONE.inner_margin(Margin {
            left: 10,
            ..Margin::ZERO
        });
        plot::side_panel("stop", 300.0).frame(frame).show(ui, |ui| {
            buttons::heading(ui, "Selected stop", |ui| {
                if icon_button_if(ui, !stops.is_empty(), Icon::Trash2, "Delete the stop").clicked()
                {
                    edit = Some(GradientEdit::Delete(self.selected_stop));
                }
            });
            Inspector::new(cx.document).rows(ui, &stop_key, &["color", "at", "glow"]);
        });
        let histogram = match cx.session.meshes().planets.get(index) {
            Some(Some(drawn)) => self.gradient.histogram(&planet, drawn),
            _ => Vec::new(),
        };
        if let Some(edit) = gradient_editor(ui, &stops, &histogram, self.selected_stop).or(edit) {
            step = self.apply(edit, self.gradient.stops_mut(&mut planet));
        }
        if let Some(step) = step {
            cx.document.edit(step, |scenario| {
                scenario.layout.planets[index].planet = planet;
            });
        }
    }

    /// Returns whether "Add a biome" was clicked.
    fn gradient_tabs(&mut self, ui: &mut Ui, planet: &Planet) -> bool {
        let gradients = Gradient::all(planet);
        if !gradients.contains(&self.gradient) {
            self.gradient = Gradient::Base;
        }
        let names = planet.colors.biome_names().chain(["Sea"]);
        for (gradient, name) in gradients.into_iter().zip(names) {
            let label = if name.is_empty() { "Unnamed" } else { name };
            if buttons::tab(ui, None, label, self.gradient == gradient).clicked() {
                self.gradient = gradient;
            }
        }
        let has_room = planet.colors.biomes.len() < TerrainColors::MAX_BIOMES;
        let add = icon_button_if(ui, has_room, Icon::Plus, "Add a biome");
        let direction = if self.gradient == Gradient::Sea {
            "From the shore to the deep."
        } else {
            "From the lowest ground to the highest."
        };
        ui.label(theme::note(format!("{direction} Click to add a stop.")));
        add.clicked()
    }

    /// Returns the name of the undo step, if the planet has changed.
    fn apply(&mut self, edit: GradientEdit, stops: &mut Vec<GradientStop>) -> Option<&'static str> {
        match edit {
            GradientEdit::Select(index) => {
                self.selected_stop = index;
                // The sea's stops have to be written out before one can have rows.
                (self.gradient == Gradient::Sea).then_some("Colour the sea")
            }
            GradientEdit::Add(_) if stops.len() >= TerrainColors::MAX_STOPS => None,
            GradientEdit::Add(at) => {
                let shade = sample_gradient(stops, at);
                self.selected_stop = stops.len();
                stops.push(GradientStop {
                    at,
                    color: shade.color,
                    glow: shade.glow,
                });
                Some("Add colour stop")
            }
            GradientEdit::Move(index, at) => {
                self.selected_stop = index;
                stops[index].at = at;
                Some("Move colour stop")
            }
            GradientEdit::Delete(index) => {
                stops.remove(index);
                Some("Delete colour stop")
            }
        }
    }

    /// The rows of the cliffs, the borders, and the biome whose gradient is shown. `index` is the planet's.
    pub fn biome_rows(&self, ui: &mut Ui, document: &mut Document, index: usize) {
        Inspector::new(document).table(ui, &format!("planet.{index}.color"), &[]);
        let Gradient::Biome(biome) = self.gradient else {
            return;
        };
        let biomes = &document.scenario().layout.planets[index]
            .planet
            .colors
            .biomes;
        let Some(name) = biomes.get(biome).map(|biome| biome.name.clone()) else {
            return;
        };
        let mut is_deleted = false;
        buttons::heading(ui, "Chosen biome", |ui| {
            is_deleted = icon_button(ui, Icon::Trash2, "Delete the biome").clicked();
        });
        let typed = ui.push_id(biome, |ui| {
            rows::labelled(
                ui,
                "Name",
                "What scenery and strokes call it.",
                |ui, width| fields::text(ui, "Biome name", &name, width),
            )
        });
        let key = format!("planet.{index}.color.biome.{biome}");
        Inspector::new(document).table(
            ui,
            &key,
            &["name", "coldest", "warmest", "driest", "wettest"],
        );
        climate::range_rows(ui, document, index, &key);

        if is_deleted {
            document.edit("Delete the biome", |scenario| {
                scenario.layout.planets[index].planet.remove_biome(biome);
            });
        } else if let Some(typed) = typed.inner {
            document.edit("Rename the biome", |scenario| {
                scenario.layout.planets[index]
                    .planet
                    .rename_biome(biome, &typed);
            });
        }
    }
}
