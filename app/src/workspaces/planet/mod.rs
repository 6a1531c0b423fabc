//! The Planet workspace: orbit a planet or stand on it, and change its layers and colours.

mod colors;
mod layers;

use super::{LOOKING, Workspace};
use crate::document::Place;
use crate::editor::{Lens, Studio, preset_list};
use crate::widgets::rows::{self, Rows};
use crate::widgets::{buttons, fields, theme};
use apsis_present::Shot;
use apsis_sim::Change;
use egui::{Response, Ui};
use lucide_icons::Icon;

#[derive(Default)]
pub struct PlanetWorkspace {
    standing: bool,
    layers: layers::Layers,
    colors: colors::Colors,
}

impl PlanetWorkspace {
    fn is_orbiting(&self, studio: &Studio) -> bool {
        !self.standing && !studio.level().planets().is_empty()
    }
}

impl Workspace for PlanetWorkspace {
    fn list(&mut self, ui: &mut Ui, studio: &mut Studio) {
        preset_list(ui, studio, Place::Planet(studio.planet), Icon::Earth, |_| String::new());
    }

    fn parameters(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let count = studio.document.scenario().layout.planets.len();
        if count == 0 {
            ui.add_space(12.0);
            ui.label(theme::title("This scenario has no planet", 14.0));
            ui.label("Pick one from the list on the left, and it is put under the level.");
            return;
        }
        if count > 1 {
            let names: Vec<_> = (0..count)
                .map(|index| format!("{} {}", index + 1, studio.document.origin(Place::Planet(index)).0.unwrap_or("")))
                .collect();
            let chosen = rows::labelled(ui, "Planet", "Which of the scenario's planets is edited.", |ui, width| {
                fields::choice(ui, "Planet", &names, studio.planet, width)
            });
            studio.planet = chosen.unwrap_or(studio.planet);
        }
        Rows::new(&mut studio.document).show(
            ui,
            &format!("planet.{}", studio.planet),
            &["radius", "seed", "resolution"],
        );
        self.layers.show(ui, &mut studio.document, studio.planet);
    }

    fn plot_height(&self, studio: &Studio) -> Option<f32> {
        studio.document.scenario().layout.planets.first().map(|_| 184.0)
    }

    fn plots(&mut self, ui: &mut Ui, studio: &mut Studio) {
        self.colors.show(ui, studio);
    }

    fn shot(&mut self, studio: &Studio) -> Shot {
        match studio.level().planets().get(studio.planet).filter(|_| !self.standing) {
            Some(globe) => Shot::Orbit { center: globe.center, radius: globe.terrain.height_range().1 },
            None => Shot::Player,
        }
    }

    fn pointer(&mut self, _: &mut Ui, viewport: &Response, lens: &Lens, studio: &mut Studio) -> bool {
        let orbiting = self.is_orbiting(studio);
        let pointed = viewport.interact_pointer_pos().filter(|_| orbiting && viewport.double_clicked());
        if let Some(hit) = pointed
            .and_then(|at| studio.level().cast_ray(lens.camera.eye, lens.ray(at), 1e6, studio.game.moment().time()))
        {
            studio.game.change(Change::Place { feet: hit.point, heading: lens.camera.rotation * glam::Vec3::Y });
            (self.standing, studio.free_camera) = (true, false);
        }
        orbiting
    }

    fn tools(&mut self, ui: &mut Ui, studio: &mut Studio) {
        ui.separator();
        for (icon, name, standing) in [(Icon::Orbit, "Orbit", false), (Icon::PersonStanding, "Stand on it", true)] {
            if buttons::tab(ui, Some(icon), name, self.standing == standing).clicked() {
                (self.standing, studio.free_camera) = (standing, false);
            }
        }
    }

    fn hints(&self, studio: &Studio) -> Vec<(&'static str, &'static str)> {
        if self.is_orbiting(studio) {
            vec![("Drag", "orbit"), ("Wheel", "zoom"), ("Double-click", "stand there")]
        } else {
            LOOKING.to_vec()
        }
    }
}
