//! The Planet workspace: orbit a planet or stand on it, change every part of it, and take it anywhere.

mod colors;
mod gallery;
mod layers;
mod leaving;
mod overlays;
mod scenery;

pub use leaving::export_menu;

use super::{LOOKING, Workspace};
use crate::builtin::{self, FIRST_PLANET};
use crate::document::Place;
use crate::editor::{Lens, Studio};
use crate::widgets::buttons::{self, section};
use crate::widgets::rows::{self, Rows};
use crate::widgets::{fields, slider, theme};
use apsis_params::Spec;
use apsis_planet::Planet;
use apsis_present::{Dressing, Picture, Shot};
use apsis_sim::{Change, expedition};
use egui::{Response, Ui};
use glam::Vec3;
use lucide_icons::Icon;

#[derive(Default)]
pub struct PlanetWorkspace {
    standing: bool,
    /// A time of day to show, from noon to midnight, in place of the look's own sun.
    hour: Option<f32>,
    varying: bool,
    growth: usize,
    gallery: gallery::Gallery,
    layers: layers::Layers,
    colors: colors::Colors,
    overlays: overlays::Overlays,
}

fn planet(studio: &Studio) -> Option<Planet> {
    studio
        .document
        .scenario()
        .layout
        .planets
        .get(studio.planet)
        .map(|placed| placed.planet.clone())
}

impl PlanetWorkspace {
    fn is_orbiting(&self, studio: &Studio) -> bool {
        !self.standing && !studio.level().planets().is_empty()
    }
}

fn offer_to_add(ui: &mut Ui, studio: &mut Studio) {
    ui.add_space(12.0);
    ui.label(theme::title("This scenario has no planet", 14.0));
    ui.label("Add one, or pick one from the gallery. It is put under the level.");
    if buttons::primary(ui, "Add a planet").clicked() {
        match builtin::part::<Planet>(FIRST_PLANET) {
            Ok(planet) => studio
                .document
                .apply(Place::Planet(0), FIRST_PLANET, planet.into()),
            Err(problems) => studio.notices.warn(problems),
        }
    }
}

fn selector(ui: &mut Ui, studio: &mut Studio, count: usize) {
    // An expedition's are numbered as its stages are.
    let is_generated = studio.game.rules().is_generated();
    let order = if is_generated {
        expedition::order(&studio.document.scenario().layout)
    } else {
        (0..count).collect()
    };
    let name = |(number, index): (usize, &usize)| {
        format!(
            "{number} {}",
            studio
                .document
                .origin(Place::Planet(*index))
                .0
                .unwrap_or("")
        )
    };
    let names: Vec<_> = (1..).zip(&order).map(name).collect();
    let chosen = rows::labelled(
        ui,
        "Planet",
        "Which of the scenario's planets is edited.",
        |ui, width| {
            fields::choice(
                ui,
                "Planet",
                &names,
                order
                    .iter()
                    .position(|index| *index == studio.planet)
                    .unwrap_or(0),
                width,
            )
        },
    );
    studio.planet = chosen.map_or(studio.planet, |chosen| order[chosen]);
}

impl Workspace for PlanetWorkspace {
    fn follow(&mut self, studio: &mut Studio) {
        self.overlays.follow(studio);
    }

    fn list(&mut self, ui: &mut Ui, studio: &mut Studio) {
        self.gallery.list(ui, studio);
    }

    fn parameters(&mut self, ui: &mut Ui, studio: &mut Studio) {
        match studio.document.scenario().layout.planets.len() {
            0 => return offer_to_add(ui, studio),
            1 => {}
            count => selector(ui, studio, count),
        }
        let index = studio.planet;
        let key = format!("planet.{}", studio.planet);
        if studio.game.rules().is_generated() {
            Rows::new(&mut studio.document).show(ui, &key, &["theme", "keep"]);
            if !studio.document.scenario().layout.planets[index].keep {
                ui.label(theme::note(
                    "Each run picks its size and seed, unless it is used as designed.",
                ));
            }
        }
        Rows::new(&mut studio.document).show(
            ui,
            &key,
            &["radius", "seed", "sea.level", "mountains", "roughness"],
        );
        ui.add_space(4.0);
        section(ui, "Layers", true, |ui| {
            self.layers.show(ui, &mut studio.document, index);
        });
        section(ui, "Mesh", false, |ui| {
            Rows::new(&mut studio.document).show(ui, &key, &["resolution", "smooth"]);
        });
        section(ui, "Cliffs and biomes", false, |ui| {
            self.colors.rows(ui, studio);
        });
        for (name, table) in [
            ("Sea", "sea"),
            ("Atmosphere", "atmosphere"),
            ("Clouds", "clouds"),
            ("Rings", "rings"),
        ] {
            section(ui, name, false, |ui| {
                if table == "sea"
                    && studio.document.scenario().layout.planets[index]
                        .planet
                        .sea
                        .level
                        == 0.0
                {
                    ui.label(theme::note("Raise the sea level, above, to give it a sea."));
                }
                Rows::new(&mut studio.document).table(ui, &format!("{key}.{table}"), &["level"]);
            });
        }
        section(ui, "Scenery", false, |ui| {
            scenery::show(ui, &mut studio.document, index, &mut self.growth);
        });
    }

    fn plot_height(&self, studio: &Studio) -> Option<f32> {
        studio
            .document
            .scenario()
            .layout
            .planets
            .first()
            .map(|_| 190.0)
    }

    fn plots(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let Some(planet) = planet(studio) else { return };
        ui.horizontal(|ui| {
            for (icon, name, varying) in [
                (Icon::Palette, "Colours", false),
                (Icon::LayoutGrid, "Variations", true),
            ] {
                self.varying ^= buttons::tab(ui, Some(icon), name, self.varying == varying)
                    .clicked()
                    && self.varying != varying;
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if buttons::button(ui, Icon::Play, "Play this planet")
                    .on_hover_text("Fullscreen, on a course made for this feel")
                    .clicked()
                {
                    leaving::play(studio);
                }
                if buttons::button(ui, Icon::Swords, "Fight here")
                    .on_hover_text("Fullscreen, as one stage of an expedition")
                    .clicked()
                {
                    leaving::fight(studio);
                }
                if buttons::button(ui, Icon::PaintBucket, "Turf war here")
                    .on_hover_text("Fullscreen, three against three")
                    .clicked()
                {
                    leaving::turf_war(studio);
                }
                egui::Popup::menu(&buttons::button(ui, Icon::Download, "Export"))
                    .show(|ui| export_menu(ui, studio));
            });
        });
        if self.varying {
            self.gallery.variations(ui, studio, &planet);
        } else {
            self.colors.show(ui, studio, planet);
        }
    }

    fn shot(&mut self, studio: &Studio) -> Shot {
        let level = studio.level();
        let toward_sun = studio.document.scenario().look.light.toward_sun();
        match level
            .planets()
            .iter()
            .zip(&level.layout().planets)
            .nth(studio.planet)
            .filter(|_| !self.standing)
        {
            Some((globe, placed)) => Shot::Orbit {
                center: globe.center,
                radius: Dressing::outer_radius(&placed.planet, &globe.terrain),
                toward_sun,
            },
            None => Shot::Player,
        }
    }

    fn overlay(&mut self, picture: &mut Picture<'_>, studio: &Studio) {
        self.overlays.draw(picture, studio.planet);
        if let Some(hour) = self.hour {
            // It sets a little to the right of where the viewer looks.
            let camera = picture.scene.camera.rotation;
            let player = picture.moment.player();
            let (noon, west) = if self.is_orbiting(studio) {
                (camera * Vec3::Z, camera * Vec3::X)
            } else {
                (
                    player.axis,
                    (player.heading + player.heading.cross(player.axis) * 0.35).normalize(),
                )
            };
            let (sin, cos) = ((hour - 12.0) * 15.0).to_radians().sin_cos();
            picture.scene.sun = None;
            picture.scene.look.light.aim(noon * cos + west * sin);
        }
    }

    fn pointer(
        &mut self,
        _: &mut Ui,
        viewport: &Response,
        lens: &Lens,
        studio: &mut Studio,
    ) -> bool {
        let orbiting = self.is_orbiting(studio);
        let pointed = viewport
            .interact_pointer_pos()
            .filter(|_| orbiting && viewport.clicked());
        if let Some(hit) = pointed.and_then(|at| {
            studio.level().cast_ray(
                lens.camera.eye,
                lens.ray(at),
                1e6,
                studio.game.moment().time(),
            )
        }) {
            studio.game.change(Change::Place {
                feet: hit.point,
                heading: lens.camera.rotation * Vec3::Y,
            });
            self.standing = true;
            studio.free_camera = false;
        }
        orbiting
    }

    fn tools(&mut self, ui: &mut Ui, studio: &mut Studio) {
        ui.separator();
        for (icon, name, standing) in [
            (Icon::Orbit, "Orbit", false),
            (Icon::PersonStanding, "Stand on it", true),
        ] {
            if buttons::tab(ui, Some(icon), name, self.standing == standing).clicked() {
                self.standing = standing;
                studio.free_camera = false;
            }
        }
        ui.separator();
        self.overlays.tool(ui);
        ui.separator();
        if buttons::icon_toggle(
            ui,
            Icon::Sunset,
            "Preview dusk and night",
            self.hour.is_some(),
        )
        .clicked()
        {
            self.hour = self.hour.is_none().then_some(17.7);
        }
        if let Some(hour) = &mut self.hour {
            let spec = Spec::new("hour", "Time of day", "").limits(12.0..=24.0);
            *hour = slider::slider(ui, &spec, f64::from(*hour), 120.0, &[])
                .1
                .map_or(*hour, |moved| moved as f32);
        }
    }

    fn banners(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if let Some(planet) = &planet(studio) {
            self.overlays.banner(ui, studio, planet);
        }
    }

    fn hints(&self, studio: &Studio) -> Vec<(&'static str, &'static str)> {
        if self.is_orbiting(studio) {
            vec![
                ("Drag", "orbit"),
                ("Wheel", "zoom"),
                ("Click", "stand there"),
            ]
        } else {
            LOOKING.to_vec()
        }
    }
}
