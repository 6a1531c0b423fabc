//! The gradients of the biomes and the sea, each edited over a histogram of the ground that it colours.

use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, icon_button};
use crate::ui::gradient::{GradientEdit, gradient};
use crate::ui::{fields, rows, theme};
use apsis_planet::{Biome, Paintwork, Planet, Stop, shade_at};
use apsis_present::Dressing;
use egui::Ui;
use lucide_icons::Icon;

const COLUMNS: usize = 56;
/// About this many vertices are counted, however fine the planet.
const SAMPLES: usize = 6000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Gradient {
    #[default]
    Base,
    Biome(usize),
    Sea,
}

#[derive(Default)]
pub struct Colors {
    gradient: Gradient,
    stop: usize,
}

impl Gradient {
    fn stops(self, planet: &mut Planet) -> &mut Vec<Stop> {
        match self {
            Self::Base => &mut planet.paintwork.stops,
            Self::Biome(index) => &mut planet.paintwork.biomes[index].stops,
            Self::Sea => {
                planet.sea.stops = planet.sea.gradient().to_vec();
                &mut planet.sea.stops
            }
        }
    }

    fn key(self) -> String {
        match self {
            Self::Base => "color".to_owned(),
            Self::Biome(index) => format!("color.biome.{index}"),
            Self::Sea => "sea".to_owned(),
        }
    }

    /// How many vertices lie at each place along it.
    fn histogram(self, planet: &Planet, dressing: &Dressing) -> Vec<f32> {
        let mut counts = vec![0.0; COLUMNS];
        let (low, high) = planet.color_span(&dressing.terrain);
        let sea = planet.sea_radius(&dressing.terrain);
        for vertex in dressing
            .mesh
            .vertices
            .iter()
            .step_by((dressing.mesh.vertices.len() / SAMPLES) | 1)
        {
            let (up, radius) = vertex.position.normalize_and_length();
            let biome = planet.paintwork.biome_at(
                planet
                    .paintwork
                    .latitude(up, f32::from(vertex.normal_and_wobble[3]) / 127.0),
            );
            let (own, place) = match biome.checked_sub(1) {
                _ if radius < sea => (Self::Sea, (sea - radius) / planet.sea.depth),
                biome => (
                    biome.map_or(Self::Base, Self::Biome),
                    (radius - low) / (high - low),
                ),
            };
            counts[((place * COLUMNS as f32) as usize).min(COLUMNS - 1)] += f32::from(own == self);
        }
        counts
    }
}

impl Colors {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, mut planet: Planet) {
        let index = cx.selection.planet;
        let mut step = self.choose(ui, &mut planet);
        let key = format!("planet.{index}.{}", self.gradient.key());
        let stops = self.gradient.stops(&mut planet).clone();
        self.stop = self.stop.min(stops.len().saturating_sub(1));
        let mut edit = None;
        let side = egui::Panel::right("stop").frame(egui::Frame::NONE.inner_margin(egui::Margin {
            left: 10,
            ..Default::default()
        }));
        side.resizable(false)
            .show_separator_line(false)
            .exact_size(300.0)
            .show(ui, |ui| {
                buttons::heading(ui, "Selected stop", |ui| {
                    let delete = ui
                        .add_enabled_ui(!stops.is_empty(), |ui| {
                            icon_button(ui, Icon::Trash2, "Delete the stop")
                        })
                        .inner;
                    edit = delete.clicked().then_some(GradientEdit::Delete(self.stop));
                });
                Inspector::new(cx.document).rows(
                    ui,
                    &format!("{key}.stop.{}", self.stop),
                    &["color", "at", "glow"],
                );
            });
        let shares = cx
            .session
            .meshes()
            .planets
            .get(index)
            .and_then(Option::as_ref)
            .map(|dressing| self.gradient.histogram(&planet, dressing));
        let edit = gradient(ui, &stops, &shares.unwrap_or_default(), self.stop).or(edit);
        step = step.or_else(|| self.apply(edit?, self.gradient.stops(&mut planet)));
        if let Some(step) = step {
            cx.document.edit(step, |scenario| {
                scenario.layout.planets[index].planet = planet;
            });
        }
    }

    /// The row of gradients. Returns the name of the edit that it made, if any.
    fn choose(&mut self, ui: &mut Ui, planet: &mut Planet) -> Option<&'static str> {
        let biomes = (0..planet.paintwork.biomes.len()).map(Gradient::Biome);
        let all: Vec<_> = [Gradient::Base]
            .into_iter()
            .chain(biomes)
            .chain((planet.sea.level > 0.0).then_some(Gradient::Sea))
            .collect();
        self.gradient = Some(self.gradient)
            .filter(|own| all.contains(own))
            .unwrap_or_default();
        let row = ui.horizontal_wrapped(|ui| {
            for (gradient, name) in all
                .iter()
                .zip(planet.paintwork.biome_names().chain(["Sea"]))
            {
                if buttons::tab(
                    ui,
                    None,
                    if name.is_empty() { "Unnamed" } else { name },
                    self.gradient == *gradient,
                )
                .clicked()
                {
                    self.gradient = *gradient;
                }
            }
            let room = planet.paintwork.biomes.len() < Paintwork::MOST_BIOMES;
            let add = ui
                .add_enabled_ui(room, |ui| icon_button(ui, Icon::Plus, "Add a biome"))
                .inner
                .clicked();
            let along = if self.gradient == Gradient::Sea {
                "From the shore to the deep."
            } else {
                "From the lowest ground to the highest."
            };
            ui.label(theme::note(format!("{along} Click to add a stop.")));
            add
        });
        row.inner.then(|| {
            let paintwork = &mut planet.paintwork;
            let name = (1..)
                .map(|number| format!("Biome {number}"))
                .find(|name| paintwork.biome_names().all(|taken| taken != name));
            // It starts paler than the base, so that it shows at once.
            let stops = paintwork
                .stops
                .iter()
                .map(|stop| Stop {
                    color: stop.color.mix(apsis_params::Color::WHITE, 0.55),
                    ..*stop
                })
                .collect();
            self.gradient = Gradient::Biome(paintwork.biomes.len());
            paintwork.biomes.push(Biome {
                name: name.unwrap_or_default(),
                from: 30.0,
                to: 55.0,
                stops,
                ..Biome::default()
            });
            "Add a biome"
        })
    }

    /// The rows of the cliffs, the borders, and the biome that is chosen.
    pub fn rows(&self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let index = cx.selection.planet;
        Inspector::new(cx.document).table(ui, &format!("planet.{index}.color"), &[]);
        let Gradient::Biome(biome) = self.gradient else {
            return;
        };
        let mut planet = cx.scenario().layout.planets[index].planet.clone();
        let Some(name) = planet
            .paintwork
            .biomes
            .get(biome)
            .map(|biome| biome.name.clone())
        else {
            return;
        };
        let mut deleted = false;
        buttons::heading(ui, "Chosen biome", |ui| {
            deleted = icon_button(ui, Icon::Trash2, "Delete the biome").clicked();
        });
        let typed = ui
            .push_id(biome, |ui| {
                rows::labelled(ui, "Name", "What scenery calls it.", |ui, width| {
                    fields::text(ui, "Biome name", &name, width)
                })
            })
            .inner;
        Inspector::new(cx.document).table(
            ui,
            &format!("planet.{index}.color.biome.{biome}"),
            &["name"],
        );
        // Scenery follows a biome's name, and is set free when it goes.
        if let Some(new) = typed.or(deleted.then(String::new)) {
            for growth in planet
                .scenery
                .iter_mut()
                .filter(|growth| growth.biome == name && !name.is_empty())
            {
                growth.biome.clone_from(&new);
            }
            planet.paintwork.biomes[biome].name = new;
            planet
                .paintwork
                .biomes
                .drain(biome..biome + usize::from(deleted));
            cx.document.edit(
                if deleted {
                    "Delete the biome"
                } else {
                    "Rename the biome"
                },
                |scenario| scenario.layout.planets[index].planet = planet,
            );
        }
    }

    /// Returns the name of the undo step, if the stops have changed.
    fn apply(&mut self, edit: GradientEdit, stops: &mut Vec<Stop>) -> Option<&'static str> {
        match edit {
            GradientEdit::Select(index) => {
                self.stop = index;
                // The sea's stops may so far be only implied.
                (self.gradient == Gradient::Sea).then_some("Colour the sea")
            }
            GradientEdit::Add(at) => (stops.len() < Paintwork::MOST_STOPS).then(|| {
                let shade = shade_at(stops, at);
                self.stop = stops.len();
                stops.push(Stop {
                    at,
                    color: shade.color,
                    glow: shade.glow,
                });
                "Add colour stop"
            }),
            GradientEdit::Move(index, at) => {
                self.stop = index;
                stops[index].at = at;
                Some("Move colour stop")
            }
            GradientEdit::Delete(index) => {
                stops.remove(index);
                Some("Delete colour stop")
            }
        }
    }
}
